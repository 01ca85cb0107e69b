//! What the tests of every command share.

mod files;
mod memo;
mod run;
mod tools;

pub use files::*;
pub use memo::Memo;
pub use run::*;
pub(crate) use tools::{PATH, lacks, needs};
