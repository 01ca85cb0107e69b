//! Where an answer ends in an output, and whether it is ours.

use std::borrow::Cow;

use super::expected::Expected;
use super::reason;
use crate::board::answer::{Answer, Listing};
use crate::cases::rules::Rules;
use crate::judge::layout::{common_prefix, lines, words};

/// The shape of a problem's answers, and the spacing that its judge forgives.
pub(super) struct Shape {
    rules: Rules,
    /// `None` where an answer has as many lines as ours.
    pub list: Option<Labels>,
    /// Do blank lines count for nothing, and spaces at the start of a line?
    ignores_blank_lines: bool,
    /// Is any spacing within a line as good as ours?
    ignores_spacing: bool,
}

/// What the lines start with in an answer that is a heading and then a line for each route.
pub(super) struct Labels {
    pub heading: Vec<u8>,
    route: Vec<u8>,
}

/// How closely a text starts with an answer. From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Bytes,
    /// But for what the judge forgives: at least spaces at the ends of lines, and the last newline.
    Lines,
    /// But for any spaces and line breaks between words.
    Words,
}

/// A right answer at the start of a text.
pub(super) struct Found<'a> {
    pub fit: Fit,
    /// How much of the text it takes.
    pub len: usize,
    /// How it should be written.
    pub answer: Cow<'a, [u8]>,
}

impl Shape {
    pub fn new(rules: Rules) -> Self {
        let statement = rules.statement();
        let list = (statement.asks.routes == Listing::All).then(|| {
            let spell = |answer: Answer| rules.spell(&statement.blank_case(), 1, &answer);
            let routes = [[]].into_iter().collect();
            let one = spell(Answer { moves: Some(0), routes, ..Answer::default() });
            let heading = one[..common_prefix(&one, &spell(Answer::default()))].to_vec();
            let route = lines(&one).last().map_or(Vec::new(), |(line, _)| line.to_vec());
            Labels { heading, route }
        });
        Self {
            rules,
            list,
            ignores_blank_lines: statement.ignores_blank_lines,
            ignores_spacing: statement.asks.table,
        }
    }

    /// How closely `text` starts with the whole of `answer`, and how long that start is.
    fn fit(&self, text: &[u8], answer: &[u8]) -> Option<(Fit, usize)> {
        let (fit, len) = (text.starts_with(answer).then_some((Fit::Bytes, answer.len())))
            .or_else(|| Some((Fit::Lines, self.same_lines(text, answer)?)))
            .or_else(|| Some((Fit::Words, same_symbols(text, answer)?)))?;
        (!self.is_route(text[len..].trim_ascii_start())).then_some((fit, len))
    }

    /// The right answer to `expected` under the rule numbered `rule`, if `text` starts with one.
    pub fn find<'a>(&self, text: &[u8], expected: &'a Expected, rule: usize) -> Option<Found<'a>> {
        let found = |answer: Cow<'a, [u8]>| {
            self.fit(text, &answer).map(|(fit, len)| Found { fit, len, answer })
        };
        found(expected.answers[rule][..].into())
            .or_else(|| found(reason::other_shortest_route(self.rules, expected, text)?.into()))
    }

    /// The length of that answer, if a judge would accept its spacing.
    pub fn accepted(&self, text: &[u8], expected: &Expected, rule: usize) -> Option<usize> {
        self.find(text, expected, rule).filter(|it| it.fit <= Fit::Lines).map(|it| it.len)
    }

    /// The length of the answer to `expected` at the start of `text`, right or wrong.
    pub fn length(&self, text: &[u8], expected: &Expected) -> usize {
        let found = (0..expected.answers.len()).filter_map(|rule| self.find(text, expected, rule));
        let best = found.map(|found| (found.fit, found.len)).min();
        match (best, self.lines(text).next()) {
            (Some((Fit::Bytes | Fit::Lines, len)), _) => len,
            // A blank line is one way to answer an open case.
            (_, Some(([], end))) if expected.is_open() => end,
            (Some((_, len)), _) => len,
            (None, _) => {
                let theirs = reason::with_their_route(self.rules, expected, text);
                self.span(text, theirs.as_ref().unwrap_or(&expected.answers[0]))
            }
        }
    }

    /// The length of what stands in `text` in the place of `answer`, going by its shape alone.
    fn span(&self, text: &[u8], answer: &[u8]) -> usize {
        let mut filled = lines(text).filter(|(line, _)| !line.is_empty());
        let last = if self.list.is_some() {
            let is_listed = |line: &[u8]| {
                self.is_route(line.trim_ascii_start())
                    || reason::cells(self.rules.statement().notation, line).len() > 1
            };
            filled.next().into_iter().chain(filled.take_while(|&(line, _)| is_listed(line))).last()
        } else {
            let ours = lines(answer).filter(|(line, _)| !line.is_empty()).count();
            filled.take(ours.max(1)).last()
        };
        let end = last.map_or(text.len(), |(_, end)| end);
        // Blank lines that our answer ends with are part of it.
        let blank_lines = |text| lines(text).take_while(|(line, _)| line.is_empty());
        let ours = blank_lines(&answer[answer.trim_ascii_end().len()..]).count().saturating_sub(1);
        end + blank_lines(&text[end..]).take(ours).last().map_or(0, |(_, len)| len)
    }

    /// The start of `text` that has as many lines as `answer`, without what the judge forgives.
    pub fn tidy(&self, text: &[u8], answer: &[u8]) -> Vec<u8> {
        let lines = self.lines(text).take(self.lines(answer).count());
        lines.flat_map(|(line, _)| [line, b"\n"]).flatten().copied().collect()
    }

    /// The lines that the judge looks at, and where the next after each starts.
    fn lines<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = (&'a [u8], usize)> + use<'a> {
        let ignores = self.ignores_blank_lines;
        lines(text)
            .map(move |(line, end)| (if ignores { line.trim_ascii_start() } else { line }, end))
            .filter(move |(line, _)| !(ignores && line.is_empty()))
    }

    fn same_lines(&self, text: &[u8], answer: &[u8]) -> Option<usize> {
        let mut theirs = self.lines(text);
        self.lines(answer).try_fold(0, |_, (ours, _)| {
            // Blank lines may be missing at the end of an output.
            let (line, end) = theirs.next().unwrap_or((b"", text.len()));
            let is_same = line == ours || (self.ignores_spacing && words(line).eq(words(ours)));
            is_same.then_some(end)
        })
    }

    fn is_route(&self, line: &[u8]) -> bool {
        self.list.as_ref().is_some_and(|labels| line.starts_with(&labels.route))
    }
}

fn same_symbols(text: &[u8], answer: &[u8]) -> Option<usize> {
    let mut theirs = symbols(text);
    let end = symbols(answer).try_fold(0, |_, (ours, _)| {
        theirs.next().and_then(|(word, end)| (word == ours).then_some(end))
    })?;
    // The answer takes the rest of its last line, unless another is joined to it.
    Some(
        end + lines(&text[end..])
            .next()
            .filter(|(rest, _)| rest.is_empty())
            .map_or(0, |(_, len)| len),
    )
}

/// Each run of digits and each other byte that is no space, and where it ends.
fn symbols(text: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        at = start + text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count().max(1);
        Some((&text[start..at], at))
    })
}
