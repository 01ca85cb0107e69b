//! A mistake on the command line.

use assert_cmd::Command;

/// The exit code and stderr of `canter` with the words of `line`, as a terminal would get them.
fn run(line: &str) -> (i32, String) {
    let mut canter = Command::new(env!("CARGO_BIN_EXE_canter"));
    let canter = canter.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let output = canter.args(line.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_word_that_an_error_quotes_is_escaped() {
    for line in [
        "show a WORD",
        "WORD",
        "solve --WORD",
        "solve -j WORD",
        "gen -f WORD",
        "suite --layout WORD",
    ] {
        let (code, message) = run(&line.replace("WORD", "x\u{1b}[2J"));
        assert_eq!(code, 2, "{line}");
        assert!(message.contains(r"x\u{1b}[2J") && !message.contains("\u{1b}[2J"), "{message:?}");
    }
}

#[test]
fn under_testlib_it_is_a_failure() {
    for line in ["check --protocol testlib in", "validate --protocol=testlib --nosuch"] {
        let (code, message) = run(line);
        assert!(code == 3 && message.starts_with("FAIL "), "{line}: {message}");
    }
    assert_eq!(run("check --protocol testlib --help").0, 0);
    assert_eq!(run("check in").0, 2);
}
