//! Real programs, graded on the valid tests.
//!
//! The programs first run side by side, each on one test after another. Then, with nothing else
//! running, the runs that [need it](Verdict::needs_second_run) are made again. Inputs and outputs
//! stay in files, so memory grows neither with a test nor with the class.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};

use super::auditor::{Audited, ValidInput};
use super::report::rule_name;
use crate::Solver;
use crate::batch::{Pipeline, read_cases};
use crate::board::Landing;
use crate::cases::rules::Rules;
use crate::judge::cause::{likely_fault, observe};
use crate::judge::check::{Checker, check_stream};
use crate::judge::faults::{Fault, KnownCases};
use crate::judge::trial::{Trial, failure_of};
use crate::os::temporary::Temporary;
use crate::run::{
    Cost, Failure, Outcome, Program, RunError, Stdin, Stdout, Verdict, in_parallel, output_limit,
};

/// A program that has run out of time this often is not waited for again, unless that is asked.
const MOST_TIMEOUTS: usize = 3;

/// A program's fault is looked for on this many of the small tests that it failed.
const FAILURES_STUDIED: usize = 4;
/// The most cases of a small test, and the most bytes of its input and its answer.
const SMALL_TEST: (u64, u64) = (4096, 1 << 20);

pub(crate) struct Grader<'a> {
    pub programs: &'a [Program],
    /// The time that a program has for one test.
    pub timeout: Duration,
    /// Does a program get every test, however often it runs out of time?
    pub runs_every_test: bool,
    pub jobs: NonZeroUsize,
    /// Is told when a program has had its first run on a test.
    pub progress: &'a (dyn Fn() + Sync),
}

/// How one program did. The names here are the keys of its JSON.
#[derive(Serialize)]
pub(crate) struct Row {
    pub command: String,
    pub student: String,
    /// That of its first failure.
    pub verdict: Verdict,
    pub passed: usize,
    pub failures: Vec<FailedTest>,
    /// How many tests it was not given, after too many timeouts or because it cannot run.
    pub not_run: usize,
    /// The open landing rule that it follows, if the data tells.
    #[serde(serialize_with = "rule_name")]
    pub landing: Option<Landing>,
    /// The most that a run took.
    #[serde(flatten)]
    pub cost: Option<Cost>,
    /// The fault whose answers it gives.
    #[serde(serialize_with = "fault_name")]
    pub resembles: Option<&'static Fault>,
    /// What may be wrong with the way that it is run.
    pub hint: Option<String>,
    /// The verdict on each test that it ran. Those that it did not run come after these.
    #[serde(skip)]
    pub verdicts: Vec<Verdict>,
}

#[derive(Serialize)]
pub(crate) struct FailedTest {
    pub input: String,
    #[serde(flatten)]
    pub failure: Failure,
}

/// A valid input, as programs get it.
struct Test<'a> {
    rules: Rules,
    name: &'a str,
    path: PathBuf,
    /// As the judge counts them.
    cases: u64,
    answer_len: u64,
    is_small: bool,
}

/// What one run comes to.
struct Run {
    /// After a pass, the open landing rule that the output follows, if it tells.
    result: Result<Option<Landing>, Failure>,
    cost: Cost,
    hint: Option<&'static str>,
}

impl Grader<'_> {
    /// Holds each program to our answers, since the data's may be wrong.
    pub fn grade(&self, Audited { rules, known, valid, .. }: &Audited<'_>) -> Result<Vec<Row>> {
        let folder = Temporary::folder().context("cannot make a temporary folder")?;
        let file = |number: usize, extension| folder.path().join(format!("{number}.{extension}"));
        let tests = valid.iter().enumerate().map(|(number, input)| {
            Test::new(*rules, input, file(number, "in"), self.jobs)
                .with_context(|| format!("cannot make a temporary copy of {}", input.file.name))
        });
        let tests = tests.collect::<Result<Vec<_>>>()?;

        let first_runs =
            in_parallel(self.jobs, self.programs.iter().enumerate(), |(at, program)| {
                Some(self.first_runs(program, &tests, &file(at, "out")))
            });
        let rows = (self.programs.iter().zip(first_runs))
            .map(|(program, runs)| self.row(program, &tests, runs, &file(0, "out")));
        let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
        in_parallel(self.jobs, rows.iter_mut().zip(self.programs), |(row, program)| {
            row.resembles = self.cause(known, program, &tests, &row.verdicts);
            Some(())
        });
        Ok(rows)
    }

    /// Runs `program` on each test, as far as that goes. An error comes again in [`Self::row`].
    fn first_runs(&self, program: &Program, tests: &[Test<'_>], output: &Path) -> Vec<Run> {
        let mut runs = Vec::<Run>::new();
        for test in tests {
            if self.goes_on(runs.iter().map(Run::verdict)) {
                let Ok(run) = test.run(program, self.timeout, output) else { break };
                runs.push(run);
            }
            (self.progress)();
        }
        runs
    }

    /// The row of `program`, from its `first_runs`. Nothing else may be running.
    fn row(
        &self,
        program: &Program,
        tests: &[Test<'_>],
        first_runs: Vec<Run>,
        output: &Path,
    ) -> Result<Row, RunError> {
        let were_alone = self.jobs.get().min(self.programs.len()) == 1;
        let mut first_runs = first_runs.into_iter();
        let mut row = Row::new(program, tests.len());
        if tests.is_empty() {
            row.fail("", Failure::not_graded("no test is valid"));
        }
        for test in tests {
            if !self.goes_on(row.verdicts.iter().copied()) {
                break;
            }
            let run = || test.run(program, self.timeout, output);
            let counted = first_runs.next().map_or_else(run, Ok).and_then(|first| {
                // A program that is known to be too slow is not waited for twice on every test.
                let is_known =
                    first.verdict() == Verdict::Timeout && row.verdicts.contains(&Verdict::Timeout);
                if first.verdict().needs_second_run(were_alone) && !is_known {
                    run()
                } else {
                    Ok(first)
                }
            });
            match counted {
                Ok(run) => row.add(test.name, run),
                Err(RunError::Unfit(failure)) => {
                    row.fail(test.name, failure);
                    return Ok(row);
                }
                Err(error) => return Err(error),
            }
        }
        row.hint = program.shell_hint().filter(|_| row.passed < tests.len()).or(row.hint);
        Ok(row)
    }

    /// Does a program with these `verdicts` get another test?
    fn goes_on(&self, verdicts: impl Iterator<Item = Verdict>) -> bool {
        self.runs_every_test
            || verdicts.filter(|&it| it == Verdict::Timeout).count() < MOST_TIMEOUTS
    }

    /// The fault of a `program` that got these `verdicts`. No output was kept, so it runs again.
    fn cause(
        &self,
        known: &KnownCases,
        program: &Program,
        tests: &[Test<'_>],
        verdicts: &[Verdict],
    ) -> Option<&'static Fault> {
        let tells = |(test, verdict): &(&Test<'_>, &Verdict)| {
            test.is_small && matches!(verdict, Verdict::WrongAnswer | Verdict::Crash)
        };
        let study = |(test, _): (&Test<'_>, _)| {
            let text = fs::read(&test.path).ok()?;
            let cases = read_cases(b"", &text, test.rules.format).ok()?;
            observe(&cases, &Trial::new(test.rules, &cases).run(program, self.timeout).ok()?)
        };
        let failed = tests.iter().zip(verdicts).filter(tells).take(FAILURES_STUDIED);
        let seen = Vec::from_iter(failed.filter_map(study));
        likely_fault(tests.first()?.rules, known, program, self.timeout, &seen)
    }
}

impl<'a> Test<'a> {
    /// Writes `input` at `path`. One with a flaw of layout is written as the statement lays it out,
    /// since a right program need not cope with anything else.
    fn new(
        rules: Rules,
        input: &ValidInput<'a>,
        path: PathBuf,
        jobs: NonZeroUsize,
    ) -> Result<Self> {
        let mut copy = BufWriter::new(File::create_new(&path)?);
        if input.is_clean {
            input.file.with_text(|mut text| Ok(io::copy(&mut text, &mut copy)?))?;
        } else {
            let mut written = copy.write_all(&rules.statement().heading(input.cases));
            let mut text = Vec::new();
            input.file.for_each_case(rules.format, |case| {
                text.clear();
                rules.format.problem().write(case, &mut text);
                if written.is_ok() {
                    written = copy.write_all(&text);
                }
            })?;
            written?;
            copy.write_all(&rules.statement().footing())?;
        }
        copy.flush()?;

        let solver = Solver::new().format(rules.format).landing(rules.landings()[0]);
        let stats = solver.threads(jobs).solve_reader(File::open(&path)?, io::sink())?;
        let (cases, answer_len) = (stats.cases, stats.output_bytes);
        let is_small = cases <= SMALL_TEST.0 && stats.input_bytes + answer_len <= SMALL_TEST.1;
        Ok(Self { rules, name: &input.file.name, path, cases, answer_len, is_small })
    }

    /// Runs `program`, and judges what it prints. That is kept at `output` meanwhile.
    fn run(&self, program: &Program, timeout: Duration, output: &Path) -> Result<Run, RunError> {
        let stdout = Stdout::File { path: output, limit: output_limit(self.answer_len) };
        let outcome = program.run(Stdin::CopyOf(&self.path), stdout, timeout)?;
        let result = self.judge(&outcome, output).map_err(|error| RunError::Io {
            program: program.to_string(),
            cause: format!("{error:#}"),
        })?;
        let is_silent = !output.metadata().is_ok_and(|it| it.len() > 0);
        let hint = if is_silent && result.is_err() { program.files_hint(&outcome) } else { None };
        // A file that is written over, and not made anew, is flushed to the disk when it is closed.
        let _ = fs::remove_file(output);
        Ok(Run { result, cost: Cost::of(&outcome), hint })
    }

    fn judge(&self, outcome: &Outcome, output: &Path) -> Result<Result<Option<Landing>, Failure>> {
        if let Some(mut failure) = outcome.failure() {
            if failure.verdict == Verdict::Crash {
                failure.reason += &outcome.last_stderr_line();
            }
            return Ok(Err(failure));
        }
        let output =
            Checker::of_bytes(self.rules, "its output", Box::new(File::open(output)?), false)?;
        let alone = Pipeline::new(Some(NonZeroUsize::MIN));
        let input = Box::new(File::open(&self.path)?);
        let found = check_stream(self.rules, &alone, self.name, input, output)?;
        let Some(remark) = found.rejection() else { return Ok(Ok(found.landing)) };
        let mut failure = failure_of(remark);
        if self.cases > 1 {
            failure.reason.insert_str(0, &format!("case {}: ", remark.case));
        }
        Ok(Err(failure))
    }
}

impl Run {
    fn verdict(&self) -> Verdict {
        self.result.as_ref().map_or_else(|failure| failure.verdict, |_| Verdict::Passed)
    }
}

impl Row {
    fn new(program: &Program, tests: usize) -> Self {
        Self {
            command: program.to_string(),
            student: program.student(),
            verdict: Verdict::Passed,
            passed: 0,
            failures: Vec::new(),
            not_run: tests,
            landing: None,
            cost: None,
            resembles: None,
            hint: None,
            verdicts: Vec::new(),
        }
    }

    /// Why the program cannot be run, if it cannot.
    pub fn unfit(&self) -> Option<&Failure> {
        let last = &self.failures.last()?.failure;
        matches!(last.verdict, Verdict::CompileError | Verdict::CannotStart | Verdict::NotGraded)
            .then_some(last)
    }

    /// Counts a run on the test `input`. A program may follow either open landing rule, but is then
    /// held to the first that it shows.
    fn add(&mut self, input: &str, run: Run) {
        self.not_run -= 1;
        self.cost = Some(self.cost.unwrap_or_default().max(run.cost));
        self.hint = self.hint.take().or(run.hint.map(str::to_owned));
        let failure = match (run.result, self.landing) {
            (Err(failure), _) => failure,
            (Ok(Some(here)), Some(before)) if here != before => Failure {
                verdict: Verdict::WrongAnswer,
                reason: format!("this answer needs --landing {here}, and an earlier one {before}"),
            },
            (Ok(here), before) => {
                self.landing = before.or(here);
                self.passed += 1;
                return self.verdicts.push(Verdict::Passed);
            }
        };
        self.verdicts.push(failure.verdict);
        self.fail(input, failure);
    }

    fn fail(&mut self, input: &str, failure: Failure) {
        if self.failures.is_empty() {
            self.verdict = failure.verdict;
        }
        self.failures.push(FailedTest { input: input.to_owned(), failure });
    }
}

fn fault_name<S: Serializer>(fault: &Option<&Fault>, to: S) -> Result<S::Ok, S::Error> {
    fault.map(|fault| fault.id).serialize(to)
}
