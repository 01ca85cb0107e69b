//! The first lines of an input, which tell its format.

use crate::input::{Reader, Word};

/// The first words of a file's cases, line by line.
pub(crate) struct Opening {
    words: Vec<Word>,
    /// Where in `words` each line starts.
    lines: Vec<usize>,
    /// Would more of the file leave it as it is?
    pub whole: bool,
}

impl Opening {
    /// Enough to reach the `xx` of a case that lists every square, several times over.
    const WORDS: usize = 256;

    /// Looks at what `reader` has before it.
    pub fn new(reader: &Reader<'_>) -> Self {
        let mut lexer = reader.lexer.clone();
        let mut opening = Self { words: Vec::new(), lines: Vec::new(), whole: true };
        while opening.words.len() < Self::WORDS {
            let Ok(token) = lexer.token() else { return Self { whole: false, ..opening } };
            if token.word == Word::End {
                break;
            }
            if token.starts_line || opening.words.is_empty() {
                opening.lines.push(opening.words.len());
            }
            opening.words.push(token.word);
        }
        opening
    }

    /// Is the first line a lone number, as a count of cases is?
    pub(super) fn has_count(&self) -> bool {
        matches!(self.line(0), [Word::Number(_)]) && !self.line(1).is_empty()
    }

    /// The words of a line, from 0; none past the end.
    pub(super) fn line(&self, line: usize) -> &[Word] {
        let start = |line| self.lines.get(line).copied().unwrap_or(self.words.len());
        &self.words[start(line)..start(line + 1)]
    }

    /// Are the first two lines pairs that start with a number?
    fn has_two_cells(&self) -> bool {
        (0..2).all(|line| matches!(self.line(line), [Word::Number(_), _]))
    }

    /// Is there a square among the first two words, and are the lines not pairs of them?
    pub(super) fn has_square_list(&self) -> bool {
        matches!(self.line(0), [Word::Square(_), ..] | [_, Word::Square(_), ..])
            && !self.has_square_pairs()
    }

    /// Are there two cells, not both off the board of 07206, and then a lone number?
    pub(super) fn has_counted_list(&self) -> bool {
        let is_off = |word: &Word| matches!(word, Word::Number(11..));
        self.has_two_cells()
            && self.line(2).len() == 1
            && !(0..2).all(|line| self.line(line).iter().any(is_off))
    }

    /// Are there two cells, and no such number?
    pub(super) fn has_cells_alone(&self) -> bool {
        self.has_two_cells() && !self.has_counted_list()
    }

    /// Are the lines pairs of squares, with no `xx` to close a list?
    pub(super) fn has_square_pairs(&self) -> bool {
        matches!(self.line(0), [Word::Square(_), _])
            && matches!(self.line(1), [] | [_, _])
            && !self.words.contains(&Word::Close)
    }
}
