//! The door for a [`Block`], whose queries are packed already.

use std::mem;

use super::formula;
use super::searcher::Searcher;
use crate::block::{Block, Form};
use crate::board::answer::Wants;
use crate::board::{Board, Cell, Landing, Piece, Query, Size};

/// How many queries are unpacked at a time. They and their answers should stay in the cache.
const UNPACKED: usize = 128;

/// The memory for blocks.
#[derive(Default)]
pub(super) struct Packed {
    rows: super::rows::RowFlood,
    /// The indices of the queries that no method for the block's form has answered.
    left: Vec<usize>,
    unpacked: Vec<Query>,
}

impl Searcher {
    /// Fills `block.found` with what `wants` asks, which is one route at most.
    pub(crate) fn search_block(&mut self, block: &mut Block, wants: Wants) {
        let mut packed = mem::take(&mut self.packed);
        let Packed { rows, left, unpacked } = &mut packed;
        block.found.clear();
        left.clear();
        match block.form {
            _ if wants.table => left.extend(0..block.len),
            _ if !wants.moves && !wants.needs_routes() => {}
            Form::Small(numbering) if wants.order.is_none() => {
                self.small.search.search(block, numbering, wants, left);
            }
            Form::Rows => rows.search(self.level(), block, wants, left),
            Form::Empty if !wants.needs_routes() && block.piece == Some(Piece::KNIGHT) => {
                formula::search(block, left);
            }
            _ => left.extend(0..block.len),
        }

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
            self.search(queries, wants);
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
        self.packed = packed;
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
    assert_eq!(searcher.packed.unpacked.iter().filter(|it| it.board.is_bulky()).count(), 1);
    assert_eq!(searcher.answers.iter().filter(|it| it.heap_bytes() > 0).count(), 1);
}
