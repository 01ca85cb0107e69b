//! Is the data right?

use serde_json::json;

use super::{SAMPLE, audit, column, numbered, run_audit, suite};
use crate::harness::*;

/// Two routes if the horse may land on (1,2), and otherwise one.
const OPEN: &str = "0 0\n3 3\n1\n1 2\n";
const OPEN_MIRRORED: &str = "0 0\n3 3\n1\n2 1\n";
const NO_ROUTE: &str = "0 0\n5 5\n2\n0 1\n1 0\n";

#[test]
fn wrong_answers_are_named_with_their_reasons() {
    let data = numbered(&[
        SAMPLE,
        ["0 0\n3 3\n0\n", "3\n"],
        ["2 2\n4 3\n1\n3 2\n", "(2,2)-(4,3)\n"],
        ["0 0\n1 2\n0\n", ""],
    ]);
    let (code, report) = audit(&data, &[]);
    assert_eq!((code, &report["format"], &report["sound_tests"]), (1, &json!("07206"), &json!(1)));
    assert_eq!(column(&report["wrong_answers"], "input"), ["2.in", "3.in", "4.in"]);
    let reasons = column(&report["wrong_answers"], "reason");
    assert!(reasons[0].contains("2 shortest routes"), "{reasons:?}");
    assert!(reasons[1].contains("leg at (3,2)"), "{reasons:?}");
}

#[test]
fn a_wrong_answer_among_many_cases_has_its_number() {
    let answer = "The shortest solution is 1 move(s).\nSolution: a1 b3\n";
    let data = numbered(&[["a1 b3\nh8\nxx\na1 c2\nh8\nxx\n", &answer.repeat(2)]]);
    assert_eq!(audit(&data, &[]).1["wrong_answers"][0]["case"], 2);
}

#[test]
fn both_of_two_answer_files_are_checked() {
    let data = directory([("1.in", SAMPLE[0]), ("1.out", SAMPLE[1]), ("1.ans", "2\n")]);
    let report = audit(&data, &[]).1;
    assert_eq!(column(&report["wrong_answers"], "output"), ["1.ans"]);
    assert_eq!(report["sound_tests"], 0);
}

#[test]
fn either_landing_rule_is_accepted_but_not_both() {
    for (answer, rule) in [("2\n", "allowed"), ("(0,0)-(2,1)-(3,3)\n", "blocked")] {
        let report = audit(numbered(&[SAMPLE, [OPEN, answer]]), &[]).1;
        assert_eq!(report["wrong_answers"], json!([]));
        assert_eq!(report["landing_dependent"], json!([{"input": "2.in", "follows": rule}]));
        assert_eq!(
            (&report["landing"], &report["landing_conflict"]),
            (&json!(rule), &json!(false))
        );
    }
    let mixed = numbered(&[[OPEN, "2\n"], [OPEN_MIRRORED, "(0,0)-(1,2)-(3,3)\n"]]);
    let report = audit(&mixed, &[]).1;
    assert_eq!((&report["wrong_answers"], &report["landing_conflict"]), (&json!([]), &json!(true)));

    let report = audit(&mixed, &["--landing", "blocked"]).1;
    assert_eq!(column(&report["wrong_answers"], "input"), ["1.in"]);
    assert_eq!(column(&report["landing_dependent"], "follows"), ["null", "blocked"]);
}

#[test]
fn another_answer_where_the_statement_is_silent_is_not_wrong() {
    let report = audit(numbered(&[[NO_ROUTE, "-1\n"]]), &[]).1;
    assert_eq!(report["wrong_answers"], json!([]));
    assert_eq!(column(&report["unspecified"], "input"), ["1.in"]);
}

#[test]
fn layout_is_a_note_and_a_limit_is_invalid() {
    let blockers: String = (0..32).map(|n| format!("{} {}\n", 7 + n / 11, n % 11)).collect();
    let data = numbered(&[
        ["0 0\r\n2 4\r\n1\r\n1 1\r\n", "(0,0)-(1,2)-(2,4) \r\n"],
        ["0 0\n11 4\n0\n", "2\n"],
        [&format!("0 0\n1 2\n32\n{blockers}"), "(0,0)-(1,2)\n"],
        [&SAMPLE[0].repeat(2), &SAMPLE[1].repeat(2)],
        ["", ""],
    ]);
    let report = audit(&data, &[]).1;
    assert_eq!(column(&report["notes"], "file"), ["1.in", "1.out"]);
    assert_eq!(column(&report["invalid_inputs"], "input"), ["2.in", "3.in", "4.in", "5.in"]);
    assert_eq!(report["invalid_inputs"][0]["line"], 2);
    assert_eq!(report["wrong_answers"], json!([]));
    let report = audit(&data, &["--bulk"]).1;
    assert_eq!(column(&report["invalid_inputs"], "input"), ["2.in", "3.in"]);
}

#[test]
fn duplicates_are_found_through_layout_and_the_order_of_blockers() {
    let answer = "(0,0)-(1,2)\n";
    let inputs = ["0 0\n1 2\n2\n5 5\n6 6\n", "0 0\n1 2\n1\n5 5\n", "0 0\r\n1 2\r\n2\r\n6 6\r\n5 5"];
    let report = audit(numbered(&inputs.map(|input| [input, answer])), &[]).1;
    assert_eq!(report["duplicates"], json!([{"input": "3.in", "same_as": "1.in"}]));
}

#[test]
fn each_finding_alone_is_exit_1_and_a_remark_is_not() {
    let code = |extra: &[(&str, &str)]| {
        let strong = suite("-f 07206").iter().map(|(name, text)| (&**name, &**text));
        audit(directory(strong.chain(extra.iter().copied())), &[]).0
    };
    assert_eq!(code(&[("a.in", SAMPLE[0]), ("a.out", "2\n")]), 1);
    assert_eq!(code(&[("a.in", "0 0\n0 11\n0\n"), ("a.out", "2\n")]), 1);
    assert_eq!(code(&[("a.in", SAMPLE[0])]), 1);
    let (allowed, blocked) =
        ([("a.in", OPEN), ("a.out", "2\n")], [("b.in", OPEN), ("b.out", "(0,0)-(2,1)-(3,3)\n")]);
    assert_eq!(code(&[allowed, blocked].concat()), 1);
    let remarks = [
        ("b.in", OPEN),
        ("b.out", "2\r\n"),
        ("c.in", NO_ROUTE),
        ("c.out", "none\n"),
        ("d.out", ""),
    ];
    assert_eq!(code(&[&allowed[..], &remarks].concat()), 0);
}

#[test]
fn the_format_is_that_of_most_inputs() {
    let stranger = ["12 16\n18 10\n", "8\n9\n"];
    run_audit(numbered(&[SAMPLE, stranger]), &[]).refuses("-f");
    let report = audit(numbered(&[stranger, SAMPLE, SAMPLE]), &[]).1;
    assert_eq!(column(&report["invalid_inputs"], "input"), ["1.in"]);
}

#[test]
fn answers_that_are_right_for_another_problem_name_it() {
    let data = numbered(&[["2 1\n3 3\n", "1\n"], ["1 1\n8 8\n", "6\n"]]);
    run_audit(&data, &[]).refuses("all right with -f ccc10j5;");
    assert_eq!(audit(&data, &["-f", "p1747"]).1["sound_tests"], 0);
    let unrecognised = numbered(&[["1\n8\n0 0\n7 0\n", "5\n"]]);
    run_audit(&unrecognised, &[]).refuses("all right with -f poj1915");
    // One answer that fits by chance is no evidence.
    let mixed = numbered(&[["2 1\n3 3\n", "1\n"], ["12 16\n18 10\n", "8\n9\n"]]);
    assert_eq!(column(&audit(&mixed, &[]).1["wrong_answers"], "input"), ["1.in"]);
}

#[test]
fn check_names_the_other_problem_too() {
    let home =
        directory([("in", "2 1\n3 3\n"), ("other", "1\n"), ("p1747", "2\n1\n"), ("bad", "7\n")]);
    let check = |words: &str, stdin: &str| {
        let ran = canter(&format!("check {words}")).current_dir(&home).run_on(stdin);
        (ran.code, ran.stderr.contains("-f ccc10j5"))
    };
    assert_eq!(check("in other", ""), (2, true));
    assert_eq!(check("in -", "1\n"), (2, true));
    assert_eq!(check("- other", "2 1\n3 3\n"), (2, true));
    assert_eq!(check("in bad other", ""), (2, true));
    assert_eq!(check("in bad", ""), (1, false));
    assert_eq!(check("in other -f p1747", ""), (1, false));
    // The judge's answer bears the guess out.
    assert_eq!(check("in other p1747", ""), (1, false));
}

#[test]
fn boards_of_any_size_have_their_answers_checked_and_scored() {
    let input = "1\n8\n0 0\n7 0\n";
    let (code, report) = audit(numbered(&[[input, "5\n"]]), &["-f", "poj1915"]);
    assert_eq!((code, &report["sound_tests"]), (1, &json!(1)));
    assert!(report["strength"]["score"].as_u64() < report["strength"]["out_of"].as_u64());
    let data = numbered(&[[input, "4\n"]]);
    let text = run_audit(&data, &["-f", "poj1915"]).exits(1).stdout;
    assert!(text.contains("Wrong answers") && text.contains("Strength: 0 of"), "{text}");
}
