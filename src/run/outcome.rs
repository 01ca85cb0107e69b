//! What comes of a run, and the verdict on it.

use std::time::Duration;
use std::{fmt, io};

use serde::{Serialize, Serializer};

use crate::os::signals;
use crate::text::escape_start;

/// What a run gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Passed,
    WrongAnswer,
    /// The right words, laid out another way.
    Misformatted,
    Crash,
    Timeout,
    Memory,
    TooMuchOutput,
    CompileError,
    CannotStart,
    /// There is no program that canter can build, or no test to run it on.
    NotGraded,
}

/// A verdict other than [`Verdict::Passed`], and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Failure {
    pub verdict: Verdict,
    /// Safe to print. It has one line, but for a compiler's messages.
    pub reason: String,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// With exit code 0.
    Success,
    /// With another exit code.
    Code(i32),
    /// By a signal that canter did not send.
    Signal(i32),
    /// Not within this time.
    Timeout(Duration),
    /// With more memory than these bytes.
    Memory(u64),
    TooMuchOutput,
    /// With exit code 0, but without having written the file of this name.
    NoOutputFile(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub ending: Ending,
    /// What was captured, however the run ended.
    pub stdout: Vec<u8>,
    /// The end of what the program wrote on stderr.
    pub stderr: Vec<u8>,
    pub cost: Cost,
}

/// What a run took, or the most that any of several did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// The time on the clock, the program's start included.
    pub elapsed: Duration,
    pub cpu: Duration,
    /// In bytes.
    pub memory: u64,
}

/// Why a program was not run. What a program does once it runs is never an error.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("the command is empty")]
    Empty,
    #[error("a quote is not closed in the command `{0}`")]
    Quote(String),
    /// The program does not compile, cannot start or is not graded. Among several, the others are
    /// still judged.
    #[error("{}", .0.reason)]
    Unfit(Failure),
    /// A failure of canter's or the machine's, for which no program is blamed.
    #[error("cannot run `{program}`: {cause}")]
    Io { program: String, cause: String },
}

impl RunError {
    pub(super) fn io(program: impl fmt::Display, cause: &io::Error) -> Self {
        Self::Io { program: program.to_string(), cause: cause.to_string() }
    }
}

impl From<Failure> for RunError {
    fn from(failure: Failure) -> Self {
        Self::Unfit(failure)
    }
}

impl Verdict {
    /// As JSON and CSV spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong_answer",
            Self::Misformatted => "misformatted",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::TooMuchOutput => "too_much_output",
            Self::CompileError => "compile_error",
            Self::CannotStart => "cannot_start",
            Self::NotGraded => "not_graded",
        }
    }

    /// As a sentence spells it.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong answer",
            Self::Misformatted => "misformatted answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "too much memory",
            Self::TooMuchOutput => "too much output",
            Self::CompileError => "compile error",
            Self::CannotStart => "cannot start",
            Self::NotGraded => "not graded",
        }
    }

    /// Is it for a program that was never run?
    pub fn is_unfit(self) -> bool {
        matches!(self, Self::CompileError | Self::CannotStart | Self::NotGraded)
    }

    /// Must a run with this verdict be made again, with nothing else running, before it counts?
    ///
    /// That is so for a failure that may not be the program's doing. A run that was not alone may
    /// have lost its scratch file to another, and any run may have been slowed by a busy machine.
    pub fn needs_second_run(self, was_alone: bool) -> bool {
        self == Self::Timeout || (self != Self::Passed && !was_alone)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

impl Cost {
    pub fn max(self, other: Self) -> Self {
        Self {
            elapsed: self.elapsed.max(other.elapsed),
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
        }
    }

    pub fn mib(self) -> f64 {
        self.memory as f64 / f64::from(1 << 20)
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map([
            ("seconds", self.elapsed.as_secs_f64()),
            ("cpu_seconds", self.cpu.as_secs_f64()),
            ("memory_mib", self.mib()),
        ])
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [elapsed, cpu] = [self.elapsed, self.cpu].map(|time| time.as_secs_f64());
        write!(f, "{elapsed:.3} s, {cpu:.3} s of CPU time and {:.1} MiB of memory", self.mib())
    }
}

impl Failure {
    pub fn not_graded(why: impl Into<String>) -> Self {
        Self { verdict: Verdict::NotGraded, reason: why.into() }
    }

    pub(super) fn cannot_start(program: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self { verdict: Verdict::CannotStart, reason: format!("cannot start `{program}`: {why}") }
    }
}

impl Outcome {
    /// How the run went wrong, whatever it printed.
    pub fn failure(&self) -> Option<Failure> {
        let verdict = match self.ending {
            Ending::Success => return None,
            Ending::Code(_) | Ending::Signal(_) => Verdict::Crash,
            Ending::Timeout(_) => Verdict::Timeout,
            Ending::Memory(_) => Verdict::Memory,
            Ending::TooMuchOutput => Verdict::TooMuchOutput,
            Ending::NoOutputFile(_) => Verdict::WrongAnswer,
        };
        Some(Failure { verdict, reason: format!("the program {}", self.ending) })
    }

    /// Did the program write `text` near the end of its stderr?
    pub(super) fn says(&self, text: impl AsRef<[u8]>) -> bool {
        memchr::memmem::find(&self.stderr, text.as_ref()).is_some()
    }

    /// The last line on stderr, if there is one, to follow a sentence. The lines of a Java stack
    /// trace are passed over, since they come after what went wrong.
    pub fn last_stderr_line(&self) -> String {
        let mut lines = self.stderr.trim_ascii().rsplit(|&byte| byte == b'\n');
        let line = lines.find(|line| !line.starts_with(b"\t")).filter(|line| !line.is_empty());
        line.map_or_else(String::new, |line| format!(": {}", escape_start(line, 200)))
    }
}

/// What the program did, to follow its name.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Success => f.write_str("ended well"),
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal(signal) => write!(f, "was killed by {}", signals::name(*signal)),
            Self::Timeout(limit) => write!(f, "did not end within {limit:?}"),
            Self::Memory(limit) => write!(f, "took more than {} MiB of memory", limit >> 20),
            Self::TooMuchOutput => f.write_str("printed too much"),
            Self::NoOutputFile(name) => write!(f, "did not write the file {name}"),
        }
    }
}
