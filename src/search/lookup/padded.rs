//! A board in the form that a queue reads: an array with a margin round it, so that no jump needs
//! a test for the edges. A cell's index in that array is its *place*. Places sort as cells do.

use std::ops::Range;

use crate::board::{Board, Cell, Landing, Piece, Size};

/// The marks of a cell that a search has not reached: it may land there, or it may not. To count
/// the marks that are zero takes the CPU two instructions, and for any other value four.
pub(super) const OPEN: u16 = 0;
pub(super) const CLOSED: u16 = 1;

pub(in crate::search) struct PaddedBoard {
    size: Size,
    /// The furthest that a jump goes in x, and in y.
    reach: (u16, u16),
    stride: usize,
    /// The marks before any search, by place.
    pub(super) blank: Vec<u16>,
    /// Does a blocker stand there? It is empty if no jump has a leg.
    pub(super) blockers: Vec<bool>,
    /// Is a blocker on more than one cell in eight?
    pub(super) is_crowded: bool,
    /// The piece's jumps in sorted order, and those that undo them.
    pub(super) forward: Vec<Step>,
    pub(super) backward: Vec<Step>,
}

/// What a jump, and the step to its leg, add to a place.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub jump: isize,
    pub leg: isize,
    pub has_leg: bool,
}

impl PaddedBoard {
    pub fn new(board: &Board) -> Self {
        let (size, piece) = (board.size(), board.piece());
        let reach = piece.reach_within(size);
        // One margin serves as the top of a column and as the bottom of the next.
        let stride = usize::from(size.height + reach.1);
        let places = usize::from(size.width + 2 * reach.0) * stride + usize::from(reach.1);
        let offset =
            |(dx, dy): (i16, i16)| isize::from(dx) * stride.cast_signed() + isize::from(dy);
        let steps = |piece: &Piece| {
            Vec::from_iter(piece.jumps_within(size).map(|jump| Step {
                jump: offset(jump.step),
                leg: jump.leg.map_or(0, offset),
                has_leg: jump.leg.is_some(),
            }))
        };
        let mut padded = Self {
            size,
            reach,
            stride,
            blank: vec![CLOSED; places],
            blockers: vec![false; if piece.has_legs() { places } else { 0 }],
            is_crowded: board.blockers().len() > size.area() / 8,
            forward: steps(piece),
            backward: steps(&piece.reversed(size)),
        };
        for x in 0..size.width {
            let bottom = padded.place(Cell::new(x, 0));
            padded.blank[bottom..][..size.height.into()].fill(OPEN);
        }
        for &cell in board.blockers() {
            let place = padded.place(cell);
            if board.landing() == Landing::Blocked {
                padded.blank[place] = CLOSED;
            }
            if let Some(is_blocker) = padded.blockers.get_mut(place) {
                *is_blocker = true;
            }
        }
        padded
    }

    pub(super) fn places(&self) -> usize {
        self.blank.len()
    }

    /// The most that a jump changes a place by. So much room is before and after every cell.
    #[inline]
    pub(super) fn margin(&self) -> usize {
        self.place(Cell::new(0, 0))
    }

    #[inline]
    pub(in crate::search) fn place(&self, cell: Cell) -> usize {
        usize::from(cell.x + self.reach.0) * self.stride + usize::from(cell.y + self.reach.1)
    }

    #[inline]
    pub(super) fn cell(&self, place: usize) -> Cell {
        // A division of 32 bits is the faster.
        let (place, stride) = (place as u32, self.stride as u32);
        Cell::new((place / stride) as u16 - self.reach.0, (place % stride) as u16 - self.reach.1)
    }

    /// The columns of a rectangle that holds every cell within `moves` of the one at `place`.
    pub(super) fn around(&self, place: usize, moves: u32) -> impl Iterator<Item = Range<usize>> {
        let span = |at: u16, reach: u16, side: u16| {
            let way = (moves * u32::from(reach)).min(side.into()) as u16;
            at.saturating_sub(way)..side.min(at + way + 1)
        };
        let Cell { x, y } = self.cell(place);
        let ys = span(y, self.reach.1, self.size.height);
        span(x, self.reach.0, self.size.width)
            .map(move |x| self.place(Cell::new(x, ys.start))..self.place(Cell::new(x, ys.end)))
    }
}
