//! An audit from start to end, a test at a time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::num::NonZeroUsize;

use anyhow::{Context, Result};

use super::data::{Data, DataFile, DataTest};
use super::names::natural;
use super::report::{Dependent, Duplicate, Invalid, Mismatch, Missing, Note, Report};
use super::sample::Sample;
use crate::batch::{Input, Pipeline, Source};
use crate::board::Landing;
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::input::Stream;
use crate::judge::check::{self, Checker, Remark, check_stream};
use crate::judge::faults::{KnownCases, Scorer};
use crate::judge::guess::{is_right, refuse_wrong_guess};
use crate::judge::validate::{Flaw, FlawKind, validate};
use crate::problem::Format;

const NOT_PLAIN: &str = "compressed or in UTF-16, not plain text";

/// What an audit is asked to do.
pub(crate) struct Audit {
    /// `None` takes the format that most inputs have.
    pub format: Option<Format>,
    pub landing: Option<Landing>,
    /// May a file hold many cases, where its judge reads one?
    pub bulk: bool,
    /// Are open points held to canter's answer?
    pub strict: bool,
    /// Will programs be graded on the data?
    pub is_grading: bool,
    pub jobs: NonZeroUsize,
}

/// The report on some data, and what it takes to grade programs on it.
pub(crate) struct Audited<'a> {
    pub report: Report,
    pub valid: Vec<ValidInput<'a>>,
    pub rules: Rules,
}

pub(crate) struct ValidInput<'a> {
    pub(super) file: &'a DataFile,
    pub(super) cases: u64,
    /// Is its text laid out just as the statement says?
    pub(super) is_clean: bool,
}

impl Audit {
    pub fn run<'a>(&self, data: &'a Data) -> Result<Audited<'a>> {
        let tests = &data.tests;
        let pipeline = &Pipeline::new(Some(self.jobs));
        let doubt = |guess| refuse_wrong_guess(guess, |other| are_right(other, pipeline, tests));
        let format = self.format.or_else(|| recognise(tests));
        if format.is_none() {
            doubt(None)?;
        }
        let format = format.with_context(|| {
            format!("the inputs do not tell one format; name it with -f: {}", Format::names())
        })?;
        let rules = Rules::new(format, self.landing);
        let rules = if self.strict { rules.strict() } else { rules };

        let report = Report { format: format.name(), tests: tests.len(), ..Report::default() };
        let mut auditor = Auditor {
            rules,
            pipeline,
            audit: self,
            report,
            valid: Vec::new(),
            sound: Vec::new(),
            seen: HashMap::new(),
            hasher: RandomState::new(),
        };
        tests.iter().try_for_each(|test| auditor.examine(test))?;
        let Auditor { mut report, valid, sound, .. } = auditor;
        let is_faulty = !report.invalid_inputs.is_empty() || !report.wrong_answers.is_empty();
        if self.format.is_none() && is_faulty {
            doubt(Some(format))?;
        }

        report.notes.extend_from_slice(&data.notes);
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
        report.strength = Some(scorer.finish(&KnownCases::new(rules)));
        Ok(Audited { report, valid, rules })
    }
}

/// Do `tests` have answers, and are all of them right if their problem is `format`?
fn are_right(format: Format, pipeline: &Pipeline, tests: &[DataTest]) -> bool {
    let answered = |test: &DataTest, answer: &DataFile| {
        let check =
            |cases: Stream<'_>| answer.with_text(|it| Ok(is_right(format, pipeline, cases, it)));
        test.input.with_text(check).unwrap_or(false)
    };
    tests.iter().any(|test| !test.answers.is_empty())
        && tests.iter().all(|test| test.answers.iter().all(|answer| answered(test, answer)))
}

/// The format that more inputs have than any other, so that a broken one is reported as such.
fn recognise(tests: &[DataTest]) -> Option<Format> {
    let format =
        |test: &DataTest| test.input.with_text(|text| Ok(Input::open(b"", text, None)?.format));
    let found: Vec<_> = tests.iter().filter_map(|test| format(test).ok()?).collect();
    let votes = |format| (found.iter().filter(|&&other| other == format).count(), format);
    let mut votes: Vec<_> = Format::all().map(votes).collect();
    votes.sort_by_key(|&(votes, _)| votes);
    match votes[..] {
        [.., (second, _), (most, format)] if most > second => Some(format),
        _ => None,
    }
}

/// An audit on its way through the tests.
struct Auditor<'a, 'b> {
    rules: Rules,
    pipeline: &'b Pipeline,
    audit: &'b Audit,
    report: Report,
    valid: Vec<ValidInput<'a>>,
    /// The valid inputs that have only right answers.
    sound: Vec<(&'a DataFile, Sample)>,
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

impl<'a> Auditor<'a, '_> {
    fn examine(&mut self, DataTest { input, answers }: &'a DataTest) -> Result<()> {
        let flaws = self.validate(input)?;
        if answers.is_empty() {
            self.report.missing_answers.push(Missing { input: input.name.clone() });
        }
        // The validator has said what keeps it from being read.
        let Ok(Contents { cases, hash, depends_on_landing }) = self.contents(input) else {
            return Ok(());
        };
        match self.seen.entry(hash) {
            Entry::Vacant(first) => _ = first.insert(&input.name),
            Entry::Occupied(first) => {
                let same_as = (*first.get()).to_owned();
                self.report.duplicates.push(Duplicate { input: input.name.clone(), same_as });
            }
        }
        let mut right = Vec::new();
        for answer in answers {
            right.extend(unless_invalid(self.check_answer(input, answer))?.flatten());
        }
        if depends_on_landing {
            let asked = if let [asked] = *self.rules.landings() { Some(asked) } else { None };
            let mut rules: Vec<_> = right.iter().map(|found| asked.or(found.landing)).collect();
            rules.dedup();
            rules.resize(rules.len().max(1), None);
            let dependent = |follows| Dependent { input: input.name.clone(), follows };
            self.report.landing_dependent.extend(rules.into_iter().map(dependent));
        }

        if flaws.contains(&FlawKind::Content) {
            return Ok(());
        }
        self.valid.push(ValidInput { file: input, cases, is_clean: flaws.is_empty() });
        if !right.is_empty() && right.len() == answers.len() {
            let sample = Sample::new(cases, input.size);
            if !sample.is_whole() {
                self.note(input, "it is large, so its strength is scored on a sample");
            }
            self.sound.push((input, sample));
        }
        Ok(())
    }

    /// Reports the flaws of `input`, and gives their kinds. One of layout is only noted.
    fn validate(&mut self, input: &DataFile) -> Result<Vec<FlawKind>> {
        let validity = input.with_text(|text| {
            let source = Source::new(input.name.as_bytes(), text)?;
            Ok(validate(self.pipeline, source, Some(self.rules.format), self.audit.bulk, &|_| ())?)
        })?;
        let kinds = Vec::from_iter(validity.flaws.iter().map(|flaw| flaw.kind));
        let is_given = self.audit.is_grading && !kinds.contains(&FlawKind::Content);
        let cleaned = if is_given { "; programs get its clean text" } else { "" };
        if !input.is_plain {
            self.note(input, &format!("{NOT_PLAIN}{cleaned}"));
        }
        for Flaw { kind, line, reason } in validity.flaws {
            match kind {
                FlawKind::Layout => self.note(input, &format!("line {line}: {reason}{cleaned}")),
                FlawKind::Content => {
                    let input = input.name.clone();
                    self.report.invalid_inputs.push(Invalid { input, line, reason });
                }
            }
        }
        Ok(kinds)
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

    /// What the checker finds in `answer`, unless it is wrong.
    fn check_answer(
        &mut self,
        input: &DataFile,
        answer: &DataFile,
    ) -> Result<Option<check::Report>> {
        if !answer.is_plain {
            self.note(answer, NOT_PLAIN);
        }
        let found = self.check(input, answer, false)?;
        let mismatch = |first: &Remark, cases| Mismatch {
            input: input.name.clone(),
            output: answer.name.clone(),
            case: first.case,
            reason: first.reason.clone(),
            cases,
        };
        let silent = found.remarks.iter().find(|it| it.verdict == check::Verdict::Unspecified);
        self.report.unspecified.extend(silent.map(|first| mismatch(first, found.unspecified)));
        if let Some(first) = found.rejection() {
            self.report.wrong_answers.push(mismatch(first, found.wrong + found.misformatted));
            return Ok(None);
        }
        if let Some(flaw) = self.check(input, answer, true)?.rejection() {
            self.note(answer, &flaw.reason);
        }
        Ok(Some(found))
    }

    fn check(&self, input: &DataFile, answer: &DataFile, exact: bool) -> Result<check::Report> {
        let Self { rules, pipeline, .. } = *self;
        answer.with_text(|answers| {
            let checker = Checker::new(rules, &answer.name, answers, exact)?;
            input.with_text(|cases| Ok(check_stream(rules, pipeline, &input.name, cases, checker)?))
        })
    }

    fn note(&mut self, file: &DataFile, note: &str) {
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
