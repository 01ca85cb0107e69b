//! `canter validate`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options::{FormatOption, JobsOption, JsonOption, LandingOption};
use super::output::Output;
use super::progress::Progress;
use super::protocol::{self, ProtocolOption, Testlib};
use super::{Status, files, report};
use crate::batch::Pipeline;
use crate::judge::validate::{Validity, validate};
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
    /// Where to list the named bounds that a test reaches. canter names none
    #[arg(long = "testOverviewLogFileName", hide = true, requires = "protocol")]
    overview: Option<PathBuf>,
    #[arg(long = "testMarkupFileName", hide = true, requires = "protocol")]
    markup: Option<PathBuf>,
    #[arg(long = "testCase", hide = true, requires = "protocol")]
    case: Option<u64>,
    #[arg(long = "testCaseFileName", hide = true, requires = "protocol")]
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
        let mut found = Vec::new();
        let mut errors = Vec::new();
        for path in &self.files {
            match self.validate(path) {
                Ok(validity) => found.push((files::name(path), validity)),
                Err(error) => errors.push(anyhow::Error::from(error)),
            }
        }
        errors.extend(self.polygon.write_overview(&self.files).err());
        let valid =
            errors.is_empty() && found.iter().all(|(_, validity)| validity.flaws.is_empty());
        if self.json.json {
            let files: Vec<_> =
                found.iter().map(|(name, validity)| as_json(name, validity)).collect();
            report::print_json(&json!({ "valid": valid, "files": files }))?;
        }
        let text: String = found.iter().map(|(name, validity)| as_text(name, validity)).collect();
        if self.protocol.is_testlib() {
            let errors: String = errors.iter().map(|it| protocol::describe(it) + "\n").collect();
            let result = if valid { Testlib::Accepted } else { Testlib::Fail };
            return Ok(result.quit(&(text + &errors)));
        }
        if !self.json.json {
            report::print(text)?;
        }
        let last = errors.pop();
        errors.iter().for_each(report::error);
        last.map_or(Ok(if valid { Status::Clean } else { Status::Finding }), Err)
    }

    fn validate(&self, path: &Path) -> Result<Validity, Error> {
        let pipeline = Pipeline::new(self.jobs.jobs);
        let name = files::name(path);
        let source = pipeline.open(&name, files::open_file(path)?)?;
        let bar = Progress::new(&name, source.size, false);
        validate(&pipeline, source, self.format.format, self.bulk, &|done| bar.show(done))
    }
}

fn as_text(name: &str, validity: &Validity) -> String {
    let Validity { format, cases, flaws } = validity;
    if flaws.is_empty() {
        let format = format.map(|format| format!(" of {format}")).unwrap_or_default();
        return format!("{name}: valid, {}{format}\n", plural(*cases, "case"));
    }
    flaws.iter().map(|flaw| format!("{name}:{}: invalid: {}\n", flaw.line, flaw.reason)).collect()
}

fn as_json(name: &str, validity: &Validity) -> serde_json::Value {
    json!({
        "file": name,
        "format": validity.format.map(Format::name),
        "valid": validity.flaws.is_empty(),
        "cases": validity.cases,
        "flaws": validity.flaws,
    })
}
