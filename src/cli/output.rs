//! Where a command's results go, so that a run that fails loses nothing.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IoSlice, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, bail, ensure};

use super::files;
use crate::os::draft::{Draft, directory};
use crate::os::file::{is_device_name, regular_size};
use crate::os::identity::{Identity, as_file};

/// Stdout or the file that `-o` names, unbuffered. A regular file is replaced by
/// [`finish`](Self::finish), and until then stands as it was.
pub struct Output {
    name: String,
    target: Target,
}

enum Target {
    /// Stdout, a device or a FIFO, which can only be written in place.
    Stream(File),
    Draft(Draft),
}

/// The files that a command reads, and so must not write. They are looked up once at most, however
/// many outputs there are.
pub struct Inputs<'a> {
    paths: &'a [PathBuf],
    identities: OnceLock<HashMap<Identity, &'a Path>>,
}

/// The problem file that `-f` named. Every command reads it, so it is among all [`Inputs`].
static PROBLEM_FILE: OnceLock<PathBuf> = OnceLock::new();

/// Keeps every output from replacing `problem_file`.
pub fn protect(problem_file: &Path) {
    PROBLEM_FILE.get_or_init(|| problem_file.to_owned());
}

impl Output {
    /// Opens `path`, or stdout for `None` or `-`. Among `inputs`, `-` is stdin.
    pub fn create(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        Self::create_sparing(path, &Inputs::new(inputs))
    }

    /// [`create`](Self::create), for one of many outputs.
    pub fn create_sparing(path: Option<&Path>, inputs: &Inputs<'_>) -> anyhow::Result<Self> {
        let (name, target) = match path.filter(|path| !files::is_dash(path)) {
            Some(path) => (files::name(path), Target::open(path, inputs)),
            None => ("<stdout>".to_owned(), Target::stdout(inputs)),
        };
        Ok(Self { target: target.with_context(|| format!("cannot write {name}"))?, name })
    }

    /// Declares the output whole.
    pub fn finish(self) -> anyhow::Result<()> {
        match self.target {
            Target::Stream(_) => Ok(()),
            Target::Draft(draft) => {
                draft.commit().with_context(|| format!("cannot write {}", self.name))
            }
        }
    }

    fn file(&self) -> &File {
        match &self.target {
            Target::Stream(file) => file,
            Target::Draft(draft) => draft.file(),
        }
    }

    fn blame(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes).map_err(|error| self.blame(error))
    }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        self.file().write_vectored(slices).map_err(|error| self.blame(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Target {
    fn stdout(inputs: &Inputs<'_>) -> anyhow::Result<Self> {
        let file = as_file(io::stdout())?;
        // A pipe is passed over, to spare `canter solve *.in | …` a look at every input.
        if regular_size(&file).is_some() {
            inputs.refuse(Identity::of_file(&file))?;
        }
        Ok(Self::Stream(file))
    }

    fn open(path: &Path, inputs: &Inputs<'_>) -> anyhow::Result<Self> {
        let (path, old) = match follow(path)? {
            // Descriptor 1 is stdout, whose place in its file others may share.
            LinkEnd::Descriptor(link) if link.ends_with("1") => return Self::stdout(inputs),
            LinkEnd::Descriptor(link) => {
                inputs.refuse(Identity::of_path(&link))?;
                return Ok(Self::Stream(File::options().append(true).open(link)?));
            }
            LinkEnd::Nothing(path) => {
                let last = path.as_os_str().as_encoded_bytes().last();
                let last = *last.context("the name is empty")?;
                ensure!(!std::path::is_separator(last.into()), "that is a directory's name");
                (path, None)
            }
            LinkEnd::File(path, old) => {
                ensure!(!old.is_dir(), "it is a directory");
                inputs.refuse(Identity::of_path(&path))?;
                ensure!(!(old.is_file() && old.permissions().readonly()), "it is read-only");
                // For a regular file this only asks whether this user may write it.
                let file = File::options().write(true).open(&path)?;
                if !old.is_file() {
                    return Ok(Self::Stream(file));
                }
                (path, Some(old))
            }
        };
        let context = || format!("cannot make a file in {}", files::name(directory(&path)));
        Ok(Self::Draft(Draft::new(&path, old.as_ref()).with_context(context)?))
    }
}

/// Where a chain of symlinks ends.
enum LinkEnd {
    Nothing(PathBuf),
    File(PathBuf, Metadata),
    /// Something that is already open, as behind `/dev/stdout`, or a device of Windows.
    Descriptor(PathBuf),
}

fn follow(path: &Path) -> anyhow::Result<LinkEnd> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    if is_device_name(&path) {
        return Ok(LinkEnd::Descriptor(path));
    }
    for _ in 0..MOST_LINKS {
        let metadata = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(LinkEnd::Nothing(path)),
            metadata => metadata?,
        };
        if matches!(directory(&path).to_str(), Some("/dev/fd" | "/proc/self/fd")) {
            return Ok(LinkEnd::Descriptor(path));
        }
        if !metadata.is_symlink() {
            return Ok(LinkEnd::File(path, metadata));
        }
        path = directory(&path).join(fs::read_link(&path)?);
    }
    bail!("its symlinks form a loop")
}

impl<'a> Inputs<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        Self { paths, identities: OnceLock::new() }
    }

    fn refuse(&self, output: Option<Identity>) -> anyhow::Result<()> {
        let identify = |path: &'a PathBuf| {
            let identity = match files::is_dash(path) {
                true => Identity::of_file(&as_file(io::stdin()).ok()?),
                false => Identity::of_path(path),
            };
            Some((identity?, path.as_path()))
        };
        let all = || self.paths.iter().chain(PROBLEM_FILE.get()).filter_map(identify).collect();
        match output.and_then(|output| self.identities.get_or_init(all).get(&output)) {
            Some(input) => bail!("it is also the input {}", files::name(input)),
            None => Ok(()),
        }
    }
}
