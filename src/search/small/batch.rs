//! Queries on small boards that come one by one, gathered into a block.

use super::search::{self, SmallSearch};
use crate::block::{Block, Form, Numbering};
use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Board, Cell, Landing, Size};
use crate::kernel::Level;

/// Queries of one size, piece and landing rule that wait to be searched.
pub(in crate::search) struct Batch {
    block: Block,
    numbering: Numbering,
    /// For each query of the block, the index of its answer.
    origins: Vec<usize>,
    pub search: Box<dyn SmallSearch>,
    /// The indices of the answers that were left unfilled: they may have 2⁶⁴ routes.
    pub declined: Vec<usize>,
}

impl Batch {
    pub fn new(level: Level) -> Self {
        let numbering = Numbering::new(Size::CHESS);
        Self {
            block: Block::new(Form::Small(numbering), Size::CHESS, None, Landing::Blocked),
            numbering,
            origins: Vec::new(),
            search: search::for_level(level),
            declined: Vec::new(),
        }
    }

    #[inline]
    pub fn serves(board: &Board, wants: Wants) -> bool {
        board.size().area() <= Numbering::MOST_CELLS
            && wants.routes != Listing::All
            && wants.order.is_none()
    }

    /// Adds a query, whose answer is `answers[index]` by the time that [`flush`](Self::flush) ends.
    #[inline]
    pub fn push(
        &mut self,
        board: &Board,
        (from, to): (Cell, Cell),
        index: usize,
        wants: Wants,
        answers: &mut [Answer],
    ) {
        if board.size() != self.numbering.size
            || Some(board.piece()) != self.block.piece.as_ref()
            || board.landing() != self.block.landing
        {
            self.flush(wants, answers);
            self.numbering = Numbering::new(board.size());
            self.block.form = Form::Small(self.numbering);
            self.block.piece = Some(board.piece().clone());
            self.block.landing = board.landing();
        }
        self.block.push(board, from, to);
        self.origins.push(index);
        if self.block.is_full() {
            self.flush(wants, answers);
        }
    }

    /// Answers the queries that wait.
    #[inline]
    pub fn flush(&mut self, wants: Wants, answers: &mut [Answer]) {
        if self.origins.is_empty() {
            return;
        }
        let known = self.declined.len();
        self.block.found.clear();
        self.search.search(&mut self.block, self.numbering, wants, &mut self.declined);
        for index in &mut self.declined[known..] {
            // It has no route to copy.
            self.block.found.moves[*index] = crate::block::NO_ROUTE;
            *index = self.origins[*index];
        }
        for (index, origin) in self.origins.drain(..).enumerate() {
            self.block.found.get(index, wants, &mut answers[origin]);
        }
        self.block.clear();
    }
}
