//! `gen`, `validate`, `check` and `stress`, as their users run them.

mod check;
mod generate;
#[cfg(unix)]
mod programs;
mod statements;
mod stress;
mod usage;
mod validate;

use std::time::Duration;

use assert_cmd::Command;

const FORMATS: [&str; 6] = ["a634", "07206", "p1747", "uva439", "poj1915", "p1443"];

/// How a run of canter ended.
#[derive(Debug, PartialEq)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {self:?}"))
    }

    #[track_caller]
    fn says(&self, code: i32, words: &str) {
        let said = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(self.code == code && said, "expected {code} and {words:?}: {self:#?}");
    }
}

/// Runs canter with the words of `line`, and then `more`.
fn canter(line: &str, more: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_canter"));
    finish(command.args(line.split_whitespace()).args(more).write_stdin(stdin.as_ref()))
}

fn finish(command: &mut Command) -> Ran {
    let output =
        command.env("RUST_BACKTRACE", "0").timeout(Duration::from_secs(300)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// What canter prints when it succeeds.
#[track_caller]
fn printed(line: &str, stdin: &str) -> String {
    let ran = canter(line, &[], stdin);
    assert_eq!(ran.code, 0, "{line}: {ran:?}");
    ran.stdout
}
