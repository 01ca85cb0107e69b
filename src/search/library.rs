//! Searches for a caller that has no [`Searcher`] at hand. They use one that belongs to the thread.

use std::cell::RefCell;
use std::fmt;

use super::searcher::{PAIRS, Question, Searcher};
use crate::board::answer::{Answer, Count, Wants};
use crate::board::{Board, Cell, Query, QueryError, Size};
#[cfg(any(test, feature = "cli"))]
use {super::dedicated, crate::board::Landing};

#[inline]
pub(super) fn with_searcher<T>(mut work: impl FnMut(&mut Searcher) -> T) -> T {
    thread_local!(static SEARCHER: RefCell<Searcher> = RefCell::default());
    // While the thread ends, its searcher may be gone already.
    let done = SEARCHER.try_with(|searcher| work(&mut searcher.borrow_mut()));
    done.unwrap_or_else(|_| work(&mut Searcher::new()))
}

/// Makes the calling thread's searches run the kernel `level`.
#[cfg(feature = "cli")]
pub(crate) fn use_level(level: crate::kernel::Level) {
    with_searcher(|searcher| *searcher = Searcher::with_level(level));
}

/// The length and the number of one query's shortest routes under `landing`; the number saturates.
/// It is what a search for hard cases asks, over and over.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn measure(query: &Query, landing: Landing) -> (Option<u32>, u64) {
    dedicated::measure(query, landing).unwrap_or_else(|| {
        let other = (query.board.landing() != landing).then(|| query.clone().landing(landing));
        let question = Question::of(other.as_ref().unwrap_or(query));
        with_searcher(|searcher| searcher.measure(question))
    })
}

impl Query {
    /// The length of a shortest route, or `None` if there is no route. That alone is found much
    /// sooner than by [`solve`](Self::solve).
    ///
    /// ```
    /// use canter::{Cell, Piece, Query, Size};
    ///
    /// //  2  2 1 4
    /// //  1  3 . 1
    /// //  0  S 3 2
    /// let to = |x, y| Query::new(Size::new(3, 3), Piece::KNIGHT, Cell::new(0, 0), Cell::new(x, y));
    /// assert_eq!(to(2, 2)?.moves(), Some(4));
    /// assert_eq!(to(1, 1)?.moves(), None);
    /// # Ok::<(), canter::QueryError>(())
    /// ```
    pub fn moves(&self) -> Option<u32> {
        with_searcher(|searcher| searcher.distance(Question::of(self)))
    }

    /// The distance of each cell from the start, by [`Size::index`].
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn distances(&self) -> Vec<Option<u32>> {
        with_searcher(|searcher| searcher.table(Question::of(self)))
    }
}

impl Board {
    /// The length of a shortest route, or `None` if there is no route.
    ///
    /// # Errors
    ///
    /// If an end is off the board.
    pub fn moves(&self, from: Cell, to: Cell) -> Result<Option<u32>, QueryError> {
        let question = Question::on(self, from, to)?;
        Ok(with_searcher(|searcher| searcher.distance(question)))
    }

    /// The distance of every cell from `from`.
    ///
    /// # Errors
    ///
    /// If `from` is off the board.
    pub fn distances(&self, from: Cell) -> Result<Distances, QueryError> {
        let question = Question::on(self, from, from)?;
        let table = with_searcher(|searcher| searcher.table(question));
        Ok(Distances { size: self.size(), table })
    }

    /// What [`moves`](Self::moves) gives for each start and end in `pairs`, in order. Pairs with
    /// the same start or the same end share a search.
    ///
    /// It runs on the calling thread. To use more, give each a part of the slice.
    ///
    /// # Errors
    ///
    /// If an end is off the board. Nothing is searched then.
    pub fn moves_of_pairs(&self, pairs: &[(Cell, Cell)]) -> Result<Vec<Option<u32>>, QueryError> {
        self.admit_pairs(pairs)?;
        let mut moves = Vec::with_capacity(pairs.len());
        with_searcher(|searcher| {
            pairs
                .chunks(PAIRS)
                .for_each(|it| moves.extend_from_slice(searcher.moves_of_pairs(self, it)));
        });
        Ok(moves)
    }

    /// How many routes are shortest for each of `pairs`, in order. It works and fails as
    /// [`moves_of_pairs`](Self::moves_of_pairs) does.
    ///
    /// ```
    /// use canter::{Board, Cell, Piece, Size};
    ///
    /// let (a1, b3, h8) = (Cell::new(0, 0), Cell::new(1, 2), Cell::new(7, 7));
    /// let board = Board::new(Size::CHESS, Piece::KNIGHT)?;
    /// assert_eq!(board.counts_of_pairs(&[(a1, b3), (a1, h8)])?, [1, 108]);
    /// assert_eq!(board.routes_of_pairs(&[(a1, b3)])?, [Some(vec![a1, b3])]);
    /// # Ok::<(), canter::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an end is off the board.
    pub fn counts_of_pairs(&self, pairs: &[(Cell, Cell)]) -> Result<Vec<Count>, QueryError> {
        self.answer_pairs(pairs, Wants::COUNT, |answer| answer.count.clone())
    }

    /// The first shortest route in sorted order for each of `pairs`, or `None` where there is no
    /// route. It works and fails as [`moves_of_pairs`](Self::moves_of_pairs) does.
    ///
    /// # Errors
    ///
    /// If an end is off the board.
    pub fn routes_of_pairs(
        &self,
        pairs: &[(Cell, Cell)],
    ) -> Result<Vec<Option<Vec<Cell>>>, QueryError> {
        self.answer_pairs(pairs, Wants::FIRST, |answer| answer.route().map(Vec::from))
    }

    fn answer_pairs<T>(
        &self,
        pairs: &[(Cell, Cell)],
        wants: Wants,
        part: impl Fn(&Answer) -> T,
    ) -> Result<Vec<T>, QueryError> {
        self.admit_pairs(pairs)?;
        let mut parts = Vec::with_capacity(pairs.len());
        let mut most = PAIRS;
        with_searcher(|searcher| {
            while let Some(pairs) = pairs[parts.len()..].chunks(most).next() {
                let answers = searcher.search_pairs(self, pairs, wants);
                parts.extend(answers.iter().map(&part));
                most = PAIRS.min(2 * answers.len());
            }
        });
        Ok(parts)
    }
}

/// The distance of every cell of a board from one start: see [`Board::distances`].
///
/// ```
/// use canter::{Board, Cell, Piece, Size};
///
/// //  2  2 1 4
/// //  1  3 . 1
/// //  0  S 3 2
/// //     0 1 2
/// let distances = Board::new(Size::new(3, 3), Piece::KNIGHT)?.distances(Cell::new(0, 0))?;
/// assert_eq!(distances.get(Cell::new(2, 2)), Some(4));
/// assert_eq!(distances.get(Cell::new(1, 1)), None);
/// assert_eq!(distances.iter().filter_map(|(_, moves)| moves).sum::<u32>(), 16);
/// # Ok::<(), canter::QueryError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Distances {
    size: Size,
    /// By [`Size::index`].
    table: Vec<Option<u32>>,
}

impl Distances {
    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The length of a shortest route to `cell`, or `None` if no route leads there. None leads off
    /// the board.
    pub fn get(&self, cell: Cell) -> Option<u32> {
        self.size.contains(cell).then(|| self.table[self.size.index(cell)])?
    }

    /// Each cell in sorted order, with its distance.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Option<u32>)> {
        self.size.cells().zip(self.table.iter().copied())
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
