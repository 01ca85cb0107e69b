//! The library's searches beside a tuned array BFS: slices of small boards, single queries on boards
//! of all sizes, and pairs on one map.

mod race;

use canter::{Board, Cell, Landing, Piece, Query, Searcher, Size};
use fastrand::Rng;
use race::{race, sum};

/// A queue BFS as a contestant would tune it for one size and a piece of `N` short jumps: a padded
/// array, no edges to test, no allocation, and a stop as soon as the answer is known.
struct ArrayBfs<const N: usize, const LEGS: bool> {
    stride: usize,
    /// What each jump, and the step to its leg, add to an index.
    jumps: [(isize, isize); N],
    blank: Vec<i32>,
    distances: Vec<i32>,
    blocked: Vec<bool>,
    counts: Vec<u64>,
    parents: Vec<u32>,
    queue: Vec<u32>,
    route: Vec<u32>,
}

const UNSEEN: i32 = -1;
const CLOSED: i32 = -2;

impl<const N: usize, const LEGS: bool> ArrayBfs<N, LEGS> {
    fn new(board: &Board) -> Self {
        let Size { width, height } = board.size();
        let stride = usize::from(height) + 2;
        let len = (usize::from(width) + 5) * stride;
        let offset = |(dx, dy): (i16, i16)| isize::from(dx) * stride as isize + isize::from(dy);
        let jumps: [_; N] = board.piece().jumps().try_into().unwrap();
        let mut blank = vec![CLOSED; len];
        for x in 0..usize::from(width) {
            blank[(x + 2) * stride + 2..][..height.into()].fill(UNSEEN);
        }
        Self {
            stride,
            jumps: jumps.map(|jump| (offset(jump.step()), jump.leg().map_or(0, offset))),
            distances: blank.clone(),
            blank,
            blocked: vec![false; len],
            counts: vec![0; len],
            parents: vec![0; len],
            queue: vec![0; len],
            route: Vec::new(),
        }
    }

    /// The checksum of the distance, and with `ROUTES` of the count and the first route too.
    fn search<const ROUTES: bool>(&mut self, board: &Board, from: Cell, to: Cell) -> u64 {
        let index = |cell: Cell| usize::from(cell.x + 2) * self.stride + usize::from(cell.y + 2);
        let (from, to) = (index(from), index(to));
        // With one length, one test of the bounds serves all the arrays.
        let len = self.blank.len();
        let distances = &mut self.distances[..len];
        let blocked = &mut self.blocked[..len];
        let counts = &mut self.counts[..len];
        let parents = &mut self.parents[..len];
        let queue = &mut self.queue[..len];
        distances.copy_from_slice(&self.blank);
        if LEGS {
            blocked.fill(false);
            board.blockers().iter().for_each(|&cell| blocked[index(cell)] = true);
        }
        if board.landing() == Landing::Blocked {
            board.blockers().iter().for_each(|&cell| distances[index(cell)] = CLOSED);
        }
        distances[from] = 0;
        counts[from] = 1;
        queue[0] = from as u32;
        let mut head = 0;
        let mut tail = 1;
        while head < tail {
            let at = queue[head] as usize;
            let moves = distances[at] + 1;
            head += 1;
            if distances[to] >= 0 && (!ROUTES || distances[to] < moves) {
                break;
            }
            for (step, leg) in self.jumps {
                let next = at.wrapping_add_signed(step);
                let is_free = || !LEGS || !blocked[at.wrapping_add_signed(leg)];
                if distances[next] == UNSEEN && is_free() {
                    distances[next] = moves;
                    queue[tail] = next as u32;
                    tail += 1;
                    if ROUTES {
                        counts[next] = counts[at];
                        parents[next] = at as u32;
                    }
                } else if ROUTES && distances[next] == moves && is_free() {
                    counts[next] += counts[at];
                }
            }
        }
        let Ok(moves) = u64::try_from(distances[to]) else { return 0 };
        if !ROUTES {
            return moves;
        }
        self.route.clear();
        self.route.push(to as u32);
        (0..moves as usize).for_each(|back| self.route.push(parents[self.route[back] as usize]));
        let second = self.route[(moves as usize).saturating_sub(1)] as usize;
        moves
            + counts[to]
            + (second / self.stride - 2 - usize::from(second % self.stride < 2)) as u64
    }
}

/// The checksum that the array BFS gives with `ROUTES`.
fn checksum(moves: Option<u32>, count: &canter::Count, route: Option<&[Cell]>) -> u64 {
    let Some((moves, route)) = moves.zip(route) else { return 0 };
    u64::from(moves) + count.to_u64().unwrap() + u64::from(route[moves.min(1) as usize].x)
}

fn random_cell(random: &mut Rng, size: Size) -> Cell {
    Cell::new(random.u16(..size.width), random.u16(..size.height))
}

/// Random ends that are not on a blocker.
fn random_pairs(random: &mut Rng, board: &Board, len: usize) -> Vec<(Cell, Cell)> {
    let blockers = std::collections::HashSet::<_>::from_iter(board.blockers());
    let cells = std::iter::repeat_with(|| random_cell(random, board.size()));
    let cells = Vec::from_iter(cells.filter(|cell| !blockers.contains(cell)).take(2 * len));
    cells.chunks(2).map(|ends| (ends[0], ends[1])).collect()
}

fn scattered(random: &mut Rng, size: Size, piece: &Piece, blockers: usize) -> Board {
    let cells = (0..blockers).map(|_| random_cell(random, size));
    Board::new(size, piece.clone()).unwrap().with_blockers(cells).unwrap()
}

/// Lanes `lane` wide between walls `wall` thick, which are open at alternate ends.
fn maze(side: u16, piece: &str, lane: u16, wall: u16) -> Board {
    let cells = (0..side).flat_map(|x| (0..side).map(move |y| Cell::new(x, y)));
    let walls = cells.filter(|cell| {
        let from_gap = [side - 1 - cell.y, cell.y][usize::from(cell.x / (lane + wall) % 2)];
        cell.x % (lane + wall) >= lane && from_gap >= lane.min(4)
    });
    Board::new(Size::new(side, side), piece.parse().unwrap()).unwrap().with_blockers(walls).unwrap()
}

/// `len` queries, each on a board that `board` makes.
fn queries(len: usize, mut board: impl FnMut(&mut Rng) -> Board) -> Vec<Query> {
    let mut random = Rng::with_seed(1);
    let query = |_| {
        let board = board(&mut random);
        let (from, to) = random_pairs(&mut random, &board, 1)[0];
        Query::on(board, from, to).unwrap()
    };
    (0..len).map(query).collect()
}

/// Small boards with up to 31 blockers each: the distance, the count and one route.
fn slice<const LEGS: bool>(size: Size, piece: Piece) {
    // Enough that a branch predictor cannot learn them.
    let queries = queries(8192, |random| {
        let blockers = random.usize(..32);
        scattered(random, size, &piece, blockers)
    });
    let mut array = ArrayBfs::<8, LEGS>::new(queries[0].board());
    let mut searcher = Searcher::new();
    let mut slices = || {
        let sum = |slice| {
            let answers = searcher.solve(slice).iter();
            answers.map(|it| checksum(it.moves(), it.count(), it.route())).sum::<u64>()
        };
        queries.chunks(256).map(sum).sum()
    };
    let solve = |query: &Query| {
        let routes = query.solve();
        checksum(routes.moves(), &routes.count(), routes.paths().next().as_deref())
    };
    race(
        &format!("{piece} on {size}: distance, count and a route"),
        queries.len(),
        &mut [
            ("array BFS", &mut || {
                queries
                    .iter()
                    .map(|it| array.search::<true>(it.board(), it.start(), it.end()))
                    .sum()
            }),
            ("Searcher::solve", &mut slices),
            ("Query::solve", &mut || queries.iter().map(solve).sum()),
        ],
    );
}

/// One query at a time, for the distance. Both ways put the blockers on their board for each.
fn single<const N: usize, const LEGS: bool>(
    name: &str,
    len: usize,
    board: impl FnMut(&mut Rng) -> Board,
) {
    let queries = queries(len, board);
    let board = queries[0].board();
    let mut array = ArrayBfs::<N, LEGS>::new(board);
    race(
        &format!("{} on {}, {name}: one query", board.piece(), board.size()),
        len,
        &mut [
            ("array BFS", &mut || {
                queries
                    .iter()
                    .map(|it| array.search::<false>(it.board(), it.start(), it.end()))
                    .sum()
            }),
            ("Query::moves", &mut || sum(queries.iter().map(Query::moves))),
        ],
    );
}

/// Pairs on one map, which is new in each round.
fn pairs(name: &str, len: usize, board: &Board) {
    let pairs = random_pairs(&mut Rng::with_seed(1), board, len);
    let mut array = ArrayBfs::<8, false>::new(board);
    // The blockers are put on the array once, as they are on the board.
    board.blockers().iter().for_each(|cell| {
        array.blank[usize::from(cell.x + 2) * array.stride + usize::from(cell.y + 2)] = CLOSED;
    });
    let empty = Board::new(board.size(), Piece::KNIGHT).unwrap();
    race(
        &format!("knight on {}, {name}: {len} pairs", board.size()),
        len,
        &mut [
            ("array BFS", &mut || {
                pairs.iter().map(|&(from, to)| array.search::<false>(&empty, from, to)).sum()
            }),
            ("Board::moves_of_pairs", &mut || {
                let board = empty.clone().with_blockers(board.blockers().iter().copied()).unwrap();
                sum(board.moves_of_pairs(&pairs).unwrap())
            }),
        ],
    );
}

fn main() {
    slice::<false>(Size::CHESS, Piece::KNIGHT);
    slice::<true>(Size::CHESS, Piece::HORSE);
    slice::<false>(Size::XIANGQI, Piece::KNIGHT);
    slice::<true>(Size::XIANGQI, Piece::HORSE);

    let fifth = |side: u16, piece: Piece| {
        move |random: &mut Rng| {
            scattered(random, Size::new(side, side), &piece, usize::from(side).pow(2) / 5)
        }
    };
    for (side, len) in [(5, 8192), (10, 8192), (12, 4096), (30, 512), (300, 16)] {
        single::<8, true>("a fifth blocked", len, fifth(side, Piece::HORSE));
    }
    single::<8, false>("a fifth blocked", 4096, fifth(16, Piece::KNIGHT));
    let side = Size::new(300, 300);
    single::<8, false>("empty", 32, |random| scattered(random, side, &Piece::KNIGHT, 0));
    single::<8, false>("one blocker", 32, |random| scattered(random, side, &Piece::KNIGHT, 1));
    single::<8, false>("walls", 16, |_| maze(300, "knight", 48, 2));
    single::<8, false>("a maze", 16, |_| maze(300, "knight", 3, 2));
    single::<8, false>("a maze", 16, |_| maze(300, "king", 2, 1));
    single::<4, false>("a maze", 16, |_| maze(300, "wazir", 1, 1));

    let random = &mut Rng::with_seed(1);
    pairs("a fifth blocked", 200_000, &fifth(30, Piece::KNIGHT)(random));
    pairs("a fifth blocked", 50, &fifth(1000, Piece::KNIGHT)(random));
    pairs("walls", 50, &maze(500, "knight", 48, 2));
}
