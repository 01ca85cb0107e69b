//! Faults: the known mistakes of solutions, each as a solver that makes it.
//!
//! They measure how strong test data is ([`Scorer`]), and put a name to what a program does wrong
//! ([`resembles`]). Which of them a problem has follows from its statement, so a new problem gets
//! its share of the catalogue for nothing.

mod catalogue;
mod fault;
mod kill;
mod known;
mod resemblance;
mod slip;
mod solver;
mod strength;
#[cfg(test)]
mod tests;

pub(super) use catalogue::{catalogue, least_moves};
pub(crate) use fault::Fault;
pub(super) use kill::kills;
pub(crate) use known::KnownCases;
pub(crate) use resemblance::{Observation, resembles};
pub(super) use solver::{Solved, change_jumps};
pub(crate) use strength::{Scorer, Strength, survivors};
