//! How many of the catalogue's faults some test data catches.

use serde::Serialize;

use super::catalogue::catalogue;
use super::fault::Fault;
use super::kill::Alive;
use super::known::KnownCases;
use super::solver::Solved;
use crate::cases::rules::Rules;
use crate::problem::Case;

/// The cells that faulty solvers may search before cases are passed over: about half a second.
const CELLS: usize = 20_000_000;
/// The cases at the start of each test that never are.
const ALWAYS_TRIED: u64 = 2;

/// The faults that the data so far has killed, and those that it has not.
///
/// A fault that has survived many thousands of cases seldom dies of one more that is like them. So
/// in huge data, it is in the end tried only on cases that set a record.
pub(crate) struct Scorer {
    /// The rules by which the data judges.
    rules: Rules,
    alive: Vec<Alive>,
    killed: Vec<Kill>,
    cells: usize,
    /// The greatest [`extremes`](Rules::extremes) so far.
    records: [u64; 6],
}

#[derive(Serialize)]
pub(crate) struct Strength {
    /// How many faults are killed.
    pub score: usize,
    /// How many could be: those and the survivors.
    pub out_of: usize,
    pub killed: Vec<Kill>,
    pub survivors: Vec<Survivor>,
    /// The faults that no known fair case exposes.
    pub unexposed: Vec<&'static Fault>,
}

#[derive(Serialize)]
pub(crate) struct Kill {
    #[serde(flatten)]
    pub fault: &'static Fault,
    /// The name of the first input that kills it.
    pub input: String,
}

#[derive(Serialize)]
pub(crate) struct Survivor {
    #[serde(flatten)]
    pub fault: &'static Fault,
    /// A small fair input that would kill it.
    pub case: String,
    pub answer: String,
}

/// The faults that none of `tests` kills.
pub(crate) fn survivors(rules: Rules, tests: &[Vec<Case>]) -> Vec<&'static Fault> {
    let mut scorer = Scorer::new(rules, rules);
    tests.iter().for_each(|test| scorer.try_test("", test));
    scorer.alive().collect()
}

impl Scorer {
    /// It scores the faults that there are under `asked`, with data that judges by `rules`.
    pub fn new(asked: Rules, rules: Rules) -> Self {
        let alive = catalogue(asked).into_iter().map(|fault| Alive::new(rules, fault)).collect();
        Self { rules, alive, killed: Vec::new(), cells: 0, records: [0; _] }
    }

    /// Tries the living faults on the cases of the input `name`. If those are more than a test may
    /// have, they count as several tests.
    pub fn try_test(&mut self, name: &str, cases: &[Case]) {
        let rules = self.rules;
        let most = *rules.statement().cases.end();
        for (at, case) in (0..).zip(cases) {
            if self.alive.is_empty() {
                return;
            }
            let is_record = self.note_records(case);
            if !is_record && at >= ALWAYS_TRIED {
                if self.cells >= CELLS {
                    continue;
                }
                self.cells += self.alive.len() * (rules.effort(case) + 64);
            }
            let solved = Solved::new(rules, case, at % most.max(1) + 1);
            let dead = self.alive.extract_if(.., |alive| alive.dies_of(&solved));
            self.killed.extend(dead.map(|dead| Kill { fault: dead.fault, input: name.to_owned() }));
        }
    }

    /// The faults that no test has killed.
    pub(super) fn alive(&self) -> impl Iterator<Item = &'static Fault> {
        self.alive.iter().map(|alive| alive.fault)
    }

    /// Tells the survivors from the faults that none of the `known` cases exposes either.
    pub fn finish(self, known: &KnownCases) -> Strength {
        let mut survivors = Vec::new();
        let mut unexposed = Vec::new();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        for fault in self.alive() {
            match known.smallest_against(fault) {
                Some(test) => survivors.push(Survivor {
                    fault,
                    case: text(known.rules.input(&test)),
                    answer: text(known.rules.answer(&test)),
                }),
                None => unexposed.push(fault),
            }
        }
        let score = self.killed.len();
        Strength {
            score,
            out_of: score + survivors.len(),
            killed: self.killed,
            survivors,
            unexposed,
        }
    }

    /// Does `case` go further than any before it in some way?
    fn note_records(&mut self, case: &Case) -> bool {
        let before = self.records;
        let extremes = self.rules.extremes(case);
        self.records = std::array::from_fn(|at| before[at].max(extremes[at]));
        self.records != before
    }
}
