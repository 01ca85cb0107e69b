//! The input of one run, as a regular file, with its answers.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::Solver;
use crate::batch::{Input, Pipeline};
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::judge::check::check_files;
use crate::judge::trial::{failure_in, write_test};
use crate::os::file::are_equal;
use crate::os::temporary::Temporary;
use crate::problem::Case;
use crate::run::Failure;
use crate::text::escape_name;

const BUFFER: usize = 64 << 10;

pub(super) struct Workload {
    pub rules: Rules,
    /// As the judge counts them.
    pub cases: u64,
    pub bytes: u64,
    pub answer_bytes: u64,
    /// How long canter took to answer it.
    pub solving: Duration,
    /// No program learns where this is. Each gets a copy, which it may damage.
    original: Temporary,
    copy: Temporary,
    answers: Temporary,
}

impl Workload {
    /// The first `count` of `cases`, as the judge counts. There must be that many.
    pub fn write(
        rules: Rules,
        count: u64,
        cases: impl Iterator<Item = Result<Case, Error>>,
    ) -> Result<Self> {
        let count = count.saturating_mul(rules.statement().group);
        let (file, original) = scratch()?;
        write_test(rules, count, cases, file).with_context(cannot_store)?;
        Self::of_file(rules, "the workload", original, NonZeroUsize::MIN)
    }

    pub fn of_cases(rules: Rules, cases: &[Case]) -> Result<Self> {
        let count = rules.statement().count(cases.len() as u64);
        Self::write(rules, count, cases.iter().cloned().map(Ok))
    }

    /// The text in `original`, which is called `name` in errors.
    pub fn of_file(
        rules: Rules,
        name: &str,
        original: Temporary,
        jobs: NonZeroUsize,
    ) -> Result<Self> {
        let mut solver =
            Solver::new().format(rules.format).landing(rules.landings()[0]).threads(jobs);
        let (mut file, answers) = scratch()?;
        let started = Instant::now();
        let job = solver.open(name, File::open(original.path())?)?;
        let stats = solver.run(job, &mut file, &|_| ())?;
        let solving = started.elapsed();
        ensure!(stats.cases > 0, "{name} has no cases to time");
        let copy = store(&mut File::open(original.path())?)?;
        let bytes = original.path().metadata()?.len();
        let answer_bytes = stats.output_bytes;
        Ok(Self {
            rules,
            cases: stats.cases,
            bytes,
            answer_bytes,
            solving,
            original,
            copy,
            answers,
        })
    }

    /// The file that a program is given.
    pub fn path(&self) -> &Path {
        self.copy.path()
    }

    /// Puts that file back as it was, and says whether a program had changed it.
    pub fn restore(&self) -> Result<bool> {
        let is_file = self.path().symlink_metadata().is_ok_and(|it| it.is_file());
        if is_file && are_equal(self.path(), self.original.path()).unwrap_or(false) {
            return Ok(false);
        }
        // Removed first, since it may now be a link to some other file.
        let _ = fs::remove_file(self.path());
        let mut file = private_file().open(self.path()).with_context(cannot_store)?;
        io::copy(&mut self.open()?, &mut file).with_context(cannot_store)?;
        Ok(true)
    }

    pub fn open(&self) -> io::Result<File> {
        File::open(self.original.path())
    }

    pub fn read_cases(&self) -> Result<Input<'static>> {
        Ok(Input::open(b"the workload", Box::new(self.open()?), Some(self.rules.format))?)
    }

    /// What is wrong with the file at `output` as the answers, if anything is.
    pub fn failure_in(&self, output: &Path) -> Result<Option<Failure>> {
        if are_equal(output, self.answers.path())? {
            return Ok(None);
        }
        let report = check_files(self.rules, &Pipeline::new(None), self.original.path(), output)?;
        Ok(failure_in(&report))
    }

    /// How long a run may take, unless the user says: a second more for each MB of work.
    pub fn timeout(&self) -> Duration {
        /// On a larger board, a plain search outweighs the text.
        const SMALL_BOARD: usize = 1024;
        let area = self.rules.statement().sizes.most().area();
        let cells = if area > SMALL_BOARD { self.cases.saturating_mul(area as u64 / 4) } else { 0 };
        Duration::from_secs(10 + (cells.saturating_add(self.bytes + self.answer_bytes) >> 20))
    }
}

/// A temporary file that holds all of `stream`.
pub(crate) fn store(stream: &mut impl Read) -> Result<Temporary> {
    let (file, copy) = scratch()?;
    let mut file = BufWriter::with_capacity(BUFFER, file);
    io::copy(stream, &mut file)?;
    file.flush().with_context(cannot_store)?;
    Ok(copy)
}

/// A new file in the temporary directory.
pub(super) fn scratch() -> Result<(File, Temporary)> {
    let place = std::path::absolute(std::env::temp_dir()).with_context(cannot_store)?;
    Temporary::make(&place, |path| private_file().open(path)).with_context(cannot_store)
}

/// How to make a new file that only this user can read.
fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn cannot_store() -> String {
    format!("cannot write a file in {}", escape_name(std::env::temp_dir()))
}
