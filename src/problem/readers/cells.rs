//! Cases that are one cell or two, on one board. The tokens are then `x y x y …`.

use super::PlainReader;
use super::alphabet::STARTS_LINE;
use super::exact::exact_numbers;
use super::layout::Head;
use super::tokens::{BlockSize, Tokens};
use crate::block::{Block, Cells};
use crate::kernel::{Simd, stage};
use crate::problem::case::Case;

pub(super) struct CellReader<S> {
    simd: S,
    head: Head,
    size: BlockSize,
    tokens: Tokens,
}

impl<S: Simd> CellReader<S> {
    pub fn new(simd: S, head: Head) -> Self {
        Self { simd, head, size: BlockSize::new(), tokens: Tokens::new() }
    }

    /// Fills `cells` with the cell at `place` of each of the first `len` cases, which have `TOKENS`
    /// tokens. Says how many come before one that is off the board or on two lines.
    #[inline(always)]
    fn gather<const TOKENS: usize>(&self, place: u8, len: usize, cells: &mut Cells) -> usize {
        let Head { size, origin, .. } = self.head;
        let cases = &self.tokens.padded()[place.into()..].as_chunks::<TOKENS>().0[..len];
        let (mut most_x, mut most_y) = (0, 0);
        // The compiler makes this loop a vector at a time.
        for ((tokens, x), y) in cases.iter().zip(&mut cells.x[0..]).zip(&mut cells.y[0..]) {
            // As one load, so that the vector needs no shuffle.
            let pair = u16::from_le_bytes(*tokens.first_chunk().expect("a cell has two tokens"));
            // Only a `y` keeps its flag, so one that starts a line is off the board. So is a number
            // below the origin, which wraps round.
            *x = (pair & u16::from(!STARTS_LINE)).wrapping_sub(origin.into());
            *y = (pair >> 8).wrapping_sub(origin.into());
            (most_x, most_y) = (most_x.max(*x), most_y.max(*y));
        }
        if most_x < size.width && most_y < size.height {
            return len;
        }
        (0..len).take_while(|&case| size.contains(cells.get(case))).count()
    }
}

impl<S: Simd> PlainReader for CellReader<S> {
    fn read(&mut self, text: &[u8], most: usize, block: &mut Block, _: &mut Vec<Case>) {
        let Self { simd, head, .. } = *self;
        let capacity = block.capacity(head.size);
        self.tokens.read_numbers(simd, text, self.size.get());
        block.len = (self.tokens.len() / usize::from(head.len)).min(most).min(capacity);
        // An end that the cases do not give has been in the block since it was made.
        for (place, cells) in [(head.from, &mut block.from), (head.to, &mut block.to)] {
            let Some(place) = place else { continue };
            block.len = match head.len {
                2 => stage!(one_cell, simd, self.gather::<2>(place, block.len, cells)),
                _ => stage!(two_cells, simd, self.gather::<4>(place, block.len, cells)),
            };
        }
        self.size.adapt(block.len, self.end(block.len), text, capacity);
    }

    fn end(&self, cases: usize) -> usize {
        self.tokens.end(self.simd, cases * usize::from(self.head.len))
    }

    fn exact_len(&self, text: &[u8], block: &Block) -> Option<usize> {
        let starts = (0..block.len).map(|case| case * usize::from(self.head.len));
        let text = text.get(..=self.end(block.len))?;
        exact_numbers(self.simd, text, &self.tokens, self.head, starts, 0)
    }
}
