//! Reading the command line, and reporting a mistake in it.

use std::ffi::OsString;

use clap::Parser;
use clap::error::{ContextKind, ContextValue};

use super::protocol::Testlib;
use super::{Cli, Status};
use crate::text::escape;

/// The process's arguments. If they ask for help or have a mistake, this says so and exits, or gives
/// the status that testlib's protocol wants.
pub(super) fn parse() -> Result<Cli, Status> {
    // The shells of Windows leave `*.in` for the program to expand.
    #[cfg(windows)]
    let mut words: Vec<_> = wild::args_os().collect();
    #[cfg(not(windows))]
    let mut words: Vec<_> = std::env::args_os().collect();
    let speaks_testlib = speaks_testlib(&words);
    if words.get(1).is_some_and(|command| command == "check") {
        // testlib spells this flag with one dash, which clap would take for five short flags.
        let flags = words.iter_mut().take_while(|word| *word != "--");
        flags.filter(|word| word.eq_ignore_ascii_case("-appes")).for_each(|word| {
            *word = "--appes".into();
        });
    }
    Cli::try_parse_from(words).map_err(|error| {
        let error = escaped(error);
        if speaks_testlib && error.use_stderr() {
            return Testlib::Fail.quit(error.to_string().trim_start_matches("error: "));
        }
        error.exit()
    })
}

/// Does the line ask for testlib's protocol? It may be a line that does not parse.
fn speaks_testlib(words: &[OsString]) -> bool {
    words.get(1).is_some_and(|command| command == "check" || command == "validate")
        && (words.iter().any(|word| word == "--protocol=testlib")
            || words.windows(2).any(|pair| pair == ["--protocol", "testlib"]))
}

/// `error`, with the words that it quotes made safe to print: a file's name may hold any byte.
fn escaped(mut error: clap::Error) -> clap::Error {
    let unsafe_word = |(kind, value): (_, &_)| match value {
        ContextValue::String(word) => {
            Some((kind, escape(word.as_bytes()))).filter(|(_, escaped)| escaped != word)
        }
        _ => None,
    };
    for (kind, word) in error.context().filter_map(unsafe_word).collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(word));
        // A tip quotes the word again, mixed with clap's own colour codes.
        error.remove(ContextKind::Suggested);
    }
    error
}
