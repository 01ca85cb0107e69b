//! Nothing is lost: what `-o` and `--out-dir` do to the files that are there, and what is left
//! after an error or a signal.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::harness::*;

const CASE: &str = include_str!("../../datasets/a634/sample.in");
const ANSWER: &str = include_str!("../../datasets/a634/sample.out");
const OLD: &str = "the old answers\n";
const SIGNALS: [Signal; 3] = [Signal::INT, Signal::TERM, Signal::HUP];

/// A directory with one case in `in`, many in `big`, and old answers in `out`.
struct Desk(TempDir);

impl AsRef<Path> for Desk {
    fn as_ref(&self) -> &Path {
        self.0.path()
    }
}

impl Directory for Desk {}

impl Desk {
    fn new() -> Self {
        Self(directory([("in", CASE), ("big", &CASE.repeat(20_000)), ("out", OLD)]))
    }

    fn mode(&self, name: &str) -> u32 {
        self.join(name).metadata().unwrap().permissions().mode() & 0o7777
    }

    /// `script`, with the signals at their defaults, however the tests began.
    #[allow(unsafe_code)]
    fn sh(&self, script: &str) -> Command {
        let mut sh = shell(script, self);
        sh.env("TMPDIR", self.0.path());
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            sh.pre_exec(|| {
                for signal in SIGNALS {
                    libc::signal(signal.as_raw(), libc::SIG_DFL);
                }
                Ok(())
            })
        };
        sh
    }

    #[track_caller]
    fn succeeds(&self, script: &str) -> String {
        let Ran { code, stdout, stderr } = self.sh(script).run();
        assert!(code == 0 && stderr.is_empty(), "{script}: {stderr}");
        stdout
    }

    #[track_caller]
    fn fails(&self, script: &str, message: &str) {
        let Ran { code, stderr, .. } = self.sh(script).run();
        assert!(code == 2 && stderr.contains(message), "{script}: {stderr}");
    }

    /// Starts `script` and feeds it more than a pipe holds, so that it is in mid-run.
    fn feed(&self, script: &str) -> Child {
        let mut child = self.sh(script).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(CASE.repeat(100_000).as_bytes()).unwrap();
        assert!(child.try_wait().unwrap().is_none());
        child
    }

    /// The directory holds its own files and `others`, and no more.
    #[track_caller]
    fn assert_holds(&self, others: &[&str]) {
        let names = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name());
        let (mut names, mut wanted) =
            (Vec::from_iter(names), [&["in", "big", "out"], others].concat());
        names.sort();
        wanted.sort_unstable();
        assert_eq!(names, wanted);
    }

    #[track_caller]
    fn assert_untouched(&self, others: &[&str]) {
        assert_eq!([self.read("in"), self.read("out")], [CASE, OLD]);
        self.assert_holds(others);
    }
}

/// Sends `signal`, of which `child` must die while its stdin is still open.
fn kill(child: &mut Child, signal: Signal) {
    let _stdin = child.stdin.take();
    kill_process(Pid::from_child(child), signal).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_a_new_one_gets_the_umasks() {
    let desk = Desk::new();
    desk.succeeds("chmod 604 out; umask 027; canter solve in -o out && canter solve in -o new");
    assert_eq!([desk.read("out"), desk.read("new")], [ANSWER; 2]);
    assert_eq!([desk.mode("out"), desk.mode("new")], [0o604, 0o640]);
    desk.assert_holds(&["new"]);
}

#[test]
fn symlinks_are_followed_even_to_nothing() {
    let desk = Desk::new();
    desk.succeeds("mkdir d; ln -s ../out d/link; ln -s d/link chain; ln -s ../new d/dangling");
    desk.succeeds("canter solve in -o chain && canter solve in -o d/dangling");
    assert_eq!([desk.read("out"), desk.read("new")], [ANSWER; 2]);
    assert!(["chain", "d/link", "d/dangling"].iter().all(|link| desk.join(link).is_symlink()));
    desk.assert_holds(&["chain", "d", "new"]);
}

#[test]
fn a_bad_input_leaves_the_old_file_and_makes_no_new_one() {
    let desk = Desk::new();
    for output in ["out", "new"] {
        desk.fails(&format!("{{ cat big; echo z9; }} | canter solve -o {output}"), "z9");
        desk.fails(&format!("canter solve in absent -o {output}"), "absent");
    }
    desk.assert_untouched(&[]);
}

#[test]
fn a_full_disk_is_an_error_and_leaves_the_old_file() {
    let desk = Desk::new();
    for command in ["solve big", "gen -f a634 -n 9999 --profile uniform"] {
        for output in ["out", "new"] {
            desk.fails(&format!("ulimit -f 8; canter {command} -o {output}"), "File too large");
        }
        if cfg!(target_os = "linux") {
            desk.fails(&format!("canter {command} -o /dev/full"), "No space left");
            desk.fails(&format!("canter {command} > /dev/full"), "No space left");
        }
    }
    desk.assert_untouched(&[]);
}

#[test]
fn a_signal_leaves_the_old_file() {
    let desk = Desk::new();
    let unnamed = cfg!(target_os = "linux").then_some(Signal::KILL);
    for signal in SIGNALS.into_iter().chain(unnamed) {
        for output in ["out", "new"] {
            kill(&mut desk.feed(&format!("exec canter solve -o {output}")), signal);
            desk.assert_untouched(&[]);
        }
    }
}

#[test]
fn a_signal_kills_the_programs_that_canter_runs_and_removes_their_input() {
    let desk = Desk::new();
    desk.succeeds("mkfifo held");
    // `timeout` leaves the process group.
    let escapes = if cfg!(target_os = "linux") { "timeout 600" } else { "" };
    let peer = format!(r#"sh -c 'exec > held; sleep 600 & {escapes} sh -c \"echo; sleep 600\"'"#);
    for signal in SIGNALS {
        let script = format!(r#"exec canter bench -n 1 --timeout 600 --peer "{peer}""#);
        let mut canter = desk.sh(&script).spawn().unwrap();
        let mut held = BufReader::new(fs::File::open(desk.join("held")).unwrap());
        held.read_line(&mut String::new()).unwrap();
        kill(&mut canter, signal);
        // The FIFO ends when the last process that holds it has.
        let (sender, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(held.read_to_end(&mut Vec::new()).unwrap()));
        assert_eq!(ended.recv_timeout(std::time::Duration::from_secs(60)), Ok(0));
        desk.assert_untouched(&["held"]);
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let desk = Desk::new();
    let peer = "sh -c 'kill -HUP $PPID; canter solve'".replace('$', r"\$");
    desk.succeeds(&format!(r#"trap '' HUP; canter bench -n 1 --rounds 1 --peer "{peer}""#));
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let desk = Desk::new();
    desk.succeeds("ln -s in soft; ln in hard");
    for words in [
        "in -o in",
        "big in -o ./in",
        "in -o soft",
        "soft -o in",
        "in -o hard",
        "-o in < in",
        "/dev/stdin -o in < in",
        "in >> in",
        "< in >> in",
        "in -o /dev/stdout >> in",
    ] {
        desk.fails(&format!("canter solve {words}"), "it is also the input");
    }
    desk.assert_untouched(&["soft", "hard"]);
}

#[test]
fn what_cannot_be_written_is_named() {
    let desk = Desk::new();
    desk.succeeds("chmod 444 out; ln -s loop loop");
    for (output, message) in [
        ("out", "cannot write out: it is read-only"),
        (".", "cannot write .: it is a directory"),
        ("new/", "cannot write new/: that is a directory's name"),
        ("absent/new", "cannot write absent/new: cannot make a file in absent"),
        ("loop", "cannot write loop: its symlinks form a loop"),
    ] {
        desk.fails(&format!("canter solve in -o {output}"), message);
    }
    desk.assert_untouched(&["loop"]);
}

#[test]
fn devices_descriptors_and_fifos_are_written_in_place() {
    let desk = Desk::new();
    assert_eq!(desk.succeeds("canter solve -f a634 in /dev/null -o /dev/null"), "");
    assert!(Path::new("/dev/null").metadata().unwrap().file_type().is_char_device());
    assert_eq!(desk.succeeds("canter solve in -o /dev/stdout"), ANSWER);
    assert_eq!(desk.succeeds("mkfifo fifo; canter solve in -o fifo & cat fifo; wait $!"), ANSWER);
    assert!(desk.join("fifo").metadata().unwrap().file_type().is_fifo());
    desk.succeeds("canter solve in -o /dev/stdout >> out && canter solve in -o /dev/fd/3 3>> out");
    assert_eq!(desk.read("out"), [OLD, ANSWER, ANSWER].concat());
    desk.assert_holds(&["fifo"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    for (command, code) in [
        ("solve big", 0),
        ("solve big -o /dev/stdout", 0),
        ("completions bash", 0),
        ("man", 0),
        ("bench -n 1 --rounds 1 --peer false", 1),
        ("bench -n 1 --rounds 1 --peer false --svg /dev/stdout", 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = desk.sh(&format!("canter {command}")).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(code), &b""[..]), "{command}");
    }
}

#[test]
fn out_dir_writes_as_o_does() {
    let desk = Desk::new();
    desk.succeeds("mkdir d; cp in a.in; echo a1 z9 > b.in; cp out d/a.out; cp out d/b.out");
    desk.fails("chmod 604 d/a.out; canter solve -f a634 a.in b.in --out-dir d", "z9");
    assert_eq!([desk.read("d/a.out"), desk.read("d/b.out")], [ANSWER, OLD]);
    assert_eq!((desk.mode("d/a.out"), entries(desk.join("d"))), (0o604, 2));
    // One file's output is another input.
    let script = "cp in b.in; ln -sf ../b.in d/a.out; canter solve a.in b.in --out-dir d";
    desk.fails(script, "it is also the input b.in");
    assert_eq!(desk.read("b.in"), CASE);
}
