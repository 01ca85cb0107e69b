//! What people often want of a problem file, and no file can say.
//!
//! Such a file is refused anyway. But a message about its spelling would send its writer looking
//! for the right one, and there is none.

use super::keys::{Keys, Value};
use super::mistake::Mistake;

pub(super) const SEVERAL_ENDS: &str = "several starts or ends in a case";
const NEGATIVE: &str = "coordinates or other numbers below 0";
const TWO_LEGS: &str = "a jump with two legs";
const SLIDING: &str = "a piece that slides any distance";

/// The first value that asks for such a thing, in a file that has some mistake.
pub(super) fn find(keys: &Keys<'_>) -> Option<Mistake> {
    let values = ["piece", "board", "origin", "input", "from", "to"].map(|key| keys.get(key));
    let mut values = values.into_iter().flatten().chain(keys.limits().unwrap_or_default());
    values.find_map(|value| Some(Mistake::unsayable(value.span(), in_value(value)?)))
}

/// What an unknown key of this name asks for.
pub(super) fn in_key(key: &str) -> Option<&'static str> {
    match key.trim_end_matches('s') {
        "leg" => Some("legs of its own choice, or two legs a jump"),
        "cost" | "weight" => Some("moves of different costs"),
        "portal" | "teleport" | "key" | "door" => Some("cells that do more than block"),
        _ => None,
    }
}

fn in_value(value: Value<'_>) -> Option<&'static str> {
    let text = value.as_text().unwrap_or_default().replace(' ', "");
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let is_list_of_cells = value.items().any(|item| item.items().next().is_some());
    let mut numbers = value.items().chain([value]).filter_map(Value::integer);
    match value.key {
        "piece" if has(&["nH", "nC", "nZ", "nG"]) => Some(TWO_LEGS),
        "piece" if ["rook", "bishop", "queen"].contains(&&*text.to_lowercase()) => Some(SLIDING),
        "board" if is_solid(&text) => Some("a board of three dimensions"),
        "input" if has(&["{from*", "{to*"]) => Some(SEVERAL_ENDS),
        "from" | "to" if is_list_of_cells => Some(SEVERAL_ENDS),
        _ => numbers.any(|number| number < 0).then_some(NEGATIVE),
    }
}

/// Has `board` two signs, outside its names?
fn is_solid(board: &str) -> bool {
    let outside_names = board.split(['{', '}']).step_by(2);
    outside_names.flat_map(|text| text.matches(['x', 'X', '×', '*'])).count() == 2
}
