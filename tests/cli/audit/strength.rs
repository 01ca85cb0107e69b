//! The score against the catalogue.

use serde_json::{Value, json};

use super::{SAMPLE, audit, column, numbered, suite};
use crate::harness::*;

fn dataset(name: &str) -> [String; 2] {
    ["in", "out"].map(|kind| read(format!("datasets/{name}.{kind}")))
}

fn faults<'a>(report: &'a Value, list: &str) -> Vec<&'a str> {
    column(&report["strength"][list], "fault")
}

#[test]
fn a_sample_alone_is_weak_and_the_offered_cases_mend_it() {
    for format in ["a634", "07206", "p1747"] {
        let [input, answer] = &dataset(&format!("{format}/sample"));
        let (code, report) = audit(numbered(&[[input, answer]]), &[]);
        let [score, out_of] =
            ["score", "out_of"].map(|key| report["strength"][key].as_u64().unwrap());
        assert!(code == 1 && score * 2 <= out_of, "{format}: {score} of {out_of}");

        let survivors = &report["strength"]["survivors"];
        let offered = column(survivors, "case").into_iter().zip(column(survivors, "answer"));
        let tests: Vec<_> = offered.map(<[_; 2]>::from).chain([[&**input, answer]]).collect();
        let (code, mended) = audit(numbered(&tests), &[]);
        assert_eq!((code, &mended["strength"]["score"]), (0, &json!(out_of)), "{format}");
        assert_eq!((&mended["landing_dependent"], &mended["notes"]), (&json!([]), &json!([])));
    }
}

#[test]
fn the_case_against_ignoring_legs_has_one_blocker() {
    let report = audit(numbered(&[SAMPLE]), &[]).1;
    let at = faults(&report, "survivors").iter().position(|&fault| fault == "ignores-legs");
    let case = report["strength"]["survivors"][at.unwrap()]["case"].as_str().unwrap();
    assert_eq!(case.lines().nth(2), Some("1"));
}

#[test]
fn a_count_of_16_bits_is_scored_only_under_a_landing_rule() {
    let data = directory(suite("-f 07206"));
    assert_eq!(faults(&audit(&data, &[]).1, "unexposed"), ["count-16-bits"]);
    let (code, report) = audit(&data, &["--landing", "allowed"]);
    assert_eq!(
        (code, faults(&report, "survivors")),
        (1, vec!["other-landing-rule", "count-16-bits"])
    );

    // Here the data itself settles the rule.
    let [input, answer] = &dataset("07206/most-routes");
    assert!(
        faults(&audit(numbered(&[[input, answer]]), &[]).1, "killed").contains(&"count-16-bits")
    );
}

#[test]
fn only_a_test_that_could_fail_a_program_fairly_kills() {
    let walled_in = ["0 0\n5 5\n2\n0 1\n1 0\n", "0\n"];
    let wrong = ["2 2\n4 3\n1\n3 2\n", "(2,2)-(4,3)\n"];
    assert_eq!(audit(numbered(&[walled_in, wrong]), &[]).1["strength"]["score"], 0);
}

#[test]
fn a_fault_that_passes_for_the_other_landing_rule_lives_while_the_rule_is_open() {
    // Without its one blocker this board has the two routes that `allowed` gives.
    let input = "0 0\n3 3\n1\n1 2\n";
    let blocked = [input, "(0,0)-(2,1)-(3,3)\n"];
    assert!(faults(&audit(numbered(&[blocked]), &[]).1, "killed").contains(&"last-piece-lost"));
    let open = audit(numbered(&[blocked, [input, "2\n"]]), &[]).1;
    assert!(faults(&open, "survivors").contains(&"last-piece-lost"));
}

#[test]
fn long_inputs_against_survivors_are_left_to_the_json() {
    let data = numbered(&[["2\nK.\n..\n", "-1\n"]]);
    let report = audit(&data, &["-f", "knightjump"]).1;
    assert!(column(&report["strength"]["survivors"], "case").iter().any(|case| case.len() > 1000));
    let text = super::text(&data, &["-f", "knightjump"]);
    assert!(text.contains("bytes, in --json") && text.lines().all(|it| it.len() < 200), "{text}");
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let data = numbered(&[SAMPLE]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(CANTER);
    let output = command.arg("audit").arg(data.path()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}
