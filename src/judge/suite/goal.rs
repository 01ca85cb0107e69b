//! What a suite should contain.
//!
//! A catalogue knows only the mistakes that someone thought of. The other goals are after the
//! rest: each makes an answer depend on one limit, cell or jump, so that a program which is wrong
//! about that one thing fails. A goal belongs here only if it kills a program that the others miss.

use std::cmp::Ordering;

use crate::board::{Cell, Jump, Size};

/// What a cell is to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum CellUse {
    Start,
    End,
    /// Between the ends of a shortest route.
    Step,
    /// The leg, and so free, of a jump of a shortest route.
    Leg,
    /// A blocker without which the answer would be another.
    Blocker,
    /// A cell of a grid on which a blocker would make the answer another.
    Free,
}

/// The uses that each cell of a small board should have.
pub(super) const MAIN_USES: [CellUse; 3] = [CellUse::Step, CellUse::Leg, CellUse::Blocker];

/// A number in a case or in its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Quantity {
    Width,
    Height,
    Blockers,
    /// One of the two sides of a jump, where a case names its piece.
    Leap(usize),
    /// The spare number at this place.
    Spare(usize),
    Moves,
    Routes,
    /// The moves of a route that the answer prints.
    PrintedMoves,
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
    /// An end is first or last along this coordinate, on the largest board.
    LargestEdge(CellUse, usize, Place),
    /// With the fewest blockers, from this corner to the opposite one: where a search that tries
    /// every route takes longest.
    OpenBoard(Cell),
    /// The answer depends on a cell that a grid draws with this mark.
    Mark(CellUse, u8),
    /// The first route goes on to the first of these steps, where the second is as short.
    Tie([(i16, i16); 2]),
    /// A corner, an edge or the inside has this use.
    Zone(CellUse, [Place; 2]),
    /// The answer would be another without this jump.
    NeedsJump(Jump),
    /// The answer would be another if this jump had no leg.
    NeedsLeg(Jump),
    /// Whoever traces a printed route back by distances alone may take this jump, which is barred.
    Decoy(Jump),
    /// Of the most blockers, the first or the last in the list matters.
    Crowd(Place),
    /// Two moves, by this many routes.
    TwoMoves(u64),
    /// How the end compares with the start in each coordinate: `Equal` is a shared row or column.
    Direction([Ordering; 2]),
    /// Where the other end is fixed, a near cell that is further from it than it looks.
    Detour(Cell),

    /// This cell has one of the [`MAIN_USES`].
    Cell(CellUse, Cell),

    Moves(u32),
    /// An end has this value in this coordinate.
    Line(CellUse, usize, u16),
    /// When all else is met, a case with other ends, another size or another number of blockers is
    /// still worth a test.
    Another([Cell; 2], Size, usize),
}

impl Goal {
    /// The weight of giving one cell one use.
    pub const CELL_WEIGHT: u64 = 1 << 8;

    /// No number of goals that one case can meet outweighs one of a higher tier.
    pub fn weight(self) -> u64 {
        match self {
            Self::Kills(_) => 1 << 40,
            Self::Cell(..) => Self::CELL_WEIGHT,
            Self::Moves(_) | Self::Line(..) | Self::Another(..) => 1,
            _ => 1 << 24,
        }
    }
}
