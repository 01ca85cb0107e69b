//! The `output`, `no_route` and `one_route` of a problem file: how an answer is written.

use super::amount::name_and_constant;
use super::jump_names::JumpNames;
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
    /// The distance, plus a constant.
    Moves(i32),
    Routes,
    /// A route as its cells.
    Route,
    /// A route as the names of its jumps.
    Jumps,
    Table,
    Case,
    From,
    To,
    /// What a number of the input means, plus a constant.
    Number(Meaning, i64),
}

impl Part {
    pub fn is_route(&self) -> bool {
        matches!(self, Self::Route | Self::Jumps)
    }

    fn is_moves(&self) -> bool {
        matches!(self, Self::Moves(_))
    }
}

/// Why a part may not stand in some template, if it may not.
type Bar = fn(&Part) -> Option<&'static str>;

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
    pub jump_names: JumpNames,
    column_width: Option<usize>,
    pub notation: Notation,
}

impl AnswerTemplate {
    /// `numbers` are those of the input.
    pub fn new(keys: &Keys<'_>, numbers: &[&Number], notation: Notation) -> Result<Self, Mistake> {
        let parse = |key, bar: Bar| {
            keys.text(key)?.map(|template| parse_answer(&template, numbers, bar)).transpose()
        };
        let output = parse("output", |_| None)?.unwrap_or(vec![Part::Moves(0)]);
        if output.contains(&Part::Table) {
            const WHY: &str = "an answer with {table} tells of every cell, not of one end";
            parse("output", |part| {
                (part.is_moves() || part.is_route() || *part == Part::Routes).then_some(WHY)
            })?;
            if let Some(one_route) = keys.get("one_route") {
                return Err(one_route.mistake("`one_route` does not go with {table}", WHY));
            }
        }
        const NO_TABLE: Bar = |part| (*part == Part::Table).then_some("only `output` may have it");
        let no_route = parse("no_route", |part| match part.is_moves() || part.is_route() {
            true => Some("where there is no route, it has no value"),
            false => NO_TABLE(part),
        })?;
        let column_width = keys.get("column_width").map(|value| match value.number() {
            Some(width @ 1..=WIDEST_COLUMN) => Ok(width as usize),
            _ => Err(value.must_be(&format!("a number from 1 to {WIDEST_COLUMN}"))),
        });
        let step = keys.text("step")?.unwrap_or(Placed { value: "({x},{y})", span: 0..0 });
        let template = Self {
            output,
            no_route,
            one_route: parse("one_route", NO_TABLE)?,
            step: parse_step(&step)?,
            join: keys.text("join")?.map_or("-", |join| join.value).to_owned(),
            jump_names: JumpNames::new(keys)?,
            column_width: column_width.transpose()?,
            notation,
        };
        template.check_jump_names(keys)?;
        Ok(template)
    }

    /// Are the jumps named just if an answer needs that, and can their names be told apart in it?
    fn check_jump_names(&self, keys: &Keys<'_>) -> Result<(), Mistake> {
        let has_jumps = self.has(|part| *part == Part::Jumps);
        if !has_jumps && keys.get("jump_names").is_none() {
            return Ok(());
        }
        let value = keys.require("jump_names")?;
        if !self.has(Part::is_route) {
            let hint = "put {jumps} or {route} in `output`, or remove `jump_names`";
            return Err(value.mistake("no answer has a route", hint));
        }
        let names = &self.jump_names.names;
        for name in names.iter().filter(|_| has_jumps) {
            let start = format!("{name}{}", self.join);
            if let Some(other) = names.iter().find(|it| *it != name && it.starts_with(&start)) {
                let message = format!("`{other}` could be read as `{name}` and more jumps");
                return Err(value.mistake(message, r#"put a blank between names: join = " ""#));
            }
        }
        Ok(())
    }

    /// Has any answer a part that `is_it`?
    fn has(&self, is_it: impl Fn(&Part) -> bool) -> bool {
        let others = self.no_route.iter().chain(&self.one_route).flatten();
        self.output.iter().chain(others).any(is_it)
    }

    /// What an answer tells.
    pub fn wants(&self) -> Wants {
        let routes = match self.output.iter().any(Part::is_route) {
            true => Listing::First,
            false if self.has(Part::is_route) => Listing::Sole,
            false => Listing::None,
        };
        let count = self.has(|part| *part == Part::Routes) || self.one_route.is_some();
        let table = self.output.contains(&Part::Table);
        // An answer such as "YES" still needs to know whether there is a route.
        let moves = self.has(Part::is_moves) || !(count || table || routes != Listing::None);
        let jumps = self.jump_names.jumps;
        let order = (routes == Listing::First && !jumps.is_empty()).then_some(jumps);
        Wants { moves, count, routes, order, table }
    }

    pub fn is_numbered(&self) -> bool {
        self.has(|part| *part == Part::Case)
    }

    pub fn tells_end(&self) -> bool {
        self.has(|part| *part == Part::To)
    }

    /// Is there an answer for a case with no route?
    pub fn answers_no_route(&self) -> bool {
        self.no_route.is_some()
    }

    #[inline(always)]
    pub fn write(&self, case: &Case, number: CaseNumber, answer: &Answer, out: &mut Vec<u8>) {
        // Most answers are the distance alone, which takes less time than a call.
        match (&self.output[..], &self.one_route, answer.moves) {
            ([Part::Moves(0)], None, Some(moves)) => push_small(out, moves),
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
                Part::Moves(plus) => match answer.moves {
                    Some(moves) => push_sum(out, moves.into(), (*plus).into()),
                    None => out.extend_from_slice(b"-1"),
                },
                Part::Routes => answer.count.write(out),
                Part::Route => self.write_route(answer.route().unwrap_or_default(), out),
                Part::Jumps => self.write_jumps(answer.route().unwrap_or_default(), out),
                Part::Table => self.write_table(case, number, answer, out),
                Part::Case => number.write(out),
                Part::From | Part::To => {
                    let cell = if *part == Part::From { case.from } else { case.to };
                    self.notation.write(cell, b' ', out);
                    out.pop();
                }
                Part::Number(meaning, plus) => push_sum(out, meaning.value(case), *plus),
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

    /// A wrong route may have a jump that the piece has not. It is written as `?`.
    #[inline(never)]
    fn write_jumps(&self, route: &[Cell], out: &mut Vec<u8>) {
        for (index, pair) in route.windows(2).enumerate() {
            if index > 0 {
                push_text(out, &self.join);
            }
            push_text(out, self.jump_names.between(pair[0], pair[1]).unwrap_or("?"));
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

/// Appends `value + plus`, which may be below 0.
#[inline]
fn push_sum(out: &mut Vec<u8>, value: u64, plus: i64) {
    match value.checked_add_signed(plus) {
        Some(sum) => push_small(out, sum),
        None => push_number(out, i128::from(value) + i128::from(plus)),
    }
}

fn parse_answer(
    template: &Placed<&str>,
    numbers: &[&Number],
    bar: Bar,
) -> Result<Vec<Part>, Mistake> {
    const KNOWN: &str = "an answer may have {moves}, {routes}, {route}, {jumps}, {table}, {case}, \
                         {from}, {to} and the numbers of `input`";
    const SUMS: &str = "a constant may be added only to {moves} and to a number of `input`";
    let part = |segment| {
        let text = match segment {
            Segment::Text(text) => return Ok(Part::Text(text)),
            Segment::Placeholder(text) => text,
        };
        let mistake = |message, hint| placeholder::mistake(template, text, message, hint);
        let (name, plus) = name_and_constant(text).ok_or_else(|| mistake("is not known", KNOWN))?;
        // The input's numbers come first: files that are older than {jumps} may have one so named.
        let part = match (numbers.iter().find(|number| number.name == name), name) {
            (Some(number), _) => {
                Part::Number(number.meaning, i64::from(plus) - i64::from(number.plus))
            }
            (_, "moves") => Part::Moves(plus),
            (_, "routes") => Part::Routes,
            (_, "route") => Part::Route,
            (_, "jumps") => Part::Jumps,
            (_, "table") => Part::Table,
            (_, "case") => Part::Case,
            (_, "from") => Part::From,
            (_, "to") => Part::To,
            _ => return Err(mistake("is not known", KNOWN)),
        };
        if plus != 0 && !matches!(part, Part::Moves(_) | Part::Number(..)) {
            return Err(mistake("cannot have a constant", SUMS));
        }
        bar(&part).map_or(Ok(part), |why| Err(mistake("cannot stand here", why)))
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
