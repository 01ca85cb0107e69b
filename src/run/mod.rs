//! Building, starting and grading other people's programs, as a judge does.
//!
//! A [`Program`] is a command that the user typed, or a [`Source`]. It is built once, and
//! [`Program::run`] then gives an [`Outcome`] for each input. [`Outcome::failure`] is the verdict on
//! how the run ended; whether its output is right is for the caller to say, since only that knows
//! the problem.
//!
//! A run ends when the program does, or at a limit, and then all that it started is killed: also
//! when a signal ends canter. Any number of threads may run programs at once. But programs that run
//! side by side can slow each other or share a scratch file, so see [`Verdict::needs_second_run`].

mod build;
mod command_line;
mod java;
mod language;
mod outcome;
mod parallel;
mod process;
mod program;
mod source;
mod streams;
#[cfg(all(test, unix))]
mod tests;

pub(crate) use language::Language;
pub(crate) use outcome::{Cost, Ending, Failure, Outcome, RunError, Verdict};
pub(crate) use parallel::in_parallel;
pub(crate) use program::{Conditions, Program};
pub(crate) use source::Source;
pub(crate) use streams::{NamedFiles, Stdin, Stdout, output_limit};
