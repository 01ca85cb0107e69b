//! What searches on one board have cost, in nanoseconds.
//!
//! No rule could foresee it. A flood crosses an open board 30 times as fast as a queue, and a maze
//! several times as slowly, and counts may have one digit or thousands. So each way is timed.

use std::mem;

use crate::board::{Board, Cell, Size};

/// How far apart the ends of a pair are: the bits of their greater difference in x or y.
pub(super) fn span((from, to): (Cell, Cell)) -> u8 {
    (u16::BITS - (from.x.abs_diff(to.x) | from.y.abs_diff(to.y)).leading_zeros()) as u8
}

const SPANS: usize = Size::MAX.width.ilog2() as usize + 2;

/// Each dearer way gets this part of the time, so that a price that is wrong does not stay so.
const TRIAL_SHARE: u64 = 128;

/// A first flood also cuts the board into tiles and takes new memory, for up to about so long. Unless
/// it took longer, it is not counted.
const SETTING_UP: u64 = 2_000_000;

/// The ways to answer pairs that have one root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// A flood for each.
    Alone,
    /// One flood for all.
    Together,
    /// A new table.
    Table,
}

/// By [`span`] and by [`Way`], the price of one search that reaches so far.
pub(super) struct Prices([[Price; 3]; SPANS]);

#[derive(Clone, Copy, Default)]
struct Price {
    /// The mean of the last searches.
    mean: u64,
    searches: u64,
    total: u64,
    is_set_up: bool,
}

impl Prices {
    /// Until one is timed, a flood counts as free. A table is guessed to take a nanosecond for two
    /// jumps, from each cell of a square round its root.
    pub fn new(board: &Board) -> Self {
        let jumps = board.piece().jumps_within(board.size()).count();
        Self(std::array::from_fn(|span| {
            let mean = (board.size().area().min(2 << (2 * span)) * jumps / 2 + 1) as u64;
            [
                Price::default(),
                Price::default(),
                Price { mean, searches: 1, total: mean, is_set_up: true },
            ]
        }))
    }

    /// The way for so many `pairs`, whose root has run up `rent`.
    pub fn choose(&self, span: u8, pairs: usize, rent: u64, may_be_together: bool) -> Way {
        let price = |way: Way| self.0[usize::from(span)][way as usize];
        let cost = |way: Way| match way {
            Way::Alone => rent + pairs as u64 * price(way).mean,
            Way::Together => rent + price(way).mean,
            Way::Table => price(way).mean,
        };
        let ways = [Way::Table, Way::Alone, Way::Together];
        let mut ways = ways.into_iter().take(if may_be_together && pairs > 1 { 3 } else { 2 });
        let cheapest = ways.clone().min_by_key(|&way| cost(way)).unwrap_or(Way::Alone);
        ways.find(|&way| TRIAL_SHARE * price(way).total < price(cheapest).total).unwrap_or(cheapest)
    }

    pub fn note(&mut self, span: u8, way: Way, cost: u64) {
        self.0[usize::from(span)][way as usize].note(cost);
    }

    /// What one pair that shares nothing costs.
    pub fn least(&self, span: u8) -> u64 {
        let [alone, _, table] = self.0[usize::from(span)];
        alone.mean.min(table.mean).max(1)
    }
}

impl Price {
    fn note(&mut self, cost: u64) {
        /// About how many searches the mean is of.
        const MEMORY: u64 = 64;
        if self.searches == 0 && cost < SETTING_UP && !mem::replace(&mut self.is_set_up, true) {
            return;
        }
        // A thread that lost its core for a while must not make a search look dear for long.
        let cost = if self.searches == 0 { cost } else { cost.min(8 * self.mean) }.max(1);
        self.searches = MEMORY.min(self.searches + 1);
        self.mean = (self.mean * (self.searches - 1) + cost).div_ceil(self.searches);
        self.total += cost;
    }
}

#[test]
fn a_slow_first_search_does_not_condemn_the_cheapest_way() {
    let board = Board::new(Size::MAX, crate::board::Piece::KNIGHT).unwrap();
    for (costs, cheapest) in [
        ([500, 2_000, 9_000], Way::Together),
        ([20, 2_000, 9_000], Way::Alone),
        ([9_000, 9_000, 2_000], Way::Table),
    ] {
        let mut prices = Prices::new(&board);
        let mut times = [0; 3];
        for _ in 0..1000 {
            let way = prices.choose(4, 40, 0, true);
            let is_first_flood = times[way as usize] == 0 && way != Way::Table;
            prices.note(4, way, costs[way as usize] + 500_000 * u64::from(is_first_flood));
            times[way as usize] += 1;
        }
        assert!(times[cheapest as usize] > 900, "{times:?}");
    }
}
