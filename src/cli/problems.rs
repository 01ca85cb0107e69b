//! `canter problems`

use anyhow::bail;
use serde_json::json;

use super::options::{FormatParser, JsonOption};
use super::{Status, report};
use crate::Format;

/// List the built-in problems, or print one as a problem file to start from
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  canter problems
  canter problems 07206 > horse.toml
  canter solve -f horse.toml cases.in")]
pub struct Args {
    /// The problem to print
    #[arg(value_name = "NAME", value_parser = FormatParser, hide_possible_values = true)]
    problem: Option<Format>,
    #[command(flatten)]
    json: JsonOption,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let describe = |format: Format| {
            json!({
                "name": format.name(),
                "other_names": format.other_names(),
                "title": format.title(),
                "file": format.to_toml(),
            })
        };
        match (self.problem, self.json.json) {
            (None, true) => report::print_json(&Vec::from_iter(Format::all().map(describe)))?,
            (None, false) => report::print(list())?,
            (Some(format), true) => report::print_json(&describe(format))?,
            (Some(format), false) => match format.to_toml() {
                Some(file) => report::print(file)?,
                None => bail!(
                    "no problem file can describe {format}: its answer lists every shortest \
                     route. For a knight among blockers, start from knightjump or 07206"
                ),
            },
        }
        Ok(Status::Clean)
    }
}

fn list() -> String {
    let width = Format::all().map(|format| format.name().len()).max().unwrap_or(0);
    let line = |format: Format| {
        let others = match format.other_names() {
            [] => String::new(),
            names => format!(" (also {})", names.join(", ")),
        };
        format!("{format:width$}  {}{others}\n", format.title())
    };
    Format::all().map(line).collect()
}
