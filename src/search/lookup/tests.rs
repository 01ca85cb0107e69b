//! Tables against the oracle, and the policy's promises.

use std::sync::Arc;
use std::thread;

use fastrand::Rng;

use super::*;
use crate::board::grid::Tiles;
use crate::board::{Landing, Piece, Query, Size};
use crate::kernel::Level;
use crate::search::Searcher;
use crate::search::grid::{self, TiledBoard};
use crate::search::tests::{PIECES, maze, random_board, random_cell};
use crate::testing::oracle;

const WANTS: [Wants; 4] = [Wants::MOVES, Wants::COUNT, Wants::FIRST, Wants::COUNT_AND_FIRST];

fn expected(board: &Board, (from, to): (Cell, Cell)) -> Answer {
    oracle::answer(&Query::on(board.clone(), from, to).unwrap(), Wants::COUNT_AND_FIRST)
}

fn agrees(answer: &Answer, expected: &Answer, wants: Wants) -> bool {
    answer.moves == expected.moves
        && (!wants.count || answer.count == expected.count)
        && (wants.routes == Listing::None || answer.route() == expected.route())
}

/// Asks one table, which is started again for each root, about each of `pairs` from either end.
fn assert_tables_agree(board: &Board, pairs: &[(Cell, Cell)]) {
    let padded = &PaddedBoard::new(board);
    let expected = Vec::from_iter(pairs.iter().map(|&pair| expected(board, pair)));
    for (wants, is_end) in WANTS.into_iter().flat_map(|wants| [(wants, false), (wants, true)]) {
        let mut table = Table::new(padded, wants);
        let mut last = None;
        for (&(from, to), expected) in pairs.iter().zip(&expected) {
            let [from, to] = [from, to].map(|cell| padded.place(cell));
            if is_end && [from, to].iter().any(|&place| padded.blank[place] != OPEN) {
                continue;
            }
            let (root, goal) = if is_end { (Root::end(to), from) } else { (Root::start(from), to) };
            if last.replace(root) != Some(root) {
                table.start(padded, root);
            }
            while table.moves(goal).is_none() {
                table.run(padded, goal);
            }
            let mut answer = Answer { moves: table.moves(goal).unwrap(), ..Answer::default() };
            table.routes(padded, goal, &mut answer);
            assert!(agrees(&answer, expected, wants), "{wants:?}, {root:?}, {goal}");
        }
    }
}

/// So many pairs from each of `roots` cells, and as many to it.
fn stars(random: &mut Rng, size: Size, roots: usize, each: usize) -> Vec<(Cell, Cell)> {
    let mut pairs = Vec::new();
    for _ in 0..roots {
        let root = random_cell(random, size);
        pairs.extend((0..each).map(|_| (root, random_cell(random, size))));
        pairs.extend((0..each).map(|_| (random_cell(random, size), root)));
        pairs.push((root, root));
    }
    pairs
}

fn boards(random: &mut Rng) -> Vec<Board> {
    let kinds = PIECES.iter().chain(&["W"]).flat_map(|piece| Landing::ALL.map(|it| (piece, it)));
    Vec::from_iter(kinds.map(|(piece, landing)| {
        let size = Size::new(random.u16(1..30), random.u16(1..30));
        random_board(random, size, &piece.parse().unwrap(), 40).with_landing(landing)
    }))
}

#[test]
fn a_table_goes_on_from_where_it_stopped() {
    let mut random = Rng::with_seed(1);
    for board in boards(&mut random) {
        assert_tables_agree(&board, &stars(&mut random, board.size(), 4, 10));
    }
}

#[test]
fn one_flood_finds_many_ends() {
    let mut random = Rng::with_seed(4);
    for level in Level::available() {
        let (mut flood, mut tiles) = (grid::Flood::new(level), Tiles::default());
        for board in boards(&mut random) {
            let tiled = TiledBoard::new(&board, &mut tiles);
            for len in [1, 3, 40] {
                let from = random_cell(&mut random, board.size());
                let mut ends =
                    Vec::from_iter((0..len).map(|_| random_cell(&mut random, board.size())));
                ends.extend([ends[0], from]);
                let mut found = vec![Some(u32::MAX); ends.len()];
                flood.moves_to_each(tiled, from, &ends, |index, moves| found[index] = moves);
                let right = ends.iter().map(|&to| expected(&board, (from, to)).moves);
                assert_eq!(found, Vec::from_iter(right), "{level:?}: {board:?} from {from}");
            }
        }
    }
}

#[test]
fn distances_past_two_bytes_and_counts_past_eight() {
    let mut random = Rng::with_seed(2);
    let Query { board, from, to } = maze(Size::new(133, 1000), "wazir", 1, 1);
    assert_tables_agree(&board, &[(from, Cell::new(70, 7)), (from, to), (from, Cell::new(80, 0))]);
    let pairs = [(from, Cell::new(0, 7)), (from, to)].repeat(50);
    for _ in 0..2 {
        assert_eq!(
            board.moves_of_pairs(&pairs).unwrap(),
            [Some(7), Some(66 * 1001 + 999)].repeat(50)
        );
    }
    let board = random_board(&mut random, Size::new(70, 70), &"W".parse().unwrap(), 3);
    let far = (Cell::new(0, 0), Cell::new(69, 69));
    assert_eq!(expected(&board, far).count.to_u64(), None);
    assert_tables_agree(&board, &[&[far][..], &stars(&mut random, board.size(), 2, 4)].concat());
}

#[test]
fn threads_share_a_store_whatever_its_budget() {
    let mut random = Rng::with_seed(3);
    for (board, wants) in boards(&mut random).iter().zip(WANTS.into_iter().cycle()) {
        let mut pairs = stars(&mut random, board.size(), 8, 10);
        random.shuffle(&mut pairs);
        let right = Vec::from_iter(pairs.iter().map(|&pair| expected(board, pair)));
        for budget in [0, 60_000, 1 << 20] {
            let store = Store::new(board, wants, budget);
            let ask = |len: usize| {
                for (pairs, right) in pairs.chunks(len).zip(right.chunks(len)) {
                    let mut answers = vec![Answer::default(); pairs.len()];
                    let mut flood = |from, ends: &[Cell], answers: &mut [Answer]| {
                        for (answer, &to) in answers.iter_mut().zip(ends) {
                            *answer = expected(board, (from, to));
                        }
                    };
                    let len = store.answer(board, pairs, Answers::Whole(&mut answers), &mut flood);
                    assert_eq!(len, pairs.len());
                    if wants == Wants::MOVES {
                        let mut moves = vec![Some(0); len];
                        store.answer(board, pairs, Answers::Moves(&mut moves), &mut flood);
                        assert!(moves.into_iter().eq(right.iter().map(Answer::moves)));
                    }
                    assert!(answers.iter().zip(right).all(|(it, right)| agrees(it, right, wants)));
                }
            };
            thread::scope(|scope| _ = [1, 7, 200].map(|len| scope.spawn(move || ask(len))));
            assert!(store.read().tables().map(Table::bytes).sum::<usize>() <= budget);
        }
    }
}

#[test]
fn the_table_that_has_not_been_used_for_longest_makes_way() {
    let board = PaddedBoard::new(&Board::new(Size::CHESS, Piece::HORSE).unwrap());
    let root = |x| Root::start(board.place(Cell::new(x, 0)));
    let mut shelf = Shelf::new(board.places(), 1 << 20);
    let put = |shelf: &mut Shelf, x, has_come_back| {
        let mut table = Table::new(&board, Wants::MOVES);
        table.start(&board, root(x));
        shelf.put(table, has_come_back).map(|old| old.root())
    };
    assert_eq!([0, 1, 2].map(|x| put(&mut shelf, x, x > 0)), [None; 3]);
    assert!(shelf.get(root(0)).is_some());
    assert_eq!([3, 4].map(|x| put(&mut shelf, x, false)), [Some(root(1)), Some(root(0))]);
}

#[test]
fn a_start_or_an_end_that_keeps_coming_up_gets_a_table() {
    let size = Size::new(40, 40);
    let hub = Cell::new(20, 20);
    for is_end in [false, true] {
        let board = Board::new(size, Piece::HORSE).unwrap().with_blockers([(2, 2).into()]).unwrap();
        let queries = Vec::from_iter(size.cells().map(|cell| {
            let (from, to) = if is_end { (cell, hub) } else { (hub, cell) };
            Query::on(board.clone(), from, to).unwrap()
        }));
        // The clones have the board's tables, and each query is asked alone.
        let mut searcher = Searcher::new();
        queries.chunks(1).for_each(|query| _ = searcher.moves(query));
        let store: Arc<Store> = board.tables().store(Wants::MOVES, 1, |_| unreachable!()).unwrap();
        let place = store.board.place(hub);
        let root = if is_end { Root::end(place) } else { Root::start(place) };
        assert!(store.read().get(root).is_some(), "{root:?}");
    }
}

#[test]
fn long_routes_are_given_a_few_at_a_time() {
    let Query { board, from, to } = maze(Size::new(99, 400), "wazir", 1, 1);
    let pairs = [(to, from), (from, to)].repeat(50);
    let len = Searcher::new().search_pairs(&board, &pairs, Wants::FIRST).len();
    assert!((1..pairs.len()).contains(&len), "{len}");
    let ends = |route: Option<Vec<Cell>>| route.map(|it| (it[0], it[it.len() - 1])).unwrap();
    assert_eq!(Vec::from_iter(board.routes_of_pairs(&pairs).unwrap().into_iter().map(ends)), pairs);
}
