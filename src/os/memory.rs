//! How much memory the machine has.

use std::sync::LazyLock;

/// In bytes. In a Linux container, it is what the container may use.
pub(crate) fn total() -> u64 {
    static TOTAL: LazyLock<u64> = LazyLock::new(|| {
        let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max").unwrap_or_default();
        container.trim().parse().into_iter().chain(physical()).min().unwrap_or(u64::MAX)
    });
    *TOTAL
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn physical() -> Option<u64> {
    // SAFETY: this call takes only a number.
    let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    Some(ask(libc::_SC_PHYS_PAGES)? * ask(libc::_SC_PAGESIZE)?)
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn physical() -> Option<u64> {
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the pointer is to a local of the type that the call fills in, with its size set.
    (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status.ullTotalPhys)
}
