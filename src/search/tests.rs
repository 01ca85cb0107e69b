//! Every method against the oracle, on every kernel.

use fastrand::Rng;
use proptest::prelude::*;

use super::searcher::{Method, Question};
use super::{Searcher, measure};
use crate::board::answer::{Listing, Wants};
use crate::board::{Board, Cell, Jump, Landing, Piece, Query, Size};
use crate::kernel::Level;
use crate::testing::config;
use crate::testing::oracle::{self, Survey};

/// The most routes that are listed to be compared.
const LISTED: u64 = 2000;

/// Holds the calls for one query to the oracle.
fn assert_agrees(query: &Query) {
    let survey = Survey::new(query);
    let routes = query.solve();
    assert_eq!(query.distances(), survey.distances);
    assert_eq!(routes.moves(), survey.moves());
    // The second time, the piece is no longer new, and may get another method.
    assert_eq!([query.moves(), query.moves()], [survey.moves(); 2]);
    assert_eq!(
        measure(query, query.board.landing()),
        (survey.moves(), survey.count().to_u64().unwrap_or(u64::MAX))
    );
    let count = routes.count();
    assert_eq!(count, survey.count());
    if count <= LISTED.into() && routes.moves() < Some(500) {
        let listed = survey.routes();
        assert_eq!(Vec::from_iter(routes.paths()), listed);
        let jumps = listed.iter().flat_map(|route| route.windows(2).map(|two| (two[0], two[1])));
        let mut jumps = Vec::from_iter(jumps);
        let mut edges = Vec::from_iter(routes.edges());
        jumps.sort_unstable();
        jumps.dedup();
        edges.sort_unstable();
        assert_eq!(edges, jumps);
    } else {
        let first = Vec::from_iter(routes.paths().take(5));
        assert_eq!(first.len() as u64, count.to_u64().map_or(5, |count| count.min(5)));
        assert!(first.is_sorted_by(|a, b| a < b));
        for route in first {
            let distances = route.iter().map(|&cell| survey.distances[query.size().index(cell)]);
            assert!(distances.eq((0..=survey.moves().unwrap()).map(Some)));
            assert_eq!(route.last(), Some(&query.to));
        }
    }
}

/// Holds a batch through the door to the oracle, on every kernel.
fn assert_batch_agrees(queries: &[Query]) {
    let expected =
        Vec::from_iter(queries.iter().map(|it| oracle::answer(it, Wants::COUNT_AND_FIRST)));
    for level in Level::available() {
        let mut searcher = Searcher::with_level(level);
        for wants in [
            Wants::MOVES,
            Wants::COUNT_AND_FIRST,
            Wants::ROUTE_OR_COUNT,
            Wants::FIRST,
            Wants::TABLE,
        ] {
            let answers = searcher.search(queries, wants);
            assert_eq!(answers.len(), queries.len());
            for ((query, answer), expected) in queries.iter().zip(answers).zip(&expected) {
                let is_listed = wants.routes == Listing::First || expected.count == 1;
                let agrees = [
                    wants.table || answer.moves == expected.moves,
                    !wants.count || answer.count == expected.count,
                    wants.routes == Listing::None
                        || answer.route() == expected.route().filter(|_| is_listed),
                    !wants.table || answer.table == expected.table,
                ];
                assert_eq!(agrees, [true; 4], "{level:?}, {wants:?}: {query}");
            }
        }
    }
}

pub(super) fn random_cell(random: &mut Rng, size: Size) -> Cell {
    size.cell(random.usize(..size.area()))
}

/// A board with up to `crowd` blockers on each hundred cells.
pub(super) fn random_board(random: &mut Rng, size: Size, piece: &Piece, crowd: usize) -> Board {
    let blockers =
        (0..random.usize(..=size.area() * crowd / 100)).map(|_| random_cell(random, size));
    Board::new(size, piece.clone()).unwrap().with_blockers(blockers).unwrap()
}

fn random_query(random: &mut Rng, board: Board) -> Query {
    let [from, to] = [(); 2].map(|()| random_cell(random, board.size()));
    Query::on(board, from, to).unwrap()
}

/// Pieces that change colour and that do not, that stay in one part of a board, that go one way,
/// and that have many jumps.
pub(super) const PIECES: [&str; 9] =
    ["N", "nN", "NA", "nA", "C", "K", "1,2 -1,2", "n2,1 n-1,-2 0,1 n0,-2", "WFnDnNnAHCZG"];

#[test]
fn batches_of_small_boards() {
    let mut random = Rng::with_seed(1);
    for size in [(8, 8), (9, 10), (11, 11), (12, 10), (16, 8), (2, 64), (128, 1), (1, 1), (3, 4)] {
        let mut queries = Vec::new();
        for (piece, landing) in PIECES.iter().flat_map(|piece| Landing::ALL.map(|it| (piece, it))) {
            let piece = piece.parse().unwrap();
            // The horse fills a list more than once, and the others end in part of a vector.
            for _ in 0..if piece == Piece::HORSE { 300 } else { 21 } {
                let board = random_board(&mut random, size.into(), &piece, 50);
                queries.push(random_query(&mut random, board.with_landing(landing)));
            }
        }
        assert_batch_agrees(&queries);
    }
}

#[test]
fn a_batch_in_which_each_query_has_another_size_and_piece() {
    let mut random = Rng::with_seed(2);
    assert_batch_agrees(&Vec::from_iter((0..500).map(|_| {
        let size = Size::new(random.u16(1..25), random.u16(1..25));
        let piece = random.choice(PIECES).unwrap().parse().unwrap();
        let crowd = random.choice([0, 10, 50]).unwrap();
        let board = random_board(&mut random, size, &piece, crowd);
        random_query(&mut random, board)
    })));
}

#[test]
fn batches_of_one_piece_on_boards_of_many_sizes() {
    let mut random = Rng::with_seed(5);
    let mut queries = Vec::new();
    for piece in PIECES.iter().chain(&["W", "1:9"]).map(|piece| piece.parse().unwrap()) {
        for (side, landing) in
            [4, 14, 40].into_iter().flat_map(|side| Landing::ALL.map(|it| (side, it)))
        {
            for _ in 0..8 {
                let size = Size::new(random.u16(1..side), random.u16(1..side));
                let board = random_board(&mut random, size, &piece, 50).with_landing(landing);
                queries.push(random_query(&mut random, board));
            }
        }
    }
    // The rows decline a long way, and a count of over 64 bits.
    let open = across(Size::new(50, 50), "W").occupied([Cell::new(9, 9)]).unwrap();
    queries.extend([0, 1].map(|_| maze(Size::new(90, 90), "W", 5, 1)).into_iter().chain([open]));
    assert_batch_agrees(&queries);
}

#[test]
fn far_ends_are_found_within_a_bound_or_beyond_it() {
    let mut random = Rng::with_seed(3);
    let mut queries = Vec::new();
    for piece in PIECES.map(|piece| piece.parse().unwrap()) {
        for crowd in [0, 20, 50, 90] {
            let board = random_board(&mut random, Size::new(150, 90), &piece, crowd);
            queries.extend([(); 2].map(|()| random_query(&mut random, board.clone())));
        }
    }
    assert_batch_agrees(&queries);
}

#[test]
fn counts_too_large_for_the_lanes_are_left_to_the_flood() {
    let long = [across(Size::new(2, 64), "K"), across(Size::new(42, 3), "1,0 1,1 1,2 1,-1 1,-2")];
    assert_eq!(
        long.each_ref().map(|query| measure(query, query.board.landing()).1),
        [1 << 62, 3u64.pow(40)]
    );
    assert_batch_agrees(&long);
}

#[test]
fn every_route_is_listed() {
    let mut random = Rng::with_seed(4);
    let wants = Wants { count: true, ..Wants::EVERY_ROUTE };
    let mut searcher = Searcher::new();
    for piece in [Piece::KNIGHT, Piece::HORSE].iter().cycle().take(600) {
        let landing = random.choice(Landing::ALL).unwrap();
        let board = random_board(&mut random, Size::CHESS, piece, 60).with_landing(landing);
        let query = random_query(&mut random, board);
        let answer = &searcher.search(&[&query], wants)[0];
        let expected = oracle::answer(&query, wants);
        assert_eq!((answer.moves, &answer.count), (expected.moves, &expected.count), "{query}");
        assert_eq!(answer.routes, expected.routes, "{query}");
    }
}

#[test]
fn the_knights_formula_holds_for_every_pair_on_small_and_narrow_boards() {
    let small = (1..=11).flat_map(|width| (1..=11).map(move |height| Size::new(width, height)));
    let narrow = [(5, 40), (41, 5), (6, 30), (4, 30), (20, 20)].map(Size::from);
    let starts = small.chain(narrow).flat_map(|size| size.cells().map(move |from| (size, from)));
    let far = [(0, 0), (998, 1)].map(|from| (Size::MAX, Cell::from(from)));
    for (size, from) in starts.chain(far) {
        let query = Query::new(size, Piece::KNIGHT, from, from).unwrap();
        let expected = Survey::new(&query).distances;
        let pairs = Vec::from_iter(size.cells().map(|to| (from, to)));
        assert!(query.board.moves_of_pairs(&pairs).unwrap() == expected, "{query}");
        assert!(query.distances() == expected, "{query}");
    }
}

#[test]
fn a_changed_board_forgets_its_tables() {
    let (from, to) = (Cell::new(0, 0), Cell::new(1, 2));
    let board = Board::new(Size::XIANGQI, Piece::HORSE).unwrap();
    let last = |board: &Board| board.moves_of_pairs(&[(from, to); 50]).unwrap()[49];
    assert_eq!(last(&board), Some(1));
    let board = board.with_blockers([to]).unwrap().with_landing(Landing::Blocked);
    assert_eq!(last(&board), None);
    let board = board.with_landing(Landing::Allowed);
    assert_eq!(last(&board), Some(1));
    assert_eq!(last(&board.with_blockers([Cell::new(0, 1)]).unwrap()), Some(3));
}

#[test]
fn each_method_is_reached() {
    let blocked = |query: Query| query.occupied([Cell::new(2, 2)]).unwrap();
    let large = Size::new(141, 140);
    for (query, wants, expected) in [
        (across(large, "N"), Wants::MOVES, Method::Formula),
        (blocked(across(Size::CHESS, "N")), Wants::EVERY_ROUTE, Method::Dedicated),
        (blocked(across(Size::XIANGQI, "nN")), Wants::COUNT_AND_FIRST, Method::Lanes),
        (blocked(across(Size::new(16, 8), "K")), Wants::MOVES, Method::Lanes),
        (blocked(across(Size::new(40, 40), "N")), Wants::COUNT_AND_FIRST, Method::Rows),
        (blocked(across(Size::new(40, 40), "1:9")), Wants::MOVES, Method::Flood),
        (maze(large, "W", 1, 1), Wants::MOVES, Method::Queue),
        (blocked(across(large, "N")), Wants::MOVES, Method::Flood),
    ] {
        let mut searcher = Searcher::new();
        searcher.search(&[&query; 50], wants);
        assert_eq!(searcher.method(Question::of(&query), wants), expected, "{query}");
    }
}

fn sizes() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![1..20u16, prop::sample::select(&[1, 7, 8, 9, 63, 64, 65, 129])];
    (side(), side()).prop_map(|(width, height)| Size::new(width, height))
}

fn pieces() -> impl Strategy<Value = Piece> {
    let named = ["N", "nN", "nA", "NA", "K", "W", "C", "Z", "nNnAnD", "nNW", "giraffe"];
    let jumps = |reach: i16| {
        let jump = (-reach..=reach, -reach..=reach, any::<bool>())
            .prop_map(|(dx, dy, leg)| if leg { Jump::with_leg(dx, dy) } else { Jump::new(dx, dy) });
        prop::collection::vec(jump, 0..40).prop_map(Piece::new)
    };
    prop_oneof![
        4 => prop::sample::select(named.to_vec()).prop_map(|name| name.parse().unwrap()),
        2 => jumps(3),
        1 => jumps(12),
        1 => jumps(70),
    ]
}

/// Queries on boards that have up to `crowd` blockers on each hundred cells.
fn queries(crowd: usize) -> impl Strategy<Value = Query> {
    sizes().prop_flat_map(move |size| {
        let cell = move || (0..size.area()).prop_map(move |index| size.cell(index));
        let occupied = prop::collection::vec(cell(), 0..=size.area() * crowd / 100);
        let landing = prop::sample::select(&Landing::ALL);
        (pieces(), cell(), cell(), occupied, landing).prop_map(
            move |(piece, from, to, occupied, landing)| {
                let query = Query::new(size, piece, from, to).unwrap();
                query.occupied(occupied).unwrap().landing(landing)
            },
        )
    })
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_piece_among_blockers(query in queries(60)) {
        assert_agrees(&query);
    }

    #[test]
    fn a_knight_on_the_chessboard(
        cells in prop::collection::vec((0..64usize).prop_map(|at| Size::CHESS.cell(at)), 2..50),
        landing in prop::sample::select(&Landing::ALL),
    ) {
        let query = Query::new(Size::CHESS, Piece::KNIGHT, cells[0], cells[1]).unwrap();
        assert_agrees(&query.occupied(cells[2..].to_vec()).unwrap().landing(landing));
    }

    #[test]
    fn any_piece_on_an_empty_board(query in queries(0)) {
        assert_agrees(&query);
    }
}

fn across(size: Size, piece: &str) -> Query {
    let corner = Cell::new(size.width - 1, size.height - 1);
    Query::new(size, piece.parse().unwrap(), Cell::new(0, 0), corner).unwrap()
}

#[test]
fn a_knight_from_corner_to_corner_gives_oeis_a120399() {
    let counts = [
        1, 0, 2, 2, 8, 4, 6, 108, 40, 20, 858, 252, 70, 5596, 1344, 252, 32814, 6600, 924, 179_696,
    ];
    for (side, count) in (1..).zip(counts) {
        assert_eq!(across(Size::new(side, side), "knight").solve().count(), count, "{side}");
    }
}

#[test]
fn boards_that_just_fit_in_one_number_and_that_just_do_not() {
    for (width, height) in [(128, 1), (1, 128), (16, 8), (2, 64), (129, 1), (43, 3)] {
        for piece in ["K", "WnD", "nN", "NAD", "NADW", "127,0 0,127 -1,0 0,-1"] {
            let query = across(Size::new(width, height), piece);
            let query = query.occupied([Cell::new(width / 2, height / 2)]).unwrap();
            assert_agrees(&Query { from: query.to, to: query.from, ..query.clone() });
            assert_agrees(&query);
        }
    }
}

#[test]
fn counts_past_64_bits() {
    for (width, height, piece) in [(129, 129, "N"), (65, 63, "W"), (64, 129, "K"), (200, 9, "nN")] {
        let query = across(Size::new(width, height), piece).occupied([Cell::new(30, 4)]).unwrap();
        assert_eq!(query.solve().count().to_u64(), None, "{piece}");
        assert_agrees(&query);
    }
}

#[test]
fn long_counts_of_a_piece_with_many_jumps() {
    let jumps = |step| (-60..=60).step_by(step).map(|dy| Jump::new(1, dy));
    let (left, right) = (Cell::new(0, 0), Cell::new(29, 60));
    let query = |step| Query::new(Size::new(30, 61), jumps(step).collect(), left, right).unwrap();
    assert_eq!(
        query(1).solve().count().to_string(),
        num_bigint::BigUint::from(61u8).pow(28).to_string()
    );
    assert_agrees(
        &query(1).occupied([Cell::new(4, 0), Cell::new(9, 30), Cell::new(9, 60)]).unwrap(),
    );
    assert_agrees(&query(3));
}

#[test]
fn jumps_longer_than_any_board_are_never_made() {
    let jumps = [Jump::with_leg(i16::MIN, i16::MAX), Jump::new(i16::MIN, 0), Jump::new(999, 0)];
    let size = Size::new(1000, 1);
    let piece = Piece::new(jumps);
    let (left, right) = (Cell::new(0, 0), Cell::new(999, 0));
    for (from, to, moves) in [(left, right, Some(1)), (right, left, None)] {
        let query = Query::new(size, piece.clone(), from, to).unwrap();
        let routes = query.solve();
        assert_eq!((query.moves(), routes.moves()), (moves, moves));
        assert_eq!(Vec::from_iter(routes.paths()), Vec::from_iter(moves.map(|_| [from, to])));
    }
}

/// A board of corridors `lane` wide between walls `wall` thick, open at alternate ends.
pub(super) fn maze(size: Size, piece: &str, lane: u16, wall: u16) -> Query {
    let is_wall = |cell: &Cell| {
        let from_gap = [size.height - 1 - cell.y, cell.y][usize::from(cell.x / (lane + wall) % 2)];
        cell.x % (lane + wall) >= lane && from_gap >= lane
    };
    across(size, piece).occupied(size.cells().filter(is_wall)).unwrap().landing(Landing::Blocked)
}

#[test]
fn long_ways_are_counted_in_stages() {
    for (piece, lane, wall) in [("K", 2, 1), ("W", 3, 1), ("N", 4, 2), ("nN", 4, 2), ("KD", 3, 2)] {
        let query = maze(Size::new(60 * (lane + wall) + lane, 180), piece, lane, wall);
        assert!(query.solve().moves() > Some(4000), "{piece}");
        assert_agrees(&query);
    }
}

#[test]
fn a_route_may_wind_through_the_largest_board() {
    let query = maze(Size::new(999, 1000), "wazir", 1, 1);
    let routes = query.solve();
    assert_eq!(routes.moves(), Some(499 * 1001));
    assert_eq!(routes.count(), 1);
    assert_eq!(Vec::from_iter(routes.paths().map(|route| route.len())), [499 * 1001 + 1]);
}
