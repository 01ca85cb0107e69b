//! Files to be a child's stdin and stdout.

use std::fs::File;
use std::io::{self, Read, Seek};

/// A nameless regular file that holds `contents`, to be a child's stdin. Unlike a pipe it needs no
/// feeding, so it is all one whether the child reads it, seeks in it, maps it or ignores it.
pub(crate) fn file_of(mut contents: impl Read) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let file = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)
        .map(File::from)
        .or_else(|_| tempfile::tempfile());
    #[cfg(not(target_os = "linux"))]
    let file = tempfile::tempfile();
    let mut file = file?;
    io::copy(&mut contents, &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// The device that drops all that is written to it.
pub(crate) fn null() -> io::Result<File> {
    File::options().write(true).open(if cfg!(windows) { "NUL" } else { "/dev/null" })
}
