//! Running canter, and what a run must have said.

use std::time::Duration;

use assert_cmd::Command;

use super::tools::PATH;

pub const CANTER: &str = env!("CARGO_BIN_EXE_canter");

/// So long that only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(300);

/// canter, with the words of `line`.
pub fn canter(line: &str) -> Command {
    let mut command = Command::new(CANTER);
    command.args(line.split_whitespace()).env_remove("CLICOLOR_FORCE").env("PATH", &*PATH);
    command
}

/// What canter prints for the words of `line`. It must succeed.
#[track_caller]
pub fn printed(line: &str, stdin: impl AsRef<[u8]>) -> String {
    canter(line).run_on(stdin).printed()
}

/// `script` in a shell that finds canter on its `PATH`.
#[cfg(unix)]
pub fn shell(script: &str, folder: impl AsRef<std::path::Path>) -> std::process::Command {
    let bin = std::path::Path::new(CANTER).parent().unwrap();
    let path = format!("{}:{}", bin.display(), *PATH);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).current_dir(folder).env("PATH", path);
    shell
}

/// Runs a command to its end.
pub trait Run {
    fn run(&mut self) -> Ran;
}

/// Runs a command to its end, with some text on its stdin.
pub trait RunOn {
    fn run_on(&mut self, stdin: impl AsRef<[u8]>) -> Ran;
}

impl Run for Command {
    fn run(&mut self) -> Ran {
        // A backtrace would slow each of the programs that crash on purpose.
        self.env("RUST_BACKTRACE", "0").timeout(PATIENCE).output().unwrap().into()
    }
}

impl RunOn for Command {
    fn run_on(&mut self, stdin: impl AsRef<[u8]>) -> Ran {
        self.write_stdin(stdin.as_ref()).run()
    }
}

impl Run for std::process::Command {
    fn run(&mut self) -> Ran {
        self.output().unwrap().into()
    }
}

/// How a run ended.
#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let code = output.status.code().unwrap_or_else(|| panic!("killed: {output:?}"));
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        let Ok(json) = serde_json::from_str(&self.stdout) else { panic!("no JSON: {self:#?}") };
        json
    }

    /// The same run, which must have ended with the exit `code`.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert!(self.code == code, "expected {code}: {self:#?}");
        self
    }

    /// The stdout of a run that must have succeeded.
    #[track_caller]
    pub fn printed(self) -> String {
        self.exits(0).stdout
    }

    /// It must have ended with the exit `code`, and have `words` on stdout or on stderr.
    #[track_caller]
    pub fn says(&self, code: i32, words: &str) {
        let said = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(self.code == code && said, "expected {code} and {words:?}: {self:#?}");
    }

    /// It must have ended with exit 2 and the `reason` on stderr, and have printed nothing.
    #[track_caller]
    pub fn refuses(&self, reason: &str) {
        let is_refused = self.code == 2 && self.stdout.is_empty() && self.stderr.contains(reason);
        assert!(is_refused, "expected a refusal with {reason:?}: {self:#?}");
    }
}
