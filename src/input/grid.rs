//! Reading a grid: rows of marks, in which a `#` or a letter may be a cell.
//!
//! Comments and blank lines may still stand round the rows. What tells a row from a comment is
//! that most of its characters are marks, so a row with one wrong character is an error, and is
//! not skipped.

use std::ops::Range;

use super::lexer::{Glyph, Lexer, Stop};
use super::reader::Reader;
use crate::board::{Cell, Size};
use crate::text::{escape, narrow, plural};

const TOO_LONG: &str = "the row is too long";

/// The characters that a grid is drawn with. A mark is known by its place in their list.
pub(crate) struct Marks {
    list: Vec<char>,
    /// The mark that each byte is, if it is one alone.
    by_byte: [Option<u8>; 256],
}

/// What comes next in a row.
enum Next {
    Mark(usize),
    Blank,
    /// A line break, or the end of the input.
    LineEnd,
    Other,
}

impl Marks {
    /// `list` has at most 256 characters, and no blanks.
    pub fn new(list: Vec<char>) -> Self {
        let mut by_byte = [None; 256];
        for (place, &mark) in list.iter().enumerate().filter(|(_, mark)| mark.is_ascii()) {
            by_byte[mark as usize] = Some(place as u8);
        }
        Self { list, by_byte }
    }

    /// Does the text before `lexer` start as a row of `length` marks does?
    pub fn is_row(&self, lexer: &Lexer<'_>, length: u16) -> Result<bool, Stop> {
        let mut lexer = lexer.clone();
        let mut marks = 0;
        let mut others = 0;
        // One character would not tell `# remark` from the row of a board that is one cell high.
        while marks + others < length.max(3) {
            let (next, len) = self.next(&lexer)?;
            match next {
                Next::Mark(_) => marks += 1,
                Next::Other => others += 1,
                Next::Blank => {}
                Next::LineEnd => break,
            }
            lexer.at += len;
        }
        Ok(marks > others)
    }

    /// What comes next, and how many bytes it takes.
    #[inline(always)]
    fn next(&self, lexer: &Lexer<'_>) -> Result<(Next, usize), Stop> {
        if let Some(mark) =
            lexer.text.get(lexer.at).and_then(|&byte| self.by_byte[usize::from(byte)])
        {
            return Ok((Next::Mark(mark.into()), 1));
        }
        let Glyph { character, is_blank, is_line_end, len } = lexer.glyph()?;
        let place = |wanted| self.list.iter().position(|&mark| Some(mark) == wanted);
        let next = match place(character).or_else(|| place(character.map(narrow))) {
            Some(mark) => Next::Mark(mark),
            None if is_blank => Next::Blank,
            None if is_line_end => Next::LineEnd,
            None => Next::Other,
        };
        Ok((next, len))
    }

    /// Skips blanks and a comment, and says whether the line ends there.
    fn skip_to_row(&self, lexer: &mut Lexer<'_>, length: u16) -> Result<bool, Stop> {
        while let (Next::Blank, len) = self.next(lexer)? {
            lexer.at += len;
        }
        if lexer.is_at_comment()? && !self.is_row(lexer, length)? {
            lexer.at = lexer.line_end()?;
        }
        Ok(matches!(self.next(lexer)?.0, Next::LineEnd))
    }

    fn expected(&self, length: u16) -> String {
        let list = escape(String::from_iter(&self.list).as_bytes());
        format!("a row of {}, each one of `{list}`", plural(length, "mark"))
    }
}

impl Reader<'_> {
    /// Reads a row for each `x` of `size`, with a mark for each `y`. `visit` gets every cell in
    /// order, with its mark and the place of that in the text.
    pub fn grid(
        &mut self,
        size: Size,
        marks: &Marks,
        mut visit: impl FnMut(Cell, usize, Range<usize>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let widest_mark = marks.list.iter().map(|mark| mark.len_utf8()).max().unwrap_or(1);
        self.allow(size.area() * (widest_mark + " ".len()));
        let expected = || marks.expected(size.height);
        // Rows may share a line, but only if all do: else a long row would pass for two.
        let mut shares_lines = None;
        for x in 0..size.width {
            while marks.skip_to_row(&mut self.lexer, size.height)? {
                if self.lexer.is_at_end()? {
                    let rows = plural(size.width, "row");
                    let hint = format!("the grid should have {rows}, and has {x}");
                    return Err(self.ends_too_soon(expected()).hint(hint));
                }
                self.lexer.at += 1;
            }
            let start = self.lexer.at;
            let mut y = 0;
            while y < size.height {
                let (next, len) = marks.next(&self.lexer)?;
                let span = self.lexer.at..self.lexer.at + len;
                match next {
                    Next::Mark(mark) => {
                        visit(Cell::new(x, y), mark, span)?;
                        y += 1;
                    }
                    Next::Blank => {}
                    Next::LineEnd if x == 1 && shares_lines == Some(true) => {
                        return Err(Stop::invalid(start..span.start, TOO_LONG, expected()));
                    }
                    Next::LineEnd => {
                        let message = format!("the row has only {}", plural(y, "mark"));
                        return Err(Stop::invalid(start..span.start, message, expected()));
                    }
                    Next::Other => {
                        let shown = escape(&self.lexer.text[span.clone()]);
                        let message = format!("`{shown}` is not a mark of the grid");
                        return Err(Stop::invalid(span, message, expected()));
                    }
                }
                self.lexer.at += len;
            }
            self.previous = start..self.lexer.at;

            let runs_on = !matches!(marks.next(&self.lexer)?.0, Next::Blank | Next::LineEnd);
            let mut ahead = self.lexer.clone();
            let ends_line = marks.skip_to_row(&mut ahead, size.height)?;
            if ends_line {
                self.lexer = ahead.clone();
            }
            let may_share = *shares_lines.get_or_insert(!ends_line);
            if !ends_line && (runs_on || !may_share) {
                let span = ahead.at..ahead.at + marks.next(&ahead)?.1;
                return Err(Stop::invalid(span, TOO_LONG, expected()));
            }
        }
        Ok(())
    }
}
