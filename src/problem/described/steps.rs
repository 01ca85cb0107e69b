//! The cells of a route, each written with one store or two from a table.

use super::answer_template::{AnswerTemplate, Axis, StepPart};
use crate::board::{Cell, Size};
use crate::text::buffer::Buffer;

/// A text of up to 15 bytes, and in the last byte its length.
type Short = [u8; SHORT];
const SHORT: usize = 16;

/// The longest side of a board whose cells each have a text of their own.
const SMALL: usize = 16;

/// The text of each cell in a list, with the `join` after it.
pub(crate) struct StepTable {
    texts: Texts,
    join: usize,
}

enum Texts {
    /// By `SMALL * y + x`.
    Whole(Box<[Short; SMALL * SMALL]>),
    /// By the value of a coordinate, the first half of a text and the second; and which coordinate
    /// the first half tells.
    Halves(Vec<[Short; 2]>, Axis),
}

impl StepTable {
    /// For cells of boards up to `size`. There is none if a step is long, or tells a coordinate twice.
    pub fn new(template: &AnswerTemplate, size: Size) -> Option<Self> {
        let AnswerTemplate { step, join, .. } = template;
        let mut text = Buffer::default();
        let mut short = |parts: &[StepPart], join: &str, cell: Cell| {
            text.clear();
            template.spell_step(parts, cell, &mut text);
            text.push(join.as_bytes());
            let mut short = [0; SHORT];
            short[..SHORT - 1].get_mut(..text.len())?.copy_from_slice(text.text());
            short[SHORT - 1] = text.len() as u8;
            Some(short)
        };
        let side = size.width.max(size.height);
        let texts = if usize::from(side) <= SMALL {
            let mut texts = Box::new([[0; _]; _]);
            for cell in size.cells() {
                texts[key(cell)] = short(step, join, cell)?;
            }
            Texts::Whole(texts)
        } else {
            let places = (0..step.len()).filter(|&at| !matches!(step[at], StepPart::Text(_)));
            let [first, second] = Vec::from_iter(places)[..] else { return None };
            let halves = (0..side).map(|value| {
                let cell = Cell::new(value.min(size.width - 1), value.min(size.height - 1));
                Some([short(&step[..second], "", cell)?, short(&step[second..], join, cell)?])
            });
            let axis = if step[first] == StepPart::X { Axis::X } else { Axis::Y };
            Texts::Halves(halves.collect::<Option<_>>()?, axis)
        };
        Some(Self { texts, join: join.len() })
    }

    /// The most that [`spell`](Self::spell) writes for so many cells.
    #[inline(always)]
    pub fn room(cells: usize) -> usize {
        2 * SHORT * cells
    }

    /// Writes one cell or more to the start of `room`, and says how long their text is.
    #[inline(always)]
    pub fn spell(&self, cells: &[Cell], room: &mut [u8]) -> usize {
        // As 32 bits it cannot wrap round, which spares a test.
        let mut len = 0u32;
        let mut push = |text: &Short| {
            room[len as usize..len as usize + SHORT].copy_from_slice(text);
            len += u32::from(text[SHORT - 1]);
        };
        match &self.texts {
            Texts::Whole(texts) => cells.iter().for_each(|&cell| push(&texts[key(cell)])),
            Texts::Halves(halves, first) => {
                for &Cell { x, y } in cells {
                    push(&halves[usize::from(first.of(x, y))][0]);
                    push(&halves[usize::from(first.of(y, x))][1]);
                }
            }
        }
        len as usize - self.join
    }
}

#[inline(always)]
fn key(Cell { x, y }: Cell) -> usize {
    usize::from((SMALL as u16 * y + x) as u8)
}
