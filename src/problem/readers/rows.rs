//! A grid's rows, turned into a [`Bitboard`](crate::block::Bitboard) 32 bytes at a time.
//!
//! A vector can look a byte up in a table of 16. So the marks of free cells have a table by their low
//! four bits, as do those of blockers, and a byte is such a mark if it finds itself there. The few
//! *other* bytes of a grid, such as the start and the end, are looked at one by one. Marks that are
//! not ASCII are first made [one byte each](super::wide).

use super::layout::{Gap, GapBytes};
use super::wide::{WideMarks, stand_in};
use crate::block::Bitboards;
use crate::board::{Cell, Size};
use crate::kernel::{Bytes, Level, Scalar, Simd, dispatch, ones, set_table, stage};
use crate::problem::case::Case;
use crate::problem::described::{GridTemplate, MarkRole};

/// The bytes that are read at a time.
const WIDTH: usize = 32;
/// Those, and the gap that may follow them.
const WINDOW: usize = 2 * WIDTH;
/// How far ahead the text is asked for. The CPU's own prefetching stops at the end of each page.
const AHEAD: usize = 8 << 10;

/// The marks of a grid, each as one byte.
pub(super) struct GridRows {
    roles: [Option<MarkRole>; 256],
    /// The two tables.
    free: [u8; 16],
    blockers: [u8; 16],
    /// How many starts and ends a grid has.
    ends: [u32; 2],
    spaced: bool,
    /// Any marks that are not ASCII, and what reads rows in which those have been narrowed. That takes
    /// longer than all the rest, and a file need not use them. So it is tried second.
    wide: Option<Box<(WideMarks, GridRows)>>,
}

/// By [`MarkRole`], how many of the other bytes have it, and where in the text the last one is.
#[derive(Default)]
struct Others {
    counts: [u32; 4],
    places: [u32; 4],
}

impl GridRows {
    pub fn new(grid: &GridTemplate) -> Self {
        let wide = WideMarks::of(grid).map(|marks| Box::new((marks, Self::of_bytes(grid, true))));
        Self { wide, ..Self::of_bytes(grid, false) }
    }

    fn of_bytes(grid: &GridTemplate, has_stand_ins: bool) -> Self {
        use MarkRole::{Blocker, Free, From, To};
        let marks = |role: MarkRole| {
            let byte = |&mark: &char| match mark.is_ascii() {
                true => Some(mark as u8),
                false => has_stand_ins.then_some(stand_in(role)),
            };
            Vec::from_iter(grid.by_role[role as usize].iter().filter_map(byte))
        };
        let mut roles = [None; 256];
        for role in MarkRole::ALL {
            marks(role).into_iter().for_each(|mark| roles[usize::from(mark)] = Some(role));
        }
        Self {
            roles,
            free: set_table(&marks(Free)),
            blockers: set_table(&marks(Blocker)),
            ends: [From, To].map(|role| u32::from(!grid.by_role[role as usize].is_empty())),
            spaced: grid.spaced,
            wide: None,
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
        let mut read = |rows: &Self, text: &[u8]| {
            dispatch!(level, simd => {
                stage!(rows, simd, rows.read_with(simd, text, gaps, case, bitboards))
            })
        };
        read(self, text).or_else(|| {
            let (wide, rows) = self.wide.as_deref()?;
            let (first_row, _) = wide.narrow(level, text, 2 * usize::from(size.height));
            let (narrowed, end) =
                wide.narrow(level, text, rows.shape(&first_row, size, gaps)?.len());
            read(rows, &narrowed).and(Some(end))
        })
    }

    #[inline(always)]
    fn read_with<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        gaps: Option<&GapBytes>,
        case: &mut Case,
        bitboards: &mut Bitboards,
    ) -> Option<usize> {
        let size = case.size();
        let shape = self.shape(text, size, gaps)?;
        let copy;
        let text = match text.get(..shape.len() + WINDOW) {
            Some(text) => text,
            None => {
                text.get(shape.len())?;
                copy = [text, &[0; WINDOW]].concat();
                &copy
            }
        };
        let room = (bitboards.row(size), bitboards.room(size));
        let Others { counts: [_, _, counts @ ..], places: [_, _, from, to] } = match shape.spaced {
            false => self.draw::<S, 1>(simd, text, shape, room)?,
            true => self.draw::<S, 2>(simd, text, shape, room)?,
        };
        if self.ends[0] == 1 {
            case.from = shape.cell(from);
        }
        if self.ends[1] == 1 {
            case.to = shape.cell(to);
        }
        (counts == self.ends).then_some(shape.len())
    }

    pub fn is_mark(&self, byte: u8) -> bool {
        self.roles[usize::from(byte)].is_some()
    }

    /// Does `text` start with a line that is a row of a board of `size`?
    pub fn starts_row(&self, text: &[u8], size: Size, gaps: &GapBytes) -> bool {
        let is_mark = |&byte: &u8| self.is_mark(byte);
        let is_row = self.shape(text, size, Some(gaps)).is_some_and(|shape| {
            text[..shape.row_len].iter().step_by(1 + usize::from(shape.spaced)).all(is_mark)
        });
        is_row
            || self.wide.as_deref().is_some_and(|(wide, rows)| {
                let (row, _) =
                    wide.narrow(Level::Scalar(Scalar), text, 2 * usize::from(size.height));
                rows.starts_row(&row, size, gaps)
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
        let gap = if let Some(gaps) = gaps { Gap::new(gaps.first(rest)) } else { Gap::BREAK };
        (gap.has_break && gap.len > 0).then_some(Shape { rows: size.width, row_len, gap, spaced })
    }

    /// Writes each row's bits to `row` bytes of `room`, if each has the gap of `shape` after it. A mark
    /// comes every `PITCH` bytes, with a space between if that is 2.
    ///
    /// The text is taken in strips of 32 bytes of every row, so that nothing but the row changes in
    /// the inner loop. The strip with the ends of the rows comes first: it writes zeros after its
    /// bits, for the margin, and the other strips cover those that go too far.
    #[inline(always)]
    fn draw<S: Simd, const PITCH: usize>(
        &self,
        simd: S,
        text: &[u8],
        shape: Shape,
        (row, room): (usize, &mut [u8]),
    ) -> Option<Others> {
        let mut others = Others::default();
        let last = (shape.row_len - 1) / WIDTH * WIDTH;
        self.draw_strip::<S, PITCH, true>(simd, text, shape, last, (row, room), &mut others)?;
        for first in (0..last).step_by(WIDTH) {
            self.draw_strip::<S, PITCH, false>(simd, text, shape, first, (row, room), &mut others)?;
        }
        Some(others)
    }

    /// Draws the strip that starts at each row's byte `first`.
    #[inline(always)]
    fn draw_strip<S: Simd, const PITCH: usize, const IS_LAST: bool>(
        &self,
        simd: S,
        text: &[u8],
        shape: Shape,
        first: usize,
        (row, room): (usize, &mut [u8]),
        others: &mut Others,
    ) -> Option<()> {
        let zero = simd.line();
        let Self { free, blockers, .. } = *self;
        let len = if IS_LAST { (shape.row_len - 1) % WIDTH + 1 } else { WIDTH };
        let inside = u64::MAX >> (64 - len);
        let marks = if PITCH == 2 { inside & EVEN } else { inside };
        let written = if IS_LAST { 8 } else { WIDTH / PITCH / 8 };
        let (gap, mut wrong_gaps, mut spaces) =
            (zero.repeat(shape.gap.bytes), zero, zero.equals(zero));
        let (mut at, mut start) = (first, first / PITCH / 8);
        // The text and the room are long enough. Their lengths are here only to remove bounds checks.
        let last = (shape.len() - shape.row_len + first).min(text.len().checked_sub(WINDOW)?);
        let last_start = room.len().checked_sub(written)?;
        while at <= last && start <= last_start {
            let window = &text[at..][..WINDOW];
            let bytes = zero.load(window);
            simd.prefetch(window.as_ptr().wrapping_add(AHEAD));
            if IS_LAST {
                wrong_gaps = wrong_gaps | (zero.load(&window[len..]) ^ gap);
            }
            if PITCH == 2 {
                spaces = spaces & bytes.equals(zero.splat(b' '));
            }
            let is_blocker = bytes.look_up(&blockers).equals(bytes);
            let mut open = !is_blocker.bits() & marks;
            let unknown = !bytes.look_up(&free).equals(bytes).bits() & open;
            if unknown != 0 {
                rarely();
                open &= !self.read_others(window, at as u32, unknown, others)?;
            }
            let open = if PITCH == 2 { even_bits(open) } else { open };
            room[start..][..written].copy_from_slice(&open.to_le_bytes()[..written]);
            (at, start) = (at + shape.line_len(), start + row);
        }
        let has_gaps = wrong_gaps.equals(zero).bits().trailing_ones() >= shape.gap.len.into();
        (has_gaps && inside & !marks & !spaces.bits() == 0).then_some(())
    }

    /// Adds to `others` the bytes `unknown` of the `window` at `at`. Returns those that are blockers,
    /// unless one is no mark.
    #[inline(always)]
    fn read_others(
        &self,
        window: &[u8],
        at: u32,
        unknown: u64,
        others: &mut Others,
    ) -> Option<u64> {
        let mut blockers = 0;
        for place in ones(unknown) {
            let role = self.roles[usize::from(window[place])]?;
            others.counts[role as usize] += 1;
            others.places[role as usize] = at + place as u32;
            blockers |= u64::from(role == MarkRole::Blocker) << place;
        }
        Some(blockers)
    }
}

/// Tells the compiler to keep its registers for the other branch.
#[cold]
fn rarely() {}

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

    /// The cell whose mark is the byte `at`.
    #[inline(always)]
    fn cell(self, at: u32) -> Cell {
        let line = self.line_len() as u32;
        Cell::new((at / line) as u16, (at % line) as u16 >> u8::from(self.spaced))
    }

    /// The bytes from the first mark to the last.
    #[inline(always)]
    fn len(self) -> usize {
        usize::from(self.rows - 1) * self.line_len() + self.row_len
    }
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
