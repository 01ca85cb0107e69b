//! Finding a small input on which a program fails.
//!
//! `plan` makes the tests, `search` runs them until one fails, and `finding` shrinks
//! that one and looks for its cause. After a pass, `probe` finds the program's landing rule.

mod finding;
mod plan;
mod probe;
mod runner;
mod search;

pub(crate) use finding::{Finding, Sequence};
pub(crate) use probe::Probe;
pub(crate) use search::{Progress, Report, Stress};
