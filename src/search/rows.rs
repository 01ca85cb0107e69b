//! A flood of one [`Bitboard`], for boards that are asked once and have up to 256 a side.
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
//! So one vector moves 256 cells by a jump in a few instructions, for any piece and any size.
//!
//! The flood runs from the **end**: layer `n` holds the cells that are `n` moves from it. From any
//! cell of a layer, each jump into the layer below continues a shortest route.

use std::hint::select_unpredictable;

use crate::block::{Bitboard, Block, NO_ROUTE};
use crate::board::answer::{Listing, Wants};
use crate::board::{Cell, Jump, Landing};
use crate::kernel::{Lanes, Level, MOST_LANES, Simd, dispatch, stage};

/// On a larger board the tiles of the [`grid`](super::grid) flood are faster: they skip what is
/// far from the way.
const MOST_CELLS: usize = 1 << 16;

/// More than the bytes of such a board, however thin it is.
const MOST_BYTES: usize = 1 << 14;

/// The bytes of the widest vector.
const VECTOR: usize = 8 * MOST_LANES;

/// What a [`Shift`] may read, for all that the compiler knows. One test that so much is there spares a
/// test at each load.
const WINDOW: usize = (1 << 16) + VECTOR + 1;

/// The memory of a search, which the next one uses again.
#[derive(Default)]
pub(super) struct RowFlood {
    /// In the order in which the first route tries them.
    jumps: Vec<Jump>,
    /// The cells that may be landed on and are in no layer yet.
    unseen: Vec<u8>,
    /// Bitboards with a clear margin before each and after the last, so that no shift needs a test
    /// for the edges: the free cells, which only legs need, and then the layers.
    boards: Vec<u8>,
}

/// Where the bitboards of one search are in [`RowFlood::boards`].
#[derive(Clone, Copy)]
struct Places {
    /// The bytes of a row, of a margin, and of a bitboard in whole vectors.
    row: u8,
    margin: usize,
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

/// What brings to each cell the bits of two cells that differ only in `x`, such as those at (-1, 2) and
/// (1, 2). Their loads are united first, and then shifted once. The two may be the same.
#[derive(Clone, Copy, Default)]
struct Shift {
    /// How far each is from the start of the margin: rows, then bytes, then bits.
    rows: [u8; 2],
    bytes: u8,
    bits: u8,
}

/// A margin is as many rows as the piece jumps in `x`, and these bytes: one for its `y`, one for
/// the second load.
const MARGIN_BYTES: i16 = 2;

impl Shift {
    fn new((dx, dy): (i16, i16), reach: u16) -> Self {
        let rows = [reach.wrapping_add_signed(dx) as u8; 2];
        Self { rows, bytes: (MARGIN_BYTES + dy.div_euclid(8)) as u8, bits: dy.rem_euclid(8) as u8 }
    }

    /// The first vector of the shifted `board`, which starts with its margin.
    #[inline(always)]
    fn load<L: Lanes>(self, zero: L, board: &[u8; WINDOW], row: u8) -> L {
        let start =
            |rows: u8| usize::from(u16::from(rows) * u16::from(row) + u16::from(self.bytes));
        let (one, other) = (&board[start(self.rows[0])..], &board[start(self.rows[1])..]);
        let low = zero.load_bytes(one) | zero.load_bytes(other);
        let high = zero.load_bytes(&one[1..]) | zero.load_bytes(&other[1..]);
        low >> self.bits.into() | high << (8 - self.bits).into()
    }
}

/// The shift of one jump or two, and that of the leg of one.
type Step = (Shift, Option<Shift>);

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
        self.unseen.resize(MOST_BYTES + VECTOR, 0);

        let mut steps: Vec<Step> = Vec::new();
        for jump in &self.jumps {
            let (shift, leg) = (Shift::new(jump.step, x), jump.leg.map(|leg| Shift::new(leg, x)));
            let has_room = |(other, other_leg): &&mut Step| {
                other.rows[0] == other.rows[1]
                    && (other.bytes, other.bits) == (shift.bytes, shift.bits)
                    && leg.or(*other_leg).is_none()
            };
            match steps.iter_mut().find(has_room) {
                Some((other, _)) => other.rows[1] = shift.rows[0],
                None => steps.push((shift, leg)),
            }
        }
        let job = (block, wants.routes != Listing::None, left);
        // Given the steps of a wazir and of a knight as an array, the compiler keeps them in registers.
        dispatch!(level, simd => match steps[..] {
            [(a, None), (b, None), (c, None)] => {
                stage!(three, simd, self.search_all(simd, &[(a, None), (b, None), (c, None)], job));
            }
            [(a, None), (b, None), (c, None), (d, None)] => {
                stage!(four, simd, self.search_all(simd, &[(a, None), (b, None), (c, None), (d, None)], job));
            }
            _ => stage!(any, simd, self.search_all(simd, &steps, job)),
        });
    }

    #[inline(always)]
    fn search_all<S: Simd>(
        &mut self,
        simd: S,
        steps: &[Step],
        (block, keeps_layers, left): (&mut Block, bool, &mut Vec<usize>),
    ) {
        let (reach, _) = block.bitboards.reach.unwrap_or_default();
        let has_legs = steps.iter().any(|(_, leg)| leg.is_some());
        for index in 0..block.len {
            let size = block.sizes[index];
            let board = block.bitboards.get(index, size);
            let (from, to) = (block.from.get(index), block.to.get(index));
            let places = Places {
                row: board.row as u8,
                margin: usize::from(reach) * board.row + MARGIN_BYTES as usize,
                len: board.bytes.len().next_multiple_of(8 * S::Lanes::COUNT),
                keeps_layers,
            };
            let mut moves = None;
            if size.area() <= MOST_CELLS {
                self.prepare(board, block.landing, places, has_legs);
                moves = self.flood(
                    simd.lanes(),
                    steps,
                    [board.bit(from), board.bit(to)],
                    size.area(),
                    places,
                );
            }
            let Some(moves) = moves else {
                left.push(index);
                continue;
            };
            block.found.moves[index] = moves;
            if keeps_layers && moves != NO_ROUTE {
                block.found.set_route(index, self.first_route(board, from, moves, places));
            }
        }
    }

    #[inline(always)]
    fn prepare(&mut self, board: Bitboard<'_>, landing: Landing, places: Places, has_legs: bool) {
        let Bitboard { size, row, bytes } = board;
        match landing {
            Landing::Blocked => self.unseen[..bytes.len()].copy_from_slice(bytes),
            Landing::Allowed => Bitboard::fill_empty(size, row, &mut self.unseen),
        }
        self.unseen[bytes.len()..][..VECTOR].fill(0);
        self.clear(0, places.layer(1) + places.len + 2 * places.margin);
        if has_legs {
            self.boards[places.margin..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    /// Clears `boards` from `start` to `end`, and makes sure of a window after that.
    #[inline(always)]
    fn clear(&mut self, start: usize, end: usize) {
        if self.boards.len() < end + WINDOW {
            self.boards.resize(end + WINDOW, 0);
        }
        self.boards[start..end].fill(0);
    }

    /// The distance from the bit `start` to the bit `end`, or [`NO_ROUTE`]. It is `None` in a maze
    /// whose corridors are so long that a queue of single cells is faster.
    #[inline(always)]
    fn flood<L: Lanes>(
        &mut self,
        zero: L,
        steps: &[Step],
        [start, end]: [usize; 2],
        area: usize,
        places: Places,
    ) -> Option<u32> {
        let Places { row, margin, len, keeps_layers } = places;
        if start == end || !has(&self.unseen, end) {
            return Some(if start == end { 0 } else { NO_ROUTE });
        }
        // The piece leaves its start, whatever stands there.
        self.unseen[start / 8] |= 1 << (start % 8);
        self.unseen[end / 8] ^= 1 << (end % 8);
        self.boards[places.layer(0) + margin + end / 8] = 1 << (end % 8);

        let width = 8 * L::COUNT;
        // The first byte and the last vector that the last layer has cells in.
        let (mut first, mut last) = (end / 8, end / 8 / width * width);
        // How many more bytes may be looked at: a queue takes about as long for a cell as this for 32.
        let mut budget = 16 * area + 64 * VECTOR;
        let (mut older, mut newer) = (places.layer(0), places.layer(1));
        for moves in 1.. {
            let mut at = first.saturating_sub(margin) / width * width;
            let stop = len.min(last + width + margin);
            budget = budget.checked_sub(if keeps_layers { len } else { stop - at })?;
            let boards = &mut self.boards[..];
            let unseen: &mut [u8; MOST_BYTES + VECTOR] =
                self.unseen.first_chunk_mut().expect("it is so long");
            first = usize::MAX;
            while at < stop {
                let layer = window(boards, older + at);
                let mut reached = zero;
                for (jumps, leg) in steps {
                    let mut movers = jumps.load(zero, layer, row);
                    if let Some(leg) = leg {
                        movers = movers & leg.load(zero, window(boards, at), row);
                    }
                    reached = reached | movers;
                }
                // The remainder only removes a bounds check.
                let unseen = &mut unseen[at % MOST_BYTES..];
                let fresh = reached & zero.load_bytes(unseen);
                (zero.load_bytes(unseen) ^ fresh).store_bytes(unseen);
                fresh.store_bytes(&mut boards[newer + margin + at..]);
                let any = fresh.any();
                last = select_unpredictable(any, at, last);
                first = first.min(select_unpredictable(any, at, first));
                at += width;
            }
            if !has(unseen, start) {
                return Some(moves);
            } else if first == usize::MAX {
                break;
            }
            (older, newer) = (newer, older);
            if keeps_layers {
                newer = older + margin + len;
                self.clear(newer, newer + len + 2 * margin);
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
fn window(boards: &[u8], at: usize) -> &[u8; WINDOW] {
    boards[at..].first_chunk().expect("there is a window after every layer")
}

#[inline(always)]
fn has(set: &[u8], bit: usize) -> bool {
    set[bit / 8] >> (bit % 8) & 1 == 1
}
