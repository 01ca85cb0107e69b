//! What a suite should contain.
//!
//! A catalogue knows only the mistakes that someone thought of. The other goals are after the
//! rest: each makes an answer depend on one limit, cell or jump, so that a program which is wrong
//! about that one thing fails.

use std::cmp::Ordering;

use crate::board::{Cell, Jump, Size};

/// What a cell is to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum CellUse {
    Start,
    End,
    /// Between the ends of a shortest route.
    Step,
    /// That, on a route which the answer prints.
    PrintedStep,
    /// The leg, and so free, of a jump of a shortest route.
    Leg,
    /// A blocker without which the answer would be another.
    Blocker,
    /// A cell of a grid on which a blocker would make the answer another.
    Free,
}

/// A number in a case that the statement limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Quantity {
    Width,
    Height,
    Blockers,
    /// One of the two sides of a jump, where a case names its piece.
    Leap(usize),
    /// The spare number at this place.
    Spare(usize),
}

/// Where a value lies in its range: `Less` at the first, `Greater` at the last.
type Place = Ordering;

/// One thing that some case should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    /// The fault of this name fails.
    Kills(&'static str),
    /// This is the least or the greatest that any known case has.
    Limit(Quantity, Place),
    /// Both sides are, as far as that goes together.
    Shape([Place; 2]),
    /// An end is first or last along this coordinate, on the largest board.
    LargestEdge(CellUse, usize, Place),
    /// With the fewest blockers, from this corner to the opposite one: where a search that tries
    /// every route takes longest.
    OpenBoard(Cell),
    SameEnds,
    NoRoute,
    /// The answer depends on a cell that a grid draws with this mark.
    Mark(CellUse, u8),
    /// A corner, an edge or the inside has this use.
    Zone(CellUse, [Place; 2]),
    /// The answer would be another without this jump.
    NeedsJump(Jump),
    /// The answer would be another if this jump had no leg.
    NeedsLeg(Jump),
    /// Whoever traces a printed route back by distances alone may take this jump, which is barred.
    Decoy(Jump),
    /// The first route goes on to the first of these steps, where the second is as short.
    Tie([(i16, i16); 2]),
    /// Of the most blockers, the first or the last in the list matters.
    Crowd(Place),
    /// Or the one at this place.
    InCrowd(usize),
    OneMove,
    /// Two moves, by this many routes.
    TwoMoves(u64),
    /// How the end compares with the start in each coordinate: `Equal` is a shared row or column.
    Bearing([Ordering; 2]),
    /// Met by longer routes too, so the longest known is worth the most.
    MovesAtLeast(u32),
    PrintedMovesAtLeast(u32),
    /// As many moves, or routes, as any known case has.
    MostMoves,
    MostRoutes,
    /// Where the other end is fixed, a cell that is further from it than it looks.
    Detour(Cell),
    /// Or one that is close to it.
    Near(Cell),
    Moves(u32),
    /// The number of routes, if it is small.
    Routes(u64),
    /// Or else the number of its bits.
    RouteBits(u32),
    Blockers(usize),
    Size(Size),
    PrintedJump(Jump),
    X(CellUse, u16),
    Y(CellUse, u16),
    Cell(CellUse, Cell),
    /// This jump is part of a shortest route.
    Leap(Cell, Cell),
    /// When all else is met, any other ends are still worth a test.
    Ends(Cell, Cell),
}

/// The uses that make an answer depend on a cell.
pub(super) const MAIN_USES: [CellUse; 3] = [CellUse::Step, CellUse::Leg, CellUse::Blocker];

/// The weight of giving one cell one of those.
pub(super) const CELL_WEIGHT: u64 = 1 << 13;

impl Goal {
    /// No number of lesser goals that one case can meet outweighs a fault or a limit.
    pub fn weight(self) -> u64 {
        match self {
            Self::Kills(_) => 1 << 48,
            Self::Limit(..)
            | Self::LargestEdge(..)
            | Self::OpenBoard(_)
            | Self::SameEnds
            | Self::NoRoute
            | Self::Mark(..)
            | Self::Tie(_)
            | Self::MostMoves => 1 << 36,
            Self::Shape(_)
            | Self::Zone(..)
            | Self::NeedsJump(_)
            | Self::NeedsLeg(_)
            | Self::Decoy(_)
            | Self::Crowd(_)
            | Self::OneMove
            | Self::TwoMoves(_)
            | Self::Bearing(_)
            | Self::MovesAtLeast(_)
            | Self::PrintedMovesAtLeast(_)
            | Self::MostRoutes
            | Self::Detour(_)
            | Self::Routes(2) => 1 << 24,
            Self::Cell(cell_use, _) if MAIN_USES.contains(&cell_use) => CELL_WEIGHT,
            Self::Moves(_) | Self::Routes(_) | Self::RouteBits(_) => 1 << 9,
            Self::Near(_) | Self::PrintedJump(_) | Self::Size(_) => 1 << 8,
            Self::InCrowd(_) | Self::Blockers(_) | Self::X(..) | Self::Y(..) => 1 << 6,
            Self::Cell(..) => 1 << 3,
            Self::Leap(..) => 1 << 2,
            Self::Ends(..) => 1,
        }
    }
}
