//! A pairs file: a start and an end on each line, as people and spreadsheets save them.
//!
//! [`header`] reads the top of the file, and learns which columns hold the coordinates. [`plain`]
//! reads the rows that are spelt as programs write them, in a few nanoseconds each, and [`rows`] all others.

mod fields;
mod header;
mod plain;
mod rows;
#[cfg(test)]
mod tests;

pub(crate) use header::Top;
pub(crate) use rows::{RowReader, Rows};
