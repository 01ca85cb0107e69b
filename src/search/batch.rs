//! Queries that come one by one, gathered into a block.

use std::mem;

use super::packed::Packed;
use super::queue;
use super::searcher::Question;
use crate::block::{Bitboards, Block, Form, NO_ROUTE, Numbering};
use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Board, Landing, Piece, Size};

/// On a larger board the rows gain little over the tiles, and they must often decline a count of over
/// 64 bits.
const MOST_CELLS: usize = 1 << 14;

/// Queries of one form, piece and landing rule that wait to be searched.
pub(super) struct Batch {
    block: Block,
    /// For each query of the block, the index of its answer.
    origins: Vec<usize>,
    /// The size and the piece that [`form`](Self::form) last saw, and whether rows suit that piece.
    size: Size,
    piece: Piece,
    suits_rows: bool,
    /// The indices of the answers that were left unfilled: the block's search does not suit them.
    pub declined: Vec<usize>,
}

/// Can the lanes tell what `wants` asks of `board`?
#[inline]
pub(super) fn is_small(board: &Board, wants: Wants) -> bool {
    board.size().area() <= Numbering::MOST_CELLS
        && wants.routes != Listing::All
        && wants.order.is_none()
}

impl Batch {
    pub fn new() -> Self {
        let block = Block::new(Form::Empty, Size::MAX, None, Landing::Blocked);
        Self {
            block,
            origins: Vec::new(),
            size: Size::MAX,
            piece: Piece::KNIGHT,
            suits_rows: true,
            declined: Vec::new(),
        }
    }

    /// The form in which to search `question`, if a block suits it.
    ///
    /// The rows work out their shifts for each new piece, and the lanes for each new size too. That
    /// takes longer than a search, so it is left until a second query comes that is like the first.
    fn form(&mut self, Question { board, tables, .. }: Question<'_>, wants: Wants) -> Option<Form> {
        let size = board.size();
        let has_new_size = mem::replace(&mut self.size, size) != size;
        let has_new_piece = *board.piece() != self.piece;
        if has_new_piece {
            self.piece = board.piece().clone();
            self.suits_rows = Bitboards::has_room_for(self.piece.reach_within(Size::MAX));
        }
        let may_be_rows = self.suits_rows && !has_new_piece && wants.routes != Listing::All;
        if is_small(board, wants) {
            return Some(if has_new_size && may_be_rows { Form::Rows } else { Form::of(size) });
        }
        // A board that is asked often has its tiles already, and an empty one may need no flood. A
        // crowded one may be a maze, which the rows would decline only after hundreds of moves.
        let has_better =
            tables.is_some() || board.blockers().is_empty() || queue::may_be_maze(board);
        (may_be_rows && !has_better && size.area() <= MOST_CELLS).then_some(Form::Rows)
    }

    /// Adds a query if a block suits it, and says in which form. Its answer is then `answers[index]` by
    /// the time that [`flush`](Self::flush) ends.
    #[inline(always)]
    pub fn push(
        &mut self,
        question: Question<'_>,
        index: usize,
        packed: &mut Packed,
        wants: Wants,
        answers: &mut [Answer],
    ) -> Option<Form> {
        let Question { board, from, to, .. } = question;
        let has_same_rules = Some(board.piece()) == self.block.piece.as_ref()
            && board.landing() == self.block.landing;
        // To choose a form anew would add a fifth to the work of such a query.
        let fills_next_lane = has_same_rules
            && is_small(board, wants)
            && matches!(self.block.form, Form::Small(numbering) if numbering.size == board.size());
        if !fills_next_lane {
            let form = self.form(question, wants)?;
            if form != self.block.form || !has_same_rules {
                self.flush(packed, wants, answers);
                self.block.reset(form, board.piece(), board.landing());
            }
        }
        self.block.push(board, from, to);
        self.origins.push(index);
        if self.block.is_full() {
            self.flush(packed, wants, answers);
        }
        Some(self.block.form)
    }

    /// Answers the queries that wait.
    #[inline]
    pub fn flush(&mut self, packed: &mut Packed, wants: Wants, answers: &mut [Answer]) {
        if self.origins.is_empty() {
            return;
        }
        let known = self.declined.len();
        self.block.found.clear();
        packed.search(&mut self.block, wants, &mut self.declined);
        for index in &mut self.declined[known..] {
            // It has no route to copy.
            self.block.found.moves[*index] = NO_ROUTE;
            *index = self.origins[*index];
        }
        for (index, origin) in self.origins.drain(..).enumerate() {
            self.block.found.get(index, wants, &mut answers[origin]);
        }
        self.block.clear();
    }
}
