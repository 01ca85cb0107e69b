//! A problem's cases, a [`Block`] at a time: by its plain reader where the text is plain, and by the
//! general reader where that stops. Every job that reads cases gets them here.

use super::job::{Pause, Text};
use super::tally::Tally;
use crate::block::Block;
use crate::board::Landing;
use crate::input::{Reader, Stop};
use crate::kernel::Level;
use crate::problem::readers::{PlainReader, plain_reader};
use crate::problem::writers::{BlockWriter, answer_writer};
use crate::problem::{Case, Format};
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// The most cases that the general reader takes before the plain one is tried again.
const LONGEST_DETOUR: usize = 1024;
/// The most cases of a block of the general reader's. It keeps each as a list too.
const MOST_GENERAL: usize = 128;
/// The most marks of a grid whose memory each of those keeps for the next block.
const MOST_MARKS: usize = 16 << 10;

/// One thread's stages.
pub(crate) struct Blocks {
    format: Format,
    plain: Option<Box<dyn PlainReader>>,
    /// How many cases the general reader takes when the plain one next stops. It doubles while that
    /// gets nowhere, so a file that is odd throughout pays little for the tries.
    detour: usize,
    /// How many of those it still has to take.
    owed: usize,
    /// The most cases of the next block. It is small after one whose answers were too long.
    most: usize,
    /// Where each case of the general reader's block starts and ends in the text.
    spans: Vec<(usize, usize)>,
    /// See `Statement::is_connected`, which is too slow to ask for every block.
    #[cfg(any(test, feature = "cli"))]
    is_connected: Option<bool>,
    batch: Batch,
}

/// A block that has been read, and the stages that answer it.
pub(crate) struct Batch {
    pub block: Block,
    /// The block's cases, as far as the writer needs them. Any others are kept for their memory.
    cases: Vec<Case>,
    /// Does the statement leave the landing rule open?
    has_open_landing: bool,
    searcher: Searcher,
    writer: Box<dyn BlockWriter>,
}

impl Batch {
    /// Appends the answers to the block's first cases, and says how many. That is none only if the
    /// first has no route where one is promised. `landing` counts where the statement leaves it open.
    pub fn answer(&mut self, landing: Landing, out: &mut Buffer) -> usize {
        if self.has_open_landing {
            self.block.landing = landing;
        }
        self.writer.write(&mut self.block, &self.cases, &mut self.searcher, out)
    }
}

impl Blocks {
    /// The stages that give the judge's text for `format`, on the kernel `level`.
    pub fn new(format: Format, level: Level) -> Self {
        Self::with_writer(format, level, answer_writer(format, level))
    }

    pub fn with_writer(format: Format, level: Level, writer: Box<dyn BlockWriter>) -> Self {
        let statement = format.statement();
        let mut block = statement.blank_block();
        block.is_heavy |= writer.is_heavy();
        Self {
            format,
            plain: plain_reader(format, writer.detail(), level),
            detour: 1,
            owed: 0,
            most: usize::MAX,
            spans: Vec::new(),
            #[cfg(any(test, feature = "cli"))]
            is_connected: None,
            batch: Batch {
                block,
                cases: Vec::new(),
                has_open_landing: statement.landing.is_none(),
                searcher: Searcher::with_level(level),
                writer,
            },
        }
    }

    /// The block that was last read.
    #[cfg(test)]
    pub fn batch(&mut self) -> &mut Batch {
        &mut self.batch
    }

    /// Leaves everything to the general reader.
    #[cfg(any(test, fuzzing))]
    pub fn drop_plain_reader(&mut self) {
        self.plain = None;
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Gives `take` each block of `text`. It says how many of the block's cases it has answered, and
    /// whether it has room for more.
    pub fn read(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        mut take: impl FnMut(&mut Batch) -> (usize, bool),
    ) -> Pause {
        loop {
            let (done, has_room) = if self.plain.is_some() && self.owed == 0 {
                let rest = &text.bytes[text.at..];
                let (done, has_room) = match self.read_plain(rest, tally.room()) {
                    (0, _) => (0, true),
                    _ => take(&mut self.batch),
                };
                text.at += self.plain.as_ref().map_or(0, |plain| plain.end(done));
                if done == 0 {
                    self.owed = self.detour;
                    self.detour = LONGEST_DETOUR.min(2 * self.detour);
                } else if done >= 4 {
                    self.detour = 1;
                }
                (done, has_room)
            } else {
                if let Err(pause) = self.read_general(text, tally) {
                    self.detour = 1;
                    self.owed = 0;
                    return pause;
                }
                let (done, has_room) = take(&mut self.batch);
                let Some(last) = done.checked_sub(1) else {
                    return Pause::Stop(no_route(self.spans[0].0));
                };
                text.at = self.spans[last].1;
                self.owed = self.owed.saturating_sub(done);
                (done, has_room)
            };
            let is_cut = done < self.batch.block.len;
            self.most = if is_cut { done + 1 } else { self.most }.saturating_mul(2);
            tally.cases += done as u64;
            if !has_room {
                return Pause::Full;
            }
        }
    }

    /// Reads a block of at most `most` plain cases from the start of `text`. Says how many, and where
    /// their last word ends.
    pub fn read_plain(&mut self, text: &[u8], most: u64) -> (usize, usize) {
        let Batch { block, cases, .. } = &mut self.batch;
        block.clear();
        let Some(plain) = &mut self.plain else { return (0, 0) };
        plain.read(text, usize::try_from(most).unwrap_or(usize::MAX).min(self.most), block, cases);
        let end = plain.end(block.len);
        block.next_text = text[end..].as_ptr().addr();
        (block.len, end)
    }

    /// How many bytes of `text` the block that was just read from it takes, if that is surely valid:
    /// byte for byte as the statement lays it out, and with all that the statement promises.
    #[cfg(any(test, feature = "cli"))]
    pub fn valid_len(&mut self, text: &[u8]) -> Option<usize> {
        use crate::problem::Stance;
        let statement = self.format.statement();
        let Batch { block, searcher, .. } = &mut self.batch;
        // A border is left to the general reader.
        let plain = self.plain.as_ref().filter(|_| block.len > 0 && statement.inside.is_none())?;
        let len = plain.exact_len(text, block)?;
        let has_same_ends =
            || (0..block.len).map(|index| block.ends(index)).any(|(from, to)| from == to);
        if statement.same_ends == Stance::Excluded && has_same_ends() {
            return None;
        }
        let Some(promise) = statement.promise() else { return Some(len) };
        if statement.has_bare_boards()
            && *self.is_connected.get_or_insert_with(|| statement.is_connected())
        {
            return Some(len);
        }
        searcher.search_block(block, promise);
        (block.found.count_kept(block.len, promise) == block.len).then_some(len)
    }

    /// Reads a block of at least one case. `text` and `tally` move only if there is none: past blank
    /// lines, and the line that ends the cases.
    fn read_general(&mut self, text: &mut Text<'_>, tally: &mut Tally) -> Result<(), Pause> {
        let problem = self.format.problem();
        let Batch { block, cases, .. } = &mut self.batch;
        let most = if self.owed == 0 { self.most } else { self.owed.min(self.most) };
        let mut reader = Reader::new(text.bytes, text.at, text.last);
        let mut ahead = tally.clone();
        block.clear();
        // The first case keeps its memory, since a large board is mostly alone in its block. One more
        // than the last block took may have been read in part.
        for case in cases.iter_mut().take(self.spans.len() + 1).skip(1) {
            if case.board.is_bulky() || case.marks.capacity() > MOST_MARKS {
                *case = problem.statement().blank_case();
            }
        }
        self.spans.clear();
        while block.len < most.min(MOST_GENERAL) && !block.is_full() {
            if cases.len() == block.len {
                cases.push(problem.statement().blank_case());
            }
            let case = &mut cases[block.len];
            let start = ahead.find_case(&mut reader).map_err(Pause::Stop).and_then(|found| {
                let start = found.then_some(reader.at()).ok_or(Pause::End)?;
                reader.case(|reader| problem.read(reader, case)).map_err(Pause::Stop)?;
                Ok(start)
            });
            match start {
                Ok(start) => self.spans.push((start, reader.done)),
                Err(pause) if block.len == 0 => {
                    text.at = reader.done;
                    *tally = ahead;
                    return Err(pause);
                }
                Err(_) => break,
            }
            block.push(&case.board, case.from, case.to);
            ahead.cases += 1;
        }
        Ok(())
    }
}

/// The complaint about the case at `start`, which has no route where one is promised.
fn no_route(start: usize) -> Stop {
    Stop::invalid(start..start + 1, "this case has no route", "one, as the statement promises")
}
