//! What the tests of every command share.

mod files;
mod run;
mod tools;

pub use files::*;
pub use run::*;
pub(crate) use tools::{lacks, needs};
