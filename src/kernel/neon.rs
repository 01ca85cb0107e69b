//! NEON, on 64-bit Arm: a register of 128 bits holds 16 bytes, or two boards.
//!
//! NEON has no instruction that turns a mask into bits. So each byte keeps the one bit that is its
//! own, and the bytes are added up. `mask` goes the other way: it copies the bits into every byte,
//! and each byte tests its own.
//!
//! ```text
//! mask   ff 00 ff ff 00 00 00 ff
//! own    01 02 04 08 10 20 40 80
//! and    01 00 04 08 00 00 00 80    sum 8d
//! ```
//!
//! A shift by a count in a register goes up only. A negative count makes it go down.

use std::arch::aarch64::*;
use std::ops::{Shl, Shr};

use super::compress::pack;
use super::features::Features;
use super::operations::{binary, bitwise, memory};
use super::twice::Twice;
use super::vector::{Bytes, Lanes, MOST_LANES, OWN_BIT, Simd};

/// Proof of NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        Self::FEATURES.are_present().then_some(Self(()))
    }
}

// SAFETY: only `detect` makes one, and it looks for these features.
unsafe impl Simd for Neon {
    type Bytes = Twice<Self::Line>;
    type Line = Twice<U8x16>;
    type Lanes = U64x2;

    const FEATURES: Features = Features::Neon;

    #[inline(always)]
    fn bytes(self) -> Self::Bytes {
        Twice::of(self.line())
    }

    #[inline(always)]
    fn line(self) -> Self::Line {
        // SAFETY: `self` proves NEON.
        unsafe { Twice::of(U8x16(vdupq_n_u8(0))) }
    }

    #[inline(always)]
    fn lanes(self) -> U64x2 {
        // SAFETY: `self` proves NEON.
        unsafe { U64x2(vdupq_n_u64(0)) }
    }
}

/// Proof of NEON: the first is made from a [`Neon`], and every other from a vector.
#[derive(Clone, Copy)]
pub(crate) struct U8x16(uint8x16_t);

/// Proof of NEON, likewise.
#[derive(Clone, Copy)]
pub(crate) struct U64x2(uint64x2_t);

bitwise!(U8x16, vandq_u8, vorrq_u8, veorq_u8);

impl Bytes for U8x16 {
    const WIDTH: usize = 16;

    memory!(load, store: u8);

    binary! {
        wrapping_add: vaddq_u8,
        saturating_add: vqaddq_u8,
        saturating_sub: vqsubq_u8,
        min: vminq_u8,
        max: vmaxq_u8,
        equals: vceqq_u8,
    }

    #[inline(always)]
    fn repeat(self, word: u64) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vreinterpretq_u8_u64(vdupq_n_u64(word))) }
    }

    #[inline(always)]
    fn eighth(self) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vshrq_n_u8::<3>(self.0)) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vqtbl1q_u8(self.load(table).0, (self & self.splat(15)).0)) }
    }

    #[inline(always)]
    fn pick(self, word: u64) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vqtbl1q_u8(self.repeat(word).0, self.0)) }
    }

    #[inline(always)]
    fn load_thirds(self, bytes: &[u8]) -> [Self; 3] {
        // SAFETY: `self` proves NEON, and the slice is cut to the 48 bytes that are read.
        let thirds = unsafe { vld3q_u8(bytes[..48].as_ptr()) };
        [Self(thirds.0), Self(thirds.1), Self(thirds.2)]
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // Byte i is paired with byte i + 8, so that one sum of 16-bit words gives all 16 bits.
        //
        // SAFETY: `self` proves NEON.
        unsafe {
            let own = (self & self.repeat(OWN_BIT)).0;
            vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(own, vextq_u8::<8>(own, own)))).into()
        }
    }

    #[inline(always)]
    fn mask(self, bits: u64) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe {
            let spread = vcombine_u8(vdup_n_u8(bits as u8), vdup_n_u8((bits >> 8) as u8));
            Self(vtstq_u8(spread, self.repeat(OWN_BIT).0))
        }
    }

    #[inline(always)]
    fn compress(self, keep: u64, out: &mut [u8]) {
        // SAFETY: `self` proves NEON.
        unsafe {
            let shuffle = self.load(&pack(keep as u16).to_le_bytes());
            Self(vqtbl1q_u8(self.0, shuffle.0)).store(out)
        }
    }
}

bitwise!(U64x2, vandq_u64, vorrq_u64, veorq_u64);

impl Shl<u32> for U64x2 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vshlq_u64(self.0, vdupq_n_s64(bits.into()))) }
    }
}

impl Shr<u32> for U64x2 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)))) }
    }
}

impl Lanes for U64x2 {
    const COUNT: usize = 2;

    memory!(load, store: u64);
    memory!(load_bytes, store_bytes: u8);

    binary! {
        plus: vaddq_u64,
        equals: vceqq_u64,
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vdupq_n_u64(word)) }
    }

    #[inline(always)]
    fn widen(self, bytes: &[u8]) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe { Self(vcombine_u64(vcreate_u64(bytes[0].into()), vcreate_u64(bytes[1].into()))) }
    }

    #[inline(always)]
    fn one_hot(self) -> Self {
        // From 128 on the count is negative, and shifts the one out at the other end.
        //
        // SAFETY: `self` proves NEON.
        unsafe { Self(vshlq_u64(vdupq_n_u64(1), vreinterpretq_s64_u64(self.0))) }
    }

    #[inline(always)]
    fn population(self) -> Self {
        // SAFETY: `self` proves NEON.
        unsafe {
            Self(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))))))
        }
    }

    #[inline(always)]
    fn unite_rows([a, b, ..]: [Self; MOST_LANES]) -> Self {
        // SAFETY: `a` proves NEON.
        unsafe { Self(vuzp1q_u64(a.0, b.0)) | Self(vuzp2q_u64(a.0, b.0)) }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: `self` proves NEON.
        unsafe { vaddvq_u64((self & self.load(&[1, 2])).0) as u32 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(self.0)) != 0 }
    }
}
