//! From the keys of a problem file to a problem: do they fit together, and what do they state?

use std::ops::RangeInclusive;

use super::amount::Amount;
use super::answer_template::AnswerTemplate;
use super::case_template::Item;
use super::ends::{Room, has_end};
use super::grid::GridTemplate;
use super::input_key::parse_input;
use super::keys::{self, Keys};
use super::limits::Limits;
use super::mistake::{Mistake, Placed, ProblemFileError};
use super::number::Meaning;
use super::placeholder::require_readable;
use super::problem::Described;
use super::unsayable;
use crate::board::answer::{Listing, Wants};
use crate::board::{Landing, Piece, Size};
use crate::input::Reader;
use crate::problem::notation::Notation;
use crate::problem::statement::{Framing, Pieces, Sizes, Stance, Statement, Ties};
use crate::text::escape;

/// A square's first coordinate is a letter.
const LETTERS: u16 = 26;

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
    let mut limits = Limits::new(keys)?;
    let notation = notation(keys)?;
    let board = keys.require("board")?.text()?;
    let input = keys.require("input")?.text()?;
    let mut sizes = sizes(&board, notation, &mut limits)?;
    let pieces = pieces(keys, &mut limits)?;
    let landing = landing(keys, &pieces)?;
    let (cases, framing) = framing(keys, &mut limits)?;

    let border = border(keys, landing, sizes.most())?;
    let room = Room { largest: sizes.most(), notation, origin: origin(keys)?, border };
    let from = room.fixed_end(keys, "from", &limits)?;
    let to = room.fixed_end(keys, "to", &limits)?;
    leave_room(room.least_for(from.into_iter().chain(to)), &mut sizes, &mut limits);

    let grid = keys.grid()?.map(|keys| GridTemplate::new(&keys)).transpose()?;
    let marks = grid.as_ref().map(GridTemplate::counts);
    let (template, mut blockers) = parse_input(&input, grid, &mut limits)?;
    limits.require_all_read()?;
    if let Some(grid) = keys.get("grid")
        && !template.items.iter().any(|item| matches!(item, Item::Grid(_)))
    {
        return Err(grid.mistake("`input` has no {grid}", "add it there, or remove [grid]"));
    }
    if marks.is_some_and(|marks| marks.blocker > 0) {
        blockers = 0..=sizes.most().area();
    }

    let numbers = Vec::from_iter(template.numbers());
    for key in ["output", "no_route", "one_route", "step", "join"] {
        keys.text(key)?.as_ref().map_or(Ok(()), require_readable)?;
    }
    let answers = AnswerTemplate::new(keys, &numbers, notation)?;
    let mut asks = answers.wants();
    let has_from = has_end(keys, "from", &template, &input)?;
    let has_to = has_end(keys, "to", &template, &input)?;
    let needs_to = !asks.table || answers.tells_end();
    for (key, is_missing) in [("from", !has_from), ("to", needs_to && !has_to)] {
        if is_missing {
            let hint = format!("put {{{key}}} in `input`, or fix the cell with {key} = [1, 1]");
            return Err(input.mistake(format!("nothing gives `{key}`"), hint));
        }
    }
    if let Some(output) = keys.get("output")
        && border
        && asks.table
        && !answers.answers_no_route()
    {
        let hint = r#"add its text, as in no_route = "-1""#;
        return Err(output.mistake("{table} has the border, which has no route", hint));
    }
    // A statement has an end only where it asks about one.
    asks.moves |= asks.table && has_to;

    // One cell of a grid cannot show two marks.
    let marks_both = marks.is_some_and(|marks| marks.from > 0 && marks.to > 0);
    let is_distinct = (keys.flag("distinct")? && has_to) || marks_both;
    if let Some(distinct) = keys.get("distinct").filter(|_| is_distinct && from.is_some())
        && from == to
    {
        return Err(distinct.mistake("`from` and `to` are one cell", "remove `distinct`"));
    }
    let taken = blockers.start() + 1 + usize::from(is_distinct);
    if taken > sizes.most().area() {
        let message = format!("the ends and the blockers of a case take {taken} cells or more");
        return Err(board.mistake(message, format!("the board is at most {}", sizes.most())));
    }
    let stance = |answered| if answered { Stance::Answered } else { Stance::Excluded };
    let spare = numbers.iter().filter(|number| matches!(number.meaning, Meaning::Spare(_)));
    let title = keys.text("title")?.map_or(name.to_owned(), |title| escape(title.value.as_bytes()));
    let mut statement = Statement {
        title: title.leak(),
        pieces,
        landing: Some(landing),
        sizes,
        blockers,
        grid: marks,
        inside: None,
        from,
        to,
        spare_numbers: Vec::from_iter(spare.map(|number| number.limits.clone())).leak(),
        asks,
        ties: ties(keys, asks)?,
        numbered: answers.is_numbered(),
        same_ends: stance(!is_distinct),
        no_route: stance(answers.answers_no_route()),
        cases,
        framing,
        group: 1,
        notation,
        ignores_blank_lines: false,
    };
    statement.inside = border.then(|| &*Box::leak(Box::new(statement.without_border())));
    Ok(Described { statement, cases: template, answers })
}

fn notation(keys: &Keys<'_>) -> Result<Notation, Mistake> {
    let origin = origin(keys)?;
    let Some(cells) = keys.get("cells") else { return Ok(Notation::Numbers { origin }) };
    match cells.as_text() {
        Some("numbers") => Ok(Notation::Numbers { origin }),
        Some("squares") => Ok(Notation::Squares),
        _ => Err(cells.must_be(r#""numbers" or "squares""#)),
    }
}

fn origin(keys: &Keys<'_>) -> Result<u16, Mistake> {
    keys.get("origin").map_or(Ok(0), |value| match value.number() {
        Some(origin @ 0..=1) => Ok(origin as u16),
        _ => Err(value.must_be("0 or 1")),
    })
}

fn sizes(
    board: &Placed<&str>,
    notation: Notation,
    limits: &mut Limits<'_>,
) -> Result<Sizes, Mistake> {
    let [width, height] = Amount::pair(board.value, &['x', 'X', '×', '*']).ok_or_else(|| {
        let hint = r#"write two numbers or names, as in "9x10" or "{n}x{m}""#;
        board.mistake("this is not the size of a board", hint)
    })?;
    if let (Amount::Named(one, plus), Amount::Named(other, other_plus)) = (width, height)
        && one == other
        && plus != other_plus
    {
        return Err(Mistake::unsayable(board.span.clone(), "sides that differ by a constant"));
    }
    let square = width == height;
    let widest = if notation == Notation::Squares { LETTERS } else { Size::MAX.width };
    let mut side = |amount, most: u16, meaning| {
        let what = if most == LETTERS { "the files a to z" } else { "a side of the board" };
        let range = limits.range(board, amount, 1..=most.into(), what)?;
        limits.give_meaning(board, amount, if square { Meaning::Side } else { meaning })?;
        Ok(narrow(&range))
    };
    let widths = side(width, widest, Meaning::Width)?;
    let heights = side(height, Size::MAX.height, Meaning::Height)?;
    Ok(Sizes { widths, heights, square })
}

/// Drops the sizes that are below `least`.
fn leave_room(mut least: Size, sizes: &mut Sizes, limits: &mut Limits<'_>) {
    if sizes.square {
        least = Size::new(least.width.max(least.height), least.width.max(least.height));
    }
    sizes.widths = least.width.max(*sizes.widths.start())..=*sizes.widths.end();
    sizes.heights = least.height.max(*sizes.heights.start())..=*sizes.heights.end();
    limits.raise(Meaning::Side, least.width);
    limits.raise(Meaning::Width, least.width);
    limits.raise(Meaning::Height, least.height);
}

fn pieces(keys: &Keys<'_>, limits: &mut Limits<'_>) -> Result<Pieces, Mistake> {
    let Some(piece) = keys.text("piece")? else { return Ok(Pieces::One(Piece::KNIGHT)) };
    if !piece.value.contains('{') {
        return piece.value.parse().map(Pieces::One).map_err(|error| {
            let error = format!("{error}");
            let (message, hint) = error.split_once("; ").unwrap_or((&error, ""));
            piece.mistake(message, hint)
        });
    }
    let sides = Amount::pair(piece.value, &[':']).ok_or_else(|| {
        piece.mistake("this is not a jump", r#"a piece that the case gives is "{p}:{q}""#)
    })?;
    let range = |side| limits.range(&piece, side, 0..=Size::MAX.width.into(), "a side of a jump");
    let p = narrow(&range(sides[0])?);
    let q = narrow(&range(sides[1])?);
    for (which, side) in sides.into_iter().enumerate() {
        limits.give_meaning(&piece, side, Meaning::Jump(which))?;
    }
    Ok(Pieces::Leapers(p, q))
}

fn landing(keys: &Keys<'_>, pieces: &Pieces) -> Result<Landing, Mistake> {
    let Some(value) = keys.get("landing") else {
        let has_legs = matches!(pieces, Pieces::One(piece) if piece.has_legs());
        return Ok(if has_legs { Landing::Allowed } else { Landing::Blocked });
    };
    let landing = Landing::ALL.into_iter().find(|landing| value.as_text() == Some(landing.name()));
    landing.ok_or_else(|| value.must_be(r#""allowed" or "blocked""#))
}

/// How many cases a test may hold, and how a program knows where they end.
fn framing(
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

/// Does the statement promise that the outermost cells are blockers?
fn border(keys: &Keys<'_>, landing: Landing, largest: Size) -> Result<bool, Mistake> {
    let Some(grid) = keys.grid()? else { return Ok(false) };
    if !grid.flag("border")? {
        return Ok(false);
    }
    let (message, hint) = if grid.get("blocker").is_none() {
        ("the border has no mark", r##"add blocker = "#""##)
    } else if landing == Landing::Allowed {
        ("the piece may land on the border", r#"set landing = "blocked" above"#)
    } else if largest.width.min(largest.height) < 3 {
        ("the border leaves no cell inside it", "each side of the board must reach 3")
    } else {
        return Ok(true);
    };
    Err(grid.require("border")?.mistake(message, hint))
}

/// `range`, which is known to be within a `u16`.
fn narrow(range: &RangeInclusive<u64>) -> RangeInclusive<u16> {
    *range.start() as u16..=*range.end() as u16
}
