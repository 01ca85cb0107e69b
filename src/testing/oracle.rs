//! The naive queue BFS that everything else is tested against. It is written to be obviously
//! right, and shares nothing with the engine but the pieces' jump lists.

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::board::answer::{Answer, Count, Listing, Wants};
use crate::board::{Cell, Jump, Landing, Query};

/// The answer to `query`. Every part is filled in but the routes, of which `wants` picks.
pub(crate) fn answer(query: &Query, wants: Wants) -> Answer {
    let survey = Survey::new(query);
    let count = survey.count();
    let routes = match wants.routes {
        Listing::None => Vec::new(),
        Listing::Sole if count != 1 => Vec::new(),
        Listing::Sole | Listing::First => Vec::from_iter(survey.first_route(wants.order)),
        Listing::All => survey.routes(),
    };
    let routes = routes.into_iter().collect();
    Answer { moves: survey.moves(), count, routes, table: survey.distances }
}

/// What a search from a query's start has found. Cells are by [`Size::index`](crate::Size).
pub(crate) struct Survey<'a> {
    query: &'a Query,
    blocked: Vec<bool>,
    pub distances: Vec<Option<u32>>,
    counts: Vec<BigUint>,
}

impl<'a> Survey<'a> {
    pub fn new(query: &'a Query) -> Self {
        let size = query.size();
        let mut survey = Self {
            query,
            blocked: vec![false; size.area()],
            distances: vec![None; size.area()],
            counts: vec![BigUint::ZERO; size.area()],
        };
        for &cell in query.blockers() {
            survey.blocked[size.index(cell)] = true;
        }
        survey.distances[size.index(query.from)] = Some(0);
        survey.counts[size.index(query.from)] = BigUint::from(1u8);

        let mut queue = VecDeque::from([(query.from, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            let routes = survey.counts[size.index(cell)].clone();
            for jump in query.piece().jumps() {
                let Some(next) = survey.land(cell, jump) else { continue };
                if survey.distance(next).is_none() {
                    survey.distances[size.index(next)] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
                if survey.distance(next) == Some(distance + 1) {
                    survey.counts[size.index(next)] += &routes;
                }
            }
        }
        survey
    }

    /// The length of a shortest route to the query's end.
    pub fn moves(&self) -> Option<u32> {
        self.distance(self.query.to)
    }

    /// The number of shortest routes.
    pub fn count(&self) -> Count {
        Count::from_big(self.counts[self.query.size().index(self.query.to)].clone())
    }

    /// Every shortest route, sorted.
    pub fn routes(&self) -> Vec<Vec<Cell>> {
        let mut routes = self.routes_to(self.query.to);
        routes.sort();
        routes
    }

    /// The first of those, found without listing the others. With an `order`, it is the one whose
    /// jumps come first in that.
    pub fn first_route(&self, order: Option<&[Jump]>) -> Option<Vec<Cell>> {
        // The cells of all shortest routes, a layer for each distance, from the end back.
        let mut layers = vec![vec![self.query.to]];
        for left in 0..self.moves()? as usize {
            let mut layer = Vec::from_iter(layers[left].iter().flat_map(|&it| self.parents(it)));
            layer.sort();
            layer.dedup();
            layers.push(layer);
        }
        let mut route = layers.pop()?;
        while let Some(layer) = layers.pop() {
            let last = *route.last()?;
            let place =
                |&next: &Cell| order?.iter().position(|it| self.land(last, it) == Some(next));
            let onward = layer.into_iter().filter(|&next| self.parents(next).any(|it| it == last));
            route.extend(onward.min_by_key(place));
        }
        Some(route)
    }

    fn routes_to(&self, cell: Cell) -> Vec<Vec<Cell>> {
        if cell == self.query.from {
            return vec![vec![cell]];
        }
        let mut routes = Vec::from_iter(self.parents(cell).flat_map(|cell| self.routes_to(cell)));
        routes.iter_mut().for_each(|route| route.push(cell));
        routes
    }

    /// The cells from which a shortest route reaches `cell`.
    fn parents(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.query.piece().jumps().iter().filter_map(move |jump| {
            let back = (jump.step.0.checked_neg()?, jump.step.1.checked_neg()?);
            let parent = self.query.size().offset(cell, back)?;
            let is_nearer = self.distance(parent)? + 1 == self.distance(cell)?;
            (is_nearer && self.land(parent, jump).is_some()).then_some(parent)
        })
    }

    /// Where `jump` from `cell` lands, if it may be made.
    fn land(&self, cell: Cell, jump: &Jump) -> Option<Cell> {
        let size = self.query.size();
        let next = size.offset(cell, jump.step)?;
        let is_blocked = |cell| self.blocked[size.index(cell)];
        let is_barred = jump.leg.and_then(|leg| size.offset(cell, leg)).is_some_and(is_blocked);
        let is_taken = self.query.board.landing() == Landing::Blocked && is_blocked(next);
        (!is_barred && !is_taken).then_some(next)
    }

    fn distance(&self, cell: Cell) -> Option<u32> {
        self.distances[self.query.size().index(cell)]
    }
}
