//! A program that is built once and run many times.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, fs, io};

use memchr::memmem;

use super::build::{Build, stack_flag};
use super::command_line::CommandLine;
use super::java::OUT_OF_HEAP;
use super::language::Language;
use super::outcome::{Ending, Failure, Outcome, RunError};
use super::process::{Keep, RunLimits};
use super::source::Source;
use super::streams::{NamedFiles, Stdin, Stdout};
use crate::os::child::{self, Child};
use crate::os::temporary::Temporary;
use crate::os::{memory, signals};

/// Judges that use stdin define this, and many programs open a test file of their own without it.
pub(super) const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

/// A command or a source, and the conditions that it runs under. Clones share one build.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    origin: Origin,
    conditions: Conditions,
    built: Arc<OnceLock<Result<Built, RunError>>>,
}

/// What the user gave.
#[derive(Clone, Debug)]
enum Origin {
    Command(CommandLine),
    Source(Source),
}

#[derive(Debug)]
struct Built {
    line: CommandLine,
    /// What a source was compiled into.
    _folder: Option<Temporary>,
}

/// A contest's rules for every run, but for the time, which depends on the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions {
    /// The most bytes of memory. By default it is half of the machine's.
    pub memory: Option<u64>,
    pub files: Option<NamedFiles>,
}

impl Program {
    /// The command of exactly these `words`, with no conditions.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, RunError> {
        Ok(Self::of(Origin::Command(CommandLine::new(words)?), &Conditions::default()))
    }

    /// The program that a user gave as `words`. A lone word is a file, or else a quoted command.
    pub fn from_words(
        words: &[impl AsRef<OsStr>],
        conditions: &Conditions,
    ) -> Result<Self, RunError> {
        let line = match words {
            [line] => CommandLine::parse(line.as_ref())?,
            _ => CommandLine::new(words)?,
        };
        let source = line.lone_word().and_then(Source::named);
        Ok(Self::of(source.map_or(Origin::Command(line), Origin::Source), conditions))
    }

    /// A student's submission.
    pub fn of_source(source: Source, conditions: &Conditions) -> Self {
        Self::of(Origin::Source(source), conditions)
    }

    fn of(origin: Origin, conditions: &Conditions) -> Self {
        Self { origin, conditions: conditions.clone(), built: Arc::default() }
    }

    /// A short name for it: a source's without its folder and its extension. It is safe to print.
    pub fn student(&self) -> String {
        match &self.origin {
            Origin::Command(line) => line.to_string(),
            Origin::Source(source) => source.student.clone(),
        }
    }

    /// The files that the program consists of, however they were named. No output may replace one.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.origin {
            Origin::Command(line) => line.files(),
            Origin::Source(source) => source.paths(),
        }
    }

    /// What to do, if the command was written for a shell.
    pub fn shell_hint(&self) -> Option<String> {
        if let Origin::Command(line) = &self.origin { line.shell_hint() } else { None }
    }

    /// What to do, if a run that gave no answer shows that the program uses files of its own.
    pub fn files_hint(&self, outcome: &Outcome) -> Option<&'static str> {
        let lacks_a_file = ["No such file", "FileNotFound", "kind: NotFound"];
        let uses_files = || {
            lacks_a_file.iter().any(|text| outcome.says(text))
                || self.built().ok().and_then(CommandLine::lone_word).is_some_and(opens_a_file)
        };
        (self.conditions.files.is_none() && uses_files())
            .then_some("if the program reads and writes files, name them with --files IN,OUT")
    }

    /// Why there is nothing to grade, if that is plain without a build.
    pub fn not_graded(&self) -> Option<Failure> {
        if let Origin::Source(source) = &self.origin { source.entries().err() } else { None }
    }

    /// The bytes of stack that the program is sure of, if that is less than a judge gives.
    pub fn short_stack(&self) -> Option<u64> {
        let limit = Some(child::stack_limit()).filter(|&limit| limit < 256 << 20)?;
        let Origin::Source(source) = &self.origin else { return Some(limit) };
        match source.entries().ok()?.0 {
            Language::Java => None,
            Language::C | Language::Cpp | Language::Rust if stack_flag(false).is_some() => None,
            _ => Some(limit),
        }
    }

    /// Compiles the program, or finds it on `PATH`. Only the first call does any work, and
    /// [`run`](Self::run) makes it if nobody has.
    pub fn build(&self) -> Result<(), RunError> {
        self.built().map(drop)
    }

    fn built(&self) -> Result<&CommandLine, RunError> {
        let build = || match &self.origin {
            Origin::Command(line) => {
                let line = line.resolved()?;
                let anchored = self.conditions.files.as_ref().map(|it| line.anchored(it.names()));
                Ok(Built { line: anchored.unwrap_or(line), _folder: None })
            }
            Origin::Source(source) => {
                let out = Temporary::folder().map_err(|cause| RunError::io(self, &cause))?;
                let build = Build { source, conditions: &self.conditions, out: out.path() };
                Ok(Built { line: build.command()?, _folder: Some(out) })
            }
        };
        self.built.get_or_init(build).as_ref().map(|built| &built.line).map_err(RunError::clone)
    }

    /// Runs the program to its end, or for `timeout`.
    pub fn run(
        &self,
        stdin: Stdin<'_>,
        stdout: Stdout<'_>,
        timeout: Duration,
    ) -> Result<Outcome, RunError> {
        let failed = |cause| RunError::io(self, &cause);
        let (command, folder) = self.command(self.built()?, stdin).map_err(failed)?;
        let named = self.conditions.files.as_ref().zip(folder.as_ref().map(Temporary::path));
        let named_input = named.map(|(files, folder)| folder.join(&files.input));
        let named_output = named.map(|(files, folder)| folder.join(&files.output));

        let stdin = stdin.open(named_input.as_deref()).map_err(failed)?;
        let direct = if named.is_some() { Stdout::Discard } else { stdout };
        let child = Child::spawn(command, stdin, direct.open().map_err(failed)?);
        let child = child.map_err(|cause| match child::is_unrunnable(&cause) {
            true => self.cannot_start(&cause),
            false => failed(cause),
        })?;
        let limits = RunLimits {
            timeout,
            memory: self.conditions.memory.unwrap_or(memory::total() / 2),
            output: stdout.limit(),
            output_file: named_output.as_deref().or(stdout.path()),
            stderr: Keep::End,
        };
        let mut outcome = limits.attend(child).map_err(failed)?;
        if let Some(path) = &named_output {
            stdout.take_file(path, &mut outcome).map_err(failed)?;
        }
        match (&outcome.ending, self.conditions.memory) {
            (&Ending::Signal(signal), _) if signals::is_file_size_limit(signal) => {
                return Err(failed(io::ErrorKind::FileTooLarge.into()));
            }
            // Java stops itself at the limit, since its heap is sized from that.
            (Ending::Code(_), Some(limit)) if outcome.says(OUT_OF_HEAP) => {
                outcome.ending = Ending::Memory(limit);
            }
            _ => {}
        }
        match &self.origin {
            Origin::Command(line) => {
                line.complaint(&outcome).map(RunError::Unfit).map_or(Ok(outcome), Err)
            }
            Origin::Source(_) => Ok(outcome),
        }
    }

    /// The command for one run of `line`, and its folder if it has one of its own.
    ///
    /// A command stays in the user's folder, where it may need anything, unless files are named. A
    /// source file is a judge's submission, and gets an empty folder.
    fn command(
        &self,
        line: &CommandLine,
        stdin: Stdin<'_>,
    ) -> io::Result<(Command, Option<Temporary>)> {
        let mut command = match stdin {
            Stdin::File(path) => line.to_command(Some(&std::path::absolute(path)?)),
            Stdin::Bytes(_) | Stdin::CopyOf(_) => line.to_command(None),
        };
        command.envs(self.conditions.environment());
        let folder = match (&self.origin, &self.conditions.files) {
            (Origin::Command(_), None) => return Ok((command, None)),
            (Origin::Command(typed), Some(files)) => {
                typed.new_folder(files.names(), &mut command)?
            }
            (Origin::Source(_), _) => Temporary::folder()?,
        };
        command.current_dir(folder.path());
        Ok((command, Some(folder)))
    }

    fn cannot_start(&self, cause: &io::Error) -> RunError {
        RunError::Unfit(match &self.origin {
            Origin::Command(line) => line.cannot_start(cause),
            Origin::Source(_) => Failure::cannot_start(self, cause),
        })
    }
}

/// A command as a shell would take it, or a source file's path. It is safe to print.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Origin::Command(line) => line.fmt(f),
            Origin::Source(source) => f.pad(&source.name),
        }
    }
}

/// Does the compiled program at `path` hold both a way to open a file and the name of one? In C and
/// C++ a file that is not there ends in silence, so nothing else shows it.
fn opens_a_file(path: &Path) -> bool {
    /// A larger one is no student's, but a tool that can do many things.
    const LARGEST: u64 = 16 << 20;
    let is_small = path.metadata().is_ok_and(|it| it.len() <= LARGEST);
    let program = if is_small { fs::read(path).unwrap_or_default() } else { Vec::new() };
    let has = |text: &str| memmem::find(&program, text.as_bytes()).is_some();
    ["fopen\0", "freopen\0", "basic_ifstream", "basic_filebuf"].into_iter().any(has)
        && [".in\0", ".inp\0", ".txt\0", ".dat\0"].into_iter().any(has)
}

impl Conditions {
    /// Is [`ONLINE_JUDGE`] defined?
    pub(super) fn is_online(&self) -> bool {
        self.files.is_none()
    }

    /// The variables that a program and its compiler get beside canter's own.
    pub(super) fn environment(&self) -> Option<(&str, &str)> {
        self.is_online().then_some((ONLINE_JUDGE, "1"))
    }
}
