//! Does an input obey its statement, to the byte?
//!
//! Each case is read by the general reader, which forgives any layout, and is written again as the
//! statement lays it out. The input is valid if the two texts are the same and the case is within
//! the limits. So a problem has no second grammar to keep in step with its first. A plain reader
//! vouches for whole blocks, and leaves any that it doubts to that reader.

use std::ops::ControlFlow;

use serde::Serialize;

use super::layout::{common_prefix, misfit};
use crate::batch::{
    Blocks, Input, Job, Pause, Pipeline, Product, Sink, Source, Stretch, Tally, Text,
};
use crate::cases::border;
use crate::error::Error;
use crate::input::{Complaint, Reader, Stop, TEXT_LIMIT};
use crate::kernel::Level;
use crate::problem::{Case, Format, Framing, Stance};
use crate::search::Searcher;
use crate::text::plural;

/// Enough text to hold any case, or to show that it is too long.
const LOOKAHEAD: usize = 2 * TEXT_LIMIT;
/// How much of the text after a case its flaw of layout is told from. The same for any chunks.
const AFTER: usize = 256;

/// What the validator found in one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Validity {
    /// `None` for an empty input whose format was not named.
    pub format: Option<Format>,
    /// The cases that were read.
    pub cases: u64,
    /// The first flaw of layout and the first of any other kind, in the order of their lines.
    pub flaws: Vec<Flaw>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Flaw {
    pub kind: FlawKind,
    /// From 1.
    pub line: u64,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FlawKind {
    /// The right values, written another way: CRLF, stray spaces, upper case.
    Layout,
    /// A value or a number of cases that the statement does not allow, or text that is no case.
    Content,
}

/// Validates `source`. With `bulk` it may hold any number of cases, whatever its judge reads.
///
/// It is an error only if it cannot be read, or its format is neither named nor clear.
pub(crate) fn validate(
    pipeline: &Pipeline,
    mut source: Source<'_>,
    format: Option<Format>,
    bulk: bool,
    progress: &dyn Fn(u64),
) -> Result<Validity, Error> {
    let name = source.name().to_owned();
    let format = match format {
        None => Input::open(name.as_bytes(), Box::new(source.peek(LOOKAHEAD)?), None)?.format,
        named => named,
    };
    let mut validity = Validity { format, ..Validity::default() };
    if !source.is_raw {
        let reason = "the file is compressed or in UTF-16, not plain text".to_owned();
        validity.flaws.push(Flaw { kind: FlawKind::Layout, line: 1, reason });
    }
    // Only an input with no cases has no format, and that is too few for any.
    let format = format.unwrap_or(Format::A634);
    let statement = format.statement();
    source.tally = Tally::new(format);
    source.tally.limits = if bulk { 0..=u64::MAX } else { statement.cases.clone() };
    if statement.framing == Framing::Counted {
        read_count(&mut source, format, bulk, &mut validity)?;
    }
    if !validity.has(FlawKind::Content) {
        let another = || Validating::new(format);
        let totals = pipeline.run(source, &mut another(), another, &mut validity, progress)?;
        validity.cases = totals.tally.counted();
    }
    validity.flaws.sort_by_key(|flaw| flaw.line);
    Ok(validity)
}

/// Reads the line that counts the cases, and holds the tally to it.
fn read_count(
    source: &mut Source<'_>,
    format: Format,
    bulk: bool,
    validity: &mut Validity,
) -> Result<(), Error> {
    loop {
        let limits = source.tally.limits.clone();
        let bytes = source.peek(LOOKAHEAD)?;
        let mut text = Text { bytes, at: 0, last: bytes.len() < LOOKAHEAD };
        let mut findings = Findings::default();
        let mut count = None;
        let item = findings.item(format, b"", &mut text, &mut Vec::new(), |reader, proper| {
            let read = reader.number("the number of cases", 0..=u64::MAX - 1)?;
            *proper = format.statement().heading(read);
            count = Some(read);
            Ok(())
        });
        let done = text.at;
        match (&item, count) {
            (Ok(start), Some(count)) if !limits.contains(&count) => {
                let allowed = match *limits.end() {
                    u64::MAX => format!("{} or more", limits.start()),
                    most => format!("{} to {most}", limits.start()),
                };
                let reason = format!("{}; the statement allows {allowed}", plural(count, "case"));
                findings.add(FlawKind::Content, *start, reason);
            }
            (Ok(_), Some(count)) => source.tally.limits = count..=count,
            // With no count there are no cases, which only `--bulk` allows.
            (Err(Pause::End), _) if !bulk => source.tally.limits = 1..=1,
            _ => {}
        }
        validity.record(&mut findings, |at| source.line(at));
        source.skip(done);
        if !matches!(item, Err(Pause::Stop(Stop::More))) || done == 0 {
            return Ok(());
        }
    }
}

impl Validity {
    fn has(&self, kind: FlawKind) -> bool {
        self.flaws.iter().any(|flaw| flaw.kind == kind)
    }

    /// Takes those of `findings` that are the first of their kind. `line` places them.
    fn record(&mut self, findings: &mut Findings, mut line: impl FnMut(usize) -> u64) {
        for (kind, at, reason) in findings.0.drain(..) {
            if !self.has(kind) {
                self.flaws.push(Flaw { kind, line: line(at), reason });
            }
        }
    }
}

impl Sink<Findings> for Validity {
    fn take(
        &mut self,
        findings: &mut Findings,
        mut stretch: Stretch<'_, '_>,
    ) -> Result<ControlFlow<()>, Error> {
        self.record(findings, |at| stretch.line(at));
        Ok(if self.has(FlawKind::Content) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }
}

/// The first flaw of each kind in a stretch of text: where it is, and why.
#[derive(Default)]
struct Findings(Vec<(FlawKind, usize, String)>);

impl Product for Findings {
    fn clear(&mut self) {
        self.0.clear();
    }

    fn size(&self) -> usize {
        0
    }
}

impl Findings {
    fn has(&self, kind: FlawKind) -> bool {
        self.0.iter().any(|&(known, ..)| known == kind)
    }

    fn add(&mut self, kind: FlawKind, at: usize, reason: String) {
        self.0.push((kind, at, reason));
    }

    /// Reads the next case or line with `read`, which gives its `proper` text, and holds the input
    /// to that. Says where it starts. After a flaw of content it gives [`Pause::End`].
    ///
    /// `lead` has the lines without a word that the proper text may start with.
    fn item(
        &mut self,
        format: Format,
        lead: &[u8],
        text: &mut Text<'_>,
        proper: &mut Vec<u8>,
        read: impl FnOnce(&mut Reader<'_>, &mut Vec<u8>) -> Result<(), Stop>,
    ) -> Result<usize, Pause> {
        let mut reader = Reader::new(text.bytes, text.at, text.last);
        let found = reader.find_case_or(|reader| format.problem().claims(reader));
        if !lead.starts_with(&text.bytes[text.at..reader.done]) {
            self.compare(text, b"", text.at)?;
            text.at = reader.done;
        }
        let start = text.at;
        proper.clear();
        let result = found.and_then(|found| {
            found.then(|| reader.case(|reader| read(reader, proper))).transpose()
        });
        match result {
            Ok(Some(())) if text.bytes[start..].starts_with(proper) => text.at += proper.len(),
            Ok(Some(())) => {
                self.compare(text, proper, reader.at())?;
                text.at = reader.at();
            }
            Ok(None) => {
                if start < text.bytes.len() {
                    self.compare(text, b"", start)?;
                }
                return Err(Pause::End);
            }
            Err(Stop::More) => return Err(Pause::Stop(Stop::More)),
            Err(Stop::Invalid(complaint)) => {
                let Complaint { span, message, expected, hint, .. } = *complaint;
                let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
                let reason = format!("{message}; expected {expected}{hint}");
                self.add(FlawKind::Content, span.start, reason);
                return Err(Pause::End);
            }
        }
        Ok(start)
    }

    /// Tells how the text from `text.at` to `end` is not `proper`, if that is the first such flaw.
    fn compare(&mut self, text: &Text<'_>, proper: &[u8], end: usize) -> Result<(), Pause> {
        if !self.has(FlawKind::Layout) {
            let whole = text.last.then(|| &text.bytes[text.at..]);
            let view = text.bytes.get(text.at..end + AFTER).or(whole);
            let (at, reason) = misfit(view.ok_or(Pause::Stop(Stop::More))?, proper);
            self.add(FlawKind::Layout, text.at + at, reason);
        }
        Ok(())
    }
}

/// The validator's job for any thread.
struct Validating {
    format: Format,
    blocks: Blocks,
    searcher: Searcher,
    /// The blank lines that the statement puts before each case.
    lead: Vec<u8>,
    case: Case,
    proper: Vec<u8>,
}

impl Job for Validating {
    type Product = Findings;

    fn work(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        findings: &mut Findings,
        _: usize,
    ) -> Pause {
        // The cases that the general reader takes before the plain one is tried again.
        let mut owed = 0;
        let mut detour = 1usize;
        while !findings.has(FlawKind::Content) {
            if owed == 0 && !findings.has(FlawKind::Layout) {
                let rest = &text.bytes[text.at..];
                let (read, _) = self.blocks.read_plain(rest, tally.room());
                if let Some(len) = self.blocks.valid_len(rest) {
                    text.at += len;
                    tally.cases += read as u64;
                    detour = 1;
                    continue;
                }
                owed = read.max(detour);
                detour = detour.saturating_mul(2);
            }
            owed = owed.saturating_sub(1);
            match self.next(text, tally, findings) {
                Ok(()) => {}
                Err(Pause::End) if !findings.has(FlawKind::Content) => {
                    // Half a group is told on its own last line, and anything else after that.
                    let is_halved = !tally.cases.is_multiple_of(tally.group);
                    let at = text.at.saturating_sub(is_halved.into());
                    findings.0.extend(shortfall(tally).map(|why| (FlawKind::Content, at, why)));
                    break;
                }
                Err(pause) => return pause,
            }
        }
        Pause::End
    }
}

impl Validating {
    fn new(format: Format) -> Self {
        let case = format.statement().blank_case();
        let mut text = Vec::new();
        format.problem().write(&case, &mut text);
        let mut reader = Reader::new(&text, 0, true);
        _ = reader.find_case_or(|reader| format.problem().claims(reader));
        Self {
            format,
            blocks: Blocks::new(format, Level::best()),
            searcher: Searcher::default(),
            lead: text[..reader.done].to_vec(),
            case,
            proper: Vec::new(),
        }
    }

    /// Looks at the next case, or at the line that ends them.
    fn next(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        findings: &mut Findings,
    ) -> Result<(), Pause> {
        let problem = self.format.problem();
        let statement = problem.statement();
        let mut is_end_line = false;
        let start =
            findings.item(self.format, &self.lead, text, &mut self.proper, |reader, proper| {
                is_end_line = tally.is_at_end_line(reader)?;
                if is_end_line {
                    *proper = statement.footing();
                    return reader.skip_line();
                }
                problem.read(reader, &mut self.case).map(|()| problem.write(&self.case, proper))
            })?;
        if is_end_line {
            tally.ended = true;
        } else if tally.room() == 0 {
            findings.add(FlawKind::Content, start, self.excess(tally));
            tally.cases += tally.group;
        } else {
            tally.cases += 1;
            if let Some((lines, reason)) = self.breach() {
                let mut breaks = memchr::memchr_iter(b'\n', &text.bytes[start..text.at]);
                let at = lines.checked_sub(1).and_then(|n| breaks.nth(n)).map_or(0, |at| at + 1);
                findings.add(FlawKind::Content, start + at, reason);
            }
        }
        Ok(())
    }

    /// Why there may be no more cases.
    fn excess(&self, tally: &Tally) -> String {
        let format = self.format;
        let most = format.statement().count(*tally.limits.end());
        match tally.end_line {
            Some(line) if tally.ended => format!("a case follows `{line}`, which ends the cases"),
            _ if format.statement().framing == Framing::Counted => {
                format!("the count promises only {}", plural(most, "case"))
            }
            _ if most == 1 => format!("a second case: a {format} file holds one, unless --bulk"),
            _ => format!("too many cases: a {format} file holds at most {most}, unless --bulk"),
        }
    }

    /// How many whole lines the text of the case starts with that the text of `other` does too.
    fn lines_shared_with(&self, other: &Case) -> usize {
        let mut text = Vec::new();
        self.format.problem().write(other, &mut text);
        memchr::memchr_iter(b'\n', &text[..common_prefix(&self.proper, &text)]).count()
    }

    /// The promise that the case breaks, and how many lines into its text that shows. The reader
    /// has refused cells and numbers out of range.
    fn breach(&mut self) -> Option<(usize, String)> {
        let statement = self.format.statement();
        let case = &self.case;
        let count = case.blockers().len();
        let least = *statement.blockers.start();
        let most = *statement.blockers.end();
        if !statement.blockers.contains(&count) {
            let mut legal = case.clone();
            legal.board.blockers_mut().resize(count.clamp(least, most), case.from);
            let reason =
                format!("{}; the statement allows {least} to {most}", plural(count, "blocker"));
            return Some((self.lines_shared_with(&legal), reason));
        }
        if statement.same_ends == Stance::Excluded && statement.has_end() && case.from == case.to {
            return Some((0, "the start is the end; the statement promises that it is not".into()));
        }
        if statement.inside.is_some() {
            let is_walled_in = |end| border::is_inside(case.size(), end);
            if let Some(gap) = border::gaps(case).next() {
                let mut closed = case.clone();
                closed.board.blockers_mut().push(gap);
                let reason = "the border has a gap; the statement promises blockers all round";
                return Some((self.lines_shared_with(&closed), reason.into()));
            } else if !is_walled_in(case.from) || !is_walled_in(case.to) {
                return Some((0, "an end is on the border, which is all blockers".into()));
            }
        }
        let wants = statement.promise()?;
        let answer = &self.searcher.search(std::slice::from_ref(case), wants)[0];
        ((wants.moves && answer.moves.is_none()) || (wants.table && answer.table.contains(&None)))
            .then(|| (0, "there is no route; the statement promises one".to_owned()))
    }
}

/// What an input that has ended still lacks.
fn shortfall(tally: &Tally) -> Option<String> {
    if let Some(line) = tally.end_line.filter(|_| !tally.ended) {
        return Some(format!("the file ends too soon; expected `{line}`, which ends the cases"));
    }
    if !tally.cases.is_multiple_of(tally.group) {
        return Some("the file ends too soon; expected the second horse of the case".to_owned());
    }
    let least = tally.limits.start() / tally.group;
    let cases = plural(tally.counted(), "case");
    (tally.counted() < least).then(|| format!("the file ends after {cases}; expected {least}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::generate::{Generator, Profile};
    use crate::cases::rules::Rules;

    #[test]
    fn a_changed_byte_is_found_alike_in_any_chunks() {
        let mut random = fastrand::Rng::with_seed(1);
        for format in Format::all() {
            let rules = Rules::new(format, None);
            let generator = Generator::new(rules, Profile::Uniform, 1).unwrap();
            let is_short = |case: &Case| rules.input(std::slice::from_ref(case)).len() < 500;
            let small = generator.cases().filter(is_short);
            let clean = rules.input(&Vec::from_iter(small.take(40)));
            for changes in 0..40 {
                let mut text = clean.clone();
                for _ in 0..changes % 3 {
                    text.insert(random.usize(..text.len()), b" \n\r\t0A"[random.usize(..6)]);
                }
                let find = |threads, chunk| {
                    let source = Source::new(b"", Box::new(&text[..])).unwrap();
                    validate(&Pipeline::eager(threads, chunk), source, Some(format), true, &|_| ())
                };
                let whole = find(1, 1 << 20).unwrap();
                assert!(changes % 3 > 0 || whole.flaws.is_empty(), "{format}: {whole:?}");
                let chunks = find(2, random.usize(1..600)).unwrap();
                assert_eq!(chunks, whole, "{format}: {}", text.escape_ascii());
            }
        }
    }
}
