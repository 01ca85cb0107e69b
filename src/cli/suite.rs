//! `canter suite`

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::options::{
    JobsOption, JsonOption, LandingOption, RequiredFormat, SeedOption, one_of, parse_timeout,
};
use super::output::Output;
use super::running::{self, RunOptions};
use super::{Status, directory, files, progress, report};
use crate::cases::rules::Rules;
use crate::judge::suite::{Layout, SolutionReport, Solutions, Suite, Summary, choose_tests};
use crate::problem::Case;
use crate::run::{Program, Verdict};
use crate::text::{escape_name, plural};

/// Ample for a search on these boards.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Write a small, strong test set that is fair to every right program
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    format: RequiredFormat,
    /// The directory to write, which must be new or empty; with --zip, the zip
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Write one zip, ready to upload
    #[arg(long)]
    zip: bool,
    /// The judge that the files are for
    #[arg(long, default_value = "plain", value_parser = one_of(&Layout::ALL, Layout::name))]
    layout: Layout,
    /// The time limit in the judge's configuration [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    time_limit: Option<Duration>,
    /// Also kill this program, or each source file in this folder, if it can be shown to be wrong
    #[arg(long, value_name = "CMD|DIR")]
    solution: Vec<OsString>,
    /// The time that a solution has for one test [default: --time-limit, or else 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    json: JsonOption,
}

const AFTER_HELP: &str = "\
Examples:
  canter suite -f 07206 -o tests
  canter suite -f 07206 -o horse.zip --zip --layout kattis --time-limit 2
  canter suite -f a634 -o tests --solution submissions";

#[derive(Serialize)]
struct Written {
    directory: String,
    format: &'static str,
    layout: &'static str,
    seed: u64,
    #[serde(flatten)]
    summary: Summary,
    solutions: Vec<SolutionReport>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let format = self.format.format;
        let seed = self.seed.seed;
        if self.time_limit.is_some() && self.layout == Layout::Plain {
            report::warning("the plain layout has no file for the time limit; see --layout");
        }
        let programs = self.run.programs(&self.solution)?;
        let directory = escape_name(&self.output);
        let context = || format!("cannot write a suite in {directory}");
        // Asked first, since building the suite takes a while.
        let zip = self.vacant_output(&programs).with_context(context)?;
        let rules = self.landing.rules(format);
        let mut tests = choose_tests(rules, seed)?;
        let solutions = self.strengthen(rules, &mut tests, &programs)?;
        let suite = Suite::of(rules, tests);
        let time_limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let files = self.layout.files(&suite.tests, format.statement(), time_limit);
        match zip {
            Some(zip) => directory::write_zip(zip, &files)?,
            None => directory::write(&self.output, &files).with_context(context)?,
        }
        let warnings = self.layout.warnings(format.statement(), suite.tests.len(), time_limit);
        warnings.iter().for_each(report::warning);

        let format = format.name();
        let layout = self.layout.name();
        let written =
            Written { directory, format, layout, seed, summary: suite.summary, solutions };
        self.json.print(&written)?;
        let with = |verdict| written.solutions.iter().find(|tried| tried.verdict == verdict);
        if let Some(tried) = with(Verdict::CannotStart) {
            bail!("the suite is written, but `{}` could not be tried on it", tried.command);
        }
        Ok(Status::of(with(Verdict::CompileError).is_some()))
    }

    fn strengthen(
        &self,
        rules: Rules,
        tests: &mut Vec<Vec<Case>>,
        programs: &[Program],
    ) -> Result<Vec<SolutionReport>> {
        if programs.is_empty() {
            return Ok(Vec::new());
        }
        let jobs = self.jobs.get();
        running::build(programs, jobs);
        let timeout = self.timeout.or(self.time_limit).unwrap_or(DEFAULT_TIMEOUT);
        let bar = progress::counter("trying the solutions", Some(programs.len() as u64));
        let solutions = Solutions { programs, timeout, jobs, progress: &|| bar.inc(1) };
        Ok(solutions.strengthen(rules, self.seed.seed, tests)?)
    }

    /// Makes sure that the suite can be written, and opens the zip if it is one.
    fn vacant_output(&self, programs: &[Program]) -> Result<Option<Output>> {
        if !self.zip {
            return directory::ensure_vacant(&self.output).map(|()| None);
        }
        ensure!(!files::is_dash(&self.output), "a file is wanted, since stdout has the report");
        let spared: Vec<_> = programs.iter().flat_map(Program::files).collect();
        Output::create(Some(&self.output), &spared).map(Some)
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { directory, format, summary, .. } = self;
        let tests = plural(summary.tests, "test");
        let cases = plural(summary.cases, "case");
        writeln!(f, "{directory}: {tests} of {format}, {cases}")?;
        write!(
            f,
            "They kill all {} faults, and reach {} moves",
            summary.faults_killed, summary.most_moves
        )?;
        match summary.most_routes {
            Some(routes) => writeln!(f, " and {}.", plural(routes, "route")),
            None => writeln!(f, "."),
        }?;
        if !self.solutions.is_empty() {
            writeln!(f, "\nSolutions")?;
        }
        self.solutions.iter().try_for_each(|tried| {
            let verdict = tried.verdict.title();
            let what = match (tried.test, tried.verdict) {
                (Some(test), _) if tried.added => {
                    format!("killed by test {test}, which was added for it: {verdict}")
                }
                (Some(test), _) => format!("killed by test {test}: {verdict}"),
                (None, Verdict::Passed) => "passes, and stress finds no mistake in it".to_owned(),
                (None, verdict) if verdict.is_unfit() => tried.reason.clone().unwrap_or_default(),
                (None, _) => format!(
                    "not killed: stress saw it fail ({verdict}), but no fair test repeats that"
                ),
            };
            writeln!(f, "  {}: {what}", tried.command)
        })
    }
}
