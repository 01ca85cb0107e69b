//! A board in the form that the flood reads.

use crate::board::grid::{Grid, Tiles};
use crate::board::tables::Tables;
use crate::board::{Board, Landing, Piece, Size};

/// A board whose blockers are in tiles, with a margin as wide as the piece's longest jump.
#[derive(Clone, Copy)]
pub(in crate::search) struct TiledBoard<'a> {
    pub size: Size,
    pub piece: &'a Piece,
    pub blockers: &'a Grid,
    /// The cells that may be landed on.
    pub open: &'a Grid,
    pub is_empty: bool,
}

impl<'a> TiledBoard<'a> {
    /// For a board that is asked once. The tiles go in `scratch`.
    pub fn new(board: &'a Board, scratch: &'a mut Tiles) -> Self {
        fill(scratch, board);
        Self::with(board, scratch)
    }

    /// For a board that is asked many times. The tiles are kept in `tables`.
    pub fn shared(board: &'a Board, tables: &'a Tables) -> Self {
        let tiles = tables.tiled.get_or_init(|| {
            let mut tiles = Tiles::default();
            fill(&mut tiles, board);
            tiles
        });
        Self::with(board, tiles)
    }

    fn with(board: &'a Board, Tiles { blockers, open }: &'a Tiles) -> Self {
        let is_empty = board.blockers().is_empty();
        Self { size: board.size(), piece: board.piece(), blockers, open, is_empty }
    }
}

fn fill(Tiles { blockers, open }: &mut Tiles, board: &Board) {
    let reach = board.piece().reach_within(board.size());
    blockers.fill(board.size(), reach, board.blockers());
    open.fill_all(board.size(), blockers.tiling);
    if board.landing() == Landing::Blocked {
        open.tiles.iter_mut().zip(&blockers.tiles).for_each(|(open, blockers)| *open &= !blockers);
    }
}
