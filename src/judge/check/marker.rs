//! Marking one output, an answer at a time.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};
use std::mem;

use super::align::{Horizon, MOST_BYTES};
use super::breaks::UnixBreaks;
use super::key::Key;
use super::marks::{Log, Mark, Marks};
use super::reason;
use super::shape::{Fit, Shape};
use crate::cases::rules::{Rules, Silence};
use crate::error::Error;
use crate::input::{Feed, Stream, decode};
use crate::judge::layout::{first_line, misfit, quote};
use crate::kernel::Kernel;
use crate::problem::{Case, Stance};

/// How much longer than twice ours an answer may be, and still be seen whole.
const SLACK: usize = 1 << 18;
/// What is looked at first after an answer's own length. It nearly always settles the matter.
const GLANCE: usize = 1 << 10;
/// Up to this case, an open answer that looks like ours is still doubted: it may be the next
/// case's. Later ones are doubted only if the next answer is wrong, as most are never looked at.
const DOUBTED: u64 = 256;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// An output, and its marks so far under each landing rule.
pub(crate) struct Marker<'a> {
    rules: Rules,
    name: String,
    feed: Feed<'a>,
    exact: bool,
    pub(super) shape: Shape,
    marks: Vec<Marks>,
    /// The cases that have been given and not yet marked: whole keys, and the start of one.
    queue: VecDeque<Key>,
    partial: Option<Key>,
    /// How far into `queue` the search for the end of its first answer has looked.
    horizon: Horizon,
    /// The rules that the keys of `queue` are open under: those that the output may still follow.
    candidates: Rules,
}

/// Marks a whole `output`, tolerantly. One that cannot be unpacked is a wrong answer.
pub(crate) fn check_text(rules: Rules, cases: &[Case], output: &[u8]) -> Marks {
    let mark = || {
        let mut marker = Marker::new(rules, "the output", Box::new(output), false)?;
        cases.iter().try_for_each(|case| marker.mark(case.clone(), None))?;
        marker.finish()
    };
    mark().unwrap_or_else(|error| {
        let mut marks = Marks::default();
        marks.add(1, Mark::Wrong, || format!("{:#}", anyhow::Error::from(error)));
        Marks { cases: rules.statement().count(cases.len() as u64), ..marks }
    })
}

impl<'a> Marker<'a> {
    /// Opens `stream`, which may be compressed or in UTF-16. `name` must be safe to print. With
    /// `exact`, no difference of spacing is forgiven.
    pub fn new(rules: Rules, name: &str, stream: Stream<'a>, exact: bool) -> Result<Self, Error> {
        let open = || {
            let mut stream = BufReader::new(stream);
            let is_utf16 = matches!(stream.fill_buf()?, [0xff | 0xfe, ..]);
            let (mut text, _) = decode(Box::new(stream))?;
            if let Some(level) = Kernel::best().level().filter(|_| !exact) {
                text = Box::new(UnixBreaks::new(text, level));
            }
            let mut feed = Feed::new(text);
            let has_bom = feed.peek(BOM.len())? == BOM;
            feed.consume(if has_bom { BOM.len() } else { 0 });
            io::Result::Ok((feed, is_utf16 || has_bom))
        };
        let (feed, has_bom) = open().map_err(|error| Error::read(name, error))?;
        let mut marks = Vec::from_iter(rules.landings().iter().map(|_| Marks::default()));
        for marks in marks.iter_mut().filter(|_| exact && has_bom) {
            let reason = || "the output starts with a byte order mark".to_owned();
            marks.add(1, Mark::Misformatted, reason);
        }
        Ok(Self {
            rules,
            name: name.to_owned(),
            feed,
            exact,
            shape: Shape::new(rules.format),
            marks,
            queue: VecDeque::new(),
            partial: None,
            horizon: Horizon::default(),
            candidates: rules,
        })
    }

    /// Keeps every remark, in [`Marks::all`].
    pub fn keep_all(&mut self) {
        self.marks.iter_mut().for_each(|marks| marks.all = Some(Log::of(&marks.remarks)));
    }

    /// Marks the answer to the input's next case, now or when it has seen enough of those after.
    /// Our answers to it under each rule may be `known`.
    pub(super) fn mark(&mut self, case: Case, known: Option<[&[u8]; 2]>) -> Result<(), Error> {
        let rules = self.rules;
        let number = self.marked() + self.queue.len() as u64 + 1;
        let mut key = self.partial.take().unwrap_or_else(|| Key::new(rules, number));
        key.push(rules, case, known);
        if (key.cases.len() as u64) < rules.statement().group {
            self.partial = Some(key);
            return Ok(());
        }
        key.settle(self.candidates);
        self.queue.push_back(key);
        self.mark_queue(false)
    }

    /// Marks what is left, and gives the marks under the landing rule that suits the output best.
    pub(super) fn finish(mut self) -> Result<Marks, Error> {
        self.mark_queue(true)?;
        let has_spaces = self.skip(|byte| byte.is_ascii_whitespace())?;
        let rest = peek(&mut self.feed, &self.name, GLANCE)?;
        for marks in &mut self.marks {
            let last = marks.cases.max(1);
            if !rest.is_empty() {
                let line = quote(first_line(rest).trim_ascii_end());
                let reason = || format!("the output goes on after the last answer: {line}");
                marks.add(last, Mark::Wrong, reason);
            } else if has_spaces && self.exact {
                marks.add(last, Mark::Misformatted, || "blanks follow the last answer".into());
            }
        }
        let tells = self.marks.iter().any(|marks| marks.demerits() != self.marks[0].demerits());
        let rule = self.best_rule();
        let landing = tells.then_some(self.rules.landings()[rule]);
        Ok(Marks { landing, ..self.marks.swap_remove(rule) })
    }

    /// May the next answers be [passed](Self::pass) if they are our bytes?
    pub(super) fn can_pass(&self) -> bool {
        let doubts = self.marked() < DOUBTED && self.rules.statement().no_route == Stance::Open;
        self.queue.is_empty() && self.partial.is_none() && !doubts
    }

    /// Which of the [`Rules::landings`] suits the output best so far.
    pub(super) fn best_rule(&self) -> usize {
        (0..self.marks.len()).min_by_key(|&rule| self.marks[rule].demerits()).unwrap_or(0)
    }

    /// The next `len` bytes of the output. There are fewer only where it ends.
    pub(super) fn peek(&mut self, len: usize) -> Result<&[u8], Error> {
        peek(&mut self.feed, &self.name, len)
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
        self.feed.consume(len);
        for (other, marks) in self.marks.iter_mut().enumerate() {
            marks.cases += cases;
            marks.landing_dependent += dependent.len() as u64;
            for case in dependent.clone().take_while(|_| other != rule) {
                marks.add(case, Mark::Wrong, || needs_other_rule(self.rules, other, rule));
            }
        }
    }

    fn marked(&self) -> u64 {
        self.marks[0].cases
    }

    /// Marks the keys whose answers can be told apart. With `ended`, no more keys will come.
    fn mark_queue(&mut self, ended: bool) -> Result<(), Error> {
        while !self.queue.is_empty() {
            self.narrow_rules();
            let key = &self.queue[0];
            let is_plain = if key.is_open { self.is_followed(ended)? } else { Some(true) };
            let Some(is_plain) = is_plain else { break };
            if is_plain {
                self.mark_front(Extent::ByShape)?;
                continue;
            }
            let keys = self.queue.make_contiguous();
            let is_reached = self.horizon.is_reached(keys);
            if !is_reached && !ended {
                break;
            }
            let horizon = mem::take(&mut self.horizon);
            let view = 2 * horizon.bytes().min(MOST_BYTES) + SLACK;
            let text = peek(&mut self.feed, &self.name, view)?;
            for len in horizon.align(&self.shape, keys, text, !is_reached) {
                self.mark_front(len.map_or(Extent::Rest, Extent::Bytes))?;
            }
        }
        Ok(())
    }

    /// Drops a landing rule under which more answers are wrong than under the other. The fewer
    /// cases are open, the surer it is where each answer ends.
    fn narrow_rules(&mut self) {
        let is_tied = self.marks.iter().all(|marks| marks.wrong == self.marks[0].wrong);
        let best = self.rules.under(self.rules.landings()[self.best_rule()]);
        let candidates = if is_tied { self.rules } else { best };
        if candidates.landings() != self.candidates.landings() {
            self.candidates = candidates;
            self.queue.iter_mut().for_each(|key| key.settle(candidates));
        }
    }

    /// Are the open answer at the front and the next one both ours, past the cases that are always
    /// doubted? That is all that passing in bulk would have seen. `None` if it is too soon to say.
    fn is_followed(&mut self, ended: bool) -> Result<Option<bool>, Error> {
        let key = &self.queue[0];
        if key.number <= DOUBTED {
            return Ok(Some(false));
        }
        let Some(next) = self.queue.get(1) else { return Ok(ended.then_some(false)) };
        let view = 2 * (key.answers[0].len() + next.answers[0].len()) + GLANCE;
        let text = peek(&mut self.feed, &self.name, view)?;
        let len = self.shape.accepted(text, key);
        Ok(Some(len.is_some_and(|len| self.shape.accepted(&text[len..], next).is_some())))
    }

    /// Marks the first key of the queue.
    fn mark_front(&mut self, extent: Extent) -> Result<(), Error> {
        let Self { rules, exact, .. } = *self;
        let mut key = self.queue.pop_front().expect("a key is queued");
        let longest = key.answers.iter().map(Vec::len).max().unwrap_or(0);
        let glance = peek(&mut self.feed, &self.name, longest + GLANCE)?;
        let fit = self.shape.best_fit(glance, &key);
        let span = fit.map_or_else(|| self.shape.span(glance, &key.answers[0]), |(_, len)| len);
        let view = match extent {
            Extent::ByShape if span < longest + GLANCE / 2 => longest + GLANCE,
            Extent::ByShape | Extent::Rest => 2 * longest + SLACK,
            Extent::Bytes(len) => len,
        };
        let text = peek(&mut self.feed, &self.name, view)?;
        if fit.is_none()
            && let Some(other) = reason::other_shortest_route(rules, &key, text)
        {
            key.answers = vec![other];
        }

        let shape = &self.shape;
        let mut fits = Vec::from_iter(key.answers.iter().map(|answer| shape.fit(text, answer)));
        let len = match (extent, fits.iter().flatten().min().copied()) {
            (Extent::ByShape, None) => shape.span(text, &key.answers[0]),
            (Extent::ByShape, Some((_, len))) => len,
            // Spaces after the last answer are marked by `finish`, as they are after any other.
            (Extent::Rest, Some((_, len))) if text[len..].trim_ascii().is_empty() => len,
            _ => text.len(),
        };
        // An open answer that only starts as ours does is not ours.
        for fit in fits.iter_mut().filter(|_| extent != Extent::ByShape) {
            fit.take_if(|&mut (_, end)| end < len);
        }
        let given = &text[..len];
        for (rule, marks) in self.marks.iter_mut().enumerate() {
            marks.cases += 1;
            marks.landing_dependent += u64::from(key.depends_on_landing());
            let answer = &key.answers[rule];
            let mut add =
                |verdict, reason: &dyn Fn() -> String| marks.add(key.number, verdict, reason);
            match fits[rule].map(|(fit, _)| fit) {
                Some(Fit::Bytes) => {}
                Some(Fit::Lines) if !exact => {}
                Some(_) if exact => add(Mark::Misformatted, &|| misfit(text, answer).1),
                Some(_) => add(Mark::Misformatted, &|| {
                    misfit(&shape.tidy(text, answer), &shape.tidy(answer, answer)).1
                }),
                None => match excuse(rules, rule, &key, given) {
                    Some(silence) => add(Mark::Unspecified, &|| {
                        let ours = quote(first_line(answer));
                        format!("{silence}, and the statement is silent on that; ours is {ours}")
                    }),
                    None => add(Mark::Wrong, &|| why(rules, rule, &key, given, &fits)),
                },
            }
        }
        let takes_the_rest = extent == Extent::Rest && len == text.len();
        self.feed.consume(len);
        if takes_the_rest {
            self.skip(|_| true)?;
        }
        Ok(())
    }

    /// Passes the bytes that are `skipped`, and says whether there were any.
    fn skip(&mut self, skipped: impl Fn(u8) -> bool) -> Result<bool, Error> {
        let mut any = false;
        loop {
            match self.peek(GLANCE)?.iter().take_while(|&&byte| skipped(byte)).count() {
                0 => return Ok(any),
                len => self.feed.consume(len),
            }
            any = true;
        }
    }
}

/// How much of the output is the answer to a case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    /// As much as is our answer, or has its shape.
    ByShape,
    Bytes(usize),
    Rest,
}

fn peek<'a>(feed: &'a mut Feed<'_>, name: &str, len: usize) -> Result<&'a [u8], Error> {
    feed.peek(len).map_err(|error| Error::read(name, error))
}

/// The open point that excuses the answer `given` under the rule numbered `rule`, if one does.
fn excuse(rules: Rules, rule: usize, key: &Key, given: &[u8]) -> Option<Silence> {
    let case = &key.cases[0];
    let silence = rules.under(rules.landings()[rule]).silence(case)?;
    // Where one rule finds routes and the other none, a wrong route is no way of saying "none".
    let is_a_wrong_route = silence == Silence::NoRoute
        && rules.silence(case).is_none()
        && !case.blockers().contains(&case.to)
        && reason::claims_a_route(given);
    (!is_a_wrong_route).then_some(silence)
}

/// Why `given` is wrong under the rule numbered `rule`, and how it fares under the other.
fn why(
    rules: Rules,
    rule: usize,
    key: &Key,
    given: &[u8],
    fits: &[Option<(Fit, usize)>],
) -> String {
    let answer = &key.answers[rule];
    let explain =
        || reason::explain(rules.under(rules.landings()[rule]), &key.cases, answer, given);
    match key.answers.iter().position(|other| other != answer) {
        None => explain(),
        Some(other) if fits[other].is_some() => needs_other_rule(rules, rule, other),
        Some(other) => {
            let theirs = quote(first_line(&key.answers[other]));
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
