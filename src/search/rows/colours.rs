//! What lets one bitboard hold two floods, one from each end.
//!
//! Most pieces change colour with every jump, so a layer has one colour. If each jump can be undone
//! too, a flood from the start fits beside that from the end: it takes the other colour. Where the
//! ends have one colour, it begins a move later. The two meet when a jump leads from the layer into
//! that same layer. That takes half the moves, and there is no route as soon as either dies out.
//!
//! ```text
//! S . . . . E      . s . . e .      . . s e . .      The wazir's third move meets,
//! . . . . . .      s . . . . e      . s . . e .      so the distance is 2 + 1 + 2.
//! ```

use crate::board::{Cell, Jump};

/// The dark cells of a piece's boards.
pub(super) struct Colours {
    /// Do they change with `x` as well as with `y`? The knight's do, and the camel's do not.
    are_checks: bool,
    /// By the bytes of a row, as much of a board as has been needed. They take 2 MiB at most.
    boards: Vec<Vec<u8>>,
}

impl Colours {
    /// Those of a piece with these `jumps`, if it has any. They may be the `last` piece's.
    pub fn of(jumps: &[Jump], last: Option<Self>) -> Option<Self> {
        let can_be_undone = |jump: &Jump| jump.leg.is_none() && jumps.contains(&jump.reversed());
        let checks = [true, false].map(|are_checks| Self { are_checks, boards: Vec::new() });
        let serves = |colours: &Self| jumps.iter().all(|jump| colours.is_dark(jump.step));
        last.into_iter().chain(checks).find(serves).filter(|_| jumps.iter().all(can_be_undone))
    }

    /// Have the two cells one colour?
    #[inline(always)]
    pub fn are_alike(&self, one: Cell, other: Cell) -> bool {
        !self.is_dark(((one.x ^ other.x).cast_signed(), (one.y ^ other.y).cast_signed()))
    }

    /// The dark cells in the first `len` bytes or more of a board that has `row` bytes a row.
    #[inline(always)]
    pub fn dark(&mut self, row: usize, len: usize) -> &[u8] {
        if self.boards.get(row).is_none_or(|board| board.len() < len) {
            self.paint(row, len);
        }
        &self.boards[row]
    }

    #[cold]
    fn paint(&mut self, row: usize, len: usize) {
        let byte = |at: usize| if self.is_dark(((at / row) as i16, 0)) { 0x55 } else { 0xaa };
        let board = Vec::from_iter((0..len.next_power_of_two()).map(byte));
        self.boards.resize(self.boards.len().max(row + 1), Vec::new());
        self.boards[row] = board;
    }

    #[inline(always)]
    fn is_dark(&self, (x, y): (i16, i16)) -> bool {
        (x * i16::from(self.are_checks) + y) % 2 != 0
    }
}
