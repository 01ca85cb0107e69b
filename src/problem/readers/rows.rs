//! A grid's rows, turned into a [`Bitboard`](crate::block::Bitboard) 32 bytes at a time.
//!
//! A vector cannot look a byte up in a table of 128 marks, but it can in two of 16. A set of marks is
//! 16 bytes of 8 bits. A character's top four bits pick the byte, and its low three the bit:
//!
//! ```text
//! `#` is 0100 011      byte 4, bit 3
//! ```

use super::layout::{Gap, GapBytes};
use super::words::peek;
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
    #[inline]
    pub fn read(
        &self,
        level: Level,
        text: &[u8],
        gaps: Option<&GapBytes>,
        case: &mut Case,
        bitboards: &mut Bitboards,
    ) -> Option<usize> {
        let size = case.size();
        let row = bitboards.row(size);
        let (len, [from, to]) = self.draw(level, text, gaps, size, row, bitboards.room(size))?;
        case.from = from.unwrap_or(case.from);
        case.to = to.unwrap_or(case.to);
        ([from.is_some(), to.is_some()] == self.has_ends).then_some(len)
    }

    /// Does `text` start with a line that is a row of a board of `size`?
    pub fn starts_row(&self, level: Level, text: &[u8], size: Size, gaps: &GapBytes) -> bool {
        let room = &mut [0; Size::MAX.height as usize / 8 + Bitboards::SLACK];
        let drawn = self.draw(level, text, Some(gaps), Size::new(1, size.height), 0, room);
        drawn.is_some_and(|(len, _)| Gap::new(gaps.first(&text[len..])).has_break)
    }

    /// Returns the length of the grid's text, and its ends. A row of `room` has `row` bytes.
    fn draw(
        &self,
        level: Level,
        text: &[u8],
        gaps: Option<&GapBytes>,
        size: Size,
        row: usize,
        room: &mut [u8],
    ) -> Option<(usize, [Option<Cell>; 2])> {
        let spaced = if gaps.is_some() {
            size.height > 1 && text.get(1) == Some(&b' ')
        } else {
            self.spaced
        };
        dispatch!(level, simd => match spaced {
            false => stage!(rows, simd, self.draw_rows::<_, 1>(simd, text, gaps, size, row, room)),
            true => stage!(spaced, simd, self.draw_rows::<_, 2>(simd, text, gaps, size, row, room)),
        })
    }

    /// A mark comes every `PITCH` bytes, with a space between if that is 2.
    #[inline(always)]
    fn draw_rows<S: Simd, const PITCH: usize>(
        &self,
        simd: S,
        text: &[u8],
        gaps: Option<&GapBytes>,
        size: Size,
        row: usize,
        room: &mut [u8],
    ) -> Option<(usize, [Option<Cell>; 2])> {
        let zero = simd.line();
        let row_len = PITCH * usize::from(size.height) - (PITCH - 1);
        let mut ends = [None; 2];
        // Rows nearly always end alike, so each gap is first taken to be the one before.
        let mut gap = Gap::BREAK;
        let mut at = 0;
        for x in 0..size.width {
            if x > 0 {
                if !gap.starts(peek(text, at))
                    || gaps.is_some_and(|gaps| x == 1 && gaps.first(&text[at..]).len() > 1)
                {
                    gap = Some(Gap::new(gaps?.first(&text[at..])))
                        .filter(|gap| gap.has_break && gap.len > 0)?;
                }
                at += usize::from(gap.len);
            }
            let mut done = 0;
            while done < row_len {
                let bytes = match text.get(at + done..at + done + WIDTH) {
                    Some(bytes) => zero.load(bytes),
                    None => zero.load(&padded(text.get(at + done..)?)),
                };
                let mut marks = !(u64::MAX << (row_len - done).min(WIDTH));
                if PITCH == 2 {
                    let spaces = bytes.equals(zero.splat(b' ')).bits();
                    (marks & !EVEN & !spaces == 0).then_some(())?;
                    marks &= EVEN;
                }
                let free = self.blockers.lacks(bytes) & marks;
                let mut others = self.usual.lacks(bytes) & marks;
                while others != 0 {
                    let place = done + others.trailing_zeros() as usize;
                    let mark = *text.get(at + place)?;
                    let end = usize::from(self.ends[1].has(mark));
                    let second = ends[end].replace(Cell::new(x, (place / PITCH) as u16));
                    (self.ends[end].has(mark) && second.is_none()).then_some(())?;
                    others &= others - 1;
                }
                // The zeros after the bits are the row's margin, or are overwritten.
                let start = usize::from(x) * row + done / PITCH / 8;
                let free = if PITCH == 2 { even_bits(free) } else { free };
                room[start..start + 8].copy_from_slice(&free.to_le_bytes());
                done += WIDTH;
            }
            at += row_len;
        }
        Some((at, ends))
    }
}

const EVEN: u64 = 0x5555_5555;

/// The even bits of 32, side by side. Each round closes the gaps between groups of bits.
#[inline(always)]
fn even_bits(bits: u64) -> u64 {
    let bits = (bits | bits >> 1) & 0x3333_3333;
    let bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    let bits = (bits | bits >> 4) & 0x00ff_00ff;
    (bits | bits >> 8) & 0xffff
}

/// The end of a text, and then bytes that are no marks.
#[cold]
fn padded(rest: &[u8]) -> [u8; WIDTH] {
    let mut bytes = [0; WIDTH];
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}
