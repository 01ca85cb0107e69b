//! The shortest routes of a query, as one graph.

use std::ops::Range;

use super::flood::Flood;
use super::tiled::TiledBoard;
use crate::board::grid::Grid;
use crate::board::{Cell, Jump, Size};

/// The cells that are on a shortest route, and the jumps between them.
#[derive(Clone)]
pub(in crate::search) struct Graph {
    size: Size,
    jumps: Vec<Jump>,
    blockers: Grid,
    /// The cells that are on a route, layer by layer from the end back to the start. A cell's
    /// place in this list is its *node*.
    cells: Vec<Cell>,
    /// The first node of each layer, and then the number of nodes.
    starts: Vec<u32>,
    /// Each cell's node, by [`Size::index`].
    nodes: Vec<u32>,
}

/// The node of a cell that is on no route.
const NO_NODE: u32 = u32::MAX;

impl Graph {
    /// No routes, in no memory.
    pub fn none() -> Self {
        Self {
            size: Size::new(0, 0),
            jumps: Vec::new(),
            blockers: Grid::default(),
            cells: Vec::new(),
            starts: Vec::new(),
            nodes: Vec::new(),
        }
    }

    /// Becomes the routes of another query, in the same memory.
    pub fn find(&mut self, flood: &mut Flood, board: TiledBoard<'_>, from: Cell, to: Cell) {
        for cell in self.cells.drain(..) {
            self.nodes[self.size.index(cell)] = NO_NODE;
        }
        self.size = board.size;
        self.starts.clear();
        let Some(moves) = flood.routes(board, from, to) else { return };

        self.jumps.clear();
        self.jumps.extend(board.piece.jumps_within(board.size));
        if board.piece.has_legs() {
            self.blockers.tiling = board.blockers.tiling;
            self.blockers.tiles.clone_from(&board.blockers.tiles);
        }
        self.starts.reserve(moves as usize + 2);
        self.starts.push(0);
        for moves in (0..=moves).rev() {
            let start = self.cells.len();
            flood.layer(moves).for_each(|cell| self.cells.push(cell));
            if self.is_dense() {
                self.cells[start..].sort_unstable();
            }
            self.starts.push(self.cells.len() as u32);
        }
        self.nodes.resize(self.nodes.len().max(self.size.area()), NO_NODE);
        for (node, &cell) in (0..).zip(&self.cells) {
            self.nodes[self.size.index(cell)] = node;
        }
    }

    /// Makes a walk try the piece's jumps in this order. Count the routes first: that needs the
    /// jumps sorted.
    pub fn order_by(&mut self, order: &[Jump]) {
        self.jumps.sort_by_cached_key(|jump| order.iter().position(|it| it.step == jump.step));
    }

    /// The length of a shortest route, or `None` if there is no route.
    pub fn moves(&self) -> Option<u32> {
        (self.layers() as u32).checked_sub(1)
    }

    /// Each jump of any shortest route, once: where it starts and where it lands.
    #[cfg(any(test, feature = "cli"))]
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> {
        // Pictures and reports list a layer's cells in the order that a walk back from the end
        // meets them.
        let mut layers = vec![vec![0]];
        let mut is_met = vec![false; self.cells.len()];
        for left in 1..self.layers() {
            let before = layers[left - 1].iter().flat_map(|&node| self.backward(node, left));
            layers
                .push(before.filter(|&node| !std::mem::replace(&mut is_met[node], true)).collect());
        }
        layers.into_iter().enumerate().skip(1).rev().flat_map(move |(left, layer)| {
            layer.into_iter().flat_map(move |node| {
                self.onward(node, left).map(move |next| (self.cell(node), self.cell(next)))
            })
        })
    }

    /// The nodes of the layer `left` from which a route goes next to `node`.
    #[cfg(any(test, feature = "cli"))]
    fn backward(&self, node: usize, left: usize) -> impl Iterator<Item = usize> {
        self.jumps.iter().filter_map(move |jump| {
            let cell = self.size.offset(self.cell(node), (-jump.step.0, -jump.step.1))?;
            let before = self.nodes[self.size.index(cell)] as usize;
            (self.layer(left).contains(&before) && !self.is_barred(cell, jump)).then_some(before)
        })
    }

    /// Is `cell` on a shortest route?
    #[cfg(feature = "cli")]
    pub fn contains(&self, cell: Cell) -> bool {
        self.nodes.get(self.size.index(cell)).is_some_and(|&node| node != NO_NODE)
    }

    /// Has the piece so many jumps that a cell may lead to much of a layer? Layers are then sorted.
    pub(super) fn is_dense(&self) -> bool {
        self.jumps.len() > 32
    }

    pub(super) fn layers(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// The nodes from which `left` moves are left.
    #[inline]
    pub(super) fn layer(&self, left: usize) -> Range<usize> {
        self.starts[left] as usize..self.starts[left + 1] as usize
    }

    #[inline]
    pub(super) fn cell(&self, node: usize) -> Cell {
        self.cells[node]
    }

    /// Where a route goes next from `node`, which is in the layer `left`, in the order of the jumps.
    #[inline]
    pub(super) fn onward(&self, node: usize, left: usize) -> impl Iterator<Item = usize> {
        let cell = self.cell(node);
        let layer = self.layer(left - 1);
        self.jumps.iter().filter_map(move |jump| {
            let next = self.nodes[self.size.index(self.size.offset(cell, jump.step)?)] as usize;
            (layer.contains(&next) && !self.is_barred(cell, jump)).then_some(next)
        })
    }

    #[inline]
    fn is_barred(&self, cell: Cell, jump: &Jump) -> bool {
        let leg = jump.leg.and_then(|leg| self.size.offset(cell, leg));
        leg.is_some_and(|leg| self.blockers.contains(leg))
    }
}
