//! The command, as its users run it. These tests are one program, so that they are linked once.
#![cfg(feature = "cli")]

mod audit;
mod bench;
mod docs;
mod harness;
mod judging;
mod problem_files;
mod route;
mod safety;
mod solve;
