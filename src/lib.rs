//! Shortest routes of the chess knight, the xiangqi horse and their kin, as online judges pose them.
//!
//! A [`Query`] is one question, about any [`Piece`] on any board:
//!
//! ```
//! use canter::{Cell, Piece, Query, Size};
//!
//! let (a1, h8) = (Cell::new(0, 0), Cell::new(7, 7));
//! let routes = Query::new(Size::CHESS, Piece::KNIGHT, a1, h8)?.solve();
//! assert_eq!(routes.moves(), Some(6));
//! assert_eq!(routes.count().to_u64(), Some(108));
//! assert_eq!(routes.paths().next().unwrap()[1], Cell::new(1, 2));
//! # Ok::<(), canter::QueryError>(())
//! ```
//!
//! For many queries, build a [`Board`] once and ask it, or give a [`Searcher`] a slice of queries
//! that each have their own blockers:
//!
//! ```
//! use canter::{Board, Cell, Piece, Query, Searcher, Size};
//!
//! let board = Board::new(Size::XIANGQI, Piece::HORSE)?.with_blockers([Cell::new(0, 1)])?;
//! let (from, to) = (Cell::new(0, 0), Cell::new(1, 2));
//! assert_eq!(board.moves_of_pairs(&[(from, to), (to, from)])?, [Some(3), Some(1)]);
//!
//! let open = Query::new(Size::XIANGQI, Piece::HORSE, from, to)?;
//! let queries = [open, Query::on(board, from, to)?];
//! assert_eq!(Vec::from_iter(Searcher::new().moves(&queries)), [Some(1), Some(3)]);
//! # Ok::<(), canter::QueryError>(())
//! ```
//!
//! A [`Solver`] answers a whole file or stream in a judge's [`Format`], on every core:
//!
//! ```
//! let mut answers = Vec::new();
//! canter::Solver::new().solve_reader("a1 c2\nb3\nxx\n".as_bytes(), &mut answers)?;
//! assert_eq!(answers, b"The shortest solution is 1 move(s).\nSolution: a1 c2\n");
//! # Ok::<(), canter::Error>(())
//! ```
//!
//! # Features
//!
//! All are on by default. A program that uses the library wants `default-features = false`, and
//! perhaps `zstd`.
//!
//! | feature | what |
//! |---|---|
//! | `cli` | the `canter` command |
//! | `mimalloc` | the command's allocator; the library never sets one |
//! | `zstd` | reading zstd input |

mod batch;
#[cfg(feature = "cli")]
mod bench;
mod block;
mod board;
#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod draw;
mod error;
mod input;
#[cfg(feature = "cli")]
mod judge;
mod kernel;
mod os;
mod problem;
#[cfg(feature = "cli")]
mod run;
mod search;
#[cfg(test)]
mod testing;
mod text;

#[cfg(fuzzing)]
#[doc(hidden)]
pub use batch::twins;
pub use batch::{Queries, Solver, Stats};
pub use board::answer::{Answer, Count};
pub use board::{
    Board, Cell, Jump, Landing, ParseError, ParsePieceError, Piece, Query, QueryError, Size,
};
pub use error::{Error, InputError};
pub use input::map::MapError;
pub use kernel::{Kernel, ParseKernelError};
pub use problem::{Format, LoadFormatError, ParseFormatError, ProblemFileError};
pub use search::{Boards, Distances, Paths, Routes, Searcher};
