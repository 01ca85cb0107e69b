//! The last stage: from a [`Block`] to the text of its answers.
//!
//! | writer | serves |
//! |---|---|
//! | `template` | any answer that a problem file describes, and records |
//! | `rings` | the distance alone, to a corner of a small empty board |
//! | `a634` | every route of a knight, a line each |
//!
//! A writer asks the [`Searcher`] for what it needs, which is nothing if it knows the answers.
//!
//! Writers write past the end of what they mean: one store of a fixed size is faster than a copy of
//! just the right size. What is written next covers the excess.

mod a634;
mod case_numbers;
mod fragment;
mod rings;
mod routes;
mod template;

pub(crate) use self::case_numbers::fill_in_numbers;
pub(crate) use self::template::TemplateWriter;
use super::case::Case;
use super::format::Format;
use super::readers::Detail;
use crate::block::Block;
use crate::kernel::{Level, dispatch};
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// The size of its answers at which a block is cut short, to bound the memory that they take.
const TEXT_LIMIT: usize = 256 << 10;

pub(crate) trait BlockWriter: Send {
    /// What the answers tell of a case that its block does not hold.
    fn detail(&self) -> Detail {
        Detail::None
    }

    /// May a query take time or memory by the cells of its board?
    fn is_heavy(&self) -> bool {
        false
    }

    /// Appends the answers to the first queries of `block`, and says how many. That is all of them,
    /// unless their text is too long or one lacks a route that is promised. `cases` has the
    /// [`detail`](Self::detail) of each.
    fn write(
        &mut self,
        block: &mut Block,
        cases: &[Case],
        searcher: &mut Searcher,
        out: &mut Buffer,
    ) -> usize;
}

/// The writer of the judge's text for `format`.
pub(crate) fn answer_writer(format: Format, level: Level) -> Box<dyn BlockWriter> {
    let Some(problem) = format.described() else {
        return dispatch!(bytes: level, simd => Box::new(a634::RouteLines::new(simd)));
    };
    let writer = TemplateWriter::for_problem(&problem.answers, &problem.statement, level);
    match rings::may_serve(problem) {
        true => Box::new(rings::RingWriter::new(level, writer)),
        false => Box::new(writer),
    }
}
