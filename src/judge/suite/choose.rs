//! Choosing the few cases that meet the most goals.
//!
//! This is a greedy cover. Each round takes the known case that adds the most, and improves it by
//! small changes, so that a case which is there for one limit serves many other goals too.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashSet;

use super::coverage::Coverage;
use super::goal::{CellUse, Goal, MAIN_USES};
use crate::board::Cell;
use crate::cases::random::Random;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::cases::vary::{Edit, Symmetry, improve};
use crate::judge::faults::{Fault, KnownCases, Solved, catalogue, kills};
use crate::problem::Case;

/// A case, and the goals that it would add.
#[derive(Clone)]
struct Candidate {
    case: Case,
    goals: Vec<Goal>,
}

/// The cases to choose from, and what the chosen ones have done.
#[derive(Clone)]
pub(super) struct Chooser {
    coverage: Coverage,
    /// Those that one case can kill. Any others are left to the tests of many cases.
    faults: Vec<&'static Fault>,
    pool: Vec<Candidate>,
}

impl Chooser {
    pub fn new(known: &KnownCases) -> Self {
        let rules = known.rules;
        let cases = known.cases();
        let coverage = Coverage::new(rules, cases);
        // Trying every fault on every known case would take long: each only until one kills it.
        let mut faults = Vec::new();
        let mut alive = catalogue(rules);
        let mut killers = Vec::new();
        for case in cases {
            let test = [Solved::new(rules, case, 1)];
            let before = faults.len();
            faults.extend(alive.extract_if(.., |fault| kills(&test, fault)));
            killers.push(before..faults.len());
        }
        let candidate = |(case, own): (&Case, Range<usize>)| {
            let is_cheap = case.size().area() <= SMALL_AREA && !own.is_empty();
            let tried = if is_cheap { &faults[..] } else { &faults[own] };
            Candidate { goals: coverage.new_in(case, tried), case: case.clone() }
        };
        let pool = cases.iter().zip(killers).map(candidate).collect();
        Self { coverage, faults, pool }
    }

    /// Up to `most` fair cases, the most valuable first.
    pub fn choose(mut self, most: usize, random: &mut Random) -> Vec<Case> {
        let rules = self.coverage.rules;
        random.shuffle(&mut self.pool);
        let mut chosen = Vec::new();
        while chosen.len() < most {
            let rank = |it: &&Candidate| (it.worth(0), Reverse(rules.effort(&it.case)));
            let Some(best) = self.pool.iter().max_by_key(rank) else { break };
            let Candidate { case, goals } = self.improved(best, &[], random);
            if goals.is_empty() {
                break;
            }
            self.coverage.met.extend(goals);
            for candidate in &mut self.pool {
                candidate.goals.retain(|goal| !self.coverage.met.contains(goal));
            }
            // What a case does for one corner or jump, its images do for the others.
            for symmetry in Symmetry::all().filter(|_| rules.effort(&case) <= SMALL_AREA) {
                self.pool.push(self.candidate(symmetry.image(rules, &case)));
            }
            chosen.push(case);
        }
        if self.is_scarce() {
            self.polish(&mut chosen, random);
        }
        chosen
    }

    /// Improves each case again, knowing all the others. Much of what an early case was chosen for
    /// is also met by later ones, which leaves it free to change for the goals that none meets.
    ///
    /// While some cell lacks a use that a known case gives it, the changes aim at that cell. A case
    /// may trade one such use for another, so the lack moves on until some case has room for it.
    /// A last pass wins back the lighter goals.
    fn polish(&mut self, chosen: &mut [Case], random: &mut Random) {
        const MOST_AIMED_PASSES: usize = 12;
        let known = self.pool.iter().flat_map(|it| &it.goals).chain(&self.coverage.met);
        let known = HashSet::<_>::from_iter(known.copied());
        // In the order of the cells, so that a seed fixes the result.
        let cells = self.coverage.rules.statement().sizes.most().cells().take(SMALL_AREA);
        let uses = cells.flat_map(|cell| MAIN_USES.map(|cell_use| (cell_use, cell)));
        let uses = Vec::from_iter(uses.filter(|&(it, cell)| known.contains(&Goal::Cell(it, cell))));

        self.coverage.met.clear();
        let goals_of = |chooser: &Self, case: &Case| chooser.candidate(case.clone()).goals;
        let mut goals = Vec::from_iter(chosen.iter().map(|case| goals_of(self, case)));
        for pass in 0..=MOST_AIMED_PASSES {
            let is_last = pass == MOST_AIMED_PASSES;
            for (index, case) in chosen.iter_mut().enumerate() {
                let met = HashSet::<_>::from_iter(goals.iter().flatten());
                let mut aims = if is_last { Vec::new() } else { uses.clone() };
                aims.retain(|&(cell_use, cell)| !met.contains(&Goal::Cell(cell_use, cell)));
                if aims.is_empty() && !is_last {
                    break;
                }
                goals[index].clear();
                self.coverage.met.extend(goals.iter().flatten());
                *case = self.improved(&self.candidate(case.clone()), &aims, random).case;
                self.coverage.met.clear();
                goals[index] = goals_of(self, case);
            }
        }
    }

    /// Has each test one case, which can do much? Then the search for each is worth more time.
    fn is_scarce(&self) -> bool {
        let rules = self.coverage.rules;
        *rules.statement().cases.end() == 1 && rules.has_blockers() && rules.asks_routes()
    }

    fn candidate(&self, case: Case) -> Candidate {
        Candidate { goals: self.coverage.new_in(&case, &self.faults), case }
    }

    /// `start` after those of some random changes that keep it fair and lose nothing.
    ///
    /// Some changes try to give a cell its use in `aims`. Lighter goals may then be lost, since
    /// they would hold the case in place.
    fn improved(
        &self,
        start: &Candidate,
        aims: &[(CellUse, Cell)],
        random: &mut Random,
    ) -> Candidate {
        let rules = self.coverage.rules;
        let area = start.case.size().area();
        if area > SMALL_AREA {
            return start.clone();
        }
        // A number of changes, not a time, so that a seed fixes the result.
        let changes = if self.is_scarce() { 800 * 121 / area.max(121) } else { 100 };
        // Short tries at each case in turn make more trades than long ones.
        let (changes, lightest) =
            if aims.is_empty() { (changes, 0) } else { (changes / 3, Goal::CELL_WEIGHT) };
        let mut best = self.candidate(start.case.clone());
        let propose = |case: &Case, random: &mut Random| match aims.is_empty() || random.one_in(2) {
            true => change(rules, case, random),
            false => aim(rules, case.clone(), *random.pick(aims), random),
        };
        improve(&mut start.case.clone(), changes, random, propose, |case, _| {
            let changed = rules.is_fair(case).then(|| self.candidate(case.clone()));
            let better = changed.filter(|it| it.worth(lightest) >= best.worth(lightest));
            better.map(|better| best = better).is_some()
        });
        best
    }
}

impl Candidate {
    /// The weight of its goals, but for those that weigh less than `lightest`.
    fn worth(&self, lightest: u64) -> u64 {
        self.goals.iter().map(|goal| goal.weight()).filter(|&weight| weight >= lightest).sum()
    }
}

/// Goals also care which way a board lies, where its ends are, and in what order its blockers come.
fn change(rules: Rules, case: &Case, random: &mut Random) -> Edit {
    let count = case.blockers().len();
    match random.below(16) {
        0 | 1 => Edit::Replace(Symmetry::random(random).image(rules, case).into()),
        2..5 => Edit::random_end(rules, case, random),
        5 if count > 0 => {
            let mut blockers = case.blockers().to_vec();
            blockers.swap(random.below(count), *random.pick(&[0, count - 1]));
            Edit::Replace(case.with_blockers(blockers).into())
        }
        _ => Edit::random(rules, case, random),
    }
}

/// Makes `cell` a blocker or free, as `cell_use` needs, and mostly moves an end close to it. Routes
/// seldom pass a cell of the rim otherwise. The case may no longer be fair.
fn aim(
    rules: Rules,
    mut case: Case,
    (cell_use, cell): (CellUse, Cell),
    random: &mut Random,
) -> Edit {
    let step = (random.below(5) as i16 - 2, random.below(5) as i16 - 2);
    if let Some(near) = case.size().offset(cell, step).filter(|&near| near != cell) {
        *if random.one_in(2) { &mut case.query.from } else { &mut case.query.to } = near;
    }
    let taken = [cell, case.from, case.to];
    let blockers = case.board.blockers_mut();
    blockers.retain(|blocker| !taken.contains(blocker));
    if cell_use == CellUse::Blocker {
        if blockers.len() == *rules.statement().blockers.end() {
            blockers.swap_remove(random.below(blockers.len()));
        }
        blockers.push(cell);
    }
    Edit::Replace(case.into())
}
