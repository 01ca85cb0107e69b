//! Reading a mapped page past the end of its file raises SIGBUS. The handler puts zeros there.
//!
//! The program around the library may have its own use for the signal. So every SIGBUS that is not
//! a fault in a watched mapping is passed on to the action that it had before.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::{mem, ptr};

struct Slot {
    /// Zero while the slot is free.
    start: AtomicUsize,
    end: AtomicUsize,
    faulted: AtomicBool,
}

/// A signal handler can take no lock. A file that finds no free slot is read, not mapped.
static SLOTS: [Slot; 64] = [const {
    Slot { start: AtomicUsize::new(0), end: AtomicUsize::new(0), faulted: AtomicBool::new(false) }
}; _];

/// The action that ours replaced.
static PREVIOUS: OnceLock<Option<libc::sigaction>> = OnceLock::new();

/// While this lives, a fault in its bytes is survived.
pub struct Watch(&'static Slot);

impl Watch {
    pub fn new(bytes: &[u8]) -> Option<Self> {
        PREVIOUS.get_or_init(|| swap(Some(info_action(handle)))).as_ref()?;
        let start = bytes.as_ptr() as usize;
        let slot = SLOTS
            .iter()
            .find(|slot| slot.start.compare_exchange(0, start, SeqCst, SeqCst).is_ok())?;
        slot.faulted.store(false, SeqCst);
        slot.end.store(start + bytes.len(), SeqCst);
        Some(Self(slot))
    }

    pub fn has_faulted(&self) -> bool {
        self.0.faulted.load(SeqCst)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.end.store(0, SeqCst);
        self.0.start.store(0, SeqCst);
    }
}

type InfoHandler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

fn action(handler: libc::sighandler_t) -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`.
    let mut action: libc::sigaction = unsafe { mem::zeroed() };
    action.sa_sigaction = handler;
    action
}

fn info_action(handler: InfoHandler) -> libc::sigaction {
    let mut action = action(handler as usize);
    action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
    action
}

/// The action of SIGBUS, which `new` then replaces.
fn swap(new: Option<libc::sigaction>) -> Option<libc::sigaction> {
    let new = new.as_ref().map_or(ptr::null(), ptr::from_ref);
    let mut old = action(libc::SIG_DFL);
    // SAFETY: both pointers are valid, and a handler of this file is safe to run at any time.
    (unsafe { libc::sigaction(libc::SIGBUS, new, &mut old) } == 0).then_some(old)
}

extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid `siginfo_t`.
    let cause = unsafe { &*info };
    // A signal from `kill` has another code, and no address.
    let is_fault = (libc::BUS_ADRALN..=libc::BUS_OBJERR).contains(&cause.si_code);
    // SAFETY: a fault has an address.
    if is_fault && fill_with_zeros(unsafe { cause.si_addr() } as usize) {
        return;
    }

    // The signal is not ours, so it gets the action that ours replaced.
    let previous = PREVIOUS.get().copied().flatten().unwrap_or(action(libc::SIG_DFL));
    match previous.sa_sigaction {
        libc::SIG_IGN if !is_fault => return,
        // A fault cannot be ignored.
        libc::SIG_IGN | libc::SIG_DFL => _ = swap(Some(action(libc::SIG_DFL))),
        // SAFETY: the address came from `sigaction`, and the flag gives its signature.
        handler if previous.sa_flags & libc::SA_SIGINFO != 0 => unsafe {
            mem::transmute::<usize, InfoHandler>(handler)(signal, info, context);
        },
        // SAFETY: the same.
        handler => unsafe { mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal) },
    }
    // A handler declines a signal by restoring the default action, as Rust's own does. A fault
    // then comes again by itself. A signal that was sent must be sent again.
    if !is_fault && swap(None).is_some_and(|now| now.sa_sigaction == libc::SIG_DFL) {
        // SAFETY: `raise` may be called in a handler.
        unsafe { libc::raise(signal) };
    }
}

/// Replaces the watched mapping that has `address`. Was there one?
fn fill_with_zeros(address: usize) -> bool {
    SLOTS.iter().any(|slot| {
        let start = slot.start.load(SeqCst);
        let end = slot.end.load(SeqCst);
        // The second look at the start shows that both ends are of one mapping.
        if start == 0 || !(start..end).contains(&address) || slot.start.load(SeqCst) != start {
            return false;
        }
        slot.faulted.store(true, SeqCst);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
        // SAFETY: this replaces just the mapping, which lives as long as the read that
        // faulted, with as many readable bytes. `mmap` is a bare system call.
        let zeros = unsafe { libc::mmap(start as _, end - start, libc::PROT_READ, flags, -1, 0) };
        zeros != libc::MAP_FAILED
    })
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, ExitStatus};
    use std::{env, thread};

    use super::*;

    /// The exit code of a program that [`alone`] has run to its end.
    const SURVIVED: i32 = 42;

    static CALLS: AtomicUsize = AtomicUsize::new(0);

    extern "C" fn count(_: c_int) {
        CALLS.fetch_add(1, SeqCst);
    }

    extern "C" fn count_with_info(signal: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
        count(signal);
    }

    /// Runs `program` in a process of its own, since a signal's action is the whole process's.
    fn alone(program: impl FnOnce()) -> ExitStatus {
        if env::var_os("CANTER_TEST_ALONE").is_some() {
            rustix::process::setrlimit(
                rustix::process::Resource::Core,
                rustix::process::Rlimit { current: Some(0), maximum: Some(0) },
            )
            .unwrap();
            program();
            std::process::exit(SURVIVED);
        }
        let mut test = Command::new(env::current_exe().unwrap());
        test.args(["--exact", thread::current().name().unwrap()]);
        test.env("CANTER_TEST_ALONE", "1").output().unwrap().status
    }

    /// A mapping whose file is gone, so that reading it is a fault.
    fn shrunk() -> memmap2::Mmap {
        let file = tempfile::tempfile().unwrap();
        file.set_len(1).unwrap();
        // SAFETY: the fault is what the tests are about.
        let map = unsafe { memmap2::Mmap::map(&file) }.unwrap();
        file.set_len(0).unwrap();
        map
    }

    /// Sends SIGBUS to a process that had the `previous` action, expects that many `calls` of a
    /// handler, and then faults.
    fn send_then_fault(previous: Option<libc::sigaction>, calls: usize) -> ExitStatus {
        alone(|| {
            swap(previous);
            let map = shrunk();
            let watch = Watch::new(&map).unwrap();
            for _ in 0..calls.max(1) {
                // SAFETY: it touches no memory.
                unsafe { libc::raise(libc::SIGBUS) };
            }
            assert_eq!(CALLS.load(SeqCst), calls);
            // Without the watch, the fault below would end the process as the signal should.
            assert_eq!(swap(None).unwrap().sa_sigaction, handle as InfoHandler as usize);
            assert!(!watch.has_faulted());
            assert_eq!(std::hint::black_box(&map)[0], 0);
            assert!(watch.has_faulted());
        })
    }

    #[test]
    fn a_sent_signal_ends_a_rust_program() {
        assert_eq!(send_then_fault(None, 0).signal(), Some(libc::SIGBUS));
    }

    #[test]
    fn a_sent_signal_has_its_default_action() {
        let status = send_then_fault(Some(action(libc::SIG_DFL)), 0);
        assert_eq!(status.signal(), Some(libc::SIGBUS));
    }

    #[test]
    fn an_ignored_signal_leaves_the_watch() {
        assert_eq!(send_then_fault(Some(action(libc::SIG_IGN)), 0).code(), Some(SURVIVED));
    }

    #[test]
    fn a_handler_gets_every_sent_signal() {
        let previous = action(count as extern "C" fn(c_int) as usize);
        assert_eq!(send_then_fault(Some(previous), 2).code(), Some(SURVIVED));
    }

    #[test]
    fn a_handler_with_info_gets_every_sent_signal() {
        let previous = info_action(count_with_info);
        assert_eq!(send_then_fault(Some(previous), 2).code(), Some(SURVIVED));
    }

    #[test]
    fn a_fault_in_another_mapping_ends_the_program() {
        let status = alone(|| {
            let watched = shrunk();
            let _watch = Watch::new(&watched).unwrap();
            std::hint::black_box(shrunk()[0]);
        });
        assert_eq!(status.signal(), Some(libc::SIGBUS));
    }
}
