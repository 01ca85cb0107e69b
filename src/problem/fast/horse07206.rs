//! 07206 in bulk.
//!
//! A case is `x y x y M` and then M blockers `x y`. Which tokens are an `x` depends on every M
//! before them. So each token is first paired with the next, as if it were one, and the pair is
//! turned into a *slot*: a cell as the search numbers it. A case then reads every other slot:
//!
//! ```text
//! tokens   0   0   2   4   1   1   1   …
//! slots   0,0 0,2 2,4 4,1 1,1 1,1 …
//! read    from     to      M  blocker
//! ```
//!
//! A blocker's slot is the number of its bit. Each lane of a vector sets the bits of four blockers
//! of one case, and then the lanes are united.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::alphabet::STARTS_LINE;
use super::exact::has_exact_numbers;
use super::snippet::Snippet;
use super::tokens::{BlockSize, Tokens};
use crate::board::{Cell, Landing};
use crate::kernel::{Bytes, Lanes, MOST_LANES, Simd, stage};
use crate::problem::accelerator::{Accelerator, Measured};
use crate::search::column::Column;
use crate::search::horse::{CAPACITY, HorseBatch, SIZE, cell_of, slot};
use crate::text::buffer::Buffer;

/// The tokens of a case before its blockers: the start, the end and M.
const HEAD: usize = 5;
/// The tokens of blockers that are read at a time.
const ROW: usize = 64;
/// The slot of a pair that is no cell. It is the last odd bit, which no cell has.
const OFF: u8 = 127;

pub(crate) struct Horse07206Accelerator<S: Simd> {
    simd: S,
    /// How many blockers the statement allows.
    allowed: RangeInclusive<usize>,
    block: BlockSize,
    tokens: Tokens,
    /// For each token, the slot of the cell that it makes with the next.
    slots: [u8; Tokens::MOST + Tokens::SLACK],
    /// How many cases the block has.
    cases: usize,
    /// The index of the token after each case.
    ends: Column<u16, CAPACITY>,
    batch: HorseBatch<S>,
    /// The lines of the small counts, and then those of the block's routes.
    lines: Buffer,
    /// For each case that has just one route, where its line is.
    spans: Column<RouteSpan, CAPACITY>,
}

#[derive(Clone, Copy, Default)]
struct RouteSpan {
    start: u32,
    len: u32,
}

impl<S: Simd> Horse07206Accelerator<S> {
    pub fn new(simd: S, allowed: RangeInclusive<usize>) -> Self {
        Self {
            simd,
            allowed,
            block: BlockSize::new(),
            tokens: Tokens::new(),
            slots: [0; _],
            cases: 0,
            ends: Column::default(),
            batch: HorseBatch::new(simd),
            lines: Buffer::default(),
            spans: Column::default(),
        }
    }

    /// Fills `slots`.
    ///
    /// A slot is its cell's number rotated by a bit, which is the number times 64, modulo 127. So
    /// it is the sum of the slots of (x, 0) and (0, y), modulo 127, and those are two look-ups.
    #[inline(always)]
    fn pair_tokens(&mut self) {
        /// The slots of the multiples of a step. Past the board they are 255, and end as [`OFF`].
        const fn slots(dx: u16, dy: u16) -> [u8; 16] {
            let mut table = [u8::MAX; 16];
            let mut at = 0;
            while at < SIZE.width {
                table[at as usize] = slot(Cell::new(at * dx, at * dy));
                at += 1;
            }
            table
        }
        let zero = self.simd.bytes();
        let tokens = self.tokens.padded();
        let side = zero.splat(SIZE.width as u8);
        for at in (0..self.tokens.len()).step_by(64) {
            let x = (zero.load(&tokens[at..]) & zero.splat(!STARTS_LINE)).min(side);
            // A `y` that starts a line is off the board, like any number too large.
            let y = zero.load(&tokens[at + 1..]).min(side);
            let sum =
                x.look_up(&const { slots(1, 0) }).saturating_add(y.look_up(&const { slots(0, 1) }));
            // Below 127, the difference wraps round and is the larger.
            sum.min(sum.minus(127)).min(zero.splat(OFF)).store(&mut self.slots[at..]);
        }
    }

    /// Reads cases into the batch, as far as the first that is not plain, and says how many.
    #[inline(always)]
    fn gather(&mut self) -> usize {
        let zero = self.simd.lanes();
        let len = self.tokens.len();
        let mut start = 0;
        for first in (0..CAPACITY).step_by(S::Lanes::COUNT) {
            // The blockers of each case of a vector, by colour.
            let mut rows = [[zero; MOST_LANES]; 2];
            let mut lane = 0;
            while lane < S::Lanes::COUNT {
                let Some(end) = self.end_of_case(start, len) else { break };
                self.batch.queries.from[first + lane] = self.slots[start];
                self.batch.queries.to[first + lane] = self.slots[start + 2];
                self.ends[first + lane] = end as u16;
                let mut blockers = row(zero, &self.slots[start + HEAD..], end - start - HEAD);
                if end - start - HEAD > ROW {
                    for at in (start + HEAD + ROW..end).step_by(ROW) {
                        let more = row(zero, &self.slots[at..], end - at);
                        blockers = [blockers[0] | more[0], blockers[1] | more[1]];
                    }
                }
                [rows[0][lane], rows[1][lane]] = blockers;
                start = end;
                lane += 1;
            }
            Lanes::unite_rows(rows[0]).store(&mut self.batch.queries.blockers[0][first..]);
            Lanes::unite_rows(rows[1]).store(&mut self.batch.queries.blockers[1][first..]);
            if lane < S::Lanes::COUNT {
                return self.on_board(first + lane);
            }
        }
        self.on_board(CAPACITY)
    }

    /// The index of the token after the case at `start`, if all of it is within `len` tokens.
    #[inline(always)]
    fn end_of_case(&self, start: usize, len: usize) -> Option<usize> {
        if start + HEAD >= len {
            return None;
        }
        let tokens = &self.tokens.padded()[start..];
        let count = tokens[HEAD - 1];
        let end = start + HEAD + 2 * usize::from(count & !STARTS_LINE);
        // An M that starts a line and does not end it may be half a cell.
        let half_cell = count & !tokens[HEAD] & STARTS_LINE != 0;
        (!half_cell && end <= len).then_some(end)
    }

    /// How many of the first `cases` cases come before one with a cell that is [`OFF`].
    #[inline(always)]
    fn on_board(&self, cases: usize) -> usize {
        let zero = self.simd.lanes();
        let queries = &self.batch.queries;
        let off = zero.splat(OFF.into());
        for first in (0..cases.min(CAPACITY)).step_by(S::Lanes::COUNT) {
            let wrong = zero.widen(&queries.from[first..]).equals(off)
                | zero.widen(&queries.to[first..]).equals(off)
                | (zero.load(&queries.blockers[1][first..]) >> 63).equals(zero.splat(1));
            if wrong.any() {
                return cases.min(first + wrong.bits().trailing_zeros() as usize);
            }
        }
        cases
    }

    /// How many tokens the first `cases` cases have.
    fn tokens_of(&self, cases: usize) -> usize {
        cases.checked_sub(1).map_or(0, |last| self.ends[last].into())
    }

    /// The M of each case.
    #[inline(always)]
    fn blocker_counts(&self) -> impl Iterator<Item = usize> {
        let mut start = 0;
        let ends = self.ends[0..][..self.cases].iter();
        ends.map(move |&end| (usize::from(end - std::mem::replace(&mut start, end)) - HEAD) / 2)
    }

    /// Counts the routes, and writes to `lines` each that is the only one of its case.
    fn count(&mut self, landing: Landing) {
        let Self { lines, spans, .. } = self;
        lines.clear();
        lines.push(COUNTS.as_flattened());
        self.batch.count(
            self.cases,
            landing,
            #[inline(always)]
            |case, route| {
                let start = lines.len();
                let room = lines.room(8 * route.len());
                let mut len = 0;
                for number in route {
                    // The remainder only removes a bounds check.
                    let name = &NAMES[number % NAMES.len()];
                    room[len..len + 8].copy_from_slice(&name.bytes);
                    len += usize::from(name.len);
                }
                room[len - 1] = b'\n';
                lines.advance(len);
                spans[case] = RouteSpan { start: start as u32, len: len as u32 };
            },
        );
    }

    /// Writes the answers. A route and a small count are both spans of `lines`, so no branch has to
    /// guess which a case has.
    #[inline(always)]
    fn write(&mut self, out: &mut Buffer) {
        /// What is copied whatever the answer's length. Any count has fewer digits.
        const COPY: usize = 48;
        let room = out.room(self.lines.len() + (self.cases + 1) * COPY);
        self.lines.push(&[0; COPY]);
        let lines = self.lines.text();
        let mut len = 0;
        for (&count, &route) in self.batch.counts()[..self.cases].iter().zip(&self.spans[0..]) {
            if count >= COUNTS.len() as u64 {
                len += write_large(count, &mut room[len..]);
                continue;
            }
            let span = select_unpredictable(count == 1, route, COUNT_SPANS[count as usize]);
            let start = span.start as usize;
            let line = span.len as usize;
            room[len..len + COPY].copy_from_slice(&lines[start..start + COPY]);
            if line > COPY {
                room[len..len + line].copy_from_slice(&lines[start..start + line]);
            }
            len += line;
        }
        out.advance(len);
    }
}

impl<S: Simd> Accelerator for Horse07206Accelerator<S> {
    fn read(&mut self, text: &[u8], most: usize) -> usize {
        let simd = self.simd;
        self.tokens.read_numbers(simd, text, self.block.get());
        stage!(pair_tokens, simd, self.pair_tokens());
        self.cases = stage!(gather, simd, self.gather()).min(most);
        self.block.adapt(self.cases, self.end(self.cases), CAPACITY);
        self.cases
    }

    fn end(&self, cases: usize) -> usize {
        self.tokens.end(self.simd, self.tokens_of(cases))
    }

    fn answer(&mut self, landing: Landing, out: &mut Buffer) -> usize {
        if self.cases > 0 {
            self.count(landing);
            stage!(write, self.simd, self.write(out));
        }
        self.cases
    }

    fn measure(&mut self, landing: Landing, out: &mut Vec<Measured>) {
        let batch = &mut self.batch;
        batch.measure(self.cases, landing);
        out.extend((0..self.cases).map(|case| Measured {
            from: cell_of(batch.queries.from[case]),
            to: cell_of(batch.queries.to[case]),
            moves: batch.moves(case),
        }));
    }

    fn is_tidy(&mut self) -> bool {
        stage!(tidy, self.simd, {
            let mut tidy = true;
            for (case, count) in self.blocker_counts().enumerate() {
                tidy &= self.batch.queries.get(case).cells_taken() == count + 2;
            }
            tidy
        })
    }

    fn is_exact(&mut self, text: &[u8]) -> bool {
        let Some(text) = text.get(..=self.end(self.cases)) else { return false };
        // No `y` starts a line, so there are this many only if every other token does.
        let lines = (self.tokens_of(self.cases) + self.cases) / 2;
        self.blocker_counts().all(|count| self.allowed.contains(&count))
            && stage!(exact, self.simd, has_exact_numbers(self.simd, text, lines))
    }
}

/// The bits of every other slot of the first `len`, or of a [`ROW`] if that is less. For each
/// colour, some are in each lane.
#[inline(always)]
fn row<L: Lanes>(zero: L, slots: &[u8], len: usize) -> [L; 2] {
    /// What makes the slots past the last blocker 128 or more, which sets no bit.
    static UNUSED: [[u8; ROW]; 2] = [[0; ROW], [128; ROW]];
    let slots = &slots[..ROW];
    let unused = &UNUSED.as_flattened()[ROW - len.min(ROW)..];
    let mut blockers = [zero; 2];
    for at in (0..ROW).step_by(8 * L::COUNT) {
        let row = zero.load_bytes(&slots[at..]) | zero.load_bytes(&unused[at..]);
        for blocker in 0..4 {
            // A slot from 64 on sets no even bit, and one below 64 no odd bit.
            let slot = row >> (16 * blocker) & zero.splat(255);
            blockers[0] = blockers[0] | slot.one_hot();
            blockers[1] = blockers[1] | (slot ^ zero.splat(64)).one_hot();
        }
    }
    blockers
}

/// Writes the line of `count` to the start of `room`, and says how long it is.
#[inline(never)]
fn write_large(count: u64, room: &mut [u8]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(count).as_bytes();
    room[..digits.len()].copy_from_slice(digits);
    room[digits.len()] = b'\n';
    digits.len() + 1
}

/// Each cell's name by its number, with the dash that follows it.
static NAMES: [Snippet<8>; 128] = {
    let mut names = [Snippet::EMPTY; 128];
    let mut number = 0;
    while number < SIZE.area() {
        let Cell { x, y } = SIZE.cell(number);
        names[number] =
            Snippet::EMPTY.text(b"(").number(x as u64).text(b",").number(y as u64).text(b")-");
        number += 1;
    }
    names
};

/// The counts that have their lines ready.
const SMALL: usize = 256;

/// The line of each small count, in four bytes.
static COUNTS: [[u8; 4]; SMALL] = {
    let mut lines = [[0; 4]; _];
    let mut count = 0;
    while count < SMALL {
        lines[count] = count_line(count).bytes;
        count += 1;
    }
    lines
};

/// Where each is in [`COUNTS`].
static COUNT_SPANS: [RouteSpan; SMALL] = {
    let mut spans = [RouteSpan { start: 0, len: 0 }; _];
    let mut count = 0;
    while count < SMALL {
        spans[count] = RouteSpan { start: 4 * count as u32, len: count_line(count).len as u32 };
        count += 1;
    }
    spans
};

const fn count_line(count: usize) -> Snippet<4> {
    Snippet::EMPTY.number(count as u64).text(b"\n")
}
