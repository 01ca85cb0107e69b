//! The `output`, `no_route` and `one_route` of a problem file: what an answer is made of.

use super::amount::name_and_constant;
use super::jump_names::JumpNames;
use super::keys::Keys;
use super::mistake::{Mistake, Placed};
use super::number::{Meaning, Number};
use super::placeholder::{self, BOM, Segment};
use crate::board::Size;
use crate::board::answer::{Listing, Wants};
use crate::problem::notation::Notation;

/// One part of an answer's text.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command has records"))]
pub(crate) enum Part {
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

    // The rest are not for problem files.
    FromCoordinate(Axis),
    ToCoordinate(Axis),
    /// The listed blockers, written as the cells of a route are.
    Blockers,
    /// These parts where there is a route, and else this text.
    IfRoute(Vec<Part>, &'static str),
    /// A byte that stands for a case's number until that is known.
    Mark(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    #[inline(always)]
    pub fn of<T>(self, x: T, y: T) -> T {
        if self == Self::X { x } else { y }
    }

    #[inline(always)]
    pub fn of_size(self, size: Size) -> u16 {
        self.of(size.width, size.height)
    }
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
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum StepPart {
    Text(String),
    X,
    Y,
}

/// The widest that `column_width` may be.
const WIDEST_COLUMN: u64 = 20;

#[derive(Clone)]
pub(crate) struct AnswerTemplate {
    pub output: Vec<Part>,
    pub no_route: Option<Vec<Part>>,
    pub one_route: Option<Vec<Part>>,
    pub step: Vec<StepPart>,
    pub join: String,
    pub jump_names: JumpNames,
    pub column_width: Option<usize>,
    pub notation: Notation,
}

impl AnswerTemplate {
    /// `numbers` are those of the input.
    pub(super) fn new(
        keys: &Keys<'_>,
        numbers: &[&Number],
        notation: Notation,
    ) -> Result<Self, Mistake> {
        for key in ["output", "no_route", "one_route", "step", "join"] {
            let Some(text) = keys.text(key)? else { continue };
            require_readable(&text, !matches!(key, "step" | "join"))?;
        }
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
    pub fn has(&self, is_it: impl Fn(&Part) -> bool) -> bool {
        let others = self.no_route.iter().chain(&self.one_route).flatten();
        self.output.iter().chain(others).any(|part| match part {
            Part::IfRoute(parts, _) => parts.iter().any(&is_it),
            _ => is_it(part),
        })
    }

    /// What an answer tells.
    pub fn wants(&self) -> Wants {
        let routes = match self.has(Part::is_route) {
            false => Listing::None,
            true if self.one_route.is_none() || self.output.iter().any(Part::is_route) => {
                Listing::First
            }
            true => Listing::Sole,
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

    /// The forms that a whole answer may take.
    pub fn answers_mut(&mut self) -> impl Iterator<Item = &mut Vec<Part>> {
        [&mut self.output].into_iter().chain(&mut self.no_route).chain(&mut self.one_route)
    }

    /// Adds the line break to each answer. In a table, `no_route` is only a cell.
    pub fn end_lines(&mut self) {
        let forms = if self.output.contains(&Part::Table) { 1 } else { usize::MAX };
        for parts in self.answers_mut().take(forms) {
            match parts.last_mut() {
                Some(Part::Text(text)) => text.push('\n'),
                _ => parts.push(Part::Text("\n".into())),
            }
        }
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
        // The input's numbers come first, since `jumps` is not a reserved name.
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

/// Refuses a text of an answer that a check would not read as it was written.
fn require_readable(text: &Placed<&str>, ends_line: bool) -> Result<(), Mistake> {
    if text.value.starts_with(BOM) {
        return Err(text.mistake("this starts with a BOM, which cannot be seen", "remove it"));
    }
    let in_place = format!("{}{}", text.value, if ends_line { "" } else { "more" });
    if in_place.lines().any(|line| line.trim_end().contains('\r')) {
        let hint = r"a check takes it for a line break: write \n";
        return Err(text.mistake("a carriage return stands within a line", hint).at(r"\r"));
    }
    Ok(())
}
