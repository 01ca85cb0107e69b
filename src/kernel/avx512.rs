//! AVX-512: a register of 512 bits holds eight boards, and with VBMI2, 64 bytes too.
//!
//! The searches gain most, since any function of three bits is one instruction, `vpternlog`. Its
//! constant is the function's truth table, read from the right. So a full adder of 512 columns
//! takes two instructions:
//!
//! ```text
//! a       0 0 0 0 1 1 1 1
//! b       0 0 1 1 0 0 1 1
//! c       0 1 0 1 0 1 0 1
//! sum     0 1 1 0 1 0 0 1    vpternlog 0x96
//! carry   0 0 0 1 0 1 1 1    vpternlog 0xe8
//! ```
//!
//! A comparison here gives one bit for each element, in a register of its own. The methods widen
//! that to a vector, as the other kernels have it, and the compiler removes the round trip.
//!
//! "AVX-512" is two things. Ice Lake, Zen 4 and later can compress 64 bytes in one instruction:
//! they get [`Vbmi2`]. Skylake and Cascade Lake cannot, so [`Avx512`] reads text as AVX2 does. It is
//! slower there than AVX2 alone, and runs only when it is asked for.

use std::arch::asm;
use std::arch::x86_64::*;
use std::ops::{Shl, Shr};

use super::avx2::{Avx2, POPULATION, U8x32};
use super::features::Features;
use super::operations::{binary, bitwise, memory};
use super::twice::Twice;
use super::vector::{Bytes, Lanes, MOST_LANES, Simd};

/// Proof of AVX-512 F, BW, DQ and VL.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

/// Proof of those, and of VBMI and VBMI2.
#[derive(Clone, Copy)]
pub(crate) struct Vbmi2(Avx512);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| Self::FEATURES.are_present()).map(Self)
    }
}

impl Vbmi2 {
    pub fn detect() -> Option<Self> {
        Avx512::detect().filter(|_| Self::FEATURES.are_present()).map(Self)
    }

    pub fn avx512(self) -> Avx512 {
        self.0
    }
}

// SAFETY: only `detect` makes one, and it looks for these features.
unsafe impl Simd for Avx512 {
    type Bytes = Twice<U8x32>;
    type Line = U8x32;
    type Lanes = U64x8;

    const FEATURES: Features = Features::Avx512;

    #[inline(always)]
    fn bytes(self) -> Self::Bytes {
        self.0.bytes()
    }

    #[inline(always)]
    fn line(self) -> U8x32 {
        self.0.line()
    }

    #[inline(always)]
    fn lanes(self) -> Self::Lanes {
        // SAFETY: `self` proves AVX-512.
        unsafe { U64x8(_mm512_setzero_si512()) }
    }
}

// SAFETY: only `detect` makes one, and it looks for these features.
unsafe impl Simd for Vbmi2 {
    type Bytes = U8x64;
    type Line = U8x32;
    type Lanes = U64x8;

    const FEATURES: Features = Features::Vbmi2;

    #[inline(always)]
    fn line(self) -> U8x32 {
        self.0.line()
    }

    #[inline(always)]
    fn bytes(self) -> U8x64 {
        // SAFETY: `self` proves VBMI2.
        unsafe { U8x64(_mm512_setzero_si512()) }
    }

    #[inline(always)]
    fn lanes(self) -> Self::Lanes {
        self.0.lanes()
    }
}

/// Proof of VBMI2: the first is made from a [`Vbmi2`], and every other from a vector.
#[derive(Clone, Copy)]
pub(crate) struct U8x64(__m512i);

/// Proof of AVX-512, likewise, but not of VBMI2.
#[derive(Clone, Copy)]
pub(crate) struct U64x8(__m512i);

/// `_mm512_sllv_epi64`, without the test for large counts that the compiler adds to it.
#[inline]
#[target_feature(enable = "avx512f")]
fn shift_each(words: __m512i, counts: __m512i) -> __m512i {
    let shifted;
    // SAFETY: the instruction is in AVX-512 F, and touches only these registers.
    unsafe {
        asm!(
            "vpsllvq {}, {}, {}",
            lateout(zmm_reg) shifted,
            in(zmm_reg) words,
            in(zmm_reg) counts,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    shifted
}

bitwise!(U8x64, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Bytes for U8x64 {
    const WIDTH: usize = 64;

    memory!(load, store: u8);

    binary! {
        wrapping_add: _mm512_add_epi8,
        saturating_add: _mm512_adds_epu8,
        saturating_sub: _mm512_subs_epu8,
        min: _mm512_min_epu8,
        max: _mm512_max_epu8,
    }

    #[inline(always)]
    fn repeat(self, word: u64) -> Self {
        // SAFETY: `self` proves VBMI2.
        unsafe { Self(_mm512_set1_epi64(word as i64)) }
    }

    #[inline(always)]
    fn eighth(self) -> Self {
        // SAFETY: `self` proves VBMI2.
        unsafe { Self(_mm512_srli_epi16::<3>(self.0)) }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `self` proves VBMI2.
        unsafe { self.mask(_mm512_cmpeq_epi8_mask(self.0, other.0)) }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: `self` proves VBMI2.
        unsafe { _mm512_movepi8_mask(self.0) }
    }

    #[inline(always)]
    fn mask(self, bits: u64) -> Self {
        // SAFETY: `self` proves VBMI2.
        unsafe { Self(_mm512_movm_epi8(bits)) }
    }

    #[inline(always)]
    fn pick(self, word: u64) -> Self {
        // SAFETY: `self` proves VBMI2.
        unsafe { Self(_mm512_shuffle_epi8(self.repeat(word).0, self.0)) }
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: `self` proves VBMI2.
        unsafe { Self(_mm512_mask_blend_epi8(self.bits(), no.0, yes.0)) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: `self` proves VBMI2, and the table has the 16 bytes that are read.
        unsafe {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            Self(_mm512_shuffle_epi8(table, self.0))
        }
    }

    #[inline(always)]
    fn compress(self, keep: u64, out: &mut [u8]) {
        // Into a register first: Zen 4 takes hundreds of cycles to compress into memory.
        //
        // SAFETY: `self` proves VBMI2.
        unsafe { Self(_mm512_mask_compress_epi8(self.0, keep, self.0)).store(out) }
    }
}

bitwise!(U64x8, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Shl<u32> for U64x8 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_sllv_epi64(self.0, self.splat(bits.into()).0)) }
    }
}

impl Shr<u32> for U64x8 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_srlv_epi64(self.0, self.splat(bits.into()).0)) }
    }
}

impl Lanes for U64x8 {
    const COUNT: usize = 8;

    memory!(load, store: u64);
    memory!(load_bytes, store_bytes: u8);

    binary! {
        plus: _mm512_add_epi64,
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_set1_epi64(word as i64)) }
    }

    #[inline(always)]
    fn widen(self, bytes: &[u8]) -> Self {
        // SAFETY: `self` proves AVX-512, and the slice is cut to the 8 bytes that are read.
        unsafe { Self(_mm512_cvtepu8_epi64(_mm_loadu_si64(bytes[..8].as_ptr()))) }
    }

    #[inline(always)]
    fn one_hot(self) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(shift_each(self.splat(1).0, self.0)) }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe { Self(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0))) }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_movepi64_mask(self.0).into() }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn population(self) -> Self {
        // As in AVX2. The instruction for it is in neither level's features.
        //
        // SAFETY: `self` proves AVX-512, and the table has the 16 bytes that are read.
        unsafe {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(POPULATION.as_ptr().cast()));
            let nibbles = self.splat(0x0f0f_0f0f_0f0f_0f0f);
            let low = _mm512_shuffle_epi8(table, (self & nibbles).0);
            let high = _mm512_shuffle_epi8(table, (self >> 4 & nibbles).0);
            Self(_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512()))
        }
    }

    #[inline(always)]
    fn add_columns(self, b: Self, c: Self) -> (Self, Self) {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let sum = _mm512_ternarylogic_epi64::<0x96>(self.0, b.0, c.0);
            (Self(sum), Self(_mm512_ternarylogic_epi64::<0xe8>(self.0, b.0, c.0)))
        }
    }

    #[inline(always)]
    fn unite_rows(mut rows: [Self; MOST_LANES]) -> Self {
        // Seven steps in all, where each row by itself would take three.
        for level in 1..Self::COUNT.ilog2() + 1 {
            for row in 0..Self::COUNT >> level {
                rows[row] = rows[2 * row].unite_pairs(rows[2 * row + 1]);
            }
        }
        rows[0]
    }
}

impl U64x8 {
    /// The union of each two neighbouring lanes: those of `self`, then those of `other`.
    #[inline(always)]
    fn unite_pairs(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let even = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
            let odd = _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15);
            Self(_mm512_permutex2var_epi64(self.0, even, other.0))
                | Self(_mm512_permutex2var_epi64(self.0, odd, other.0))
        }
    }
}
