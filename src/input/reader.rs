//! The general reader: the parts of a case, with a complaint that says what was expected.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use super::lexer::{Lexer, Stop, TEXT_LIMIT, Token, Word};
use crate::board::{Cell, Size};
use crate::text::{escape, escape_start};

/// The most blockers that a case may list.
pub(crate) const BLOCKER_LIMIT: usize = 4096;

/// The most title lines above an input's first case, or above its header. Empty ones do not count.
pub(crate) const MOST_TITLES: usize = 5;

const TOO_SOON: &str = "the file ends too soon";

/// Reads cases from a stretch of an input.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    pub lexer: Lexer<'a>,
    /// How much of the text is done with: whole cases, and whole lines between them. Reading takes
    /// up here again when there is more text.
    pub done: usize,
    /// The last token that was not the end of the input.
    pub(super) previous: Range<usize>,
    out_of_step: bool,
    /// All the text at hand, and whether the input ends with it. A limit may hide some from `lexer`.
    whole: (&'a [u8], bool),
}

impl<'a> Reader<'a> {
    /// A reader of `text` from `at` on. `last` says that the input ends where `text` does.
    pub fn new(text: &'a [u8], at: usize, last: bool) -> Self {
        let lexer = Lexer { text, at, last };
        Self { lexer, done: at, previous: at..at, out_of_step: false, whole: (text, last) }
    }

    /// Where the next byte is.
    pub fn at(&self) -> usize {
        self.lexer.at
    }

    /// How much text is at hand after that.
    pub fn remaining(&self) -> usize {
        self.lexer.text.len() - self.lexer.at
    }

    /// A reader of the same text from `at` on.
    pub fn rewound(&self, at: usize) -> Self {
        Self::new(self.lexer.text, at, self.lexer.last)
    }

    /// Skips what stands between cases, and says whether anything but the end follows.
    pub fn find_case(&mut self) -> Result<bool, Stop> {
        self.find_case_or(|_| Ok(false))
    }

    /// The same, but a line that `claims` says yes to starts a case, whatever it looks like.
    pub fn find_case_or(
        &mut self,
        claims: impl Fn(&Self) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        loop {
            let found = self.within_limit("a comment or a run of blanks", |reader| {
                if claims(reader)? {
                    return Ok(Some(true));
                }
                let lexer = &mut reader.lexer;
                Ok(if lexer.skip_rest_of_line()? { None } else { Some(!lexer.is_at_end()?) })
            })?;
            match found {
                Some(found) => return Ok(found),
                None => self.done = self.lexer.at,
            }
        }
    }

    /// Reads with `read` the case that [`find_case`](Self::find_case) found.
    pub fn case<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        let case = self.within_limit("a case", read)?;
        self.done = self.lexer.at;
        Ok(case)
    }

    /// Runs `read` on no more text than the limit, however much is at hand.
    pub fn within_limit<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Lexer { text, at, last } = self.lexer;
        // A word ends at the character after it, which may be three bytes long.
        let end = at + TEXT_LIMIT + 3;
        if text.len() <= end {
            return read(self);
        }
        self.lexer.text = &text[..end];
        self.lexer.last = false;
        let result = read(self);
        let seen = self.lexer.text.len();
        self.lexer.text = text;
        self.lexer.last = last;
        result.map_err(|stop| match stop {
            Stop::More if seen < text.len() => {
                let limit = (seen - at) >> 20;
                let message = format!("{what} takes more than {limit} MiB of text");
                Stop::invalid(at..at + 1, message, format!("its end within {limit} MiB from here"))
            }
            stop => stop,
        })
    }

    /// Lets the case that is being read take `bytes` more than the limit, for a part that is known
    /// to need them.
    pub fn allow(&mut self, bytes: usize) {
        let (text, last) = self.whole;
        let end = text.len().min(self.lexer.text.len() + bytes);
        self.lexer.text = &text[..end];
        self.lexer.last = last && end == text.len();
    }

    /// Does the text before the reader start with `word`, in any letter case, after any blanks?
    pub fn starts_with(&self, word: &str) -> Result<bool, Stop> {
        let mut lexer = self.lexer.clone();
        if lexer.skip_rest_of_line()? {
            return Ok(false);
        }
        let span = lexer.token()?.span;
        Ok(lexer.text[span].eq_ignore_ascii_case(word.as_bytes()))
    }

    /// The word `word`, in any letter case.
    pub fn word(&mut self, word: &str) -> Result<(), Stop> {
        let token = self.token()?;
        let is_same = match token.word {
            Word::End => return Err(self.ends_too_soon(format!("`{}`", escape(word.as_bytes())))),
            Word::Number(number) => word.parse() == Ok(number),
            _ => self.lexer.text[token.span.clone()].eq_ignore_ascii_case(word.as_bytes()),
        };
        if is_same {
            return Ok(());
        }
        let message = format!("`{}` does not belong here", self.show(&token));
        Err(Stop::invalid(token.span, message, format!("`{}`", escape(word.as_bytes()))))
    }

    /// A number within `range`. `what` names it in a complaint.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Stop>
    where
        T: TryFrom<u64> + PartialOrd + Display,
    {
        let token = self.token()?;
        within(&token, &range).ok_or_else(|| {
            let expected = format!("{what}, from {} to {}", range.start(), range.end());
            self.unexpected(&token, "is out of range", expected)
        })
    }

    /// A cell of a board of `size`, as two numbers on one line that count from `origin`.
    #[inline]
    pub fn cell(&mut self, what: &str, size: Size, origin: u16) -> Result<Cell, Stop> {
        let value = |reader: &Self, token: &Token, name: &str, side: u16| {
            let range = origin..=origin + side - 1;
            within(token, &range).map(|value| value - origin).ok_or_else(|| {
                let expected = format!("the {name} of {what}, from {origin} to {}", range.end());
                reader.unexpected(token, "is off the board", expected)
            })
        };
        let first = self.token()?;
        if !matches!(first.word, Word::Number(_)) {
            value(self, &first, "x", size.width)?;
        }
        let second = self.token()?;
        if second.starts_line || second.word == Word::End {
            self.out_of_step = true;
            let message = format!("`{}` is only half a cell", self.show(&first));
            return Err(Stop::invalid(first.span, message, format!("{what}: `x y` on one line")));
        }
        Ok(Cell::new(
            value(self, &first, "x", size.width)?,
            value(self, &second, "y", size.height)?,
        ))
    }

    /// A square of a board of `size`, such as `c6`.
    pub fn square(&mut self, what: &str, size: Size) -> Result<Cell, Stop> {
        let token = self.token()?;
        let cell = match token.word {
            Word::Square(cell) => Some(cell),
            // The lexer knows only a chessboard's squares.
            _ => Cell::from_name(&self.lexer.text[token.span.clone()]),
        };
        cell.filter(|&cell| size.contains(cell)).ok_or_else(|| {
            let last_file = char::from(b'a' + size.width as u8 - 1);
            self.not_a_square(&token, format!("{what}, from a1 to {last_file}{}", size.height))
        })
    }

    /// A chess square, or `None` for the `xx` that closes a list of them.
    #[inline]
    pub fn square_or_close(&mut self, what: &str) -> Result<Option<Cell>, Stop> {
        let token = self.token()?;
        match token.word {
            Word::Square(cell) => Ok(Some(cell)),
            Word::Close => Ok(None),
            _ => Err(self.not_a_square(&token, format!("{what}, from a1 to h8, or `xx`"))),
        }
    }

    /// Moves to the end of the line.
    pub fn skip_line(&mut self) -> Result<(), Stop> {
        self.lexer.at = self.lexer.line_end()?;
        Ok(())
    }

    /// How many words the line of the next word has left, counted as far as `most`.
    pub fn words_ahead(&self, most: usize) -> Result<usize, Stop> {
        let mut lexer = self.lexer.clone();
        for count in 0..most {
            let token = lexer.token()?;
            if token.word == Word::End || (token.starts_line && count > 0) {
                return Ok(count);
            }
        }
        Ok(most)
    }

    /// Is the word just read the last of its line?
    pub fn is_at_line_end(&self) -> Result<bool, Stop> {
        let mut lexer = self.lexer.clone();
        Ok(lexer.skip_rest_of_line()? || lexer.is_at_end()?)
    }

    /// Is the next line `line`, word for word?
    pub fn is_at_line(&self, line: &str) -> Result<bool, Stop> {
        let mut wanted = Lexer { text: line.as_bytes(), at: 0, last: true };
        // The case's limit on text holds for the look too.
        self.rewound(self.at()).case(|given| {
            loop {
                let word = wanted.token()?;
                if word.word == Word::End {
                    return given.is_at_line_end();
                }
                let next = given.lexer.token()?;
                let is_same = match word.word {
                    Word::Unknown => line.as_bytes()[word.span]
                        .eq_ignore_ascii_case(&given.lexer.text[next.span]),
                    known => known == next.word,
                };
                if !is_same || next.starts_line {
                    return Ok(false);
                }
            }
        })
    }

    /// Is the next word the first of its line?
    pub fn is_at_line_start(&self) -> Result<bool, Stop> {
        Ok(self.previous.is_empty() || self.is_at_line_end()?)
    }

    /// Has the input ended too soon, or a cell lacked its second number? A wrong count does that.
    pub fn is_out_of_step(&self) -> bool {
        self.out_of_step
    }

    /// A complaint about the word just read.
    pub fn reject(&self, message: impl Into<String>, expected: impl Into<String>) -> Stop {
        Stop::invalid(self.previous.clone(), message, expected)
    }

    /// A complaint about the next word.
    pub fn reject_next(&mut self, message: impl Into<String>, expected: impl Into<String>) -> Stop {
        self.token().map_or_else(|stop| stop, |token| Stop::invalid(token.span, message, expected))
    }

    /// The complaint about an input whose end, which `find_case` has found, should be `expected`.
    pub fn lacks(&self, expected: &str) -> Stop {
        Stop::invalid(self.at()..self.at(), TOO_SOON, expected)
    }

    /// The complaint about an input that ends within a case, where `expected` should be.
    pub(super) fn ends_too_soon(&self, expected: impl Into<String>) -> Stop {
        Stop::invalid(self.previous.end..self.previous.end, TOO_SOON, expected)
    }

    #[inline(always)]
    fn token(&mut self) -> Result<Token, Stop> {
        let token = self.lexer.token()?;
        match token.word {
            Word::End => self.out_of_step = true,
            _ => self.previous = token.span.clone(),
        }
        Ok(token)
    }

    #[cold]
    fn not_a_square(&self, token: &Token, expected: String) -> Stop {
        let complaint = match &self.lexer.text[token.span.clone()] {
            [file, rank @ ..]
                if file.is_ascii_alphabetic()
                    && !rank.is_empty()
                    && rank.iter().all(u8::is_ascii_digit) =>
            {
                "is off the board"
            }
            _ if token.word == Word::End => return self.ends_too_soon(expected),
            _ => "is not a square",
        };
        Stop::invalid(token.span.clone(), format!("`{}` {complaint}", self.show(token)), expected)
    }

    /// The complaint about a token that should have been a number in some range.
    #[cold]
    fn unexpected(&self, token: &Token, if_a_number: &str, expected: String) -> Stop {
        let negative = matches!(&self.lexer.text[token.span.clone()], [b'-', b'1'..=b'9', ..]);
        let complaint = match token.word {
            Word::End => return self.ends_too_soon(expected),
            Word::Number(_) => if_a_number,
            _ if negative => if_a_number,
            _ => "is not a whole number",
        };
        Stop::invalid(token.span.clone(), format!("`{}` {complaint}", self.show(token)), expected)
    }

    fn show(&self, token: &Token) -> String {
        escape_start(&self.lexer.text[token.span.clone()], 24)
    }
}

#[inline(always)]
fn within<T: TryFrom<u64> + PartialOrd>(token: &Token, range: &RangeInclusive<T>) -> Option<T> {
    let Word::Number(value) = token.word else { return None };
    T::try_from(value).ok().filter(|value| range.contains(value))
}
