//! From the keys of a problem file to a problem: do they fit together, and what do they state?

use super::answer_template::{AnswerTemplate, Part};
use super::board_keys::BoardKeys;
use super::ends::{fixed_end, is_distinct, require_ends};
use super::framing::framing;
use super::grid::GridTemplate;
use super::input_key::parse_input;
use super::keys::{self, Keys};
use super::limits::Limits;
use super::mistake::{Mistake, ProblemFileError};
use super::number::Meaning;
use super::problem::Described;
use super::unsayable;
use crate::board::answer::{Listing, Wants};
use crate::problem::statement::{Stance, Statement, Ties};
use crate::text::escape;

/// The problem that `text` describes. Errors call the file `path`, and its title is `name` by default.
pub(in crate::problem) fn build(
    path: &str,
    name: &str,
    text: &str,
) -> Result<Described, Box<ProblemFileError>> {
    keys::parse(text)
        .and_then(|table| {
            let keys = Keys::top(&table)?;
            describe(name, &keys).map_err(|mistake| unsayable::find(&keys).unwrap_or(mistake))
        })
        .map_err(|mistake| Box::new(mistake.locate(path, text)))
}

/// An error that marks the `board` of `text`, which is a problem file that builds.
#[cfg(feature = "cli")]
pub(in crate::problem) fn mistake_in_board(
    path: &str,
    text: &str,
    message: &str,
    hint: &str,
) -> Box<ProblemFileError> {
    let span = keys::parse(text).ok().and_then(|table| Some(table.get("board")?.span()));
    Box::new(Mistake::new(span.unwrap_or_default(), message, hint).locate(path, text))
}

fn describe(name: &str, keys: &Keys<'_>) -> Result<Described, Mistake> {
    // The order matters: the board and its ends settle what the names mean, and how small they may
    // be, before the input reads them.
    let mut limits = Limits::new(keys)?;
    let mut board = BoardKeys::new(keys, &mut limits)?;
    let (cases, framing) = framing(keys, &mut limits)?;
    let from = fixed_end(keys, "from", &board, &limits)?;
    let to = fixed_end(keys, "to", &board, &limits)?;
    board.leave_room([from, to], &mut limits);
    let BoardKeys { notation, sizes, pieces, landing, border, .. } = board;

    let grid = keys.grid()?.map(|keys| GridTemplate::new(&keys)).transpose()?;
    let marks = grid.as_ref().map(GridTemplate::counts);
    let (template, listed) = parse_input(keys, grid, &mut limits)?;
    limits.require_all_read()?;
    let draws_blockers = marks.is_some_and(|marks| marks.blocker > 0);
    let blockers = if draws_blockers { 0..=sizes.most().area() } else { listed };

    let numbers = Vec::from_iter(template.numbers());
    let answers = AnswerTemplate::new(keys, &numbers, notation)?;
    let mut asks = answers.wants();
    let needs_to = !asks.table || answers.has(|part| *part == Part::To);
    let has_to = require_ends(keys, &template, needs_to)?;
    // A statement has an end only where it asks about one.
    asks.moves |= asks.table && has_to;
    let is_distinct = is_distinct(keys, [from, to], marks)? && has_to;

    let stance = |answered| if answered { Stance::Answered } else { Stance::Excluded };
    let spare = numbers.iter().filter(|number| matches!(number.meaning, Meaning::Spare(_)));
    let title = keys.text("title")?.map_or(name.to_owned(), |title| escape(title.value.as_bytes()));
    let mut statement = Statement {
        title: title.leak(),
        pieces,
        landing: Some(landing),
        sizes,
        blockers,
        counts_blockers: numbers.iter().any(|number| number.meaning == Meaning::Blockers),
        grid: marks,
        inside: None,
        from,
        to,
        spare_numbers: Vec::from_iter(spare.map(|number| number.limits.clone())).leak(),
        asks,
        ties: ties(keys, asks)?,
        numbered: answers.is_numbered(),
        same_ends: stance(!is_distinct),
        no_route: stance(answers.no_route.is_some()),
        cases,
        framing,
        group: 1,
        notation,
        ignores_blank_lines: false,
    };
    statement.inside = border.then(|| &*Box::leak(Box::new(statement.without_border())));
    require_room(keys, &statement)?;
    Ok(Described { statement, cases: template, answers })
}

/// Which of several shortest routes a program must print.
fn ties(keys: &Keys<'_>, asks: Wants) -> Result<Ties, Mistake> {
    let Some(value) = keys.get("ties") else { return Ok(Ties::Any) };
    match value.as_text() {
        Some("any") => Ok(Ties::Any),
        Some("first") if asks.routes == Listing::First => Ok(Ties::First),
        Some("first") => {
            let hint = "put {route} or {jumps} there, or remove `ties`";
            Err(value.mistake("`output` has no route for `ties` to choose", hint))
        }
        _ => Err(value.must_be(r#""any" or "first""#)),
    }
}

/// Refuses a statement whose promises no board can keep, as far as that shows without a search.
fn require_room(keys: &Keys<'_>, statement: &Statement) -> Result<(), Mistake> {
    let largest = statement.sizes.most();
    let ends = if statement.same_ends == Stance::Excluded { 2 } else { 1 };
    let taken = statement.blockers.start() + ends;
    if taken > largest.area() {
        let message = format!("the ends and the blockers of a case take {taken} cells or more");
        let hint = format!("the board is at most {largest}");
        return Err(keys.require("board")?.mistake(message, hint));
    }
    if statement.inside.is_some() && statement.asks.table && statement.no_route == Stance::Excluded
    {
        let hint = r#"add its text, as in no_route = "-1""#;
        return Err(keys
            .require("output")?
            .mistake("{table} has the border, which has no route", hint));
    }
    Ok(())
}
