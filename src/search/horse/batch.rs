//! Many queries at once.
//!
//! Routes are counted in *groups* of one length. Then the lanes of a vector end together, and each
//! loop runs as often as it did the time before, which the CPU predicts.
//!
//! Most queries need no search for that length. Blockers never shorten a route, and nine times in
//! ten they leave the distance of the empty board. So a query first joins the group of that
//! distance. If it has no route so short, it moves on to the group of two moves more, since a horse
//! changes colour with each move. Only a query that outlasts these guesses gets a search:
//!
//! ```text
//! odd distances    1 ──▶ 3 ──▶ 5 ──┐
//!                                  ├──▶ search for the distance, then group by it
//! even distances   2 ──▶ 4 ──▶ 6 ──┘
//! ```

use std::mem;
use std::sync::LazyLock;

use super::count::{Planes, only_route};
use super::lanes::Horses;
use super::layout::{NUMBERING, SIZE};
use crate::block::{Column, Found, NO_ROUTE, SMALL_CAPACITY, Selection, SmallQueries};
use crate::board::Landing;
use crate::kernel::{Lanes, Simd, ones, stage};

/// The longest distance that is guessed. A wrong guess at more would cost more than a search.
const LONGEST_GUESS: usize = 6;
/// The group of the queries that need a search.
const SEARCHED: usize = LONGEST_GUESS + 1;

/// The memory of a search, which the next one uses again.
pub(crate) struct HorseBatch<S: Simd> {
    simd: S,
    /// The queries that wait for each guess, and those that wait for a search.
    groups: Groups,
    /// The distance and the index of each query that was searched.
    searched: Vec<(u16, u16)>,
    group: Group<S::Lanes>,
}

/// The indices of the queries of eight groups. Each group has room for all of a block.
#[derive(Default)]
struct Groups {
    indices: Column<u16, { 8 * SMALL_CAPACITY }>,
    /// Where each group ends in them.
    ends: [usize; 8],
}

impl Groups {
    /// Puts each of the first `len` of `queries` in the group of its distance on the empty board.
    ///
    /// If each stored the end of its group, the next would often wait for that. So the eight ends
    /// grow in one register, a byte each.
    #[inline(always)]
    fn guess(&mut self, queries: &SmallQueries, len: usize) {
        const MOST: usize = u8::MAX as usize;
        let groups = &*FIRST_GROUPS;
        self.ends = std::array::from_fn(|group| group * SMALL_CAPACITY);
        for first in (0..len).step_by(MOST) {
            let mut added = 0u64;
            let ends =
                queries.from[0..][first..len.min(first + MOST)].iter().zip(&queries.to[first..]);
            for (index, (&from, &to)) in (first as u16..).zip(ends) {
                // The mask only removes a bounds check.
                let shift = usize::from(groups[pair(from, to)] & 0b11_1000);
                self.indices[self.ends[shift / 8] + usize::from((added >> shift) as u8)] = index;
                added += 1 << shift;
            }
            for (end, added) in self.ends.iter_mut().zip(added.to_le_bytes()) {
                *end += usize::from(added);
            }
        }
    }

    fn get(&self, group: usize) -> &[u16] {
        &self.indices[0..][group * SMALL_CAPACITY..self.ends[group]]
    }
}

/// The group that is being counted.
struct Group<L> {
    indices: Vec<u16>,
    queries: SmallQueries,
    /// A distance or a count for each.
    results: Column<u64, SMALL_CAPACITY>,
    /// The layers of each vector of queries, one vector's after another.
    layers: Vec<L>,
    planes: Planes<L>,
    /// Where in the group the queries are that have one route or none, and those that have one.
    few: Selection<u16, SMALL_CAPACITY>,
    single: Selection<u16, SMALL_CAPACITY>,
}

/// What all the groups of a block have in common.
#[derive(Clone, Copy)]
struct Job<'a> {
    queries: &'a SmallQueries,
    landing: Landing,
    lists_sole_routes: bool,
}

impl<S: Simd> HorseBatch<S> {
    pub fn new(simd: S) -> Self {
        let group = Group {
            indices: Vec::new(),
            queries: SmallQueries::default(),
            results: Column::default(),
            layers: Vec::new(),
            planes: Planes::new(simd.lanes()),
            few: Selection::default(),
            single: Selection::default(),
        };
        Self { simd, groups: Groups::default(), searched: Vec::new(), group }
    }

    /// Finds the distances of the first `len` of `queries`.
    pub fn measure(
        &mut self,
        queries: &SmallQueries,
        len: usize,
        landing: Landing,
        found: &mut Found,
    ) {
        let distances = &mut self.group.results[0..];
        search(self.simd, queries, len, landing, distances);
        for (moves, &distance) in found.moves[0..].iter_mut().zip(&distances[..len]) {
            *moves = distance as u32;
        }
    }

    /// Counts their shortest routes too.
    pub fn count(
        &mut self,
        queries: &SmallQueries,
        len: usize,
        landing: Landing,
        lists_sole_routes: bool,
        found: &mut Found,
    ) {
        let job = Job { queries, landing, lists_sole_routes };
        stage!(guess, self.simd, self.groups.guess(queries, len));
        for moves in 0..=LONGEST_GUESS {
            self.group.indices.clear();
            self.group.indices.extend_from_slice(self.groups.get(moves));
            self.count_group(job, moves, found);
        }

        self.search_rest(job, found);
        let searched = mem::take(&mut self.searched);
        for group in searched.chunk_by(|one, other| one.0 == other.0) {
            self.group.indices.clear();
            self.group.indices.extend(group.iter().map(|&(_, index)| index));
            self.count_group(job, group[0].0.into(), found);
        }
        self.searched = searched;
    }

    /// Finds the distances that were not guessed, and sorts the queries that have a route by them.
    fn search_rest(&mut self, job: Job<'_>, found: &mut Found) {
        let indices = self.groups.get(SEARCHED);
        let Group { queries, results, .. } = &mut self.group;
        queries.pick(job.queries, indices, S::Lanes::COUNT);
        search(self.simd, queries, indices.len(), job.landing, &mut results[0..]);
        self.searched.clear();
        for (&index, &moves) in indices.iter().zip(&results[0..]) {
            found.moves[usize::from(index)] = moves as u32;
            found.counts[usize::from(index)] = 0;
            if moves as u32 != NO_ROUTE {
                self.searched.push((moves as u16, index));
            }
        }
        self.searched.sort_unstable_by_key(|&(moves, _)| moves);
    }

    /// Counts the routes of `moves` moves of the queries in `self.group.indices`.
    fn count_group(&mut self, job: Job<'_>, moves: usize, found: &mut Found) {
        let simd = self.simd;
        let group = &mut self.group;
        if group.indices.is_empty() {
            return;
        }
        stage!(pick, simd, group.queries.pick(job.queries, &group.indices, S::Lanes::COUNT));
        let landing = job.landing;
        // The usual lengths are constants, so that their loops are unrolled.
        match moves {
            2 => stage!(count_2, simd, group.count(simd.lanes(), 2, landing)),
            3 => stage!(count_3, simd, group.count(simd.lanes(), 3, landing)),
            4 => stage!(count_4, simd, group.count(simd.lanes(), 4, landing)),
            5 => stage!(count_5, simd, group.count(simd.lanes(), 5, landing)),
            6 => stage!(count_6, simd, group.count(simd.lanes(), 6, landing)),
            _ => stage!(count, simd, group.count(simd.lanes(), moves, landing)),
        }
        let Group { indices, queries, results, layers, few, single, .. } = group;
        stage!(hand_back, simd, {
            let (indices, distance) = (&indices[..], moves as u32);
            few.fill(indices.iter().zip(&results[0..]).enumerate().map(
                |(at, (&index, &count))| {
                    found.moves[usize::from(index)] = distance;
                    found.counts[usize::from(index)] = count;
                    (count < 2, at as u16)
                },
            ));
            // Those with no route so short wait for a longer guess. After a search there are none,
            // and any group that is done with serves to be written over.
            let longer = if moves <= LONGEST_GUESS { (moves + 2).min(SEARCHED) } else { 0 };
            let mut end = self.groups.ends[longer];
            let counts = &results[0..][..indices.len()];
            single.fill(few.iter().map(|&at| {
                let count = counts[usize::from(at)];
                self.groups.indices[end] = indices[usize::from(at)];
                end += 1 - count as usize;
                (count % 2 == 1, at)
            }));
            self.groups.ends[longer] = end;
        });
        if job.lists_sole_routes {
            stage!(routes, simd, {
                let (indices, layers, cells) = (&indices[..], &layers[..], moves + 1);
                for at in single.iter().map(|&at| usize::from(at)) {
                    let layers = &layers[at / S::Lanes::COUNT * cells..][..cells];
                    let route = found.add_route(indices[at].into(), cells);
                    only_route(layers, at % S::Lanes::COUNT, queries.from[at], route);
                }
            });
        }
    }
}

impl<L: Lanes> Group<L> {
    /// Fills `results` with how many routes of `moves` moves each query has.
    #[inline(always)]
    fn count(&mut self, zero: L, moves: usize, landing: Landing) {
        let needed = self.indices.len().div_ceil(L::COUNT) * (moves + 1);
        if self.layers.len() < needed {
            self.layers.resize(needed, zero);
        }
        for (vector, layers) in self.layers[..needed].chunks_exact_mut(moves + 1).enumerate() {
            let at = vector * L::COUNT;
            let horses = load(zero, &self.queries, at, landing);
            self.planes.count(&horses, layers).store(&mut self.results[at..]);
        }
    }
}

/// The vector of `queries` from `at` on.
#[inline(always)]
fn load<L: Lanes>(zero: L, queries: &SmallQueries, at: usize, landing: Landing) -> Horses<L> {
    let blockers = [zero.load(&queries.blockers[0][at..]), zero.load(&queries.blockers[1][at..])];
    Horses::new(zero.widen(&queries.from[at..]), zero.widen(&queries.to[at..]), blockers, landing)
}

/// Writes the distances of the first `len` of `queries` to `moves`.
fn search<S: Simd>(
    simd: S,
    queries: &SmallQueries,
    len: usize,
    landing: Landing,
    moves: &mut [u64],
) {
    stage!(search, simd, {
        for at in (0..len).step_by(S::Lanes::COUNT) {
            load(simd.lanes(), queries, at, landing).distance().store(&mut moves[at..]);
        }
    });
}

/// By the [`pair`] of its ends, 8 times a query's first group: its distance on the empty board,
/// or [`SEARCHED`].
static FIRST_GROUPS: LazyLock<Column<u8, { 1 << 16 }>> = LazyLock::new(|| {
    let mut groups = Column::default();
    // A slot has seven bits. The rest of the table only spares a mask.
    groups[0..][..1 << 15].fill(8 * SEARCHED as u8);
    for start in SIZE.cells().map(|cell| NUMBERING.slot(cell)) {
        let horses = Horses::<u64>::new(start.into(), start.into(), [0; 2], Landing::Allowed);
        let frame = usize::from(start / 64);
        let mut seen = [0; 2];
        let mut layer = horses.start;
        for moves in 0..=LONGEST_GUESS {
            seen[moves % 2] |= layer;
            for bit in ones(layer) {
                let number = (2 * bit + moves % 2).wrapping_sub(frame);
                if number < SIZE.area() {
                    groups[pair(start, NUMBERING.slot(SIZE.cell(number)))] = 8 * moves as u8;
                }
            }
            layer = horses.after(layer, moves % 2).cells & !seen[1 - moves % 2];
        }
    }
    groups
});

#[inline(always)]
fn pair(from: u8, to: u8) -> usize {
    usize::from(u16::from_le_bytes([to, from]))
}
