//! `canter gen`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;

use super::Status;
use super::options::{JobsOption, LandingOption, RequiredFormat, SeedOption, one_of};
use super::output::Output;
use crate::cases::generate::{Generator, Profile};

/// Write random, hard or edge cases; the same seed gives the same bytes
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    format: RequiredFormat,
    /// How many cases to write
    #[arg(short = 'n', long, value_name = "N")]
    cases: u64,
    /// The kind of case
    #[arg(long, value_name = "P", default_value = "mixed", value_parser = one_of(&Profile::ALL, Profile::name))]
    profile: Profile,
    /// Cases whose distances are A to B, each equally often
    #[arg(long, value_name = "A..B", conflicts_with = "profile", value_parser = distances)]
    moves: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    jobs: JobsOption,
    /// Write to this file, which is replaced only if the run succeeds
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

const AFTER_HELP: &str = "\
Profiles:
  mixed        a blend of the others, with only cases that the statement answers
  uniform      every cell and every number of blockers equally likely
  long         routes nearly as long as the longest known
  many         nearly as many shortest routes as the most known
  unique       there is only one shortest route
  edge         corners, edges, single moves, the fewest and the most blockers
  unreachable  no route

Examples:
  canter gen -f 07206 -n 20 --profile long --landing allowed -o long.in
  canter gen -f a634 -n 1000 --moves 1..10";

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let rules = self.landing.rules(self.format.format);
        let generator = match self.moves {
            Some(moves) => Generator::with_moves(rules, moves, self.seed.seed)?,
            None => Generator::new(rules, self.profile, self.seed.seed)?,
        };
        let mut output = Output::create(self.output.as_deref(), &[])?;
        generator
            .write(self.cases, self.jobs.get(), &mut output)
            .context("cannot write the cases")?;
        output.finish()?;
        Ok(Status::Clean)
    }
}

/// `A..B`, which includes `B`, or one number.
fn distances(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.trim().parse(), most.trim_start_matches('=').trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("the smaller number comes first"),
        _ => Err("expected two whole numbers, such as 1..10"),
    }
}
