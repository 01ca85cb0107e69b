//! `gen`, `validate`, `check` and `stress`, as their users run them.

mod check;
mod generate;
#[cfg(unix)]
mod programs;
mod statements;
mod stress;
mod usage;
mod validate;

const FORMATS: [&str; 6] = ["a634", "07206", "p1747", "uva439", "poj1915", "p1443"];
