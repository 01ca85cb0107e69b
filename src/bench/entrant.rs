//! The programs that are timed.

use std::ffi::OsStr;
use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use serde::Serialize;

use super::baseline::BASELINE_COMMAND;
use crate::Kernel;
use crate::cases::rules::Rules;
use crate::run::Program;

/// A program in a benchmark.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub label: Label,
    pub program: Program,
}

/// What reports call an entrant.
#[derive(Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Label {
    /// As JSON has it.
    name: String,
    pub role: Role,
    /// Is it canter on another kernel than the one that it takes by default?
    #[serde(skip)]
    pub is_other_kernel: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// The queue BFS that ratios are taken against.
    #[serde(rename = "naive")]
    Baseline,
    Canter,
    Peer,
}

impl Entrant {
    /// Another's program. Its `name` is safe to print.
    pub fn peer(name: String, program: Program) -> Self {
        Self { label: Label { name, role: Role::Peer, is_other_kernel: false }, program }
    }
}

impl Label {
    /// The name for people, safe to print. JSON keeps the baseline's released name.
    pub fn shown(&self) -> &str {
        if self.role == Role::Baseline { "queue BFS" } else { &self.name }
    }
}

/// The baseline, and each kernel on 1, 2, 4 and so on up to `most` threads.
pub(super) fn own_in_bulk(rules: Rules, most: NonZeroUsize) -> Result<Vec<Entrant>> {
    let mut entrants = vec![baseline(rules)?];
    for kernel in Kernel::available().map(Kernel::name) {
        let doublings = (0..usize::BITS).map(|power| 1 << power);
        for jobs in doublings.take_while(|&jobs| jobs < most.get()).chain([most.get()]) {
            let name = format!("canter {kernel} -j {jobs}");
            let command = format!("solve {{}} --kernel {kernel} -j {jobs}");
            let mut entrant = own(rules, &name, Role::Canter, &command)?;
            entrant.label.is_other_kernel = kernel != Kernel::best().name();
            entrants.push(entrant);
        }
    }
    Ok(entrants)
}

/// What a program that reads one case a run is set beside.
pub(super) fn own_singly(rules: Rules) -> Result<[Entrant; 2]> {
    Ok([baseline(rules)?, own(rules, "canter", Role::Canter, "solve")?])
}

fn baseline(rules: Rules) -> Result<Entrant> {
    own(rules, "naive BFS", Role::Baseline, BASELINE_COMMAND)
}

/// This very binary, with the words of `command`.
fn own(rules: Rules, name: &str, role: Role, command: &str) -> Result<Entrant> {
    let canter = std::env::current_exe().context("cannot find canter's own binary")?;
    let command = format!("{command} --landing {} -f", rules.landings()[0]);
    let words = [canter.as_os_str()].into_iter().chain(command.split(' ').map(OsStr::new));
    let program = Program::new(words.chain([rules.format.argument()]))?;
    Ok(Entrant { label: Label { name: name.to_owned(), role, is_other_kernel: false }, program })
}
