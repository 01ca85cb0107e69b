//! What it means to kill a fault.
//!
//! A program follows one landing rule, so a fault has a solver for each rule that is allowed. Tests
//! *kill* the fault if each of its solvers gives a wrong answer to a case that the statement answers.

use super::fault::Fault;
use super::solver::{FaultySolver, Solved};
use crate::cases::rules::Rules;

/// A fault, and those of its solvers that no case has failed yet.
pub(super) struct Alive {
    pub fault: &'static Fault,
    solvers: Vec<FaultySolver>,
}

impl Alive {
    pub fn new(rules: Rules, fault: &'static Fault) -> Self {
        let solver = |&landing| FaultySolver::new(fault.effect, landing);
        Self { fault, solvers: rules.landings().iter().map(solver).collect() }
    }

    /// Gives the solvers their next case, and says whether the fault is now killed.
    pub fn dies_of(&mut self, solved: &Solved<'_>) -> bool {
        let is_answered = || solved.rules.is_answered(solved.case);
        self.solvers.retain_mut(|solver| !(solver.predict(solved).is_wrong() && is_answered()));
        self.solvers.is_empty()
    }
}

/// Does this one `test` kill `fault`?
pub(crate) fn kills(test: &[Solved<'_>], fault: &'static Fault) -> bool {
    let Some(first) = test.first() else { return false };
    let mut alive = Alive::new(first.rules, fault);
    test.iter().any(|solved| alive.dies_of(solved))
}
