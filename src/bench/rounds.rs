//! A benchmark from start to end: who takes part, and the timed rounds.

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::entrant::{Entrant, own_in_bulk, own_singly};
use super::referee::{Inputs, Referee};
use super::results::{Failed, Results, Timed};
use super::workloads::Workloads;
use crate::run::Verdict;

/// Unless their number is given, rounds go on for this long, within these bounds.
const TIMING: Duration = Duration::from_secs(5);
const FEWEST_ROUNDS: u32 = 3;
const MOST_ROUNDS: u32 = 21;

pub(crate) struct Bench<'a> {
    pub peers: &'a [Entrant],
    /// The most threads that canter is timed on.
    pub jobs: NonZeroUsize,
    pub rounds: Option<NonZeroU32>,
    pub timeout: Option<Duration>,
}

impl Bench<'_> {
    /// Times all programs on `workloads`, and tells `progress` what it is at.
    pub fn run(&self, workloads: &Workloads, progress: impl Fn(String)) -> Result<Results> {
        let referee = Referee { workloads, timeout: self.timeout };
        let in_bulk = own_in_bulk(workloads.whole.rules, self.jobs)?;
        let singly = own_singly(workloads.whole.rules)?;

        let mut timed = Vec::new();
        let mut failed = Vec::new();
        let mut enter = |entrant, admitted| match admitted {
            Ok(inputs) => timed.push(Timed { entrant, inputs, rounds: Vec::new() }),
            Err(failure) => failed.push(Failed::new(entrant, failure)),
        };
        let mut any_single = false;
        for entrant in self.peers.iter().chain(&in_bulk) {
            progress(format!("checking {}", entrant.label.shown()));
            let admitted = referee.admit(entrant)?;
            // Beside other peers it gets a row. Alone, it leaves nothing to wait for.
            if let (Err(failure), [_]) = (&admitted, self.peers) {
                ensure!(failure.verdict != Verdict::CannotStart, "{}", failure.reason);
            }
            any_single |= matches!(admitted, Ok(Inputs::OneCaseARun(_)));
            enter(entrant, admitted);
        }
        for entrant in singly.iter().filter(|_| any_single) {
            enter(entrant, referee.admit_singly(entrant)?);
        }

        let started = Instant::now();
        let mut rounds = 0;
        while !self.is_enough(rounds, started.elapsed()) {
            rounds += 1;
            for mut it in std::mem::take(&mut timed) {
                progress(format!("round {rounds}: {}", it.entrant.label.shown()));
                match referee.time(it.entrant, it.inputs)? {
                    Ok(cost) => {
                        it.rounds.push(cost);
                        timed.push(it);
                    }
                    Err(failure) => failed.push(Failed::new(it.entrant, failure)),
                }
            }
        }
        Ok(Results::new(&workloads.whole, rounds, timed, failed))
    }

    fn is_enough(&self, rounds: u32, time: Duration) -> bool {
        match self.rounds {
            Some(wanted) => rounds == wanted.get(),
            None => rounds == MOST_ROUNDS || (rounds >= FEWEST_ROUNDS && time >= TIMING),
        }
    }
}
