//! The chessboard as one bitboard.
//!
//! Squares are numbered file by file, so a lower bit has a name that sorts earlier:
//!
//! ```text
//! 8 │  7 15 23 31 39 47 55 63
//! 7 │  6 14 22 30 38 46 54 62
//!   │  …                    …
//! 1 │  0  8 16 24 32 40 48 56
//!   └────────────────────────
//!      a  b  c  d  e  f  g  h
//! ```

use crate::board::{KNIGHT, Size};
use crate::kernel::Lanes;

/// For each square, those that a knight reaches from it.
pub(super) static JUMPS: [u64; 64] = {
    let mut moves = [0; 64];
    let mut tried = 0;
    while tried < 64 * KNIGHT.len() {
        let from = tried / KNIGHT.len();
        let jump = KNIGHT[tried % KNIGHT.len()];
        if let Some(to) = Size::CHESS.offset(Size::CHESS.cell(from), jump.step) {
            moves[from] |= 1 << Size::CHESS.index(to);
        }
        tried += 1;
    }
    moves
};

/// What each of the knight's jumps adds to a square's number, in rising order.
pub(super) const STRIDES: [i32; 8] = {
    let mut strides = [0; 8];
    let mut jump = 0;
    while jump < KNIGHT.len() {
        let (dx, dy) = KNIGHT[jump].step;
        strides[jump] = 8 * dx as i32 + dy as i32;
        jump += 1;
    }
    strides
};

/// The squares one jump from `squares`: one rank and two files away, or two ranks and one file.
///
/// A file is 8 bits, and a shift by whole files cannot wrap round. So the set is first moved up and
/// down, which needs masks, and then sideways, which needs none.
#[inline(always)]
pub(super) fn jump<L: Lanes>(squares: L) -> L {
    let one = rise(squares, 1) | rise(squares, -1);
    let two = rise(squares, 2) | rise(squares, -2);
    one << 16 | one >> 16 | two << 8 | two >> 8
}

/// `squares` moved up by `ranks`, or down, without those that would pass into another file.
#[inline(always)]
fn rise<L: Lanes>(squares: L, ranks: i32) -> L {
    let reached = if ranks < 0 { u8::MAX >> -ranks } else { u8::MAX << ranks };
    squares.shift(ranks) & squares.splat(u64::from_le_bytes([reached; 8]))
}
