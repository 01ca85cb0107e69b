//! Many pairs on one board, which share their searches.
//!
//! A [`table`] is a search from one start, or back from one end: its *root*. It answers every
//! pair with that root, now and later. The flood keeps nothing, but on an open board it is far faster
//! than a table that reaches as far. It searches for a pair *alone*, or for the distances of some with
//! one start *together*. One policy decides, by what searches have [cost](prices):
//!
//! 1. The tables on the board's [`shelf`] answer what they can.
//! 2. At the thread's [`desk`], the others are grouped by root: the start, unless the end is in far
//!    more demand.
//! 3. A group gets a table if the flood would cost as much. What the root has cost before,
//!    its *rent*, counts too. So a root that keeps coming up gets a table when it has paid for one.
//! 4. The table goes on the shelf if its root has cost more than its memory does. When the shelf is
//!    full, the table that has not been used for longest makes way.

mod desk;
mod padded;
mod prices;
mod shelf;
mod table;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use self::desk::Desk;
use self::padded::OPEN;
pub(super) use self::padded::PaddedBoard;
use self::shelf::Shelf;
pub(super) use self::table::{Root, Table};
use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Board, Cell};

/// The answers to one call may take about this much, since a route may have a million cells.
const ANSWER_BYTES: usize = 4 << 20;

/// All that is kept for one board and one kind of question.
pub(super) struct Store {
    wants: Wants,
    board: PaddedBoard,
    shelf: RwLock<Shelf>,
    /// Those that no thread is using.
    desks: Mutex<Vec<Desk>>,
}

impl Store {
    /// Can tables tell what `wants` asks?
    pub fn serves(wants: Wants) -> bool {
        let is_listed = wants.routes == Listing::First && wants.order.is_none();
        !wants.table
            && (is_listed || (wants.routes == Listing::None && (wants.moves || wants.count)))
    }

    pub fn new(board: &Board, wants: Wants, budget: usize) -> Self {
        let board = PaddedBoard::new(board);
        let shelf = Shelf::new(board.places(), budget).into();
        Self { wants, board, shelf, desks: Mutex::default() }
    }

    /// Fills the `answers` to the first of `pairs`, and says how many: all, unless their routes or
    /// counts are very long.
    pub fn answer(
        &self,
        board: &Board,
        pairs: &[(Cell, Cell)],
        answers: Answers<'_>,
        flood: Flood<'_>,
    ) -> usize {
        let mut call = Call { store: self, pairs, answers, flood, len: pairs.len(), bytes: 0 };
        let shelf = self.read();
        call.load_distances(&shelf);
        let Some(first) = call.next_miss(&shelf, 0) else { return call.len };
        let desks = || self.desks.lock().unwrap_or_else(PoisonError::into_inner);
        let mut desk = desks().pop().unwrap_or_else(|| Desk::new(board));
        desk.gather(&mut call, &shelf, first);
        drop(shelf);
        desk.answer(&mut call);
        desks().push(desk);
        call.len
    }

    fn read(&self) -> RwLockReadGuard<'_, Shelf> {
        self.shelf.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Shelf> {
        self.shelf.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where the answers go.
pub(super) enum Answers<'a> {
    /// The distances alone. A whole answer is twelve times as large, and would push tables out of
    /// the cache.
    Moves(&'a mut [Option<u32>]),
    Whole(&'a mut [Answer]),
}

impl Answers<'_> {
    #[inline(always)]
    pub fn set_moves(&mut self, index: usize, moves: Option<u32>) {
        match self {
            Self::Moves(all) => all[index] = moves,
            Self::Whole(all) => all[index].moves = moves,
        }
    }
}

/// What fills an answer for each of some ends from one start. Of several, only distances are asked.
type Flood<'a> = &'a mut dyn FnMut(Cell, &[Cell], &mut [Answer]);

/// The pairs of one call, and their answers.
struct Call<'a, 'b> {
    store: &'a Store,
    pairs: &'a [(Cell, Cell)],
    answers: Answers<'a>,
    flood: Flood<'b>,
    /// How many of the first pairs will have answers, and what the answers take so far.
    len: usize,
    bytes: usize,
}

impl Call<'_, '_> {
    /// Gives each pair the distance that the table of its start has for it, or `None` for now.
    ///
    /// Most look-ups miss the cache. So their addresses are found first, and then a loop that only
    /// loads has many of them waiting at the same time.
    fn load_distances(&mut self, shelf: &Shelf) {
        let Answers::Moves(moves) = &mut self.answers else { return };
        let board = &self.store.board;
        for (pairs, moves) in self.pairs.chunks(64).zip(moves.chunks_mut(64)) {
            let mut marks = [&OPEN; 64];
            for (mark, &(from, to)) in marks.iter_mut().zip(pairs) {
                if let Some(table) = shelf.get(Root::start(board.place(from))) {
                    *mark = table.mark(board.place(to));
                }
            }
            for (moves, &&mark) in moves.iter_mut().zip(&marks) {
                *moves = table::distance_of(mark);
            }
        }
    }

    /// Answers the pairs from `index` on that the tables on the `shelf` know, as far as one that
    /// they do not. Returns its index.
    #[inline(always)]
    fn next_miss(&mut self, shelf: &Shelf, mut index: usize) -> Option<usize> {
        while self.has_room_for(index) {
            if !matches!(&self.answers, Answers::Moves(moves) if moves[index].is_some()) {
                let [start, end] = self.roots(index);
                let is_known = match shelf.get(start) {
                    Some(table) if self.look_up(table, end.place(), index) => true,
                    _ => match shelf.get(end) {
                        Some(table) => self.look_up(table, start.place(), index),
                        None => false,
                    },
                };
                if !is_known {
                    return Some(index);
                }
            }
            index += 1;
        }
        None
    }

    /// Is the pair at `index` to be answered? The first always is.
    #[inline(always)]
    fn has_room_for(&mut self, index: usize) -> bool {
        if self.bytes > ANSWER_BYTES && index > 0 {
            self.len = self.len.min(index);
        }
        index < self.len
    }

    #[inline(always)]
    fn roots(&self, index: usize) -> [Root; 2] {
        let (from, to) = self.pairs[index];
        [Root::start(self.store.board.place(from)), Root::end(self.store.board.place(to))]
    }

    /// Answers the pair at `index`, whose other cell is at `place`, if `table` knows enough.
    #[inline(always)]
    fn look_up(&mut self, table: &Table, place: usize, index: usize) -> bool {
        let Some(moves) = table.moves(place) else { return false };
        self.answers.set_moves(index, moves);
        if let Answers::Whole(answers) = &mut self.answers
            && self.store.wants.needs_routes()
        {
            table.routes(&self.store.board, place, &mut answers[index]);
            self.bytes += answers[index].heap_bytes();
        }
        true
    }

    fn search_alone(&mut self, index: usize) {
        let (from, to) = self.pairs[index];
        if let Answers::Whole(answers) = &mut self.answers
            && self.store.wants.needs_routes()
        {
            (self.flood)(from, &[to], &mut answers[index..=index]);
            self.bytes += answers[index].heap_bytes();
        } else {
            let mut answer = [Answer::default()];
            (self.flood)(from, &[to], &mut answer);
            self.answers.set_moves(index, answer[0].moves);
        }
    }
}
