//! What a picture shows.

use super::View;
use crate::board::answer::Count;
use crate::board::grid::Grid;
use crate::board::{Cell, Landing, Query, Size};
use crate::problem::{Case, Format};
use crate::search::Routes;
use crate::text::plural;

/// A query, solved for the eye.
pub(crate) struct Scene {
    pub view: View,
    pub size: Size,
    pub from: Cell,
    /// `None` where the question is the distance of every cell.
    pub to: Option<Cell>,
    pub routes: Routes,
    pub count: Count,
    /// The jumps that the search would have made but for a blocker on their leg, the costly first.
    pub barred: Vec<Barred>,
    distances: Vec<Option<u32>>,
    blockers: Grid,
    legs: Grid,
}

/// A jump with a blocker on its leg.
pub(crate) struct Barred {
    pub from: Cell,
    pub leg: Cell,
    pub to: Cell,
    /// Would it have been on a route as short as any that there is?
    pub costly: bool,
}

/// How a blocker is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blocker {
    Plain,
    /// It barred a jump.
    OnLeg,
}

impl Scene {
    pub fn new(query: &Query, view: View) -> Self {
        let Query { from, to, .. } = *query;
        let size = query.size();
        let routes = query.solve();
        let mut scene = Self {
            view,
            size,
            from,
            to: Some(to),
            count: routes.count(),
            routes,
            barred: Vec::new(),
            distances: query.distances(),
            blockers: Grid::of(size, query.blockers()),
            legs: Grid::of(size, &[]),
        };
        if query.piece().has_legs() {
            scene.barred = scene.barred_jumps(query);
            scene.legs = Grid::of(size, &Vec::from_iter(scene.barred.iter().map(|jump| jump.leg)));
        }
        scene
    }

    /// The scene of a case. `landing` counts only where the statement leaves the rule open.
    pub fn of_case(format: Format, case: &Case, landing: Landing) -> Self {
        let statement = format.statement();
        let query = case.query.clone().landing(statement.landing.unwrap_or(landing));
        let to = statement.has_end().then_some(query.to);
        Self { to, ..Self::new(&query, statement.notation.into()) }
    }

    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.distances[self.size.index(cell)]
    }

    /// The distance of the furthest cell that has one.
    pub(super) fn furthest(&self) -> u32 {
        self.distances.iter().flatten().copied().max().unwrap_or(0)
    }

    pub(super) fn blocker(&self, cell: Cell) -> Option<Blocker> {
        let blocker = if self.legs.contains(cell) { Blocker::OnLeg } else { Blocker::Plain };
        self.blockers.contains(cell).then_some(blocker)
    }

    pub(super) fn has(&self, blocker: Blocker) -> bool {
        self.size.cells().any(|cell| self.blocker(cell) == Some(blocker))
    }

    /// `S` for the start and `E` for the end.
    pub(super) fn letter(&self, cell: Cell) -> Option<&'static str> {
        match (cell == self.from, Some(cell) == self.to) {
            (true, true) => Some("SE"),
            (true, false) => Some("S"),
            (false, true) => Some("E"),
            (false, false) => None,
        }
    }

    /// The question and its answer, in a line.
    pub(super) fn caption(&self) -> String {
        /// A count with more digits is rounded.
        const DIGITS: usize = 20;
        let from = self.view.name(self.from);
        let Some(to) = self.to.map(|to| self.view.name(to)) else {
            let cells = plural(self.distances.iter().flatten().count(), "cell");
            return format!("From {from}: {cells} within {}", plural(self.furthest(), "move"));
        };
        let Some(moves) = self.routes.moves() else { return format!("{from} to {to}: no route") };
        let count = match self.count.to_string() {
            digits if digits.len() <= DIGITS => digits,
            digits => format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
        };
        let routes = if self.count == 1 { "route" } else { "routes" };
        format!("{from} to {to}: {}, {count} shortest {routes}", plural(moves, "move"))
    }

    /// The barred jumps from the cells that are nearer than the end, but for those that lead back.
    fn barred_jumps(&self, query: &Query) -> Vec<Barred> {
        let size = self.size;
        let moves = self.routes.moves().unwrap_or(u32::MAX);
        let may_land =
            |cell| query.board.landing() == Landing::Allowed || !self.blockers.contains(cell);
        let left = backward(query).distances();
        let end_is_open = may_land(query.to);
        let mut barred = Vec::new();
        for from in size.cells() {
            let Some(done) = self.distance(from).filter(|&done| done < moves) else { continue };
            barred.extend(query.piece().jumps().iter().filter_map(|jump| {
                let leg =
                    size.offset(from, jump.leg?).filter(|&leg| self.blockers.contains(leg))?;
                let to = size.offset(from, jump.step).filter(|&to| may_land(to))?;
                let costly = end_is_open && left[size.index(to)].is_some_and(|n| done + n < moves);
                let leads_on = self.distance(to).is_none_or(|distance| distance > done);
                leads_on.then_some(Barred { from, leg, to, costly })
            }));
        }
        barred.sort_by_key(|jump| (!jump.costly, self.distance(jump.from)));
        barred
    }
}

/// `query` from its end, with each jump undone: a leg stays the same cell of the board.
fn backward(query: &Query) -> Query {
    let mut board = query.board.clone();
    board.set_piece(query.piece().reversed(query.size()));
    Query { board, from: query.to, to: query.from }
}
