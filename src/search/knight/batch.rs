//! A breadth-first search with one query in each lane.
//!
//! Nearly every route has at most [`SHORT`] moves. So the first pass makes just that many for all
//! the queries, with no test of when to stop. The few that it leaves open are then put side by
//! side and searched to the end, so that one long query does not hold up a vector of short ones.

use super::query::KnightRoutes;
use super::squares::jump;
use crate::block::{Column, Found, Selection, SmallQueries};
use crate::kernel::{Lanes, MOST_LANES, Simd, stage};

/// The most queries in a batch: a query's index is one byte.
pub(crate) const CAPACITY: usize = 256;

/// The most moves of a short route.
pub(crate) const SHORT: usize = 7;

/// The distance of a query that has no route. No shortest route passes through every square.
const NO_ROUTE: u64 = 63;

/// One query in each lane, as bitboards.
struct Knights<L> {
    start: L,
    /// Empty if a blocker stands there.
    end: L,
    /// The squares to land on.
    open: L,
}

/// One layer of each query of a vector.
type Layer = [u64; MOST_LANES];

/// Up to [`CAPACITY`] queries, and their distances.
#[derive(Default)]
pub(crate) struct KnightBatch {
    pub queries: SmallQueries,
    pub(super) moves: Column<u64, CAPACITY>,
    /// The first layers of each query.
    pub(super) layers: [Column<u64, CAPACITY>; SHORT],
    /// The queries whose distance is not 1 to [`SHORT`], by index and side by side.
    others: Selection<u8, CAPACITY>,
    other_queries: SmallQueries,
    /// Those of them that have routes, in order.
    long: Vec<(usize, LongRoutes)>,
}

impl KnightBatch {
    /// Finds the distances of the first `len` of `queries`.
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        queries: &SmallQueries,
        len: usize,
        found: &mut Found,
    ) {
        self.queries.clone_from(queries);
        self.search_short(simd, len);
        stage!(search_long, simd, {
            self.search_others(simd.lanes(), false);
            for index in 0..len.min(CAPACITY) {
                found.moves[index] = self.moves(index).unwrap_or(crate::block::NO_ROUTE);
            }
        });
    }

    /// Finds those of its own first `len`, and what a [`ShortRoutes`](super::list::ShortRoutes) and
    /// [`long`](Self::long) need.
    pub fn search<S: Simd>(&mut self, simd: S, len: usize) {
        self.search_short(simd, len);
        stage!(search_long, simd, self.search_others(simd.lanes(), true));
    }

    /// The distance of a query.
    #[inline(always)]
    pub fn moves(&self, index: usize) -> Option<u32> {
        (self.moves[index] != NO_ROUTE).then_some(self.moves[index] as u32)
    }

    /// After `search`, the routes that are not short, each with its query's index, in order. A
    /// route of no moves is among them.
    #[inline(always)]
    pub fn long(&self) -> &[(usize, LongRoutes)] {
        &self.long
    }

    fn search_short<S: Simd>(&mut self, simd: S, len: usize) {
        stage!(search_short, simd, self.make_first_moves(simd.lanes(), len));
    }

    #[inline(always)]
    fn make_first_moves<L: Lanes>(&mut self, zero: L, len: usize) {
        for at in (0..len.min(CAPACITY)).step_by(L::COUNT) {
            let Knights { start, end, open } = Knights::load(zero, &self.queries, at);
            let mut layer = end;
            let mut sought = start & !layer;
            let mut moves = zero;
            // A knight can always jump back, so a layer keeps the squares of the one two below it.
            // No shortest route comes to those in time, so they do no harm, and nothing has to
            // remember which squares were seen.
            for layers in &mut self.layers {
                layer.store(&mut layers[at..]);
                moves = moves.plus(!sought.is_zero() & zero.splat(1));
                layer = jump(layer) & open;
                sought = sought & !layer;
            }
            (moves & sought.is_zero()).store(&mut self.moves[at..]);
        }
        self.others.fill((0..len).map(|index| (self.moves[index] == 0, index as u8)));
    }

    #[inline(always)]
    fn search_others<L: Lanes>(&mut self, zero: L, with_routes: bool) {
        self.other_queries.pick(&self.queries, &self.others, 1);
        self.long.clear();
        let layers = &mut [[0; _]; _];
        for (vector, indices) in self.others.chunks(L::COUNT).enumerate() {
            let knights = Knights::load(zero, &self.other_queries, vector * L::COUNT);
            let (distances, last) = knights.search(layers);
            let corridors = if with_routes { knights.trim(&mut layers[..last + 1]) } else { 0 };
            let mut moves = [0; MOST_LANES];
            distances.store(&mut moves);
            for (lane, (&index, moves)) in indices.iter().zip(moves).enumerate() {
                self.moves[usize::from(index)] = moves;
                if with_routes && moves != NO_ROUTE {
                    let layers = &layers[..moves as usize + 1];
                    let routes = match corridors >> lane & 1 {
                        1 => LongRoutes::only(layers, lane),
                        _ => LongRoutes::several(layers, lane),
                    };
                    self.long.push((index.into(), routes));
                }
            }
        }
    }
}

/// The routes of a query whose routes are not short.
pub(crate) enum LongRoutes {
    /// Just one, which needs no counting and no walk. It has its first `moves + 1` squares.
    Only {
        squares: [u8; 64],
        moves: usize,
    },
    Several(Box<KnightRoutes>),
}

impl LongRoutes {
    /// From `layers` that have one square each in `lane`.
    #[inline(always)]
    fn only(layers: &[Layer], lane: usize) -> Self {
        let mut squares = [0; 64];
        for (square, layer) in squares.iter_mut().zip(layers.iter().rev()) {
            *square = layer[lane].trailing_zeros() as u8;
        }
        Self::Only { squares, moves: layers.len() - 1 }
    }

    fn several(layers: &[Layer], lane: usize) -> Self {
        let mut routes = Box::new(KnightRoutes::EMPTY);
        routes.moves = layers.len() - 1;
        for (own, all) in routes.layers.iter_mut().zip(layers) {
            *own = all[lane];
        }
        Self::Several(routes)
    }
}

impl<L: Lanes> Knights<L> {
    /// The vector of `queries` from `at` on. Past the last query, the lanes hold older ones.
    #[inline(always)]
    fn load(zero: L, queries: &SmallQueries, at: usize) -> Self {
        let start = zero.widen(&queries.from[at..]).one_hot();
        let open = !zero.load(&queries.blockers[0][at..]) | start;
        Self { start, end: zero.widen(&queries.to[at..]).one_hot() & open, open }
    }

    /// Fills `layers` until each lane has reached its start or has nowhere to go. Returns the
    /// distances, and the number of the last layer.
    #[inline(always)]
    fn search(&self, layers: &mut [Layer; 64]) -> (L, usize) {
        let zero = self.start.splat(0);
        let mut unseen = self.open;
        let mut layer = self.end;
        let mut moves = zero;
        let mut last = 0;
        loop {
            layer.store(&mut layers[last]);
            unseen = unseen & !layer;
            let found = (unseen & self.start).is_zero();
            if !(layer & !found).any() {
                return (found.select(moves, zero.splat(NO_ROUTE)), last);
            }
            moves = moves.plus(!found & zero.splat(1));
            layer = jump(layer) & unseen;
            last += 1;
        }
    }

    /// Cuts `layers` down to the squares that are on a shortest route, from the start on. A lane
    /// stays empty until the loop comes to the layer that has its start.
    ///
    /// Returns a bit for each lane whose layers are left with one square each.
    #[inline(always)]
    fn trim(&self, layers: &mut [Layer]) -> u32 {
        let zero = self.start.splat(0);
        let mut squares = zero;
        let mut second_squares = zero;
        for layer in layers.iter_mut().rev() {
            squares = (jump(squares) | self.start) & zero.load(layer);
            squares.store(layer);
            // Taking 1 from a set removes its lowest square, and changes only the bits below.
            second_squares = second_squares | (squares & squares.plus(!zero));
        }
        second_squares.is_zero().bits()
    }
}
