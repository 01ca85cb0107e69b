//! The files that a command line names.

use std::fs::File;
use std::io;
use std::path::Path;

use super::report;
use crate::batch::Input;
use crate::input::Stream;
use crate::os::identity::as_file;
use crate::text::escape_name;
use crate::{Error, Format};

/// Is `path` the `-` that stands for stdin as an input, and for stdout as an output?
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The name of an input, safe to print.
pub fn name(path: &Path) -> String {
    if is_dash(path) { "<stdin>".to_owned() } else { escape_name(path) }
}

/// A file, or stdin for `-`.
pub fn open_file(path: &Path) -> Result<File, Error> {
    let file = if is_dash(path) { as_file(io::stdin()) } else { File::open(path) };
    file.map_err(|error| Error::read(&name(path), error))
}

/// The bytes of a file, or of stdin for `-`.
pub fn open(path: &Path) -> Result<Stream<'static>, Error> {
    Ok(Box::new(open_file(path)?))
}

/// The cases of a file, or of stdin for `-`. Warns of the titles that it skips.
pub fn open_cases(path: &Path, format: Option<Format>) -> Result<Input<'static>, Error> {
    let name = name(path);
    let input = Input::open(name.as_bytes(), open(path)?, format)?;
    report::titles(&name, input.titles);
    Ok(input)
}
