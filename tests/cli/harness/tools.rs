//! Finding compilers and interpreters, and skipping, aloud, what needs one that this machine lacks.

use std::io::{self, Write};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, thread};

/// Where canter looks for them. On Unix, a Python with no packages comes first: the tests start it
/// hundreds of times, and installed packages can make each start four times as slow.
pub static PATH: LazyLock<String> = LazyLock::new(|| {
    let (path, bare) = (env::var("PATH").unwrap(), concat!(env!("CARGO_TARGET_TMPDIR"), "/python"));
    let mut make = Command::new("python3");
    make.args(["-m", "venv", "--without-pip", "--clear", bare]);
    let is_made = cfg!(unix) && make.output().is_ok_and(|it| it.status.success());
    if is_made { format!("{bare}/bin:{path}") } else { path }
});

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
