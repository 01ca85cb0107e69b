//! The job of `route --pairs`: many queries on one board, and a record for each.

use std::io::Write;
use std::ops::Range;

use super::job::{Job, Pause, Text};
use super::pipeline::Pipeline;
use super::source::Source;
use super::tally::Tally;
use super::writer::Writer;
use crate::block::{Block, Form, NO_ROUTE};
use crate::board::answer::Wants;
use crate::board::{Board, Cell};
use crate::error::Error;
use crate::input::Stop;
use crate::input::pairs::{RowReader, Rows, Top};
use crate::kernel::Level;
use crate::problem::Details;
use crate::problem::readers::Detail;
use crate::problem::record::Records;
use crate::problem::writers::{BlockWriter, TemplateWriter};
use crate::search::{PAIRS, Searcher};
use crate::text::buffer::Buffer;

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
        level: Level,
        pipeline: &Pipeline,
        out: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<(), Error> {
        out.write_all(records.header.as_bytes()).map_err(Error::Write)?;
        let top = self.top;
        let block =
            |form| Block::new(form, board.size(), Some(board.piece().clone()), board.landing());
        let job = || AnsweringPairs {
            board,
            reader: RowReader::new(top, board.size(), level),
            rows: Rows::default(),
            most: PAIRS,
            searcher: Searcher::with_level(level),
            writer: TemplateWriter::for_size(&records.template, board.size(), level),
            block: block(Form::Empty),
            own: top.has_blockers().then(|| OwnBoards {
                board: board.clone(),
                block: block(Form::of(board.size())),
                lists: Vec::new(),
            }),
        };
        let writer = &mut Writer::new(out, 1, records.template.is_numbered().then_some(level));
        pipeline.run(self.source, &mut job(), job, writer, progress).map(drop)
    }
}

struct AnsweringPairs<'a> {
    board: &'a Board,
    reader: RowReader,
    rows: Rows,
    /// How many rows are read at a time. They are few while their records are long.
    most: usize,
    searcher: Searcher,
    writer: TemplateWriter,
    /// For the rows that are on the board as it is.
    block: Block,
    own: Option<OwnBoards>,
}

/// The memory for rows that have blockers of their own.
struct OwnBoards {
    /// The board, with the blockers of the last row after its own.
    board: Board,
    block: Block,
    /// Those blockers for each query of the block, if records list them.
    lists: Vec<Vec<Cell>>,
}

impl AnsweringPairs<'_> {
    /// Reads up to `most` rows in place of the last.
    fn read(&mut self, text: &mut Text<'_>, most: usize) -> Result<(), Stop> {
        self.reader.read(text.bytes, &mut text.at, text.last, &mut self.rows, most)
    }

    /// Appends the records of some rows from the `first` on, and says how many.
    fn write(&mut self, first: usize, out: &mut Buffer, limit: usize) -> usize {
        let Self { board, ref rows, ref mut searcher, ref mut writer, .. } = *self;
        let rest = first..rows.pairs.len();
        let Some(OwnBoards { board: own, block, lists }) = &mut self.own else {
            return self.write_shared(rest, out, limit);
        };
        // A row that adds no blocker can use the board's tables. That pays on a large board.
        let is_large = block.form == Form::Rows;
        let is_shared = |row: &usize| is_large && rows.blockers(*row).is_empty();
        if let Some(last) = rest.clone().take_while(is_shared).last() {
            return self.write_shared(first..last + 1, out, limit);
        }

        let are_listed = writer.detail() == Detail::Blockers;
        block.clear();
        lists.clear();
        for row in rest.take_while(|row| !is_shared(row)).take(block.capacity(board.size())) {
            let blockers = own.blockers_mut();
            blockers.truncate(board.blockers().len());
            blockers.extend_from_slice(rows.blockers(row));
            if are_listed {
                lists.push(blockers.clone());
            }
            block.push(own, rows.pairs[row].0, rows.pairs[row].1);
        }
        let blockers = |index: usize| lists.get(index).map_or(&[][..], Vec::as_slice);
        let details = |index| Details { blockers: blockers(index), ..Details::default() };
        writer.write_with(
            block,
            &mut |block, wants| searcher.search_block(block, wants),
            &details,
            out,
        )
    }

    /// The same for some of `rows` that are on the board as it is.
    fn write_shared(&mut self, rows: Range<usize>, out: &mut Buffer, limit: usize) -> usize {
        let Self { board, searcher, block, writer, .. } = self;
        let pairs = &self.rows.pairs[rows];
        let (moves, answers) = match writer.wants() == Wants::MOVES {
            true => (searcher.moves_of_pairs(board, pairs), &[][..]),
            false => (&[][..], searcher.search_pairs(board, pairs, writer.wants())),
        };
        let len = moves.len() + answers.len();
        let details = |_| Details { blockers: board.blockers(), ..Details::default() };
        let mut done = 0;
        while done < len && out.len() < limit {
            block.set_pairs(&pairs[done..len]);
            let mut copy = |Block { found, len, .. }: &mut Block, wants| {
                for (index, moves) in moves.iter().skip(done).take(*len).enumerate() {
                    found.moves[index] = moves.unwrap_or(NO_ROUTE);
                }
                for (index, answer) in answers.iter().skip(done).take(*len).enumerate() {
                    found.set(index, answer, wants);
                }
            };
            done += writer.write_with(block, &mut copy, &details, out);
        }
        done
    }
}

impl Job for AnsweringPairs<'_> {
    type Product = Buffer;

    fn work(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        out: &mut Buffer,
        limit: usize,
    ) -> Pause {
        while out.len() < limit {
            let (start, most) = (text.at, self.most);
            let read = self.read(text, most);
            let mut done = 0;
            while done < self.rows.pairs.len() && out.len() < limit {
                done += self.write(done, out, limit);
            }
            tally.cases += done as u64;
            if done < self.rows.pairs.len() {
                // To find where the rows that were answered end.
                text.at = start;
                _ = self.read(text, done);
                self.most = done;
                break;
            }
            self.most = PAIRS.min(2 * most);
            match read {
                Err(stop) => return Pause::Stop(stop),
                Ok(()) if done < most => return Pause::End,
                Ok(()) => {}
            }
        }
        Pause::Full
    }
}
