//! A judge's input, for a program that wants its queries and not their answers.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::input::Input;
use super::solver::Solver;
use crate::board::{Landing, Query};
use crate::error::Error;
use crate::problem::Format;

impl Solver {
    /// The queries of what `reader` gives, in order, with this solver's format and landing rule.
    ///
    /// Their cells count from 0, whatever the judge counts from. A `p1747` case has two. Where the
    /// answer is a table, the end is the start.
    ///
    /// ```
    /// use canter::{Cell, Solver};
    ///
    /// let queries = Solver::new().queries("a1 c2\nb3\nxx\n".as_bytes())?;
    /// let queries = queries.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(queries[0].blockers(), [Cell::new(1, 2)]);
    /// assert_eq!(queries[0].moves(), Some(1));
    /// # Ok::<(), canter::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the start of the input cannot be read, or its format is not recognised.
    pub fn queries<'a>(&self, reader: impl Read + 'a) -> Result<Queries<'a>, Error> {
        let input = Input::open(b"<input>", Box::new(reader), self.format)?;
        let stated = input.format.and_then(|format| format.statement().landing);
        Ok(Queries {
            format: input.format,
            input: Some(input),
            landing: stated.unwrap_or(self.landing),
        })
    }
}

/// The queries of a judge's input: see [`Solver::queries`]. It ends after its first error.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Queries<'a> {
    format: Option<Format>,
    input: Option<Input<'a>>,
    landing: Landing,
}

impl Queries<'_> {
    /// The input's format. Only an empty input whose format was not named has none.
    pub fn format(&self) -> Option<Format> {
        self.format
    }
}

impl Iterator for Queries<'_> {
    type Item = Result<Query, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = self.input.as_mut()?.next();
        if !matches!(case, Some(Ok(_))) {
            self.input = None;
        }
        Some(case?.map(|case| case.query.landing(self.landing)))
    }
}

impl FusedIterator for Queries<'_> {}

impl fmt::Debug for Queries<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries").field("format", &self.format).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_have_the_landing_rule_and_end_at_the_first_error() {
        let text = "0 0\n1 2\n1\n1 2\n0 0\n99 2\n0\n0 0\n1 2\n0\n";
        for (landing, moves) in [(Landing::Allowed, Some(1)), (Landing::Blocked, None)] {
            let queries = Solver::new().landing(landing).queries(text.as_bytes()).unwrap();
            let found = Vec::from_iter(queries.map(|query| query.ok().map(|query| query.moves())));
            assert_eq!(found, [Some(moves), None]);
        }
    }
}
