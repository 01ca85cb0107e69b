//! From a row of a pairs file to its fields, and from a field to its value.

use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use memchr::memchr2;

use crate::board::{Cell, Size};
use crate::input::{Stop, TEXT_LIMIT};
use crate::text::{escape_start, narrow, plural};

/// What a row must hold.
pub(super) const A_PAIR: &str = "four numbers, as `0,0,3,4`, or two squares, as `a1,h8`";

/// The line that starts at `at`, without its line break. `last` says that the input ends with `text`.
pub(super) fn line(text: &[u8], at: usize, last: bool) -> Result<Range<usize>, Stop> {
    let window = &text[at..text.len().min(at + TEXT_LIMIT + 1)];
    match memchr2(b'\n', b'\r', window) {
        Some(len) => Ok(at..at + len),
        None if window.len() > TEXT_LIMIT => Err(too_long(at)),
        None if last => Ok(at..text.len()),
        None => Err(Stop::More),
    }
}

fn too_long(at: usize) -> Stop {
    Stop::invalid(
        at..at + 1,
        "a row takes more than 1 MiB of text",
        "its end within 1 MiB from here",
    )
}

/// Makes `clean` the text of `bytes`, with full-width characters in ASCII, and with a space for
/// each mark that is not seen: a BOM, a Ctrl-Z or a NUL.
pub(super) fn clean(bytes: &[u8], clean: &mut String) {
    clean.clear();
    clean.extend(String::from_utf8_lossy(bytes).chars().map(|character| match character {
        '\u{feff}' | '\u{1a}' | '\0' => ' ',
        _ => narrow(character),
    }));
}

/// The words of a line, up to any comment. Whatever may part two fields parts words.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let parts =
        |it: char| it.is_whitespace() || matches!(it, ',' | ';' | '"' | '(' | ')' | '[' | ']');
    // A spreadsheet's error, such as `#N/A` or `#DIV/0!`, starts no comment.
    let is_error = |word: &str| {
        word == "#N/A" || (word.ends_with(['!', '?']) && !word.contains(char::is_lowercase))
    };
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let comment = marks.find(|&at| !line[at..].split(parts).next().is_some_and(is_error));
    line[..comment.unwrap_or(line.len())].split(parts).filter(|word| !word.is_empty())
}

/// Cuts rows into fields by the rules of CSV.
pub(super) struct Splitter {
    csv: Box<csv_core::Reader>,
    /// Do blanks part the fields? Then none is empty.
    is_spaced: bool,
    /// The fields of the last row, end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    len: usize,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let csv = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        Self { csv, is_spaced: delimiter == b' ', bytes: vec![0; 64], ends: vec![0; 8], len: 0 }
    }

    /// Reads the row that starts at `at` and is not empty, and returns where the next starts. A
    /// field in quotes may have line breaks in it.
    pub fn split(&mut self, text: &[u8], at: usize, last: bool) -> Result<usize, Stop> {
        let window = &text[at..text.len().min(at + TEXT_LIMIT + 1)];
        // The last row may lack its line break. If it does not end even with one, a quote is open.
        let closing: &[u8] = if last && window.len() <= TEXT_LIMIT { b"\n" } else { b"" };
        self.csv.reset();
        self.len = 0;
        let mut written = 0;
        let mut end = at;
        for mut input in [window, closing] {
            while !input.is_empty() {
                let (result, read, bytes, ends) = self.csv.read_record(
                    input,
                    &mut self.bytes[written..],
                    &mut self.ends[self.len..],
                );
                input = &input[read..];
                end += read;
                written += bytes;
                self.len += ends;
                match result {
                    ReadRecordResult::Record => return Ok(end.min(text.len())),
                    ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                    ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                    ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
                }
            }
        }
        match (window.len() > TEXT_LIMIT, last) {
            (true, _) => Err(too_long(at).hint("a quote in this row may not be closed")),
            (_, true) => Err(Stop::invalid(
                at..at + 1,
                "a quote in this row is not closed",
                "a closing `\"`",
            )),
            _ => Err(Stop::More),
        }
    }

    /// The fields of the last row.
    pub fn fields(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let start = |field: usize| field.checked_sub(1).map_or(0, |before| self.ends[before]);
        let fields = (0..self.len).map(move |field| &self.bytes[start(field)..self.ends[field]]);
        fields.filter(|field| !self.is_spaced || !field.is_empty())
    }

    /// How many those are, without any blank ones at the end.
    pub fn filled(&self) -> usize {
        let filled = self.fields().enumerate().filter(|(_, field)| !field.trim_ascii().is_empty());
        filled.last().map_or(0, |(column, _)| column + 1)
    }
}

/// What is wrong with a row, and what was expected.
pub(super) type BadRow = (String, String);

/// The names of the four coordinates, in the order of a row that has no header.
pub(super) const COORDINATES: [&str; 4] = ["from_x", "from_y", "to_x", "to_y"];

/// The whole number that `word` is. Programs also write one as `3.0`, `3,0` or `3.0e+00`.
pub(super) fn number(word: &str) -> Option<f64> {
    let word = match word.split_once(',') {
        // Three zeros may be thousands.
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => word,
    };
    word.parse().ok().filter(|number: &f64| number.fract() == 0.0)
}

/// The coordinate number `index` of [`COORDINATES`], on a board of `size`.
pub(super) fn coordinate(word: &str, index: usize, size: Size) -> Result<u16, BadRow> {
    let side = [size.width, size.height][index % 2];
    let message = match number(word) {
        Some(number) if (0.0..side.into()).contains(&number) => return Ok(number as u16),
        Some(_) => format!("`{}` is off the {size} board", show(word)),
        None if word.is_empty() => format!("{} is empty", COORDINATES[index]),
        None => format!("`{}` is not a whole number", show(word)),
    };
    Err((message, format!("{}, from 0 to {}", COORDINATES[index], side - 1)))
}

/// The x and y of the cell `word`, a square or `X,Y`, on a board of `size`.
pub(super) fn cell(word: &str, size: Size) -> Result<[u16; 2], BadRow> {
    match word.parse::<Cell>() {
        Ok(cell) if size.contains(cell) => Ok([cell.x, cell.y]),
        Ok(_) => Err((format!("`{}` is off the {size} board", show(word)), "a cell on it".into())),
        Err(_) => Err((format!("`{}` is not a square", show(word)), A_PAIR.into())),
    }
}

/// Checks that `word` is the width of `size`, or its height if `axis` is 1.
pub(super) fn side(word: &str, axis: usize, size: Size) -> Result<(), BadRow> {
    let (name, side) = [("width", size.width), ("height", size.height)][axis];
    if number(word) == Some(side.into()) {
        return Ok(());
    }
    let message = format!("this row's {name} is `{}`, and the board is {size}", show(word));
    Err((message, format!("{side}: all rows are answered on one board")))
}

/// Appends the cells of a list such as `[[1,2],[3,4]]`. Python also writes it with blanks and round
/// brackets, and NumPy with no commas.
pub(super) fn blockers(list: &str, size: Size, cells: &mut Vec<Cell>) -> Result<(), BadRow> {
    let expected = || "a list of blockers, as `[[1,2],[3,4]]`".to_owned();
    if list.matches(['[', '(']).count() != list.matches([']', ')']).count() {
        return Err(("a bracket of the blockers is not closed".into(), expected()));
    }
    for part in list.split(['[', ']', '(', ')']) {
        let words = part.split(|it: char| it.is_whitespace() || it == ',');
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(3));
        let numbers = Vec::from_iter(words.iter().map(|word| number(word)));
        let is_on = |number: f64, side: u16| (0.0..side.into()).contains(&number);
        match numbers[..] {
            [] => {}
            [Some(x), Some(y)] if is_on(x, size.width) && is_on(y, size.height) => {
                cells.push(Cell::new(x as u16, y as u16));
            }
            [Some(_), Some(_)] => {
                let message = format!("the blocker `{}` is off the {size} board", show(part));
                return Err((message, "a cell on it".into()));
            }
            _ => return Err((format!("`{}` is not a blocker", show(part)), expected())),
        }
    }
    Ok(())
}

/// The four values of a line whose fields are not known by a header. They are in the order of the
/// line, which `order` gives as indices of [`COORDINATES`].
pub(super) fn values(line: &str, order: [usize; 4], size: Size) -> Result<[u16; 4], BadRow> {
    let mut values = [0; 4];
    let mut read = |words: &mut dyn Iterator<Item = &str>| {
        for (word, index) in words.zip(order) {
            values[index] = coordinate(word, index, size)?;
        }
        Ok(values)
    };
    // Where a semicolon or a tab parts the fields, a comma may be a decimal point.
    let mut fields = line.split([';', '\t']).map(|field| field.trim().trim_matches('"'));
    let mut words = words(line);
    match words.clone().count() {
        5.. if fields.clone().count() == 4 => read(&mut fields),
        4 => read(&mut words),
        2 if words.clone().any(|word| number(word).is_none()) => {
            let mut end = || cell(words.next().unwrap_or_default(), size);
            let ([from_x, from_y], [to_x, to_y]) = (end()?, end()?);
            Ok([from_x, from_y, to_x, to_y])
        }
        len => Err((format!("this row has {}", plural(len, "value")), A_PAIR.into())),
    }
}

fn show(word: &str) -> String {
    escape_start(word.as_bytes(), 40)
}
