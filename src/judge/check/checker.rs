//! Checking one output, an answer at a time.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::mem;

use super::expected::Expected;
use super::line_ends::BareLineEnds;
use super::pairing::{Lookahead, Window};
use super::reason;
use super::report::{Log, Report, Verdict};
use super::shape::{Fit, Shape};
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::input::{Feed, Stream, decode};
use crate::judge::layout::{first_line, misfit, quote};
use crate::kernel::Level;
use crate::problem::Case;

/// How much longer than twice ours an answer may be, and still be seen whole.
const SLACK: usize = 1 << 18;
/// What is looked at first after an answer's own length. It nearly always settles the matter.
const GLANCE: usize = 1 << 10;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// An output, and its report so far under each landing rule.
pub(crate) struct Checker<'a> {
    rules: Rules,
    output: Output<'a>,
    pub(super) exact: bool,
    pub(super) shape: Shape,
    reports: Vec<Report>,
    /// The cases that have been given and not yet checked. The first of them is open.
    queue: VecDeque<Expected>,
    /// The start of a group of cases.
    partial: Option<Expected>,
    /// How far into `queue` the search for the end of its first answer has looked.
    lookahead: Lookahead,
}

struct Output<'a> {
    name: String,
    feed: Feed<'a>,
}

/// Checks what a program printed, and forgives what a judge forgives.
pub(crate) fn check_text(rules: Rules, cases: &[Case], output: &[u8]) -> Report {
    let check = || {
        let mut checker = Checker::of_bytes(rules, "the output", Box::new(output), false)?;
        cases.iter().try_for_each(|case| checker.check(case.clone(), None))?;
        checker.finish()
    };
    check().expect("memory can be read")
}

impl<'a> Checker<'a> {
    /// Opens `stream`, a file that may be compressed or in UTF-16. `name` must be safe to print.
    /// With `exact`, no difference of spacing is forgiven.
    pub fn new(rules: Rules, name: &str, stream: Stream<'a>, exact: bool) -> Result<Self, Error> {
        let failed = |error| Error::read(name, error);
        let mut stream = BufReader::new(stream);
        let is_utf16 = matches!(stream.fill_buf().map_err(failed)?, [0xff | 0xfe, ..]);
        let (text, _) = decode(Box::new(stream)).map_err(failed)?;
        // Decoding drops the mark of UTF-16, which `exact` does not forgive.
        let mark = if is_utf16 { BOM } else { b"" };
        Self::of_bytes(rules, name, Box::new(mark.chain(text)), exact)
    }

    /// The same for what a program printed, which no judge would unpack.
    pub fn of_bytes(
        rules: Rules,
        name: &str,
        mut text: Stream<'a>,
        exact: bool,
    ) -> Result<Self, Error> {
        if !exact {
            text = Box::new(BareLineEnds::new(text, Level::best()));
        }
        let mut output = Output { name: name.to_owned(), feed: Feed::new(text) };
        let has_bom = output.peek(BOM.len())? == BOM;
        if has_bom {
            output.feed.consume(BOM.len());
        }
        let mut reports = Vec::from_iter(rules.landings().iter().map(|_| Report::default()));
        for report in reports.iter_mut().filter(|_| exact && has_bom) {
            let reason = || "the output starts with a byte order mark".to_owned();
            report.add(1, Verdict::Misformatted, reason);
        }
        Ok(Self {
            rules,
            output,
            exact,
            shape: Shape::new(rules),
            reports,
            queue: VecDeque::new(),
            partial: None,
            lookahead: Lookahead::default(),
        })
    }

    /// Keeps every remark, in [`Report::all`].
    pub fn keep_all(&mut self) {
        self.reports.iter_mut().for_each(|report| report.all = Some(Log::of(&report.remarks)));
    }

    /// Checks the answer to the input's next case, now or when it has seen enough of those after.
    /// Our answers to it under each rule may be `known`.
    pub(super) fn check(&mut self, case: Case, known: Option<[&[u8]; 2]>) -> Result<(), Error> {
        let rules = self.rules;
        let number = self.reports[0].cases + self.queue.len() as u64 + 1;
        let mut expected = self.partial.take().unwrap_or_else(|| Expected::new(rules, number));
        expected.push(rules, case, known);
        if (expected.cases.len() as u64) < rules.statement().group {
            self.partial = Some(expected);
            return Ok(());
        }
        self.queue.push_back(expected);
        self.check_queue(false)
    }

    /// Checks what is left, and gives the report under the landing rule that suits the output best.
    pub(super) fn finish(mut self) -> Result<Report, Error> {
        self.check_queue(true)?;
        let has_spaces = self.output.skip_spaces()?;
        let rest = self.output.peek(GLANCE)?;
        for report in &mut self.reports {
            let last = report.cases.max(1);
            if !rest.is_empty() {
                let line = quote(first_line(rest).trim_ascii_end());
                let reason = || format!("the output goes on after the last answer: {line}");
                report.add(last, Verdict::Wrong, reason);
            } else if has_spaces && self.exact {
                report.add(last, Verdict::Misformatted, || "blanks follow the last answer".into());
            }
        }
        let tells = self.reports.iter().any(|it| it.demerits() != self.reports[0].demerits());
        let rule = self.best_rule();
        let landing = tells.then_some(self.rules.landings()[rule]);
        Ok(Report { landing, ..self.reports.swap_remove(rule) })
    }

    /// May the next answers be [passed](Self::pass) if they are our bytes?
    pub(super) fn can_pass(&self) -> bool {
        self.queue.is_empty() && self.partial.is_none()
    }

    /// Which of the [`Rules::landings`] suits the output best so far.
    pub(super) fn best_rule(&self) -> usize {
        (0..self.reports.len()).min_by_key(|&rule| self.reports[rule].demerits()).unwrap_or(0)
    }

    /// The next `len` bytes of the output. There are fewer only where it ends.
    pub(super) fn peek(&mut self, len: usize) -> Result<&[u8], Error> {
        self.output.peek(len)
    }

    /// Passes `len` bytes that are our answers to `cases` cases under `rule`. The cases numbered
    /// `dependent` are tidy and have another answer under the other rule, so there they are wrong.
    pub(super) fn pass(
        &mut self,
        len: usize,
        cases: u64,
        rule: usize,
        dependent: impl ExactSizeIterator<Item = u64> + Clone,
    ) {
        self.output.feed.consume(len);
        for (other, report) in self.reports.iter_mut().enumerate() {
            report.cases += cases;
            report.landing_dependent += dependent.len() as u64;
            for case in dependent.clone().take_while(|_| other != rule) {
                report.add(case, Verdict::Wrong, || needs_other_rule(self.rules, other, rule));
            }
        }
    }

    /// Checks the cases whose answers can be told apart. With `ended`, no more cases will come.
    fn check_queue(&mut self, ended: bool) -> Result<(), Error> {
        while let Some(first) = self.queue.front() {
            if !first.is_open() {
                let len = self.output.length(0, first, &self.shape)?;
                self.check_first(len)?;
            } else if let Some(lengths) = self.pair(ended)? {
                lengths.into_iter().try_for_each(|len| self.check_first(len))?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// The lengths of the open answer that is next and of some after it, unless it is too soon.
    fn pair(&mut self, ended: bool) -> Result<Option<Vec<usize>>, Error> {
        let Self { lookahead, shape, output, .. } = self;
        while !lookahead.is_full()
            && let Some(next) = self.queue.get(lookahead.lengths.len())
        {
            let len = output.length(lookahead.at, next, shape)?;
            lookahead.push(shape, output.peek(lookahead.at + len + GLANCE)?, len, next);
            if let Some(lengths) = lookahead.confirmed().map(<[_]>::to_vec) {
                *lookahead = Lookahead::default();
                return Ok(Some(lengths));
            }
        }
        if !lookahead.is_full() && !ended {
            return Ok(None);
        }
        let is_end = ended && lookahead.lengths.len() == self.queue.len();
        let Lookahead { lengths, at, ours, .. } = mem::take(lookahead);
        let text = output.peek(at.max(2 * ours) + SLACK)?;
        let cases = &self.queue.make_contiguous()[..lengths.len()];
        let fewest = self.reports.iter().map(|report| report.wrong).min();
        let is_followed = |&rule: &usize| Some(self.reports[rule].wrong) == fewest;
        let rules = Vec::from_iter((0..self.reports.len()).filter(is_followed));
        let mut lengths = Window { shape, cases, text, is_end }.pair(lengths, &rules);
        if !is_end {
            // Too few answers are in view to confirm the later ones.
            lengths.truncate(cases.len().div_ceil(2));
        }
        Ok(Some(lengths))
    }

    /// Checks the first case of the queue, whose answer is the next `len` bytes.
    fn check_first(&mut self, len: usize) -> Result<(), Error> {
        let Self { rules, exact, ref shape, .. } = *self;
        let expected = self.queue.pop_front().expect("a case is queued");
        let text = self.output.peek(len + GLANCE)?;
        let given = &text[..len];
        for (rule, report) in self.reports.iter_mut().enumerate() {
            report.cases += 1;
            report.landing_dependent += u64::from(expected.depends_on_landing());
            let mut add = |verdict, reason: &dyn Fn() -> String| {
                report.add(expected.number, verdict, reason);
            };
            // An open answer that only starts as ours does is not ours.
            let found = shape.find(text, &expected, rule).filter(|found| found.len == len);
            match (found.map(|found| (found.fit, found.answer)), expected.excuse(rule, given)) {
                (Some((Fit::Bytes, _)), _) => {}
                (Some((Fit::Lines, _)), _) if !exact => {}
                (Some((Fit::Words, _)) | None, Some(silence)) => add(Verdict::Unspecified, &|| {
                    let ours = quote(first_line(&expected.answers[rule]));
                    format!("{silence}, and the statement is silent on that; ours is {ours}")
                }),
                (Some((_, answer)), _) if exact => {
                    add(Verdict::Misformatted, &|| misfit(text, &answer).1);
                }
                (Some((_, answer)), _) => add(Verdict::Misformatted, &|| {
                    misfit(&shape.tidy(text, &answer), &shape.tidy(&answer, &answer)).1
                }),
                (None, None) => add(Verdict::Wrong, &|| why(rules, shape, rule, &expected, given)),
            }
        }
        self.output.feed.consume(len);
        Ok(())
    }
}

impl Output<'_> {
    fn peek(&mut self, len: usize) -> Result<&[u8], Error> {
        self.feed.peek(len).map_err(|error| Error::read(&self.name, error))
    }

    /// The length of the answer to `expected` that starts `at` bytes on, going by its shape.
    fn length(&mut self, at: usize, expected: &Expected, shape: &Shape) -> Result<usize, Error> {
        let ours = expected.size();
        let len = shape.length(&self.peek(at + ours + GLANCE)?[at..], expected);
        if len < ours + GLANCE / 2 {
            return Ok(len);
        }
        Ok(shape.length(&self.peek(at + 2 * ours + SLACK)?[at..], expected))
    }

    /// Passes spaces and line breaks, and says whether there were any.
    fn skip_spaces(&mut self) -> Result<bool, Error> {
        let mut any = false;
        loop {
            let text = self.peek(GLANCE)?;
            match text.len() - text.trim_ascii_start().len() {
                0 => return Ok(any),
                len => self.feed.consume(len),
            }
            any = true;
        }
    }
}

/// Why `given` is wrong under the rule numbered `rule`, and how it fares under the other.
fn why(rules: Rules, shape: &Shape, rule: usize, expected: &Expected, given: &[u8]) -> String {
    let Expected { number, cases, answers, .. } = expected;
    if given.trim_ascii().is_empty() {
        let is_first = *number == 1;
        return if is_first { "the output is empty" } else { "the answer is missing" }.to_owned();
    }
    let explain =
        || reason::explain(rules.under(rules.landings()[rule]), cases, &answers[rule], given);
    match answers.iter().position(|other| *other != answers[rule]) {
        None => explain(),
        Some(other) if shape.find(given, expected, other).is_some() => {
            needs_other_rule(rules, rule, other)
        }
        Some(other) => {
            let theirs = quote(first_line(&answers[other]));
            let landing = rules.landings()[other];
            format!("{} (with --landing {landing} the answer is {theirs})", explain())
        }
    }
}

/// Why an answer is wrong under the rule numbered `rule`, when it is right under `other`.
fn needs_other_rule(rules: Rules, rule: usize, other: usize) -> String {
    let [landing, other] = [rule, other].map(|rule| rules.landings()[rule]);
    format!("this answer needs --landing {other}, and others need {landing}")
}
