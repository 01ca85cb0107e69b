//! The judges' problems: reading and writing a case, and writing its answer.
//!
//! A problem is a [`Statement`] and a way with text, which together are a [`text::Problem`]. All but
//! a634, whose answer no file can describe, are [`described`] by a TOML file. A [`Format`] is the
//! public handle of either kind.
//!
//! A `Problem` reads and writes one case at a time. For many, its facts pick one of the [`readers`]
//! and one of the [`writers`].
//!
//! A new built-in problem is a file in `builtin/` and a line in `format.rs`.

mod a634;
mod case;
mod described;
mod fixed_cell;
mod format;
mod notation;
mod opening;
pub(crate) mod readers;
mod recognise;
#[cfg(feature = "cli")]
pub(crate) mod record;
mod statement;
mod text;
pub(crate) mod writers;

pub(crate) use case::Case;
pub use described::ProblemFileError;
pub use format::{Format, LoadFormatError, ParseFormatError};
pub(crate) use opening::Opening;
pub(crate) use recognise::{doubt_format, recognise, skip_title};
pub(crate) use statement::Framing;
#[cfg(any(test, feature = "cli"))]
pub(crate) use statement::{Stance, Statement};
#[cfg(feature = "cli")]
pub(crate) use {
    case::Details,
    notation::Notation,
    statement::{GridMarks, Pieces, Sizes, Ties},
};
