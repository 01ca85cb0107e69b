//! The [accelerators](super::Accelerator) of three problems: from text to answers with no case
//! built in between.
//!
//! Each takes a *block* of text, about 16 KiB, through a few *stages*. A stage is one short loop
//! over the whole block, so its data stays in the fastest cache and its branches repeat:
//!
//! ```text
//! text ──tokenise──▶ a byte for each word ──gather──▶ a batch of queries ──search──▶ ──write──▶ text
//! ```
//!
//! | | |
//! |---|---|
//! | `alphabet` | where the words of 64 bytes of text are, and what they are worth |
//! | `tokens` | the first stage, for all three problems |
//! | `exact` | is a block laid out as its statement says? |
//! | `a634`, `horse07206`, `p1747` | the other stages |
//!
//! They write past the end of what they mean: one store of a fixed size is faster than a copy of
//! just the right size. What is written next covers the excess.

mod a634;
mod alphabet;
mod exact;
mod horse07206;
mod p1747;
mod snippet;
#[cfg(test)]
mod tests;
mod tokens;

pub(super) use self::a634::A634Accelerator;
pub(super) use self::horse07206::Horse07206Accelerator;
pub(super) use self::p1747::P1747Accelerator;
