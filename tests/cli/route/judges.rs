//! UVa 439, POJ 1915 and Luogu P1443.

use std::fs;
use std::path::Path;

use super::{assert_refused, canter, stdout};

const FORMATS: [&str; 3] = ["uva439", "poj1915", "p1443"];

#[test]
fn the_datasets_are_valid_and_give_their_answers() {
    for format in FORMATS {
        let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets").join(format);
        let mut inputs = Vec::from_iter(directory.read_dir().unwrap().map(|f| f.unwrap().path()));
        inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        assert!(inputs.len() > 1);
        for input in inputs {
            let answers = fs::read_to_string(input.with_extension("out")).unwrap();
            canter(&format!("solve -f {format}")).arg(&input).assert().success().stdout(answers);
            canter(&format!("validate -f {format}")).arg(&input).assert().success();
        }
    }
}

#[test]
fn what_is_generated_is_valid_and_its_answers_pass_the_check() {
    for format in FORMATS {
        let directory = tempfile::tempdir().unwrap();
        let run = |line: &str| canter(&format!("{line} -f {format}")).current_dir(&directory).ok();
        run("gen -n 12 --profile uniform -o in").unwrap();
        run("validate --bulk in").unwrap();
        let answers = String::from_utf8(run("solve in").unwrap().stdout).unwrap();
        fs::write(directory.path().join("out"), &answers).unwrap();
        run("check in out --exact").unwrap();
        let (right, last) = answers.split_at(answers.trim_end().rfind('\n').unwrap() + 1);
        let wrong = right.to_owned() + &last.replace(char::is_numeric, "99");
        fs::write(directory.path().join("out"), wrong).unwrap();
        let error = run("check in out").unwrap_err();
        assert_eq!(error.as_output().unwrap().status.code(), Some(1), "{format}");
    }
}

#[test]
fn uva439_is_recognised() {
    assert_eq!(stdout("solve", "E2 e4"), "To get from e2 to e4 takes 2 knight moves.\n");
}

#[test]
fn a_bad_case_is_refused() {
    assert_refused("solve -f uva439", "e2\ne4\n", "two squares on one line");
    assert_refused("solve -f uva439", "e2 e9\n", "`e9` is off the board");
    assert_refused("solve -f poj1915", "1\n3\n0 0\n1 1\n", "from 4 to 300");
    assert_refused("solve -f poj1915", "1\n301\n0 0\n1 1\n", "from 4 to 300");
    assert_refused("solve -f poj1915", "1\n8\n0 0\n8 1\n", "from 0 to 7");
    assert_refused("solve -f p1443", "401 3 1 1\n", "from 1 to 400");
    assert_refused("solve -f p1443", "5 3 1 4\n", "the y of the start, from 1 to 3");
}
