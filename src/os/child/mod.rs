//! A child process that takes everything that it started with it when it goes.
//!
//! A child and its descendants are a *family*: a process group on Unix, a job object on Windows.
//! Each system's file gives the same [`Child`].

mod event;
#[cfg_attr(unix, path = "group.rs")]
#[cfg_attr(windows, path = "job.rs")]
pub(super) mod family;
#[cfg(target_os = "linux")]
mod launcher;
#[cfg(target_os = "linux")]
mod orphans;
#[cfg(target_os = "linux")]
mod procfs;
mod streams;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(crate) use event::{Event, Exit, Pipe, STACK, Snapshot};
pub(crate) use streams::{file_of, null};
pub(crate) use system::{Child, init, is_unrunnable, stack_limit};
