//! What language a file is in, by its extension or its `#!` line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
    /// For the interpreter that its `#!` line names.
    Script,
    /// One that judges take, and canter cannot build.
    Unknown,
}

const UNKNOWN: &str = "adb asm bas cob cs d dart dpr erl ex f90 fs go groovy hs jl js kt lisp lua \
                       m ml nim pas php pl pp r rb rkt scala scm swift ts vb zig";

/// The interpreter that a script's first line names, and its arguments.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Shebang {
    /// A path, or after `env` a name.
    pub interpreter: String,
    pub arguments: Vec<String>,
}

impl Language {
    /// The language of the file at `path`, if it is a program.
    pub fn of(path: &Path) -> Option<Self> {
        match Self::of_name(path) {
            Some(Self::Unknown) | None if Shebang::of(path).is_some() => Some(Self::Script),
            named => named,
        }
    }

    /// The language that the extension of `path` stands for.
    pub fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Self::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" | "py3" => Self::Python,
            "sh" => Self::Script,
            other => UNKNOWN.split(' ').any(|it| it == other).then_some(Self::Unknown)?,
        })
    }

    /// Can files of the two be built together?
    pub(super) fn goes_with(self, other: Self) -> bool {
        self == other || matches!([self, other], [Self::C, Self::Cpp] | [Self::Cpp, Self::C])
    }
}

impl Shebang {
    pub fn of(path: &Path) -> Option<Self> {
        // To open a FIFO would be to wait for ever.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let mut line = String::new();
        BufReader::new(file.take(256)).read_line(&mut line).ok()?;
        Self::parse(&line)
    }

    fn parse(line: &str) -> Option<Self> {
        let mut words = line.trim_start_matches('\u{feff}').strip_prefix("#!")?.split_whitespace();
        // People also write `#!coding=utf-8`, which names nothing.
        let first = words.next().filter(|it| it.contains('/') || it.starts_with("py"))?;
        let interpreter = match first.ends_with("/env") {
            true => words.find(|word| !word.starts_with('-') && !word.contains('='))?,
            false => first,
        };
        let arguments = words.map(str::to_owned).collect();
        Some(Self { interpreter: interpreter.to_owned(), arguments })
    }

    /// The interpreter without its folder, which may be another on this machine.
    pub fn name(&self) -> &str {
        self.interpreter.rsplit('/').next().unwrap_or_default()
    }
}

#[test]
fn a_first_line_names_an_interpreter_or_nothing() {
    for (line, named) in [
        ("#!/usr/bin/env python2\r\n", Some("python2")),
        ("\u{feff}#! /user/bin/python3 -u\n", Some("python3 -u")),
        ("#!/usr/bin/env -S A=1 awk -f\n", Some("awk -f")),
        ("#!python3", Some("python3")),
        ("#!coding=utf-8\n", None),
        ("#! -*- coding: utf-8 -*-\n", None),
        ("# /usr/bin/python\n", None),
    ] {
        let words = |it: Shebang| [vec![it.name().to_owned()], it.arguments].concat().join(" ");
        assert_eq!(Shebang::parse(line).map(words).as_deref(), named, "{line}");
    }
}
