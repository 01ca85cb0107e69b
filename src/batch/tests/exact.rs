//! Clean files give the oracle's answers.

use std::fs;

use proptest::prelude::*;

use super::*;
use crate::batch::twins::general;
use crate::batch::{Blocks, read_cases};
use crate::testing::config;

/// A chunk that holds several blocks of tokens.
const LARGE: usize = 100_000;

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn random_files((format, landing, cases) in file(700), threads in 1..4usize, chunk in 200..LARGE) {
        let (text, expected) = (text(format, &cases), oracle(format, landing, &cases));
        assert_eq!(general(&text, format, landing), expected);
        assert_gives(&text, (format, landing), (threads, chunk), &expected);
    }

    #[test]
    fn measures_match_the_oracle((_, landing, cases) in file(50)) {
        for case in &cases {
            let query = case.query.clone().landing(landing);
            let survey = crate::testing::oracle::Survey::new(&query);
            let expected = (survey.moves(), survey.count().to_u64().unwrap());
            assert_eq!(crate::search::measure(&case.query, landing), expected);
        }
    }
}

proptest! {
    #![proptest_config(config(9))]

    #[test]
    fn a_boundary_at_every_byte((format, landing, cases) in file(6)) {
        let (text, expected) = (text(format, &cases), oracle(format, landing, &cases));
        for chunk in 1..=70 {
            assert_gives(&text, (format, landing), (1 + chunk % 2, chunk), &expected);
        }
    }

    #[test]
    fn files_that_end_with_a_page((format, landing, cases) in file(100), newline: bool) {
        let (mut text, expected) = (text(format, &cases), oracle(format, landing, &cases));
        text.truncate(text.len() - usize::from(!newline));
        // The largest page of any machine.
        text.splice(0..0, vec![b'\n'; text.len().next_multiple_of(64 << 10) - text.len()]);
        assert_gives(&text, (format, landing), (1, LARGE), &expected);
    }
}

#[test]
fn every_start_and_end_on_the_empty_boards() {
    for format in simple_formats() {
        let size = board(format);
        let ends: Vec<_> = match format.statement().group {
            1 => size.cells().flat_map(|from| size.cells().map(move |to| (from, to))).collect(),
            _ => size.cells().map(|cell| (cell, cell)).collect(),
        };
        let cases: Vec<_> =
            ends.into_iter().map(|(from, to)| case_of(format, from, to, vec![])).collect();
        let (text, expected) = (text(format, &cases), oracle(format, Landing::Allowed, &cases));
        assert_eq!(general(&text, format, Landing::Allowed), expected);
        assert_gives(&text, (format, Landing::Allowed), (2, LARGE), &expected);
    }
}

/// In one batch, the longest routes and the largest counts share their vectors with the easiest.
#[test]
fn the_hard_boards_together() {
    for format in simple_formats() {
        let mut paths = inputs(format);
        paths.retain(|path| !path.ends_with("random.in"));
        let read = |path| read_cases(b"", &fs::read(path).unwrap(), format).unwrap();
        let cases: Vec<_> = paths.iter().flat_map(read).collect();
        for landing in Landing::ALL {
            let (answers, count) = oracle(format, landing, &cases);
            let expected = (answers.repeat(30), Ok(30 * count.unwrap()));
            assert_gives(
                &text(format, &cases).repeat(30),
                (format, landing),
                (2, LARGE),
                &expected,
            );
        }
    }
}

/// The other tests would pass if the general reader did all the work.
#[test]
fn the_plain_readers_take_plain_text() {
    let samples = [
        ("a634", "c6 c5\nb3\nA6\nxx\n"),
        ("07206", "0 0\n2 4\n2\n1 1\n10 10\n"),
        ("p1747", "12 16\n18 1\n"),
    ];
    for (format, sample) in samples.map(|(name, sample)| (format(name), sample)) {
        for (blank, line_break) in
            [(" ", "\n"), (" ", "\r\n"), (" ", "\r"), ("\t", " \n\n  "), (", ", "\n")]
        {
            let text = sample.replace(' ', blank).replace('\n', line_break).repeat(100);
            for level in Level::available() {
                let (cases, end) = Blocks::new(format, level).read_plain(text.as_bytes(), u64::MAX);
                assert_eq!(cases as u64, 100 * format.statement().group, "{text:?}");
                assert_eq!(end, text.trim_end().len());
            }
        }
    }
}
