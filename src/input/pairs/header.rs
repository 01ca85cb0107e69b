//! The top of a pairs file: titles, and the header that names the columns.

use super::fields::{self, A_PAIR, COORDINATES, Splitter};
use crate::board::Cell;
use crate::input::{MOST_TITLES, Reader, Stop, TEXT_LIMIT};

/// What may part the fields. A space stands for any run of blanks.
const DELIMITERS: [u8; 4] = *b",;\t ";

/// Other names for the [`COORDINATES`].
const NUMBERED: [&str; 4] = ["x1", "y1", "x2", "y2"];

/// What a header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub delimiter: u8,
    /// The number of columns.
    pub len: usize,
    /// The column of each of the [`COORDINATES`]. A column of whole cells stands twice.
    pub columns: [usize; 4],
    /// The columns `width` and `height`, and `blockers`, if there are such.
    pub sides: [Option<usize>; 2],
    pub blockers: Option<usize>,
    /// May the rows start with an index that has no name? Where blanks part the fields, all that
    /// is seen of its empty name is that the header is indented.
    pub may_have_index: bool,
}

impl Header {
    /// The header that `line` is, if it names a column. Fails with what is wrong with it.
    pub fn parse(line: &str) -> Option<Result<Self, String>> {
        if line.trim().is_empty() {
            return None;
        }
        // NumPy writes its header as a comment.
        let bare = line.trim_start_matches(' ').strip_prefix('#');
        let text = bare.unwrap_or(line);
        let headers = DELIMITERS.map(|delimiter| Self::split(text, delimiter));
        let whole = headers.iter().flatten().find_map(|header| header.as_ref().ok());
        match whole {
            // A comment may speak of the columns without being a header.
            Some(header)
                if bare.is_some() && header.delimiter == b' ' && header.has_other_columns() =>
            {
                None
            }
            Some(&header) => Some(Ok(header)),
            None => headers.into_iter().flatten().next().filter(|_| bare.is_none()),
        }
    }

    /// Is there a column that holds no coordinate?
    pub fn has_other_columns(self) -> bool {
        (0..self.len).any(|column| !self.columns.contains(&column))
    }

    /// The same with a column that has no name before the others.
    pub fn after_index(self) -> Self {
        let next = |column: Option<usize>| column.map(|column| column + 1);
        Self {
            len: self.len + 1,
            columns: self.columns.map(|column| column + 1),
            sides: self.sides.map(next),
            blockers: next(self.blockers),
            may_have_index: false,
            ..self
        }
    }

    /// What stands for the line `version 1` of a Moving AI scenario, whose columns are the bucket,
    /// the map, its width and height, the start, the end, and the length for a king.
    fn scenario(delimiter: u8) -> Self {
        let (columns, sides) = ([4, 5, 6, 7], [Some(2), Some(3)]);
        Self { delimiter, len: 9, columns, sides, blockers: None, may_have_index: false }
    }

    /// Has `row` one field more?
    fn is_shorter_than(self, row: &str) -> bool {
        let mut splitter = Splitter::new(self.delimiter);
        splitter.split(row.as_bytes(), 0, true).is_ok() && splitter.filled() == self.len + 1
    }

    /// Do the first `rows` start with a name that it has no column for, as R writes them?
    ///
    /// A field too many may as well be a mistake. So the name must count the rows, or be in quotes
    /// where numbers are not.
    fn lacks_index(self, rows: &[String]) -> bool {
        let names = rows.iter().map(|row| {
            let is_quoted = row.starts_with('"') && row.matches('"').count() <= 2 * self.len;
            let name = if is_quoted { Some("quoted") } else { fields::words(row).next() };
            name.filter(|_| self.is_shorter_than(row))
        });
        matches!(
            Vec::from_iter(names)[..],
            [Some("quoted"), ..] | [Some("1")] | [Some("1"), Some("2")] | [Some("0"), Some("1")]
        )
    }

    fn split(line: &str, delimiter: u8) -> Option<Result<Self, String>> {
        let mut splitter = Splitter::new(delimiter);
        splitter.split(line.as_bytes(), 0, true).ok()?;
        let names = Vec::from_iter(splitter.fields().map(|name| {
            let name = String::from_utf8_lossy(name).to_lowercase();
            name.trim().trim_matches('"').replace([' ', '-'], "_")
        }));
        let may_have_index = delimiter == b' ' && line.starts_with(' ');
        let find = |wanted: &str| names.iter().position(|name| name == wanted);
        let is_twice = |wanted: &&str| names.iter().filter(|name| name == wanted).count() > 1;
        let header = |columns: [usize; 4]| {
            let used = columns.map(|column| &names[column][..]).into_iter();
            if let Some(name) = used.chain(["width", "height", "blockers"]).find(is_twice) {
                return Err(format!("the header names `{name}` twice"));
            }
            let (sides, blockers) = (["width", "height"].map(find), find("blockers"));
            Ok(Self { delimiter, len: names.len(), columns, sides, blockers, may_have_index })
        };

        match (COORDINATES.map(find), find("from").zip(find("to"))) {
            ([Some(a), Some(b), Some(c), Some(d)], _) => Some(header([a, b, c, d])),
            // These two words may also be in the sentence of a title.
            (_, Some((from, to))) if delimiter != b' ' || names.len() == 2 => {
                Some(header([from, from, to, to]))
            }
            // pandas numbers the columns that have no names, after the empty name of its index.
            _ if names == ["", "0", "1", "2", "3"] => Some(header([1, 2, 3, 4])),
            ([None, None, None, None], _) => match NUMBERED.map(find) {
                [Some(a), Some(b), Some(c), Some(d)] => Some(header([a, b, c, d])),
                _ => None,
            },
            (found, _) => {
                let missing = COORDINATES[found.iter().position(Option::is_none)?];
                Some(Err(format!("the header has no column `{missing}`")))
            }
        }
    }
}

/// What stands above the rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Top {
    pub(super) header: Option<Header>,
    /// What parts the fields of the header, or else of the first row.
    pub(super) delimiter: u8,
    /// How many lines were skipped as titles.
    pub titles: usize,
    /// Does each row start with an index that the header has no column for?
    pub(super) has_index: bool,
    /// Is the first row `0,1,2,3`, which is also the header of a pandas frame with no names?
    pub may_start_with_header: bool,
}

/// Is `line` the first of a Moving AI scenario?
pub(super) fn is_version(line: &str) -> bool {
    matches!(line.trim(), "version 1" | "version 1.0")
}

/// The `most` first lines from `at` on that have words.
fn next_rows(text: &[u8], mut at: usize, last: bool, most: usize) -> Result<Vec<String>, Stop> {
    let (mut rows, limit) = (Vec::new(), at + TEXT_LIMIT);
    while rows.len() < most && at < limit && (at < text.len() || !last) {
        let span = match fields::line(text, at, last) {
            // The reader of rows reports it, after the records before it.
            Err(Stop::Invalid(_)) => break,
            span => span?,
        };
        at = text.len().min(span.end + 1);
        let mut row = String::new();
        fields::clean(&text[span], &mut row);
        if fields::words(&row).next().is_some() {
            rows.push(row);
        }
    }
    Ok(rows)
}

impl Top {
    /// Is there a header that says which column is which?
    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// Has each row blockers of its own?
    pub fn has_blockers(&self) -> bool {
        self.header.is_some_and(|header| header.blockers.is_some())
    }

    /// Reads up to the first row.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self, Stop> {
        let text = reader.lexer.text;
        let mut top = Self {
            header: None,
            delimiter: b',',
            titles: 0,
            has_index: false,
            may_start_with_header: false,
        };
        // The first line that is neither header nor row, and the first that is no title either.
        let mut first = None;
        let mut suspect = None;
        let mut line = String::new();
        let mut at = reader.at();
        while at < text.len() || !reader.lexer.last {
            let span = fields::line(text, at, reader.lexer.last)?;
            at = text.len().min(span.end + 1);
            fields::clean(&text[span.clone()], &mut line);
            if let Some(header) = Header::parse(&line) {
                let expected = "a header that names from_x, from_y, to_x and to_y";
                let header = header.map_err(|message| Stop::invalid(span, message, expected))?;
                // A pipe may give one row, and wait for its answer before it gives the next.
                let rows = next_rows(text, at, reader.lexer.last, 1)?;
                let is_longer = rows.iter().any(|row| header.is_shorter_than(row));
                top.has_index =
                    is_longer && header.lacks_index(&next_rows(text, at, reader.lexer.last, 2)?);
                reader.done = at;
                return Ok(Self { header: Some(header), delimiter: header.delimiter, ..top });
            }
            if is_version(&line)
                && let [row] = &next_rows(text, at, reader.lexer.last, 1)?[..]
                && fields::words(row).count() >= 9
            {
                let delimiter = if row.contains('\t') { b'\t' } else { b' ' };
                reader.done = at;
                return Ok(Self { header: Some(Header::scenario(delimiter)), delimiter, ..top });
            }
            let is_value = |word: &str| {
                fields::number(word).is_some() || Cell::from_square_name(word.as_bytes()).is_some()
            };
            let mut words = fields::words(&line);
            if words.clone().next().is_none() {
                if first.is_none() {
                    reader.done = at;
                }
                // The titles are kept at hand until it is known what they are.
                if at - reader.done <= TEXT_LIMIT {
                    continue;
                }
            }
            if words.clone().all(is_value) || top.titles == MOST_TITLES {
                // With no header below it, a line that looks like a row is a bad row.
                (reader.done, top.titles) = suspect.unwrap_or((span.start, top.titles));
                top.delimiter = line.bytes().find(|byte| DELIMITERS.contains(byte)).unwrap_or(b',');
                top.may_start_with_header = suspect.is_none() && words.eq(["0", "1", "2", "3"]);
                return Ok(top);
            }
            let values = words.clone().filter(|word| is_value(word)).count();
            if 2 * values > words.clone().count() || words.next().is_some_and(is_value) {
                suspect.get_or_insert((span.start, top.titles));
            }
            first.get_or_insert(span);
            top.titles += 1;
        }
        match (suspect, first) {
            (Some((start, titles)), _) => {
                reader.done = start;
                Ok(Self { titles, ..top })
            }
            (None, Some(span)) => {
                Err(Stop::invalid(span, "this is no header, and no pair follows", A_PAIR))
            }
            (None, None) => Ok(top),
        }
    }
}
