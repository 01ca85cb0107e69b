//! Pairing cases with their answers where some are open.
//!
//! An open answer may have any number of lines, or none, so nothing in it tells where it ends.
//!
//! It is first taken to have the usual shape: a line for a line. That stands if the output is then
//! *in step*: a run of right answers follows, or the output ends with a line for each case. So an
//! open answer cannot hide its neighbour's mistake.
//!
//! ```text
//! ours      (open)  2  3  (open)
//! output    7       2  4  3         in step, so the 4 is wrong
//! output            2  3  none      a line short, so the first answer is empty
//! ```
//!
//! If the output is not in step, the open answers get the lengths that leave the fewest wrong.

use std::ops::Range;

use super::expected::Expected;
use super::reason::claims_a_route;
use super::shape::Shape;
use crate::cases::rules::Silence;
use crate::judge::layout::lines;

/// How often the answer must change within a run of right ones. Equal answers prove nothing, since
/// they also follow a line further on. A few different ones do so by chance in a long output.
pub(super) const CHANGES: usize = 12;
/// The most cases that are looked at together, and the most bytes of our answers to them.
const MOST_CASES: usize = 4096;
const MOST_BYTES: usize = 2 << 20;

/// How many of some right `answers`, given last first, have no such run after them.
pub(super) fn unconfirmed<'a>(answers: impl Iterator<Item = &'a [u8]>) -> usize {
    let (mut changes, mut later) = (0, None);
    let lacks_a_run = |&answer: &&'a [u8]| {
        changes += usize::from(later.replace(answer).is_some_and(|later| later != answer));
        changes < CHANGES
    };
    answers.take(MOST_CASES).take_while(lacks_a_run).count()
}

/// The answers from an open case on, each taken by its shape, until they are seen to be in step.
#[derive(Default)]
pub(super) struct Lookahead {
    /// The length of each answer so far, and their sum.
    pub lengths: Vec<usize>,
    pub at: usize,
    /// The size of our answers to the same cases.
    pub ours: usize,
    /// The first case of the latest run of right answers, its changes, and its last answer.
    run: usize,
    changes: usize,
    last: Option<Range<usize>>,
}

impl Lookahead {
    /// Takes `len` more bytes of `text` as the answer to one more case.
    pub fn push(&mut self, shape: &Shape, text: &[u8], len: usize, expected: &Expected) {
        let rest = &text[self.at..];
        let answer = self.at..self.at + len;
        self.lengths.push(len);
        self.at = answer.end;
        self.ours += expected.size();
        if (0..expected.answers.len()).any(|rule| shape.accepted(rest, expected, rule).is_some()) {
            let last = self.last.replace(answer.clone());
            self.changes += usize::from(last.is_some_and(|last| text[last] != text[answer]));
        } else if !expected.is_open() {
            (self.run, self.changes, self.last) = (self.lengths.len(), 0, None);
        }
    }

    /// The lengths that a run of right answers has confirmed, if there is one.
    pub fn confirmed(&self) -> Option<&[usize]> {
        (self.changes == CHANGES).then(|| &self.lengths[..=self.run])
    }

    pub fn is_full(&self) -> bool {
        self.lengths.len() == MOST_CASES || self.ours >= MOST_BYTES
    }
}

/// Cases in which no run of right answers was found, and the output from their first answer on.
pub(super) struct Window<'a> {
    pub shape: &'a Shape,
    pub cases: &'a [Expected],
    pub text: &'a [u8],
    /// Does the input end with these cases?
    pub is_end: bool,
}

impl Window<'_> {
    /// The length of each answer. `by_shape` has those of the usual shape, and `rules` numbers the
    /// landing rules that the output may follow.
    pub fn pair(&self, by_shape: Vec<usize>, rules: &[usize]) -> Vec<usize> {
        if self.has_a_line_for_each(&by_shape) {
            return by_shape;
        }
        // Only the last of these tries every length, but it finds nothing in a wrong output. There
        // the other two tell which answers are wrong.
        let pairings = rules.iter().flat_map(|&rule| {
            let pairings =
                [Some(self.by_words(rule)), Some(by_shape.clone()), self.by_search(rule)];
            pairings.into_iter().flatten().map(move |lengths| (self.wrong(&lengths, rule), lengths))
        });
        pairings.min_by_key(|&(wrong, _)| wrong).expect("there is a landing rule").1
    }

    fn has_a_line_for_each(&self, lengths: &[usize]) -> bool {
        let mut rest = self.text;
        let has_its_line = |(expected, &len): (&Expected, &usize)| {
            let given = rest.split_off(..len).expect("the answer is in view");
            let is_there = if expected.is_open() { len > 0 } else { !is_blank(given) };
            is_there && lines(&expected.answers[0]).count() == 1
        };
        self.is_end && self.cases.iter().zip(lengths).all(has_its_line) && is_blank(rest)
    }

    /// How many answers of these `lengths` are wrong under `rule`, and one for any text left over.
    fn wrong(&self, lengths: &[usize], rule: usize) -> usize {
        let mut rest = self.text;
        let mut wrong = 0;
        for (expected, &len) in self.cases.iter().zip(lengths) {
            let is_right = self.shape.accepted(rest, expected, rule) == Some(len);
            wrong += usize::from(!is_right && expected.excuse(rule, &rest[..len]).is_none());
            rest = &rest[len..];
        }
        wrong + usize::from(self.is_end && !is_blank(rest))
    }

    /// The lengths if the answer to a case without a route is any lines that name none.
    fn by_words(&self, rule: usize) -> Vec<usize> {
        let mut rest = self.text;
        let length = |(index, expected): (usize, &Expected)| {
            let mut len;
            if expected.silences[rule] == Some(Silence::NoRoute) {
                len = self.shape.accepted(rest, expected, rule).unwrap_or(0);
                let is_next = |text| self.is_answer(text, index + 1, rule);
                while let Some((line, end)) = lines(&rest[len..]).next()
                    && !(claims_a_route(line) || is_next(&rest[len..]))
                {
                    len += end;
                }
            } else {
                len = self.shape.length(rest, expected);
            }
            rest = &rest[len..];
            len
        };
        self.cases.iter().enumerate().map(length).collect()
    }

    /// Does `text` start with a right answer to the case at `index`, if there is such a case?
    fn is_answer(&self, text: &[u8], index: usize, rule: usize) -> bool {
        self.cases.get(index).is_some_and(|it| self.shape.accepted(text, it, rule).is_some())
    }

    /// Lengths with which every specified answer is right, if there are any. Open answers are like
    /// a `*` in a file name: to end each at the first place that fits never spoils a later match.
    fn by_search(&self, rule: usize) -> Option<Vec<usize>> {
        let is_open = |expected: &&Expected| expected.silences[rule].is_some();
        let (mut cases, mut rest) = (self.cases, self.text);
        let mut lengths = Vec::new();
        while !cases.is_empty() {
            let open = cases.split_off(..cases.iter().take_while(is_open).count())?;
            let specified =
                cases.split_off(..cases.iter().take_while(|it| !is_open(it)).count())?;
            let is_last = self.is_end && cases.is_empty();
            let later_lines = lines(rest).map(|(_, end)| end).take_while(|_| !open.is_empty());
            let (start, found) = [0].into_iter().chain(later_lines).find_map(|start| {
                Some((start, self.all_right(&rest[start..], specified, rule, is_last)?))
            })?;
            let mut shared = rest.split_off(..start)?;
            for (left, expected) in (0..open.len()).rev().zip(open) {
                let len =
                    if left == 0 { shared.len() } else { self.shape.length(shared, expected) };
                shared = &shared[len..];
                lengths.push(len);
            }
            rest = &rest[found.iter().sum()..];
            lengths.extend(found);
        }
        Some(lengths)
    }

    /// The lengths of the answers to `cases`, if `text` starts with right ones. Nothing may follow
    /// the last of the input.
    fn all_right(
        &self,
        mut text: &[u8],
        cases: &[Expected],
        rule: usize,
        is_last: bool,
    ) -> Option<Vec<usize>> {
        let length = |expected| {
            self.shape.accepted(text, expected, rule).inspect(|&len| text = &text[len..])
        };
        let lengths = cases.iter().map(length).collect::<Option<_>>()?;
        (!is_last || is_blank(text)).then_some(lengths)
    }
}

fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii_start().is_empty()
}
