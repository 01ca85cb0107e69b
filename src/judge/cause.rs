//! Which of the catalogue's faults a real program behaves like.

use std::time::{Duration, Instant};

use super::faults::{self, Fault, KnownCases, Observation};
use super::trial::Trial;
use crate::cases::rules::Rules;
use crate::problem::Case;
use crate::run::{Outcome, Program, Verdict};

/// A program that is too slow to show its fault in this time gets no name for it.
const MOST_TIME: Duration = Duration::from_secs(30);

/// What a run on `cases` says of the program's answers. One that was stopped says nothing.
pub(super) fn observe(cases: &[Case], outcome: &Outcome) -> Option<Observation> {
    let output = match outcome.failure().map(|failure| failure.verdict) {
        None => Some(outcome.stdout.clone()),
        Some(Verdict::Crash) => None,
        Some(_) => return None,
    };
    Some(Observation { cases: cases.to_vec(), output })
}

/// The fault that explains the failures `seen`, and what `program` then does on more tests.
pub(super) fn likely_fault(
    rules: Rules,
    known: &KnownCases,
    program: &Program,
    timeout: Duration,
    seen: &[Observation],
) -> Option<&'static Fault> {
    let started = Instant::now();
    faults::resembles(known, seen, |cases| {
        if started.elapsed() > MOST_TIME {
            return None;
        }
        observe(cases, &Trial::new(rules, cases).run(program, timeout).ok()?)
    })
}
