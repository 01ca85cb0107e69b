//! Checking a whole input: sheets of our answers are compared with the output as bytes.
//!
//! An answer is passed only if the next one is also our bytes, since an answer may go on after it
//! has matched ours. So the marker is given each case that differs, the one before it, and the last
//! of each sheet:
//!
//! ```text
//! ours      8  9  4  7  5  6  3 │ 2  …
//! output    8  9  4  1  5  6  3 │ 2  …
//!           ╰──╯  ↑  ↑  ╰──╯  ↑
//!          passed marked passed marked
//! ```

use std::io;
use std::ops::ControlFlow;

use super::marker::Marker;
use super::marks::Marks;
use super::sheet::{Answering, Seam, Sheet};
use crate::batch::{Input, Pipeline, Sink, Source, Stretch};
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::input::{Reader, Stream};
use crate::judge::layout::common_prefix;
use crate::kernel::Kernel;
use crate::problem::{Accelerator, Case, fill_in_numbers};

/// Marks outputs against the cases that are left in `source`, reading all of them once.
pub(crate) fn check<const N: usize>(
    rules: Rules,
    pipeline: &Pipeline,
    source: Source<'_>,
    mut markers: [Marker<'_>; N],
    progress: &dyn Fn(u64),
) -> Result<[Marks; N], Error> {
    let level = Kernel::best().level();
    let another = || Answering::new(rules, level);
    let mut comparer = Comparer { rules, markers: &mut markers, accelerator: None };
    pipeline.run(source, &mut another(), another, &mut comparer, progress)?;
    let marks: Vec<_> = markers.into_iter().map(Marker::finish).collect::<Result<_, _>>()?;
    Ok(marks.try_into().expect("each marker has its marks"))
}

/// Marks one `output` against the whole of `input`, which errors call `name`, on every core.
pub(crate) fn check_stream(
    rules: Rules,
    name: &str,
    input: Stream<'_>,
    output: Marker<'_>,
) -> Result<Marks, Error> {
    let source = Input::open(name.as_bytes(), input, Some(rules.format))?.source;
    check(rules, &Pipeline::new(None), source, [output], &|_| ()).map(|[marks]| marks)
}

struct Comparer<'a, 'b> {
    rules: Rules,
    markers: &'a mut [Marker<'b>],
    /// To skip to a case quickly. It is made when it is first needed.
    accelerator: Option<Option<Box<dyn Accelerator>>>,
}

impl Sink<Sheet> for Comparer<'_, '_> {
    fn take(
        &mut self,
        sheet: &mut Sheet,
        stretch: Stretch<'_, '_>,
    ) -> Result<ControlFlow<()>, Error> {
        let statement = self.rules.statement();
        for answers in sheet.answers.iter_mut().filter(|_| statement.numbered) {
            let mut filled = Vec::new();
            let number = |seen| statement.count(stretch.unseen + seen + 1);
            fill_in_numbers(answers.text(), number, &mut filled);
            answers.clear();
            answers.push(&filled);
        }
        for marker in &mut *self.markers {
            let heading = marker.shape.list.as_ref().map(|labels| &labels.heading[..]);
            let seam = Seam::new(heading.unwrap_or_default());
            let cases = stretch.cases as usize;
            let has_seams = heading.is_some() || seam.count(sheet.answers[0].text()) == cases;
            let mut comparison = Comparison {
                rules: self.rules,
                sheet,
                before: stretch.before,
                cases,
                seam: has_seams.then_some(seam),
                reached: [(0, 0); 2],
            };
            let mut rereader = Rereader {
                rules: self.rules,
                accelerator: &mut self.accelerator,
                blocks: &sheet.blocks,
                text: stretch.text.bytes,
                last: stretch.text.last,
                next: (0, stretch.text.at),
            };
            let mut index = 0;
            while index < cases {
                if marker.can_pass() {
                    index += comparison.pass(marker, index)?;
                }
                if index < cases {
                    marker.mark(rereader.case(index)?, comparison.answers_to(index))?;
                    index += 1;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// One sheet beside one output.
struct Comparison<'a> {
    rules: Rules,
    sheet: &'a Sheet,
    /// The cases before the sheet, and in it.
    before: u64,
    cases: usize,
    /// `None` if nothing tells the answers apart. Then all are passed at once, or none.
    seam: Option<Seam>,
    /// For each rule, a case that has been reached and where its answer starts.
    reached: [(usize, usize); 2],
}

impl<'a> Comparison<'a> {
    /// Our answer to the case `index` under each rule, if answers can be told apart.
    fn answers_to(&mut self, index: usize) -> Option<[&'a [u8]; 2]> {
        let mut answers: [&[u8]; 2] = [b""; 2];
        for (rule, answer) in answers.iter_mut().enumerate().take(self.rules.landings().len()) {
            let start = self.start_of(index, rule)?;
            *answer = &self.sheet.answers[rule].text()[start..self.start_of(index + 1, rule)?];
        }
        Some(answers)
    }

    /// Where the answer to the case `index` starts under `rule`. Cases are asked in rising order.
    fn start_of(&mut self, index: usize, rule: usize) -> Option<usize> {
        let seam = self.seam.as_ref()?;
        let all = self.sheet.answers[rule].text();
        let (reached, mut start) = self.reached[rule];
        if index == self.cases {
            return Some(all.len());
        } else if index > reached && index + 1 == self.cases {
            start = seam.starts_backward(&all[..all.len() - 1]).next()?;
        } else if index > reached {
            start += seam.starts(&all[start..]).nth(index - reached - 1)?;
        }
        self.reached[rule] = (index, start);
        Some(start)
    }

    /// Passes the cases from `index` on whose answers are surely ours, and says how many.
    fn pass(&mut self, marker: &mut Marker<'_>, index: usize) -> Result<usize, Error> {
        let rule = marker.best_rule();
        let all = self.sheet.answers[rule].text();
        let (cases, len) = match (self.start_of(index, rule), &self.seam) {
            _ if self.sheet.is_untidy => return Ok(0),
            (None, _) if index == 0 && marker.peek(all.len())? == all => (self.cases, all.len()),
            (None, _) | (_, None) => return Ok(0),
            (Some(start), Some(seam)) => {
                let ours = &all[start..];
                let same = common_prefix(ours, marker.peek(ours.len())?);
                // The case in which the first difference lies, or the last, and the one before it.
                let (reach, back) = match same == ours.len() {
                    true => (self.cases - index - 1, 0),
                    false => (seam.count(&ours[..same]), 1),
                };
                let group = self.rules.statement().group as usize;
                let cases = reach.saturating_sub(back) / group * group;
                let mut starts = seam.starts_backward(&ours[..same.min(ours.len() - 1)]);
                let len = if cases == 0 { 0 } else { starts.nth(reach - cases).expect("a seam") };
                self.reached[rule] = (index + cases, start + len);
                (cases, len)
            }
        };
        let dependent = &self.sheet.dependent;
        let place = |index| dependent.partition_point(|&case| (case as usize) < index);
        let numbers = dependent[place(index)..place(index + cases)].iter();
        let numbers = numbers.map(|&case| self.before + u64::from(case) + 1);
        marker.pass(len, self.rules.statement().count(cases as u64), rule, numbers);
        Ok(cases)
    }
}

/// Reads single cases of a sheet again from the input's text, in rising order.
struct Rereader<'a> {
    rules: Rules,
    accelerator: &'a mut Option<Option<Box<dyn Accelerator>>>,
    blocks: &'a [(usize, usize)],
    text: &'a [u8],
    last: bool,
    /// The case that would be read next, and where it starts.
    next: (usize, usize),
}

impl Rereader<'_> {
    fn case(&mut self, index: usize) -> Result<Case, Error> {
        /// The accelerator reads a whole block, so the general reader is quicker for fewer cases.
        const FEW: usize = 16;
        let problem = self.rules.format.problem();
        let block = self.blocks[self.blocks.partition_point(|&(first, _)| first <= index) - 1];
        let (mut next, mut at) = self.next.max(block);
        while index - next >= FEW
            && let Some(accelerator) =
                self.accelerator.get_or_insert_with(|| problem.accelerator(Kernel::best().level()?))
            && let skipped @ 1.. = accelerator.read(&self.text[at..], index - next)
        {
            next += skipped;
            at += accelerator.end(skipped);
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
