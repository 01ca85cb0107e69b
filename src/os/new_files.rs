//! New files and folders that stay only if all of them are made.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::draft::{close, directory};
use super::leftovers::{self, Hold, Leftover};

/// Until [`keep`](Self::keep), a drop or a signal removes them.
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
    let ended = again.arg("a_signal_removes_new_files").env(HOME, home.path()).output().unwrap();
    assert_eq!(ended.status.signal(), Some(libc::SIGTERM));
    assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
}
