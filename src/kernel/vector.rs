//! What a kernel must supply: [`Simd`], and its two kinds of vector, [`Bytes`] and [`Lanes`].
//!
//! A method that makes a vector still takes `self`, as proof of the CPU's instructions, and
//! ignores its value. A *mask* is a vector whose elements are all ones or all zeros. A method that
//! takes a slice uses its start, and panics if it is too short.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::features::Features;

/// The most lanes that any kernel has.
pub(crate) const MOST_LANES: usize = 8;

/// Eight bytes, each with the one bit that stands for it in a mask.
pub(super) const OWN_BIT: u64 = 0x8040_2010_0804_0201;

/// Repeats `$body` with the constant `$index` from 0 to 7, or as listed. Left to the compiler, a loop
/// with a long body stays a loop, and what it indexes stays in memory.
macro_rules! unrolled {
    ($index:ident => $body:expr) => {
        unrolled!($index in 0 1 2 3 4 5 6 7 => $body)
    };
    ($index:ident in $($number:literal)* => $body:expr) => {{
        $({
            const $index: usize = $number;
            $body;
        })*
    }};
}

pub(crate) use unrolled;

/// An instruction set that this CPU has.
///
/// # Safety
///
/// A value may exist only if the CPU has [`FEATURES`](Self::FEATURES).
pub(crate) unsafe trait Simd: Copy + Send + 'static {
    /// 64 bytes.
    type Bytes: Bytes;
    /// 32 bytes.
    type Line: Bytes;
    type Lanes: Lanes;

    /// What a stage for this kernel is compiled with.
    const FEATURES: Features;

    /// Is a table look-up or a compression of 64 bytes about as cheap as their sum? If not, a loop
    /// over just the bytes that matter is faster.
    const SHUFFLES: bool = true;

    /// Asks for the cache line at `address`, which need not be valid.
    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has the instruction, and it never faults.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = address;
    }

    /// Zeros, from which other vectors of the type are made.
    fn bytes(self) -> Self::Bytes;
    fn line(self) -> Self::Line;
    fn lanes(self) -> Self::Lanes;
}

/// A vector of bytes.
pub(crate) trait Bytes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WIDTH: usize;

    /// The eight bytes of `word`, lowest first, over and over.
    fn repeat(self, word: u64) -> Self;
    fn load(self, bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);

    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Each byte divided by 8. The top three bits of each result are unspecified.
    fn eighth(self) -> Self;

    /// The mask of the bytes that are equal.
    fn equals(self, other: Self) -> Self;
    /// One bit for each byte of a mask.
    fn bits(self) -> u64;
    /// The inverse of [`bits`](Self::bits).
    fn mask(self, bits: u64) -> Self;

    /// Each byte's entry in `table`, by its low four bits. From 128 on, it is that or zero.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Each byte's entry among the bytes of `word`, lowest first. All must be below 8.
    fn pick(self, word: u64) -> Self;
    /// Writes the bytes whose bit is set in `keep` to the start of `out`, and anything after them
    /// as far as `WIDTH`.
    fn compress(self, keep: u64, out: &mut [u8]);

    /// Loads `3 * WIDTH` bytes, and deals them out in turn to three vectors.
    #[inline(always)]
    fn load_thirds(self, bytes: &[u8]) -> [Self; 3] {
        let mut thirds = [[0; 64]; 3];
        for (at, three) in bytes[..3 * Self::WIDTH].as_chunks().0.iter().enumerate() {
            [thirds[0][at], thirds[1][at], thirds[2][at]] = *three;
        }
        [self.load(&thirds[0]), self.load(&thirds[1]), self.load(&thirds[2])]
    }

    /// `byte` in every place.
    #[inline(always)]
    fn splat(self, byte: u8) -> Self {
        self.repeat(u64::from_le_bytes([byte; 8]))
    }

    /// Each byte less `byte`, wrapping.
    #[inline(always)]
    fn minus(self, byte: u8) -> Self {
        self.wrapping_add(self.splat(byte.wrapping_neg()))
    }

    /// The mask of the bytes in `low..=high`, a range within ASCII.
    #[inline(always)]
    fn within(self, low: u8, high: u8) -> Self {
        // A byte below `low` wraps round to a large one, so one comparison tests both ends.
        let offset = self.minus(low);
        offset.min(self.splat(high - low)).equals(offset)
    }

    /// The mask of the bytes that are in `set`: ASCII, with no two alike in their low four bits.
    #[inline(always)]
    fn among<const N: usize>(self, set: [u8; N]) -> Self {
        self.look_up(&set_table(&set)).equals(self)
    }

    /// `yes` where this mask is set, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }
}

/// The table in which the ASCII bytes of `set` [find](Bytes::look_up) themselves, and no others do. Of
/// those that are alike in their low four bits, only the first does.
#[inline(always)]
pub(crate) fn set_table(set: &[u8]) -> [u8; 16] {
    // An unused entry holds a byte that never looks there: 0, or 1 in the place of 0.
    let mut table = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    for &byte in set.iter().rev() {
        table[usize::from(byte % 16)] = byte;
    }
    table
}

/// A vector of 64-bit words.
pub(crate) trait Lanes:
    Copy
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;

    /// `word` in every lane.
    fn splat(self, word: u64) -> Self;
    fn load(self, words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    /// Eight bytes a lane, lowest first.
    fn load_bytes(self, bytes: &[u8]) -> Self;
    fn store_bytes(self, bytes: &mut [u8]);
    /// One byte a lane.
    fn widen(self, bytes: &[u8]) -> Self;

    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;
    /// The word with this bit set, or zero for 64 to 255.
    fn one_hot(self) -> Self;
    /// The number of set bits.
    fn population(self) -> Self;
    /// The vector whose lane `i` is the union of all the lanes of `rows[i]`.
    fn unite_rows(rows: [Self; MOST_LANES]) -> Self;

    /// The mask of the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// One bit for each lane of a mask.
    fn bits(self) -> u32;
    /// Is any bit of any lane set?
    fn any(self) -> bool;

    /// The word in one lane.
    #[inline(always)]
    fn lane(&self, lane: usize) -> u64 {
        let mut words = [0; MOST_LANES];
        self.store(&mut words);
        // The remainder changes no valid lane. It spares a bounds check.
        words[lane % Self::COUNT]
    }

    /// The mask of the lanes that are zero.
    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(self.splat(0))
    }

    /// `yes` where this mask is set, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        (self & yes) | (!self & no)
    }

    /// A full adder: the sum and the carry of three bits, in every column.
    #[inline(always)]
    fn add_columns(self, b: Self, c: Self) -> (Self, Self) {
        (self ^ b ^ c, (self & b) | ((self ^ b) & c))
    }

    /// Shifted up by `bits`, or down if that is negative.
    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        if bits < 0 { self >> bits.unsigned_abs() } else { self << bits.unsigned_abs() }
    }
}
