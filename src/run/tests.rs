//! One test for each thing that a student's program does to its runner.

use std::time::{Duration, Instant};

use super::process::{Keep, RunLimits, STDERR_KEPT};
use super::*;
use crate::os::child::Snapshot;

/// Long enough that only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(60);
const BRIEFLY: Duration = Duration::from_millis(200);
const LIMIT: u64 = 4 << 20;

fn parse(line: &str) -> Result<Program, RunError> {
    Program::from_words(&[line], &Conditions::default())
}

fn sh(script: &str, input: &[u8], timeout: Duration) -> Outcome {
    let program = Program::new(["sh", "-c", script]).unwrap();
    program.run(Stdin::Bytes(input), Stdout::Capture { limit: LIMIT }, timeout).unwrap()
}

/// Waits for the death of each process whose id is a line of `ids`.
fn assert_dead(ids: &[u8]) {
    let ids = str::from_utf8(ids).unwrap();
    assert!(!ids.is_empty());
    for id in ids.lines() {
        // A zombie is dead, and in a container nobody may ever reap it.
        let lives = format!("kill -0 {id} && ! grep -q '^State:.Z' /proc/{id}/status");
        let started = Instant::now();
        while sh(&lives, b"", PATIENCE).ending == Ending::Success {
            assert!(started.elapsed() < PATIENCE, "process {id} lives");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn input_and_output_past_a_pipes_size_arrive_whole() {
    let input: Vec<u8> = (0..LIMIT).map(|at| (at % 251) as u8).collect();
    let outcome = sh("cat", &input, PATIENCE);
    assert_eq!(outcome.ending, Ending::Success);
    assert!(outcome.stdout == input);
}

#[test]
fn stdin_may_go_unread() {
    let outcome = sh("echo 7", &[b'x'; 1 << 20], PATIENCE);
    assert_eq!((outcome.ending, &*outcome.stdout), (Ending::Success, &b"7\n"[..]));
}

#[test]
fn output_goes_to_a_file_up_to_its_limit_or_nowhere() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in", "out"].map(|name| folder.path().join(name));
    std::fs::write(&input, "abc").unwrap();
    let run = |stdout| parse("cat {} -").unwrap().run(Stdin::File(&input), stdout, Duration::MAX);
    assert_eq!(run(Stdout::File { path: &output, limit: 6 }).unwrap().ending, Ending::Success);
    assert_eq!(std::fs::read(&output).unwrap(), b"abcabc");
    assert_eq!(
        run(Stdout::File { path: &output, limit: 5 }).unwrap().ending,
        Ending::TooMuchOutput
    );
    assert_eq!(run(Stdout::Discard).unwrap().stdout, b"");
}

#[test]
fn time_spent_waiting_for_a_cpu_does_not_count() {
    let seconds = Duration::from_secs;
    let limits = RunLimits {
        timeout: seconds(2),
        memory: u64::MAX,
        output: 0,
        output_file: None,
        stderr: Keep::End,
    };
    let is_out = |elapsed, cpu, waited| {
        let mut sample = Snapshot { waited: seconds(waited), ..Snapshot::default() };
        sample.usage.cpu = seconds(cpu);
        limits.is_out_of_time(seconds(elapsed), sample)
    };
    assert!(is_out(2, 0, 0), "asleep");
    assert!(!is_out(5, 1, 4), "on a busy machine");
    assert!(is_out(5, 2, 4), "crowded by its own threads");
    assert!(is_out(20, 1, 19), "there is an end to it");
}

#[test]
fn endless_stdout_is_cut_off() {
    let outcome = sh("yes", b"", PATIENCE);
    assert_eq!((outcome.ending, outcome.stdout.len() as u64), (Ending::TooMuchOutput, LIMIT));
}

#[test]
fn endless_stderr_runs_out_of_time() {
    let outcome = sh("yes >&2", b"", BRIEFLY);
    assert_eq!(outcome.ending, Ending::Timeout(BRIEFLY));
    assert!(outcome.stderr.len() <= STDERR_KEPT);
}

#[test]
fn the_end_of_a_long_stderr_is_kept() {
    let outcome = sh("seq 200000 >&2; echo 7", b"", PATIENCE);
    assert_eq!((outcome.ending, &*outcome.stdout), (Ending::Success, &b"7\n"[..]));
    assert!(outcome.stderr.len() == STDERR_KEPT && outcome.stderr.ends_with(b"199999\n200000\n"));
}

#[test]
fn a_sleeper_runs_out_of_time_and_dies_with_its_children() {
    let script = "trap '' TERM INT; sleep 600 & echo $!; echo $$; wait";
    let outcome = sh(script, b"", Duration::from_secs(1));
    assert_eq!(outcome.ending, Ending::Timeout(Duration::from_secs(1)));
    assert_dead(&outcome.stdout);
}

#[test]
fn children_that_hold_the_pipes_are_killed_and_not_waited_for() {
    let outcome = sh("sleep 600 & echo $!; yes >&2 & echo $!", b"", PATIENCE);
    assert_eq!(outcome.ending, Ending::Success);
    assert_dead(&outcome.stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn children_that_leave_the_group_die_too() {
    // `timeout` makes a group of its own. `head` waits until it has.
    let script = "{ timeout 600 sh -c 'echo $$; exec sleep 600' & } | head -n 1";
    let outcome = sh(script, b"", PATIENCE);
    assert_eq!(outcome.ending, Ending::Success);
    assert_dead(&outcome.stdout);
}

#[test]
fn closing_the_pipes_does_not_end_the_run() {
    let outcome = sh("echo 7; exec >&- 2>&-; sleep 0.1; exit 3", b"", PATIENCE);
    assert_eq!((outcome.ending, &*outcome.stdout), (Ending::Code(3), &b"7\n"[..]));
    assert_eq!(sh("exec >&- 2>&-; sleep 600", b"", BRIEFLY).ending, Ending::Timeout(BRIEFLY));
}

#[test]
fn a_stopped_program_runs_out_of_time() {
    assert_eq!(sh("kill -STOP $$", b"", BRIEFLY).ending, Ending::Timeout(BRIEFLY));
}

#[test]
fn a_signal_is_named() {
    let outcome = sh("ulimit -c 0; kill -SEGV $$", b"", PATIENCE);
    assert_eq!(outcome.ending.to_string(), "was killed by SIGSEGV");
}

#[test]
fn threads_do_not_mix_their_runs() {
    std::thread::scope(|scope| {
        for thread in 0..8 {
            scope.spawn(move || {
                for run in 0..20 {
                    let input = format!("{thread} {run}").into_bytes();
                    assert_eq!(sh("cat", &input, PATIENCE).stdout, input);
                }
            });
        }
    });
}

#[test]
fn a_command_that_cannot_start_is_an_error() {
    let error = |line| {
        let run = |program: Program| program.run(Stdin::Bytes(b""), Stdout::Discard, PATIENCE);
        parse(line).and_then(run).unwrap_err().to_string()
    };
    assert!(error("./no-such-program").starts_with("cannot start `./no-such-program`: "));
    assert!(error("Cargo.toml").ends_with("write ./Cargo.toml for the file in this directory"));
    assert!(error("./Cargo.toml").contains("is it an executable"));
    assert_eq!(error(" "), "the command is empty");
    assert_eq!(error("a 'b"), "a quote is not closed in the command `a 'b`");
}

#[test]
fn quoted_commands_are_split_and_shown_as_a_shell_would() {
    let program = Program::new(["prog", "a b", "it's", "", "$HOME"]).unwrap().to_string();
    assert_eq!(parse(r#"prog a\ b "it's" '' $HOME"#).unwrap().to_string(), program);
    assert_eq!(parse(&program).unwrap().to_string(), program);
    assert_eq!(Program::new(["a b", "\x1b"]).unwrap().to_string(), r"'a b' '\u{1b}'");
}
