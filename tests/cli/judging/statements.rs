//! `gen` and `suite` on problems that canter knows only by their statements.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use crate::harness::*;

// Each of these has something odd: see its first line.
const XIANGQI: &str = "tests/cli/judging/problems/xiangqi.toml";
const MEADOW: &str = "tests/cli/judging/problems/meadow.toml";
const LEAPER: &str = "tests/cli/judging/problems/leaper.toml";
const FORWARD: &str = "tests/cli/judging/problems/forward.toml";
const MAP: &str = "tests/cli/judging/problems/map.toml";

const PROBLEMS: [&str; 9] =
    ["grasshopper", "boj16948", "ybt1330", "nakanj", XIANGQI, MEADOW, LEAPER, FORWARD, MAP];

/// The distance and the number of routes of each case.
fn measures(problem: &str, input: &str) -> Vec<(Option<u32>, u64)> {
    let records = printed(&format!("solve -f {problem} --as csv --columns moves,routes"), input);
    let fields = records.lines().skip(1).map(|line| line.split_once(',').unwrap());
    fields.map(|(moves, routes)| (moves.parse().ok(), routes.parse().unwrap_or(u64::MAX))).collect()
}

fn generated(problem: &str, count: u32, options: &str) -> Vec<(Option<u32>, u64)> {
    let found = measures(problem, &printed(&format!("gen -f {problem} -n {count} {options}"), ""));
    assert!(found.len() >= count as usize);
    found
}

/// The inputs of the problem's suite, which has passed an audit with a full score.
fn suite(problem: &str) -> Vec<String> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().to_str().unwrap();
    canter(&format!("suite -f {problem} -o")).arg(path).run().exits(0);
    let ran = canter(&format!("audit --json -f {problem}")).arg(path).run();
    let report = ran.json();
    assert_eq!((ran.code, &report["sound_tests"]), (0, &report["tests"]), "{problem}: {report}");
    assert!(report["strength"]["score"].as_u64() >= Some(20), "{problem}: {report}");
    assert_eq!(report["duplicates"], Value::Array(Vec::new()), "{problem}");
    let read = |number| fs::read_to_string(directory.path().join(format!("{number}.in"))).ok();
    (1..).map_while(read).collect()
}

fn numbers(line: &str) -> Vec<u64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn quick_profiles_are_valid_or_say_why_there_is_none() {
    for problem in PROBLEMS {
        for profile in ["uniform", "edge", "unreachable"] {
            let ran = canter(&format!("gen -f {problem} -n 50 --profile {profile}")).run();
            let is_route_promised = ["ybt1330", "nakanj", LEAPER].contains(&problem);
            if profile == "unreachable" && is_route_promised {
                ran.says(2, "has no `unreachable` profile");
            } else {
                canter(&format!("validate --bulk -f {problem}"))
                    .run_on(ran.stdout)
                    .says(0, "valid, 50");
            }
        }
    }
}

#[test]
fn hard_cases_are_found_on_a_board_with_none_kept() {
    assert!(generated(XIANGQI, 20, "--profile long").iter().all(|it| it.0 >= Some(35)));
    assert!(generated(XIANGQI, 20, "--profile many").iter().all(|it| it.1 >= 700));
    assert!(generated(XIANGQI, 20, "--profile unique").iter().all(|it| it.1 == 1));
    assert!(generated(XIANGQI, 20, "--profile unreachable").iter().all(|it| it.0.is_none()));
    assert!(generated("knightjump", 3, "--profile long").iter().all(|it| it.0 >= Some(2000)));
}

#[test]
fn each_distance_comes_equally_often() {
    for (problem, least, most) in [
        ("a634", 1, 33),
        ("07206", 1, 26),
        ("p1747", 0, 10),
        ("poj1915", 190, 200),
        ("boj16948", 0, 9),
    ] {
        let count = 2 * (most - least + 1);
        let mut times = BTreeMap::new();
        for (moves, _) in generated(problem, count, &format!("--moves {least}..{most}")) {
            *times.entry(moves.unwrap()).or_insert(0) += 1;
        }
        let each = if problem == "p1747" { 4 } else { 2 };
        assert_eq!(times, (least..=most).map(|moves| (moves, each)).collect(), "{problem}");
    }
}

#[test]
fn a_distance_out_of_reach_writes_nothing() {
    for (options, reason) in [
        ("-f uva439 --moves 5..7", "distance is 7; the longest that it finds is 6"),
        ("-f a634 --moves 0..3", "distance is 0"),
        (&format!("-f {FORWARD} --moves 4..6"), "distance is 5"),
        ("-f p1443 --moves 1..2", "its answer is a table"),
        ("-f a634 --moves 3..1", "the smaller number comes first"),
    ] {
        canter(&format!("gen -n 1 {options}")).run().refuses(reason);
    }
}

#[test]
fn a_suite_reaches_the_limits_and_keeps_long_tests_on_small_boards() {
    let tests = suite("grasshopper");
    let cases: Vec<_> = tests.iter().flat_map(|test| test.lines().map(numbers)).collect();
    for at in 0..2 {
        assert!([1, 100].iter().all(|side| cases.iter().any(|case| case[at] == *side)));
    }
    for at in 2..6 {
        let is_on = |edge| cases.iter().any(|case| case[..2] == [100, 100] && case[at] == edge);
        assert!(is_on(1) && is_on(100), "{at}");
    }
    let moves = BTreeSet::from_iter(measures("grasshopper", &tests.concat()).iter().map(|it| it.0));
    assert!(moves.contains(&None) && moves.contains(&Some(0)));
    let cells = |test: &String| test.lines().map(numbers).map(|it| it[0] * it[1]).sum::<u64>();
    assert!(tests.iter().all(|test| cells(test) <= 50_000));
    assert!(suite("nakanj").iter().any(|test| test.starts_with("4096\n")));
}

#[test]
fn a_suite_has_one_shortest_route_where_any_may_be_printed() {
    let tests = suite(LEAPER);
    assert!(tests.iter().flat_map(|test| measures(LEAPER, test)).all(|it| it.1 == 1));
    let heads = tests.iter().flat_map(|test| test.lines().step_by(2).map(numbers));
    let heads: Vec<_> = heads.filter(|head| head.len() == 4).collect();
    // A board of one cell has no valid case.
    for (at, limits) in [[2, 30], [0, 3], [1, 5], [1, 1_000_000]].into_iter().enumerate() {
        assert!(limits.iter().all(|&limit| heads.iter().any(|head| head[at] == limit)), "{at}");
    }
}

#[test]
fn a_suite_depends_on_each_mark_of_a_grid() {
    let tests = suite(MEADOW);
    for (mark, other) in [('#', "."), ('*', "."), ('T', "."), ('.', "#"), (',', "#")] {
        let differs = |test: &String| {
            let solve = |input: &str| printed(&format!("solve -f {MEADOW}"), input);
            solve(test) != solve(&test.replace(mark, other))
        };
        assert!(tests.iter().rev().any(differs), "{mark}");
    }
    assert!(['K', 'k'].iter().all(|&mark| tests.concat().contains(mark)));
}

#[test]
fn the_other_problems_have_suites() {
    for problem in ["boj16948", "ybt1330", FORWARD] {
        assert!((20..=30).contains(&suite(problem).len()), "{problem}");
    }
}
