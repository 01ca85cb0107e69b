//! A problem's cases, a block at a time: by its accelerator where the text is plain, and by the
//! general reader where that stops. Every job that reads cases gets them here.

use super::job::{Pause, Text};
use super::tally::Tally;
use crate::board::Landing;
use crate::board::answer::{Answer, Wants};
use crate::input::{Lines, Reader, Stop};
use crate::kernel::Level;
use crate::problem::{Accelerator, Case, CaseNumber, Format, Stance, Statement};
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// The most cases that the general reader takes before the accelerator is tried again.
const LONGEST_DETOUR: usize = 1024;
/// A block of the general reader's ends at this many cases, or once their boards have this many
/// cells: an answer may be as large as its board.
const MOST_CASES: usize = 64;
const MOST_CELLS: usize = 1 << 16;

/// One thread's reader of cases.
pub(crate) struct Blocks {
    accelerator: Option<Box<dyn Accelerator>>,
    general: General,
    /// How many cases the general reader takes when the accelerator next stops. It doubles while
    /// that gets nowhere, so a file that is odd throughout pays little for the tries.
    detour: usize,
    /// How many of those it still has to take.
    owed: usize,
}

/// Some cases in a row.
pub(crate) enum Block<'a> {
    /// In an accelerator's own form.
    Plain(&'a mut dyn Accelerator),
    General(&'a mut General),
}

/// A block as [`Case`]s.
pub(crate) struct General {
    format: Format,
    /// The block is the first `spans.len()`. The others are kept for their memory.
    cases: Vec<Case>,
    /// Where each case starts and ends in the text.
    spans: Vec<(usize, usize)>,
    searcher: Searcher,
    answers: Vec<u8>,
}

impl Blocks {
    /// A reader of `format` on the kernel `level`. With `None` it uses no accelerator.
    pub fn new(format: Format, level: Option<Level>) -> Self {
        let general = General {
            format,
            cases: Vec::new(),
            spans: Vec::new(),
            searcher: level.map_or_else(Searcher::new, Searcher::with_level),
            answers: Vec::new(),
        };
        let accelerator = level.and_then(|level| format.problem().accelerator(level));
        Self { accelerator, general, detour: 1, owed: 0 }
    }

    pub fn format(&self) -> Format {
        self.general.format
    }

    pub fn guess_start(&self, lines: &mut Lines<'_>) -> Option<usize> {
        self.format().problem().guess_start(lines)
    }

    /// Gives `take` each block of `text`, with the number of cases that `tally` has before it.
    ///
    /// `take` says how many of the block's cases it has done with, and whether it has room for
    /// more. It does none only if the first has no route where one is promised.
    pub fn read(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        mut take: impl FnMut(Block<'_>, u64) -> (usize, bool),
    ) -> Pause {
        loop {
            let room = usize::try_from(tally.room()).unwrap_or(usize::MAX);
            let (done, has_room) = match &mut self.accelerator {
                Some(accelerator) if self.owed == 0 => {
                    let (done, has_room) = match accelerator.read(&text.bytes[text.at..], room) {
                        0 => (0, true),
                        _ => take(Block::Plain(&mut **accelerator), tally.cases),
                    };
                    text.at += accelerator.end(done);
                    if done == 0 {
                        self.owed = self.detour;
                        self.detour = LONGEST_DETOUR.min(2 * self.detour);
                    } else if done >= 4 {
                        self.detour = 1;
                    }
                    (done, has_room)
                }
                _ => {
                    let most = if self.owed == 0 { MOST_CASES } else { self.owed.min(MOST_CASES) };
                    if let Err(pause) = self.general.read(text, tally, most) {
                        self.detour = 1;
                        self.owed = 0;
                        return pause;
                    }
                    let (done, has_room) = take(Block::General(&mut self.general), tally.cases);
                    let Some(last) = done.checked_sub(1) else {
                        return Pause::Stop(no_route(self.general.spans[0].0));
                    };
                    text.at = self.general.spans[last].1;
                    self.owed = self.owed.saturating_sub(done);
                    (done, has_room)
                }
            };
            tally.cases += done as u64;
            if !has_room {
                return Pause::Full;
            }
        }
    }
}

/// The complaint about the case at `start`, which has no route where one is promised.
fn no_route(start: usize) -> Stop {
    Stop::invalid(start..start + 1, "this case has no route", "one, as the statement promises")
}

/// What must be searched for to hold a case to the promise of a route, if `statement` makes one.
pub(crate) fn promise_wants(statement: &Statement) -> Option<Wants> {
    let wants = Wants { moves: statement.has_end(), table: statement.asks.table, ..Wants::MOVES };
    (statement.no_route == Stance::Excluded).then_some(wants)
}

/// Does `answer`, which has the [`promise_wants`], break that promise?
pub(crate) fn lacks_promised_route(statement: &Statement, answer: &Answer) -> bool {
    promise_wants(statement).is_some_and(|wants| {
        (wants.moves && answer.moves.is_none()) || (wants.table && answer.table.contains(&None))
    })
}

impl Block<'_> {
    /// Appends the answers to the block's first cases, which follow `before` others in the tally,
    /// and says how many. `landing` counts only where the statement leaves the rule open.
    pub fn answer(&mut self, landing: Landing, before: u64, out: &mut Buffer) -> usize {
        let general = match self {
            Self::Plain(accelerator) => return accelerator.answer(landing, out),
            Self::General(general) => general,
        };
        let problem = general.format.problem();
        let mut text = std::mem::take(&mut general.answers);
        let mut done = 0;
        for (case, answer) in general.search(landing, problem.statement().asks) {
            problem.write_answer(case, CaseNumber::InChunk(before + done), answer, &mut text);
            done += 1;
        }
        out.push(&text);
        text.clear();
        general.answers = text;
        done as usize
    }
}

impl General {
    #[cfg(feature = "cli")]
    pub fn cases(&self) -> &[Case] {
        &self.cases[..self.spans.len()]
    }

    /// The block's cases with their answers, as far as one that lacks a promised route.
    pub fn search(
        &mut self,
        landing: Landing,
        wants: Wants,
    ) -> impl Iterator<Item = (&Case, &Answer)> {
        let format = self.format;
        let statement = format.statement();
        let cases = &mut self.cases[..self.spans.len()];
        for case in &mut *cases {
            case.board.set_landing(statement.landing.unwrap_or(landing));
        }
        let needed = promise_wants(statement).unwrap_or(wants);
        let wants = Wants { moves: wants.moves || needed.moves, ..wants };
        let answers = self.searcher.search(cases, wants);
        cases.iter().zip(answers).take_while(move |(_, it)| !lacks_promised_route(statement, it))
    }

    /// Reads up to `most` cases, and at least one. `text` and `tally` move only if there is none:
    /// past blank lines, and the line that ends the cases.
    fn read(&mut self, text: &mut Text<'_>, tally: &mut Tally, most: usize) -> Result<(), Pause> {
        let problem = self.format.problem();
        let mut reader = Reader::new(text.bytes, text.at, text.last);
        let mut ahead = tally.clone();
        let mut cells = 0;
        self.spans.clear();
        while self.spans.len() < most && cells < MOST_CELLS {
            if self.cases.len() == self.spans.len() {
                self.cases.push(problem.statement().blank_case());
            }
            let case = &mut self.cases[self.spans.len()];
            let start = ahead.find_case(&mut reader).map_err(Pause::Stop).and_then(|found| {
                let start = found.then_some(reader.at()).ok_or(Pause::End)?;
                reader.case(|reader| problem.read(reader, case)).map_err(Pause::Stop)?;
                Ok(start)
            });
            match start {
                Ok(start) => self.spans.push((start, reader.done())),
                Err(pause) if self.spans.is_empty() => {
                    text.at = reader.done();
                    *tally = ahead;
                    return Err(pause);
                }
                Err(_) => break,
            }
            cells += case.size().area();
            ahead.cases += 1;
        }
        Ok(())
    }
}
