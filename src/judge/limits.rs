//! How large tests may be: what `audit` reads, and so what `suite` and `stress` make.

use anyhow::{Result, ensure};

use crate::cases::generate::Generator;
use crate::cases::rules::Rules;
use crate::problem::Case;

/// The most bytes of one file, unpacked.
pub(super) const FILE_LIMIT: u64 = 64 << 20;
/// The most bytes of a zip, and of all files, unpacked.
pub(super) const TOTAL_LIMIT: u64 = 256 << 20;
/// The most cases that a problem may ask of every test. A test is made in memory.
const CASE_LIMIT: u64 = 1_000_000;

/// About how many bytes the shortest test of small cases takes, as text or in memory.
///
/// It is an error if no such test can be made. `generator` has the problem's cases.
pub(crate) fn smallest_test(rules: Rules, generator: &Generator) -> Result<u64> {
    const SAMPLE: usize = 4;
    let format = rules.format;
    let cases = rules.fewest_cases() as u64;
    ensure!(
        cases <= CASE_LIMIT,
        "each test of {format} has {cases} cases or more, and canter makes tests of up to \
         {CASE_LIMIT}; `canter gen` writes any number"
    );
    let sample = Vec::from_iter(generator.small().cases().take(SAMPLE));
    let bytes = rules.input(&sample).len().max(rules.answer(&sample).len());
    let text = bytes as u64 * cases / SAMPLE as u64;
    ensure!(
        text <= FILE_LIMIT,
        "each test of {format} takes about {} MiB or more, and a test's file may take {} MiB",
        text >> 20,
        FILE_LIMIT >> 20
    );
    Ok(text.max(cases * size_of::<Case>() as u64))
}
