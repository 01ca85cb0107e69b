//! Is a block laid out, byte for byte, as its statement says?
//!
//! The tokeniser has already checked the words. That leaves the blanks between them and the way
//! that each is spelt, which one more pass over the text settles.

use super::alphabet::{BEHIND, GROUP, Padded, STARTS_LINE, Window, back};
use super::layout::Head;
use super::tokens::{Tokens, pad};
use crate::kernel::{Bytes, Simd, stage};

/// The length of `text`, if it is laid out exactly. Its cases have the `tokens` at `starts`: each a
/// `head`, and then its share of `listed` blockers, a line each.
pub(super) fn exact_numbers<S: Simd>(
    simd: S,
    text: &[u8],
    tokens: &Tokens,
    head: Head,
    starts: impl ExactSizeIterator<Item = usize>,
    listed: usize,
) -> Option<usize> {
    let flags = u64::from_le_bytes([STARTS_LINE; 8]) >> (64 - 8 * head.len);
    // No `y` starts a line. So if the heads are right, there are this many only if each blocker does.
    let lines = starts.len() * head.line_starts.count_ones() as usize + listed;
    let wrong_flags = starts.fold(0, |wrong, start| {
        let first = tokens.padded()[start..].first_chunk().expect("the tokens are padded");
        wrong | (u64::from_le_bytes(*first) ^ head.line_starts)
    });
    let is_exact = head.has_single_gaps
        && wrong_flags & flags == 0
        && stage!(exact, simd, has_exact_numbers(simd, text, lines));
    is_exact.then_some(text.len())
}

/// Is `text`, which has only numbers and blanks, `lines` whole lines with one space between their
/// numbers, and no leading zero?
#[inline(always)]
fn has_exact_numbers<S: Simd>(simd: S, text: &[u8], lines: usize) -> bool {
    let zero = simd.bytes();
    let mut edge = [0; _];
    let mut wrong = 0;
    let mut breaks = 0;
    for at in (0..text.len()).step_by(GROUP) {
        let (window, inside) = window(text, at, &mut edge);
        let byte = back(zero, window, 0);
        let before = back(zero, window, 1);
        let is_break = byte.equals(zero.splat(b'\n'));
        let is_blank = is_break | byte.equals(zero.splat(b' '));
        let after_leading_zero =
            back(zero, window, 2).within(0, b'0' - 1) & before.equals(zero.splat(b'0'));
        let right = (is_blank & before.within(b'0', b'9'))
            | after_leading_zero.select(zero, byte.within(b'0', b'9'));
        wrong |= !right.bits() & inside;
        breaks += is_break.bits().count_ones() as usize;
    }
    wrong == 0 && breaks == lines && text.last() == Some(&b'\n')
}

/// Is `text`, which has only blanks and `words` squares or `xx`, laid out as `a634` says?
///
/// Every third byte must be a line break, or a space after the word that follows an `xx`. That
/// leaves no room for other blanks, so the other bytes are the words, which must be in lower case.
#[inline(always)]
pub(super) fn has_exact_squares<S: Simd>(simd: S, text: &[u8], words: usize) -> bool {
    const EVERY_THIRD: u64 = 0x9249_2492_4924_9249;
    let zero = simd.bytes();
    let mut edge = [0; _];
    let mut wrong = 0;
    let mut blanks = EVERY_THIRD << 2;
    // As if an `xx` and a line break had come before the text.
    let mut last_crosses = 1 << 62;
    for at in (0..text.len()).step_by(GROUP) {
        let (window, inside) = window(text, at, &mut edge);
        let group = back(zero, window, 0);
        let crosses = group.equals(zero.splat(b'x')).bits();
        let spaces = blanks & (crosses << 4 | last_crosses >> 60);
        let wrong_spaces = group.equals(zero.splat(b' ')).bits() ^ spaces;
        let wrong_breaks = group.equals(zero.splat(b'\n')).bits() ^ blanks ^ spaces;
        wrong |= inside & (wrong_spaces | wrong_breaks | group.within(b'A', b'Z').bits());
        last_crosses = crosses;
        // 64 bytes on, the pattern has moved back by one.
        blanks = blanks >> 1 | blanks << 2;
    }
    wrong == 0 && text.len() == 3 * words
}

/// The window of the group at `at`, and the set of its bytes that are in `text`.
#[inline(always)]
fn window<'a>(text: &'a [u8], at: usize, edge: &'a mut Padded) -> (Window<'a>, u64) {
    let (bytes, inside) = match text.get(at.wrapping_sub(BEHIND)..).and_then(<[u8]>::first_chunk) {
        Some(bytes) => (bytes, u64::MAX),
        None => (pad(text, at, edge), u64::MAX >> (at + GROUP).saturating_sub(text.len())),
    };
    let back = |distance| bytes[BEHIND - distance..].first_chunk().expect("it has a whole group");
    ([back(0), back(1), back(2), back(3)], inside)
}
