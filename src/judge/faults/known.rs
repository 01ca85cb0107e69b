//! The fair cases on which faults are tried, to see what exposes them.

use std::sync::OnceLock;

use super::fault::{Effect, Fault};
use super::kill::kills;
use super::solver::Solved;
use crate::cases::generate::Generator;
use crate::cases::rules::Rules;
use crate::cases::shrink::shrink;
use crate::problem::Case;

/// How many `mixed` cases are known beside the edge cases and the hardest, and their most cells.
const MIXED: usize = 1024;
const MIXED_CELLS: usize = 400_000;
/// And a few more that may have any size.
const ANY_SIZE: usize = 24;
const ANY_SIZE_CELLS: usize = 1_500_000;
/// The most cells that are searched to make a case that kills a fault small.
const SHRINKING_CELLS: usize = 2_000_000;

/// The cases are the same in every run, whatever its seed, so a fault either always counts or
/// never does. They are made when they are first needed.
pub(crate) struct KnownCases {
    pub(crate) rules: Rules,
    generator: OnceLock<Generator>,
    cases: OnceLock<Vec<Case>>,
}

impl KnownCases {
    pub fn new(rules: Rules) -> Self {
        Self { rules: rules.comparing_text(), generator: OnceLock::new(), cases: OnceLock::new() }
    }

    pub fn generator(&self) -> &Generator {
        self.generator.get_or_init(|| Generator::mixed(self.rules, 0))
    }

    /// Those that are quickest to answer come first.
    pub fn cases(&self) -> &[Case] {
        self.cases.get_or_init(|| {
            let generator = self.generator();
            let small = generator.small();
            let mut cases = generator.edge_cases();
            cases.extend(generator.hard_cases());
            cases.extend(self.first(&small, MIXED, MIXED_CELLS));
            cases.extend(self.first(generator, ANY_SIZE, ANY_SIZE_CELLS));
            // Cases of about the same effort keep their order, which is simplest first.
            cases.sort_by_key(|case| self.rules.effort(case).max(255).ilog2());
            cases
        })
    }

    /// The first `count` cases of `generator`, or as many as have `most_cells`.
    fn first(
        &self,
        generator: &Generator,
        count: usize,
        most_cells: usize,
    ) -> impl Iterator<Item = Case> {
        let mut cells = 0;
        generator.cases().take(count).take_while(move |case| {
            // Even a short search has to clear its arrays.
            cells += self.rules.effort(case).max(case.size().area() / 64);
            cells < most_cells
        })
    }

    /// The known cases as tests of `len`, or of as many as a test may have.
    pub(super) fn tests(&self, len: usize) -> impl Iterator<Item = &[Case]> {
        self.cases().windows(len.min(self.rules.most_cases()).max(1))
    }

    /// The first known cases that kill `fault`: one, or two if it may need a case before.
    pub fn against(&self, fault: &'static Fault) -> Option<&[Case]> {
        let needs_two = matches!(
            fault.effect,
            Effect::Keeps(_) | Effect::Remembers(_) | Effect::Renumbers(_) | Effect::Prints(_)
        );
        self.tests(1 + usize::from(needs_two))
            .find(|test| kills(&Solved::all(self.rules, test), fault))
    }

    /// A small test that kills it.
    pub fn smallest_against(&self, fault: &'static Fault) -> Option<Vec<Case>> {
        let mut cells = 0;
        Some(shrink(self.rules, self.against(fault)?.to_vec(), |test| {
            cells += test.iter().map(|case| self.rules.effort(case)).sum::<usize>();
            cells < SHRINKING_CELLS && kills(&Solved::all(self.rules, test), fault)
        }))
    }
}
