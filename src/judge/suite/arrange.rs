//! Putting the chosen cases into tests.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::choose::Chooser;
use crate::cases::generate::{Generator, Profile};
use crate::cases::random::Random;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::judge::faults::{KnownCases, survivors};
use crate::judge::limits::{TOTAL_LIMIT, smallest_test};
use crate::problem::Case;

const MOST_TESTS: usize = 30;
/// Where a test may have many cases: how many tests have as few as they may, at least, and how many
/// cases each of the others has.
const SHORT_TESTS: usize = 12;
const LENGTHS: [usize; 8] = [2, 5, 10, 20, 40, 100, 200, 300];
/// The cells that a plain program may have to visit for one of those. It takes Python a second.
const CELLS: usize = 150_000;
/// A limit on the cases is reached, unless the test would then have more cells than this.
const CELLS_AT_THE_LIMIT: usize = 20_000_000;
/// If a test has a fixed number of cases and no more than this, each place in it gets its own choice.
const FEW: usize = 3;

/// The cases of each test of the suite that `seed` gives, simplest test first.
pub(crate) fn choose_tests(rules: Rules, seed: u64) -> Result<Vec<Vec<Case>>> {
    let bytes = smallest_test(rules, &Generator::new(rules, Profile::Mixed, seed)?)?;
    // Half of the limit is for the answers, and half of the rest for tests that are not smallest.
    let most_tests = MOST_TESTS.min((TOTAL_LIMIT / 4 / bytes).max(2) as usize);
    let known = KnownCases::new(rules);
    ensure!(
        !known.cases().is_empty(),
        "canter finds no case of {} with just one shortest route, so a judge that compares text \
         would fail right programs; if the statement asks for the first, set ties = \"first\"",
        rules.format
    );
    let rules = known.rules;
    let random = &mut Random::new(seed, u64::MAX);
    let chooser = Chooser::new(&known);
    let most = rules.most_cases();
    let mut tests = if rules.fewest_cases() == most && most <= FEW {
        side_by_side(&chooser, most, random)
    } else {
        let generator = known.generator().reseeded(seed);
        let chosen = chooser.choose(MOST_TESTS, random);
        short_and_long(rules, chosen, &generator, most_tests, random)
    };
    let mut seen = HashSet::new();
    tests.retain(|test| seen.insert(rules.input(test)));

    // A fault that needs two cases in a row may have met none that kill it.
    let missing = |tests: &[Vec<Case>]| {
        Vec::from_iter(survivors(rules, tests).into_iter().filter_map(|fault| known.against(fault)))
    };
    let more = missing(&tests);
    if !more.is_empty() {
        tests.truncate(MOST_TESTS.saturating_sub(more.len()));
        tests.extend(
            more.iter().map(|test| rules.filled(test)).filter(|it| seen.insert(rules.input(it))),
        );
        ensure!(missing(&tests).is_empty(), "a fault survives this seed's suite; try another");
    }
    tests.sort_by_cached_key(|test| {
        let first = &test[0];
        (test.len(), first.size().area(), rules.moves(first), first.blockers().len())
    });
    Ok(tests)
}

/// Tests of `len` cases. A program may treat each place in them in its own way, so the cases at each
/// meet the goals on their own. The most valuable test comes first.
fn side_by_side(chooser: &Chooser, len: usize, random: &mut Random) -> Vec<Vec<Case>> {
    let mut choose = || {
        let mut cases = chooser.clone().choose(MOST_TESTS, random);
        // Or else each test would have cases that are much alike.
        cases.chunks_mut(MOST_TESTS / 3).for_each(|part| random.shuffle(part));
        cases
    };
    let places: Vec<_> = (0..len).map(|_| choose()).collect();
    let count = places.iter().map(Vec::len).max().unwrap_or(0);
    (0..count)
        .map(|at| places.iter().map(|cases| cases[at % cases.len()].clone()).collect())
        .collect()
}

/// Ever longer tests of cases that are quick to answer, and then the best of `chosen`, and all that
/// are not quick, each as nearly alone as it may be.
fn short_and_long(
    rules: Rules,
    chosen: Vec<Case>,
    generator: &Generator,
    most_tests: usize,
    random: &mut Random,
) -> Vec<Vec<Case>> {
    let (least, most) = (rules.fewest_cases(), rules.most_cases());
    let small = generator.small();
    let mut fillers = small.cases();
    let usual = small.cases().take(16).map(|case| rules.effort(&case)).max().unwrap_or(1).max(64);
    let mut lengths =
        LENGTHS.map(|len| len.min((CELLS / usual).max(2)).clamp(least, most)).to_vec();
    lengths.dedup();
    if most <= CELLS_AT_THE_LIMIT / usual && !lengths.contains(&most) {
        lengths.push(most);
    }

    let is_quick = |case: &Case| rules.effort(case) <= usual.max(SMALL_AREA);
    let room = lengths.iter().sum::<usize>();
    let alone = SHORT_TESTS.max(chosen.len().saturating_sub(room));
    let mut short = Vec::new();
    let mut rest = Vec::new();
    for (at, case) in chosen.into_iter().enumerate() {
        if at < alone || !is_quick(&case) { short.push(case) } else { rest.push(case) }
    }
    // Where tests are so long that there can be only a few, those cases share them.
    let short_tests = most_tests.saturating_sub(lengths.len()).max(1);
    let together = if most_tests < MOST_TESTS { short.len().div_ceil(short_tests) } else { 1 };
    let together = together.clamp(1, least);
    rest.extend(generator.hard_cases().into_iter().filter(is_quick));
    rest.truncate(room);
    rest.extend(fillers.by_ref().take(room - rest.len()));
    random.shuffle(&mut rest);

    let mut tests: Vec<Vec<_>> = lengths.iter().map(|&len| rest.drain(..len).collect()).collect();
    for cases in short.chunks(together).take(short_tests) {
        tests.push(cases.iter().cloned().chain(fillers.by_ref()).take(least).collect());
    }
    tests
}
