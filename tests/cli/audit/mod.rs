//! `canter audit` and `canter suite`, as their users run them.

mod answers;
#[cfg(unix)]
mod class;
mod files;
#[cfg(unix)]
mod languages;
mod naive;
#[cfg(unix)]
mod solutions;
mod strength;
mod suite;
mod suite_strength;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::harness::*;

/// The sample of 07206 and its answer.
const SAMPLE: [&str; 2] = ["0 0\n2 4\n1\n1 1\n", "(0,0)-(1,2)-(2,4)\n"];

/// The contents of each file, by its name.
type Files = BTreeMap<String, String>;

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, text) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The same with `bytes` for each `@@` in a name, as an old zipper writes a Chinese letter.
fn zip_with_letter(files: &[(&str, &str)], bytes: &[u8; 2]) -> Vec<u8> {
    let mut zipped = zip(files);
    for at in Vec::from_iter(memchr::memmem::find_iter(&zipped, b"@@")) {
        zipped[at..at + 2].copy_from_slice(bytes);
    }
    zipped
}

fn run_audit(data: impl AsRef<Path>, flags: &[&str]) -> Ran {
    canter("audit").arg(data.as_ref()).args(flags).run()
}

/// The report of an audit as text, with one space wherever it has several.
fn text(data: impl AsRef<Path>, flags: &[&str]) -> String {
    let ran = run_audit(data, flags);
    let line = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ") + "\n";
    ran.stdout.lines().map(line).collect()
}

/// A directory of `1.in`, `1.out` and so on.
fn numbered(tests: &[[&str; 2]]) -> TempDir {
    let files = |(n, [input, answer]): (_, &[_; 2])| {
        [(format!("{n}.in"), *input), (format!("{n}.out"), *answer)]
    };
    directory((1..).zip(tests).flat_map(files))
}

/// The exit code and the report of an audit.
fn audit(data: impl AsRef<Path>, flags: &[&str]) -> (i32, Value) {
    let ran = run_audit(data, &[&["--json"], flags].concat());
    (ran.code, ran.json())
}

/// The text at `key` in each of `items`.
fn column<'a>(items: &'a Value, key: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap_or("null")).collect()
}

/// The files that `canter suite` writes with these flags.
fn build_suite(flags: &str) -> Files {
    let directory = TempDir::new().unwrap();
    canter(&format!("suite {flags} -o")).arg(directory.path()).run().exits(0);
    let file = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), read(entry.path()))
    };
    fs::read_dir(directory.path()).unwrap().map(file).collect()
}

/// The same, built once for all tests.
pub fn suite(flags: &str) -> &'static Files {
    static BUILT: Memo<String, Files> = Memo::new();
    BUILT.get(flags.to_owned(), || build_suite(flags))
}

/// Each input of a suite, and its answer.
fn tests(files: &Files) -> impl Iterator<Item = (&str, &str)> {
    (1..).map_while(|n| Some((&**files.get(&format!("{n}.in"))?, &*files[&format!("{n}.out")])))
}
