//! `canter audit`

use std::ffi::OsString;
use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use super::options::{FormatOption, JobsOption, JsonOption, LandingOption, parse_timeout};
use super::output::Output;
use super::report::{self, BOLD, CLEAN, FINDING};
use super::running::{self, RunOptions};
use super::sections::{gathered, section};
use super::{Status, class, files, progress};
use crate::judge::audit::report::{Mismatch, Report};
use crate::judge::audit::{Audit, Class, Data, Grader, Listing, Row};
use crate::judge::faults::Strength;
use crate::run::{Program, Verdict};
use crate::text::plural;

/// The most bytes of a survivor's input that are shown.
const LONGEST_INPUT: usize = 100;

/// Check a problem's test data, and grade programs on it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  canter audit data.zip --solution mine.cpp --solution 'pypy3 theirs.py'\n  canter audit data --solution export.zip --csv marks.csv"
)]
pub struct Args {
    /// A directory or a zip of `.in` files with their `.out` or `.ans`; `-` is a zip on stdin
    #[arg(value_name = "DIR|ZIP")]
    data: PathBuf,
    /// A program to grade: a command or a source file. Or a class: a directory or a zip with a
    /// file or a subfolder for each student. May be repeated
    #[arg(long, value_name = "CMD|DIR|ZIP")]
    solution: Vec<OsString>,
    /// Run every test, and write a row for each solution to this CSV file; `-` is stdout, which
    /// then gets nothing else
    #[arg(long, value_name = "FILE", requires = "solution")]
    csv: Option<PathBuf>,
    /// The encoding of file names that are not UTF-8, such as gbk or big5
    #[arg(long, value_name = "ENCODING", value_parser = parse_encoding)]
    names: Option<&'static Encoding>,
    /// The time that a solution has for one input
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_timeout)]
    timeout: Duration,
    /// Allow many cases in a file where the judge reads one
    #[arg(long)]
    bulk: bool,
    /// Where the statement leaves an answer open, accept only canter's
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    json: JsonOption,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let encoding = Encoding::for_label(label.as_bytes()).filter(|it| it.is_ascii_compatible());
    encoding.ok_or("expected the name of an encoding, such as gbk, big5 or shift_jis")
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let Class { programs, notes } =
            Class::new(&self.solution, &self.running.conditions(), self.names)?;
        let context = || format!("cannot audit {}", files::name(&self.data));
        let listing = match self.data.is_dir() && !files::is_dash(&self.data) {
            true => Listing::of_folder(&self.data, self.names),
            false => Listing::of_zip(files::open_file(&self.data)?, self.names),
        };
        let data = listing.and_then(Data::new).with_context(context)?;
        // Opened now, so that a path that will not do is told before the runs and not after.
        let open = |path| {
            let read = programs.iter().flat_map(Program::files).chain(data.paths());
            Output::create(Some(path), &read.chain([self.data.clone()]).collect::<Vec<_>>())
        };
        let csv = self.csv.as_deref().map(open).transpose()?;
        let mut found = self.audit(&data, &programs).with_context(context)?;
        found.notes.extend(notes);

        let unfit = found.solutions.iter().filter_map(Row::unfit);
        let unstarted: Vec<_> = unfit.filter(|it| it.verdict == Verdict::CannotStart).collect();
        if let ([_], [failure]) = (&programs[..], &unstarted[..]) {
            bail!("{}", failure.reason);
        }
        let saved = csv.map_or(Ok(()), |mut csv| {
            class::write_csv(&mut csv, &found.solutions)?;
            csv.finish()
        });
        self.print(&found)?;
        saved.or_else(|error| if report::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        match unstarted[..] {
            [] => Ok(Status::of(found.has_finding())),
            [failure] => bail!("{}", failure.reason),
            [failure, ..] => bail!("{} (and {} more)", failure.reason, unstarted.len() - 1),
        }
    }

    fn audit(&self, data: &Data, programs: &[Program]) -> Result<Report> {
        let Self { bulk, strict, timeout, .. } = *self;
        let format = self.format.format;
        let landing = self.landing.get(format);
        let jobs = self.jobs.get();
        let is_grading = !programs.is_empty();
        let audited = Audit { format, landing, bulk, strict, is_grading, jobs }.run(data)?;
        self.landing.warn_if_settled(Some(audited.rules.format));
        if !is_grading {
            return Ok(audited.report);
        }
        let runs = audited.valid.len() * programs.len();
        if runs > 0 {
            running::build(programs, jobs);
        }
        let bar = progress::counter("running", Some(runs as u64));
        let runs_every_test = self.csv.is_some();
        let grader = Grader { programs, timeout, runs_every_test, jobs, progress: &|| bar.inc(1) };
        Ok(Report { solutions: grader.grade(&audited)?, ..audited.report })
    }

    fn print(&self, found: &Report) -> Result<()> {
        if self.csv.as_deref().is_some_and(files::is_dash) {
            // Stdout has the CSV alone, but what is wrong with the data must still be told.
            report::remark(DataText(found).to_string().trim_end());
        } else if self.json.json {
            report::print_json(found)?;
            let hints =
                found.solutions.iter().filter_map(|it| Some((&it.student, it.hint.clone()?)));
            gathered(hints).for_each(|hint| report::remark(format_args!("hint: {hint}")));
        } else {
            let programs = fmt::from_fn(|f| class::write(f, &found.solutions, found.landing));
            report::print(format_args!("{programs}{}", DataText(found)))?;
        }
        let rows = found.solutions.iter().map(|row| &row.command);
        let notes = found.notes.iter().map(|note| &note.file);
        let wrong = found.wrong_answers.iter().map(|wrong| &wrong.input);
        if self.names.is_none() && rows.chain(notes).chain(wrong).any(|name| name.contains("\\x")) {
            report::remark("hint: some names are not UTF-8; try --names gbk or --names big5");
        }
        Ok(())
    }
}

/// What the report says of the data.
struct DataText<'a>(&'a Report);

impl Display for DataText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(report) = *self;
        let Report { format, tests, sound_tests, .. } = *report;
        let is_grading = !report.solutions.is_empty();
        writeln!(
            f,
            "{} of {format}, {sound_tests} valid with a right answer",
            plural(tests, "test")
        )?;

        let invalid = report.invalid_inputs.iter();
        let invalid = invalid.map(|it| format!("{}: line {}: {}", it.input, it.line, it.reason));
        let title =
            if is_grading { "Invalid inputs, which no program got" } else { "Invalid inputs" };
        section(f, FINDING, title, invalid)?;
        let title =
            if is_grading { "Wrong answer files, which no mark rests on" } else { "Wrong answers" };
        section(f, FINDING, title, report.wrong_answers.iter().map(mismatch))?;
        let missing = report.missing_answers.iter().map(|it| &it.input);
        section(f, FINDING, "Inputs without an answer", missing)?;
        section(f, BOLD, "Unspecified answers", report.unspecified.iter().map(mismatch))?;
        let same =
            report.duplicates.iter().map(|it| (&it.input, format!("the same as {}", it.same_as)));
        section(f, BOLD, "Duplicates", gathered(same))?;

        let (style, title) = match report.landing_conflict {
            true => (FINDING, "Answers that need one landing rule here and the other there"),
            false => (BOLD, "Answers that depend on the landing rule"),
        };
        let dependent = report.landing_dependent.iter().map(|it| match it.follows {
            Some(rule) => (&it.input, format!("follows --landing {rule}")),
            None => (&it.input, "its answer is wrong or missing".to_owned()),
        });
        section(f, style, title, gathered(dependent))?;

        for (title, is_passed_over) in [("Passed over", true), ("Notes", false)] {
            let notes = report.notes.iter().filter(|it| it.is_passed_over == is_passed_over);
            section(f, BOLD, title, gathered(notes.map(|it| (&it.file, it.note.clone()))))?;
        }
        report.strength.iter().try_for_each(|found| strength(f, found, is_grading))
    }
}

fn mismatch(Mismatch { input, output, case, reason, cases }: &Mismatch) -> String {
    let place = if *case > 1 || *cases > 1 { format!(", case {case}") } else { String::new() };
    let more = if *cases > 1 { format!(" (and {} more)", cases - 1) } else { String::new() };
    format!("{input}: {output}{place}: {reason}{more}")
}

fn strength(f: &mut Formatter<'_>, strength: &Strength, is_grading: bool) -> fmt::Result {
    let Strength { score, out_of, survivors, unexposed, .. } = strength;
    let style = if survivors.is_empty() { CLEAN } else { FINDING };
    write!(f, "\n{style}Strength: {score} of {out_of} faults killed{style:#}")?;
    if is_grading {
        let advice = "; a wrong program may pass. Audit the data alone to see which";
        return writeln!(f, "{}", if survivors.is_empty() { "" } else { advice });
    }
    writeln!(f)?;
    // The catalogue is short, so these are all listed.
    if !survivors.is_empty() {
        writeln!(f, "\n{FINDING}Survivors, each with an input that would kill it{FINDING:#}")?;
    }
    for (fault, case) in survivors.iter().map(|it| (it.fault, &it.case)) {
        let input = match case.len() {
            ..=LONGEST_INPUT => Vec::from_iter(case.lines()).join(" / "),
            len => format!("{len} bytes, in --json"),
        };
        writeln!(f, "  {}: {} ({input})", fault.id, fault.what)?;
    }
    let unexposed = unexposed.iter().map(|it| format!("{}: {}", it.id, it.what));
    section(f, BOLD, "Outside the score, as no known fair case exposes them", unexposed)
}
