//! A case: a query as an input spells it.

use std::ops::{Deref, DerefMut};

use crate::board::{Cell, Piece, Query};

/// A query, and what else its text said. It is used as the query that it holds.
///
/// Its cells count from 0, whatever the judge counts from. Where the answer is a table there is
/// no end, and `to` equals `from`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Case {
    pub query: Query,
    /// The values of the statement's [`spare_numbers`](super::Statement::spare_numbers).
    pub numbers: Vec<u64>,
    /// For each cell of a grid, by [`Size::index`](crate::Size), which of the marks for its role
    /// it is drawn with, modulo their number. A cell past the end of the list has the first.
    pub marks: Vec<u8>,
    /// Where a case names its piece, the two sides of the jump in the order in which it gives them.
    pub(super) leap: [u16; 2],
}

impl Case {
    /// Makes the piece the leaper with the jump (`p`, `q`).
    pub fn set_leap(&mut self, [p, q]: [u16; 2]) {
        self.leap = [p, q];
        self.board.set_piece(Piece::leaper(p, q));
    }

    /// What [`set_leap`](Self::set_leap) was given.
    pub fn leap(&self) -> [u16; 2] {
        self.leap
    }

    /// The same case with other blockers.
    #[cfg(any(test, feature = "cli"))]
    pub fn with_blockers(&self, blockers: Vec<Cell>) -> Self {
        let mut case = self.clone();
        *case.board.blockers_mut() = blockers;
        case
    }
}

/// What an answer may tell of its case, and a [`Block`](crate::block::Block) does not hold.
#[derive(Clone, Copy, Default)]
pub(crate) struct Details<'a> {
    /// The number of the case, from 1.
    pub number: u64,
    /// As they were listed.
    pub blockers: &'a [Cell],
    pub numbers: &'a [u64],
    pub leap: [u16; 2],
}

impl<'a> Details<'a> {
    /// Those of `case`, but for its number.
    #[inline]
    pub fn of(case: &'a Case) -> Self {
        Self { number: 0, blockers: case.blockers(), numbers: &case.numbers, leap: case.leap }
    }
}

impl Deref for Case {
    type Target = Query;

    fn deref(&self) -> &Query {
        &self.query
    }
}

impl DerefMut for Case {
    fn deref_mut(&mut self) -> &mut Query {
        &mut self.query
    }
}

impl AsRef<Query> for Case {
    fn as_ref(&self) -> &Query {
        &self.query
    }
}
