//! Every shortest route of each query of a block. A query gets its routes in one of three ways, the
//! cheapest that works:
//!
//! 1. The [`Sieve`] picks them from those of the empty board.
//! 2. A [`KnightBatch`] searches it, and a [`ShortRoutes`] lists its routes if they are short.
//! 3. If they are long, the batch keeps the layers of that search.

use super::batch::{CAPACITY, KnightBatch};
use super::list::ShortRoutes;
use super::sieve::Sieve;
use crate::block::{Selection, SmallQueries};
use crate::kernel::{Simd, stage};

/// The queries that are answered before the sieve is made: fewer would not repay its table. Tests
/// reach it sooner.
const BEFORE_SIEVE: usize = if cfg!(any(test, fuzzing)) { 10 } else { 20_000 };

#[derive(Default)]
pub(crate) struct EveryRoute {
    /// The queries of all blocks so far.
    seen: usize,
    pub sieve: Option<Sieve>,
    /// For each query of `batch`, its index in the block.
    pub searched: Selection<u8, CAPACITY>,
    pub batch: KnightBatch,
    pub list: ShortRoutes,
}

impl EveryRoute {
    /// Finds the routes of the first `len` of `queries`.
    pub fn search<S: Simd>(&mut self, simd: S, queries: &SmallQueries, len: usize) {
        if self.seen >= BEFORE_SIEVE {
            self.sieve.get_or_insert_with(Sieve::new).sift(simd, queries, len);
        }
        self.seen = self.seen.saturating_add(len);
        stage!(pick, simd, {
            match &self.sieve {
                None => self.searched.fill((0..len).map(|index| (true, index as u8))),
                Some(sieve) => sieve.list_unanswered(simd, &mut self.searched),
            }
            self.batch.queries.pick(queries, &self.searched, 1);
        });
        self.batch.search(simd, self.searched.len());
        self.list.fill(simd, &self.batch, self.searched.len());
    }
}
