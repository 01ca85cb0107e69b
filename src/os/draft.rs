//! A file that is written out of sight, and takes its name in one step when it is whole.
//!
//! On Linux a draft has no name at all, so that not even SIGKILL leaves it behind. Elsewhere, and
//! on file systems that lack `O_TMPFILE`, it has a hidden one that an error or a signal removes.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::leftovers;
use super::temporary::Temporary;

pub(crate) struct Draft {
    // Declared first, to be closed first: Windows removes no open file.
    file: File,
    /// Its hidden name, if it has one.
    name: Option<Temporary>,
    target: PathBuf,
    /// Was there a file of that name when the draft was made?
    replaces: bool,
}

impl Draft {
    /// A draft of `target`, which is no symlink. `old` describes the file that is there now.
    pub fn new(target: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        let target = target.to_owned();
        let mut options = OpenOptions::new();
        options.write(true);
        #[cfg(unix)]
        if old.is_some() {
            // The old file may be private.
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        #[cfg(target_os = "linux")]
        if let Some(file) = linux::unnamed(directory(&target), options.clone()) {
            return Self { file, name: None, target, replaces: false }.succeeding(old);
        }
        Self::named(target, options)?.succeeding(old)
    }

    fn named(target: PathBuf, mut options: OpenOptions) -> io::Result<Self> {
        let (file, name) =
            Temporary::make(directory(&target), |path| options.create_new(true).open(path))?;
        Ok(Self { file, name: Some(name), target, replaces: false })
    }

    /// Takes the permissions of `old`, and its owner and group as far as this user may give them.
    fn succeeding(mut self, old: Option<&Metadata>) -> io::Result<Self> {
        let Some(old) = old else { return Ok(self) };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&self.file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&self.file, None, Some(old.gid())));
        }
        if self.file.metadata()?.permissions() != old.permissions() {
            self.file.set_permissions(old.permissions())?;
        }
        self.replaces = true;
        Ok(self)
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts the draft in the target's place.
    pub fn commit(self) -> io::Result<()> {
        let Self { file, name, target, replaces } = self;
        let name = match name {
            Some(name) => name,
            #[cfg(target_os = "linux")]
            None => {
                leftovers::stall_if_ending();
                if !replaces && linux::link(&file, &target).is_ok() {
                    return Ok(());
                }
                Temporary::make(directory(&target), |path| linux::link(&file, path))?.1
            }
            #[cfg(not(target_os = "linux"))]
            None => unreachable!("only Linux has files without a name"),
        };
        close(file)?;
        let _hold = leftovers::hold_again();
        // After an exchange the temporary name is the old file's, and goes as it would anyway.
        if replaces && exchange(name.path(), &target) {
            return Ok(());
        }
        fs::rename(name.path(), &target)
    }
}

/// The directory that holds `path`.
pub(crate) fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Closes `file`. That is when a network file system says that the disk was full.
#[allow(unsafe_code)]
pub(super) fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    // SAFETY: the descriptor is open, and `into_raw_fd` gives up the only claim to it.
    if unsafe { libc::close(std::os::fd::IntoRawFd::into_raw_fd(file)) } != 0 {
        return Err(io::Error::last_os_error());
    }
    #[cfg(not(unix))]
    drop(file);
    Ok(())
}

/// Swaps two regular files, if the system can. This is as atomic as a rename, but a rename over a
/// file makes ext4 start writing the new one out, which takes as long as filling it did.
#[cfg(target_os = "linux")]
fn exchange(new: &Path, old: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    old.is_file() && renameat_with(CWD, new, CWD, old, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::Path;
    use std::sync::LazyLock;

    use rustix::fs::{AtFlags, CWD, linkat};

    const DESCRIPTORS: &str = "/proc/self/fd";

    /// A file in `directory` that has no name until [`link`] gives it one.
    pub fn unnamed(directory: &Path, mut options: OpenOptions) -> Option<File> {
        static CAN_LINK: LazyLock<bool> = LazyLock::new(|| Path::new(DESCRIPTORS).is_dir());
        CAN_LINK.then(|| options.custom_flags(libc::O_TMPFILE).open(directory).ok())?
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let descriptor = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    /// Linux takes this way only on some file systems.
    #[test]
    fn a_named_draft_replaces_the_file_or_vanishes() {
        for (commits, left) in [(false, "old"), (true, "new")] {
            let directory = tempfile::tempdir().unwrap();
            let files = || fs::read_dir(&directory).unwrap().count();
            let target = directory.path().join("out");
            fs::write(&target, "old").unwrap();
            let draft = Draft::named(target.clone(), File::options().write(true).clone()).unwrap();
            let draft = draft.succeeding(Some(&target.metadata().unwrap())).unwrap();
            draft.file().write_all(b"new").unwrap();
            assert_eq!(files(), 2);
            if commits {
                draft.commit().unwrap();
            } else {
                drop(draft);
            }
            assert_eq!((files(), fs::read_to_string(&target).unwrap().as_str()), (1, left));
        }
    }
}
