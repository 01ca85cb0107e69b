//! Counting the routes of a given length.
//!
//! First a search goes backward from the end. It finds *layer* `n`: the cells from which the end is
//! reached in just the moves that are left after `n`. Then the counts go forward from the start,
//! and stay within the layers. A cell's count is the sum of those of the cells before it.
//!
//! The counts are sliced into *planes*, as those of [`small`](crate::search::small) are, whose
//! `count.rs` has a worked example. Planes are added as the counts need them, so any count is exact.
//!
//! Most routes need no such sum. Between two cells there are at most two routes of two moves, as
//! two circles meet in at most two points. So for the first two moves and for the last two, it is
//! enough to know which cells are reached twice. Only the moves between them are added up.

use super::lanes::Horses;
use super::layout::SIZE;
use crate::board::Cell;
use crate::kernel::{Lanes, unrolled};

/// No count on this board reaches 2⁶⁰, and a move makes three planes before any is dropped.
const MOST_PLANES: usize = 64;

/// Longer routes wind through narrow gaps, where it pays to ask whether any of them meet.
const LONG: usize = 12;

/// The counts of the cells of one layer.
pub(super) struct Planes<L> {
    planes: [L; MOST_PLANES],
}

impl<L: Lanes> Planes<L> {
    #[inline(always)]
    pub fn new(zero: L) -> Self {
        Self { planes: [zero; _] }
    }

    /// The number of routes of `layers.len() - 1` moves. No lane may have a shorter route, and each
    /// must have its end on the colour that so many moves reach.
    ///
    /// Where there are routes, each of `layers` is left with the cells that they have at that move.
    #[inline(always)]
    pub fn count(&mut self, horses: &Horses<L>, layers: &mut [L]) -> L {
        let zero = horses.start.splat(0);
        let moves = layers.len() - 1;
        layers[0] = horses.start;
        layers[moves] = horses.end;
        if moves == 0 {
            return (horses.start & horses.end).population();
        }
        let last = horses.before(horses.end, (moves - 1) % 2).cells;
        if moves == 1 {
            return (horses.start & last).population();
        }

        // Backward, as far as layer 1. Both loops make two moves a turn, so that each has a constant
        // parity, and with it constant shifts.
        let meeting = moves - 2;
        let met = horses.before(last, meeting % 2);
        let mut cells = met.cells;
        if meeting >= 2 {
            if meeting % 2 == 1 {
                layers[meeting] = cells;
                cells = horses.before(cells, 0).cells;
            }
            for even in (2..meeting / 2 + 1).rev().map(|half| 2 * half) {
                layers[even] = cells;
                layers[even - 1] = horses.before(cells, 1).cells;
                cells = horses.before(layers[even - 1], 0).cells;
            }
            layers[2] = cells;
            cells = horses.before(cells, 1).cells;
        }

        // Forward, as far as the layer `meeting`.
        cells =
            cells & if meeting == 0 { horses.start } else { horses.after(horses.start, 0).cells };
        layers[meeting.min(1)] = cells;
        self.planes[0] = cells;
        let mut planes = 1;
        if meeting > 2 && !cells.any() {
            return zero;
        }
        if meeting >= 2 {
            let second = horses.after(cells, 1);
            layers[2] = layers[2] & second.cells;
            self.planes[0] = layers[2] & !second.twice;
            self.planes[1] = layers[2] & second.twice;
            planes = 2;
        }
        if meeting >= 3 {
            layers[3] = self.add(horses, 0, planes, layers[3]);
            // No count after three moves is above 12, which four planes hold.
            planes = 4;
        }
        for odd in (3..meeting).step_by(2) {
            planes = self.advance(horses, 1, planes, &mut layers[odd..], moves > LONG);
            if odd + 1 < meeting {
                planes = self.advance(horses, 0, planes, &mut layers[odd + 1..], moves > LONG);
            }
        }
        layers[moves - 1] = horses.after(layers[meeting], meeting % 2).cells & last;
        self.total(planes, met.twice)
    }

    /// Makes one move, from the first of `layers`, which has `parity`, to the second. Takes and
    /// returns the number of planes in use.
    #[inline(always)]
    fn advance(
        &mut self,
        horses: &Horses<L>,
        parity: usize,
        mut planes: usize,
        layers: &mut [L],
        is_long: bool,
    ) -> usize {
        let [cells, layer, ..] = layers else { unreachable!("a move has two layers") };
        while planes > 1 && !self.planes[planes - 1].any() {
            planes -= 1;
        }
        if is_long {
            let reached = horses.after(*cells, parity);
            if !(reached.twice & *layer).any() {
                // No routes meet, so each count moves on as it is.
                *layer = *layer & reached.cells;
                match &mut self.planes[..planes] {
                    [only] => *only = *layer,
                    several => {
                        for plane in several {
                            *plane = horses.after(*plane, parity).cells & *layer;
                        }
                    }
                }
                return planes;
            }
        }
        *layer = self.add(horses, parity, planes, *layer);
        planes + 3
    }

    /// Moves the counts in the first `planes` planes from cells of `parity` to those of `layer`,
    /// and adds up those that meet. That fills three more planes. Returns the cells whose count is
    /// not zero.
    #[inline(always)]
    fn add(&mut self, horses: &Horses<L>, parity: usize, planes: usize, layer: L) -> L {
        let zero = layer.splat(0);
        let mut carries = [zero; 7];
        let mut reached = zero;
        for plane in &mut self.planes[..planes] {
            let mut sum = horses.land(*plane, parity, 0);
            unrolled!(JUMP in 1 2 3 4 5 6 7 => {
                let landed = horses.land(*plane, parity, JUMP);
                (sum, carries[JUMP - 1]) = sum.add_columns(landed, carries[JUMP - 1]);
            });
            *plane = sum & layer;
            reached = reached | sum;
        }
        // The seven carries that are left all have the weight of the next plane. Add them up.
        let [a, b, c, d, e, f, g] = carries;
        let (first, x) = a.add_columns(b, c);
        let (second, y) = d.add_columns(e, f);
        let (ones, z) = first.add_columns(second, g);
        let (twos, fours) = x.add_columns(y, z);
        self.planes[planes..][..3].copy_from_slice(&[ones & layer, twos & layer, fours & layer]);
        (reached | ones | twos | fours) & layer
    }

    /// The sum of the counts in the first `planes` planes, with those of `doubled` taken twice.
    #[inline(always)]
    fn total(&self, planes: usize, doubled: L) -> L {
        // From the highest plane down. To double a count is to move each of its bits up a plane.
        let mut above = doubled.splat(0);
        let mut sum = above;
        for &plane in self.planes[..planes].iter().rev() {
            sum = sum.plus(sum).plus(doubled.select(plane, above).population());
            above = plane;
        }
        sum.plus(sum).plus((above & !doubled).population())
    }
}

/// Fills in the `route` of a query that has just one, from the `layers` of its count. It is in `lane`
/// of them, and starts at the slot `from`.
#[inline(always)]
pub(super) fn only_route<L: Lanes>(layers: &[L], lane: usize, from: u8, route: &mut [Cell]) {
    /// By number. A load is quicker than a division.
    static CELLS: [Cell; 128] = {
        let mut cells = [Cell::new(0, 0); _];
        let mut number = 0;
        while number < cells.len() {
            cells[number] = SIZE.cell(number);
            number += 1;
        }
        cells
    };
    // A number is twice its bit, plus its parity, less the frame. The parity changes with each move.
    let frame = usize::from(from / 64);
    let [mut extra, next] = [0usize, 1].map(|parity| parity.wrapping_sub(frame));
    let change = extra ^ next;
    for (cell, layer) in route.iter_mut().zip(layers) {
        let bit = layer.lane(lane).trailing_zeros() as usize;
        // The remainder only removes a bounds check.
        *cell = CELLS[(2 * bit).wrapping_add(extra) % CELLS.len()];
        extra ^= change;
    }
}
