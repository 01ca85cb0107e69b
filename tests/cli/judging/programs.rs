//! How `stress` builds and runs a program: as a judge does, and failing none by its own doing.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::harness::*;

/// A user's folder. Its shell finds `canter` on `PATH`, and the programs to try in `$P`.
struct Home {
    folder: TempDir,
    temporary: TempDir,
}

impl Home {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), temporary: TempDir::new().unwrap() }
    }

    fn with(self, name: &str, text: &str) -> Self {
        self.folder.write(name, text);
        if text.starts_with("#!") {
            fs::set_permissions(self.folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        self
    }

    fn shell(&self, line: &str) -> std::process::Command {
        let mut shell = shell(line, &self.folder);
        shell.env("P", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs"));
        shell.env("TMPDIR", self.temporary.path());
        shell
    }

    /// Runs `line`, which must leave no temporary file.
    #[track_caller]
    fn run(&self, line: &str) -> Ran {
        let ran = Command::from_std(self.shell(line)).run();
        self.assert_tidy();
        ran
    }

    #[track_caller]
    fn stress(&self, rest: &str) -> Ran {
        self.run(&format!("canter stress -f p1747 -n 3 --timeout 60 {rest}"))
    }

    #[track_caller]
    fn assert_tidy(&self) {
        assert_eq!(entries(&self.temporary), 0);
    }
}

#[test]
fn a_source_file_is_built_outside_the_users_folder() {
    let java = "package hw; class Help {}\npublic class Main { public static void main(String[] a) \
                { System.out.println(\"8\\n9\"); } }";
    let c =
        "#include <stdio.h>\nint main(void) {\n#ifdef ONLINE_JUDGE\nputs(\"8\\n9\");\n#endif\n}";
    for (name, text, tool) in [
        ("-my file.c", c, "gcc"),
        ("my-1.rs", r#"fn main() { println!("8\n9") }"#, "rustc"),
        ("alice.java", java, "javac"),
        ("MINE.PY", "open('scratch', 'w'); print('8\\n9')", "python3"),
    ] {
        let home = Home::new().with(name, text).with("1.in", "12 16\n18 10\n");
        let stress = format!("stress --input 1.in --timeout 60 -- '{name}'");
        let without_tools = format!("c=$(command -v canter); PATH=/nowhere $c {stress}");
        home.run(&without_tools).says(2, &format!("it needs {tool}, which is not on PATH"));
        if !lacks(&[tool], name) {
            home.run(&format!("canter {stress}")).says(0, "passed 1 case");
        }
        assert_eq!(entries(&home.folder), 2, "{name}");
    }
}

#[test]
fn a_source_file_that_does_not_compile_is_exit_2() {
    needs!("gcc");
    Home::new().with("a.c", "int main( {").stress("-- a.c").says(2, "does not compile");
}

#[test]
fn a_program_has_a_judges_stack() {
    needs!("g++");
    let home = Home::new();
    home.run("ulimit -Ss 8192; canter stress -f p1747 -n 3 -- $P/big_stack.cpp").says(0, "passed");
    home.run("ulimit -s 8192; canter stress -f p1747 -n 1 -- canter solve")
        .says(0, "only 8 MiB of stack");
}

#[test]
fn memory_is_reported_and_limited() {
    needs!("g++");
    let home = Home::new();
    let peak = home.stress("--json -- $P/big_heap.cpp").json()["memory_mib"].as_f64().unwrap();
    assert!((300.0..330.0).contains(&peak), "{peak}");
    let growing = "--memory 32 --json -- sh -c 'tail /dev/zero; echo 0'";
    assert_eq!(home.stress(growing).json()["finding"]["kind"], "memory");
}

#[test]
fn memory_is_the_programs_own_however_much_canter_holds() {
    let home = Home::new().with("big.in", &"12 16\n18 10\n".repeat(200_000));
    let report =
        home.run("canter stress --input big.in --memory 16 --json -- sh -c 'exit 3'").json();
    assert_eq!(report["finding"]["kind"], "crash");
}

#[test]
fn a_contest_may_name_files() {
    needs!("g++");
    let script = "#!/bin/sh\ncanter solve horse.in > horse.out\n";
    let home = Home::new().with("bin/mine", script).with("mine.sh", script);
    home.stress("-- $P/file_io.cpp").says(1, "--files IN,OUT");
    let files = "--files horse.in,horse.out --";
    for command in ["$P/file_io.cpp", "bin/mine", "sh mine.sh", "sh -c './bin/mine && true'"] {
        home.stress(&format!("{files} {command}")).says(0, "passed");
    }
    home.stress(&format!("{files} canter solve horse.in"))
        .says(1, "did not write the file horse.out");
    home.stress(&format!("{files} sh -c 'yes > horse.out'")).says(1, "too much output");
    home.stress("--files ../a,b -- true").says(2, "two file names");
    assert_eq!(entries(&home.folder), 2);
}

#[test]
fn a_program_that_opens_no_file_gets_no_hint_of_files() {
    needs!("gcc", "python3");
    let guarded = "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\n\
                   freopen(\"a.in\", \"r\", stdin);\n#endif\n}";
    let home = Home::new().with("a.c", guarded).with("b.py", "import nosuch");
    for program in ["a.c", "b.py", "true"] {
        let ran = home.stress(&format!("-- {program}"));
        assert!(ran.code == 1 && !ran.stdout.contains("--files"), "{ran:?}");
    }
}

#[test]
fn a_limit_on_the_size_of_files_is_exit_2_and_leaves_nothing() {
    needs!("gcc");
    let home = Home::new().with("a.c", "int main() {}").with("data/1.in", "12 16\n18 10\n");
    let home =
        home.with("many.in", &"12 16\n18 10\n".repeat(2000)).with("out", &"1\n".repeat(4000));
    for line in [
        "check --all -f p1747 many.in out",
        "suite -f p1747 -o new --solution a.c",
        "stress -f p1747 -- a.c",
        "audit data --solution 'head -c 9999 /dev/zero'",
    ] {
        home.run(&format!("ulimit -f 1; canter {line}")).says(2, "too large");
    }
    assert_eq!(entries(&home.folder), 4);
}

#[test]
#[cfg(target_os = "linux")]
fn a_launcher_that_dies_is_started_again() {
    // The launcher is the one child of this canter that has its name.
    let script = "for id in $(cat /proc/$PPID/task/*/children); do\n\
                  grep -q launch-programs /proc/$id/cmdline && kill -KILL $id && echo >> kills\n\
                  done; exec canter solve -f p1747";
    let home = Home::new().with("mine.sh", script);
    home.stress("-j 1 -- sh mine.sh").says(0, "passed 3 cases");
    assert_eq!(home.folder.read("kills").len(), 3);
}

#[test]
fn a_lack_of_open_files_is_not_the_programs_failure() {
    let home = Home::new().with("data/1.in", "12 16\n18 10\n");
    let mut errors = 0;
    // It takes three descriptors to remove a folder, and the test runner may pass some on.
    for limit in 8..20 {
        let ran = home.run(&format!("ulimit -n {limit}; canter audit data --solution true"));
        assert!(!ran.stderr.contains("cannot start `true`"), "{limit}: {ran:?}");
        errors += usize::from(ran.stderr.contains("launcher"));
    }
    assert!(errors > 0 || !cfg!(target_os = "linux"));
}

#[test]
fn a_missing_interpreter_is_no_crash() {
    let home = Home::new().with("mine", "#!/usr/bin/env python1\n");
    home.stress("-- ./mine").says(2, "it needs python1");
}

#[test]
fn the_end_of_stderr_is_shown() {
    needs!("g++");
    let ran = Home::new().stress("-- $P/chatty_crash.cpp");
    ran.says(1, "the queue is empty");
    assert!(!ran.stdout.contains("step 1\n") && !ran.stdout.contains("--files"), "{ran:?}");
}

#[test]
fn runs_that_share_a_scratch_file_pass() {
    let line = "canter stress -j 4 -n 12 -f p1747 -- $P/scratch_file.sh canter solve -f p1747";
    Home::new().run(line).says(0, "passed 12 cases");
}

#[test]
fn a_finding_still_tells_of_a_failure_in_parallel() {
    // It passes only its second run on the first test, so that comes when it runs alone.
    let script = r#"i=$(cat); [ "$i" = "$(printf '1 1\n1 1')" ] || exit 1
                    mkdir first && exit 1; echo 0; echo 0"#;
    let home = Home::new().with("mine.sh", script).with("in", "1 1\n1 1\n2 2\n2 2\n");
    let report = home.run("canter stress -f p1747 -j 2 --input in --json -- sh mine.sh").json();
    assert!(report["passed"] == false && report["failed_in_parallel"] == true, "{report}");
}

#[test]
fn a_wrong_command_is_not_blamed_on_the_program() {
    let home = Home::new().with("a.c", "int main() {}");
    if !lacks(&["python3"], "a missing script") {
        home.stress("-- python3 nosuch.py").says(2, "no such file: nosuch.py");
    }
    home.stress("-- 'gcc a.c && ./a.out'").says(2, "write sh -c 'gcc a.c && ./a.out'");
    home.stress("-- 'gcc nosuch.c && ./a.out'").says(2, "write sh -c");
    home.stress("-- VAR=1 ./a").says(2, "write sh -c 'VAR=1 ./a'");
    home.stress("-- 'echo 1 | cat'").says(1, "write sh -c 'echo 1 | cat'");
    home.run("canter stress -f p1747 --timeout 0.05 -- sleep 60").says(1, "--timeout SECONDS");
}

#[test]
fn a_program_that_stops_after_one_case_is_told_from_one_that_keeps_state() {
    let home = Home::new().with("1.in", "12 16\n18 10\n");
    let stress = |script| home.run(&format!("canter stress --input 1.in -- sh -c '{script}'"));
    stress("canter solve -f p1747 | head -n 1").says(1, "the program stops too soon");
    stress("canter solve -f p1747 | awk \"{print sum += \\$1}\"")
        .says(1, "state is kept between cases");
    let second_is_wrong = stress("canter solve -f p1747 | sed 2s/^/1/");
    assert!(second_is_wrong.code == 1 && !second_is_wrong.stdout.contains("state"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_finding_is_saved_although_stdout_is_full() {
    let home = Home::new();
    home.stress("--save bug.in -- false > /dev/full").says(2, "No space");
    assert_eq!(home.folder.read("bug.in"), "1 1\n1 1\n");
}

#[test]
fn no_output_replaces_the_program() {
    let script = "#!/bin/sh\necho 7\n";
    let home = Home::new().with("bin/mine", script).with("a.c", "#include \"a.h\"").with("a.h", "");
    let home = home.with("Main.class", "");
    for (file, command) in [
        ("bin/mine", "mine"),
        ("bin/mine", "env mine"),
        ("bin/mine", "'sh bin/mine'"),
        ("bin/mine", "sh -c './bin/mine|cat'"),
        ("a.c", "a.c"),
        ("a.h", "a.c"),
        ("Main.class", "java Main"),
    ] {
        let line = format!("PATH=bin:$PATH canter stress -f p1747 --save {file} -- {command}");
        home.run(&line).says(2, &format!("cannot write {file}"));
    }
    assert_eq!(home.folder.read("bin/mine"), script);
}

#[test]
fn an_ignored_sigchld_does_no_harm() {
    // Not every `sh` passes that on to a program.
    needs!("bash");
    let line = r#"bash -c "trap '' CHLD; exec canter stress -f p1747 -n 3 -- canter solve""#;
    Home::new().run(line).says(0, "passed");
}

#[test]
fn a_late_hang_is_announced_and_a_signal_keeps_the_finding() {
    let home = Home::new().with("long.in", &"a1 c2\n".repeat(120));
    let line = "exec canter stress --input long.in --timeout 0.25 --files a,b --save bug.in -- \
                sh -c \"$P/hangs_late.sh canter solve <a >b\"";
    let mut canter =
        home.shell(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut remarks = BufReader::new(canter.stderr.take().unwrap()).lines();
    assert!(remarks.next().unwrap().unwrap().contains("shrinking"));
    // Not SIGINT, which a test runner in the background has its children ignore.
    Command::new("sh").args(["-c", &format!("kill -TERM {}", canter.id())]).assert().success();

    let output = canter.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(15));
    assert!(String::from_utf8(output.stdout).unwrap().contains("timeout: the program did not end"));
    assert!((1..=120).contains(&home.folder.read("bug.in").lines().count()));
    home.assert_tidy();
}
