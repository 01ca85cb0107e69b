//! `--svg`, for the commands that draw a board or a chart.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::output::Output;
use super::{files, report};
use crate::Error;
use crate::draw::{self, Scene};

/// The extensions of other kinds of picture.
const NOT_SVG: [&str; 13] = [
    "png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "avif", "heic", "ico", "pdf", "eps",
];

#[derive(clap::Args)]
pub struct SvgOption {
    /// Write the picture as SVG; `-` is stdout, which then gets nothing else
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}

impl SvgOption {
    /// Writes the picture of `scenes` if one is wanted, but never over one of `inputs`.
    pub fn write(&self, scenes: &[Scene], inputs: &[PathBuf]) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        write(create(path, inputs)?, &draw::svg(scenes))
    }

    pub fn takes_stdout(&self) -> bool {
        self.svg.as_deref().is_some_and(files::is_dash)
    }
}

/// Opens the file of an `--svg`, which is none of `inputs`.
pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Output> {
    let output = Output::create(Some(path), inputs)?;
    let extension = path.extension().unwrap_or_default();
    if let Some(kind) = NOT_SVG.iter().find(|kind| extension.eq_ignore_ascii_case(kind)) {
        report::warning(format_args!(
            "{} will hold SVG, not {}; give it a name that ends in .svg",
            files::name(path),
            kind.to_ascii_uppercase()
        ));
    }
    Ok(output)
}

pub fn write(mut output: Output, svg: &str) -> Result<()> {
    report::forgive_closed_pipe(output.write_all(svg.as_bytes())).map_err(Error::Write)?;
    output.finish()
}
