//! What the property tests share.

pub(crate) mod oracle;

use proptest::test_runner::{Config, RngSeed};

/// `cases` cases, the same ones in every run.
pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
