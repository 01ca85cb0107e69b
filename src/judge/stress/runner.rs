//! The program under test, and how long each of its runs may take.

use std::sync::Mutex;
use std::time::Duration;

use super::plan::USUAL_LEN;
use crate::cases::rules::Rules;
use crate::judge::trial::{FailedRun, Trial};
use crate::problem::Case;
use crate::run::{Cost, Program, RunError};

/// A long test gets the timeout this many times at most.
const MOST_TIMEOUTS: usize = 8;

/// A test may take this many times what the earlier ones lead one to expect.
const LEEWAY: u32 = 4;

pub(super) struct Runner<'a> {
    pub rules: Rules,
    pub program: &'a Program,
    /// The time for a test of [`USUAL_LEN`] cases or fewer.
    pub timeout: Duration,
    /// The most that a run which passed has taken.
    cost: Mutex<Option<Cost>>,
}

impl<'a> Runner<'a> {
    pub fn new(rules: Rules, program: &'a Program, timeout: Duration) -> Self {
        Self { rules, program, timeout, cost: Mutex::new(None) }
    }

    pub fn cost(&self) -> Option<Cost> {
        *self.cost.lock().expect("no thread panics")
    }

    /// How the program fails on `cases`, if it does.
    pub fn attempt(&self, cases: &[Case]) -> Result<Option<FailedRun>, RunError> {
        self.attempt_within(cases, self.time_for(cases))
    }

    pub fn attempt_within(
        &self,
        cases: &[Case],
        time: Duration,
    ) -> Result<Option<FailedRun>, RunError> {
        match Trial::new(self.rules, cases).grade(self.program, time)? {
            Err(run) => Ok(Some(run)),
            Ok(outcome) => {
                let mut cost = self.cost.lock().expect("no thread panics");
                *cost = Some(cost.unwrap_or_default().max(outcome.cost));
                Ok(None)
            }
        }
    }

    /// A long test gets the timeout for every [`USUAL_LEN`] cases, but only if the program has been
    /// slow enough to need that. A quick one that hangs is not waited for so long.
    pub fn time_for(&self, cases: &[Case]) -> Duration {
        let parts = cases.len().div_ceil(USUAL_LEN).min(MOST_TIMEOUTS) as u32;
        let needed = self.cost().map_or(parts, |cost| {
            (cost.elapsed * LEEWAY * parts).div_duration_f64(self.timeout).round() as u32
        });
        self.timeout.saturating_mul(needed.min(parts).max(1))
    }
}
