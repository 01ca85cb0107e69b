//! A queue BFS that goes wrong on purpose. It serves the few faults that are inside the search,
//! and the legs that the engine does not take. All others use the engine.

use std::collections::VecDeque;

use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Cell, Jump, Landing, Query};
use crate::cases::vary::cell_set;

/// A mistake that people make inside a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slip {
    /// The queue is a stack.
    DepthFirst,
    /// The queue takes five sixths of the largest board's cells, and loses the rest.
    ShortQueue,
    /// The search stops when it first reaches the end.
    StopsAtEnd,
    /// Each cell that reaches another adds one route, however many it has.
    OneRouteAParent,
    /// Visited cells and blockers are marks in one grid.
    VisitsBarLegs,
    /// The mark of the end bars legs.
    EndBarsLegs,
    /// A jump needs the leg of the jump back to be free too.
    BothLegs,
    /// No jump may lead away from the end.
    NeverAway,
    /// Cells are numbers, and only the number is checked against the board.
    Wraps,
}

/// What a search with `slip` finds, unless a count is wanted that does not fit in 64 bits.
/// `largest` is the area of the problem's largest board.
pub(super) fn search(
    query: &Query,
    wants: Wants,
    slip: Option<Slip>,
    largest: usize,
) -> Option<Answer> {
    let size = query.size();
    let mut search = SlippedSearch {
        query,
        slip,
        blocked: cell_set(size, query.blockers().iter().copied()),
        depths: vec![0; size.area()],
        counts: vec![0; if wants.count || wants.routes != Listing::None { size.area() } else { 0 }],
    };
    search.run(wants.table, largest * 5 / 6);

    let moves = search.distance(query.to);
    let count = search.counts.get(size.index(query.to)).copied().unwrap_or(0);
    let routes = match wants.routes {
        Listing::Sole if count == 1 => search.routes_to(query.to, 1),
        Listing::None | Listing::Sole => Vec::new(),
        Listing::First => search.routes_to(query.to, 1),
        Listing::All => search.routes_to(query.to, usize::MAX),
    };
    let table = search.depths.iter().take_while(|_| wants.table).map(|depth| depth.checked_sub(1));
    let answer = Answer {
        moves,
        count: count.into(),
        routes: routes.into_iter().collect(),
        table: table.collect(),
    };
    (count < u64::MAX).then_some(answer)
}

/// Cells are by [`Size::index`](crate::Size).
struct SlippedSearch<'a> {
    query: &'a Query,
    slip: Option<Slip>,
    blocked: Vec<bool>,
    /// One more than the distance, or 0 if it is not reached. Zeroed memory costs nothing where a
    /// search of a large board never comes.
    depths: Vec<u32>,
    /// They saturate. It is empty if none is wanted.
    counts: Vec<u64>,
}

impl SlippedSearch<'_> {
    fn run(&mut self, is_whole_board_wanted: bool, short_queue: usize) {
        let Query { from, to, .. } = *self.query;
        let size = self.query.size();
        self.depths[size.index(from)] = 1;
        if let Some(count) = self.counts.get_mut(size.index(from)) {
            *count = 1;
        }
        let mut queue = VecDeque::from([from]);
        let mut queued = 1;
        while let Some(cell) = match self.slip {
            Some(Slip::DepthFirst) => queue.pop_back(),
            _ => queue.pop_front(),
        } {
            let depth = self.depths[size.index(cell)];
            let end = self.depths[size.index(to)];
            let is_settled = end <= depth || self.slip == Some(Slip::DepthFirst);
            if end > 0 && is_settled && !is_whole_board_wanted {
                break;
            }
            for jump in self.query.piece().jumps() {
                let Some(next) = self.land(cell, jump) else { continue };
                let at = size.index(next);
                let is_new = self.depths[at] == 0;
                let is_lost = match self.slip {
                    Some(Slip::ShortQueue) => is_new && queued >= short_queue,
                    Some(Slip::StopsAtEnd) => self.depths[size.index(to)] > 0,
                    Some(Slip::VisitsBarLegs) => (jump.leg.and_then(|leg| size.offset(cell, leg)))
                        .is_some_and(|leg| self.depths[size.index(leg)] > 0),
                    _ => false,
                };
                if is_lost {
                    continue;
                }
                if is_new {
                    self.depths[at] = depth + 1;
                    queue.push_back(next);
                    queued += 1;
                }
                if self.depths[at] == depth + 1 && !self.counts.is_empty() {
                    let routes = match self.slip {
                        Some(Slip::OneRouteAParent) => 1,
                        _ => self.counts[size.index(cell)],
                    };
                    self.counts[at] = self.counts[at].saturating_add(routes);
                }
            }
        }
    }

    /// Where `jump` from `cell` lands, if it may be made.
    #[inline]
    fn land(&self, cell: Cell, jump: &Jump) -> Option<Cell> {
        let size = self.query.size();
        let to = self.query.to;
        let next = self.step(cell, jump.step)?;
        let is_blocked = |cell: Cell| self.blocked[size.index(cell)];
        let is_barred = |cell, leg| size.offset(cell, leg).is_some_and(is_blocked);
        let gap = |cell: Cell| cell.x.abs_diff(to.x) + cell.y.abs_diff(to.y);
        let is_refused = jump.leg.is_some_and(|leg| is_barred(cell, leg))
            || (self.query.board.landing() == Landing::Blocked && is_blocked(next))
            || match self.slip {
                Some(Slip::BothLegs) => jump.leg.is_some_and(|(x, y)| is_barred(next, (-x, -y))),
                Some(Slip::EndBarsLegs) => {
                    jump.leg.and_then(|leg| size.offset(cell, leg)) == Some(to)
                }
                Some(Slip::NeverAway) => gap(next) > gap(cell),
                _ => false,
            };
        (!is_refused).then_some(next)
    }

    /// The cell that lies (`dx`, `dy`) from `cell`, if it is on the board.
    #[inline]
    fn step(&self, cell: Cell, (dx, dy): (i16, i16)) -> Option<Cell> {
        let size = self.query.size();
        if self.slip != Some(Slip::Wraps) {
            return size.offset(cell, (dx, dy));
        }
        let shift = isize::from(dx) * size.height as isize + isize::from(dy);
        let index = size.index(cell).checked_add_signed(shift)?;
        (index < size.area()).then(|| size.cell(index))
    }

    fn distance(&self, cell: Cell) -> Option<u32> {
        self.depths[self.query.size().index(cell)].checked_sub(1)
    }

    /// The cells from which a shortest route reaches `cell`.
    fn parents(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.query.piece().jumps().iter().filter_map(move |jump| {
            let parent = self.step(cell, (-jump.step.0, -jump.step.1))?;
            let is_nearer = self.distance(parent)? + 1 == self.distance(cell)?;
            (is_nearer && self.land(parent, jump).is_some()).then_some(parent)
        })
    }

    /// Up to `most` of the shortest routes to `end`, sorted. They grow from the end back.
    fn routes_to(&self, end: Cell, most: usize) -> Vec<Vec<Cell>> {
        let mut routes = Vec::new();
        let mut unfinished = vec![(0, end)];
        let mut back = Vec::new();
        while routes.len() < most
            && let Some((place, cell)) = unfinished.pop()
        {
            back.truncate(place);
            back.push(cell);
            if cell == self.query.from {
                routes.push(Vec::from_iter(back.iter().rev().copied()));
            }
            unfinished.extend(self.parents(cell).map(|parent| (place + 1, parent)));
        }
        routes.sort();
        routes
    }
}
