//! The queue BFS that `canter bench` starts as a program of its own. It is no command: help,
//! completions and the manual do not know it.

use std::env::args_os;
use std::path::Path;

use clap::Parser;

use super::options::{LandingOption, RequiredFormat};
use super::output::Output;
use super::{Status, files};
use crate::bench::{BASELINE_COMMAND, solve_as_baseline};

#[derive(Parser)]
pub struct Args {
    #[command(flatten)]
    format: RequiredFormat,
    #[command(flatten)]
    landing: LandingOption,
}

impl Args {
    /// The process's arguments, if they ask for the baseline.
    pub fn of_process() -> Option<Self> {
        (args_os().nth(1)? == BASELINE_COMMAND).then(|| Self::parse_from(args_os().skip(1)))
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let input = files::open_cases(Path::new("-"), Some(self.format.format))?;
        solve_as_baseline(
            input,
            self.landing.landing.unwrap_or_default(),
            Output::create(None, &[])?,
        )?;
        Ok(Status::Clean)
    }
}
