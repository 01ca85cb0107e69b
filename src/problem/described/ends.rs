//! Where each end of a case comes from: a fixed cell, the input, or a mark of the grid.

use super::amount::Amount;
use super::board_keys::BoardKeys;
use super::case_template::{CaseTemplate, Item};
use super::keys::{Keys, Value};
use super::limits::Limits;
use super::mistake::Mistake;
use super::number::Meaning;
use crate::board::Cell;
use crate::problem::fixed_cell::{Coordinate, FixedCell};
use crate::problem::notation::Notation;
use crate::problem::statement::GridMarks;

/// The cell that `key` fixes, if the file has that key.
pub(super) fn fixed_end(
    keys: &Keys<'_>,
    key: &'static str,
    board: &BoardKeys,
    limits: &Limits<'_>,
) -> Result<Option<FixedCell>, Mistake> {
    let Some(value) = keys.get(key) else { return Ok(None) };
    let (largest, origin) = (board.sizes.most(), board.origin);
    let cell = match value.as_text().filter(|_| board.notation == Notation::Squares) {
        Some(name) => Cell::from_name(name.as_bytes()).map(FixedCell::at),
        None => {
            let [x, y] = value.pair().ok_or_else(|| value.must_be("a cell"))?;
            let x = coordinate(x, Meaning::Width, origin, limits)?;
            let y = coordinate(y, Meaning::Height, origin, limits)?;
            x.zip(y).map(|(x, y)| FixedCell { x, y })
        }
    };
    let is_within = |cell: FixedCell, wall: u16| {
        (wall..largest.width - wall).contains(&cell.x.margin())
            && (wall..largest.height - wall).contains(&cell.y.margin())
    };
    let place = match cell {
        Some(cell) if is_within(cell, board.border.into()) => return Ok(Some(cell)),
        Some(cell) if is_within(cell, 0) => "on the border, which is all blockers",
        _ => "off the board",
    };
    let hint = format!("the board is at most {largest}, and `origin` is {origin}");
    Err(value.mistake(format!("`{key}` is {place}"), hint))
}

/// A coordinate that runs along `side`. It is `None` if no board has it.
fn coordinate(
    value: Value<'_>,
    side: Meaning,
    origin: u16,
    limits: &Limits<'_>,
) -> Result<Option<Coordinate>, Mistake> {
    let amount = value.number().map(Amount::Fixed).or_else(|| Amount::parse(value.as_text()?));
    match amount.ok_or_else(|| value.must_be(r#"a cell, with numbers or names such as "{n-1}""#))? {
        Amount::Fixed(number) => {
            let margin = u16::try_from(number).ok().and_then(|it| it.checked_sub(origin));
            Ok(margin.map(Coordinate::FromFirst))
        }
        Amount::Named(name, plus) => {
            let Some(side_plus) = limits.constant_of_side(name, side) else {
                let message = format!("`{name}` is not this coordinate's side of the board");
                let hint = "a fixed end may follow only the board's size; for a cell that a case \
                            gives, put {from} or {to} in `input`";
                return Err(value.mistake(message, hint));
            };
            // The side has `name + side_plus` cells, so the last of them is `name + last_plus`.
            let last_plus = i64::from(side_plus) + i64::from(origin) - 1;
            Ok(u16::try_from(last_plus - i64::from(plus)).ok().map(Coordinate::FromLast))
        }
    }
}

/// Requires a start, and an end if the answer `needs_to`. Says whether there is an end.
pub(super) fn require_ends(
    keys: &Keys<'_>,
    template: &CaseTemplate,
    needs_to: bool,
) -> Result<bool, Mistake> {
    let items = || template.items.iter();
    let has_from = is_given(keys, "from", items().any(|item| matches!(item, Item::From)))?;
    let has_to = is_given(keys, "to", items().any(|item| matches!(item, Item::To)))?;
    let key = match (has_from, has_to) {
        (false, _) => "from",
        (true, false) if needs_to => "to",
        _ => return Ok(has_to),
    };
    let hint = format!("put {{{key}}} in `input`, or fix the cell with {key} = [1, 1]");
    Err(keys.require("input")?.mistake(format!("nothing gives `{key}`"), hint))
}

/// Is the end `key` given? It may be read as a cell, fixed, or marked in a grid, but only one.
fn is_given(keys: &Keys<'_>, key: &'static str, is_read: bool) -> Result<bool, Mistake> {
    let places = [
        (keys.get("input").filter(|_| is_read), "in `input`"),
        (keys.get(key), "as a fixed cell"),
        (keys.grid()?.and_then(|grid| grid.get(key)), "in [grid]"),
    ];
    let mut given = places.into_iter().filter_map(|(value, place)| Some((value?, place)));
    match (given.next(), given.next()) {
        (Some((_, first)), Some((value, second))) => {
            let hint = format!("it is given {first} and {second}: keep one");
            Err(value.mistake(format!("`{key}` is given twice"), hint))
        }
        (first, _) => Ok(first.is_some()),
    }
}

/// Is it promised that the start is not the end? `fixed` has those of the two that are fixed.
pub(super) fn is_distinct(
    keys: &Keys<'_>,
    fixed: [Option<FixedCell>; 2],
    marks: Option<GridMarks>,
) -> Result<bool, Mistake> {
    match (keys.flag("distinct")?, fixed) {
        (true, [Some(from), Some(to)]) if from == to => {
            let distinct = keys.require("distinct")?;
            Err(distinct.mistake("`from` and `to` are one cell", "remove `distinct`"))
        }
        // One cell of a grid cannot show two marks.
        (is_said, _) => Ok(is_said || marks.is_some_and(|marks| marks.from > 0 && marks.to > 0)),
    }
}
