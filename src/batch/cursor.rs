//! How far an input has been read in order, and all that an error needs to know of that.

use std::ops::Range;

use memchr::memchr2;

use crate::error::{Error, FormatHint, InputError};
use crate::input::{CONTEXT, Complaint, Position, Reader, Stop};
use crate::os::mapping::{Mapping, RELEASE_SIZE};
use crate::problem::{Format, doubt_format};

/// The most text of the first cases that is kept, to guess from it why they are invalid.
const OPENING_LIMIT: usize = 64 << 10;

/// The start of the text at hand.
#[derive(Default)]
pub(super) struct Cursor<'a> {
    /// The input's name, escaped.
    pub name: String,
    position: Position,
    /// The lines of a mapping are counted only when one is asked for. `position` lacks this range.
    uncounted: Option<(&'a Mapping, Range<usize>)>,
    /// The format that the cases are read in, whether it was named, and their text so far.
    opening: Option<(Format, bool, Vec<u8>)>,
}

impl<'a> Cursor<'a> {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// The same place, which is `offset` bytes into `mapping`.
    pub fn in_mapping(self, mapping: &'a Mapping, offset: usize) -> Self {
        Self { uncounted: Some((mapping, offset..offset)), ..self }
    }

    /// Says that cases of `format` start here, so that an error in the first can doubt the format.
    pub fn start_cases(&mut self, format: Format, named: bool) {
        self.opening = Some((format, named, Vec::new()));
    }

    /// Moves past `text`.
    pub fn advance(&mut self, text: &[u8]) {
        match &mut self.uncounted {
            Some((_, range)) => range.end += text.len(),
            None => self.count(text),
        }
    }

    /// The place just after `text`, which starts here.
    pub fn locate(&mut self, text: &[u8]) -> Position {
        if let Some((mapping, range)) = self.uncounted.clone() {
            // A file that changes under its readers can make their chunks overlap.
            let end = range.end.min(mapping.bytes().len());
            for start in (range.start..end).step_by(RELEASE_SIZE) {
                let part = start..end.min(start + RELEASE_SIZE);
                self.count(&mapping.bytes()[part.clone()]);
                mapping.release(part);
            }
            self.uncounted = Some((mapping, range.end..range.end));
        }
        let mut position = self.position.clone();
        position.advance(text);
        position
    }

    /// The error for a stop in `text` after so many `cases`, or `None` if more text is needed: to
    /// go on, or to show the invalid line.
    pub fn error(&mut self, stop: Stop, text: &[u8], last: bool, cases: u64) -> Option<Error> {
        let Stop::Invalid(complaint) = stop else { return None };
        let Complaint { span, message, expected, hint, blame } = *complaint;
        let after = &text[span.end..];
        if !last && after.len() <= CONTEXT && memchr2(b'\n', b'\r', after).is_none() {
            return None;
        }
        let position = self.locate(&text[..span.start]);
        let (excerpt, mark) = position.excerpt(&text[span.start..], span.len());
        let doubt = if cases < 2 { self.doubt_format(text, last) } else { None };
        let hints = [hint.as_deref(), blame.filter(|_| cases > 0)];
        let hints: Vec<_> = hints.into_iter().flatten().collect();
        let mut error = InputError {
            name: self.name.clone(),
            line: position.line + 1,
            column: position.column + 1,
            case: cases + 1,
            message,
            expected,
            hint: (!hints.is_empty()).then(|| hints.join("; ")),
            excerpt,
            mark,
            format_hint: None,
        };
        if let Some(doubt) = doubt {
            error.add_format_hint(doubt);
        }
        Some(Error::Input(Box::new(error)))
    }

    /// What the first lines say about the format. They are looked at as late as can be, so that a
    /// slow pipe has given all that a file would have.
    fn doubt_format(&self, text: &[u8], last: bool) -> Option<FormatHint> {
        let (format, named, before) = self.opening.as_ref()?;
        let all = before.len() + text.len();
        let text = Vec::from_iter(before.iter().chain(text).copied().take(OPENING_LIMIT));
        let mut reader = Reader::new(&text, 0, last && text.len() == all);
        reader.find_case().ok()?;
        doubt_format(&reader, *format, *named)
    }

    fn count(&mut self, text: &[u8]) {
        self.position.advance(text);
        if let Some((.., before)) = &mut self.opening {
            before.extend_from_slice(&text[..text.len().min(OPENING_LIMIT - before.len())]);
        }
    }
}
