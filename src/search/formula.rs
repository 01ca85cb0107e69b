//! The distances of a knight on an empty board, with no search.
//!
//! A jump gains at most 2 in one coordinate and 3 in both together, and it changes the colour of
//! the cell. The least number of moves that allows for these three facts is the distance, but for
//! three offsets that are too near to be reached so soon:
//!
//! ```text
//!  3 │ 3  2  3  2
//!  2 │ 2  1 [4] 3
//!  1 │[3](2) 1  2        [ ] always 2 more
//!  0 │ S [3] 2  3        ( ) 2 more from a corner, or into one
//!    └───────────
//! ```
//!
//! The edges matter in no other way on a board whose sides are at least [`LEAST_SIDE`]. The tests
//! hold this to the oracle, for every pair of cells on the small and the narrow boards.

use crate::block::Block;
use crate::board::{Board, Cell, Piece, Size};

const LEAST_SIDE: u16 = 5;

#[inline]
pub(super) fn serves(board: &Board) -> bool {
    let Size { width, height } = board.size();
    board.blockers().is_empty()
        && width.min(height) >= LEAST_SIDE
        && *board.piece() == Piece::KNIGHT
}

/// Answers the knights of a block that has no blockers, and adds to `left` the indices of those
/// whose board is too narrow.
pub(super) fn search(block: &mut Block, left: &mut Vec<usize>) {
    for (index, &size) in block.sizes[..block.len].iter().enumerate() {
        if size.width.min(size.height) >= LEAST_SIDE {
            block.found.moves[index] = moves(size, block.from.get(index), block.to.get(index));
        } else {
            left.push(index);
        }
    }
}

#[inline]
pub(super) fn moves(size: Size, from: Cell, to: Cell) -> u32 {
    let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let is_corner =
        |Cell { x, y }| (x == 0 || x == size.width - 1) && (y == 0 || y == size.height - 1);
    let is_cornered = dx | dy == 1 && dx == dy && (is_corner(from) || is_corner(to));
    let is_near = (dx + dy == 1) | ((dx == 2) & (dy == 2));
    u32::from(least(dx, dy)) + 2 * u32::from(is_near | is_cornered)
}

/// Fills `table` with the distance of each cell, by [`Size::index`].
#[inline(always)]
pub(super) fn table(size: Size, from: Cell, table: &mut Vec<Option<u32>>) {
    table.clear();
    // With no exceptions in it, the compiler turns this loop into vector code.
    for x in 0..size.width {
        let dx = x.abs_diff(from.x);
        table.extend((0..size.height).map(|y| Some(least(dx, y.abs_diff(from.y)).into())));
    }
    let near = (-2..=2).flat_map(|dx| (-2..=2).filter_map(move |dy| size.offset(from, (dx, dy))));
    near.for_each(|to| table[size.index(to)] = Some(moves(size, from, to)));
}

/// The least number of moves that can gain (`dx`, `dy`) and end on the right colour.
#[inline(always)]
fn least(dx: u16, dy: u16) -> u16 {
    let moves = ((dx.max(dy) + 1) >> 1).max((dx + dy).div_ceil(3));
    moves + (moves + dx + dy) % 2
}
