//! Problems that a TOML file describes.
//!
//! [`keys`] reads the file's values with their places, and [`build`] checks that they fit together.
//! What comes out is a [`Described`](problem::Described) problem, whose cases follow a [`case_template`] and whose
//! answers follow an [`answer_template`]. Where a case is only numbers and cells, [`plain`] reads it
//! fast for one of two accelerators: [`pairs`] if there are few possible cases, else [`accelerator`].

mod accelerator;
mod amount;
mod answer_template;
mod build;
mod case_template;
mod ends;
mod grid;
mod input_key;
mod jump_names;
mod keys;
mod limits;
mod mistake;
mod number;
mod pairs;
mod placeholder;
mod plain;
mod problem;
#[cfg(any(test, feature = "cli"))]
mod route_reader;
mod unsayable;

pub(super) use build::build;
#[cfg(feature = "cli")]
pub(super) use build::mistake_in_board;
pub use mistake::ProblemFileError;
