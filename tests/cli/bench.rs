//! `canter bench`: who is ranked, who is not, and on what they run. No test looks at a speed.
#![cfg(unix)]

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::*;

/// A working directory that has canter as `./canter`, and a temporary directory of its own.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        std::os::unix::fs::symlink(CANTER, desk.0.join("canter")).unwrap();
        fs::create_dir(desk.0.join("tmp")).unwrap();
        desk
    }

    /// A run of `canter bench`, with `flags` and a peer for each script.
    fn bench(&self, flags: &str, scripts: &[&str]) -> Ran {
        let tmp = self.0.join("tmp");
        let mut command = canter("bench");
        command.current_dir(&self.0).env("TMPDIR", &tmp);
        if !flags.contains("--rounds") {
            command.args(["--rounds", "2"]);
        }
        command.args(flags.split(' '));
        for (number, script) in scripts.iter().enumerate() {
            self.0.write(number.to_string(), script);
            command.args(["--peer", &format!("sh {number} {{}}")]);
        }
        let ran = command.run();
        assert_eq!(entries(tmp), 0, "a temporary is left");
        ran
    }

    fn json(&self, flags: &str, scripts: &[&str]) -> (i32, Value) {
        let ran = self.bench(&format!("--json {flags}"), scripts);
        (ran.code, ran.json())
    }
}

/// Where each of the first `count` peers stands: its table, or its verdict.
fn standings(report: &Value, count: usize) -> Vec<&str> {
    let standing = |number| {
        let mut found = ["bulk", "one_case_a_run", "failed"].into_iter().filter_map(|list| {
            let name = format!("sh {number} {{}}");
            let row = report[list].as_array()?.iter().find(|row| row["name"] == *name)?;
            Some(row["verdict"].as_str().unwrap_or(list))
        });
        let standing = found.next().unwrap();
        assert_eq!(found.next(), None);
        standing
    };
    (0..count).map(standing).collect()
}

#[test]
fn every_format_ranks_the_baseline_and_each_kernel_and_thread_count() {
    let formats = canter::Format::all().map(canter::Format::name);
    for format in formats.chain(["horse.toml"]) {
        let desk = Desk::new();
        desk.0.write("horse.toml", include_str!("../../benches/peers/horse9x10.toml"));
        // Each thread count is tried on one problem, since the others differ only in their text.
        let most = if format == "a634" { 3 } else { 1 };
        let (code, report) = desk.json(&format!("-f {format} -n 3 -j {most}"), &[]);
        assert_eq!((code, &report["cases"]), (0, &3.into()), "{report}");
        let rows = report["bulk"].as_array().unwrap();
        let row = |name: &str| rows.iter().find(|row| row["name"] == name).expect(name);
        assert_eq!(row("naive BFS")["ratio"], 1.0);
        for kernel in canter::Kernel::available() {
            for jobs in 1..=most {
                let times = &row(&format!("canter {} -j {jobs}", kernel.name()))["times"];
                assert_eq!(times.as_array().unwrap().len(), 2);
            }
        }
        assert!(rows.is_sorted_by_key(|row| -row["cases_per_second"].as_f64().unwrap()));
    }
}

#[test]
fn a_faulty_peer_gets_a_verdict_and_the_rest_go_on() {
    let peers = [
        "./canter solve | tr 4 5",
        "echo oops >&2; exit 3",
        "sleep 600",
        "yes",
        "true",
        "test -e ran && exit 1; touch ran; ./canter solve",
        r#"./canter solve | while read -r line; do printf '%s \r\n' "$line"; done"#,
    ];
    let (code, report) = Desk::new().json("-f a634 -n 50 -j 1 --timeout 3", &peers);
    let expected = ["wrong", "crashed", "timeout", "wrong", "wrong", "crashed", "bulk"];
    assert_eq!((code, standings(&report, peers.len())), (1, expected.to_vec()));
    assert_eq!(report["failed"][1]["reason"], "it exited with code 3: oops");
}

#[test]
fn every_run_reads_a_regular_file_and_is_checked() {
    let peers = [
        r#"test -f /dev/stdin && cmp "$1" - && echo ran >> log && ./canter solve "$1""#,
        "test -e mark && exit; touch mark; ./canter solve",
    ];
    let desk = Desk::new();
    let (code, report) = desk.json("-f p1747 -n 50 -j 1", &peers);
    assert_eq!((code, standings(&report, 2)), (1, vec!["bulk", "wrong"]));
    assert_eq!(desk.0.read("log"), "ran\n".repeat(3));
}

#[test]
fn a_peer_that_changes_its_input_fails_and_harms_nobody() {
    let peers = [
        r#"./canter solve; : > "$1""#,
        r#"./canter solve; ln -sf "$PWD/in" "$1""#,
        r#"./canter solve; test -e mark && rm "$1"; touch mark"#,
        "./canter solve",
    ];
    let desk = Desk::new();
    desk.0.write("in", "12 16\n18 10\n");
    let (code, report) = desk.json("--input in -j 1", &peers);
    assert_eq!((code, standings(&report, 4)), (1, vec!["wrong", "wrong", "wrong", "bulk"]));
    assert_eq!(report["failed"].as_array().unwrap().len(), 3);
    assert_eq!(report["failed"][0]["reason"], "it changed its input file");
    assert_eq!(desk.0.read("in"), "12 16\n18 10\n");
}

#[test]
fn the_report_tells_the_costs_and_the_machine() {
    let hungry = r#"awk 'BEGIN { s = "x"; while (length(s) < 3e7) s = s s }'; ./canter solve"#;
    let (_, report) = Desk::new().json("-f p1747 -n 5 -j 1 --rounds 1", &[hungry]);
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    assert_ne!(report["cpu"].as_str().unwrap(), "");
    let peer = report["bulk"].as_array().unwrap().iter().find(|row| row["role"] == "peer").unwrap();
    assert!(peer["memory_mib"].as_f64().unwrap() > 30.0, "{peer}");
    assert!(peer["cpu_seconds"].as_f64().unwrap() > 0.0 && peer["spread"].is_null(), "{peer}");
    assert_eq!(report["busy"], false);

    let (code, report) = Desk::new().json("-f p1747 -n 5 -j 1 --memory 25", &[hungry]);
    assert_eq!((code, standings(&report, 1)), (1, vec!["memory"]));
}

#[test]
fn rounds_that_vary_widely_are_warned_of() {
    let uneven = r#"echo >> log; test "$(wc -l < log)" -eq 3 && sleep 2; ./canter solve"#;
    let Ran { code, stderr, .. } = Desk::new().bench("-f p1747 -n 5 -j 1", &[uneven]);
    assert!(code == 0 && stderr.contains("the machine was busy"), "{stderr}");
}

#[test]
fn a_program_that_cannot_be_run_costs_only_its_own_row() {
    needs!("gcc");
    let desk = Desk::new();
    desk.0.write("broken.c", "int main( {");
    let named = format!("'{CANTER}' solve a.in -o a.out");
    let flags = "-f p1747 -n 5 -j 1 --files a.in,a.out --peer broken.c";
    let (code, report) = desk.json(flags, &[&named]);
    assert_eq!((code, standings(&report, 1)), (1, vec!["bulk"]));
    assert_eq!(report["failed"][0]["verdict"], "compile_error");

    let (code, report) = desk.json("-f p1747 -n 5 -j 1 --peer ./absent", &["./canter solve"]);
    assert_eq!((code, standings(&report, 1)), (2, vec!["bulk"]));
    assert_eq!(report["failed"][0]["verdict"], "cannot_start");
}

#[test]
fn each_size_has_a_report_and_a_point_on_each_line() {
    let desk = Desk::new();
    let (code, report) =
        desk.json("-f uva439 -j 1 --sizes 300,20 --svg chart.svg", &["./canter solve"]);
    let sizes = report["sizes"].as_array().unwrap();
    let cases: Vec<_> = sizes.iter().map(|size| size["cases"].as_u64().unwrap()).collect();
    assert_eq!((code, cases), (0, vec![20, 300]));
    let chart = desk.0.read("chart.svg");
    // The peer, the queue BFS and canter.
    assert_eq!((chart.matches("<circle").count(), chart.matches("\"spread\"").count()), (6, 3));
    assert!(chart.contains(">sh 0 {}<") && !chart.contains("NaN"), "{chart}");
}

#[test]
fn in_markdown_a_name_stays_in_its_cell() {
    let desk = Desk::new();
    desk.0.write("a|<b>", "./canter solve");
    let Ran { code, stdout, .. } =
        desk.bench("-f uva439 -n 5 -j 1 --markdown --peer sh\t'a|<b>'", &[]);
    assert!(code == 0 && stdout.contains(r"'a\|\<b\>' |"), "{stdout}");
    let rows: Vec<_> = stdout.lines().filter(|line| line.starts_with('|')).collect();
    assert!(rows.len() >= 5 && rows.iter().all(|row| row.split(" | ").count() == 9), "{stdout}");
}

#[test]
fn a_peer_that_answers_one_case_is_timed_apart() {
    let peers = [
        "head -n 2 | ./canter solve",
        // It takes all its input for one case.
        r#"test "$(wc -l < "$1")" -eq 2 && ./canter solve"#,
        // It is right on the workload's first case alone.
        "test -e first || head -n 2 > first; ./canter solve first",
        // It can take two cases, so its crash is no matter of their number.
        r#"test "$(wc -l < "$1")" -le 10 && ./canter solve"#,
    ];
    let (code, report) = Desk::new().json("-f p1747 -n 10 -j 1", &peers);
    let expected = ["one_case_a_run", "one_case_a_run", "wrong", "crashed"];
    assert_eq!((code, standings(&report, peers.len())), (1, expected.to_vec()));

    let Ran { code, stdout, .. } = Desk::new().bench("-f p1747 -n 10 -j 1", &peers[..1]);
    assert!(code == 0 && stdout.contains("sh 0 {} answers only the first case"), "{stdout}");
}

#[test]
fn either_landing_rule_passes_unless_one_is_named() {
    let peers = ["./canter solve --landing allowed", "./canter solve --landing blocked"];
    let desk = Desk::new();
    fs::copy("datasets/07206/random.in", desk.0.join("in")).unwrap();
    for workload in ["-f 07206 -n 200 -j 1", "--input in -j 1"] {
        assert_eq!(standings(&desk.json(workload, &peers).1, 2), ["bulk", "bulk"]);
        let (code, report) = desk.json(&format!("{workload} --landing blocked"), &peers);
        assert_eq!((code, standings(&report, 2)), (1, vec!["wrong", "bulk"]));
    }
}

#[test]
fn the_chart_names_each_program_in_valid_markup() {
    let desk = Desk::new();
    desk.0.write("<&>", "./canter solve");
    assert_eq!(desk.bench("-n 5 -j 1 --svg chart.svg --peer sh\t<&>", &["false"]).code, 1);
    let chart = desk.0.read("chart.svg");
    for text in [">queue BFS<", " -j 1<", ", spread ", r">sh\t&lt;&amp;&gt;<", ">crashed<"] {
        assert!(chart.contains(text), "no {text} in {chart}");
    }
}

#[test]
fn beside_named_peers_only_the_default_kernel_is_shown() {
    let desk = Desk::new();
    let flags = "-f uva439 -n 5 -j 1 --name <mine> --name theirs";
    let peers = ["./canter solve", "./canter solve"];
    let Ran { code, stdout: table, stderr } =
        desk.bench(&format!("{flags} --svg chart.PNG"), &peers);
    assert!(code == 0 && stderr.contains("chart.PNG will hold SVG, not PNG"), "{stderr}");
    for (text, mine) in [(table, "<mine>"), (desk.0.read("chart.PNG"), ">&lt;mine&gt;<")] {
        assert!(text.contains(mine) && text.contains("theirs") && !text.contains("sh 0"), "{text}");
        assert_eq!(text.matches(" -j 1").count(), 1, "{text}");
    }
    let rows = desk.json(flags, &peers).1["bulk"].as_array().unwrap().len();
    assert_eq!(rows, 3 + canter::Kernel::available().count());
}

#[test]
fn a_job_that_cannot_be_done_is_exit_2() {
    let desk = Desk::new();
    desk.0.write("bad", "a1 b3\nz9\nxx\n");
    for (flags, message) in [
        ("-n 5 --peer ./absent", "cannot start `./absent`"),
        ("-n 5 --peer true --peer false --name a", "1 name for 2 peers"),
        ("-n 5 --peer true --peer false --name a --name a", "the same --name"),
        ("--input absent", "cannot read absent"),
        ("--input /dev/null -f a634", "has no cases"),
        ("--input bad", "bad:2:1"),
        ("--input bad --svg bad", "it is also the input"),
        ("-n 5 --peer sh\tbad --svg bad", "cannot write bad"),
    ] {
        desk.bench(flags, &[]).refuses(message);
    }
}
