//! A flood of one [`Bitboard`], for boards that are asked once and have up to 256 a side.
//!
//! The whole board is one long number, and a jump is a shift of it. A shift by whole rows is just a
//! load from another address. A lane cannot shift in the bits of its neighbours, so it is loaded a
//! byte early and a byte late, and the two are shifted to meet:
//!
//! ```text
//! bytes, lowest bit first     aaaaaaaa bbbbbbbb cccccccc dddddddd eeeeeeee
//! a lane of three bytes                bbbbbbbb cccccccc dddddddd
//! what is wanted: 3 bits on               bbbbb cccccccc dddddddd eee
//! the early load >> 8 + 3                 bbbbb cccccccc
//! the late load << 8 - 3                        cccccccc dddddddd eee
//! ```
//!
//! So one vector moves 256 cells by a jump in a few instructions, for any piece and any size.
//!
//! The flood runs from the **end**: layer `n` holds the cells that are `n` moves from it. From any
//! cell of a layer, each jump into the layer below continues a shortest route.

use std::mem;

use crate::block::{Bitboard, Block, NO_ROUTE};
use crate::board::answer::{Listing, Wants};
use crate::board::{Cell, Jump, Landing};
use crate::kernel::{Lanes, Level, MOST_LANES, Simd, dispatch, stage, unrolled};

/// On a larger board the tiles of the [`grid`](super::grid) flood are faster: they skip what is
/// far from the way.
const MOST_CELLS: usize = 1 << 16;

/// More than the bytes of such a board, however thin it is.
const MOST_BYTES: usize = 1 << 14;

/// The bytes that one turn of the loop takes: those of the widest vector.
const TURN: usize = 8 * MOST_LANES;

/// The clear bytes before a layer, and after it. No jump goes further, so no shift needs a test for
/// the edges.
const MARGIN: usize = 2048;

/// What the shifts of one vector may read, for all that the compiler knows.
const WINDOW: usize = 2 * MARGIN + TURN + 2;

/// The part of the board that a move looks at grows by this many turns at a time. The CPU mispredicts
/// the end of the loop whenever it does.
const GROWTH: usize = 2;

/// So many moves over the whole board take about as long as a queue does to visit every cell.
const MOST_MOVES: u32 = 512;

/// What one search leaves for the next to use again.
#[derive(Default)]
pub(super) struct RowFlood {
    /// In the order in which the first route tries them.
    jumps: Vec<Jump>,
    /// Made when it is first needed.
    memory: Option<Box<Memory>>,
}

/// The bitboards of a search. Each starts after its margin.
struct Memory {
    /// The cells that may be landed on and are in no layer yet.
    unseen: Padded,
    /// The last two layers, which take turns.
    layers: [Padded; 2],
    /// The cells that have no blocker. Only legs need them.
    free: Padded,
    /// Every layer, end to end, if a route is wanted.
    history: Vec<u8>,
}

/// The odd length keeps the same place in two boards from having the same low 12 bits of address. A
/// CPU takes a load for one that must wait on a store if they have.
#[repr(align(64))]
struct Padded([u8; MOST_BYTES + WINDOW + 1024]);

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
    fn window(&self, at: usize) -> &[u8; WINDOW] {
        self.0[at..].first_chunk().expect("a margin follows every board")
    }
}

/// What brings to each cell the bits of the cells at these distances: each `x` with each `y`. So the
/// knight's eight jumps are two shifts. The two of a kind may be the same.
#[derive(Clone, Copy, PartialEq)]
struct Shift {
    xs: [i16; 2],
    ys: [i16; 2],
}

impl Shift {
    /// The one that does the work of both, if one is the other in a mirror.
    fn merge(self, other: Self) -> Option<Self> {
        let join =
            |[a, b]: [i16; 2], [c, d]: [i16; 2]| (a == b && c == d && a == -c).then_some([a, c]);
        match (self.xs == other.xs, self.ys == other.ys) {
            (true, _) => Some(Self { ys: join(self.ys, other.ys)?, ..self }),
            (_, true) => Some(Self { xs: join(self.xs, other.xs)?, ..self }),
            _ => None,
        }
    }

    /// The vector that starts a margin into `window`, shifted. A row has `row` bytes.
    #[inline(always)]
    fn load<L: Lanes>(self, zero: L, window: &[u8; WINDOW], row: usize) -> L {
        let [one, other] = self.ys;
        if one == 0 && other == 0 {
            return self.load_rows(zero, window, row, 1);
        }
        let early = self.load_rows(zero, window, row, 0);
        let late = self.load_rows(zero, window, row, 2);
        (early >> (8 + one) as u32 | late << (8 - one) as u32)
            | (early >> (8 + other) as u32 | late << (8 - other) as u32)
    }

    /// The union of the two rows, from their `byte` on. Byte 1 is the vector's own.
    #[inline(always)]
    fn load_rows<L: Lanes>(self, zero: L, window: &[u8; WINDOW], row: usize, byte: usize) -> L {
        // The remainder only removes a bounds check.
        let start = |x: i16| {
            (MARGIN - 1).wrapping_add_signed(isize::from(x) * row.cast_signed()) % (2 * MARGIN)
        };
        let [one, other] = [start(self.xs[0]) + byte, start(self.xs[1]) + byte];
        zero.load_bytes(&window[one..]) | zero.load_bytes(&window[other..])
    }
}

/// Up to four jumps, and the leg that they share.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    jumps: Shift,
    leg: Option<Shift>,
}

/// The steps of three common pieces. Given them as constants, the compiler drops half of their work.
const WAZIR: [Step; 2] = [Step::new([-1, 1], [0, 0], None), Step::new([0, 0], [-1, 1], None)];
const KING: [Step; 3] = [Step::new([-1, 1], [-1, 1], None), WAZIR[0], WAZIR[1]];
const HORSE: [Step; 4] = [
    Step::new([-2, -2], [-1, 1], Some((-1, 0))),
    Step::new([-1, 1], [-2, -2], Some((0, -1))),
    Step::new([-1, 1], [2, 2], Some((0, 1))),
    Step::new([2, 2], [-1, 1], Some((1, 0))),
];

impl Step {
    const fn new(xs: [i16; 2], ys: [i16; 2], leg: Option<(i16, i16)>) -> Self {
        let leg = match leg {
            Some((x, y)) => Some(Shift { xs: [x; 2], ys: [y; 2] }),
            None => None,
        };
        Self { jumps: Shift { xs, ys }, leg }
    }

    /// The steps of `jumps`.
    fn all(jumps: &[Jump]) -> Vec<Self> {
        let step = |&Jump { step: (x, y), leg }: &Jump| Self::new([x; 2], [y; 2], leg);
        let mut steps = Vec::from_iter(jumps.iter().map(step));
        steps.sort_by_key(|step| (step.jumps.xs, step.jumps.ys));
        // The first round pairs jumps, and the second pairs those pairs.
        for _ in 0..2 {
            for step in mem::take(&mut steps) {
                let mut alike = steps.iter_mut().filter(|other| other.leg == step.leg);
                match alike.find_map(|other| Some((other.jumps.merge(step.jumps)?, other))) {
                    Some((merged, other)) => other.jumps = merged,
                    None => steps.push(step),
                }
            }
        }
        steps
    }

    /// The cells of one vector from which it leads into `layer`, given those that are `free`.
    #[inline(always)]
    fn sources<L: Lanes>(&self, zero: L, [layer, free]: [&[u8; WINDOW]; 2], row: usize) -> L {
        let sources = self.jumps.load(zero, layer, row);
        match self.leg {
            Some(leg) => sources & leg.load(zero, free, row),
            None => sources,
        }
    }
}

/// The same for all of `steps`.
#[inline(always)]
fn sources<L: Lanes>(zero: L, steps: &[Step], windows: [&[u8; WINDOW]; 2], row: usize) -> L {
    let mut all = zero;
    unrolled!(STEP in 0 1 2 3 => if let Some(step) = steps.get(STEP) {
        all = all | step.sources(zero, windows, row);
    });
    for step in steps.iter().skip(4) {
        all = all | step.sources(zero, windows, row);
    }
    all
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
        let steps = Step::all(&self.jumps);
        let memory = self.memory.get_or_insert_with(Memory::new);
        let job = (block, (wants.routes != Listing::None).then_some(&self.jumps[..]), left);
        dispatch!(level, simd => match steps[..] {
            _ if steps == WAZIR => stage!(wazir, simd, memory.search(simd.lanes(), &WAZIR, job)),
            _ if steps == KING => stage!(king, simd, memory.search(simd.lanes(), &KING, job)),
            _ if steps == HORSE => stage!(horse, simd, memory.search(simd.lanes(), &HORSE, job)),
            // The compiler keeps two steps in registers. The knight and its like have no more.
            [Step { jumps: one, leg: None }, Step { jumps: other, leg: None }] => {
                stage!(leaper, simd, {
                    let steps = [Step { jumps: one, leg: None }, Step { jumps: other, leg: None }];
                    memory.search(simd.lanes(), &steps, job);
                });
            }
            _ => stage!(any, simd, memory.search(simd.lanes(), &steps, job)),
        });
    }
}

impl Memory {
    #[cold]
    fn new() -> Box<Self> {
        let [unseen, free, layers @ ..] = [Padded::CLEAR; 4];
        Box::new(Self { unseen, layers, free, history: Vec::new() })
    }

    /// `order` is that of the jumps, if the first route is wanted.
    #[inline(always)]
    fn search<L: Lanes>(
        &mut self,
        zero: L,
        steps: &[Step],
        (block, order, left): (&mut Block, Option<&[Jump]>, &mut Vec<usize>),
    ) {
        let (reach, _) = block.bitboards.reach.unwrap_or_default();
        for index in 0..block.len {
            let size = block.sizes[index];
            let board = block.bitboards.get(index, size);
            let (from, to) = (block.from.get(index), block.to.get(index));
            let ends = [board.bit(from), board.bit(to)];
            let moves = if from == to {
                Some(0)
            } else if block.landing == Landing::Blocked && !has(board.bytes, ends[1]) {
                Some(NO_ROUTE)
            } else if size.area() <= MOST_CELLS {
                // A jump moves a bit by so many bytes at most.
                let pace = usize::from(reach) * board.row + 1;
                self.start(steps, board, block.landing, pace);
                self.flood(zero, steps, board, ends, pace, order.is_some())
            } else {
                None
            };
            let Some(moves) = moves else {
                left.push(index);
                continue;
            };
            block.found.moves[index] = moves;
            if let Some(order) = order.filter(|_| moves != NO_ROUTE) {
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

    /// The distance from the bit `start` to the bit `end`, or [`NO_ROUTE`]. It is `None` in a maze
    /// whose corridors are so long that a queue of single cells is faster.
    #[inline(always)]
    fn flood<L: Lanes>(
        &mut self,
        zero: L,
        steps: &[Step],
        board: Bitboard<'_>,
        [start, end]: [usize; 2],
        pace: usize,
        keeps_history: bool,
    ) -> Option<u32> {
        let Self { unseen, layers: [older, newer], free, history } = self;
        let (unseen, mut older, mut newer) = (unseen.bytes(), older, newer);
        // The piece leaves its start, whatever stands there.
        unseen[start / 8] |= 1 << (start % 8);
        unseen[end / 8] ^= 1 << (end % 8);
        older.bytes()[end / 8] = 1 << (end % 8);

        let len = board.bytes.len();
        // The turns that a move makes, and how many bytes from the end the flood can have got.
        let turns = len.div_ceil(TURN);
        let mut band = if turns <= 2 * GROWTH { 0..turns } else { 0..0 };
        let mut way = 0;
        for moves in 1..MOST_MOVES {
            if band.end - band.start < turns {
                way += pace;
                let [first, last] =
                    [(end / 8).saturating_sub(way), end / 8 + way].map(|at| at / TURN / GROWTH);
                band = GROWTH * first..turns.min(GROWTH * (last + 1));
            }
            if keeps_history {
                history.extend_from_slice(&older.bytes()[..len]);
            }
            let mut all = zero;
            // The remainder only removes bounds checks.
            for at in band.clone().map(|turn| turn * TURN % MOST_BYTES) {
                for at in (0..TURN / 8 / L::COUNT).map(|vector| at + vector * 8 * L::COUNT) {
                    let reached =
                        sources(zero, steps, [older.window(at), free.window(at)], board.row);
                    let fresh = reached & zero.load_bytes(&unseen[at..]);
                    (zero.load_bytes(&unseen[at..]) ^ fresh).store_bytes(&mut unseen[at..]);
                    fresh.store_bytes(&mut newer.bytes()[at..]);
                    all = all | fresh;
                }
            }
            if !has(unseen, start) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::block::Form;
    use crate::board::{Piece, Query, Size};
    use crate::search::tests::{PIECES, maze, random_board, random_cell};
    use crate::testing::oracle;

    /// Holds the flood to the oracle on every kernel, and returns the queries that it leaves.
    fn assert_agrees(flood: &mut RowFlood, queries: &[Query]) -> Vec<usize> {
        let (piece, landing) = (queries[0].board.piece(), queries[0].board.landing());
        let mut block = Block::new(Form::Rows, Size::MAX, Some(piece.clone()), landing);
        queries.iter().for_each(|query| block.push(&query.board, query.from, query.to));
        let expected = Vec::from_iter(queries.iter().map(|it| oracle::answer(it, Wants::FIRST)));
        let mut left = Vec::new();
        for level in Level::available() {
            left.clear();
            block.found.clear();
            flood.search(level, &mut block, Wants::FIRST, &mut left);
            for index in (0..queries.len()).filter(|index| !left.contains(index)) {
                let (query, route) = (&queries[index], expected[index].route().unwrap_or_default());
                assert_eq!(block.found.route(index, Listing::First), route, "{level:?}: {query}");
            }
        }
        left
    }

    #[test]
    fn any_piece_on_boards_of_any_shape_in_one_memory() {
        let (mut random, mut flood) = (fastrand::Rng::with_seed(1), RowFlood::default());
        let pieces = PIECES.iter().chain(&["W", "8,-8 -8,7 1,0 0,1"]);
        for (piece, landing) in pieces.flat_map(|piece| Landing::ALL.map(|it| (piece, it))) {
            let piece = piece.parse().unwrap();
            let queries = [(12, 12), (40, 40), (100, 70), (200, 9), (9, 200)].repeat(4).into_iter();
            let queries = Vec::from_iter(queries.map(|(width, height)| {
                let size = Size::new(random.u16(1..=width), random.u16(1..=height));
                let board = random_board(&mut random, size, &piece, 50).with_landing(landing);
                let [from, to] = [(); 2].map(|()| random_cell(&mut random, size));
                Query { board, from, to }
            }));
            // A piece that jumps one way may need too many moves.
            assert!(assert_agrees(&mut flood, &queries).len() <= 1, "{piece:?}");
        }
    }

    #[test]
    fn long_mazes_and_large_boards_are_left() {
        let sizes = [(21, 20), (41, 40), (257, 256)];
        let mazes = sizes.map(|size| maze(size.into(), "wazir", 1, 1));
        assert_eq!(assert_agrees(&mut RowFlood::default(), &mazes), [1, 2]);
    }

    #[test]
    fn common_pieces_get_their_own_loops() {
        assert!(Step::all(Piece::WAZIR.jumps()) == WAZIR);
        assert!(Step::all(Piece::KING.jumps()) == KING);
        assert!(Step::all(Piece::HORSE.jumps()) == HORSE);
        assert_eq!(Step::all(Piece::KNIGHT.jumps()).len(), 2);
    }
}
