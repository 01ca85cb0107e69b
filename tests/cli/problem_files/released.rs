//! The problem files of release 05f1d8d keep their meaning. Never change the folder of that name.

use std::path::Path;

use super::{on_file, solved};
use crate::harness::*;

/// `digests.txt` has each file's name, and the digests of what that release printed for these two
/// commands.
#[test]
fn each_file_gives_the_cases_and_the_answers_that_it_gave() {
    let folder = Path::new("tests/cli/problem_files/05f1d8d");
    let digests = include_str!("05f1d8d/digests.txt");
    assert_eq!(digests.lines().count() + 1, entries(folder));
    for line in digests.lines() {
        let name = line.split(' ').next().unwrap();
        let cases =
            on_file("gen -n 40 --profile uniform --seed 7", folder.join(name)).run().printed();
        let answers = on_file("solve", folder.join(name)).run_on(&cases).printed();
        assert_eq!(format!("{name} {:016x} {:016x}", digest(&cases), digest(&answers)), line);
    }
}

#[test]
fn a_name_that_is_now_a_key_or_a_placeholder_is_still_a_name() {
    let file = r#"
        board = "8x8"
        input = "{jumps} {ties} {from} {to}"
        output = "{jumps} {ties} {moves}"
        limits = { jumps = [0, 9], ties = [0, 9] }
    "#;
    assert_eq!(solved(file, "7 8 0 0 1 2\n"), "7 8 1\n");
}
