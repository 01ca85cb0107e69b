//! The examples in the manual.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::path;

use crate::harness::*;

#[test]
fn the_examples_print_what_they_show() {
    let pages = trycmd::TestCases::new();
    pages.env("PATH", &*PATH).case("README*.md").case("docs/*.md");
    for (page, tools) in [
        ("docs/find-my-bug.md", &["g++"][..]),
        ("docs/teachers.md", &["gcc", "g++", "python3"]),
        ("docs/teachers.zh-CN.md", &["gcc"]),
    ] {
        if lacks(tools, page) {
            pages.skip(page);
        }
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
    needs!("gcc", "g++", "python3");

    let folder = tempfile::tempdir().unwrap();
    for name in ["datasets", "docs"] {
        symlink(path::absolute(name).unwrap(), folder.join(name)).unwrap();
    }
    for (command, (code, part)) in commands.into_iter().zip(results) {
        let ran = shell(command, &folder).run();
        assert!(ran.code == code && ran.stdout.contains(part), "`{command}`: {ran:#?}");
    }
}
