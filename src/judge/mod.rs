//! The tools of a judge: validate, check, stress, audit, suite.

pub(crate) mod audit;
mod cause;
pub(crate) mod check;
pub(crate) mod faults;
pub(crate) mod guess;
mod layout;
pub(crate) mod limits;
pub(crate) mod stress;
pub(crate) mod suite;
pub(crate) mod trial;
pub(crate) mod validate;
