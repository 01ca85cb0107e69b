//! Every problem's data on several threads, and what a pipe's pace must not change.

use std::collections::HashSet;
use std::fs;
use std::ops::ControlFlow;
use std::sync::Barrier;
use std::thread::{self, ThreadId};

use super::*;
use crate::batch::job::{Job, Pause, Product, Sink, Stretch, Text};
use crate::batch::pipeline::Pipeline;
use crate::batch::source::Source;
use crate::batch::tally::Tally;
use crate::batch::twins::general;
use crate::error::Error;
use crate::input::Stop;

/// Each input of `format` in `datasets/`, and its answers.
fn datasets(format: Format) -> Vec<(Vec<u8>, String)> {
    let read = |input: PathBuf| {
        (fs::read(&input).unwrap(), fs::read_to_string(input.with_extension("out")).unwrap())
    };
    inputs(format).into_iter().map(read).collect()
}

#[test]
fn every_dataset_in_small_chunks_on_several_threads() {
    for format in Format::all() {
        for (text, answers) in datasets(format) {
            let whole = general(&text, format, Landing::Allowed);
            assert_eq!(whole.0, answers, "{format}");
            for (threads, chunk) in [(2, text.len() / 40 + 1), (7, text.len() / 9 + 1)] {
                assert_gives(&text, (format, Landing::Allowed), (threads, chunk), &whole);
            }
        }
    }
}

/// Cut short or doubled, an input may have too few cases for its count, or too many.
#[test]
fn every_problem_with_a_boundary_at_every_byte() {
    for format in Format::all() {
        let sizes =
            |(text, answers): &(Vec<u8>, String)| (answers.len() > 2000, text.len().abs_diff(60));
        let (text, _) = datasets(format).into_iter().min_by_key(sizes).unwrap();
        for text in [text[..text.len() * 2 / 3].to_vec(), text.repeat(2), text] {
            let expected = general(&text, format, Landing::Allowed);
            for chunk in 1..=12 {
                assert_gives(&text, (format, Landing::Allowed), (1 + chunk % 2, chunk), &expected);
            }
        }
    }
}

#[test]
fn a_slow_pipe_gets_the_error_of_a_file() {
    let text = b"5 4\n10 5\n8\n";
    let expected = general(text, format("07206"), Landing::Allowed);
    assert!(!format!("{expected:?}").contains("p1747"));
    for at in 1..text.len() {
        let mut solver = crate::Solver::new().format(format("07206"));
        let pipe = text[..at].chain(&text[at..]);
        assert_eq!(outcome(|out| solver.solve_reader(pipe, out)), expected, "{at}");
    }
}

/// A job that starts only when all the threads have a chunk, and whose product is its thread.
struct Meeting<'a>(Option<&'a Barrier>);

impl Job for Meeting<'_> {
    type Product = Vec<ThreadId>;

    fn work(
        &mut self,
        text: &mut Text<'_>,
        _: &mut Tally,
        out: &mut Self::Product,
        _: usize,
    ) -> Pause {
        self.0.take().map(Barrier::wait);
        text.at = text.bytes.len();
        out.push(thread::current().id());
        Pause::Stop(Stop::More)
    }
}

impl Product for Vec<ThreadId> {
    fn clear(&mut self) {
        self.clear();
    }

    fn size(&self) -> usize {
        0
    }
}

impl Sink<Vec<ThreadId>> for HashSet<ThreadId> {
    fn take(
        &mut self,
        threads: &mut Vec<ThreadId>,
        _: Stretch<'_, '_>,
    ) -> Result<ControlFlow<()>, Error> {
        self.extend(threads.iter());
        Ok(ControlFlow::Continue(()))
    }
}

#[test]
fn every_thread_takes_part() {
    let barrier = Barrier::new(5);
    let job = || Meeting(Some(&barrier));
    let source = Source::new(b"", Box::new(io::repeat(b'1').take(100_000))).unwrap();
    let mut threads = HashSet::new();
    let totals = Pipeline::eager(5, 100).run(source, &mut job(), job, &mut threads, &|_| ());
    assert_eq!((totals.unwrap().threads, threads.len()), (5, 5));
}
