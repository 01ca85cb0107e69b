//! What must not outlive canter, and its removal when a signal ends the run.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock, RwLockReadGuard, mpsc};
use std::time::Duration;
use std::{fs, io, thread};

use super::child::family;
use super::signals;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Leftover {
    /// A file, or a folder with all that is in it.
    Path(PathBuf),
    /// A folder that holds only leftovers which were listed after it.
    EmptyFolder(PathBuf),
    /// A child process, with all that it started.
    Family(u32),
}

static LEFTOVERS: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());

/// Shared by every [`Hold`], and taken for good by the clean-up.
static GATE: RwLock<()> = RwLock::new(());

/// What [`report_on_signal`] was given.
static LAST_REPORT: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

/// How long that may take, since stdout may be a pipe that nobody reads.
const LAST_REPORT_TIME: Duration = Duration::from_secs(3);

thread_local! {
    /// Is this the thread that gives the last report? It works within the clean-up.
    static IS_REPORTING: Cell<bool> = const { Cell::new(false) };
}

/// Keeps the clean-up waiting, so that making a thing and listing it are one step, and so are
/// disposing of it and striking it off. A thread may have only one at a time.
pub(super) struct Hold {
    _gate: Option<RwLockReadGuard<'static, ()>>,
}

/// A [`Hold`]. The first starts the watch for signals.
pub(super) fn hold() -> io::Result<Hold> {
    static WATCH: Once = Once::new();
    let mut watching = Ok(());
    WATCH.call_once(|| watching = signals::before_ending(clean_up));
    watching.map(|()| hold_again())
}

/// [`hold`], for a caller that has had one before.
pub(super) fn hold_again() -> Hold {
    stall_if_ending();
    let enter = || GATE.read().unwrap_or_else(PoisonError::into_inner);
    Hold { _gate: (!IS_REPORTING.get()).then(enter) }
}

/// Never returns once a signal has come: the process is about to end, and must neither commit an
/// output nor blame a child for having been killed.
pub(super) fn stall_if_ending() {
    while signals::is_ending() && !IS_REPORTING.get() {
        thread::park();
    }
}

impl Leftover {
    /// Takes it off the disk, as far as that can be done.
    pub fn remove(&self) {
        let _ = match self {
            // Only the last needs a file descriptor, and canter may be ending for lack of one.
            Self::Path(path) => fs::remove_file(path)
                .or_else(|_| fs::remove_dir(path))
                .or_else(|_| fs::remove_dir_all(path)),
            Self::EmptyFolder(path) => fs::remove_dir(path),
            Self::Family(_) => Ok(()),
        };
    }
}

impl Hold {
    pub fn list(&self, leftover: Leftover) {
        leftovers().push(leftover);
    }

    pub fn strike_off(&self, leftover: &Leftover) {
        leftovers().retain(|listed| listed != leftover);
    }
}

fn leftovers() -> MutexGuard<'static, Vec<Leftover>> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has a signal that ends canter call `report` first. By then the children are dead, and an output
/// can still be committed.
pub(crate) fn report_on_signal(report: impl FnOnce() + Send + 'static) {
    *LAST_REPORT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(report));
}

fn clean_up() {
    std::mem::forget(GATE.write());
    // Children go first, since they may be writing in the folders.
    let id =
        |leftover: &Leftover| if let Leftover::Family(id) = *leftover { Some(id) } else { None };
    let families: Vec<_> = leftovers().iter().filter_map(id).collect();
    family::end_all(&families);
    give_last_report();
    leftovers().drain(..).rev().for_each(|leftover| leftover.remove());
}

fn give_last_report() {
    let Some(report) = LAST_REPORT.lock().unwrap_or_else(PoisonError::into_inner).take() else {
        return;
    };
    let (done, wait) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        IS_REPORTING.set(true);
        report();
        done.send(())
    });
    let _ = wait.recv_timeout(LAST_REPORT_TIME);
}
