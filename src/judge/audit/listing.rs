//! What a folder or a zip holds, and the limits on that.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, GBK};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::names::natural;
use crate::input::Stream;
use crate::judge::limits::{FILE_LIMIT, TOTAL_LIMIT};
use crate::os::file::regular_size;
use crate::text::escape;

const MOST_ENTRIES: usize = 50_000;

/// What systems and tools leave among people's files, beside the `._*` of macOS.
const LITTER: [&str; 7] =
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", "venv", "CMakeFiles"];

/// All entries at any depth but litter, in the order in which people count.
pub(crate) struct Listing(pub(super) Vec<Entry>);

pub(super) struct Entry {
    /// Its path with `/` between the parts, safe to print.
    pub name: String,
    /// The same with a letter for each letter, even if the name's encoding is not known.
    pub text: String,
    /// Its path below the folder. In a zip it is `text`, which may lead anywhere.
    pub path: PathBuf,
    pub kind: Kind,
}

pub(super) enum Kind {
    File(Location),
    Folder,
    /// It is not read, for this reason.
    Special(&'static str),
}

#[derive(Clone)]
pub(super) enum Location {
    Disk(PathBuf),
    /// A zip, and an entry's place in it. Clones of a zip share its bytes and its index.
    Zip(ZipArchive<Cursor<SharedBytes>>, usize),
}

#[derive(Clone)]
pub(super) struct SharedBytes(Arc<Vec<u8>>);

/// Counts the bytes of files against the limits. The size that a zip gives is not trusted.
#[derive(Default)]
pub(super) struct Meter {
    total: u64,
}

impl Listing {
    /// Lists `root`. Links to files are followed, links to folders not. Names that are not UTF-8
    /// are shown in the encoding `names`.
    pub fn of_folder(root: &Path, names: Option<&'static Encoding>) -> Result<Self> {
        let walk = WalkDir::new(root).min_depth(1).into_iter();
        let found = walk.filter_entry(|it| !is_litter(&it.file_name().to_string_lossy()));
        Self::new(found.map(|found| {
            let found = found.map_err(|error| anyhow!(escape(error.to_string().as_bytes())))?;
            let kind = match found.path() {
                _ if found.file_type().is_dir() => Kind::Folder,
                path if path.is_file() => Kind::File(Location::Disk(path.to_owned())),
                path if path.is_dir() => Kind::Special("a link to a folder is not followed"),
                _ => Kind::Special(NOT_A_FILE),
            };
            let path = found.path().strip_prefix(root)?;
            let parts = Vec::from_iter(path.iter().map(|part| part.as_encoded_bytes()));
            Ok(Entry { path: path.to_owned(), ..Entry::new(&parts, names, kind) })
        }))
    }

    /// Lists the zip in `file`, which is kept in memory.
    pub fn of_zip(file: File, names: Option<&'static Encoding>) -> Result<Self> {
        let size = regular_size(&file).filter(|&size| size <= TOTAL_LIMIT).unwrap_or(0);
        let mut bytes = Vec::with_capacity(size as usize);
        copy_up_to(TOTAL_LIMIT, file, &mut bytes)?;
        // Asked first, since a zip that lies inside a tar would be found, and pass for the whole.
        if let Some((kind, advice)) = other_archive(&bytes) {
            bail!("it is {kind}, not a zip; {advice}, and name the directory");
        }
        let advice = match bytes.starts_with(b"PK") {
            true => "it is cut short or damaged, so copy or download it again",
            false => "name the directory that holds the files",
        };
        let zip = ZipArchive::new(Cursor::new(SharedBytes(bytes.into()))).map_err(|_| {
            anyhow!("it is neither a directory nor a zip that can be read; {advice}")
        })?;
        ensure!(!zip.has_duplicate_names(), "two of its entries have the same name");
        Self::new((0..zip.len()).map(|index| {
            let entry = zip.by_index_data(index)?;
            let (parts, is_folder) = split(entry.name_raw());
            let kind = match (is_folder, entry.is_symlink()) {
                (true, _) => Kind::Folder,
                (_, true) => Kind::Special(NOT_A_FILE),
                _ => Kind::File(Location::Zip(zip.clone(), index)),
            };
            Ok(Entry::new(&parts, names, kind))
        }))
    }

    fn new(found: impl Iterator<Item = Result<Entry>>) -> Result<Self> {
        let mut entries = found.take(MOST_ENTRIES + 1).collect::<Result<Vec<_>>>()?;
        ensure!(entries.len() <= MOST_ENTRIES, "it has more than {MOST_ENTRIES} entries");
        entries.retain(|entry| !entry.text.is_empty() && !entry.text.split('/').any(is_litter));
        entries.sort_by_cached_key(|entry| (natural(&entry.name), entry.name.clone()));
        Ok(Self(entries))
    }
}

const NOT_A_FILE: &str = "not a regular file, so it is not read";

impl Entry {
    fn new(parts: &[&[u8]], names: Option<&'static Encoding>, kind: Kind) -> Self {
        // Every pair of bytes that is a letter in Big5 is one in GBK too, which is enough to tell
        // names apart.
        let decode = |part: &[u8]| match str::from_utf8(part) {
            Ok(text) => text.to_owned(),
            Err(_) => names.unwrap_or(GBK).decode_without_bom_handling(part).0.into_owned(),
        };
        let show = |part: &[u8]| match names {
            Some(_) => escape(decode(part).as_bytes()),
            None => escape(part),
        };
        let name = Vec::from_iter(parts.iter().copied().map(show)).join("/");
        let text = Vec::from_iter(parts.iter().copied().map(decode)).join("/");
        Self { name, path: text.clone().into(), text, kind }
    }
}

impl Location {
    /// Lets `read` stream the file's bytes.
    pub fn read<T>(&self, read: impl FnOnce(Stream<'_>) -> Result<T>) -> Result<T> {
        match self {
            Self::Disk(path) => read(Box::new(File::open(path)?)),
            Self::Zip(zip, index) => {
                let mut zip = zip.clone();
                let advice = "unpack the zip, and name the directory";
                read(Box::new(zip.by_index(*index).map_err(|error| anyhow!("{error}; {advice}"))?))
            }
        }
    }
}

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Meter {
    /// Copies one more file, and gives its size.
    pub fn copy(&mut self, from: impl Read, to: &mut impl Write) -> Result<u64> {
        let size = copy_up_to(FILE_LIMIT, from, to)?;
        self.total += size;
        ensure!(self.total <= TOTAL_LIMIT, "the files hold more than {} MiB", TOTAL_LIMIT >> 20);
        Ok(size)
    }
}

fn copy_up_to(limit: u64, from: impl Read, to: &mut impl Write) -> Result<u64> {
    let size = io::copy(&mut from.take(limit + 1), to)?;
    ensure!(size <= limit, "it holds more than {} MiB", limit >> 20);
    Ok(size)
}

/// The parts of a `name` in a zip, and whether it is a folder's. Zips made on Windows may have its
/// backslash between them. But in Big5 and GBK that byte may also be the second of a letter.
fn split(name: &[u8]) -> (Vec<&[u8]>, bool) {
    let has_pairs = str::from_utf8(name).is_err();
    let mut is_in_pair = false;
    let mut parts = Vec::from_iter(name.split(|&byte| {
        let is_second = is_in_pair;
        is_in_pair = has_pairs && !is_second && byte > 0x80;
        byte == b'/' || (byte == b'\\' && !is_second)
    }));
    let is_folder = parts.last().is_some_and(|last| last.is_empty());
    parts.retain(|part| !matches!(part, [] | [b'.']));
    (parts, is_folder)
}

fn is_litter(name: &str) -> bool {
    name.starts_with("._") || LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Is the file at `path` a zip, or an archive of another kind?
pub(super) fn is_archive(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok()
        && (start.starts_with(b"PK\x03\x04")
            || other_archive(&start).is_some()
            || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")))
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
