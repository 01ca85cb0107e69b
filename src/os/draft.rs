//! A file that is written out of sight, and takes its name in one step when it is whole.
//!
//! On Linux a draft has no name at all, so that not even SIGKILL leaves it behind. Elsewhere, and
//! on file systems that lack `O_TMPFILE`, it has a hidden one that an error or a signal removes.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::leftovers::{self, Hold, Leftover};
use super::temporary::Temporary;

pub(crate) struct Draft {
    // Declared first, to be closed first: Windows removes no open file.
    file: File,
    name: Option<Temporary>,
    target: PathBuf,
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

/// New files and folders that stay only if all of them are made: until [`keep`](Self::keep), a
/// drop or a signal removes them.
#[derive(Default)]
pub(crate) struct NewFiles {
    /// Each after the folder that holds it.
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl NewFiles {
    /// Writes a file that does not exist yet, and makes the folders that it needs.
    pub fn write(&mut self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let hold = leftovers::hold()?;
        let folders: Vec<_> = directory(path).ancestors().collect();
        for folder in folders.into_iter().rev() {
            if !folder.as_os_str().is_empty() && !folder.exists() {
                fs::create_dir(folder)?;
                hold.list(Leftover::EmptyFolder(folder.to_owned()));
                self.folders.push(folder.to_owned());
            }
        }
        let mut file = File::create_new(path)?;
        hold.list(Leftover::Path(path.to_owned()));
        self.files.push(path.to_owned());
        file.write_all(contents)?;
        close(file)
    }

    pub fn keep(mut self) {
        self.strike_off(&leftovers::hold_again());
    }

    fn strike_off(&mut self, hold: &Hold) {
        let files = self.files.drain(..).map(Leftover::Path);
        let folders = self.folders.drain(..).map(Leftover::EmptyFolder);
        files.chain(folders).for_each(|leftover| hold.strike_off(&leftover));
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        let hold = leftovers::hold_again();
        self.files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        self.strike_off(&hold);
    }
}

/// The directory that holds `path`.
pub(crate) fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Closes `file`. That is when a network file system says that the disk was full.
#[allow(unsafe_code)]
fn close(file: File) -> io::Result<()> {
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
    use super::*;

    /// The test runs itself again, as the process that gets the signal.
    #[cfg(unix)]
    #[test]
    fn a_signal_removes_new_files_that_are_not_kept_yet() {
        use std::os::unix::process::ExitStatusExt;

        const HOME: &str = "CANTER_TEST_NEW_FILES";
        if let Some(home) = std::env::var_os(HOME) {
            let mut new = NewFiles::default();
            new.write(&Path::new(&home).join("data/secret/1.in"), b"1 1\n").unwrap();
            signal_hook::low_level::raise(libc::SIGTERM).unwrap();
            return new.keep();
        }
        let home = tempfile::tempdir().unwrap();
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let ended =
            again.arg("a_signal_removes_new_files").env(HOME, home.path()).output().unwrap();
        assert_eq!(ended.status.signal(), Some(libc::SIGTERM));
        assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
    }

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
