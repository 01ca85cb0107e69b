//! A valid test in temporary files, and the verdict on one run of a program on it.
//!
//! What the program prints goes to a file too, so memory grows neither with a test nor with a class.

use std::fs::{self, File};
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::auditor::ValidInput;
use crate::Solver;
use crate::batch::{Input, Pipeline, read_cases};
use crate::board::Landing;
use crate::cases::rules::Rules;
use crate::judge::cause::observe;
use crate::judge::check::{self, check_files};
use crate::judge::faults::Observation;
use crate::judge::trial::{Trial, failure_in, write_test};
use crate::os::file::are_equal;
use crate::run::{Cost, Failure, Outcome, Program, RunError, Stdin, Stdout, Verdict, output_limit};

/// The most cases of a small test, and the most bytes of its input and its answer together.
const SMALL_CASES: u64 = 4096;
const SMALL_BYTES: u64 = 512 << 10;

pub(super) struct StoredTest<'a> {
    pub rules: Rules,
    pub name: &'a str,
    /// May its cases be held in memory, by every thread at once?
    pub is_small: bool,
    input: PathBuf,
    /// Ours, since the data's may be wrong.
    answer: PathBuf,
    answer_len: u64,
    /// The open landing rule that our answer follows, if it tells.
    landing: Option<Landing>,
}

/// What one run comes to.
pub(super) struct Run {
    /// After a pass, the open landing rule that the output follows, if it tells.
    pub result: Result<Option<Landing>, Failure>,
    pub cost: Cost,
    pub hint: Option<&'static str>,
}

impl<'a> StoredTest<'a> {
    /// Writes `valid` and its answer at the two new paths.
    pub fn new(
        rules: Rules,
        valid: &ValidInput<'a>,
        [input, answer]: [PathBuf; 2],
        jobs: NonZeroUsize,
    ) -> Result<Self> {
        write_clean(rules, valid, File::create_new(&input)?)?;
        let mut solver =
            Solver::new().format(rules.format).landing(rules.landings()[0]).threads(jobs);
        let stats = solver.solve_reader(File::open(&input)?, File::create_new(&answer)?)?;
        let answer_len = stats.output_bytes;
        let is_small = stats.cases <= SMALL_CASES && stats.input_bytes + answer_len <= SMALL_BYTES;
        let name = &valid.file.name;
        let mut test = Self { rules, name, is_small, input, answer, answer_len, landing: None };
        if rules.landings().len() > 1 {
            test.landing = test.check(&test.answer)?.landing;
        }
        Ok(test)
    }

    /// Runs `program`, and judges what it prints. That is kept at `output` meanwhile.
    pub fn run(
        &self,
        program: &Program,
        timeout: Duration,
        output: &Path,
    ) -> Result<Run, RunError> {
        let stdout = Stdout::File { path: output, limit: output_limit(self.answer_len) };
        let outcome = program.run(Stdin::CopyOf(&self.input), stdout, timeout)?;
        let result = self.judge(&outcome, output).map_err(|error| RunError::Io {
            program: program.to_string(),
            cause: format!("{error:#}"),
        })?;
        let is_silent = result.is_err() && !output.metadata().is_ok_and(|it| it.len() > 0);
        let hint = if is_silent { program.files_hint(&outcome) } else { None };
        // A file that is written over, and not made anew, is flushed to the disk when it is closed.
        let _ = fs::remove_file(output);
        Ok(Run { result, cost: outcome.cost, hint })
    }

    /// What `program` does on this test, which is small.
    pub fn observe(&self, program: &Program, timeout: Duration) -> Option<Observation> {
        let cases = read_cases(b"", &fs::read(&self.input).ok()?, self.rules.format).ok()?;
        observe(&cases, &Trial::new(self.rules, &cases).run(program, timeout).ok()?)
    }

    fn judge(&self, outcome: &Outcome, output: &Path) -> Result<Result<Option<Landing>, Failure>> {
        if let Some(mut failure) = outcome.failure() {
            if failure.verdict == Verdict::Crash {
                failure.reason += &outcome.last_stderr_line();
            }
            return Ok(Err(failure));
        }
        // Most outputs are our bytes, and need not have the test solved once more.
        if are_equal(output, &self.answer)? {
            return Ok(Ok(self.landing));
        }
        let found = self.check(output)?;
        Ok(failure_in(&found).map_or(Ok(found.landing), Err))
    }

    fn check(&self, output: &Path) -> Result<check::Report> {
        // A large board takes tens of MiB to search, so the threads take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = (!self.is_small).then(|| TURN.lock());
        check_files(self.rules, &Pipeline::new(Some(NonZeroUsize::MIN)), &self.input, output)
    }
}

/// Writes the text of `valid` as the statement lays it out. A right program need not cope with
/// anything else, such as CRLF.
fn write_clean(rules: Rules, valid: &ValidInput<'_>, mut file: File) -> Result<()> {
    valid.file.with_text(|mut text| match valid.is_clean {
        true => Ok(io::copy(&mut text, &mut file).map(drop)?),
        false => write_test(rules, valid.cases, Input::open(b"", text, Some(rules.format))?, file),
    })
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        self.result.as_ref().map_or_else(|failure| failure.verdict, |_| Verdict::Passed)
    }
}
