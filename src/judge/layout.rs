//! Telling how a text differs from the proper way to write the same values.

use memchr::{memchr, memrchr};

use crate::text::escape_start;

/// How many bytes of a line a reason quotes.
const QUOTED: usize = 60;

/// Where the line starts in which `text` first differs from `proper`, and how it differs.
pub(super) fn misfit(text: &[u8], proper: &[u8]) -> (usize, String) {
    let at = common_prefix(text, proper);
    let start = memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
    let line = first_line(&text[start..]);
    let proper_line = first_line(&proper[start..]);
    let rest_is_blank = line[at - start..].trim_ascii().is_empty();
    let reason = match &text[at..] {
        [] if proper.get(at) == Some(&b'\n') => "the last line does not end in a newline",
        [b'\r', b'\n', ..] if proper_line.len() == at - start => "the line ends in CRLF, not LF",
        [b'\r', ..] if proper_line.len() == at - start => "the line ends in CR, not LF",
        [0xef, 0xbb, 0xbf, ..] => "a byte order mark",
        [b'\t', ..] => "a tab",
        _ if line.trim_ascii().is_empty() => "a blank line",
        [b' ', ..] if at == start => "a blank at the start of the line",
        [b' ', ..] if rest_is_blank => "a blank at the end of the line",
        _ if proper_line.is_empty() => &format!("{} does not belong here", quote(line)),
        _ if is_joined(line, &proper[start..]) => {
            &format!("lines are joined: {} should end after {}", quote(line), quote(proper_line))
        }
        _ => &format!("{} should be written {}", quote(line), quote(proper_line)),
    };
    (start, reason.to_owned())
}

/// Does `line` hold the first line of `proper`, and go on with another?
fn is_joined(line: &[u8], proper: &[u8]) -> bool {
    let first = first_line(proper);
    let next = proper.get(first.len() + 1);
    line.strip_prefix(first).is_some_and(|rest| {
        let word = rest.trim_ascii_start();
        next.map_or(word.len() < rest.len() && !word.starts_with(b"#"), |next| {
            word.first() == Some(next)
        })
    })
}

/// The start of `text` in backticks, safe to print.
pub(super) fn quote(text: &[u8]) -> String {
    format!("`{}`", escape_start(text, QUOTED))
}

pub(super) fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr(b'\n', text).unwrap_or(text.len())]
}

/// Each line of `text` without the spaces at its end, and where the next starts.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let line = (at < text.len()).then(|| first_line(&text[at..]))?;
        at = (at + line.len() + 1).min(text.len());
        Some((line.trim_ascii_end(), at))
    })
}

/// What stands between the spaces and line breaks of `text`.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// How many bytes two texts start with in common.
pub(super) fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    /// Compared by one `memcmp` each, which is many times as fast as a loop over bytes.
    const STEPS: [usize; 3] = [4096, 64, 1];
    STEPS.into_iter().fold(0, |at, step| {
        let pairs = one[at..].chunks_exact(step).zip(other[at..].chunks_exact(step));
        at + step * pairs.take_while(|(one, other)| one == other).count()
    })
}
