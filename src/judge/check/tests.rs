//! Checking in bulk, on any threads and chunks, against checking one case at a time.

use std::io::Write;

use fastrand::Rng;

use super::{Checker, Report, check, check_text};
use crate::batch::{Input, Pipeline};
use crate::board::{Cell, Landing};
use crate::cases::generate::{Generator, Profile};
use crate::cases::rules::Rules;
use crate::problem::Case;

fn in_bulk(rules: Rules, pipeline: Pipeline, input: &[u8], output: &[u8]) -> Report {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    std::io::Seek::rewind(&mut file).unwrap();
    let source = Input::new(pipeline.open("", file).unwrap(), Some(rules.format)).unwrap().source;
    let checker = Checker::new(rules, "", Box::new(output), false).unwrap();
    let [report] = check(rules, &pipeline, source, [checker], &|_| ()).unwrap();
    report
}

/// Random cases, of which one in `rarity` or so starts on its end or on a blocker.
fn cases(rules: Rules, random: &mut Rng, count: usize, rarity: usize) -> Vec<Case> {
    let generator = Generator::new(rules, Profile::Uniform, random.u64(..)).unwrap();
    let mut cases = Vec::from_iter(generator.cases().take(count));
    for case in cases.iter_mut().filter(|_| rules.has_blockers()) {
        match random.usize(..2 * rarity) {
            0 => case.to = case.from,
            1 => case.from = case.blockers().first().copied().unwrap_or(Cell::new(0, 0)),
            _ => {}
        }
    }
    cases
}

#[test]
fn bulk_gives_the_report_of_single_cases() {
    let mut random = Rng::with_seed(1);
    for (round, name) in ["07206", "a634", "07206", "p1747", "uva439"].repeat(4).iter().enumerate()
    {
        let rules = Rules::new(name.parse().unwrap(), None);
        let cases = cases(rules, &mut random, 1200, [100, 5000][round % 2]);
        let followed = rules.under(Landing::ALL[round / 2 % 2]);
        let rarity = [5000, 2000, 200, 30][round / 5];
        let mut output = Vec::new();
        for case in &cases {
            let mut answer = followed.answer_to(case, 1);
            match random.usize(..rarity) {
                0 => *answer.iter_mut().rfind(|byte| byte.is_ascii_digit()).unwrap() ^= 1,
                1 => answer.insert(answer.len() - 1, b' '),
                2 => answer.insert(0, b' '),
                3 => answer.insert(answer.len() - 1, b'\r'),
                4 if followed.silence(case).is_some() => answer.clear(),
                5 if followed.silence(case).is_some() => answer.extend(b"none\n"),
                _ => {}
            }
            output.extend(answer);
        }
        let expected = format!("{:?}", check_text(rules, &cases, &output));
        let input = rules.input(&cases);
        for pipeline in [Pipeline::eager(1, 1 << 20), Pipeline::eager(2, random.usize(20..4000))] {
            let found = in_bulk(rules, pipeline, &input, &output);
            assert_eq!(format!("{found:?}"), expected, "{name}, round {round}, {pipeline:?}");
        }
    }
}

#[test]
fn no_way_of_answering_open_cases_is_rejected() {
    let mut random = Rng::with_seed(2);
    for name in ["07206", "a634"] {
        for landing in [None, Some(Landing::Allowed), Some(Landing::Blocked)] {
            let rules = Rules::new(name.parse().unwrap(), landing);
            for habit in ["", "-1\n", "none\nat all\n\n", "OURS\nNo solution\n"] {
                let cases = cases(rules, &mut random, 400, 8);
                let answer = |case: &Case| {
                    let ours = String::from_utf8(rules.answer_to(case, 1)).unwrap();
                    let is_open = rules.silence(case).is_some();
                    if is_open { habit.replace("OURS\n", &ours) } else { ours }
                };
                let output: String = cases.iter().map(answer).collect();
                let report = check_text(rules, &cases, output.as_bytes());
                let first = report.rejection();
                assert!(first.is_none(), "{name}, {landing:?}, {habit:?}: {first:?}");
                assert!(report.unspecified > 20);
            }
        }
    }
}
