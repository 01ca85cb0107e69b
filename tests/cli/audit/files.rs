//! Finding the tests in a directory or a zip.

use serde_json::json;

use super::{SAMPLE, audit, column, run_audit, text, zip, zip_with_letter};
use crate::harness::*;

const UNTIDY: [(&str, &str); 9] = [
    ("data/Test1.IN", "12 16\n18 10\n"),
    ("data/test1.Ans", "8\n9\n"),
    ("data/deep/2.in", "1 1\n2 2\n"),
    ("data/deep/2.out", "0\n2\n"),
    ("data/3.in", "1 1\n1 1\n"),
    ("data/4.out", "1\n1\n"),
    ("data/._2.in", "\0\u{5}"),
    ("__MACOSX/data/5.in", "\0\u{5}"),
    ("README.md", "Not a test."),
];

fn audit_zip(bytes: Vec<u8>) -> Ran {
    run_audit(directory([("data.zip", bytes)]).join("data.zip"), &[])
}

#[test]
fn a_directory_and_its_zip_are_paired_alike() {
    let (code, report) = audit(directory(UNTIDY), &[]);
    assert_eq!((code, &report["tests"], &report["sound_tests"]), (1, &json!(3), &json!(1)));
    assert_eq!(column(&report["wrong_answers"], "input"), ["data/deep/2.in"]);
    assert_eq!(column(&report["missing_answers"], "input"), ["data/3.in"]);
    assert_eq!(column(&report["notes"], "file"), ["data/4.out", "README.md"]);

    let zipped = directory([("data.zip", zip(&UNTIDY))]);
    assert_eq!(audit(zipped.path().join("data.zip"), &[]).1, report);
    assert_eq!(canter("audit - --json").run_on(zip(&UNTIDY)).json(), report);
}

#[test]
fn a_wrong_test_is_seen_in_each_judges_layout() {
    for (input, answer) in [
        ("tests/02", "tests/02.a"),
        ("game.in2", "game.out2"),
        ("input/input2.txt", "output/output2.txt"),
        ("in/b.txt", "out/b.txt"),
        ("2.in.txt", "2.out.txt"),
        ("input2.txt", "output2.txt"),
        ("2.in.gz", "2.out.gz"),
        ("inputA.txt", "outputA.txt"),
        ("game.in2", "game.ou2"),
        ("files/2.in", "files/2.out"),
    ] {
        let files = [
            ("1.in", "12 16\n18 10\n"),
            ("1.out", "8\n9\n"),
            (input, "1 1\n2 2\n"),
            (answer, "0\n2\n"),
        ];
        let saved = |(name, text): (&'static str, &str)| {
            (name, if name.ends_with(".gz") { gzip(text) } else { text.into() })
        };
        let (code, report) = audit(directory(files.map(saved)), &[]);
        assert_eq!((code, &report["tests"]), (1, &json!(2)), "{input}");
        assert_eq!(column(&report["wrong_answers"], "output"), [answer]);
    }
}

#[test]
fn a_name_in_big5_is_paired_and_can_be_shown() {
    let files = [("input_@@.txt", SAMPLE[0]), ("output_@@.txt", "2\n")];
    // The second byte of this letter is a backslash.
    let home = directory([("data.zip", zip_with_letter(&files, b"\xa5\x5c"))]);
    for (flags, name) in [(&[][..], r"output_\xa5\.txt"), (&["--names=big5"], "output_功.txt")] {
        let report = audit(home.path().join("data.zip"), flags).1;
        assert_eq!(column(&report["wrong_answers"], "output"), [name]);
    }
}

#[test]
fn a_packages_own_parts_are_neither_tests_nor_noted() {
    let kattis = "data/secret/1.in data/secret/1.ans data/invalid_input/1.in data/invalid_output/1.in \
                  data/invalid_output/1.ans problem.yaml submissions/accepted/a.py";
    let polygon = "tests/01 tests/01.a files/tests/checker-tests/01 files/tests/checker-tests/01.a \
                   statements/english/example.01 statements/english/example.01.a problem.xml";
    for (package, folder) in [(kattis, ""), (kattis, "p/data"), (polygon, ""), (polygon, "p")] {
        let file = |(at, name)| (format!("p/{name}"), *SAMPLE.get(at).unwrap_or(&"1 1\n"));
        let home = directory(package.split(' ').enumerate().map(file));
        let report = audit(home.path().join(folder), &[]).1;
        let found = [&report["tests"], &report["sound_tests"], &report["notes"]];
        assert_eq!(found, [&json!(1), &json!(1), &json!([])], "{package}");
    }
}

#[test]
fn many_files_that_are_passed_over_take_one_line() {
    let others = (1..=40).map(|n| (format!("{n}.png"), ""));
    let data = directory(others.chain([("1.in".into(), SAMPLE[0]), (".DS_Store".into(), "")]));
    assert_eq!(column(&audit(&data, &[]).1["notes"], "file").len(), 40);
    let line =
        "\n1.png, 2.png, 3.png, 4.png, 5.png and 35 more: not named like an input or an answer\n";
    assert!(text(&data, &[]).contains(line));
}

#[test]
fn tests_come_in_the_order_in_which_people_count() {
    let report = audit(directory(["10.in", "2.in", "9.in"].map(|name| (name, SAMPLE[0]))), &[]).1;
    assert_eq!(column(&report["missing_answers"], "input"), ["2.in", "9.in", "10.in"]);
}

#[test]
fn a_huge_test_is_checked_whole_and_scored_on_a_sample() {
    let input = "a1 b3\nc4\nxx\n".repeat(60_000);
    let right = "The shortest solution is 1 move(s).\nSolution: a1 b3\n".repeat(60_000);
    let wrong = format!("{}c2\n", &right[..right.len() - 3]);
    let files = [("1.in", &input), ("1.out", &right), ("2.in", &input), ("2.out", &wrong)];
    let report = audit(directory(files), &[]).1;
    assert_eq!(
        (&report["sound_tests"], &report["wrong_answers"][0]["case"]),
        (&json!(1), &json!(60_000))
    );
    assert_eq!(column(&report["duplicates"], "input"), ["2.in"]);
    assert!(column(&report["notes"], "note")[0].contains("sample"), "{report}");
}

#[test]
fn another_kind_of_archive_is_named() {
    let tar = [&[0; 257][..], b"ustar", &zip(&UNTIDY)].concat();
    for (start, kind) in [
        (&b"\x1f\x8b\x08"[..], "tar.gz"),
        (b"\xfd7zXZ\0", "xz"),
        (b"BZh9", "bzip2"),
        (b"\x28\xb5\x2f\xfd", "zstd"),
        (b"Rar!\x1a\x07", "rar"),
        (b"7z\xbc\xaf\x27\x1c", "7z archive"),
        (&tar, "tar archive"),
    ] {
        let ran = audit_zip(start.to_vec());
        ran.refuses(kind);
        ran.refuses("unpack it with");
    }
}

#[test]
fn the_names_in_a_zip_are_escaped_and_make_no_file() {
    let files = [("../\u{1b}[2J.in", SAMPLE[0]), ("..\\\u{1b}[2J.out", "2\n")];
    let home = directory([("in/data.zip", zip(&files))]);
    let folder = home.path().join("in");
    let text = canter("audit data.zip").current_dir(&folder).run().exits(1).stdout;
    assert!(text.contains(r"../\u{1b}[2J.in: ../\u{1b}[2J.out: "), "{text}");
    assert_eq!([home.path(), &folder].map(entries), [1, 1]);
}

#[test]
fn what_unpacks_past_the_limits_is_refused() {
    let blanks = " ".repeat((64 << 20) + 1);
    audit_zip(zip(&[("1.in", &blanks)])).refuses("1.in: it holds more than 64 MiB");

    let mebibyte = gzip(&blanks[..1 << 20]);
    run_audit(directory([("1.in", mebibyte.repeat(65))]), &[]).refuses("more than 64 MiB");
    let many = (1..=5).map(|n| (format!("{n}.in"), mebibyte.repeat(52)));
    run_audit(directory(many), &[]).refuses("more than 256 MiB");
}

#[test]
fn what_holds_no_data_is_exit_2() {
    let whole = zip(&UNTIDY);
    audit_zip(whole[..whole.len() / 2].to_vec()).refuses("neither a directory nor a zip");
    let mut damaged = whole;
    damaged[30 + UNTIDY[0].0.len() + 2] ^= 0x55;
    audit_zip(damaged).refuses("data/Test1.IN");

    let empty = directory([("notes.txt", "")]);
    run_audit(&empty, &[]).refuses("it has notes.txt");
    run_audit(empty.path().join("absent"), &[]).refuses("absent");
}

#[cfg(unix)]
#[test]
fn links_and_fifos_neither_loop_nor_block() {
    use std::os::unix::fs::symlink;

    let data = directory([("1.in", SAMPLE[0]), ("kept.txt", SAMPLE[1])]);
    let at = |name| data.path().join(name);
    for (target, link) in [("kept.txt", "1.out"), (".", "loop"), ("2.in", "2.in")] {
        symlink(target, at(link)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").arg(at("3.in")).status().unwrap().success());
    let report = audit(&data, &[]).1;
    assert_eq!((&report["tests"], &report["sound_tests"]), (&json!(1), &json!(1)));
    assert_eq!(column(&report["notes"], "file"), ["2.in", "3.in", "kept.txt", "loop"]);
}
