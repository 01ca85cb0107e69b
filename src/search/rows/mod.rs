//! A flood of one [`Bitboard`](crate::block::Bitboard), for boards that are asked once and have up to
//! 256 a side. Read the files in this order:
//!
//! | | |
//! |---|---|
//! | `step` | one jump of all the cells in a vector |
//! | `layers` | the memory that they jump in |
//! | `flood` | a search for any piece, and its routes |
//! | `meeting` | a search in half the moves, for the distance of most pieces |

mod flood;
mod layers;
mod meeting;
mod step;

use self::flood::Flood;
use self::layers::MOST_CELLS;
use self::meeting::Colours;
use self::step::{HORSE, KING, Step, WAZIR};
use crate::block::{Block, NO_ROUTE};
use crate::board::answer::Wants;
use crate::board::{Jump, Landing};
use crate::kernel::{Lanes, Level, Simd, dispatch, stage};

/// What one search leaves for the next to use again.
#[derive(Default)]
pub(super) struct RowFlood {
    /// In the order in which the first route tries them.
    jumps: Vec<Jump>,
    /// What follows from those.
    steps: Vec<Step>,
    colours: Option<Colours>,
    /// Made when it is first needed.
    flood: Option<Flood>,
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
        let jumps = wants.order.unwrap_or(piece.jumps()).iter().copied().filter(within);
        if !jumps.clone().eq(self.jumps.iter().copied()) {
            self.jumps = jumps.collect();
            self.steps = Step::all(&self.jumps);
            self.colours = Colours::of(&self.jumps, self.colours.take());
        }
        let steps = &self.steps[..];
        let can_meet = !wants.needs_routes() && block.landing == Landing::Blocked;
        let colours = self.colours.as_mut().filter(|_| can_meet);
        let flood = self.flood.get_or_insert_with(Flood::new);
        let search = BlockSearch { flood, jumps: &self.jumps, block, wants, left };
        // Each stage makes its own steps, so that the compiler knows their number and their legs.
        let pair = |one, other| [one, other].map(|jumps| Step { jumps, leg: None });
        dispatch!(level, simd => match (steps, colours) {
            (_, Some(colours)) if steps == WAZIR => {
                stage!(wazir, simd, search.run(simd.lanes(), &WAZIR, Some(colours)));
            }
            // It keeps two steps in registers. The knight and its like have no more.
            (&[Step { jumps: one, .. }, Step { jumps: other, .. }], Some(colours)) => {
                stage!(leaper, simd, search.run(simd.lanes(), &pair(one, other), Some(colours)));
            }
            (&[Step { jumps: one, leg: None }, Step { jumps: other, leg: None }], _) => {
                stage!(two_steps, simd, search.run(simd.lanes(), &pair(one, other), None));
            }
            _ if steps == KING => stage!(king, simd, search.run(simd.lanes(), &KING, None)),
            _ if steps == HORSE => stage!(horse, simd, search.run(simd.lanes(), &HORSE, None)),
            _ => stage!(any, simd, search.run(simd.lanes(), steps, None)),
        });
    }
}

/// The search of one block, whatever its steps and its kernel.
struct BlockSearch<'a> {
    flood: &'a mut Flood,
    jumps: &'a [Jump],
    block: &'a mut Block,
    wants: Wants,
    left: &'a mut Vec<usize>,
}

impl BlockSearch<'_> {
    /// With `colours`, it searches from both ends.
    #[inline(always)]
    fn run<L: Lanes>(self, zero: L, steps: &[Step], mut colours: Option<&mut Colours>) {
        let Self { flood, jumps, block, wants, left } = self;
        let Block { len, landing, ref bitboards, ref mut found, .. } = *block;
        let (reach, _) = bitboards.reach.unwrap_or_default();
        let needs_routes = colours.is_none() && wants.needs_routes();
        for (index, &size) in block.sizes[..len].iter().enumerate() {
            let board = bitboards.get(index, size);
            let (from, to) = (block.from.get(index), block.to.get(index));
            let moves = if from == to {
                Some(0)
            } else if landing == Landing::Blocked && !board.has(board.bit(to)) {
                Some(NO_ROUTE)
            } else if size.area() <= MOST_CELLS {
                let pace = usize::from(reach) * board.row + 1;
                let query = (board, [from, to], pace);
                match &mut colours {
                    Some(colours) => meeting::distance(zero, steps, query, flood, colours),
                    None => flood.distance(zero, steps, query, landing, needs_routes),
                }
            } else {
                None
            };
            let Some(moves) = moves else {
                left.push(index);
                continue;
            };
            found.moves[index] = moves;
            if needs_routes {
                let is_counted = wants.needs_count() && moves != NO_ROUTE;
                let count = if is_counted { flood.count(jumps, board, from, moves) } else { 0 };
                found.counts[index] = count;
                if count == u64::MAX {
                    left.push(index);
                } else if moves != NO_ROUTE && wants.routes.limit(count) > 0 {
                    let route = found.add_route(index, moves as usize + 1);
                    flood.first_route(jumps, board, from, route);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::block::Form;
    use crate::board::{Query, Size};
    use crate::search::tests::{PIECES, maze, random_board, random_cell};
    use crate::testing::oracle;

    /// Holds the flood to the oracle on every kernel, and returns the queries that it leaves
    /// although their counts fit in 64 bits.
    fn assert_agrees(flood: &mut RowFlood, queries: &[Query]) -> Vec<usize> {
        let (piece, landing) = (queries[0].board.piece(), queries[0].board.landing());
        let mut block = Block::new(Form::Rows, Size::MAX, Some(piece.clone()), landing);
        queries.iter().for_each(|query| block.push(&query.board, query.from, query.to));
        let expected =
            Vec::from_iter(queries.iter().map(|it| oracle::answer(it, Wants::COUNT_AND_FIRST)));
        let mut left = Vec::new();
        for level in Level::available() {
            for wants in [Wants::MOVES, Wants::FIRST, Wants::COUNT_AND_FIRST] {
                left.clear();
                block.found.clear();
                flood.search(level, &mut block, wants, &mut left);
                for index in (0..queries.len()).filter(|index| !left.contains(index)) {
                    let (query, expected) = (&queries[index], &expected[index]);
                    assert_eq!(block.found.moves(index), expected.moves, "{level:?}: {query}");
                    assert!(!wants.count || block.found.count(index) == expected.count, "{query}");
                    let route = expected.route().filter(|_| wants.needs_routes());
                    let found = block.found.route(index, wants.routes);
                    assert_eq!(found, route.unwrap_or_default(), "{level:?}: {query}");
                }
            }
        }
        left.retain(|&index| expected[index].count.to_u64().is_some());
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

    /// The two floods start together or a move apart, and the start may be a blocker.
    #[test]
    fn every_pair_of_cells_meets_in_the_middle() {
        let (mut random, mut flood) = (fastrand::Rng::with_seed(2), RowFlood::default());
        for piece in ["wazir", "knight", "camel", "ferz", "2,1 -2,-1 0,1 0,-1"] {
            let (piece, size) = (piece.parse().unwrap(), Size::new(5, 9));
            let board = random_board(&mut random, size, &piece, 40).with_landing(Landing::Blocked);
            let pairs = size.cells().flat_map(|from| size.cells().map(move |to| (from, to)));
            let queries = pairs.map(|(from, to)| Query { board: board.clone(), from, to });
            assert_eq!(assert_agrees(&mut flood, &Vec::from_iter(queries)), [0; 0]);
            assert!(flood.colours.is_some(), "{piece}");
        }
    }

    #[test]
    fn long_mazes_and_large_boards_are_left() {
        let sizes = [(21, 20), (41, 40), (257, 256)];
        let mazes = sizes.map(|size| maze(size.into(), "wazir", 1, 1));
        assert_eq!(assert_agrees(&mut RowFlood::default(), &mazes), [1, 2]);
    }
}
