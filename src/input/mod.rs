//! From bytes to words: unpacking, decoding, buffering, and reading text as people save it.
//!
//! Nothing here knows a problem. A problem reads its cases through a [`Reader`].

mod decode;
mod feed;
mod grid;
mod lexer;
mod lines;
pub(crate) mod map;
#[cfg(feature = "cli")]
pub(crate) mod pairs;
mod position;
mod reader;

pub(crate) use decode::decode;
pub(crate) use feed::{FIRST_READ, Feed, Stream, read_at_least};
pub(crate) use grid::Marks;
pub(crate) use lexer::{Complaint, Stop, TEXT_LIMIT, Word};
pub(crate) use lines::Lines;
pub(crate) use position::{CONTEXT, Position};
pub(crate) use reader::{BLOCKER_LIMIT, MOST_TITLES, Reader};
