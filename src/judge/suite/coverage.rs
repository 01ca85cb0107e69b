//! Which goals a case meets that no chosen case does.

use std::cell::LazyCell;
use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};

use super::goal::{CellUse, Goal, MAIN_USES, Quantity};
use crate::board::answer::Listing;
use crate::board::{Cell, Jump};
use crate::cases::border;
use crate::cases::rules::{Rules, SMALL_AREA, solve};
use crate::cases::vary::{leg_between, mark, misread_blockers, misread_free};
use crate::judge::faults::{Fault, Solved, change_jumps, kills, least_moves};
use crate::problem::{Case, GridMarks, Pieces, Ties};

/// How far the known cases of a problem go, and the goals that the cases chosen so far have met.
#[derive(Clone)]
pub(super) struct Coverage {
    pub rules: Rules,
    /// The least and the greatest value of each.
    limits: HashMap<Quantity, (u64, u64)>,
    pub met: HashSet<Goal>,
}

impl Coverage {
    pub fn new(rules: Rules, known: &[Case]) -> Self {
        let mut limits = HashMap::default();
        let plain = known.iter().filter(|case| has_one_set_of_routes(rules, case));
        for (quantity, value) in plain.flat_map(|case| quantities(rules, case)) {
            let (least, most) = limits.entry(quantity).or_insert((value, value));
            *least = value.min(*least);
            *most = value.max(*most);
        }
        Self { rules, limits, met: HashSet::default() }
    }

    /// The goals that the fair `case` meets and no chosen case does. Only `faults` are tried.
    pub fn new_in(&self, case: &Case, faults: &[&'static Fault]) -> Vec<Goal> {
        let rules = self.rules;
        let mut new = NewGoals { coverage: self, rules, case, goals: Vec::new() };
        let solved = LazyCell::new(|| [Solved::new(rules, case, 1)]);
        for fault in faults {
            new.add_if(Goal::Kills(fault.id), || kills(&*solved, fault));
        }
        if has_one_set_of_routes(rules, case) {
            new.limits();
            new.ends();
            new.distance();
            rules.statement().grid.into_iter().for_each(|grid| new.marks(grid));
            if case.size().area() <= SMALL_AREA {
                new.routes();
                new.blockers();
            }
        }
        new.goals
    }
}

/// The new goals of one case, as they are found.
struct NewGoals<'a> {
    coverage: &'a Coverage,
    rules: Rules,
    case: &'a Case,
    goals: Vec<Goal>,
}

impl NewGoals<'_> {
    fn wants(&self, goal: Goal) -> bool {
        !self.coverage.met.contains(&goal) && !self.goals.contains(&goal)
    }

    fn add(&mut self, goal: Goal) {
        self.add_if(goal, || true);
    }

    /// `holds` may be costly, and is asked only if the goal is still wanted.
    fn add_if(&mut self, goal: Goal, holds: impl FnOnce() -> bool) {
        if self.wants(goal) && holds() {
            self.goals.push(goal);
        }
    }

    /// The goal is met if the answer would be another for the case that `misread` makes.
    fn add_if_it_matters(&mut self, goal: Goal, misread: impl FnOnce(&mut Case)) {
        let Self { rules, case, .. } = *self;
        self.add_if(goal, || {
            let mut other = case.clone();
            misread(&mut other);
            other != *case && rules.answers_differ(case, &other)
        });
    }

    /// The goals that `cell` meets by having this use.
    fn uses(&self, cell_use: CellUse, cell: Cell) -> impl Iterator<Item = Goal> + use<> {
        let sizes = &self.rules.statement().sizes;
        let is_wanted = sizes.least() == sizes.most() && MAIN_USES.contains(&cell_use);
        let own = is_wanted.then_some(Goal::Cell(cell_use, cell));
        own.into_iter().chain([Goal::Zone(cell_use, self.zone(cell))])
    }

    /// Where `cell` lies along each coordinate. A border is no part of the board here.
    fn zone(&self, cell: Cell) -> [Ordering; 2] {
        let size = self.case.size();
        let wall = u16::from(self.rules.statement().inside.is_some());
        let along = |at: u16, side: u16| (at + wall + 1 >= side).cmp(&(at <= wall));
        [along(cell.x, size.width), along(cell.y, size.height)]
    }

    fn add_use(&mut self, cell_use: CellUse, cell: Cell) {
        self.uses(cell_use, cell).for_each(|goal| self.add(goal));
    }

    fn limits(&mut self) {
        for (quantity, value) in quantities(self.rules, self.case) {
            let Some(&(least, most)) = self.coverage.limits.get(&quantity) else { continue };
            let place = (value >= most).cmp(&(value <= least));
            self.add_if(Goal::Limit(quantity, place), || place.is_ne());
        }
    }

    fn ends(&mut self) {
        let Self { rules, case, .. } = *self;
        let size = case.size();
        let is_largest = size == rules.statement().sizes.most();
        let start = rules.gives_start().then_some((CellUse::Start, case.from));
        for (cell_use, cell) in
            start.into_iter().chain(rules.gives_end().then_some((CellUse::End, case.to)))
        {
            self.add_use(cell_use, cell);
            for (axis, place) in self.zone(cell).into_iter().enumerate() {
                self.add(Goal::Line(cell_use, axis, [cell.x, cell.y][axis]));
                self.add_if(Goal::LargestEdge(cell_use, axis, place), || {
                    is_largest && place.is_ne()
                });
            }
        }
        let opposite = Cell::new(size.width - 1 - case.from.x, size.height - 1 - case.from.y);
        let is_open = is_largest
            && match rules.statement().inside {
                Some(_) => !case.blockers().iter().any(|&cell| border::is_inside(size, cell)),
                None => case.blockers().len() == *rules.statement().blockers.start(),
            };
        let is_across = case.to == opposite && !self.zone(case.from).contains(&Ordering::Equal);
        // Such a test meets few other goals, so one is enough. It takes the diagonal that programs,
        // which mostly try jumps to greater coordinates first, do not find by luck.
        let is_wanted =
            (case.from.x == 0 && case.from.y > 0) || !rules.gives_start() || !rules.gives_end();
        self.add_if(Goal::OpenBoard(case.from), || is_open && is_across && is_wanted);
        self.add(Goal::Another([case.from, case.to], size, case.blockers().len()));
    }

    fn distance(&mut self) {
        /// How far from a fixed end its corner of the board bends the distances.
        const NEAR: u16 = 4;
        let Self { rules, case, .. } = *self;
        let Some(moves) = rules.moves(case) else { return };
        self.add(Goal::Moves(moves));
        if rules.statement().has_end()
            && rules.gives_start() != rules.gives_end()
            && !rules.has_blockers()
        {
            let loose = if rules.gives_end() { case.to } else { case.from };
            let is_near =
                case.from.x.abs_diff(case.to.x).max(case.from.y.abs_diff(case.to.y)) <= NEAR;
            self.add_if(Goal::Detour(loose), || is_near && moves > least_moves(case));
        }
        if rules.asks_routes() {
            if moves == 2 {
                self.add(Goal::TwoMoves(rules.measure(case).1));
            }
            self.add(Goal::Direction([case.to.x.cmp(&case.from.x), case.to.y.cmp(&case.from.y)]));
        }
    }

    fn marks(&mut self, grid: GridMarks) {
        let case = self.case;
        self.add_if(Goal::Mark(CellUse::Start, mark(case, case.from, grid.from)), || grid.from > 0);
        self.add_if(Goal::Mark(CellUse::End, mark(case, case.to, grid.to)), || grid.to > 0);
        for wanted in 0..grid.blocker {
            let misread = |case: &mut Case| misread_blockers(grid, case, |mark| mark == wanted);
            self.add_if_it_matters(Goal::Mark(CellUse::Blocker, wanted), misread);
        }
        for wanted in 0..grid.free {
            let misread = |case: &mut Case| misread_free(grid, case, |mark| mark == wanted);
            self.add_if_it_matters(Goal::Mark(CellUse::Free, wanted), misread);
        }
    }

    /// The goals of the jumps that the shortest routes make.
    fn routes(&mut self) {
        let Self { rules, case, .. } = *self;
        let size = case.size();
        let found = rules.query(case).solve();
        let leaps = Vec::from_iter(found.edges());
        let is_printed = is_printed(rules, found.count().to_u64().unwrap_or(u64::MAX));
        // Where each case names its own piece, there is no end of jumps.
        let has_one_piece = matches!(rules.statement().pieces, Pieces::One(_));
        for &jump in case.piece().jumps().iter().filter(|_| has_one_piece) {
            let is_made = |&(from, to): &(Cell, Cell)| size.offset(from, jump.step) == Some(to);
            if rules.statement().asks.table || leaps.iter().any(is_made) {
                let without = |other| Some(other).filter(|&other| other != jump);
                self.add_if_it_matters(Goal::NeedsJump(jump), |case| change_jumps(case, without));
            }
        }
        if !rules.asks_routes() {
            return;
        }
        for &(from, to) in &leaps {
            if let Some(leg) = leg_between(case, from, to) {
                self.add_use(CellUse::Leg, leg);
            }
            if from != case.from {
                self.add_use(CellUse::Step, from);
            }
        }
        if rules.statement().ties == Ties::First {
            self.ties(&leaps);
        }
        if !is_printed || !case.piece().has_legs() {
            return;
        }
        let table = rules.table(case);
        for &jump in case.piece().jumps().iter().filter(|jump| jump.leg.is_some()) {
            let misleads = |&(from, to): &(Cell, Cell)| {
                size.offset(to, (-jump.step.0, -jump.step.1)).is_some_and(|decoy| {
                    table[size.index(decoy)] == table[size.index(from)]
                        && !case.blockers().contains(&decoy)
                        && !leaps.contains(&(decoy, to))
                })
            };
            self.add_if(Goal::Decoy(jump), || leaps.iter().any(misleads));
        }
    }

    /// The goals of the forks that the first route passes. `leaps` are those of all the routes.
    fn ties(&mut self, leaps: &[(Cell, Cell)]) {
        let answer = solve(self.case, self.rules.statement().asks);
        for taken in answer.route().unwrap_or_default().windows(2) {
            for &(from, to) in leaps.iter().filter(|it| it.0 == taken[0] && it.1 != taken[1]) {
                self.add(Goal::Tie([from.step_to(taken[1]), from.step_to(to)]));
            }
        }
    }

    fn blockers(&mut self) {
        let Self { rules, case, .. } = *self;
        let count = case.blockers().len();
        for &jump in case.piece().jumps().iter().filter(|jump| jump.leg.is_some() && count > 0) {
            let legless =
                |other| Some(if other == jump { Jump { leg: None, ..jump } } else { other });
            self.add_if_it_matters(Goal::NeedsLeg(jump), |case| change_jumps(case, legless));
        }
        let is_crowd =
            rules.statement().grid.is_none() && count == *rules.statement().blockers.end();
        for (place, &blocker) in case.blockers().iter().enumerate() {
            let end = (place + 1 == count).cmp(&(place == 0));
            let goals: Vec<_> = self
                .uses(CellUse::Blocker, blocker)
                .chain((is_crowd && end.is_ne()).then_some(Goal::Crowd(end)))
                .filter(|&goal| self.wants(goal))
                .collect();
            if !goals.is_empty() && rules.blocker_matters(case, place) {
                self.goals.extend(goals);
            }
        }
    }
}

fn quantities(rules: Rules, case: &Case) -> impl Iterator<Item = (Quantity, u64)> {
    let size = case.size();
    let [p, q] = case.leap();
    // A grid does not say how many blockers it has.
    let blockers = rules.statement().grid.is_none().then_some(case.blockers().len() as u64);
    let always = [
        (Quantity::Width, size.width.into()),
        (Quantity::Height, size.height.into()),
        (Quantity::Blockers, blockers.unwrap_or(0)),
        (Quantity::Leap(0), p.into()),
        (Quantity::Leap(1), q.into()),
    ];
    let spare = case.numbers.iter().enumerate().map(|(at, &number)| (Quantity::Spare(at), number));
    let (moves, routes) =
        if rules.asks_routes() { rules.measure(case) } else { (rules.moves(case), 0) };
    let printed = moves.filter(|_| is_printed(rules, routes));
    let answer = [
        moves.map(|moves| (Quantity::Moves, moves.into())),
        moves.map(|_| (Quantity::Routes, routes)),
        printed.map(|moves| (Quantity::PrintedMoves, moves.into())),
    ];
    always.into_iter().chain(spare).chain(answer.into_iter().flatten())
}

/// Two landing rules may give one count for different routes, of which nothing sure can be said.
fn has_one_set_of_routes(rules: Rules, case: &Case) -> bool {
    let measure = |landing| rules.under(landing).measure(case);
    !matches!(*rules.landings(), [one, other] if measure(one) != measure(other))
}

/// Does the answer to a case with this many shortest `routes` print them?
fn is_printed(rules: Rules, routes: u64) -> bool {
    match rules.statement().asks.routes {
        Listing::All => true,
        Listing::First if rules.statement().ties == Ties::First => routes > 0,
        Listing::Sole | Listing::First => routes == 1,
        Listing::None => false,
    }
}
