//! `canter solve`, as a user runs it.

mod answers;
mod faults;
mod records;

use assert_cmd::Command;

use crate::harness::canter;

pub fn solve(args: &[&str]) -> Command {
    let mut command = canter("solve");
    command.args(args);
    command
}
