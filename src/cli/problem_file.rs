//! Loading the problem file that `-f` names.

use std::path::Path;

use super::{files, output};
use crate::cases::generate::{Generator, Profile};
use crate::cases::rules::Rules;
use crate::problem::Stance;
use crate::{Format, LoadFormatError};

/// Looking for a case of more cells than this would delay every command noticeably.
const MOST_CELLS: usize = 10_000;

/// Is `argument` the path of a problem file, and not the name of a built-in problem?
pub fn is_path(argument: &str) -> bool {
    // Notepad saves `horse.toml` as `horse.toml.txt`.
    argument.to_ascii_lowercase().trim_end_matches(".txt").ends_with(".toml")
}

/// As [`Format::load`], but it also refuses a problem that no test can be made for.
pub fn load(path: &Path) -> Result<Format, LoadFormatError> {
    let format = Format::load(path)?;
    output::protect(path);
    let statement = format.statement();
    if statement.sizes.least().area() > MOST_CELLS
        || Generator::new(Rules::new(format, None), Profile::Edge, 0).is_ok()
    {
        return Ok(format);
    }
    let mut hints = vec!["the board must have room for the ends and the blockers"];
    if statement.no_route == Stance::Excluded {
        hints.push("without `no_route`, every case must have a route");
    }
    if statement.framing.end_line().is_some() {
        hints.push("no case may start with the line of `until`");
    }
    let message = "canter finds no valid case of this problem";
    Err(format.mistake_in_board(&files::name(path), message, &hints.join("; ")).into())
}
