//! The routes of most queries, with no search.
//!
//! Blockers never shorten a route. So if any shortest route of the empty board misses all the
//! blockers, the routes that miss them are the answer. That is so for nine random queries in ten.
//! The empty board has only 34,616 shortest routes. A table holds them, each with its *mask*: the
//! bitboard of the squares that it lands on. A route is *clear* if its mask has no blocker.
//!
//! ```text
//! c6 to c5, blockers a6 b3      mask
//!   c6 a5 b3 c5                 a5 b3 c5
//!   c6 b4 a6 c5                 b4 a6 c5
//!   c6 b4 d3 c5                 b4 d3 c5    clear
//!   …
//! ```
//!
//! A pair of ends has 1 to 108 routes, and the CPU cannot predict a loop over them. So the table
//! is cut into *rows* of eight routes, and there are three flat loops. The first lists the rows of
//! every query, the second tests each row, and the third lists the clear routes. A loop that lists
//! stores as many items as there could be, and moves the end of its list by the real number.

use std::array;
use std::hint::black_box;
use std::sync::LazyLock;

use super::batch::{CAPACITY, KnightBatch};
use super::list::ShortRoutes;
use crate::block::{Column, Selection, SmallQueries, SmallQuery};
use crate::kernel::{Bytes, Lanes, Scalar, Simd, ones, stage, unrolled};

/// The routes in a row. Their masks fill one cache line.
const ROW: usize = 8;
/// The most rows of a pair, rounded up.
const MOST_ROWS: usize = 16;
/// The rows of all pairs, rounded up.
const ROWS: usize = 1 << 13;
/// How many rows early a row is asked for. The table is too large for the nearest caches.
const AHEAD: usize = 24;

/// A route of the table, as part of the answer to a query: the query's index times 2¹⁶, plus the
/// route's. The first route of a row stands for the row. One sum gives the next route or row.
///
/// It is kept as two halves, so that each is read by one load, with no shift.
#[derive(Clone, Copy, Default)]
pub(crate) struct Item([u16; 2]);

impl Item {
    #[inline(always)]
    fn new(query: usize, route: usize) -> Self {
        Self([route as u16, query as u16])
    }

    /// The item so many routes on.
    #[inline(always)]
    fn plus(self, routes: u32) -> Self {
        let sum = (u32::from(self.0[1]) << 16 | u32::from(self.0[0])) + routes;
        Self([sum as u16, (sum >> 16) as u16])
    }

    #[inline(always)]
    pub fn query(&self) -> usize {
        usize::from(self.0[1] as u8)
    }

    #[inline(always)]
    fn route(&self) -> usize {
        usize::from(self.0[0])
    }
}

/// Finds the clear routes of a batch of queries.
pub(crate) struct Sieve {
    table: &'static EmptyBoardRoutes,
    rows: Vec<Item>,
    /// For each of `rows`, which of its routes are clear.
    sets: [u8; CAPACITY * MOST_ROWS],
    clear: Vec<Item>,
    /// 0, and then where each query's routes end in `clear`.
    bounds: [u32; 1 + CAPACITY],
    /// Each query's blockers, and its start. No route lands on its start. But the masks that pad a
    /// row have every square, so they are never clear.
    barred: Column<u64, CAPACITY>,
    /// Each query's distance on the empty board.
    moves: Column<u8, CAPACITY>,
    len: usize,
}

impl Sieve {
    /// The first in a process builds the table, which takes as long as some 20,000 queries.
    pub fn new() -> Self {
        static TABLE: LazyLock<EmptyBoardRoutes> = LazyLock::new(EmptyBoardRoutes::new);
        Self {
            table: &TABLE,
            rows: vec![Item::default(); CAPACITY * MOST_ROWS + AHEAD],
            sets: [0; _],
            clear: vec![Item::default(); CAPACITY * MOST_ROWS * ROW],
            bounds: [0; _],
            barred: Column::default(),
            moves: Column::default(),
            len: 0,
        }
    }

    /// Finds the clear routes of the first `len` of `queries`.
    pub fn sift<S: Simd>(&mut self, simd: S, queries: &SmallQueries, len: usize) {
        self.len = len;
        let rows = stage!(list_rows, simd, self.list_rows(queries));
        stage!(test_rows, simd, self.test_rows(simd, rows));
    }

    /// Each query's distance on the empty board.
    #[inline(always)]
    pub fn moves(&self) -> &[u8] {
        &self.moves[0..][..self.len]
    }

    /// Where each query's routes start in [`routes`](Self::routes), and where the last one's end. A
    /// query that has none needs a search.
    #[inline(always)]
    pub fn bounds(&self) -> &[u32] {
        &self.bounds[..self.len + 1]
    }

    /// Makes `indices` those of the queries that have no clear route. They are few, so they are found
    /// 64 at a time.
    #[inline(always)]
    pub fn list_unanswered<S: Simd>(&self, simd: S, indices: &mut Selection<u8, CAPACITY>) {
        let zero = simd.bytes();
        indices.clear();
        for first in (0..self.len.min(CAPACITY)).step_by(64) {
            let bounds = &self.bounds[first..first + 65];
            let mut has_routes = [0; 64];
            for at in 0..64 {
                has_routes[at] = u8::from(bounds[at] != bounds[at + 1]);
            }
            let unanswered = zero.load(&has_routes).equals(zero).bits();
            let within = ones(unanswered).map(|at| first + at).take_while(|&at| at < self.len);
            indices.extend(within.map(|index| (true, index as u8)));
        }
    }

    /// The clear routes, in order.
    #[inline(always)]
    pub fn routes(&self) -> &[Item] {
        &self.clear[..self.bounds[self.len] as usize]
    }

    /// What gives each of them as a word whose byte `n` is its square after `n` moves.
    #[inline(always)]
    pub fn squares(&self) -> impl Fn(&Item) -> u64 {
        let routes = &*self.table.routes;
        #[inline(always)]
        |item| routes[item.route()]
    }

    /// Fills `rows`, `barred` and `moves`, and says how many rows there are.
    #[inline(always)]
    fn list_rows(&mut self, queries: &SmallQueries) -> usize {
        let pairs = &*self.table.pairs;
        let rows = &mut self.rows[..CAPACITY * MOST_ROWS];
        // If the compiler sees that the first step is 0, it does not add them as one vector.
        let steps: [u32; MOST_ROWS] = black_box(array::from_fn(|row| (row * ROW) as u32));
        let mut len = 0;
        for index in 0..self.len.min(CAPACITY) {
            let query = queries.get(index);
            let pair = pairs[pair_index(query)];
            let first = Item::new(index, pair.first.into());
            let items: [_; MOST_ROWS] = array::from_fn(|row| first.plus(steps[row]));
            rows[len..len + MOST_ROWS].copy_from_slice(&items);
            len += usize::from(pair.rows);
            self.moves[index] = pair.moves;
            self.barred[index] = query.blockers[0] | 1 << query.from;
        }
        len
    }

    /// Fills `clear` and `bounds` from the first `rows` rows.
    #[inline(always)]
    fn test_rows<S: Simd>(&mut self, simd: S, rows: usize) {
        let zero = simd.lanes();
        let masks = &*self.table.masks;
        let routes = &*self.table.routes;
        // Two loops, because one would have too long a chain from its first load to its last store.
        // The first takes four rows a turn, and may test a few older ones after the last.
        let fours = self.rows[..rows.next_multiple_of(4)].as_chunks::<4>().0;
        let later = self.rows[AHEAD..].as_chunks::<4>().0;
        for ((rows, later), sets) in fours.iter().zip(later).zip(self.sets.as_chunks_mut::<4>().0) {
            unrolled!(AT in 0 1 2 3 => {
                simd.prefetch(std::ptr::from_ref(&masks[later[AT].route()]).cast());
                let first = rows[AT].route() / ROW * ROW;
                simd.prefetch(std::ptr::from_ref(&routes[first]).cast());
                let barred = zero.splat(self.barred[rows[AT].query()]);
                let mut clear = 0;
                for at in (0..ROW).step_by(S::Lanes::COUNT) {
                    clear |= (zero.load(&masks[first + at..]) & barred).is_zero().bits() << at;
                }
                sets[AT] = clear as u8;
            });
        }
        let clear = &mut self.clear[..CAPACITY * MOST_ROWS * ROW];
        let mut len = 0;
        for (row, &set) in self.rows[..rows].iter().zip(&self.sets) {
            let members = &MEMBERS[usize::from(set)];
            let items: [_; ROW] = array::from_fn(|at| row.plus(members[at].into()));
            clear[len..len + ROW].copy_from_slice(&items);
            len += set.count_ones() as usize;
            self.bounds[1 + row.query()] = len as u32;
        }
    }
}

/// For each set of 8 bits, its members in rising order.
static MEMBERS: [[u8; ROW]; 1 << ROW] = {
    let mut table = [0u64; 1 << ROW];
    let mut members = [[0; ROW]; _];
    let mut set = 1usize;
    while set < table.len() {
        // The lowest member, and then the others, which are known already.
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        members[set] = table[set].to_le_bytes();
        set += 1;
    }
    members
};

/// Every shortest route of the empty board. Those of a pair are sorted, and start a row.
struct EmptyBoardRoutes {
    pairs: Box<Column<Pair, { 64 * 64 }>>,
    masks: Box<Column<u64, { ROWS * ROW }>>,
    routes: Box<Column<u64, { ROWS * ROW }>>,
}

/// The routes from one start to one end.
#[derive(Clone, Copy, Default)]
struct Pair {
    first: u16,
    rows: u8,
    moves: u8,
}

#[inline(always)]
fn pair_index(query: SmallQuery) -> usize {
    usize::from(query.from) * 64 + usize::from(query.to)
}

impl EmptyBoardRoutes {
    /// Searches the empty board from each start, with one query for each end.
    fn new() -> Self {
        let mut table =
            Self { pairs: Box::default(), masks: Box::default(), routes: Box::default() };
        let mut batch = KnightBatch::default();
        let mut list = ShortRoutes::default();
        let mut len = 0;
        for from in 0..64 {
            for to in 0..64 {
                batch.queries.set(to.into(), SmallQuery { from, to, blockers: [0; 2] });
            }
            batch.search(Scalar, 64);
            list.fill(Scalar, &batch, 64);
            table.add(&mut len, batch.queries.get(from.into()), 0, [from.into()].into_iter());
            for listed in list.by_length() {
                let mut routes = listed.routes(&batch).map(|(_, squares)| squares);
                for (index, range) in listed.queries() {
                    let routes = routes.by_ref().take(range.len());
                    table.add(&mut len, batch.queries.get(index), listed.moves, routes);
                }
            }
        }
        table
    }

    /// Adds the routes of `query` after the first `len`. Each is a word whose byte `n` is the square
    /// that is `n` moves from the end.
    fn add(
        &mut self,
        len: &mut usize,
        query: SmallQuery,
        moves: usize,
        routes: impl Iterator<Item = u64>,
    ) {
        let first = *len;
        for backward in routes {
            let bytes = (backward << (8 * (7 - moves))).to_be_bytes();
            self.masks[*len] =
                bytes[1..][..moves].iter().fold(0, |mask, square| mask | 1 << square);
            self.routes[*len] = u64::from_le_bytes(bytes);
            *len += 1;
        }
        while !len.is_multiple_of(ROW) {
            self.masks[*len] = u64::MAX;
            *len += 1;
        }
        let rows = (*len - first) / ROW;
        assert!(rows <= MOST_ROWS && *len <= ROWS * ROW);
        self.pairs[pair_index(query)] =
            Pair { first: first as u16, rows: rows as u8, moves: moves as u8 };
    }
}
