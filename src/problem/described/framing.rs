//! The `cases` and `until` of a problem file: how cases make up a test.

use std::ops::RangeInclusive;

use super::keys::Keys;
use super::limits::Limits;
use super::mistake::{Mistake, Placed};
use crate::input::Reader;
use crate::problem::statement::Framing;

/// How many cases a test may hold, and how a program knows where they end.
pub(super) fn framing(
    keys: &Keys<'_>,
    limits: &mut Limits<'_>,
) -> Result<(RangeInclusive<u64>, Framing), Mistake> {
    let limit = limits.take_cases();
    let cases = keys.get("cases");
    let word = cases.and_then(|cases| cases.as_text());
    let until = keys.text("until")?;
    let (least, framing) = match (word, &until) {
        (Some("count"), None) => (0, Framing::Counted),
        (Some("eof"), None) => (1, Framing::Bare),
        (Some("eof"), Some(until)) => (0, Framing::Until(until_line(until)?)),
        (_, Some(until)) => {
            return Err(until.mistake("`until` ends a list of cases", r#"set cases = "eof""#));
        }
        (_, None) => {
            let count = cases.map_or(Ok(1), |cases| {
                let count = cases.number().filter(|&count| count > 0);
                count.ok_or_else(|| cases.must_be(r#"a number from 1, "count" or "eof""#))
            })?;
            return match limit {
                Some(limit) if limit.value != (count..=count) => Err(limit.mistake(
                    "the number of cases is fixed, and has limits too",
                    r#"set cases = "count" or cases = "eof" above"#,
                )),
                _ => Ok((count..=count, Framing::Bare)),
            };
        }
    };
    match limit {
        Some(limit) if *limit.value.end() == 0 => {
            Err(limit.mistake("no test could hold a case", "raise the second number"))
        }
        _ => Ok((limit.map_or(least..=u64::MAX, |limit| limit.value), framing)),
    }
}

fn until_line(until: &Placed<&str>) -> Result<&'static str, Mistake> {
    let line = until.value.trim();
    if line.is_empty() || line.contains(char::is_control) {
        return Err(until.mistake("`until` must be one line", r#"for example, until = "0 0""#));
    }
    if Reader::new(line.as_bytes(), 0, true).words_ahead(1).is_ok_and(|words| words == 0) {
        let hint = "`#` starts a comment in an input, and commas and brackets are blanks";
        return Err(until.mistake("`until` has no word, so a reader would skip it", hint));
    }
    Ok(line.to_owned().leak())
}
