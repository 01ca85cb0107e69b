//! `canter route`, `canter show`, and the judges that the search of any rectangle answers.

mod judges;
mod pairs;
mod pictures;
mod single;

use assert_cmd::Command;
use serde_json::Value;

/// `canter` with the words of `line`, in the repository's root.
fn canter(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_canter"));
    command.args(line.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env_remove("CLICOLOR_FORCE");
    command
}

fn stdout(line: &str, stdin: &str) -> String {
    let run = canter(line).write_stdin(stdin).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn json(line: &str, stdin: &str) -> Value {
    serde_json::from_str(&stdout(&format!("{line} --json"), stdin)).unwrap()
}

#[track_caller]
fn assert_refused(line: &str, stdin: &str, reason: &str) {
    let run = canter(line).write_stdin(stdin).assert().code(2).stdout("");
    let message = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(message.contains(reason), "{line}: {message}");
}
