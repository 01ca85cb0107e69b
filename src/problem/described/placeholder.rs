//! Splitting a template into its text and its `{placeholders}`.

use super::mistake::{Mistake, Placed};

pub(super) enum Segment<'a> {
    /// Never empty, and never next to another.
    Text(String),
    /// What stands between the braces.
    Placeholder(&'a str),
}

/// The segments of `template`, in which `{{` and `}}` are the braces themselves.
pub(super) fn split<'a>(template: &Placed<&'a str>) -> Result<Vec<Segment<'a>>, Mistake> {
    let mut segments = Vec::new();
    let mut rest = template.value;
    while let Some(first) = rest.chars().next() {
        let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
        if is_doubled || !matches!(first, '{' | '}') {
            match segments.last_mut() {
                Some(Segment::Text(text)) => text.push(first),
                _ => segments.push(Segment::Text(first.into())),
            }
            rest = &rest[first.len_utf8() + usize::from(is_doubled)..];
            continue;
        }
        let end = rest[1..].find(['{', '}', '\n']).map_or(rest.len(), |length| 1 + length);
        if first == '}' || !rest[end..].starts_with('}') {
            let hint = "a placeholder looks like {from}; write {{ or }} for a brace itself";
            let message = format!("this `{first}` has no partner");
            return Err(template.mistake(message, hint).at(&rest[..end]));
        }
        segments.push(Segment::Placeholder(&rest[1..end]));
        rest = &rest[end + 1..];
    }
    Ok(segments)
}

/// A mistake of the placeholder `name` in `template`. The message goes on from the placeholder.
pub(super) fn mistake(
    template: &Placed<&str>,
    name: &str,
    message: &str,
    hint: impl Into<String>,
) -> Mistake {
    template.mistake(format!("`{{{name}}}` {message}"), hint).at(format!("{{{name}}}"))
}

/// The byte order mark, which a reader drops from the start of a file.
pub(super) const BOM: char = '\u{feff}';

/// Is `character` one that cannot be seen, and that a reader may skip?
pub(super) fn is_unseen(character: char) -> bool {
    character.is_whitespace() || character.is_control() || character == BOM
}
