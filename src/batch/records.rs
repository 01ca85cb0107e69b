//! The job whose product is a record for each case.

use std::io::Write;

use super::blocks::{Block, Blocks};
use super::input::Input;
use super::job::{Job, Pause, Text};
use super::solver::{Solver, Stats};
use super::tally::Tally;
use crate::board::Landing;
use crate::error::Error;
use crate::input::Lines;
use crate::problem::record::{Record, RecordWriter};
use crate::problem::{CaseNumber, Measured};
use crate::text::buffer::Buffer;

impl Solver {
    /// As [`run`](Self::run), but writes a record for each case in place of the judge's text.
    pub(crate) fn write_records(
        &self,
        input: Input<'_>,
        writer: &RecordWriter,
        out: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<Stats, Error> {
        let Some(format) = input.format else { return Ok(Stats::of_empty(&input)) };
        let landing = self.landing;
        // An accelerator tells only a case's ends and its distance.
        let level = self.level.filter(|_| writer.is_brief());
        let another = || Recording {
            blocks: Blocks::new(format, level),
            landing,
            writer,
            measured: Vec::new(),
            text: Vec::new(),
        };
        self.write(input, &mut another(), another, writer.is_numbered(), out, progress)
    }
}

struct Recording<'a> {
    blocks: Blocks,
    landing: Landing,
    writer: &'a RecordWriter,
    measured: Vec<Measured>,
    text: Vec<u8>,
}

impl Job for Recording<'_> {
    type Product = Buffer;

    fn guess_start(&self, lines: &mut Lines<'_>) -> Option<usize> {
        self.blocks.guess_start(lines)
    }

    fn work(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        out: &mut Buffer,
        limit: usize,
    ) -> Pause {
        let Self { landing, writer, .. } = *self;
        self.blocks.read(text, tally, |block, before| {
            let done = match block {
                Block::Plain(accelerator) => {
                    self.measured.clear();
                    accelerator.measure(landing, &mut self.measured);
                    let queries = self.measured.iter().map(|case| (case.from, case.to, case.moves));
                    writer.write_brief(queries, out);
                    self.measured.len()
                }
                Block::General(general) => {
                    let mut done = 0;
                    self.text.clear();
                    for (case, answer) in general.search(landing, writer.wants()) {
                        let record = Record {
                            number: CaseNumber::InChunk(before + done as u64),
                            board: &case.board,
                            from: case.from,
                            to: case.to,
                            answer,
                        };
                        writer.write(record, &mut self.text);
                        done += 1;
                    }
                    out.push(&self.text);
                    done
                }
            };
            (done, out.len() < limit)
        })
    }
}
