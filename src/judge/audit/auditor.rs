//! An audit from start to end, a test at a time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hasher, RandomState};

use anyhow::{Result, bail};

use super::files::{Data, DataFile, DataTest};
use super::names::natural;
use super::note::Note;
use super::report::{Dependent, Duplicate, Invalid, Mismatch, Missing, Report};
use super::sample::Sample;
use super::solution::Class;
use crate::batch::{Input, Pipeline, Source};
use crate::board::Landing;
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::judge::check::{self, Checker, Remark, check_stream};
use crate::judge::faults::{KnownCases, Scorer};
use crate::judge::validate::{FlawKind, validate};
use crate::problem::Format;

/// What an audit is asked to do.
pub(crate) struct Audit<'a> {
    /// `None` takes the format that most inputs have.
    pub format: Option<Format>,
    pub landing: Option<Landing>,
    /// May a file hold many cases, where its judge reads one?
    pub bulk: bool,
    /// Are open points held to canter's answer?
    pub strict: bool,
    pub class: Class<'a>,
}

impl Audit<'_> {
    pub fn run(&self, data: &Data) -> Result<Report> {
        let tests = &data.tests;
        let format = self.format.map_or_else(|| recognise(tests), Ok)?;
        let rules = Rules::new(format, self.landing);
        let rules = if self.strict { rules.strict() } else { rules };

        let report = Report { format: format.name(), tests: tests.len(), ..Report::default() };
        let mut auditor =
            Auditor { rules, report, seen: HashMap::new(), hasher: RandomState::new() };
        let mut valid = Vec::new();
        let mut sound = Vec::new();
        for test in tests {
            let input = &test.input;
            let is_valid = auditor.validate(input, self.bulk)?;
            valid.extend(is_valid.then_some(input));
            if let Some(cases) = auditor.examine(test)?.filter(|_| is_valid) {
                let sample = Sample::new(cases, input.size);
                if !sample.is_whole() {
                    auditor.note(input, "it is large, so its strength is scored on a sample");
                }
                sound.push((input, sample));
            }
        }

        let mut report = auditor.report;
        report.notes.extend_from_slice(&data.skipped);
        report.notes.sort_by_cached_key(|note| natural(&note.file));
        let follows = |&rule: &Landing| {
            report.landing_dependent.iter().any(|test| test.follows == Some(rule))
        };
        match Landing::ALL.into_iter().filter(follows).collect::<Vec<_>>()[..] {
            [] => {}
            [rule] => report.landing = Some(rule),
            _ => report.landing_conflict = true,
        }

        report.sound_tests = sound.len();
        let mut scorer = Scorer::new(rules, report.landing.map_or(rules, |rule| rules.under(rule)));
        for (input, sample) in sound {
            scorer.try_test(&input.name, &sample.read(input, format)?);
        }
        let known = KnownCases::new(rules);
        report.strength = Some(scorer.finish(&known));
        report.solutions = self.class.judge(rules, &known, &valid)?;
        Ok(report)
    }
}

/// The format that more inputs have than any other, so that a broken one is reported as such.
fn recognise(tests: &[DataTest]) -> Result<Format> {
    let format =
        |test: &DataTest| test.input.with_text(|text| Ok(Input::open(b"", text, None)?.format));
    let found: Vec<_> = tests.iter().filter_map(|test| format(test).ok()?).collect();
    let votes = |format| (found.iter().filter(|&&other| other == format).count(), format);
    let mut votes: Vec<_> = Format::all().map(votes).collect();
    votes.sort_by_key(|&(votes, _)| votes);
    match votes[..] {
        [.., (second, _), (most, format)] if most > second => Ok(format),
        _ => bail!("the inputs do not tell one format; name it with -f: {}", Format::names()),
    }
}

/// An audit on its way through the tests.
struct Auditor<'a> {
    rules: Rules,
    report: Report,
    /// The first input with each hash of its cases.
    seen: HashMap<u64, &'a str>,
    hasher: RandomState,
}

/// What one pass over a test's cases tells.
struct Contents {
    cases: u64,
    /// The same for the same cases, whatever their layout and the order of their blockers.
    hash: u64,
    depends_on_landing: bool,
}

impl<'a> Auditor<'a> {
    /// Is `input` within the statement's limits? A flaw of layout is only noted.
    fn validate(&mut self, input: &DataFile, bulk: bool) -> Result<bool> {
        self.note_encoding(input);
        let validity = input.with_text(|text| {
            let source = Source::new(input.name.as_bytes(), text)?;
            Ok(validate(&Pipeline::new(None), source, Some(self.rules.format), bulk, &|_| ())?)
        })?;
        let mut is_valid = true;
        for flaw in validity.flaws {
            match flaw.kind {
                FlawKind::Layout => {
                    self.note(input, format!("line {}: {}", flaw.line, flaw.reason))
                }
                FlawKind::Content => {
                    let input = input.name.clone();
                    let invalid = Invalid { input, line: flaw.line, reason: flaw.reason };
                    self.report.invalid_inputs.push(invalid);
                    is_valid = false;
                }
            }
        }
        Ok(is_valid)
    }

    /// Looks at `test` and its answers. If it has only right ones, gives its number of cases.
    fn examine(&mut self, test: &'a DataTest) -> Result<Option<u64>> {
        let input = &test.input.name;
        if test.answers.is_empty() {
            self.report.missing_answers.push(Missing { input: input.clone() });
        }
        // The validator has said what keeps it from being read.
        let Ok(contents) = self.contents(&test.input) else { return Ok(None) };
        match self.seen.entry(contents.hash) {
            Entry::Vacant(first) => _ = first.insert(input),
            Entry::Occupied(first) => {
                let same_as = (*first.get()).to_owned();
                self.report.duplicates.push(Duplicate { input: input.clone(), same_as });
            }
        }
        let mut right = Vec::new();
        for answer in &test.answers {
            right.extend(unless_invalid(self.mark(&test.input, answer))?.flatten());
        }
        if contents.depends_on_landing {
            let asked = if let [asked] = *self.rules.landings() { Some(asked) } else { None };
            let mut rules: Vec<_> = right.iter().map(|marks| asked.or(marks.landing)).collect();
            rules.dedup();
            rules.resize(rules.len().max(1), None);
            let dependent = |follows| Dependent { input: input.clone(), follows };
            self.report.landing_dependent.extend(rules.into_iter().map(dependent));
        }
        Ok((!right.is_empty() && right.len() == test.answers.len()).then_some(contents.cases))
    }

    fn contents(&self, input: &DataFile) -> Result<Contents> {
        /// Clean text is hashed this many bytes at a time, which is quicker than case by case.
        const HASHED_AT_ONCE: usize = 16 << 10;
        let format = self.rules.format;
        let problem = format.problem();
        let open = Rules::new(format, None);
        let mut hasher = self.hasher.build_hasher();
        let mut clean = Vec::new();
        let mut cases = 0;
        let mut depends_on_landing = false;
        input.for_each_case(format, |case| {
            cases += 1;
            depends_on_landing = depends_on_landing || open.depends_on_landing(case);
            case.board.blockers_mut().sort_unstable();
            problem.write(case, &mut clean);
            if clean.len() >= HASHED_AT_ONCE {
                hasher.write(&clean);
                clean.clear();
            }
        })?;
        hasher.write(&clean);
        Ok(Contents { cases, hash: hasher.finish(), depends_on_landing })
    }

    /// The marks of `answer`, unless it is wrong.
    fn mark(&mut self, input: &DataFile, answer: &DataFile) -> Result<Option<check::Report>> {
        self.note_encoding(answer);
        let marks = self.check(input, answer, false)?;
        let mismatch = |first: &Remark, cases| Mismatch {
            input: input.name.clone(),
            output: answer.name.clone(),
            case: first.case,
            reason: first.reason.clone(),
            cases,
        };
        let silent =
            marks.remarks.iter().find(|remark| remark.verdict == check::Verdict::Unspecified);
        self.report.unspecified.extend(silent.map(|first| mismatch(first, marks.unspecified)));
        if let Some(first) = marks.rejection() {
            self.report.wrong_answers.push(mismatch(first, marks.wrong + marks.misformatted));
            return Ok(None);
        }
        if let Some(flaw) = self.check(input, answer, true)?.rejection() {
            self.note(answer, &flaw.reason);
        }
        Ok(Some(marks))
    }

    fn check(&self, input: &DataFile, answer: &DataFile, exact: bool) -> Result<check::Report> {
        answer.with_text(|answers| {
            let marker = Checker::new(self.rules, &answer.name, answers, exact)?;
            input.with_text(|cases| Ok(check_stream(self.rules, &input.name, cases, marker)?))
        })
    }

    fn note_encoding(&mut self, file: &DataFile) {
        if !file.plain {
            self.note(file, "compressed or in UTF-16, not plain text");
        }
    }

    fn note(&mut self, file: &DataFile, note: impl Into<String>) {
        self.report.notes.push(Note::new(&file.name, note));
    }
}

/// A case that lacks a promised route does not end the audit: the validator has reported it.
fn unless_invalid<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.downcast_ref(), Some(Error::Input(_))) => Ok(None),
        result => result.map(Some),
    }
}
