//! Problems that a TOML file describes.
//!
//! [`keys`] reads the file's values with their places, and [`build`] checks that they fit together.
//! What comes out is a [`Described`] problem, whose cases follow a [`case_template`] and whose answers
//! follow an [`answer_template`], by the rules of [`spelling`].

mod amount;
mod answer_template;
mod board_keys;
mod build;
mod case_template;
mod ends;
mod framing;
mod grid;
mod input_key;
mod jump_names;
mod keys;
mod limits;
mod mistake;
mod number;
mod placeholder;
mod problem;
#[cfg(any(test, feature = "cli"))]
mod route_reader;
mod spelling;
mod steps;
mod unsayable;

pub(crate) use answer_template::AnswerTemplate;
#[cfg(feature = "cli")]
pub(super) use answer_template::StepPart;
pub(super) use answer_template::{Axis, Part};
pub(super) use build::build;
#[cfg(feature = "cli")]
pub(super) use build::mistake_in_board;
pub(super) use case_template::Item;
pub(super) use grid::{GridTemplate, MarkRole};
pub use mistake::ProblemFileError;
pub(super) use number::Meaning;
pub(crate) use problem::Described;
pub(super) use spelling::Values;
pub(super) use steps::StepTable;
