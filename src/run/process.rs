//! One process, held to its limits from its start to its end.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::outcome::{Cost, Ending, Outcome};
use crate::os::child::{Child, Event, Exit, Pipe, Snapshot};

/// How often a process's memory and output file are looked at. Most runs are over before that.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// However busy the machine is, a run ends after this many times its timeout.
const MOST_SLOWDOWN: u32 = 10;

/// How many bytes of stderr are kept.
pub(super) const STDERR_KEPT: usize = 2 << 10;

pub(super) struct RunLimits<'a> {
    pub timeout: Duration,
    /// In bytes.
    pub memory: u64,
    /// The bytes that stdout may take, or else `output_file`.
    pub output: u64,
    pub output_file: Option<&'a Path>,
    pub stderr: Keep,
}

/// Which end of a long stderr is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// A compiler's first error causes the others.
    Start,
    /// A program's last line says why it ended.
    End,
}

impl RunLimits<'_> {
    /// Takes what `child` writes until it ends or passes a limit.
    pub fn attend(&self, mut child: Child) -> io::Result<Outcome> {
        let started = child.started();
        let mut next_look = started + LOOK_EVERY.min(self.timeout);
        let mut stdout = Vec::new();
        let mut stderr = Vec::new();
        let stopped = loop {
            match child.next(next_look)? {
                Event::Wrote(Pipe::Stdout, bytes) => {
                    stdout.extend_from_slice(bytes);
                    if stdout.len() as u64 > self.output {
                        stdout.truncate(self.output as usize);
                        break Some(Ending::TooMuchOutput);
                    }
                }
                Event::Wrote(Pipe::Stderr, bytes) => {
                    stderr.extend_from_slice(bytes);
                    match self.stderr {
                        Keep::Start => stderr.truncate(STDERR_KEPT),
                        Keep::End => drop(stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT))),
                    }
                }
                Event::Ended => break None,
                Event::Deadline => {
                    let sample = child.sample();
                    if let Some(ending) = self.excess(sample.usage.memory) {
                        break Some(ending);
                    }
                    if self.is_out_of_time(started.elapsed(), sample) {
                        break Some(Ending::Timeout(self.timeout));
                    }
                    next_look = Instant::now() + LOOK_EVERY;
                }
            }
        };
        let elapsed = started.elapsed();
        let (exit, usage) = child.end()?;
        let ending = stopped.or_else(|| self.excess(usage.memory)).unwrap_or(match exit {
            Exit::Code(0) => Ending::Success,
            Exit::Code(code) => Ending::Code(code),
            Exit::Signal(signal) => Ending::Signal(signal),
        });
        let cost = Cost { elapsed, cpu: usage.cpu, memory: usage.memory };
        Ok(Outcome { ending, stdout, stderr, cost })
    }

    /// The limit that is passed by a peak of `memory` bytes, or by the output file.
    fn excess(&self, memory: u64) -> Option<Ending> {
        if memory > self.memory {
            return Some(Ending::Memory(self.memory));
        }
        let written = self.output_file?.metadata().ok()?.len();
        (written > self.output).then_some(Ending::TooMuchOutput)
    }

    /// The time for which other work kept the process from a CPU does not count against it.
    pub fn is_out_of_time(&self, elapsed: Duration, sample: Snapshot) -> bool {
        // Threads of its own can keep it from a CPU too. Then its CPU time tells.
        let own = elapsed.saturating_sub(sample.waited).max(sample.usage.cpu.min(elapsed));
        own >= self.timeout || elapsed >= self.timeout.saturating_mul(MOST_SLOWDOWN)
    }
}
