//! Cells, boards, pieces, and the question that is asked about them.

pub(crate) mod answer;
#[expect(clippy::module_inception, reason = "a type lives in the file of its name")]
mod board;
mod cell;
pub(crate) mod grid;
mod notation;
mod piece;
mod query;
mod size;
pub(crate) mod tables;

pub use board::{Board, Landing, QueryError};
pub use cell::Cell;
pub use notation::{ParseError, ParsePieceError};
pub(crate) use piece::{HORSE, KNIGHT};
pub use piece::{Jump, Piece};
pub use query::Query;
pub use size::Size;
