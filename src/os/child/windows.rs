//! A child on Windows. Pipes cannot be polled here, so each has a thread.

use std::fs::File;
use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::event::{Event, Exit, Pipe, Snapshot, Usage};
use super::family::JobObject;
use crate::os::leftovers::{self, Leftover};

/// How often the child is looked at.
const NAP: Duration = Duration::from_millis(1);

/// How long the pipes may stay open after the family has ended.
const GRACE: Duration = Duration::from_secs(2);

/// Nothing needs setting up on Windows.
pub(crate) struct Init(());

pub(crate) fn init() -> Init {
    Init(())
}

/// The bytes of stack that a child is sure to get. Here that is fixed when it is linked, and this
/// is the linker's default.
pub(crate) fn stack_limit() -> u64 {
    1 << 20
}

/// Did [`Child::spawn`] fail for a reason of the program's? The others are canter's or the
/// machine's, such as a lack of memory.
pub(crate) fn is_unrunnable(error: &io::Error) -> bool {
    error.raw_os_error().is_some() && error.kind() != io::ErrorKind::OutOfMemory
}

/// A running program. Dropping it kills it and its descendants.
pub(crate) struct Child {
    job: JobObject,
    started: Instant,
    written: Receiver<(Pipe, Vec<u8>)>,
    buffer: Vec<u8>,
    /// Set once the family is gone.
    ended: Option<(Exit, Usage)>,
}

impl Child {
    /// Starts `command`, whose program is a path. Its stdout is a pipe, unless a file is given.
    pub fn spawn(mut command: Command, stdin: File, stdout: Option<File>) -> io::Result<Self> {
        let stdout = stdout.map_or_else(Stdio::piped, Stdio::from);
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let hold = leftovers::hold()?;
        let job = JobObject::start(&mut command)?;
        hold.list(Leftover::Family(job.id()));
        drop(hold);

        let (sender, written) = mpsc::sync_channel(1);
        let started = job.resumed;
        let mut child = Self { job, started, written, buffer: Vec::new(), ended: None };
        if let Some(stdout) = child.job.leader.stdout.take() {
            relay(Pipe::Stdout, stdout, sender.clone())?;
        }
        if let Some(stderr) = child.job.leader.stderr.take() {
            relay(Pipe::Stderr, stderr, sender)?;
        }
        Ok(child)
    }

    pub fn started(&self) -> Instant {
        self.started
    }

    /// Waits until the child writes to a piped output or ends, or until `deadline`.
    pub fn next(&mut self, deadline: Instant) -> io::Result<Event<'_>> {
        loop {
            if self.job.leader.try_wait()?.is_some() {
                self.end()?;
            } else if deadline <= Instant::now() {
                return Ok(Event::Deadline);
            }
            match self.written.recv_timeout(if self.ended.is_some() { GRACE } else { NAP }) {
                Ok((pipe, bytes)) => {
                    self.buffer = bytes;
                    return Ok(Event::Wrote(pipe, &self.buffer));
                }
                Err(_) if self.ended.is_some() => return Ok(Event::Ended),
                Err(RecvTimeoutError::Disconnected) => self.job.wait(NAP),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    pub fn sample(&self) -> Snapshot {
        Snapshot { usage: self.job.usage(), waited: Duration::ZERO }
    }

    /// Kills whoever is left.
    pub fn end(&mut self) -> io::Result<(Exit, Usage)> {
        if let Some(ended) = self.ended {
            return Ok(ended);
        }
        self.job.kill();
        leftovers::hold_again().strike_off(&Leftover::Family(self.job.id()));
        let code = self.job.leader.wait()?.code().unwrap_or(1);
        // A process that an exception ends has that for its code: 0xC0000000 and a small number.
        let is_exception = code.cast_unsigned() >> 16 == 0xc000;
        let exit = if is_exception { Exit::Signal(code) } else { Exit::Code(code) };
        Ok(*self.ended.insert((exit, self.job.usage())))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

fn relay(
    pipe: Pipe,
    mut source: impl Read + Send + 'static,
    sender: SyncSender<(Pipe, Vec<u8>)>,
) -> io::Result<()> {
    let relay = move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(read @ 1..) = source.read(&mut buffer)
            && sender.send((pipe, buffer[..read].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(relay).map(drop)
}
