//! The flood of any piece, and the routes through its layers.
//!
//! It runs from the **end**: layer `n` holds the cells that are `n` moves from it. From any cell of a
//! layer, each jump into the layer below continues a shortest route.

use std::mem;

use super::layers::{Band, MOST_MOVES, Padded, for_each_vector};
use super::step::{Step, sources};
use crate::block::{Bitboard, NO_ROUTE, TURN};
use crate::board::{Cell, Jump, Landing};
use crate::kernel::Lanes;

/// The memory of a search, which the next one uses again.
pub(super) struct Flood {
    /// The last two layers, which take turns. Then the cells that may be landed on and are in no layer
    /// yet. Then those that have no blocker, which only legs need.
    sets: Box<[Padded; 4]>,
    /// Every layer below the start's, end to end, if routes are wanted.
    history: Vec<u8>,
    /// By its bit, the routes from the start to each cell of two layers. The others are 0.
    counts: Vec<u64>,
    /// The bits of those cells, among those of the layers before.
    counted: Vec<usize>,
}

impl Flood {
    #[cold]
    pub fn new() -> Self {
        let (history, counts, counted) = Default::default();
        Self { sets: Box::new([Padded::CLEAR; 4]), history, counts, counted }
    }

    /// The two layers, with their first `len` bytes cleared for a new search.
    #[inline(always)]
    pub fn clear_layers(&mut self, len: usize) -> [&mut Padded; 2] {
        /// Most boards are so small, and then need no call of `memset`.
        const FEW: usize = 5 * TURN;
        let [older, newer, ..] = &mut *self.sets;
        older.bytes()[..FEW].fill(0);
        newer.bytes()[..FEW].fill(0);
        if len > FEW {
            older.bytes()[FEW..len].fill(0);
            newer.bytes()[FEW..len].fill(0);
        }
        [older, newer]
    }

    /// The distance between two cells, or [`NO_ROUTE`]. It is `None` in a maze whose corridors are so
    /// long that a queue of single cells is faster. A jump moves a bit by `pace` bytes at most.
    #[inline(always)]
    pub fn distance<L: Lanes>(
        &mut self,
        zero: L,
        steps: &[Step],
        (board, [from, to], pace): (Bitboard<'_>, [Cell; 2], usize),
        landing: Landing,
        keeps_history: bool,
    ) -> Option<u32> {
        let len = board.bytes.len();
        self.clear_layers(len + pace);
        let ([older, newer, unseen, free], history) = (&mut *self.sets, &mut self.history);
        let (unseen, mut older, mut newer) = (unseen.bytes(), older, newer);
        unseen[..len].copy_from_slice(board.bytes);
        if landing == Landing::Allowed {
            Bitboard::fill_empty(board.size, board.row, unseen);
        }
        if steps.iter().any(|step| step.leg.is_some()) {
            free.bytes()[..len].copy_from_slice(board.bytes);
        }
        history.clear();

        let (start, end) = (board.bit(from), board.bit(to));
        // The piece leaves its start, whatever stands there.
        unseen[start / 8] |= 1 << (start % 8);
        unseen[end / 8] ^= 1 << (end % 8);
        older.bytes()[end / 8] = 1 << (end % 8);
        let mut band = Band::new(board, [end; 2], pace);
        for moves in 1..MOST_MOVES {
            if keeps_history {
                history.extend_from_slice(&older.bytes()[..len]);
            }
            let mut all = zero;
            for (first, _) in band.advance() {
                for_each_vector!(L, at => {
                    let at = first + at;
                    let reached = sources(zero, steps, [older.window(at), free.window(at)], board.row);
                    let fresh = reached & zero.load_bytes(&unseen[at..]);
                    (zero.load_bytes(&unseen[at..]) ^ fresh).store_bytes(&mut unseen[at..]);
                    fresh.store_bytes(&mut newer.bytes()[at..]);
                    all = all | fresh;
                });
            }
            if !(Bitboard { bytes: unseen, ..board }).has(start) {
                return Some(moves);
            } else if !all.any() {
                return Some(NO_ROUTE);
            }
            mem::swap(&mut older, &mut newer);
        }
        None
    }

    /// After a flood that kept its history, fills in the `route` that takes the first of `jumps` that
    /// it can at every move.
    pub fn first_route(&self, jumps: &[Jump], board: Bitboard<'_>, from: Cell, route: &mut [Cell]) {
        route[0] = from;
        for (at, layer) in (1..route.len()).zip(self.history.rchunks_exact(board.bytes.len())) {
            let bit = board.bit(route[at - 1]);
            let jump = jumps.iter().find(|jump| land(board, layer, bit, jump).is_some());
            let next = jump.and_then(|jump| board.size.offset(route[at - 1], jump.step));
            route[at] = next.expect("each cell of a layer has a jump into the one below");
        }
    }

    /// After such a flood, the number of its routes of so many `moves`, or `u64::MAX` if they are
    /// more. The counts go forward from the start, so they touch only the cells that are on a route.
    pub fn count(&mut self, jumps: &[Jump], board: Bitboard<'_>, from: Cell, moves: u32) -> u64 {
        let Self { history, counts, counted, .. } = self;
        if moves == 0 {
            return 1;
        }
        counts.resize(counts.len().max(8 * board.bytes.len()), 0);
        counts[board.bit(from)] = 1;
        counted.clear();
        counted.push(board.bit(from));
        let mut done = 0;
        for layer in history.rchunks_exact(board.bytes.len()) {
            for at in mem::replace(&mut done, counted.len())..done {
                let bit = counted[at];
                let count = mem::take(&mut counts[bit]);
                for next in jumps.iter().filter_map(|jump| land(board, layer, bit, jump)) {
                    if counts[next] == 0 {
                        counted.push(next);
                    }
                    counts[next] = counts[next].saturating_add(count);
                }
            }
        }
        // The last layer is just the end.
        mem::take(&mut counts[counted[done]])
    }
}

/// The bit to which `jump` leads from `bit`, if that is in `layer` and no blocker bars the jump.
#[inline(always)]
fn land(board: Bitboard<'_>, layer: &[u8], bit: usize, jump: &Jump) -> Option<usize> {
    let stride = 8 * board.row.cast_signed();
    let bit = |(dx, dy)| bit.wrapping_add_signed(stride * isize::from(dx) + isize::from(dy));
    let is_in_layer = Bitboard { bytes: layer, ..board }.has(bit(jump.step));
    (is_in_layer && jump.leg.is_none_or(|leg| board.has(bit(leg)))).then(|| bit(jump.step))
}
