//! A file in memory, which may shrink under its reader without killing the process.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::Range;

use memmap2::Mmap;

#[cfg(unix)]
use super::sigbus;

/// What to release at a time. Each release interrupts every thread.
pub(crate) const RELEASE_SIZE: usize = 4 << 20;

pub(crate) struct Mapping {
    // Dropped first, so that no address is watched after it is given back.
    watch: sigbus::Watch,
    map: Mmap,
    file: File,
}

impl Mapping {
    /// Maps all of `file`, if that can be done safely.
    pub fn new(file: File) -> Option<Self> {
        // SAFETY: another process may change the file, and the bytes with it. Their readers take
        // them for any bytes at all, and check every index. Pages that go away become zeros, and
        // `check` tells of it before an answer is written.
        let map = unsafe { Mmap::map(&file) }.ok()?;
        Some(Self { watch: sigbus::Watch::new(&map)?, map, file })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Leaves the file as reading it would have, for whoever shares it as their stdin.
    pub fn seek_end(&self) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(self.map.len() as u64)).map(drop)
    }

    /// Has all that was read so far been the file's?
    pub fn check(&self) -> io::Result<()> {
        if self.file.metadata()?.len() < self.map.len() as u64 {
            Err(io::Error::other("the file shrank while it was being read"))
        } else if self.watch.has_faulted() {
            Err(io::Error::other("a part of the file went away while it was being read"))
        } else {
            Ok(())
        }
    }

    /// Takes the pages of `range` out of the process's memory. They can still be read.
    ///
    /// Those just before it go too, since a fault brings back the pages around it.
    pub fn release(&self, range: Range<usize>) {
        let range = range.start.saturating_sub(RELEASE_SIZE)..range.end;
        // SAFETY: the mapping is read-only, so its pages come back from the file unchanged.
        #[cfg(unix)]
        let _ = unsafe {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            self.map.unchecked_advise_range(advice, range.start, range.len())
        };
        #[cfg(not(unix))]
        let _ = range;
    }
}

/// Outside Unix the pages behind a reader cannot be released, so files are read, not mapped.
#[cfg(not(unix))]
mod sigbus {
    pub enum Watch {}

    impl Watch {
        pub fn new(_: &[u8]) -> Option<Self> {
            None
        }

        pub fn has_faulted(&self) -> bool {
            match *self {}
        }
    }
}
