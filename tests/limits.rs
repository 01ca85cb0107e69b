//! Memory stays bounded, and what has no end is refused.
//!
//! A child's peak size counts its parent's at the time it started, so nothing here holds much, and
//! these tests are a program apart from those of `cli/`.
#![cfg(feature = "cli")]
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

const LIMIT_KIB: i64 = 64 << 10;
const HORSES: &[u8] = include_bytes!("../datasets/p1747/all-cells.in");
const HORSE_ANSWERS: &[u8] = include_bytes!("../datasets/p1747/all-cells.out");

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_canter"));
    command.args(["solve", "-j", "2"]).args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Writes `head` and then `body` over and over to the child, until it has had enough.
fn feed(child: &mut Child, head: &'static [u8], body: &[u8], times: usize) {
    let (mut stdin, body) = (BufWriter::new(child.stdin.take().unwrap()), body.to_vec());
    thread::spawn(move || {
        stdin.write_all(head).and_then(|()| (0..times).try_for_each(|_| stdin.write_all(&body)))
    });
}

fn file_of(body: &[u8], times: usize) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let mut writer = BufWriter::new(&file);
    (0..times).for_each(|_| writer.write_all(body).unwrap());
    writer.into_inner().unwrap();
    file
}

/// What [`finish`] gives for the `cases` of a `problem`.
fn solve_problem(problem: &str, cases: &NamedTempFile) -> (i32, usize, String) {
    let mut file = NamedTempFile::with_suffix(".toml").unwrap();
    file.write_all(problem.as_bytes()).unwrap();
    finish(start(&["-f", file.path().to_str().unwrap(), cases.path().to_str().unwrap()]))
}

/// The child's exit code, the size of its output, and its stderr. Its peak size must be in bounds.
#[allow(unsafe_code)]
fn finish(mut child: Child) -> (i32, usize, String) {
    let written = io::copy(child.stdout.as_mut().unwrap(), &mut io::sink()).unwrap() as usize;
    let error = io::read_to_string(child.stderr.as_mut().unwrap()).unwrap();
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the call fills in the two places that it is given.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert!(libc::wait4(child.id() as i32, &mut status, 0, &mut usage) > 0);
        usage
    };
    assert!(libc::WIFEXITED(status), "signal {}", libc::WTERMSIG(status));
    assert!(usage.ru_maxrss < LIMIT_KIB, "{} KiB", usage.ru_maxrss);
    (libc::WEXITSTATUS(status), written, error)
}

#[test]
fn a_large_input_from_a_file_and_a_pipe() {
    let times = 200_000_000 / HORSES.len();
    let (file, expected) =
        (file_of(HORSES, times), (0, times * HORSE_ANSWERS.len(), String::new()));
    assert_eq!(finish(start(&[file.path().to_str().unwrap()])), expected);

    let mut child = start(&[]);
    feed(&mut child, b"", HORSES, times);
    assert_eq!(finish(child), expected);

    // Counting the lines before a fault reads the file again.
    file.as_file().write_all(b"0 0\n").unwrap();
    let (code, _, error) = finish(start(&[file.path().to_str().unwrap()]));
    assert!(code == 2 && error.contains(&format!(":{}:1", 400 * times + 1)), "{error}");
}

#[test]
fn large_answers_and_a_reader_that_stalls() {
    for name in ["most-routes", "corner-to-corner"] {
        let read = |extension| std::fs::read(format!("datasets/a634/{name}.{extension}")).unwrap();
        let times = 400_000_000 / read("out").len();
        let file = file_of(&read("in"), times);
        let mut child = start(&[file.path().to_str().unwrap()]);
        let first = io::copy(&mut child.stdout.as_mut().unwrap().take(10_000_000), &mut io::sink());
        thread::sleep(Duration::from_millis(500));
        let rest = times * read("out").len() - first.unwrap() as usize;
        assert_eq!(finish(child), (0, rest, String::new()));
    }
}

/// Easy cases make the chunks large, and then each case has 187 short routes.
#[test]
fn answers_that_swell_all_at_once() {
    let easy = format!("a1 b3\n{}xx\n", "h8\n".repeat(30));
    let hard = "a1 h7\nc5\nc8\nd2\nb2\ne3\nd1\ne6\ng7\nb4\nf3\nxx\n";
    let file = file_of((easy.repeat(30_000) + &hard.repeat(4000)).as_bytes(), 8);
    let (code, written, _) = finish(start(&[file.path().to_str().unwrap(); 3]));
    assert_eq!((code, written), (0, 3 * 8 * (30_000 * (36 + 16) + 4000 * (36 + 187 * 34))));
}

/// Each answer has 5 MB, on a board of 250,000 cells.
#[test]
fn huge_answers_are_not_kept_for_every_chunk() {
    let problem = "board = '{n}x{n}'\nfrom = [0, 0]\ninput = '{n}'\noutput = '{table}'\n\
                   column_width = 20\nlimits = { n = [5, 500] }";
    let cases = file_of(format!("500{}", "\n".repeat(200)).as_bytes(), 40);
    assert_eq!(solve_problem(problem, &cases), (0, 40 * 500 * (500 * 20 + 1), String::new()));
}

/// There are 32,761 possible answers, of up to 7 kB.
#[test]
fn the_answers_that_are_kept_have_a_budget() {
    let step = "=".repeat(36);
    let problem = format!(
        "piece = 'wazir'\nboard = '1x181'\ninput = '{{from}} {{to}}'\noutput = '{{route}}'\njoin = '{step}'"
    );
    let pairs = (0..181).flat_map(|from| (0..181).map(move |to| format!("0 {from} 0 {to}\n")));
    let cases = file_of(String::from_iter(pairs).as_bytes(), 1);
    let (code, written, _) = solve_problem(&problem, &cases);
    assert!(code == 0 && written > LIMIT_KIB as usize * 1024, "{written}");
}

#[test]
fn an_input_that_shrinks_is_an_error() {
    for length in [0, 20_000_001] {
        let file = file_of(HORSES, 20_000);
        let mut child = start(&[file.path().to_str().unwrap()]);
        // The full pipe holds canter back, early in the file.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        File::options().write(true).open(&file).unwrap().set_len(length).unwrap();
        let (code, _, error) = finish(child);
        assert!(code == 2 && error.contains("shrank"), "{error}");
    }
}

#[test]
fn what_has_no_end_is_refused() {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&vec![b'7'; 1 << 20]).unwrap();
    let gzip = gzip.finish().unwrap();
    let (knight, horse) = (&b"a1 b3\nh8\nxx\n"[..], &b"0 0\n1 2\n0\n"[..]);
    for (head, body, limit) in [
        (&b""[..], &b"word"[..], "1 MiB"),
        (b"", b"1", "1 MiB"),
        (b"", b" ", "1 MiB"),
        (b"", b"\0", "1 MiB"),
        (b"", &gzip, "1 MiB"),
        (b"Title ", b"and more ", "1 MiB"),
        (knight, b"#", "1 MiB"),
        (horse, b"0", "1 MiB"),
        (horse, b"\t", "1 MiB"),
        (b"a1 b3\n", b"h8\n", "4096"),
        (b"a1 b3", b"h8", "4096"),
        (b"a1 b3\nh8\n", b"\n", "1 MiB"),
        (b"0 0\n1 2\n5\n", b"# to come\n", "1 MiB"),
    ] {
        let mut child = start(&[]);
        // Far past any limit, and yet an end, so that a failure is no hang.
        feed(&mut child, head, body, 20_000_000 / body.len());
        let (code, _, error) = finish(child);
        assert!(code == 2 && error.contains(limit), "{}: {error}", head.escape_ascii());
    }
}

#[test]
fn grading_holds_neither_a_test_nor_an_output_whole() {
    let data = tempfile::tempdir().unwrap();
    let mut test = BufWriter::new(File::create(data.path().join("1.in")).unwrap());
    (0..1_500_000).for_each(|_| test.write_all(b"a1 h8\r\n").unwrap());
    test.into_inner().unwrap();
    // Each program prints 63 MB. Its own peak counts too, so it is small.
    let canter = env!("CARGO_BIN_EXE_canter");
    let solution = format!("--solution='{canter}' solve -j 1");
    let mut audit = Command::new(canter);
    audit.arg("audit").arg(data.path()).args([
        "-j2",
        "--timeout=600",
        "--csv=-",
        &solution,
        &solution,
    ]);
    let (code, written, error) =
        finish(audit.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    assert!(code == 1 && written > 0 && error.contains("clean text"), "{error}");
}
