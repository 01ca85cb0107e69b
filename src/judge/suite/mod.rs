//! A small, strong test set: it kills the whole catalogue, and makes every limit matter.

mod arrange;
mod choose;
mod coverage;
mod goal;
mod layout;
mod solutions;
mod written;

pub(crate) use arrange::choose_tests;
pub(crate) use layout::Layout;
pub(crate) use solutions::{SolutionReport, Solutions};
pub(crate) use written::{Suite, Summary};
