//! The command line: one file a command, with its arguments and its printing.

mod audit;
mod baseline;
mod bench;
mod bench_report;
mod check;
mod class;
mod completions;
mod directory;
mod files;
mod generate;
mod man;
mod options;
mod output;
mod picture;
mod problem_file;
mod problems;
mod progress;
mod protocol;
mod report;
mod reread;
mod route;
mod running;
mod sections;
mod show;
mod solve;
mod stress;
mod suite;
mod usage;
mod validate;

#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Shortest routes of the chess knight, the xiangqi horse and their kin, as online judges pose them
#[derive(Parser)]
#[command(name = "canter", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  canter solve cases.in

Exit status: 0 done, nothing found; 1 a finding; 2 the job could not be done.";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Route(route::Args),
    Gen(generate::Args),
    Bench(bench::Args),
    Validate(validate::Args),
    Check(check::Args),
    Stress(stress::Args),
    Audit(audit::Args),
    Suite(suite::Args),
    Problems(problems::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// How a command that did its job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// Nothing was found.
    Clean,
    /// A wrong answer, invalid data, a counterexample or weak data.
    Finding,
    /// The exit code that another program's protocol wants.
    Code(u8),
}

impl Status {
    fn of(has_finding: bool) -> Self {
        if has_finding { Self::Finding } else { Self::Clean }
    }
}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Route(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Stress(args) => args.run(),
            Self::Audit(args) => args.run(),
            Self::Suite(args) => args.run(),
            Self::Problems(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let _children = crate::os::child::init();
    crate::os::signals::survive_file_size_limit();
    let result = match baseline::Args::of_process() {
        Some(args) => args.run(),
        None => usage::parse().map_or_else(Ok, |cli| cli.command.run()),
    };
    ExitCode::from(match result {
        Ok(Status::Clean) => 0,
        Ok(Status::Finding) => 1,
        Ok(Status::Code(code)) => code,
        Err(error) if report::is_closed_pipe(&error) => 0,
        Err(error) => {
            report::error(&error);
            2
        }
    })
}
