//! The files that `canter suite` writes.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::{Files, audit, build_suite, suite, tests};
use crate::harness::*;

#[test]
fn every_suite_is_small_flawless_and_has_a_full_score() {
    for flags in [
        "-f a634",
        "-f 07206",
        "-f p1747",
        "-f uva439",
        "-f poj1915",
        "-f p1443",
        "-f a634 --seed 2 --layout hydro",
        "-f p1747 --seed 3 --layout luogu",
        "-f 07206 --seed 4 --landing blocked",
    ] {
        let files = suite(flags);
        let landing = flags.split_once("--landing ").map(|(_, rule)| ["--landing", rule]);
        let format = flags.split(' ').take(2);
        let options: Vec<_> = format.chain(landing.into_iter().flatten()).collect();
        let (code, report) = audit(directory(files), &options);
        let count = tests(files).count();
        assert!(code == 0 && count <= 30 && report["sound_tests"] == count, "{flags}: {report}");
        assert_eq!(report["strength"]["score"], report["strength"]["out_of"]);
        for list in ["notes", "duplicates", "unspecified"] {
            assert_eq!(report[list], json!([]), "{flags}");
        }
        assert!(landing.is_some() || report["landing_dependent"] == json!([]));
    }
}

#[test]
fn a_seed_fixes_the_suite() {
    assert_eq!(build_suite("-f a634 --seed 1"), *suite("-f a634"));
    assert!(tests(suite("-f a634")).ne(tests(suite("-f a634 --seed 2 --layout hydro"))));
}

#[test]
fn a_run_of_a634_reads_one_case_or_many() {
    let counts: Vec<_> =
        tests(suite("-f a634")).map(|(input, _)| input.matches("xx").count()).collect();
    assert!(counts[0] == 1 && counts.contains(&2) && counts.iter().any(|&count| count > 256));
}

#[test]
fn a_layout_adds_its_judges_configuration() {
    let others = |files: &Files| files.len() - 2 * tests(files).count();
    assert_eq!(others(suite("-f a634")), 0);

    let hydro = suite("-f a634 --seed 2 --layout hydro");
    let config = &hydro["config.yaml"];
    assert!(
        config.contains(
            "subtasks:\n  - score: 100\n    type: min\n    cases:\n      - input: 1.in\n"
        )
    );
    let named = config.lines().filter_map(|line| line.split_once("put: ")).map(|(_, name)| name);
    assert_eq!(
        (others(hydro), named.filter(|&name| hydro.contains_key(name)).count()),
        (1, hydro.len() - 1)
    );

    let luogu = suite("-f p1747 --seed 3 --layout luogu");
    let config = &luogu["config.yml"];
    assert!(config.starts_with("1.in:\n  timeLimit: 1000\n  memoryLimit: 262144\n  score: "));
    let scores: Vec<u32> =
        config.lines().filter_map(|line| line.strip_prefix("  score: ")?.parse().ok()).collect();
    assert_eq!((others(luogu), scores.len(), scores.iter().sum()), (1, tests(luogu).count(), 100));
}

#[test]
fn a_zip_holds_the_layout_and_its_time_limit() {
    let home = TempDir::new().unwrap();
    let plain = suite("-f p1747");
    for (layout, answer, file, limit) in [
        ("kattis", "data/secret/1.ans", "domjudge-problem.ini", "timelimit = 2.5\n"),
        ("hydro", "1.out", "config.yaml", "\ntime: 2500ms\n"),
        ("luogu", "1.out", "config.yml", " timeLimit: 2500\n"),
    ] {
        let flags = format!("suite -f p1747 -o it.zip --zip --time-limit 2.5 --layout {layout}");
        canter(&flags).current_dir(&home).run().exits(0);
        let path = home.path().join("it.zip");
        let mut zip = zip::ZipArchive::new(fs::File::open(&path).unwrap()).unwrap();
        let mut read = |name| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
        assert_eq!(read(answer), plain["1.out"]);
        assert!(read(file).contains(limit), "{layout}");
        let (code, report) = audit(path, &[]);
        assert_eq!((code, &report["sound_tests"]), (0, &json!(tests(plain).count())));
        assert_eq!(report["notes"], json!([]));
    }
}

#[test]
fn a_judge_that_would_grade_otherwise_gets_a_checker_or_a_warning() {
    let home = TempDir::new().unwrap();
    let problem = "board = '4x4'\ninput = '{from}'\noutput = '{table}'\n";
    fs::write(home.path().join("table.toml"), problem).unwrap();
    for (number, (flags, warning, has_checker)) in (0..).zip([
        ("-f table.toml --layout hydro", None, true),
        ("-f table.toml --layout kattis", None, false),
        ("-f table.toml --layout luogu", Some("any spacing within a line"), false),
        ("-f table.toml", Some("any spacing within a line"), false),
        ("-f p1747 --layout hydro --time-limit 2", None, false),
        ("-f p1747 --layout hydro --time-limit 3", Some("30 tests of 3s add up to 90s"), false),
    ]) {
        let line = format!("suite -o {number} {flags}");
        let said = canter(&line).current_dir(&home).run().exits(0).stderr;
        assert!(warning.map_or(said.is_empty(), |it| said.contains(it)), "{flags}: {said}");
        let config = fs::read_to_string(home.path().join(format!("{number}/config.yaml")));
        let checker = "\nchecker_type: testlib\nchecker: wcmp\n";
        assert_eq!(config.is_ok_and(|text| text.contains(checker)), has_checker, "{flags}");
    }
}

#[test]
fn the_report_tells_what_was_written() {
    let home = TempDir::new().unwrap();
    let mut command = canter("suite -f uva439 -o new/tests --json");
    let report = command.current_dir(&home).run().exits(0).json();
    assert_eq!(report["tests"], entries(home.join("new/tests")) / 2);
    assert_eq!((&report["most_moves"], &report["most_routes"]), (&json!(6), &json!(null)));
}

#[test]
fn what_is_refused_leaves_everything_as_it_was() {
    let home = directory([("old/.hidden", "kept")]);
    for (output, reason) in
        [("old", "old"), ("old/.hidden", "old/.hidden"), ("-", "in -: a directory is wanted")]
    {
        canter("suite -f a634 -o").arg(output).current_dir(&home).run().refuses(reason);
    }
    assert_eq!(home.read("old/.hidden"), "kept");
    assert_eq!([entries(&home), entries(home.join("old"))], [1, 1]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_no_half_suite() {
    let home = TempDir::new().unwrap();
    // The first tests fit in a block, and the last do not.
    let script = "ulimit -f 1; canter suite -f uva439 -o new/tests --layout kattis";
    shell(script, &home).run().refuses("too large");
    assert_eq!(entries(&home), 0);
}
