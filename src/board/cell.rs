use std::fmt;

use super::Size;

/// A cell of a board, with coordinates from 0.
///
/// Cells sort by `x`, then by `y`, which on a chessboard is the order of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The first coordinate: a chessboard's file.
    pub x: u16,
    /// The second coordinate: a chessboard's rank.
    pub y: u16,
}

impl Cell {
    /// The cell at (`x`, `y`).
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// What a jump from here to `other` adds to `x` and to `y`.
    pub(crate) fn step_to(self, other: Self) -> (i16, i16) {
        (other.x.wrapping_sub(self.x).cast_signed(), other.y.wrapping_sub(self.y).cast_signed())
    }

    /// The cell whose name is a letter and a number from 1, such as `c6` or `I10`.
    pub(crate) fn from_name(name: &[u8]) -> Option<Self> {
        let [file @ (b'a'..=b'z' | b'A'..=b'Z'), b'1'..=b'9', ..] = *name else { return None };
        let rank: u16 = str::from_utf8(&name[1..]).ok()?.parse().ok()?;
        Some(Self::new((file.to_ascii_lowercase() - b'a').into(), rank - 1))
    }

    /// The cell's name on a chessboard, such as `c6`.
    pub(crate) const fn square_name(self) -> [u8; 2] {
        [b'a' + self.x as u8, b'1' + self.y as u8]
    }

    /// The square of the chessboard that has this name.
    pub(crate) fn from_square_name(name: &[u8]) -> Option<Self> {
        Self::from_name(name).filter(|&cell| Size::CHESS.contains(cell))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl From<(u16, u16)> for Cell {
    fn from((x, y): (u16, u16)) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for (u16, u16) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}
