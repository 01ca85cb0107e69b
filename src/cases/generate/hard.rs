//! Hard cases. A random one is three or four moves deep, so these are searched for.
//!
//! The hardest come from simulated annealing: small random changes, of which those that make the
//! case easier are kept ever more seldom. For two problems, long runs of it are kept in
//! `datasets/`. For any other, a short run is made when it is first needed.
//!
//! More cases come from [`Walk`]s, which start at one of the hardest and never go far down, or
//! start at a random case and only go up.

use std::cmp::Reverse;

use super::corridor::corridor;
use super::edge;
use super::scope::Scope;
use crate::batch::Input;
use crate::cases::random::Random;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::cases::vary::{Edit, improve, loose_ends, with_loose_end};
use crate::problem::Case;

/// Files of hard cases. Each tells its own format.
const KEPT: &[&[u8]] = &[
    include_bytes!("../../../datasets/a634/longest.in"),
    include_bytes!("../../../datasets/a634/most-routes.in"),
    include_bytes!("../../../datasets/07206/longest.in"),
    include_bytes!("../../../datasets/07206/longest-if-blocked.in"),
    include_bytes!("../../../datasets/07206/longest-under-both-rules.in"),
    include_bytes!("../../../datasets/07206/most-routes.in"),
    include_bytes!("../../../datasets/07206/most-routes-if-blocked.in"),
    include_bytes!("../../../datasets/07206/count-858.in"),
];

/// The cells that annealing may search in all, which takes some tenths of a second.
const ANNEALING_CELLS: usize = 24_000_000;
/// How many cases it starts from.
const STARTS: usize = 4;

/// What makes a case hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hardness {
    Moves,
    Routes,
}

impl Hardness {
    /// How hard the tidy `case` is, if it is fair, has a route and scores `least` or more.
    pub fn score(self, rules: Rules, case: &Case, least: u64) -> Option<u64> {
        let (score, found) = match self {
            Self::Moves if rules.landings().len() == 1 => (rules.moves(case)?.into(), None),
            _ => {
                let (moves, count) = rules.measure(case);
                let score =
                    if self == Self::Moves { moves?.into() } else { moves.and(Some(count))? };
                (score, Some((moves, count)))
            }
        };
        (score >= least && is_fair_and_as_hard(rules, case, found)).then_some(score)
    }

    /// The least that annealing lets a case of this `score` fall to. `heat` goes from 1 down to 0.
    fn tolerated(self, score: u64, heat: f64, random: &mut Random) -> u64 {
        let luck = random.exponential();
        match self {
            Self::Moves => score.saturating_sub((luck * (0.25 + 0.45 * heat)) as u64),
            Self::Routes => (score as f64 / (1.0 + luck * (0.01 + 0.14 * heat))) as u64,
        }
    }
}

/// Is `case`, which is tidy and has a route, fair? Where the landing rule is open it must also have
/// the same routes under both, and so be as hard for either kind of program.
///
/// `found` is its [`measure`](Rules::measure), if that is at hand.
pub(super) fn is_fair_and_as_hard(
    rules: Rules,
    case: &Case,
    found: Option<(Option<u32>, u64)>,
) -> bool {
    match *rules.landings() {
        [_, other] => {
            found.unwrap_or_else(|| rules.measure(case)) == rules.under(other).measure(case)
        }
        _ => rules.is_fair_given_a_route(case),
    }
}

/// The hardest cases that are known, by one measure.
pub(super) struct Hardest {
    hardness: Hardness,
    /// Hardest first. Each scores `floor` or more.
    pub cases: Vec<Case>,
    pub top: u64,
    /// The least score that still counts as near the top.
    pub floor: u64,
}

impl Hardest {
    pub fn find(scope: &Scope, hardness: Hardness) -> Self {
        let kept = ranked(scope, hardness, kept(scope.rules));
        if kept.is_empty() { Self::annealed(scope, hardness) } else { Self::of(hardness, kept) }
    }

    pub fn annealed(scope: &Scope, hardness: Hardness) -> Self {
        let rules = scope.rules;
        let random = &mut Random::new(0, hardness as u64);
        let mut starts = edge::fixed_list(scope);
        if rules.has_blockers() && hardness == Hardness::Moves {
            let count = scope.tries(ANNEALING_CELLS / 200).clamp(1, 32);
            starts.extend((0..count).map(|_| corridor(scope, random)));
        }
        let mut starts = ranked(scope, hardness, starts);
        starts.truncate(STARTS);
        // With no blockers only the ends can change, and few steps find the best.
        let most_steps = if rules.has_blockers() { usize::MAX } else { 500 };
        let steps = scope.tries(ANNEALING_CELLS / STARTS).min(most_steps);
        let annealed =
            starts.into_iter().map(|start| anneal(rules, hardness, start, steps, random));
        Self::of(hardness, ranked(scope, hardness, annealed))
    }

    fn of(hardness: Hardness, ranked: Vec<(u64, Case)>) -> Self {
        let top = ranked.first().map_or(0, |&(score, _)| score);
        // Counts multiply along a route, so a small change costs a far larger share of one.
        let floor = match hardness {
            Hardness::Moves => top * 10 / 11,
            Hardness::Routes => (u128::from(top) * 3 / 5) as u64,
        };
        let near = ranked.into_iter().filter(|&(score, _)| score >= floor);
        Self { hardness, cases: near.map(|(_, case)| case).collect(), top, floor }
    }

    /// A walk among cases that are nearly as hard as the hardest.
    pub fn walk_near(&self, random: &mut Random) -> Option<Walk> {
        let least = if random.one_in(4) { self.top } else { self.floor };
        self.walk(least, random)
    }

    /// A walk down to any hardness: it ends close to the least that it may score.
    pub fn walk_down(&self, random: &mut Random) -> Option<Walk> {
        let least = match self.hardness {
            Hardness::Moves => random.below(self.top as usize) as u64,
            Hardness::Routes => self.top >> random.below(self.top.max(1).ilog2() as usize),
        };
        self.walk(least, random)
    }

    /// A walk that never goes below `least`, or below its start if that is lower.
    pub fn walk(&self, least: u64, random: &mut Random) -> Option<Walk> {
        let case = self.cases.get(random.below(self.cases.len()))?.clone();
        Some(Walk { case, hardness: self.hardness, least, climbs: false })
    }
}

/// A fair case that is changed step by step, and stays fair and hard.
pub(super) struct Walk {
    pub case: Case,
    hardness: Hardness,
    /// A change is kept if the case then scores this or more.
    least: u64,
    /// Does `least` rise with the score?
    climbs: bool,
}

impl Walk {
    /// A walk from the tidy `case` that never goes down, if the case is fair and has a route.
    pub fn up_from(rules: Rules, hardness: Hardness, case: &Case) -> Option<Self> {
        let least = hardness.score(rules, case, 0)?;
        Some(Self { case: case.clone(), hardness, least, climbs: true })
    }

    /// Tries `steps` changes, or fewer on a large board.
    pub fn advance(&mut self, rules: Rules, steps: usize, random: &mut Random) {
        let steps = (steps * SMALL_AREA).div_ceil(self.case.size().area().max(SMALL_AREA));
        let propose = |case: &Case, random: &mut Random| Edit::random(rules, case, random);
        improve(&mut self.case, steps, random, propose, |case, _| {
            let score = self.hardness.score(rules, case, self.least);
            self.least = score.filter(|_| self.climbs).unwrap_or(self.least);
            score.is_some()
        });
    }
}

/// The hardest case that is met in `steps` changes from `case`, which has this `score`.
fn anneal(
    rules: Rules,
    hardness: Hardness,
    (mut score, mut case): (u64, Case),
    steps: usize,
    random: &mut Random,
) -> Case {
    /// A random change seldom finds the best place for an end, so now and then it is put there.
    const FARTHEST_EVERY: usize = 64;
    let mut is_due =
        (0..FARTHEST_EVERY).cycle().map(|step| step == 0 && hardness == Hardness::Moves);
    let propose = |case: &Case, random: &mut Random| {
        let ends = if is_due.next() == Some(true) { loose_ends(rules, case) } else { Vec::new() };
        let farthest = ends.into_iter().max().filter(|&(moves, _)| moves > 0);
        match farthest.map(|(_, cell)| with_loose_end(rules, case, cell)) {
            Some(moved) => Edit::Ends { from: moved.from, to: moved.to },
            None => Edit::random(rules, case, random),
        }
    };
    let mut best = (score, case.clone());
    let mut heats = (0..steps).map(|step| 1.0 - step as f64 / steps as f64);
    improve(&mut case, steps, random, propose, |case, random| {
        let least = hardness.tolerated(score, heats.next().unwrap_or(0.0), random);
        let Some(new) = hardness.score(rules, case, least) else { return false };
        score = new;
        if score > best.0 {
            best = (score, case.clone());
        }
        true
    });
    best.1
}

/// Those of `cases` that are fair and have a route, with their scores, hardest first.
fn ranked(
    scope: &Scope,
    hardness: Hardness,
    cases: impl IntoIterator<Item = Case>,
) -> Vec<(u64, Case)> {
    let rules = scope.rules;
    let tidy = cases.into_iter().filter(|case| rules.is_tidy(case));
    let mut scored: Vec<_> =
        tidy.filter_map(|case| Some((hardness.score(rules, &case, 0)?, case))).collect();
    scored.sort_by_key(|&(score, _)| Reverse(score));
    scored
}

fn kept(rules: Rules) -> impl Iterator<Item = Case> {
    const READABLE: &str = "the kept cases are well formed";
    let inputs = KEPT.iter().map(|&text| Input::open(b"", Box::new(text), None).expect(READABLE));
    let cases = inputs.filter(move |input| input.format == Some(rules.format)).flatten();
    cases.map(move |case| {
        let mut case = case.expect(READABLE);
        case.board.set_landing(rules.landings()[0]);
        case
    })
}
