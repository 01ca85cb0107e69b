//! Cases such as those of 07206: two cells, a number M, and M blockers, on a small board.
//!
//! Which tokens are an `x` depends on every M before them. So each token is first paired with the
//! next, as if it were one, and the pair is turned into its cell's slot. A case then reads every
//! other slot:
//!
//! ```text
//! tokens   0   0   2   4   1   1   1   …
//! slots   0,0 0,2 2,4 4,1 1,1 1,1 …
//! read    from     to      M  blocker
//! ```

use std::array;
use std::ops::RangeInclusive;

use super::PlainReader;
use super::alphabet::STARTS_LINE;
use super::exact::exact_numbers;
use super::gather::{ROW, bits_of, set_of};
use super::layout::Head;
use super::tokens::{BlockSize, Tokens};
use crate::block::{Block, Column, Form, SMALL_CAPACITY, SmallQueries};
use crate::board::Cell;
use crate::kernel::{Bytes, Lanes, MOST_LANES, Simd, stage, unrolled};
use crate::problem::case::Case;
use crate::problem::statement::Statement;

/// The tokens of a case before its blockers: the start, the end and M.
const HEAD: usize = 5;
/// The slot of a pair that is no cell. It is the last odd bit, which no cell has.
const OFF: u8 = 127;

/// By a token, the slot of the cell (x, 0), and that of (0, y). Off the board it is 255.
///
/// A slot is its cell's number rotated by a bit, which is the number times 64, modulo 127. So the
/// slot of (x, y) is the sum of those two, modulo 127.
#[derive(Clone, Copy)]
pub(super) struct SlotTables([[u8; 16]; 2]);

impl SlotTables {
    /// Those of the boards of `statement`, if they are so small that the tables hold them.
    pub fn new(statement: &Statement) -> Option<Self> {
        let Form::Small(numbering) = statement.form() else { return None };
        let (size, origin) = (numbering.size, statement.notation.origin());
        let table = |cell: fn(u16) -> Cell| {
            array::from_fn(|token| {
                let cell = (token as u16).checked_sub(origin).map(cell);
                cell.filter(|&cell| size.contains(cell)).map_or(u8::MAX, |it| numbering.slot(it))
            })
        };
        let last = Cell::new(size.width - 1, size.height - 1);
        (last.x.max(last.y) + origin < 15 && numbering.number(last) < OFF)
            .then(|| Self([table(|x| Cell::new(x, 0)), table(|y| Cell::new(0, y))]))
    }
}

pub(super) struct ListReader<S> {
    simd: S,
    head: Head,
    tables: SlotTables,
    /// How many blockers the statement allows.
    allowed: RangeInclusive<usize>,
    size: BlockSize,
    tokens: Tokens,
    /// For each token, the slot of the cell that it makes with the next.
    slots: [u8; Tokens::MOST + Tokens::SLACK],
    /// For each case, the index of the token after it.
    ends: Column<u16, SMALL_CAPACITY>,
    /// For each case, the token of its M in the low byte, and the next token in the high one.
    counts: Column<u16, SMALL_CAPACITY>,
}

impl<S: Simd> ListReader<S> {
    pub fn new(simd: S, head: Head, tables: SlotTables, allowed: RangeInclusive<usize>) -> Self {
        Self {
            simd,
            head,
            tables,
            allowed,
            size: BlockSize::new(),
            tokens: Tokens::new(),
            slots: [0; _],
            ends: Column::default(),
            counts: Column::default(),
        }
    }

    /// Fills `slots`.
    #[inline(always)]
    fn pair_tokens(&mut self) {
        let zero = self.simd.bytes();
        let tokens = self.tokens.padded();
        let SlotTables([xs, ys]) = self.tables;
        let last = zero.splat(15);
        for step in 0..self.tokens.len().div_ceil(64) {
            let at = 64 * step;
            let x = (zero.load(&tokens[at..]) & zero.splat(!STARTS_LINE)).min(last);
            // A `y` that starts a line is off the board, like any number too large.
            let y = zero.load(&tokens[at + 1..]).min(last);
            let sum = x.look_up(&xs).saturating_add(y.look_up(&ys));
            // Below 127, the difference wraps round and is the larger.
            sum.min(sum.minus(127)).min(zero.splat(OFF)).store(&mut self.slots[at..]);
        }
    }

    /// Fills `queries`, `ends` and `counts`, and says how many cases end within the tokens.
    ///
    /// It tests nothing, so that its loop has no branch. Past the last token it reads nonsense.
    #[inline(always)]
    fn gather(&mut self, queries: &mut SmallQueries) -> usize {
        let zero = self.simd.lanes();
        let (tokens, len) = (self.tokens.padded(), self.tokens.len());
        // These remainders only remove bounds checks.
        let Head { from, to, count, .. } = self.head;
        let [from, to, count] = [from, to, count].map(|place| usize::from(place.unwrap_or(0) % 8));
        let (mut start, mut cases) = (0, 0);
        for vector in 0..SMALL_CAPACITY / S::Lanes::COUNT {
            if start >= len {
                break;
            }
            let first = vector * S::Lanes::COUNT;
            // The blockers of each case of a vector, by word.
            let mut rows = [[zero; MOST_LANES]; 2];
            unrolled!(LANE => if LANE < S::Lanes::COUNT {
                let at = start % Tokens::MOST;
                let pair = u16::from_le_bytes([tokens[at + count], tokens[at + count + 1]]);
                start += HEAD + usize::from((pair as u8).wrapping_mul(2));
                self.ends[first + LANE] = start as u16;
                self.counts[first + LANE] = pair;
                queries.from[first + LANE] = self.slots[at + from];
                queries.to[first + LANE] = self.slots[at + to];
                [rows[0][LANE], rows[1][LANE]] = bits_of::<_, 2, 2>(zero, &self.slots[at + HEAD..], pair as u8);
            });
            Lanes::unite_rows(rows[0]).store(&mut queries.blockers[0][first..]);
            Lanes::unite_rows(rows[1]).store(&mut queries.blockers[1][first..]);
            cases = first + S::Lanes::COUNT;
        }
        // The token after M is looked at, so it must be there too.
        let is_cut = |case| self.start(case + 1).max(self.start(case) + HEAD + 1) > len;
        cases - (0..cases).rev().take_while(|&case| is_cut(case)).count()
    }

    /// Completes the long lists of the first `cases` cases, and says how many come before one that is
    /// not plain. The compiler makes each `fold` a vector at a time.
    #[inline(always)]
    fn check(&self, cases: usize, queries: &mut SmallQueries) -> usize {
        let cases = cases.min(SMALL_CAPACITY);
        if (0..cases).fold(0, |most, case| self.listed(case).max(most)) > ROW as u8 {
            for case in (0..cases).filter(|&case| self.listed(case) > ROW as u8) {
                let slots = &self.slots[self.start(case) + HEAD..self.start(case + 1)];
                [queries.blockers[0][case], queries.blockers[1][case]] =
                    set_of(slots.iter().step_by(2).copied());
            }
        }
        // An M that should have a line to itself, and starts one but does not end it, may be half a
        // cell.
        let place = self.head.count.unwrap_or(0);
        let starts_line =
            |place: u8| place == HEAD as u8 || self.head.line_starts >> (8 * place) & 255 != 0;
        let flag = u16::from(starts_line(place) && starts_line(place + 1)) * u16::from(STARTS_LINE);
        let is_odd = |case: usize| {
            let half_cell = self.counts[case] & !(self.counts[case] >> 8) & flag != 0;
            half_cell | (queries.from[case].max(queries.to[case]) == OFF)
        };
        let has_off_blocker = |case: usize| queries.blockers[1][case] >> 63 == 1;
        if !(0..cases).fold(false, |any, case| any | is_odd(case))
            && (0..cases).fold(0, |all, case| all | queries.blockers[1][case]) >> 63 == 0
        {
            return cases;
        }
        (0..cases).take_while(|&case| !is_odd(case) && !has_off_blocker(case)).count()
    }

    /// The index of a case's first token.
    #[inline(always)]
    fn start(&self, case: usize) -> usize {
        case.checked_sub(1).map_or(0, |before| self.ends[before].into())
    }

    /// A case's M.
    #[inline(always)]
    fn listed(&self, case: usize) -> u8 {
        self.counts[case] as u8 & !STARTS_LINE
    }
}

impl<S: Simd> PlainReader for ListReader<S> {
    fn read(&mut self, text: &[u8], most: usize, block: &mut Block, _: &mut Vec<Case>) {
        let simd = self.simd;
        self.tokens.read_numbers(simd, text, self.size.get());
        stage!(pair_tokens, simd, self.pair_tokens());
        let whole = stage!(gather, simd, self.gather(&mut block.small)).min(most);
        block.len = stage!(check, simd, self.check(whole, &mut block.small));
        block.listed = (self.start(block.len) - HEAD * block.len) / 2;
        self.size.adapt(block.len, self.end(block.len), text, SMALL_CAPACITY);
    }

    fn end(&self, cases: usize) -> usize {
        self.tokens.end(self.simd, self.start(cases))
    }

    fn exact_len(&self, text: &[u8], block: &Block) -> Option<usize> {
        let text = text.get(..=self.end(block.len))?;
        let starts = (0..block.len).map(|case| self.start(case));
        exact_numbers(self.simd, text, &self.tokens, self.head, starts, block.listed)
            .filter(|_| (0..block.len).all(|case| self.allowed.contains(&self.listed(case).into())))
    }
}
