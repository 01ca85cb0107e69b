//! Shortest routes of any leaper on any rectangle.
//!
//! [`flood`] finds the distances. Its [`frontier`] moves a tile of cells at a time, by the slides
//! that [`plan`] has worked out for the piece, and [`bound`] keeps it away from the tiles that are
//! too far off the way. Where one distance on an empty board is all that is wanted, [`line`](mod@line)
//! tries first. One flood can also look for many [`ends`].
//!
//! [`graph`] keeps the cells that are on a shortest route, which [`count`] counts through and
//! [`walk`] lists.

mod bound;
mod count;
mod ends;
mod flood;
mod frontier;
mod graph;
mod line;
mod plan;
mod tiled;
mod walk;

pub(super) use flood::Flood;
pub(super) use graph::Graph;
pub(super) use tiled::TiledBoard;
pub(super) use walk::Walk;
