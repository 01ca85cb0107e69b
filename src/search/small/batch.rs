//! Queries on small boards, gathered until they fill many vectors.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::count::Counter;
use super::lanes::{NO_ROUTE, Queries, Search};
use super::layout::{BitLayout, MOST_CELLS};
use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Board, Cell, Landing, Piece, Size};
use crate::kernel::{Lanes, Level, MOST_LANES, Simd, dispatch, stage};

/// The most queries that wait in a list.
const CAPACITY: usize = 128;

/// A list is followed by a vector of empty queries, so that its last vector is whole.
const PADDED: usize = CAPACITY + MOST_LANES;

/// A *slot* is a cell's bit, plus 64 if it is in word 1. This one is in neither word.
const NO_SLOT: u8 = u8::MAX;

/// Queries of one size, piece and landing rule that wait to be searched.
pub(in crate::search) struct Batch {
    layout: BitLayout,
    landing: Landing,
    /// By the word that the end is in.
    lists: Box<[List; 2]>,
    engine: Box<dyn Engine>,
    /// The indices of the queries that were left unanswered: they may have 2⁶⁴ routes.
    pub declined: Vec<usize>,
}

/// Queries, one in each column, so that a vector of them is one load.
struct List {
    len: usize,
    blockers: [[u64; PADDED]; 2],
    /// Slots.
    starts: [u8; PADDED],
    ends: [u8; PADDED],
    /// For each query, the index of its answer, its start and its end.
    origins: [(usize, Cell, Cell); CAPACITY],
}

impl Batch {
    pub fn new(level: Level) -> Self {
        let list = || List {
            len: 0,
            blockers: [[0; _]; _],
            starts: [0; _],
            ends: [0; _],
            origins: [Default::default(); _],
        };
        Self {
            layout: BitLayout::new(Size::CHESS, &Piece::KNIGHT),
            landing: Landing::Blocked,
            lists: Box::new([list(), list()]),
            engine: dispatch!(level, simd => Box::new(Vectors::new(simd))),
            declined: Vec::new(),
        }
    }

    #[inline]
    pub fn serves(board: &Board, wants: Wants) -> bool {
        board.size().area() <= MOST_CELLS && wants.routes != Listing::All && wants.order.is_none()
    }

    /// Adds a query, whose answer is `answers[index]` by the time that [`flush`](Self::flush) ends.
    #[inline]
    pub fn push(
        &mut self,
        board: &Board,
        (from, to): (Cell, Cell),
        index: usize,
        wants: Wants,
        answers: &mut [Answer],
    ) {
        let fits = board.size() == self.layout.size && *board.piece() == self.layout.piece;
        if !fits || board.landing() != self.landing {
            self.flush(wants, answers);
            self.landing = board.landing();
            if !fits {
                self.layout.reset(board.size(), board.piece());
            }
        }
        let slot = |number: usize| (number / 2 + number % 2 * 64) as u8;
        let end = self.layout.number(to);
        let list = &mut self.lists[end % 2];
        // The remainder changes nothing, but spares the tests of the bounds.
        let at = list.len % CAPACITY;
        [list.blockers[0][at], list.blockers[1][at]] = self.layout.pack(board.blockers());
        list.starts[at] = slot(self.layout.number(from));
        list.ends[at] = slot(end);
        list.origins[at] = (index, from, to);
        list.len += 1;
        if list.len == CAPACITY {
            self.flush(wants, answers);
        }
    }

    /// Answers the queries that wait.
    #[inline]
    pub fn flush(&mut self, wants: Wants, answers: &mut [Answer]) {
        for (end_word, list) in self.lists.iter_mut().enumerate().filter(|(_, list)| list.len > 0) {
            list.ends[list.len..][..MOST_LANES].fill(NO_SLOT);
            let job =
                Pending { layout: &self.layout, landing: self.landing, list, end_word, wants };
            self.engine.answer(&job, answers, &mut self.declined);
            list.len = 0;
        }
    }
}

struct Pending<'a> {
    layout: &'a BitLayout,
    landing: Landing,
    list: &'a List,
    end_word: usize,
    wants: Wants,
}

/// [`Vectors`] of any kernel. The bounds give the public `Searcher` the usual auto traits.
trait Engine: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn answer(&mut self, job: &Pending<'_>, answers: &mut [Answer], declined: &mut Vec<usize>);
}

/// The memory that a search takes, in the vectors of one kernel.
struct Vectors<S: Simd> {
    simd: S,
    search: Search<S::Lanes>,
    counter: Counter<S::Lanes>,
}

impl<S: Simd> Engine for Vectors<S>
where
    Self: Sync + UnwindSafe + RefUnwindSafe,
{
    fn answer(&mut self, job: &Pending<'_>, answers: &mut [Answer], declined: &mut Vec<usize>) {
        if job.layout.alternates {
            stage!(one_word, self.simd, self.answer_all::<1>(job, answers, declined));
        } else {
            stage!(two_words, self.simd, self.answer_all::<2>(job, answers, declined));
        }
    }
}

impl<S: Simd> Vectors<S> {
    fn new(simd: S) -> Self {
        stage!(new, simd, {
            Self { simd, search: Search::new(simd.lanes()), counter: Counter::new(simd.lanes()) }
        })
    }

    #[inline(always)]
    fn answer_all<const WORDS: usize>(
        &mut self,
        job: &Pending<'_>,
        answers: &mut [Answer],
        declined: &mut Vec<usize>,
    ) {
        let Pending { layout, list, wants, .. } = *job;
        self.search.prepare(layout, job.end_word);
        for (vector, origins) in list.origins[..list.len].chunks(S::Lanes::COUNT).enumerate() {
            let queries = list.load(self.simd.lanes(), vector * S::Lanes::COUNT, job.landing);
            let mut moves = [NO_ROUTE; MOST_LANES];
            self.search.flood::<WORDS>(layout, &queries).store(&mut moves);
            let moves = &moves[..S::Lanes::COUNT];
            if !wants.needs_routes() {
                for (&(index, ..), &moves) in origins.iter().zip(moves) {
                    answers[index].moves = (moves != NO_ROUTE).then_some(moves as u32);
                }
                continue;
            }

            // As a signed number, `NO_ROUTE` is -1.
            let most = moves.iter().fold(0, |most, moves| most.max(moves.cast_signed())) as usize;
            let mut counts = [0; MOST_LANES];
            if wants.needs_count() {
                let Some(found) = self.counter.count::<WORDS>(layout, &self.search, most) else {
                    declined.extend(origins.iter().map(|origin| origin.0));
                    continue;
                };
                found.store(&mut counts);
            }
            if counts[..S::Lanes::COUNT].iter().any(|&count| wants.routes.limit(count) > 0) {
                self.search.trace::<WORDS>(layout, most);
            }
            for (lane, (&(index, from, to), &moves)) in origins.iter().zip(moves).enumerate() {
                let answer = &mut answers[index];
                let count = counts[lane] + u64::from(moves == 0);
                answer.moves = (moves != NO_ROUTE).then_some(moves as u32);
                answer.count = count.into();
                answer.routes.clear();
                if moves != NO_ROUTE && wants.routes.limit(count) > 0 {
                    let trail = self.search.trail[..=moves as usize].iter().rev();
                    let route =
                        answer.routes.push_mut(trail.map(|at| layout.cell(at[lane] as u32)));
                    // The trail has only the cells between the ends.
                    route[0] = from;
                    route[moves as usize] = to;
                }
            }
        }
    }
}

impl List {
    /// The vector of queries that starts at the column `at`.
    #[inline(always)]
    fn load<L: Lanes>(&self, zero: L, at: usize, landing: Landing) -> Queries<L> {
        #[inline(always)]
        fn set<L: Lanes>(slots: L) -> [L; 2] {
            [slots.one_hot(), (slots ^ slots.splat(64)).one_hot()]
        }
        let blockers = [zero.load(&self.blockers[0][at..]), zero.load(&self.blockers[1][at..])];
        Queries {
            blockers,
            closed: if landing == Landing::Blocked { blockers } else { [zero; 2] },
            start: set(zero.widen(&self.starts[at..])),
            end: set(zero.widen(&self.ends[at..])),
        }
    }
}
