//! From a test that a program fails to a small one, and to the likely cause.

use std::time::Instant;

use super::runner::Runner;
use crate::cases::generate::Generator;
use crate::cases::shrink::shrink;
use crate::judge::cause::{likely_fault, observe};
use crate::judge::faults::{Fault, KnownCases};
use crate::judge::layout::words;
use crate::judge::trial::{FailedRun, Trial};
use crate::problem::Case;
use crate::run::{RunError, Verdict};

/// Shrinking ends once it has spent this many timeouts on a program that hangs.
const PATIENCE: u32 = 4;

/// How many other cases are put before a failing one, to see whether they change its output.
const OTHERS_BEFORE: usize = 4;

/// A program that hangs is first shrunk with this part of its timeout.
const SHORT_WAIT: u32 = 8;

#[derive(Clone)]
pub(crate) struct Finding {
    /// The test as it was found.
    pub original: Vec<Case>,
    /// The test, shrunk.
    pub cases: Vec<Case>,
    pub run: FailedRun,
    /// Did the program fail again on the same test? If not, it could not be shrunk.
    pub repeats: bool,
    pub sequence: Option<Sequence>,
    /// The fault whose answers the program gives.
    pub resembles: Option<&'static Fault>,
}

/// Why a case fails after another, when it passes as the first of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequence {
    /// Something is left over from the case before.
    KeepsState,
    /// The program prints nothing for it.
    StopsEarly,
}

impl Finding {
    /// A failure that did not come again.
    pub(super) fn unrepeated(cases: &[Case], run: FailedRun) -> Self {
        let original = cases.to_vec();
        Self {
            original,
            cases: cases.to_vec(),
            run,
            repeats: false,
            sequence: None,
            resembles: None,
        }
    }

    /// Shrinks `cases`, on which the program failed twice. `tell` gets each finding on the way.
    pub(super) fn shrunk(
        runner: &Runner<'_>,
        cases: &[Case],
        run: FailedRun,
        tell: &dyn Fn(Self),
    ) -> Result<Self, RunError> {
        let found = Self { repeats: true, ..Self::unrepeated(cases, run) };
        tell(found.clone());
        let mut finding = match found.run.failure.verdict {
            Verdict::Timeout => found.shrink_a_hang(runner, tell)?,
            _ => found.shrink(runner, 1, tell)?,
        };
        finding.sequence = finding.find_sequence(runner)?;
        let Runner { rules, program, timeout, .. } = *runner;
        let seen = observe(&finding.cases, &finding.run.outcome);
        finding.resembles =
            likely_fault(rules, &KnownCases::new(rules), program, timeout, seen.as_slice());
        Ok(finding)
    }

    /// Each gain on a program that hangs costs a whole timeout. So the first attempt waits far
    /// less, and stands if what it ends with outlasts the whole.
    fn shrink_a_hang(self, runner: &Runner<'_>, tell: &dyn Fn(Self)) -> Result<Self, RunError> {
        let small = self.clone().shrink(runner, SHORT_WAIT, tell)?;
        if small.cases == self.cases {
            return Ok(self);
        }
        match runner.attempt(&small.cases)? {
            Some(run) => Ok(Self { run, ..small }),
            None => {
                tell(self.clone());
                self.shrink(runner, 1, tell)
            }
        }
    }

    /// The simplest test found that fails in the same way, with each timeout divided by `divisor`.
    fn shrink(
        mut self,
        runner: &Runner<'_>,
        divisor: u32,
        tell: &dyn Fn(Self),
    ) -> Result<Self, RunError> {
        let verdict = self.run.failure.verdict;
        let mut time_left = runner.timeout.saturating_mul(PATIENCE);
        let mut error = None;
        shrink(runner.rules, self.cases.clone(), |cases| {
            if time_left.is_zero() || error.is_some() {
                return false;
            }
            let started = Instant::now();
            let attempt = runner.attempt_within(cases, runner.time_for(cases) / divisor);
            let run = attempt.map_err(|cause| error = Some(cause)).ok().flatten();
            let seen = run.as_ref().map(|run| run.failure.verdict);
            if verdict == Verdict::Timeout || seen == Some(Verdict::Timeout) {
                time_left = time_left.saturating_sub(started.elapsed());
            }
            let Some(run) = run.filter(|_| seen == Some(verdict)) else { return false };
            self.cases = cases.to_vec();
            self.run = run;
            tell(self.clone());
            true
        });
        error.map_or(Ok(self), Err)
    }

    /// Tries the failing case as the first of a test.
    fn find_sequence(&self, runner: &Runner<'_>) -> Result<Option<Sequence>, RunError> {
        let FailedRun { failure, case, outcome } = &self.run;
        let least = runner.rules.fewest_cases();
        let case = match (failure.verdict, case) {
            (Verdict::WrongAnswer, &Some(case @ 1..)) => case,
            // Of two cases, shrinking has tried the first alone.
            (Verdict::Crash | Verdict::Timeout, _) if self.cases.len() == 2 && least == 1 => 1,
            _ => return Ok(None),
        };
        let mut moved = self.cases.clone();
        moved.rotate_left(case);
        moved.truncate(least);
        let fails_first = |run: FailedRun| run.case.is_none_or(|case| case == 0);
        if runner.attempt(&moved)?.is_some_and(fails_first) {
            return Ok(None);
        }
        let before = runner.rules.answer(&self.cases[..case]);
        if failure.verdict == Verdict::WrongAnswer && words(&outcome.stdout).eq(words(&before)) {
            return Ok(Some(Sequence::StopsEarly));
        }
        // Where a test has a fixed number of cases, each may have code of its own, with its own bug.
        let keeps_state = least == 1 || self.depends_on_the_case_before(runner, case)?;
        Ok(keeps_state.then_some(Sequence::KeepsState))
    }

    /// Does the output for `case` change with the case before it, while that is answered rightly?
    fn depends_on_the_case_before(
        &self,
        runner: &Runner<'_>,
        case: usize,
    ) -> Result<bool, RunError> {
        let rules = runner.rules;
        let rest = |cases: &[Case], output: &[u8]| -> Option<Vec<Vec<u8>>> {
            let before = rules.answer(&cases[..case]);
            let mut output = words(output);
            let is_right = words(&before).all(|word| output.next() == Some(word));
            is_right.then(|| output.map(<[u8]>::to_vec).collect())
        };
        let found = rest(&self.cases, &self.run.outcome.stdout);
        let mut cases = self.cases.clone();
        for other in Generator::mixed(rules, 0).cases().take(OTHERS_BEFORE) {
            cases[case - 1] = other;
            let outcome = Trial::new(rules, &cases).run(runner.program, runner.timeout)?;
            if rest(&cases, &outcome.stdout).is_some_and(|rest| Some(rest) != found) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
