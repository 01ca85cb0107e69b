//! The tokeniser: 64 bytes of text at a time, into one byte for each word, its *token*.
//!
//! Every byte gets the value that a token would have if it were there, from the bytes before it. A
//! set of bits says where tokens really are, and those bytes are packed together:
//!
//! ```text
//! text     1 0 ␣ 4 ␊ 2 ␊ 3 ␣ 1 0 ␊
//! digits   1 1 . 1 . 1 . 1 . 1 1 .
//! places   . . 1 . 1 . 1 . 1 . . 1    a blank after a digit
//! tokens      10   4   2   3     10
//! ```
//!
//! More sets find the first *odd* byte, which a plain file would not have. The tokens before it
//! stand.
//!
//! Most large files were printed by a program, and there is a shorter way to read those. It is tried
//! first. If it meets an odd byte, the block is read again in the way that allows more.

use super::alphabet::{
    Alphabet, BEHIND, GROUP, Numbers, Padded, PrintedNumbers, Scan, Squares, printed_squares,
};
use crate::kernel::{Bytes, Simd, stage};

/// The most groups in a block.
const GROUPS: usize = 512;

/// How far ahead the text is asked for. The CPU's own prefetching stops while a block is solved.
const AHEAD: usize = 3 << 10;

/// The tokens of one block of text.
pub(super) struct Tokens {
    bytes: [u8; Self::MOST + Self::SLACK],
    len: usize,
    spacing: Spacing,
    /// For each group, where its tokens are.
    places: [u64; GROUPS],
}

/// How to find a token in the text.
enum Spacing {
    /// By `places`, of which this many are filled.
    Uneven { groups: usize },
    /// Each word takes three bytes, from this byte on.
    Even { first: usize },
}

impl Tokens {
    /// A token takes two bytes of text at least.
    pub const MOST: usize = GROUPS * GROUP / 2;
    /// How far past the last token may be read.
    pub const SLACK: usize = 256;

    pub fn new() -> Self {
        Self { bytes: [0; _], len: 0, spacing: Spacing::Uneven { groups: 0 }, places: [0; _] }
    }

    /// The `min` changes nothing, but tells the compiler that a token's index is within bounds.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.min(Self::MOST)
    }

    /// The tokens, and [`SLACK`](Self::SLACK) bytes or more of anything.
    #[inline(always)]
    pub fn padded(&self) -> &[u8; Self::MOST + Self::SLACK] {
        &self.bytes
    }

    /// Reads the numbers in the first `size` bytes or so of `text`, as far as its first odd byte.
    pub fn read_numbers<S: Simd>(&mut self, simd: S, text: &[u8], size: usize) {
        if !(S::SHUFFLES && stage!(printed, simd, self.read::<PrintedNumbers, S>(simd, text, size)))
        {
            stage!(any, simd, self.read::<Numbers, S>(simd, text, size));
        }
    }

    /// The same for squares.
    pub fn read_squares<S: Simd>(&mut self, simd: S, text: &[u8], size: usize) {
        if !stage!(printed, simd, self.read_printed_squares(simd, text, size)) {
            stage!(any, simd, self.read::<Squares, S>(simd, text, size));
        }
    }

    /// Where the first `count` tokens end in the text, if the last is a number or an `xx`.
    pub fn end<S: Simd>(&self, simd: S, count: usize) -> usize {
        match self.spacing {
            _ if count == 0 => 0,
            Spacing::Even { first } => first + 3 * count - 1,
            Spacing::Uneven { groups } => stage!(place, simd, self.place(groups, count)),
        }
    }

    /// Says whether it came to the end of the block or of the text with no odd byte.
    #[inline(always)]
    fn read<A: Alphabet, S: Simd>(&mut self, simd: S, text: &[u8], size: usize) -> bool {
        let groups = size.div_ceil(GROUP).min(GROUPS);
        let mut alphabet = A::default();
        let mut edge = [0; _];
        let mut len = 0;
        let mut group = 0;
        while group < groups {
            // All the groups that lie well within the text, or else one at its edge.
            let rest = match text.get((group * GROUP).wrapping_sub(BEHIND)..) {
                Some(rest) if rest.len() >= size_of::<Padded>() => rest,
                _ => pad(text, group * GROUP, &mut edge),
            };
            let whole = ((rest.len() - BEHIND) / GROUP).min(groups - group);
            // One array for each distance back, so that the loop has no test of the bounds.
            let back = |distance| &rest[BEHIND - distance..].as_chunks().0[..whole];
            let (backs, noted) =
                ([back(0), back(1), back(2), back(3)], &mut self.places[group..][..whole]);
            for (at, noted) in noted.iter_mut().enumerate() {
                let window = [&backs[0][at], &backs[1][at], &backs[2][at], &backs[3][at]];
                simd.prefetch(window[0].as_ptr().wrapping_add(AHEAD));
                let Scan { places, flags, odd } = alphabet.scan(simd.bytes(), window);
                let room = &mut self.bytes[len..len + GROUP];
                if S::SHUFFLES {
                    A::values(simd.bytes(), window, flags).compress(places, room);
                } else {
                    let mut left = places;
                    for token in &mut room[..places.count_ones() as usize] {
                        // The remainder only removes a bounds check.
                        *token = A::value(window, left.trailing_zeros() as usize % GROUP, flags);
                        left &= left - 1;
                    }
                }
                if odd != 0 {
                    let group = group + at;
                    let below_odd = (odd - 1) & !odd;
                    *noted = places & below_odd;
                    self.len = len + noted.count_ones() as usize;
                    self.spacing = Spacing::Uneven { groups: group + 1 };
                    return group * GROUP + odd.trailing_zeros() as usize >= text.len();
                }
                *noted = places;
                len += places.count_ones() as usize;
            }
            group += whole;
        }
        self.len = len;
        self.spacing = Spacing::Uneven { groups };
        true
    }

    /// As `read`, for [`printed_squares`].
    #[inline(always)]
    fn read_printed_squares<S: Simd>(&mut self, simd: S, text: &[u8], size: usize) -> bool {
        const WORDS: usize = 32;
        const STEP: usize = 3 * WORDS;
        // A block starts where the last word of the one before ends.
        let first = usize::from(text.first() == Some(&b'\n'));
        self.spacing = Spacing::Even { first };
        let (steps, tail) = text[first..].as_chunks::<STEP>();
        let wanted = size.min(GROUPS * GROUP).div_ceil(STEP);
        self.len = 0;
        for (step, room) in steps.iter().take(wanted).zip(self.bytes.as_chunks_mut::<WORDS>().0) {
            // Not far, since a634 asks for most of its next block while it writes.
            simd.prefetch(step.as_ptr().wrapping_add(AHEAD / 3));
            simd.prefetch(step.as_ptr().wrapping_add(AHEAD / 3 + STEP / 2));
            let (tokens, odd) = printed_squares(simd.line(), step);
            if odd != 0 {
                return false;
            }
            tokens.store(room);
        }
        self.len = steps.len().min(wanted) * WORDS;
        if steps.len() >= wanted {
            return true;
        }
        let mut last = [ODD; STEP];
        last[..tail.len()].copy_from_slice(tail);
        let (tokens, odd) = printed_squares(simd.line(), &last);
        tokens.store(&mut self.bytes[self.len..]);
        self.len += tail.len() / 3;
        odd.trailing_zeros() as usize == tail.len() / 3
    }

    /// The place of the last of the first `count` tokens. It is sought from the end of the block,
    /// which it is usually near.
    #[inline(always)]
    fn place(&self, groups: usize, count: usize) -> usize {
        let mut later = self.len - count;
        for (group, &places) in self.places[..groups].iter().enumerate().rev() {
            match later.checked_sub(places.count_ones() as usize) {
                Some(rest) => later = rest,
                None => {
                    let places = (0..later).fold(places, |places, _| places ^ 1 << places.ilog2());
                    return group * GROUP + places.ilog2() as usize;
                }
            }
        }
        0
    }
}

/// A byte that no alphabet has.
const ODD: u8 = 0xff;

/// The bytes of the window of the group at `at`, with line breaks before `text` and odd bytes after it.
#[cold]
pub(super) fn pad<'a>(text: &[u8], at: usize, window: &'a mut Padded) -> &'a Padded {
    window[..BEHIND].fill(b'\n');
    window[BEHIND..].fill(ODD);
    let inside = &text[at.saturating_sub(BEHIND)..text.len().min(at + GROUP)];
    window[BEHIND.saturating_sub(at)..][..inside.len()].copy_from_slice(inside);
    window
}

/// How much text to tokenise for one block of cases: what would have nearly filled the last.
pub(super) struct BlockSize(usize);

impl BlockSize {
    /// Enough for any case that the tokeniser is used for, as programs print it.
    pub const LEAST: usize = 1 << 10;

    pub fn new() -> Self {
        Self(16 << 10)
    }

    pub fn get(&self) -> usize {
        self.0
    }

    /// Notes that `cases` cases were of use, in `bytes` of `text`, where a block holds `capacity`.
    /// The size at most doubles, so that little is wasted if the next block is cut short too.
    pub fn adapt(&mut self, cases: usize, bytes: usize, text: &[u8], capacity: usize) {
        // A block that ends with its text tells nothing about the next.
        if text.len() - bytes >= Self::LEAST {
            let fitting = bytes * (capacity - capacity / 16) / cases.max(1);
            self.0 = fitting.min(2 * bytes).max(Self::LEAST);
        }
    }
}
