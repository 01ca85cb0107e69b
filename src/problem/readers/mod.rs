//! The first stage: from *plain* text to a [`Block`].
//!
//! Text is plain if it is as a program prints it, give or take some blanks. These readers check
//! every byte, but explain nothing. Each takes the cases at the start of a text for as long as they
//! are plain and well formed, and leaves the first that is not to the general reader,
//! [`Problem::read`](super::text::Problem::read). What it takes, that reader would read as the same cases.
//!
//! | reader | serves |
//! |---|---|
//! | `cells` | a case that is one cell or two, below 100 |
//! | `lists` | two cells and a counted list of blockers, on a small board |
//! | `squares` | a634 |
//! | `words` | any template, a word at a time; a grid's `rows` go a vector at a time |
//!
//! The first three share `tokens`, which turns 64 bytes of text at a time into a byte for each word.

mod alphabet;
mod cells;
mod exact;
mod gather;
mod layout;
mod lists;
mod rows;
mod squares;
mod tokens;
mod wide;
mod words;

pub(super) use self::layout::Layout;
use super::case::Case;
use super::format::Format;
use crate::block::{Block, Form};
use crate::kernel::{Level, dispatch};

pub(crate) trait PlainReader: Send {
    /// Fills `block`, which is empty, with at most `most` cases from the start of `text`. It stays
    /// empty if the first is not plain. `cases` gets the [`Detail`] that the reader was made for.
    ///
    /// The size of a block may follow that of the cases before it, so two readers need not cut one
    /// text alike.
    fn read(&mut self, text: &[u8], most: usize, block: &mut Block, cases: &mut Vec<Case>);

    /// Where the first `cases` cases of the block end in that text: just after their last word, or
    /// at 0 if there are none.
    fn end(&self, cases: usize) -> usize;

    /// How many bytes at the start of that text are the block's cases, if they are byte for byte as
    /// the statement lays them out, and each number of blockers is within its limits.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    fn exact_len(&self, text: &[u8], block: &Block) -> Option<usize>;
}

/// What a job needs of each case, beside what its block holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    None,
    /// The numbers that its text gave.
    Numbers,
    /// Those, and its blockers as a list.
    Blockers,
}

/// The fastest reader that the facts of `format` allow, if there is one.
pub(crate) fn plain_reader(
    format: Format,
    detail: Detail,
    level: Level,
) -> Option<Box<dyn PlainReader>> {
    let statement = format.statement();
    if format.described().is_none() {
        let allowed = statement.blockers.clone();
        return (detail == Detail::None).then(
            || dispatch!(bytes: level, simd => Box::new(squares::SquareReader::new(simd, allowed)) as _),
        );
    }
    let layout = format.layout()?;
    if detail == Detail::None
        && let Some(head) = layout.head()
    {
        if statement.form() == Form::Empty {
            return Some(
                dispatch!(bytes: level, simd => Box::new(cells::CellReader::new(simd, head))),
            );
        } else if let Some(slots) = lists::SlotTables::new(statement).filter(|_| head.has_list()) {
            let allowed = statement.blockers.clone();
            return Some(
                dispatch!(bytes: level, simd => Box::new(lists::ListReader::new(simd, head, slots, allowed))),
            );
        }
    }
    let lacks_list = detail == Detail::Blockers && statement.grid.is_some();
    (!lacks_list).then(|| Box::new(words::WordReader::new(layout, detail, level)) as _)
}
