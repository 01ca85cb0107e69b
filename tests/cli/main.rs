//! The command, as its users run it. These tests are one program, so that they are linked once.
#![cfg(feature = "cli")]

mod audit;
mod bench;
mod docs;
mod judging;
mod problem_files;
mod route;
mod safety;
mod solve;

/// Is `tool` missing, so that a part of a test must be skipped? That is said on stderr itself, since
/// the test runner hides what a test that passes prints.
#[cfg(unix)]
fn lacks(tool: &str) -> bool {
    use std::io::Write;

    let asked = std::process::Command::new(tool).arg("--version").output();
    let is_missing = !asked.is_ok_and(|output| output.status.success());
    if is_missing {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "skipped: the part of {test} that needs {tool}");
    }
    is_missing
}
