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

use std::mem;

use super::flood::Flood;
use super::layers::{Band, MARGIN, MOST_BYTES, MOST_MOVES, for_each_vector};
use super::step::{Step, sources};
use crate::block::{Bitboard, NO_ROUTE, TURN};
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
    let lead = u32::from(!colours.is_dark(from.step_to(to)));
    let dark = colours.dark(board.row);
    let mut band = Band::new(board, [start, end], pace);
    older.bytes()[end / 8] = 1 << (end % 8);
    // The floods take turns on the dark cells, so it is enough to watch what those gain. While the
    // start waits, it counts as a gain.
    let mut gained = zero.splat(lead.into());
    for moves in 1..MOST_MOVES / 2 {
        // The CPU could not foresee a branch on `lead`.
        if moves <= 2 {
            older.bytes()[start / 8] |= u8::from(moves == lead + 1) << (start % 8);
        }
        let mut met = zero;
        for (first, free) in band.advance() {
            for_each_vector!(L, at => {
                let (older, newer) = (older.window(first + at), &mut newer.bytes()[first + at..]);
                let reached = sources(zero, steps, [older; 2], board.row);
                let layer = reached & zero.load_bytes(&free[at..]);
                let new = layer & !zero.load_bytes(newer);
                gained = gained | (new & zero.load_bytes(&dark[first + at..]));
                met = met | (layer & zero.load_bytes(&older[MARGIN..]));
                layer.store_bytes(newer);
            });
        }
        if met.any() {
            return Some(2 * moves - 1 - lead);
        } else if !mem::replace(&mut gained, zero).any() {
            return Some(NO_ROUTE);
        }
        mem::swap(&mut older, &mut newer);
    }
    None
}

/// The dark cells of a piece's boards.
pub(super) struct Colours {
    /// Do they change with `x` as well as with `y`? The knight's do, and the camel's do not.
    are_checks: bool,
    /// By the bytes of a row, the longest board, if it has been needed. They take 2 MiB at most.
    boards: Vec<Option<Box<Dark>>>,
}

type Dark = [u8; MOST_BYTES + TURN];

impl Colours {
    /// Those of a piece with these `jumps`, if it has any. They may be the `last` piece's.
    pub fn of(jumps: &[Jump], last: Option<Self>) -> Option<Self> {
        let can_be_undone = |jump: &Jump| jump.leg.is_none() && jumps.contains(&jump.reversed());
        // The longest row has 129 bytes.
        let new = |are_checks| Self { are_checks, boards: vec![None; 256] };
        let serves = |colours: &Self| jumps.iter().all(|jump| colours.is_dark(jump.step));
        let mut all = last.into_iter().chain([true, false].into_iter().map(new));
        all.find(serves).filter(|_| jumps.iter().all(can_be_undone))
    }

    /// The dark cells of a board that has `row` bytes a row.
    #[inline(always)]
    fn dark(&mut self, row: usize) -> &Dark {
        #[cold]
        fn paint(row: usize, are_checks: bool) -> Box<Dark> {
            let two_rows = [0xaa, if are_checks { 0x55 } else { 0xaa }].map(|byte| vec![byte; row]);
            let mut bytes = two_rows.concat().repeat(size_of::<Dark>().div_ceil(2 * row));
            bytes.truncate(size_of::<Dark>());
            bytes.try_into().expect("it has that length")
        }
        self.boards[row].get_or_insert_with(|| paint(row, self.are_checks))
    }

    #[inline(always)]
    fn is_dark(&self, (x, y): (i16, i16)) -> bool {
        (x * i16::from(self.are_checks) + y) % 2 != 0
    }
}
