//! A search of a crowded board that is asked once, one cell at a time.
//!
//! The flood gains by having many cells of a layer in each tile. In the corridors of a maze it has
//! one or two, and a plain queue is several times as fast. So a crowded board is tried here first,
//! and handed over if the search spreads as it does in the open.

use super::lookup::{PaddedBoard, Root, Table};
use crate::board::answer::Wants;
use crate::board::{Board, Cell};

/// The search is in the open if it has left so many cells within so many moves.
const OPEN_CELLS: usize = 400;
const OPEN_MOVES: u32 = 16;

#[inline]
pub(super) fn may_be_maze(board: &Board) -> bool {
    board.blockers().len() >= board.size().area() / 4
}

/// The length of a shortest route, or `None` if this is no board for a queue.
pub(super) fn moves(board: &Board, from: Cell, to: Cell) -> Option<Option<u32>> {
    if !may_be_maze(board) {
        return None;
    }
    let area = board.size().area();
    let board = PaddedBoard::new(board);
    let mut table = Table::new(&board, Wants::MOVES);
    table.start(&board, Root::start(board.place(from)));
    let goal = board.place(to);
    while table.moves(goal).is_none() {
        if table.depth() <= OPEN_MOVES && table.cells > OPEN_CELLS.min(area / 4) {
            return None;
        }
        table.run(&board, goal);
    }
    table.moves(goal)
}
