//! A problem's text: how its cases are read and written, and its answers.

use super::case::Case;
use super::statement::Statement;
#[cfg(any(test, feature = "cli"))]
use crate::board::Cell;
use crate::board::answer::Answer;
use crate::input::{Lines, Reader, Stop};

/// A judge's problem.
pub(crate) trait Problem: Sync {
    fn statement(&self) -> &Statement;

    /// Guesses where a case starts, from the lines of a text, last first. A wrong guess costs only
    /// time: the text on either side of it is then solved on one thread.
    fn guess_start(&self, lines: &mut Lines<'_>) -> Option<usize>;

    /// Does a case start before `reader`, although the line looks like a comment or a title? A
    /// grid's first row may.
    fn claims(&self, _reader: &Reader<'_>) -> Result<bool, Stop> {
        Ok(false)
    }

    /// Reads one case into `case`, which is a case of this problem, to use its memory again.
    fn read(&self, reader: &mut Reader<'_>, case: &mut Case) -> Result<(), Stop>;

    /// Appends one case, laid out as the statement says.
    fn write(&self, case: &Case, out: &mut Vec<u8>);

    /// Appends the text of `answer`, which has what the statement asks about `case`. That is case
    /// `number` of its file, from 1.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    fn write_answer(&self, case: &Case, number: u64, answer: &Answer, out: &mut Vec<u8>);

    /// The route that the answer at the start of a program's `output` names, for a problem that
    /// accepts any shortest route. Spacing is ignored. The cells may be anywhere, off the board too.
    #[cfg(any(test, feature = "cli"))]
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    fn read_route(&self, _case: &Case, _output: &[u8]) -> Option<Vec<Cell>> {
        None
    }
}
