//! The short routes of a batch, with no branch that depends on a query.
//!
//! In a depth-first walk the CPU guesses a branch wrong about once a route. Here all the routes of
//! a batch grow together, one move a round, in one flat list. Each round replaces a route by its
//! *children*, which are one move longer. A query joins the list in the round that leaves it just
//! enough moves, so all the routes are whole after the last round:
//!
//! ```text
//! moves left   list
//!     3        A:c6
//!     2        A:c6 b4      A:c6 d4      B:a1
//!     1        A:c6 b4 d3   A:c6 d4 e6   B:a1 b3   B:a1 c2   C:h8
//! ```
//!
//! A route has up to eight children. Eight are always stored, and the end of the list then moves by
//! the real number. The next route's children overwrite the rest.

use std::mem;
use std::ops::Range;

use super::batch::{CAPACITY, KnightBatch, SHORT};
use super::squares::{JUMPS, STRIDES};
use crate::block::{Column, Selection};
use crate::kernel::{Lanes, Simd, stage};

/// A short route, or the first part of one. Byte `n` is its square `n` moves from the end. The end
/// itself is known from the query, so byte 0 is free for the query's index:
///
/// ```text
/// byte    7  6  5  4  3  2  1  0
///         .  .  .  .  c6 b4 d3 index      c6 b4 d3 c5
/// ```
///
/// It is a plain `u64` so that a vector can store eight children at once.
type Packed = u64;

/// The index of a route's query.
#[inline(always)]
fn query_of(route: Packed) -> usize {
    usize::from(route as u8)
}

/// The square of `route` that is `left` moves from the end.
#[inline(always)]
fn square_of(route: Packed, left: usize) -> u64 {
    route >> (8 * left) & 63
}

/// The routes of 1 to [`SHORT`] moves of a batch.
#[derive(Default)]
pub(crate) struct ShortRoutes {
    /// The queries of each distance, as routes of one square. Those at 0 are not listed.
    roots: [Selection<Packed, CAPACITY>; SHORT + 1],
    routes: Vec<Packed>,
    /// Where a round puts the children.
    spare: Vec<Packed>,
    /// Where each query's routes end in `routes`.
    ends: Column<u32, CAPACITY>,
}

impl ShortRoutes {
    /// Lists the short routes of the first `len` queries of `batch`, which has searched them.
    pub fn fill<S: Simd>(&mut self, simd: S, batch: &KnightBatch, len: usize) {
        stage!(list, simd, {
            self.group(batch, len);
            let len = self.extend::<S, SHORT>(simd, batch, 0);
            let len = self.extend::<S, 6>(simd, batch, len);
            let len = self.extend::<S, 5>(simd, batch, len);
            let len = self.extend::<S, 4>(simd, batch, len);
            let len = self.extend::<S, 3>(simd, batch, len);
            let len = self.complete(batch, len);
            self.admit(len, 1);
            for (&root, end) in self.roots[1].iter().zip(len as u32 + 1..) {
                self.ends[query_of(root)] = end;
            }
        });
    }

    /// The routes of each length.
    #[inline(always)]
    pub fn by_length(&self) -> impl Iterator<Item = Listed<'_>> {
        let mut start = 0;
        (1..SHORT + 1).rev().filter_map(move |moves| {
            let roots = &*self.roots[moves];
            let end = self.ends[query_of(*roots.last()?)];
            let first = mem::replace(&mut start, end);
            let routes = &self.routes[first as usize..end as usize];
            Some(Listed { moves, routes, roots, ends: &self.ends, first })
        })
    }

    /// Fills `roots`.
    #[inline(always)]
    fn group(&mut self, batch: &KnightBatch, len: usize) {
        self.roots.iter_mut().for_each(Selection::clear);
        for index in 0..len {
            let moves = batch.moves[index] as usize;
            let moves = std::hint::select_unpredictable(moves <= SHORT, moves, 0);
            let root = u64::from(batch.queries.from[index]) << (8 * moves) | index as u64;
            self.roots[moves].push(root);
        }
    }

    /// Puts the queries of `moves` moves after the first `len` routes, and returns the new length.
    #[inline(always)]
    fn admit(&mut self, len: usize, moves: usize) -> usize {
        let roots = &*self.roots[moves];
        if self.routes.len() < len + roots.len() {
            grow(&mut self.routes, len + roots.len());
        }
        self.routes[len..][..roots.len()].copy_from_slice(roots);
        len + roots.len()
    }

    /// One round: replaces the first `len` routes, which have `LEFT` moves to go, by their children.
    #[inline(always)]
    fn extend<S: Simd, const LEFT: usize>(
        &mut self,
        simd: S,
        batch: &KnightBatch,
        len: usize,
    ) -> usize {
        let len = self.admit(len, LEFT);
        let zero = simd.lanes();
        let layer = &batch.layers[LEFT - 1];
        let shift = 8 * (LEFT as u32 - 1);
        let mut children = &mut self.spare[..];
        let mut end = 0u32;
        for &route in &self.routes[..len] {
            let square = square_of(route, LEFT);
            let next = JUMPS[square as usize] & layer[query_of(route)];
            // Seen from `lowest`, the jumps from any square are the same eight bits. So one table
            // lists them for every square. `lowest` may be below 0, but no sum with an offset is.
            let lowest = square.wrapping_sub(REACH);
            let offsets = &OFFSETS[hash(next.rotate_right(lowest as u32))];
            let stem = zero.splat(route.wrapping_add(lowest << shift));
            let room = end as usize..end as usize + offsets.len();
            if room.end > children.len() {
                children = grow(&mut self.spare, room.end);
            }
            let room = &mut children[room];
            for at in (0..offsets.len()).step_by(S::Lanes::COUNT) {
                stem.plus(zero.widen(&offsets[at..]) << shift).store(&mut room[at..]);
            }
            end += next.count_ones();
        }
        mem::swap(&mut self.routes, &mut self.spare);
        end as usize
    }

    /// The last round, and the longest. Two circles meet in two points at most, so a route has one
    /// child or two: by the lowest square between it and the end, and by the highest.
    #[inline(always)]
    fn complete(&mut self, batch: &KnightBatch, len: usize) -> usize {
        let len = self.admit(len, 2);
        if self.spare.len() < 2 * len {
            grow(&mut self.spare, 2 * len);
        }
        let children = &mut self.spare[..];
        let mut end = 0u32;
        for &route in &self.routes[..len] {
            let next = JUMPS[square_of(route, 2) as usize] & batch.layers[1][query_of(route)];
            let squares = [next.trailing_zeros(), next.leading_zeros() ^ 63];
            children[end as usize..end as usize + 2]
                .copy_from_slice(&squares.map(|square| route | u64::from(square) << 8));
            end += next.count_ones();
            self.ends[query_of(route)] = end;
        }
        mem::swap(&mut self.routes, &mut self.spare);
        end as usize
    }
}

/// The listed routes of one length. Those of one query are together, and sorted.
pub(crate) struct Listed<'a> {
    pub moves: usize,
    routes: &'a [Packed],
    roots: &'a [Packed],
    ends: &'a Column<u32, CAPACITY>,
    /// Where `routes` start in the whole list.
    first: u32,
}

impl Listed<'_> {
    /// The index of each query, and where its routes are in [`routes`](Self::routes).
    #[inline(always)]
    pub fn queries(&self) -> impl Iterator<Item = (usize, Range<u32>)> {
        let mut start = 0;
        self.roots.iter().map(move |&root| {
            let end = self.ends[query_of(root)] - self.first;
            (query_of(root), mem::replace(&mut start, end)..end)
        })
    }

    /// For each route, the index of its query in `batch`, and a word whose byte `n` is the square
    /// that is `n` moves from the end.
    #[inline(always)]
    pub fn routes(&self, batch: &KnightBatch) -> impl Iterator<Item = (usize, u64)> {
        self.routes.iter().map(|&route| {
            (query_of(route), route & !255 | u64::from(batch.queries.to[query_of(route)]))
        })
    }
}

#[cold]
fn grow(routes: &mut Vec<Packed>, len: usize) -> &mut [Packed] {
    routes.resize(len.next_power_of_two(), 0);
    routes
}

/// The most that a jump takes from a square's number.
const REACH: u64 = -STRIDES[0] as u64;

/// A set of jumps, as bits counted from [`REACH`] below the knight, squeezed into eight bits.
///
/// The product has a shifted copy of the set for each bit of the factor, and these bring all eight
/// jumps into its top byte. The factor was found by trial; [`OFFSETS`] proves that no sets collide.
const fn hash(jumps: u64) -> usize {
    (jumps.wrapping_mul(0x1002_4100_8800_0000) >> 56) as usize
}

/// For the [`hash`] of each set of jumps, their bits in rising order.
static OFFSETS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut taken = [false; 256];
    let mut set = 0;
    while set < 256 {
        let mut jumps = 0u64;
        let mut offsets = [0; 8];
        let mut jump = 0;
        while jump < 8 {
            if set >> jump & 1 == 1 {
                let bit = (STRIDES[jump] + REACH as i32) as u8;
                offsets[jumps.count_ones() as usize] = bit;
                jumps |= 1 << bit;
            }
            jump += 1;
        }
        assert!(!taken[hash(jumps)]);
        taken[hash(jumps)] = true;
        table[hash(jumps)] = offsets;
        set += 1;
    }
    table
};
