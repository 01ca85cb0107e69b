//! Any template, read a word at a time.
//!
//! It takes a case whose words are bare numbers and small-letter squares, and whose lines break
//! where the template's do. The general reader would read such a case the same.

use super::layout::{Field, Gap, GapBytes, LONGEST_GAP, Layout};
use super::{Detail, PlainReader};
use crate::block::{Bitboards, Block, Form};
use crate::board::{Cell, Size};
use crate::input::{Lines, Reader, Word};
use crate::kernel::Level;
use crate::problem::case::Case;
use crate::problem::described::Meaning;
use crate::problem::notation::Notation;
use crate::text::word::{self, decimal, each, non_digits};

pub(super) struct WordReader {
    layout: &'static Layout,
    level: Level,
    keeps_cases: bool,
    /// The line that ends the cases, and the first byte of a plain case that may be that line. A
    /// grid has none: its marks may be capitals, or what the line takes for blanks.
    end_line: Option<(&'static str, Option<u8>)>,
    /// Where each case of the block ends in the text.
    ends: Vec<usize>,
    exact_len: Option<usize>,
}

impl WordReader {
    pub fn new(layout: &'static Layout, detail: Detail, level: Level) -> Self {
        let starts_with_word = !matches!(layout.fields[0].0, Field::Grid(_));
        let end_line = layout.statement.framing.end_line();
        let end_line =
            end_line.map(|line| (line, starts_with_word.then(|| first_plain_byte(line))));
        Self {
            layout,
            level,
            keeps_cases: detail != Detail::None,
            end_line,
            ends: Vec::new(),
            exact_len: None,
        }
    }

    /// Reads cases for as long as such a [`Cursor`] can. Returns where the word after them starts,
    /// if each lists as many blockers as the statement allows.
    #[inline(never)]
    fn read_with<const SQUARES: bool, const EXACT: bool>(
        &mut self,
        text: &[u8],
        most: usize,
        block: &mut Block,
        cases: &mut Vec<Case>,
    ) -> Option<usize> {
        let (layout, level) = (self.layout, self.level);
        let statement = layout.statement;
        let mut cursor = Cursor::<SQUARES, EXACT>::new(text, 0, &layout.gaps);
        let has_fixed_end = statement.from.or(statement.to).is_some() || !statement.has_end();
        let mut next = Some(cursor.at);
        while block.len < most && !block.is_full() && !self.is_at_end_line(text, cursor.at) {
            let index = if self.keeps_cases { block.len } else { 0 };
            if cases.len() == index {
                cases.push(statement.blank_case());
            }
            let case = &mut cases[index];
            let Some(end) = layout.read(&mut cursor, case, Some((level, &mut block.bitboards)))
            else {
                break;
            };
            if has_fixed_end {
                statement.pin_ends(case);
            }
            match statement.grid {
                Some(_) => block.push_drawn(&case.board, case.from, case.to),
                None => block.push(&case.board, case.from, case.to),
            }
            self.ends.push(end);
            let is_allowed =
                statement.grid.is_some() || statement.blockers.contains(&case.blockers().len());
            next = next.filter(|_| is_allowed).map(|_| cursor.at);
        }
        next
    }

    /// Reads cases for as long as each is two squares and a line break, such as `e2 e4␊`. One
    /// subtraction turns all four characters into coordinates, and one sum tests them against the board.
    #[inline(never)]
    fn read_square_pairs(&mut self, text: &[u8], most: usize, block: &mut Block) {
        const TOP_BITS: u64 = each(0x80) >> 16;
        const LEAST: u64 = u64::from_le_bytes(*b"a1 a1\n\0\0");
        let size = self.layout.statement.sizes.most();
        let [(Field::From, [gap, _]), (Field::To, _)] = &self.layout.fields[..] else { return };
        let is_pair = !gap.has_break && size.height <= 9 && block.form == Form::Empty;
        if !is_pair || self.end_line.is_some() || self.keeps_cases {
            return;
        }
        // What takes the first value that is too large in each byte to its top bit.
        let [x, y] = [size.width, size.height].map(|side| 0x80 - side as u8);
        let margins = u64::from_le_bytes([x, y, 0x7f, x, y, 0x7f, 0, 0]);
        // A block starts where the last word of the one before ends.
        let first = usize::from(text.first() == Some(&b'\n'));
        let mut len = 0;
        for bytes in text[first..].array_windows().step_by(6).take(most.min(block.capacity(size))) {
            // A byte below its least borrows from the next, but has its own top bit set by that.
            let values = u64::from_le_bytes(*bytes).wrapping_sub(LEAST);
            if (values | values.wrapping_add(margins)) & TOP_BITS != 0 {
                break;
            }
            let [x1, y1, _, x2, y2, ..] = values.to_le_bytes().map(u16::from);
            block.from.set(len, Cell::new(x1, y1));
            block.to.set(len, Cell::new(x2, y2));
            len += 1;
        }
        block.len = len;
        self.ends.extend((1..len + 1).map(|cases| first + 6 * cases - 1));
        self.exact_len = Some(6 * len).filter(|_| first == 0 && self.layout.has_single_gaps);
    }

    #[inline(always)]
    fn is_at_end_line(&self, text: &[u8], at: usize) -> bool {
        self.end_line.is_some_and(|(line, first)| {
            text.get(at).is_some_and(|&byte| first.is_none_or(|it| byte == it) || byte == b'0')
                && Reader::new(text, at, false).is_at_line(line).unwrap_or(true)
        })
    }
}

impl PlainReader for WordReader {
    fn read(&mut self, text: &[u8], most: usize, block: &mut Block, cases: &mut Vec<Case>) {
        let is_squares = self.layout.statement.notation == Notation::Squares;
        self.ends.clear();
        self.exact_len = None;
        if is_squares {
            self.read_square_pairs(text, most, block);
        }
        if block.len == 0 {
            let next = match is_squares {
                true => self.read_with::<true, true>(text, most, block, cases),
                false => self.read_with::<false, true>(text, most, block, cases),
            };
            let lead = self.layout.lead.as_bytes();
            let starts_exactly = self.layout.gaps.first(text) == lead;
            self.exact_len =
                next.filter(|_| starts_exactly && block.len > 0).map(|next| next - lead.len());
        }
        if block.len == 0 {
            _ = match is_squares {
                true => self.read_with::<true, false>(text, most, block, cases),
                false => self.read_with::<false, false>(text, most, block, cases),
            };
        }
    }

    fn end(&self, cases: usize) -> usize {
        cases.checked_sub(1).map_or(0, |last| self.ends[last])
    }

    fn exact_len(&self, _: &[u8], _: &Block) -> Option<usize> {
        self.exact_len
    }
}

impl Layout {
    /// Guesses where a case starts, from the lines of a text, last first. It finds only plain cases,
    /// but needs no more of a grid than its first row.
    pub fn guess_start(&self, lines: &Lines<'_>) -> Option<usize> {
        // Any row would pass for the first of such a case.
        if matches!(self.fields[0].0, Field::Grid(_)) {
            return None;
        }
        /// Most files are exact, and so many lines have a whole case of most of them.
        const FEW: usize = 128;
        let (text, case) = (lines.text(), &mut self.statement.blank_case());
        let few = lines.starts().take(FEW);
        match self.statement.notation {
            Notation::Squares => self.find_start::<true, false>(text, lines.starts(), case),
            Notation::Numbers { .. } => (self.find_start::<false, true>(text, few, case))
                .or_else(|| self.find_start::<false, false>(text, lines.starts(), case)),
        }
    }

    fn find_start<const SQUARES: bool, const EXACT: bool>(
        &self,
        text: &[u8],
        mut starts: impl Iterator<Item = usize>,
        case: &mut Case,
    ) -> Option<usize> {
        let cursor = |start| Cursor::<SQUARES, EXACT>::new(text, start, &self.gaps);
        starts.find(|&start| self.read(&mut cursor(start), case, None).is_some())
    }

    /// Reads the case at `text` into `case`, moves past the gap after it, and says where its last
    /// word ends. A grid is drawn in `room`, by its kernel. With none, reading ends at its first row.
    #[inline(always)]
    fn read<const SQUARES: bool, const EXACT: bool>(
        &self,
        text: &mut Cursor<'_, SQUARES, EXACT>,
        case: &mut Case,
        mut room: Option<(Level, &mut Bitboards)>,
    ) -> Option<usize> {
        let origin = self.statement.notation.origin();
        let mut count = *self.statement.blockers.start();
        let mut end = 0;
        for (field, after) in &self.fields {
            match *field {
                Field::From => case.from = text.cell(origin, case.size())?,
                Field::To => case.to = text.cell(origin, case.size())?,
                Field::Blockers { between } => {
                    let size = case.size();
                    let blockers = case.board.blockers_mut();
                    blockers.resize(count, Cell::default());
                    let Some((last, others)) = blockers.split_last_mut() else { continue };
                    for blocker in others {
                        *blocker = text.cell(origin, size)?;
                        text.gap(between)?;
                    }
                    *last = text.cell(origin, size)?;
                }
                Field::Grid(ref rows) => {
                    let rest = &text.text[text.at..];
                    let Some((level, bitboards)) = &mut room else {
                        return rows.starts_row(rest, case.size(), &self.gaps).then_some(end);
                    };
                    text.at +=
                        rows.read(*level, rest, (!EXACT).then_some(&self.gaps), case, bitboards)?;
                }
                Field::Number { least, most, plus, meaning } => {
                    let value = text.number().filter(|value| (least..=most).contains(value))?;
                    match meaning {
                        Meaning::Blockers => count = value as usize,
                        _ => meaning.set(case, value.wrapping_add_signed(plus)),
                    }
                }
            }
            end = text.at;
            text.gap(after[usize::from(count == 0)])?;
        }
        Some(end)
    }
}

/// How `line` would start in plain text, leading zeros aside.
fn first_plain_byte(line: &str) -> u8 {
    let token = Reader::new(line.as_bytes(), 0, true).lexer.token().ok();
    match token.map(|token| (token.word, token.span.start)) {
        Some((Word::Number(number), _)) => number.to_string().as_bytes()[0],
        Some((Word::Square(cell), _)) => b'a' + cell.x as u8,
        Some((Word::Unknown, start)) => line.as_bytes()[start].to_ascii_lowercase(),
        _ => 0,
    }
}

/// A place in a text. It reads a word as far as its digits go, and leaves it to the next
/// [`gap`](Self::gap) to refuse a word such as `12x`.
///
/// A cell is a square if `SQUARES`. If `EXACT`, the text is byte for byte the template's, as in most
/// files: the CPU then knows where the next word starts without looking.
struct Cursor<'a, const SQUARES: bool, const EXACT: bool> {
    text: &'a [u8],
    at: usize,
    gaps: &'a GapBytes,
}

impl<'a, const SQUARES: bool, const EXACT: bool> Cursor<'a, SQUARES, EXACT> {
    /// A cursor at the first word after `at`.
    fn new(text: &'a [u8], at: usize, gaps: &'a GapBytes) -> Self {
        Self { text, at: at + gaps.first(&text[at..]).len(), gaps }
    }

    /// Skips a gap, which has a line break just if the template's `usual` one has.
    #[inline(always)]
    fn gap(&mut self, usual: Gap) -> Option<()> {
        if EXACT {
            let is_usual = usual.differences(peek(self.text, self.at)) == 0;
            self.at += usize::from(usual.len);
            return is_usual.then_some(());
        }
        let gap = self.gaps.first(&self.text[self.at..]);
        self.at += gap.len();
        let has_break = gap.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
        (!gap.is_empty() && has_break == usual.has_break).then_some(())
    }

    /// The number in the first `len` bytes of `word`, which are digits, if there are 1 to 4.
    #[inline(always)]
    fn short_number(word: u64, len: usize) -> Option<u16> {
        let has_leading_zero = (word as u8 == b'0') & (len > 1);
        ((1..=4).contains(&len) && !(EXACT && has_leading_zero)).then(|| decimal(word as u32, len))
    }

    #[inline(always)]
    fn number(&mut self) -> Option<u64> {
        let word = peek(self.text, self.at);
        let len = first_stop(non_digits(word));
        if let Some(number) = Self::short_number(word, len) {
            self.at += len;
            return Some(number.into());
        }
        let rest = &self.text[self.at..];
        let len = rest.iter().take(LONGEST_GAP).take_while(|byte| byte.is_ascii_digit()).count();
        self.at += len;
        str::from_utf8(&rest[..len]).ok().filter(|digits| !digits.starts_with('0'))?.parse().ok()
    }

    #[inline(always)]
    fn cell(&mut self, origin: u16, size: Size) -> Option<Cell> {
        let word = peek(self.text, self.at);
        let (x, y) = if SQUARES {
            let [file, first, second, ..] = word.to_le_bytes();
            let first = Some(first.wrapping_sub(b'0')).filter(|digit| (1..=9).contains(digit))?;
            // Most boards have 9 ranks at most, and then the next word need not wait for this one.
            let (rank, len) = match second.wrapping_sub(b'0') {
                _ if size.height <= 9 => (first, 2),
                second @ 0..=9 => (10 * first + second, 3),
                _ => (first, 2),
            };
            self.at += len;
            (file.wrapping_sub(b'a').into(), u16::from(rank) - 1)
        } else if EXACT {
            // Both numbers come from one load, so the next cell waits for just one.
            let stops = non_digits(word);
            let blank = first_stop(stops);
            let end = first_stop(stops & stops.wrapping_sub(1));
            let x = Self::short_number(word, blank)?;
            let rest = Some(word >> (8 * blank)).filter(|&rest| rest as u8 == b' ')?;
            self.at += end;
            (x, Self::short_number(rest >> 8, end - (blank + 1))?)
        } else {
            let x = self.number()?.try_into().ok()?;
            self.gap(Gap::SPACE)?;
            (x, self.number()?.try_into().ok()?)
        };
        // A number below the origin wraps to one that is off any board.
        Some(Cell::new(x.wrapping_sub(origin), y.wrapping_sub(origin)))
            .filter(|&cell| size.contains(cell))
    }
}

/// The 8 bytes of `text` from `at` on, the first in the lowest bits. Past its end they are zero.
#[inline(always)]
fn peek(text: &[u8], at: usize) -> u64 {
    #[cold]
    fn padded(rest: &[u8]) -> u64 {
        word::padded(rest)
    }
    match text.get(at..at + 8).and_then(<[u8]>::as_array) {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => padded(&text[at..]),
    }
}

/// The place of the first byte that `stops` marks; 8 if there is none.
#[inline(always)]
fn first_stop(stops: u64) -> usize {
    stops.trailing_zeros() as usize / 8
}
