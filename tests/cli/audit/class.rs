//! `audit --solution DIR|ZIP`

use std::fs;

use serde_json::json;

use super::{audit, column, numbered, run_audit, text, zip, zip_with_letter};
use crate::harness::*;

const TESTS: [[&str; 2]; 2] = [["12 16\n18 10\n", "8\n9\n"], ["1 1\n2 2\n", "0\n3\n"]];
const RIGHT: &str = "import queue; queue.Queue(); print('8\\n9' if '16' in input() else '0\\n3')";

#[test]
fn a_broken_submission_costs_only_its_own_row() {
    needs!("gcc", "python3");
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

    let csv = read(csv);
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "\u{feff}name,verdict,passed,run,seconds,memory_mib,resembles,student,tests,reason"
    );
    assert!(lines[2].starts_with(&format!("{folder}/b.c,compile_error,0,0,,,,b,,")), "{csv}");
    assert!(lines[2].contains("b.c:1:") && lines[3].contains(",c,.W,\"2.in: "), "{csv}");
    assert!(lines[3].starts_with(&format!("{folder}/c.py,wrong_answer,1,2,")), "{csv}");
}

#[test]
fn the_table_has_a_mark_for_each_test_and_a_row_for_what_cannot_start() {
    let solutions = ["printf '8\\n9\\n'", "./nosuch", "sh nosuch.sh"].map(|it| ["--solution", it]);
    let text = run_audit(numbered(&TESTS), solutions.as_flattened()).exits(2).stdout;
    let rows: Vec<_> =
        text.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows[1].contains("wrong answer 1/2 .W "), "{text}");
    assert!(rows[2].starts_with("./nosuch cannot start 0/2 -- cannot start"), "{text}");
    assert!(rows[3].ends_with("no such file: nosuch.sh"), "{text}");
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    needs!("python3");
    let home = directory([("=1+1;@a.py", "")]);
    let data = numbered(&TESTS[..1]);
    let mut audit = canter("audit --csv=- --solution==1+1;@a.py");
    let csv = audit.arg(data.path()).current_dir(&home).run().stdout;
    assert!(csv.lines().nth(1).unwrap().starts_with("'=1+1;'@a.py,wrong_answer,"), "{csv}");
    assert!(csv.contains(",'=1+1;'@a,W,"), "{csv}");
}

#[test]
fn the_csv_replaces_neither_a_submission_nor_a_test() {
    let home =
        directory([("class/a.py", RIGHT), ("data/1.in", TESTS[0][0]), ("data/1.out", TESTS[0][1])]);
    fs::write(home.path().join("class.zip"), zip(&EXPORT)).unwrap();
    for file in ["class/a.py", "class.zip", "data/1.out"] {
        let before = fs::read(home.path().join(file)).unwrap();
        let line = format!("audit data --solution=class --solution=class.zip --csv {file}");
        canter(&line).current_dir(&home).run().refuses(&format!("cannot write {file}"));
        assert_eq!(fs::read(home.path().join(file)).unwrap(), before);
    }
}

#[test]
fn programs_that_share_a_scratch_file_pass() {
    let home = directory([("data/1.in", TESTS[0][0]), ("data/1.out", TESTS[0][1])]);
    let solution = "--solution=sh -c 'mkdir lock && sleep 0.2 && rmdir lock && echo 8 && echo 9'";
    let report =
        canter("audit data --json -j2").args([solution; 2]).current_dir(&home).run().json();
    assert_eq!(column(&report["solutions"], "verdict"), ["passed"; 2]);
}

#[test]
fn a_known_mistake_is_named_in_its_row() {
    let data = numbered(&[["0 0\n2 1\n1\n1 0\n", "0\n"]]);
    let ignores_legs =
        format!("sh -c '{{ head -n 2; echo 0; }} | \"$0\" solve -f 07206' '{CANTER}'");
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

/// A class as a school's system exports it.
const EXPORT: [(&str, &str); 17] = [
    ("s1.py3", RIGHT),
    ("s2_assignsubmission_file_/week 3/knight.py", RIGHT),
    ("s2_assignsubmission_file_/report.pdf", ""),
    ("s3/run.py", "import lib.answer"),
    ("s3/lib/answer.py", RIGHT),
    ("s3/lib/__init__.py", ""),
    ("s3a/main.py", RIGHT),
    ("s3a/old.py", ""),
    ("s4.pas", "begin end."),
    ("s5/readme.txt", ""),
    ("s6/one.py", RIGHT),
    ("s6/other.py", RIGHT),
    ("s7/a.py", RIGHT),
    ("s7/a.go", ""),
    ("s10", "#!/bin/sh\necho 8; echo 9"),
    ("index.html", ""),
    (".git/objects/a.py", ""),
];

#[test]
fn each_thing_in_an_export_has_a_row_or_a_note() {
    needs!("python3");
    let data = numbered(&TESTS);
    let inside = EXPORT.map(|(name, _)| format!("week/{name}"));
    let mut inside = Vec::from_iter(inside.iter().zip(EXPORT).map(|(name, it)| (&**name, it.1)));
    inside.push(("__MACOSX/week/._s1.py3", ""));
    let folder = directory(EXPORT);
    let zips = directory([("flat.zip", zip(&EXPORT)), ("one.zip", zip(&inside))]);
    let [flat, one] = ["flat.zip", "one.zip"].map(|name| zips.path().join(name));
    for (given, top) in [(folder.path(), ""), (&flat, ""), (&one, "/week")] {
        let given = given.to_str().unwrap();
        let (code, report) = audit(&data, &["--timeout=60", "--solution", given]);
        let rows = &report["solutions"];
        let students = "s1 s2_assignsubmission_file_ s3 s3a s4 s5 s6 s7 s10";
        let verdicts =
            "passed passed passed passed not_graded not_graded not_graded not_graded wrong_answer";
        assert_eq!((code, column(rows, "student").join(" ")), (1, students.into()));
        assert_eq!(column(rows, "verdict").join(" "), verdicts);
        assert_eq!(rows[2]["command"], format!("{given}{top}/s3"));
        for (row, why) in
            [(4, "language of s4.pas"), (5, "only readme.txt"), (6, "one.py, other.py")]
        {
            assert!(column(&rows[row]["failures"], "reason")[0].contains(why), "{}", rows[row]);
        }
        let noted = [".git", "index.html", "s2_assignsubmission_file_/report.pdf", "s3a/old.py"];
        assert_eq!(column(&report["notes"], "file"), noted.map(|it| format!("{given}{top}/{it}")));
    }
}

#[test]
fn the_report_leads_with_the_table_and_gives_the_strength_one_line() {
    needs!("python3");
    let class = directory([("ann/a.py", RIGHT), ("bob.py", "print('8\\n9')")]);
    fs::create_dir(class.path().join("cai")).unwrap();
    let text =
        text(numbered(&TESTS), &["--timeout=60", "--solution", class.path().to_str().unwrap()]);
    let lines = Vec::from_iter(text.lines());
    assert_eq!(lines[0], "student verdict passed tests seconds MiB reason");
    assert!(lines[1].starts_with("ann passed 2/2 .. "), "{text}");
    assert!(
        lines[2].starts_with("bob wrong answer 1/2 .W ") && lines[2].contains("2.in: "),
        "{text}"
    );
    assert_eq!(lines[3], "cai not graded 0/2 -- the folder is empty");
    assert!(lines.len() < 12 && lines.last().unwrap().starts_with("Strength: "), "{text}");
}

#[test]
fn a_students_name_in_gbk_is_shown() {
    needs!("python3");
    let home = directory([(
        "class.zip",
        zip_with_letter(&[("@@/a.py", RIGHT), ("b.py", "")], b"\xd5\xc5"),
    )]);
    let class = format!("--solution={}/class.zip", home.path().display());
    for (flags, name) in [(&[][..], r"\xd5\xc5"), (&["--names=gbk"], "张")] {
        let report = audit(numbered(&TESTS), &[flags, &["--timeout=60", &class]].concat()).1;
        let mut rows = report["solutions"].as_array().unwrap().iter();
        assert!(rows.any(|row| row["student"] == name && row["verdict"] == "passed"), "{report}");
    }
}

#[test]
fn nothing_in_a_zip_is_written_outside_the_temporary_folder() {
    needs!("python3");
    use std::io::{Cursor, Write};

    let home = directory([("data/1.in", TESTS[0][0]), ("tmp/in/.keep", "")]);
    let outside = home.path().to_str().unwrap();
    let options = zip::write::SimpleFileOptions::default();
    let mut class = zip::ZipWriter::new(Cursor::new(Vec::new()));
    class.add_symlink("link", outside, options).unwrap();
    let absolute = format!("{outside}/d.py");
    for name in ["../a.py", "s/../../../b.py", "..\\..\\c.py", &absolute, "link/e.py", "\x1b[2J.py"]
    {
        class.start_file(name, options).unwrap();
        class.write_all(RIGHT.as_bytes()).unwrap();
    }
    fs::write(home.path().join("class.zip"), class.finish().unwrap().into_inner()).unwrap();
    let files = || walkdir::WalkDir::new(&home).into_iter().count();
    let before = files();

    let mut audit = canter("audit data --solution=class.zip");
    audit.current_dir(&home).env("TMPDIR", home.path().join("tmp/in"));
    let text = audit.run().exits(1).stdout;
    assert!(text.contains("class.zip/s/../../../b.py") && text.contains("leads out"), "{text}");
    assert!(text.contains(r"\u{1b}[2J ") && !text.contains('\x1b'), "{text}");
    assert_eq!(files(), before);
}

#[test]
fn a_class_that_cannot_be_read_is_exit_2() {
    let home = directory([
        ("huge.zip", zip(&[("a.py", &" ".repeat((64 << 20) + 1))])),
        ("cut.zip", zip(&EXPORT)[..200].to_vec()),
        ("class.rar", b"Rar!\x1a\x07".to_vec()),
        ("papers/a.pdf", Vec::new()),
    ]);
    for (name, why) in [
        ("huge.zip", "a.py: it holds more than 64 MiB"),
        ("cut.zip", "cut short"),
        ("class.rar", "a rar archive"),
        ("papers", "papers/a.pdf"),
    ] {
        let class = home.path().join(name);
        run_audit(numbered(&TESTS), &["--solution", class.to_str().unwrap()]).refuses(why);
    }
}
