//! Whole inputs: any [`Job`] on every core, with its results in order.
//!
//! ```text
//! Source ─→ Cutter ─→ Chunk ─→ Job, on any thread ─→ Product ─→ Order ─→ Sink
//! ```
//!
//! A chunk is cut where a case is *guessed* to start, and worked on that guess. `Order` knows where
//! the chunk before it really ended. It passes the product on if the guess was right, and does
//! whatever is left itself: all of a chunk that was cut wrongly, the rest of one whose product grew
//! too large, and any case that is invalid. So errors are made only in order, and the one reported
//! is the first in the file.
//!
//! Solving, checking, validating and writing records are each a job. Those that read a problem's
//! cases get them from [`Blocks`].

mod blocks;
mod chunk;
mod cursor;
mod input;
mod job;
mod order;
#[cfg(feature = "cli")]
mod pairs;
mod pipeline;
mod queries;
mod queue;
mod solver;
mod source;
mod tally;
#[cfg(test)]
mod tests;
#[cfg(any(test, fuzzing))]
pub mod twins;
mod writer;

#[cfg(feature = "cli")]
pub(crate) use self::{
    blocks::{Batch, Blocks},
    input::{Input, read_cases},
    job::{Job, Pause, Product, Sink, Stretch, Text},
    pairs::Pairs,
    pipeline::Pipeline,
    source::Source,
    tally::Tally,
};
pub use queries::Queries;
pub use solver::{Solver, Stats};
