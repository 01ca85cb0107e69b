//! The tests in a directory or a zip. Each file is measured against the limits at once, and is
//! streamed again whenever it is needed.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zip::ZipArchive;

use super::names::{Name, is_litter, natural};
use super::note::Note;
use super::pair::pair;
use crate::batch::{Input, read_cases};
use crate::input::{Stream, decode};
use crate::judge::limits::{FILE_LIMIT, TOTAL_LIMIT};
use crate::problem::{Case, Format};
use crate::text::escape;

/// The most entries of any kind that are looked at.
const MOST_ENTRIES: usize = 50_000;

/// A problem's test data.
pub(crate) struct Data {
    /// In the order in which people count them.
    pub(super) tests: Vec<DataTest>,
    /// What could have held data, and is not read.
    pub(super) skipped: Vec<Note>,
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
    /// Is its text the file's own bytes?
    pub plain: bool,
    /// The bytes of its text.
    pub size: u64,
    location: Location,
}

#[derive(Clone)]
enum Location {
    Disk(PathBuf),
    /// A zip, and an entry's place in it. Clones of a zip share its bytes and its index.
    Zip(ZipArchive<Cursor<Arc<[u8]>>>, usize),
}

/// The files that have been found so far.
#[derive(Default)]
struct FoundFiles {
    files: Vec<(String, Location)>,
    skipped: Vec<Note>,
    entries: usize,
}

impl Data {
    /// Lists `root` and the folders below it. Links to files are followed, links to folders not.
    pub fn from_directory(root: &Path) -> Result<Self> {
        let mut listing = FoundFiles::default();
        let mut folders = vec![(root.to_owned(), String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            let context =
                || format!("cannot list {}", if prefix.is_empty() { "." } else { &prefix });
            for entry in fs::read_dir(&folder).with_context(context)? {
                let entry = entry.with_context(context)?;
                let name = prefix.clone() + &escape(entry.file_name().as_encoded_bytes());
                let path = entry.path();
                listing.count_entry()?;
                if is_litter(&name) {
                    continue;
                }
                if entry.file_type().with_context(context)?.is_dir() {
                    folders.push((path, name + "/"));
                } else if path.is_dir() {
                    listing.skipped.push(Note::new(&name, "a link to a folder is not followed"));
                } else {
                    listing.add(name, path.is_file().then_some(Location::Disk(path)));
                }
            }
        }
        listing.into_data()
    }

    /// The tests' files, if they lie in a directory.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.tests.iter().flat_map(|test| test.answers.iter().chain([&test.input]));
        files.filter_map(|file| match &file.location {
            Location::Disk(path) => Some(path.clone()),
            Location::Zip(..) => None,
        })
    }

    /// Lists a zip. Its names are only names: no file is made or opened by them.
    pub fn from_zip(stream: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        copy_up_to(TOTAL_LIMIT, stream, &mut bytes)?;
        let bytes = Arc::<[u8]>::from(bytes);
        // Asked first, since a zip that lies inside a tar would be found, and pass for the whole.
        if let Some((kind, advice)) = other_archive(&bytes) {
            bail!("it is {kind}, not a zip; {advice}, and audit the directory");
        }
        let zip = ZipArchive::new(Cursor::new(bytes.clone())).map_err(|_| {
            let advice = match bytes.starts_with(b"PK") {
                true => "it is cut short or damaged, so copy or download it again",
                false => "name the directory that holds the tests",
            };
            anyhow!("it is neither a directory nor a zip that can be read; {advice}")
        })?;
        ensure!(!zip.has_duplicate_names(), "two of its entries have the same name");
        let mut listing = FoundFiles::default();
        for index in 0..zip.len() {
            listing.count_entry()?;
            let entry = zip.by_index_data(index)?;
            // Zips made on Windows may have its separator.
            let slashed = |&byte| if byte == b'\\' { b'/' } else { byte };
            let name = escape(&entry.name_raw().iter().map(slashed).collect::<Vec<_>>());
            if !is_litter(&name) && !entry.is_dir() {
                listing.add(name, entry.is_file().then(|| Location::Zip(zip.clone(), index)));
            }
        }
        listing.into_data()
    }
}

impl FoundFiles {
    fn count_entry(&mut self) -> Result<()> {
        self.entries += 1;
        ensure!(self.entries <= MOST_ENTRIES, "it has more than {MOST_ENTRIES} entries");
        Ok(())
    }

    /// Only a regular file has a `location`.
    fn add(&mut self, name: String, location: Option<Location>) {
        match location {
            Some(location) => self.files.push((name, location)),
            None if Name::new(&name).looks_like_a_test() => {
                self.skipped.push(Note::new(&name, "not a regular file, so it is not read"));
            }
            None => {}
        }
    }

    fn into_data(self) -> Result<Data> {
        let Self { mut files, mut skipped, .. } = self;
        files.sort_by_cached_key(|(name, _)| (natural(name), name.clone()));
        let pairing = pair(files.iter().map(|(name, _)| name.as_str()));
        ensure!(
            !pairing.tests.is_empty(),
            "it has no input: no file has a name such as `1.in`, `input1.txt` or `in/1.txt`"
        );
        skipped.extend(pairing.strays.iter().map(|&(file, why)| Note::new(&files[file].0, why)));

        let mut total = 0;
        let mut measure = |file: usize| {
            let (name, location) = files[file].clone();
            let size_of = |text: Stream<'_>, plain| {
                Ok((copy_up_to(FILE_LIMIT, text, &mut io::sink())?, plain))
            };
            let (size, plain) = location.with_text(size_of).with_context(|| name.clone())?;
            total += size;
            ensure!(total <= TOTAL_LIMIT, "its files hold more than {} MiB", TOTAL_LIMIT >> 20);
            Ok(DataFile { name, plain, size, location })
        };
        let tests = pairing.tests.into_iter().map(|(input, answers)| {
            let input = measure(input)?;
            Ok(DataTest {
                input,
                answers: answers.into_iter().map(&mut measure).collect::<Result<_>>()?,
            })
        });
        Ok(Data { tests: tests.collect::<Result<_>>()?, skipped })
    }
}

impl DataFile {
    /// Lets `read` stream its text: UTF-8, unpacked if it is compressed.
    pub fn with_text<T>(&self, read: impl FnOnce(Stream<'_>) -> Result<T>) -> Result<T> {
        self.location.with_text(|text, _| read(Box::new(text.take(self.size))))
    }

    /// All of its text.
    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.size as usize);
        self.with_text(|mut text| Ok(text.read_to_end(&mut bytes)?))?;
        Ok(bytes)
    }

    /// Shows `visit` each case of an input in turn.
    pub fn for_each_case(&self, format: Format, visit: impl FnMut(&mut Case)) -> Result<()> {
        let name = self.name.as_bytes();
        self.with_text(|text| Ok(Input::open(name, text, Some(format))?.for_each_case(visit)?))
    }

    /// All the cases of an input.
    pub fn cases(&self, format: Format) -> Result<Vec<Case>> {
        Ok(read_cases(self.name.as_bytes(), &self.read()?, format)?)
    }
}

impl Location {
    /// Gives `read` the file's text, and whether that is the file's own bytes.
    fn with_text<T>(&self, read: impl FnOnce(Stream<'_>, bool) -> Result<T>) -> Result<T> {
        let decoded = |bytes: Stream<'_>| {
            // Compressed bytes may go on for ever without giving any text.
            let (text, plain) = decode(Box::new(bytes.take(2 * FILE_LIMIT)))?;
            read(text, plain)
        };
        match self {
            Self::Disk(path) => decoded(Box::new(File::open(path)?)),
            Self::Zip(zip, index) => {
                let mut zip = zip.clone();
                let advice = "unpack the zip, and audit the directory";
                let entry = zip.by_index(*index).map_err(|error| anyhow!("{error}; {advice}"))?;
                decoded(Box::new(entry))
            }
        }
    }
}

/// Copies all of `from`. The size that a file or a zip's header gives is not trusted.
fn copy_up_to(limit: u64, from: impl Read, to: &mut impl io::Write) -> Result<u64> {
    let size = io::copy(&mut from.take(limit + 1), to)?;
    ensure!(size <= limit, "it holds more than {} MiB", limit >> 20);
    Ok(size)
}

/// What `bytes` are and how to unpack them, if they are an archive of another kind than zip.
fn other_archive(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    const TAR: &str = "unpack it with `tar -xf`";
    Some(match bytes {
        [0x1f, 0x8b, ..] => ("a gzip file, such as a tar.gz", TAR),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ("an xz file, such as a tar.xz", TAR),
        [b'B', b'Z', b'h', ..] => ("a bzip2 file, such as a tar.bz2", TAR),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => ("a zstd file, such as a tar.zst", TAR),
        [b'R', b'a', b'r', b'!', ..] => ("a rar archive", "unpack it with `unrar x` or 7-Zip"),
        [b'7', b'z', 0xbc, 0xaf, ..] => ("a 7z archive", "unpack it with `7z x` or 7-Zip"),
        _ if bytes.get(257..262) == Some(b"ustar") => ("a tar archive", TAR),
        _ => return None,
    })
}
