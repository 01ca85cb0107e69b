//! The fields of a pairs file as programs write them, each read in a few nanoseconds.
//!
//! The four coordinates are read together. They nearly always fit in 16 bytes. A loop would
//! be mispredicted at the end of most numbers. Instead, all that are not digits are found at once,
//! and each number is read from the four bytes at its start:
//!
//! ```text
//! row          1 7 , 5 , 2 0 8 , 3 3 ␊ …
//! not a digit  0 0 1 0 1 0 0 0 1 0 0 1 …
//! 208          2 0 8 ,   shifted up by one byte:   0 2 0 8
//! ```

use crate::board::{Cell, Size};
use crate::text::word::{decimal, non_digits};

/// The bytes that must be at hand. The last number is read with what follows it.
const WINDOW: usize = 20;

/// The four numbers at the start of `text`, and their length.
#[inline(always)]
pub(super) fn numbers(text: &[u8], delimiter: u8) -> Option<([u16; 4], usize)> {
    let window = text.first_chunk::<WINDOW>()?;
    let word = |at: usize| u64::from_le_bytes(*window[at..].first_chunk().expect("eight bytes"));
    let mut ends = top_bits(non_digits(word(0))) | top_bits(non_digits(word(8))) << 8;
    let mut numbers = [0; 4];
    let mut is_plain = true;
    let mut start = 0;
    for (field, number) in numbers.iter_mut().enumerate() {
        // With no end left this is 16, and a number that goes on there is followed by a digit.
        let end = (ends | 1 << 16).trailing_zeros() as usize;
        ends &= ends.wrapping_sub(1);
        let len = end.wrapping_sub(start);
        is_plain &= (1..=4).contains(&len);
        is_plain &= field == 3 || window[end] == delimiter;
        // The remainder matters only in a row that is not plain. It spares a test of the bounds.
        let bytes = u32::from_le_bytes(*window[start % 16..].first_chunk().expect("four bytes"));
        *number = decimal(bytes, len);
        start = end + 1;
    }
    is_plain.then(|| (numbers, start - 1))
}

/// What follows the line break at the start of `text`.
#[inline(always)]
pub(super) fn line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// What follows the field at the start of `text`, unless that may be a comment, or has a line break
/// or a quote in it.
#[inline]
pub(super) fn skip_field(text: &[u8], delimiter: u8) -> Option<&[u8]> {
    if let [b'"', text @ ..] = text {
        return text[memchr::memchr3(b'"', b'\n', b'\r', text)?..].strip_prefix(b"\"");
    }
    let len =
        text.iter().position(|&it| it == delimiter || matches!(it, b'"' | b'#' | b'\n' | b'\r'))?;
    (len > 0 || delimiter != b' ').then(|| &text[len..])
}

/// The number of up to four digits at the start of `text`, and what follows it.
#[inline(always)]
pub(super) fn number(text: &[u8]) -> Option<(u16, &[u8])> {
    let len = text.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    let number = text[..len].iter().fold(0, |number, digit| 10 * number + u16::from(digit - b'0'));
    (len > 0).then(|| (number, &text[len..]))
}

/// Appends the `cells` of the list at the start of `text`, if it is as records or Python write it
/// and they are on a board of `size`. Returns what follows it.
#[inline]
pub(super) fn blockers<'a>(text: &'a [u8], size: Size, cells: &mut Vec<Cell>) -> Option<&'a [u8]> {
    if let Some(rest) = text.strip_prefix(b"\"[]\"").or_else(|| text.strip_prefix(b"[]")) {
        return Some(rest);
    }
    let after_comma = |text: &'a [u8]| text.strip_prefix(b", ").or_else(|| text.strip_prefix(b","));
    let mut text = text.strip_prefix(b"\"[")?;
    loop {
        // On a small board nearly every blocker is spelt so, which takes one comparison.
        while let Some(word) = text
            .first_chunk()
            .map(|&word| u64::from_le_bytes(word) ^ u64::from_le_bytes(*b"[0,0],[\0"))
            && word & 0x00ff_ffff_00ff_00ff == 0
            && let cell = Cell::new((word >> 8) as u8 as u16, (word >> 24) as u8 as u16)
            && cell.x < size.width.min(10)
            && cell.y < size.height.min(10)
        {
            cells.push(cell);
            text = &text[6..];
        }
        let (x, rest) = number(text.strip_prefix(b"[")?)?;
        let (y, rest) = number(after_comma(rest)?)?;
        cells.push(Some(Cell::new(x, y)).filter(|&cell| size.contains(cell))?);
        match rest.strip_prefix(b"]]\"") {
            Some(rest) => return Some(rest),
            None => text = after_comma(rest.strip_prefix(b"]")?)?,
        }
    }
}

/// The top bit of each byte of `word`, which has no others, side by side.
#[inline(always)]
fn top_bits(word: u64) -> u32 {
    // The multiplication gathers the lowest bit of each byte in the top byte.
    ((word >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
}
