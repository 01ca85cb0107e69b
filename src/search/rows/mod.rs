//! A flood of one [`Bitboard`](crate::block::Bitboard), for boards that are asked once and have up to
//! 256 a side. Read the files in this order:
//!
//! | | |
//! |---|---|
//! | `step` | one jump of all the cells in a vector |
//! | `colours` | how most pieces search from both ends at once |
//! | `flood` | the search of each board of a block |

mod colours;
mod flood;
mod step;

use self::colours::Colours;
use self::flood::{Aim, Flood};
use self::step::{HORSE, KING, Step, WAZIR};
use crate::block::Block;
use crate::board::Jump;
use crate::board::answer::{Listing, Wants};
use crate::kernel::{Level, Simd, dispatch, stage};

/// What one search leaves for the next to use again.
#[derive(Default)]
pub(super) struct RowFlood {
    /// In the order in which the first route tries them.
    jumps: Vec<Jump>,
    colours: Option<Colours>,
    /// Made when it is first needed.
    flood: Option<Box<Flood>>,
}

impl RowFlood {
    /// Searches the queries of `block`, which has the form `Rows`, and adds to `left` the indices of
    /// those that another method suits better.
    pub fn search(&mut self, level: Level, block: &mut Block, wants: Wants, left: &mut Vec<usize>) {
        let (Some(piece), Some((x, y))) = (&block.piece, block.bitboards.reach) else {
            return left.extend(0..block.len);
        };
        // A longer jump is too long for every board of the block.
        let within =
            |&Jump { step: (dx, dy), .. }: &Jump| dx.unsigned_abs() <= x && dy.unsigned_abs() <= y;
        self.jumps.clear();
        self.jumps.extend(wants.order.unwrap_or(piece.jumps()).iter().copied().filter(within));
        let steps = Step::all(&self.jumps);
        let flood = self.flood.get_or_insert_with(Flood::new);
        let order = (wants.routes != Listing::None).then_some(&self.jumps[..]);
        self.colours = Colours::of(&self.jumps, self.colours.take());
        let colours = self.colours.as_mut().filter(|_| order.is_none());
        let job = (block, left);
        // Each stage makes its own aim and steps. So the compiler drops the work for any others.
        let aim = || order.map_or(Aim::Distance, Aim::Route);
        let pair = |one, other| [one, other].map(|jumps| Step { jumps, leg: None });
        dispatch!(level, simd => match (&steps[..], colours) {
            (_, Some(colours)) if steps == WAZIR => {
                stage!(wazir, simd, flood.search(simd.lanes(), &WAZIR, Aim::Meeting(colours), job));
            }
            // The compiler keeps two steps in registers. The knight and its like have no more.
            (&[Step { jumps: one, .. }, Step { jumps: other, .. }], Some(colours)) => {
                stage!(leaper, simd, flood.search(simd.lanes(), &pair(one, other), Aim::Meeting(colours), job));
            }
            (&[Step { jumps: one, leg: None }, Step { jumps: other, leg: None }], _) => {
                stage!(two_steps, simd, flood.search(simd.lanes(), &pair(one, other), aim(), job));
            }
            _ if steps == KING => stage!(king, simd, flood.search(simd.lanes(), &KING, aim(), job)),
            _ if steps == HORSE => stage!(horse, simd, flood.search(simd.lanes(), &HORSE, aim(), job)),
            _ => stage!(any, simd, flood.search(simd.lanes(), &steps, aim(), job)),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::block::Form;
    use crate::board::{Landing, Query, Size};
    use crate::search::tests::{PIECES, maze, random_board, random_cell};
    use crate::testing::oracle;

    /// Holds the flood to the oracle on every kernel, and returns the queries that it leaves.
    fn assert_agrees(flood: &mut RowFlood, queries: &[Query]) -> Vec<usize> {
        let (piece, landing) = (queries[0].board.piece(), queries[0].board.landing());
        let mut block = Block::new(Form::Rows, Size::MAX, Some(piece.clone()), landing);
        queries.iter().for_each(|query| block.push(&query.board, query.from, query.to));
        let expected = Vec::from_iter(queries.iter().map(|it| oracle::answer(it, Wants::FIRST)));
        let mut left = Vec::new();
        for level in Level::available() {
            for wants in [Wants::MOVES, Wants::FIRST] {
                left.clear();
                block.found.clear();
                flood.search(level, &mut block, wants, &mut left);
                for index in (0..queries.len()).filter(|index| !left.contains(index)) {
                    let (query, expected) = (&queries[index], &expected[index]);
                    assert_eq!(block.found.moves(index), expected.moves, "{level:?}: {query}");
                    let route = expected.route().filter(|_| wants == Wants::FIRST);
                    let found = block.found.route(index, wants.routes);
                    assert_eq!(found, route.unwrap_or_default(), "{level:?}: {query}");
                }
            }
        }
        left
    }

    #[test]
    fn any_piece_on_boards_of_any_shape_in_one_memory() {
        let (mut random, mut flood) = (fastrand::Rng::with_seed(1), RowFlood::default());
        let pieces = PIECES.iter().chain(&["W", "8,-8 -8,7 1,0 0,1"]);
        for (piece, landing) in pieces.flat_map(|piece| Landing::ALL.map(|it| (piece, it))) {
            let piece = piece.parse().unwrap();
            let queries = [(12, 12), (40, 40), (100, 70), (200, 9), (9, 200)].repeat(4).into_iter();
            let queries = Vec::from_iter(queries.map(|(width, height)| {
                let size = Size::new(random.u16(1..=width), random.u16(1..=height));
                let board = random_board(&mut random, size, &piece, 50).with_landing(landing);
                let [from, to] = [(); 2].map(|()| random_cell(&mut random, size));
                Query { board, from, to }
            }));
            // A piece that jumps one way may need too many moves.
            assert!(assert_agrees(&mut flood, &queries).len() <= 1, "{piece:?}");
        }
    }

    #[test]
    fn long_mazes_and_large_boards_are_left() {
        let sizes = [(21, 20), (41, 40), (257, 256)];
        let mazes = sizes.map(|size| maze(size.into(), "wazir", 1, 1));
        assert_eq!(assert_agrees(&mut RowFlood::default(), &mazes), [1, 2]);
    }
}
