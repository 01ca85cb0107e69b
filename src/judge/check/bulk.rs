//! Checking a whole input: our answers to each chunk are compared with the output as bytes.
//!
//! An answer is passed only if the next one is also our bytes, since an answer may go on after it
//! has matched ours. So the checker is given each case that differs, the one before it, and the last
//! of each chunk:
//!
//! ```text
//! ours      8  9  4  7  5  6  3 │ 2  …
//! output    8  9  4  1  5  6  3 │ 2  …
//!           ╰──╯  ↑  ↑  ╰──╯  ↑
//!          passed checked passed checked
//! ```
//!
//! Where a case may be open, the answers before those are checked too, as far back as `pairing`
//! needs to see that the output is in step.
//!
//! Some answers have several lines and no heading, so nothing tells where each starts. A chunk of
//! those is passed whole or checked whole, and is checked if an open case is near its end.

use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use memchr::memmem;

use super::answers::{Answering, Answers, Separator};
use super::checker::Checker;
use super::line_ends::mend;
use super::pairing::{CHANGES, unconfirmed};
use super::report::Report;
use crate::batch::{Blocks, Input, Pipeline, Sink, Source, Stretch};
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::input::{Reader, Stream};
use crate::judge::layout::common_prefix;
use crate::kernel::Level;
use crate::problem::Case;
use crate::problem::writers::fill_in_numbers;

/// Checks outputs against the cases that are left in `source`, reading all of them once.
pub(crate) fn check<const N: usize>(
    rules: Rules,
    pipeline: &Pipeline,
    source: Source<'_>,
    mut checkers: [Checker<'_>; N],
    progress: &dyn Fn(u64),
) -> Result<[Report; N], Error> {
    let another = || Answering::new(rules, Level::best());
    let mut comparer = Comparer { rules, checkers: &mut checkers, skipper: None };
    pipeline.run(source, &mut another(), another, &mut comparer, progress)?;
    let reports: Vec<_> = checkers.into_iter().map(Checker::finish).collect::<Result<_, _>>()?;
    Ok(reports.try_into().expect("each checker has a report"))
}

/// Checks one `output` against the whole of `input`, which errors call `name`.
pub(crate) fn check_stream(
    rules: Rules,
    pipeline: &Pipeline,
    name: &str,
    input: Stream<'_>,
    output: Checker<'_>,
) -> Result<Report, Error> {
    let source = Input::open(name.as_bytes(), input, Some(rules.format))?.source;
    check(rules, pipeline, source, [output], &|_| ()).map(|[report]| report)
}

/// Checks the file `output`, which a program printed for the file `input`.
pub(crate) fn check_files(
    rules: Rules,
    pipeline: &Pipeline,
    input: &Path,
    output: &Path,
) -> anyhow::Result<Report> {
    let output = Checker::of_bytes(rules, "its output", Box::new(File::open(output)?), false)?;
    Ok(check_stream(rules, pipeline, "its input", Box::new(File::open(input)?), output)?)
}

struct Comparer<'a, 'b> {
    rules: Rules,
    checkers: &'a mut [Checker<'b>],
    /// To skip to a case quickly. It is made when it is first needed.
    skipper: Option<Blocks>,
}

impl Sink<Answers> for Comparer<'_, '_> {
    fn take(
        &mut self,
        chunk: &mut Answers,
        stretch: Stretch<'_, '_>,
    ) -> Result<ControlFlow<()>, Error> {
        let statement = self.rules.statement();
        for text in chunk.texts.iter_mut().filter(|_| statement.numbered) {
            let marked = &mut std::mem::take(text);
            fill_in_numbers(Level::best(), marked, stretch.before, statement.group, text);
        }
        // A template may end its lines with blanks, and the outputs have lost theirs.
        if self.checkers.iter().all(|checker| !checker.exact)
            && memmem::find(chunk.texts[0].text(), b" \n").is_some()
        {
            for text in &mut chunk.texts {
                let len = mend(Level::best(), text.text_mut(), &mut false);
                text.retreat(text.len() - len);
            }
        }
        for checker in &mut *self.checkers {
            let heading = checker.shape.list.as_ref().map(|labels| &labels.heading[..]);
            let separator = Separator::new(heading.unwrap_or_default());
            let cases = stretch.cases as usize;
            let is_separated = heading.is_some() || separator.count(chunk.texts[0].text()) == cases;
            let mut comparison = Comparison {
                rules: self.rules,
                chunk,
                before: stretch.before,
                cases,
                separator: is_separated.then_some(separator),
                reached: [(0, 0); 2],
            };
            let mut rereader = Rereader {
                rules: self.rules,
                skipper: &mut self.skipper,
                blocks: &chunk.blocks,
                text: stretch.text.bytes,
                last: stretch.text.last,
                next: (0, stretch.text.at),
            };
            let mut index = 0;
            // The cases before this one are known to need a check.
            let mut compared = if !is_separated && rereader.ends_open(cases)? { cases } else { 0 };
            while index < cases {
                if index >= compared && checker.can_pass() {
                    let (passed, right) = comparison.pass(checker, index)?;
                    compared = index + right;
                    index += passed;
                }
                if index < cases {
                    checker.check(rereader.case(index)?, comparison.answers_to(index))?;
                    index += 1;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Our answers to a chunk, beside one output.
struct Comparison<'a> {
    rules: Rules,
    chunk: &'a Answers,
    /// The cases before the chunk, and in it.
    before: u64,
    cases: usize,
    /// `None` if nothing tells the answers apart. Then all are passed at once, or none.
    separator: Option<Separator>,
    /// For each rule, a case that has been reached and where its answer starts.
    reached: [(usize, usize); 2],
}

impl<'a> Comparison<'a> {
    /// Our answer to the case `index` under each rule, if answers can be told apart.
    fn answers_to(&mut self, index: usize) -> Option<[&'a [u8]; 2]> {
        let mut answers: [&[u8]; 2] = [b""; 2];
        for (rule, answer) in answers.iter_mut().enumerate().take(self.rules.landings().len()) {
            let start = self.start_of(index, rule)?;
            *answer = &self.chunk.texts[rule].text()[start..self.start_of(index + 1, rule)?];
        }
        Some(answers)
    }

    /// Where the answer to the case `index` starts under `rule`. Cases are asked in rising order.
    fn start_of(&mut self, index: usize, rule: usize) -> Option<usize> {
        let separator = self.separator.as_ref()?;
        let all = self.chunk.texts[rule].text();
        let (reached, mut start) = self.reached[rule];
        if index == self.cases {
            return Some(all.len());
        } else if index > reached && index + 1 == self.cases {
            start = separator.starts_backward(&all[..all.len() - 1]).next()?;
        } else if index > reached {
            start += separator.starts(&all[start..]).nth(index - reached - 1)?;
        }
        self.reached[rule] = (index, start);
        Some(start)
    }

    /// Passes the cases from `index` on whose answers are surely ours. It says how many, and how
    /// many are our bytes: the others of those are to be checked one by one.
    fn pass(&mut self, checker: &mut Checker<'_>, index: usize) -> Result<(usize, usize), Error> {
        let rule = checker.best_rule();
        let all = self.chunk.texts[rule].text();
        let (cases, right, len) = match (self.start_of(index, rule), &self.separator) {
            _ if self.chunk.is_untidy => return Ok((0, 0)),
            (None, _) if index == 0 && checker.peek(all.len())? == all => {
                (self.cases, self.cases, all.len())
            }
            (None, _) | (_, None) => return Ok((0, 0)),
            (Some(start), Some(separator)) => {
                let ours = &all[start..];
                let same = common_prefix(ours, checker.peek(ours.len())?);
                // The case in which the first difference lies, or the last, and the one before it.
                let (reach, back) = match same == ours.len() {
                    true => (self.cases - index - 1, 0),
                    false => (separator.count(&ours[..same]), 1),
                };
                let right = reach.saturating_sub(back);
                let starts = || {
                    let starts = separator.starts_backward(&ours[..same.min(ours.len() - 1)]);
                    starts.chain([0]).skip(reach - right)
                };
                let texts = starts().skip(1).zip(starts()).map(|(start, end)| &ours[start..end]);
                let doubted = if self.rules.has_open_points() { unconfirmed(texts) } else { 0 };
                let group = self.rules.statement().group as usize;
                let cases = (right - doubted) / group * group;
                let len = starts().nth(right - cases).expect("each answer has a start");
                self.reached[rule] = (index + cases, start + len);
                (cases, right, len)
            }
        };
        let dependent = &self.chunk.dependent;
        let place = |index| dependent.partition_point(|&case| (case as usize) < index);
        let numbers = dependent[place(index)..place(index + cases)].iter();
        let numbers = numbers.map(|&case| self.before + u64::from(case) + 1);
        checker.pass(len, self.rules.statement().count(cases as u64), rule, numbers);
        Ok((cases, right))
    }
}

/// Reads single cases of a chunk again from the input's text, in rising order.
struct Rereader<'a> {
    rules: Rules,
    skipper: &'a mut Option<Blocks>,
    blocks: &'a [(usize, usize)],
    text: &'a [u8],
    last: bool,
    /// The case that would be read next, and where it starts.
    next: (usize, usize),
}

impl Rereader<'_> {
    /// Is one of the last of the chunk's `cases` open? Any case may be read after this.
    fn ends_open(&mut self, cases: usize) -> Result<bool, Error> {
        let (rules, start) = (self.rules, self.next);
        let mut is_open = false;
        for index in (cases.saturating_sub(CHANGES)..cases).filter(|_| rules.has_open_points()) {
            is_open = is_open || !rules.is_answered(&self.case(index)?);
        }
        self.next = start;
        Ok(is_open)
    }

    fn case(&mut self, index: usize) -> Result<Case, Error> {
        /// A plain reader takes a whole block, so the general reader is quicker for fewer cases.
        const FEW: usize = 16;
        let problem = self.rules.format.problem();
        let block = self.blocks[self.blocks.partition_point(|&(first, _)| first <= index) - 1];
        let (mut next, mut at) = self.next.max(block);
        while index - next >= FEW
            && let skipper =
                self.skipper.get_or_insert_with(|| Blocks::new(self.rules.format, Level::best()))
            && let (skipped @ 1.., len) =
                skipper.read_plain(&self.text[at..], (index - next) as u64)
        {
            next += skipped;
            at += len;
        }
        let mut reader = Reader::new(self.text, at, self.last);
        let mut case = problem.statement().blank_case();
        for _ in next..=index {
            let found = reader.find_case_or(|reader| problem.claims(reader));
            let read = found.and_then(|_| problem.read(&mut reader, &mut case));
            read.map_err(|_| {
                Error::read("the input", io::Error::other("it changed while it was read"))
            })?;
        }
        self.next = (index + 1, reader.at());
        Ok(case)
    }
}
