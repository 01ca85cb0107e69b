//! The shortest routes of a xiangqi horse on the 11×11 board, with one query in each lane.
//!
//! This is the search of [`small`](super::small) with every shift a constant, and with a guess at each
//! distance that saves most of its work.
//!
//! Read the files in this order. The docs of [`kernel`](crate::kernel) explain bitboards and lanes.
//!
//! | | |
//! |---|---|
//! | `layout` | which bit stands for which cell |
//! | `lanes` | one jump of every horse in a vector, forward or backward, and a search for distances |
//! | `count` | the number of routes of a given length |
//! | `query` | one query by itself |
//! | `batch` | many queries, grouped so that those in one vector take the same steps |

mod batch;
mod count;
mod lanes;
mod layout;
#[cfg(any(test, feature = "cli"))]
mod query;

pub(super) use batch::HorseBatch;
pub(super) use layout::NUMBERING;
#[cfg(any(test, feature = "cli"))]
pub(super) use query::measure;
