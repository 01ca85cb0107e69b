//! What the searches found for the queries of a block.

use super::CAPACITY;
use super::column::{Column, Selection};
use crate::board::Cell;
use crate::board::answer::{Answer, Count, Listing, Wants};

/// The `moves` of a query that has no route.
pub(crate) const NO_ROUTE: u32 = u32::MAX;

/// The parts that were not wanted mean nothing, but `moves` comes with any but the table.
#[derive(Default)]
pub(crate) struct Found {
    pub moves: Column<u32, CAPACITY>,
    /// A count that does not fit below the largest value is in `large_counts`.
    pub counts: Column<u64, CAPACITY>,
    large_counts: Vec<(usize, Count)>,
    /// At most one route for each query, in any order, and where each query's starts. After the
    /// cells that are `used` is room for more.
    cells: Vec<Cell>,
    used: usize,
    route_starts: Column<u32, CAPACITY>,
    /// The queries that have one, in that order.
    routed: Selection<u16, CAPACITY>,
    /// For each query, the distance of each cell by [`Size::index`](crate::Size).
    pub tables: Vec<Vec<Option<u32>>>,
}

impl Found {
    pub fn clear(&mut self) {
        self.large_counts.clear();
        self.used = 0;
        self.routed.clear();
    }

    #[inline(always)]
    pub fn moves(&self, index: usize) -> Option<u32> {
        Some(self.moves[index]).filter(|&moves| moves != NO_ROUTE)
    }

    #[inline(always)]
    pub fn count(&self, index: usize) -> Count {
        let large = || self.large_counts.iter().find(|(at, _)| *at == index);
        match self.counts[index] {
            u64::MAX => large().map_or(u64::MAX.into(), |(_, count)| count.clone()),
            count => count.into(),
        }
    }

    /// The route that `listing` asks for. It is empty if there is none.
    #[inline(always)]
    pub fn route(&self, index: usize, listing: Listing) -> &[Cell] {
        match self.moves(index).filter(|_| listing.limit(self.counts[index]) > 0) {
            Some(moves) => &self.cells[self.route_starts[index] as usize..][..=moves as usize],
            None => &[],
        }
    }

    /// Each route with the index of its query, as they were found. Routes of one length often come
    /// together, so the CPU can predict a loop over their cells.
    #[inline(always)]
    pub fn routes(&self) -> impl Iterator<Item = (usize, &[Cell])> {
        let mut rest = &self.cells[..];
        self.routed.iter().map_while(move |&index| {
            let index = usize::from(index);
            Some((index, rest.split_off(..self.moves[index] as usize + 1)?))
        })
    }

    /// How many of the first `len` queries come before one that lacks a route which `promise` asks for.
    pub fn count_kept(&self, len: usize, promise: Wants) -> usize {
        let moves = &self.moves[0..][..len];
        // The compiler takes the largest a vector at a time, which it cannot do for a search.
        if !promise.table && moves.iter().fold(0, |most, &moves| moves.max(most)) != NO_ROUTE {
            return len;
        }
        let lacks = |index: usize| {
            (promise.moves && moves[index] == NO_ROUTE)
                || (promise.table && self.tables[index].contains(&None))
        };
        (0..len).position(lacks).unwrap_or(len)
    }

    /// Gives a query a route of so many `cells`, which the caller then fills in.
    #[inline(always)]
    pub fn add_route(&mut self, index: usize, cells: usize) -> &mut [Cell] {
        let start = self.used;
        self.route_starts[index] = start as u32;
        self.routed.push(index as u16);
        self.used += cells;
        if self.cells.len() < self.used {
            self.cells.resize(self.used, Cell::default());
        }
        &mut self.cells[start..][..cells]
    }

    /// Takes what `wants` asks from `answer`, but for its table.
    #[inline]
    pub fn set(&mut self, index: usize, answer: &Answer, wants: Wants) {
        self.moves[index] = answer.moves.unwrap_or(NO_ROUTE);
        if wants.needs_count() {
            self.counts[index] = answer.count.to_u64().unwrap_or_else(|| {
                self.large_counts.push((index, answer.count.clone()));
                u64::MAX
            });
        }
        let is_wanted = answer.moves.is_some() && wants.routes.limit(self.counts[index]) > 0;
        if let Some(route) = answer.route().filter(|_| is_wanted) {
            self.add_route(index, route.len()).copy_from_slice(route);
        }
    }

    /// The inverse of [`set`](Self::set).
    #[inline]
    pub fn get(&self, index: usize, wants: Wants, answer: &mut Answer) {
        answer.moves = self.moves(index);
        if wants.needs_routes() {
            answer.count = self.count(index);
            answer.routes.clear();
            if let route @ [_, ..] = self.route(index, wants.routes) {
                answer.routes.push_slice(route);
            }
        }
    }
}
