//! The tests in a folder or a zip. Each file is measured against the limits at once, and is streamed
//! again whenever it is needed.

use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::listing::{Entry, Kind, Listing, Location, Meter};
use super::package;
use super::pair::pair;
use super::report::Note;
use crate::batch::Input;
use crate::input::{Stream, decode};
use crate::judge::limits::FILE_LIMIT;
use crate::problem::{Case, Format};
use crate::text::some_of;

/// A problem's test data.
pub(crate) struct Data {
    /// In the order in which people count them.
    pub(super) tests: Vec<DataTest>,
    /// One for each file that is passed over.
    pub(super) notes: Vec<Note>,
}

/// An input and its answers: none, one, or both a `.out` and a `.ans`.
pub(super) struct DataTest {
    pub input: DataFile,
    pub answers: Vec<DataFile>,
}

/// An input or an answer.
pub(super) struct DataFile {
    /// Its path below the data's root, with `/` between the parts, safe to print.
    pub name: String,
    /// Is its text the file's own bytes, and not compressed or in UTF-16?
    pub is_plain: bool,
    /// The bytes of its text.
    pub size: u64,
    location: Location,
}

impl Data {
    pub fn new(Listing(mut entries): Listing) -> Result<Self> {
        package::drop_own_parts(&mut entries);
        let mut notes = Vec::new();
        let mut files = Vec::new();
        for Entry { name, text, kind, .. } in entries {
            match kind {
                Kind::File(location) => files.push((name, text, location)),
                Kind::Folder => {}
                Kind::Special(why) => notes.push(Note::passed_over(&name, why)),
            }
        }
        let pairing = pair(files.iter().map(|(_, text, _)| text.as_str()));
        notes.extend(
            pairing.strays.iter().map(|&(file, why)| Note::passed_over(&files[file].0, why)),
        );
        ensure!(
            !pairing.tests.is_empty(),
            "it has no input: no file has a name such as `1.in`, `input1.txt` or `in/1.txt`{}{}",
            if notes.is_empty() { "" } else { "; it has " },
            some_of(notes.iter().map(|note| &note.file))
        );

        let mut meter = Meter::default();
        let mut measure = |file: usize| {
            let (name, _, location) = files[file].clone();
            let measured = with_text(&location, |text, is_plain| {
                Ok((meter.copy(text, &mut io::sink())?, is_plain))
            });
            let (size, is_plain) = measured.with_context(|| name.clone())?;
            Ok(DataFile { name, is_plain, size, location })
        };
        let tests = pairing.tests.into_iter().map(|(input, answers)| {
            let input = measure(input)?;
            let answers = answers.into_iter().map(&mut measure).collect::<Result<_>>()?;
            Ok(DataTest { input, answers })
        });
        Ok(Self { tests: tests.collect::<Result<_>>()?, notes })
    }

    /// The tests' files, if they lie in a directory.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.tests.iter().flat_map(|test| test.answers.iter().chain([&test.input]));
        files.filter_map(|file| match &file.location {
            Location::Disk(path) => Some(path.clone()),
            Location::Zip(..) => None,
        })
    }
}

impl DataFile {
    /// Lets `read` stream its text: UTF-8, unpacked if it is compressed.
    pub fn with_text<T>(&self, read: impl FnOnce(Stream<'_>) -> Result<T>) -> Result<T> {
        with_text(&self.location, |text, _| read(Box::new(text.take(self.size))))
    }

    /// Shows `visit` each case of an input in turn.
    pub fn for_each_case(&self, format: Format, visit: impl FnMut(&mut Case)) -> Result<()> {
        let name = self.name.as_bytes();
        self.with_text(|text| Ok(Input::open(name, text, Some(format))?.for_each_case(visit)?))
    }
}

/// Gives `read` the text at `location`, and whether that is the file's own bytes.
fn with_text<T>(
    location: &Location,
    read: impl FnOnce(Stream<'_>, bool) -> Result<T>,
) -> Result<T> {
    location.read(|bytes| {
        // Compressed bytes may go on for ever without giving any text.
        let (text, is_plain) = decode(Box::new(bytes.take(2 * FILE_LIMIT)))?;
        read(text, is_plain)
    })
}
