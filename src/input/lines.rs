//! What a format sees of a text when it guesses where a case starts.

use memchr::{memrchr2, memrchr2_iter};

use super::lexer::{Lexer, Word};

/// The whole lines of a text that have words on them, last first.
pub(crate) struct Lines<'a> {
    /// Ends with a line break, unless it is empty.
    text: &'a [u8],
}

pub(crate) struct Line {
    pub start: usize,
    /// Just after its line break.
    pub end: usize,
    pub words: usize,
    pub last: Word,
}

impl<'a> Lines<'a> {
    /// The lines between the first line break of `text` and its last.
    pub fn new(text: &'a [u8]) -> Self {
        Self { text: &text[..memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)] }
    }

    /// The text, up to the end of the lines that are still to come.
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// Where they start, last first. This reads no words, and so skips no line that has none.
    pub fn starts(&self) -> impl Iterator<Item = usize> + use<'a> {
        memrchr2_iter(b'\n', b'\r', self.text).skip(1).map(|at| at + 1)
    }
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        loop {
            let end = self.text.len();
            let start = memrchr2(b'\n', b'\r', self.text.split_last()?.1)? + 1;
            let mut lexer = Lexer { text: self.text, at: start, last: true };
            self.text = &self.text[..start];
            let words = std::iter::from_fn(|| lexer.token().ok().map(|token| token.word));
            if let Some((index, last)) =
                words.take_while(|&word| word != Word::End).enumerate().last()
            {
                return Some(Line { start, end, words: index + 1, last });
            }
        }
    }
}
