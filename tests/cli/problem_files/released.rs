//! The problem files of release 05f1d8d keep their meaning. Never change the folder of that name.

use std::path::Path;

use super::{canter, printed};

/// FNV-1a, which is the same on every machine and in every release of Rust.
fn digest(bytes: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, step))
}

/// `digests.txt` has each file's name, and the digests of what that release printed for these two
/// commands.
#[test]
fn each_file_gives_the_cases_and_the_answers_that_it_gave() {
    let folder = Path::new("tests/cli/problem_files/05f1d8d");
    let digests = include_str!("05f1d8d/digests.txt");
    assert_eq!(digests.lines().count() + 1, folder.read_dir().unwrap().count());
    for line in digests.lines() {
        let name = line.split(' ').next().unwrap();
        let cases = printed(&mut canter("gen -n 40 --profile uniform --seed 7", folder.join(name)));
        let answers = printed(canter("solve", folder.join(name)).write_stdin(&*cases));
        assert_eq!(format!("{name} {} {}", digest(&cases), digest(&answers)), line);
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
    let mut solver = canter::Solver::new().format(canter::Format::from_toml("old", file).unwrap());
    let mut answers = Vec::new();
    solver.solve_reader(&b"7 8 0 0 1 2\n"[..], &mut answers).unwrap();
    assert_eq!(answers, b"7 8 1\n");
}
