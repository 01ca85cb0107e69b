//! Counting an input's cases, and finding where they end.

use std::ops::RangeInclusive;

use crate::input::{Reader, Stop};
use crate::problem::Format;
use crate::text::plural;

/// The cases that have been read, and those that must be.
#[derive(Clone)]
pub(crate) struct Tally {
    pub cases: u64,
    /// How many the input may hold.
    pub limits: RangeInclusive<u64>,
    /// How many cases make one as the judge counts: [`Statement::group`](crate::problem::Statement).
    pub group: u64,
    /// The line that follows the last case, if there is one, and whether it has been read.
    pub end_line: Option<&'static str>,
    pub ended: bool,
    /// The format, once it is known. It tells a grid's first row from a comment, and where to cut.
    pub(super) format: Option<Format>,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            cases: 0,
            limits: 0..=u64::MAX,
            group: 1,
            end_line: None,
            ended: false,
            format: None,
        }
    }
}

impl Tally {
    /// That of no cases of `format`.
    pub fn new(format: Format) -> Self {
        let statement = format.statement();
        let (group, end_line) = (statement.group, statement.framing.end_line());
        Self { group, end_line, format: Some(format), ..Self::default() }
    }

    /// The tally of a chunk that is read ahead of its turn, when no count is known.
    pub(super) fn for_chunk(&self) -> Self {
        Self { end_line: self.end_line, format: self.format, ..Self::default() }
    }

    /// Adds the tally of the next chunk, unless that was read past a limit.
    pub(super) fn absorb(&mut self, chunk: &Self) -> bool {
        let fits = !self.ended && chunk.cases <= self.room();
        if fits {
            self.cases += chunk.cases;
            self.ended = chunk.ended;
        }
        fits
    }

    /// The whole cases so far, as the judge counts.
    pub fn counted(&self) -> u64 {
        self.cases / self.group
    }

    /// How many more cases there may be.
    pub fn room(&self) -> u64 {
        if self.ended { 0 } else { self.limits.end().saturating_sub(self.cases) }
    }

    /// Skips to the next case and says whether there is one, as there must be if it is due.
    pub fn find_case(&mut self, reader: &mut Reader<'_>) -> Result<bool, Stop> {
        let mut found = self.skip_gap(reader)?;
        if found && self.is_at_end_line(reader)? {
            reader.case(Reader::skip_line)?;
            self.ended = true;
            found = reader.find_case()?;
        }
        let promise =
            || format!("the count above the cases promises {}", plural(*self.limits.end(), "case"));
        match (found, self.end_line) {
            (true, Some(line)) if self.ended => {
                let message = format!("the input goes on after `{line}`, which ends the cases");
                Err(reader.reject_next(message, "the end"))
            }
            (true, _) if self.room() == 0 => Err(reader
                .reject_next("there are more cases than the count", "the end")
                .hint(promise())),
            (false, _) if !self.cases.is_multiple_of(self.group) => {
                Err(reader.lacks("the second horse of the case"))
            }
            (false, _) if self.cases < *self.limits.start() => {
                Err(reader.lacks("another case").hint(promise()))
            }
            _ => Ok(found),
        }
    }

    /// Skips blank lines and comments, and says whether anything but the end follows.
    pub fn skip_gap(&self, reader: &mut Reader<'_>) -> Result<bool, Stop> {
        reader
            .find_case_or(|reader| self.format.map_or(Ok(false), |it| it.problem().claims(reader)))
    }

    /// Is the line before `reader` the one that ends the cases, word for word?
    pub fn is_at_end_line(&self, reader: &Reader<'_>) -> Result<bool, Stop> {
        let Some(line) = self.end_line.filter(|_| !self.ended) else { return Ok(false) };
        reader.is_at_line(line)
    }
}
