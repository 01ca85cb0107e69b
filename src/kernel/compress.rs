//! How AVX2 and NEON *compress*: keep some bytes of a vector, and close the gaps.
//!
//! Neither has an instruction for it, but both can *shuffle* 16 bytes: fill each place of the
//! result from the place that a second vector names. So each 16 bits of `keep` look up the shuffle
//! that packs their bytes, and each packed 16 is stored over the unused end of the one before:
//!
//! ```text
//! bytes    a b c d e f g h i j k l m n o p │ q r s t u v …
//! keep     0 1 0 0 1 0 1 0 1 0 0 0 0 0 0 1 │ 0 1 0 1 0 0 …
//! shuffle  1 4 6 8 f . . . . . . . . . . . │ 1 3 . . . . …
//! stores   b e g i p . . . . . . . . . . .
//!                    r t . . . . . . . . . . . . . .
//! ```

/// The shuffle that packs those of 16 bytes whose bit is set in `keep`, lowest byte first.
///
/// The table has 512 KiB, of which a text touches a few: its masks are much alike. One for 8 bytes
/// is far smaller, and takes twice the instructions.
#[inline(always)]
pub(super) fn pack(keep: u16) -> &'static u128 {
    // The last byte needs no bit: every place that the others leave is filled with it.
    static SHUFFLES: [u128; 1 << 15] = {
        let mut table = [u128::from_le_bytes([15; 16]); _];
        let mut keep = 1usize;
        while keep < 1 << 15 {
            // The lowest kept byte, and then the shuffle for the others, which is known already.
            table[keep] = table[keep & (keep - 1)] << 8 | keep.trailing_zeros() as u128;
            keep += 1;
        }
        table
    };
    &SHUFFLES[usize::from(keep) % SHUFFLES.len()]
}
