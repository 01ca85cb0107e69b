//! Any piece on a board of up to 128 cells, with a board in each lane of a vector.
//!
//! A set of cells is two words, as [`Numbering`](crate::block::Numbering) explains, and a jump
//! moves all the cells of a word by one shift. Read the files in this order:
//!
//! | | |
//! |---|---|
//! | `layout` | those shifts, for a size and a piece |
//! | `lanes` | the search of one vector of boards |
//! | `count` | the number of their routes |
//! | `search` | the search of a block |

mod count;
mod lanes;
mod layout;
mod search;

pub(super) use search::{SmallSearch, for_level};
