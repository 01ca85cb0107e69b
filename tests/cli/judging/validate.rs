//! `canter validate`

use crate::harness::*;

#[test]
fn what_the_statement_does_not_forbid_is_valid() {
    for input in [
        "c6 c6\nb3\nxx\n",
        "c6 c5\nc6\nc5\nc5\nxx\na1 b1\nh8\nxx\n",
        "0 0\n0 0\n0\n",
        "0 0\n10 10\n4\n0 1\n1 0\n1 0\n10 10\n",
        "1 1\n20 20\n",
        "a1 a1\nh8 b2\n",
    ] {
        canter("validate").run_on(input).says(0, ": valid");
    }
}

#[test]
fn names_the_line_and_the_reason() {
    let blockers = format!("a1 a2\n{}xx\n", "b2\n".repeat(32));
    let pieces = format!("0 0\n1 1\n32\n{}", "5 5\n".repeat(32));
    for (format, input, line, reason) in [
        ("a634", "c6 c5\nxx\n", 2, "0 blockers; the statement allows 1 to 31"),
        ("a634", &blockers, 33, "32 blockers"),
        ("a634", "c6 c5\nB3\nxx\n", 2, "`B3` should be written `b3`"),
        ("a634", "c6 c5 b3 xx\n", 1, "lines are joined"),
        ("a634", "c6 c5\nb3\nxx\n\nc6 c5\nb3\nxx\n", 4, "a blank line"),
        ("a634", "c6 c5\nb9\nxx\n", 2, "`b9` is off the board"),
        ("a634", "c6 c5\nb3\n", 2, "the file ends too soon"),
        ("a634", "Sample Input\nc6 c5\nb3\nxx\n", 1, "`Sample` is not a square"),
        ("07206", &pieces, 3, "32 blockers; the statement allows 0 to 31"),
        ("07206", "0 0\r\n2 4\r\n0\r\n", 1, "the line ends in CRLF"),
        ("07206", "0 0\n2 4\n0", 3, "the last line does not end in a newline"),
        ("07206", "0 0\n2 4\n0\n\n", 4, "a blank line"),
        ("07206", "0 0\n2 4 \n0\n", 2, "a blank at the end of the line"),
        ("07206", "0 0\n 2 4\n0\n", 2, "a blank at the start of the line"),
        ("07206", "0 0\n2  4\n0\n", 2, "`2  4` should be written `2 4`"),
        ("07206", "0 0\n2\t4\n0\n", 2, "a tab"),
        ("07206", "0 0\n02 4\n0\n", 2, "`02 4` should be written `2 4`"),
        ("07206", "\u{feff}0 0\n2 4\n0\n", 1, "a byte order mark"),
        ("07206", "0 0\n2 4\n0\n# end\n", 4, "`# end` does not belong here"),
        ("07206", "0 0\n2 11\n0\n", 2, "`11` is off the board"),
        ("07206", "0 0\n2 4\n0\n0 0\n2 4\n0\n", 4, "a second case"),
        ("07206", "", 1, "the file ends after 0 cases"),
        ("p1747", "1 1\n0 5\n", 2, "`0` is off the board"),
        ("p1747", "1 1\n2 5\n\x1a", 3, "`\\u{1a}` does not belong here"),
        ("poj1915", "2\n4\n0 0\n1 1\n", 5, "the file ends after 1 case; expected 2"),
        ("poj1915", "1\n4\n0 0\n1 1\n4\n0 0\n1 1\n", 5, "the count promises only 1 case"),
        ("poj1915", "1\n301\n0 0\n1 1\n", 2, "`301` is out of range"),
        ("p1443", "3 3\n1 1\n", 1, "`3 3` should be written `3 3 1 1`"),
    ] {
        let ran = canter("validate -f").arg(format).run_on(input);
        ran.says(1, &format!("<stdin>:{line}: invalid: {reason}"));
        assert_eq!(ran.stdout.lines().count(), 1, "{ran:?}");
        canter("validate --protocol testlib -f").arg(format).run_on(input).says(3, reason);
    }
}

#[test]
fn of_all_the_ways_to_save_a_file_only_the_clean_one_is_valid() {
    for format in ["a634", "07206", "p1747"] {
        let paths = inputs(format!("datasets/messy/same/{format}"));
        let report = canter("validate --bulk --json").args(&paths).run().json();
        let files = report["files"].as_array().unwrap();
        assert_eq!(files.len(), paths.len());
        for file in files {
            assert_eq!(
                file["valid"],
                file["file"].as_str().unwrap().ends_with("clean.in"),
                "{file}"
            );
            assert_eq!(file["format"], format);
        }
    }
}

#[test]
fn a_flaw_of_layout_does_not_hide_one_of_content_megabytes_later() {
    let cases = printed("gen -f 07206 -n 40000 --profile uniform", "");
    let lines = cases.lines().count();
    let report = canter("validate --bulk --json").run_on(format!("{cases}\n{cases}1 11\n")).json();
    let flaws = &report["files"][0]["flaws"];
    assert_eq!((&flaws[0]["kind"], &flaws[0]["line"]), (&"layout".into(), &(lines + 1).into()));
    assert_eq!(
        (&flaws[1]["kind"], &flaws[1]["line"]),
        (&"content".into(), &(2 * lines + 2).into())
    );
}

#[test]
fn an_unreadable_file_is_an_error_and_stops_no_other() {
    let ran = canter("validate missing.in datasets/a634/sample.in").run();
    ran.says(2, "cannot read missing.in");
    ran.says(2, "sample.in: valid");
    canter("validate --protocol testlib missing.in").run().says(3, "cannot read");
    canter("validate").run_on("1 2 3 4 5\n").says(2, "-f");
}

#[test]
fn takes_the_flags_that_polygon_gives_a_validator() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("overview.log");
    let line = "validate -f p1747 --protocol testlib --testset tests --testMarkupFileName stdout \
                --testCase 1 --testCaseFileName stdout --testOverviewLogFileName";
    canter(line).arg(&log).run_on("12 16\n18 10\n").says(0, "ok ");
    assert_eq!(std::fs::read(&log).unwrap(), b"");
    canter(line).arg("stderr").run_on("12 16\n18 21\n").says(3, "FAIL ");
}
