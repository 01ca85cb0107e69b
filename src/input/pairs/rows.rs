//! The rows of a pairs file.

use std::array;

use super::fields::{self, BadRow, Splitter};
use super::header::{Header, Top, is_version};
use super::plain;
use crate::board::{Cell, Size};
use crate::input::{Stop, TEXT_LIMIT};
use crate::kernel::{Bytes, Level, Simd, dispatch, stage};
use crate::text::plural;

/// Some rows.
#[derive(Default)]
pub(crate) struct Rows {
    pub pairs: Vec<(Cell, Cell)>,
    /// The blockers of all, end to end, and where each row's end. Without that column, both are empty.
    blockers: Vec<Cell>,
    ends: Vec<usize>,
}

impl Rows {
    /// The blockers of the row at `index`, if the file has that column.
    #[inline]
    pub fn blockers(&self, index: usize) -> &[Cell] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.blockers[start..self.ends[index]]
    }

    /// Drops any blockers of a row that was not read to its end.
    fn drop_last_blockers(&mut self) {
        self.blockers.truncate(self.ends.last().copied().unwrap_or(0));
    }
}

/// What a column is that holds no coordinate.
#[derive(Clone, Copy)]
enum Other {
    Ignored,
    /// The width or the height, which must be this.
    Side(u16),
    Blockers,
}

/// Reads the rows below one [`Top`]. Each thread has one.
pub(crate) struct RowReader {
    level: Level,
    size: Size,
    top: Top,
    /// The header, with a column for any index.
    header: Option<Header>,
    /// Which of the [coordinates](fields::COORDINATES) each number of a row is, in turn.
    order: [usize; 4],
    /// The columns before and after those four, if they stand together and so a row may be plain.
    others: Option<[Vec<Other>; 2]>,
    lists: plain::Lists,
    splitter: Splitter,
    /// The line or the field that is being read.
    clean: String,
}

impl RowReader {
    /// A reader of pairs on a board of `size`.
    pub fn new(top: Top, size: Size, level: Level) -> Self {
        let header = top.header.map(|it| if top.has_index { it.after_index() } else { it });
        let columns = header.map_or([0, 1, 2, 3], |header| header.columns);
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|&index| columns[index]);
        let first = columns[order[0]];
        let are_together = order.map(|index| columns[index]) == array::from_fn(|at| first + at);
        let other = |column| match header {
            Some(it) if it.blockers == Some(column) => Other::Blockers,
            Some(it) if it.sides[0] == Some(column) => Other::Side(size.width),
            Some(it) if it.sides[1] == Some(column) => Other::Side(size.height),
            _ => Other::Ignored,
        };
        let others = [0..first, first + 4..header.map_or(4, |header| header.len)];
        Self {
            level,
            size,
            top,
            header,
            order,
            others: are_together.then(|| others.map(|columns| columns.map(other).collect())),
            lists: plain::Lists::new(size),
            splitter: Splitter::new(top.delimiter),
            clean: String::new(),
        }
    }

    /// Makes `rows` those from `at` on, until they are `most` or the input ends, which it does with
    /// `text` if `last`. Moves `at` past the rows that it has read, also when it then fails.
    pub fn read(
        &mut self,
        text: &[u8],
        at: &mut usize,
        last: bool,
        rows: &mut Rows,
        most: usize,
    ) -> Result<(), Stop> {
        rows.pairs.clear();
        rows.blockers.clear();
        rows.ends.clear();
        loop {
            *at += self.read_plain(&text[*at..], rows, most);
            if rows.pairs.len() == most || (last && *at == text.len()) {
                return Ok(());
            }
            rows.drop_last_blockers();
            let (values, next) = self.read_carefully(text, *at, last, &mut rows.blockers)?;
            match values {
                Some(values) => self.push(pair(values), rows),
                None => rows.drop_last_blockers(),
            }
            *at = next;
        }
    }

    #[inline(always)]
    fn push(&self, pair: (Cell, Cell), rows: &mut Rows) {
        rows.pairs.push(pair);
        if self.top.has_blockers() {
            rows.ends.push(rows.blockers.len());
        }
    }

    /// Reads rows for as long as they are plain and right, and returns their length.
    fn read_plain(&self, text: &[u8], rows: &mut Rows, most: usize) -> usize {
        let Some([before, after]) = &self.others else { return 0 };
        dispatch!(self.level, simd => match (&before[..], &after[..]) {
            // The usual file gets a loop of its own, with nothing in it for other columns.
            ([], []) => stage!(pairs, simd, self.read_plain_with(simd.line(), text, &[], &[], rows, most)),
            _ => stage!(columns, simd, self.read_plain_with(simd.line(), text, before, after, rows, most)),
        })
    }

    #[inline(always)]
    fn read_plain_with<V: Bytes>(
        &self,
        zero: V,
        text: &[u8],
        before: &[Other],
        after: &[Other],
        rows: &mut Rows,
        most: usize,
    ) -> usize {
        let mut rest = text;
        while rows.pairs.len() < most
            && let Some((pair, next)) =
                self.plain_row(zero, rest, before, after, &mut rows.blockers)
            && rest.len() - next.len() <= TEXT_LIMIT
        {
            self.push(pair, rows);
            rest = next;
        }
        text.len() - rest.len()
    }

    /// The pair in the row at the start of `text`, and what follows the row.
    #[inline(always)]
    fn plain_row<'a, V: Bytes>(
        &self,
        zero: V,
        mut text: &'a [u8],
        before: &[Other],
        after: &[Other],
        blockers: &mut Vec<Cell>,
    ) -> Option<((Cell, Cell), &'a [u8])> {
        let delimiter = self.top.delimiter;
        for &other in before {
            text = self.plain_field(zero, other, text, blockers)?.strip_prefix(&[delimiter])?;
        }
        let (numbers, len) = plain::numbers(zero, text, delimiter)?;
        text = &text[len..];
        for &other in after {
            text = self.plain_field(zero, other, text.strip_prefix(&[delimiter])?, blockers)?;
        }
        let mut values = numbers;
        if self.order != [0, 1, 2, 3] {
            self.order.into_iter().zip(numbers).for_each(|(index, it)| values[index] = it);
        }
        let (from, to) = pair(values);
        let rest = plain::line_end(text)?;
        (self.size.contains(from) & self.size.contains(to)).then_some(((from, to), rest))
    }

    /// What follows the field at the start of `text`.
    #[inline(always)]
    fn plain_field<'a, V: Bytes>(
        &self,
        zero: V,
        other: Other,
        text: &'a [u8],
        blockers: &mut Vec<Cell>,
    ) -> Option<&'a [u8]> {
        match other {
            Other::Ignored => plain::skip_field(text, self.top.delimiter),
            Other::Side(side) => plain::number(text).filter(|it| it.0 == side).map(|it| it.1),
            Other::Blockers => self.lists.read(zero, text, blockers),
        }
    }

    /// The coordinates in the row at `at`, unless it is empty, and where the next row starts. Its
    /// `blockers` are appended.
    fn read_carefully(
        &mut self,
        text: &[u8],
        at: usize,
        last: bool,
        blockers: &mut Vec<Cell>,
    ) -> Result<(Option<[u16; 4]>, usize), Stop> {
        let span = fields::line(text, at, last)?;
        let mut next = text.len().min(span.end + 1);
        fields::clean(&text[span.clone()], &mut self.clean);
        let is_empty = fields::words(&self.clean).next().is_none();
        // Under a header, a `#` may also start a name in a column that is ignored.
        let may_be_row = self.header.is_some_and(|header| {
            let len = self.clean.split(char::from(header.delimiter)).count();
            header.delimiter != b' '
                && header.has_other_columns()
                && len >= header.len
                && self.clean.contains('#')
        });
        if is_empty && !may_be_row {
            return Ok((None, next));
        }
        let values = match self.header {
            // Where no column is ignored, the rows may be parted otherwise than the header.
            Some(header)
                if header.has_other_columns()
                    || self.clean.contains(char::from(header.delimiter)) =>
            {
                next = self.splitter.split(text, at, last)?;
                self.named_values(header, blockers)
            }
            _ => fields::values(&self.clean, self.order, self.size),
        };
        values.map(|values| (Some(values), next)).or_else(|(message, expected)| {
            // Files that are joined with `cat` repeat their header.
            fields::clean(&text[span.clone()], &mut self.clean);
            let header = Header::parse(&self.clean).and_then(Result::ok);
            let is_top = (header.is_some() && header == self.top.header) || is_version(&self.clean);
            if is_empty || is_top {
                return Ok((None, span.end));
            }
            let stop = Stop::invalid(span, message, expected);
            Err(match self.top.header {
                None if fields::words(&self.clean).count() > 4 => stop.hint(
                    "to have more columns, put a header above the rows that names from_x, from_y, to_x and to_y",
                ),
                _ => stop,
            })
        })
    }

    /// The coordinates in the row that was split last. Its `blockers` are appended.
    fn named_values(
        &mut self,
        header: Header,
        blockers: &mut Vec<Cell>,
    ) -> Result<[u16; 4], BadRow> {
        let len = self.splitter.filled();
        let index = usize::from(header.may_have_index && len == header.len + 1);
        // A field too many, or too few where none can be empty, moves the others out of their columns.
        if len - index > header.len || (len < header.len && header.delimiter == b' ') {
            let message = format!("this row has {}", plural(len, "field"));
            let above = if self.top.has_index { "the first row" } else { "the header" };
            return Err((message, format!("{}, as in {above}", header.len)));
        }
        let mut word = |column: usize| {
            let field = self.splitter.fields().nth(index + column).unwrap_or_default();
            fields::clean(field, &mut self.clean);
            self.clean.trim().trim_matches('"').to_owned()
        };
        for (axis, column) in header.sides.into_iter().enumerate() {
            column.map_or(Ok(()), |column| fields::side(&word(column), axis, self.size))?;
        }
        let mut values = [0; 4];
        for (at, value) in values.iter_mut().enumerate() {
            let word = word(header.columns[at]);
            *value = if header.columns[at] == header.columns[at ^ 1] {
                fields::cell(&word, self.size)?[at % 2]
            } else {
                fields::coordinate(&word, at, self.size)?
            };
        }
        if let Some(column) = header.blockers {
            fields::blockers(&word(column), self.size, blockers)?;
        }
        Ok(values)
    }
}

fn pair([from_x, from_y, to_x, to_y]: [u16; 4]) -> (Cell, Cell) {
    (Cell::new(from_x, from_y), Cell::new(to_x, to_y))
}
