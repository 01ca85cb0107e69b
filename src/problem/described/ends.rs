//! The `from` and `to` of a problem file: where each end comes from.

use super::amount::Amount;
use super::case_template::{CaseTemplate, Item};
use super::keys::{Keys, Value};
use super::limits::Limits;
use super::mistake::{Mistake, Placed};
use super::number::Meaning;
use crate::board::{Cell, Size};
use crate::problem::fixed_cell::{Coordinate, FixedCell};
use crate::problem::notation::Notation;

/// The board that a fixed end must be on.
pub(super) struct Room {
    pub largest: Size,
    pub notation: Notation,
    pub origin: u16,
    /// Are the outermost cells blockers?
    pub border: bool,
}

impl Room {
    /// The cell that `key` fixes, if the file has that key.
    pub fn fixed_end(
        &self,
        keys: &Keys<'_>,
        key: &'static str,
        limits: &Limits<'_>,
    ) -> Result<Option<FixedCell>, Mistake> {
        let Some(value) = keys.get(key) else { return Ok(None) };
        let cell = match value.as_text().filter(|_| self.notation == Notation::Squares) {
            Some(name) => Cell::from_name(name.as_bytes()).map(FixedCell::at),
            None => {
                let [x, y] = value.pair().ok_or_else(|| value.must_be("a cell"))?;
                let x = self.coordinate(x, Meaning::Width, limits)?;
                let y = self.coordinate(y, Meaning::Height, limits)?;
                x.zip(y).map(|(x, y)| FixedCell { x, y })
            }
        };
        let Self { largest, origin, .. } = *self;
        let hint = format!("the board is at most {largest}, and `origin` is {origin}");
        let is_within = |cell: FixedCell, wall: u16| {
            (wall..largest.width.saturating_sub(wall)).contains(&cell.x.margin())
                && (wall..largest.height.saturating_sub(wall)).contains(&cell.y.margin())
        };
        match cell {
            Some(cell) if is_within(cell, self.border.into()) => Ok(Some(cell)),
            Some(cell) if is_within(cell, 0) => {
                Err(value.mistake(format!("`{key}` is on the border, which is all blockers"), hint))
            }
            _ => Err(value.mistake(format!("`{key}` is off the board"), hint)),
        }
    }

    /// A coordinate that runs along `side`. It is `None` if no board has it.
    fn coordinate(
        &self,
        value: Value<'_>,
        side: Meaning,
        limits: &Limits<'_>,
    ) -> Result<Option<Coordinate>, Mistake> {
        let amount = value.number().map(Amount::Fixed).or_else(|| Amount::parse(value.as_text()?));
        match amount
            .ok_or_else(|| value.must_be(r#"a cell, with numbers or names such as "{n-1}""#))?
        {
            Amount::Fixed(number) => {
                let margin = u16::try_from(number).ok().and_then(|it| it.checked_sub(self.origin));
                Ok(margin.map(Coordinate::FromFirst))
            }
            Amount::Named(name, plus) => {
                let Some(side_plus) = limits.constant_of_side(name, side) else {
                    let message = format!("`{name}` is not this coordinate's side of the board");
                    let hint = "a fixed end may follow only the board's size; for a cell that a \
                                case gives, put {from} or {to} in `input`";
                    return Err(value.mistake(message, hint));
                };
                let last = i64::from(side_plus) + i64::from(self.origin) - 1;
                Ok(u16::try_from(last - i64::from(plus)).ok().map(Coordinate::FromLast))
            }
        }
    }

    /// The smallest board that has a free cell, and room for `ends`.
    pub fn least_for(&self, ends: impl Iterator<Item = FixedCell>) -> Size {
        let wall = u16::from(self.border);
        let (x, y) =
            ends.fold((wall, wall), |(x, y), end| (x.max(end.x.margin()), y.max(end.y.margin())));
        Size::new(x + 1 + wall, y + 1 + wall)
    }
}

/// Is the end `key` given? It may be fixed, read as a cell or marked in a grid, but only one.
pub(super) fn has_end(
    keys: &Keys<'_>,
    key: &'static str,
    template: &CaseTemplate,
    input: &Placed<&str>,
) -> Result<bool, Mistake> {
    let is_read = template.items.iter().any(|item| match item {
        Item::From => key == "from",
        Item::To => key == "to",
        _ => false,
    });
    let read = is_read.then(|| (input.span.clone(), "in `input`"));
    let fixed = keys.get(key).map(|value| (value.span(), "as a fixed cell"));
    let marked =
        keys.grid()?.and_then(|grid| grid.get(key)).map(|value| (value.span(), "in [grid]"));
    let mut places = [read, fixed, marked].into_iter().flatten();
    match (places.next(), places.next()) {
        (Some((_, first)), Some((span, second))) => {
            let hint = format!("it is given {first} and {second}: keep one");
            Err(Mistake::new(span, format!("`{key}` is given twice"), hint))
        }
        (first, _) => Ok(first.is_some()),
    }
}
