//! The flood itself.
//!
//! It runs from the **end**: layer `n` holds the cells that are `n` moves from it. From any cell of a
//! layer, each jump into the layer below continues a shortest route.

use std::hint::select_unpredictable;
use std::mem;

use super::colours::Colours;
use super::step::{MARGIN, Step, Window, sources};
use crate::block::{Bitboard, Block, NO_ROUTE};
use crate::board::{Cell, Jump, Landing};
use crate::kernel::{Lanes, MOST_LANES, unrolled};

/// On a larger board the tiles of the [`grid`](crate::search::grid) flood are faster: they skip what is
/// far from the way.
const MOST_CELLS: usize = 1 << 16;

/// More than the bytes of such a board, however thin it is.
const MOST_BYTES: usize = 1 << 14;

/// The bytes that one turn of the loop takes: those of the widest vector.
const TURN: usize = 8 * MOST_LANES;

/// The part of the board that a move looks at grows by this many turns at a time. The CPU mispredicts
/// the end of the loop whenever it does.
const GROWTH: usize = 2;

/// So many moves over the whole board take about as long as a queue does to visit every cell.
const MOST_MOVES: u32 = 512;

/// The bitboards of a search, which the next one uses again.
pub(super) struct Flood {
    /// The cells that may be landed on and are in no layer yet.
    unseen: Padded,
    /// The last two layers, which take turns.
    layers: [Padded; 2],
    /// The cells that have no blocker. Only legs need them.
    free: Padded,
    /// Every layer, end to end, if a route is wanted.
    history: Vec<u8>,
}

/// What is wanted of each query.
pub(super) enum Aim<'a> {
    Distance,
    /// The same, by a flood from both ends.
    Meeting(&'a mut Colours),
    /// The route that takes the first of these jumps that it can at every move.
    Route(&'a [Jump]),
}

/// A board that starts after its margin.
///
/// The odd length keeps the same place in two boards from having the same low 12 bits of address. A
/// CPU takes a load for one that must wait on a store if they have.
#[repr(align(64))]
struct Padded([u8; MOST_BYTES + size_of::<Window>() + 1024]);

impl Padded {
    const CLEAR: Self = Self([0; _]);

    #[inline(always)]
    fn bytes(&mut self) -> &mut [u8] {
        &mut self.0[MARGIN..]
    }

    /// Makes the board `bytes`, with clear bytes after them as far as `len`.
    #[inline(always)]
    fn set(&mut self, bytes: &[u8], len: usize) {
        self.bytes()[..bytes.len()].copy_from_slice(bytes);
        self.bytes()[bytes.len()..len].fill(0);
    }

    #[inline(always)]
    fn window(&self, at: usize) -> &Window {
        self.0[at..].first_chunk().expect("a margin follows every board")
    }
}

impl Flood {
    #[cold]
    pub fn new() -> Box<Self> {
        let [unseen, free, layers @ ..] = [Padded::CLEAR; 4];
        Box::new(Self { unseen, layers, free, history: Vec::new() })
    }

    /// As [`RowFlood::search`](super::RowFlood::search), for a piece that has `steps`.
    #[inline(always)]
    pub fn search<L: Lanes>(
        &mut self,
        zero: L,
        steps: &[Step],
        mut aim: Aim<'_>,
        (block, left): (&mut Block, &mut Vec<usize>),
    ) {
        let (reach, _) = block.bitboards.reach.unwrap_or_default();
        for index in 0..block.len {
            let size = block.sizes[index];
            let board = block.bitboards.get(index, size);
            let (from, to) = (block.from.get(index), block.to.get(index));
            let moves = if from == to {
                Some(0)
            } else if block.landing == Landing::Blocked && !has(board.bytes, board.bit(to)) {
                Some(NO_ROUTE)
            } else if size.area() <= MOST_CELLS {
                // A jump moves a bit by so many bytes at most.
                let pace = usize::from(reach) * board.row + 1;
                self.start(steps, board, block.landing, pace);
                self.flood(zero, steps, board, [from, to], pace, &mut aim)
            } else {
                None
            };
            let Some(moves) = moves else {
                left.push(index);
                continue;
            };
            block.found.moves[index] = moves;
            if let Aim::Route(order) = aim
                && moves != NO_ROUTE
            {
                let route = block.found.add_route(index, moves as usize + 1);
                self.first_route(order, board, from, route);
            }
        }
    }

    /// Forgets the last search, as far as one of `board` can look.
    #[inline(always)]
    fn start(&mut self, steps: &[Step], board: Bitboard<'_>, landing: Landing, pace: usize) {
        let len = board.bytes.len() + pace.max(TURN);
        self.unseen.set(board.bytes, len);
        if landing == Landing::Allowed {
            Bitboard::fill_empty(board.size, board.row, self.unseen.bytes());
        }
        if steps.iter().any(|step| step.leg.is_some()) {
            self.free.set(board.bytes, len);
        }
        for layer in &mut self.layers {
            layer.bytes()[..len].fill(0);
        }
        self.history.clear();
    }

    /// The distance between the `ends`, or [`NO_ROUTE`]. It is `None` in a maze whose corridors are so
    /// long that a queue of single cells is faster.
    #[inline(always)]
    fn flood<L: Lanes>(
        &mut self,
        zero: L,
        steps: &[Step],
        board: Bitboard<'_>,
        [from, to]: [Cell; 2],
        pace: usize,
        aim: &mut Aim<'_>,
    ) -> Option<u32> {
        let Self { unseen, layers: [older, newer], free, history } = self;
        let (unseen, mut older, mut newer) = (unseen.bytes(), older, newer);
        let (start, end) = (board.bit(from), board.bit(to));
        // The piece leaves its start, whatever stands there.
        unseen[start / 8] |= 1 << (start % 8);
        unseen[end / 8] ^= 1 << (end % 8);
        older.bytes()[end / 8] = 1 << (end % 8);

        let len = board.bytes.len();
        let keeps_history = matches!(aim, Aim::Route(_));
        // For a meeting: the dark cells, and the moves that the end has before the start joins in.
        let (dark, lead) = match aim {
            Aim::Meeting(colours) => {
                let lead = colours.are_alike(from, to).into();
                (Some(colours.dark(board.row, len + TURN).as_chunks::<TURN>().0), lead)
            }
            _ => (None, 0),
        };
        // The turns that a move makes, and the bytes that the flood can have got to.
        let turns = len.div_ceil(TURN);
        let mut band = if turns <= 2 * GROWTH { 0..turns } else { 0..0 };
        let other = if dark.is_some() { start } else { end };
        let (mut low, mut high) = (end.min(other) / 8, end.max(other) / 8);
        for moves in 1..MOST_MOVES {
            if band.end - band.start < turns {
                (low, high) = (low.saturating_sub(pace), high + pace);
                let [first, last] = [low, high].map(|at| at / TURN / GROWTH);
                band = GROWTH * first..turns.min(GROWTH * (last + 1));
            }
            if keeps_history {
                history.extend_from_slice(&older.bytes()[..len]);
            }
            if dark.is_some() && moves == lead + 1 {
                unseen[start / 8] ^= 1 << (start % 8);
                older.bytes()[start / 8] |= 1 << (start % 8);
            }
            // The new cells of each colour, and the cells of the layer that a jump from it leads to.
            let (mut darks, mut lights, mut met) = (zero, zero, zero);
            // The compiler would leave a loop over the two vectors of AVX2 as it is.
            let pairs = (MOST_LANES / L::COUNT).div_ceil(2);
            for turn in band.clone() {
                for pair in 0..pairs {
                    unrolled!(VECTOR in 0 1 => if VECTOR < MOST_LANES / L::COUNT {
                        let offset = (2 * pair + VECTOR) * 8 * L::COUNT;
                        // The remainder only removes bounds checks.
                        let at = turn * TURN % MOST_BYTES + offset;
                        let windows = [older.window(at), free.window(at)];
                        let reached = sources(zero, steps, windows, board.row);
                        let fresh = reached & zero.load_bytes(&unseen[at..]);
                        (zero.load_bytes(&unseen[at..]) ^ fresh).store_bytes(&mut unseen[at..]);
                        fresh.store_bytes(&mut newer.bytes()[at..]);
                        let dark = match dark {
                            Some(dark) => zero.load_bytes(&dark[turn][offset..]),
                            None => zero,
                        };
                        (darks, lights) = (darks | (fresh & dark), lights | (fresh & !dark));
                        met = met | (reached & zero.load_bytes(&older.bytes()[at..]));
                    });
                }
            }
            let (is_found, is_dead) = match dark {
                Some(_) => (met.any(), !(darks.any() & lights.any()) & (moves > lead)),
                None => (!has(unseen, start), !lights.any()),
            };
            if is_found | is_dead {
                let moves = if dark.is_some() { 2 * moves - 1 - lead } else { moves };
                return Some(select_unpredictable(is_found, moves, NO_ROUTE));
            }
            mem::swap(&mut older, &mut newer);
        }
        None
    }

    /// After a flood that kept its history, fills in the `route` that takes the first of `jumps` that
    /// it can at every move.
    #[inline(always)]
    fn first_route(&self, jumps: &[Jump], board: Bitboard<'_>, from: Cell, route: &mut [Cell]) {
        let size = board.size;
        route[0] = from;
        for at in 1..route.len() {
            let (cell, left) = (route[at - 1], route.len() - 1 - at);
            let layer = &self.history[left * board.bytes.len()..];
            let is_in = |set, cell| has(set, board.bit(cell));
            let is_free = |leg| size.offset(cell, leg).is_some_and(|leg| is_in(board.bytes, leg));
            let found = jumps.iter().find_map(|jump| {
                let next = size.offset(cell, jump.step).filter(|&next| is_in(layer, next))?;
                jump.leg.is_none_or(is_free).then_some(next)
            });
            route[at] = found.expect("each cell of a layer has a jump into the one below");
        }
    }
}

#[inline(always)]
fn has(set: &[u8], bit: usize) -> bool {
    set[bit / 8] >> (bit % 8) & 1 == 1
}
