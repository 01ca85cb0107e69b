//! Solving, as a job and as the library offers it.

use std::fmt;
use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use super::blocks::Blocks;
use super::input::Input;
use super::job::{Job, Pause, Text};
use super::pipeline::Pipeline;
use super::tally::Tally;
use super::writer::Writer;
use crate::board::Landing;
use crate::error::Error;
use crate::kernel::{Kernel, Level};
use crate::problem::Format;
use crate::text::buffer::Buffer;
use crate::text::escape_name;

/// Answers whole inputs, as their judge wants them.
///
/// The answers are the same bytes for any kernel and number of threads, and memory is bounded
/// whatever the input's size. After an [`Error::Input`], the output holds exactly the answers
/// before the invalid case. One solver for many small inputs is faster than one for each.
///
/// ```
/// use canter::{Error, Solver};
///
/// let mut solver = Solver::new();
/// let mut answers = Vec::new();
/// let stats = solver.solve_reader("0 0\n2 4\n1\n1 1\n".as_bytes(), &mut answers)?;
/// assert_eq!(answers, b"(0,0)-(1,2)-(2,4)\n");
/// assert_eq!(stats.cases, 1);
///
/// let Err(Error::Input(complaint)) = solver.solve_reader("c6 c5\ni9\nxx\n".as_bytes(), &mut answers)
/// else {
///     panic!("i9 is no square");
/// };
/// assert_eq!((complaint.line, complaint.column, complaint.case), (2, 1, 1));
/// # Ok::<(), Error>(())
/// ```
pub struct Solver {
    pub(super) format: Option<Format>,
    pub(super) landing: Landing,
    pub(super) level: Level,
    pub(super) pipeline: Pipeline,
    /// The calling thread's stages, kept from one input to the next.
    pub(super) blocks: Option<Blocks>,
}

/// What a [`Solver`] did with one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The input's format. Only an empty input whose format was not named has none.
    pub format: Option<Format>,
    /// The cases that were answered.
    pub cases: u64,
    /// The title lines that were skipped above them.
    pub titles: usize,
    /// The size of the input's text, once it is unpacked and in UTF-8.
    pub input_bytes: u64,
    /// The size of the answers.
    pub output_bytes: u64,
    /// The threads that took part: one, for a small input.
    pub threads: usize,
    /// The time in work that one thread does at a time. On one thread, that is all of it.
    pub serial: Duration,
}

impl Solver {
    /// A solver that recognises each input's format, and uses the best kernel on every core.
    pub fn new() -> Self {
        Self {
            format: None,
            landing: Landing::default(),
            level: Level::best(),
            pipeline: Pipeline::new(None),
            blocks: None,
        }
    }

    /// Names the inputs' format; `None` has it recognised from each one's first lines.
    #[must_use]
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Sets the landing rule of a format whose statement leaves it open.
    #[must_use]
    pub fn landing(self, landing: Landing) -> Self {
        Self { landing, ..self }
    }

    /// Forces a kernel.
    ///
    /// # Errors
    /// [`Error::Kernel`], if this CPU cannot run it.
    pub fn kernel(mut self, kernel: Kernel) -> Result<Self, Error> {
        self.level = kernel.level().ok_or(Error::Kernel(kernel))?;
        Ok(Self { blocks: None, ..self })
    }

    /// Sets the most threads that are busy, the calling one included.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.pipeline.threads = Some(threads);
        self
    }

    /// Says whether a large file may be mapped into memory, as it is by default on Unix.
    ///
    /// The first mapping installs a handler for SIGBUS, so that a file that shrinks is an error
    /// and not a crash. Any other SIGBUS goes to the handler that was there before.
    #[must_use]
    pub fn mmap(mut self, mmap: bool) -> Self {
        self.pipeline.mmap = mmap;
        self
    }

    /// Writes the answers to the file at `path` to `out`, in large parts, and flushes it.
    ///
    /// # Errors
    /// The first invalid case, or a failure to read or write.
    pub fn solve_file(
        &mut self,
        path: impl AsRef<Path>,
        mut out: impl Write,
    ) -> Result<Stats, Error> {
        let name = escape_name(path.as_ref());
        let file = File::open(path).map_err(|error| Error::read(&name, error))?;
        self.run(self.open(&name, file)?, &mut out, &|_| ())
    }

    /// Writes the answers to what `reader` gives to `out`, in large parts, and flushes it. Both
    /// are used on the calling thread alone.
    ///
    /// ```no_run
    /// use std::io::{stdin, stdout};
    ///
    /// canter::Solver::new().solve_reader(stdin().lock(), stdout().lock())?;
    /// # Ok::<(), canter::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first invalid case, or a failure to read or write.
    pub fn solve_reader(&mut self, reader: impl Read, mut out: impl Write) -> Result<Stats, Error> {
        let input = Input::open(b"<input>", Box::new(reader), self.format)?;
        self.run(input, &mut out, &|_| ())
    }

    /// Opens `file`, which errors call `name`.
    pub(crate) fn open(&self, name: &str, file: File) -> Result<Input<'static>, Error> {
        Input::new(self.pipeline.open(name, file)?, self.format)
    }

    /// Solves `input`, and tells `progress` now and then how much of its text is done.
    pub(crate) fn run(
        &mut self,
        input: Input<'_>,
        out: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<Stats, Error> {
        let Some(format) = input.format else { return Ok(Stats::of_empty(&input)) };
        let Self { landing, level, .. } = *self;
        let another = || Solving { blocks: Blocks::new(format, level), landing };
        let kept = self.blocks.take().filter(|blocks| blocks.format() == format);
        let mut job = kept.map_or_else(another, |blocks| Solving { blocks, landing });
        let numbered = format.statement().numbered;
        let stats = self.write(input, &mut job, &another, numbered, out, progress);
        self.blocks = Some(job.blocks);
        stats
    }

    /// As [`run`](Self::run), but writes a record for each case in place of the judge's text.
    #[cfg(feature = "cli")]
    pub(crate) fn write_records(
        &self,
        input: Input<'_>,
        crate::problem::record::Records { template, .. }: &crate::problem::record::Records,
        out: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<Stats, Error> {
        use crate::problem::writers::TemplateWriter;
        let Some(format) = input.format else { return Ok(Stats::of_empty(&input)) };
        let Self { landing, level, .. } = *self;
        let another = || {
            let writer = TemplateWriter::for_problem(template, format.statement(), level);
            Solving { blocks: Blocks::with_writer(format, level, Box::new(writer)), landing }
        };
        self.write(input, &mut another(), &another, template.is_numbered(), out, progress)
    }

    /// Writes the text that `job` makes of `input` to `out`, and flushes that, after an error too.
    fn write(
        &self,
        input: Input<'_>,
        job: &mut Solving,
        another: &(dyn Fn() -> Solving + Sync),
        numbered: bool,
        out: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<Stats, Error> {
        let Input { source, format, titles } = input;
        let mut writer = Writer::new(out, source.tally.group, numbered.then_some(self.level));
        let totals = self.pipeline.run(source, job, another, &mut writer, progress);
        let output_bytes = writer.written;
        let flushed = out.flush().map_err(Error::Write);
        let totals = totals?;
        flushed.map(|()| Stats {
            format,
            cases: totals.tally.counted(),
            titles,
            input_bytes: totals.input_bytes,
            output_bytes,
            threads: totals.threads,
            serial: totals.serial,
        })
    }
}

impl Stats {
    /// The figures of an input that has no cases.
    fn of_empty(input: &Input<'_>) -> Self {
        Self {
            format: input.format,
            cases: 0,
            titles: input.titles,
            input_bytes: input.source.feed.offset,
            output_bytes: 0,
            threads: 1,
            serial: Duration::ZERO,
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("format", &self.format)
            .field("landing", &self.landing)
            .field("kernel", &self.level)
            .field("threads", &self.pipeline.threads)
            .field("mmap", &self.pipeline.mmap)
            .finish_non_exhaustive()
    }
}

/// The job whose product is the judge's text, or records.
struct Solving {
    blocks: Blocks,
    landing: Landing,
}

impl Job for Solving {
    type Product = Buffer;

    fn work(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        out: &mut Buffer,
        limit: usize,
    ) -> Pause {
        self.blocks.read(text, tally, |batch| (batch.answer(self.landing, out), out.len() < limit))
    }
}
