//! The distance alone, from any cell of a small empty board to its corner: 64 answers at a time.
//!
//! A vector can look up 16 values in one instruction, and such a board has up to 400 cells. But
//! outside the 4×4 corner, a cell's distance may depend on its larger coordinate alone, its *ring*.
//! So it is in `p1747`, whose table of distances shrinks to two of 16:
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

use super::BlockWriter;
use super::template::TemplateWriter;
use crate::block::{Block, CAPACITY};
use crate::board::{Board, Cell};
use crate::kernel::{Bytes, Level, Simd, dispatch, stage};
use crate::problem::case::Case;
use crate::problem::described::{Described, Part};
use crate::problem::fixed_cell::FixedCell;
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// The side of the corner, and the longest side of a board: there is room for 16 rings.
const CORNER: u8 = 4;
const SIDE: u16 = CORNER as u16 + 16;

/// The queries that are answered at a time, and those that one store writes.
const STEP: usize = 64;
const LINES: usize = 8;

/// A smaller block would not repay the tables.
const LEAST: usize = if cfg!(any(test, fuzzing)) { 1 } else { 512 };

/// Is `problem` of this kind, if its distances turn out to be rings?
pub(super) fn may_serve(Described { statement, answers, .. }: &Described) -> bool {
    let size = statement.sizes.most();
    statement.has_one_board()
        && size.width.max(size.height) <= SIDE
        && statement.to == Some(FixedCell::at(Cell::new(0, 0)))
        && answers.output == [Part::Moves(0)]
        && answers.one_route.is_none()
}

pub(super) struct RingWriter {
    level: Level,
    state: State,
    /// For the blocks that the rings do not serve.
    other: TemplateWriter,
}

enum State {
    Untried,
    Rings(Box<Rings>),
    NoRings,
}

struct Rings {
    /// The distances by `4 * x + y` within the corner, and by ring outside it.
    corner: [u8; 16],
    rings: [u8; 16],
    /// By which of eight distances have two digits, how their lines are made.
    layouts: [Layout; 1 << LINES],
}

/// For each byte of some lines: which of their last digits it is, whether it is one, and what it is
/// if not.
struct Layout {
    picks: [u8; 32],
    mask: [u8; 32],
    text: [u8; 32],
}

impl RingWriter {
    pub fn new(level: Level, other: TemplateWriter) -> Self {
        // With no shuffles, a look-up for each query is faster.
        let state =
            dispatch!(level, simd => if shuffles(simd) { State::Untried } else { State::NoRings });
        Self { level, state, other }
    }
}

fn shuffles<S: Simd>(_: S) -> bool {
    S::SHUFFLES
}

impl BlockWriter for RingWriter {
    fn write(
        &mut self,
        block: &mut Block,
        cases: &[Case],
        searcher: &mut Searcher,
        out: &mut Buffer,
    ) -> usize {
        if matches!(self.state, State::Untried) && block.len >= LEAST {
            self.state = Rings::new(block).map_or(State::NoRings, State::Rings);
        }
        let State::Rings(rings) = &self.state else {
            return self.other.write(block, cases, searcher, out);
        };
        dispatch!(bytes: self.level, simd => stage!(rings, simd, rings.write(simd, block, out)));
        block.len
    }
}

impl Rings {
    /// Those of the board of `block`, if its distances are rings and below 20.
    fn new(block: &Block) -> Option<Box<Self>> {
        let size = block.sizes[0];
        let board = Board::empty(size, block.piece.as_ref()?.reversed(size), block.landing);
        let distances = board.distances(Cell::new(0, 0)).ok()?;
        let mut tables = [[None; 16]; 2];
        for (Cell { x, y }, moves) in distances.iter() {
            let moves = moves.filter(|&moves| moves < 20)? as u8;
            let entry = match x.max(y).checked_sub(CORNER.into()) {
                None => &mut tables[0][usize::from(4 * x + y)],
                Some(ring) => &mut tables[1][usize::from(ring)],
            };
            if *entry.get_or_insert(moves) != moves {
                return None;
            }
        }
        let [corner, rings] = tables.map(|table| table.map(Option::unwrap_or_default));
        Some(Box::new(Self { corner, rings, layouts: array::from_fn(Layout::new) }))
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, block: &Block, out: &mut Buffer) {
        let (zero, line) = (simd.bytes(), simd.line());
        let columns =
            [&block.from.x, &block.from.y].map(|column| column[0..].as_chunks::<STEP>().0);
        for (step, (xs, ys)) in columns[0].iter().zip(columns[1]).enumerate() {
            let Some(left @ 1..) = block.len.min(CAPACITY).checked_sub(step * STEP) else { break };
            let (x, y) = (zero.load(&narrow(xs)), zero.load(&narrow(ys)));
            let ring = x.max(y);
            let twice = x.wrapping_add(x);
            let near = twice.wrapping_add(twice).wrapping_add(y).look_up(&self.corner);
            let far = ring.minus(CORNER).look_up(&self.rings);
            let distances = ring.within(0, CORNER - 1).select(near, far);

            let is_long = distances.within(10, 19);
            let mut digits = [0; STEP];
            distances
                .wrapping_add(is_long.select(zero.splat(b'0' - 10), zero.splat(b'0')))
                .store(&mut digits);
            // Past the last query, the lines are written but do not count.
            let long = is_long.bits() & u64::MAX >> STEP.saturating_sub(left);
            let room = out.room(256 + 32);
            let mut len = 0u8;
            for (&long, &digits) in long.to_le_bytes().iter().zip(digits.as_chunks::<LINES>().0) {
                let Layout { picks, mask, text } = &self.layouts[usize::from(long)];
                let picked = line.load(picks).pick(u64::from_le_bytes(digits));
                ((picked & line.load(mask)) | line.load(text)).store(&mut room[len.into()..]);
                len += 2 * LINES as u8 + long.count_ones() as u8;
            }
            out.advance(2 * left.min(STEP) + long.count_ones() as usize);
        }
    }
}

#[inline(always)]
fn narrow(coordinates: &[u16; STEP]) -> [u8; STEP] {
    let mut bytes = [0; STEP];
    for (byte, &coordinate) in bytes.iter_mut().zip(coordinates) {
        *byte = coordinate as u8;
    }
    bytes
}

impl Layout {
    /// `long` has a bit for each distance that has two digits.
    fn new(long: usize) -> Self {
        let mut layout = Self { picks: [0; _], mask: [0; _], text: [0; _] };
        let mut at = 0;
        for line in 0..LINES {
            if long >> line & 1 == 1 {
                layout.text[at] = b'1';
                at += 1;
            }
            layout.picks[at] = line as u8;
            layout.mask[at] = u8::MAX;
            layout.text[at + 1] = b'\n';
            at += 2;
        }
        layout
    }
}
