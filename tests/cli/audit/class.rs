//! `audit --solution DIR`

use std::fs;

use serde_json::json;

use super::{audit, canter, column, directory, numbered};

const TESTS: [[&str; 2]; 2] = [["12 16\n18 10\n", "8\n9\n"], ["1 1\n2 2\n", "0\n3\n"]];
const RIGHT: &str = "import queue; queue.Queue(); print('8\\n9' if '16' in input() else '0\\n3')";

#[test]
fn a_broken_submission_costs_only_its_own_row() {
    let class = directory([
        ("a.py", RIGHT),
        ("b.c", "int main( {"),
        ("c.py", "print('8\\n9')"),
        ("queue.py", "raise SystemExit(3)"),
        ("张三.py", RIGHT),
        ("notes.txt", ""),
        ("._a.py", ""),
    ]);
    let data = numbered(&TESTS);
    let csv = class.path().join("grades.csv");
    let folder = class.path().to_str().unwrap();
    let flags = ["--timeout", "60", "--solution", folder, "--csv", csv.to_str().unwrap()];
    let (code, report) = audit(&data, &flags);
    let rows = &report["solutions"];
    let verdicts = ["passed", "compile_error", "wrong_answer", "crash", "passed"];
    assert_eq!((code, column(rows, "verdict")), (1, verdicts.into()));
    assert_eq!(rows[0]["command"], format!("{folder}/a.py"));
    assert!(rows[0]["memory_mib"].as_f64().unwrap() > 1.0);
    assert!(rows[0]["cpu_seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(
        (&rows[1]["failures"][0]["verdict"], &rows[1]["not_run"]),
        (&json!("compile_error"), &json!(2))
    );

    let csv = fs::read_to_string(csv).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines[0], "\u{feff}name,verdict,passed,run,seconds,memory_mib,resembles");
    assert_eq!(lines[2], format!("{folder}/b.c,compile_error,0,0,,,"));
    assert!(lines[3].starts_with(&format!("{folder}/c.py,wrong_answer,1,2,")), "{csv}");
}

#[test]
fn the_table_has_a_mark_for_each_test_and_a_row_for_what_cannot_start() {
    let solutions =
        ["printf '8\\n9\\n'", "./nosuch", "sh nosuch.sh"].map(|it| format!("--solution={it}"));
    let data = numbered(&TESTS);
    let ended = canter().arg("audit").arg(data.path()).args(solutions).assert().code(2);
    let text = String::from_utf8(ended.get_output().stdout.clone()).unwrap();
    let table = text.lines().skip_while(|line| !line.starts_with("program "));
    let rows: Vec<_> =
        table.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows[1].contains("wrong answer 1/2 .W "), "{text}");
    assert_eq!(rows[2..4], ["./nosuch cannot start 0/2 --", "sh nosuch.sh cannot start 0/2 --"]);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let home = directory([("=1+1;@a.py", "")]);
    let data = numbered(&TESTS[..1]);
    let mut audit = canter();
    audit
        .current_dir(&home)
        .arg("audit")
        .arg(data.path())
        .args(["--csv=-", "--solution==1+1;@a.py"]);
    let csv = String::from_utf8(audit.output().unwrap().stdout).unwrap();
    assert!(csv.lines().nth(1).unwrap().starts_with("'=1+1;'@a.py,wrong_answer,"), "{csv}");
}

#[test]
fn the_csv_replaces_neither_a_submission_nor_a_test() {
    let home =
        directory([("class/a.py", RIGHT), ("data/1.in", TESTS[0][0]), ("data/1.out", TESTS[0][1])]);
    for file in ["class/a.py", "data/1.out"] {
        let before = fs::read(home.path().join(file)).unwrap();
        canter()
            .current_dir(&home)
            .args(["audit", "data", "--solution=class", "--csv", file])
            .assert()
            .code(2);
        assert_eq!(fs::read(home.path().join(file)).unwrap(), before);
    }
}

#[test]
fn programs_that_share_a_scratch_file_pass() {
    let home = directory([("data/1.in", TESTS[0][0]), ("data/1.out", TESTS[0][1])]);
    let solution = "--solution=sh -c 'mkdir lock && sleep 0.2 && rmdir lock && echo 8 && echo 9'";
    let mut audit = canter();
    audit.current_dir(&home).args(["audit", "data", "--json", "-j2", solution, solution]);
    let report: serde_json::Value =
        serde_json::from_slice(&audit.output().unwrap().stdout).unwrap();
    assert_eq!(column(&report["solutions"], "verdict"), ["passed"; 2]);
}

#[test]
fn a_known_mistake_is_named_in_its_row() {
    let data = numbered(&[["0 0\n2 1\n1\n1 0\n", "0\n"]]);
    let solver = env!("CARGO_BIN_EXE_canter");
    let ignores_legs =
        format!("sh -c '{{ head -n 2; echo 0; }} | \"$0\" solve -f 07206' '{solver}'");
    let report = audit(&data, &["--solution", &ignores_legs, "--solution", "echo 77"]).1;
    assert_eq!(column(&report["solutions"], "resembles"), ["ignores-legs", "null"]);
}

#[test]
fn strict_holds_an_open_point_to_canters_answer() {
    let data = numbered(&[["3 3\n3 3\n0\n", "1\n"]]);
    for (flags, verdict, wrong) in [(&[][..], "passed", 0), (&["--strict"], "wrong_answer", 1)] {
        let report = audit(&data, &[flags, &["--solution", "echo 1"]].concat()).1;
        assert_eq!(column(&report["solutions"], "verdict"), [verdict]);
        assert_eq!(report["wrong_answers"].as_array().unwrap().len(), wrong);
    }
}
