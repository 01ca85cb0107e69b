//! What a problem offers every job that reads many of its cases: solving, checking, validating and
//! writing records.

use crate::board::{Cell, Landing};
use crate::text::buffer::Buffer;

/// Reads plain text a block at a time, and answers questions about the block that it last read.
///
/// It checks every byte, but explains nothing. It takes the cases at the start of a text for as
/// long as they are plain and well formed, and leaves the first that is not to the general reader.
/// What it takes, that reader would read as the same cases. For `p1747`, a case is one horse.
pub(crate) trait Accelerator: Send {
    /// Reads a block of at most `most` cases from the start of `text`, and says how many. It is 0
    /// if the first case is not plain, or is longer than a block.
    ///
    /// The size of a block may follow that of the cases and answers before it, so two accelerators
    /// need not cut one text alike.
    fn read(&mut self, text: &[u8], most: usize) -> usize;

    /// Where the first `cases` cases of the block end in that text: just after their last word, or
    /// at 0 if there are none.
    fn end(&self, cases: usize) -> usize;

    /// Appends the answers to the block's first cases, and says how many. That is all of them
    /// unless their answers would take too much memory, and at least one of a block that has any.
    ///
    /// It may be called again with the other landing rule, and then answers as many.
    fn answer(&mut self, landing: Landing, out: &mut Buffer) -> usize;

    /// Appends the ends and the distance of every case of the block. No route is listed or counted.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    fn measure(&mut self, landing: Landing, out: &mut Vec<Measured>);

    /// Has every case of the block a cell of its own for its start, its end and each blocker?
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    fn is_tidy(&mut self) -> bool;

    /// Is the block, with the line break after it, byte for byte how the statement lays its cases
    /// out, and is every number of blockers within the statement's limits?
    ///
    /// `text` is what [`read`](Self::read) was given. The answer is no unless it starts with the
    /// first byte of a case, so the next block starts one byte past this one's [`end`](Self::end).
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    fn is_exact(&mut self, text: &[u8]) -> bool;
}

/// A case's ends, counted from 0, and the length of its shortest routes if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Measured {
    pub from: Cell,
    pub to: Cell,
    pub moves: Option<u32>,
}
