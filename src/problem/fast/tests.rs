//! The accelerators on every kernel, against the oracle and the general reader.

use std::collections::HashSet;

use fastrand::Rng;

use super::a634::BEFORE_SIEVE;
use crate::board::{Cell, Landing, Query};
use crate::input::Reader;
use crate::kernel::Level;
use crate::problem::{Accelerator, Case, CaseNumber, Format, Measured};
use crate::testing::oracle;
use crate::text::buffer::Buffer;

type Accelerated = (Format, Box<dyn Accelerator>);

fn accelerated() -> impl Iterator<Item = Accelerated> {
    Level::available().flat_map(|level| {
        let formats = ["a634", "07206", "p1747"].map(|name| name.parse::<Format>().unwrap());
        formats.map(|format| (format, format.problem().accelerator(level).unwrap()))
    })
}

/// The accelerator, once it has answered enough to use its tables.
fn after_many_cases((format, mut accelerator): Accelerated) -> Accelerated {
    let text = text(format, &random_cases(&mut Rng::with_seed(0), format, 250, 0));
    let mut answered = 0;
    while answered < BEFORE_SIEVE {
        accelerator.read(&text, usize::MAX);
        answered += accelerator.answer(Landing::Allowed, &mut Buffer::default());
    }
    (format, accelerator)
}

/// Cases with up to `most` blockers, which may share their cells.
fn random_cases(random: &mut Rng, format: Format, count: usize, most: usize) -> Vec<Case> {
    let side = format.statement().sizes.most().width;
    let case = |_| {
        let blockers = random.usize(..=most);
        let mut cell = || Cell::new(random.u16(..side), random.u16(..side));
        let blockers = (0..blockers).map(|_| cell()).collect();
        let mut case = format.statement().blank_case().with_blockers(blockers);
        case.from = cell();
        case.to = cell();
        format.statement().pin_ends(&mut case);
        case
    };
    (0..count).map(case).collect()
}

fn most_blockers(format: Format) -> usize {
    *format.statement().blockers.end()
}

fn text(format: Format, cases: &[Case]) -> Vec<u8> {
    let mut text = Vec::new();
    cases.iter().for_each(|case| format.problem().write(case, &mut text));
    text
}

fn query(format: Format, case: &Case, landing: Landing) -> Query {
    case.query.clone().landing(format.statement().landing.unwrap_or(landing))
}

/// The answers to `cases`, by the oracle.
fn answers(format: Format, cases: &[Case], landing: Landing) -> Vec<u8> {
    let mut expected = Vec::new();
    for case in cases {
        let answer = oracle::answer(&query(format, case, landing), format.statement().asks);
        format.problem().write_answer(case, CaseNumber::Known(1), &answer, &mut expected);
    }
    expected
}

/// What the oracle finds for each query of `cases`.
fn measures(format: Format, cases: &[Case], landing: Landing) -> Vec<Measured> {
    let queries = cases.iter().map(|case| query(format, case, landing));
    let measure = |query| {
        let moves = oracle::Survey::new(&query).moves();
        Measured { from: query.from, to: query.to, moves }
    };
    queries.map(measure).collect()
}

/// Is `text` whole cases within the statement's limits, just as they would be written?
fn is_exact(format: Format, text: &[u8]) -> bool {
    let mut rest = text;
    while !rest.is_empty() {
        let mut case = format.statement().blank_case();
        if format.problem().read(&mut Reader::new(rest, 0, true), &mut case).is_err() {
            return false;
        }
        let allowed = format.statement().blockers.contains(&case.blockers().len());
        match rest.strip_prefix(&*self::text(format, &[case])) {
            Some(after) if allowed => rest = after,
            _ => return false,
        }
    }
    true
}

#[test]
fn every_job_agrees_with_the_oracle() {
    let mut random = Rng::with_seed(1);
    for (format, mut accelerator) in accelerated().chain(accelerated().map(after_many_cases)) {
        let mut cases = random_cases(&mut random, format, 700, most_blockers(format));
        cases.extend(random_cases(&mut random, format, 300, 2 * most_blockers(format)));
        let text = text(format, &cases);
        let mut found = Landing::ALL.map(|_| (Buffer::default(), Vec::new()));
        let mut rest = &text[..];
        while rest != b"\n" {
            let most = if random.bool() { usize::MAX } else { random.usize(1..40) };
            let read = accelerator.read(rest, most);
            assert!((1..=most).contains(&read), "{format}");
            for (landing, (answers, measured)) in Landing::ALL.into_iter().zip(&mut found) {
                assert_eq!(accelerator.answer(landing, answers), read, "{format}");
                accelerator.measure(landing, measured);
            }
            rest = &rest[accelerator.end(read)..];
        }
        for (landing, (answers, measured)) in Landing::ALL.into_iter().zip(found) {
            assert!(
                answers.text() == self::answers(format, &cases, landing),
                "{format}, {landing}"
            );
            assert_eq!(measured, measures(format, &cases, landing), "{format}, {landing}");
        }
    }
}

/// The largest answers cut a block short, with cases of every other kind on both sides of the cut.
#[test]
fn a_block_that_is_cut_short_answers_its_first_cases() {
    let mut random = Rng::with_seed(4);
    let format: Format = "a634".parse().unwrap();
    let mut cases = random_cases(&mut random, format, 300, most_blockers(format));
    let hard = [
        include_str!("../../../datasets/a634/most-routes.in"),
        include_str!("../../../datasets/a634/longest.in"),
    ];
    for (case, text) in cases.iter_mut().step_by(3).zip(hard.iter().cycle()) {
        format.problem().read(&mut Reader::new(text.as_bytes(), 0, true), case).unwrap();
    }
    let text = text(format, &cases);
    let expected = answers(format, &cases, Landing::Blocked);
    for accelerated in accelerated().filter(|accelerated| accelerated.0 == format) {
        let (_, mut accelerator) = after_many_cases(accelerated);
        let mut found = Buffer::default();
        let mut rest = &text[..];
        let mut was_cut = false;
        while rest != b"\n" {
            let read = accelerator.read(rest, usize::MAX);
            let answered = accelerator.answer(Landing::Blocked, &mut found);
            assert!((1..=read).contains(&answered));
            assert_eq!(accelerator.answer(Landing::Allowed, &mut Buffer::default()), answered);
            was_cut |= answered < read;
            rest = &rest[accelerator.end(answered)..];
        }
        assert!(was_cut && found.text() == expected);
    }
}

#[test]
fn a_block_is_tidy_if_no_cell_is_used_twice() {
    let mut random = Rng::with_seed(2);
    for (format, mut accelerator) in accelerated() {
        let mut seen = HashSet::new();
        for _ in 0..500 {
            let cases = random_cases(&mut random, format, 5, most_blockers(format) / 4);
            let tidy = cases.iter().all(|query| {
                let cells = query.blockers().iter().chain([&query.from, &query.to]);
                cells.collect::<HashSet<_>>().len() == query.blockers().len() + 2
            });
            accelerator.read(&text(format, &cases), usize::MAX);
            assert_eq!(accelerator.is_tidy(), tidy, "{format}: {cases:?}");
            seen.insert(tidy);
        }
        assert_eq!(seen.len(), 2, "{format}");
    }
}

#[test]
fn a_block_is_exact_if_it_would_be_written_so() {
    let mut random = Rng::with_seed(3);
    for (format, mut accelerator) in accelerated() {
        let mut seen = HashSet::new();
        for _ in 0..3000 {
            let most = most_blockers(format) * 17 / 16;
            let mut text = text(format, &random_cases(&mut random, format, 4, most));
            for _ in 0..random.usize(..3) {
                let at = random.usize(..text.len() - 1);
                let byte = *random.choice(b" \n\r\t,0").unwrap();
                match random.u8(..5) {
                    0 => text.insert(at, byte),
                    1 => text[at + 1] = byte,
                    2 => text[at].make_ascii_uppercase(),
                    3 => text.swap(at, at + 1),
                    _ => drop(text.remove(at + 1)),
                }
            }
            let whole = accelerator.read(&text, usize::MAX);
            if whole > 0 {
                let block = text.get(..=accelerator.end(whole));
                let exact = block.is_some_and(|block| is_exact(format, block));
                assert_eq!(accelerator.is_exact(&text), exact, "{}", text.escape_ascii());
                seen.insert(exact);
            }
        }
        assert_eq!(seen.len(), 2, "{format}");
    }
}
