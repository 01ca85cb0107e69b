//! The baseline's way with a problem whose case is only a cell, such as `p1747`: a contestant
//! answers every cell once, and then just reads two numbers and looks them up.

use crate::problem::{Case, Format, Framing, Notation};

/// On a larger board, answering every cell would outweigh a short input.
const MOST_CELLS: usize = 10_000;

/// An answer's bytes, padded so that copying them is one store, and how many count.
type Entry = ([u8; 8], u8);

pub(super) struct Lookup {
    /// By the two numbers as the input has them. Where they are no cell, the length is 0.
    entries: Vec<Entry>,
    stride: usize,
}

impl Lookup {
    /// The table of what `answer` appends for each case, if `format` is such a problem.
    pub fn new(format: Format, mut answer: impl FnMut(&mut Case, &mut Vec<u8>)) -> Option<Self> {
        let statement = format.statement();
        let size = statement.sizes.most();
        let Notation::Numbers { origin } = statement.notation else { return None };
        // With one size and no blockers, a case that is two numbers has nothing else to tell.
        let is_suited = statement.to.is_some()
            && statement.sizes.least() == size
            && size.area() <= MOST_CELLS
            && *statement.blockers.end() == 0
            && statement.framing == Framing::Bare
            && !statement.numbered;
        if !is_suited {
            return None;
        }
        let stride = usize::from(size.height + origin);
        let mut entries = vec![Entry::default(); usize::from(size.width + origin) * stride];
        let mut case = statement.blank_case();
        let mut text = Vec::new();
        for cell in size.cells() {
            let [x, y] = [cell.x, cell.y].map(|it| usize::from(it + origin));
            case.from = cell;
            text.clear();
            format.problem().write(&case, &mut text);
            if text != format!("{x} {y}\n").as_bytes() {
                return None;
            }
            text.clear();
            answer(&mut case, &mut text);
            let (bytes, len) = &mut entries[x * stride + y];
            bytes.get_mut(..text.len())?.copy_from_slice(&text);
            *len = text.len() as u8;
        }
        Some(Self { entries, stride })
    }

    /// Answers each clean line of `text`, which starts with the line break before the first. Gives
    /// the number of cases, and the rest of the text from the line break after the last.
    pub fn answer<'a>(&self, mut text: &'a [u8], out: &mut Vec<u8>) -> (u64, &'a [u8]) {
        let mut cases = 0;
        while let Some((x, rest)) = number_after(b'\n', text)
            && let Some((y, rest @ [b'\n', ..])) = number_after(b' ', rest)
            && y < self.stride
            && let Some((bytes, len @ 1..)) = self.entries.get(x * self.stride + y)
        {
            let end = out.len() + usize::from(*len);
            out.extend_from_slice(bytes);
            out.truncate(end);
            cases += 1;
            text = rest;
        }
        (cases, text)
    }
}

/// The one or two digits that follow `gap` at the start of `text`, and the text after them.
#[inline]
fn number_after(gap: u8, text: &[u8]) -> Option<(usize, &[u8])> {
    let &[before, first @ b'0'..=b'9', second, ..] = text else { return None };
    let first = usize::from(first - b'0');
    // No branch, since the lengths of random numbers cannot be guessed.
    let is_long = second.is_ascii_digit();
    let long = 10 * first + usize::from(second.wrapping_sub(b'0'));
    let value = std::hint::select_unpredictable(is_long, long, first);
    (before == gap).then_some((value, &text[2 + usize::from(is_long)..]))
}
