//! The job of `route --pairs`: many queries on one board, and a record for each.

use std::io::Write;

use super::job::{Job, Pause, Text};
use super::pipeline::Pipeline;
use super::source::Source;
use super::tally::Tally;
use super::writer::Writer;
use crate::board::{Board, Cell};
use crate::error::Error;
use crate::input::Lines;
use crate::input::pairs::{RowReader, Top};
use crate::problem::CaseNumber;
use crate::problem::record::{Record, RecordWriter};
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// The most pairs that are searched at a time.
const BATCH: usize = 256;

/// A pairs file that has been read up to its first row.
pub(crate) struct Pairs<'a> {
    pub source: Source<'a>,
    pub top: Top,
}

impl<'a> Pairs<'a> {
    pub fn open(mut source: Source<'a>) -> Result<Self, Error> {
        source.expect_text()?;
        let top = source.read(|reader, _| Top::read(reader))?;
        Ok(Self { source, top })
    }

    /// Writes the record of each pair on `board`, under any header that records have.
    pub fn answer(
        self,
        board: &Board,
        records: &RecordWriter,
        pipeline: &Pipeline,
        out: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<(), Error> {
        out.write_all(records.header().as_bytes()).map_err(Error::Write)?;
        let top = self.top;
        let job = || AnsweringPairs {
            board,
            records,
            rows: RowReader::new(top, board.size()),
            searcher: Searcher::new(),
            pairs: Vec::new(),
            record: Vec::new(),
        };
        let writer = &mut Writer::new(out, 1, records.is_numbered());
        pipeline.run(self.source, &mut job(), job, writer, progress).map(drop)
    }
}

struct AnsweringPairs<'a> {
    board: &'a Board,
    records: &'a RecordWriter,
    rows: RowReader,
    searcher: Searcher,
    pairs: Vec<(Cell, Cell)>,
    record: Vec<u8>,
}

impl AnsweringPairs<'_> {
    /// Answers `pairs`, before which the chunk has had so many others.
    fn write(&mut self, before: u64, out: &mut Buffer) {
        let Self { board, records, .. } = *self;
        let answers = self.searcher.search_pairs(board, &self.pairs, records.wants());
        let answers = self.pairs.iter().zip(answers);
        if records.is_brief() {
            return records.write_brief(answers.map(|(&(from, to), it)| (from, to, it.moves)), out);
        }
        for ((&(from, to), answer), before) in answers.zip(before..) {
            let record = Record { number: CaseNumber::InChunk(before), board, from, to, answer };
            self.record.clear();
            records.write(record, &mut self.record);
            out.push(&self.record);
        }
    }
}

impl Job for AnsweringPairs<'_> {
    type Product = Buffer;

    /// Any line is as good a guess as another.
    fn guess_start(&self, _: &mut Lines<'_>) -> Option<usize> {
        None
    }

    fn work(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        out: &mut Buffer,
        limit: usize,
    ) -> Pause {
        // A route, or the list of blockers, may have every cell of the board in it.
        let cells = if self.records.is_brief() { 1 } else { self.board.size().area() };
        let most = (BATCH * BATCH / cells).clamp(1, BATCH);
        while out.len() < limit {
            self.pairs.clear();
            let read = self.rows.read(text.bytes, &mut text.at, text.last, &mut self.pairs, most);
            self.write(tally.cases, out);
            tally.cases += self.pairs.len() as u64;
            match read {
                Err(stop) => return Pause::Stop(stop),
                Ok(()) if self.pairs.len() < most => return Pause::End,
                Ok(()) => {}
            }
        }
        Pause::Full
    }
}
