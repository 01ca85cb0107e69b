//! From a source to the command that runs it. Nothing is written in the user's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use super::command_line::CommandLine;
use super::java;
use super::language::{Language, Shebang};
use super::outcome::{Ending, Failure, Outcome, RunError, Verdict};
use super::process::{Keep, RunLimits};
use super::program::{Conditions, ONLINE_JUDGE};
use super::source::{Source, read_text};
use crate::os::child::{self, Child, STACK};
use crate::text::{escape, escape_name};

/// A source file can make a compiler loop, or read `/dev/zero`.
const TOOL_LIMITS: RunLimits<'_> = RunLimits {
    timeout: Duration::from_secs(60),
    memory: 2 << 30,
    output: 1 << 20,
    output_file: None,
    stderr: Keep::Start,
};

/// A program is built under the first that takes it. Right programs name a variable `size`, which
/// C++17 took, or call `gets`, which C++14 dropped.
const CPP_STANDARDS: [&str; 4] = ["-std=gnu++17", "-std=gnu++14", "-std=gnu++11", "-std=gnu++20"];

/// How many lines of a compiler's messages are shown.
const MESSAGE_LINES: usize = 12;

/// The build of one source.
pub(super) struct Build<'a> {
    pub source: &'a Source,
    pub conditions: &'a Conditions,
    /// An empty folder for all that is made.
    pub out: &'a Path,
}

impl Build<'_> {
    pub fn command(&self) -> Result<CommandLine, RunError> {
        let (language, files) = self.source.entries()?;
        // A FIFO would never end, and a link may lead nowhere.
        if let Some(file) = files.iter().find(|file| !self.source.folder.join(file).is_file()) {
            return Err(
                self.cannot_start(format_args!("{} is not a regular file", escape_name(file)))
            );
        }
        CommandLine::new(match language {
            Language::C | Language::Cpp => self.c_or_cpp(&files)?,
            Language::Rust => self.rust(files[0])?,
            Language::Java => java::build(self, &files)?,
            _ => self.script(language, files[0])?,
        })
    }

    fn c_or_cpp(&self, files: &[&Path]) -> Result<Vec<OsString>, RunError> {
        let is_c = |file: &&Path| Language::of_name(file) == Some(Language::C);
        // `.C` is C++ to a compiler, but on Windows it is how some people spell `.c`.
        let may_be_c =
            |file: &&Path| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("c"));
        let as_cpp = CPP_STANDARDS.into_iter().filter(|_| !files.iter().all(is_c)).map(Some);
        let standards = as_cpp.chain(files.iter().all(may_be_c).then_some(None));
        let folders = BTreeSet::from_iter(self.source.files.iter().filter_map(|it| it.parent()));

        let mut first_error = None;
        for standard in standards {
            let compilers =
                if standard.is_some() { ["g++", "clang++", "c++"] } else { ["gcc", "clang", "cc"] };
            let mut command = Command::new(self.find(&compilers)?);
            command.args(["-O2", "-w"]).args(standard).args(stack_flag(false));
            command.args(self.conditions.is_online().then(|| format!("-D{ONLINE_JUDGE}")));
            for folder in &folders {
                command.arg("-iquote").arg(as_argument(folder));
            }
            for file in files {
                let language = if is_c(file) || standard.is_none() { "c" } else { "c++" };
                command.args(["-x", language]).arg(self.in_utf8(file)?);
            }
            // In this locale its messages are the English and ASCII that reports pick a line from.
            command.arg("-o").arg(self.executable()).arg("-lm").env("LC_ALL", "C");
            let outcome = self.compile(command, &self.source.folder)?;
            match outcome.ending {
                Ending::Success => return Ok(vec![self.executable().into()]),
                Ending::Code(_) => _ = first_error.get_or_insert(outcome),
                _ => return Err(self.rejection(&outcome)),
            }
        }
        Err(self.rejection(&first_error.expect("a standard was tried")))
    }

    fn rust(&self, file: &Path) -> Result<Vec<OsString>, RunError> {
        let rustc = self.find(&["rustc"])?;
        let target = if cfg!(windows) { ask(&rustc, &["--print", "cfg"]) } else { Ok(None) };
        let is_msvc = target.map_err(|it| self.io(it))?.is_some_and(|it| it.contains("\"msvc\""));
        let mut command = Command::new(rustc);
        command.args(["-O", "--edition=2021", "--crate-name=main", "-Awarnings"]);
        command.args(stack_flag(is_msvc).map(|flag| format!("-Clink-arg={flag}")));
        command.arg(self.in_utf8(file)?).arg("-o").arg(self.executable());
        match self.compile(command, &self.source.folder)? {
            Outcome { ending: Ending::Success, .. } => Ok(vec![self.executable().into()]),
            outcome => Err(self.rejection(&outcome)),
        }
    }

    fn script(&self, language: Language, file: &Path) -> Result<Vec<OsString>, RunError> {
        let mut path = path::absolute(self.source.folder.join(self.in_utf8(file)?))
            .map_err(|it| self.io(it))?;
        let shebang = Shebang::of(&path);
        let mut names = Vec::from_iter(shebang.iter().flat_map(|it| [&it.interpreter, it.name()]));
        let name = names.last().copied().or((language == Language::Python).then_some("python3"));
        let Some(name) = name else {
            let why = format!("{} has no #! line to name its interpreter", escape_name(file));
            return Err(Failure::not_graded(why).into());
        };
        // Any Python 3 will do. On Windows `python3` is often a stub that opens the store.
        if name == "python" || name.starts_with("python3") {
            names.extend(cfg!(windows).then_some("py").into_iter().chain(["python3", "python"]));
        }
        let is_python = name.starts_with("py");
        let find =
            |name: &&str| if is_python { python(name).transpose() } else { on_path(name).map(Ok) };
        let found = names.iter().find_map(find).ok_or_else(|| self.lacks(name))?;
        let mut words = vec![found.map_err(|cause| self.io(cause))?.into()];
        // `-B` writes no `__pycache__`.
        words.extend(is_python.then(|| "-B".into()));
        words.extend(shebang.into_iter().flat_map(|it| it.arguments).map(OsString::from));
        // Python imports from beside the script, where a classmate's file may be named `queue.py`.
        if self.source.shares_folder {
            let copy = self.out.join("main").with_extension(path.extension().unwrap_or_default());
            fs::copy(&path, &copy).map_err(|cause| self.io(cause))?;
            path = copy;
        }
        words.push(path.into());
        Ok(words)
    }

    fn executable(&self) -> PathBuf {
        self.out.join("main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// The first of `names` that is on `PATH`.
    pub fn find(&self, names: &[&str]) -> Result<PathBuf, RunError> {
        names.iter().find_map(|name| on_path(name)).ok_or_else(|| self.lacks(names[0]))
    }

    /// Runs a compiler in `folder`, so that its messages name the files as their author does.
    pub fn compile(&self, mut command: Command, folder: &Path) -> Result<Outcome, RunError> {
        // A compiler that is killed leaves its temporary files, so they go in the build's folder.
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.out);
        command.envs(self.conditions.environment());
        command.current_dir(Path::new(".").join(folder));
        run_tool(command).map_err(|cause| self.blame("its compiler", cause))
    }

    /// The path of `file` for a tool that runs in the source's folder. Notepad and Visual Studio may
    /// save UTF-16, which no such tool reads, and then it is the path of a copy in UTF-8.
    fn in_utf8(&self, file: &Path) -> Result<PathBuf, RunError> {
        let path = self.source.folder.join(file);
        let mut start = Vec::new();
        let read = File::open(&path).and_then(|it| it.take(2).read_to_end(&mut start));
        read.map_err(|cause| self.blame(escape_name(file), cause))?;
        if !matches!(start[..], [0xff, 0xfe] | [0xfe, 0xff]) {
            return Ok(as_argument(file));
        }
        let copy = self.out.join("utf8").join(file);
        let text = read_text(&path).map_err(|cause| self.cannot_start(cause))?;
        let made = fs::create_dir_all(copy.parent().unwrap_or(self.out));
        made.and_then(|()| fs::write(&copy, text)).map_err(|cause| self.io(cause))?;
        Ok(copy)
    }

    /// The error for `what` the program needs, which cannot be read or run.
    fn blame(&self, what: impl Display, cause: io::Error) -> RunError {
        match child::is_unrunnable(&cause) {
            true => self.cannot_start(format_args!("{what}: {cause}")),
            false => self.io(cause),
        }
    }

    /// The error for a compiler's failed `outcome`.
    pub fn rejection(&self, outcome: &Outcome) -> RunError {
        /// The size of a compiled Rust program.
        const ROOM: u64 = 4 << 20;
        // On a full disk or under `ulimit -f` a compiler fails too, and the source is not to blame.
        let room = self.out.join("room");
        let filled =
            File::create(&room).and_then(|mut it| io::copy(&mut io::repeat(0).take(ROOM), &mut it));
        if let Err(cause) = filled.and_then(|_| fs::remove_file(room)) {
            return self.io(cause);
        }
        if !matches!(outcome.ending, Ending::Code(_)) || outcome.stderr.is_empty() {
            return self.compile_error(&format!("the compiler {}", outcome.ending));
        }
        let lines = outcome.stderr.trim_ascii().split(|&byte| byte == b'\n');
        let show = |line: &[u8]| escape(line.trim_ascii_end()).replace("\\t", " ");
        self.compile_error(&Vec::from_iter(lines.take(MESSAGE_LINES).map(show)).join("\n"))
    }

    pub fn compile_error(&self, messages: &str) -> RunError {
        let reason = format!("`{}` does not compile:\n{messages}", self.source.name);
        Failure { verdict: Verdict::CompileError, reason }.into()
    }

    pub fn cannot_start(&self, why: impl Display) -> RunError {
        Failure::cannot_start(&self.source.name, why).into()
    }

    fn lacks(&self, tool: &str) -> RunError {
        self.cannot_start(format_args!("it needs {}, which is not on PATH", escape_name(tool)))
    }

    pub fn io(&self, cause: io::Error) -> RunError {
        RunError::io(&self.source.name, &cause)
    }
}

/// `./` keeps a name that starts with `-` or `@` from being an option.
fn as_argument(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

fn on_path(name: &str) -> Option<PathBuf> {
    path::absolute(which::which(name).ok()?).ok()
}

/// The Python that `name` starts in the user's folder, if it starts one. What is on `PATH` may be
/// a script, as of pyenv, which chooses by the folder and takes longer than a small program.
fn python(name: &str) -> io::Result<Option<PathBuf>> {
    const PRINT_ITS_PATH: &str =
        "import os, sys; os.write(1, getattr(os, 'fsencode', str)(sys.executable))";
    static FOUND: Mutex<BTreeMap<String, Option<PathBuf>>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().expect("no thread panics");
    if !found.contains_key(name)
        && let Some(named) = on_path(name)
    {
        let told = ask(&named, &["-c", PRINT_ITS_PATH])?.map(PathBuf::from);
        found.insert(name.to_owned(), told.map(|told| if told.is_file() { told } else { named }));
    }
    Ok(found.get(name).cloned().flatten())
}

/// What `tool` prints, if it runs and ends well.
fn ask(tool: &Path, arguments: &[&str]) -> io::Result<Option<String>> {
    let mut command = Command::new(tool);
    command.args(arguments);
    match run_tool(command) {
        Ok(Outcome { ending: Ending::Success, stdout, .. }) => {
            Ok(Some(String::from_utf8_lossy(&stdout).into_owned()))
        }
        Err(cause) if !child::is_unrunnable(&cause) => Err(cause),
        _ => Ok(None),
    }
}

fn run_tool(command: Command) -> io::Result<Outcome> {
    TOOL_LIMITS.attend(Child::spawn(command, child::file_of(io::empty())?, None)?)
}

/// What asks the linker for the stack, on the systems where a parent cannot give it.
pub(super) fn stack_flag(is_msvc: bool) -> Option<String> {
    if is_msvc {
        Some(format!("/STACK:{STACK}"))
    } else if cfg!(windows) {
        Some(format!("-Wl,--stack,{STACK}"))
    } else {
        cfg!(target_vendor = "apple").then(|| format!("-Wl,-stack_size,{STACK:#x}"))
    }
}
