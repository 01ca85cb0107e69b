//! P1747 in bulk: 32 horses to a vector.
//!
//! The tokens are `x y x y …`. A vector that is loaded one token later has each horse's `y` in the
//! lane of its `x`. So the even lanes work on horses, and the odd ones on nothing of use.
//!
//! A vector can look up 16 values in one instruction, and the board has 400 cells. But outside the
//! 4×4 corner, a cell's distance depends on its larger coordinate alone, its *ring*. So the table
//! of distances, which a search has filled, shrinks to two of 16:
//!
//! ```text
//!      1 2 3 4 │ 5 6 7 …
//! 1    0 2 2 2 │ 2 3 3
//! 2    2 3 1 2 │ 2 3 3
//! 3    2 1 1 3 │ 2 3 3
//! 4    2 2 3 2 │ 2 3 3
//!      ────────┘
//! 5    2 2 2 2   2 3 3
//! ```

use std::array;

use super::alphabet::STARTS_LINE;
use super::exact::has_exact_numbers;
use super::snippet::Snippet;
use super::tokens::{BlockSize, Tokens};
use crate::board::{Cell, Landing};
use crate::kernel::{Bytes, Simd, stage};
use crate::problem::accelerator::{Accelerator, Measured};
use crate::text::buffer::Buffer;

/// The most text in a block.
const BLOCK: usize = 16 << 10;
/// The most text of a horse, as programs print it: `20 20`, CR and LF.
const HORSE_TEXT: usize = 7;

const CORNER: u8 = 4;
const SIDE: u8 = CORNER + 16;

/// Where every horse goes.
const GOAL: Cell = Cell::new(0, 0);

/// The even bytes of a word, where each horse has its `x`.
const EVEN: u64 = 0x00ff_00ff_00ff_00ff;

type ByCell<T> = [[T; SIDE as usize]; SIDE as usize];

pub(crate) struct P1747Accelerator<S> {
    simd: S,
    tokens: Tokens,
    /// How many the block has.
    horses: usize,
    distances: ByCell<u8>,
    /// The distances by `4 * x + y` within the corner, and by ring outside it.
    corner: [u8; 16],
    rings: [u8; 16],
    /// Each cell's answer, for the horses that do not fill a vector.
    lines: ByCell<Snippet<3>>,
}

impl<S: Simd> P1747Accelerator<S> {
    pub fn new(simd: S, distance: impl Fn(Cell) -> u8) -> Self {
        let distances: ByCell<u8> =
            array::from_fn(|x| array::from_fn(|y| distance(Cell::new(x as u16, y as u16))));
        let side = usize::from(CORNER);
        let line = |moves: u8| Snippet::EMPTY.number(moves.into()).text(b"\n");
        Self {
            simd,
            tokens: Tokens::new(),
            horses: 0,
            distances,
            corner: array::from_fn(|at| distances[at / side][at % side]),
            rings: array::from_fn(|at| distances[at + side][0]),
            lines: distances.map(|column| column.map(line)),
        }
    }

    /// Counts the horses before the first that is off the board or on two lines.
    #[inline(always)]
    fn count_horses(&self) -> usize {
        let zero = self.simd.bytes();
        // Only a `y` keeps its flag, so one that starts a line is off the board.
        let kept = zero.splat(!STARTS_LINE) | zero.repeat(!EVEN);
        for at in (0..self.tokens.len()).step_by(64) {
            let wrong = !(zero.load(&self.tokens.padded()[at..]) & kept).within(1, SIDE).bits();
            if wrong != 0 {
                return self.tokens.len().min(at + wrong.trailing_zeros() as usize) / 2;
            }
        }
        self.tokens.len() / 2
    }

    /// The cells of the horses from number `first` on.
    #[inline(always)]
    fn cells(&self, first: usize) -> impl Iterator<Item = Cell> {
        let pairs = &self.tokens.padded().as_chunks().0[first..self.horses];
        pairs.iter().map(|&[x, y]| Cell::new(u16::from(x & !STARTS_LINE) - 1, u16::from(y) - 1))
    }

    #[inline(always)]
    fn write(&self, out: &mut Buffer) {
        /// By distance, its last digit, and its first if it has two.
        const UNITS: [u8; 16] = *b"0123456789012345";
        const TENS: [u8; 16] = *b"\0\0\0\0\0\0\0\0\0\x00111111";
        let zero = self.simd.bytes();
        let even = zero.repeat(EVEN);
        let breaks = zero.repeat(!EVEN) & zero.splat(b'\n');
        let tokens = self.tokens.padded();
        let in_vectors =
            if S::SHUFFLES { (2 * self.horses).min(Tokens::MOST) / 64 * 64 } else { 0 };
        let room = out.room(3 * self.horses + 64);
        let mut len = 0;
        for at in (0..in_vectors).step_by(64) {
            let x = (zero.load(&tokens[at..]) & zero.splat(!STARTS_LINE)).minus(1);
            let y = zero.load(&tokens[at + 1..]).minus(1);
            let ring = x.max(y);
            let twice = x.wrapping_add(x);
            let near = twice.wrapping_add(twice).wrapping_add(y).look_up(&self.corner);
            let far = ring.minus(CORNER).look_up(&self.rings);
            let distances = ring.within(0, CORNER - 1).select(near, far);

            // Four bytes a horse: the tens or zero, the units, zero, and a line break. The zeros
            // are then dropped.
            let units = (distances.look_up(&UNITS) & even) | breaks;
            for half in (distances.look_up(&TENS) & even).zip(units) {
                let keep = !half.equals(zero).bits();
                half.compress(keep, &mut room[len..]);
                len += keep.count_ones() as usize;
            }
        }
        for Cell { x, y } in self.cells(in_vectors / 2) {
            let line = &self.lines[usize::from(x)][usize::from(y)];
            room[len..len + 3].copy_from_slice(&line.bytes);
            len += usize::from(line.len);
        }
        out.advance(len);
    }
}

impl<S: Simd> Accelerator for P1747Accelerator<S> {
    fn read(&mut self, text: &[u8], most: usize) -> usize {
        let size = most.saturating_mul(HORSE_TEXT).clamp(BlockSize::LEAST, BLOCK);
        self.tokens.read_numbers(self.simd, text, size);
        self.horses = stage!(check, self.simd, self.count_horses()).min(most);
        self.horses
    }

    fn end(&self, horses: usize) -> usize {
        self.tokens.end(self.simd, 2 * horses)
    }

    fn answer(&mut self, _: Landing, out: &mut Buffer) -> usize {
        stage!(write, self.simd, self.write(out));
        self.horses
    }

    fn measure(&mut self, _: Landing, out: &mut Vec<Measured>) {
        out.extend(self.cells(0).map(|from| {
            let moves = self.distances[usize::from(from.x)][usize::from(from.y)];
            Measured { from, to: GOAL, moves: Some(moves.into()) }
        }));
    }

    fn is_tidy(&mut self) -> bool {
        self.cells(0).all(|from| from != GOAL)
    }

    fn is_exact(&mut self, text: &[u8]) -> bool {
        let Some(text) = text.get(..=self.end(self.horses)) else { return false };
        stage!(exact, self.simd, has_exact_numbers(self.simd, text, self.horses))
    }
}
