//! The last two layers of a flood, and how much of them a move must look at.

use std::ops::Range;

use crate::block::Bitboard;

pub(super) const TURN: usize = Bitboard::TURN;

/// On a larger board the tiles of the [`grid`](crate::search::grid) flood are faster: they skip what
/// is far from the way.
pub(super) const MOST_CELLS: usize = 1 << 16;

/// More than the bytes of such a board, however thin it is.
const MOST_BYTES: usize = 1 << 14;

/// So many moves over the whole board take about as long as a queue does to visit every cell.
pub(super) const MOST_MOVES: u32 = 512;

/// The clear bytes before a layer, and after it. No jump goes further, so no shift needs a test for
/// the edges.
pub(super) const MARGIN: usize = 2048;

/// What the shifts of one vector may read, for all that the compiler knows.
pub(super) type Window = [u8; 2 * MARGIN + TURN + 2];

/// A set of cells, which starts after its margin.
///
/// The odd length keeps the same place in two sets from having the same low 12 bits of address. A
/// CPU takes a load for one that must wait on a store if they have.
#[repr(align(64))]
pub(super) struct Padded([u8; MOST_BYTES + size_of::<Window>() + 1024]);

impl Padded {
    pub const CLEAR: Self = Self([0; _]);

    #[inline(always)]
    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.0[MARGIN..]
    }

    /// Clears the first `len` bytes. Most boards are so small that this needs no call of `memset`.
    #[inline(always)]
    pub fn clear(&mut self, len: usize) {
        const FEW: usize = 5 * TURN;
        self.bytes()[..FEW].fill(0);
        if len > FEW {
            self.bytes()[FEW..len].fill(0);
        }
    }

    #[inline(always)]
    pub fn window(&self, at: usize) -> &Window {
        self.0[at..].first_chunk().expect("a margin follows every board")
    }
}

/// The part of a board that a flood can have got to.
pub(super) struct Band {
    /// Its turns, and those of the whole board.
    turns: Range<usize>,
    all: usize,
    /// Its first byte and its last, and the most that a jump moves them by.
    bytes: [usize; 2],
    pace: usize,
}

impl Band {
    /// It grows by this many turns at a time. The CPU mispredicts the end of a loop whenever it does.
    const GROWTH: usize = 2;

    /// That of a flood from two bits of `board`, which may be one.
    #[inline(always)]
    pub fn new(board: Bitboard<'_>, [one, other]: [usize; 2], pace: usize) -> Self {
        let all = board.bytes.len() / TURN;
        let turns = if all <= 2 * Self::GROWTH { 0..all } else { 0..0 };
        Self { turns, all, bytes: [one.min(other) / 8, one.max(other) / 8], pace }
    }

    /// Grows by a move, and gives its turns.
    #[inline(always)]
    pub fn advance(&mut self) -> Range<usize> {
        if self.turns.end - self.turns.start < self.all {
            self.bytes = [self.bytes[0].saturating_sub(self.pace), self.bytes[1] + self.pace];
            let [first, last] = self.bytes.map(|at| at / TURN / Self::GROWTH);
            self.turns = Self::GROWTH * first..self.all.min(Self::GROWTH * (last + 1));
        }
        self.turns.clone()
    }
}

/// Runs `$body` with `$at` at the first byte of each vector of `$lanes` in the turn `$turn`.
macro_rules! for_each_vector {
    ($lanes:ty, $turn:expr, $at:ident => $body:expr) => {{
        let vectors = $crate::kernel::MOST_LANES / <$lanes>::COUNT;
        // The compiler would leave a loop over the two vectors of AVX2 as it is.
        for pair in 0..vectors.div_ceil(2) {
            $crate::kernel::unrolled!(VECTOR in 0 1 => if VECTOR < vectors {
                let $at = super::layers::first_byte($turn) + (2 * pair + VECTOR) * 8 * <$lanes>::COUNT;
                $body
            });
        }
    }};
}

pub(super) use for_each_vector;

#[inline(always)]
pub(super) fn first_byte(turn: usize) -> usize {
    // The remainder only removes bounds checks.
    turn * TURN % MOST_BYTES
}
