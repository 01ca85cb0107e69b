//! The last two layers of a flood, and how much of them a move must look at.

use crate::block::{Bitboard, TURN};

/// On a larger board the tiles of the [`grid`](crate::search::grid) flood are faster: they skip what
/// is far from the way.
pub(super) const MOST_CELLS: usize = 1 << 16;

/// More than the bytes of such a board, however thin it is.
pub(super) const MOST_BYTES: usize = 1 << 14;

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

    #[inline(always)]
    pub fn window(&self, at: usize) -> &Window {
        self.0[at..].first_chunk().expect("a margin follows every board")
    }
}

/// The part of a board that a flood can have got to.
pub(super) struct Band<'a> {
    /// The free cells in its turns, the first byte of those, and the turns of the whole board.
    free: &'a [[u8; TURN]],
    start: usize,
    all: &'a [[u8; TURN]],
    /// Its first byte and its last, and the most that a jump moves them by.
    bytes: [usize; 2],
    pace: usize,
}

impl<'a> Band<'a> {
    /// It grows by this many turns at a time. The CPU mispredicts the end of a loop whenever it does.
    const GROWTH: usize = 2;

    /// That of a flood from two bits of `board`, which may be one.
    #[inline(always)]
    pub fn new(board: Bitboard<'a>, [one, other]: [usize; 2], pace: usize) -> Self {
        let all = board.bytes.as_chunks().0;
        let free = if all.len() <= 2 * Self::GROWTH { all } else { &[] };
        Self { free, start: 0, all, bytes: [one.min(other) / 8, one.max(other) / 8], pace }
    }

    /// Grows by a move. Gives the first byte of each turn, and its free cells.
    #[inline(always)]
    pub fn advance(&mut self) -> impl Iterator<Item = (usize, &'a [u8; TURN])> + use<'a> {
        if self.free.len() < self.all.len() {
            self.bytes = [self.bytes[0].saturating_sub(self.pace), self.bytes[1] + self.pace];
            let [first, last] = self.bytes.map(|at| at / TURN / Self::GROWTH * Self::GROWTH);
            self.free = &self.all[first..self.all.len().min(last + Self::GROWTH)];
            self.start = first * TURN;
        }
        // The remainder only removes bounds checks.
        let start = self.start;
        self.free
            .iter()
            .enumerate()
            .map(move |(turn, free)| ((start + turn * TURN) % MOST_BYTES, free))
    }
}

/// Runs `$body` with `$at` at the first byte of each vector of `$lanes` within a turn.
macro_rules! for_each_vector {
    ($lanes:ty, $at:ident => $body:expr) => {{
        let vectors = $crate::kernel::MOST_LANES / <$lanes>::COUNT;
        // The compiler would leave a loop over the two vectors of AVX2 as it is.
        for pair in 0..vectors.div_ceil(2) {
            $crate::kernel::unrolled!(VECTOR in 0 1 => if VECTOR < vectors {
                let $at = (2 * pair + VECTOR) * 8 * <$lanes>::COUNT;
                $body
            });
        }
    }};
}

pub(super) use for_each_vector;
