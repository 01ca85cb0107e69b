//! The distance alone, by two floods in one bitboard: one from each end.
//!
//! Most pieces change colour with every jump, so a layer has one colour. If each jump can be undone
//! too, a flood from the start fits beside that from the end: it takes the other colour. Where the
//! ends have one colour, it begins a move later. The two meet when a jump leads from the layer into
//! that same layer. That takes half the moves, and there is no route as soon as either dies out.
//!
//! ```text
//! S . . . . E      . s . . e .      s . s e . e      The wazir's third move meets,
//! . . . . . .      s . . . . e      . s . . e .      so the distance is 2 + 1 + 2.
//! ```
//!
//! As the piece can always jump back, a layer keeps the cells of the one two below it. So nothing has
//! to remember which cells were seen, and a flood has died out when it gains none on that layer.

use std::hint::select_unpredictable;
use std::mem;

use super::flood::Flood;
use super::layers::{Band, MOST_MOVES, TURN, for_each_vector};
use super::step::{Step, sources};
use crate::block::{Bitboard, NO_ROUTE};
use crate::board::{Cell, Jump};
use crate::kernel::Lanes;

/// As [`Flood::distance`], where the piece may not land on a blocker.
#[inline(always)]
pub(super) fn distance<L: Lanes>(
    zero: L,
    steps: &[Step],
    (board, [from, to], pace): (Bitboard<'_>, [Cell; 2], usize),
    flood: &mut Flood,
    colours: &mut Colours,
) -> Option<u32> {
    let [mut older, mut newer] = flood.clear_layers(board.bytes.len() + pace);
    let (start, end) = (board.bit(from), board.bit(to));
    // The moves that the end has before the start joins in.
    let lead = u32::from(colours.are_alike(from, to));
    let free = board.bytes.as_chunks::<TURN>().0;
    let dark = &colours.dark(board.row, board.bytes.len()).as_chunks::<TURN>().0[..free.len()];
    let mut band = Band::new(board, [start, end], pace);
    older.bytes()[end / 8] = 1 << (end % 8);
    for moves in 1..MOST_MOVES / 2 {
        // The CPU could not foresee a branch on `lead`.
        if moves <= 2 {
            older.bytes()[start / 8] |= u8::from(moves == lead + 1) << (start % 8);
        }
        // The floods take turns on the dark cells, so it is enough to watch those.
        let (mut gained, mut met) = (zero, zero);
        for turn in band.advance() {
            for_each_vector!(L, turn, at => {
                let reached = sources(zero, steps, [older.window(at); 2], board.row);
                let layer = reached & zero.load_bytes(&free[turn][at % TURN..]);
                let new = layer & !zero.load_bytes(&newer.bytes()[at..]);
                gained = gained | (new & zero.load_bytes(&dark[turn][at % TURN..]));
                met = met | (layer & zero.load_bytes(&older.bytes()[at..]));
                layer.store_bytes(&mut newer.bytes()[at..]);
            });
        }
        if met.any() | (!gained.any() & (moves > lead)) {
            return Some(select_unpredictable(met.any(), 2 * moves - 1 - lead, NO_ROUTE));
        }
        mem::swap(&mut older, &mut newer);
    }
    None
}

/// The dark cells of a piece's boards.
pub(super) struct Colours {
    /// Do they change with `x` as well as with `y`? The knight's do, and the camel's do not.
    are_checks: bool,
    /// By the bytes of a row, as much of a board as has been needed. They take 2 MiB at most.
    boards: Vec<Vec<u8>>,
}

impl Colours {
    /// Those of a piece with these `jumps`, if it has any. They may be the `last` piece's.
    pub fn of(jumps: &[Jump], last: Option<Self>) -> Option<Self> {
        let can_be_undone = |jump: &Jump| jump.leg.is_none() && jumps.contains(&jump.reversed());
        let checks = [true, false].map(|are_checks| Self { are_checks, boards: Vec::new() });
        let serves = |colours: &Self| jumps.iter().all(|jump| colours.is_dark(jump.step));
        last.into_iter().chain(checks).find(serves).filter(|_| jumps.iter().all(can_be_undone))
    }

    /// Have the two cells one colour?
    #[inline(always)]
    fn are_alike(&self, one: Cell, other: Cell) -> bool {
        !self.is_dark(((one.x ^ other.x).cast_signed(), (one.y ^ other.y).cast_signed()))
    }

    /// The dark cells in the first `len` bytes or more of a board that has `row` bytes a row.
    #[inline(always)]
    fn dark(&mut self, row: usize, len: usize) -> &[u8] {
        if self.boards.get(row).is_none_or(|board| board.len() < len) {
            self.paint(row, len);
        }
        &self.boards[row]
    }

    #[cold]
    fn paint(&mut self, row: usize, len: usize) {
        let byte = |at: usize| if self.is_dark(((at / row) as i16, 0)) { 0x55 } else { 0xaa };
        let board = Vec::from_iter((0..len.next_power_of_two()).map(byte));
        self.boards.resize(self.boards.len().max(row + 1), Vec::new());
        self.boards[row] = board;
    }

    #[inline(always)]
    fn is_dark(&self, (x, y): (i16, i16)) -> bool {
        (x * i16::from(self.are_checks) + y) % 2 != 0
    }
}
