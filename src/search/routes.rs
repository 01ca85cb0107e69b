//! Every shortest route of one query, for the library's callers.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::OnceLock;

use super::batch;
use super::grid::{Graph, Walk};
use super::library::with_searcher;
use super::searcher::Question;
use crate::board::answer::{Count, Wants};
use crate::board::{Board, Cell, Query, QueryError};

impl Query {
    /// Finds the shortest routes.
    pub fn solve(&self) -> Routes {
        Routes::of(Question::of(self))
    }
}

impl Board {
    /// Finds the shortest routes.
    ///
    /// # Errors
    ///
    /// If an end is off the board.
    pub fn solve(&self, from: Cell, to: Cell) -> Result<Routes, QueryError> {
        Question::on(self, from, to).map(Routes::of)
    }
}

/// Every shortest route of a [`Query`]. It takes a few bytes a cell, however many they are.
///
/// ```
/// use canter::{Cell, Piece, Query, Size};
///
/// //  3  . . . E
/// //  2  . 1 . .
/// //  1  . . 1 .
/// //  0  S . . .
/// //     0 1 2 3
/// let query = Query::new(Size::new(4, 4), Piece::KNIGHT, Cell::new(0, 0), Cell::new(3, 3))?;
/// let routes = query.solve();
/// assert_eq!(routes.moves(), Some(2));
/// assert_eq!(routes.count(), 2);
/// let middles: Vec<Cell> = routes.paths().map(|route| route[1]).collect();
/// assert_eq!(middles, [Cell::new(1, 2), Cell::new(2, 1)]);
/// # Ok::<(), canter::QueryError>(())
/// ```
#[derive(Clone)]
pub struct Routes(Found);

#[derive(Clone)]
enum Found {
    Graph(Box<Graph>),
    /// On a small board, the lanes find what most callers want several times as fast as the graph
    /// is built. So the graph waits until a second route is asked for.
    First(Box<First>),
}

#[derive(Clone)]
struct First {
    count: Count,
    /// Empty if there is none.
    route: Vec<Cell>,
    query: Query,
    graph: OnceLock<Graph>,
}

impl Routes {
    fn of(question: Question<'_>) -> Self {
        let Question { board, from, to, .. } = question;
        with_searcher(|searcher| {
            if !batch::is_small(board, Wants::COUNT_AND_FIRST) {
                return Self(Found::Graph(Box::new(searcher.graph(question))));
            }
            let answer = searcher.answer(question, Wants::COUNT_AND_FIRST);
            Self(Found::First(Box::new(First {
                count: answer.count.clone(),
                route: answer.route().unwrap_or_default().to_vec(),
                query: Query { board: board.clone(), from, to },
                graph: OnceLock::new(),
            })))
        })
    }

    /// The length of a shortest route, or `None` if there is no route.
    pub fn moves(&self) -> Option<u32> {
        match &self.0 {
            Found::Graph(graph) => graph.moves(),
            Found::First(first) => (first.route.len() as u32).checked_sub(1),
        }
    }

    /// Counts the shortest routes, exactly. From a cell to itself there is one, of no moves.
    ///
    /// ```
    /// use canter::{Cell, Piece, Query, Size};
    ///
    /// let (from, to) = (Cell::new(0, 0), Cell::new(199, 199));
    /// let count = Query::new(Size::new(200, 200), Piece::KNIGHT, from, to)?.solve().count();
    /// assert_eq!(count.to_u64(), None);
    /// assert!(count.to_string().len() > 40);
    /// # Ok::<(), canter::QueryError>(())
    /// ```
    pub fn count(&self) -> Count {
        match &self.0 {
            Found::Graph(graph) => graph.count(&mut Vec::new()),
            Found::First(first) => first.count.clone(),
        }
    }

    /// The shortest routes in sorted order, each from the start to the end. Each is found when it
    /// is asked for, in time proportional to its length.
    pub fn paths(&self) -> Paths<'_> {
        Paths { routes: self, has_given_first: false, walk: None }
    }

    /// Each jump of any shortest route, once: where it starts and where it lands.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.graph().edges()
    }

    /// Is `cell` on a shortest route?
    #[cfg(feature = "cli")]
    pub(crate) fn pass(&self, cell: Cell) -> bool {
        self.graph().contains(cell)
    }

    fn graph(&self) -> &Graph {
        match &self.0 {
            Found::Graph(graph) => graph,
            Found::First(first) => {
                let question = Question::of(&first.query);
                first.graph.get_or_init(|| with_searcher(|searcher| searcher.graph(question)))
            }
        }
    }
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").field("moves", &self.moves()).finish_non_exhaustive()
    }
}

/// The shortest routes in sorted order: see [`Routes::paths`].
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Paths<'a> {
    routes: &'a Routes,
    /// Was the first route given without the graph?
    has_given_first: bool,
    walk: Option<Walk<'a>>,
}

impl Iterator for Paths<'_> {
    type Item = Vec<Cell>;

    fn next(&mut self) -> Option<Vec<Cell>> {
        if let Found::First(first) = &self.routes.0 {
            match first.count.to_u64() {
                Some(0) => return None,
                Some(1) if self.has_given_first => return None,
                _ if self.has_given_first => {}
                _ => {
                    self.has_given_first = true;
                    return Some(first.route.clone());
                }
            }
        }
        let walk = self.walk.get_or_insert_with(|| {
            let mut walk = Walk::new(self.routes.graph(), Vec::new());
            if self.has_given_first {
                walk.advance();
            }
            walk
        });
        walk.advance().map(Vec::from_iter)
    }
}

impl FusedIterator for Paths<'_> {}

impl fmt::Debug for Paths<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paths").field("routes", self.routes).finish_non_exhaustive()
    }
}
