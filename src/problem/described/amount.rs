//! How a problem file writes a number: `9`, `{n}` or `{n-1}`.

/// A number that the file fixes, or one that each case gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Amount<'a> {
    Fixed(u64),
    /// The number of this name, plus a constant.
    Named(&'a str, i32),
}

impl<'a> Amount<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let Some(rest) = text.trim().strip_prefix('{') else {
            return text.trim().parse().ok().map(Self::Fixed);
        };
        let (name, plus) = name_and_constant(rest.strip_suffix('}')?)?;
        Some(Self::Named(name, plus))
    }

    /// Two amounts with one of `signs` between them, as in `9x{m}`.
    pub fn pair(text: &'a str, signs: &[char]) -> Option<[Self; 2]> {
        // A name may have the sign in it, so each is tried.
        text.match_indices(signs).find_map(|(at, sign)| {
            Some([Self::parse(&text[..at])?, Self::parse(&text[at + sign.len()..])?])
        })
    }
}

/// The parts of `n`, `n+1` or `n - 1`.
pub(super) fn name_and_constant(text: &str) -> Option<(&str, i32)> {
    let (name, constant) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let plus = if constant.is_empty() { 0 } else { constant.replace(' ', "").parse().ok()? };
    is_name(name.trim()).then_some((name.trim(), plus))
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
