//! Boards of up to 128 cells, as two words.
//!
//! A cell's *number* is `stride * x + y`, so a jump adds the same to every number. Even numbers
//! are in word 0 and odd ones in word 1, each at the bit that is half of it. A jump then takes all
//! the cells of one word into one word, by one shift, and no bit carries from word to word:
//!
//! ```text
//! number   0  1  2  3  4  5  6  7  8 …       adding 3
//! word 0   0     1     2     3     4         word 0 → word 1, up by 1
//! word 1      0     1     2     3            word 1 → word 0, up by 2
//! ```
//!
//! If there is room, the stride is made odd, and then a cell's word is its colour. A knight changes
//! colour with every jump, so its frontier is in one word at a time, which halves the work.
//!
//! A cell's *slot* is its bit, plus 64 if it is in word 1.

use super::bitboard::Bitboard;
use super::column::Column;
use crate::board::{Cell, Size};

/// The most queries of a block of small boards.
pub(crate) const SMALL_CAPACITY: usize = 512;

/// Which slot stands for which cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbering {
    pub size: Size,
    pub stride: u16,
    /// 2¹⁶ / `stride`, rounded up: a multiplication by it divides any number here exactly.
    inverse: u32,
    /// How far a number's seven bits are rotated down to make its slot: 1, or 0 for [`Self::CHESS`].
    turn: u8,
}

impl Numbering {
    /// The most cells that two words hold.
    pub const MOST_CELLS: usize = 128;

    /// The chessboard in word 0 alone, for the searches that list every route of a knight. A
    /// square's slot is its number.
    pub const CHESS: Self = Self { size: Size::CHESS, stride: 8, inverse: 1 << 13, turn: 0 };

    /// The numbering by colour of a board of at most [`MOST_CELLS`](Self::MOST_CELLS).
    pub const fn new(size: Size) -> Self {
        let odd = size.height | 1;
        let fits = ((size.width - 1) * odd + size.height) as usize <= Self::MOST_CELLS;
        let stride = if fits { odd } else { size.height };
        Self { size, stride, inverse: (1u32 << 16).div_ceil(stride as u32), turn: 1 }
    }

    /// The most queries of a block. The searches of the chessboard keep a query's index in a byte.
    #[inline]
    pub fn capacity(self) -> usize {
        if self.turn == 0 { 256 } else { SMALL_CAPACITY }
    }

    #[inline(always)]
    pub const fn number(self, cell: Cell) -> u8 {
        (self.stride * cell.x + cell.y) as u8
    }

    #[inline(always)]
    pub const fn slot(self, cell: Cell) -> u8 {
        let number = self.number(cell);
        (number >> self.turn) + 64 * (number & self.turn)
    }

    /// The inverse of [`number`](Self::number).
    #[inline(always)]
    pub const fn cell_of_number(self, number: u8) -> Cell {
        let x = ((number as u32 * self.inverse) >> 16) as u16;
        Cell::new(x, number as u16 - x * self.stride)
    }

    /// The inverse of [`slot`](Self::slot).
    #[inline(always)]
    pub const fn cell(self, slot: u8) -> Cell {
        self.cell_of_number(((slot % 64) << self.turn) + slot / 64)
    }

    #[inline(always)]
    pub fn pack(self, from: Cell, to: Cell, blockers: &[Cell]) -> SmallQuery {
        /// The set of each number alone, for each `turn`. A load is quicker than working it out.
        static ALONE: [[[u64; 2]; 256]; 2] = {
            let mut sets = [[[0; 2]; _]; _];
            let mut number = 0;
            while number < Numbering::MOST_CELLS {
                sets[0][number][number / 64] = 1 << (number % 64);
                sets[1][number][number % 2] = 1 << (number / 2);
                number += 1;
            }
            sets
        };
        let alone = &ALONE[usize::from(self.turn)];
        let blockers = blockers.iter().fold([0; 2], |[even, odd], &cell| {
            let alone = alone[usize::from(self.number(cell))];
            [even | alone[0], odd | alone[1]]
        });
        SmallQuery { from: self.slot(from), to: self.slot(to), blockers }
    }

    /// The most cells in a row that [`pack_rows`](Self::pack_rows) takes.
    pub const LONGEST_ROW: u16 = 63;

    /// The slots that are no free cells of `board`, which may be smaller, and has 8 bytes to spare.
    #[inline(always)]
    pub fn pack_rows(self, board: Bitboard<'_>) -> [u64; 2] {
        let inside = !(u64::MAX << (board.size.height % 64));
        let free = (0..usize::from(board.size.width)).rev().fold(0u128, |free, x| {
            let row = board.bytes[x * board.row..].first_chunk().expect("there are 8 to spare");
            free << (self.stride % 64) | u128::from(u64::from_le_bytes(*row) & inside)
        });
        split(!free)
    }

    /// The cells of a set. Slots that are no cells are passed over.
    #[inline(always)]
    pub fn cells(self, [low, high]: [u64; 2]) -> impl Iterator<Item = Cell> {
        let mut rest = u128::from(high) << 64 | u128::from(low);
        (0..rest.count_ones())
            .map(move |_| {
                let slot = rest.trailing_zeros();
                rest &= rest - 1;
                self.cell(slot as u8)
            })
            .filter(move |&cell| self.size.contains(cell))
    }
}

/// A query on a small board, but for its piece and its landing rule. The ends are slots.
#[derive(Clone, Copy)]
pub(crate) struct SmallQuery {
    pub from: u8,
    pub to: u8,
    pub blockers: [u64; 2],
}

impl SmallQuery {
    /// How many different cells its ends and its blockers take.
    #[cfg(any(test, feature = "cli"))]
    pub(super) fn cells_taken(self) -> usize {
        let slots = u128::from(self.blockers[0]) | u128::from(self.blockers[1]) << 64;
        (slots | 1 << self.from | 1 << self.to).count_ones() as usize
    }
}

/// Such queries, field by field, so that a vector loads a field of several.
#[derive(Clone, Default)]
pub(crate) struct SmallQueries {
    pub from: Column<u8, SMALL_CAPACITY>,
    pub to: Column<u8, SMALL_CAPACITY>,
    pub blockers: [Column<u64, SMALL_CAPACITY>; 2],
}

impl SmallQueries {
    #[inline(always)]
    pub fn get(&self, index: usize) -> SmallQuery {
        let blockers = [self.blockers[0][index], self.blockers[1][index]];
        SmallQuery { from: self.from[index], to: self.to[index], blockers }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, query: SmallQuery) {
        self.from[index] = query.from;
        self.to[index] = query.to;
        [self.blockers[0][index], self.blockers[1][index]] = query.blockers;
    }

    /// Copies the queries at `indices` from `all` to the start of these.
    ///
    /// The last is repeated to fill its vector of `lanes`. An older query would not do there: a
    /// search may rely on what all the picked queries have in common.
    #[inline(always)]
    pub fn pick<I: Copy + Into<usize>>(&mut self, all: &Self, indices: &[I], lanes: usize) {
        let Some(&last) = indices.last() else { return };
        for (at, &index) in indices.iter().enumerate().take(SMALL_CAPACITY) {
            self.set(at, all.get(index.into()));
        }
        for past in 0..lanes - 1 {
            self.set((indices.len() + past).min(SMALL_CAPACITY - 1), all.get(last.into()));
        }
    }
}

/// From a set of numbers to its two words: the even bits of `set`, and the odd ones.
#[inline(always)]
pub(crate) fn split(set: u128) -> [u64; 2] {
    let (low, high) = (set as u64, (set >> 64) as u64);
    // Each round closes the gaps between groups of bits, and doubles their length. The compiler does
    // the four quarters side by side.
    let mut quarters = [low, low >> 1, high, high >> 1].map(|bits| bits & 0x5555_5555_5555_5555);
    for (gap, mask) in [
        (1, 0x3333_3333_3333_3333),
        (2, 0x0f0f_0f0f_0f0f_0f0f),
        (4, 0x00ff_00ff_00ff_00ff),
        (8, 0x0000_ffff_0000_ffff),
        (16, 0xffff_ffff),
    ] {
        quarters = quarters.map(|bits| (bits | bits >> gap) & mask);
    }
    [quarters[0] | quarters[2] << 32, quarters[1] | quarters[3] << 32]
}
