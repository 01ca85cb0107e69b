//! A child on Unix, watched by one `poll` of its pipes and of its end.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, WaitId, WaitIdOptions};

use super::event::{Event, Exit, Pipe, STACK, Snapshot, Usage};
use super::family;
#[cfg(target_os = "linux")]
use super::{launcher, launcher::Launcher, orphans, procfs};
use crate::os::leftovers::{self, Hold, Leftover};
use crate::os::signals;

/// What a pipe holds on Linux.
const READ_SIZE: usize = 64 << 10;

/// The most that a pipe can be made to hold. More than this after the family's end is not its own.
const LARGEST_PIPE: usize = 1 << 20;

static SPAWNER: Mutex<Spawner> = Mutex::new(Spawner {
    is_ready: false,
    #[cfg(target_os = "linux")]
    is_canter: false,
    #[cfg(target_os = "linux")]
    launcher: None,
});

/// What all children are started by.
struct Spawner {
    is_ready: bool,
    /// Has [`init`] been called? The binary of the unit tests cannot be a launcher.
    #[cfg(target_os = "linux")]
    is_canter: bool,
    #[cfg(target_os = "linux")]
    launcher: Option<Launcher>,
}

/// Ends the launcher when it is dropped.
pub(crate) struct Init(());

/// To be called first in `main`, and the result kept to the end. In the launcher it never returns.
pub(crate) fn init() -> Init {
    #[cfg(target_os = "linux")]
    {
        launcher::serve_if_asked();
        SPAWNER.lock().expect("no thread panics").is_canter = true;
    }
    Init(())
}

impl Drop for Init {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        if let Some(launcher) = SPAWNER.lock().ok().and_then(|mut it| it.launcher.take()) {
            leftovers::hold_again().strike_off(&Leftover::Family(launcher.id()));
        }
    }
}

/// The bytes of stack that a child gets: [`STACK`] or more, if the system lets canter give that.
pub(crate) fn stack_limit() -> u64 {
    let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
    current.unwrap_or(u64::MAX).max(STACK).min(maximum.unwrap_or(u64::MAX))
}

/// Did [`Child::spawn`] fail for a reason of the program's? The others are canter's or the
/// machine's, such as too many processes or open files.
pub(crate) fn is_unrunnable(error: &io::Error) -> bool {
    let shortages = [Errno::AGAIN, Errno::NOMEM, Errno::MFILE, Errno::NFILE];
    Errno::from_io_error(error).is_some_and(|errno| !shortages.contains(&errno))
}

impl Spawner {
    /// Sets in canter what children are to inherit. That costs a run nothing.
    fn prepare(&mut self) -> io::Result<()> {
        signals::keep_ended_children()?;
        // A crash is expected here, and must not leave a core of 256 MiB in the user's folder.
        for (resource, limit) in [(Resource::Stack, stack_limit()), (Resource::Core, 0)] {
            let current = (limit != u64::MAX).then_some(limit);
            let _ =
                process::setrlimit(resource, Rlimit { current, ..process::getrlimit(resource) });
        }
        self.is_ready = true;
        Ok(())
    }

    /// Starts `command` in a group of its own. Returns its id.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn spawn(
        &mut self,
        mut command: Command,
        streams: [OwnedFd; 3],
        hold: &Hold,
    ) -> io::Result<u32> {
        #[cfg(target_os = "linux")]
        if self.is_canter {
            // Something may have killed the launcher since the last run. Then a new one is tried.
            let mut launch = || self.launch(&command, &streams, hold);
            return launch().or_else(|_| launch()).map_err(|error| {
                io::Error::other(format!("canter cannot start its own launcher: {error}"))
            })?;
        }
        let [stdin, stdout, stderr] = streams;
        Ok(command.process_group(0).stdin(stdin).stdout(stdout).stderr(stderr).spawn()?.id())
    }

    /// [`Launcher::launch`], by a new launcher if there is none. One that does not answer is ended.
    #[cfg(target_os = "linux")]
    fn launch(
        &mut self,
        command: &Command,
        streams: &[OwnedFd; 3],
        hold: &Hold,
    ) -> io::Result<io::Result<u32>> {
        let mut launcher = match self.launcher.take() {
            Some(launcher) => launcher,
            None => Launcher::start().inspect(|new| hold.list(Leftover::Family(new.id())))?,
        };
        let launched = launcher.launch(command, streams);
        match launched {
            Ok(_) => self.launcher = Some(launcher),
            Err(_) => hold.strike_off(&Leftover::Family(launcher.id())),
        }
        launched
    }
}

/// A running program. Dropping it kills it and its descendants.
pub(crate) struct Child {
    id: u32,
    started: Instant,
    /// Those that are still open.
    pipes: Vec<(Pipe, OwnedFd)>,
    /// Readable once the child has ended. Without it, the child is looked at now and then.
    end: Option<OwnedFd>,
    /// Set once the family is gone.
    ended: Option<(Exit, Usage)>,
    buffer: Vec<u8>,
    read_since_end: usize,
    #[cfg(target_os = "linux")]
    _lease: orphans::Lease,
}

impl Child {
    /// Starts `command`, whose program is a path. Its stdout is a pipe, unless a file is given.
    pub fn spawn(command: Command, stdin: File, stdout: Option<File>) -> io::Result<Self> {
        let mut pipes = Vec::new();
        let mut piped = |pipe| {
            let (reader, writer) = io::pipe()?;
            pipes.push((pipe, reader.into()));
            io::Result::Ok(OwnedFd::from(writer))
        };
        let stdout = match stdout {
            Some(file) => file.into(),
            None => piped(Pipe::Stdout)?,
        };
        let streams = [stdin.into(), stdout, piped(Pipe::Stderr)?];

        #[cfg(target_os = "linux")]
        let _lease = orphans::Lease::new();
        let hold = leftovers::hold()?;
        let mut spawner = SPAWNER.lock().expect("no thread panics");
        if !spawner.is_ready {
            spawner.prepare()?;
        }
        let started = Instant::now();
        let id = spawner.spawn(command, streams, &hold)?;
        hold.list(Leftover::Family(id));
        drop(spawner);

        #[cfg(target_os = "linux")]
        let end = process::pidfd_open(pid(id), process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let end = None;
        Ok(Self {
            id,
            started,
            pipes,
            end,
            ended: None,
            buffer: Vec::with_capacity(READ_SIZE),
            read_since_end: 0,
            #[cfg(target_os = "linux")]
            _lease,
        })
    }

    pub fn started(&self) -> Instant {
        self.started
    }

    /// Waits until the child writes to a piped output or ends, or until `deadline`.
    pub fn next(&mut self, deadline: Instant) -> io::Result<Event<'_>> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let patience = if self.ended.is_some() { Duration::ZERO } else { left };
            let (readable, may_have_ended) = match self.poll(patience) {
                Err(Errno::INTR) => continue,
                ready => ready?,
            };
            match self.ended {
                // The pipes may never close, if a process that left the group holds them.
                Some(_) if readable.is_none() || self.read_since_end > 2 * LARGEST_PIPE => {
                    return Ok(Event::Ended);
                }
                Some(_) => {}
                None if may_have_ended && self.has_ended()? => drop(self.end()?),
                None if left.is_zero() => return Ok(Event::Deadline),
                None => {}
            }
            let Some(index) = readable else { continue };
            self.buffer.clear();
            let read = rustix::io::read(&self.pipes[index].1, spare_capacity(&mut self.buffer))?;
            if read == 0 {
                self.pipes.remove(index);
                continue;
            }
            self.read_since_end += if self.ended.is_some() { read } else { 0 };
            let pipe = self.pipes[index].0;
            // The other is served first next time, so that a flood on one does not starve it.
            self.pipes.rotate_left(index + 1);
            return Ok(Event::Wrote(pipe, &self.buffer));
        }
    }

    pub fn sample(&self) -> Snapshot {
        #[cfg(target_os = "linux")]
        return procfs::sample(self.id);
        #[cfg(not(target_os = "linux"))]
        Snapshot::default()
    }

    /// Kills whoever is left. The child is reaped after that: until then, its id is not another's.
    pub fn end(&mut self) -> io::Result<(Exit, Usage)> {
        if let Some(ended) = self.ended {
            return Ok(ended);
        }
        family::kill(self.id);
        leftovers::hold_again().strike_off(&Leftover::Family(self.id));
        Ok(*self.ended.insert(family::reap(self.id)?))
    }

    /// Has the child ended? It is not reaped.
    fn has_ended(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(pid(self.id)), options)?.is_some())
    }

    /// Waits, and says which pipe is readable and whether the child is worth a look.
    fn poll(&self, mut patience: Duration) -> Result<(Option<usize>, bool), Errno> {
        if self.end.is_none() {
            // In proportion, so that the time of a run is off by a hundredth or a millisecond.
            let nap = (self.started.elapsed() / 100).max(Duration::from_millis(1));
            patience = patience.min(nap);
        }
        let watched = self.pipes.iter().map(|(_, pipe)| pipe).chain(&self.end);
        let mut watched: Vec<_> = watched.map(|it| PollFd::new(it, PollFlags::IN)).collect();
        poll(&mut watched, Timespec::try_from(patience).ok().as_ref())?;
        let is_ready = |watched: &PollFd<'_>| !watched.revents().is_empty();
        let (pipes, end) = watched.split_at(self.pipes.len());
        Ok((pipes.iter().position(is_ready), end.iter().all(is_ready)))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

fn pid(id: u32) -> Pid {
    Pid::from_raw(id.cast_signed()).expect("a child's id is not 0")
}
