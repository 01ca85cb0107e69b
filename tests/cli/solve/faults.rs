//! Inputs that are refused, and what is said about them.

use std::fs;

use canter::Kernel;

use super::solve;
use crate::harness::*;

#[test]
fn each_refused_file_names_its_line_after_the_answers_before_it() {
    let table = read("datasets/messy/refused/lines.tsv");
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [format, file, line] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let directory = format!("datasets/messy/refused/{format}");
        let place = if line == "end" {
            "the file ends too soon".to_owned()
        } else {
            format!("{file}:{line}:")
        };
        for args in [&[][..], &["-f", format]] {
            let Ran { stdout: answers, stderr: error, .. } =
                solve(args).arg(format!("{directory}/{file}")).run().exits(2);
            assert_eq!(answers, read(format!("{directory}/before.out")), "{row}");
            assert!(error.contains(&place) && error.contains("case 2"), "{row}: {error}");
        }
    }
}

#[test]
fn the_first_fault_of_a_large_file_is_the_one_named() {
    let directory = tempfile::tempdir().unwrap();
    let good = "12 16\r\n18 10\r\n".repeat(700_000);
    let (text, path) =
        (format!("{good}1 1\r\n3 21\r\n{good}x\r\n"), directory.path().join("large.in"));
    fs::write(&path, &text).unwrap();
    for jobs in ["1", "2", "7"] {
        let runs = [
            solve(&["-j", jobs]).arg(&path).run().exits(2),
            solve(&["-j", jobs]).run_on(&text).exits(2),
        ];
        for Ran { stdout: answers, stderr: error, .. } in runs {
            assert!(answers == "8\n9\n".repeat(700_000));
            assert!(error.contains(":1400002:3") && error.contains("case 700001"), "{error}");
        }
    }
}

#[test]
fn hints_guess_the_cause() {
    let horse = "0 0\n2 4\n1\n1 1\n";
    for (args, text, hint) in [
        (&[][..], format!("0 0\n2 4\n3\n1 1\n{horse}"), "M of the case before"),
        (&[], format!("0 0\n2 4\n2\n1 1\n{horse}"), "M of the case before"),
        (&[], format!("0 0\n2 4\n9\n1 1\n{horse}"), "M is not the number of blockers"),
        (&[], format!("0 0\n2 4\n0\n1 1\n{horse}"), "M of the case before"),
        (&[], format!("{horse}2 2\n"), "M of the case before"),
        (&[], format!("{horse}2 2\n3 3\n"), "M of the case before"),
        (&["-f", "07206"], "0 0\n2 4\n1 1\n".to_owned(), "hint: M may be missing\n"),
        (&[], "0 0\n2 4\n1 1\n".to_owned(), "taken for p1747"),
        (&[], "c9 c5\nb3\nxx\n".to_owned(), "taken for a634"),
        (&["-f", "poj1915"], "8\n0 0\n7 0\n".to_owned(), "the count of cases may be missing"),
        (&[], format!("1\n{horse}"), "a case count stands above the cases"),
        (&["-f", "07206"], format!("1\n{horse}"), "a case count stands above the cases"),
        (&["-f", "a634"], "1\nc6 c5\nb3\nxx\n".to_owned(), "a case count stands above the cases"),
        (&["-f", "p1747"], horse.to_owned(), "this looks like 07206"),
        (&["-f", "07206"], "c6 c5\nb3\nxx\n".to_owned(), "this looks like a634"),
        (&[], "0 0 2 4 1 1 1\n".to_owned(), "name the format with -f"),
        (&[], "Sample Input\n".to_owned(), "an answer file"),
        (&["-f", "poj1915"], "2\n8\n0 0\n7 0\n".to_owned(), "promises 2 cases"),
        (&["-f", "poj1915"], "0\n8\n0 0\n7 0\n".to_owned(), "promises 0 cases"),
    ] {
        let error = solve(args).run_on(&text).exits(2).stderr;
        assert!(error.contains("hint") && error.contains(hint), "{text:?}: {error}");
    }
}

#[test]
fn a_damaged_first_line_is_no_title() {
    for text in [
        &b"c6\xff c5\nb3\na6\nxx\n"[..],
        b"c6to c5 now\nb3\na6\nxx\n",
        b"12abc 16\n1 1\n2 2\n",
        b"\xa1\xa1c6 c5\nb3\na6\nxx\n",
        b"Input: c6 c5\nb3\na6\nxx\n",
    ] {
        let Ran { stdout: answers, stderr: error, .. } = solve(&[]).run_on(text).exits(2);
        assert!(answers.is_empty() && error.contains("<stdin>:1:1"), "{error}");
    }
    solve(&[]).write_stdin("a634 sample\nb3 a1\nxx\n").assert().success();
}

#[test]
fn an_answer_file_is_no_input() {
    for name in ["a634/sample", "a634/random", "07206/sample", "07206/random", "p1747/sample"] {
        assert_eq!(solve(&[&format!("datasets/{name}.out")]).run().exits(2).stdout, "");
    }
}

#[test]
fn control_characters_are_escaped_and_a_long_line_is_cut() {
    let line = format!("{}\x1b[31m\x07 {}", "a1 b3 xx ".repeat(500), "c2 ".repeat(500));
    let error =
        solve(&["-f", "a634"]).write_stdin(line).env("CLICOLOR_FORCE", "1").run().exits(2).stderr;
    assert!(error.contains("<stdin>:1:4501") && error.contains(r"\u{1b}[31m\u{7}"), "{error}");
    assert!(
        error.len() < 800 && !error.contains('\x07') && error.matches('…').count() == 2,
        "{error}"
    );
    solve(&["no\x1b[2Jfile"]).run().refuses(r"cannot read no\u{1b}[2Jfile");
}

#[test]
fn a_damaged_stream_is_never_a_short_answer() {
    let (text, answers) = (read("datasets/07206/random.in"), read("datasets/07206/random.out"));
    let streams = [
        gzip(&text),
        #[cfg(feature = "zstd")]
        {
            let mut zstd = zstd::Encoder::new(Vec::new(), 1).unwrap();
            zstd.include_checksum(true).unwrap();
            std::io::copy(&mut text.as_bytes(), &mut zstd).unwrap();
            zstd.finish().unwrap()
        },
    ];
    for stream in streams {
        solve(&[]).write_stdin(&*stream).assert().success().stdout(answers.clone());
        for cut in [5, stream.len() / 2, stream.len() - 1] {
            let Ran { stdout: before, stderr: error, .. } =
                solve(&[]).run_on(&stream[..cut]).exits(2);
            assert!(answers.starts_with(&before) && error.contains("cut short"), "{error}");
            let mut damaged = stream.clone();
            damaged[cut.max(20)] ^= 0x10;
            solve(&[]).run_on(damaged).exits(2);
        }
    }
}

#[cfg(feature = "zstd")]
#[test]
fn a_zstd_window_may_be_16_mib() {
    let packed = |window_log| {
        let mut zstd = zstd::Encoder::new(Vec::new(), 1).unwrap();
        zstd.window_log(window_log).unwrap();
        std::io::copy(&mut &b"12 16\n18 10\n"[..], &mut zstd).unwrap();
        zstd.finish().unwrap()
    };
    solve(&[]).write_stdin(packed(24)).assert().success().stdout("8\n9\n");
    solve(&[]).run_on(packed(25)).refuses("zstd -d");
}

#[test]
fn other_kinds_of_file_are_named() {
    for (start, kind) in [("PK\x03\x04\x14", "zip"), ("0\0 \0", "UTF-16"), ("\0c\x006", "UTF-16")] {
        solve(&[]).run_on(start).refuses(kind);
    }
}

#[test]
fn a_directory_is_no_file() {
    solve(&["datasets"]).run().refuses("cannot read datasets");
}

#[test]
fn a_kernel_that_the_cpu_lacks() {
    let lacked = [Kernel::Avx2, Kernel::Neon]
        .into_iter()
        .find(|&it| Kernel::available().all(|had| had != it));
    let error = solve(&["--kernel", lacked.unwrap().name(), "datasets/a634/sample.in"])
        .run()
        .exits(2)
        .stderr;
    assert!(error.contains("cannot run"), "{error}");
}
