//! Finding the route in a program's output, so that a check can accept any shortest one.

use super::answer_template::{AnswerTemplate, Part, StepPart};
use super::jump_names::JumpNames;
use crate::board::{Cell, Size};
use crate::problem::case::Case;
use crate::problem::notation::Notation;

impl AnswerTemplate {
    /// The route that the answer at the start of `output` names. Blanks and line breaks may differ
    /// from the template's. The route ends where it reaches the end of `case`, or where its text does.
    pub fn read_route(&self, case: &Case, output: &[u8]) -> Option<Vec<Cell>> {
        let templates = [&self.output].into_iter().chain(&self.one_route);
        let routes = templates.filter_map(|parts| self.read_route_as(parts, case, Scanner(output)));
        routes.min_by_key(|route| (route[0] != case.from, route.last() != Some(&case.to)))
    }

    fn read_route_as(
        &self,
        parts: &[Part],
        case: &Case,
        mut text: Scanner<'_>,
    ) -> Option<Vec<Cell>> {
        for part in parts {
            match part {
                Part::Route => return self.read_cells(case, text),
                Part::Jumps => return Some(self.read_jumps(case, text)),
                Part::Text(literal) => text.literal(literal.as_bytes())?,
                Part::From | Part::To => {
                    let mut cell = Vec::new();
                    let end = if *part == Part::From { case.from } else { case.to };
                    self.notation.write(end, b' ', &mut cell);
                    text.literal(&cell)?;
                }
                _ => text.number()?,
            }
        }
        None
    }

    fn read_cells(&self, case: &Case, mut text: Scanner<'_>) -> Option<Vec<Cell>> {
        let mut route = vec![self.read_step(case.size(), &mut text)?];
        while route.last() != Some(&case.to)
            && text.literal(self.join.as_bytes()).is_some()
            && let Some(cell) = self.read_step(case.size(), &mut text)
        {
            route.push(cell);
        }
        Some(route)
    }

    /// The cells that the named jumps lead through. It stops at one that is off the board.
    fn read_jumps(&self, case: &Case, mut text: Scanner<'_>) -> Vec<Cell> {
        let JumpNames { jumps, names } = &self.jump_names;
        let mut cell = case.from;
        let mut route = vec![cell];
        while cell != case.to
            && case.size().contains(cell)
            && (route.len() == 1 || text.literal(self.join.as_bytes()).is_some())
            && let Some(index) = text.longest_of(names)
        {
            let (dx, dy) = jumps[index].step;
            cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            route.push(cell);
        }
        route
    }

    /// A cell of a route, which may be off the board.
    fn read_step(&self, size: Size, text: &mut Scanner<'_>) -> Option<Cell> {
        let is_square = self.notation == Notation::Squares;
        let origin = if is_square { 1 } else { self.notation.origin() };
        // Where nothing parts two numbers, as in "{x}{y}", a board of single digits still tells.
        let is_digit = |side: u16| side + origin <= 10;
        let mut cell = Cell::default();
        for (index, part) in self.step.iter().enumerate() {
            let runs_on = match self.step.get(index + 1) {
                Some(next) => !matches!(next, StepPart::Text(_)),
                None => self.join.is_empty(),
            };
            let mut coordinate = |side: u16| {
                let digits = text.digits(if runs_on && is_digit(side) { 1 } else { usize::MAX })?;
                digits.parse::<i16>().ok()?.cast_unsigned().checked_sub(origin)
            };
            match part {
                StepPart::X if !is_square => cell.x = coordinate(size.width)?,
                StepPart::Y => cell.y = coordinate(size.height)?,
                StepPart::X => cell.x = text.letter()?.into(),
                StepPart::Text(literal) => text.literal(literal.as_bytes())?,
            }
        }
        Some(cell)
    }
}

/// The rest of a program's output. Each method first skips blanks and line breaks.
struct Scanner<'a>(&'a [u8]);

impl<'a> Scanner<'a> {
    fn literal(&mut self, literal: &[u8]) -> Option<()> {
        for byte in literal.iter().filter(|byte| !byte.is_ascii_whitespace()) {
            self.0 = self.0.trim_ascii_start().strip_prefix(&[*byte])?;
        }
        Some(())
    }

    /// The place in `words` of the longest that comes next.
    fn longest_of(&mut self, words: &[String]) -> Option<usize> {
        let text = self.0.trim_ascii_start();
        let found = words.iter().enumerate().filter(|(_, word)| text.starts_with(word.as_bytes()));
        let (index, word) = found.max_by_key(|(_, word)| word.len())?;
        self.0 = &text[word.len()..];
        Some(index)
    }

    /// Skips a whole number, which may be below 0.
    fn number(&mut self) -> Option<()> {
        _ = self.literal(b"-");
        self.digits(usize::MAX).map(drop)
    }

    /// From one digit to `most`.
    fn digits(&mut self, most: usize) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        let count = text.iter().take(most).take_while(|byte| byte.is_ascii_digit()).count();
        self.0 = &text[count..];
        str::from_utf8(&text[..count]).ok().filter(|digits| !digits.is_empty())
    }

    /// A small letter's place in the alphabet, from 0.
    fn letter(&mut self) -> Option<u8> {
        let (letter, rest) = self.0.trim_ascii_start().split_first()?;
        self.0 = rest;
        letter.is_ascii_lowercase().then(|| letter - b'a')
    }
}
