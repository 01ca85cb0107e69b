//! An end that the statement fixes, such as the last corner of a board of any size.

use crate::board::{Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FixedCell {
    pub x: Coordinate,
    pub y: Coordinate,
}

/// How far a cell is from one edge of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coordinate {
    FromFirst(u16),
    FromLast(u16),
}

impl FixedCell {
    /// The cell that is the same on every board.
    pub const fn at(Cell { x, y }: Cell) -> Self {
        Self { x: Coordinate::FromFirst(x), y: Coordinate::FromFirst(y) }
    }

    /// The same cell, once its board has lost the outermost cells.
    pub(super) fn without_border(self) -> Self {
        let [x, y] = [self.x, self.y].map(|coordinate| match coordinate {
            Coordinate::FromFirst(margin) => Coordinate::FromFirst(margin - 1),
            Coordinate::FromLast(margin) => Coordinate::FromLast(margin - 1),
        });
        Self { x, y }
    }

    /// Where it is on a board of `size`. It is off a board that is too small for it.
    #[inline]
    pub fn on(self, size: Size) -> Cell {
        Cell::new(self.x.on(size.width), self.y.on(size.height))
    }
}

impl Coordinate {
    /// How many cells lie between it and its edge.
    pub fn margin(self) -> u16 {
        let (Self::FromFirst(margin) | Self::FromLast(margin)) = self;
        margin
    }

    #[inline]
    fn on(self, side: u16) -> u16 {
        match self {
            Self::FromFirst(margin) => margin,
            Self::FromLast(margin) => side.wrapping_sub(margin + 1),
        }
    }
}
