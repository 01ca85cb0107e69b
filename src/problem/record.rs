//! Records: answers for programs to read, as CSV or JSON Lines.
//!
//! A record is one line about one query. Its fields are numbers and lists of numbers, so nothing
//! in it is ever escaped, and it is an answer with a template like any other:
//!
//! ```text
//! CSV           {to_x},{to_y},"[{route}]"
//! JSON Lines    {"to_x":{to_x},"to_y":{to_y},"route":[{route}]}
//! ```

use std::str::FromStr;

use super::described::{AnswerTemplate, Axis, Meaning, Part, StepPart};
use super::notation::Notation;
use crate::text::escape;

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

/// Records with some columns in some syntax.
#[derive(Clone)]
pub(crate) struct Records {
    /// What stands above them: a line for CSV, and nothing for JSON Lines.
    pub header: String,
    pub template: AnswerTemplate,
}

impl Records {
    /// Records whose coordinates count from `origin`.
    pub fn new(syntax: Syntax, Columns(columns): &Columns, origin: u16) -> Self {
        let text = |text: &str| Part::Text(text.to_owned());
        let is_csv = syntax == Syntax::Csv;
        let null = match syntax {
            // Readers of CSV skip an empty line.
            Syntax::Csv if columns.len() == 1 => "\"\"",
            Syntax::Csv => "",
            Syntax::JsonLines => "null",
        };
        let list = |cells| match syntax {
            Syntax::Csv => vec![text("\"["), cells, text("]\"")],
            Syntax::JsonLines => vec![text("["), cells, text("]")],
        };
        let mut parts = Vec::new();
        for (index, &(name, column)) in columns.iter().enumerate() {
            match (syntax, index) {
                (Syntax::Csv, 0) => {}
                (Syntax::Csv, _) => parts.push(text(",")),
                (Syntax::JsonLines, 0) => parts.push(text(&format!("{{\"{name}\":"))),
                (Syntax::JsonLines, _) => parts.push(text(&format!(",\"{name}\":"))),
            }
            parts.extend(match column {
                Column::Case => vec![Part::Case],
                Column::Width => vec![Part::Number(Meaning::Width, 0)],
                Column::Height => vec![Part::Number(Meaning::Height, 0)],
                Column::FromX => vec![Part::FromCoordinate(Axis::X)],
                Column::FromY => vec![Part::FromCoordinate(Axis::Y)],
                Column::ToX => vec![Part::ToCoordinate(Axis::X)],
                Column::ToY => vec![Part::ToCoordinate(Axis::Y)],
                Column::Blockers => list(Part::Blockers),
                Column::Moves => vec![Part::IfRoute(vec![Part::Moves(0)], null)],
                Column::Routes if is_csv => vec![Part::Routes],
                // A count may be too large for the numbers of a JSON reader.
                Column::Routes => vec![text("\""), Part::Routes, text("\"")],
                Column::Route => vec![Part::IfRoute(list(Part::Route), null)],
            });
        }
        parts.extend((!is_csv).then(|| text("}")));
        let [open, comma, close] = ["[", ",", "]"].map(|text| StepPart::Text(text.to_owned()));
        let step = vec![open, StepPart::X, comma, StepPart::Y, close];
        let names = Vec::from_iter(columns.iter().map(|column| column.0));
        Self {
            header: if is_csv { names.join(",") + "\n" } else { String::new() },
            template: AnswerTemplate {
                output: parts,
                no_route: None,
                one_route: None,
                step,
                join: ",".to_owned(),
                jump_names: Default::default(),
                column_width: None,
                notation: Notation::Numbers { origin },
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Size};
    use crate::problem::case::Details;
    use crate::problem::described::Values;
    use crate::text::buffer::Buffer;

    #[test]
    fn every_column_in_both_syntaxes() {
        let route = [Cell::new(0, 0), Cell::new(1, 2)];
        let blockers = &[Cell::new(1, 0), Cell::new(8, 9)];
        let record = |syntax, moves: Option<u32>| {
            let template = Records::new(syntax, &Columns(COLUMNS.to_vec()), 1).template;
            let values = Values {
                size: Size::XIANGQI,
                from: route[0],
                to: route[1],
                moves,
                count: u64::from(moves.is_some()).into(),
                route: &route,
                table: &[],
                details: Details { number: 7, blockers, ..Details::default() },
            };
            let mut out = Buffer::default();
            template.spell(&template.output, &values, None, &mut out);
            String::from_utf8(out.text().to_vec()).unwrap()
        };
        let csv = "7,9,10,1,1,2,3,\"[[2,1],[9,10]]\"";
        assert_eq!(record(Syntax::Csv, Some(1)), format!("{csv},1,1,\"[[1,1],[2,3]]\""));
        assert_eq!(record(Syntax::Csv, None), format!("{csv},,0,"));
        let json = r#"{"case":7,"width":9,"height":10,"from_x":1,"from_y":1,"to_x":2,"to_y":3,"blockers":[[2,1],[9,10]],"#;
        assert_eq!(
            record(Syntax::JsonLines, Some(1)),
            json.to_owned() + "\"moves\":1,\"routes\":\"1\",\"route\":[[1,1],[2,3]]}"
        );
        assert_eq!(
            record(Syntax::JsonLines, None),
            json.to_owned() + "\"moves\":null,\"routes\":\"0\",\"route\":null}"
        );
    }

    #[test]
    fn a_bad_list_of_columns_is_refused() {
        for (list, reason) in [("", "not a column"), ("x", "from_x"), ("moves,moves", "twice")] {
            assert!(list.parse::<Columns>().unwrap_err().contains(reason));
        }
    }
}
