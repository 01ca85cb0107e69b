//! Random choices that a seed fixes, on every machine and in every release.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::board::{Cell, Size};

/// A stream of random choices. Each is one 64-bit draw and integer arithmetic, so neither the
/// width of `usize` nor a sampling crate's next version can change it.
#[derive(Clone)]
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    /// The stream numbered `stream` of those that `seed` has.
    pub fn new(seed: u64, stream: u64) -> Self {
        let high = scramble(seed);
        let low = scramble(high ^ stream);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    /// A number from 0 up to `bound`, which it stays below.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub fn within(&mut self, range: &RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// The same for the widest numbers, whose range may have 2⁶⁴ values.
    pub fn number(&mut self, range: &RangeInclusive<u64>) -> u64 {
        let values = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.0.next_u64()) * values) >> 64) as u64
    }

    /// The same for the side of a board or of a jump.
    #[inline]
    pub fn side(&mut self, range: &RangeInclusive<u16>) -> u16 {
        range.start() + self.below(range.len()) as u16
    }

    /// A number that is above `n` about once in 2ⁿ times. It uses no logarithm, whose last digit
    /// may differ between machines.
    pub fn exponential(&mut self) -> f64 {
        let bits = self.0.next_u64();
        f64::from(bits.leading_zeros()) + f64::from(bits as u8) / 256.0
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Any cell of a board.
    #[inline]
    pub fn cell(&mut self, size: Size) -> Cell {
        let x = self.below(size.width.into());
        Cell::new(x as u16, self.below(size.height.into()) as u16)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.deal(items, items.len());
    }

    /// Moves `count` of `items` to the front, every choice and order as likely as any other.
    #[inline]
    pub fn deal<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for at in 0..count {
            items.swap(at, at + self.below(items.len() - at));
        }
        &items[..count]
    }
}

/// SplitMix64's step: seeds that differ in one bit give states that differ in half.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
