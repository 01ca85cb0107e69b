//! Was the problem guessed wrongly? Several problems have inputs that look alike, and then right
//! answers look wrong.

use anyhow::{Result, bail};

use super::check::{Checker, check_stream};
use crate::batch::Pipeline;
use crate::cases::rules::Rules;
use crate::input::Stream;
use crate::problem::Format;

/// Fails, naming the `-f` to use, if some answers [are all right](is_right) under another built-in
/// problem. It is for when they are not under the `guess`, or there is none.
pub(crate) fn refuse_wrong_guess(
    guess: Option<Format>,
    are_right: impl Fn(Format) -> bool,
) -> Result<()> {
    let others = Format::all().filter(|&other| Some(other) != guess && are_right(other));
    let flags = Vec::from_iter(others.map(|other| format!("-f {}", other.name()))).join(" or ");
    match guess.map(Format::name) {
        _ if flags.is_empty() => Ok(()),
        None => {
            bail!("the inputs do not tell their problem; the answers are all right with {flags}")
        }
        Some(guess) => bail!(
            "the problem was taken for {guess}, but the answers are all right with {flags}; add \
             that, or the -f of the problem that is meant"
        ),
    }
}

/// Does `output` answer `input` rightly, if their problem is `format`? To be accepted only because
/// the statement is silent is no evidence.
pub(crate) fn is_right(
    format: Format,
    pipeline: &Pipeline,
    input: Stream<'_>,
    output: Stream<'_>,
) -> bool {
    let rules = Rules::new(format, None);
    Checker::new(rules, "", output, false)
        .and_then(|output| check_stream(rules, pipeline, "", input, output))
        .is_ok_and(|found| found.rejection().is_none() && found.unspecified < found.cases)
}
