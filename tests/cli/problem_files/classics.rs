//! The four classic problems in `datasets/problems`, against the solver that is kept there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{on_file, write_suite};
use crate::harness::*;

const NAMES: [&str; 4] = ["cses1193", "openjudge2753", "abc007c", "red-knight"];
const SOLVER: &str = "datasets/problems/solver.py";

fn file(name: &str) -> PathBuf {
    format!("datasets/problems/{name}.toml").into()
}

/// Each input in `folder`, and its answer.
fn tests(folder: &Path) -> Vec<(PathBuf, String)> {
    let inputs = inputs(folder);
    assert!(inputs.len() >= 4);
    inputs.iter().map(|input| (input.clone(), read(input.with_extension("out")))).collect()
}

/// Does the solver, with these arguments, give each of the answers?
fn passes(arguments: &[&str], tests: &[(PathBuf, String)]) -> bool {
    tests.iter().all(|(input, answer)| {
        let mut python = Command::new("python3");
        python.env("PATH", &*PATH).arg(SOLVER).args(arguments).stdin(File::open(input).unwrap());
        python.run().printed() == *answer
    })
}

/// The inputs of the suite of `file`. The right solver passes it, and none with one of `mistakes`.
fn assert_kills(file: &Path, name: &str, mistakes: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    write_suite(file, folder.path());
    let tests = tests(folder.path());
    assert!(passes(&[name], &tests));
    for mistake in mistakes {
        assert!(!passes(&[name, mistake], &tests), "{mistake} survives");
    }
    tests.iter().map(|(input, _)| read(input)).collect()
}

#[test]
fn the_kept_cases_are_valid_and_get_the_kept_answers() {
    for name in NAMES {
        for (input, answer) in tests(&file(name).with_extension("")) {
            on_file("validate", file(name)).arg(&input).assert().success();
            on_file("solve", file(name)).arg(&input).assert().success().stdout(answer);
        }
    }
}

#[test]
fn the_baseline_of_a_race_gives_the_same_answers() {
    for name in NAMES {
        for (input, answer) in tests(&file(name).with_extension("")) {
            let input = fs::read(input).unwrap();
            on_file("naive-bfs", file(name)).write_stdin(input).assert().success().stdout(answer);
        }
    }
}

#[cfg(unix)]
#[test]
fn the_suite_of_the_labyrinth_kills_the_usual_mistakes_and_takes_any_order() {
    needs!("python3");
    // Python would take a minute on the boards of a million cells.
    let folder = tempfile::tempdir().unwrap();
    let smaller = folder.path().join("cses1193.toml");
    fs::write(&smaller, read(file("cses1193")).replace("1000", "40")).unwrap();
    assert_kills(&smaller, "cses1193", &["right-and-down", "cells-for-moves", "rows-for-columns"]);
    let stress = ["--cases", "20", "--", "python3", SOLVER, "cses1193", "tie-order"];
    on_file("stress", &smaller).args(stress).assert().success();
}

#[cfg(unix)]
#[test]
fn the_suite_from_corner_to_corner_kills_the_usual_mistakes() {
    needs!("python3");
    let mistakes = ["right-and-down", "moves-for-cells", "rows-for-columns"];
    let inputs = assert_kills(&file("openjudge2753"), "openjudge2753", &mistakes);
    for (side, limit) in [(0, "1"), (0, "40"), (1, "1"), (1, "40")] {
        let has_it = |input: &String| input.split_whitespace().nth(side) == Some(limit);
        assert!(inputs.iter().any(has_it), "{side} {limit}");
    }
}

#[cfg(unix)]
#[test]
fn the_suite_of_the_walled_maze_kills_the_usual_mistakes_and_reaches_the_wall() {
    needs!("python3");
    let mistakes = ["right-and-down", "cells-for-moves", "rows-for-columns"];
    let inputs = assert_kills(&file("abc007c"), "abc007c", &mistakes);
    let heads = inputs.iter().map(|input| Vec::from_iter(input.split_whitespace().take(6)));
    let largest = Vec::from_iter(heads.filter(|head| head[..2] == ["50", "50"]));
    for (coordinate, edge) in (2..6).flat_map(|at| [(at, "2"), (at, "49")]) {
        assert!(largest.iter().any(|head| head[coordinate] == edge), "{coordinate} {edge}");
    }
}

#[cfg(unix)]
#[test]
fn the_suite_of_the_red_knight_kills_the_usual_mistakes() {
    needs!("python3");
    let mistakes = ["right-and-down", "cells-for-moves", "tie-order"];
    assert_kills(&file("red-knight"), "red-knight", &mistakes);
}

#[test]
fn a_check_takes_another_shortest_route_only_where_ties_are_free() {
    for (name, input, output, code) in [
        ("cses1193", "ties", "YES\n7\nRRRRUUU\n", 0),
        ("cses1193", "ties", "YES\n7\nUURRRUR\n", 0),
        // Through the blocker, off the board, too long, past the end, and with a wrong length.
        ("cses1193", "ties", "YES\n7\nURRRRUU\n", 1),
        ("cses1193", "ties", "YES\n7\nLRRRRUU\n", 1),
        ("cses1193", "ties", "YES\n7\nRLRRRRUUU\n", 1),
        ("cses1193", "ties", "YES\n7\nUUURRRRLR\n", 1),
        ("cses1193", "ties", "YES\n8\nUUURRRR\n", 1),
        ("red-knight", "ties-up", "5\nUL UL UL UL L\n", 0),
        ("red-knight", "ties-up", "5\nL UL UL UL UL\n", 1),
    ] {
        let input = format!("datasets/problems/{name}/{input}.in");
        on_file("check", file(name)).args([&input, "-"]).write_stdin(output).assert().code(code);
    }
}

#[test]
fn a_jump_off_the_board_is_named() {
    let mut check = on_file("check datasets/problems/cses1193/ties.in -", file("cses1193"));
    let report = check.run_on("YES\n7\nLRRRRUU\n").exits(1).stdout;
    assert!(report.contains("(3,0) to (3,-1): this jump leaves the board"), "{report}");
}

#[test]
fn an_answer_follows_the_order_of_the_jumps_and_a_record_that_of_the_cells() {
    let ties = "2 2\n.B\nA.\n";
    let solve = |line| on_file(line, file("cses1193")).run_on(ties).printed();
    assert_eq!(solve("solve"), "YES\n2\nRU\n");
    assert!(solve("solve --as jsonl --columns route").ends_with("[[1,0],[0,0],[0,1]]}\n"));
    assert!(solve("show").ends_with("the answer: YES / 2 / RU\n"));
}

#[test]
fn a_gap_in_the_border_is_invalid() {
    for (input, words) in [
        ("4 4\n2 2\n3 3\n####\n#..#\n#...\n####\n", "6: invalid: the border has a gap"),
        ("4 4\n1 2\n3 3\n####\n#..#\n#..#\n####\n", "an end is on the border"),
    ] {
        let report = on_file("validate", file("abc007c")).run_on(input).exits(1).stdout;
        assert!(report.contains(words), "{report}");
    }
}
