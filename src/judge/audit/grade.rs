//! Real programs, graded on the valid tests.
//!
//! The programs first run side by side, each on one test after another. Then, with nothing else
//! running, the runs that [need it](Verdict::needs_second_run) are made again.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};

use super::auditor::Audited;
use super::report::rule_name;
use super::stored::{Run, StoredTest};
use crate::board::Landing;
use crate::judge::cause::likely_fault;
use crate::judge::faults::{Fault, KnownCases};
use crate::os::temporary::Temporary;
use crate::run::{Cost, Failure, Program, RunError, Verdict, in_parallel};

/// A program that has run out of time this often is not waited for again, unless that is asked.
const MOST_TIMEOUTS: usize = 3;

/// A program's fault is looked for on this many of the small tests that it failed.
const FAILURES_STUDIED: usize = 4;
/// That takes about 6 MiB for each program, so no more than these are studied at once.
const MOST_STUDIED: NonZeroUsize = NonZeroUsize::new(4).unwrap();

pub(crate) struct Grader<'a> {
    pub programs: &'a [Program],
    /// The time that a program has for one test.
    pub timeout: Duration,
    /// Does a program get every test, however often it runs out of time?
    pub runs_every_test: bool,
    pub jobs: NonZeroUsize,
    /// Is told when a program has had its first run on a test.
    pub progress: &'a (dyn Fn() + Sync),
}

/// How one program did. The names here are the keys of its JSON.
#[derive(Serialize)]
pub(crate) struct Row {
    pub command: String,
    pub student: String,
    /// That of its first failure.
    pub verdict: Verdict,
    pub passed: usize,
    pub failures: Vec<FailedTest>,
    /// How many tests it was not given, after too many timeouts or because it cannot run.
    pub not_run: usize,
    /// The open landing rule that it follows, if the data tells.
    #[serde(serialize_with = "rule_name")]
    pub landing: Option<Landing>,
    /// The most that a run took.
    #[serde(flatten)]
    pub cost: Option<Cost>,
    /// The fault whose answers it gives.
    #[serde(serialize_with = "fault_name")]
    pub resembles: Option<&'static Fault>,
    /// What may be wrong with the way that it is run.
    pub hint: Option<String>,
    /// The verdict on each test that it ran. Those that it did not run come after these.
    #[serde(skip)]
    pub verdicts: Vec<Verdict>,
}

#[derive(Serialize)]
pub(crate) struct FailedTest {
    pub input: String,
    #[serde(flatten)]
    pub failure: Failure,
}

impl Grader<'_> {
    /// Holds each program to our answers, since the data's may be wrong.
    pub fn grade(&self, Audited { rules, valid, .. }: &Audited<'_>) -> Result<Vec<Row>> {
        let folder = Temporary::folder().context("cannot make a temporary folder")?;
        let file = |number: usize, extension| folder.path().join(format!("{number}.{extension}"));
        let tests = valid.iter().enumerate().map(|(at, input)| {
            StoredTest::new(*rules, input, [file(at, "in"), file(at, "ans")], self.jobs)
                .with_context(|| format!("cannot make a temporary copy of {}", input.file.name))
        });
        let tests = tests.collect::<Result<Vec<_>>>()?;

        let first_runs =
            in_parallel(self.jobs, self.programs.iter().enumerate(), |(at, program)| {
                Some(self.first_runs(program, &tests, &file(at, "out")))
            });
        let rows = (self.programs.iter().zip(first_runs))
            .map(|(program, runs)| self.row(program, &tests, runs, &file(0, "out")));
        let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
        let known = &KnownCases::new(*rules);
        in_parallel(
            self.jobs.min(MOST_STUDIED),
            rows.iter_mut().zip(self.programs),
            |(row, program)| {
                row.resembles = self.cause(known, program, &tests, &row.verdicts);
                Some(())
            },
        );
        Ok(rows)
    }

    /// Runs `program` on each test, as far as that goes. An error comes again in [`Self::row`].
    fn first_runs(&self, program: &Program, tests: &[StoredTest<'_>], output: &Path) -> Vec<Run> {
        let mut runs = Vec::<Run>::new();
        for test in tests {
            if self.goes_on(runs.iter().map(Run::verdict)) {
                let Ok(run) = test.run(program, self.timeout, output) else { break };
                runs.push(run);
            }
            (self.progress)();
        }
        runs
    }

    /// The row of `program`, from its `first_runs`. Nothing else may be running.
    fn row(
        &self,
        program: &Program,
        tests: &[StoredTest<'_>],
        first_runs: Vec<Run>,
        output: &Path,
    ) -> Result<Row, RunError> {
        let were_alone = self.jobs.get().min(self.programs.len()) == 1;
        let mut first_runs = first_runs.into_iter();
        let mut row = Row::new(program, tests.len());
        if tests.is_empty() {
            row.fail("", Failure::not_graded("no test is valid"));
        }
        for test in tests {
            if !self.goes_on(row.verdicts.iter().copied()) {
                break;
            }
            let run = || test.run(program, self.timeout, output);
            let counted = first_runs.next().map_or_else(run, Ok).and_then(|first| {
                // A program that is known to be too slow is not waited for twice on every test.
                let is_known =
                    first.verdict() == Verdict::Timeout && row.verdicts.contains(&Verdict::Timeout);
                if first.verdict().needs_second_run(were_alone) && !is_known {
                    run()
                } else {
                    Ok(first)
                }
            });
            match counted {
                Ok(run) => row.add(test.name, run),
                Err(RunError::Unfit(failure)) => {
                    row.fail(test.name, failure);
                    return Ok(row);
                }
                Err(error) => return Err(error),
            }
        }
        row.hint = program.shell_hint().filter(|_| row.passed < tests.len()).or(row.hint);
        Ok(row)
    }

    /// Does a program with these `verdicts` get another test?
    fn goes_on(&self, verdicts: impl Iterator<Item = Verdict>) -> bool {
        self.runs_every_test
            || verdicts.filter(|&it| it == Verdict::Timeout).count() < MOST_TIMEOUTS
    }

    /// The fault of a `program` that got these `verdicts`. No output was kept, so it runs again.
    fn cause(
        &self,
        known: &KnownCases,
        program: &Program,
        tests: &[StoredTest<'_>],
        verdicts: &[Verdict],
    ) -> Option<&'static Fault> {
        let tells = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::Crash);
        let failed = tests.iter().zip(verdicts).filter(|&(test, &it)| test.is_small && tells(it));
        let seen = failed
            .take(FAILURES_STUDIED)
            .filter_map(|(test, _)| test.observe(program, self.timeout));
        likely_fault(tests.first()?.rules, known, program, self.timeout, &Vec::from_iter(seen))
    }
}

impl Row {
    fn new(program: &Program, tests: usize) -> Self {
        Self {
            command: program.to_string(),
            student: program.student(),
            verdict: Verdict::Passed,
            passed: 0,
            failures: Vec::new(),
            not_run: tests,
            landing: None,
            cost: None,
            resembles: None,
            hint: None,
            verdicts: Vec::new(),
        }
    }

    /// Why the program cannot be run, if it cannot.
    pub fn unfit(&self) -> Option<&Failure> {
        self.failures.last().map(|last| &last.failure).filter(|it| it.verdict.is_unfit())
    }

    /// Counts a run on the test `input`. A program may follow either open landing rule, but is then
    /// held to the first that it shows.
    fn add(&mut self, input: &str, run: Run) {
        self.not_run -= 1;
        self.cost = Some(self.cost.unwrap_or_default().max(run.cost));
        self.hint = self.hint.take().or(run.hint.map(str::to_owned));
        let failure = match (run.result, self.landing) {
            (Err(failure), _) => failure,
            (Ok(Some(here)), Some(before)) if here != before => Failure {
                verdict: Verdict::WrongAnswer,
                reason: format!("this answer needs --landing {here}, and an earlier one {before}"),
            },
            (Ok(here), before) => {
                self.landing = before.or(here);
                self.passed += 1;
                return self.verdicts.push(Verdict::Passed);
            }
        };
        self.verdicts.push(failure.verdict);
        self.fail(input, failure);
    }

    fn fail(&mut self, input: &str, failure: Failure) {
        if self.failures.is_empty() {
            self.verdict = failure.verdict;
        }
        self.failures.push(FailedTest { input: input.to_owned(), failure });
    }
}

fn fault_name<S: Serializer>(fault: &Option<&Fault>, to: S) -> Result<S::Ok, S::Error> {
    fault.map(|fault| fault.id).serialize(to)
}
