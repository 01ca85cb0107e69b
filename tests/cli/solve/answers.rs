//! Inputs that have answers.

use std::fs;
use std::io::{BufRead, BufReader, Seek, Write};
use std::process::Stdio;

use canter::{Format, Kernel};

use super::solve;
use crate::harness::*;

#[test]
fn every_dataset_on_every_kernel() {
    let rules = Format::all().map(|format| (format.name(), "allowed", "out"));
    for (format, landing, extension) in rules.chain([("07206", "blocked", "blocked.out")]) {
        for input in inputs(format!("datasets/{format}")) {
            let answers = read(input.with_extension(extension));
            for kernel in Kernel::available() {
                let args = ["-f", format, "--landing", landing, "--kernel", kernel.name()];
                solve(&args).arg(&input).assert().success().stdout(answers.clone());
                solve(&args).pipe_stdin(&input).unwrap().assert().success().stdout(answers.clone());
            }
        }
    }
}

#[test]
fn a_file_large_enough_for_threads_and_a_mapping() {
    let directory = tempfile::tempdir().unwrap();
    for name in ["a634/random", "07206/random", "p1747/all-cells"] {
        let (text, answers) =
            (read(format!("datasets/{name}.in")), read(format!("datasets/{name}.out")));
        let (path, times) = (directory.path().join("large.in"), 8_000_000 / text.len());
        fs::write(&path, text.repeat(times)).unwrap();
        for args in [&["-j", "1"][..], &["-j", "7"], &["-j", "2", "--no-mmap"], &["-j", "2", "-"]] {
            let mut command = solve(args);
            match args.last() {
                Some(&"-") => command.write_stdin(text.repeat(times)),
                _ => command.arg(&path),
            };
            let run = command.args(["--stats", "--json"]).assert().success();
            assert!(run.get_output().stdout == answers.repeat(times).as_bytes(), "{name} {args:?}");
            let stats: serde_json::Value =
                serde_json::from_slice(&run.get_output().stderr).unwrap();
            assert_eq!(stats["threads"].to_string(), args[1], "{name} {args:?}");
        }
    }
}

#[test]
fn files_as_people_save_them() {
    for format in ["a634", "07206", "p1747"] {
        let answers = read(format!("datasets/messy/same/{format}/answers.out"));
        for input in inputs(format!("datasets/messy/same/{format}")) {
            let warnings = usize::from(input.to_str().unwrap().contains("title"));
            for args in [&[][..], &["-f", format]] {
                let run = solve(args).arg(&input).assert().success().stdout(answers.clone());
                let stderr = String::from_utf8_lossy(&run.get_output().stderr);
                assert_eq!(stderr.lines().count(), warnings, "{input:?}: {stderr}");
            }
        }
    }
}

#[test]
fn each_file_has_its_own_format() {
    let answers =
        ["a634", "07206", "p1747"].map(|it| read(format!("datasets/{it}/sample.out"))).concat();
    solve(&["datasets/a634/sample.in", "-", "datasets/p1747/sample.in"])
        .write_stdin(read("datasets/07206/sample.in"))
        .assert()
        .success()
        .stdout(answers);
}

#[test]
fn an_empty_input_has_no_answers() {
    for text in ["", "\n \r\n", "\u{feff}", "# nothing\n", "\x1a"] {
        for args in [&[][..], &["-f", "a634"], &["-f", "poj1915"]] {
            solve(args).write_stdin(text).assert().success().stdout("").stderr("");
        }
    }
}

#[test]
fn whole_cases_on_one_line() {
    let route = "(0,0)-(1,2)-(2,4)\n";
    solve(&["-f", "07206"])
        .write_stdin("0 0 2 4 1 1 1\n".repeat(3))
        .assert()
        .stdout(route.repeat(3));
    // A line longer than any chunk, and than the limit on a case.
    let run =
        solve(&["-f", "07206"]).write_stdin("0 0 2 4 1 1 1 ".repeat(100_000)).assert().success();
    assert!(run.get_output().stdout == route.repeat(100_000).as_bytes());
}

#[test]
fn the_most_blockers_that_a_case_may_list() {
    let horse = |count| format!("0 0\n2 4\n{count}\n{}", "1 1\n".repeat(count));
    let knight = |count| format!("a1 b3\n{}xx\n", "h8\n".repeat(count));
    solve(&[]).write_stdin(horse(4096)).assert().success().stdout("(0,0)-(1,2)-(2,4)\n");
    solve(&[]).write_stdin(knight(4096)).assert().success();
    for text in [horse(4097), knight(4097)] {
        solve(&[]).run_on(text).refuses("4096");
    }
}

#[test]
fn a_case_that_is_typed_is_answered_before_the_next() {
    let mut command = std::process::Command::new(CANTER);
    command.args(["solve", "-f", "07206"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (case, answer) in [("0 0\n1 2\n0\n", "(0,0)-(1,2)"), ("4 4\n2 2\n0\n", "54")].repeat(2) {
        std::thread::sleep(std::time::Duration::from_millis(5));
        child.stdin.as_ref().unwrap().write_all(case.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    // So is a fault, with the input still open.
    let stdin = child.stdin.take().unwrap();
    (&stdin).write_all(b"0 11\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_mapped_stdin_is_used_up() {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(read("datasets/p1747/sample.in").repeat(100_000).as_bytes()).unwrap();
    file.rewind().unwrap();
    let mut command = std::process::Command::new(CANTER);
    let output = command.args(["solve", "-", "-"]).stdin(file).output().unwrap();
    assert!(output.status.success() && output.stdout == b"8\n9\n".repeat(100_000));
}

#[test]
fn stats_go_to_stderr() {
    let args = ["--stats", "--json", "--kernel", "scalar", "datasets/p1747/all-cells.in"];
    let run = solve(&args).assert().success().stdout(read("datasets/p1747/all-cells.out"));
    let stats: serde_json::Value = serde_json::from_slice(&run.get_output().stderr).unwrap();
    let counts = ["cases", "input_bytes", "output_bytes"].map(|key| stats[key].as_u64().unwrap());
    assert_eq!((counts, stats["kernel"].as_str()), ([200, 2040, 839], Some("scalar")));
}

#[test]
fn out_dir_names_each_answer_after_its_input() {
    let directory = tempfile::tempdir().unwrap();
    for name in ["1.in", "2.b.in.gz", "3.txt", "input.4"] {
        fs::write(directory.path().join(name), "12 16\n18 10\n").unwrap();
    }
    let args = ["1.in", "2.b.in.gz", "3.txt", "input.4", "--out-dir", "new/answers"];
    solve(&args).current_dir(&directory).assert().success();
    for name in ["1.out", "2.b.out", "3.out", "input.4.out"] {
        assert_eq!(read(directory.path().join("new/answers").join(name)), "8\n9\n");
    }
    let error =
        solve(&["1.in", "1.txt", "--out-dir", "."]).current_dir(&directory).run().exits(2).stderr;
    assert!(error.contains("would both be answered"), "{error}");
}

#[test]
fn a_landing_rule_that_the_problem_does_not_follow_gets_a_warning() {
    let warning = "warning: --landing allowed has no effect: in a634, landing is blocked\n";
    for (landing, stderr) in [("allowed", warning), ("blocked", "")] {
        for args in [&["--landing", landing, "-f", "a634"][..], &["--landing", landing]] {
            solve(args).write_stdin("a1 b3\nxx\n").assert().success().stderr(stderr);
        }
    }
}
