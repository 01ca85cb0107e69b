//! What the commands print: reports on stdout, errors and warnings on stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};

use crate::error::FormatHint;
use crate::text::plural;
use crate::{Error, InputError, LoadFormatError, ProblemFileError};

pub const FINDING: Style = AnsiColor::Red.on_default().bold();
pub const CLEAN: Style = AnsiColor::Green.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// Prints a report, without its colours unless they are wanted.
pub fn print(report: impl Display) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    forgive_closed_pipe(out.write_all(report.to_string().as_bytes()).and_then(|()| out.flush()))
}

/// A report's reader may leave early. The command still ends with the status of what it found.
pub fn forgive_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Prints a report as JSON.
pub fn print_json(report: &impl serde::Serialize) -> io::Result<()> {
    print(serde_json::to_string_pretty(report)? + "\n")
}

/// Prints a line on stderr. There is nowhere to report a failure of that.
pub fn remark(line: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

pub fn warning(message: impl Display) {
    remark(render(Group::with_title(Level::WARNING.primary_title(message.to_string()))));
}

/// Warns that `count` title lines of the input `name` were skipped, if any were.
pub fn titles(name: &str, count: usize) {
    if count > 0 {
        warning(format_args!(
            "{name}: skipped {} above the first case",
            plural(count, "title line")
        ));
    }
}

pub fn error(error: &anyhow::Error) {
    remark(match error.downcast_ref() {
        Some(Error::Input(error)) => snippet(error),
        _ => render(Group::with_title(Level::ERROR.primary_title(format!("{error:#}")))),
    });
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

fn snippet(error: &InputError) -> String {
    let InputError { name, line, column, excerpt, mark, .. } = error;
    let label = format!("expected {}", error.expected);
    let snippet = Snippet::source(excerpt)
        .path(name)
        .line_start(*line as usize)
        .annotation(AnnotationKind::Primary.span(mark.clone()).label(label));
    let group = Level::ERROR
        .primary_title(format!("case {}: {}", error.case, error.message))
        .element(snippet)
        .elements(hint(error).map(|hint| Level::HELP.with_name("hint").message(hint)));
    render_at(group, *line, *column, &excerpt[..mark.start])
}

/// The hint of `error`, in words that name `-f` where that is the remedy.
fn hint(error: &InputError) -> Option<String> {
    let hint = error.hint.as_ref()?;
    let Some(about_format) = &error.format_hint else { return Some(hint.clone()) };
    let own_words = match about_format {
        FormatHint::Unrecognised(names) => format!("name the format with -f: {names}"),
        FormatHint::CountOrFormat(names) => format!(
            "a case count stands above the cases: name the format with -f if it is one of {}, or \
             else remove the count",
            names.join(", ")
        ),
        FormatHint::TakenFor(name) => {
            format!("the file was taken for {name}, and -f names another format")
        }
        FormatHint::LooksLike(name) => format!("this looks like {name}: try -f {name}"),
        FormatHint::CountUnwanted(_) | FormatHint::CountMissing => return Some(hint.clone()),
    };
    Some(hint.replace(&about_format.to_string(), &own_words))
}

/// Why a problem file did not load, with its line marked. clap puts `error: ` before it.
pub fn load_failure(error: LoadFormatError) -> String {
    let LoadFormatError::Mistake(error) = error else {
        return format!("{:#}\n", anyhow::Error::from(error));
    };
    let ProblemFileError { name, line, column, message, hint, excerpt, mark } = *error;
    let snippet = Snippet::source(&excerpt)
        .path(&name)
        .line_start(line as usize)
        .annotation(AnnotationKind::Primary.span(mark.clone()));
    let group = Level::ERROR
        .no_name()
        .primary_title(&message)
        .element(snippet)
        .element(Level::HELP.with_name("hint").message(&hint));
    render_at(group, line, column, &excerpt[..mark.start]) + "\n"
}

/// Renders a snippet with its true column. The renderer counts the characters `before` the mark in
/// the excerpt, which may be cut and escaped.
fn render_at(group: Group<'_>, line: u64, column: u64, before: &str) -> String {
    let shown = before.chars().count() + 1;
    render(group).replacen(&format!(":{line}:{shown}"), &format!(":{line}:{column}"), 1)
}

fn render(group: Group<'_>) -> String {
    Renderer::styled().render(&[group])
}
