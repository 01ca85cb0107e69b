//! A flood of one [`Bitboard`], for boards that are asked once and have up to about 180 a side.
//!
//! The whole board is one long number, and a jump is a shift of it. A shift by whole bytes is just
//! a load from another address. Two such loads, a byte apart, give the few bits that are left:
//!
//! ```text
//! bytes                 a a a a a a a a b b b b b b b b c c c c c c c c
//! load at 0, >> 3             a a a a a b b b b b b b b . . .
//! load at 1, << 5             . . . . . b b b b b b b b c c c       (lanes of 16 bits here)
//! ```
//!
//! So one vector moves 256 cells by one jump in five instructions, for any piece and any size.
//!
//! The flood runs from the **end**: layer `n` holds the cells that are `n` moves from it. From any
//! cell of a layer, each jump into the layer below continues a shortest route.

use std::ops::Range;

use crate::block::{Bitboard, Block, NO_ROUTE};
use crate::board::answer::{Listing, Wants};
use crate::board::{Cell, Jump, Landing};
use crate::kernel::{Lanes, Level, MOST_LANES, Simd, dispatch, stage};

/// On a larger board the tiles of the [`grid`](super::grid) flood are faster: they skip what is
/// far from the way.
const MOST_CELLS: usize = 1 << 15;

/// The bytes of the widest vector.
const VECTOR: usize = 8 * MOST_LANES;

/// The memory of a search, which the next one uses again.
#[derive(Default)]
pub(super) struct RowFlood {
    /// In the order in which the first route tries them.
    jumps: Vec<Jump>,
    /// For each of them, the shift of the jump and that of its leg.
    shifts: Vec<[Shift; 2]>,
    /// The cells that may be landed on and are in no layer yet.
    unseen: Vec<u8>,
    /// Bitboards with a clear margin before each and after the last, so that no shift needs a test
    /// for the edges: the free cells, which only legs need, and then the layers.
    boards: Vec<u8>,
}

/// Where a bitboard is in [`RowFlood::boards`].
#[derive(Clone, Copy)]
struct Places {
    margin: usize,
    /// The bytes of a bitboard, in whole vectors.
    len: usize,
    /// Are all the layers kept? If not, two take turns. What a layer has left from two moves before
    /// does no harm, since all that leads there has been seen.
    keeps_layers: bool,
}

impl Places {
    /// Where the margin before a layer starts.
    #[inline(always)]
    fn layer(self, moves: u32) -> usize {
        (1 + if self.keeps_layers { moves } else { moves % 2 }) as usize * (self.margin + self.len)
    }
}

/// What brings the bit of each cell's target to that cell.
#[derive(Clone, Copy)]
struct Shift {
    /// Counted from the start of the margin.
    bytes: usize,
    bits: u32,
}

impl Shift {
    #[inline(always)]
    fn new((dx, dy): (i16, i16), row: usize, margin: usize) -> Self {
        let bits = 8 * (margin as isize + row as isize * isize::from(dx)) + isize::from(dy);
        Self { bytes: bits as usize / 8, bits: bits as u32 % 8 }
    }

    /// The vector at the byte `at` of the shifted `board`, which starts with its margin.
    #[inline(always)]
    fn load<L: Lanes>(self, zero: L, board: &[u8], at: usize) -> L {
        let start = at + self.bytes;
        let bytes = &board[start..start + 8 * L::COUNT + 1];
        zero.load_bytes(bytes) >> self.bits | zero.load_bytes(&bytes[1..]) << (8 - self.bits)
    }
}

impl RowFlood {
    /// Searches the queries of `block`, which has the form `Rows`, and adds to `left` the indices of
    /// those that another method suits better.
    pub fn search(&mut self, level: Level, block: &mut Block, wants: Wants, left: &mut Vec<usize>) {
        let (Some(piece), Some((x, y))) = (&block.piece, block.bitboards.reach) else {
            return left.extend(0..block.len);
        };
        // A longer jump is too long for every board of the block.
        let within =
            |&Jump { step: (dx, dy), .. }: &Jump| dx.unsigned_abs() <= x && dy.unsigned_abs() <= y;
        self.jumps.clear();
        self.jumps.extend(wants.order.unwrap_or(piece.jumps()).iter().copied().filter(within));
        let has_legs = piece.has_legs();
        // Given the usual numbers of jumps as constants, the compiler unrolls their loop.
        dispatch!(level, simd => match (self.jumps.len(), has_legs) {
            (4, false) => stage!(four, simd, self.search_all::<_, 4, false>(simd, block, wants, left)),
            (8, false) => stage!(eight, simd, self.search_all::<_, 8, false>(simd, block, wants, left)),
            (_, false) => stage!(any, simd, self.search_all::<_, 0, false>(simd, block, wants, left)),
            (_, true) => stage!(legs, simd, self.search_all::<_, 0, true>(simd, block, wants, left)),
        });
    }

    /// `JUMPS` is the number of jumps, or 0 if that is no constant.
    #[inline(always)]
    fn search_all<S: Simd, const JUMPS: usize, const LEGS: bool>(
        &mut self,
        simd: S,
        block: &mut Block,
        wants: Wants,
        left: &mut Vec<usize>,
    ) {
        let (reach, _) = block.bitboards.reach.unwrap_or_default();
        for index in 0..block.len {
            let size = block.sizes[index];
            let board = block.bitboards.get(index, size);
            let ends = (block.from.get(index), block.to.get(index));
            let places = Places {
                // A jump's `y` takes a byte more at most, and a load of bits another.
                margin: usize::from(reach) * board.row + 2,
                len: board.bytes.len().next_multiple_of(8 * S::Lanes::COUNT),
                keeps_layers: wants.routes != Listing::None,
            };
            let mut moves = None;
            if size.area() <= MOST_CELLS {
                self.prepare::<LEGS>(board, block.landing, places);
                moves = self.flood::<_, JUMPS, LEGS>(simd.lanes(), board, ends, places);
            }
            let Some(moves) = moves else {
                left.push(index);
                continue;
            };
            block.found.moves[index] = moves;
            if places.keeps_layers && moves != NO_ROUTE {
                block.found.set_route(index, self.first_route(board, ends.0, moves, places));
            }
        }
    }

    #[inline(always)]
    fn prepare<const LEGS: bool>(&mut self, board: Bitboard<'_>, landing: Landing, places: Places) {
        let Places { margin, len, .. } = places;
        let Bitboard { size, row, bytes } = board;
        self.shifts.clear();
        let shifts = |jump: &Jump| [jump.step, jump.leg.filter(|_| LEGS).unwrap_or_default()];
        let shift = |step| Shift::new(step, row, margin);
        self.shifts.extend(self.jumps.iter().map(|jump| shifts(jump).map(shift)));

        self.unseen.resize(self.unseen.len().max(len + VECTOR), 0);
        match landing {
            Landing::Blocked => self.unseen[..bytes.len()].copy_from_slice(bytes),
            Landing::Allowed => Bitboard::fill_empty(size, row, &mut self.unseen),
        }
        self.unseen[bytes.len()..][..VECTOR].fill(0);

        self.boards.clear();
        self.boards.resize(places.layer(1) + len + 2 * margin, 0);
        if LEGS {
            self.boards[margin..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    /// The distance or [`NO_ROUTE`]. It is `None` in a maze whose corridors are so long that a
    /// queue of single cells is faster.
    #[inline(always)]
    fn flood<L: Lanes, const JUMPS: usize, const LEGS: bool>(
        &mut self,
        zero: L,
        board: Bitboard<'_>,
        (from, to): (Cell, Cell),
        places: Places,
    ) -> Option<u32> {
        let Places { margin, len, .. } = places;
        let [start, end] = [from, to].map(|cell| board.bit(cell));
        if from == to || !has(&self.unseen, end) {
            return Some(if from == to { 0 } else { NO_ROUTE });
        }
        // The piece leaves its start, whatever stands there.
        self.unseen[start / 8] |= 1 << (start % 8);
        self.unseen[end / 8] ^= 1 << (end % 8);
        self.boards[places.layer(0) + margin + end / 8] = 1 << (end % 8);

        let width = 8 * L::COUNT;
        let shifts = if JUMPS == 0 { &self.shifts[..] } else { &self.shifts[..JUMPS] };
        // The bytes that the last layer has cells in, and how many more may be looked at: a queue
        // takes about as long for a cell as this for 32 bytes.
        let mut band: Range<usize> = end / 8..end / 8 + 1;
        let mut budget = 16 * board.size.area() + 64 * VECTOR;
        for moves in 1.. {
            let (last, next) = (places.layer(moves - 1), places.layer(moves) + margin);
            let first = band.start.saturating_sub(margin) / width * width;
            let stop = len.min(band.end + margin);
            budget = budget.checked_sub(if places.keeps_layers { len } else { stop - first })?;
            if places.keeps_layers {
                self.boards.resize(next + len + margin, 0);
            }
            let boards = &mut self.boards[..];
            band = Range { start: len, end: 0 };
            let mut at = first;
            while at < stop {
                let mut reached = zero;
                for (jump, [step, leg]) in self.jumps.iter().zip(shifts) {
                    let mut movers = step.load(zero, boards, last + at);
                    if LEGS && jump.leg.is_some() {
                        movers = movers & leg.load(zero, boards, at);
                    }
                    reached = reached | movers;
                }
                let unseen = &mut self.unseen[at..at + width];
                let fresh = reached & zero.load_bytes(unseen);
                (zero.load_bytes(unseen) ^ fresh).store_bytes(unseen);
                fresh.store_bytes(&mut boards[next + at..]);
                let any = fresh.any();
                band.start = band.start.min(std::hint::select_unpredictable(any, at, len));
                at += width;
                band.end = std::hint::select_unpredictable(any, at, band.end);
            }
            if !has(&self.unseen, start) {
                return Some(moves);
            } else if band.is_empty() {
                break;
            }
        }
        Some(NO_ROUTE)
    }

    /// After a flood that kept its layers, the route that takes the first jump it can at every move.
    #[inline(always)]
    fn first_route(
        &self,
        board: Bitboard<'_>,
        from: Cell,
        moves: u32,
        places: Places,
    ) -> impl Iterator<Item = Cell> {
        let size = board.size;
        let mut cell = from;
        let rest = (0..moves).rev().map(move |left| {
            let layer = &self.boards[places.layer(left) + places.margin..];
            let is_in = |set, cell| has(set, board.bit(cell));
            let is_free = |leg| size.offset(cell, leg).is_some_and(|leg| is_in(board.bytes, leg));
            let next = self.jumps.iter().find_map(|jump| {
                let next = size.offset(cell, jump.step).filter(|&next| is_in(layer, next))?;
                jump.leg.is_none_or(is_free).then_some(next)
            });
            cell = next.expect("each cell of a layer has a jump into the one below");
            cell
        });
        std::iter::once(from).chain(rest)
    }
}

#[inline(always)]
fn has(set: &[u8], bit: usize) -> bool {
    set[bit / 8] >> (bit % 8) & 1 == 1
}
