//! What a problem file says of its boards: their sizes, their cells' names, the piece and the rules.

use std::ops::RangeInclusive;

use super::amount::Amount;
use super::keys::Keys;
use super::limits::Limits;
use super::mistake::{Mistake, Placed};
use super::number::Meaning;
use crate::board::{Landing, Piece, Size};
use crate::problem::fixed_cell::FixedCell;
use crate::problem::notation::Notation;
use crate::problem::statement::{Pieces, Sizes};

/// A square's first coordinate is a letter.
const LETTERS: u16 = 26;

pub(super) struct BoardKeys {
    pub notation: Notation,
    /// What a fixed end in numbers counts from, even where cases have squares.
    pub origin: u16,
    pub sizes: Sizes,
    pub pieces: Pieces,
    pub landing: Landing,
    /// Are the outermost cells blockers?
    pub border: bool,
}

impl BoardKeys {
    /// The names of the sides, and of the jump's, get their meanings in `limits`.
    pub fn new(keys: &Keys<'_>, limits: &mut Limits<'_>) -> Result<Self, Mistake> {
        let origin = origin(keys)?;
        let notation = notation(keys, origin)?;
        let sizes = sizes(&keys.require("board")?.text()?, notation, limits)?;
        let pieces = pieces(keys, limits)?;
        let landing = landing(keys, &pieces)?;
        let border = border(keys, landing, sizes.most())?;
        Ok(Self { notation, origin, sizes, pieces, landing, border })
    }

    /// Drops the sizes that have no cell inside the border, or no room for `ends`.
    pub fn leave_room(&mut self, ends: [Option<FixedCell>; 2], limits: &mut Limits<'_>) {
        let wall = u16::from(self.border);
        let least = |margin: fn(&FixedCell) -> u16| {
            ends.iter().flatten().map(margin).fold(wall, u16::max) + 1 + wall
        };
        let (mut width, mut height) = (least(|end| end.x.margin()), least(|end| end.y.margin()));
        let Sizes { widths, heights, square } = &mut self.sizes;
        if *square {
            width = width.max(height);
            height = width;
        }
        *widths = width.max(*widths.start())..=*widths.end();
        *heights = height.max(*heights.start())..=*heights.end();
        limits.raise(Meaning::Side, width);
        limits.raise(Meaning::Width, width);
        limits.raise(Meaning::Height, height);
    }
}

fn notation(keys: &Keys<'_>, origin: u16) -> Result<Notation, Mistake> {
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
        return Ok(match pieces {
            Pieces::One(piece) => Landing::usual(piece),
            Pieces::Leapers(..) => Landing::Blocked,
        });
    };
    let landing = Landing::ALL.into_iter().find(|landing| value.as_text() == Some(landing.name()));
    landing.ok_or_else(|| value.must_be(r#""allowed" or "blocked""#))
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
