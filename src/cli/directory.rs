//! A directory or a zip of results, which is written whole or not at all.

use std::fs;
use std::io::{Cursor, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::files;
use super::output::Output;
use crate::os::new_files::NewFiles;

/// Refuses a `directory` that exists and is not empty.
pub fn ensure_vacant(directory: &Path) -> Result<()> {
    ensure!(!files::is_dash(directory), "a directory is wanted, not a stream");
    match fs::read_dir(directory) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        entries => {
            ensure!(entries?.next().is_none(), "it has files in it; name a new or empty one")
        }
    }
    Ok(())
}

/// Writes all of `files` below `directory`. After an error or Ctrl-C, none of them is left.
pub fn write(directory: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    ensure_vacant(directory)?;
    let mut new = NewFiles::default();
    for (name, text) in files {
        new.write(&directory.join(name), text).with_context(|| name.clone())?;
    }
    new.keep();
    Ok(())
}

/// Writes a zip of `files`. Its dates are fixed, so the same files give the same bytes.
pub fn write_zip(mut output: Output, files: &[(String, Vec<u8>)]) -> Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(text)?;
    }
    output.write_all(zip.finish()?.get_ref())?;
    output.finish()
}
