//! Two vectors of bytes side by side, as one twice as wide.
//!
//! The tokenisers take 64 bytes at a step, so that a `u64` has one bit for each. A kernel with
//! narrower registers gets there by doubling: AVX2 once, NEON twice, the scalar kernel three times.

use std::ops::{BitAnd, BitOr, BitXor};

use super::vector::Bytes;

#[derive(Clone, Copy)]
pub(crate) struct Twice<V>(V, V);

impl<V: Bytes> Twice<V> {
    #[inline(always)]
    pub fn of(half: V) -> Self {
        Self(half, half)
    }
}

macro_rules! half_by_half {
    ($($method:ident)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

impl<V: Bytes> BitAnd for Twice<V> {
    type Output = Self;
    half_by_half!(bitand);
}

impl<V: Bytes> BitOr for Twice<V> {
    type Output = Self;
    half_by_half!(bitor);
}

impl<V: Bytes> BitXor for Twice<V> {
    type Output = Self;
    half_by_half!(bitxor);
}

impl<V: Bytes> Bytes for Twice<V> {
    const WIDTH: usize = 2 * V::WIDTH;

    half_by_half!(wrapping_add saturating_add saturating_sub min max equals);

    #[inline(always)]
    fn repeat(self, word: u64) -> Self {
        Self::of(self.0.repeat(word))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self {
        let (low, high) = bytes[..Self::WIDTH].split_at(V::WIDTH);
        Self(self.0.load(low), self.0.load(high))
    }

    #[inline(always)]
    fn load_thirds(self, bytes: &[u8]) -> [Self; 3] {
        let low = self.0.load_thirds(bytes);
        let high = self.0.load_thirds(&bytes[3 * V::WIDTH..]);
        [Self(low[0], high[0]), Self(low[1], high[1]), Self(low[2], high[2])]
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let (low, high) = bytes[..Self::WIDTH].split_at_mut(V::WIDTH);
        self.0.store(low);
        self.1.store(high);
    }

    #[inline(always)]
    fn eighth(self) -> Self {
        Self(self.0.eighth(), self.1.eighth())
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.bits() | self.1.bits() << V::WIDTH
    }

    #[inline(always)]
    fn mask(self, bits: u64) -> Self {
        Self(self.0.mask(bits), self.0.mask(bits >> V::WIDTH))
    }

    #[inline(always)]
    fn within(self, low: u8, high: u8) -> Self {
        Self(self.0.within(low, high), self.1.within(low, high))
    }

    #[inline(always)]
    fn among<const N: usize>(self, set: [u8; N]) -> Self {
        Self(self.0.among(set), self.1.among(set))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self(self.0.look_up(table), self.1.look_up(table))
    }

    #[inline(always)]
    fn pick(self, word: u64) -> Self {
        Self(self.0.pick(word), self.1.pick(word))
    }

    #[inline(always)]
    fn compress(self, keep: u64, out: &mut [u8]) {
        let out = &mut out[..Self::WIDTH];
        // The second half is stored over what the first does not keep.
        let low = keep & ((1 << V::WIDTH) - 1);
        self.0.compress(low, out);
        self.1.compress(keep >> V::WIDTH, &mut out[low.count_ones() as usize..]);
    }
}
