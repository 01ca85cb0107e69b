//! The cases of a634: two squares, the blockers, and `xx`. A square's token is its slot.

use std::ops::RangeInclusive;

use super::PlainReader;
use super::alphabet::CLOSE;
use super::exact::has_exact_squares;
use super::gather::{ROW, bits_of, set_of};
use super::tokens::{BlockSize, Tokens};
use crate::block::{Block, SmallQueries};
use crate::input::BLOCKER_LIMIT;
use crate::kernel::{Bytes, Lanes, MOST_LANES, Simd, stage, unrolled};
use crate::problem::case::Case;
use crate::search::knight::CAPACITY;

/// The tokens of a case that are no blockers: the start, the end and `xx`.
const FRAME: u16 = 3;

pub(super) struct SquareReader<S> {
    simd: S,
    /// How many blockers the statement allows.
    allowed: RangeInclusive<usize>,
    size: BlockSize,
    tokens: Tokens,
    /// The index of each case's first token: 0, and then each that follows an `xx`. The last 64
    /// tokens of a block may add 66 past its capacity.
    starts: [u16; CAPACITY + 72],
}

impl<S: Simd> SquareReader<S> {
    pub fn new(simd: S, allowed: RangeInclusive<usize>) -> Self {
        Self { simd, allowed, size: BlockSize::new(), tokens: Tokens::new(), starts: [0; _] }
    }

    /// Fills `starts`, and says how many cases are closed.
    #[inline(always)]
    fn split(&mut self) -> usize {
        let zero = self.simd.bytes();
        let len = self.tokens.len();
        let mut at = 0;
        let mut cases = 0;
        while at < len && cases < CAPACITY {
            let closes = zero.load(&self.tokens.padded()[at..]).equals(zero.splat(CLOSE));
            let mut closes = closes.bits() & u64::MAX >> (at + 64).saturating_sub(len);
            let mut room = &mut self.starts[cases + 1..];
            cases += closes.count_ones() as usize;
            // Six at a time, whether there are that many or not, so that one turn is the rule.
            loop {
                for start in room.split_off_mut(..6).expect("72 to spare") {
                    *start = (at as u32 + closes.trailing_zeros() + 1) as u16;
                    closes &= closes.wrapping_sub(1);
                }
                if closes == 0 {
                    break;
                }
            }
            at += 64;
        }
        cases.min(CAPACITY)
    }

    /// Fills `queries` from the first `closed` cases, as far as one with too few words or too many.
    /// Says how many it took.
    #[inline(always)]
    fn gather(&self, closed: usize, queries: &mut SmallQueries) -> usize {
        let zero = self.simd.lanes();
        let tokens = self.tokens.padded();
        // Past the last case the lanes get nonsense, which is quicker than a test for it.
        for vector in 0..closed.min(CAPACITY).div_ceil(S::Lanes::COUNT) {
            let first = vector * S::Lanes::COUNT;
            let mut rows = [zero; MOST_LANES];
            unrolled!(LANE => if LANE < S::Lanes::COUNT {
                // The remainder only removes a bounds check.
                let start = usize::from(self.starts[first + LANE]) % Tokens::MOST;
                queries.from[first + LANE] = tokens[start];
                queries.to[first + LANE] = tokens[start + 1];
                [rows[LANE]] = bits_of::<_, 1, 1>(zero, &tokens[start + 2..], self.listed(first + LANE) as u8);
            });
            Lanes::unite_rows(rows).store(&mut queries.blockers[0][first..]);
        }
        if (0..closed.min(CAPACITY)).fold(0, |most, case| self.listed(case).max(most)) <= ROW as u16
        {
            return closed;
        }
        for case in 0..closed {
            match usize::from(self.listed(case)) {
                ..=ROW => {}
                listed @ ..=BLOCKER_LIMIT => {
                    let squares = &tokens[usize::from(self.starts[case]) + 2..][..listed];
                    [queries.blockers[0][case], _] = set_of(squares.iter().copied());
                }
                _ => return case,
            }
        }
        closed
    }

    /// How many blockers a case lists. With too few words for its ends, that wraps round.
    #[inline(always)]
    fn listed(&self, case: usize) -> u16 {
        self.starts[case + 1].wrapping_sub(self.starts[case]).wrapping_sub(FRAME)
    }
}

impl<S: Simd> PlainReader for SquareReader<S> {
    fn read(&mut self, text: &[u8], most: usize, block: &mut Block, _: &mut Vec<Case>) {
        let simd = self.simd;
        self.tokens.read_squares(simd, text, self.size.get());
        let closed = stage!(split, simd, self.split()).min(most);
        block.len = stage!(gather, simd, self.gather(closed, &mut block.small));
        block.listed = usize::from(self.starts[block.len] - FRAME * block.len as u16);
        self.size.adapt(block.len, self.end(block.len), text, CAPACITY);
    }

    fn end(&self, cases: usize) -> usize {
        self.tokens.end(self.simd, self.starts[cases].into())
    }

    fn exact_len(&self, text: &[u8], block: &Block) -> Option<usize> {
        let text = text.get(..=self.end(block.len))?;
        let words = self.starts[block.len].into();
        let is_exact = (0..block.len).all(|case| self.allowed.contains(&self.listed(case).into()))
            && stage!(exact, self.simd, has_exact_squares(self.simd, text, words));
        is_exact.then_some(text.len())
    }
}
