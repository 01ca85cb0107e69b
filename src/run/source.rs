//! A program that is given as source: one file, or the files in a student's folder.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;

use super::language::Language;
use super::outcome::Failure;
use crate::os::temporary::Temporary;
use crate::text::{escape_name, some_of};

#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// The path of its file or its folder as the user knows it, safe to print.
    pub name: String,
    /// The last part of that path, without a file's extension.
    pub student: String,
    pub folder: PathBuf,
    /// Its files of any kind, by their paths in `folder`.
    pub files: Vec<PathBuf>,
    /// Are the other files in `folder` other people's? Then it must not import them.
    pub shares_folder: bool,
    /// The zip that it came from, and the folder which that is unpacked in.
    pub zip: Option<Arc<(PathBuf, Temporary)>>,
}

impl Source {
    /// The source that a command of the one word `path` is, unless the system can run that itself.
    pub(super) fn named(path: &Path) -> Option<Self> {
        Language::of(path).filter(|&language| language != Language::Unknown)?;
        let source = Self {
            name: escape_name(path),
            student: escape_name(path.file_stem()?),
            folder: path.parent()?.to_owned(),
            files: vec![path.file_name()?.into()],
            shares_folder: false,
            zip: None,
        };
        (path.is_file() && !is_executable(path)).then_some(source)
    }

    /// Its language and the files that a compiler or an interpreter is given, or why it is not
    /// graded. For Rust and scripts that is one file, which leads to the others.
    pub(super) fn entries(&self) -> Result<(Language, Vec<&Path>), Failure> {
        let (language, code) = self.code()?;
        let entries = match language {
            Language::Java => code,
            Language::C | Language::Cpp => self.roots(&code),
            _ => vec![self.main_file(&code)?],
        };
        Ok((language, entries))
    }

    /// Its language and all its files in that language.
    fn code(&self) -> Result<(Language, Vec<&Path>), Failure> {
        let all = self.files.iter().map(PathBuf::as_path);
        let language_of = |file| Some((Language::of(&self.folder.join(file))?, file));
        let mut code: Vec<_> = all.clone().filter_map(language_of).collect();
        // A script beside a program builds it or tests it, and a `.d` there is made by `make`.
        let is_main = |&(language, file): &(Language, &Path)| {
            language != Language::Script && file.extension().is_none_or(|it| it != "d")
        };
        if code.iter().any(is_main) {
            code.retain(is_main);
        }
        let files = || code.iter().map(|&(_, file)| file);
        let why = match code[..] {
            [] if self.files.is_empty() => "the folder is empty".to_owned(),
            [] => format!("the folder has no program, only {}", listed(all)),
            [(first, _), ..] if code.iter().any(|&(other, _)| !other.goes_with(first)) => {
                format!("the folder has programs in several languages: {}", listed(files()))
            }
            [(Language::Unknown, _), ..] => {
                format!("canter does not know the language of {}", listed(files()))
            }
            [(language, _), ..] => return Ok((language, files().collect())),
        };
        Err(Failure::not_graded(why))
    }

    /// For each of its files, is it neither built nor included? If it is not graded, the reason
    /// names the files, and this tells of none.
    pub fn unused(&self) -> Vec<bool> {
        let Ok((_, entries)) = self.entries() else { return Vec::new() };
        let used = self.with_includes(&entries);
        let is_unused =
            |file| !self.folder.join(file).canonicalize().is_ok_and(|it| used.contains(&it));
        self.files.iter().map(is_unused).collect()
    }

    /// Those of `code` that no other includes or imports.
    fn roots<'a>(&self, code: &[&'a Path]) -> Vec<&'a Path> {
        let mut roots = code.to_vec();
        for &user in code {
            for used in includes(&self.folder.join(user)) {
                roots.retain(|&root| root == user || root.file_name() != used.file_name());
            }
        }
        roots
    }

    /// The one of `code` that is run, or that leads to the others.
    fn main_file<'a>(&self, code: &[&'a Path]) -> Result<&'a Path, Failure> {
        let mut mains = code.to_vec();
        mains.retain(|file| file.file_stem().is_some_and(|it| it == "main"));
        if mains.is_empty() {
            mains = self.roots(code);
        }
        match (code, &mains[..]) {
            ([main], _) | (_, [main]) => Ok(main),
            _ => Err(Failure::not_graded(format!(
                "it is not clear which file to run, and none is named main: {}",
                listed(code.iter().copied())
            ))),
        }
    }

    /// Every file on the user's disk that it consists of.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        match &self.zip {
            Some(zip) => vec![zip.0.clone()],
            None => Vec::from_iter(
                self.with_includes(&Vec::from_iter(self.files.iter().map(PathBuf::as_path))),
            ),
        }
    }

    /// The full paths of `files`, and of all that they include or import.
    fn with_includes(&self, files: &[&Path]) -> BTreeSet<PathBuf> {
        let mut waiting: Vec<_> = files.iter().map(|file| self.folder.join(file)).collect();
        let mut found = BTreeSet::new();
        while let Some(path) = waiting.pop() {
            let Some(path) = path.canonicalize().ok().filter(|it| !found.contains(it)) else {
                continue;
            };
            for name in includes(&path) {
                let own = self.files.iter().filter(|file| file.ends_with(&name));
                waiting.extend(own.map(|file| self.folder.join(file)));
                waiting.push(path.with_file_name(name));
            }
            found.insert(path);
        }
        found
    }
}

/// The names of the files that the one at `path` may include or import.
fn includes(path: &Path) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for line in read_text(path).unwrap_or_default().lines() {
        let words = line.split([' ', '\t', '#', '"', '<', '>', ';', ',']);
        match &Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
            ["include", name, ..] => names.push(name.into()),
            ["mod", name, ..] | ["pub", "mod", name, ..] => names.push(format!("{name}.rs").into()),
            ["import" | "from", rest @ ..] => {
                let modules = rest.iter().flat_map(|word| word.split('.')).chain(["__init__"]);
                names.extend(modules.map(|name| format!("{name}.py").into()));
            }
            _ => {}
        }
    }
    names
}

/// The text of a source file. Comments in another encoding than UTF-8 come out garbled, but there.
pub(super) fn read_text(path: &Path) -> io::Result<String> {
    /// Judges take far less. A student's folder may also hold a video.
    const LONGEST: u64 = 4 << 20;
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() <= LONGEST) {
        return Err(io::Error::other(format!("it is not a file of up to {} MiB", LONGEST >> 20)));
    }
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(File::open(path)?).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

/// Can the system run `path`? The permission alone does not tell: on a Windows drive or a memory
/// stick every file has it.
fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    cfg!(unix)
        && which::which(Path::new(".").join(path)).is_ok()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, [b'#', b'!', ..] | b"\x7fELF")
}

fn listed<'a>(files: impl Iterator<Item = &'a Path>) -> String {
    some_of(files.map(escape_name))
}
