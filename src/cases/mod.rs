//! Making cases: generate them, vary them, shrink them. [`rules`] says which cases are valid.

pub(crate) mod border;
pub(crate) mod generate;
pub(crate) mod random;
pub(crate) mod rules;
pub(crate) mod shrink;
pub(crate) mod vary;
