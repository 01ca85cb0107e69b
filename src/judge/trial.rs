//! A test with its answer, and the verdict on a program that is run on it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Duration;

use super::check::{self, check_text};
use super::layout::words;
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::problem::Case;
use crate::run::{Failure, Outcome, Program, RunError, Stdin, Stdout, Verdict, output_limit};

/// A test that any number of programs can be graded on.
pub(super) struct Trial<'a> {
    rules: Rules,
    cases: &'a [Case],
    input: Vec<u8>,
    answer: Vec<u8>,
}

/// What a run comes to.
pub(super) type Grade = Result<Outcome, FailedRun>;

#[derive(Clone, Debug)]
pub(crate) struct FailedRun {
    pub failure: Failure,
    /// The first case with a wrong output, from 0. A crash or a timeout does not tell one.
    pub case: Option<usize>,
    pub outcome: Outcome,
}

impl<'a> Trial<'a> {
    /// The test that holds `cases`, laid out as the statement says.
    pub fn new(rules: Rules, cases: &'a [Case]) -> Self {
        Self { rules, cases, input: rules.input(cases), answer: rules.answer(cases) }
    }

    pub fn run(&self, program: &Program, timeout: Duration) -> Result<Outcome, RunError> {
        let stdout = Stdout::Capture { limit: output_limit(self.answer.len() as u64) };
        program.run(Stdin::Bytes(&self.input), stdout, timeout)
    }

    pub fn grade(&self, program: &Program, timeout: Duration) -> Result<Grade, RunError> {
        let outcome = self.run(program, timeout)?;
        if let Some(failure) = outcome.failure() {
            return Ok(Err(FailedRun { failure, case: None, outcome }));
        }
        if outcome.stdout == self.answer {
            return Ok(Ok(outcome));
        }
        let report = check_text(self.rules, self.cases, &outcome.stdout);
        let Some(remark) = report.rejection() else {
            return Ok(Ok(outcome));
        };
        let failure = failure_of(remark);
        let case = Some(self.case_within(remark.case, &outcome.stdout));
        Ok(Err(FailedRun { failure, case, outcome }))
    }

    /// The place of the case at which `output` goes wrong, within the `group` that the judge counts
    /// as one case, from 1. It is the last of them if their words are all right.
    fn case_within(&self, group: u64, output: &[u8]) -> usize {
        let len = self.rules.statement().group as usize;
        let last = (group as usize * len).min(self.cases.len()).saturating_sub(1);
        let first = last - last % len;
        let is_wrong = |&case: &usize| {
            let answer = self.rules.answer(&self.cases[..=case]);
            !words(&answer).eq(words(output).take(words(&answer).count()))
        };
        (first..last).find(is_wrong).unwrap_or(last)
    }
}

/// The failure of a program whose output the checker rejects with `remark`.
fn failure_of(remark: &check::Remark) -> Failure {
    let verdict = match remark.verdict {
        check::Verdict::Misformatted => Verdict::Misformatted,
        _ => Verdict::WrongAnswer,
    };
    Failure { verdict, reason: remark.reason.clone() }
}

/// The same for an output with this `report`, if it is rejected. The reason names the case, unless
/// there is only one.
pub(crate) fn failure_in(report: &check::Report) -> Option<Failure> {
    let remark = report.rejection()?;
    let mut failure = failure_of(remark);
    if report.cases > 1 {
        failure.reason.insert_str(0, &format!("case {}: ", remark.case));
    }
    Some(failure)
}

/// Writes a test that may not fit in memory. `cases` has `count` cases or more.
pub(crate) fn write_test(
    rules: Rules,
    count: u64,
    cases: impl Iterator<Item = Result<Case, Error>>,
    file: File,
) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    out.write_all(&rules.statement().heading(count))?;
    let mut text = Vec::new();
    for (_, case) in (0..count).zip(cases) {
        text.clear();
        rules.format.problem().write(&case?, &mut text);
        out.write_all(&text)?;
    }
    out.write_all(&rules.statement().footing())?;
    Ok(out.flush()?)
}
