//! The exact number of shortest routes.
//!
//! The routes from a cell are the sum of those from the cells that it leads to, so counts pass
//! from layer to layer. They are tried in 64 bits first, and as long numbers if that is too few.
//!
//! In a winding maze a count grows to a hundred thousand digits, and adding numbers that long at
//! each of a million cells would take seconds. So a long way is cut into stages at its narrow
//! places. Within a stage the counts start again from 1, once for each cell of its first layer, and
//! the long numbers are touched only where one stage meets the next.
//!
//! A piece with hundreds of jumps would need hundreds of long additions for each cell. But such
//! jumps mostly lead to runs of cells that are neighbours in the sorted layer, and the sum of a run
//! is the difference of two running totals.

use std::mem;
use std::ops::Range;

use num_bigint::BigUint;

use super::graph::Graph;
use crate::board::answer::Count;

/// A stage ends at the narrowest of this many layers…
const STAGE: usize = 1024;
/// …unless even that has more cells than this.
const NARROW: usize = 8;

impl Graph {
    /// The number of routes. `counts` is scratch memory.
    pub fn count(&self, counts: &mut Vec<u64>) -> Count {
        match self.saturating_count(counts) {
            u64::MAX => Count::from_big(long_count(self)),
            count => count.into(),
        }
    }

    /// The count, or `u64::MAX` if it is more. `counts` is scratch memory.
    pub fn saturating_count(&self, counts: &mut Vec<u64>) -> u64 {
        let Some(start) = self.layers().checked_sub(1) else { return 0 };
        counts.clear();
        counts.reserve(self.layer(start).end);
        counts.push(1);
        for left in 1..=start {
            for node in self.layer(left) {
                let onward = self.onward(node, left).map(|next| counts[next]);
                match onward.fold(0, u64::saturating_add) {
                    // The start reaches every node, so it has at least as many routes.
                    u64::MAX => return u64::MAX,
                    count => counts.push(count),
                }
            }
        }
        counts[counts.len() - 1]
    }
}

fn long_count(graph: &Graph) -> BigUint {
    let start = graph.layers() - 1;
    let width = |left: &usize| graph.layer(*left).len();
    let narrowest = |stage| (stage * STAGE..(stage + 1) * STAGE).min_by_key(width);
    let cuts = (1..start / STAGE).filter_map(narrowest).filter(|left| width(left) <= NARROW);

    let mut first = 0;
    let mut counts = vec![BigUint::from(1u8)];
    for last in cuts.chain([start]) {
        let mut sums = vec![BigUint::ZERO; width(&last)];
        for (place, count) in counts.iter().enumerate() {
            for (sum, ways) in sums.iter_mut().zip(stage(graph, first, place, last)) {
                *sum += ways * count;
            }
        }
        first = last;
        counts = sums;
    }
    counts.swap_remove(0)
}

/// The number of ways from each cell of the layer `last` to the one at `place` in `first`.
fn stage(graph: &Graph, first: usize, place: usize, last: usize) -> Vec<BigUint> {
    let mut counts = vec![BigUint::ZERO; graph.layer(first).len()];
    counts[place] = BigUint::from(1u8);
    let mut sums = Vec::new();
    for left in first + 1..=last {
        let layer = graph.layer(left);
        let base = graph.layer(left - 1).start;
        sums.resize(layer.len(), BigUint::ZERO);
        if graph.is_dense() {
            accumulate(&mut counts);
        }
        for (node, sum) in layer.zip(&mut sums) {
            // Zeroed in place, so that its digits' memory is used again.
            sum.assign_from_slice(&[]);
            let onward = graph.onward(node, left).map(|next| next - base);
            if graph.is_dense() {
                add_runs(sum, &counts, onward);
            } else {
                onward.for_each(|next| *sum += &counts[next]);
            }
        }
        mem::swap(&mut counts, &mut sums);
    }
    counts
}

/// Replaces each count by the sum of all before it, and appends the sum of all.
fn accumulate(counts: &mut Vec<BigUint>) {
    counts.insert(0, BigUint::ZERO);
    for at in 1..counts.len() {
        let (before, rest) = counts.split_at_mut(at);
        rest[0] += &before[at - 1];
    }
}

/// Adds to `sum` the counts at `places`, given their [accumulated](accumulate) `totals`.
fn add_runs(sum: &mut BigUint, totals: &[BigUint], places: impl Iterator<Item = usize>) {
    let mut add = |run: Range<usize>| {
        *sum += &totals[run.end];
        *sum -= &totals[run.start];
    };
    let last = places.fold(0..0, |run, place| {
        if place == run.end {
            return run.start..place + 1;
        }
        add(run);
        place..place + 1
    });
    add(last);
}
