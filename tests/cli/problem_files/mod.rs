//! Problem files: what they mean, what is said about their mistakes, and that each one works.

mod classics;
mod keys;
mod mistakes;
mod released;
mod round_trip;

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;

/// canter, with the words of `line` and the problem file `file`.
fn canter(line: &str, file: impl AsRef<OsStr>) -> Command {
    let mut command = cargo_bin_cmd!("canter");
    command.args(line.split_whitespace()).arg("-f").arg(file).timeout(Duration::from_secs(300));
    command
}

/// What `command` prints. It must succeed.
#[track_caller]
fn printed(command: &mut Command) -> Vec<u8> {
    command.assert().success().get_output().stdout.clone()
}

/// Writes the suite of the problem `file` into `folder`, and holds it to an audit.
#[track_caller]
fn write_suite(file: &Path, folder: &Path) {
    printed(canter("suite", file).arg("-o").arg(folder));
    printed(canter("audit", file).arg(folder));
}

/// All that `command` says. It must end with the exit `code`.
#[track_caller]
fn said(command: &mut Command, code: i32) -> String {
    let output = command.assert().code(code).get_output().clone();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}
