//! A piece's jumps, as shifts of one long bitboard.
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

use std::mem;

use super::layers::{MARGIN, Window};
use crate::board::Jump;
use crate::kernel::{Lanes, unrolled};

/// What brings to each cell the bits of the cells at these distances: each `x` with each `y`. So the
/// knight's eight jumps are two shifts. The two of a kind may be the same.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shift {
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
    fn load<L: Lanes>(self, zero: L, window: &Window, row: usize) -> L {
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
    fn load_rows<L: Lanes>(self, zero: L, window: &Window, row: usize, byte: usize) -> L {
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
pub(super) struct Step {
    pub jumps: Shift,
    pub leg: Option<Shift>,
}

/// The steps of three common pieces. Given them as constants, the compiler drops half of their work.
pub(super) const WAZIR: [Step; 2] =
    [Step::new([-1, 1], [0, 0], None), Step::new([0, 0], [-1, 1], None)];
pub(super) const KING: [Step; 3] = [Step::new([-1, 1], [-1, 1], None), WAZIR[0], WAZIR[1]];
pub(super) const HORSE: [Step; 4] = [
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
    pub fn all(jumps: &[Jump]) -> Vec<Self> {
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
    fn sources<L: Lanes>(&self, zero: L, [layer, free]: [&Window; 2], row: usize) -> L {
        let sources = self.jumps.load(zero, layer, row);
        match self.leg {
            Some(leg) => sources & leg.load(zero, free, row),
            None => sources,
        }
    }
}

/// The same for all of `steps`.
#[inline(always)]
pub(super) fn sources<L: Lanes>(zero: L, steps: &[Step], windows: [&Window; 2], row: usize) -> L {
    let mut all = zero;
    unrolled!(STEP in 0 1 2 3 => if let Some(step) = steps.get(STEP) {
        all = all | step.sources(zero, windows, row);
    });
    for step in steps.get(4..).unwrap_or_default() {
        all = all | step.sources(zero, windows, row);
    }
    all
}

#[test]
fn common_pieces_get_their_own_loops() {
    use crate::board::Piece;
    assert!(Step::all(Piece::WAZIR.jumps()) == WAZIR);
    assert!(Step::all(Piece::KING.jumps()) == KING);
    assert!(Step::all(Piece::HORSE.jumps()) == HORSE);
    assert_eq!(Step::all(Piece::KNIGHT.jumps()).len(), 2);
}
