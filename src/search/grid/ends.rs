//! Many ends that one search looks for.
//!
//! They are a set in tiles, so a layer is tested for all of them by one operation for each of its tiles.

use super::tiled::TiledBoard;
use crate::block::NO_ROUTE;
use crate::board::Cell;
use crate::board::grid::Tiling;
use crate::kernel::ones;

/// The memory of a search, which the next one uses again.
#[derive(Default)]
pub(super) struct Ends {
    tiling: Tiling,
    /// By place, the ends that have not been reached. It is clear between searches.
    sought: Vec<u64>,
    /// How many those are.
    left: usize,
    /// By [`slot`], the distance of each end, or [`NO_ROUTE`] for now. Other entries mean nothing.
    moves: Vec<u32>,
}

impl Ends {
    /// Begins to look for those of `ends` that a route from `from` may have.
    pub fn seek(&mut self, board: TiledBoard<'_>, from: Cell, ends: &[Cell]) {
        let places = board.open.tiles.len();
        if self.sought.len() < places {
            (self.sought, self.moves) = (vec![0; places], vec![0; 64 * places]);
        }
        (self.tiling, self.left) = (board.open.tiling, 0);
        for &end in ends {
            let (place, bit) = self.tiling.locate(end);
            self.moves[slot(place, bit.trailing_zeros() as usize)] = NO_ROUTE;
            let is_possible = end == from || board.open.contains(end);
            let new = if is_possible { bit & !self.sought[place] } else { 0 };
            self.left += usize::from(new != 0);
            self.sought[place] |= new;
        }
    }

    /// Takes the `tiles` of the layer at the distance `moves`. Says whether any end is still sought.
    #[inline(always)]
    pub fn note(&mut self, tiles: impl Iterator<Item = (usize, u64)>, moves: u32) -> bool {
        for (place, cells) in tiles {
            for bit in ones(cells & self.sought[place]) {
                self.moves[slot(place, bit)] = moves;
                self.left -= 1;
            }
            self.sought[place] &= !cells;
        }
        self.left > 0
    }

    /// After the search, the distance of `end`. It is sought no longer.
    #[inline]
    pub fn take(&mut self, end: Cell) -> Option<u32> {
        let (place, bit) = self.tiling.locate(end);
        self.sought[place] = 0;
        Some(self.moves[slot(place, bit.trailing_zeros() as usize)])
            .filter(|&moves| moves != NO_ROUTE)
    }
}

#[inline(always)]
fn slot(place: usize, bit: usize) -> usize {
    64 * place + bit
}
