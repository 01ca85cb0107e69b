//! A knight's distance among blockers: canter beside the `pathfinding` and `petgraph` crates.

mod common;
mod race;

use std::io;
use std::num::NonZeroUsize;

use canter::{Cell, Piece, Query, Searcher, Solver};
use common::{CASES, cases, text};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::NodeFiltered;
use race::{race, sum};

fn square(cell: Cell) -> usize {
    usize::from(8 * cell.x + cell.y)
}

fn blockers(query: &Query) -> u64 {
    query.blockers().iter().fold(0, |set, &cell| set | 1 << square(cell))
}

fn main() {
    let is_jump = |a: usize, b: usize| (a / 8).abs_diff(b / 8) * (a % 8).abs_diff(b % 8) == 2;
    let jumps: Vec<Vec<_>> =
        (0..64).map(|a| (0..64).filter(|&b| is_jump(a, b)).collect()).collect();
    let edges = (0..64)
        .flat_map(|a| (0..a).filter(move |&b| is_jump(a, b)).map(move |b| (a as u32, b as u32)));
    let graph = UnGraph::<(), ()>::from_edges(edges);

    let pathfinding = |query: &Query| {
        let blockers = blockers(query);
        let next =
            |&at: &usize| jumps[at].iter().copied().filter(move |next| blockers >> next & 1 == 0);
        let [from, to] = [query.start(), query.end()].map(square);
        pathfinding::prelude::bfs(&from, next, |&at| at == to).map(|route| route.len() as u32 - 1)
    };
    let petgraph = |query: &Query| {
        let blockers = blockers(query);
        let [from, to] = [query.start(), query.end()].map(|cell| NodeIndex::new(square(cell)));
        let open = NodeFiltered::from_fn(&graph, |at: NodeIndex| blockers >> at.index() & 1 == 0);
        petgraph::algo::dijkstra(&open, from, Some(to), |_| 1u32).get(&to).copied()
    };

    let queries = cases(8, &Piece::KNIGHT, 31);
    let mut searcher = Searcher::new();
    // This one also reads each case as text and writes every shortest route, which is not checked here.
    let text = text("a634", &queries);
    let mut solver = Solver::new().threads(NonZeroUsize::MIN);
    let checksum = sum(queries.iter().map(Query::moves));
    race(
        "knight on 8x8: the distance",
        CASES,
        &mut [
            ("pathfinding", &mut || sum(queries.iter().map(pathfinding))),
            ("petgraph", &mut || sum(queries.iter().map(petgraph))),
            ("Query::moves", &mut || sum(queries.iter().map(Query::moves))),
            ("Searcher::moves", &mut || {
                queries.chunks(256).map(|it| sum(searcher.moves(it))).sum()
            }),
            ("Solver, from text", &mut || {
                solver.solve_reader(text.as_bytes(), io::sink()).map_or(0, |_| checksum)
            }),
        ],
    );
}
