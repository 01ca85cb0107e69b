//! The stages of the three standard formats on every kernel, against the oracle and the general reader.

use std::collections::HashSet;

use fastrand::Rng;

use super::{case_of, most_blockers, oracle, text};
use crate::batch::Blocks;
use crate::board::{Cell, Landing};
use crate::input::Reader;
use crate::kernel::Level;
use crate::problem::{Case, Format};
use crate::text::buffer::Buffer;

fn stages() -> impl Iterator<Item = (Format, Blocks)> {
    Level::available().flat_map(|level| {
        let formats = ["a634", "07206", "p1747"].map(super::format);
        formats.map(|format| (format, Blocks::new(format, level)))
    })
}

/// Cases with up to `most` blockers, which may share their cells.
fn random_cases(random: &mut Rng, format: Format, count: usize, most: usize) -> Vec<Case> {
    let side = format.statement().sizes.most().width;
    let case = |_| {
        let blockers = random.usize(..=most);
        let mut cell = || Cell::new(random.u16(..side), random.u16(..side));
        let blockers = (0..blockers).map(|_| cell()).collect();
        case_of(format, cell(), cell(), blockers)
    };
    (0..count).map(case).collect()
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
        match rest.strip_prefix(&*super::text(format, &[case])) {
            Some(after) if allowed => rest = after,
            _ => return false,
        }
    }
    true
}

#[test]
fn blocks_of_any_size_agree_with_the_oracle_under_both_rules() {
    let mut random = Rng::with_seed(1);
    for (format, mut blocks) in stages() {
        let mut cases = random_cases(&mut random, format, 700, most_blockers(format));
        cases.extend(random_cases(&mut random, format, 300, 2 * most_blockers(format)));
        let text = text(format, &cases);
        let mut found = Landing::ALL.map(|_| Buffer::default());
        let mut rest = &text[..];
        while rest != b"\n" {
            let most = if random.bool() { u64::MAX } else { random.u64(1..40) };
            let (read, end) = blocks.read_plain(rest, most);
            assert!((1..=most).contains(&(read as u64)), "{format}");
            for (landing, answers) in Landing::ALL.into_iter().zip(&mut found) {
                assert_eq!(blocks.batch().answer(landing, answers), read, "{format}");
            }
            rest = &rest[end..];
        }
        for (landing, answers) in Landing::ALL.into_iter().zip(found) {
            assert!(
                answers.text() == oracle(format, landing, &cases).0.as_bytes(),
                "{format}, {landing}"
            );
        }
    }
}

/// The largest answers cut a block short, with cases of every other kind on both sides of the cut.
#[test]
fn a_block_that_is_cut_short_answers_its_first_cases() {
    let mut random = Rng::with_seed(4);
    let format = super::format("a634");
    let mut cases = random_cases(&mut random, format, 300, most_blockers(format));
    let hard = [
        include_str!("../../../datasets/a634/most-routes.in"),
        include_str!("../../../datasets/a634/longest.in"),
    ];
    for (case, text) in cases.iter_mut().step_by(3).zip(hard.iter().cycle()) {
        format.problem().read(&mut Reader::new(text.as_bytes(), 0, true), case).unwrap();
    }
    let text = text(format, &cases);
    let expected = oracle(format, Landing::Blocked, &cases).0;
    for (_, mut blocks) in stages().filter(|stages| stages.0 == format) {
        let mut found = Buffer::default();
        let mut rest = &text[..];
        let mut was_cut = false;
        while rest != b"\n" {
            let (read, _) = blocks.read_plain(rest, u64::MAX);
            let answered = blocks.batch().answer(Landing::Blocked, &mut found);
            assert!((1..=read).contains(&answered));
            assert_eq!(blocks.batch().answer(Landing::Allowed, &mut Buffer::default()), answered);
            was_cut |= answered < read;
            rest = &rest[blocks.read_plain(rest, answered as u64).1..];
        }
        assert!(was_cut && found.text() == expected.as_bytes());
    }
}

#[test]
fn a_block_is_tidy_if_no_cell_is_used_twice() {
    let mut random = Rng::with_seed(2);
    for (format, mut blocks) in stages().filter(|(format, _)| most_blockers(*format) > 0) {
        let mut seen = HashSet::new();
        for _ in 0..500 {
            let cases = random_cases(&mut random, format, 5, most_blockers(format) / 4);
            let tidy = cases.iter().all(|query| {
                let cells = query.blockers().iter().chain([&query.from, &query.to]);
                cells.collect::<HashSet<_>>().len() == query.blockers().len() + 2
            });
            // The list reader looks one word past a case.
            assert_eq!(blocks.read_plain(&text(format, &cases).repeat(2), 5).0, 5);
            assert_eq!(blocks.batch().block.is_tidy(), tidy, "{format}: {cases:?}");
            seen.insert(tidy);
        }
        assert_eq!(seen.len(), 2, "{format}");
    }
}

#[test]
fn a_block_is_exact_if_it_would_be_written_so() {
    let mut random = Rng::with_seed(3);
    for (format, mut blocks) in stages() {
        let mut seen = HashSet::new();
        for _ in 0..3000 {
            let most = most_blockers(format) * 17 / 16;
            let mut text = text(format, &random_cases(&mut random, format, 4, most));
            for _ in 0..random.usize(..3) {
                let at = random.usize(..text.len() - 1);
                let byte = *random.choice(b" \n\r\t,(0").unwrap();
                match random.u8(..5) {
                    0 => text.insert(at, byte),
                    1 => text[at + 1] = byte,
                    2 => text[at].make_ascii_uppercase(),
                    3 => text.swap(at, at + 1),
                    _ => drop(text.remove(at + 1)),
                }
            }
            let (whole, end) = blocks.read_plain(&text, u64::MAX);
            if whole > 0 {
                let block = text.get(..=end);
                let exact = block.is_some_and(|block| is_exact(format, block));
                assert_eq!(
                    blocks.valid_len(&text),
                    exact.then_some(end + 1),
                    "{}",
                    text.escape_ascii()
                );
                seen.insert(exact);
            }
        }
        assert_eq!(seen.len(), 2, "{format}");
    }
}
