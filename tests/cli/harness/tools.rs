//! Skipping, aloud, what needs a compiler or an interpreter that this machine lacks.

use std::io::{self, Write};
use std::process::Command;
use std::thread;

/// Is one of `tools` missing? Then this says that `part` of the test is skipped, and the caller must
/// skip it.
pub fn lacks(tools: &[&str], part: &str) -> bool {
    // To be on `PATH` is not enough: macOS has stubs of these that only offer to install them.
    let runs =
        |tool| Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success());
    let missing = Vec::from_iter(tools.iter().copied().filter(|&tool| !runs(tool))).join(", ");
    if !missing.is_empty() {
        let test = thread::current().name().unwrap_or_default().to_owned();
        let line = format!("SKIPPED {part} of {test}: it needs {missing}\n");
        // The test runner hides what `eprintln!` prints in a test that passes.
        io::stderr().write_all(line.as_bytes()).unwrap();
    }
    !missing.is_empty()
}

/// Ends a test, and says so, if one of these tools is missing.
macro_rules! needs {
    ($($tool:literal),+) => {
        if $crate::harness::lacks(&[$($tool),+], "all") {
            return;
        }
    };
}

pub(crate) use needs;
