//! Making a suite stronger with real programs: each that passes it is stress-tested, and the input
//! that it then fails on becomes a test.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;

use crate::cases::rules::Rules;
use crate::judge::stress::Stress;
use crate::judge::trial::Trial;
use crate::problem::Case;
use crate::run::{Failure, Program, RunError, Verdict};

/// The programs that a suite should kill, if they are wrong.
pub(crate) struct Solutions<'a> {
    pub programs: &'a [Program],
    /// The time that a program has for one test.
    pub timeout: Duration,
    pub jobs: NonZeroUsize,
    /// Is told when a program is done with.
    pub progress: &'a dyn Fn(),
}

/// What a suite does to one program. The names here are the keys of its JSON.
#[derive(Serialize)]
pub(crate) struct SolutionReport {
    pub command: String,
    pub verdict: Verdict,
    pub reason: Option<String>,
    /// The number of the first test that it fails, from 1.
    pub test: Option<usize>,
    /// Was that test added for this program?
    pub added: bool,
}

impl Solutions<'_> {
    /// Adds to `tests` what it takes to kill each program that can be shown to be wrong. They run
    /// one after another, since a test that is added for one often kills the next.
    pub fn strengthen(
        &self,
        rules: Rules,
        seed: u64,
        tests: &mut Vec<Vec<Case>>,
    ) -> Result<Vec<SolutionReport>, RunError> {
        let report = |program| match self.try_one(rules, seed, tests, program) {
            Err(RunError::Unfit(failure)) => Ok(SolutionReport::failed(program, failure, None)),
            tried => tried,
        };
        self.programs.iter().map(report).inspect(|_| (self.progress)()).collect()
    }

    fn try_one(
        &self,
        rules: Rules,
        seed: u64,
        tests: &mut Vec<Vec<Case>>,
        program: &Program,
    ) -> Result<SolutionReport, RunError> {
        for (test, number) in tests.iter().zip(1..) {
            if let Some(failure) = self.failure(rules, test, program)? {
                return Ok(SolutionReport::failed(program, failure, Some(number)));
            }
        }
        // A judge that compares text is fair only on some cases, so only those are searched.
        let rules = rules.comparing_text();
        let stress = Stress {
            rules,
            program,
            seed,
            cases: None,
            given: None,
            timeout: self.timeout,
            jobs: self.jobs,
            progress: &|_| (),
        };
        let Some(finding) = stress.run()?.finding else {
            return Ok(SolutionReport::passed(program));
        };
        for test in [finding.cases, finding.original] {
            if is_fit_for_a_suite(rules, &test)
                && let Some(failure) = self.failure(rules, &test, program)?
            {
                tests.push(test);
                return Ok(SolutionReport {
                    added: true,
                    ..SolutionReport::failed(program, failure, Some(tests.len()))
                });
            }
        }
        Ok(SolutionReport::failed(program, finding.run.failure, None))
    }

    /// How `program` fails on `test`, with nothing else running.
    fn failure(
        &self,
        rules: Rules,
        test: &[Case],
        program: &Program,
    ) -> Result<Option<Failure>, RunError> {
        let trial = Trial::new(rules, test);
        let once = || Ok(trial.grade(program, self.timeout)?.err().map(|run| run.failure));
        match once()? {
            Some(failure) if failure.verdict.needs_second_run(true) => once(),
            first => Ok(first),
        }
    }
}

/// Is `test` within the statement's limits, and fair to every right program?
fn is_fit_for_a_suite(rules: Rules, test: &[Case]) -> bool {
    rules.statement().cases.contains(&(test.len() as u64))
        && test.iter().all(|case| rules.is_fair(case))
}

impl SolutionReport {
    fn passed(program: &Program) -> Self {
        Self {
            command: program.to_string(),
            verdict: Verdict::Passed,
            reason: None,
            test: None,
            added: false,
        }
    }

    fn failed(program: &Program, failure: Failure, test: Option<usize>) -> Self {
        let Failure { verdict, reason } = failure;
        Self { verdict, reason: Some(reason), test, ..Self::passed(program) }
    }
}
