//! The `input` of a problem file: how a case is read and written.

use super::grid::GridTemplate;
use super::number::{Meaning, Number};
use crate::board::Cell;
use crate::input::{BLOCKER_LIMIT, Reader, Stop};
use crate::problem::case::Case;
use crate::problem::notation::Notation;
use crate::problem::statement::Statement;
use crate::text::{plural, push_number};

/// One part of a case's text.
pub(in crate::problem) enum Item {
    /// Blanks, line breaks, commas and brackets. They are written, and any will do in reading.
    Gap(String),
    /// A word that every case has.
    Word(String),
    Number(Number),
    From,
    To,
    /// As many cells as a number before them said, or else as the statement fixes. Unless they
    /// are `inline`, each has a line of its own, with its line break.
    Blockers {
        inline: bool,
    },
    /// Its lines, each with its line break.
    Grid(Box<GridTemplate>),
}

pub(in crate::problem) struct CaseTemplate {
    /// The text that they write ends with a line break.
    pub items: Vec<Item>,
    /// Does a cell come before the number that says how large its board is?
    pub has_late_size: bool,
    /// The hint for a case that is read out of step, where a number counts the blockers.
    pub blame: &'static str,
}

impl CaseTemplate {
    pub fn read(
        &self,
        statement: &Statement,
        reader: &mut Reader<'_>,
        case: &mut Case,
    ) -> Result<(), Stop> {
        case.board.set_size(statement.sizes.most());
        if self.has_late_size {
            // A first reading finds the size, so that the second can hold each cell to it.
            self.read_items(statement, &mut reader.clone(), case)?;
        }
        self.read_items(statement, reader, case)?;
        statement.pin_ends(case);
        Ok(())
    }

    fn read_items(
        &self,
        statement: &Statement,
        reader: &mut Reader<'_>,
        case: &mut Case,
    ) -> Result<(), Stop> {
        let mut blockers = *statement.blockers.start();
        for (index, item) in self.items.iter().enumerate() {
            let end = |reader: &mut Reader<'_>, size, what| {
                let cell = statement.notation.read(reader, what, size);
                let cell = cell.map_err(|stop| self.blame_count(stop, reader))?;
                self.require_neighbour(index, statement, reader).map(|()| cell)
            };
            match item {
                Item::Gap(_) => {}
                Item::Word(word) => reader.word(word)?,
                Item::From => case.from = end(reader, case.size(), "the start")?,
                Item::To => case.to = end(reader, case.size(), "the end")?,
                Item::Grid(grid) => grid.read(reader, case)?,
                Item::Blockers { inline } => {
                    self.read_blockers(statement, reader, blockers, *inline, case)?;
                }
                Item::Number(number) => {
                    let value = self.read_number(index, number, reader)?;
                    match number.meaning {
                        Meaning::Blockers => blockers = value as usize,
                        meaning => meaning.set(case, number.meant(value)),
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads `number`, which is the item at `index`.
    fn read_number(
        &self,
        index: usize,
        number: &Number,
        reader: &mut Reader<'_>,
    ) -> Result<u64, Stop> {
        let Number { name, what, limits, meaning, .. } = number;
        let is_count = *meaning == Meaning::Blockers;
        let limits =
            if is_count { 0..=(BLOCKER_LIMIT as u64).max(*limits.end()) } else { limits.clone() };
        let starts_line = is_count && self.is_alone(index) && reader.is_at_line_start()?;
        let value = reader.number(what, limits).map_err(|stop| self.blame_count(stop, reader))?;
        // A whole case may share a line, but a line of just two numbers is a cell.
        if starts_line && !reader.is_at_line_end()? && reader.words_ahead(2)? == 1 {
            let message = format!("a cell stands where {name} should");
            let stop = reader.reject(message, format!("{what}, alone"));
            return Err(stop.hint(format!("{name} may be missing")).blame(self.blame));
        }
        Ok(value)
    }

    fn read_blockers(
        &self,
        statement: &Statement,
        reader: &mut Reader<'_>,
        count: usize,
        inline: bool,
        case: &mut Case,
    ) -> Result<(), Stop> {
        /// The text of the longest cell, with CRLF.
        const CELL_TEXT: usize = "1024 1024\r\n".len();
        reader.allow(count.saturating_sub(BLOCKER_LIMIT) * CELL_TEXT);
        let size = case.size();
        let blockers = case.board.blockers_mut();
        blockers.clear();
        let wrong_count = |stop: Stop, found: usize| {
            let cells = plural(found, "cell");
            stop.hint(match self.count() {
                Some(Number { name, .. }) => format!(
                    "{name} is not the number of blockers: it is {count}, with {cells} after it"
                ),
                None => format!("a case has {}, and this has {cells}", plural(count, "blocker")),
            })
        };
        while blockers.len() < count {
            // Nothing else would tell the next case's cells from this one's.
            if inline && !blockers.is_empty() && reader.is_at_line_end()? {
                let stop = reader.reject("the line ends too soon", "another blocker after this");
                return Err(wrong_count(stop, blockers.len()));
            }
            match statement.notation.read(reader, "a blocker", size) {
                Ok(blocker) => blockers.push(blocker),
                Err(stop) if reader.is_out_of_step() => {
                    return Err(wrong_count(stop, blockers.len()));
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Holds two squares that the template puts on one line to that line, as a cell's two numbers
    /// are held. A lost square would else shift every later case in silence.
    fn require_neighbour(
        &self,
        index: usize,
        statement: &Statement,
        reader: &Reader<'_>,
    ) -> Result<(), Stop> {
        let message = match &self.items[index..] {
            _ if statement.notation != Notation::Squares => return Ok(()),
            [_, Item::Gap(gap), ..] if gap.contains('\n') => return Ok(()),
            [Item::From, Item::Gap(_), Item::To, ..] => "the start has no end beside it",
            [Item::To, Item::Gap(_), Item::From, ..] => "the end has no start beside it",
            _ => return Ok(()),
        };
        match reader.is_at_line_end()? {
            true => Err(reader.reject(message, "two squares on one line")),
            false => Ok(()),
        }
    }

    /// After a wrong count of blockers, the lines of the next case are read out of step.
    fn blame_count(&self, stop: Stop, reader: &Reader<'_>) -> Stop {
        if self.count().is_some() && reader.is_out_of_step() {
            stop.blame(self.blame)
        } else {
            stop
        }
    }

    /// The number that says how many blockers are listed.
    fn count(&self) -> Option<&Number> {
        self.numbers().find(|number| number.meaning == Meaning::Blockers)
    }

    pub fn numbers(&self) -> impl Iterator<Item = &Number> {
        self.items.iter().filter_map(|item| match item {
            Item::Number(number) => Some(number),
            _ => None,
        })
    }

    /// Has the item at `index` a line to itself?
    fn is_alone(&self, index: usize) -> bool {
        let breaks = |item: Option<&Item>| match item {
            Some(Item::Gap(gap)) => gap.contains('\n'),
            _ => true,
        };
        breaks(self.items[..index].last()) && breaks(self.items.get(index + 1))
    }

    /// See [`Problem::claims`](crate::problem::text::Problem::claims).
    pub fn claims(&self, statement: &Statement, reader: &Reader<'_>) -> Result<bool, Stop> {
        match self.items.iter().find(|item| !matches!(item, Item::Gap(_))) {
            Some(Item::Grid(grid)) => {
                grid.marks.is_row(&reader.lexer, statement.sizes.most().height)
            }
            Some(Item::Word(word)) => reader.starts_with(word),
            _ => Ok(false),
        }
    }

    pub fn write(&self, notation: Notation, case: &Case, out: &mut Vec<u8>) {
        let write_cell = |cell: Cell, out: &mut Vec<u8>| {
            notation.write(cell, b' ', out);
            out.pop();
        };
        let start = out.len();
        for item in &self.items {
            match item {
                Item::Gap(text) | Item::Word(text) => match *text.as_bytes() {
                    [byte] => out.push(byte),
                    _ => out.extend_from_slice(text.as_bytes()),
                },
                Item::Number(number) => push_number(out, number.value(case)),
                Item::From => write_cell(case.from, out),
                Item::To => write_cell(case.to, out),
                Item::Grid(grid) => grid.write(case, out),
                Item::Blockers { inline } => {
                    let end = if *inline { b' ' } else { b'\n' };
                    case.blockers().iter().for_each(|&cell| notation.write(cell, end, out));
                    // The blank after the last one goes or, if there are none, the blank before.
                    if *inline && out[start..].ends_with(b" ") {
                        out.pop();
                    }
                }
            }
        }
    }
}
