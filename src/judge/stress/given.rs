//! The tests of a stress test, made of the user's own cases.

use super::plan::PlannedTest;
use crate::cases::rules::Rules;
use crate::problem::Case;

/// The most cases in a test, where the statement has no lower limit.
const MOST_CASES: u64 = 4096;

/// `cases` in their order, in tests as long as the judge's may be: a failure may need them all. A
/// last test that is too short is filled up with the first cases.
pub(super) fn tests(rules: Rules, cases: &[Case]) -> impl Iterator<Item = PlannedTest> + Send {
    let statement = rules.statement();
    let least = *statement.cases.start() as usize;
    let most = (MOST_CASES.min(*statement.cases.end()) as usize).max(least);
    let mut so_far = 0;
    cases.chunks(most).zip(1..).map(move |(own, number)| {
        so_far += own.len() as u64;
        let filled = own.iter().chain(cases.iter().cycle()).take(own.len().max(least));
        PlannedTest {
            number,
            cases_so_far: statement.count(so_far),
            cases: filled.cloned().collect(),
        }
    })
}
