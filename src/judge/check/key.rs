//! The answer key to one case.

use crate::cases::rules::Rules;
use crate::problem::Case;

/// A case as the judge counts them, and our answer to it.
pub(super) struct Key {
    /// From 1.
    pub number: u64,
    /// A [group](crate::problem::Statement::group) of canter's: nearly always one.
    pub cases: Vec<Case>,
    /// Under each of the [`Rules::landings`].
    pub answers: Vec<Vec<u8>>,
    /// Is the statement silent on it, under a rule that the output may still follow?
    pub is_open: bool,
}

impl Key {
    /// A key that has no case yet.
    pub fn new(rules: Rules, number: u64) -> Self {
        let answers = vec![Vec::new(); rules.landings().len()];
        Self { number, cases: Vec::new(), answers, is_open: false }
    }

    /// Adds `case`. It is solved unless its answer under each rule is `known`.
    pub fn push(&mut self, rules: Rules, case: Case, known: Option<[&[u8]; 2]>) {
        for (rule, answer) in self.answers.iter_mut().enumerate() {
            match known {
                Some(known) => answer.extend_from_slice(known[rule]),
                None => {
                    answer.extend(rules.under(rules.landings()[rule]).answer_to(&case, self.number))
                }
            }
        }
        self.cases.push(case);
    }

    /// Sets whether the case is open, if the output may follow any of the landing `rules`.
    pub fn settle(&mut self, rules: Rules) {
        let is_silent = |&landing| rules.under(landing).silence(&self.cases[0]).is_some();
        self.is_open = rules.landings().iter().any(is_silent);
    }

    /// Does the answer depend on the landing rule?
    pub fn depends_on_landing(&self) -> bool {
        self.answers.iter().any(|answer| *answer != self.answers[0])
    }
}
