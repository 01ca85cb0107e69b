//! The programs of a class, in a folder or a zip as a school's system exports it.
//!
//! Each subfolder at the top is one student's, and so is each file there that is a program.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::listing::{Entry, Kind, Listing, Meter, is_archive};
use super::names::{Name, Part, natural};
use super::report::Note;
use crate::os::file::is_device_name;
use crate::os::temporary::Temporary;
use crate::run::{Conditions, Language, Program, Source};
use crate::text::{escape_name, some_of};

#[derive(Default)]
pub(crate) struct Class {
    pub programs: Vec<Program>,
    /// One for each file that is passed over.
    pub notes: Vec<Note>,
}

/// The folder that holds the submissions.
struct Top {
    /// As the user knows it, with a `/` at its end. It is safe to print.
    name: String,
    folder: PathBuf,
    /// See [`Source::zip`].
    zip: Option<Arc<(PathBuf, Temporary)>>,
}

impl Class {
    /// The programs that a user gave as `values`: each a command, a source file, a folder or a zip.
    /// File names that are not UTF-8 are shown in the encoding `names`.
    pub fn new(
        values: &[impl AsRef<OsStr>],
        conditions: &Conditions,
        names: Option<&'static Encoding>,
    ) -> Result<Self> {
        let mut class = Self::default();
        for path in values.iter().map(Path::new) {
            if path.is_dir() || is_archive(path) {
                let name = escape_name(path);
                let sources = class.read(path, &name, names);
                let sources =
                    sources.with_context(|| format!("cannot read the programs in {name}"))?;
                class
                    .programs
                    .extend(sources.into_iter().map(|it| Program::of_source(it, conditions)));
            } else {
                class.programs.push(Program::from_words(&[path], conditions)?);
            }
        }
        Ok(class)
    }

    /// The submissions in the folder or the zip at `path`, which is shown as `name`.
    fn read(
        &mut self,
        path: &Path,
        name: &str,
        names: Option<&'static Encoding>,
    ) -> Result<Vec<Source>> {
        let first_note = self.notes.len();
        let name = format!("{}/", name.trim_end_matches(std::path::is_separator));
        let mut top = Top { name, folder: path.to_owned(), zip: None };
        let Listing(mut entries) = match path.is_dir() {
            true => Listing::of_folder(path, names)?,
            false => Listing::of_zip(File::open(path)?, names)?,
        };
        entries.retain(|entry| self.admits(&top, entry));
        if !path.is_dir() {
            let unpacked = unpack(&entries)?;
            top.folder = unpacked.path().to_owned();
            top.zip = Some(Arc::new((path.to_owned(), unpacked)));
            top.enter_lone_folder(&mut entries);
        }

        let mut by_student = BTreeMap::<_, Vec<_>>::new();
        for entry in &entries {
            let first = first_part(&entry.name);
            by_student.entry((natural(first), first)).or_default().push(entry);
        }
        let sources = Vec::from_iter(by_student.values().filter_map(|own| self.source(&top, own)));
        let others = some_of(self.notes[first_note..].iter().map(|note| &note.file));
        ensure!(!sources.is_empty() || others.is_empty(), "it has no program, only {others}");
        ensure!(!sources.is_empty(), "it is empty");
        Ok(sources)
    }

    /// Is `entry` neither hidden nor out of bounds? If it is, it gets a note.
    fn admits(&mut self, top: &Top, entry: &Entry) -> bool {
        let is_plain_name = |part: &str| {
            matches!(Vec::from_iter(Path::new(part).components())[..], [Component::Normal(_)])
                && !is_device_name(Path::new(part))
        };
        let parts = Vec::from_iter(entry.name.split('/'));
        let (name, why) = match parts.iter().position(|part| part.starts_with('.')) {
            _ if !entry.text.split('/').all(is_plain_name) => {
                (entry.name.clone(), "its path leads out of the zip, so it is not read")
            }
            Some(hidden) => (parts[..=hidden].join("/"), "hidden, so it is not read"),
            None => return true,
        };
        let note = Note::passed_over(&format!("{}{name}", top.name), why);
        // A hidden folder gets one note for all that is in it.
        if self.notes.last() != Some(&note) {
            self.notes.push(note);
        }
        false
    }

    /// The submission that consists of the entries `own`, which have one name at the top.
    fn source(&mut self, top: &Top, own: &[&Entry]) -> Option<Source> {
        let entry = own[0];
        let first = first_part(&entry.name);
        let mut source = Source {
            name: format!("{}{first}", top.name),
            student: first.to_owned(),
            folder: top.folder.clone(),
            files: vec![entry.path.clone()],
            shares_folder: !is_in_folder(entry),
            zip: top.zip.clone(),
        };
        if source.shares_folder {
            let why = match entry.kind {
                _ if Language::of(&top.folder.join(&entry.path)).is_some() => {
                    source.student = first.rsplit_once('.').map_or(first, |it| it.0).to_owned();
                    return Some(source);
                }
                Kind::Special(why) => why,
                _ if Name::new(&entry.text).part == Part::Archive => {
                    "an archive is not opened; unpack it into a subfolder to grade it"
                }
                _ => "not a program, so it has no row",
            };
            self.notes.push(Note::passed_over(&source.name, why));
            return None;
        }

        source.folder.extend(entry.path.iter().take(1));
        let files = || own.iter().filter(|entry| !matches!(entry.kind, Kind::Folder));
        source.files = files().map(|entry| without_first_part(&entry.path)).collect();
        for (entry, _) in files().zip(source.unused()).filter(|&(_, is_unused)| is_unused) {
            let name = format!("{}{}", top.name, entry.name);
            self.notes.push(Note::passed_over(&name, "not part of the program in its folder"));
        }
        Some(source)
    }
}

impl Top {
    /// If all `entries` lie in one folder, makes that the top.
    fn enter_lone_folder(&mut self, entries: &mut Vec<Entry>) {
        let Some(entry) = entries.first() else { return };
        let prefix = format!("{}/", first_part(&entry.name));
        let is_inside =
            |it: &Entry| is_in_folder(it) && format!("{}/", it.name).starts_with(&prefix);
        if entries.iter().all(is_inside) {
            self.name += &prefix;
            self.folder.extend(entry.path.iter().take(1));
            entries.retain(|entry| entry.name.starts_with(&prefix));
            for entry in entries {
                entry.name.drain(..prefix.len());
                entry.path = without_first_part(&entry.path);
            }
        }
    }
}

/// Writes the files of a zip in a new folder. It makes no link and replaces no file, so paths of
/// plain names stay inside.
fn unpack(entries: &[Entry]) -> Result<Temporary> {
    let folder = Temporary::folder().context("cannot make a temporary folder")?;
    let mut meter = Meter::default();
    for entry in entries {
        let Kind::File(location) = &entry.kind else { continue };
        let written =
            location.read(|bytes| meter.copy(bytes, &mut folder.create_inside(&entry.path)?));
        written.with_context(|| entry.name.clone())?;
    }
    Ok(folder)
}

/// Is `entry` a folder at the top, or in one?
fn is_in_folder(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Folder) || entry.name.contains('/')
}

fn first_part(name: &str) -> &str {
    name.split_once('/').map_or(name, |(first, _)| first)
}

fn without_first_part(path: &Path) -> PathBuf {
    path.iter().skip(1).collect()
}
