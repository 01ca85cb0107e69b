//! The search outward from a start, and how far afield it looks.
//!
//! A search for a far end first bets that the route is hardly longer than the floor, and keeps
//! within the [bound](super::bound) for that length. If the end is found, the bet was right and
//! the distance is exact. If not, how far the search got tells what to bet next.
//!
//! Where only the distance is wanted, an even cheaper bet comes before those: that some route of
//! just the floor's length stays near the straight line. Among scattered blockers it mostly does.

use super::bound::Strip;
use super::ends::Ends;
use super::frontier::Frontier;
use super::line;
use super::plan::Plan;
use super::tiled::TiledBoard;
use crate::board::Cell;
use crate::board::grid::Slide;
use crate::kernel::{Lanes, Level, Simd, dispatch, stage};

/// A bound drops whole tiles, so it gains nothing on a route that crosses only a few.
const LEAST_BOUNDED: u32 = 12;
/// Nor does a strip, until the bound is much wider than it.
const LEAST_STRAIGHT: u32 = 40;

/// The memory of a search, which the next one uses again.
pub(in crate::search) struct Flood {
    level: Level,
    plan: Plan,
    frontier: Frontier,
    slides: Vec<Slide>,
    ends: Ends,
}

/// What a search is for.
#[derive(Clone, Copy)]
enum Aim {
    EveryCell,
    /// All of [`Flood::ends`].
    Ends,
    End(Cell),
    /// The end, in at most so many moves.
    Within(Cell, u32),
    /// The same, by a route that stays in a strip round the straight line.
    Straight(Cell, u32),
}

/// How it ended.
#[derive(PartialEq, Eq)]
enum Reached {
    Found,
    /// Every cell that can be reached was reached.
    Exhausted,
    /// It ran out of cells within the bound.
    Bounded,
}

impl Flood {
    pub fn new(level: Level) -> Self {
        let (plan, frontier, slides, ends) = Default::default();
        Self { level, plan, frontier, slides, ends }
    }

    /// The length of a shortest route.
    pub fn moves(&mut self, board: TiledBoard<'_>, from: Cell, to: Cell) -> Option<u32> {
        let floor = self.floor(board, from, to)?;
        if board.is_empty
            && line::finds(board.size, board.piece, (from, to), floor, &mut self.slides)
        {
            return Some(floor);
        }
        if floor >= LEAST_STRAIGHT
            && self.run(board, from, Aim::Straight(to, floor)) == Reached::Found
        {
            return Some(floor);
        }
        self.search(board, from, to, floor)
    }

    /// The same for each of `ends`, by one search. Calls `found` with its index and that length.
    pub fn moves_to_each(
        &mut self,
        board: TiledBoard<'_>,
        from: Cell,
        ends: &[Cell],
        mut found: impl FnMut(usize, Option<u32>),
    ) {
        self.plan.update(board.size, board.piece);
        self.ends.seek(board, from, ends);
        self.run(board, from, Aim::Ends);
        ends.iter().enumerate().for_each(|(index, &end)| found(index, self.ends.take(end)));
    }

    /// Calls `found` with the index and the distance of each cell that can be reached.
    pub fn distances(
        &mut self,
        board: TiledBoard<'_>,
        from: Cell,
        mut found: impl FnMut(usize, u32),
    ) {
        self.plan.update(board.size, board.piece);
        self.run(board, from, Aim::EveryCell);
        for moves in 0..=self.frontier.depth() {
            self.layer(moves).for_each(|cell| found(board.size.index(cell), moves));
        }
    }

    /// The length of a shortest route. Each [`layer`](Self::layer) up to that is then the cells
    /// that are on one.
    pub fn routes(&mut self, board: TiledBoard<'_>, from: Cell, to: Cell) -> Option<u32> {
        let floor = self.floor(board, from, to)?;
        let moves = self.search(board, from, to, floor)?;
        self.frontier.walk_back(&self.plan, board, to);
        Some(moves)
    }

    /// The cells at the distance `moves`, in no order.
    #[inline]
    pub fn layer(&self, moves: u32) -> impl Iterator<Item = Cell> {
        self.frontier.layer(moves)
    }

    fn floor(&mut self, board: TiledBoard<'_>, from: Cell, to: Cell) -> Option<u32> {
        self.plan.update(board.size, board.piece);
        self.plan.pace.floor(from, to).filter(|_| from == to || board.open.contains(to))
    }

    fn search(&mut self, board: TiledBoard<'_>, from: Cell, to: Cell, floor: u32) -> Option<u32> {
        let mut slack = 2;
        loop {
            let is_bounded = floor >= LEAST_BOUNDED && slack <= floor / 3;
            let goal = if is_bounded { Aim::Within(to, floor + slack) } else { Aim::End(to) };
            let outcome = self.run(board, from, goal);
            let depth = self.frontier.depth();
            match outcome {
                Reached::Found => return Some(depth),
                Reached::Exhausted => return None,
                // The slack, and what the tiles' width adds to it, was used up in `depth` moves.
                // The rest of the way is likely to use it up at the same rate.
                Reached::Bounded => slack = (2 * slack).max((slack + 4) * floor / depth),
            }
        }
    }

    fn run(&mut self, board: TiledBoard<'_>, from: Cell, goal: Aim) -> Reached {
        dispatch!(self.level, simd => stage!(flood, simd, self.run_with(simd.lanes(), board, from, goal)))
    }

    #[inline(always)]
    fn run_with<L: Lanes>(
        &mut self,
        zero: L,
        board: TiledBoard<'_>,
        from: Cell,
        goal: Aim,
    ) -> Reached {
        let Self { plan, frontier, ends, .. } = self;
        frontier.start(plan, board, from);
        let (to, limit) = match goal {
            Aim::EveryCell | Aim::Ends => (None, None),
            Aim::End(to) => (Some(to), None),
            Aim::Within(to, limit) | Aim::Straight(to, limit) => (Some(to), Some(limit)),
        };
        let strip =
            if let Aim::Straight(to, _) = goal { Strip::new(from, to) } else { Strip::EVERYWHERE };
        let mut outcome = Reached::Exhausted;
        while !to.is_some_and(|to| frontier.has_reached(to)) {
            let depth = frontier.depth();
            if matches!(goal, Aim::Ends) && !ends.note(frontier.tiles(depth), depth) {
                break;
            }
            if frontier.is_empty() {
                return outcome;
            }
            if limit == Some(depth) {
                return Reached::Bounded;
            }
            frontier.advance(zero, plan, board);
            if let Some((to, limit)) = to.zip(limit) {
                let octagon = plan.pace.octagon(to, limit - frontier.depth());
                if frontier.confine(|corner| octagon.meets(corner) & strip.meets(corner)) {
                    outcome = Reached::Bounded;
                }
            }
        }
        Reached::Found
    }
}
