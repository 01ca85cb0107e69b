//! What is expected of one case.

use super::reason::claims_a_route;
use crate::cases::rules::{Rules, Silence};
use crate::problem::Case;

/// A case as the judge counts them, and our answer to it.
pub(super) struct Expected {
    /// From 1.
    pub number: u64,
    /// A [group](crate::problem::Statement::group) of canter's: nearly always one.
    pub cases: Vec<Case>,
    /// Under each of the [`Rules::landings`].
    pub answers: Vec<Vec<u8>>,
    /// Why the statement gives no answer, under each of those rules.
    pub silences: [Option<Silence>; 2],
}

impl Expected {
    /// One that has no case yet.
    pub fn new(rules: Rules, number: u64) -> Self {
        let answers = vec![Vec::new(); rules.landings().len()];
        Self { number, cases: Vec::new(), answers, silences: [None; 2] }
    }

    /// Adds `case`. It is solved unless its answer under each rule is `known`.
    pub fn push(&mut self, rules: Rules, case: Case, known: Option<[&[u8]; 2]>) {
        for (rule, &landing) in rules.landings().iter().enumerate() {
            let rules = rules.under(landing);
            match known {
                Some(known) => self.answers[rule].extend_from_slice(known[rule]),
                None => self.answers[rule].extend(rules.answer_to(&case, self.number)),
            }
            self.silences[rule] = self.silences[rule].or_else(|| rules.silence(&case));
        }
        self.cases.push(case);
    }

    /// Is the statement silent on it under some rule?
    pub fn is_open(&self) -> bool {
        self.silences != [None; 2]
    }

    /// Does the answer depend on the landing rule?
    pub fn depends_on_landing(&self) -> bool {
        self.answers.iter().any(|answer| *answer != self.answers[0])
    }

    /// The size of our longest answer.
    pub fn size(&self) -> usize {
        self.answers.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The open point that excuses the answer `given` under the rule numbered `rule`, if one does.
    pub fn excuse(&self, rule: usize, given: &[u8]) -> Option<Silence> {
        let case = &self.cases[0];
        // Where one rule finds routes and the other none, a wrong route is no way of saying "none".
        let is_a_wrong_route = || {
            self.silences == [None, Some(Silence::NoRoute)]
                && !case.blockers().contains(&case.to)
                && claims_a_route(given)
        };
        self.silences[rule].filter(|_| !is_a_wrong_route())
    }
}
