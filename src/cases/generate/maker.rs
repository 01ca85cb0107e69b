//! How each profile makes a case.

use std::iter::successors;
use std::sync::Arc;

use super::hard::{Hardness, Walk, is_fair_and_as_hard};
use super::profile::Profile;
use super::scope::{Scope, ShuffledCells};
use super::{distance, edge};
use crate::board::{Cell, Size};
use crate::cases::random::Random;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::cases::vary::{Symmetry, put_loose_end};
use crate::problem::{Case, Stance};

/// The changes that a walk tries in all.
const WALK_STEPS: usize = 256;
/// A blend takes a case from a walk after every few.
const STRIDE: usize = 4;
/// It draws on this many walks of a kind at once, so that neighbours have little in common.
const WALKS: usize = 8;

/// Cases from one stream of random choices. Each function that makes one leaves it in `case`, and
/// returns whether it succeeded.
pub(super) struct CaseMaker {
    scope: Arc<Scope>,
    rules: Rules,
    random: Random,
    shuffled: ShuffledCells,
    /// How often a rare kind of case is tried for.
    tries: usize,
    /// By [`Hardness`]: the walks under way.
    walks: [Vec<Walk>; 2],
    pub case: Case,
}

impl CaseMaker {
    pub fn new(scope: &Arc<Scope>, random: Random) -> Self {
        Self {
            scope: scope.clone(),
            rules: scope.rules,
            random,
            shuffled: ShuffledCells::default(),
            tries: scope.tries(1 << 24).clamp(32, 4096),
            walks: Default::default(),
            case: scope.empty(scope.sizes.least()),
        }
    }

    #[inline]
    pub fn make(&mut self, profile: Profile) -> bool {
        match profile {
            Profile::Mixed => self.blend(),
            Profile::Uniform => self.retry(Self::uniform),
            Profile::Long => self.far_apart() || self.hardest(Hardness::Moves),
            Profile::Many => self.hardest(Hardness::Routes),
            Profile::Unique => self.retry(Self::unique),
            Profile::Edge => self.retry(Self::edge),
            Profile::Unreachable => self.retry(Self::unreachable),
        }
    }

    pub fn make_with_moves(&mut self, moves: u32) -> bool {
        let found = distance::with_moves(&self.scope, moves, &mut self.shuffled, &mut self.random);
        found.map(|case| self.case = case).is_some()
    }

    /// Makes a case with `make` and [decorates](super::scope::Scope::decorate) it, again and again
    /// until a test can hold it.
    #[inline]
    pub fn decorated(&mut self, evenly: bool, make: impl Fn(&mut Self) -> bool) -> bool {
        for _ in 0..self.tries {
            if !make(self) {
                return false;
            }
            self.scope.decorate(&mut self.case, evenly, &mut self.random);
            if self.scope.can_write(&self.case) {
                return true;
            }
        }
        false
    }

    #[inline]
    fn retry(&mut self, attempt: impl Fn(&mut Self) -> bool) -> bool {
        (0..self.tries).any(|_| attempt(self))
    }

    /// Mostly plain and edge cases, and some that fill the gap between those and the hardest.
    fn blend(&mut self) -> bool {
        let rules = self.rules;
        let may_be_hard = self.scope.gap.is_none();
        let may_walk = may_be_hard && rules.has_blockers();
        let made = match self.random.below(16) {
            0..4 => self.retry(Self::edge),
            4..6 if may_be_hard && rules.asks_routes() => self.unique() || self.unique(),
            6 if may_be_hard => self.far_apart() || self.on_a_walk(Hardness::Moves),
            7 if may_be_hard && rules.asks_routes() => self.on_a_walk(Hardness::Routes),
            8..10 if may_walk => self.on_a_walk(Hardness::Moves),
            10 if may_walk && rules.asks_routes() => self.on_a_walk(Hardness::Routes),
            11 if rules.statement().no_route == Stance::Answered => self.unreachable(),
            _ => false,
        };
        made || self.retry(Self::plain)
    }

    #[inline]
    fn deal(&mut self, size: Size, percent: usize) -> bool {
        self.scope.deal(&mut self.case, size, percent, &mut self.shuffled, &mut self.random)
    }

    #[inline]
    fn uniform(&mut self) -> bool {
        let size = self.scope.size(&mut self.random);
        let is_route_promised = self.rules.statement().no_route == Stance::Excluded;
        self.deal(size, 100) && !(is_route_promised && self.rules.lacks_needed_route(&self.case))
    }

    /// A random fair case, not so crowded that it seldom has a route.
    fn plain(&mut self) -> bool {
        let size = self.scope.size(&mut self.random);
        self.deal(size, 60) && self.rules.is_fair_if_tidy(&self.case)
    }

    fn edge(&mut self) -> bool {
        edge::random(&self.scope, &mut self.case, &mut self.random)
    }

    /// On an empty board, the longest routes are those between far corners.
    fn far_apart(&mut self) -> bool {
        let rules = self.rules;
        !rules.has_blockers()
            && (0..8).any(|_| {
                edge::far_apart(&self.scope, &mut self.case, &mut self.random);
                if rules.always_has_route() {
                    return !rules.has_unanswered_same_ends(&self.case)
                        && rules.is_fair_if_tidy(&self.case);
                }
                let floor = self.scope.hardest(Hardness::Moves).floor;
                rules.is_tidy(&self.case)
                    && Hardness::Moves.score(rules, &self.case, floor).is_some()
            })
    }

    /// The end of a whole walk.
    fn hardest(&mut self, hardness: Hardness) -> bool {
        let Some(mut walk) = self.scope.hardest(hardness).walk_near(&mut self.random) else {
            return false;
        };
        walk.advance(self.rules, WALK_STEPS, &mut self.random);
        self.case = walk.case;
        self.disguise();
        true
    }

    /// The next case of one of the walks under way. Now and then that walk ends.
    fn on_a_walk(&mut self, hardness: Hardness) -> bool {
        if self.walks[hardness as usize].len() < WALKS {
            let Some(mut walk) = self.start(hardness) else { return false };
            // So that it is no longer the case that many others start from.
            walk.advance(self.rules, WALK_STEPS / 8, &mut self.random);
            self.walks[hardness as usize].push(walk);
        }
        let walks = &mut self.walks[hardness as usize];
        let which = self.random.below(walks.len());
        walks[which].advance(self.rules, STRIDE, &mut self.random);
        self.case = walks[which].case.clone();
        if self.random.one_in(WALK_STEPS / STRIDE) {
            walks.swap_remove(which);
        }
        self.disguise();
        true
    }

    /// A walk near the hardest cases, down from them, or up from a random one.
    fn start(&mut self, hardness: Hardness) -> Option<Walk> {
        match self.random.below(if self.rules.has_blockers() { 3 } else { 1 }) {
            0 => self.scope.hardest(hardness).walk_near(&mut self.random),
            1 => self.scope.hardest(hardness).walk_down(&mut self.random),
            _ => (0..self.tries).find_map(|_| {
                let size = self.scope.small_size(&mut self.random);
                self.deal(size, 60).then(|| Walk::up_from(self.rules, hardness, &self.case))?
            }),
        }
    }

    /// Turns the case and shuffles its blockers, which leaves it as hard.
    fn disguise(&mut self) {
        Symmetry::random(&mut self.random).apply(self.rules, &mut self.case);
        self.random.shuffle(self.case.board.blockers_mut());
    }

    /// The farther of two places for the loose end at which one route alone is shortest.
    fn unique(&mut self) -> bool {
        let rules = self.rules;
        let has_board =
            if rules.has_blockers() { self.on_a_walk(Hardness::Moves) } else { self.plain() };
        if !has_board {
            return false;
        }
        let board = &self.case;
        let random = &mut self.random;
        let tries = if board.size().area() <= SMALL_AREA { 64 } else { 4 };
        let ends = (0..tries).map(|_| place_for_one_route(rules, board, random));
        let two = with_one_route(rules, board, ends).take(2);
        two.max_by_key(|&(moves, _)| moves).map(|(_, case)| self.case = case).is_some()
    }

    /// Blockers that happen to cut every route, or that wall an end in; or a board too small for
    /// the piece.
    fn unreachable(&mut self) -> bool {
        let mut size = self.scope.size(&mut self.random);
        if !self.rules.has_blockers() && self.random.one_in(2) {
            let least = self.scope.sizes.least();
            let more = self.random.below(2) as u16;
            let narrow = [
                Size::new(least.width + more, size.height),
                Size::new(size.width, least.height + more),
                Size::new(least.width + more, least.height + more),
            ];
            size = Some(*self.random.pick(&narrow))
                .filter(|&it| self.scope.sizes.contains(it))
                .unwrap_or(size);
        }
        if !self.deal(size, 100) {
            return false;
        }
        if self.rules.has_blockers() && self.random.one_in(16) {
            edge::wall_in(&self.scope, &mut self.case, &mut self.random);
        }
        self.rules.lacks_route(&self.case)
    }
}

/// The tidy `case` with its loose end on each of `cells` at which one route alone is shortest, and
/// that route's length.
pub(super) fn with_one_route(
    rules: Rules,
    case: &Case,
    cells: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = (u32, Case)> {
    let mut moved = case.clone();
    cells.filter(|cell| !case.blockers().contains(cell)).filter_map(move |cell| {
        put_loose_end(rules, &mut moved, cell);
        let found @ (Some(moves @ 1..), 1) = rules.measure(&moved) else { return None };
        is_fair_and_as_hard(rules, &moved, Some(found)).then(|| (moves, moved.clone()))
    })
}

/// Any cell of a small board. On a large and open one, such cells lie in straight lines of jumps
/// from the other end.
fn place_for_one_route(rules: Rules, board: &Case, random: &mut Random) -> Cell {
    let size = board.size();
    let jumps = board.piece().jumps();
    if size.area() <= SMALL_AREA || jumps.is_empty() || (rules.has_blockers() && random.one_in(2)) {
        return random.cell(size);
    }
    let jump = *random.pick(jumps);
    let (root, jump) =
        if rules.gives_end() { (board.from, jump) } else { (board.to, jump.reversed()) };
    let line = successors(Some(root), |&cell| size.offset(cell, jump.step));
    *random.pick(&Vec::from_iter(line.take(Size::MAX.width.into())))
}
