//! Real programs, judged on the data's inputs.
//!
//! The tests go by one at a time, so each is read and solved once however large the class. On each,
//! the programs run side by side; no program ever runs beside itself.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::files::DataFile;
use crate::board::Landing;
use crate::cases::rules::Rules;
use crate::judge::cause::{likely_fault, observe};
use crate::judge::faults::{Fault, KnownCases, Observation};
use crate::judge::trial::{FailedRun, Grade, Trial};
use crate::problem::Case;
use crate::run::{Cost, Failure, Program, RunError, Verdict, in_parallel};

/// A program that has run out of time this often is not waited for again.
const MOST_TIMEOUTS: usize = 3;

/// How many failed tests are kept to find a program's fault by, and how many cases one may have.
const FAILURES_KEPT: usize = 4;
const CASES_KEPT: usize = 4096;

/// The programs that an audit judges.
pub(crate) struct Class<'a> {
    pub programs: &'a [Program],
    /// The time that a program has for one test.
    pub timeout: Duration,
    pub jobs: NonZeroUsize,
    /// Is told how many runs are done, and how many there are.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

/// How one program did. The names here are the keys of its JSON.
#[derive(Serialize)]
pub(crate) struct Judged {
    pub command: String,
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
    /// The verdict on each test that it ran. Those that it did not run come after these.
    #[serde(skip)]
    pub verdicts: Vec<Verdict>,
    /// What it did on its first failures.
    #[serde(skip)]
    seen: Vec<Observation>,
}

#[derive(Serialize)]
pub(crate) struct FailedTest {
    pub input: String,
    #[serde(flatten)]
    pub failure: Failure,
}

impl Class<'_> {
    /// Holds each program to our answers, since the data's may be wrong.
    pub(super) fn judge(
        &self,
        rules: Rules,
        known: &KnownCases,
        inputs: &[&DataFile],
    ) -> Result<Vec<Judged>> {
        let mut rows: Vec<_> = self.programs.iter().map(Judged::new).collect();
        let first = inputs.first().map_or("", |input| &input.name);
        for (row, program) in rows.iter_mut().zip(self.programs) {
            program.build().or_else(|error| row.give_up(first, error))?;
        }
        let runs = (inputs.len() * rows.len()) as u64;
        for (done, input) in inputs.iter().enumerate() {
            let running: Vec<_> = (0..rows.len()).filter(|&at| rows[at].is_running()).collect();
            if running.is_empty() {
                break;
            }
            let cases = input.cases(rules.format)?;
            let trial = Trial::with_text(rules, &cases, input.read()?);
            let grade = |at: usize| trial.grade(&self.programs[at], self.timeout);
            let grades = in_parallel(self.jobs, running.iter(), |&at| {
                (self.progress)((done * self.programs.len() + at) as u64, runs);
                Some(grade(at))
            });
            let were_alone = running.len().min(self.jobs.get()) == 1;
            for (at, first_try) in running.into_iter().zip(grades) {
                let row = &mut rows[at];
                let is_doubted =
                    first_try.as_ref().is_ok_and(|it| row.doubts(it.verdict(), were_alone));
                match if is_doubted { grade(at) } else { first_try } {
                    Ok(grade) => row.add(rules, &input.name, &cases, grade),
                    Err(error) => row.give_up(&input.name, error)?,
                }
            }
        }
        in_parallel(self.jobs, rows.iter_mut().zip(self.programs), |(row, program)| {
            row.not_run = inputs.len() - row.verdicts.len();
            row.resembles = likely_fault(rules, known, program, self.timeout, &row.seen);
            Some(())
        });
        Ok(rows)
    }
}

impl Judged {
    fn new(program: &Program) -> Self {
        Self {
            command: program.to_string(),
            verdict: Verdict::Passed,
            passed: 0,
            failures: Vec::new(),
            not_run: 0,
            landing: None,
            cost: None,
            resembles: None,
            verdicts: Vec::new(),
            seen: Vec::new(),
        }
    }

    /// Why the program cannot run, if it cannot.
    pub fn unfit(&self) -> Option<&Failure> {
        let last = self.failures.last().map(|last| &last.failure);
        last.filter(|it| matches!(it.verdict, Verdict::CompileError | Verdict::CannotStart))
    }

    fn timeouts(&self) -> usize {
        self.verdicts.iter().filter(|&&verdict| verdict == Verdict::Timeout).count()
    }

    fn is_running(&self) -> bool {
        self.unfit().is_none() && self.timeouts() < MOST_TIMEOUTS
    }

    /// Must a run with this `verdict` be made again, with nothing else running? Another program may
    /// have taken its CPU or its scratch file. Only the first timeout is worth a second wait.
    fn doubts(&self, verdict: Verdict, was_alone: bool) -> bool {
        match verdict {
            Verdict::Passed => false,
            Verdict::Timeout => self.timeouts() == 0,
            _ => !was_alone,
        }
    }

    /// Counts a run on the test `input`, which holds `cases`. A program may follow either open landing
    /// rule, but is then held to the first that it shows.
    fn add(&mut self, rules: Rules, input: &str, cases: &[Case], grade: Grade) {
        self.cost = Some(self.cost.unwrap_or_default().with(grade.outcome()));
        let failure = match (grade, self.landing) {
            (Grade::Failed(run), _) => {
                if self.seen.len() < FAILURES_KEPT && cases.len() <= CASES_KEPT {
                    self.seen.extend(observe(cases, &run.outcome));
                }
                one_line(rules, run, cases.len())
            }
            (Grade::Passed(_, Some(here)), Some(before)) if here != before => Failure {
                verdict: Verdict::WrongAnswer,
                reason: format!("this answer needs --landing {here}, and an earlier one {before}"),
            },
            (Grade::Passed(_, here), before) => {
                self.landing = before.or(here);
                self.passed += 1;
                return self.verdicts.push(Verdict::Passed);
            }
        };
        self.verdicts.push(failure.verdict);
        self.fail(input, failure);
    }

    /// Ends the row if `error` is the program's own. Any other ends the audit.
    fn give_up(&mut self, input: &str, error: RunError) -> Result<(), RunError> {
        let RunError::Unfit(failure) = error else { return Err(error) };
        self.fail(input, failure);
        Ok(())
    }

    fn fail(&mut self, input: &str, failure: Failure) {
        if self.failures.is_empty() {
            self.verdict = failure.verdict;
        }
        self.failures.push(FailedTest { input: input.to_owned(), failure });
    }
}

/// All that the report says of a failure on a test of so many `cases`.
fn one_line(
    rules: Rules,
    FailedRun { failure, case, outcome }: FailedRun,
    cases: usize,
) -> Failure {
    let Failure { verdict, reason } = failure;
    let count = |cases: usize| rules.statement().count(cases as u64);
    let reason = match (verdict, case) {
        (_, Some(case)) if count(cases) > 1 => format!("case {}: {reason}", count(case + 1)),
        (Verdict::Crash, _) => reason + &outcome.last_stderr_line(),
        _ => reason,
    };
    Failure { verdict, reason }
}

pub(super) fn rule_name<S: Serializer>(rule: &Option<Landing>, to: S) -> Result<S::Ok, S::Error> {
    rule.map(Landing::name).serialize(to)
}

fn fault_name<S: Serializer>(fault: &Option<&Fault>, to: S) -> Result<S::Ok, S::Error> {
    fault.map(|fault| fault.id).serialize(to)
}
