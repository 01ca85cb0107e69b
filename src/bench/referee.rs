//! What each program is timed on, and the check of every run.

use std::path::Path;
use std::slice;
use std::time::Duration;
use std::{fs, io};

use anyhow::Result;

use super::entrant::{Entrant, Role};
use super::workload::{Workload, scratch};
use super::workloads::Workloads;
use crate::judge::check::check_text;
use crate::run::{Cost, Failure, RunError, Stdin, Stdout, Verdict, output_limit};
use crate::text::escape_start;

/// A program that would take longer than this for a run is timed on a part of the workload.
const PEER_PATIENCE: Duration = Duration::from_millis(2500);
const BASELINE_PATIENCE: Duration = Duration::from_millis(1000);

/// What a program is timed on.
#[derive(Clone, Copy)]
pub(super) enum Inputs<'a> {
    Bulk(&'a Workload),
    OneCaseARun(&'a [Workload]),
}

/// A run that was not right.
struct Miss {
    failure: Failure,
    /// Did it answer the workload's first test, and stop?
    is_first_test_only: bool,
}

/// Runs programs, and checks what they print.
#[derive(Clone, Copy)]
pub(super) struct Referee<'a> {
    pub workloads: &'a Workloads,
    pub timeout: Option<Duration>,
}

impl<'a> Inputs<'a> {
    /// The input of each run in a round.
    pub fn runs(self) -> &'a [Workload] {
        match self {
            Self::Bulk(workload) => slice::from_ref(workload),
            Self::OneCaseARun(singles) => singles,
        }
    }
}

impl<'a> Referee<'a> {
    /// Checks `entrant` on as much as it can take at once.
    pub fn admit(self, entrant: &Entrant) -> Result<Result<Inputs<'a>, Failure>> {
        match self.largest_workload(entrant)? {
            Ok(workload) => Ok(Ok(Inputs::Bulk(workload))),
            Err(miss)
                if miss.is_first_test_only || self.takes_one_test(entrant, &miss.failure)? =>
            {
                self.admit_singly(entrant)
            }
            Err(miss) => Ok(Err(miss.failure)),
        }
    }

    /// Checks `entrant` with one case a run.
    pub fn admit_singly(self, entrant: &Entrant) -> Result<Result<Inputs<'a>, Failure>> {
        let singles = self.workloads.singles()?;
        for single in singles {
            if let Err(Miss { mut failure, .. }) = self.run(entrant, single, None)? {
                let case = io::read_to_string(single.open()?)?;
                let case = case.lines().collect::<Vec<_>>().join(" / ");
                let case = escape_start(case.as_bytes(), 300);
                failure.reason += &format!(" (given one case alone: {case})");
                return Ok(Err(failure));
            }
        }
        Ok(Ok(Inputs::OneCaseARun(singles)))
    }

    /// Times one round of `inputs`. The times of its runs add up.
    pub fn time(self, entrant: &Entrant, inputs: Inputs<'_>) -> Result<Result<Cost, Failure>> {
        let mut round = Cost::default();
        for workload in inputs.runs() {
            match self.run(entrant, workload, None)? {
                Ok(Cost { elapsed, cpu, memory }) => {
                    round.elapsed += elapsed;
                    round.cpu += cpu;
                    round.memory = round.memory.max(memory);
                }
                Err(Miss { mut failure, .. }) => {
                    failure.reason.insert_str(0, "in a timed run, ");
                    return Ok(Err(failure));
                }
            }
        }
        Ok(Ok(round))
    }

    /// The whole workload, or the largest part of it that a slow `entrant` answers in good time.
    fn largest_workload(self, entrant: &Entrant) -> Result<Result<&'a Workload, Miss>> {
        let whole = &self.workloads.whole;
        let patience = match entrant.label.role {
            Role::Baseline => BASELINE_PATIENCE,
            Role::Peer if self.workloads.is_default_size => PEER_PATIENCE,
            Role::Peer | Role::Canter => return Ok(self.run(entrant, whole, None)?.map(|_| whole)),
        };
        let mut passed: Option<(&Workload, Duration)> = None;
        // The time that each further case adds. A program's start may be slow, and is not in it.
        let mut pace = 0.0;
        for cases in self.workloads.ever_larger() {
            let mut cut = None;
            if let Some((last, time)) = passed {
                let expected = time + Duration::from_secs_f64(pace * (cases - last.cases) as f64);
                if expected > patience {
                    break;
                }
                // One that would be in time even with no start-up is not slow if it is late now.
                // It is stuck on a later case, so it has the whole timeout, and fails.
                let at_worst = time.mul_f64(cases as f64 / last.cases as f64);
                cut = (at_worst > patience / 2).then_some(patience);
            }
            let workload = self.workloads.first(cases)?;
            let time = match self.run(entrant, workload, cut)? {
                Ok(cost) => cost.elapsed,
                Err(miss) if cut.is_some() && miss.failure.verdict == Verdict::Timeout => break,
                Err(miss) => return Ok(Err(miss)),
            };
            if let Some((last, before)) = passed.replace((workload, time)) {
                pace = time.saturating_sub(before).as_secs_f64() / (cases - last.cases) as f64;
            }
        }
        Ok(Ok(passed.map_or(whole, |(workload, _)| workload)))
    }

    /// Is `failure` that of a program that takes all its input for the one test that its judge
    /// gives it? Such a one fails on any two.
    fn takes_one_test(self, entrant: &Entrant, failure: &Failure) -> Result<bool> {
        let cases = &self.workloads.whole.rules.statement().cases;
        Ok(failure.verdict == Verdict::Crash
            && cases.start() == cases.end()
            && self.run(entrant, &self.workloads.singles()?[0], None)?.is_ok()
            && self.run(entrant, &self.workloads.double()?, None)?.is_err())
    }

    /// One run, which ends at `cut` if that comes before the timeout. The output goes to a file,
    /// and is checked when the clock has stopped.
    fn run(
        self,
        entrant: &Entrant,
        workload: &Workload,
        cut: Option<Duration>,
    ) -> Result<Result<Cost, Miss>> {
        let timeout = self.timeout.unwrap_or(workload.timeout()).min(cut.unwrap_or(Duration::MAX));
        let (_, output) = scratch()?;
        let stdout =
            Stdout::File { path: output.path(), limit: output_limit(workload.answer_bytes) };
        let outcome = match entrant.program.run(Stdin::File(workload.path()), stdout, timeout) {
            Err(RunError::Unfit(failure)) => return Ok(Err(failure.into())),
            outcome => outcome?,
        };
        if workload.restore()? {
            let reason = "it changed its input file".to_owned();
            return Ok(Err(Failure { verdict: Verdict::WrongAnswer, reason }.into()));
        }
        if let Some(Failure { verdict, .. }) = outcome.failure() {
            let detail = (verdict == Verdict::Crash).then(|| outcome.last_stderr_line());
            let reason = format!("it {}{}", outcome.ending, detail.unwrap_or_default());
            return Ok(Err(Failure { verdict, reason }.into()));
        }
        let Some(failure) = workload.failure_in(output.path())? else {
            return Ok(Ok(outcome.cost));
        };
        let is_first_test_only = self.answers_first_test(output.path())?;
        Ok(Err(Miss { failure, is_first_test_only }))
    }

    fn answers_first_test(self, output: &Path) -> Result<bool> {
        let rules = self.workloads.whole.rules;
        let first = &self.workloads.first_test;
        Ok(output.metadata()?.len() <= output_limit(rules.answer(first).len() as u64)
            && check_text(rules, first, &fs::read(output)?).rejection().is_none())
    }
}

impl From<Failure> for Miss {
    fn from(failure: Failure) -> Self {
        Self { failure, is_first_test_only: false }
    }
}
