use std::fmt;

use super::Cell;

/// The extent of a rectangular board: `x` is below `width`, and `y` below `height`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of values of `x`.
    pub width: u16,
    /// The number of values of `y`.
    pub height: u16,
}

impl Size {
    /// The 8×8 chessboard.
    pub const CHESS: Self = Self::new(8, 8);
    /// The xiangqi board: 9 files and 10 ranks.
    pub const XIANGQI: Self = Self::new(9, 10);
    /// The largest board that a [`Query`](crate::Query) may have.
    pub const MAX: Self = Self::new(1024, 1024);

    /// A board of `width` by `height` cells.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// Is `cell` on the board?
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    pub(crate) const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The cell's place in sorted order.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.x as usize * self.height as usize + cell.y as usize
    }

    /// The inverse of [`index`](Self::index).
    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.height as usize) as u16, (index % self.height as usize) as u16)
    }

    /// Every cell, sorted.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// The cell that lies (`dx`, `dy`) from `cell`, if it is on the board.
    pub(crate) const fn offset(self, cell: Cell, (dx, dy): (i16, i16)) -> Option<Cell> {
        match (cell.x.checked_add_signed(dx), cell.y.checked_add_signed(dy)) {
            (Some(x), Some(y)) if self.contains(Cell::new(x, y)) => Some(Cell::new(x, y)),
            _ => None,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl From<(u16, u16)> for Size {
    fn from((width, height): (u16, u16)) -> Self {
        Self::new(width, height)
    }
}

impl From<Size> for (u16, u16) {
    fn from(size: Size) -> Self {
        (size.width, size.height)
    }
}
