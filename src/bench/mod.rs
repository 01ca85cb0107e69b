//! Timing programs side by side.
//!
//! Every entrant is a child process, canter too, so that all pay alike for starting, reading and
//! writing. Each is first run without a clock, to learn what it can be timed on. The right ones
//! are then timed in interleaved rounds, so that a slow spell of the machine falls on all of them.
//! Every run's output is checked, after its clock has stopped.

mod baseline;
mod chart;
mod entrant;
mod lookup;
mod queue_bfs;
mod referee;
mod results;
mod rounds;
mod workload;
mod workloads;

pub(crate) use baseline::{BASELINE_COMMAND, solve_as_baseline};
pub(crate) use chart::chart;
pub(crate) use entrant::{Entrant, Role};
pub(crate) use results::{Results, Row, figure, short, verdict_name};
pub(crate) use rounds::Bench;
pub(crate) use workload::store;
pub(crate) use workloads::Workloads;
