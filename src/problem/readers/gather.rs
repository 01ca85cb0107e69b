//! From a list of slots to a bitboard, with no loop that depends on the length of the list.
//!
//! Each lane of a vector takes eight bytes of the list. A shift of 1 by a slot is that slot's bit,
//! and is nothing if the slot is not in that word. The bytes past the end of the list are made so
//! large that they are in neither. The lanes of several lists are then united in one go:
//!
//! ```text
//! list     3 17 40 │ · ·         lane 0    1 << 3  |  1 << 17  |  1 << 40
//!                                lane 1    0
//! ```

use crate::kernel::Lanes;

/// The most slots that [`bits_of`] takes.
pub(super) const ROW: usize = 32;

/// The bits of the first `count` of every `STEP`th of `slots`, in `WORDS` words. Some are in each
/// lane. Of more than a [`ROW`] it may take any.
#[inline(always)]
pub(super) fn bits_of<L: Lanes, const STEP: usize, const WORDS: usize>(
    zero: L,
    slots: &[u8],
    count: u8,
) -> [L; WORDS] {
    /// A window that starts `n` bytes before the middle has zeros in just its first `n`.
    static UNUSED: [[u8; 256]; 2] = [[0; _], [128; _]];
    let unused = &UNUSED.as_flattened()[256 - usize::from(count.wrapping_mul(STEP as u8))..];
    let mut words = [zero; WORDS];
    for at in (0..ROW * STEP).step_by(8 * L::COUNT) {
        let bytes = zero.load_bytes(&slots[at..]) | zero.load_bytes(&unused[at..]);
        for byte in 0..8 / STEP as u32 {
            let slot = bytes >> (8 * STEP as u32 * byte) & zero.splat(255);
            for (word, bits) in words.iter_mut().enumerate() {
                *bits = *bits | (slot ^ zero.splat(64 * word as u64)).one_hot();
            }
        }
    }
    words
}

/// The set of `slots`, one by one, for a list that is longer than a [`ROW`].
pub(super) fn set_of(slots: impl Iterator<Item = u8>) -> [u64; 2] {
    let set = slots.fold(0u128, |set, slot| set | 1 << (slot % 128));
    [set as u64, (set >> 64) as u64]
}
