//! Mistakes in a problem file, and where they are.

use std::ops::Range;

use crate::input::Position;
use crate::text::escape;

/// The first mistake in a problem file. Its texts are safe to print: control characters are
/// escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}:{line}:{column}: {message}; {hint}")]
#[non_exhaustive]
pub struct ProblemFileError {
    /// The file's name.
    pub name: String,
    /// The line, from 1.
    pub line: u64,
    /// The column, in characters from 1.
    pub column: u64,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub hint: String,
    /// The line itself, cut with `…` if it is long.
    pub excerpt: String,
    /// The bytes of `excerpt` that are wrong.
    pub mark: Range<usize>,
}

/// A value of the file, and the bytes of the file that spell it.
#[derive(Clone)]
pub(super) struct Placed<T> {
    pub value: T,
    pub span: Range<usize>,
}

impl<T> Placed<T> {
    pub fn mistake(&self, message: impl Into<String>, hint: impl Into<String>) -> Mistake {
        Mistake::new(self.span.clone(), message, hint)
    }
}

pub(super) struct Mistake {
    span: Range<usize>,
    /// The part of a string to mark. Escapes shift a string's bytes, so it is found by searching.
    part: Option<String>,
    message: String,
    hint: String,
}

impl Mistake {
    pub fn new(span: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { span, part: None, message: message.into(), hint: hint.into() }
    }

    /// The mistake of asking for something that no problem file has a way to say.
    pub fn unsayable(span: Range<usize>, what: &str) -> Self {
        let hint = "the manual lists such things under \"What a file cannot say\"";
        Self::new(span, format!("a problem file cannot describe {what}"), hint)
    }

    /// Marks only the last `part` of the value.
    pub fn at(self, part: impl Into<String>) -> Self {
        Self { part: Some(part.into()), ..self }
    }

    /// The error, for the file `name` whose text is `text`.
    pub fn locate(self, name: &str, text: &str) -> ProblemFileError {
        let mut span = self.span;
        if let Some(part) = self.part
            && let Some(offset) = text[span.clone()].rfind(&part)
        {
            span = span.start + offset..span.start + offset + part.len();
        }
        let (before, rest) = text.as_bytes().split_at(span.start);
        let mut position = Position::default();
        position.advance(before);
        let (excerpt, mark) = position.excerpt(rest, span.len());
        ProblemFileError {
            name: name.to_owned(),
            line: position.line + 1,
            column: position.column + 1,
            message: escape(self.message.as_bytes()),
            hint: escape(self.hint.as_bytes()),
            excerpt,
            mark,
        }
    }
}
