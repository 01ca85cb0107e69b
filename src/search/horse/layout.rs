//! The horse's jumps on the 11×11 board, as constant shifts.
//!
//! The board is two words, one for each colour, as its [`Numbering`] explains. A horse changes colour
//! with every jump, so the cells that it reaches in a given number of moves are always one word.
//!
//! A jump adds the same to every number, so it shifts a word. But the shift from even cells differs
//! from that from odd cells, and all the lanes of a vector must shift alike. So a search whose
//! start is odd adds 1 to every number. We call what it adds, 0 or 1, its *frame*. In its frame
//! every search starts on an even number, and only the edges of the board differ between lanes.
//! *Parity* below is that of a number in its frame: 0 after an even number of moves, else 1.

use crate::block::Numbering;
use crate::board::{HORSE, Size};

pub(super) const SIZE: Size = Size::new(11, 11);
pub(crate) const NUMBERING: Numbering = Numbering::new(SIZE);

/// One jump of the horse from the cells of one parity.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// What it adds to a cell's bit.
    pub step: i32,
    /// What to add to a cell's bit to get that of its leg, which has the other parity.
    pub leg: i32,
    /// For each frame, the cells from which it stays within 0..11 in `y`. From the others the shift
    /// would wrap round to the next `x`. Past the edge in `x`, a bit just leaves the board.
    pub stays: [u64; 2],
}

/// The eight jumps, from each parity.
pub(super) const SHIFTS: [[Shift; 8]; 2] = [shifts(0), shifts(1)];

const fn shifts(parity: usize) -> [Shift; 8] {
    const fn bits(parity: usize, (dx, dy): (i16, i16)) -> i32 {
        (parity as i32 + SIZE.height as i32 * dx as i32 + dy as i32) >> 1
    }
    let mut shifts = [Shift { step: 0, leg: 0, stays: [0; 2] }; 8];
    let mut jump = 0;
    while jump < HORSE.len() {
        let step = HORSE[jump].step;
        let leg = HORSE[jump].leg.expect("a horse has legs");
        let stays = staying(parity, step.1);
        shifts[jump] = Shift { step: bits(parity, step), leg: bits(parity, leg), stays };
        jump += 1;
    }
    shifts
}

/// For each frame, the cells of `parity` that are still on the board `dy` further on.
const fn staying(parity: usize, dy: i16) -> [u64; 2] {
    let mut cells = [0; 2];
    let mut number = 0;
    while number < SIZE.area() {
        let frame = (number + parity) % 2;
        if SIZE.offset(SIZE.cell(number), (0, dy)).is_some() {
            cells[frame] |= 1 << ((number + frame) / 2);
        }
        number += 1;
    }
    cells
}
