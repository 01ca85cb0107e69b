//! `canter check`

use std::cell::Cell;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};

use super::options::{FormatOption, JobsOption, JsonOption, LandingOption};
use super::output::Output;
use super::progress::Progress;
use super::protocol::{self, ProtocolOption, Testlib};
use super::reread::Reread;
use super::{Status, files, report};
use crate::batch::{Input, Pipeline};
use crate::cases::rules::Rules;
use crate::judge::check::{Checker, Remark, Report, Verdict, check};
use crate::judge::guess::{is_right, refuse_wrong_guess};
use crate::text::plural;
use crate::{Format, Landing};

/// Tell whether an output is right, and if not, why
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ./mine < 1.in | canter check 1.in -")]
pub struct Args {
    /// The cases; `-` is stdin
    input: PathBuf,
    /// The output to judge; `-` is stdin
    output: PathBuf,
    /// The judge's own answer, which is checked too: a wrong one is an error
    answer: Option<PathBuf>,
    /// With --protocol testlib: write the message to this file too
    #[arg(requires = "protocol")]
    result: Option<PathBuf>,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    landing: LandingOption,
    /// Do not forgive CRLF, a byte order mark, extra spaces or a missing final newline
    #[arg(long)]
    exact: bool,
    /// Where the statement is silent, accept only canter's answer
    #[arg(long)]
    strict: bool,
    /// List every wrong answer, not only the first 100
    #[arg(long, conflicts_with = "protocol")]
    all: bool,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    protocol: ProtocolOption,
    /// Write the result file as XML; testlib's spelling -appes works too
    #[arg(long, requires = "result")]
    appes: bool,
    #[command(flatten)]
    json: JsonOption,
}

/// An input's format and titles, and the report on the output.
struct Checked {
    format: Option<Format>,
    titles: usize,
    found: Report,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.protocol.is_testlib() {
            return Ok(self.as_testlib());
        }
        let Checked { format, titles, found } = self.check()?;
        report::titles(&files::name(&self.input), titles);
        let is_rejected = found.verdict().is_rejected();
        self.print(format, found)?;
        Ok(Status::of(is_rejected))
    }

    fn check(&self) -> Result<Checked> {
        let from_stdin = self.paths().iter().filter(|path| files::is_dash(path)).count();
        ensure!(from_stdin <= 1, "only one of the files can be stdin");

        let pipeline = Pipeline::new(self.jobs.jobs);
        let input = Reread::open(&self.input)?;
        let Input { source, format, titles } =
            Input::new(input.source(&pipeline)?, self.format.format)?;
        // Only an empty input has no format, and it has the empty answer in any.
        let any = format.unwrap_or(Format::A634);
        // testlib's verdict must come first on stderr, so there it gets no warning.
        let rules =
            Rules::new(any, self.landing.get(format.filter(|_| !self.protocol.is_testlib())));
        let rules = if self.strict { rules.strict() } else { rules };
        // On a judge the output is a contestant's, and no file that someone saved.
        let open = if self.protocol.is_testlib() { Checker::of_bytes } else { Checker::new };
        let output = Reread::open(&self.output)?;
        let mut checker = open(rules, &output.name, output.stream()?, self.exact)?;
        if self.all {
            checker.keep_all();
        }
        let bar = Progress::new(&input.name, source.size, false);
        let progress = &|done| bar.show(done);
        // A guess is in doubt if the best answers at hand, the judge's or else the output, defy it.
        let doubt_guess = |answers: &Reread| match self.format.format {
            Some(_) => Ok(()),
            None => refuse_wrong_guess(format, |other| {
                let both = input.again().zip(answers.again());
                both.is_some_and(|(input, answers)| is_right(other, &pipeline, input, answers))
            }),
        };
        let Some(path) = &self.answer else {
            let found = check(rules, &pipeline, source, [checker], progress).map(|[found]| found);
            // On a judge, nothing that a contestant prints may turn into a failure of the judge.
            if !self.protocol.is_testlib() && !found.as_ref().is_ok_and(|found| found.wrong == 0) {
                doubt_guess(&output)?;
            }
            return Ok(Checked { format, titles, found: found? });
        };
        let answer = Reread::open(path)?;
        let checkers = [checker, Checker::new(rules, &answer.name, answer.stream()?, false)?];
        let both = check(rules, &pipeline, source, checkers, progress);
        if !both.as_ref().is_ok_and(|[_, of_answer]| of_answer.rejection().is_none()) {
            doubt_guess(&answer)?;
        }
        let [found, of_answer] = both?;
        if let Some(Remark { case, reason, .. }) = of_answer.rejection() {
            bail!("the answer {} is itself wrong: case {case}: {reason}", answer.name);
        }
        Ok(Checked { format, titles, found })
    }

    /// The files that are read.
    fn paths(&self) -> Vec<PathBuf> {
        [&self.input, &self.output].into_iter().chain(&self.answer).cloned().collect()
    }

    /// Checks as a testlib checker does. Nothing may reach stderr before the result's word.
    fn as_testlib(&self) -> Status {
        let judge = || -> Result<_> {
            // A program that wrote no output is at fault, not the judge.
            if !files::is_dash(&self.output) && matches!(self.output.try_exists(), Ok(false)) {
                let message = format!("there is no output file {}", files::name(&self.output));
                return Ok((Testlib::PresentationError, message));
            }
            let Checked { format, mut found, .. } = self.check()?;
            let result = match found.verdict() {
                Verdict::Right | Verdict::Unspecified => Testlib::Accepted,
                Verdict::Misformatted => Testlib::PresentationError,
                Verdict::Wrong => Testlib::WrongAnswer,
            };
            let mut text = Vec::new();
            write_text(&mut found, &mut text)?;
            if self.json.json {
                self.print(format, found)?;
            }
            Ok((result, String::from_utf8(text)?))
        };
        let (result, message) =
            judge().unwrap_or_else(|error| (Testlib::Fail, protocol::describe(&error)));
        let save = |path: &Path| {
            result.write(&message, self.appes, Output::create(Some(path), &self.paths())?)
        };
        match self.result.as_deref().map_or(Ok(()), save) {
            Ok(()) => result.quit(&message),
            Err(error) => Testlib::Fail.quit(&protocol::describe(&error)),
        }
    }

    /// Prints the report a remark at a time, since there may be millions.
    fn print(&self, format: Option<Format>, mut found: Report) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = match self.json.json {
            true => write_json(format, &mut found, &mut out),
            false => write_text(&mut found, &mut out),
        };
        report::forgive_closed_pipe(written.and_then(|()| out.flush()))
            .context("cannot write the report")
    }
}

type Remarks = Box<dyn Iterator<Item = io::Result<Remark>>>;

/// The remarks to list: all, if they were kept.
fn remarks(found: &mut Report) -> io::Result<Remarks> {
    Ok(match found.all.take() {
        Some(log) => Box::new(log.read()?),
        None => Box::new(found.remarks.clone().into_iter().map(Ok)),
    })
}

fn write_text(found: &mut Report, out: &mut impl Write) -> io::Result<()> {
    let lists_all = found.all.is_some();
    for remark in remarks(found)? {
        let Remark { case, verdict, reason } = remark?;
        writeln!(out, "case {case}: {}: {reason}", verdict.name())?;
    }
    let counts = [
        (found.wrong, Verdict::Wrong),
        (found.misformatted, Verdict::Misformatted),
        (found.unspecified, Verdict::Unspecified),
    ];
    if !lists_all && counts.iter().any(|&(count, _)| count > Report::KEPT) {
        writeln!(out, "note: only the first {} of each kind are listed", Report::KEPT)?;
    }
    if found.landing_dependent > 0 {
        let cases = plural(found.landing_dependent, "case");
        let follows = found.landing.map(|rule| format!("; the output follows --landing {rule}"));
        let follows = follows.unwrap_or_default();
        writeln!(out, "note: the landing rule changes the answer to {cases}{follows}")?;
    }
    let outcome = if found.verdict().is_rejected() { "rejected" } else { "accepted" };
    write!(out, "{outcome}: {}", plural(found.cases, "case"))?;
    for (count, verdict) in counts.into_iter().filter(|&(count, _)| count > 0) {
        write!(out, ", {count} {}", verdict.name())?;
    }
    writeln!(out)
}

fn write_json(format: Option<Format>, found: &mut Report, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json {
        format: Option<&'static str>,
        verdict: Verdict,
        cases: u64,
        wrong: u64,
        misformatted: u64,
        unspecified: u64,
        landing_dependent: u64,
        landing: Option<&'static str>,
        #[serde(serialize_with = "list")]
        remarks: Cell<Option<Remarks>>,
    }

    fn list<S: Serializer>(remarks: &Cell<Option<Remarks>>, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(None)?;
        for remark in remarks.take().into_iter().flatten() {
            list.serialize_element(&remark.map_err(S::Error::custom)?)?;
        }
        list.end()
    }

    let json = Json {
        format: format.map(Format::name),
        verdict: found.verdict(),
        cases: found.cases,
        wrong: found.wrong,
        misformatted: found.misformatted,
        unspecified: found.unspecified,
        landing_dependent: found.landing_dependent,
        landing: found.landing.map(Landing::name),
        remarks: Cell::new(Some(remarks(found)?)),
    };
    serde_json::to_writer_pretty(&mut *out, &json)?;
    writeln!(out)
}
