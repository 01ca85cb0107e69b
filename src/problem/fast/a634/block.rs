//! The stages of a block of a634.
//!
//! A case gets its routes in one of three ways, the cheapest that works:
//!
//! 1. The [`Sieve`] picks them from those of the empty board.
//! 2. A [`KnightBatch`] searches it, and a [`ShortRoutes`] lists its routes if they are short.
//! 3. If they are long, they are spelt straight from the layers of that search.
//!
//! So routes do not come in the order of their cases. But the length and the number of a case's
//! routes give the size of its answer. All the answers are laid out first, and then each line is
//! written straight to its place. A line's store may spill into the next line, which is written
//! later, or into the next case's heading. So the headings are written last.

use std::ops::RangeInclusive;
use std::ptr;

use super::text::{Heading, LONGEST_STORE, Template, fits, line_len, size, spell};
use crate::board::{Landing, Size};
use crate::kernel::{Bytes, Lanes, MOST_LANES, Simd, stage};
use crate::problem::accelerator::{Accelerator, Measured};
use crate::problem::fast::alphabet::CLOSE;
use crate::problem::fast::exact::has_exact_squares;
use crate::problem::fast::tokens::{BlockSize, Tokens};
use crate::search::column::{Column, Selection};
use crate::search::knight::{CAPACITY, KnightBatch, KnightQueries, Listed, ShortRoutes, Sieve};
use crate::text::buffer::Buffer;

/// The tokens of a case that are no blockers: the start, the end and `xx`.
const FRAME: usize = 3;
/// The most blockers of a plain case.
const MOST_BLOCKERS: usize = 128;
/// The size of its answers at which a block is cut short, to bound the memory that they take.
const TEXT_LIMIT: usize = 256 << 10;
/// The cases that are answered before the sieve is made. A smaller input would not repay its table.
pub(in crate::problem::fast) const BEFORE_SIEVE: usize = 20_000;

pub(crate) struct A634Accelerator<S> {
    simd: S,
    /// How many blockers the statement allows.
    allowed: RangeInclusive<usize>,
    block: BlockSize,
    tokens: Tokens,
    /// The address of the text after the block, which is only prefetched.
    next_block: usize,
    /// The index of each case's first token: 0, and then each that follows an `xx`.
    starts: [u16; CAPACITY + 72],
    /// How many cases the block has.
    cases: usize,
    queries: KnightQueries,
    /// The cases of all blocks so far.
    answered: usize,
    sieve: Option<Sieve>,
    /// For each query of `batch`, its case.
    searched: Selection<u8, CAPACITY>,
    batch: KnightBatch,
    list: ShortRoutes,
    headings: Column<Heading, CAPACITY>,
    /// For each case, the size of the lines of its routes.
    sizes: Column<u32, CAPACITY>,
    /// For each case, where in the block's answers those lines start.
    places: Column<u32, CAPACITY>,
    /// For each case from the sieve, the length of those lines.
    line_lens: Column<u32, CAPACITY>,
    /// For each case, where its lines would start if all the routes before them in their list were
    /// its own. So route `n` of the list goes `n` lines after the origin of its case. It may be
    /// below 0, and wraps round. Until `lay_out`, it is counted from the case's place.
    origins: Column<u32, CAPACITY>,
}

impl<S: Simd> A634Accelerator<S> {
    pub fn new(simd: S, allowed: RangeInclusive<usize>) -> Self {
        Self {
            simd,
            allowed,
            block: BlockSize::new(),
            tokens: Tokens::new(),
            next_block: 0,
            starts: [0; _],
            cases: 0,
            queries: KnightQueries::default(),
            answered: 0,
            sieve: None,
            searched: Selection::default(),
            batch: KnightBatch::default(),
            list: ShortRoutes::default(),
            headings: Column::default(),
            sizes: Column::default(),
            places: Column::default(),
            line_lens: Column::default(),
            origins: Column::default(),
        }
    }

    /// Fills `starts`, and says how many cases are closed.
    #[inline(always)]
    fn split(&mut self) -> usize {
        let zero = self.simd.bytes();
        let len = self.tokens.len();
        let mut at = 0;
        let mut cases = 0;
        while at < len && cases < CAPACITY {
            let closes = zero.load(&self.tokens.padded()[at..]).equals(zero.splat(CLOSE));
            let mut closes = closes.bits() & u64::MAX >> (at + 64).saturating_sub(len);
            let mut room = &mut self.starts[cases + 1..];
            cases += closes.count_ones() as usize;
            // Six at a time, whether there are that many or not, so that one turn is the rule.
            loop {
                for start in room.split_off_mut(..6).expect("72 to spare") {
                    *start = (at as u32 + closes.trailing_zeros() + 1) as u16;
                    closes &= closes.wrapping_sub(1);
                }
                if closes == 0 {
                    break;
                }
            }
            at += 64;
        }
        cases.min(CAPACITY)
    }

    /// Fills `queries` from the first `closed` cases, as far as one with too few words or too many.
    /// Says how many it took.
    #[inline(always)]
    fn gather(&mut self, closed: usize) -> usize {
        let zero = self.simd.lanes();
        let closed = closed.min(CAPACITY);
        let row = row_len::<S::Lanes>();
        // The blockers of each case of a vector.
        let mut rows = [zero; MOST_LANES];
        for first in (0..closed).step_by(S::Lanes::COUNT) {
            let mut lane = 0;
            while lane < S::Lanes::COUNT && first + lane < closed {
                let case = first + lane;
                let start = usize::from(self.starts[case]);
                let count = (usize::from(self.starts[case + 1]) - start).wrapping_sub(FRAME);
                // The remainder only removes a bounds check.
                let tokens = &self.tokens.padded()[start % Tokens::MOST..][..2 + MOST_BLOCKERS];
                rows[lane] = blockers(zero, &tokens[2..], count.min(row));
                if count > row {
                    let Some(rest) = tokens[2..].get(row..count) else { break };
                    for (at, more) in (2 + row..).step_by(row).zip(rest.chunks(row)) {
                        rows[lane] = rows[lane] | blockers(zero, &tokens[at..], more.len());
                    }
                }
                self.queries.from[case] = tokens[0];
                self.queries.to[case] = tokens[1];
                lane += 1;
            }
            Lanes::unite_rows(rows).store(&mut self.queries.blockers[first..]);
            if lane < S::Lanes::COUNT {
                return first + lane;
            }
        }
        closed
    }

    /// How many blockers each case lists.
    fn blocker_counts(&self) -> impl Iterator<Item = usize> {
        self.starts[..=self.cases].windows(2).map(|pair| usize::from(pair[1] - pair[0]) - FRAME)
    }

    /// Notes the heading and the size of each case that the sieve has answered, and puts the others
    /// in the batch.
    #[inline(always)]
    fn note_sifted(&mut self) {
        match &self.sieve {
            None => self.searched.fill((0..self.cases).map(|case| (true, case as u8))),
            Some(sieve) => {
                // The compiler makes this loop a vector at a time.
                let moves = sieve.moves();
                let starts = &sieve.bounds()[..moves.len()];
                let ends = &sieve.bounds()[1..][..moves.len()];
                for case in 0..moves.len().min(CAPACITY) {
                    let line = line_len(moves[case].into()) as u32;
                    self.headings[case] = Heading::new(Some(moves[case].into()));
                    self.line_lens[case] = line;
                    self.sizes[case] = (ends[case] - starts[case]) * line;
                    // One byte early, for the line break that `write_sifted` starts with.
                    self.origins[case] = (starts[case] * line + 1).wrapping_neg();
                }
                self.searched
                    .fill((0..moves.len()).map(|case| (starts[case] == ends[case], case as u8)));
            }
        }
        self.batch.queries.pick(&self.queries, &self.searched);
    }

    /// Notes the same for the cases of the batch. Long routes are counted only until they pass the
    /// limit, as the cases after that will not be answered.
    #[inline(always)]
    fn note_searched(&mut self) {
        let searched = &*self.searched;
        for (index, &case) in searched.iter().enumerate() {
            self.headings[usize::from(case)] = Heading::new(self.batch.moves(index));
            self.sizes[usize::from(case)] = 0;
        }
        for listed in self.list.by_length() {
            let line = line_len(listed.moves) as u32;
            for (index, routes) in listed.queries() {
                let case = usize::from(searched[index]);
                self.sizes[case] = (routes.end - routes.start) * line;
                self.origins[case] = (routes.start * line).wrapping_neg();
            }
        }
        let mut total = 0;
        for (index, routes) in self.batch.long() {
            let size = size(routes);
            self.sizes[usize::from(searched[*index])] = size as u32;
            total += size;
            if total > TEXT_LIMIT {
                break;
            }
        }
    }

    /// Fills `places` and `origins`. Returns how many answers there is room for, and their size.
    #[inline(always)]
    fn lay_out(&mut self) -> (usize, usize) {
        let mut len = 0;
        for case in 0..self.cases.min(CAPACITY) {
            self.places[case] = len + self.headings[case].len() as u32;
            len = self.places[case] + self.sizes[case];
        }
        for case in 0..CAPACITY {
            self.origins[case] = self.origins[case].wrapping_add(self.places[case]);
        }
        if len as usize <= TEXT_LIMIT {
            return (self.cases, len as usize);
        }
        let end = |case: usize| (self.places[case] + self.sizes[case]) as usize;
        let last =
            (0..self.cases).find(|&case| end(case) > TEXT_LIMIT).expect("the last is past it");
        (last + 1, end(last))
    }

    /// Writes the lines of the routes from the sieve. They have many lengths, so one template could
    /// not end them. It starts each with the line break of the line before.
    #[inline(always)]
    fn write_sifted(&self, room: &mut [u8]) {
        let Some(sieve) = &self.sieve else { return };
        let template = Template::forward(self.simd.line());
        let Some(last) = room.len().checked_sub(LONGEST_STORE) else { return };
        for (number, (case, squares)) in sieve.routes().enumerate() {
            let start = self.origins[case].wrapping_add(number as u32 * self.line_lens[case]);
            // The tokeniser is faster than memory. So the next block is fetched here, in the longest
            // stage, at about the rate that this block's text gave routes.
            self.simd.prefetch(ptr::without_provenance(self.next_block + 16 * number));
            // The lines of the cases that were cut from the block all go after its end.
            template.write(squares, &mut room[last.min(start as usize)..][..LONGEST_STORE]);
        }
    }

    /// Writes the lines of the routes in the list.
    #[inline(always)]
    fn write_listed(&self, room: &mut [u8]) {
        for listed in self.list.by_length() {
            // Each arm is a loop of its own, which does not ask again.
            match fits(listed.moves) {
                true => self.write_length::<true>(&listed, room),
                false => self.write_length::<false>(&listed, room),
            }
        }
    }

    #[inline(always)]
    fn write_length<const FITS: bool>(&self, listed: &Listed<'_>, room: &mut [u8]) {
        let template = Template::backward(self.simd.line(), listed.moves);
        let searched = &*self.searched;
        let Some(last) = room.len().checked_sub(LONGEST_STORE) else { return };
        let mut offset = 0;
        for (index, squares) in listed.routes(&self.batch) {
            let start = self.origins[usize::from(searched[index])].wrapping_add(offset);
            let line = &mut room[last.min(start as usize)..][..LONGEST_STORE];
            offset += line_len(listed.moves) as u32;
            match FITS {
                true => template.write(squares, line),
                false => template.write_wide(squares, line),
            }
        }
    }

    /// Writes the long routes and the headings of the first `cases` cases.
    #[inline(always)]
    fn write_rest(&self, cases: usize, room: &mut [u8]) {
        for (index, routes) in self.batch.long() {
            let case = usize::from(self.searched[*index]);
            if case < cases {
                spell(self.simd.line(), routes, &mut room[self.places[case] as usize..]);
            }
        }
        // Each heading brings the line break before it, so the first is a case apart.
        let first = self.headings[0].text();
        room[..first.len()].copy_from_slice(first);
        for case in 1..cases.min(CAPACITY) {
            self.headings[case].write_before(self.places[case], room);
        }
        room[room.len() - LONGEST_STORE - 1] = b'\n';
    }
}

impl<S: Simd> Accelerator for A634Accelerator<S> {
    fn read(&mut self, text: &[u8], most: usize) -> usize {
        let simd = self.simd;
        self.tokens.read_squares(simd, text, self.block.get());
        let closed = stage!(split, simd, self.split()).min(most);
        self.cases = stage!(gather, simd, self.gather(closed));
        let end = self.end(self.cases);
        self.next_block = text[end..].as_ptr().addr();
        self.block.adapt(self.cases, end, CAPACITY);
        self.cases
    }

    fn end(&self, cases: usize) -> usize {
        self.tokens.end(self.simd, self.starts[cases].into())
    }

    fn answer(&mut self, _: Landing, out: &mut Buffer) -> usize {
        let simd = self.simd;
        if self.cases == 0 {
            return 0;
        }
        if self.answered >= BEFORE_SIEVE {
            self.sieve.get_or_insert_with(Sieve::new).sift(simd, &self.queries, self.cases);
        }
        stage!(note_sifted, simd, self.note_sifted());
        self.batch.search(simd, self.searched.len());
        self.list.fill(simd, &self.batch, self.searched.len());
        stage!(note_searched, simd, self.note_searched());

        let (cases, len) = stage!(lay_out, simd, self.lay_out());
        let room = out.room(len + LONGEST_STORE);
        stage!(write_sifted, simd, self.write_sifted(room));
        stage!(write_listed, simd, self.write_listed(room));
        stage!(write_rest, simd, self.write_rest(cases, room));
        out.advance(len);

        self.answered = self.answered.saturating_add(cases);
        if cases < self.cases {
            self.block.adapt(cases, self.end(cases), CAPACITY);
        }
        cases
    }

    fn measure(&mut self, _: Landing, out: &mut Vec<Measured>) {
        self.batch.queries.clone_from(&self.queries);
        self.batch.measure(self.simd, self.cases);
        out.extend((0..self.cases).map(|case| Measured {
            from: Size::CHESS.cell(self.queries.from[case].into()),
            to: Size::CHESS.cell(self.queries.to[case].into()),
            moves: self.batch.moves(case),
        }));
    }

    fn is_tidy(&mut self) -> bool {
        let mut counts = self.blocker_counts().enumerate();
        counts.all(|(case, count)| self.queries.get(case).cells_taken() == count + 2)
    }

    fn is_exact(&mut self, text: &[u8]) -> bool {
        let Some(text) = text.get(..=self.end(self.cases)) else { return false };
        let words = self.starts[self.cases].into();
        self.blocker_counts().all(|count| self.allowed.contains(&count))
            && stage!(exact, self.simd, has_exact_squares(self.simd, text, words))
    }
}

/// The blockers that are read at a time: 32, or eight for each lane if that is more.
const fn row_len<L: Lanes>() -> usize {
    if L::COUNT > 4 { 8 * L::COUNT } else { 32 }
}

/// The bits of the first `count` squares of a row, some in each lane.
#[inline(always)]
fn blockers<L: Lanes>(zero: L, row: &[u8], count: usize) -> L {
    /// What makes the tokens past the last blocker 64 or more, which sets no bit.
    static UNUSED: [[u8; 64]; 2] = [[0; 64], [64; 64]];
    let unused = &UNUSED.as_flattened()[64 - count..];
    let mut set = zero;
    for at in (0..row_len::<L>()).step_by(8 * L::COUNT) {
        let squares = zero.load_bytes(&row[at..]) | zero.load_bytes(&unused[at..]);
        for byte in 0..8 {
            set = set | (squares >> (8 * byte) & zero.splat(255)).one_hot();
        }
    }
    set
}
