//! The instruction sets, behind one trait.
//!
//! # Bitboards and lanes
//!
//! A *bitboard* is a set of cells in a word, one bit for each cell. On the chessboard, cell (x, y) is
//! bit `8 * x + y`. Then `|` unites two sets, `& !blockers` removes the blockers, and a shift moves
//! every cell of the set by the same jump. Here is the jump (1, 2), a shift by 8 + 2:
//!
//! ```text
//! y = 3   . . . . . . . .             . . . . . x . .
//! y = 2   . . . . . . . .    << 10    . x . . . . . .
//! y = 1   . . . . x . . .             . . . . . . . .
//! y = 0   x . . . . . . .             . . . . . . . .
//! ```
//!
//! A cell at the top would come back at the bottom of the next `x`, so it is masked out first.
//! One step of a breadth-first search is thus a few shifts and masks, however many cells it reaches.
//!
//! A *vector* is a register that holds several values side by side, each in its own *lane*. One
//! instruction works on all the lanes. So a search gives each lane the board of a different query,
//! and takes the same step on all of them. A kernel supplies two kinds of vector:
//!
//! ```text
//! Bytes   │c│6│ │c│5│␊│b│3│␊│a│6│␊│ … │    64 bytes of text or tokens
//! Lanes   │ board 0 │ board 1 │ … │        64 bits in each of 1, 2, 4 or 8 lanes
//! ```
//!
//! # Using a kernel
//!
//! The tokenisers and the searches are each written once, generic over [`Simd`]. [`dispatch!`]
//! turns the [`Level`] that was chosen at run time into a value of such a type, and [`stage!`]
//! compiles a step of the work with its instructions.
//!
//! A kernel's value, and every vector made from it, is proof that the CPU has its instructions.
//! That is what lets all the code outside this module be safe.
//!
//! Generic code must be `#[inline(always)]` all the way up to its [`stage!`], and must not pass
//! vectors through closures of its own. What is not inlined is compiled without the instructions,
//! gives the same answers, and runs ten times slower. `scripts/check-inlining` finds it.
//!
//! # Adding a kernel
//!
//! Everything is in this directory. Implement the traits of `vector.rs` in a new file, list its
//! features in `features.rs`, and give it a name in `choice.rs`. `tests.rs` then holds each of its
//! operations to the definition.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod compress;
mod features;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod operations;
mod scalar;
#[cfg(test)]
mod tests;
mod twice;
mod vector;

pub use choice::{Kernel, ParseKernelError};
pub(crate) use choice::{Level, dispatch};
pub(crate) use features::{Features, stage};
pub(crate) use scalar::Scalar;
pub(crate) use vector::{Bytes, Lanes, MOST_LANES, Simd, set_table, unrolled};

/// The places of the set bits of `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> {
    // Taking 1 from a word clears its lowest set bit, and changes only the bits below.
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
