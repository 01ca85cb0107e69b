//! The examples in the manual.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::path::Path;

use assert_cmd::Command;

use crate::lacks;

fn lacks_a_compiler() -> bool {
    ["gcc", "g++", "python3"].into_iter().any(lacks)
}

#[test]
fn the_examples_print_what_they_show() {
    let pages = trycmd::TestCases::new();
    pages.case("README*.md").case("docs/*.md");
    if lacks_a_compiler() {
        pages.skip("docs/find-my-bug.md").skip("docs/teachers*.md");
    }
}

/// The commands in a README's table of jobs.
fn jobs(readme: &str) -> Vec<&str> {
    let last_cells = readme.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit_once("| `"));
    last_cells.map(|(_, code)| code).filter(|code| code.starts_with("canter ")).collect()
}

#[test]
fn the_jobs_in_the_readme_work_as_typed() {
    // For each row: its exit code, and a part of what it prints. Later rows read what the quiet
    // ones write.
    let results = [
        (0, "(0,0)-(1,2)-(2,4)"),
        (1, "a division that rounds down"),
        (1, "there are 54 shortest routes, not 858"),
        (0, "30 tests of p1747"),
        (1, "bob: it behaves as if"),
        (0, ""),
        (0, ""),
        (0, "from_x,from_y,to_x,to_y,moves"),
        (0, "moves: 51"),
        (0, "2 moves, 1 shortest route"),
        (0, "alice.cpp"),
    ];
    let commands = jobs(include_str!("../../README.md"));
    assert_eq!(commands, jobs(include_str!("../../README.zh-CN.md")));
    assert_eq!(commands.len(), results.len());
    if lacks_a_compiler() {
        return;
    }

    let folder = tempfile::tempdir().unwrap();
    for name in ["datasets", "docs"] {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        symlink(samples, folder.path().join(name)).unwrap();
    }
    for (command, (code, part)) in commands.into_iter().zip(results) {
        let script = command.replacen("canter", r#""$0""#, 1);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_canter")]).current_dir(&folder);
        let run = shell.assert().code(code);
        let printed = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(printed.contains(part), "`{command}` printed:\n{printed}");
    }
}
