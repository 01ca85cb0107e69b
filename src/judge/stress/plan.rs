//! The inputs of a stress test, in order.

use crate::cases::generate::Generator;
use crate::cases::random::Random;
use crate::cases::rules::Rules;
use crate::problem::Case;

/// The edge cases that come before the hardest boards: few enough for a slow program to get there.
const BEFORE_THE_HARDEST: usize = 56;
/// The most cases in a test, but for the long ones.
pub(super) const USUAL_LEN: usize = 32;
/// One test in this many is long, for arrays and queues that fill up from case to case.
const LONG_EVERY: u64 = 64;
/// A long test has as many cases as the statement allows, if that is no more than this.
const MOST_CASES: usize = 4096;
/// A random test of more cases than this has only cases that are quick to answer.
const FEW: usize = 4;
/// A test takes no more cases than it must once a plain program would visit this many cells.
const MOST_CELLS: usize = 100_000;

pub(super) struct PlannedTest {
    /// From 1.
    pub number: u64,
    /// Its own, and those of all tests before it, as the judge counts them.
    pub cases_so_far: u64,
    pub cases: Vec<Case>,
}

/// The edge cases and the hardest boards, and then `generator`'s: `limit` of them, or without end.
/// A test has several where the judge's has.
pub(super) fn generated(
    rules: Rules,
    generator: &Generator,
    seed: u64,
    limit: Option<u64>,
) -> impl Iterator<Item = PlannedTest> + Send {
    let statement = rules.statement();
    let (least, most) = (rules.fewest_cases(), rules.most_cases());
    let mut fixed = generator.edge_cases();
    let at = fixed.len().min(BEFORE_THE_HARDEST);
    fixed.splice(at..at, generator.hard_cases());
    let mut fixed = fixed.into_iter().peekable();
    let mut any = generator.cases();
    let mut quick = generator.small().cases();
    // The generator's blocks take the streams from 0 up.
    let mut random = Random::new(seed, u64::MAX);
    let mut left = limit.unwrap_or(u64::MAX).saturating_mul(statement.group);
    let mut cases_so_far = 0;
    (1..).map_while(move |number| {
        let len = match number {
            1 => 1,
            _ if number % LONG_EVERY != 0 => *random.pick(&[1, 2, 3, 4, 8, 16, USUAL_LEN]),
            _ if most <= MOST_CASES => most,
            _ => 8 * USUAL_LEN,
        };
        let len = (left.min(len.min(most) as u64) as usize).max(least);
        let mut cases = Vec::new();
        let mut cells = 0;
        while left > 0 && cases.len() < len {
            let has_room = |cells| cells <= MOST_CELLS || cases.len() < least;
            let case = match fixed.peek() {
                Some(case) if has_room(cells + rules.effort(case)) => fixed.next(),
                Some(_) => break,
                // A test at the statement's limit is not cut short.
                None if !has_room(cells) && len != most => break,
                None if len > FEW => quick.next(),
                None => any.next(),
            }?;
            cells += rules.effort(&case);
            cases.push(case);
        }
        left = left.saturating_sub(cases.len() as u64);
        cases_so_far += statement.count(cases.len() as u64);
        (!cases.is_empty()).then_some(PlannedTest { number, cases_so_far, cases })
    })
}

/// The user's own `cases` in their order, in tests as long as the judge's may be: a failure may need
/// them all. A last test that is too short is filled up with the first cases.
pub(super) fn given(rules: Rules, cases: &[Case]) -> impl Iterator<Item = PlannedTest> + Send {
    let least = rules.fewest_cases();
    let mut so_far = 0;
    cases.chunks(rules.most_cases().min(MOST_CASES).max(least)).zip(1..).map(
        move |(own, number)| {
            so_far += own.len() as u64;
            let cases = own.iter().chain(cases.iter().cycle()).take(own.len().max(least));
            let cases_so_far = rules.statement().count(so_far);
            PlannedTest { number, cases_so_far, cases: cases.cloned().collect() }
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::faults::{KnownCases, Scorer};

    /// A slow program gets no further, and must not depend on a seed's luck.
    #[test]
    fn the_first_hundred_tests_kill_the_catalogue() {
        for name in ["a634", "07206", "p1747", "uva439", "poj1915"] {
            let rules = Rules::new(name.parse().unwrap(), None);
            let generator = Generator::mixed(rules, 1);
            let mut scorer = Scorer::new(rules, rules);
            for test in generated(rules, &generator, 1, None).take(100) {
                assert!(rules.statement().cases.contains(&(test.cases.len() as u64)));
                scorer.try_test("", &test.cases);
            }
            let survivors = scorer.finish(&KnownCases::new(rules)).survivors;
            let survivors: Vec<_> = survivors.iter().map(|it| (it.fault.id, &it.case)).collect();
            assert!(survivors.is_empty(), "{name}: {survivors:?}");
        }
    }
}
