//! What a fault is.

use serde::Serialize;

use super::slip::Slip;
use crate::board::answer::Answer;
use crate::board::{Jump, Size};
use crate::cases::rules::Rules;
use crate::problem::{Case, Statement};

/// A mistake that a solution may make.
#[derive(Serialize)]
pub(crate) struct Fault {
    /// Its name in reports.
    #[serde(rename = "fault")]
    pub id: &'static str,
    /// What such a solution does.
    #[serde(rename = "description")]
    pub what: &'static str,
    /// The end of the sentence "it behaves as if …". It claims no more than outputs can show.
    #[serde(skip)]
    pub as_if: &'static str,
    /// Can it be made in this problem?
    #[serde(skip)]
    pub(super) applies: fn(Rules) -> bool,
    #[serde(skip)]
    pub(super) effect: Effect,
}

/// The one way in which a faulty solver differs from a right one.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// It solves another case.
    Misreads(fn(&Statement, &mut Case)),
    /// Its board has this many more cells before and after each coordinate's range.
    Margins {
        before: [i16; 2],
        after: [i16; 2],
    },
    /// Its board is never larger than this.
    Clips(fn(&Statement) -> Size),
    /// It has this in place of each jump.
    Jumps(fn(Jump) -> Option<Jump>),
    /// It lacks the jump at this place in the piece's list, or the last if there are fewer.
    Lacks(usize),
    Slips(Slip),
    /// It prefers its jumps in another order than the statement does.
    Reorders(fn(&mut [Jump])),
    /// It changes the answer, in which a route is listed even if it is one of many.
    Reports(fn(&Case, &mut Answer)),
    /// It gives the case of this number another.
    Renumbers(fn(u64) -> u64),
    /// It prints this in place of the answer to the case of this number.
    Prints(fn(&Answer, u64) -> Option<&'static str>),
    /// It crashes, or prints something wrong, whenever this holds. Nobody can say what it prints.
    Breaks(fn(&Statement, &Case, &Answer) -> bool),
    /// The case before, as it was solved, leaks into this one.
    Keeps(fn(&Case, &mut Case)),
    /// The answer before leaks into this one.
    Remembers(fn(&Answer, &mut Answer)),
}
