//! `canter validate`

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::options::{FormatOption, JobsOption, JsonOption, LandingOption};
use super::output::Output;
use super::progress::Progress;
use super::protocol::{self, ProtocolOption, Testlib};
use super::{Status, files, report};
use crate::batch::Pipeline;
use crate::judge::validate::{Flaw, Validity, validate};
use crate::text::plural;
use crate::{Error, Format};

/// Tell whether inputs obey the statement's limits and layout, to the byte
#[derive(clap::Args)]
#[command(after_help = "Example:\n  canter validate -f 07206 data/*.in")]
pub struct Args {
    /// The inputs; `-` is stdin
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatOption,
    /// Allow any number of cases in a file, even where the judge's files hold one
    #[arg(long)]
    bulk: bool,
    // Taken wherever 07206 is, though an input is valid under both rules or neither.
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    protocol: ProtocolOption,
    #[command(flatten)]
    polygon: PolygonOptions,
    #[command(flatten)]
    json: JsonOption,
}

/// What Polygon passes to a validator. All but the first only serve to show a test in its pages.
#[derive(clap::Args)]
struct PolygonOptions {
    /// Polygon's list of the named bounds that a test reaches; canter writes an empty one
    #[arg(long = "testOverviewLogFileName", value_name = "FILE", requires = "protocol")]
    overview: Option<PathBuf>,
    /// Ignored; Polygon passes it
    #[arg(long = "testMarkupFileName", value_name = "FILE", requires = "protocol")]
    markup: Option<PathBuf>,
    /// Ignored; Polygon passes it
    #[arg(long = "testCase", value_name = "N", requires = "protocol")]
    case: Option<u64>,
    /// Ignored; Polygon passes it
    #[arg(long = "testCaseFileName", value_name = "FILE", requires = "protocol")]
    case_file: Option<PathBuf>,
}

impl PolygonOptions {
    /// Polygon reads the overview afterwards, so it must exist. Two names mean streams to testlib.
    fn write_overview(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        let is_file = |path: &&Path| *path != "stdout" && *path != "stderr";
        let path = self.overview.as_deref().filter(is_file);
        path.map_or(Ok(()), |path| Output::create(Some(path), inputs)?.finish())
    }
}

impl Args {
    /// A file that cannot be read does not stop the others: its error comes after their report.
    pub fn run(self) -> anyhow::Result<Status> {
        let mut files = Vec::new();
        let mut errors = Vec::new();
        for path in &self.files {
            match self.validate(path) {
                Ok(file) => files.push(file),
                Err(error) => errors.push(anyhow::Error::from(error)),
            }
        }
        errors.extend(self.polygon.write_overview(&self.files).err());
        let valid = errors.is_empty() && files.iter().all(|file| file.valid);
        let found = Summary { valid, files };
        if self.json.json || !self.protocol.is_testlib() {
            self.json.print(&found)?;
        }
        if self.protocol.is_testlib() {
            let errors: String = errors.iter().map(|it| protocol::describe(it) + "\n").collect();
            let result = if valid { Testlib::Accepted } else { Testlib::Fail };
            return Ok(result.quit(&format!("{found}{errors}")));
        }
        let last = errors.pop();
        errors.iter().for_each(report::error);
        last.map_or(Ok(Status::of(!valid)), Err)
    }

    fn validate(&self, path: &Path) -> Result<FileSummary, Error> {
        let pipeline = Pipeline::new(self.jobs.jobs);
        let file = files::name(path);
        let source = pipeline.open(&file, files::open_file(path)?)?;
        let bar = Progress::new(&file, source.size, false);
        let Validity { format, cases, flaws } =
            validate(&pipeline, source, self.format.format, self.bulk, &|done| bar.show(done))?;
        let format = format.map(Format::name);
        Ok(FileSummary { file, format, valid: flaws.is_empty(), cases, flaws })
    }
}

#[derive(Serialize)]
struct Summary {
    valid: bool,
    files: Vec<FileSummary>,
}

#[derive(Serialize)]
struct FileSummary {
    file: String,
    format: Option<&'static str>,
    valid: bool,
    cases: u64,
    flaws: Vec<Flaw>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for FileSummary { file, format, valid, cases, flaws } in &self.files {
            if *valid {
                let format = format.map(|format| format!(" of {format}")).unwrap_or_default();
                writeln!(f, "{file}: valid, {}{format}", plural(*cases, "case"))?;
            }
            for Flaw { line, reason, .. } in flaws {
                writeln!(f, "{file}:{line}: invalid: {reason}")?;
            }
        }
        Ok(())
    }
}
