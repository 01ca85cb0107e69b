//! The search of a block of small boards: which method it gets, and the loop of the general one.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::count::Counter;
use super::lanes::{Queries, Search};
use super::layout::BitLayout;
use crate::block::{
    Block, Found, NO_ROUTE, Numbering, SMALL_CAPACITY, Selection, SmallQueries, SmallQuery, split,
};
use crate::board::answer::{Listing, Wants};
use crate::board::{Landing, Piece};
use crate::kernel::{Lanes, Level, MOST_LANES, Simd, dispatch, stage};
use crate::search::horse::{self, HorseBatch};
use crate::search::knight::KnightBatch;

/// Fewer queries would not repay the table that the horse's own search starts from.
const LEAST_FOR_HORSE: usize = 64;

/// [`Vectors`] of any kernel. The bounds give the public `Searcher` the usual auto traits.
pub(in crate::search) trait SmallSearch:
    Send + Sync + UnwindSafe + RefUnwindSafe
{
    /// Searches `block`, whose form is `Small(numbering)`. It adds to `left` the indices of the
    /// queries that it leaves unanswered: they may have 2⁶⁴ routes.
    fn search(
        &mut self,
        block: &mut Block,
        numbering: Numbering,
        wants: Wants,
        left: &mut Vec<usize>,
    );
}

pub(in crate::search) fn for_level(level: Level) -> Box<dyn SmallSearch> {
    dispatch!(level, simd => Box::new(Vectors::new(simd)))
}

/// The memory that the searches take, in the vectors of one kernel.
struct Vectors<S: Simd> {
    simd: S,
    horse: Option<Box<HorseBatch<S>>>,
    knight: Option<Box<KnightBatch>>,
    layout: BitLayout,
    /// The queries whose end is in one word: their indices, and they themselves.
    indices: Selection<u16, SMALL_CAPACITY>,
    queries: SmallQueries,
    search: Search<S::Lanes>,
    counter: Counter<S::Lanes>,
}

impl<S: Simd> SmallSearch for Vectors<S>
where
    Self: Sync + UnwindSafe + RefUnwindSafe,
{
    fn search(
        &mut self,
        block: &mut Block,
        numbering: Numbering,
        wants: Wants,
        left: &mut Vec<usize>,
    ) {
        let Block { len, landing, ref piece, ref small, ref mut found, .. } = *block;
        let piece = piece.as_ref().expect("small boards share their piece");
        let simd = self.simd;
        if numbering == Numbering::CHESS {
            if wants.needs_routes() {
                return self.search_by_colour(block, wants, left);
            }
            return self.knight.get_or_insert_default().measure(simd, small, len, found);
        }
        if (len >= LEAST_FOR_HORSE || self.horse.is_some())
            && numbering == horse::NUMBERING
            && *piece == Piece::HORSE
            && wants.routes != Listing::First
        {
            let horse = self.horse.get_or_insert_with(|| Box::new(HorseBatch::new(simd)));
            return match wants.needs_routes() {
                true => horse.count(small, len, landing, wants.routes == Listing::Sole, found),
                false => horse.measure(small, len, landing, found),
            };
        }
        if self.layout.numbering != numbering || self.layout.piece != *piece {
            self.layout.reset(numbering, piece);
        }
        for end_word in 0..2 {
            let is_there = |index: usize| usize::from(small.to[index] / 64) == end_word;
            self.indices.fill((0..len).map(|index| (is_there(index), index as u16)));
            if self.indices.is_empty() {
                continue;
            }
            self.queries.pick(small, &self.indices, S::Lanes::COUNT);
            let job = (end_word, landing, wants);
            match self.layout.alternates {
                true => stage!(one_word, simd, self.search_picked::<1>(job, found, left)),
                false => stage!(two_words, simd, self.search_picked::<2>(job, found, left)),
            }
        }
    }
}

impl<S: Simd> Vectors<S> {
    fn new(simd: S) -> Self {
        stage!(new, simd, {
            Self {
                simd,
                horse: None,
                knight: None,
                layout: BitLayout::new(Numbering::new(Numbering::CHESS.size), &Piece::KNIGHT),
                indices: Selection::default(),
                queries: SmallQueries::default(),
                search: Search::new(simd.lanes()),
                counter: Counter::new(simd.lanes()),
            }
        })
    }

    /// Searches chessboards that are in one word, by numbering them anew for the while.
    fn search_by_colour(&mut self, block: &mut Block, wants: Wants, left: &mut Vec<usize>)
    where
        Self: SmallSearch,
    {
        const BY_COLOUR: Numbering = Numbering::new(Numbering::CHESS.size);
        let slot = |square| BY_COLOUR.slot(Numbering::CHESS.cell(square));
        let chess = block.small.clone();
        stage!(renumber, self.simd, {
            for index in 0..block.len.min(SMALL_CAPACITY) {
                let SmallQuery { from, to, blockers: [squares, _] } = chess.get(index);
                // A stride of 9 moves each file on by one bit more than the one before.
                let file = |x: u32| u128::from(squares >> (8 * x) & 255) << (9 * x);
                let blockers = split((0..8).fold(0, |set, x| set | file(x)));
                block.small.set(index, SmallQuery { from: slot(from), to: slot(to), blockers });
            }
        });
        self.search(block, BY_COLOUR, wants, left);
        block.small = chess;
    }

    /// Searches `self.queries`, whose ends are in `end_word`.
    #[inline(always)]
    fn search_picked<const WORDS: usize>(
        &mut self,
        (end_word, landing, wants): (usize, Landing, Wants),
        found: &mut Found,
        left: &mut Vec<usize>,
    ) {
        let Self { layout, queries, search, counter, .. } = self;
        let numbering = layout.numbering;
        search.prepare(layout, end_word);
        for (vector, indices) in self.indices.chunks(S::Lanes::COUNT).enumerate() {
            let at = vector * S::Lanes::COUNT;
            let indices = indices.iter().map(|&index| usize::from(index));
            let loaded = Queries::load(self.simd.lanes(), queries, at, landing);
            let mut moves = [0; MOST_LANES];
            search.flood::<WORDS>(layout, &loaded).store(&mut moves);
            let moves = moves.map(|moves| moves as u32);
            indices.clone().zip(moves).for_each(|(index, moves)| found.moves[index] = moves);
            if !wants.needs_routes() {
                continue;
            }

            // As a signed number, `NO_ROUTE` is -1.
            let most = moves.iter().fold(0, |most, moves| most.max(moves.cast_signed())) as usize;
            let mut counts = [0; MOST_LANES];
            if wants.needs_count() {
                let Some(counted) = counter.count::<WORDS>(layout, search, most) else {
                    left.extend(indices);
                    continue;
                };
                counted.store(&mut counts);
            }
            if counts[..S::Lanes::COUNT].iter().any(|&count| wants.routes.limit(count) > 0) {
                search.trace::<WORDS>(layout, most);
            }
            for (lane, (index, moves)) in indices.zip(moves).enumerate() {
                let count = counts[lane] + u64::from(moves == 0);
                found.counts[index] = count;
                if moves != NO_ROUTE && wants.routes.limit(count) > 0 {
                    let route = found.add_route(index, moves as usize + 1);
                    for (cell, numbers) in route.iter_mut().rev().zip(&search.trail) {
                        *cell = numbering.cell_of_number(numbers[lane] as u8);
                    }
                    // The trail has only the cells between the ends.
                    route[0] = numbering.cell(queries.from[at + lane]);
                    route[moves as usize] = numbering.cell(queries.to[at + lane]);
                }
            }
        }
    }
}
