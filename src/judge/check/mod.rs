//! Is an output right, and if not, why?
//!
//! The output is compared with our own answers in one pass. Nearly all of a good output is our
//! bytes, so `bulk` solves the input on every core and compares whole chunks. Only where they
//! differ does a [`Checker`] look at single cases. It reaches its verdict on each in three steps:
//!
//! 1. Which text is the answer? As much as has the answer's `shape`. An open answer may have any
//!    length, so there `pairing` decides.
//! 2. Is it ours, but for the spacing that the judge forgives? Then it is right. If only its words
//!    are ours, it is misformatted.
//! 3. If not, it is unspecified where the statement is silent, and else wrong, with a `reason`.
//!
//! Where the landing rule is open, the output is checked under each rule and gets the better of its
//! two reports: a program may follow either rule, but not one here and the other there.

mod answers;
mod bulk;
mod checker;
mod expected;
mod line_ends;
mod pairing;
mod reason;
mod report;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use bulk::{check, check_files, check_stream};
pub(crate) use checker::{Checker, check_text};
pub(super) use reason::is_route;
pub(crate) use report::{Remark, Report, Verdict};
