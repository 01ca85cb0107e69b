//! The door: queries in, answers out.

use std::sync::LazyLock;
use std::{fmt, ptr};

use super::batch::Batch;
use super::grid::{Flood, Graph, TiledBoard};
use super::lookup::{Answers, Store};
use super::packed::{Left, Packed};
use super::{dedicated, formula, queue};
use crate::block::{Form, SMALL_CAPACITY};
use crate::board::answer::{Answer, Wants};
use crate::board::grid::Tiles;
use crate::board::tables::Tables;
use crate::board::{Board, Cell, Landing, Piece, Query, QueryError, Size};
use crate::error::Error;
use crate::kernel::{Kernel, Level, dispatch, stage};

/// Answers many queries at a time, each on a board of its own.
///
/// It picks the fastest method for each query. Boards of up to 128 cells are searched several at
/// once, in the lanes of a vector; that is fastest when neighbouring queries have the same size,
/// piece and landing rule. A searcher keeps its memory from call to call, so use one for all the
/// queries of a thread, and give it some hundreds at a time.
///
/// Neighbouring queries on clones of one [`Board`] share its tables, as in [`Board::moves_of_pairs`].
///
/// ```
/// use canter::{Cell, Piece, Query, Searcher, Size};
///
/// //  3  . . . E      . . . E      . . . E
/// //  2  . 1 . .      . 1 . .      . . . .
/// //  1  . . 1 .      . . . .      # . . .
/// //  0  S . . .      S # . .      S # . .
/// let empty = Query::new(Size::XIANGQI, Piece::HORSE, Cell::new(0, 0), Cell::new(3, 3))?;
/// let one = empty.clone().occupied([Cell::new(1, 0)])?;
/// let two = one.clone().occupied([Cell::new(0, 1)])?;
///
/// let mut searcher = Searcher::new();
/// let answers = searcher.solve(&[empty, one, two]);
/// assert_eq!(*answers[0].count(), 2);
/// assert_eq!(answers[1].route().unwrap()[1], Cell::new(1, 2));
/// assert_eq!(answers[2].moves(), None);
/// # Ok::<(), canter::QueryError>(())
/// ```
pub struct Searcher {
    pub(super) answers: Vec<Answer>,
    /// The ends of some queries in a row that have one board.
    pairs: Vec<(Cell, Cell)>,
    /// Made when it is first needed, which it is not for most files.
    batch: LazyLock<Batch>,
    pub(super) packed: Packed,
    pub(super) left: Left,
    pub(super) large: Large,
    /// What [`moves`](Self::moves) or `moves_of_pairs` found.
    distances: Vec<Option<u32>>,
    /// The last empty board that was asked about, and its tables. Some problems have just one.
    repeated: (Board, Tables),
}

/// The bytes that a searcher's own tables may take. A problem is solved in little memory.
const REPEATED_BUDGET: usize = 2 << 20;

/// The most pairs that are looked up at a time. Those with one start or end share a search.
pub(crate) const PAIRS: usize = 8192;

/// A query that need not own its board.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub board: &'a Board,
    /// The board's tables, if it is asked many times.
    pub tables: Option<&'a Tables>,
    pub from: Cell,
    pub to: Cell,
}

impl<'a> Question<'a> {
    #[inline]
    pub fn of(query: &'a Query) -> Self {
        let &Query { ref board, from, to } = query;
        Self { board, tables: board.shared_tables(), from, to }
    }

    #[inline]
    pub fn on(board: &'a Board, from: Cell, to: Cell) -> Result<Self, QueryError> {
        Ok(Self {
            board,
            tables: Some(board.tables()),
            from: board.admit(from)?,
            to: board.admit(to)?,
        })
    }

    /// Is it known at a glance that `other` has the same board?
    #[inline]
    fn shares_board(self, other: Self) -> bool {
        match (self.tables, other.tables) {
            (Some(tables), Some(others)) if ptr::eq(tables, others) => true,
            _ => is_same_and_empty(self.board, other.board),
        }
    }

    fn tiled(self, scratch: &'a mut Tiles) -> TiledBoard<'a> {
        match self.tables {
            Some(tables) => TiledBoard::shared(self.board, tables),
            None => TiledBoard::new(self.board, scratch),
        }
    }
}

/// The ways to answer a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    #[cfg(test)]
    Formula,
    Dedicated,
    Lanes,
    Rows,
    Queue,
    Flood,
}

impl Searcher {
    /// A searcher that runs the fastest kernel that this CPU has.
    pub fn new() -> Self {
        Self::with_level(Level::best())
    }

    /// A searcher that runs `kernel`. All kernels give the same answers.
    ///
    /// # Errors
    ///
    /// If this CPU cannot run it.
    pub fn with_kernel(kernel: Kernel) -> Result<Self, Error> {
        kernel.level().map(Self::with_level).ok_or(Error::Kernel(kernel))
    }

    pub(crate) fn with_level(level: Level) -> Self {
        let board = Board::empty(Size::CHESS, Piece::KNIGHT, Landing::Blocked);
        Self {
            answers: Vec::new(),
            pairs: Vec::new(),
            batch: LazyLock::new(Batch::new),
            packed: Packed::new(level),
            left: Left::default(),
            large: Large::new(level),
            distances: Vec::new(),
            repeated: (board, Tables::new(REPEATED_BUDGET)),
        }
    }

    /// For each of `queries`, in order: its distance, the number of its shortest routes, and the
    /// first of them.
    pub fn solve(&mut self, queries: &[impl AsRef<Query>]) -> &[Answer] {
        self.search(queries, Wants::COUNT_AND_FIRST)
    }

    /// For each of `queries`, in order: the length of a shortest route, or `None` if there is no
    /// route. That alone is found sooner than by [`solve`](Self::solve).
    pub fn moves<Q: AsRef<Query>>(
        &mut self,
        queries: &[Q],
    ) -> impl ExactSizeIterator<Item = Option<u32>> + use<'_, Q> {
        self.distances.clear();
        // An answer is twelve times as large as a distance, and so many stay in the cache.
        for queries in queries.chunks(SMALL_CAPACITY) {
            self.search(queries, Wants::MOVES);
            self.distances.extend(self.answers[..queries.len()].iter().map(Answer::moves));
        }
        self.distances.iter().copied()
    }

    /// What `wants` asks about each of `queries`, in order.
    pub(crate) fn search(&mut self, queries: &[impl AsRef<Query>], wants: Wants) -> &[Answer] {
        self.answer_all(queries.len(), wants, |index| Question::of(queries[index].as_ref()))
    }

    /// The same for the first of some starts and ends on one board: for all, unless their routes
    /// are very long. The caller keeps them on the board, and gives [`PAIRS`] at most.
    pub(crate) fn search_pairs(
        &mut self,
        board: &Board,
        pairs: &[(Cell, Cell)],
        wants: Wants,
    ) -> &[Answer] {
        if wants.needs_routes() {
            self.answers.iter_mut().for_each(Answer::release);
        }
        self.make_room(pairs.len());
        let tables = board.tables();
        match self.large.look_up(board, tables, pairs, wants, Answers::Whole(&mut self.answers)) {
            0 => self.search_unshared(board, pairs, wants),
            len => &self.answers[..len],
        }
    }

    /// The distances alone of all such `pairs`.
    pub(crate) fn moves_of_pairs(
        &mut self,
        board: &Board,
        pairs: &[(Cell, Cell)],
    ) -> &[Option<u32>] {
        self.distances.resize(pairs.len(), None);
        let distances = Answers::Moves(&mut self.distances);
        if self.large.look_up(board, board.tables(), pairs, Wants::MOVES, distances) == 0 {
            self.search_unshared(board, pairs, Wants::MOVES);
            self.distances
                .iter_mut()
                .zip(&self.answers)
                .for_each(|(it, answer)| *it = answer.moves);
        }
        &self.distances
    }

    /// Answers `pairs` that the board's tables have declined: they are too few, or ask too much.
    fn search_unshared(
        &mut self,
        board: &Board,
        pairs: &[(Cell, Cell)],
        wants: Wants,
    ) -> &[Answer] {
        self.answer_all(pairs.len(), wants, |index| {
            let (from, to) = pairs[index];
            Question { board, tables: Some(board.tables()), from, to }
        })
    }

    /// The distance of one query.
    #[inline]
    pub(super) fn distance(&mut self, question: Question<'_>) -> Option<u32> {
        // One query does not fill a vector, and gains most from shifts that are constants.
        dedicated::moves(question.board, question.from, question.to)
            .unwrap_or_else(|| self.answer(question, Wants::MOVES).moves)
    }

    /// The answer to one query.
    #[inline]
    pub(super) fn answer(&mut self, question: Question<'_>, wants: Wants) -> &Answer {
        &self.answer_all(1, wants, |_| question)[0]
    }

    /// Its distance, and the number of its shortest routes, which saturates.
    #[cfg(any(test, feature = "cli"))]
    #[inline]
    pub(super) fn measure(&mut self, question: Question<'_>) -> (Option<u32>, u64) {
        if super::batch::is_small(question.board, Wants::COUNT) {
            let answer = self.answer(question, Wants::COUNT);
            return (answer.moves, answer.count.to_u64().unwrap_or(u64::MAX));
        }
        let Large { flood, tiles, graph, counts, .. } = &mut self.large;
        graph.find(flood, question.tiled(tiles), question.from, question.to);
        (graph.moves(), graph.saturating_count(counts))
    }

    /// The graph of its shortest routes.
    pub(super) fn graph(&mut self, question: Question<'_>) -> Graph {
        let Large { flood, tiles, .. } = &mut self.large;
        let mut graph = Graph::none();
        graph.find(flood, question.tiled(tiles), question.from, question.to);
        graph
    }

    /// The distance of each cell from its start, by [`Size::index`].
    pub(super) fn table(&mut self, question: Question<'_>) -> Vec<Option<u32>> {
        let mut table = Vec::new();
        self.large.table(question, &mut table);
        table
    }

    #[inline]
    fn answer_all<'a>(
        &mut self,
        len: usize,
        wants: Wants,
        question: impl Fn(usize) -> Question<'a>,
    ) -> &[Answer] {
        self.make_room(len);
        if wants.table {
            for (index, answer) in self.answers[..len].iter_mut().enumerate() {
                self.large.table(question(index), &mut answer.table);
            }
        }
        if wants.moves || wants.needs_routes() {
            let mut index = 0;
            while index < len {
                let first = question(index);
                let mut end = index + 1;
                if first.tables.is_some() || first.board.blockers().is_empty() {
                    let run = (index..len).take(PAIRS).map(&question);
                    let run = run.take_while(|&other| first.shares_board(other));
                    self.pairs.clear();
                    self.pairs.extend(run.map(|question| (question.from, question.to)));
                    end = index + self.pairs.len();
                    index += self.look_up_run(first, index, wants);
                }
                (index..end).for_each(|index| _ = self.begin(question(index), index, wants));
                index = end;
            }
            self.batch.flush(&mut self.packed, wants, &mut self.answers);
            while let Some(index) = self.batch.declined.pop() {
                self.large.answer(question(index), wants, &mut self.answers[index]);
            }
        }
        &self.answers[..len]
    }

    /// Answers `pairs` from the tables of the board of the `first`, whose answer is at `index`.
    /// Says how many.
    fn look_up_run(&mut self, first: Question<'_>, index: usize, wants: Wants) -> usize {
        let Self { pairs, answers, large, repeated, .. } = self;
        let tables = first.tables.unwrap_or_else(|| repeat(repeated, first.board));
        let mut done = 0;
        while done < pairs.len() {
            let answers = Answers::Whole(&mut answers[index + done..]);
            match large.look_up(first.board, tables, &pairs[done..], wants, answers) {
                0 => break,
                len => done += len,
            }
        }
        done
    }

    #[inline]
    pub(super) fn make_room(&mut self, answers: usize) {
        if self.answers.len() < answers {
            self.answers.resize_with(answers, Answer::default);
        }
    }

    /// Fills `answers[index]`, or leaves that to the next flush of the batch. Returns the
    /// method that it picked.
    #[inline(always)]
    fn begin(&mut self, question: Question<'_>, index: usize, wants: Wants) -> Method {
        let Question { board, from, to, .. } = question;
        let form = self.batch.push(question, index, &mut self.packed, wants, &mut self.answers);
        let answer = &mut self.answers[index];
        if let Some(form) = form {
            if form == Form::Rows { Method::Rows } else { Method::Lanes }
        } else if wants.order.is_none() && dedicated::list(board, from, to, answer) {
            Method::Dedicated
        } else {
            self.large.answer(question, wants, answer)
        }
    }

    /// The method that `question` would get now.
    #[cfg(test)]
    pub(super) fn method(&mut self, question: Question<'_>, wants: Wants) -> Method {
        self.answer(question, wants);
        let Question { board, from, to, .. } = question;
        // New tables serve no single pair, so only the formula can answer here.
        if self.large.look_up(
            board,
            &Tables::new(0),
            &[(from, to)],
            wants,
            Answers::Whole(&mut self.answers),
        ) > 0
        {
            return Method::Formula;
        }
        let method = self.begin(question, 0, wants);
        self.batch.flush(&mut self.packed, wants, &mut self.answers);
        method
    }
}

#[inline]
fn is_same_and_empty(board: &Board, other: &Board) -> bool {
    board.blockers().is_empty()
        && other.blockers().is_empty()
        && board.size() == other.size()
        && board.piece() == other.piece()
}

/// The tables that serve an empty `board` for as long as it is the last such board.
#[inline]
fn repeat<'a>((last, tables): &'a mut (Board, Tables), board: &Board) -> &'a Tables {
    if !is_same_and_empty(last, board) {
        *last = Board::empty(board.size(), board.piece().clone(), board.landing());
        *tables = Tables::new(REPEATED_BUDGET);
    }
    tables
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("kernel", &self.large.level).finish_non_exhaustive()
    }
}

/// The memory for the methods that serve a board of any size.
pub(super) struct Large {
    level: Level,
    flood: Flood,
    tiles: Tiles,
    graph: Graph,
    counts: Vec<u64>,
    stem: Vec<usize>,
}

impl Large {
    fn new(level: Level) -> Self {
        Self {
            level,
            flood: Flood::new(level),
            tiles: Tiles::default(),
            graph: Graph::none(),
            counts: Vec::new(),
            stem: Vec::new(),
        }
    }

    /// Fills the `answers` to the first of `pairs`, and says how many. It is none if `tables` do not
    /// serve them, or not yet.
    fn look_up(
        &mut self,
        board: &Board,
        tables: &Tables,
        pairs: &[(Cell, Cell)],
        wants: Wants,
        mut answers: Answers<'_>,
    ) -> usize {
        if !wants.needs_routes() && formula::serves(board) {
            let size = board.size();
            for (index, &(from, to)) in pairs.iter().enumerate() {
                answers.set_moves(index, Some(formula::moves(size, from, to)));
            }
            return pairs.len();
        }
        let make = |budget| Store::new(board, wants, budget);
        let store = Store::serves(wants).then(|| tables.store(wants, pairs.len(), make)).flatten();
        store.map_or(0, |store| {
            store.answer(board, pairs, answers, &mut |from, ends, answers| {
                if let (&[to], [answer]) = (ends, &mut *answers) {
                    let question = Question { board, tables: Some(tables), from, to };
                    return self.flood(question, wants, answer);
                }
                let board = TiledBoard::shared(board, tables);
                self.flood.moves_to_each(board, from, ends, |at, moves| answers[at].moves = moves);
            })
        })
    }

    /// Fills in all that is wanted but the table.
    pub fn answer(&mut self, question: Question<'_>, wants: Wants, answer: &mut Answer) -> Method {
        if !wants.needs_routes()
            && let Some(moves) = queue::moves(question.board, question.from, question.to)
        {
            answer.moves = moves;
            return Method::Queue;
        }
        self.flood(question, wants, answer);
        Method::Flood
    }

    /// The same by the flood.
    fn flood(&mut self, question: Question<'_>, wants: Wants, answer: &mut Answer) {
        let Question { from, to, .. } = question;
        let board = question.tiled(&mut self.tiles);
        if !wants.needs_routes() {
            answer.moves = self.flood.moves(board, from, to);
            return;
        }
        self.graph.find(&mut self.flood, board, from, to);
        answer.moves = self.graph.moves();
        if wants.needs_count() {
            answer.count = self.graph.count(&mut self.counts);
        }
        let limit = wants.routes.limit(answer.count.to_u64().unwrap_or(u64::MAX));
        answer.routes.clear();
        if let Some(jumps) = wants.order {
            self.graph.order_by(jumps);
        }
        self.graph.list(limit, &mut self.stem, &mut answer.routes);
    }

    fn table(&mut self, question: Question<'_>, table: &mut Vec<Option<u32>>) {
        let Question { board, from, .. } = question;
        if formula::serves(board) {
            return dispatch!(self.level, simd => stage!(rows, simd, formula::table(board.size(), from, table)));
        }
        table.clear();
        table.resize(board.size().area(), None);
        let board = question.tiled(&mut self.tiles);
        self.flood.distances(board, from, |cell, moves| table[cell] = Some(moves));
    }
}
