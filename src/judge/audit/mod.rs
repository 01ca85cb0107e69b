//! Is a problem's test data right, is it strong, and how does a class do on it?
//!
//! A `listing` has the entries of a folder or a zip. Each is then used, or named in a note:
//!
//! - `data` finds the tests, by what `names`, `pair` and `package` make of the entries' names;
//! - `class` finds the students' programs.
//!
//! The `auditor` streams each test through the validator and the checker, so no test is ever whole
//! in memory, and scores the data's strength on a `sample` of it. `grade` runs the programs on a
//! `stored` copy of each valid test.

mod auditor;
mod class;
mod data;
mod grade;
mod listing;
mod names;
mod package;
mod pair;
pub(crate) mod report;
mod sample;
mod stored;

pub(crate) use auditor::Audit;
pub(crate) use class::Class;
pub(crate) use data::Data;
pub(crate) use grade::{FailedTest, Grader, Row};
pub(crate) use listing::Listing;
