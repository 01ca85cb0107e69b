//! `canter bench`

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::NonEmptyStringValueParser;
use indicatif::{ProgressBar, ProgressFinish};

use super::bench_report::{BUSY, BenchTables};
use super::options::{
    FormatOption, JobsOption, JsonOption, LandingOption, SeedOption, parse_timeout,
};
use super::running::{self, RunOptions};
use super::{Status, files, picture, report};
use crate::Format;
use crate::batch::Input;
use crate::bench::{Bench, Entrant, Results, Workloads, chart, store};
use crate::input::decode;
use crate::run::Verdict;
use crate::text::{escape, plural};

/// Time a queue BFS, each kernel and thread count, and other programs, side by side
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("format", |format| format.help(FORMAT_HELP)))]
pub struct Args {
    #[command(flatten)]
    format: FormatOption,
    /// A command or a source file to time; it reads the workload on stdin, and {} is its path
    #[arg(long, value_name = "CMD")]
    peer: Vec<OsString>,
    /// What the report calls a peer; give one for each --peer, in their order
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    name: Vec<String>,
    /// The workload; `-` is stdin [default: random fair cases]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "sizes", "seed"])]
    input: Option<PathBuf>,
    /// How many cases to generate [default: up to 100 MB of cases and answers]
    #[arg(short = 'n', long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Run once for each of these numbers of cases, to see how time grows
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', conflicts_with = "cases")]
    sizes: Vec<NonZeroU64>,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    jobs: JobsOption,
    /// How many timed rounds to run [default: 3 to 21, as fit in five seconds]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,
    /// How long one run may take [default: 10, and more for a large workload]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    #[command(flatten)]
    run: RunOptions,
    /// Draw the chart in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the report in Markdown, ready to paste
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    json: JsonOption,
}

const FORMAT_HELP: &str = "The problem [default: recognised from --input, or else a634]";

const AFTER_HELP: &str = "\
Examples:
  canter bench -f a634 --peer mine.cpp --peer 'python3 theirs.py'
  canter bench --input cases.in --peer './mine {}' --name mine --svg chart.svg
  canter bench -f poj1915 --sizes 100,1000,10000 --peer ./mine --markdown

Exit status: 0 every program is right; 1 one fails; 2 one cannot start.";

impl Args {
    pub fn run(self) -> Result<Status> {
        let peers = self.peers()?;
        let programs: Vec<_> = peers.iter().map(|peer| peer.program.clone()).collect();
        let mut spared: Vec<_> = programs.iter().flat_map(|program| program.files()).collect();
        spared.extend(self.input.clone());
        let svg = self.svg.as_deref().map(|path| picture::create(path, &spared)).transpose()?;
        running::build(&programs, self.jobs.get());

        let sizes = self.measure(&peers)?;
        self.print(&sizes)?;
        if let Some(svg) = svg {
            picture::write(svg, &chart(&sizes))?;
        }
        let failed = Vec::from_iter(sizes.iter().flat_map(|results| &results.failed));
        match failed.iter().find(|failed| failed.verdict == Verdict::CannotStart) {
            Some(failed) => bail!(failed.reason.clone()),
            None => Ok(Status::of(!failed.is_empty())),
        }
    }

    fn peers(&self) -> Result<Vec<Entrant>> {
        ensure!(
            self.name.is_empty() || self.name.len() == self.peer.len(),
            "{} for {}: give one --name for each --peer",
            plural(self.name.len(), "name"),
            plural(self.peer.len(), "peer"),
        );
        let mut peers = Vec::new();
        for (index, value) in self.peer.iter().enumerate() {
            let name = self.name.get(index);
            let is_new = name.is_none_or(|name| !self.name[..index].contains(name));
            ensure!(is_new, "two peers have the same --name");
            let name = name.map(|name| escape(name.as_bytes()));
            for program in self.run.programs(&[value])? {
                let label = match (&name, Path::new(value).is_dir()) {
                    (Some(name), true) => format!("{name}: {program}"),
                    (None, true) => program.to_string(),
                    (Some(name), false) => name.clone(),
                    (None, false) => escape(value.as_encoded_bytes().trim_ascii()),
                };
                peers.push(Entrant::peer(label, program));
            }
        }
        Ok(peers)
    }

    /// The results for each size, smallest first.
    fn measure(&self, peers: &[Entrant]) -> Result<Vec<Results>> {
        let bench =
            Bench { peers, jobs: self.jobs.get(), rounds: self.rounds, timeout: self.timeout };
        let mut sizes: Vec<_> = self.sizes.iter().copied().map(Some).collect();
        sizes.sort();
        sizes.dedup();
        if sizes.is_empty() {
            sizes.push(self.cases);
        }
        // It draws only when told, so no thread of its own runs beside the timed programs.
        let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let measure = |cases| {
            progress.set_message("making the workload");
            bench.run(&self.workloads(cases)?, |step| progress.set_message(step))
        };
        sizes.into_iter().map(measure).collect()
    }

    fn workloads(&self, cases: Option<NonZeroU64>) -> Result<Workloads> {
        let Some(path) = &self.input else {
            let format = self.format.format.unwrap_or(Format::A634);
            return Workloads::generate(
                self.landing.rules(format),
                cases.map(u64::from),
                self.seed.seed,
            );
        };
        // Programs get a copy, so none can harm the user's file.
        let name = files::name(path);
        let copy = decode(files::open(path)?)
            .map_err(anyhow::Error::from)
            .and_then(|(mut text, _)| store(&mut text));
        let copy = copy.with_context(|| format!("cannot read {name}"))?;
        let input = Input::open(name.as_bytes(), files::open(copy.path())?, self.format.format)?;
        report::titles(&name, input.titles);
        let format = input.format.with_context(|| format!("{name} has no cases to time"))?;
        Workloads::read(self.landing.rules(format), &name, copy, self.jobs.get())
    }

    fn print(&self, sizes: &[Results]) -> Result<()> {
        let tables = BenchTables { sizes, markdown: self.markdown };
        if self.svg.as_deref().is_some_and(files::is_dash) {
            // With the chart on stdout, a report would spoil it.
            report::remark(tables);
        } else if !self.json.json {
            report::print(tables)?;
        } else if self.sizes.is_empty() {
            report::print_json(&sizes[0])?;
        } else {
            report::print_json(&serde_json::json!({ "sizes": sizes }))?;
        }
        if sizes.iter().any(|results| results.busy) {
            report::warning(BUSY);
        }
        Ok(())
    }
}
