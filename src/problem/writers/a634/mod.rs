//! The writer of a634: a heading for each case, and a line for each of its routes.
//!
//! Routes do not come from [`EveryRoute`] in the order of their cases. But the length and the number
//! of a case's routes give the size of its answer. All the answers are laid out first, and then each
//! line is written straight to its place. A line's store may spill into the next line, which is
//! written later, or into the next case's heading. So the headings are written last.

mod snippet;
mod text;

use std::ptr;

use self::text::{Heading, LONGEST_STORE, Template, fits, line_len, size, spell};
use super::{BlockWriter, TEXT_LIMIT};
use crate::block::{Block, Column};
use crate::kernel::{Simd, stage};
use crate::problem::case::Case;
use crate::search::Searcher;
use crate::search::knight::{CAPACITY, EveryRoute, Item, Listed};
use crate::text::buffer::Buffer;

pub(super) struct RouteLines<S> {
    simd: S,
    routes: EveryRoute,
    /// How many cases the block has.
    cases: usize,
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

impl<S: Simd> RouteLines<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            routes: EveryRoute::default(),
            cases: 0,
            headings: Column::default(),
            sizes: Column::default(),
            places: Column::default(),
            line_lens: Column::default(),
            origins: Column::default(),
        }
    }

    /// Notes the heading and the size of each case that the sieve has answered.
    #[inline(always)]
    fn note_sifted(&mut self) {
        let Some(sieve) = &self.routes.sieve else { return };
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
    }

    /// Notes the same for the cases of the batch. Long routes are counted only until they pass the
    /// limit, as the cases after that will not be answered.
    #[inline(always)]
    fn note_searched(&mut self) {
        let searched = &*self.routes.searched;
        for (index, &case) in searched.iter().enumerate() {
            self.headings[usize::from(case)] = Heading::new(self.routes.batch.moves(index));
            self.sizes[usize::from(case)] = 0;
        }
        for listed in self.routes.list.by_length() {
            let line = line_len(listed.moves) as u32;
            for (index, routes) in listed.queries() {
                let case = usize::from(searched[index]);
                self.sizes[case] = (routes.end - routes.start) * line;
                self.origins[case] = (routes.start * line).wrapping_neg();
            }
        }
        let mut total = 0;
        for (index, routes) in self.routes.batch.long() {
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
        // The first loop and the last are made a vector at a time, so the second is short.
        for case in 0..CAPACITY {
            self.places[case] = self.headings[case].len() as u32;
        }
        for case in 0..self.cases.min(CAPACITY) {
            self.places[case] += len;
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
    fn write_sifted(&self, next_text: usize, room: &mut [u8]) {
        let Some(sieve) = &self.routes.sieve else { return };
        let template = Template::forward(self.simd.line());
        let Some(last) = room.len().checked_sub(LONGEST_STORE) else { return };
        let squares = sieve.squares();
        // The lines of the cases that were cut from the block all go after its end.
        let start = |number: usize, route: &Item| {
            let case = route.query();
            last.min(self.origins[case].wrapping_add(number as u32 * self.line_lens[case]) as usize)
        };
        let (fours, rest) = sieve.routes().as_chunks::<4>();
        for (index, four) in fours.iter().enumerate() {
            // The tokeniser is faster than memory. So the next block is fetched here, in the longest
            // stage, at about the rate that this block's text gave routes.
            self.simd.prefetch(ptr::without_provenance(next_text + 64 * index));
            for (at, route) in four.iter().enumerate() {
                template.write(
                    squares(route),
                    &mut room[start(4 * index + at, route)..][..LONGEST_STORE],
                );
            }
        }
        for (number, route) in (4 * fours.len()..).zip(rest) {
            template.write(squares(route), &mut room[start(number, route)..][..LONGEST_STORE]);
        }
    }

    /// Writes the lines of the routes in the list.
    #[inline(always)]
    fn write_listed(&self, room: &mut [u8]) {
        for listed in self.routes.list.by_length() {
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
        let searched = &*self.routes.searched;
        let Some(last) = room.len().checked_sub(LONGEST_STORE) else { return };
        let mut offset = 0;
        for (index, squares) in listed.routes(&self.routes.batch) {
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
        for (index, routes) in self.routes.batch.long() {
            let case = usize::from(self.routes.searched[*index]);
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

impl<S: Simd> BlockWriter for RouteLines<S> {
    fn write(
        &mut self,
        block: &mut Block,
        _: &[Case],
        _: &mut Searcher,
        out: &mut Buffer,
    ) -> usize {
        let simd = self.simd;
        self.cases = block.len;
        self.routes.search(simd, &block.small, block.len);
        stage!(note_sifted, simd, self.note_sifted());
        stage!(note_searched, simd, self.note_searched());

        let (cases, len) = stage!(lay_out, simd, self.lay_out());
        let room = out.room(len + LONGEST_STORE);
        stage!(write_sifted, simd, self.write_sifted(block.next_text, room));
        stage!(write_listed, simd, self.write_listed(room));
        stage!(write_rest, simd, self.write_rest(cases, room));
        out.advance(len);
        cases
    }
}
