//! The named numbers of a case, such as `{n}`, and what each one means.

use std::ops::RangeInclusive;

use crate::board::Size;
use crate::problem::case::{Case, Details};

/// A `{NAME}` of the input.
#[derive(Clone)]
pub(crate) struct Number {
    pub name: String,
    pub limits: RangeInclusive<u64>,
    pub meaning: Meaning,
    /// What is added to it to make what it means: 1 for the `n` of `board = "{n+1}x9"`.
    pub plus: i32,
    /// What a message calls it: "n, the side of the board".
    pub what: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Width,
    Height,
    /// The width and the height.
    Side,
    /// How many blockers are listed.
    Blockers,
    /// The first (0) or the second (1) side of a leaper's jump.
    Jump(usize),
    /// Nothing that the query depends on. The index is its place in [`Case::numbers`].
    Spare(usize),
}

impl Number {
    /// What the text of `case` has for it.
    #[inline]
    pub fn value(&self, case: &Case) -> u64 {
        self.meaning.value(case.size(), Details::of(case)).saturating_sub_signed(self.plus.into())
    }

    /// What `value`, which is within its limits, means.
    #[inline]
    pub fn meant(&self, value: u64) -> u64 {
        value.wrapping_add_signed(self.plus.into())
    }
}

impl Meaning {
    /// What it is in `case`.
    #[inline]
    pub fn value(self, size: Size, details: Details<'_>) -> u64 {
        match self {
            Self::Width | Self::Side => size.width.into(),
            Self::Height => size.height.into(),
            Self::Blockers => details.blockers.len() as u64,
            Self::Jump(side) => details.leap[side].into(),
            Self::Spare(index) => details.numbers[index],
        }
    }

    /// Makes it `value`, which is within its limits. The blockers themselves make their count.
    #[inline(always)]
    pub fn set(self, case: &mut Case, value: u64) {
        let Size { width, height } = case.size();
        // The limits of a board's sides and of a jump's are within a `u16`.
        let length = value as u16;
        match self {
            Self::Width => case.board.set_size(Size::new(length, height)),
            Self::Height => case.board.set_size(Size::new(width, length)),
            Self::Side => case.board.set_size(Size::new(length, length)),
            Self::Blockers => {}
            Self::Jump(side) if case.leap()[side] == length => {}
            Self::Jump(side) => {
                let mut leap = case.leap();
                leap[side] = length;
                case.set_leap(leap);
            }
            Self::Spare(index) => case.numbers[index] = value,
        }
    }
}
