//! The shortest routes, one by one.

use std::mem;

use super::graph::Graph;
use crate::board::Cell;
use crate::board::answer::RouteList;

impl Graph {
    /// Adds the first `limit` routes to `list`. `stem` is scratch memory.
    pub fn list(&self, limit: usize, stem: &mut Vec<usize>, list: &mut RouteList) {
        let mut walk = Walk::new(self, mem::take(stem));
        for _ in 0..limit {
            let Some(route) = walk.advance() else { break };
            list.push(route);
        }
        *stem = walk.stem;
    }
}

/// A walk through the routes of a graph, in sorted order.
#[derive(Clone)]
pub(in crate::search) struct Walk<'a> {
    graph: &'a Graph,
    /// The nodes of the route that was given last; none when all have been given.
    stem: Vec<usize>,
    has_begun: bool,
}

impl<'a> Walk<'a> {
    pub fn new(graph: &'a Graph, mut stem: Vec<usize>) -> Self {
        stem.clear();
        stem.reserve(graph.layers());
        stem.extend(graph.moves().map(|moves| graph.layer(moves as usize).start));
        Self { graph, stem, has_begun: false }
    }

    /// The nodes that may follow the stem. Each of them leads on to the end.
    fn choices(&self) -> Option<impl Iterator<Item = usize> + use<'a>> {
        let left = self.graph.layers() - self.stem.len();
        self.stem.last().filter(|_| left > 0).map(|&node| self.graph.onward(node, left))
    }

    /// The cells of the next route.
    pub fn advance(&mut self) -> Option<impl Iterator<Item = Cell>> {
        if mem::replace(&mut self.has_begun, true) {
            // Back up to the last fork with a branch not yet taken.
            let branch = loop {
                let taken = self.stem.pop()?;
                if let Some(branch) = self.choices()?.skip_while(|&node| node != taken).nth(1) {
                    break branch;
                }
            };
            self.stem.push(branch);
        }
        self.stem.first()?;
        while let Some(first) = self.choices().and_then(|mut choices| choices.next()) {
            self.stem.push(first);
        }
        Some(self.stem.iter().map(|&node| self.graph.cell(node)))
    }
}
