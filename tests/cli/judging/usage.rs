//! A mistake on the command line.

use crate::harness::*;

/// A run of canter, with the colours that a terminal would get.
fn in_colour(line: &str) -> Ran {
    canter(line).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").run()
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
        let Ran { code, stderr: message, .. } = in_colour(&line.replace("WORD", "x\u{1b}[2J"));
        assert_eq!(code, 2, "{line}");
        assert!(message.contains(r"x\u{1b}[2J") && !message.contains("\u{1b}[2J"), "{message:?}");
    }
}

#[test]
fn under_testlib_it_is_a_failure() {
    for line in ["check --protocol testlib in", "validate --protocol=testlib --nosuch"] {
        let Ran { code, stderr: message, .. } = in_colour(line);
        assert!(code == 3 && message.starts_with("FAIL "), "{line}: {message}");
    }
    assert_eq!(in_colour("check --protocol testlib --help").code, 0);
    assert_eq!(in_colour("check in").code, 2);
}
