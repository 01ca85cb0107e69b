//! The `jump_names` of a problem file, which `{jumps}` writes a route with.

use super::keys::{Keys, Value};
use super::mistake::Mistake;
use super::placeholder::is_unseen;
use crate::board::{Cell, Jump};
use crate::text::plural;

/// The piece's jumps in the order of the file's list, and the name of each.
#[derive(Clone, Default)]
pub(crate) struct JumpNames {
    pub jumps: &'static [Jump],
    pub names: Vec<String>,
}

impl JumpNames {
    /// There are none if the file has no such key.
    pub(super) fn new(keys: &Keys<'_>) -> Result<Self, Mistake> {
        let Some(value) = keys.get("jump_names") else { return Ok(Self::default()) };
        let names: Vec<_> = value.items().map(Value::text).collect::<Result<_, _>>()?;
        let piece = keys.text("piece")?;
        let Some((jumps, piece)) = piece.and_then(|it| Some((Jump::list(it.value).ok()?, it)))
        else {
            let hint = r#"list them in the order of their names, as in piece = "0,-1 0,1""#;
            return Err(value.mistake("`piece` does not list its jumps", hint));
        };
        if names.len() != jumps.len() {
            let (names, jumps) = (plural(names.len(), "name"), plural(jumps.len(), "jump"));
            let message = format!("`jump_names` has {names}, and `piece` has {jumps}");
            return Err(value.mistake(message, "give each jump one name"));
        }
        for (index, (jump, name)) in jumps.iter().zip(&names).enumerate() {
            if jumps[..index].iter().any(|other| other.step == jump.step) {
                let message = format!("the jump {jump} is listed twice");
                return Err(piece.mistake(message, "a jump has one name"));
            }
            if name.value.is_empty() || name.value.contains(is_unseen) {
                return Err(name.mistake("a jump's name must be one word", r#"for example, "UL""#));
            }
            if names[..index].iter().any(|other| other.value == name.value) {
                let message = format!("two jumps are named `{}`", name.value);
                return Err(name.mistake(message, "a name has one meaning"));
            }
        }
        let names = names.iter().map(|name| name.value.to_owned()).collect();
        Ok(Self { jumps: jumps.leak(), names })
    }

    /// The name of the jump from one cell to another, if the piece has such a jump.
    #[inline]
    pub fn between(&self, from: Cell, to: Cell) -> Option<&str> {
        let step = from.step_to(to);
        Some(&self.names[self.jumps.iter().position(|jump| jump.step == step)?])
    }
}
