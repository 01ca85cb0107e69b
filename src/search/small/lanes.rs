//! The search of one vector of small boards.
//!
//! It runs from the **end**: layer `n` holds the cells that are `n` moves from it. From any cell of
//! a layer, each jump into the layer below continues a shortest route, so what then walks forward
//! from the start meets no dead ends. Lanes of different distances walk together: each joins in
//! at the layer that has its start, and all reach their ends at once.
//!
//! `WORDS` is how many words a layer has: 1 if the piece [alternates](BitLayout::alternates), else 2.
//! The ends of a vector are all in one word, so with 1 the layer's depth says which word it is.

use std::ops::Range;

use super::layout::{BitLayout, GROUP, JumpGroup};
use crate::block::{Numbering, SmallQueries};
use crate::board::Landing;
use crate::kernel::{Lanes, MOST_LANES};

const MOST_CELLS: usize = Numbering::MOST_CELLS;

/// A query in each lane. Each array is a set of cells.
pub(super) struct Queries<L> {
    pub blockers: [L; 2],
    /// The cells on which the piece may not land.
    pub closed: [L; 2],
    pub start: [L; 2],
    pub end: [L; 2],
}

impl<L: Lanes> Queries<L> {
    /// The vector of `queries` from `at` on.
    #[inline(always)]
    pub fn load(zero: L, queries: &SmallQueries, at: usize, landing: Landing) -> Self {
        #[inline(always)]
        fn set<L: Lanes>(slots: L) -> [L; 2] {
            [slots.one_hot(), (slots ^ slots.splat(64)).one_hot()]
        }
        let blockers =
            [zero.load(&queries.blockers[0][at..]), zero.load(&queries.blockers[1][at..])];
        Self {
            blockers,
            closed: if landing == Landing::Blocked { blockers } else { [zero; 2] },
            start: set(zero.widen(&queries.from[at..])),
            end: set(zero.widen(&queries.to[at..])),
        }
    }
}

pub(super) struct Search<L> {
    /// For each group of the layout, the cells from which each of its jumps can be made.
    free: [Vec<[L; GROUP]>; 2],
    /// The word `w` of a layer is at `w % WORDS`.
    pub layers: [[L; 2]; MOST_CELLS + 1],
    pub start: [L; 2],
    end_word: usize,
    /// For each layer, the number of the first route's cell in each lane.
    pub trail: [[u64; MOST_LANES]; MOST_CELLS],
}

impl<L: Lanes> Search<L> {
    #[inline(always)]
    pub fn new(zero: L) -> Self {
        Self {
            free: Default::default(),
            layers: [[zero; 2]; _],
            start: [zero; 2],
            end_word: 0,
            trail: [[0; _]; _],
        }
    }

    /// Gets ready for boards of `layout` whose ends are in `end_word`.
    #[inline(always)]
    pub fn prepare(&mut self, layout: &BitLayout, end_word: usize) {
        let zero = self.start[0].splat(0);
        self.end_word = end_word;
        for (free, groups) in self.free.iter_mut().zip(&layout.groups) {
            free.resize(groups.len(), [zero; GROUP]);
            // With legs, each vector sets these anew.
            if !layout.has_legs {
                for (free, group) in free.iter_mut().zip(groups) {
                    *free = group.staying(zero);
                }
            }
        }
    }

    /// The words that the layer `left` may have cells in.
    #[inline(always)]
    pub fn words<const WORDS: usize>(&self, left: usize) -> Range<usize> {
        let first = if WORDS == 1 { (self.end_word + left) % 2 } else { 0 };
        first..first + WORDS
    }

    /// The jumps from `word`, and the cells from which each can be made.
    #[inline(always)]
    pub fn jumps<'a>(
        &'a self,
        layout: &'a BitLayout,
        word: usize,
    ) -> impl Iterator<Item = (&'a JumpGroup, &'a [L; GROUP])> {
        layout.groups[word].iter().zip(&self.free[word])
    }

    /// Finds the layers, and returns each lane's distance, or all ones if it has no route.
    #[inline(always)]
    pub fn flood<const WORDS: usize>(&mut self, layout: &BitLayout, queries: &Queries<L>) -> L {
        let Queries { blockers, closed, start, end } = *queries;
        let zero = start[0].splat(0);
        if layout.has_legs {
            let blockers = [blockers[0], blockers[1], zero];
            for (free, groups) in self.free.iter_mut().zip(&layout.groups) {
                for (free, group) in free.iter_mut().zip(groups) {
                    *free = group.unbarred(&blockers);
                }
            }
        }
        self.start = start;

        // The piece leaves its start, whatever stands there.
        let mut unseen = [!closed[0] | start[0], !closed[1] | start[1]];
        let mut layer = [zero; 2];
        for word in self.words::<WORDS>(0) {
            layer[word % WORDS] = end[word];
        }
        let mut seeking = !zero;
        let mut moves = zero;
        for left in 0.. {
            let mut cells = zero;
            for word in self.words::<WORDS>(left) {
                let fresh = layer[word % WORDS] & unseen[word];
                unseen[word] = unseen[word] ^ fresh;
                layer[word % WORDS] = fresh;
                self.layers[left][word % WORDS] = fresh;
                seeking = seeking & (fresh & start[word]).is_zero();
                cells = cells | fresh;
            }
            if !(cells & seeking).any() {
                break;
            }
            moves = moves.plus(seeking >> 63);
            let mut next = [zero; 2];
            for word in self.words::<WORDS>(left + 1) {
                for (group, free) in self.jumps(layout, word) {
                    let before = group.before(layer[group.target % WORDS], free);
                    next[word % WORDS] = next[word % WORDS] | before;
                }
            }
            layer = next;
        }
        moves | seeking
    }

    /// After `flood`, fills the `trail` below the layer `most`, which no lane's distance exceeds.
    ///
    /// The first route in sorted order takes the lowest cell at every move.
    #[inline(always)]
    pub fn trace<const WORDS: usize>(&mut self, layout: &BitLayout, most: usize) {
        let zero = self.start[0].splat(0);
        let mut cell = [zero; 2];
        for left in (2..most + 1).rev() {
            let mut next = [zero; 2];
            for word in self.words::<WORDS>(left) {
                let joining = self.start[word] & self.layers[left][word % WORDS];
                for (group, free) in self.jumps(layout, word) {
                    let after = group.after(cell[word % WORDS] | joining, free);
                    next[group.target % WORDS] = next[group.target % WORDS] | after;
                }
            }
            let layer = self.layers[left - 1];
            let [even, odd] = [next[0] & layer[0], next[1] & layer[1]];
            // Adding all ones takes away 1, which flips the lowest set bit and all below it.
            let word = if WORDS == 1 {
                cell[0] = even & !even.plus(!zero);
                zero.splat(self.words::<WORDS>(left - 1).start as u64)
            } else {
                // At the same bit, the even word has the lower number.
                let either = even | odd;
                let lowest = either & !either.plus(!zero);
                cell = [lowest & even, lowest & !even];
                !cell[1].is_zero() >> 63
            };
            let bit = (cell[0] | cell[1]).plus(!zero).population();
            (bit << 1 | word).store(&mut self.trail[left - 1]);
        }
    }
}
