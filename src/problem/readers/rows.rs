//! A grid's rows, turned into a [`Bitboard`](crate::block::Bitboard) 32 bytes at a time.
//!
//! A vector cannot look a byte up in a table of 128 marks, but it can in two of 16. A set of marks is
//! 16 bytes of 8 bits. A character's top four bits pick the byte, and its low three the bit:
//!
//! ```text
//! `#` is 0100 011      byte 4, bit 3
//! ```

use std::mem;

use super::layout::{Gap, GapBytes};
use crate::block::Bitboards;
use crate::board::{Cell, Size};
use crate::kernel::{Bytes, Level, Simd, dispatch, stage};
use crate::problem::case::Case;
use crate::problem::described::GridTemplate;

/// The bytes that are read at a time.
const WIDTH: usize = 32;

/// The ASCII marks of a grid. A row with any other is not plain.
pub(super) struct GridRows {
    blockers: MarkSet,
    /// The marks that are no ends.
    usual: MarkSet,
    /// Those of the start, and those of the end.
    ends: [MarkSet; 2],
    has_ends: [bool; 2],
    spaced: bool,
}

#[derive(Clone, Copy)]
struct MarkSet([u8; 16]);

impl MarkSet {
    fn new(marks: &[char]) -> Self {
        let ascii = marks.iter().filter(|mark| mark.is_ascii());
        Self(ascii.fold(0u128, |set, &mark| set | 1 << mark as u8).to_le_bytes())
    }

    #[inline(always)]
    fn has(&self, byte: u8) -> bool {
        self.0.get(usize::from(byte / 8)).is_some_and(|bits| bits >> (byte % 8) & 1 == 1)
    }

    /// A bit for each byte of `text` that is not in the set.
    #[inline(always)]
    fn lacks<V: Bytes>(&self, text: V) -> u64 {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let bit = text.look_up(&BITS) & text.within(0, 127);
        ((text.eighth() & text.splat(15)).look_up(&self.0) & bit).equals(text.splat(0)).bits()
    }
}

impl GridRows {
    pub fn new(grid: &GridTemplate) -> Self {
        let [free, blockers, from, to] = &grid.by_role;
        Self {
            blockers: MarkSet::new(blockers),
            usual: MarkSet::new(&[&free[..], blockers].concat()),
            ends: [MarkSet::new(from), MarkSet::new(to)],
            has_ends: [!from.is_empty(), !to.is_empty()],
            spaced: grid.spaced,
        }
    }

    /// Draws the grid at the start of `text` in the room of `bitboards`, gives `case` the ends that it
    /// marks, and says where its last mark ends. Without `gaps`, it must be as the template has it.
    #[inline(always)]
    pub fn read(
        &self,
        level: Level,
        text: &[u8],
        gaps: Option<&GapBytes>,
        case: &mut Case,
        bitboards: &mut Bitboards,
    ) -> Option<usize> {
        let size = case.size();
        let shape = self.shape(text, size, gaps)?;
        let row = bitboards.row(size);
        let others = self.draw(level, text, shape, row, bitboards.room(size))?;
        let mut has_ends = [false; 2];
        for &Others { x, first, mut places } in others.found[..3].get(..others.len)? {
            while places != 0 {
                let place = usize::from(first) + places.trailing_zeros() as usize;
                let mark = *text.get(usize::from(x) * shape.line_len() + place)?;
                let end = usize::from(self.ends[1].has(mark));
                (self.ends[end].has(mark) && !mem::replace(&mut has_ends[end], true))
                    .then_some(())?;
                let cell = Cell::new(x, (place >> u8::from(shape.spaced)) as u16);
                *[&mut case.query.from, &mut case.query.to][end] = cell;
                places &= places - 1;
            }
        }
        (has_ends == self.has_ends).then_some(shape.len())
    }

    /// Does `text` start with a line that is a row of a board of `size`?
    pub fn starts_row(&self, text: &[u8], size: Size, gaps: &GapBytes) -> bool {
        let is_mark =
            |&byte: &u8| [&self.usual, &self.ends[0], &self.ends[1]].iter().any(|it| it.has(byte));
        self.shape(text, size, Some(gaps)).is_some_and(|shape| {
            text[..shape.row_len].iter().step_by(1 + usize::from(shape.spaced)).all(is_mark)
        })
    }

    /// That of the grid at the start of `text`, going by its first row.
    #[inline(always)]
    fn shape(&self, text: &[u8], size: Size, gaps: Option<&GapBytes>) -> Option<Shape> {
        let spaced = if gaps.is_some() {
            size.height > 1 && text.get(1) == Some(&b' ')
        } else {
            self.spaced
        };
        let marks = usize::from(size.height);
        let row_len = if spaced { 2 * marks - 1 } else { marks };
        let rest = text.get(row_len..)?;
        let gap = gaps.map_or(Gap::BREAK, |gaps| Gap::new(gaps.first(rest)));
        (gap.has_break && gap.len > 0).then_some(Shape { rows: size.width, row_len, gap, spaced })
    }

    /// Writes each row's bits to `row` bytes of `room`, if the gaps of `text` are those of `shape`.
    #[inline(always)]
    fn draw(
        &self,
        level: Level,
        text: &[u8],
        shape: Shape,
        row: usize,
        room: &mut [u8],
    ) -> Option<AllOthers> {
        let copy;
        let text = match text.get(..shape.len() + WIDTH) {
            Some(text) => text,
            None => {
                copy = [text.get(..shape.len())?, &[0; WIDTH]].concat();
                &copy
            }
        };
        let mut others = AllOthers::default();
        let is_right = dispatch!(level, simd => match shape.spaced {
            false => stage!(rows, simd, self.draw_rows::<_, 1>(simd.line(), text, shape, (row, room), &mut others)),
            true => stage!(spaced, simd, self.draw_rows::<_, 2>(simd.line(), text, shape, (row, room), &mut others)),
        });
        is_right.then_some(others)
    }

    /// A mark comes every `PITCH` bytes, with a space between if that is 2.
    ///
    /// The text is taken in strips of 32 bytes of every row, so that nothing but the row changes in
    /// the inner loop, and that has no branch. The strip with the ends of the rows comes first: it
    /// writes zeros after its bits, for the margin, and the other strips cover those that go too far.
    #[inline(always)]
    fn draw_rows<V: Bytes, const PITCH: usize>(
        &self,
        zero: V,
        text: &[u8],
        shape: Shape,
        (row, room): (usize, &mut [u8]),
        others: &mut AllOthers,
    ) -> bool {
        let Self { blockers, usual, .. } = *self;
        // As 32 bits, a place cannot wrap round, which spares a test.
        let (line_len, row) = (shape.line_len() as u32, row as u32);
        let mut wrong = 0;
        let mut len = 0;
        let strips = shape.row_len.div_ceil(WIDTH);
        for strip in (0..strips).rev() {
            let first = strip * WIDTH;
            let inside = !(u64::MAX << (shape.row_len - first).min(WIDTH));
            let marks = if PITCH == 2 { inside & EVEN } else { inside };
            let (mut at, mut start) = (first as u32, (first / PITCH / 8) as u32);
            for x in 0..shape.rows {
                let bytes = zero.load(&text[at as usize..at as usize + WIDTH]);
                if PITCH == 2 {
                    wrong |= inside & !EVEN & !bytes.equals(zero.splat(b' ')).bits();
                }
                let places = (usual.lacks(bytes) & marks) as u32;
                others.found[len % 4] = Others { x, first: first as u16, places };
                len += usize::from(places != 0);

                let free = blockers.lacks(bytes) & marks;
                let free = if PITCH == 2 { even_bits(free) } else { free }.to_le_bytes();
                let room = &mut room[start as usize..start as usize + 8];
                match strip + 1 == strips {
                    true => room.copy_from_slice(&free),
                    false => room[..WIDTH / PITCH / 8].copy_from_slice(&free[..WIDTH / PITCH / 8]),
                }
                (at, start) = (at + line_len, start + row);
            }
        }
        others.len = len;
        for x in 1..u32::from(shape.rows) {
            let at = (x * line_len - u32::from(shape.gap.len)) as usize;
            wrong |=
                shape.gap.differences(u64::from_le_bytes(*text[at..at + 8].as_array().expect("8")));
        }
        wrong == 0
    }
}

/// How the text of a grid is laid out.
#[derive(Clone, Copy)]
struct Shape {
    rows: u16,
    /// The bytes from a row's first mark to its last, and what then stands before the next row.
    row_len: usize,
    gap: Gap,
    spaced: bool,
}

impl Shape {
    #[inline(always)]
    fn line_len(self) -> usize {
        self.row_len + usize::from(self.gap.len)
    }

    /// The bytes from the first mark to the last.
    #[inline(always)]
    fn len(self) -> usize {
        usize::from(self.rows - 1) * self.line_len() + self.row_len
    }
}

/// The bytes of a row that are neither free nor blockers, as a set of places from its byte `first` on.
#[derive(Clone, Copy, Default)]
struct Others {
    x: u16,
    first: u16,
    places: u32,
}

/// Those of a grid. A right one has two at most; past three, they are counted but not kept.
#[derive(Default)]
struct AllOthers {
    found: [Others; 4],
    len: usize,
}

/// The places of the marks in a strip of a spaced row.
const EVEN: u64 = 0x5555_5555;

/// The even bits of 32, side by side. Each round closes the gaps between groups of bits.
#[inline(always)]
fn even_bits(bits: u64) -> u64 {
    let bits = (bits | bits >> 1) & 0x3333_3333;
    let bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    let bits = (bits | bits >> 4) & 0x00ff_00ff;
    (bits | bits >> 8) & 0xffff
}
