//! Records: answers for programs to read, as CSV or JSON Lines.
//!
//! A record is one line about one query. Its fields are numbers and lists of numbers, so nothing
//! in it is ever escaped, and a line is just each field's fixed prefix and then its value:
//!
//! ```text
//! CSV           0      ,       3      ,        "[[0,0],[1,2]]"  ␊
//! JSON Lines    {"to_x":0      ,"to_y":3       ,"route":[[0,0],[1,2]]  }␊
//! ```

use std::str::FromStr;

use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Board, Cell};
use crate::problem::CaseNumber;
use crate::text::buffer::Buffer;
use crate::text::{escape, push_small};

/// How records are spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Csv,
    JsonLines,
}

impl Syntax {
    pub const ALL: [Self; 2] = [Self::Csv, Self::JsonLines];

    /// What `--as` calls it, and the extension of its files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::JsonLines => "jsonl",
        }
    }
}

/// One fact about a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    // These five are in the order in which `write_brief` lists their values.
    FromX,
    FromY,
    ToX,
    ToY,
    Moves,

    Case,
    Width,
    Height,
    Blockers,
    Routes,
    Route,
}

const COLUMNS: [(&str, Column); 11] = [
    ("case", Column::Case),
    ("width", Column::Width),
    ("height", Column::Height),
    ("from_x", Column::FromX),
    ("from_y", Column::FromY),
    ("to_x", Column::ToX),
    ("to_y", Column::ToY),
    ("blockers", Column::Blockers),
    ("moves", Column::Moves),
    ("routes", Column::Routes),
    ("route", Column::Route),
];

/// The columns that a user chose, in order: one or more, and none twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns(Vec<(&'static str, Column)>);

impl Columns {
    fn has(&self, wanted: Column) -> bool {
        self.0.iter().any(|&(_, column)| column == wanted)
    }
}

impl Default for Columns {
    fn default() -> Self {
        "from_x,from_y,to_x,to_y,moves".parse().expect("these are columns")
    }
}

impl FromStr for Columns {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut columns = Vec::new();
        for name in list.split(',').map(str::trim) {
            let Some(&column) = COLUMNS.iter().find(|known| known.0.eq_ignore_ascii_case(name))
            else {
                let known = COLUMNS.map(|(name, _)| name).join(", ");
                let name = escape(name.as_bytes());
                return Err(format!("`{name}` is not a column; the columns are {known}"));
            };
            if columns.contains(&column) {
                return Err(format!("the column `{name}` is listed twice"));
            }
            columns.push(column);
        }
        Ok(Self(columns))
    }
}

/// What one record tells of.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub number: CaseNumber,
    pub board: &'a Board,
    pub from: Cell,
    pub to: Cell,
    /// It has what [`RecordWriter::wants`] asks for.
    pub answer: &'a Answer,
}

/// Writes records with some columns in some syntax.
#[derive(Clone)]
pub(crate) struct RecordWriter {
    syntax: Syntax,
    columns: Columns,
    /// What stands before each column's value.
    prefixes: Vec<(ShortText, Column)>,
    /// What ends a record.
    suffix: ShortText,
    /// What stands for a value that there is none of.
    null: ShortText,
    origin: u16,
}

impl RecordWriter {
    /// A writer whose coordinates count from `origin`.
    pub fn new(syntax: Syntax, columns: &Columns, origin: u16) -> Self {
        let prefix = |index: usize, name: &str| match (syntax, index) {
            (Syntax::Csv, 0) => String::new(),
            (Syntax::Csv, _) => ",".to_owned(),
            (Syntax::JsonLines, 0) => format!("{{\"{name}\":"),
            (Syntax::JsonLines, _) => format!(",\"{name}\":"),
        };
        let prefixes = (columns.0.iter().enumerate())
            .map(|(index, &(name, column))| (ShortText::new(&prefix(index, name)), column))
            .collect();
        let (null, suffix) = match syntax {
            // Readers of CSV skip an empty line.
            Syntax::Csv if columns.0.len() == 1 => ("\"\"", "\n"),
            Syntax::Csv => ("", "\n"),
            Syntax::JsonLines => ("null", "}\n"),
        };
        Self {
            syntax,
            columns: columns.clone(),
            prefixes,
            suffix: ShortText::new(suffix),
            null: ShortText::new(null),
            origin,
        }
    }

    /// What the columns need to know of each query.
    pub fn wants(&self) -> Wants {
        Wants {
            moves: self.columns.has(Column::Moves),
            count: self.columns.has(Column::Routes),
            routes: if self.columns.has(Column::Route) { Listing::First } else { Listing::None },
            ..Wants::MOVES
        }
    }

    /// Does a record tell its case's number?
    pub fn is_numbered(&self) -> bool {
        self.columns.has(Column::Case)
    }

    /// Does a record tell no more than its ends and its distance, as the default one does?
    pub fn is_brief(&self) -> bool {
        self.prefixes.iter().all(|&(_, column)| column as usize <= Column::Moves as usize)
    }

    /// What stands above the records: a line for CSV, and nothing for JSON Lines.
    pub fn header(&self) -> String {
        match self.syntax {
            Syntax::Csv => Vec::from_iter(self.columns.0.iter().map(|it| it.0)).join(",") + "\n",
            Syntax::JsonLines => String::new(),
        }
    }

    /// Appends one record.
    pub fn write(&self, record: Record<'_>, out: &mut Vec<u8>) {
        let Record { number, board, from, to, answer } = record;
        for (prefix, column) in &self.prefixes {
            out.extend_from_slice(prefix.as_bytes());
            match column {
                Column::Case => number.write(out),
                Column::Width => push_small(out, board.size().width),
                Column::Height => push_small(out, board.size().height),
                Column::FromX => push_small(out, from.x + self.origin),
                Column::FromY => push_small(out, from.y + self.origin),
                Column::ToX => push_small(out, to.x + self.origin),
                Column::ToY => push_small(out, to.y + self.origin),
                Column::Blockers => self.write_cells(board.blockers(), out),
                Column::Moves => match answer.moves {
                    Some(moves) => push_small(out, moves),
                    None => out.extend_from_slice(self.null.as_bytes()),
                },
                Column::Routes => {
                    // A count may be too large for the numbers of a JSON reader.
                    let quote = self.quote_in(Syntax::JsonLines);
                    out.extend(quote);
                    answer.count.write(out);
                    out.extend(quote);
                }
                Column::Route => match answer.routes.iter().next() {
                    Some(route) => self.write_cells(route, out),
                    None => out.extend_from_slice(self.null.as_bytes()),
                },
            }
        }
        out.extend_from_slice(self.suffix.as_bytes());
    }

    /// Appends a record for each start, end and distance, for a writer that
    /// [`is_brief`](Self::is_brief). The bytes are those of [`write`](Self::write), but each
    /// prefix and each value is one store of a fixed size.
    #[inline]
    pub fn write_brief(
        &self,
        queries: impl IntoIterator<Item = (Cell, Cell, Option<u32>)>,
        out: &mut Buffer,
    ) {
        /// Five prefixes, five values and a suffix, each of which may be stored whole.
        const ROOM: usize = 11 * ShortText::ROOM;
        /// No route is this long.
        const NO_ROUTE: u32 = u32::MAX;

        assert!(self.is_brief());
        let columns = self.prefixes.iter().map(|&(_, column)| column as usize);
        let is_default = self.syntax == Syntax::Csv && columns.eq(0..=Column::Moves as usize);
        for (from, to, moves) in queries {
            let coordinate = |value: u16| u32::from(value + self.origin);
            let values = [
                coordinate(from.x),
                coordinate(from.y),
                coordinate(to.x),
                coordinate(to.y),
                moves.unwrap_or(NO_ROUTE),
            ];
            if is_default && values[Column::Moves as usize] < CSV_FIELDS.len() as u32 {
                write_csv_line(values, out);
                continue;
            }
            let room = out.room(ROOM);
            let mut len = 0;
            for (prefix, column) in &self.prefixes {
                len += prefix.store(&mut room[len..]);
                let value = values[*column as usize];
                len += match DECIMALS.get(value as usize) {
                    Some(decimal) => decimal.store(&mut room[len..]),
                    None if value == NO_ROUTE => self.null.store(&mut room[len..]),
                    None => ShortText::decimal(value).store(&mut room[len..]),
                };
            }
            len += self.suffix.store(&mut room[len..]);
            out.advance(len);
        }
    }

    fn write_cells(&self, cells: &[Cell], out: &mut Vec<u8>) {
        let quote = self.quote_in(Syntax::Csv);
        out.extend(quote);
        out.push(b'[');
        for (index, cell) in cells.iter().enumerate() {
            out.extend_from_slice(if index == 0 { b"[" } else { b",[" });
            push_small(out, cell.x + self.origin);
            out.push(b',');
            push_small(out, cell.y + self.origin);
            out.push(b']');
        }
        out.push(b']');
        out.extend(quote);
    }

    /// The quote round a value that is quoted in `syntax` alone.
    fn quote_in(&self, syntax: Syntax) -> Option<u8> {
        (self.syntax == syntax).then_some(b'"')
    }
}

/// Appends five values that [`CSV_FIELDS`] has, as a line. Each `%` only spares a bounds check.
#[inline(always)]
fn write_csv_line(values: [u32; 5], out: &mut Buffer) {
    /// Five fields of at most 5 bytes end before this.
    const LINE: usize = 32;
    let room = out.room(LINE + 8);
    let mut len = 0;
    for value in values {
        let field = &CSV_FIELDS[value as usize % CSV_FIELDS.len()];
        room[len % LINE..][..8].copy_from_slice(field);
        len += usize::from(field[7]);
    }
    room[(len - 1) % LINE] = b'\n';
    out.advance(len);
}

/// Each of [`DECIMALS`] with a comma after it, and in the last byte the length of both.
static CSV_FIELDS: [[u8; 8]; 1024] = {
    let mut fields = [[0; 8]; _];
    let mut value = 0;
    while value < fields.len() {
        let ShortText([a, b, c, d, .., digits]) = DECIMALS[value];
        fields[value] = [a, b, c, d, 0, 0, 0, digits + 1];
        fields[value][digits as usize] = b',';
        value += 1;
    }
    fields
};

/// A text of up to 15 bytes and then its length, so that it is copied with one store.
#[derive(Clone, Copy)]
struct ShortText([u8; Self::ROOM]);

/// Every coordinate, and most distances.
static DECIMALS: [ShortText; 1024] = {
    let mut decimals = [ShortText([0; _]); _];
    let mut value = 0;
    while value < decimals.len() {
        decimals[value] = ShortText::decimal(value as u32);
        value += 1;
    }
    decimals
};

impl ShortText {
    const ROOM: usize = 16;
    /// Where the length is kept.
    const LEN: usize = Self::ROOM - 1;

    fn new(text: &str) -> Self {
        let mut bytes = [0; Self::ROOM];
        bytes[..Self::LEN][..text.len()].copy_from_slice(text.as_bytes());
        bytes[Self::LEN] = text.len() as u8;
        Self(bytes)
    }

    const fn decimal(mut value: u32) -> Self {
        let mut digits = if value == 0 { 1 } else { value.ilog10() as usize + 1 };
        let mut bytes = [0; Self::ROOM];
        bytes[Self::LEN] = digits as u8;
        while digits > 0 {
            digits -= 1;
            bytes[digits] = b'0' + (value % 10) as u8;
            value /= 10;
        }
        Self(bytes)
    }

    fn as_bytes(&self) -> &[u8] {
        &self.0[..self.0[Self::LEN].into()]
    }

    /// Copies it to the start of `room`, and says how much of the copy counts.
    #[inline(always)]
    fn store(&self, room: &mut [u8]) -> usize {
        room[..Self::ROOM].copy_from_slice(&self.0);
        self.0[Self::LEN].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Piece, Size};

    fn text(writer: &RecordWriter, from: Cell, to: Cell, answer: &Answer) -> String {
        let board = Board::new(Size::XIANGQI, Piece::HORSE).unwrap();
        let board = &board.with_blockers([Cell::new(1, 0), Cell::new(8, 9)]).unwrap();
        let mut out = Vec::new();
        writer.write(Record { number: CaseNumber::Known(7), board, from, to, answer }, &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn every_column_in_both_syntaxes() {
        let columns = Columns(COLUMNS.to_vec());
        let route = [Cell::new(0, 0), Cell::new(1, 2)];
        let routes = [route].into_iter().collect();
        let found = Answer { moves: Some(1), count: 1.into(), routes, ..Answer::default() };
        let record = |syntax, answer| {
            text(&RecordWriter::new(syntax, &columns, 1), route[0], route[1], answer)
        };
        let none = Answer::default();
        let csv = "7,9,10,1,1,2,3,\"[[2,1],[9,10]]\"";
        assert_eq!(record(Syntax::Csv, &found), format!("{csv},1,1,\"[[1,1],[2,3]]\"\n"));
        assert_eq!(record(Syntax::Csv, &none), format!("{csv},,0,\n"));
        let json = r#"{"case":7,"width":9,"height":10,"from_x":1,"from_y":1,"to_x":2,"to_y":3,"blockers":[[2,1],[9,10]],"#;
        assert_eq!(
            record(Syntax::JsonLines, &found),
            json.to_owned() + "\"moves\":1,\"routes\":\"1\",\"route\":[[1,1],[2,3]]}\n"
        );
        assert_eq!(
            record(Syntax::JsonLines, &none),
            json.to_owned() + "\"moves\":null,\"routes\":\"0\",\"route\":null}\n"
        );
    }

    #[test]
    fn the_brief_writer_gives_the_same_bytes() {
        for list in ["from_x,from_y,to_x,to_y,moves", "moves", "moves,to_y, FROM_X"] {
            for syntax in Syntax::ALL {
                let writer = RecordWriter::new(syntax, &list.parse().unwrap(), 1);
                for moves in [None, Some(0), Some(10), Some(1023), Some(1024), Some(999_999)] {
                    let [from, to] = [Cell::new(0, 9), Cell::new(99, 999)];
                    let mut out = Buffer::default();
                    writer.write_brief([(from, to, moves)], &mut out);
                    let expected = text(&writer, from, to, &Answer { moves, ..Answer::default() });
                    assert_eq!(out.text(), expected.as_bytes());
                    assert_ne!(expected, "\n");
                }
            }
        }
    }

    #[test]
    fn a_bad_list_of_columns_is_refused() {
        for (list, reason) in [("", "not a column"), ("x", "from_x"), ("moves,moves", "twice")] {
            assert!(list.parse::<Columns>().unwrap_err().contains(reason));
        }
    }
}
