//! The number of a case in an answer, which the thread that writes the answer does not know.
//!
//! So it writes a *mark*, a byte that no UTF-8 text has. The numbers are filled in when the text's
//! turn comes:
//!
//! ```text
//! Case <ff>: 5␊<fd>none␊Case <ff>: 2␊      after 40 cases      Case 41: 5␊none␊Case 43: 2␊
//! ```

use crate::kernel::{Bytes, Level, Simd, dispatch, stage};
use crate::problem::described::{AnswerTemplate, Part};
use crate::text::buffer::Buffer;

/// A mark is these bits and one or both of the two below.
const MARK: u8 = 0xfc;
/// The next case starts here.
const NEXT: u8 = 1;
/// The number of the case stands here.
const NUMBER: u8 = 2;

/// A table's cell that has a number cannot be padded before that is known. So it starts with one of
/// these bytes, and ends with the other as many times as its column is wide.
const CELL: u8 = 0xf8;
const PAD: u8 = 0xf9;

/// Puts marks in place of the `{case}`s of `template`. Each answer gets one that is [`NEXT`].
pub(super) fn mark(template: &mut AnswerTemplate) {
    // In a table, `no_route` is no answer but a cell, and may come before the answer's own number.
    let is_table = template.output.contains(&Part::Table);
    if let (true, Some(cell), Some(width)) =
        (is_table, &mut template.no_route, template.column_width)
        && cell.contains(&Part::Case)
    {
        cell.insert(0, Part::Mark(CELL));
        cell.resize(cell.len() + width, Part::Mark(PAD));
    }
    for parts in template.answers_mut() {
        let mut next = if is_table { 0 } else { NEXT };
        for part in parts.iter_mut().filter(|part| **part == Part::Case) {
            *part = Part::Mark(MARK | NUMBER | std::mem::take(&mut next));
        }
        if next == NEXT || parts.contains(&Part::Table) {
            parts.insert(0, Part::Mark(MARK | NEXT));
        }
    }
}

/// Appends `text` with its numbers filled in. `before` cases came before it, and the judge counts
/// `group` cases as one.
pub(crate) fn fill_in_numbers(
    level: Level,
    text: &mut Buffer,
    before: u64,
    group: u64,
    out: &mut Buffer,
) {
    let counter =
        Counter::new(before.div_ceil(group), group, before.next_multiple_of(group) - before);
    let start = out.len();
    dispatch!(bytes: level, simd => stage!(fill_in, simd, fill_in(simd, text, counter, out)));
    if let Some(first) = memchr::memchr(CELL, &out.text()[start..]) {
        pad_cells(out, start + first);
    }
}

/// Pads the cells from `start` on. Each byte of one takes the place of a [`PAD`].
#[cold]
fn pad_cells(out: &mut Buffer, start: usize) {
    let text = out.text()[start..].to_vec();
    out.retreat(text.len());
    let mut taken = 0;
    for byte in text {
        match byte {
            CELL => taken = 0,
            PAD if taken > 0 => taken -= 1,
            PAD => out.push(b" "),
            _ => {
                taken += 1;
                out.push(&[byte]);
            }
        }
    }
}

#[inline(always)]
fn fill_in<S: Simd>(simd: S, text: &mut Buffer, mut counter: Counter, out: &mut Buffer) {
    const STEP: usize = 64;
    let zero = simd.bytes();
    let end = text.len();
    let text = text.padded(2 * STEP);
    for first in (0..end).step_by(STEP) {
        let window: &[u8; 2 * STEP] = text[first..].first_chunk().expect("it is padded");
        let step = STEP.min(end - first);
        let bytes = zero.load(window);
        let mut marks =
            bytes.max(zero.splat(MARK)).equals(bytes).bits() & u64::MAX >> (STEP - step);
        // Each byte may become a number. The remainders only remove bounds checks.
        const ROOM: usize = STEP * Counter::DIGITS;
        let room = out.room(ROOM + STEP);
        let (mut copied, mut len) = (0, 0);
        while marks != 0 {
            let at = marks.trailing_zeros() as usize;
            marks &= marks - 1;
            zero.load(&window[copied % STEP..]).store(&mut room[len % ROOM..]);
            len += at - copied;
            copied = at + 1;
            if window[at] & NEXT != 0 {
                counter.count_case();
            }
            room[len % ROOM..][..Counter::DIGITS].copy_from_slice(&counter.text.to_le_bytes());
            len += usize::from(window[at] & NUMBER != 0) * counter.len;
        }
        zero.load(&window[copied..]).store(&mut room[len..]);
        out.advance(len + step - copied);
    }
}

/// A case's number, which is kept in decimal too: nine times in ten, only its last digit changes.
struct Counter {
    number: u64,
    /// Its digits, the first in the lowest byte, and how many there are.
    text: u128,
    len: usize,
    /// What adds 1 to the last digit.
    unit: u128,
    group: u64,
    /// How many more cases have this number.
    left: u64,
}

impl Counter {
    /// No input has 10¹⁶ cases.
    const DIGITS: usize = 16;

    #[inline(always)]
    fn new(number: u64, group: u64, left: u64) -> Self {
        let (text, len) = digits(number);
        Self { number, text, len, unit: 1 << (8 * (len - 1)), group, left }
    }

    #[inline(always)]
    fn count_case(&mut self) {
        if self.left == 0 {
            self.left = self.group;
            self.number += 1;
            self.text += self.unit;
            if self.number.is_multiple_of(10) {
                *self = Self::new(self.number, self.group, self.left);
            }
        }
        self.left -= 1;
    }
}

#[inline(always)]
fn digits(mut number: u64) -> (u128, usize) {
    let (mut text, mut len) = (0, 0);
    while number > 0 || len == 0 {
        text = text << 8 | u128::from(b'0' + (number % 10) as u8);
        number /= 10;
        len += 1;
    }
    (text, len)
}

#[test]
fn numbers_follow_their_marks_across_carries_and_groups() {
    let mut random = fastrand::Rng::with_seed(1);
    for before in [0, 1, 7, 99, 199_990, 999_999_999_990] {
        for (group, level) in Level::available().flat_map(|level| [(1, level), (2, level)]) {
            let (mut text, mut out) = (Buffer::default(), Buffer::default());
            let mut expected = String::new();
            for case in before..before + 200 {
                let (filler, numbers) = ("é".repeat(random.usize(..3).pow(6)), random.usize(..3));
                text.push(filler.as_bytes());
                text.push([&[0xfd][..], &[0xff], &[0xff, 0xfe]][numbers]);
                expected += &(filler + &(case / group + 1).to_string().repeat(numbers));
            }
            fill_in_numbers(level, &mut text, before, group, &mut out);
            assert_eq!(out.text(), expected.as_bytes());
        }
    }
}
