//! The judges' problems: reading and writing a case, and writing its answer.
//!
//! A problem is a [`Statement`] and a way with text, which together are a [`Problem`]. Most are
//! [`described`] by a TOML file; three have code of their own, for a vector path or for an answer
//! that no file can describe. A [`Format`] is the public handle of either kind.
//!
//! A new built-in problem is a file in `builtin/` and a line in `format.rs`.

mod a634;
mod accelerator;
mod case;
mod described;
pub(crate) mod fast;
mod fixed_cell;
mod format;
mod horse07206;
mod notation;
mod number;
mod opening;
mod p1747;
mod recognise;
#[cfg(feature = "cli")]
pub(crate) mod record;
mod statement;
mod text;

pub(crate) use accelerator::Accelerator;
pub(crate) use case::Case;
pub use described::ProblemFileError;
pub use format::{Format, LoadFormatError, ParseFormatError};
pub(crate) use number::{CaseNumber, fill_in_numbers};
pub(crate) use opening::Opening;
pub(crate) use recognise::{doubt_format, recognise, skip_title};
pub(crate) use statement::{Framing, Stance, Statement};
pub(crate) use text::Problem;
#[cfg(feature = "cli")]
pub(crate) use {
    accelerator::Measured,
    notation::Notation,
    statement::{GridMarks, Pieces, Sizes, Ties},
};
