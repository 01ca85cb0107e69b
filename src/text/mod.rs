//! Small texts, for answers and for messages.

pub(crate) mod buffer;
pub(crate) mod word;

use std::fmt::Write;

/// Appends `number` in decimal.
pub(crate) fn push_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// `bytes` as text that is safe to print: control characters and invalid UTF-8 are escaped.
pub(crate) fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '\'' | '"' | '\u{a0}' | '\u{3000}' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            write!(text, "\\x{byte:02x}").expect("a string takes any text");
        }
    }
    text
}

/// [`escape`] of a path or an argument.
pub(crate) fn escape_name(name: impl AsRef<std::ffi::OsStr>) -> String {
    escape(name.as_ref().as_encoded_bytes())
}

/// [`escape`] of the first `limit` bytes or so, with `…` where the rest was.
pub(crate) fn escape_start(bytes: &[u8], limit: usize) -> String {
    if bytes.len() <= limit {
        return escape(bytes);
    }
    let cut = (limit.saturating_sub(3)..=limit).rfind(|&at| starts_character(bytes[at]));
    escape(&bytes[..cut.unwrap_or(limit)]) + "…"
}

/// Is `byte` anything but a UTF-8 continuation?
pub(crate) fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// The ASCII character that `character` is the full-width form of, or else itself.
#[inline]
pub(crate) fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    }
}

/// The first few of `names` with commas between, and how many more there are.
#[cfg(feature = "cli")]
pub(crate) fn some_of(names: impl IntoIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 5;
    let mut names = names.into_iter();
    let shown = Vec::from_iter(names.by_ref().take(SHOWN).map(|it| it.to_string())).join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `count` and `noun`, in the plural where that is due.
pub(crate) fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
