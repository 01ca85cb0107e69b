//! `solve --as`.

use serde_json::Value;

use super::solve;
use crate::harness::*;

fn records(args: &[&str], input: &str) -> String {
    solve(args).run_on(input).printed()
}

#[test]
fn cells_count_as_the_problem_counts() {
    let header = "from_x,from_y,to_x,to_y,moves\n";
    for (input, rows) in [
        ("a1 b3\nxx\na1 h8\nb3\nc2\nxx\n", "0,0,1,2,1\n0,0,7,7,\n"),
        ("0 0\n2 4\n1\n1 1\n", "0,0,2,4,2\n"),
        ("12 16\n18 10\n", "12,16,1,1,8\n18,10,1,1,9\n"),
        ("", ""),
    ] {
        assert_eq!(records(&["--as", "csv"], input), format!("{header}{rows}"));
    }
}

#[test]
fn two_horses_have_one_case_number_on_any_thread() {
    let input = "12 16\n18 10\n".repeat(200_000);
    let rows: String = (1..=200_000).map(|case| format!("{case},8\n{case},9\n")).collect();
    let found = records(&["--as", "csv", "--columns", "case,moves", "-j", "3"], &input);
    assert!(found == format!("case,moves\n{rows}"));
}

#[test]
fn records_agree_with_the_judges_answers() {
    let input = read("datasets/07206/random.in");
    for (landing, extension) in [("allowed", "out"), ("blocked", "blocked.out")] {
        let records = |columns| {
            let args = ["--as", "jsonl", "--landing", landing, "--columns", columns];
            Vec::from_iter(records(&args, &input).lines().map(|it| it.parse::<Value>().unwrap()))
        };
        let full = records("moves,routes,route");
        let answers = read(format!("datasets/07206/random.{extension}"));
        assert_eq!(full.len(), answers.lines().count());
        for ((record, brief), answer) in full.iter().zip(records("moves")).zip(answers.lines()) {
            let route = record["route"].as_array();
            assert_eq!(record["moves"], brief["moves"]);
            assert_eq!(record["moves"].as_u64(), route.map(|route| route.len() as u64 - 1));
            let cells = route.into_iter().flatten().map(|it| format!("({},{})", it[0], it[1]));
            match record["routes"].as_str().unwrap() {
                "1" => assert_eq!(Vec::from_iter(cells).join("-"), answer),
                count => assert_eq!(count, answer),
            }
        }
    }
}

#[test]
fn each_output_has_one_header() {
    let directory = tempfile::tempdir().unwrap();
    let files = ["datasets/a634/sample.in", "datasets/a634/no-route.in"];
    let args = ["--as", "csv", "--columns", "moves"];
    solve(&args).args(files).assert().success().stdout("moves\n3\n\"\"\n\"\"\n");
    solve(&args).args(files).arg("--out-dir").arg(directory.path()).assert().success();
    assert_eq!(read(directory.path().join("sample.csv")), "moves\n3\n");
}

#[test]
fn what_has_no_records_is_refused() {
    for (args, reason) in [
        (&["-f", "p1443", "--as", "csv"][..], "is a table"),
        (&["--columns", "moves"], "add --as"),
        (&["--as", "csv", "--columns", "move"], "not a column"),
    ] {
        solve(args).run_on("3 3 1 1\n").refuses(reason);
    }
    let answers = solve(&["--as", "jsonl", "--columns", "moves"])
        .run_on("1 1\n2 2\n3 3\n0 0\n")
        .exits(2)
        .stdout;
    assert_eq!(answers, "{\"moves\":0}\n{\"moves\":3}\n");
}
