//! Every kernel, thread count and chunk size, against the oracle and the general reader.

mod described;
mod exact;
mod messy;
mod stages;
mod threads;

use std::io::{self, Read, Write};
use std::path::PathBuf;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::twins::{Solved, eager, outcome};
use crate::board::{Cell, Landing, Size};
use crate::kernel::Level;
use crate::problem::{Case, Format, Framing, Statement};

/// The problems on one small board, with no count above the cases: any cells make a case of theirs.
fn simple_formats() -> Vec<Format> {
    let is_simple = |format: &Format| {
        let Statement { sizes, framing, .. } = format.statement();
        sizes.least() == sizes.most() && sizes.most().area() <= 400 && *framing == Framing::Bare
    };
    Format::all().filter(is_simple).collect()
}

fn format(name: &str) -> Format {
    name.parse().unwrap()
}

/// The inputs of `format` in `datasets/`, sorted.
fn inputs(format: Format) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(format!("datasets/{format}")).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension() == Some("in".as_ref()));
    paths.sort();
    assert!(!paths.is_empty(), "{format}");
    paths
}

fn most_blockers(format: Format) -> usize {
    *format.statement().blockers.end()
}

fn board(format: Format) -> Size {
    format.statement().sizes.most()
}

fn case_of(format: Format, from: Cell, to: Cell, blockers: Vec<Cell>) -> Case {
    let mut case = format.statement().blank_case().with_blockers(blockers);
    case.from = from;
    case.to = to;
    format.statement().pin_ends(&mut case);
    case
}

/// Cases as wild as the reader takes: blockers twice, on the ends, and past the statement's number.
fn any_case(format: Format) -> impl Strategy<Value = Case> {
    let size = board(format);
    let cell = (0..size.width, 0..size.height).prop_map(|(x, y)| Cell::new(x, y));
    let most = most_blockers(format);
    let up_to = |most| vec(cell.clone(), 0..=most);
    let blockers = prop_oneof![6 => up_to(most), 3 => up_to(2 * most), 1 => up_to(5 * most)];
    (cell.clone(), cell, blockers)
        .prop_map(move |(from, to, blockers)| case_of(format, from, to, blockers))
}

/// A format, a landing rule, and up to `most` cases.
fn file(most: usize) -> impl Strategy<Value = (Format, Landing, Vec<Case>)> {
    select(simple_formats()).prop_flat_map(move |format| {
        (
            Just(format),
            select(&Landing::ALL),
            vec(vec(any_case(format), format.statement().group as usize), 1..=most)
                .prop_map(|groups| groups.concat()),
        )
    })
}

fn text(format: Format, cases: &[Case]) -> Vec<u8> {
    let mut text = Vec::new();
    cases.iter().for_each(|case| format.problem().write(case, &mut text));
    text
}

fn oracle(format: Format, landing: Landing, cases: &[Case]) -> Solved {
    let mut answers = Vec::new();
    let statement = format.statement();
    for (number, case) in (1..).zip(cases) {
        let query = case.query.clone().landing(statement.landing.unwrap_or(landing));
        let answer = crate::testing::oracle::answer(&query, statement.asks);
        format.problem().write_answer(case, number, &answer, &mut answers);
    }
    (String::from_utf8(answers).unwrap(), Ok(format.statement().count(cases.len() as u64)))
}

/// Gives its text a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// Checks each kernel on `text`, from a mapped file and from a stream.
fn assert_gives(
    text: &[u8],
    (format, landing): (Format, Landing),
    (threads, chunk): (usize, usize),
    expected: &Solved,
) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text).unwrap();
    for level in Level::available() {
        let mut solver = eager(format, landing, level, threads, chunk);
        let way = format!("{format}, {landing}, {level:?}, {threads} threads, chunks of {chunk}");
        assert_eq!(&outcome(|out| solver.solve_file(file.path(), out)), expected, "mapped: {way}");
        assert_eq!(
            &outcome(|out| solver.solve_reader(Trickle(text, chunk), out)),
            expected,
            "streamed: {way}"
        );
    }
}
