//! Temporary files and folders that not even a signal leaves behind.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use super::leftovers::{self, Leftover};

/// A file, or a folder with all that is in it, which is removed on drop or by a signal.
#[derive(Debug)]
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// Has `create` make a file at a new, hidden path in `directory`.
    pub fn make<T>(
        directory: &Path,
        create: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        let hold = leftovers::hold()?;
        let mut names = tempfile::Builder::new();
        let made = names.prefix(".canter-").disable_cleanup(true).make_in(directory, create)?;
        let (made, path) = made.into_parts();
        hold.list(Leftover::Path(path.to_path_buf()));
        Ok((made, Self(path.to_path_buf())))
    }

    /// An empty folder in the system's place for temporary files. Its path is absolute.
    pub fn folder() -> io::Result<Self> {
        let place = path::absolute(env::temp_dir())?;
        let hold = leftovers::hold()?;
        let path = tempfile::Builder::new().prefix("canter-").tempdir_in(place)?.keep();
        hold.list(Leftover::Path(path.clone()));
        Ok(Self(path))
    }

    /// Makes a new file at `path` in this folder, and the folders that it needs.
    pub fn create_inside(&self, path: &Path) -> io::Result<File> {
        // Without a hold, this could make the folder again after a signal has removed it.
        let _hold = leftovers::hold_again();
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        File::create_new(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let hold = leftovers::hold_again();
        let leftover = Leftover::Path(std::mem::take(&mut self.0));
        leftover.remove();
        hold.strike_off(&leftover);
    }
}
