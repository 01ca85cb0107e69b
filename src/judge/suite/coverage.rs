//! Which goals a case meets that no chosen case does.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::goal::{CellUse, Goal, Quantity};
use crate::board::answer::Listing;
use crate::board::{Cell, Jump};
use crate::cases::border;
use crate::cases::rules::{Rules, SMALL_AREA, solve};
use crate::cases::vary::{leg_between, mark, misread_blockers, misread_free};
use crate::judge::faults::{Expected, Fault, change_jumps, least_moves};
use crate::problem::{Case, GridMarks, Pieces, Ties};

/// How far the known cases of a problem go, and the goals that the cases chosen so far have met.
#[derive(Clone)]
pub(super) struct Coverage {
    pub rules: Rules,
    /// The least and the greatest value of each.
    limits: HashMap<Quantity, (u64, u64)>,
    most_moves: u32,
    most_routes: u64,
    pub met: HashSet<Goal>,
}

impl Coverage {
    pub fn new(rules: Rules, known: &[Case]) -> Self {
        let mut limits = HashMap::new();
        for (quantity, value) in known.iter().flat_map(|case| quantities(rules, case)) {
            let (least, most) = limits.entry(quantity).or_insert((value, value));
            *least = value.min(*least);
            *most = value.max(*most);
        }
        let routes = known.iter().filter(|_| rules.asks_routes()).map(|case| rules.measure(case).1);
        Self {
            rules,
            limits,
            most_moves: known.iter().filter_map(|case| rules.moves(case)).max().unwrap_or(0),
            most_routes: routes.max().unwrap_or(0),
            met: HashSet::new(),
        }
    }

    /// The goals that the fair `case` meets and no chosen case does. Only `faults` are tried.
    pub fn new_in(&self, case: &Case, faults: &[&'static Fault]) -> Vec<Goal> {
        let rules = self.rules;
        let expected = OnceCell::new();
        let mut new =
            NewGoals { coverage: self, rules, case, expected: &expected, goals: Vec::new() };
        for fault in faults {
            new.add_if(Goal::Kills(fault.id), |expected| expected.kills(fault));
        }
        // Two rules may give one count for different routes, of which nothing sure can be said.
        let measure = |landing| rules.under(landing).measure(case);
        if !matches!(*rules.landings(), [one, other] if measure(one) != measure(other)) {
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

    fn place(&self, quantity: Quantity, value: u64) -> Ordering {
        let (least, most) = self.limits[&quantity];
        (value >= most).cmp(&(value <= least))
    }
}

/// The new goals of one case, as they are found.
struct NewGoals<'a> {
    coverage: &'a Coverage,
    rules: Rules,
    case: &'a Case,
    expected: &'a OnceCell<Expected<'a>>,
    goals: Vec<Goal>,
}

impl NewGoals<'_> {
    fn wants(&self, goal: Goal) -> bool {
        !self.coverage.met.contains(&goal) && !self.goals.contains(&goal)
    }

    fn add(&mut self, goal: Goal) {
        if self.wants(goal) {
            self.goals.push(goal);
        }
    }

    fn add_when(&mut self, holds: bool, goal: Goal) {
        if holds {
            self.add(goal);
        }
    }

    /// `holds` is costly, and is asked only if the goal is still wanted.
    fn add_if(&mut self, goal: Goal, holds: impl FnOnce(&Expected<'_>) -> bool) {
        let expected = || Expected::new(self.rules, self.case, 1);
        if self.wants(goal) && holds(self.expected.get_or_init(expected)) {
            self.goals.push(goal);
        }
    }

    /// The goal is met if the answer would be another for the case that `misread` makes.
    fn add_if_it_matters(&mut self, goal: Goal, misread: impl FnOnce(&mut Case)) {
        let case = self.case;
        self.add_if(goal, |expected| {
            let mut other = case.clone();
            misread(&mut other);
            other != *case && expected.kills_misreading(&other)
        });
    }

    /// The goals that `cell` meets by having this use.
    fn uses(&self, cell_use: CellUse, cell: Cell) -> impl Iterator<Item = Goal> + use<> {
        let sizes = &self.rules.statement().sizes;
        let is_each_cell_wanted =
            sizes.least() == sizes.most() && sizes.most().area() <= SMALL_AREA;
        let goals = [
            Goal::Zone(cell_use, self.zone(cell)),
            Goal::X(cell_use, cell.x),
            Goal::Y(cell_use, cell.y),
            Goal::Cell(cell_use, cell),
        ];
        goals.into_iter().take(if is_each_cell_wanted { 4 } else { 1 })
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
        let coverage = self.coverage;
        for (quantity, value) in quantities(self.rules, self.case) {
            let place = coverage.place(quantity, value);
            self.add_when(place.is_ne(), Goal::Limit(quantity, place));
        }
        let size = self.case.size();
        let width = coverage.place(Quantity::Width, size.width.into());
        self.add(Goal::Shape([width, coverage.place(Quantity::Height, size.height.into())]));
        self.add(Goal::Size(size));
        self.add(Goal::Blockers(self.case.blockers().len()));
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
                self.add_when(
                    is_largest && place.is_ne(),
                    Goal::LargestEdge(cell_use, axis, place),
                );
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
        self.add_when(is_open && is_across && is_wanted, Goal::OpenBoard(case.from));
        self.add_when(case.from == case.to && rules.statement().has_end(), Goal::SameEnds);
        self.add(Goal::Ends(case.from, case.to));
    }

    fn distance(&mut self) {
        /// How far from a fixed end its corner of the board bends the distances.
        const NEAR: u16 = 4;
        let Self { rules, case, .. } = *self;
        if self.wants(Goal::NoRoute) && !rules.always_has_route() && rules.lacks_route(case) {
            self.add(Goal::NoRoute);
        }
        let Some(moves) = rules.moves(case) else { return };
        self.add(Goal::Moves(moves));
        self.add_when(moves == 1, Goal::OneMove);
        self.add_when(moves >= self.coverage.most_moves, Goal::MostMoves);
        thresholds(moves).for_each(|moves| self.add(Goal::MovesAtLeast(moves)));
        if rules.statement().has_end()
            && rules.gives_start() != rules.gives_end()
            && !rules.has_blockers()
        {
            let loose = if rules.gives_end() { case.to } else { case.from };
            let gap = case.from.x.abs_diff(case.to.x).max(case.from.y.abs_diff(case.to.y));
            self.add_when(gap <= NEAR, Goal::Near(loose));
            self.add_when(gap <= NEAR && moves > least_moves(case), Goal::Detour(loose));
        }
        if !rules.asks_routes() {
            return;
        }
        let routes = rules.measure(case).1;
        self.add(if routes < 8 { Goal::Routes(routes) } else { Goal::RouteBits(routes.ilog2()) });
        self.add_when(moves == 2, Goal::TwoMoves(routes));
        self.add_when(routes >= self.coverage.most_routes, Goal::MostRoutes);
        self.add(Goal::Bearing([case.to.x.cmp(&case.from.x), case.to.y.cmp(&case.from.y)]));
        if is_printed(rules, routes) {
            thresholds(moves).for_each(|moves| self.add(Goal::PrintedMovesAtLeast(moves)));
        }
    }

    fn marks(&mut self, grid: GridMarks) {
        let case = self.case;
        self.add_when(grid.from > 0, Goal::Mark(CellUse::Start, mark(case, case.from, grid.from)));
        self.add_when(grid.to > 0, Goal::Mark(CellUse::End, mark(case, case.to, grid.to)));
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
                self.add_when(is_printed, Goal::PrintedJump(jump));
            }
        }
        if !rules.asks_routes() {
            return;
        }
        leaps.iter().for_each(|&leap| self.leap(leap, is_printed));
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
            if self.wants(Goal::Decoy(jump)) && leaps.iter().any(misleads) {
                self.add(Goal::Decoy(jump));
            }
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

    /// The goals of one jump of a shortest route.
    fn leap(&mut self, (from, to): (Cell, Cell), is_printed: bool) {
        let case = self.case;
        self.add(Goal::Leap(from, to));
        if let Some(leg) = leg_between(case, from, to) {
            self.add_use(CellUse::Leg, leg);
        }
        if from != case.from {
            self.add_use(CellUse::Step, from);
            if is_printed {
                self.add_use(CellUse::PrintedStep, from);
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
            let crowd = match (place + 1 == count).cmp(&(place == 0)) {
                Ordering::Equal => Goal::InCrowd(place),
                end => Goal::Crowd(end),
            };
            let goals: Vec<_> = self
                .uses(CellUse::Blocker, blocker)
                .chain(is_crowd.then_some(crowd))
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
    always.into_iter().chain(spare)
}

/// The lengths up to `moves` that are worth a goal: each short one, and then the powers of two.
fn thresholds(moves: u32) -> impl Iterator<Item = u32> {
    (1..=moves).filter(|moves| *moves <= 64 || moves.is_power_of_two())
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
