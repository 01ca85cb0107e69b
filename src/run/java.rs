//! Building Java, whose files must be named for their classes. A school's system names them for
//! the student.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use memchr::memmem;
use walkdir::WalkDir;

use super::build::Build;
use super::outcome::{Ending, Failure, Outcome, RunError};
use super::program::{Conditions, ONLINE_JUDGE};
use super::source::read_text;
use crate::os::child::STACK;
use crate::text::{escape, some_of};

/// What Java prints when a program needs more than its heap.
pub(super) const OUT_OF_HEAP: &str = "java.lang.OutOfMemoryError: Java heap space";

/// Compiles the files of `code`, and gives the words of the command that runs them.
pub(super) fn build(build: &Build<'_>, code: &[&Path]) -> Result<Vec<OsString>, RunError> {
    let javac = build.find(&["javac"])?;
    let java = build.find(&["java"])?;

    // Each copy has a folder of its own, since two may start with one name.
    let mut copies = Vec::new();
    for (number, file) in (1..).zip(code) {
        let text =
            read_text(&build.source.folder.join(file)).map_err(|it| build.cannot_start(it))?;
        let stem = file.file_stem().and_then(|it| it.to_str()).filter(|it| is_identifier(it));
        // A wrong guess costs only a second run of javac.
        let class = stem.filter(|stem| text.contains(&format!("class {stem}"))).unwrap_or("Main");
        let folder = PathBuf::from(number.to_string());
        let copy = folder.join(format!("{class}.java"));
        let made = fs::create_dir(build.out.join(folder));
        made.and_then(|()| fs::write(build.out.join(&copy), text)).map_err(|it| build.io(it))?;
        copies.push(copy);
    }

    let mut renamed = vec![false; copies.len()];
    loop {
        let mut command = Command::new(&javac);
        // Without `UsePerfData`, Java leaves a file in /tmp each time that it is killed.
        command.args(["-J-XX:-UsePerfData", "-J-Duser.language=en", "-nowarn"]);
        // javac ends too soon to gain from Java's optimising compiler, which only costs it time.
        command.arg("-J-XX:TieredStopAtLevel=1");
        command.args(["-encoding", "UTF-8", "-d", "."]).args(&copies);
        let outcome = build.compile(command, build.out)?;
        if outcome.ending == Ending::Success {
            break;
        }
        let messages = String::from_utf8_lossy(&outcome.stderr);
        let mut has_renamed = false;
        for (copy, renamed) in copies.iter_mut().zip(&mut renamed).filter(|(_, done)| !**done) {
            let Some(right) = right_name(copy, &messages) else { continue };
            fs::rename(build.out.join(&copy), build.out.join(&right)).map_err(|it| build.io(it))?;
            *copy = right;
            *renamed = true;
            has_renamed = true;
        }
        if !has_renamed {
            // The author knows the files by their own names.
            let named =
                copies.iter().zip(code).fold(messages.into_owned(), |text, (copy, file)| {
                    text.replace(&*copy.to_string_lossy(), &file.to_string_lossy())
                });
            return Err(build.rejection(&Outcome { stderr: named.into(), ..outcome }));
        }
    }

    let mut words = vec![java.into()];
    words.extend(flags(build.conditions).into_iter().map(OsString::from));
    words.extend(["-cp".into(), build.out.into(), main_class(build, &copies)?.into()]);
    Ok(words)
}

/// The path that javac's `messages` ask for in place of `copy`.
fn right_name(copy: &Path, messages: &str) -> Option<PathBuf> {
    let mut about_it = messages.lines().filter(|line| line.starts_with(&*copy.to_string_lossy()));
    let (_, name) = about_it.find_map(|it| it.split_once("should be declared in a file named "))?;
    is_identifier(name.strip_suffix(".java")?).then(|| copy.with_file_name(name))
}

fn is_identifier(word: &str) -> bool {
    word.chars().all(|it| it.is_alphanumeric() || it == '_' || it == '$')
}

fn flags(conditions: &Conditions) -> Vec<String> {
    // A short trace leaves the exception's name within the end of stderr that is kept.
    let fixed = ["-XX:MaxJavaStackTraceDepth=8", "-XX:-UsePerfData", "-XX:+UseSerialGC"];
    let mut flags = Vec::from(fixed.map(str::to_owned));
    flags.push(format!("-Xss{}m", STACK >> 20));
    flags.extend(conditions.is_online().then(|| format!("-D{ONLINE_JUDGE}=true")));
    // Java collects garbage only when its heap is full, and by default sizes that for the machine.
    // This heap starts small, and grows towards the limit only for what is still in use.
    if let Some(kib) = conditions.memory.map(|bytes| bytes >> 10) {
        flags.extend(
            [("mx", 1), ("ms", 4), ("mn", 8)].map(|(it, part)| format!("-X{it}{}k", kib / part)),
        );
    }
    flags
}

/// The full name of the class to run. Of several with a main method, it is one that has a file of
/// its own among `copies`, and then `Main`.
fn main_class(build: &Build<'_>, copies: &[PathBuf]) -> Result<String, RunError> {
    /// How a class file spells the method's name, after its length, and its type.
    const MAIN: [&[u8]; 2] = [b"\0\x04main", b"([Ljava/lang/String;)V"];
    let has_main = |path: &PathBuf| {
        fs::read(path).is_ok_and(|class| MAIN.iter().all(|it| memmem::find(&class, it).is_some()))
    };
    let files = WalkDir::new(build.out).sort_by_file_name().into_iter().flatten();
    let mut classes: Vec<_> = files.map(|it| it.into_path()).filter(has_main).collect();
    let rank = |class: &PathBuf| {
        let stem = class.file_stem();
        (copies.iter().any(|copy| copy.file_stem() == stem), stem == Some("Main".as_ref()))
    };
    let best = classes.iter().map(rank).max();
    classes.retain(|class| Some(rank(class)) == best);

    let name = |class: &PathBuf| {
        let path = class.strip_prefix(build.out).unwrap_or(class).with_extension("");
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, ".")
    };
    match &classes[..] {
        [] => Err(build.compile_error("no class has a main method")),
        [class, others @ ..] if others.is_empty() || copies.len() == 1 => Ok(name(class)),
        _ => {
            let names = some_of(classes.iter().map(|class| escape(name(class).as_bytes())));
            let why =
                format!("it is not clear which class to run, and none is named Main: {names}");
            Err(Failure::not_graded(why).into())
        }
    }
}
