//! Boards whose outermost cells are blockers.
//!
//! The piece never lands on those, so such a case is one on the board inside them. Cases are made
//! there, under [`Rules::inside`](super::rules::Rules::inside), and get their border last.

use super::vary::cell_set;
use crate::board::{Cell, Size};
use crate::problem::Case;

/// `case`, in the middle of a board that has one more cell on each side.
pub(super) fn framed(case: &Case) -> Case {
    let moved = |cell: Cell| Cell::new(cell.x + 1, cell.y + 1);
    let inside = case.size();
    let size = Size::new(inside.width + 2, inside.height + 2);
    let mut framed = case.with_blockers(case.blockers().iter().copied().map(moved).collect());
    framed.board.set_size(size);
    framed.from = moved(case.from);
    framed.to = moved(case.to);
    if !case.marks.is_empty() {
        // A cell of the border takes its mark from the nearest cell inside.
        let inward = |at: u16, side: u16| at.clamp(1, side) - 1;
        let nearest = |Cell { x, y }| Cell::new(inward(x, inside.width), inward(y, inside.height));
        framed.marks = size.cells().map(|cell| case.marks[inside.index(nearest(cell))]).collect();
    }
    close_gaps(&mut framed);
    framed
}

/// Puts a blocker on each of the [`gaps`].
pub(super) fn close_gaps(case: &mut Case) {
    let gaps = Vec::from_iter(gaps(case));
    case.board.blockers_mut().extend(gaps);
}

/// The outermost cells that have no blocker.
pub(crate) fn gaps(case: &Case) -> impl Iterator<Item = Cell> + use<> {
    let size = case.size();
    let blockers = case.blockers().iter().copied().filter(|&cell| size.contains(cell));
    let is_blocker = cell_set(size, blockers);
    size.cells().filter(move |&cell| !is_inside(size, cell) && !is_blocker[size.index(cell)])
}

/// Is `cell` none of the outermost cells of a board of `size`?
pub(crate) fn is_inside(size: Size, Cell { x, y }: Cell) -> bool {
    (1..size.width - 1).contains(&x) && (1..size.height - 1).contains(&y)
}
