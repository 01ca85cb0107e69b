//! Searches for shortest routes. Queries go in by one door, [`Searcher`], which picks the method:
//!
//! | method | serves |
//! |---|---|
//! | [`formula`] | the distances of a knight on an empty board |
//! | [`lookup`] | many pairs on one board, which share their searches |
//! | [`small`] | any piece on up to 128 cells, a board in each lane of a vector |
//! | [`rows`] | a grid of up to 256 a side, as one long bitboard |
//! | [`queue`] | a distance in a maze, one cell at a time |
//! | [`grid`] | any piece on any board, a tile of 8×8 cells at a time |
//! | [`knight`], [`horse`] | one piece on one board each, with every shift a constant |
//!
//! [`packed`] picks for a whole [`Block`](crate::block::Block), and [`batch`] makes blocks of queries
//! that come one by one. [`dedicated`] says where one query alone gets the last two.
//! [`library`] and [`routes`] have the methods of [`Query`](crate::Query) and
//! [`Board`](crate::Board) that search.

mod batch;
mod boards;
mod dedicated;
mod formula;
mod grid;
mod horse;
pub(crate) mod knight;
mod library;
mod lookup;
mod packed;
mod queue;
mod routes;
mod rows;
mod searcher;
mod small;
#[cfg(test)]
mod tests;

pub use boards::Boards;
pub use library::Distances;
#[cfg(any(test, feature = "cli"))]
pub(crate) use library::measure;
pub use routes::{Paths, Routes};
pub use searcher::Searcher;
#[cfg(feature = "cli")]
pub(crate) use {library::use_level, searcher::PAIRS};
