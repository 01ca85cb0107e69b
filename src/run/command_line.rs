//! A program and its arguments, as the user typed them. No shell reads them.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fmt, io};

use super::language::{Language, Shebang};
use super::outcome::{Ending, Failure, Outcome, RunError};
use crate::os::temporary::Temporary;
use crate::text::escape_name;

/// One word at least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CommandLine(Vec<OsString>);

impl CommandLine {
    /// The command of exactly these `words`.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, RunError> {
        let words: Vec<_> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
        if words.is_empty() { Err(RunError::Empty) } else { Ok(Self(words)) }
    }

    /// The command that `line` is, split into words as a shell would. The name of a file is one
    /// word, whatever is in it.
    pub fn parse(line: &OsStr) -> Result<Self, RunError> {
        let Some(line) = line.to_str().filter(|line| !Path::new(line).is_file()) else {
            return Self::new([line]);
        };
        // On Windows a backslash is part of a path. A NUL stands in for it, since no argument has one.
        let backslash = if cfg!(windows) { "\0" } else { "\\" };
        let words = shlex::split(&line.replace('\\', backslash));
        let words = words.ok_or_else(|| RunError::Quote(escape_name(line)))?;
        Self::new(words.iter().map(|word| word.replace(backslash, "\\")))
    }

    pub fn program(&self) -> &Path {
        Path::new(&self.0[0])
    }

    /// The word, if there is but one.
    pub fn lone_word(&self) -> Option<&Path> {
        if let [word] = &self.0[..] { Some(Path::new(word)) } else { None }
    }

    /// The same command with the path of its program in the first word, ready to run in any folder.
    pub fn resolved(&self) -> Result<Self, Failure> {
        let first = self.program();
        let is_name = first.file_name() == Some(first.as_os_str());
        let path = match which::which(first) {
            Ok(path) => path::absolute(path),
            // The system says why this will not run. Windows looks in the current folder too.
            Err(_) if !is_name || (cfg!(windows) && first.is_file()) => path::absolute(first),
            Err(_) => Err(io::Error::new(io::ErrorKind::NotFound, "it is not on PATH")),
        };
        let mut words = self.0.clone();
        words[0] = path.map_err(|cause| self.cannot_start(&cause))?.into();
        Ok(Self(words))
    }

    /// This command, with `input` for each argument that is `{}`.
    pub fn to_command(&self, input: Option<&Path>) -> Command {
        let mut command = Command::new(&self.0[0]);
        for word in &self.0[1..] {
            command.arg(input.filter(|_| word == "{}").map_or(word.as_os_str(), Path::as_os_str));
        }
        command
    }

    /// The same command for another folder: its relative paths are made absolute, but for `kept`.
    pub fn anchored(&self, kept: [&str; 2]) -> Self {
        let anchor = |word: &OsStr| {
            let path = Path::new(word);
            // A file may be yet to come, as in `logs/today`. A bare name then tells nothing.
            let is_path = path.exists() || path.parent().is_some_and(Path::is_dir);
            let is_kept = kept.iter().any(|name| path == Path::new(name));
            path::absolute(path).ok().filter(|_| is_path && !is_kept).map(OsString::from)
        };
        let anchor_value = |word: &OsStr| {
            let (name, value) = word.to_str()?.split_once('=')?;
            Some(OsString::from_iter([name.as_ref(), "=".as_ref(), &*anchor(value.as_ref())?]))
        };
        let mut words = self.0.clone();
        for (word, before) in words[1..].iter_mut().zip(&self.0) {
            // What follows these is a script's text or a module's name.
            if before != "-c" && before != "-m" {
                *word = anchor(word).or_else(|| anchor_value(word)).unwrap_or(word.clone());
            }
        }
        Self(words)
    }

    /// A folder for `command` to run in, with what [`anchored`](Self::anchored) cannot rewrite: a
    /// link for each name in `sh -c '…'`, but for `kept`, and Java's place for classes.
    #[cfg_attr(windows, expect(unused_variables))]
    pub fn new_folder(&self, kept: [&str; 2], command: &mut Command) -> io::Result<Temporary> {
        let home = env::current_dir()?;
        let folder = Temporary::folder()?;
        #[cfg(unix)]
        for path in self.mentions() {
            let first = path.components().find(|part| *part != path::Component::CurDir);
            if let Some(path::Component::Normal(name)) = first
                && !kept.iter().any(|kept| name == *kept)
                && home.join(name).exists()
            {
                // It fails only for a name that is mentioned twice.
                let _ = std::os::unix::fs::symlink(home.join(name), folder.path().join(name));
            }
        }
        if env::var_os("CLASSPATH").is_none() {
            command.env("CLASSPATH", home);
        }
        Ok(folder)
    }

    /// All that may be a path: each word, and each part of one, as in `sh -c './a <b'` or `--log=c`.
    fn mentions(&self) -> impl Iterator<Item = &Path> {
        let is_gap = |c: char| c.is_whitespace() || "=;&|<>()'\"".contains(c);
        let parts =
            self.0.iter().filter_map(|word| word.to_str()).flat_map(move |it| it.split(is_gap));
        self.0.iter().map(Path::new).chain(parts.map(Path::new))
    }

    /// The files that the command may run: those that it names, or that it finds by their names.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for name in self.mentions() {
            files.extend(which::which(name));
            files.push(name.to_owned());
            // As in `java Main` and `python3 -m mine`, also with the folder in another word.
            let Some(dotted) = name.to_str() else { continue };
            for folder in self.mentions().filter(|it| it.is_dir()).chain([Path::new(".")]) {
                let stem = folder.join(dotted.replace('.', "/"));
                files.extend(["class", "py"].map(|extension| stem.with_extension(extension)));
            }
        }
        files.retain(|file| file.is_file());
        files
    }

    /// What to do, if the command was written for a shell.
    pub fn shell_hint(&self) -> Option<String> {
        let words: Vec<_> = self.0.iter().map(escape_name).collect();
        let is_operator = |word: &String| {
            !word.contains(' ')
                && (word.starts_with(['&', '|', '<', '>'])
                    || word.starts_with("2>")
                    || word.ends_with(';'))
        };
        let is_script = words.iter().any(|word| word == "-c" || word == "-e");
        let needs_shell = words[0].contains('=') || (words.iter().any(is_operator) && !is_script);
        let line = words.join(" ");
        needs_shell.then(|| match cfg!(windows) {
            true => format!("no shell runs the command; for that, write cmd /c \"{line}\""),
            false => format!("no shell runs the command; for that, write sh -c {}", quote(&line)),
        })
    }

    /// The failure for a `cause` that the system gave, with a hint.
    pub fn cannot_start(&self, cause: &io::Error) -> Failure {
        let path = self.program();
        let name = escape_name(path);
        let hint = if let Some(hint) = self.shell_hint() {
            format!("; {hint}")
        } else if !path.is_file() {
            String::new()
        } else if Language::of(path) == Some(Language::Unknown) {
            "; canter does not know this language, so name its interpreter or compile it".to_owned()
        } else if is_script(path) && self.0.len() > 1 {
            "; a source file takes no arguments, so name its interpreter or compile it".to_owned()
        } else if cause.kind() == io::ErrorKind::NotFound && path.components().count() == 1 {
            format!("; write ./{name} for the file in this directory")
        } else {
            "; is it an executable, or a script with a right #! line?".to_owned()
        };
        Failure::cannot_start(name, format_args!("{cause}{hint}"))
    }

    /// The failure to start, if `outcome` is no crash of the user's program but a complaint about
    /// the command: by `python3` of a file that is not there, or by `g++` of `&&`.
    pub fn complaint(&self, outcome: &Outcome) -> Option<Failure> {
        if !matches!(outcome.ending, Ending::Code(_)) {
            return None;
        }
        let is_missing = |word: &&OsString| {
            let path = Path::new(word);
            is_script(path) && !path.exists() && outcome.says(word.as_encoded_bytes())
        };
        // Where the program does not name the operator, it may have failed of itself.
        let is_refused =
            |word: &OsString| ["&&", "||", "|"].iter().any(|it| word == it && outcome.says(it));
        // So ends `env`, or pyenv, when it lacks the interpreter that a `#!` line names.
        let shebang = Shebang::of(self.program()).filter(|_| outcome.ending == Ending::Code(127));
        let is_lacking = |it: &Shebang| outcome.says("env: ") && outcome.says(it.name());
        let why = if let Some(shebang) = shebang.filter(is_lacking) {
            format!("it needs {}, which is not on PATH", escape_name(shebang.name()))
        } else if self.0.iter().any(is_refused) {
            self.shell_hint()?
        } else if outcome.says("Could not find or load main class") {
            format!("no such class{}", outcome.last_stderr_line())
        } else {
            let word = self.0[1..].iter().find(is_missing)?;
            let hint = self.shell_hint().map(|hint| format!("; {hint}")).unwrap_or_default();
            format!("no such file: {}{hint}", escape_name(word))
        };
        Some(Failure::cannot_start(self, why))
    }
}

/// Is `path` named as a file that an interpreter or a compiler is given?
fn is_script(path: &Path) -> bool {
    Language::of_name(path).is_some()
        || path.extension().is_some_and(|it| it == "jar" || it == "class")
}

/// `word` as a shell would take it.
fn quote(word: &str) -> String {
    let is_plain = |c: char| {
        c.is_alphanumeric() || "%+,-./:=@_{}".contains(c) || (cfg!(windows) && "\\~".contains(c))
    };
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// As a shell would take it, and safe to print.
impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.0.iter().map(|it| quote(&escape_name(it))).collect();
        f.pad(&words.join(" "))
    }
}
