//! The kernel that runs anywhere: a board is one `u64`, and so are eight bytes.
//!
//! One addition of words adds eight pairs of bytes, if no carry crosses from a byte to the next.
//! So the top bit of each byte is set aside first. Seven bits and seven bits carry into that free
//! bit, and no further. The same carry compares: a byte below 128 is at least `n` if adding
//! `128 - n` sets its top bit.
//!
//! To turn a mask into bits, a multiplication moves the low bit of each byte into the top byte.
//! No two of the shifted copies have a bit in the same place, so nothing carries:
//!
//! ```text
//!   .......h .......g .......f .......e .......d .......c .......b .......a
//! × 00000001 00000010 00000100 00001000 00010000 00100000 01000000 10000000
//! = hgfedcba …
//! ```

use super::features::Features;
use super::operations::bitwise;
use super::twice::Twice;
use super::vector::{Bytes, Lanes, MOST_LANES, OWN_BIT, Simd};

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

// SAFETY: it needs no features.
unsafe impl Simd for Scalar {
    type Bytes = Twice<Self::Line>;
    type Line = Twice<Twice<U8x8>>;
    type Lanes = u64;

    const FEATURES: Features = Features::None;
    const SHUFFLES: bool = false;

    fn bytes(self) -> Self::Bytes {
        Twice::of(self.line())
    }

    fn line(self) -> Self::Line {
        Twice::of(Twice::of(U8x8(0)))
    }

    fn lanes(self) -> u64 {
        0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct U8x8(u64);

/// The lowest bit of each byte, and the top one.
const LOW: u64 = 0x0101_0101_0101_0101;
const TOP: u64 = LOW << 7;

impl U8x8 {
    /// The mask of the bytes of `word` whose top bit is set.
    #[inline]
    fn tops(word: u64) -> Self {
        Self(((word & TOP) >> 7) * 255)
    }

    /// The mask of the bytes whose sum with those of `other` carries.
    #[inline]
    fn carries(self, other: Self) -> Self {
        let low = (self.0 & !TOP) + (other.0 & !TOP);
        Self::tops((self.0 & other.0) | ((self.0 | other.0) & low))
    }

    /// The mask of the bytes above those of `other`: `a + (255 - b)` carries if `a > b`.
    #[inline]
    fn exceeds(self, other: Self) -> Self {
        self.carries(!other)
    }
}

bitwise!(U8x8, u64::bitand, u64::bitor, u64::bitxor);

impl Bytes for U8x8 {
    const WIDTH: usize = 8;

    #[inline]
    fn repeat(self, word: u64) -> Self {
        Self(word)
    }

    #[inline]
    fn load(self, bytes: &[u8]) -> Self {
        Self(Scalar.lanes().load_bytes(bytes))
    }

    #[inline]
    fn store(self, bytes: &mut [u8]) {
        self.0.store_bytes(bytes);
    }

    #[inline]
    fn wrapping_add(self, other: Self) -> Self {
        // The top bits are added by `^`, which does not carry.
        Self(((self.0 & !TOP) + (other.0 & !TOP)) ^ ((self.0 ^ other.0) & TOP))
    }

    #[inline]
    fn saturating_add(self, other: Self) -> Self {
        self.wrapping_add(other) | self.carries(other)
    }

    #[inline]
    fn saturating_sub(self, other: Self) -> Self {
        // No byte is then below the one that is taken from it, so none borrows.
        Self(self.max(other).0 - other.0)
    }

    #[inline]
    fn min(self, other: Self) -> Self {
        self.exceeds(other).select(other, self)
    }

    #[inline]
    fn max(self, other: Self) -> Self {
        self.exceeds(other).select(self, other)
    }

    #[inline]
    fn eighth(self) -> Self {
        Self(self.0 >> 3)
    }

    #[inline]
    fn equals(self, other: Self) -> Self {
        self.splat(1).exceeds(self ^ other)
    }

    #[inline]
    fn within(self, low: u8, high: u8) -> Self {
        let reaches = |bound: u8| (self.0 & !TOP) + self.splat(128 - bound).0;
        Self::tops(reaches(low) & !reaches(high + 1) & !self.0)
    }

    #[inline]
    fn among<const N: usize>(self, set: [u8; N]) -> Self {
        // Adding 127 sets the top bit of every byte but zero.
        let differs = |byte| ((self.0 & !TOP) ^ self.splat(byte).0) + !TOP;
        Self::tops(!set.into_iter().fold(TOP, |all, byte| all & differs(byte)) & !self.0)
    }

    #[inline]
    fn bits(self) -> u64 {
        (self.0 & LOW).wrapping_mul(0x0102_0408_1020_4080) >> 56
    }

    #[inline]
    fn mask(self, bits: u64) -> Self {
        // Each byte gets a copy of `bits` and keeps its own. Adding 127 moves that to the top.
        Self::tops((((bits & 255) * LOW) & OWN_BIT) + !TOP)
    }

    #[inline]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let mut entries = 0;
        for byte in 0..8 {
            entries |= u64::from(table[(self.0 >> (8 * byte)) as usize % 16]) << (8 * byte);
        }
        Self(entries)
    }

    #[inline]
    fn pick(self, word: u64) -> Self {
        self.look_up(&u128::from(word).to_le_bytes())
    }

    #[inline]
    fn compress(self, keep: u64, out: &mut [u8]) {
        // Every byte is written, and one that is not kept is overwritten by the next: no branch.
        let out = &mut out[..8];
        let mut len = 0;
        for (at, byte) in self.0.to_le_bytes().into_iter().enumerate() {
            out[len] = byte;
            len += (keep >> at & 1) as usize;
        }
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self {
        Self::from_le_bytes(*bytes.first_chunk().expect("a whole word"))
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        bytes[..8].copy_from_slice(&self.to_le_bytes());
    }

    #[inline(always)]
    fn widen(self, bytes: &[u8]) -> Self {
        bytes[0].into()
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn one_hot(self) -> Self {
        Self::from(self < 64) << (self & 63)
    }

    #[inline(always)]
    fn population(self) -> Self {
        self.count_ones().into()
    }

    #[inline(always)]
    fn unite_rows([row, ..]: [Self; MOST_LANES]) -> Self {
        row
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self::from(self == other).wrapping_neg()
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        (self & 1) as u32
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}
