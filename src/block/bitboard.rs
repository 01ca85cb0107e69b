//! Boards of any size, as one long bitboard each.
//!
//! A board has a *row* for each `x`, as a grid's text has, and a row has a bit for each `y`. A bit
//! is set where the cell is free. Rows are whole bytes, and end with at least as many clear bits as
//! the piece jumps in `y`. So a jump over the edge lands on no cell, and needs no mask:
//!
//! ```text
//! text      bits, lowest first
//! S.#..     1 1 0 1 1 0 0 0
//! .##.E     1 0 0 1 1 0 0 0
//! ```

use crate::board::{Cell, Size};
use crate::kernel::{MOST_LANES, ones};
use crate::text::buffer::Buffer;
use crate::text::word;

/// The bytes that one turn of a loop over a board takes: those of the widest vector.
pub(crate) const TURN: usize = 8 * MOST_LANES;

/// The bitboards of a block, end to end.
#[derive(Default)]
pub(crate) struct Bitboards {
    /// How far the piece jumps in `x` and in `y`, if the rows have room for that.
    pub reach: Option<(u16, u16)>,
    bytes: Buffer,
    /// Where each board starts in `bytes`.
    starts: Vec<usize>,
}

/// One of them.
#[derive(Clone, Copy)]
pub(crate) struct Bitboard<'a> {
    pub size: Size,
    /// The bytes of a row.
    pub row: usize,
    /// The rows, and then clear bytes as far as a multiple of [`TURN`].
    pub bytes: &'a [u8],
}

impl Bitboards {
    /// Can rows have a margin for jumps of this `reach`? For longer ones, a small board would be mostly
    /// margin.
    pub fn has_room_for((x, y): (u16, u16)) -> bool {
        x.max(y) <= 8
    }

    pub(super) fn set_reach(&mut self, reach: Option<(u16, u16)>) {
        self.reach = reach.filter(|&reach| Self::has_room_for(reach));
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.starts.clear();
    }

    /// The bytes of a row of a board of `size`.
    #[inline(always)]
    pub fn row(&self, size: Size) -> usize {
        (usize::from(size.height) + usize::from(self.reach.map_or(0, |(_, y)| y))).div_ceil(8)
    }

    /// Where the next board is to be drawn, with a turn to spare. It may hold anything.
    #[inline(always)]
    pub fn room(&mut self, size: Size) -> &mut [u8] {
        self.bytes.room(usize::from(size.width) * self.row(size) + TURN)
    }

    /// Draws the next board from a list of its blockers.
    pub(super) fn draw(&mut self, size: Size, blockers: &[Cell]) {
        let row = self.row(size);
        let room = self.room(size);
        Bitboard::fill_empty(size, row, room);
        for &Cell { x, y } in blockers {
            room[usize::from(x) * row + usize::from(y / 8)] &= !(1 << (y % 8));
        }
    }

    /// Adds the board that has been drawn.
    #[inline(always)]
    pub(super) fn keep(&mut self, size: Size) {
        let len = usize::from(size.width) * self.row(size);
        self.room(size)[len..].fill(0);
        self.starts.push(self.bytes.len());
        self.bytes.advance(len.next_multiple_of(TURN));
    }

    #[inline(always)]
    pub fn get(&self, index: usize, size: Size) -> Bitboard<'_> {
        let row = self.row(size);
        let len = (usize::from(size.width) * row).next_multiple_of(TURN);
        let bytes = &self.bytes.text()[self.starts[index]..][..len];
        Bitboard { size, row, bytes }
    }
}

impl Bitboard<'_> {
    /// Makes the start of `bytes` a board with no blockers.
    pub fn fill_empty(size: Size, row: usize, bytes: &mut [u8]) {
        for (at, byte) in bytes[..row].iter_mut().enumerate() {
            let cells = usize::from(size.height).saturating_sub(8 * at).min(8);
            *byte = ((1u16 << cells) - 1) as u8;
        }
        (1..usize::from(size.width)).for_each(|x| bytes.copy_within(..row, x * row));
    }

    /// The number of a cell's bit.
    #[inline(always)]
    pub fn bit(self, cell: Cell) -> usize {
        8 * self.row * usize::from(cell.x) + usize::from(cell.y)
    }

    /// Is that bit set? None is off the board.
    #[inline(always)]
    pub fn has(self, bit: usize) -> bool {
        self.bytes.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
    }

    pub(super) fn list_blockers(self, blockers: &mut Vec<Cell>) {
        for (x, row) in (0..self.size.width).zip(self.bytes.chunks(self.row)) {
            for (first, bytes) in (0..self.size.height).step_by(64).zip(row.chunks(8)) {
                let free = word::padded(bytes);
                let taken = !free & u64::MAX >> (first + 64).saturating_sub(self.size.height);
                blockers.extend(ones(taken).map(|bit| Cell::new(x, first + bit as u16)));
            }
        }
    }
}
