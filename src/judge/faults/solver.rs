//! What a solver with a fault prints.

use std::collections::HashSet;
use std::iter::successors;

use super::fault::Effect;
use super::slip::{self, Slip};
use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Cell, Jump, Landing, Piece, Query, Size};
use crate::cases::rules::{Rules, solve};
use crate::judge::check::is_route;
use crate::judge::layout::words;
use crate::problem::Case;

/// A case in its place in a test, and what a fair judge accepts for it.
pub(crate) struct Solved<'a> {
    pub(super) rules: Rules,
    pub(super) case: &'a Case,
    /// From 1.
    pub(super) number: u64,
    /// The answer and its text, under each landing rule that a program may follow.
    pub(super) answers: Vec<(Answer, Vec<u8>)>,
}

/// What a faulty solver prints for a case.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Prediction {
    Right,
    /// This, which is wrong.
    Text(Vec<u8>),
    /// One of the shortest routes as if it were the only one, which is wrong.
    AnyRoute,
    /// Something wrong, or nothing.
    Wrong,
    /// It depends on the order of its jumps whether it is right.
    Unknown,
}

/// A solver with one fault, part of the way through a test.
pub(super) struct FaultySolver {
    effect: Effect,
    landing: Landing,
    /// The case before as it solved it, and its answer, if the fault remembers them.
    before: Option<(Case, Answer)>,
}

impl<'a> Solved<'a> {
    pub fn new(rules: Rules, case: &'a Case, number: u64) -> Self {
        let answer = |&landing| {
            let answer = solve(&rules.under(landing).query(case), wants(rules));
            let text = rules.spell(case, number, &answer);
            (answer, text)
        };
        Self { rules, case, number, answers: rules.landings().iter().map(answer).collect() }
    }

    /// Each case of `test`.
    pub fn all(rules: Rules, test: &'a [Case]) -> Vec<Self> {
        test.iter().zip(1..).map(|(case, number)| Self::new(rules, case, number)).collect()
    }

    /// How `answer` compares, if it is printed with this case `number`.
    fn compare(&self, mut answer: Answer, number: u64) -> Prediction {
        let listing = self.rules.statement().asks.routes;
        if listing == Listing::Sole && answer.count != 1 {
            answer.routes.clear();
        }
        let right = &self.answers[0].0;
        let has_choice = listing == Listing::First && answer.count > 1.into();
        if listing == Listing::First && answer.moves == right.moves {
            if self.lists_a_shortest_route(&answer) {
                answer.routes.clone_from(&right.routes);
            } else if has_choice {
                return Prediction::Unknown;
            }
        }
        match self.compare_text(self.rules.spell(self.case, number, &answer)) {
            Prediction::Text(_) if has_choice => Prediction::Wrong,
            prediction => prediction,
        }
    }

    fn compare_text(&self, text: Vec<u8>) -> Prediction {
        let is_right = self.answers.iter().any(|(_, right)| words(right).eq(words(&text)));
        if is_right { Prediction::Right } else { Prediction::Text(text) }
    }

    fn lists_a_shortest_route(&self, answer: &Answer) -> bool {
        let Some(route) = answer.routes.iter().next() else { return false };
        self.answers[0].0.moves == Some(route.len() as u32 - 1)
            && is_route(self.rules.under(self.rules.landings()[0]), self.case, route)
    }
}

impl Prediction {
    pub fn is_wrong(&self) -> bool {
        !matches!(self, Self::Right | Self::Unknown)
    }
}

impl FaultySolver {
    /// At the start of a test.
    pub fn new(effect: Effect, landing: Landing) -> Self {
        Self { effect, landing, before: None }
    }

    /// What it prints for the next case of its test, or for the first of a new one.
    pub fn predict(&mut self, solved: &Solved<'_>) -> Prediction {
        let Solved { rules, number, .. } = *solved;
        let statement = rules.statement();
        let rule = rules.landings().iter().position(|&it| it == self.landing).unwrap_or(0);
        let right = &solved.answers[rule].0;
        let before = self.before.take().filter(|_| number > 1);
        let mut case = solved.case.clone();
        case.board.set_landing(self.landing);
        let size = case.size();

        let mut slip = None;
        let mut shift = [0, 0];
        match self.effect {
            Effect::Breaks(breaks) if breaks(statement, &case, right) => return Prediction::Wrong,
            Effect::Breaks(_) => return Prediction::Right,
            Effect::Prints(text) => {
                let text = text(right, number);
                return text.map_or(Prediction::Right, |text| solved.compare_text(text.into()));
            }
            Effect::Renumbers(other) => return solved.compare(right.clone(), other(number)),
            Effect::Reorders(change) => {
                let mut order = statement.asks.order.unwrap_or(case.piece().jumps()).to_vec();
                change(&mut order);
                let routes = first_route(&case, &order).into_iter().collect();
                let answer = Answer { routes, ..right.clone() };
                return solved.compare_text(rules.spell(&case, number, &answer));
            }
            Effect::Misreads(change) => change(statement, &mut case),
            Effect::Margins { before, after } => {
                let side =
                    |side: u16, axis: usize| side.saturating_add_signed(before[axis] + after[axis]);
                case.board.set_size(Size::new(side(size.width, 0), side(size.height, 1)));
                shift = before;
            }
            Effect::Clips(most) => {
                let most = most(statement);
                case.board
                    .set_size(Size::new(size.width.min(most.width), size.height.min(most.height)));
            }
            Effect::Jumps(change) => change_jumps(&mut case, change),
            Effect::Lacks(place) => {
                let jumps = case.piece().jumps();
                let lost = jumps.get(place).or(jumps.last()).copied();
                change_jumps(&mut case, |jump| Some(jump).filter(|&jump| Some(jump) != lost));
            }
            Effect::Slips(Slip::ShortQueue)
                if size.area() < statement.sizes.most().area() * 5 / 6 => {}
            Effect::Slips(it) => slip = Some(it),
            Effect::Keeps(leak) => before.iter().for_each(|(before, _)| leak(before, &mut case)),
            Effect::Reports(_) | Effect::Remembers(_) => {}
        }
        if shift_cells(&mut case, shift).is_none() {
            return Prediction::Wrong;
        }

        let is_same_search =
            slip.is_none() && case.query == *rules.under(self.landing).query(solved.case);
        let answer =
            if is_same_search { Some(right.clone()) } else { slip_or_engine(rules, &case, slip) };
        let Some(answer) = answer else { return Prediction::Unknown };
        let Some(mut answer) = shift_back(answer, case.size(), size, shift) else {
            return Prediction::Wrong;
        };
        match (self.effect, &before) {
            (Effect::Reports(change), _) => change(&case, &mut answer),
            (Effect::Remembers(leak), Some((_, before))) => leak(before, &mut answer),
            _ => {}
        }
        if matches!(self.effect, Effect::Keeps(_) | Effect::Remembers(_)) {
            self.before = Some((case, answer.clone()));
        }
        if answer == *right {
            return Prediction::Right;
        }
        // A solver that miscounts prints whichever route it happens to find.
        let miscounts = matches!(self.effect, Effect::Reports(_) | Effect::Slips(_))
            && statement.asks.routes == Listing::Sole
            && answer.count == 1
            && right.count != 1;
        if miscounts && solved.lists_a_shortest_route(&answer) {
            return Prediction::AnyRoute;
        }
        solved.compare(answer, number)
    }
}

/// Gives the piece of `case` what `change` makes of each of its jumps.
pub(crate) fn change_jumps(case: &mut Case, change: impl Fn(Jump) -> Option<Jump>) {
    let piece = Piece::new(case.piece().jumps().iter().copied().filter_map(change));
    case.board.set_piece(piece);
}

/// The shortest route of `query` whose jumps come first in `order`.
fn first_route(query: &Query, order: &[Jump]) -> Option<Vec<Cell>> {
    let routes = query.solve();
    routes.moves()?;
    let edges = HashSet::<_>::from_iter(routes.edges());
    let onward = |&cell: &Cell| {
        let mut landings = order.iter().filter_map(|jump| query.size().offset(cell, jump.step));
        landings.find(|&next| edges.contains(&(cell, next)))
    };
    Some(successors(Some(query.from), onward).collect())
}

/// What the statement asks, but with both a count and a route wherever a route may be printed.
fn wants(rules: Rules) -> Wants {
    let asks = rules.statement().asks;
    match asks.routes {
        Listing::Sole | Listing::First => Wants { count: true, routes: Listing::First, ..asks },
        Listing::All => Wants { count: true, ..asks },
        Listing::None => asks,
    }
}

/// The answer to `query`, by the engine if it can give it.
pub(super) fn slip_or_engine(rules: Rules, query: &Query, slip: Option<Slip>) -> Option<Answer> {
    let is_between = |leg: i16, step: i16| (step.min(0)..=step.max(0)).contains(&leg);
    let is_usual = |&Jump { step, leg }: &Jump| {
        leg.is_none_or(|leg| is_between(leg.0, step.0) && is_between(leg.1, step.1))
    };
    if slip.is_none() && query.piece().jumps().iter().all(is_usual) {
        return Some(solve(query, wants(rules)));
    }
    slip::search(query, wants(rules), slip, rules.statement().sizes.most().area())
}

/// Moves the cells of `case`, and drops the blockers that are then off its board. It is `None` if
/// an end is.
fn shift_cells(case: &mut Case, [dx, dy]: [i16; 2]) -> Option<()> {
    let size = case.size();
    let shifted = |cell| size.offset(cell, (dx, dy));
    case.from = shifted(case.from)?;
    case.to = shifted(case.to)?;
    case.board.blockers_mut().retain_mut(|cell| shifted(*cell).map(|to| *cell = to).is_some());
    Some(())
}

/// `answer`, which was found on a board of size `searched` with shifted cells, in the cells of the
/// case's board. It is `None` if a route leaves that board.
fn shift_back(
    mut answer: Answer,
    searched: Size,
    size: Size,
    [dx, dy]: [i16; 2],
) -> Option<Answer> {
    if searched == size && [dx, dy] == [0, 0] {
        return Some(answer);
    }
    let back = |route: &[Cell]| route.iter().map(|&cell| size.offset(cell, (-dx, -dy))).collect();
    let routes: Option<Vec<Vec<_>>> = answer.routes.iter().map(back).collect();
    // The one route that is listed beside a count of many is not printed.
    let is_printed = answer.count <= 1.into() || answer.routes.iter().nth(1).is_some();
    answer.routes = routes.or((!is_printed).then(Vec::new))?.into_iter().collect();
    if !answer.table.is_empty() {
        let distance = |cell| answer.table[searched.index(searched.offset(cell, (dx, dy))?)];
        answer.table = size.cells().map(distance).collect();
    }
    Some(answer)
}
