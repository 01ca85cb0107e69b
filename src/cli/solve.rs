//! `canter solve`

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};

use super::options::{FormatOption, JobsOption, KernelOption, LandingOption, RecordOptions};
use super::output::{Inputs, Output};
use super::progress::Progress;
use super::{Status, files, report};
use crate::problem::record::Syntax;
use crate::text::plural;
use crate::{Error, Solver};

/// Answer every case, in order, exactly as the judge wants it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  canter solve cases.in
  canter solve -f 07206 --landing blocked cases.in.gz -o cases.out
  canter solve -f horse.toml cases.in --as csv --columns case,moves,routes
  canter solve data/*.in --out-dir data")]
pub struct Args {
    /// The inputs; `-` is stdin
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    records: RecordOptions,
    /// Write to this file, which is replaced only if the run succeeds
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Answer each NAME.in in its own DIR/NAME.out; with --as, in NAME.csv or NAME.jsonl
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    kernel: KernelOption,
    /// Read files, and do not map them into memory
    #[arg(long)]
    no_mmap: bool,
    /// Print the cases, bytes, time, kernel and threads on stderr
    #[arg(long)]
    stats: bool,
    /// Print those figures as JSON, still on stderr
    #[arg(long, requires = "stats")]
    json: bool,
}

#[derive(Default, serde::Serialize)]
struct Figures {
    cases: u64,
    input_bytes: u64,
    output_bytes: u64,
    seconds: f64,
    serial_seconds: f64,
    kernel: &'static str,
    threads: usize,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let started = Instant::now();
        let syntax = self.records.syntax;
        ensure!(
            syntax.is_some() || self.records.columns.is_none(),
            "--columns chooses the columns of records: add --as csv or --as jsonl"
        );
        if let Some(format) = self.format.format.filter(|_| syntax.is_some()) {
            ensure!(
                !format.statement().asks.table,
                "the answer to {format} is a table, which is no record: leave out --as"
            );
        }
        let header = syntax.map(|_| self.records.get(0).header).unwrap_or_default();
        let mut solver = Solver::new()
            .format(self.format.format)
            .landing(self.landing.get(self.format.format).unwrap_or_default())
            .mmap(!self.no_mmap)
            .kernel(self.kernel.kernel)?;
        if let Some(jobs) = self.jobs.jobs {
            solver = solver.threads(jobs);
        }
        let mut totals = Figures { kernel: self.kernel.kernel.name(), ..Figures::default() };
        let mut solve = |path: &Path, header: &str, out: &mut dyn Write| -> Result<(), Error> {
            let name = files::name(path);
            let input = solver.open(&name, files::open_file(path)?)?;
            report::titles(&name, input.titles);
            self.landing.warn_if_settled(input.format);
            let progress = Progress::new(
                &name,
                input.source.size,
                self.output.is_none() && self.out_dir.is_none(),
            );
            let progress = &|done| progress.show(done);
            let stats = if syntax.is_some() {
                out.write_all(header.as_bytes()).map_err(Error::Write)?;
                totals.output_bytes += header.len() as u64;
                let origin = input.format.map_or(0, |format| format.statement().notation.origin());
                solver.write_records(input, &self.records.get(origin), out, progress)?
            } else {
                solver.run(input, out, progress)?
            };
            totals.cases += stats.cases;
            totals.input_bytes += stats.input_bytes;
            totals.output_bytes += stats.output_bytes;
            totals.serial_seconds += stats.serial.as_secs_f64();
            totals.threads = totals.threads.max(stats.threads);
            Ok(())
        };

        if let Some(directory) = &self.out_dir {
            let outputs = output_paths(&self.files, directory, syntax.map_or("out", Syntax::name))?;
            let inputs = Inputs::new(&self.files);
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot make {}", files::name(directory)))?;
            for (path, output) in self.files.iter().zip(outputs) {
                let mut out = Output::create_sparing(Some(&output), &inputs)?;
                solve(path, &header, &mut out)?;
                out.finish()?;
            }
        } else {
            let mut out = Output::create(self.output.as_deref(), &self.files)?;
            for (index, path) in self.files.iter().enumerate() {
                solve(path, if index == 0 { &header } else { "" }, &mut out)?;
            }
            out.finish()?;
        }

        totals.seconds = started.elapsed().as_secs_f64();
        match (self.stats, self.json) {
            (true, true) => report::remark(serde_json::to_string_pretty(&totals)?),
            (true, false) => report::remark(totals.line()),
            (false, _) => {}
        }
        Ok(Status::Clean)
    }
}

impl Figures {
    fn line(&self) -> String {
        let Self { cases, input_bytes, output_bytes, seconds, kernel, threads, .. } = *self;
        format!(
            "{}, {input_bytes} bytes in, {output_bytes} bytes out, in {seconds:.3} s \
             ({:.0} cases/s, {:.0} MB/s); kernel {kernel}, {}",
            plural(cases, "case"),
            cases as f64 / seconds,
            input_bytes as f64 / seconds / 1e6,
            plural(threads, "thread"),
        )
    }
}

/// `directory/NAME.extension` for each `NAME.in`, `NAME.txt` or `NAME.in.gz`.
fn output_paths(
    inputs: &[PathBuf],
    directory: &Path,
    extension: &str,
) -> anyhow::Result<Vec<PathBuf>> {
    let mut sources = HashMap::new();
    let output = |input| {
        let mut name = Path::new(Path::file_name(input).unwrap_or_default());
        if files::is_dash(input) || name.as_os_str().is_empty() {
            bail!("--out-dir names each answer after its file, and {} is none", files::name(input));
        }
        if name.extension().is_some_and(|packing| packing == "gz" || packing == "zst") {
            name = Path::new(name.file_stem().unwrap_or_default());
        }
        let is_input =
            name.extension().is_some_and(|it| it.eq_ignore_ascii_case("in") || it == "txt");
        let output = directory.join(if is_input {
            name.with_extension(extension)
        } else {
            name.with_added_extension(extension)
        });
        if let Some(other) = sources.insert(output.clone(), input) {
            let [other, input, output] = [other, input, &output].map(files::name);
            bail!("{other} and {input} would both be answered in {output}");
        }
        Ok(output)
    };
    inputs.iter().map(PathBuf::as_path).map(output).collect()
}
