//! Making cases: random ones, hard ones, and those at the statement's limits.
//!
//! Every search in here takes a number of steps, never a time, so a seed gives the same cases on
//! any machine. Every search also ends: one that finds nothing says so.

mod corridor;
mod distance;
mod edge;
mod generator;
mod hard;
mod maker;
mod profile;
mod scope;
#[cfg(test)]
mod tests;

pub(crate) use edge::cases_round;
pub(crate) use generator::Generator;
pub(crate) use profile::Profile;
