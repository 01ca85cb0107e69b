//! What the commands that run people's programs share: their flags, and the build.

use std::ffi::OsStr;
use std::num::{NonZeroU32, NonZeroUsize};

use super::sections::gathered;
use super::{progress, report};
use crate::judge::audit::Class;
use crate::run::{Conditions, NamedFiles, Program, RunError, in_parallel};

#[derive(clap::Args)]
pub struct RunOptions {
    /// Fail a program that takes more memory than this [default: half of the machine's]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroU32>,
    /// The program reads the file IN and writes the file OUT, not stdin and stdout
    #[arg(long, value_name = "IN,OUT")]
    files: Option<NamedFiles>,
}

impl RunOptions {
    /// The program that the words after `--` are.
    pub fn program(&self, words: &[impl AsRef<OsStr>]) -> Result<Program, RunError> {
        Program::from_words(words, &self.conditions())
    }

    /// The programs that the `values` of a flag are: each a command, a source file, or a folder or
    /// a zip of them. It warns of all in those that it passes over.
    pub fn programs(&self, values: &[impl AsRef<OsStr>]) -> anyhow::Result<Vec<Program>> {
        let Class { mut programs, notes } = Class::new(values, &self.conditions(), None)?;
        let mut remarks = Vec::from_iter(notes.into_iter().map(|it| (it.file, it.note)));
        programs.retain(|program| {
            let Some(why) = program.not_graded() else { return true };
            remarks.push((program.to_string(), why.reason));
            false
        });
        gathered(remarks).for_each(report::warning);
        anyhow::ensure!(values.is_empty() || !programs.is_empty(), "there is no program to run");
        Ok(programs)
    }

    pub fn conditions(&self) -> Conditions {
        let memory = self.memory.map(|mib| u64::from(mib.get()) << 20);
        Conditions { memory, files: self.files.clone() }
    }
}

/// Builds `programs`, `jobs` at a time. One that cannot be built says so when it is run.
pub fn build(programs: &[Program], jobs: NonZeroUsize) {
    if let Some(bytes) = programs.iter().find_map(Program::short_stack) {
        report::warning(format_args!(
            "here a program may have only {} MiB of stack, where a judge gives 256 MiB",
            bytes >> 20
        ));
    }
    let bar = progress::counter("building", Some(programs.len() as u64));
    in_parallel(jobs, programs.iter(), |program| {
        let built = program.build();
        bar.inc(1);
        built.ok()
    });
}
