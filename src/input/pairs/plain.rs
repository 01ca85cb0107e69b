//! The fields of a pairs file as programs write them, each read in a few nanoseconds.
//!
//! The four coordinates are read together. They fit in one vector. A loop would
//! be mispredicted at the end of most numbers. Instead, all that are not digits are found at once,
//! and each number is read from the four bytes at its start:
//!
//! ```text
//! row          1 7 , 5 , 2 0 8 , 3 3 ␊ …
//! not a digit  0 0 1 0 1 0 0 0 1 0 0 1 …
//! 208          2 0 8 ,   shifted up by one byte:   0 2 0 8
//! ```

use std::array;

use crate::board::{Cell, Size};
use crate::kernel::Bytes;
use crate::text::word::decimal;

/// The bytes that are looked at together. A number is read with what follows it, so more are at hand.
const WINDOW: usize = 32;

/// The four numbers at the start of `text`, and their length. `zero` is a vector of [`WINDOW`] bytes.
#[inline(always)]
pub(super) fn numbers<V: Bytes>(zero: V, text: &[u8], delimiter: u8) -> Option<([u16; 4], usize)> {
    let window = text.first_chunk::<{ WINDOW + 4 }>()?;
    let bytes = zero.load(window);
    let digits = bytes.within(b'0', b'9').bits();
    // Each round finds the byte after a number. A set has 64 bits, so there is always a next one.
    let mut later = !digits;
    let ends: [usize; 4] = array::from_fn(|_| {
        let end = later.trailing_zeros();
        later &= later - 1;
        end as usize
    });
    let stops = !digits & !(u64::MAX << ends[3]);
    let twos = digits & digits >> 1;
    let fifth_digits = twos & twos >> 2 & digits >> 4 & !(u64::MAX << ends[3]);
    // Each of the first three numbers has the delimiter after it, and that has a digit on both sides.
    let parted = bytes.equals(zero.splat(delimiter)).bits() & digits << 1 & digits >> 1;
    if (stops & !parted) | fifth_digits != 0 {
        return None;
    }
    let number = |start: usize, end: usize| {
        // The remainder only removes a bounds check.
        let bytes = window[start % WINDOW..].first_chunk().expect("four bytes");
        decimal(u32::from_le_bytes(*bytes), end - start)
    };
    let [a, b, c, d] = ends;
    Some(([number(0, a), number(a + 1, b), number(b + 1, c), number(c + 1, d)], d))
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

/// Reads lists of blockers as records or Python write them.
pub(super) struct Lists {
    size: Size,
    /// How far each byte may differ from [`Self::SHORT`].
    spans: [u8; WINDOW],
}

impl Lists {
    /// On a small board nearly every blocker is spelt so, and one vector checks five.
    const SHORT: &[u8; WINDOW] = b"[0,0],[0,0],[0,0],[0,0],[0,0],[0";
    const PITCH: usize = b"[0,0],".len();

    /// For a board of `size`.
    pub fn new(size: Size) -> Self {
        let [x, y] = [size.width, size.height].map(|side| side.min(10) as u8 - 1);
        Self { size, spans: array::from_fn(|at| [0, x, 0, y, 0, 0][at % Self::PITCH]) }
    }

    /// Appends the `cells` of the list at the start of `text`, if they are on the board. Returns what
    /// follows it.
    #[inline(always)]
    pub fn read<'a, V: Bytes>(
        &self,
        zero: V,
        text: &'a [u8],
        cells: &mut Vec<Cell>,
    ) -> Option<&'a [u8]> {
        if let Some(rest) = text.strip_prefix(b"\"[]\"").or_else(|| text.strip_prefix(b"[]")) {
            return Some(rest);
        }
        let mut text = text.strip_prefix(b"\"[")?;
        loop {
            text = match self.read_short(zero, text, cells) {
                Some(rest) => rest,
                None => self.read_one(text, cells)?,
            };
            match text.strip_prefix(b"]\"") {
                Some(rest) => return Some(rest),
                None => text = after_comma(text)?,
            }
        }
    }

    /// Takes from one to five short blockers, and returns what follows the last one's bracket.
    #[inline(always)]
    fn read_short<'a, V: Bytes>(
        &self,
        zero: V,
        text: &'a [u8],
        cells: &mut Vec<Cell>,
    ) -> Option<&'a [u8]> {
        let window = text.first_chunk::<WINDOW>()?;
        let values = zero.load(window) ^ zero.load(Self::SHORT);
        let right = values.min(zero.load(&self.spans)).equals(values).bits().trailing_ones();
        let len = (right as usize + 1) / Self::PITCH;
        let digit = |at: usize| u16::from(window[at] % 16);
        let five: [Cell; 5] = array::from_fn(|at| {
            Cell::new(digit(Self::PITCH * at + 1), digit(Self::PITCH * at + 3))
        });
        let end = cells.len() + len;
        cells.extend_from_slice(&five);
        cells.truncate(end);
        Some(&text[(Self::PITCH * len).checked_sub(1)?..])
    }

    /// Takes one blocker, and returns what follows its bracket.
    fn read_one<'a>(&self, text: &'a [u8], cells: &mut Vec<Cell>) -> Option<&'a [u8]> {
        let (x, rest) = number(text.strip_prefix(b"[")?)?;
        let (y, rest) = number(after_comma(rest)?)?;
        cells.push(Some(Cell::new(x, y)).filter(|&cell| self.size.contains(cell))?);
        rest.strip_prefix(b"]")
    }
}

#[inline(always)]
fn after_comma(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b", ").or_else(|| text.strip_prefix(b","))
}
