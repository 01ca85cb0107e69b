//! Moving horses: a whole set of cells at once, in every lane at once.
//!
//! For each of the eight jumps, a bitboard says from which cells the jump can be made: it stays on
//! the board, and no blocker stands on its leg. These are made once for a query. After that, one
//! move of a search is eight times "mask, shift, unite":
//!
//! ```text
//! after(cells)  = (cells & free[0]) << step[0]  |  (cells & free[1]) << step[1]  |  …
//! before(cells) = (cells >> step[0]) & free[0]  |  (cells >> step[1]) & free[1]  |  …
//! ```
//!
//! The two differ because a leg is next to the cell that the horse leaves, so jumps are one-way.

use super::layout::SHIFTS;
use crate::block::NO_ROUTE;
use crate::board::Landing;
use crate::kernel::{Lanes, unrolled};

/// One query in each lane, each in its own frame.
pub(super) struct Horses<L> {
    /// For each parity and each jump, the cells from which it can be made.
    free: [[L; 8]; 2],
    pub start: L,
    /// Empty if the horse may not land there.
    pub end: L,
    /// The mask of the lanes whose end has parity 0.
    end_is_even: L,
}

/// The cells that one move reaches, and those of them that it reaches in more than one way.
#[derive(Clone, Copy)]
pub(super) struct Reached<L> {
    pub cells: L,
    pub twice: L,
}

impl<L: Lanes> Horses<L> {
    /// `from` and `to` are slots, and the blockers are by colour.
    #[inline(always)]
    pub fn new(from: L, to: L, [even, odd]: [L; 2], landing: Landing) -> Self {
        let bit = from.splat(63);
        let frame = from >> 6;
        let end_colour = to >> 6;
        let unshifted = frame.is_zero();
        let end_is_even = frame.equals(end_colour);
        // Adding 1 to an odd number moves it to the next bit; an even number keeps its bit.
        let start = (from & bit).plus(frame).one_hot();
        let mut end = (to & bit).plus(frame & end_colour).one_hot();
        let blockers = [unshifted.select(even, odd << 1), unshifted.select(odd, even)];

        let mut free = [free(unshifted, blockers[1], 0), free(unshifted, blockers[0], 1)];
        if landing == Landing::Blocked {
            // A route that cannot leave a cell cannot pass through it. So the searches need no
            // mask of the cells to land on, and they do the same work under both rules.
            let barred = [blockers[0] & !start, blockers[1]];
            unrolled!(JUMP => {
                free[0][JUMP] = free[0][JUMP] & !barred[0];
                free[1][JUMP] = free[1][JUMP] & !barred[1];
            });
            end = end & !end_is_even.select(barred[0], barred[1]);
        }
        Self { free, start, end, end_is_even }
    }

    /// Where jump number `jump` takes `cells`, which have `parity`. A few bits of the result may be
    /// no cells. They do no harm, since no jump is free from them.
    #[inline(always)]
    pub fn land(&self, cells: L, parity: usize, jump: usize) -> L {
        (cells & self.free[parity][jump]).shift(SHIFTS[parity][jump].step)
    }

    /// The cells one move after `cells`, which have `parity`.
    #[inline(always)]
    pub fn after(&self, cells: L, parity: usize) -> Reached<L> {
        let mut reached = Reached::none(cells);
        // Each arm has constant shifts.
        match parity {
            0 => unrolled!(JUMP => reached.add(self.land(cells, 0, JUMP))),
            _ => unrolled!(JUMP => reached.add(self.land(cells, 1, JUMP))),
        }
        reached
    }

    /// The cells of `parity` one move before `cells`.
    #[inline(always)]
    pub fn before(&self, cells: L, parity: usize) -> Reached<L> {
        let mut reached = Reached::none(cells);
        match parity {
            0 => unrolled!(JUMP => reached.add(self.leave(cells, 0, JUMP))),
            _ => unrolled!(JUMP => reached.add(self.leave(cells, 1, JUMP))),
        }
        reached
    }

    /// The cells of `parity` from which jump number `jump` lands on `cells`.
    #[inline(always)]
    fn leave(&self, cells: L, parity: usize, jump: usize) -> L {
        cells.shift(-SHIFTS[parity][jump].step) & self.free[parity][jump]
    }

    /// The length of the shortest routes, or [`NO_ROUTE`].
    ///
    /// This is a breadth-first search. It grows the set of the even cells that have been reached,
    /// two moves a round, until every lane has found its end or has stopped growing.
    #[inline(always)]
    pub fn distance(&self) -> L {
        let zero = self.start.splat(0);
        let mut even = self.start;
        let mut sought = (self.end & even & self.end_is_even).is_zero();
        // An odd end is reached one move before its round is over. A mask is -1.
        let mut moves = !self.end_is_even;
        loop {
            moves = moves.plus(sought & zero.splat(2));
            let odd = self.after(even, 0).cells;
            let grown = self.after(odd, 1).cells | even;
            sought = (self.end & self.end_is_even.select(grown, odd)).is_zero();
            if !(sought & (grown ^ even)).any() {
                return sought.select(zero.splat(NO_ROUTE.into()), moves);
            }
            even = grown;
        }
    }
}

impl<L: Lanes> Reached<L> {
    #[inline(always)]
    fn none(proof: L) -> Self {
        Self { cells: proof.splat(0), twice: proof.splat(0) }
    }

    /// Where the caller ignores `twice`, the compiler leaves it out.
    #[inline(always)]
    fn add(&mut self, cells: L) {
        self.twice = self.twice | (self.cells & cells);
        self.cells = self.cells | cells;
    }
}

/// For each jump, the cells of `parity` from which it stays on the board and meets none of `legs`.
/// `unshifted` is the mask of the lanes of frame 0.
#[inline(always)]
fn free<L: Lanes>(unshifted: L, legs: L, parity: usize) -> [L; 8] {
    let mut free = [legs; 8];
    unrolled!(JUMP => {
        let shift = SHIFTS[parity][JUMP];
        // A select between two constants, in two instructions.
        let differs = unshifted & legs.splat(shift.stays[0] ^ shift.stays[1]);
        free[JUMP] = (legs.splat(shift.stays[1]) ^ differs) & !legs.shift(-shift.leg);
    });
    free
}
