//! UVa 439, POJ 1915 and Luogu P1443.

use crate::harness::*;

const FORMATS: [&str; 3] = ["uva439", "poj1915", "p1443"];

#[test]
fn the_datasets_are_valid() {
    for format in FORMATS {
        let inputs = inputs(format!("datasets/{format}"));
        assert!(inputs.len() > 1);
        canter(&format!("validate -f {format}")).args(inputs).run().exits(0);
    }
}

#[test]
fn what_is_generated_is_valid_and_its_answers_pass_the_check() {
    for format in FORMATS {
        let home = tempfile::tempdir().unwrap();
        let run = |line: &str| canter(&format!("{line} -f {format}")).current_dir(&home).run();
        run("gen -n 12 --profile uniform -o in").exits(0);
        run("validate --bulk in").exits(0);
        let answers = run("solve in").printed();
        home.write("out", &answers);
        run("check in out --exact").exits(0);
        let (right, last) = answers.split_at(answers.trim_end().rfind('\n').unwrap() + 1);
        home.write("out", right.to_owned() + &last.replace(char::is_numeric, "99"));
        run("check in out").exits(1);
    }
}

#[test]
fn uva439_is_recognised() {
    assert_eq!(printed("solve", "E2 e4"), "To get from e2 to e4 takes 2 knight moves.\n");
}

#[test]
fn a_bad_case_is_refused() {
    canter("solve -f uva439").run_on("e2\ne4\n").refuses("two squares on one line");
    canter("solve -f uva439").run_on("e2 e9\n").refuses("`e9` is off the board");
    canter("solve -f poj1915").run_on("1\n3\n0 0\n1 1\n").refuses("from 4 to 300");
    canter("solve -f poj1915").run_on("1\n301\n0 0\n1 1\n").refuses("from 4 to 300");
    canter("solve -f poj1915").run_on("1\n8\n0 0\n8 1\n").refuses("from 0 to 7");
    canter("solve -f p1443").run_on("401 3 1 1\n").refuses("from 1 to 400");
    canter("solve -f p1443").run_on("5 3 1 4\n").refuses("the y of the start, from 1 to 3");
}
