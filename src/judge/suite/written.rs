//! A suite as text, and what it holds.

use serde::Serialize;

use crate::cases::rules::Rules;
use crate::judge::faults::{catalogue, survivors};
use crate::problem::Case;

pub(crate) struct Suite {
    pub tests: Vec<Test>,
    pub summary: Summary,
}

pub(crate) struct Test {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

/// What a suite holds, as measured once it is built.
#[derive(Serialize)]
pub(crate) struct Summary {
    pub tests: usize,
    pub cases: u64,
    pub most_moves: u32,
    /// `None` where an answer does not tell, or if it does not fit.
    pub most_routes: Option<u64>,
    pub faults_killed: usize,
}

impl Suite {
    /// The suite whose tests have these cases.
    pub fn of(rules: Rules, tests: Vec<Vec<Case>>) -> Self {
        let cases = || tests.iter().flatten();
        let routes = cases().filter(|_| rules.asks_routes()).map(|case| rules.measure(case).1);
        let summary = Summary {
            tests: tests.len(),
            cases: rules.statement().count(cases().count() as u64),
            most_moves: cases().filter_map(|case| rules.moves(case)).max().unwrap_or(0),
            most_routes: routes.max().filter(|&routes| routes < u64::MAX),
            faults_killed: catalogue(rules).len() - survivors(rules, &tests).len(),
        };
        let test =
            |cases: Vec<Case>| Test { input: rules.input(&cases), answer: rules.answer(&cases) };
        Self { tests: tests.into_iter().map(test).collect(), summary }
    }
}
