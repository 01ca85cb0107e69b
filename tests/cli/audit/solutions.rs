//! `audit --solution`

use serde_json::json;

use super::{SAMPLE, audit, column, numbered, run_audit, suite};
use crate::harness::*;

fn solver(flags: &str) -> String {
    format!("'{CANTER}' solve {flags}")
}

#[test]
fn right_programs_pass_a_suite_under_either_landing_rule() {
    let [allowed, blocked] = ["--landing allowed", "--landing blocked"].map(solver);
    let data = directory(suite("-f 07206"));
    let (code, report) = audit(&data, &["--solution", &allowed, "--solution", &blocked]);
    let solutions = report["solutions"].as_array().unwrap();
    assert_eq!((code, solutions.len()), (0, 2));
    assert!(solutions.iter().all(|solution| solution["passed"] == report["tests"]));
    assert_eq!(audit(&data, &["--solution", "echo 2"]).0, 1);
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    let data = numbered(&[SAMPLE]);
    for (command, verdict, reason) in [
        ("echo 2", "wrong_answer", "one shortest route"),
        ("yes", "too_much_output", "printed too much"),
        ("sh -c 'echo oops >&2; exit 3'", "crash", "code 3: oops"),
    ] {
        let failure = &audit(&data, &["--solution", command]).1["solutions"][0]["failures"][0];
        assert_eq!(failure["verdict"], verdict);
        assert!(failure["reason"].as_str().unwrap().contains(reason), "{failure}");
    }
    run_audit(&data, &["--solution", "./no-such-program"]).refuses("cannot start");
}

#[test]
fn a_program_that_hangs_is_not_waited_for_on_every_test() {
    let report = audit(numbered(&[SAMPLE; 5]), &["--timeout", "0.05", "--solution", "sleep 60"]).1;
    assert_eq!(column(&report["solutions"][0]["failures"], "verdict"), ["timeout"; 3]);
    assert_eq!(report["solutions"][0]["not_run"], 2);
}

#[test]
fn the_csv_counts_the_tests_after_timeouts() {
    let data = numbered(&[SAMPLE, SAMPLE, SAMPLE, ["0 0\n3 3\n0\n", "2\n"]]);
    let slow = "--solution=sh -c 'read a; read b; [ \"$b\" = \"3 3\" ] && echo 2 || exec sleep 60'";
    let csv = super::text(&data, &["--timeout=0.3", "--csv=-", slow]);
    assert!(csv.contains(",timeout,1,4,") && csv.contains(",TTT.,1.in: "), "{csv}");
}

#[test]
fn no_program_passes_where_no_test_is_valid() {
    let data = numbered(&[["21 1\n1 1\n", "10\n0\n"]]);
    let (code, report) = audit(&data, &["-f", "p1747", "--solution", "true"]);
    let row = &report["solutions"][0];
    assert_eq!((code, &row["verdict"]), (1, &json!("not_graded")));
    assert_eq!(column(&row["failures"], "reason"), ["no test is valid"]);
}

#[test]
fn programs_get_the_clean_text_of_a_test() {
    let data = directory([
        ("1.in", b"12 16\r\n18 10\r\n".to_vec()),
        ("2.in", "\u{feff}12 16\n18 10\n".into()),
        ("3.in", utf16("12 16\n18 10\n")),
        ("4.in", b"12  16\n18 10".to_vec()),
    ]);
    let strict = "sh -c '[ \"$(tr \"\\n\" /)\" = \"12 16/18 10/\" ] && echo 8 && echo 9'";
    let report = audit(&data, &["-f", "p1747", "--solution", strict]).1;
    assert_eq!(report["solutions"][0]["passed"], 4, "{report}");
    let notes = column(&report["notes"], "note");
    assert!(notes.len() == 4 && notes.iter().all(|it| it.contains("clean text")), "{notes:?}");
}

#[test]
fn a_program_is_held_to_the_right_answer_and_to_one_landing_rule() {
    let data = numbered(&[["0 0\n3 3\n1\n1 2\n", "2\n"], ["0 0\n3 3\n1\n2 1\n", "7\n"]]);
    let fickle = "sh -c 'grep -qx \"1 2\" && echo 2 || echo \"(0,0)-(1,2)-(3,3)\"'";
    let report =
        audit(&data, &["--solution", &solver("--landing blocked"), "--solution", fickle]).1;
    let [steady, fickle] = [0, 1].map(|n| &report["solutions"][n]);
    assert_eq!((&steady["passed"], &steady["landing"]), (&json!(2), &json!("blocked")));
    assert_eq!(column(&fickle["failures"], "input"), ["2.in"]);
}

#[test]
fn a_suite_gains_a_test_for_a_wrong_program_that_it_would_pass() {
    let plain = suite("-f p1747");
    let is_used =
        |cell: &String| super::tests(plain).any(|(input, _)| input.lines().any(|it| it == cell));
    let unused = (2..20).map(|y| format!("9 {y}")).filter(|cell| !is_used(cell));
    let unused = unused.collect::<Vec<_>>().join("|");
    let script = format!("sed -E 's/^({unused})$/1 1/' | {}", solver("-f p1747"));
    let home = directory([("rare.sh", script)]);
    let solutions = ["echo 2", "sh rare.sh", "sh ./rare.sh"].map(|it| format!("--solution={it}"));
    let mut command = canter("suite -f p1747 -o data --json");
    let report = command.args(solutions).current_dir(&home).run().exits(0).json();
    let added = super::tests(plain).count() + 1;
    let fates = report["solutions"].as_array().unwrap().iter();
    let fates: Vec<_> = fates.map(|fate| json!([fate["test"], fate["added"]])).collect();
    assert_eq!(fates, [json!([1, false]), json!([added, true]), json!([added, false])]);

    let rare = format!("sh '{}/rare.sh'", home.path().display());
    let report = audit(home.path().join("data"), &["--solution", &rare]).1;
    assert_eq!(report["sound_tests"], added);
    assert_eq!(column(&report["solutions"][0]["failures"], "input"), [format!("{added}.in")]);
}
