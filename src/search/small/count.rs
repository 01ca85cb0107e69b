//! Route counts on small boards, sliced into bit planes.
//!
//! Plane `n` is the set of the cells whose count has bit `n` set. A jump moves the counts by moving
//! each plane as it moves any set, and adders made of bitwise operations sum the jumps for all
//! cells at once:
//!
//! ```text
//! count      0 3 1 0 6 2
//! plane 0    0 1 1 0 0 0      jump 0 ─┬──────┬─ … ─┬─→ the new plane
//! plane 1    0 1 0 0 1 1           jump 1  jump 2  jump 7
//! plane 2    0 0 0 0 1 0           carry   carry   carry, each kept for the next plane
//! ```
//!
//! A move adds, for each plane from the lowest, the eight shifted copies of that plane, as one adds
//! a column of digits on paper. Each copy has a full adder of its own, whose carry waits for the same
//! copy of the next plane. For one cell that three jumps bring the counts 3, 1 and 2:
//!
//! ```text
//!            bits     carries in    the new plane    carries out
//! plane 0    1 1 0    0 0 0         0                0 1 0
//! plane 1    1 0 1    0 1 0         1                0 1 0
//! plane 2             0 1 0         1                            110 is 6
//! ```
//!
//! The carries that are left after the last plane fill up to three more, and those that stay empty
//! are dropped again. Only cells on a shortest route have a count, so most boards take two or three.

use super::lanes::Search;
use super::layout::{BitLayout, GROUP, JumpGroup};
use crate::block::Numbering;
use crate::kernel::Lanes;

/// With more planes, the sum of a layer's counts might not fit in a lane.
const MOST_PLANES: usize = (u64::BITS - Numbering::MOST_CELLS.ilog2()) as usize;

/// The counts of one word of a layer, with room for what one move can add.
type Planes<L> = [L; 64];

pub(super) struct Counter<L> {
    /// The words of one layer and of the next, which change places with each move.
    layers: [[Planes<L>; 2]; 2],
}

impl<L: Lanes> Counter<L> {
    #[inline(always)]
    pub fn new(zero: L) -> Self {
        Self { layers: [[[zero; _]; _]; _] }
    }

    /// The number of shortest routes in each lane whose distance is from 1 to `most`, or `None` if
    /// one might not fit in 64 bits.
    #[inline(always)]
    pub fn count<const WORDS: usize>(
        &mut self,
        layout: &BitLayout,
        search: &Search<L>,
        most: usize,
    ) -> Option<L> {
        let zero = search.start[0].splat(0);
        // A cell sums at most one count for each jump, or for each other cell.
        let jumps = layout.piece.jumps().len().clamp(GROUP, Numbering::MOST_CELLS);
        let growth = jumps.next_power_of_two().ilog2();
        let [mut counts, mut next] = self.layers.each_mut();
        let mut planes = 1;
        counts[0][0] = zero;
        counts[1][0] = zero;
        for left in (1..most + 1).rev() {
            // A lane whose start is in this layer joins in, with a count of 1 there.
            for word in search.words::<WORDS>(left) {
                let joining = search.start[word] & search.layers[left][word % WORDS];
                counts[word % WORDS][0] = counts[word % WORDS][0] | joining;
            }
            if left == 1 {
                break;
            }
            // One move: from `counts`, in the layer `left`, to `next`, in the layer below.
            let grown = planes + growth as usize;
            // What each word's planes hold from an earlier move is masked away, not cleared.
            let mut kept = [zero; 2];
            if WORDS == 2 {
                next.iter_mut().for_each(|planes| planes[..grown].fill(zero));
            }
            for word in search.words::<WORDS>(left) {
                for (group, free) in search.jumps(layout, word) {
                    let target = group.target % WORDS;
                    let masks = (kept[target], search.layers[left - 1][target]);
                    add(
                        group,
                        free,
                        &counts[word % WORDS][..planes],
                        &mut next[target][..grown],
                        masks,
                    );
                    kept[target] = !zero;
                }
            }
            // Keep the new planes as far as the highest that any lane has a bit in.
            let added = next[0][planes..grown].iter().zip(&next[WORDS - 1][planes..grown]);
            for (len, (&first, &last)) in (planes + 1..).zip(added) {
                planes = if (first | last).any() { len } else { planes };
            }
            if planes > MOST_PLANES {
                return None;
            }
            std::mem::swap(&mut counts, &mut next);
        }
        // The last move is not made: each cell of layer 1 has just one jump to the end.
        let mut sum = zero;
        for plane in (0..planes).rev() {
            sum = sum << 1;
            for counts in &counts[..WORDS] {
                sum = sum.plus(counts[plane].population());
            }
        }
        Some(sum)
    }
}

/// Moves `counts` by each jump of `group`, and adds those that land in `layer` to `sums & kept`,
/// which has at least three more planes.
#[inline(always)]
fn add<L: Lanes>(
    group: &JumpGroup,
    free: &[L; GROUP],
    counts: &[L],
    sums: &mut [L],
    (kept, layer): (L, L),
) {
    let (low, high) = sums.split_at_mut(counts.len());
    let mut carries = [layer.splat(0); GROUP];
    for (stored, &plane) in low.iter_mut().zip(counts) {
        let mut sum = *stored & kept;
        for (jump, carry) in carries.iter_mut().enumerate() {
            (sum, *carry) = sum.add_columns(group.land(jump, plane, free), *carry);
        }
        *stored = sum & layer;
    }
    // The eight carries that are left have one weight. Each further plane halves their number.
    let (three, rest) = high.split_at_mut(3);
    for (stored, pairs) in three.iter_mut().zip([4, 2, 1]) {
        let mut sum = *stored & kept;
        for pair in 0..pairs {
            (sum, carries[pair]) = sum.add_columns(carries[2 * pair], carries[2 * pair + 1]);
        }
        *stored = sum & layer;
    }
    for stored in rest {
        let old = *stored & kept;
        *stored = (old ^ carries[0]) & layer;
        carries[0] = old & carries[0];
    }
}
