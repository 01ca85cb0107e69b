//! A problem made of two templates.

use super::answer_template::AnswerTemplate;
use super::case_template::CaseTemplate;
#[cfg(any(test, feature = "cli"))]
use crate::board::Cell;
use crate::board::answer::Answer;
use crate::input::{Lines, Reader, Stop};
use crate::problem::case::Case;
use crate::problem::statement::Statement;
use crate::problem::text::Problem;

/// The problem that a file describes.
pub(crate) struct Described {
    pub(in crate::problem) statement: Statement,
    pub(in crate::problem) cases: CaseTemplate,
    pub(in crate::problem) answers: AnswerTemplate,
}

impl Described {
    /// Does a whole case start at `start`, with its words on the lines where the statement puts
    /// them, or all on one?
    fn is_laid_out(&self, text: &[u8], start: usize, case: &mut Case) -> bool {
        let mut reader = Reader::new(text, start, false);
        if self.read(&mut reader, case).is_err() || !reader.is_at_line_end().unwrap_or(false) {
            return false;
        }
        let Ok(end) = reader.lexer.line_end() else { return false };
        // `Lines` starts after a line break, and `start` follows one.
        let words = |text| Vec::from_iter(Lines::new(text).map(|line| line.words));
        let found = words(&text[start - 1..=end]);
        let mut proper = vec![b'\n'];
        self.write(case, &mut proper);
        found.len() == 1 || found == words(&proper)
    }
}

impl Problem for Described {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    /// Tries each line as the first of a case, which needs to know nothing of the template.
    fn guess_start(&self, lines: &mut Lines<'_>) -> Option<usize> {
        let text = lines.text();
        let mut case = self.statement.blank_case();
        lines.map(|line| line.start).find(|&start| self.is_laid_out(text, start, &mut case))
    }

    fn claims(&self, reader: &Reader<'_>) -> Result<bool, Stop> {
        self.cases.claims(&self.statement, reader)
    }

    fn read(&self, reader: &mut Reader<'_>, case: &mut Case) -> Result<(), Stop> {
        self.cases.read(&self.statement, reader, case)
    }

    fn write(&self, case: &Case, out: &mut Vec<u8>) {
        self.cases.write(self.statement.notation, case, out);
    }

    fn write_answer(&self, case: &Case, number: u64, answer: &Answer, out: &mut Vec<u8>) {
        self.answers.write(case, number, answer, out);
    }

    #[cfg(any(test, feature = "cli"))]
    fn read_route(&self, case: &Case, output: &[u8]) -> Option<Vec<Cell>> {
        self.answers.read_route(case, output)
    }
}
