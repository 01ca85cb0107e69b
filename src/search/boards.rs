//! A board for each query, given as one array of flags.

use std::{array, fmt};

use super::library::with_searcher;
use crate::block::{Block, Form, Found, Numbering, SmallQuery};
use crate::board::answer::{Count, Listing, Wants};
use crate::board::{Board, Cell, Landing, Piece, QueryError, Size};

/// Many boards of one size, each with its own blockers, and one query for each.
///
/// They are packed straight into the lanes of a vector, so this is several times as fast as making a
/// [`Query`](crate::Query) of each. Give it some thousands at a time. It runs on the calling thread.
///
/// ```
/// use canter::{Boards, Cell, Piece, Size};
///
/// //  0  S . E      S # E
/// //  1  . . .      . . .
/// let (o, x) = (false, true);
/// let blocked = [[o, o, o, o, o, o], [o, x, o, o, o, o]];
/// let boards = Boards::new(Size::new(3, 2), Piece::WAZIR, blocked.as_flattened())?;
/// let pairs = [(Cell::new(0, 0), Cell::new(2, 0)); 2];
/// assert_eq!(boards.moves_of_pairs(&pairs)?, [Some(2), Some(4)]);
/// # Ok::<(), canter::QueryError>(())
/// ```
#[derive(Clone)]
pub struct Boards<'a> {
    /// What they all share.
    empty: Board,
    blocked: &'a [bool],
}

impl<'a> Boards<'a> {
    /// The boards of which the one numbered `i` has a blocker on (`x`, `y`) if
    /// `blocked[(i * height + y) * width + x]`. The landing rule is that of [`Board::new`].
    ///
    /// # Errors
    ///
    /// If a board has no cells or is larger than [`Size::MAX`].
    pub fn new(size: Size, piece: Piece, blocked: &'a [bool]) -> Result<Self, QueryError> {
        Ok(Self { empty: Board::new(size, piece)?, blocked })
    }

    /// Sets whether the piece may land on a blocker.
    #[must_use]
    pub fn with_landing(self, landing: Landing) -> Self {
        Self { empty: self.empty.with_landing(landing), ..self }
    }

    /// What [`Board::moves_of_pairs`] gives, with each of `pairs` on its own board.
    ///
    /// # Errors
    ///
    /// If an end is off its board, or the boards are not as many as the pairs.
    pub fn moves_of_pairs(&self, pairs: &[(Cell, Cell)]) -> Result<Vec<Option<u32>>, QueryError> {
        self.answer(pairs, Wants::MOVES, Found::moves)
    }

    /// The same for [`Board::counts_of_pairs`].
    ///
    /// # Errors
    ///
    /// As [`moves_of_pairs`](Self::moves_of_pairs).
    pub fn counts_of_pairs(&self, pairs: &[(Cell, Cell)]) -> Result<Vec<Count>, QueryError> {
        self.answer(pairs, Wants::COUNT, Found::count)
    }

    /// The same for [`Board::routes_of_pairs`].
    ///
    /// # Errors
    ///
    /// As [`moves_of_pairs`](Self::moves_of_pairs).
    pub fn routes_of_pairs(
        &self,
        pairs: &[(Cell, Cell)],
    ) -> Result<Vec<Option<Vec<Cell>>>, QueryError> {
        self.answer(pairs, Wants::FIRST, |found, index| {
            found.moves(index).map(|_| found.route(index, Listing::First).to_vec())
        })
    }

    fn answer<T>(
        &self,
        pairs: &[(Cell, Cell)],
        wants: Wants,
        part: impl Fn(&Found, usize) -> T,
    ) -> Result<Vec<T>, QueryError> {
        let Self { ref empty, blocked } = *self;
        let size = empty.size();
        if pairs.len().checked_mul(size.area()) != Some(blocked.len()) {
            return Err(QueryError::BoardCount { cells: blocked.len(), size, pairs: pairs.len() });
        }
        empty.admit_pairs(pairs)?;

        let form = Form::of(size);
        let mut block = Block::new(form, size, Some(empty.piece().clone()), empty.landing());
        let sets =
            if let Form::Small(numbering) = form { byte_sets(numbering) } else { Vec::new() };
        let most = block.capacity(size);
        let mut parts = Vec::with_capacity(pairs.len());
        for (pairs, blocked) in pairs.chunks(most).zip(blocked.chunks(most * size.area())) {
            block.clear();
            for (&(from, to), blocked) in pairs.iter().zip(blocked.chunks_exact(size.area())) {
                if let Form::Small(numbering) = form {
                    let (from, to) = (numbering.slot(from), numbering.slot(to));
                    let blockers = pack(blocked, &sets);
                    block.small.set(block.len, SmallQuery { from, to, blockers });
                    block.len += 1;
                } else {
                    let row = block.bitboards.row(size);
                    draw(blocked, size, row, block.bitboards.room(size));
                    block.push_drawn(empty, from, to);
                }
            }
            with_searcher(|searcher| searcher.search_block(&mut block, wants));
            parts.extend((0..pairs.len()).map(|index| part(&block.found, index)));
        }
        Ok(parts)
    }
}

impl fmt::Debug for Boards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").field("empty", &self.empty).finish_non_exhaustive()
    }
}

/// The blockers that eight flags stand for, by the byte that has those flags as its bits.
type ByteSets = [[u64; 2]; 256];

/// Those for each eight flags of a small board.
fn byte_sets(numbering: Numbering) -> Vec<ByteSets> {
    let width = usize::from(numbering.size.width);
    let area = numbering.size.area();
    Vec::from_iter((0..area).step_by(8).map(|first| {
        let mut sets = [[0; 2]; 256];
        for (bit, flag) in (first..area).take(8).enumerate() {
            let cell = Cell::new((flag % width) as u16, (flag / width) as u16);
            let alone = numbering.pack(cell, cell, &[cell]).blockers;
            for lower in 0..1 << bit {
                sets[1 << bit | lower] = array::from_fn(|word| sets[lower][word] | alone[word]);
            }
        }
        sets
    }))
}

/// The blockers of a small board.
#[inline(always)]
fn pack(blocked: &[bool], sets: &[ByteSets]) -> [u64; 2] {
    let (eights, rest) = blocked.as_chunks::<8>();
    let last = rest.iter().rfold(0, |byte, &flag| byte << 1 | usize::from(flag));
    let mut blockers = sets[sets.len() - 1][last % 256];
    for (flags, sets) in eights.iter().zip(sets) {
        // The multiplication gathers the lowest bit of each byte in the top byte.
        let byte =
            u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        blockers = [0, 1].map(|word| blockers[word] | sets[byte as usize][word]);
    }
    blockers
}

/// Draws a larger board as a bitboard, which has `row` bytes for each x.
fn draw(blocked: &[bool], size: Size, row: usize, bytes: &mut [u8]) {
    let width = usize::from(size.width);
    bytes[..width * row].fill(0);
    let mut free = [0; Size::MAX.width as usize];
    for (byte, lines) in blocked.chunks(8 * width).enumerate() {
        // Eight lines make one byte for each x. The compiler does many x at once.
        free[..width].fill(0);
        for (bit, line) in lines.chunks(width).enumerate() {
            free.iter_mut().zip(line).for_each(|(free, &flag)| *free |= u8::from(!flag) << bit);
        }
        let column = bytes[byte..].iter_mut().step_by(row);
        column.zip(&free[..width]).for_each(|(it, &free)| *it = free);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Query;
    use crate::search::tests::{PIECES, random_board, random_cell};
    use crate::testing::oracle;

    #[test]
    fn flags_give_what_lists_of_blockers_do() {
        let mut random = fastrand::Rng::with_seed(1);
        let sizes =
            [(8, 8), (9, 10), (3, 2), (16, 8), (1, 1), (13, 10), (5, 70), (31, 16), (2, 64)];
        for (size, piece) in sizes.map(Size::from).into_iter().zip(PIECES) {
            let (piece, landing) = (piece.parse().unwrap(), random.choice(Landing::ALL).unwrap());
            let (mut blocked, mut pairs, mut expected) = (Vec::new(), Vec::new(), Vec::new());
            for _ in 0..600 {
                let board = random_board(&mut random, size, &piece, 40).with_landing(landing);
                let mut flags = vec![false; size.area()];
                for cell in board.blockers() {
                    flags[usize::from(cell.y * size.width + cell.x)] = true;
                }
                blocked.extend(flags);
                let [from, to] = [(); 2].map(|()| random_cell(&mut random, size));
                pairs.push((from, to));
                let answer = oracle::answer(&Query { board, from, to }, Wants::COUNT_AND_FIRST);
                expected
                    .push(((answer.moves, answer.count.clone()), answer.route().map(Vec::from)));
            }
            let boards = Boards::new(size, piece, &blocked).unwrap().with_landing(landing);
            let found = boards.moves_of_pairs(&pairs).unwrap().into_iter();
            let found = found.zip(boards.counts_of_pairs(&pairs).unwrap());
            assert!(found.zip(boards.routes_of_pairs(&pairs).unwrap()).eq(expected), "{size}");
            assert!(matches!(
                boards.moves_of_pairs(&pairs[1..]),
                Err(QueryError::BoardCount { .. })
            ));
        }
    }
}
