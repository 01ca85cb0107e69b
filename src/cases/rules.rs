//! What a program may be held to: the statement, and nothing that it leaves open.
//!
//! Each of these words for a case asks more than the one before:
//!
//! - **legal**: it is within the statement's limits;
//! - **tidy**: no blocker stands on an end or is listed twice, and the start is the end only if
//!   the statement answers that;
//! - **fair**: it has one answer, which the statement gives. A program is failed on no other.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;

use super::border;
use crate::board::answer::{Answer, Count, Listing, RouteList, Wants};
use crate::board::{Cell, Landing, Query, Size};
use crate::input::Reader;
use crate::problem::{Case, Format, Stance, Statement};
use crate::search::{Searcher, measure};

/// The most cells that a board may have and count as small: one that is searched in microseconds,
/// and by a plain program in about a millisecond.
pub(crate) const SMALL_AREA: usize = 400;

/// A problem, and the landing rule if the user has named one.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub format: Format,
    /// Kept at hand: to ask the format is a virtual call, and making one case asks dozens of times.
    statement: &'static Statement,
    /// The statement's rule, or else the user's.
    landing: Option<Landing>,
    /// Is canter's answer binding where the statement is silent?
    is_strict: bool,
    /// Must a fair case have no more than one shortest route?
    needs_sole_route: bool,
    /// Kept at hand too, since it takes a search.
    is_connected: bool,
}

/// A point on which a statement is silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Silence {
    SameEnds,
    BlockerOnStart,
    BlockerTwice,
    NoBlockers,
    NoRoute,
}

/// As much of an answer as it takes to compare two cases that differ only in what bars the piece.
/// The routes of one are then among those of the other, so the same length and number mean the
/// same routes.
#[derive(PartialEq, Eq)]
enum Fingerprint {
    NoRoute,
    Routes { moves: Option<u32>, count: Option<u64> },
    Table(Vec<Option<u32>>),
}

impl Rules {
    /// `landing` counts only where the statement leaves the rule open.
    pub fn new(format: Format, landing: Option<Landing>) -> Self {
        let statement = format.statement();
        Self {
            format,
            statement,
            landing: statement.landing.or(landing),
            is_strict: false,
            needs_sole_route: false,
            is_connected: statement.is_connected(),
        }
    }

    /// The same problem under one landing rule.
    #[inline]
    pub fn under(self, landing: Landing) -> Self {
        Self { landing: self.statement().landing.or(Some(landing)), ..self }
    }

    /// The same problem with no open points: each is held to canter's answer.
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self.under(self.landings()[0]) }
    }

    /// The same problem before a judge that only compares text. Where a program may print any
    /// shortest route, such a judge is fair only if there is just one.
    pub fn comparing_text(self) -> Self {
        Self { needs_sole_route: self.statement().takes_any_route(), ..self }
    }

    /// The same problem inside its [border](super::border), if it has one.
    pub fn inside(self) -> Self {
        let Some(inside) = self.statement().inside else { return self };
        Self { statement: inside, is_connected: inside.is_connected(), ..self }
    }

    #[inline]
    pub fn statement(self) -> &'static Statement {
        self.statement
    }

    /// The landing rules that a program may follow: one, or both with the default first.
    #[inline]
    pub fn landings(self) -> &'static [Landing] {
        match self.landing {
            Some(Landing::Allowed) => &[Landing::Allowed],
            Some(Landing::Blocked) => &[Landing::Blocked],
            None => &Landing::ALL,
        }
    }

    /// May a case have blockers?
    #[inline]
    pub fn has_blockers(self) -> bool {
        *self.statement().blockers.end() > 0
    }

    /// Does an answer tell the routes, and not only their length?
    #[inline]
    pub fn asks_routes(self) -> bool {
        let asks = self.statement().asks;
        asks.count || asks.routes != Listing::None
    }

    /// Does a case give its start?
    #[inline]
    pub fn gives_start(self) -> bool {
        self.statement().from.is_none()
    }

    /// Does a case give its end?
    #[inline]
    pub fn gives_end(self) -> bool {
        self.statement().to.is_none() && self.statement().has_end()
    }

    /// An end that the statement fixes, on a board of `size`: the start, if it fixes both.
    #[inline]
    pub fn fixed_end(self, size: Size) -> Option<Cell> {
        let [from, to] = self.statement().fixed_ends(size);
        from.or(to)
    }

    /// Is it known without a search that every case has a route?
    #[inline]
    pub fn always_has_route(self) -> bool {
        self.is_connected && !self.has_blockers()
    }

    /// A case with these parts, but for the ends that the statement fixes.
    pub fn case(self, size: Size, from: Cell, to: Cell, blockers: Vec<Cell>) -> Case {
        let mut case = self.statement().blank_case();
        case.board.set_size(size);
        case.board.set_landing(self.landings()[0]);
        *case.board.blockers_mut() = blockers;
        case.from = from;
        case.to = to;
        self.statement().pin_ends(&mut case);
        case
    }

    /// The fewest cases that a test may have, if it has any.
    pub fn fewest_cases(self) -> usize {
        (*self.statement().cases.start() as usize).max(1)
    }

    /// The most that it may have.
    pub fn most_cases(self) -> usize {
        usize::try_from(*self.statement().cases.end()).unwrap_or(usize::MAX)
    }

    /// `cases` as a test: repeated, if a test must have more.
    pub fn filled(self, cases: &[Case]) -> Vec<Case> {
        cases.iter().cycle().take(cases.len().max(self.fewest_cases())).cloned().collect()
    }

    /// The text of a test, laid out as the statement says.
    pub fn input(self, cases: &[Case]) -> Vec<u8> {
        let mut text = self.statement().heading(cases.len() as u64);
        cases.iter().for_each(|case| self.format.problem().write(case, &mut text));
        text.extend(self.statement().footing());
        text
    }

    /// The answers to `cases`, under the first of the [`landings`](Self::landings).
    pub fn answer(self, cases: &[Case]) -> Vec<u8> {
        let answers = cases.iter().zip(1..).map(|(case, number)| self.answer_to(case, number));
        answers.collect::<Vec<_>>().concat()
    }

    /// The answer to `case`, which has this `number` in its test, from 1.
    pub fn answer_to(self, case: &Case, number: u64) -> Vec<u8> {
        self.spell(case, number, &solve(&self.query(case), self.statement().asks))
    }

    /// The text of `answer`.
    pub fn spell(self, case: &Case, number: u64, answer: &Answer) -> Vec<u8> {
        let mut text = Vec::new();
        self.format.problem().write_answer(case, number, answer, &mut text);
        text
    }

    /// The query of `case` under the first of the landing rules.
    #[inline]
    pub fn query(self, case: &Case) -> Cow<'_, Query> {
        let landing = self.landings()[0];
        if case.board.landing() == landing {
            Cow::Borrowed(&case.query)
        } else {
            Cow::Owned(case.query.clone().landing(landing))
        }
    }

    /// The length and the number of the case's shortest routes, under the same rule.
    #[inline]
    pub fn measure(self, case: &Case) -> (Option<u32>, u64) {
        measure(case, self.landings()[0])
    }

    /// That length alone. For a case with no end, it is the greatest in its table.
    pub fn moves(self, case: &Case) -> Option<u32> {
        if self.statement().has_end() {
            self.query(case).moves()
        } else {
            self.table(case).into_iter().max()?
        }
    }

    /// The distance of every cell from the start.
    pub fn table(self, case: &Case) -> Vec<Option<u32>> {
        self.query(case).distances()
    }

    /// The ways in which `case` may go far, each as a number that grows as it does: more moves, fewer
    /// moves, more routes, more blockers, a larger board, and no route.
    pub fn extremes(self, case: &Case) -> [u64; 6] {
        let (moves, routes) =
            if self.asks_routes() { self.measure(case) } else { (self.moves(case), 0) };
        let moves = moves.map(u64::from);
        let nearness = moves.map_or(0, |moves| u64::MAX - moves);
        let [blockers, area] = [case.blockers().len(), case.size().area()].map(|it| it as u64);
        [moves.unwrap_or(0), nearness, routes, blockers, area, moves.is_none().into()]
    }

    /// About how many cells a plain program visits to answer `case`.
    pub fn effort(self, case: &Case) -> usize {
        let area = case.size().area();
        let statement = self.statement();
        // Where every board is large, a right program stops when it reaches the end.
        if statement.sizes.least().area() <= SMALL_AREA
            || statement.asks.table
            || self.has_blockers()
        {
            return area;
        }
        let gap = case.from.x.abs_diff(case.to.x).max(case.from.y.abs_diff(case.to.y));
        area.min((2 * usize::from(gap) + 8).pow(2))
    }

    fn fingerprint(self, case: &Case) -> Fingerprint {
        let asks = self.statement().asks;
        if asks.table {
            return Fingerprint::Table(self.table(case));
        }
        // A program that may print any shortest route does not tell how many there are.
        let (moves, count) = if asks.count || matches!(asks.routes, Listing::Sole | Listing::All) {
            let (moves, count) = self.measure(case);
            (moves, Some(count))
        } else {
            (self.moves(case), None)
        };
        let tells_moves = asks.moves || asks.routes > Listing::Sole || count == Some(1);
        match moves {
            None => Fingerprint::NoRoute,
            Some(moves) => Fingerprint::Routes { moves: tells_moves.then_some(moves), count },
        }
    }

    /// Would the answer be another without the blocker at `place`, under every landing rule?
    pub fn blocker_matters(self, case: &Case, place: usize) -> bool {
        let mut without = case.clone();
        without.board.blockers_mut().swap_remove(place);
        self.answers_differ(case, &without)
    }

    /// Have two cases that differ only in what bars the piece other answers, under every rule?
    pub fn answers_differ(self, one: &Case, other: &Case) -> bool {
        let differs = |rules: Self| rules.fingerprint(one) != rules.fingerprint(other);
        self.landings().iter().all(|&landing| differs(self.under(landing)))
    }

    pub fn is_legal(self, case: &Case) -> bool {
        let statement = self.statement();
        let size = case.size();
        statement.sizes.contains(size)
            && statement.blockers.contains(&case.blockers().len())
            && statement.from.is_none_or(|from| case.from == from.on(size))
            && statement.to.is_none_or(|to| case.to == to.on(size))
            && (statement.has_end() || case.to == case.from)
            && (statement.inside.is_none() || border::gaps(case).next().is_none())
            && [case.from, case.to].iter().chain(case.blockers()).all(|&cell| size.contains(cell))
    }

    pub fn is_tidy(self, case: &Case) -> bool {
        self.is_legal(case)
            && !self.has_unanswered_same_ends(case)
            && !case.blockers().contains(&case.from)
            && !case.blockers().contains(&case.to)
            && !lists_a_blocker_twice(case)
    }

    pub fn is_fair(self, case: &Case) -> bool {
        self.is_tidy(case) && !self.reads_as_end_line(case) && self.is_fair_if_tidy(case)
    }

    /// Would a program take the first line of `case` for the line that ends the cases?
    #[inline]
    pub fn reads_as_end_line(self, case: &Case) -> bool {
        self.statement().framing.end_line().is_some_and(|line| {
            let mut text = Vec::new();
            self.format.problem().write(case, &mut text);
            let mut reader = Reader::new(&text, 0, true);
            _ = reader.find_case_or(|reader| self.format.problem().claims(reader));
            reader.is_at_line(line).unwrap_or(false)
        })
    }

    /// The part of [`is_fair`](Self::is_fair) that takes a search.
    #[inline]
    pub fn is_fair_if_tidy(self, case: &Case) -> bool {
        let has_one_answer = if self.landing.is_some() {
            !self.lacks_needed_route(case)
        } else {
            let fingerprint = self.under(Landing::Blocked).fingerprint(case);
            (fingerprint != Fingerprint::NoRoute || self.statement().no_route == Stance::Answered)
                && fingerprint == self.under(Landing::Allowed).fingerprint(case)
        };
        has_one_answer && self.has_few_enough_routes(case)
    }

    /// The same, for a case that is known to have a route under the one landing rule.
    pub fn is_fair_given_a_route(self, case: &Case) -> bool {
        !(self.statement().asks.table && self.lacks_needed_route(case))
            && self.has_few_enough_routes(case)
    }

    fn has_few_enough_routes(self, case: &Case) -> bool {
        !self.needs_sole_route || self.measure(case).1 <= 1
    }

    /// Is the landing rule open, and does the answer to `case` depend on it?
    pub fn depends_on_landing(self, case: &Case) -> bool {
        let fingerprint = |landing| self.under(landing).fingerprint(case);
        self.landing.is_none() && fingerprint(Landing::Allowed) != fingerprint(Landing::Blocked)
    }

    /// Does the statement give the answer to `case` under every landing rule? A program is failed on
    /// no other.
    pub fn is_answered(self, case: &Case) -> bool {
        self.landings().iter().all(|&landing| self.under(landing).silence(case).is_none())
    }

    /// Is there any case on which the statement is silent?
    pub fn has_open_points(self) -> bool {
        let statement = self.statement();
        let leaves_same_ends = statement.same_ends != Stance::Answered && statement.has_end();
        let leaves_no_route = statement.no_route != Stance::Answered && !self.always_has_route();
        !self.is_strict && (leaves_same_ends || leaves_no_route || self.has_blockers())
    }

    /// Why the statement gives no answer to `case` under the first of the landing rules, if so.
    pub fn silence(self, case: &Case) -> Option<Silence> {
        if self.is_strict {
            None
        } else if self.has_unanswered_same_ends(case) {
            Some(Silence::SameEnds)
        } else if case.blockers().contains(&case.from) {
            Some(Silence::BlockerOnStart)
        } else if lists_a_blocker_twice(case) {
            Some(Silence::BlockerTwice)
        } else if case.blockers().len() < *self.statement().blockers.start() {
            Some(Silence::NoBlockers)
        } else {
            self.lacks_needed_route(case).then_some(Silence::NoRoute)
        }
    }

    /// Has `case` no route, though the statement has no answer for that?
    #[inline]
    pub fn lacks_needed_route(self, case: &Case) -> bool {
        self.statement().no_route != Stance::Answered
            && !(self.is_connected && case.blockers().is_empty())
            && self.lacks_route(case)
    }

    /// Is there no route to the end, or to some cell that a table tells of?
    pub fn lacks_route(self, case: &Case) -> bool {
        if self.statement().asks.table {
            self.table(case).contains(&None)
        } else {
            self.moves(case).is_none()
        }
    }

    /// Is the start of `case` its end, though the statement has no answer for that?
    #[inline]
    pub fn has_unanswered_same_ends(self, case: &Case) -> bool {
        let statement = self.statement();
        statement.same_ends != Stance::Answered && case.from == case.to && statement.has_end()
    }
}

/// What `wants` asks about `query`. The other parts of the answer are empty.
pub(crate) fn solve(query: &Query, wants: Wants) -> Answer {
    thread_local! {
        /// It keeps its tables and its memory from one query to the next.
        static SEARCHER: RefCell<Searcher> = RefCell::default();
    }
    SEARCHER.with_borrow_mut(|searcher| {
        let found = &searcher.search(&[query], wants)[0];
        // The other parts are left over from earlier queries.
        Answer {
            moves: found.moves.filter(|_| wants != Wants::TABLE),
            count: if wants.count { found.count.clone() } else { Count::default() },
            routes: if wants.routes == Listing::None {
                RouteList::default()
            } else {
                found.routes.clone()
            },
            table: if wants.table { found.table.clone() } else { Vec::new() },
        }
    })
}

fn lists_a_blocker_twice(case: &Case) -> bool {
    let mut blockers = case.blockers().to_vec();
    blockers.sort_unstable();
    blockers.windows(2).any(|pair| pair[0] == pair[1])
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} under {:?}", self.format, self.landings())
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SameEnds => "the start is the end",
            Self::BlockerOnStart => "a blocker stands on the start",
            Self::BlockerTwice => "a blocker is listed twice",
            Self::NoBlockers => "no blocker is listed",
            Self::NoRoute => "there is no route",
        })
    }
}
