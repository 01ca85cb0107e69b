//! The signals that would end canter before it has tidied up.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static ENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Has a signal come that [`before_ending`] watches for?
pub(super) fn is_ending() -> bool {
    ENDING.load(Ordering::SeqCst)
}

/// Starts a thread that waits for a signal that ends canter, calls `tidy`, and lets the signal have its way.
#[cfg(unix)]
pub(super) fn before_ending(tidy: fn()) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(watched())?;
    std::thread::Builder::new().name("signals".to_owned()).spawn(move || {
        for signal in &mut signals {
            tidy();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    // The handler itself raises the flag, since that thread may be slow to wake.
    outlast()
}

/// Has the signals that would end this process only raise the flag of [`is_ending`].
#[cfg(unix)]
pub(super) fn outlast() -> io::Result<()> {
    watched().try_for_each(|it| signal_hook::flag::register(it, ENDING.clone()).map(drop))
}

#[cfg(unix)]
fn watched() -> impl Iterator<Item = libc::c_int> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&it| !is_ignored(it))
}

/// Undoes an ignored SIGCHLD that canter inherited, under which the system reaps each child at once
/// and nobody learns how it ended.
#[cfg(unix)]
pub(super) fn keep_ended_children() -> io::Result<()> {
    if is_ignored(libc::SIGCHLD) {
        signal_hook::flag::register(libc::SIGCHLD, Arc::default())?;
    }
    Ok(())
}

/// Has Ctrl-C call `tidy` before it ends the process.
#[cfg(windows)]
pub(super) fn before_ending(tidy: fn()) -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: i32 = 0xc000_013a_u32.cast_signed();
    let handler = move || {
        ENDING.store(true, Ordering::SeqCst);
        tidy();
        std::process::exit(STATUS_CONTROL_C_EXIT);
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// Did whoever started canter, such as `nohup`, ask it to ignore `signal`?
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write past `ulimit -f` an error like a full disk, where it would kill the process.
pub(crate) fn survive_file_size_limit() {
    // A handler that does nothing of use, since children would inherit an ignored signal.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

/// Did `signal` end a child because it wrote past the `ulimit -f` that it had from canter?
#[cfg_attr(windows, expect(unused_variables))]
pub(crate) fn is_file_size_limit(signal: i32) -> bool {
    #[cfg(unix)]
    return signal == libc::SIGXFSZ
        && rustix::process::getrlimit(rustix::process::Resource::Fsize).current.is_some();
    #[cfg(windows)]
    false
}

/// The name of `signal`, such as `SIGSEGV`; on Windows, of an exception.
pub(crate) fn name(signal: i32) -> String {
    #[cfg(unix)]
    if let Some(name) = signal_hook::low_level::signal_name(signal) {
        return name.to_owned();
    }
    #[cfg(windows)]
    return match signal.cast_unsigned() {
        0xc000_0005 => "an access violation".to_owned(),
        0xc000_0094 => "a division by zero".to_owned(),
        0xc000_00fd => "a stack overflow".to_owned(),
        code => format!("exception {code:#x}"),
    };
    #[cfg(not(windows))]
    format!("signal {signal}")
}
