//! `canter solve`, as a user runs it.

mod answers;
mod faults;
mod records;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;

pub fn solve(args: &[&str]) -> Command {
    let mut command = cargo_bin_cmd!("canter");
    command.arg("solve").args(args);
    command
}

/// The `.in` files of a directory in `datasets`, sorted.
pub fn inputs(directory: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new("datasets").join(directory)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

pub fn read(path: impl AsRef<Path>) -> Vec<u8> {
    fs::read(path).unwrap()
}

/// Runs `command`, which must fail with exit 2, and returns its stdout and stderr.
pub fn refusal(command: &mut Command) -> (String, String) {
    let output = command.assert().code(2).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}
