//! `canter stress`, on the bugs of `contestant.rs`.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::audit::suite;
use crate::harness::*;

/// The path of `contestant.rs`, built.
static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let source = Path::new("tests/cli/judging/contestant.rs");
    let name = format!("contestant{}", std::env::consts::EXE_SUFFIX);
    let built = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
    let changed = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
    if changed(&built) < changed(source) {
        // Built aside and then moved, since tests may run in several processes at once.
        let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let draft = directory.path().join(&name);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-Copt-level=2", "-o"]).args([&draft, source]);
        assert!(rustc.status().unwrap().success());
        std::fs::rename(draft, &built).unwrap();
    }
    built.to_str().unwrap().to_owned()
});

/// Bugs written apart from `audit`'s catalogue, which lacks most, and how `stress` tells each.
const BUGS: [(&str, &str, &str); 19] = [
    ("a634", "h8-never-blocks", "to h8: this jump lands on a blocker"),
    ("a634", "sorts-from-the-end", "right routes, wrong order"),
    ("a634", "room-for-200-paths", "routes are missing"),
    ("a634", "one-digit-length", "a shortest route has 10 moves, not 0"),
    ("a634", "keeps-the-longest", "wrong answer in case 2"),
    ("a634", "singular-move", "found `The shortest solution is 1 move.`"),
    ("07206", "needs-a-piece", "crash: the program exited with code 101"),
    ("07206", "forgets-the-last-column", "1 case with 1 blocker"),
    ("07206", "start-stays-occupied", "1 case with 0 blockers"),
    ("07206", "end-bars-legs", "1 case with 0 blockers"),
    ("07206", "no-legs-upward", "this jump's leg at"),
    ("07206", "traces-back-past-legs", "this jump's leg at"),
    ("07206", "gives-up-at-20", "not 0"),
    ("07206", "one-digit-cells", "1 case with 0 blockers"),
    ("07206", "room-for-500-routes", "there are 858 shortest routes, not 500"),
    ("p1747", "sorts-the-answers", "wrong answer"),
    ("p1747", "zero-means-unvisited", "the distance from (1,1) to (1,1) is 0, not 2"),
    ("p1747", "joins-the-lines", "lines are joined"),
    ("p1747", "one-wrong-entry", "the distance from (13,7) to (1,1) is 6, not 7"),
];

/// Two cases of p1747, of which `one-wrong-entry` fails the second. `stress` needs thousands of runs
/// to come upon it by itself, so only one test waits for that.
const RARE_ENTRY: &str = "5 5\n6 6\n2 3\n13 7\n";

fn stress_command(options: &str, format: &str, habit: &str) -> assert_cmd::Command {
    let mut command = canter(&format!("stress -f {format} {options} --"));
    command.args([&CONTESTANT, format, habit]);
    command
}

fn stress(options: &str, format: &str, habit: &str) -> Ran {
    stress_command(options, format, habit).run()
}

/// What `stress --json` finds in the program with this `bug`.
fn finding(format: &'static str, bug: &'static str) -> &'static Value {
    static FOUND: Memo<[&str; 2], Value> = Memo::new();
    FOUND.get([format, bug], || {
        let ran = match bug {
            "one-wrong-entry" => stress_command("--json --input -", format, bug).run_on(RARE_ENTRY),
            _ => stress("--json", format, bug),
        };
        let finding = ran.json()["finding"].take();
        assert!(finding.is_object(), "{format} {bug}: {ran:?}");
        finding
    })
}

#[test]
fn catches_each_bug_with_no_options() {
    needs!("rustc");
    let of_the_relatives = [
        ("uva439", "no-walls", "is 4, not 2"),
        ("poj1915", "keeps-the-first-side", "to 2 cases on 5x5"),
        ("p1443", "zero-for-no-route", "the input is 1 case on 1x2"),
    ];
    for (format, bug, told) in BUGS.into_iter().chain(of_the_relatives) {
        // This bug takes many of the usual 4000 runs, for which a busy machine has no time.
        let options = if bug == "one-wrong-entry" { "--cases 4000" } else { "" };
        stress(options, format, bug).says(1, told);
    }
}

#[test]
fn a_suite_catches_the_same_bugs_and_passes_right_programs() {
    needs!("rustc");
    for format in ["a634", "07206", "p1747"] {
        let data = directory(suite(&format!("-f {format}")));

        // Thirty files of one case cannot try each of 400 cells as each horse.
        let bugs = BUGS.into_iter().filter(|bug| bug.0 == format && bug.1 != "one-wrong-entry");
        let right = ["right", "blocked", "windows"];
        let habits: Vec<_> = right.into_iter().chain(bugs.map(|bug| bug.1)).collect();
        let option = |habit| format!("--solution='{}' {format} {habit}", *CONTESTANT);
        let report = canter("audit --json --timeout 60")
            .args(habits.iter().map(option))
            .arg(data.path())
            .run()
            .json();
        let passed = |at: usize| report["solutions"][at]["failures"].as_array().unwrap().is_empty();
        let passing: Vec<_> =
            (0..habits.len()).filter(|&at| passed(at)).map(|at| habits[at]).collect();
        assert_eq!(passing, right, "{format}");
    }
}

/// The bugs with no name here are near misses of a fault, or like none.
#[test]
fn a_bug_is_named_only_if_it_is_in_the_catalogue() {
    needs!("rustc");
    for (format, bug, fault) in [
        ("a634", "sorts-from-the-end", Some("paths-unsorted")),
        ("a634", "one-digit-length", Some("one-digit-length")),
        ("a634", "h8-never-blocks", None),
        ("a634", "room-for-200-paths", None),
        ("a634", "keeps-the-longest", None),
        ("07206", "ignores-legs", Some("ignores-legs")),
        ("07206", "needs-a-piece", Some("needs-a-piece")),
        ("07206", "start-stays-occupied", Some("start-bars-legs")),
        ("07206", "end-bars-legs", Some("end-bars-legs")),
        ("07206", "gives-up-at-20", Some("depth-20")),
        ("07206", "never-counts", Some("first-visit-alone")),
        ("07206", "forgets-the-last-column", None),
        ("07206", "no-legs-upward", None),
        ("07206", "traces-back-past-legs", None),
        ("07206", "room-for-500-routes", None),
        ("p1747", "zero-means-unvisited", Some("start-revisited")),
        ("p1747", "sorts-the-answers", None),
        ("p1747", "one-wrong-entry", None),
        ("p1443", "zero-for-no-route", Some("no-route-as-0")),
    ] {
        assert_eq!(finding(format, bug)["resembles"].as_str(), fault, "{format} {bug}");
    }
}

#[test]
fn passes_right_programs() {
    needs!("rustc");
    for (format, cases) in
        [("a634", 900), ("p1747", 60), ("uva439", 900), ("poj1915", 30), ("p1443", 30)]
    {
        for habit in ["right", "windows"] {
            let ran = stress(&format!("--cases {cases} --timeout 60"), format, habit);
            ran.says(0, &format!("passed {cases} cases"));
            assert!(!ran.stdout.contains("landing"));
        }
    }
}

#[test]
fn a634_may_have_a_blank_line_between_answers() {
    needs!("rustc");
    stress("--cases 20 --timeout 60", "a634", "blank-between-cases").says(0, "passed 20 cases");
}

#[test]
fn passes_either_landing_rule_and_tells_which() {
    needs!("rustc");
    for (habit, cases, follows) in [
        ("right", 350, "allowed"),
        ("blocked", 350, "blocked"),
        ("blocked-in-a-crowd", 20, "neither"),
    ] {
        let ran = stress(&format!("--cases {cases} --timeout 60 --json"), "07206", habit);
        let probe = &ran.json()["landing"];
        assert_eq!((ran.code, &probe["follows"]), (0, &follows.into()));
        assert_ne!(probe["allowed"], probe["blocked"]);
        assert_eq!(probe["output"], probe[if habit == "right" { "allowed" } else { "blocked" }]);
        assert!(probe["input"].as_str().unwrap().lines().count() <= 5, "{probe}");
    }
    stress("--landing blocked", "07206", "right").says(1, "1 case with 1 blocker");
    stress("--landing allowed", "07206", "blocked").says(1, "1 case with 1 blocker");
}

#[test]
fn ignoring_legs_comes_to_one_blocker_which_is_saved() {
    needs!("rustc");
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("bug.in");
    let run = |habit| {
        let more = [path.to_str().unwrap(), "--", &CONTESTANT, "07206", habit];
        canter("stress -f 07206 --cases 30 --json --save").args(more).run()
    };
    assert_eq!(run("right").code, 0);
    assert_eq!(entries(&directory), 0);

    let finding = run("ignores-legs").json()["finding"].take();
    assert_eq!(finding["pieces"], 1);
    assert!(finding["reason"].as_str().unwrap().contains("this jump's leg at"), "{finding}");
    assert_eq!(finding["input"], read(&path));
}

#[test]
fn a_seed_gives_one_finding_on_any_number_of_threads() {
    needs!("rustc");
    let report = |jobs| stress(&format!("--json --seed 5 -j {jobs}"), "a634", "room-for-200-paths");
    let alone = report(1);
    assert_eq!(alone.code, 1);
    assert_eq!(alone, report(2));
    assert_eq!(alone, report(9));
}

#[test]
fn state_that_builds_up_shrinks_to_the_fewest_cases() {
    needs!("rustc");
    assert_eq!(finding("a634", "keeps-the-longest")["cases"], 2);
    let full = finding("uva439", "room-for-100-cases");
    assert_eq!((&full["kind"], &full["cases"]), (&"crash".into(), &101.into()));
}

#[test]
fn state_is_blamed_only_when_the_case_passes_as_the_first() {
    needs!("rustc");
    for (format, bug, keeps_state) in [
        ("a634", "keeps-the-longest", true),
        ("poj1915", "keeps-the-first-side", true),
        ("a634", "sorts-from-the-end", false),
        ("p1747", "one-wrong-entry", false),
    ] {
        assert_eq!(finding(format, bug)["keeps_state"], keeps_state, "{bug}");
    }
}

#[test]
fn the_report_says_a_known_mistake_in_a_sentence() {
    needs!("rustc");
    stress("", "07206", "ignores-legs").says(1, "\nit behaves as if ");
}

#[test]
fn a_run_has_as_many_cases_as_the_judges() {
    // Two cases a run, a count, and one case with a grid.
    for format in ["ybt1330", "nakanj", "knightjump"] {
        let cases = printed(&format!("gen -f {format} -n 5 --profile uniform"), "");
        for source in ["-n 5", "--input -"] {
            let line = format!("stress -f {format} {source} --timeout 60 --json --");
            let finding = canter(&line)
                .args([CANTER, "validate", "-f", format])
                .run_on(&cases)
                .json()["finding"]
                .take();
            assert_eq!(finding["kind"], "wrong_answer", "a valid test ends `validate` well");
            canter(&format!("validate -f {format}"))
                .run_on(finding["input"].as_str().unwrap())
                .exits(0);
            assert_eq!(
                canter(&line).args([CANTER, "solve", "-f", format]).run_on(&cases).json()["passed"],
                true
            );
        }
    }
}

#[test]
fn the_users_own_cases_are_tried_and_shrunk() {
    needs!("rustc");
    let run = |input: &str, format, habit| {
        canter("stress --input - --json --").args([&**CONTESTANT, format, habit]).run_on(input)
    };
    let cases = "5 5\n6 6\n2 3\n13 7\n9 9\n1 2\n";
    let report = run(cases, "p1747", "right").json();
    assert_eq!((&report["passed"], &report["cases"]), (&true.into(), &3.into()));
    let finding = run(cases, "p1747", "one-wrong-entry").json()["finding"].take();
    assert_eq!(finding["original_input"], "2 3\n13 7\n");
    assert_eq!(finding["reason"], "the distance from (13,7) to (1,1) is 6, not 7");

    // They go in one run, as the judge would give them.
    let finding =
        run(&"a1 c2\n".repeat(300), "uva439", "room-for-100-cases").json()["finding"].take();
    assert_eq!(finding["cases"], 101);

    let open_point = "3 3\n3 3\n0\n";
    run(&format!("{open_point}0 0\n2 4\n1\n1 1\n"), "07206", "needs-a-piece")
        .says(0, "skipped 1 case");
    run(open_point, "07206", "right").says(2, "only cases that the statement");
    run("", "07206", "right").says(2, "has no cases");
}

#[test]
fn a_finding_draws_one_board_and_ends_with_the_verdict() {
    needs!("rustc");
    let text = stress_command("--input -", "p1747", "one-wrong-entry").run_on(RARE_ENTRY).stdout;
    assert_eq!(text.matches("y=1").count(), 1, "{text}");
    let verdict =
        text.lines().position(|line| line.starts_with("wrong answer for horse ")).unwrap();
    assert!(text.lines().count() <= (verdict + 2).min(45), "{text}");
}

#[cfg(unix)]
#[test]
fn tells_each_way_of_failing() {
    for (script, told) in [
        ("sleep 600", "timeout: the program did not end within 200ms"),
        ("yes", "too much output"),
        ("echo oops >&2; kill -SEGV $$", "crash: the program was killed by SIGSEGV"),
        ("echo oops >&2; exit 3", "stderr:\n    oops"),
        ("exec >&-", "the output is empty"),
        (r"printf '\033[2J\n'", r"\u{1b}[2J"),
    ] {
        let timeout = if script.starts_with("sleep") { "0.2" } else { "60" };
        canter(&format!("stress -f p1747 --timeout {timeout} -- sh -c"))
            .arg(script)
            .run()
            .says(1, told);
    }
    canter("stress -f p1747 -- ./no-such-program").run().says(2, "cannot start");
}

#[cfg(unix)]
#[test]
fn a_failure_that_does_not_repeat_is_told_as_such() {
    needs!("rustc");
    let directory = tempfile::tempdir().unwrap();
    let mark = directory.path().join("ran");
    let script = r#"mkdir "$0" && exit 1; exec "$1" p1747 right"#;
    let more = [script, mark.to_str().unwrap(), &CONTESTANT];
    canter("stress -f p1747 -j 1 -- sh -c").args(more).run().says(1, "it passed when run again");
}
