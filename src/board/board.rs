//! A board: everything about a question but its two ends.

use std::fmt;

use super::tables::{LazyTables, Tables};
use super::{Cell, Piece, Size};

/// May a piece land on a blocker?
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Landing {
    /// It may: blockers only bar legs.
    #[default]
    Allowed,
    /// It may not.
    Blocked,
}

impl Landing {
    pub(crate) const ALL: [Self; 2] = [Self::Allowed, Self::Blocked];

    /// The rule unless another is given. Blockers would mean nothing to a piece without legs that
    /// may land on them.
    #[inline]
    pub(crate) fn usual(piece: &Piece) -> Self {
        if piece.has_legs() { Self::Allowed } else { Self::Blocked }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Allowed => "allowed",
            Self::Blocked => "blocked",
        }
    }
}

impl fmt::Display for Landing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A size, the piece that moves, the blockers that stand, and the landing rule.
///
/// Build a board once and ask it many times. It keeps what it learns from the queries: the search
/// from each start or end that comes up often, in at most 256 MiB. Threads may share a
/// board, and its clones share its tables.
///
/// ```
/// use canter::{Board, Cell, Piece, Size};
///
/// //  2  . # .
/// //  1  . . .
/// //  0  S . E
/// //     0 1 2
/// let board = Board::new(Size::new(3, 3), Piece::KNIGHT)?.with_blockers([Cell::new(1, 2)])?;
/// let (start, end) = (Cell::new(0, 0), Cell::new(2, 0));
/// assert_eq!(board.moves(start, end)?, Some(6));
/// assert_eq!(board.solve(start, end)?.count(), 1);
/// assert_eq!(board.distances(start)?.get(Cell::new(2, 1)), Some(1));
/// assert_eq!(board.moves_of_pairs(&[(end, start), (end, Cell::new(1, 1))])?, [Some(6), None]);
/// # Ok::<(), canter::QueryError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    piece: Piece,
    blockers: Vec<Cell>,
    landing: Landing,
    /// Whatever changes another field clears these.
    tables: LazyTables,
}

impl Board {
    /// An empty board. A piece with legs may land on a blocker, and one without may not.
    ///
    /// # Errors
    ///
    /// If the board has no cells or is larger than [`Size::MAX`].
    #[inline]
    pub fn new(size: Size, piece: Piece) -> Result<Self, QueryError> {
        if size.area() == 0 || size.width > Size::MAX.width || size.height > Size::MAX.height {
            return Err(QueryError::BoardSize { size });
        }
        let landing = Landing::usual(&piece);
        Ok(Self::empty(size, piece, landing))
    }

    /// An empty board whose size is known to be in range.
    #[inline]
    pub(crate) const fn empty(size: Size, piece: Piece, landing: Landing) -> Self {
        Self { size, piece, blockers: Vec::new(), landing, tables: LazyTables::new() }
    }

    /// Puts blockers on `cells`, beside any that are there.
    ///
    /// # Errors
    ///
    /// If a cell is off the board.
    pub fn with_blockers(
        mut self,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, QueryError> {
        let cells = cells.into_iter();
        let area = self.size.area();
        self.blockers_mut().reserve(cells.size_hint().0.min(area));
        for cell in cells {
            self.blockers.push(self.admit(cell)?);
        }
        Ok(self)
    }

    /// Sets whether the piece may land on a blocker.
    #[must_use]
    pub fn with_landing(mut self, landing: Landing) -> Self {
        self.set_landing(landing);
        self
    }

    /// The board's extent.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The piece that moves.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The blockers as they were given, repeats included.
    #[inline]
    pub fn blockers(&self) -> &[Cell] {
        &self.blockers
    }

    /// May the piece land on a blocker?
    #[inline]
    pub fn landing(&self) -> Landing {
        self.landing
    }

    /// The caller keeps every blocker on the board.
    #[inline]
    pub(crate) fn blockers_mut(&mut self) -> &mut Vec<Cell> {
        self.tables.clear();
        &mut self.blockers
    }

    /// Has it kept the memory of a long list of blockers? Of many boards that are filled again and
    /// again, each would come to have that of the longest.
    #[inline]
    pub(crate) fn is_bulky(&self) -> bool {
        self.blockers.capacity() > 4096
    }

    /// The caller keeps every blocker on the board.
    #[inline]
    pub(crate) fn set_size(&mut self, size: Size) {
        self.tables.clear();
        self.size = size;
    }

    #[inline]
    pub(crate) fn set_piece(&mut self, piece: Piece) {
        self.tables.clear();
        self.piece = piece;
    }

    #[inline]
    pub(crate) fn set_landing(&mut self, landing: Landing) {
        self.tables.clear();
        self.landing = landing;
    }

    /// What is kept for a board that is asked many times.
    pub(crate) fn tables(&self) -> &Tables {
        self.tables.get()
    }

    /// The same, if it has been asked for pairs or cloned. All that have these tables are equal.
    #[inline]
    pub(crate) fn shared_tables(&self) -> Option<&Tables> {
        self.tables.if_made()
    }

    /// Checks that all starts and ends are on the board.
    pub(crate) fn admit_pairs(&self, pairs: &[(Cell, Cell)]) -> Result<(), QueryError> {
        pairs.iter().try_for_each(|&(from, to)| self.admit(from).and(self.admit(to)).map(drop))
    }

    /// `cell`, if it is on the board.
    #[inline]
    pub(crate) fn admit(&self, cell: Cell) -> Result<Cell, QueryError> {
        let size = self.size;
        if size.contains(cell) { Ok(cell) } else { Err(QueryError::OffBoard { cell, size }) }
    }
}

/// Why a [`Board`] cannot be built, or a [`Query`](crate::Query) asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The board has no cells, or is larger than [`Size::MAX`].
    #[error("a board may be from 1x1 to {}, not {size}", Size::MAX)]
    #[non_exhaustive]
    BoardSize {
        /// The board.
        size: Size,
    },
    /// A cell is not on the board.
    #[error(
        "{cell} is off the {size} board, where x is from 0 to {} and y from 0 to {}",
        size.width - 1,
        size.height - 1
    )]
    #[non_exhaustive]
    OffBoard {
        /// The cell.
        cell: Cell,
        /// The board.
        size: Size,
    },
    /// [`Boards`](crate::Boards) has not one whole board for each pair.
    #[error("{cells} cells are not one {size} board for each of {pairs} pairs")]
    #[non_exhaustive]
    BoardCount {
        /// The cells of all the boards.
        cells: usize,
        /// The size of each.
        size: Size,
        /// The number of pairs.
        pairs: usize,
    },
}
