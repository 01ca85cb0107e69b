//! AVX2: a register of 256 bits holds 32 bytes, or four boards.
//!
//! Most methods are one instruction. The others work round two things:
//!
//! - A register is two halves of 16 bytes, and a byte shuffle cannot cross from one to the other.
//!   So `look_up` copies its table into both halves, and `compress` packs one half at a time.
//! - Nothing counts the bits of a lane. So `population` cuts each byte into two *nibbles* of four
//!   bits, looks up their counts, and adds up the eight bytes of the lane:
//!
//! ```text
//! byte      1011 0110
//! counts       3    2    two look-ups in POPULATION
//! sum          5         then `vpsadbw` adds the lane's eight sums
//! ```

use std::arch::asm;
use std::arch::x86_64::*;
use std::ops::{Shl, Shr};

use super::compress::pack;
use super::features::Features;
use super::operations::{binary, bitwise, memory};
use super::twice::Twice;
use super::vector::{Bytes, Lanes, MOST_LANES, OWN_BIT, Simd};

/// Proof of AVX2 and of the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        Self::FEATURES.are_present().then_some(Self(()))
    }
}

// SAFETY: only `detect` makes one, and it looks for these features.
unsafe impl Simd for Avx2 {
    type Bytes = Twice<U8x32>;
    type Line = U8x32;
    type Lanes = U64x4;

    const FEATURES: Features = Features::Avx2;

    #[inline(always)]
    fn bytes(self) -> Self::Bytes {
        Twice::of(self.line())
    }

    #[inline(always)]
    fn line(self) -> U8x32 {
        // SAFETY: `self` proves AVX2.
        unsafe { U8x32(_mm256_setzero_si256()) }
    }

    #[inline(always)]
    fn lanes(self) -> U64x4 {
        // SAFETY: `self` proves AVX2.
        unsafe { U64x4(_mm256_setzero_si256()) }
    }
}

/// Proof of AVX2: the first is made from an [`Avx2`], and every other from a vector.
#[derive(Clone, Copy)]
pub(crate) struct U8x32(__m256i);

/// Proof of AVX2, likewise.
#[derive(Clone, Copy)]
pub(crate) struct U64x4(__m256i);

/// The number of set bits of each nibble.
pub(super) const POPULATION: [u8; 16] = {
    let mut table = [0; 16];
    let mut nibble = 0usize;
    while nibble < 16 {
        table[nibble] = nibble.count_ones() as u8;
        nibble += 1;
    }
    table
};

bitwise!(U8x32, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Bytes for U8x32 {
    const WIDTH: usize = 32;

    memory!(load, store: u8);

    binary! {
        wrapping_add: _mm256_add_epi8,
        saturating_add: _mm256_adds_epu8,
        saturating_sub: _mm256_subs_epu8,
        min: _mm256_min_epu8,
        max: _mm256_max_epu8,
        equals: _mm256_cmpeq_epi8,
    }

    #[inline(always)]
    fn repeat(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_set1_epi64x(word as i64)) }
    }

    #[inline(always)]
    fn load_thirds(self, bytes: &[u8]) -> [Self; 3] {
        // Each half deals out 48 bytes, from three parts of 16. As 16 is not a multiple of 3, the
        // bytes of one third have different places in each part. So two blends bring them into one
        // register, and a shuffle puts them in order.
        const fn by_place(factor: u8, modulus: u8) -> [u8; 32] {
            let mut table = [0; 32];
            let mut place = 0;
            while place < 32 {
                table[place as usize] = place % 16 * factor % modulus;
                place += 1;
            }
            table
        }
        let bytes = &bytes[..96];
        let remainders = self.load(&const { by_place(1, 3) });
        let order = self.load(&const { by_place(3, 16) });
        let mut parts = [self; 3];
        let mut thirds = [self; 3];
        // SAFETY: `self` proves AVX2, and each load is from a slice of the 16 bytes that it reads.
        unsafe {
            for (part, at) in parts.iter_mut().zip([0, 16, 32]) {
                let low = bytes[at..at + 16].as_ptr();
                let high = bytes[at + 48..at + 64].as_ptr();
                *part = Self(_mm256_loadu2_m128i(high.cast(), low.cast()));
            }
            for (third, first) in thirds.iter_mut().zip([0, 1, 2]) {
                let in_second = remainders.equals(self.splat((first + 2) % 3));
                let in_third = remainders.equals(self.splat((first + 1) % 3));
                let blend = _mm256_blendv_epi8(parts[0].0, parts[1].0, in_second.0);
                let blend = _mm256_blendv_epi8(blend, parts[2].0, in_third.0);
                *third = Self(_mm256_shuffle_epi8(blend, order.wrapping_add(self.splat(first)).0));
            }
        }
        thirds
    }

    #[inline(always)]
    fn eighth(self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_srli_epi16::<3>(self.0)) }
    }

    #[inline(always)]
    fn pick(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_shuffle_epi8(self.repeat(word).0, self.0)) }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let mut bits = _mm256_movemask_epi8(self.0).cast_unsigned().into();
            // An empty statement hides where the bits came from. Otherwise the compiler may move
            // the logic on them back into the vectors, and then gather them a byte at a time.
            asm!("/* {} */", inout(reg) bits, options(pure, nomem, nostack, preserves_flags));
            bits
        }
    }

    #[inline(always)]
    fn within(self, low: u8, high: u8) -> Self {
        // AVX2 compares signed bytes only. Moved down so that `low` is -128, the range is all the
        // bytes below a limit, which takes one comparison.
        //
        // SAFETY: `self` proves AVX2.
        unsafe {
            let limit = self.splat((high - low + 1) ^ 0x80);
            Self(_mm256_cmpgt_epi8(limit.0, self.minus(low ^ 0x80).0))
        }
    }

    #[inline(always)]
    fn mask(self, bits: u64) -> Self {
        // Each byte gets a copy of the byte of `bits` that has its bit, and then tests that bit.
        //
        // SAFETY: `self` proves AVX2.
        unsafe {
            let eight = 0x0101_0101_0101_0101;
            let spread = Self(_mm256_setr_epi64x(0, eight, 2 * eight, 3 * eight)).pick(bits);
            let own = self.repeat(OWN_BIT);
            (spread & own).equals(own)
        }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: `self` proves AVX2, and the table has the 16 bytes that are read.
        unsafe {
            let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
            Self(_mm256_shuffle_epi8(table, self.0))
        }
    }

    #[inline(always)]
    fn compress(self, keep: u64, out: &mut [u8]) {
        // SAFETY: `self` proves AVX2. A shuffle has 16 bytes, and each store is to a slice of 16.
        unsafe {
            let out = &mut out[..32];
            let halves = [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)];
            let mut len = 0;
            for (half, keep) in halves.into_iter().zip([keep as u16, (keep >> 16) as u16]) {
                let shuffle = _mm_loadu_si128(std::ptr::from_ref(pack(keep)).cast());
                _mm_storeu_si128(
                    out[len..][..16].as_mut_ptr().cast(),
                    _mm_shuffle_epi8(half, shuffle),
                );
                len += keep.count_ones() as usize;
            }
        }
    }
}

bitwise!(U64x4, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Shl<u32> for U64x4 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_sllv_epi64(self.0, self.splat(bits.into()).0)) }
    }
}

impl Shr<u32> for U64x4 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_srlv_epi64(self.0, self.splat(bits.into()).0)) }
    }
}

impl Lanes for U64x4 {
    const COUNT: usize = 4;

    memory!(load, store: u64);
    memory!(load_bytes, store_bytes: u8);

    binary! {
        plus: _mm256_add_epi64,
        equals: _mm256_cmpeq_epi64,
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_set1_epi64x(word as i64)) }
    }

    #[inline(always)]
    fn widen(self, bytes: &[u8]) -> Self {
        // SAFETY: `self` proves AVX2, and the slice is cut to the 4 bytes that are read.
        unsafe { Self(_mm256_cvtepu8_epi64(_mm_loadu_si32(bytes[..4].as_ptr()))) }
    }

    #[inline(always)]
    fn one_hot(self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_sllv_epi64(self.splat(1).0, self.0)) }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)).cast_unsigned() }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn population(self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let nibbles = self.splat(0x0f0f_0f0f_0f0f_0f0f);
            let low = U8x32((self & nibbles).0).look_up(&POPULATION);
            let high = U8x32((self >> 4 & nibbles).0).look_up(&POPULATION);
            Self(_mm256_sad_epu8(low.wrapping_add(high).0, _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn unite_rows([a, b, c, d, ..]: [Self; MOST_LANES]) -> Self {
        // Only the last step crosses from one half of a register to the other, which is slow.
        //
        // SAFETY: `a` proves AVX2.
        unsafe {
            let ab = Self(_mm256_unpacklo_epi64(a.0, b.0)) | Self(_mm256_unpackhi_epi64(a.0, b.0));
            let cd = Self(_mm256_unpacklo_epi64(c.0, d.0)) | Self(_mm256_unpackhi_epi64(c.0, d.0));
            let in_place = Self(_mm256_blend_epi32::<0xf0>(ab.0, cd.0));
            in_place | Self(_mm256_permute2x128_si256::<0x21>(ab.0, cd.0))
        }
    }
}
