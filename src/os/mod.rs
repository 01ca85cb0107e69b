//! The edge of the operating system: what differs from one to the next.

#[cfg(feature = "cli")]
pub(crate) mod child;
#[cfg(feature = "cli")]
pub(crate) mod cpu;
#[cfg(feature = "cli")]
pub(crate) mod draft;
pub(crate) mod file;
#[cfg(feature = "cli")]
pub(crate) mod identity;
#[cfg(feature = "cli")]
pub(crate) mod leftovers;
pub(crate) mod mapping;
#[cfg(feature = "cli")]
pub(crate) mod memory;
#[cfg(feature = "cli")]
pub(crate) mod new_files;
#[cfg(unix)]
mod sigbus;
#[cfg(feature = "cli")]
pub(crate) mod signals;
#[cfg(feature = "cli")]
pub(crate) mod temporary;
