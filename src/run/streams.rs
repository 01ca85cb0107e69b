//! Where a run's input comes from, and where its output goes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use super::outcome::{Ending, Outcome};
use crate::os::child;
use crate::text::escape_name;

/// The files that a program reads and writes in place of stdin and stdout.
#[derive(Clone, Debug)]
pub(crate) struct NamedFiles {
    pub(super) input: String,
    pub(super) output: String,
}

/// What a program reads. It always sees a regular file, as on a judge.
#[derive(Clone, Copy)]
pub(crate) enum Stdin<'a> {
    Bytes(&'a [u8]),
    /// A copy of this file, so that no program changes it for the next.
    CopyOf(&'a Path),
    /// Its path also takes the place of each argument `{}`.
    File(&'a Path),
}

/// Where a program's output goes. One that writes more than `limit` bytes is stopped.
#[derive(Clone, Copy)]
pub(crate) enum Stdout<'a> {
    /// Into [`Outcome::stdout`].
    Capture { limit: u64 },
    /// Into the file at `path`, which the program writes itself.
    File { path: &'a Path, limit: u64 },
    /// To the null device.
    Discard,
}

/// How much a program may print where the answer takes `answer_len` bytes.
pub(crate) const fn output_limit(answer_len: u64) -> u64 {
    2 * answer_len + (1 << 20)
}

impl Stdin<'_> {
    /// The program's stdin. It is empty if the input goes in `named_file`, as at such a contest.
    pub(super) fn open(self, named_file: Option<&Path>) -> io::Result<File> {
        match (self, named_file) {
            (Self::Bytes(bytes), None) => return child::file_of(bytes),
            (Self::CopyOf(path), None) => return child::file_of(File::open(path)?),
            (Self::File(path), None) => return File::open(path),
            (Self::Bytes(bytes), Some(named)) => fs::write(named, bytes)?,
            (Self::CopyOf(path) | Self::File(path), Some(named)) => drop(fs::copy(path, named)?),
        }
        child::file_of(io::empty())
    }
}

impl<'a> Stdout<'a> {
    pub(super) fn limit(self) -> u64 {
        match self {
            Self::Capture { limit } | Self::File { limit, .. } => limit,
            Self::Discard => u64::MAX,
        }
    }

    pub(super) fn path(self) -> Option<&'a Path> {
        if let Self::File { path, .. } = self { Some(path) } else { None }
    }

    /// The program's stdout, unless that is a pipe.
    pub(super) fn open(self) -> io::Result<Option<File>> {
        match self {
            Self::Capture { .. } => Ok(None),
            Self::File { path, .. } => File::create(path).map(Some),
            Self::Discard => child::null().map(Some),
        }
    }

    /// Takes the output of a run from the file `named`.
    pub(super) fn take_file(self, named: &Path, outcome: &mut Outcome) -> io::Result<()> {
        // Not a FIFO, which would never end, nor a link to some other file.
        let is_file = named.symlink_metadata().is_ok_and(|it| it.is_file());
        let Some(Ok(file)) = is_file.then(|| File::open(named)) else {
            if outcome.ending == Ending::Success {
                let name = named.file_name().unwrap_or_default();
                outcome.ending = Ending::NoOutputFile(escape_name(name));
            }
            return Ok(());
        };
        let mut output = file.take(self.limit());
        match self.open()? {
            Some(mut to) => io::copy(&mut output, &mut to).map(drop),
            None => output.read_to_end(&mut outcome.stdout).map(drop),
        }
    }
}

impl NamedFiles {
    pub(super) fn names(&self) -> [&str; 2] {
        [&self.input, &self.output]
    }
}

impl FromStr for NamedFiles {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| Path::new(name).file_name() == Some(name.as_ref());
        match text.split([',', '，']).map(str::trim).collect::<Vec<_>>()[..] {
            [input, output] if input == output => Err("the two names must differ"),
            [input, output] if is_name(input) && is_name(output) => {
                Ok(Self { input: input.to_owned(), output: output.to_owned() })
            }
            _ => Err("expected two file names with no folder, such as horse.in,horse.out"),
        }
    }
}
