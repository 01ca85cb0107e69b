//! The cases of a test that its strength is scored on: all, or some from every part of a huge one.

use anyhow::Result;

use super::data::DataFile;
use crate::problem::{Case, Format};

/// A sample has about this many cases at the most, and this many bytes of their text.
const MOST_CASES: u64 = 50_000;
const MOST_BYTES: u64 = 6 << 20;

/// Cases are taken in runs of neighbours, since some faults show only after another case. A run's
/// length is even, so that `p1747`'s two horses stay together.
const LONGEST_RUN: u64 = 64;

/// Of each `period` cases, the first `run` are taken.
pub(super) struct Sample {
    run: u64,
    period: u64,
}

impl Sample {
    /// The sample of a test of so many `cases` and `bytes`.
    pub fn new(cases: u64, bytes: u64) -> Self {
        let one_in = cases.div_ceil(MOST_CASES).max(bytes.div_ceil(MOST_BYTES)).max(1);
        let run = (cases / one_in / LONGEST_RUN).clamp(1, LONGEST_RUN).next_multiple_of(2);
        Self { run, period: run * one_in }
    }

    pub fn is_whole(&self) -> bool {
        self.run == self.period
    }

    pub fn read(&self, input: &DataFile, format: Format) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        let mut seen = 0;
        input.for_each_case(format, |case| {
            if self.takes(seen) {
                cases.push(case.clone());
            }
            seen += 1;
        })?;
        Ok(cases)
    }

    fn takes(&self, case: u64) -> bool {
        case % self.period < self.run
    }
}

#[test]
fn a_sample_is_bounded_and_reaches_the_end_of_its_test() {
    let taken = |cases, bytes| {
        let sample = Sample::new(cases, bytes);
        (0..cases).filter(|&case| sample.takes(case)).collect::<Vec<_>>()
    };
    assert_eq!(taken(50_000, 1 << 20).len(), 50_000);
    let of_many = taken(5_000_000, 60 << 20);
    assert!((45_000..51_000).contains(&of_many.len()) && of_many.last() > Some(&4_990_000));
    assert_eq!(taken(60, 60 << 20), [0, 1, 20, 21, 40, 41]);
}
