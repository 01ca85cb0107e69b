//! Every shortest route of a knight on the chessboard.
//!
//! All the searches here run from the **end**. *Layer* `n` holds the squares that reach the end in
//! `n` moves. So from any square of a layer, each jump into the layer below goes on along a
//! shortest route: there are no dead ends. Taken lowest bit first, the routes come out sorted.
//!
//! The knight cannot land on a blocker, and a blocker on its start is ignored.
//!
//! Read the files in this order. The docs of [`kernel`](crate::kernel) explain bitboards and lanes.
//!
//! | | |
//! |---|---|
//! | `squares` | which bit stands for which square, and one jump from a set of them |
//! | `query` | one query by itself |
//! | `batch` | the distances and layers of many queries, one in each lane |
//! | `list` | the short routes of those queries, all listed together |
//! | `sieve` | the routes of most queries with no search, from those of the empty board |
//! | `every` | which of those three a query of a block gets |

mod batch;
mod every;
mod list;
mod query;
mod sieve;
mod squares;

pub(super) use batch::KnightBatch;
pub(crate) use batch::{CAPACITY, LongRoutes, SHORT};
pub(crate) use every::EveryRoute;
pub(crate) use list::Listed;
pub(crate) use query::KnightRoutes;
pub(crate) use sieve::Item;
