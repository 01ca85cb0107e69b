//! The door for a [`Block`], whose queries are packed already.

use std::mem;

use super::formula;
use super::rows::RowFlood;
use super::searcher::{Question, Searcher};
use super::small::{self, SmallSearch};
use crate::block::{Block, Form};
use crate::board::answer::Wants;
use crate::board::{Board, Cell, Landing, Piece, Query, Size};
use crate::kernel::Level;

/// How many queries are unpacked at a time. They and their answers should stay in the cache.
const UNPACKED: usize = 128;

/// The methods that search a whole block.
pub(super) struct Packed {
    level: Level,
    /// Made when it is first needed, which takes longer than a small file of another form does.
    small: Option<Box<dyn SmallSearch>>,
    rows: RowFlood,
}

/// The memory for the queries of a block that those have left.
#[derive(Default)]
pub(super) struct Left {
    indices: Vec<usize>,
    queries: Vec<Query>,
}

impl Packed {
    pub fn new(level: Level) -> Self {
        Self { level, small: None, rows: RowFlood::default() }
    }

    /// Adds to `block.found` what `wants` asks, but for tables. Adds to `left` the indices of the
    /// queries that the method for its form does not suit.
    #[inline]
    pub fn search(&mut self, block: &mut Block, wants: Wants, left: &mut Vec<usize>) {
        match block.form {
            Form::Small(numbering) if wants.order.is_none() => {
                let small = self.small.get_or_insert_with(|| small::for_level(self.level));
                small.search(block, numbering, wants, left);
            }
            Form::Rows => self.rows.search(self.level, block, wants, left),
            Form::Empty if !wants.needs_routes() && block.piece == Some(Piece::KNIGHT) => {
                formula::search(block, left);
            }
            _ => left.extend(0..block.len),
        }
    }
}

impl Searcher {
    /// Fills `block.found` with what `wants` asks, which is one route at most.
    pub(crate) fn search_block(&mut self, block: &mut Block, wants: Wants) {
        let Left { indices: mut left, queries: mut unpacked } = mem::take(&mut self.left);
        block.found.clear();
        left.clear();
        if wants.table {
            left.extend(0..block.len);
        } else if wants.moves || wants.needs_routes() {
            self.packed.search(block, wants, &mut left);
        }
        // What a block's own method has tried must not be gathered into a block again.
        let were_declined = match block.form {
            _ if wants.table => false,
            Form::Empty => false,
            Form::Small(_) => true,
            Form::Rows => block.bitboards.reach.is_some(),
        };

        for indices in left.chunks(UNPACKED) {
            if unpacked.len() < indices.len() {
                let board = Board::empty(Size::CHESS, Piece::KNIGHT, Landing::Blocked);
                let blank = Query { board, from: Cell::default(), to: Cell::default() };
                unpacked.resize(indices.len(), blank);
            }
            let queries = &mut unpacked[..indices.len()];
            for (&index, query) in indices.iter().zip(&mut *queries) {
                block.unpack(index, query);
            }
            if were_declined {
                self.make_room(queries.len());
                for (query, answer) in queries.iter().zip(&mut self.answers) {
                    self.large.answer(Question::of(query), wants, answer);
                }
            } else {
                self.search(queries, wants);
            }
            for (&index, answer) in indices.iter().zip(&mut self.answers) {
                block.found.set(index, answer, wants);
                if wants.table {
                    block.found.tables.resize_with(block.len, Vec::new);
                    block.found.tables[index] = mem::take(&mut answer.table);
                }
            }
            // The first keeps its memory, since a large board is mostly alone in its block.
            for (query, answer) in queries.iter_mut().zip(&mut self.answers).skip(1) {
                answer.release();
                if query.board.is_bulky() {
                    *query.board.blockers_mut() = Vec::new();
                }
            }
        }
        self.left = Left { indices: left, queries: unpacked };
    }
}

#[test]
fn large_boards_leave_their_memory_in_one_place() {
    let large = Board::empty(Size::new(260, 260), Piece::WAZIR, Landing::Blocked);
    let large = large.with_blockers(Size::new(259, 259).cells()).unwrap();
    let mut block = Block::new(Form::Rows, large.size(), Some(Piece::WAZIR), Landing::Blocked);
    (0..4).for_each(|_| block.push(&large, Cell::new(0, 259), Cell::new(259, 0)));
    let mut searcher = Searcher::new();
    searcher.search_block(&mut block, Wants::COUNT_AND_FIRST);
    assert_eq!(block.found.moves(3), Some(518));
    assert_eq!(searcher.left.queries.iter().filter(|it| it.board.is_bulky()).count(), 1);
    assert_eq!(searcher.answers.iter().filter(|it| it.heap_bytes() > 0).count(), 1);
}
