//! Lines and columns. Solving never needs them, so they are counted apart from it.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use crate::text::{escape, escape_start, starts_character};

/// How many bytes of a line are shown before a mistake, of the mistake, and after it.
pub(crate) const CONTEXT: usize = 36;

/// A place in an input's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    /// The line breaks before it: LF, CRLF and CR count one each.
    pub line: u64,
    /// The characters before it on its line.
    pub column: u64,
    /// The last bytes before it on its line, and one more if the line has more.
    before: Vec<u8>,
    after_cr: bool,
}

impl Position {
    /// Moves past `text`.
    pub fn advance(&mut self, text: &[u8]) {
        let Some(&last) = text.last() else { return };
        self.line += breaks(text) - u64::from(self.after_cr && text[0] == b'\n');
        self.after_cr = last == b'\r';
        let mut line = text;
        if let Some(end) = memrchr2(b'\n', b'\r', text) {
            line = &text[end + 1..];
            self.column = 0;
            self.before.clear();
        }
        self.column += line.iter().filter(|&&byte| starts_character(byte)).count() as u64;
        self.before.extend_from_slice(&line[line.len().saturating_sub(CONTEXT + 1)..]);
        self.before.drain(..self.before.len().saturating_sub(CONTEXT + 1));
    }

    /// This place's line as it is shown, given what follows, and where the next `len` bytes are
    /// in it.
    pub fn excerpt(&self, rest: &[u8], len: usize) -> (String, Range<usize>) {
        let mut excerpt = if self.before.len() > CONTEXT {
            let start = self.before.iter().position(|&byte| starts_character(byte));
            format!("…{}", escape(&self.before[start.unwrap_or(0)..]))
        } else {
            escape(&self.before)
        };
        let line = &rest[..memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
        let (marked, after) = line.split_at(len.min(line.len()));
        let start = excerpt.len();
        excerpt += &escape_start(marked, CONTEXT);
        let mark = start..excerpt.len();
        if marked.len() <= CONTEXT {
            excerpt += &escape_start(after, CONTEXT);
        }
        (excerpt, mark)
    }
}

fn breaks(text: &[u8]) -> u64 {
    let mut breaks = memchr_iter(b'\n', text).count();
    if memchr(b'\r', text).is_some() {
        // In runs short enough to count in bytes, which the compiler vectorises.
        for (run, next) in text.chunks(128).zip(text[1..].chunks(128)) {
            let lone = |(&byte, &next)| u8::from((byte == b'\r') & (next != b'\n'));
            breaks += usize::from(run.iter().zip(next).map(lone).sum::<u8>());
        }
        breaks += usize::from(text.ends_with(b"\r"));
    }
    breaks as u64
}
