//! Problem files: what they mean, what is said about their mistakes, and that each one works.

mod classics;
mod keys;
mod mistakes;
mod released;
mod round_trip;

use std::ffi::OsStr;
use std::path::Path;

use assert_cmd::Command;
use canter::{Format, Solver};

use crate::harness::*;

/// canter, with the words of `line` and the problem `file`.
fn on_file(line: &str, file: impl AsRef<OsStr>) -> Command {
    let mut command = canter(line);
    command.arg("-f").arg(file);
    command
}

/// Writes the suite of the problem `file` into `folder`, and holds it to an audit.
#[track_caller]
fn write_suite(file: &Path, folder: &Path) {
    on_file("suite", file).arg("-o").arg(folder).run().exits(0);
    on_file("audit", file).arg(folder).run().exits(0);
}

/// The library's answers to `input`, for the problem whose file has the text `problem`.
fn solved(problem: &str, input: &str) -> String {
    let mut solver = Solver::new().format(Format::from_toml("problem", problem).unwrap());
    let mut answers = Vec::new();
    solver.solve_reader(input.as_bytes(), &mut answers).unwrap();
    String::from_utf8(answers).unwrap()
}
