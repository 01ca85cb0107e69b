//! What searches on one board have cost, in nanoseconds.
//!
//! No rule could foresee it. A flood crosses an open board 30 times as fast as a queue, and a maze
//! several times as slowly, and counts may have one digit or thousands. So both are timed.

use crate::board::{Board, Cell, Size};

/// How far apart the ends of a pair are: the bits of their greater difference in x or y.
pub(super) fn span((from, to): (Cell, Cell)) -> u8 {
    (u16::BITS - (from.x.abs_diff(to.x) | from.y.abs_diff(to.y)).leading_zeros()) as u8
}

const SPANS: usize = Size::MAX.width.ilog2() as usize + 2;

/// The dearer way gets this part of the time, so that a price that is wrong does not stay so.
const TRIAL_SHARE: u64 = 128;

/// By [`span`].
pub(super) struct Prices {
    /// Of searching for one pair alone.
    pub alone: [Price; SPANS],
    /// Of a new table that reaches so far.
    pub table: [Price; SPANS],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Price {
    /// The mean of the last searches.
    pub mean: u64,
    searches: u64,
    total: u64,
}

impl Prices {
    /// Until one is timed, a search alone counts as free. A table is guessed to take a nanosecond
    /// for two jumps, from each cell of a square round its root.
    pub fn new(board: &Board) -> Self {
        let jumps = board.piece().jumps_within(board.size()).count();
        let table = std::array::from_fn(|span| {
            let mean = (board.size().area().min(2 << (2 * span)) * jumps / 2 + 1) as u64;
            Price { mean, searches: 1, total: mean }
        });
        Self { alone: Default::default(), table }
    }

    /// Should a table answer so many `pairs`, whose root has run up `rent`?
    pub fn favour_table(&self, span: u8, pairs: usize, rent: u64) -> bool {
        let (alone, table) = (self.alone[usize::from(span)], self.table[usize::from(span)]);
        if rent + pairs as u64 * alone.mean >= table.mean {
            table.total <= TRIAL_SHARE * alone.total
        } else {
            alone.total > TRIAL_SHARE * table.total
        }
    }

    /// What one pair that shares nothing costs.
    pub fn least(&self, span: u8) -> u64 {
        self.alone[usize::from(span)].mean.min(self.table[usize::from(span)].mean).max(1)
    }
}

impl Price {
    pub fn note(&mut self, cost: u64) {
        /// About how many searches the mean is of.
        const MEMORY: u64 = 64;
        // A thread that lost its core for a while must not make a search look dear for long.
        let cost = if self.searches == 0 { cost } else { cost.min(8 * self.mean) }.max(1);
        self.searches = MEMORY.min(self.searches + 1);
        self.mean = (self.mean * (self.searches - 1) + cost).div_ceil(self.searches);
        self.total += cost;
    }
}
