//! `canter stress`

mod summary;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use self::summary::Summary;
use super::options::{
    FormatOption, JobsOption, JsonOption, LandingOption, SeedOption, parse_timeout,
};
use super::output::Output;
use super::running::{self, RunOptions};
use super::{Status, files, progress, report};
use crate::cases::generate::{Generator, Profile};
use crate::cases::rules::Rules;
use crate::judge::limits::smallest_test;
use crate::judge::stress::{Progress, Report, Stress};
use crate::os::leftovers;
use crate::problem::Case;
use crate::run::{Program, Verdict};
use crate::text::plural;

/// Find an input on which a program fails, and shrink it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  canter stress -f 07206 --save bug.in -- mine.cpp\n  canter stress -f 07206 -- pypy3 mine.py",
    mut_arg("format", |format| format.required_unless_present("input").help("The problem; with --input, its first lines may tell it"))
)]
pub struct Args {
    #[command(flatten)]
    format: FormatOption,
    /// How many cases to try [default: those of 4000 runs, or of 12 seconds]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Try and shrink the cases in this file, not generated ones
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedOption,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_timeout)]
    timeout: Duration,
    #[command(flatten)]
    running: RunOptions,
    /// Write the shrunk input to this file, if one is found
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    json: JsonOption,
    /// A source file (C, C++, Rust, Java, Python, or a script with a #! line), or a program and its arguments
    #[arg(value_name = "CMD", required = true, last = true)]
    command: Vec<OsString>,
}

/// Saves and prints the result, once: at the end, or when Ctrl-C comes during shrinking.
struct Reporter {
    rules: Rules,
    seed: u64,
    json: JsonOption,
    program: Program,
    save: Option<Output>,
    /// The smallest finding so far, until the last is reported.
    so_far: Option<Box<Report>>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (rules, given) = match &self.input {
            Some(path) => self.read(path).map(|(rules, cases)| (rules, Some(cases)))?,
            None => (self.landing.rules(self.format.format.expect("clap requires it")), None),
        };
        if given.is_none() {
            // A problem file may allow no case at all, or only huge tests, and this says so.
            smallest_test(rules, &Generator::new(rules, Profile::Mixed, self.seed.seed)?)?;
        }
        let program = self.running.program(&self.command)?;
        // Opened now, so that a path that will not do is told before the search and not after.
        let spared: Vec<_> = program.files().into_iter().chain(self.input.clone()).collect();
        let save =
            self.save.as_deref().map(|path| Output::create(Some(path), &spared)).transpose()?;
        running::build(slice::from_ref(&program), self.jobs.get());

        let reporter = Arc::new(Mutex::new(Reporter {
            rules,
            seed: self.seed.seed,
            json: self.json,
            program: program.clone(),
            save,
            so_far: None,
        }));
        let lock = || reporter.lock().expect("no thread panics");
        // Weak, so that an unused `--save` is dropped when this function returns.
        let on_signal = Arc::downgrade(&reporter);
        leftovers::report_on_signal(move || {
            if let Some(reporter) = on_signal.upgrade() {
                reporter.lock().expect("no thread panics").report_so_far();
            }
        });

        let spinner = progress::counter("cases passed", None);
        let progress = |progress| match progress {
            Progress::Passed(cases) => spinner.inc(cases),
            Progress::Shrinking(found) => {
                spinner.finish_and_clear();
                lock().keep(found);
            }
        };
        let stress = Stress {
            rules,
            program: &program,
            seed: self.seed.seed,
            cases: self.cases,
            given: given.as_deref(),
            timeout: self.timeout,
            jobs: self.jobs.get(),
            progress: &progress,
        };
        let found = stress.run();
        spinner.finish_and_clear();
        lock().report(&found?)
    }

    /// The cases in the file at `path` that a program may be failed on.
    fn read(&self, path: &Path) -> Result<(Rules, Vec<Case>)> {
        let name = files::name(path);
        let input = files::open_cases(path, self.format.format)?;
        let rules =
            self.landing.rules(input.format.with_context(|| format!("{name} has no cases"))?);
        let most = self.cases.unwrap_or(u64::MAX).saturating_mul(rules.statement().group);
        let mut cases = input.take(most as usize).collect::<Result<Vec<_>, _>>()?;
        let all = cases.len();
        ensure!(all > 0, "{name} has no cases");
        cases.retain(|case| rules.is_legal(case) && rules.is_answered(case));
        let why = "the statement does not allow or does not answer";
        ensure!(!cases.is_empty(), "{name} has only cases that {why}");
        if cases.len() < all {
            let skipped = plural(all - cases.len(), "case");
            report::warning(format_args!("{name}: skipped {skipped} that {why}"));
        }
        Ok((rules, cases))
    }
}

impl Reporter {
    /// Keeps what is `found` so far, and says of the first that shrinking has begun.
    fn keep(&mut self, found: Box<Report>) {
        if let (None, Some(finding)) = (&self.so_far, &found.finding) {
            report::remark(format_args!(
                "{} after {}; shrinking the input (Ctrl-C shows the smallest so far)",
                finding.run.failure.verdict.title(),
                summary::tried(&found),
            ));
        }
        self.so_far = Some(found);
    }

    fn report_so_far(&mut self) {
        if let Some(found) = self.so_far.take() {
            report::remark("\nshrinking was stopped; this is the smallest input so far");
            let _ = self.report(&found).inspect_err(report::error);
        }
    }

    /// The input is saved even if the report cannot be printed, and the other way round.
    fn report(&mut self, found: &Report) -> Result<Status> {
        self.so_far = None;
        let saved = self.save(found);
        let hints = &self.hints(found);
        self.json.print(&Summary { rules: self.rules, seed: self.seed, found, hints })?;
        // Stdout has the JSON alone.
        for hint in hints.iter().filter(|_| self.json.json) {
            report::remark(format_args!("hint: {hint}"));
        }
        saved?;
        Ok(Status::of(found.finding.is_some()))
    }

    fn save(&mut self, found: &Report) -> Result<()> {
        let (Some(mut save), Some(finding)) = (self.save.take(), &found.finding) else {
            return Ok(());
        };
        save.write_all(&self.rules.input(&finding.cases)).context("cannot save the input")?;
        save.finish()
    }

    /// What may be wrong with the command, not the program, when the very first run fails.
    fn hints(&self, found: &Report) -> Vec<String> {
        let Some(finding) = found.finding.as_ref().filter(|_| found.runs == 1) else {
            return Vec::new();
        };
        let outcome = &finding.run.outcome;
        let slow = "if the program is only slow to start, give it more time with --timeout SECONDS";
        let hint = (self.program.files_hint(outcome).filter(|_| outcome.stdout.is_empty()))
            .or((finding.run.failure.verdict == Verdict::Timeout).then_some(slow));
        self.program.shell_hint().into_iter().chain(hint.map(str::to_owned)).collect()
    }
}
