//! The job of `route --pairs`: many queries on one board, and a record for each.

use std::io::Write;

use super::job::{Job, Pause, Text};
use super::pipeline::Pipeline;
use super::source::Source;
use super::tally::Tally;
use super::writer::Writer;
use crate::block::{Block, Form};
use crate::board::{Board, Cell};
use crate::error::Error;
use crate::input::Lines;
use crate::input::pairs::{RowReader, Top};
use crate::kernel::Level;
use crate::problem::Details;
use crate::problem::record::Records;
use crate::problem::writers::{BlockWriter, TemplateWriter};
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
        records: &Records,
        pipeline: &Pipeline,
        out: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<(), Error> {
        out.write_all(records.header.as_bytes()).map_err(Error::Write)?;
        let top = self.top;
        let job = || AnsweringPairs {
            board,
            writer: TemplateWriter::for_size(&records.template, board.size(), Level::best()),
            rows: RowReader::new(top, board.size()),
            searcher: Searcher::new(),
            pairs: Vec::new(),
            block: Block::new(
                Form::Empty,
                board.size(),
                Some(board.piece().clone()),
                board.landing(),
            ),
        };
        let writer = &mut Writer::new(out, 1, records.template.is_numbered());
        pipeline.run(self.source, &mut job(), job, writer, progress).map(drop)
    }
}

struct AnsweringPairs<'a> {
    board: &'a Board,
    writer: TemplateWriter,
    rows: RowReader,
    searcher: Searcher,
    pairs: Vec<(Cell, Cell)>,
    block: Block,
}

impl AnsweringPairs<'_> {
    /// Appends the records of `pairs`.
    fn write(&mut self, out: &mut Buffer) {
        let Self { board, searcher, block, writer, .. } = self;
        let details = |_| Details { blockers: board.blockers(), ..Details::default() };
        let mut pairs = &self.pairs[..];
        while !pairs.is_empty() {
            block.set_pairs(pairs);
            let mut search = |block: &mut Block, wants| {
                let answers = searcher.search_pairs(board, pairs, wants).iter().enumerate();
                answers.for_each(|(index, answer)| block.found.set(index, answer, wants));
            };
            pairs = &pairs[writer.write_with(block, &mut search, &details, out)..];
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
        let cells = if self.writer.is_heavy() { self.board.size().area() } else { 1 };
        let most = (BATCH * BATCH / cells).clamp(1, BATCH);
        while out.len() < limit {
            self.pairs.clear();
            let read = self.rows.read(text.bytes, &mut text.at, text.last, &mut self.pairs, most);
            self.write(out);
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
