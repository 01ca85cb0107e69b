//! The `output`, `no_route` and `one_route` of a problem file: how an answer is written.

use super::keys::Keys;
use super::mistake::{Mistake, Placed};
use super::number::{Meaning, Number};
use super::placeholder::{self, Segment};
use crate::board::Cell;
use crate::board::answer::{Answer, Listing, Wants};
use crate::problem::case::Case;
use crate::problem::notation::Notation;
use crate::problem::number::CaseNumber;
use crate::text::{push_number, push_small};

/// One part of an answer's text.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Part {
    Text(String),
    Moves,
    Routes,
    Route,
    Table,
    Case,
    From,
    To,
    Number(Meaning),
}

/// One part of a cell's text in a route.
#[derive(PartialEq, Eq)]
pub(super) enum StepPart {
    Text(String),
    X,
    Y,
}

/// The widest that `column_width` may be.
const WIDEST_COLUMN: u64 = 20;

pub(super) struct AnswerTemplate {
    pub output: Vec<Part>,
    no_route: Option<Vec<Part>>,
    pub one_route: Option<Vec<Part>>,
    pub step: Vec<StepPart>,
    pub join: String,
    column_width: Option<usize>,
    pub notation: Notation,
}

impl AnswerTemplate {
    /// `numbers` are those of the input.
    pub fn new(keys: &Keys<'_>, numbers: &[&Number], notation: Notation) -> Result<Self, Mistake> {
        let parse = |key, barred: &[(Part, &str)]| {
            keys.text(key)?.map(|template| parse_answer(&template, numbers, barred)).transpose()
        };
        let output = parse("output", &[])?.unwrap_or(vec![Part::Moves]);
        let is_table = output.contains(&Part::Table);
        if is_table {
            const WHY: &str = "an answer with {table} tells of every cell, not of one end";
            parse("output", &[Part::Moves, Part::Routes, Part::Route].map(|part| (part, WHY)))?;
            if let Some(one_route) = keys.get("one_route") {
                return Err(one_route.mistake("`one_route` does not go with {table}", WHY));
            }
        }
        let no_table = (Part::Table, "only `output` may have it");
        let [no_moves, no_route] = [Part::Moves, Part::Route]
            .map(|part| (part, "where there is no route, it has no value"));
        let column_width = keys.get("column_width").map(|value| match value.number() {
            Some(width @ 1..=WIDEST_COLUMN) => Ok(width as usize),
            _ => Err(value.must_be(&format!("a number from 1 to {WIDEST_COLUMN}"))),
        });
        let step = keys.text("step")?.unwrap_or(Placed { value: "({x},{y})", span: 0..0 });
        Ok(Self {
            output,
            no_route: parse("no_route", &[no_table.clone(), no_moves, no_route])?,
            one_route: parse("one_route", &[no_table])?,
            step: parse_step(&step)?,
            join: keys.text("join")?.map_or("-", |join| join.value).to_owned(),
            column_width: column_width.transpose()?,
            notation,
        })
    }

    fn has(&self, part: &Part) -> bool {
        let others = self.no_route.iter().chain(&self.one_route).flatten();
        self.output.iter().chain(others).any(|other| other == part)
    }

    /// What an answer tells.
    pub fn wants(&self) -> Wants {
        let routes = match self.output.contains(&Part::Route) {
            true => Listing::First,
            false if self.has(&Part::Route) => Listing::Sole,
            false => Listing::None,
        };
        let count = self.has(&Part::Routes) || self.one_route.is_some();
        let table = self.has(&Part::Table);
        // An answer such as "YES" still needs to know whether there is a route.
        let moves = self.has(&Part::Moves) || !(count || table || routes != Listing::None);
        Wants { moves, count, routes, table }
    }

    pub fn is_numbered(&self) -> bool {
        self.has(&Part::Case)
    }

    pub fn tells_end(&self) -> bool {
        self.has(&Part::To)
    }

    /// Is there an answer for a case with no route?
    pub fn answers_no_route(&self) -> bool {
        self.no_route.is_some()
    }

    #[inline(always)]
    pub fn write(&self, case: &Case, number: CaseNumber, answer: &Answer, out: &mut Vec<u8>) {
        // Most answers are the distance alone, which takes less time than a call.
        match (&self.output[..], &self.one_route, answer.moves) {
            ([Part::Moves], None, Some(moves)) => push_small(out, moves),
            _ => self.write_any(case, number, answer, out),
        }
        out.push(b'\n');
    }

    fn write_any(&self, case: &Case, number: CaseNumber, answer: &Answer, out: &mut Vec<u8>) {
        let parts = match (&self.no_route, &self.one_route) {
            (Some(parts), _) if answer.moves.is_none() && !self.output.contains(&Part::Table) => {
                parts
            }
            (_, Some(parts)) if answer.count == 1 => parts,
            _ => &self.output,
        };
        self.write_parts(parts, case, number, answer, out);
    }

    #[inline(always)]
    fn write_parts(
        &self,
        parts: &[Part],
        case: &Case,
        number: CaseNumber,
        answer: &Answer,
        out: &mut Vec<u8>,
    ) {
        for part in parts {
            match part {
                Part::Text(text) => push_text(out, text),
                Part::Moves => match answer.moves {
                    Some(moves) => push_small(out, moves),
                    None => out.extend_from_slice(b"-1"),
                },
                Part::Routes => answer.count.write(out),
                Part::Route => self.write_route(answer.routes.iter().next().unwrap_or(&[]), out),
                Part::Table => self.write_table(case, number, answer, out),
                Part::Case => number.write(out),
                Part::From | Part::To => {
                    let cell = if *part == Part::From { case.from } else { case.to };
                    self.notation.write(cell, b' ', out);
                    out.pop();
                }
                Part::Number(meaning) => push_small(out, meaning.value(case)),
            }
        }
    }

    #[inline(never)]
    fn write_route(&self, route: &[Cell], out: &mut Vec<u8>) {
        for (index, cell) in route.iter().enumerate() {
            if index > 0 {
                push_text(out, &self.join);
            }
            for part in &self.step {
                match (part, self.notation) {
                    (StepPart::Text(text), _) => push_text(out, text),
                    (StepPart::X, Notation::Squares) => out.push(b'a' + cell.x as u8),
                    (StepPart::X, _) => push_small(out, cell.x + self.notation.origin()),
                    (StepPart::Y, Notation::Squares) => push_small(out, cell.y + 1),
                    (StepPart::Y, _) => push_small(out, cell.y + self.notation.origin()),
                }
            }
        }
    }

    /// Appends the table's lines, with no line break after the last.
    #[inline(never)]
    fn write_table(&self, case: &Case, number: CaseNumber, answer: &Answer, out: &mut Vec<u8>) {
        // Few distances fill many cells, so each is spelt once. The first is that of no route.
        let rank = |distance: &Option<u32>| distance.map_or(0, |moves| moves + 1);
        let spell = |rank: u32| {
            let mut field = Vec::new();
            match &self.no_route {
                Some(parts) if rank == 0 => {
                    self.write_parts(parts, case, number, answer, &mut field);
                }
                _ => push_number(&mut field, i64::from(rank) - 1),
            }
            let width = self.column_width.unwrap_or(field.len() + 1);
            field.resize(width.max(field.len()), b' ');
            field
        };
        let last = answer.table.iter().map(rank).max().unwrap_or(0);
        let fields: Vec<Vec<u8>> = (0..=last).map(spell).collect();

        // A field of up to 8 bytes is copied as one word, and the next one overwrites the excess.
        let word = |field: &Vec<u8>| {
            let mut word = [0; 8];
            word.get_mut(..field.len())?.copy_from_slice(field);
            Some((word, field.len()))
        };
        let words: Option<Vec<_>> = fields.iter().map(word).collect();
        let columns = usize::from(case.size().height);
        let mut line = vec![0; 8 * columns];
        for row in answer.table.chunks(columns) {
            if let Some(words) = &words {
                let mut len = 0;
                for distance in row {
                    let (word, length) = &words[rank(distance) as usize];
                    line[len..len + 8].copy_from_slice(word);
                    len += length;
                }
                out.extend_from_slice(&line[..len]);
            } else {
                row.iter().for_each(|distance| out.extend(&fields[rank(distance) as usize]));
            }
            if self.column_width.is_none() {
                out.pop();
            }
            out.push(b'\n');
        }
        out.pop();
    }
}

/// Most texts between placeholders are one byte, for which a call of `memcpy` costs too much.
#[inline]
fn push_text(out: &mut Vec<u8>, text: &str) {
    match *text.as_bytes() {
        [byte] => out.push(byte),
        _ => out.extend_from_slice(text.as_bytes()),
    }
}

/// `barred` lists the parts that `template` may not have, each with the reason.
fn parse_answer(
    template: &Placed<&str>,
    numbers: &[&Number],
    barred: &[(Part, &str)],
) -> Result<Vec<Part>, Mistake> {
    let part = |segment| {
        let name = match segment {
            Segment::Text(text) => return Ok(Part::Text(text)),
            Segment::Placeholder(name) => name,
        };
        let part = match name.trim() {
            "moves" => Part::Moves,
            "routes" => Part::Routes,
            "route" => Part::Route,
            "table" => Part::Table,
            "case" => Part::Case,
            "from" => Part::From,
            "to" => Part::To,
            trimmed => {
                let number = numbers.iter().find(|number| number.name == trimmed).ok_or_else(|| {
                    let hint = "an answer may have {moves}, {routes}, {route}, {table}, {case}, \
                                {from}, {to} and the numbers of `input`";
                    placeholder::mistake(template, name, "is not known", hint)
                })?;
                Part::Number(number.meaning)
            }
        };
        match barred.iter().find(|(barred, _)| *barred == part) {
            Some(&(_, why)) => Err(placeholder::mistake(template, name, "cannot stand here", why)),
            None => Ok(part),
        }
    };
    placeholder::split(template)?.into_iter().map(part).collect()
}

fn parse_step(template: &Placed<&str>) -> Result<Vec<StepPart>, Mistake> {
    const HINT: &str = r#"`step` writes one cell with {x} and {y}, as in step = "({x},{y})""#;
    let part = |segment| match segment {
        Segment::Text(text) => Ok(StepPart::Text(text)),
        Segment::Placeholder("x") => Ok(StepPart::X),
        Segment::Placeholder("y") => Ok(StepPart::Y),
        Segment::Placeholder(name) => {
            Err(placeholder::mistake(template, name, "is not known", HINT))
        }
    };
    let parts: Vec<_> =
        placeholder::split(template)?.into_iter().map(part).collect::<Result<_, _>>()?;
    if !parts.contains(&StepPart::X) || !parts.contains(&StepPart::Y) {
        return Err(template.mistake("`step` lacks a coordinate", HINT));
    }
    Ok(parts)
}
