//! The files that tests give to canter, and those that they read back.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

/// A temporary directory with these files.
pub fn directory<N, T>(files: impl IntoIterator<Item = (N, T)>) -> TempDir
where
    N: AsRef<Path>,
    T: AsRef<[u8]>,
{
    let directory = TempDir::new().unwrap();
    files.into_iter().for_each(|(name, text)| directory.write(name, text));
    directory
}

/// The files in a directory, by their names.
pub trait Directory: AsRef<Path> {
    fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.as_ref().join(name)
    }

    #[track_caller]
    fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    fn write(&self, name: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

impl Directory for TempDir {}

/// How many files and directories are right in `directory`.
pub fn entries(directory: impl AsRef<Path>) -> usize {
    fs::read_dir(directory).unwrap().count()
}

/// The `.in` files in `directory`, sorted. It must have some.
pub fn inputs(directory: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(directory).unwrap().map(|it| it.unwrap().path()));
    paths.retain(|path| path.extension() == Some("in".as_ref()));
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

#[track_caller]
pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// `text` as Notepad saves "Unicode": a byte order mark, and then UTF-16.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// FNV-1a, which unlike the standard library's hash never changes.
pub fn digest(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}
