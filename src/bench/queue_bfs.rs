//! The baseline's search: a queue BFS, tuned as a strong contestant would tune it.
//!
//! The board is one array with a margin of walls as wide as the longest jump. So a jump is one
//! addition, and needs no test for the edge:
//!
//! ```text
//! # # # # # # #
//! # # # # # # #      a 3×2 board for a knight
//! # # . . . # #
//! # # . . . # #
//! # # # # # # #
//! # # # # # # #
//! ```
//!
//! It searches from the end back, and stops at the start. The shortest routes are then the walks
//! from the start on which the distance falls by one each move, and they come in sorted order.
//! Nothing is allocated for a query, and it shares no code with the engine.

use num_bigint::BigUint;

use crate::board::answer::{Answer, Count, Listing, Wants};
use crate::board::{Board, Cell, Jump, Landing, Piece, Query, Size};

/// What a place holds instead of a distance.
const UNSEEN: u32 = u32::MAX;
const WALL: u32 = u32::MAX - 1;

/// Up to this many cells, no branch predictor can guess which cells a jump finds new. On a larger
/// board the frontier is regular, and a branch is quicker.
const SMALL_AREA: usize = 1024;

/// A cell's index in the array.
type Index = usize;

/// A jump, as distances in the array.
#[derive(Clone, Copy)]
struct Stride {
    to: isize,
    /// 0 if it has no leg.
    leg: isize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    FromStart,
    FromEnd,
}

/// The array for one size and piece.
#[derive(Default)]
struct Frame {
    made_for: Option<(Size, Piece)>,
    /// The distance from one `x` to the next.
    stride: usize,
    origin: Index,
    steps: Vec<Stride>,
    /// Each step, undone.
    steps_back: Vec<Stride>,
    /// The distances before a search: walls in the margin, and nothing seen.
    blank: Vec<u32>,
}

#[derive(Default)]
pub(super) struct QueueBfs {
    frame: Frame,
    distances: Vec<u32>,
    has_blocker: Vec<bool>,
    queue: Vec<u32>,
    /// The search of a whole empty board that `distances` holds, if it is one.
    kept: Option<(Index, Direction)>,
    /// The routes from the start to each place. All are 0 between queries.
    counts: Vec<BigUint>,
    /// A route on its way, and for each of its places the next step to try.
    walk: Vec<(Index, usize)>,
    /// Has every query the same start, or the same end? Then one search may serve them all.
    shared: Option<Direction>,
}

impl QueueBfs {
    pub fn new(has_one_start: bool, has_one_end: bool) -> Self {
        let shared = has_one_end.then_some(Direction::FromEnd);
        Self { shared: shared.or(has_one_start.then_some(Direction::FromStart)), ..Self::default() }
    }

    /// Fills in the parts of `answer` that are wanted.
    pub fn search(&mut self, query: &Query, wants: Wants, answer: &mut Answer) {
        self.fit(&query.board, wants.order);
        let from = self.frame.place(query.from);
        let to = self.frame.place(query.to);
        let wants_routes = wants.count || wants.routes != Listing::None;
        self.mark_blockers(query, true);
        if wants.table || (self.shared == Some(Direction::FromStart) && !wants_routes) {
            self.flood(query, Direction::FromStart, wants.table);
            answer.moves = self.distance(to);
        } else if !wants_routes {
            self.flood(query, Direction::FromEnd, false);
            answer.moves = self.distance(from);
        }
        if wants.table {
            answer.table.clear();
            for x in 0..query.size().width {
                let start = self.frame.place(Cell::new(x, 0));
                let line = start..start + usize::from(query.size().height);
                answer.table.extend(line.map(|place| self.distance(place)));
            }
        }
        if wants_routes {
            self.flood(query, Direction::FromEnd, false);
            answer.moves = self.distance(from);
            if wants.count || wants.routes == Listing::Sole {
                answer.count = self.count(from, to);
            }
            let most = match wants.routes {
                Listing::None => 0,
                Listing::Sole => usize::from(answer.count == 1),
                Listing::First => 1,
                Listing::All => usize::MAX,
            };
            self.list(from, most, answer);
        }
        self.mark_blockers(query, false);
    }

    /// `order` is the same for all queries.
    fn fit(&mut self, board: &Board, order: Option<&[Jump]>) {
        let fits = |(size, piece): &(Size, Piece)| *size == board.size() && piece == board.piece();
        if !self.frame.made_for.as_ref().is_some_and(fits) {
            self.frame.remake(board.size(), board.piece(), order.unwrap_or_default());
            self.has_blocker.resize(self.frame.blank.len(), false);
            // A flood writes one entry past the last that it keeps.
            self.queue.resize(board.size().area() + 1, 0);
            self.kept = None;
        }
    }

    fn mark_blockers(&mut self, query: &Query, stands: bool) {
        for &blocker in query.blockers() {
            self.has_blocker[self.frame.place(blocker)] = stands;
        }
    }

    /// Finds the distances from one end: as far as the other, or on the `whole` board.
    fn flood(&mut self, query: &Query, direction: Direction, whole: bool) {
        let from = self.frame.place(query.from);
        let to = self.frame.place(query.to);
        let (source, goal) =
            if direction == Direction::FromStart { (from, to) } else { (to, from) };
        let is_shared = self.shared == Some(direction) && query.blockers().is_empty();
        if is_shared && self.kept == Some((source, direction)) {
            return;
        }
        self.kept = is_shared.then_some((source, direction));

        self.distances.clone_from(&self.frame.blank);
        if query.board.landing() == Landing::Blocked {
            for &blocker in query.blockers() {
                self.distances[self.frame.place(blocker)] = WALL;
            }
            // The piece leaves a blocker on its start as usual.
            self.distances[from] = UNSEEN;
        }
        if self.distances[source] == WALL {
            return;
        }
        // Place 0 is a wall, so it is never reached.
        let goal = if whole || is_shared { 0 } else { goal };
        match (query.piece().has_legs(), query.size().area() > SMALL_AREA) {
            (false, false) => self.spread::<false, false>(direction, source, goal),
            (false, true) => self.spread::<false, true>(direction, source, goal),
            (true, false) => self.spread::<true, false>(direction, source, goal),
            (true, true) => self.spread::<true, true>(direction, source, goal),
        }
    }

    fn spread<const LEGS: bool, const LARGE: bool>(
        &mut self,
        direction: Direction,
        source: Index,
        goal: Index,
    ) {
        let steps = match direction {
            Direction::FromStart => &self.frame.steps[..],
            Direction::FromEnd => &self.frame.steps_back[..],
        };
        let distances = &mut self.distances[..];
        let queue = &mut self.queue[..];
        distances[source] = 0;
        queue[0] = source as u32;
        let mut head = 0;
        let mut tail = 1;
        while head < tail && distances[goal] >= WALL {
            let place = queue[head] as Index;
            let farther = distances[place] + 1;
            head += 1;
            for step in steps {
                let next = place.wrapping_add_signed(step.to);
                let old = distances[next];
                if LARGE && old != UNSEEN {
                    continue;
                }
                let is_new = (old == UNSEEN) & !(LEGS && step.is_barred(place, &self.has_blocker));
                // Both stores are made even for a cell that is not new, to spare a branch.
                distances[next] = std::hint::select_unpredictable(is_new, farther, old);
                queue[tail] = next as u32;
                tail += usize::from(is_new);
            }
        }
    }

    fn distance(&self, place: Index) -> Option<u32> {
        Some(self.distances[place]).filter(|&distance| distance < WALL)
    }

    /// Where `step` lands, if that is one move nearer to the end than `place`, which is not the end.
    fn nearer(&self, place: Index, step: Stride) -> Option<Index> {
        let next = place.wrapping_add_signed(step.to);
        let is_nearer = self.distances[next] == self.distances[place] - 1;
        (is_nearer && !step.is_barred(place, &self.has_blocker)).then_some(next)
    }

    /// A second BFS, over only the cells of the shortest routes.
    fn count(&mut self, from: Index, to: Index) -> Count {
        if self.distance(from).is_none() {
            return Count::default();
        }
        self.counts.resize(self.counts.len().max(self.distances.len()), BigUint::ZERO);
        self.counts[from] = BigUint::from(1u8);
        self.queue[0] = from as u32;
        let mut tail = 1;
        for head in 0.. {
            let place = self.queue[head] as Index;
            if place == to {
                break;
            }
            let routes = std::mem::take(&mut self.counts[place]);
            for &step in &self.frame.steps {
                let Some(next) = self.nearer(place, step) else { continue };
                self.queue[tail] = next as u32;
                tail += usize::from(self.counts[next] == BigUint::ZERO);
                self.counts[next] += &routes;
            }
        }
        Count::from_big(std::mem::take(&mut self.counts[to]))
    }

    /// Lists the first `most` shortest routes, depth first.
    fn list(&mut self, from: Index, mut most: usize, answer: &mut Answer) {
        answer.routes.clear();
        let mut walk = std::mem::take(&mut self.walk);
        walk.clear();
        walk.extend(self.distance(from).map(|_| (from, 0)));
        while most > 0
            && let Some((place, tried)) = walk.last_mut()
        {
            if self.distances[*place] == 0 {
                answer.routes.push(walk.iter().map(|&(place, _)| self.frame.cell(place)));
                most -= 1;
                walk.pop();
                continue;
            }
            let next = self.frame.steps[*tried..].iter().find_map(|&step| {
                *tried += 1;
                self.nearer(*place, step)
            });
            match next {
                Some(next) => walk.push((next, 0)),
                None => drop(walk.pop()),
            }
        }
        self.walk = walk;
    }
}

impl Frame {
    fn remake(&mut self, size: Size, piece: &Piece, order: &[Jump]) {
        let mut jumps = Vec::from_iter(piece.jumps_within(size));
        jumps.sort_by_key(|jump| order.iter().position(|it| it == jump));
        let reach = jumps.iter().map(|it| it.step.0.abs().max(it.step.1.abs())).max();
        let margin = reach.unwrap_or(0).max(1) as usize;
        let width = usize::from(size.width);
        let height = usize::from(size.height);
        let stride = height + margin;
        let offset = |(dx, dy): (i16, i16)| isize::from(dx) * stride as isize + isize::from(dy);
        self.stride = stride;
        self.origin = margin * stride + margin;
        self.steps.clear();
        self.steps.extend(
            jumps.iter().map(|it| Stride { to: offset(it.step), leg: it.leg.map_or(0, offset) }),
        );
        self.steps_back.clear();
        self.steps_back.extend(self.steps.iter().map(Stride::undone));
        self.blank.clear();
        self.blank.resize(2 * self.origin + width * stride, WALL);
        for line in self.blank[self.origin..].chunks_mut(stride).take(width) {
            line[..height].fill(UNSEEN);
        }
        self.made_for = Some((size, piece.clone()));
    }

    fn place(&self, cell: Cell) -> Index {
        self.origin + usize::from(cell.x) * self.stride + usize::from(cell.y)
    }

    fn cell(&self, place: Index) -> Cell {
        // In 32 bits, where a division is quicker.
        let index = (place - self.origin) as u32;
        Cell::new((index / self.stride as u32) as u16, (index % self.stride as u32) as u16)
    }
}

impl Stride {
    /// The way back from where it lands, over the same leg.
    fn undone(&self) -> Self {
        Self { to: -self.to, leg: if self.leg == 0 { 0 } else { self.leg - self.to } }
    }

    fn is_barred(self, place: Index, has_blocker: &[bool]) -> bool {
        (self.leg != 0) & has_blocker[place.wrapping_add_signed(self.leg)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::oracle;

    fn random_board(random: &mut fastrand::Rng) -> Board {
        let jump = |random: &mut fastrand::Rng| {
            let make = if random.bool() { Jump::new } else { Jump::with_leg };
            make(random.i16(-3..=3), random.i16(-3..=3))
        };
        let piece = match random.u8(..3) {
            0 => Piece::KNIGHT,
            1 => Piece::HORSE,
            _ => Piece::new(
                (0..random.usize(..10)).map(|_| jump(random)).filter(|it| it.step != (0, 0)),
            ),
        };
        let size = Size::new(random.u16(1..=9), random.u16(1..=9));
        Board::empty(size, piece, Landing::ALL[random.usize(..2)])
    }

    #[test]
    fn it_answers_as_the_oracle_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut searches =
            [(false, false), (true, false), (false, true)].map(|it| QueueBfs::new(it.0, it.1));
        let mut found = Answer::default();
        for _ in 0..1000 {
            let board = random_board(&mut random);
            let size = board.size();
            let mut query = Query { board, from: Cell::default(), to: Cell::default() };
            // Queries in a row that differ in one part, so that a search is kept when it may be.
            for _ in 0..12 {
                let cell = size.cell(random.usize(..size.area()));
                match random.u8(..5) {
                    0 => query.from = cell,
                    1 => query.to = cell,
                    2 => query.board.blockers_mut().clear(),
                    _ => query.board.blockers_mut().push(cell),
                }
                let routes = [Listing::None, Listing::Sole, Listing::First, Listing::All];
                let routes = routes[random.usize(..4)];
                let wants = Wants {
                    moves: true,
                    count: random.bool(),
                    routes,
                    order: None,
                    table: random.bool(),
                };
                let right = oracle::answer(&query, wants);
                for search in &mut searches {
                    search.search(&query, wants, &mut found);
                    assert_eq!(found.moves, right.moves, "{query:?}");
                    assert!(!wants.count || found.count == right.count, "{query:?}");
                    assert!(!wants.table || found.table == right.table, "{query:?}");
                    assert!(routes == Listing::None || found.routes == right.routes, "{query:?}");
                }
            }
        }
    }

    #[test]
    fn a_count_may_pass_64_bits() {
        let query =
            Query::new(Size::new(150, 150), Piece::KNIGHT, Cell::new(0, 0), Cell::new(149, 140));
        let query = query.unwrap();
        let mut found = Answer::default();
        QueueBfs::default().search(&query, Wants::ROUTE_OR_COUNT, &mut found);
        assert_eq!(found.count, oracle::answer(&query, Wants::ROUTE_OR_COUNT).count);
        assert_eq!(found.count.to_u64(), None);
    }
}
