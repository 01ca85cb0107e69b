//! The frontier of a search, a tile at a time.
//!
//! A layer is the cells at one distance from the start, as a list of the tiles that it touches. So
//! a move costs what the layer's size does: some hundreds of tiles on an open board. A move has
//! three steps, none with a branch that depends on the cells:
//!
//! ```text
//! slide     a tile in each lane: what lands in the tile to the left, in the one above, …
//! close     each of those words is taken from its tile's open cells; a tile that loses some is noted
//! collect   what each noted tile has lost is its part of the new layer
//! ```

use std::mem;
use std::ops::Range;

use super::plan::Plan;
use super::tiled::TiledBoard;
use crate::board::Cell;
use crate::board::grid::Tiling;
use crate::kernel::{Lanes, MOST_LANES};

/// The most vectors that slide together. Reading a slide costs more than making it, so it is read
/// once for them all.
const VECTORS: usize = 4;
const GROUP: usize = VECTORS * MOST_LANES;

/// The memory of a search, which the next one uses again.
#[derive(Default)]
pub(super) struct Frontier {
    tiling: Tiling,
    /// By place, the cells that may be landed on and have not been. The length is a power of two, so
    /// that a mask can stand in for a test of the bounds.
    open: Vec<u64>,
    /// The same before this move.
    was_open: Vec<u64>,
    /// The places that have been copied from the board to those two. They are the columns that the
    /// search can have reached from the `x` of its start, so a short one costs little on a large board.
    copied: Range<usize>,
    x: u16,
    /// The layers, end to end: the places of their tiles, and the cells in each. After them is room
    /// to write in.
    places: Vec<u32>,
    cells: Vec<u64>,
    /// Where each layer starts in those, and then where the last one ends.
    starts: Vec<u32>,
    /// The places of the tiles that lost cells in this move, some more than once.
    noted: Vec<u32>,
    /// For each [leg](super::plan::Part::leg), the cells of a group of tiles where it is free.
    movers: Vec<[u64; GROUP]>,
}

impl Frontier {
    /// Makes the start the only layer.
    #[inline(always)]
    pub fn start(&mut self, plan: &Plan, board: TiledBoard<'_>, from: Cell) {
        lengthen(&mut self.open, board.open.tiles.len());
        lengthen(&mut self.was_open, board.open.tiles.len());
        self.tiling = board.open.tiling;
        let (place, bit) = self.tiling.locate(from);
        self.open[place] = board.open.tiles[place] & !bit;
        self.was_open[place] = self.open[place];
        (self.copied, self.x) = (place..place + 1, from.x);
        self.make_room(1);
        self.places[0] = place as u32;
        self.cells[0] = bit;
        self.starts.clear();
        self.starts.extend([0, 1]);
        self.movers.resize(plan.legs.len() + 1, [0; _]);
    }

    /// The distance of the last layer.
    #[inline]
    pub fn depth(&self) -> u32 {
        self.starts.len() as u32 - 2
    }

    /// Has the last layer no cells?
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries(self.depth()).is_empty()
    }

    /// Has `cell`, on which the piece may land, been reached?
    #[inline]
    pub fn has_reached(&self, cell: Cell) -> bool {
        let (place, bit) = self.tiling.locate(cell);
        self.copied.contains(&place) && self.open[place] & bit == 0
    }

    /// The cells at the distance `moves`, in no order.
    #[inline]
    pub fn layer(&self, moves: u32) -> impl Iterator<Item = Cell> {
        let tiles = self.tiles(moves).filter(|&(_, cells)| cells != 0);
        tiles.flat_map(|(place, cells)| self.tiling.cells(place, cells))
    }

    /// The same as the place and the cells of each tile.
    #[inline]
    pub fn tiles(&self, moves: u32) -> impl Iterator<Item = (usize, u64)> {
        self.entries(moves).map(|at| (self.places[at] as usize, self.cells[at]))
    }

    /// Where a layer is in `places` and `cells`.
    #[inline]
    fn entries(&self, moves: u32) -> Range<usize> {
        self.starts[moves as usize] as usize..self.starts[moves as usize + 1] as usize
    }

    /// Makes room for `len` entries, and for a whole group to be read from the last.
    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        lengthen(&mut self.places, len + GROUP);
        lengthen(&mut self.cells, len + GROUP);
    }

    /// Copies the columns of `board` that are at most `reach` cells from the start.
    #[inline(always)]
    fn copy_columns(&mut self, board: TiledBoard<'_>, reach: u32) {
        let needed = self.tiling.columns_around(self.x, reach);
        for new in [needed.start..self.copied.start, self.copied.end..needed.end] {
            if !new.is_empty() {
                let tiles = &board.open.tiles[new.clone()];
                self.open[new.clone()].copy_from_slice(tiles);
                self.was_open[new].copy_from_slice(tiles);
            }
        }
        self.copied = needed;
    }

    /// Adds the next layer.
    #[inline(always)]
    pub fn advance<L: Lanes>(&mut self, zero: L, plan: &Plan, board: TiledBoard<'_>) {
        self.copy_columns(board, (self.depth() + 1) * plan.reach);
        let layer = self.entries(self.depth());
        let mut noted = 0;
        for at in layer.clone().step_by(VECTORS * L::COUNT) {
            let group = at..layer.end.min(at + VECTORS * L::COUNT);
            noted = match group.len().div_ceil(L::COUNT) {
                1 => self.spread::<L, 1>(zero, plan, board, group, noted),
                2 => self.spread::<L, 2>(zero, plan, board, group, noted),
                _ => self.spread::<L, VECTORS>(zero, plan, board, group, noted),
            };
        }

        self.make_room(layer.end + noted);
        let places = &mut self.places[layer.end..][..=noted];
        let cells = &mut self.cells[layer.end..][..places.len()];
        let open = &self.open[..];
        let was_open = &mut self.was_open[..open.len()];
        let mut len = 0;
        for &place in &self.noted[..noted] {
            let now = open[place as usize];
            let lost = now ^ mem::replace(&mut was_open[place as usize], now);
            // A tile that was noted before has nothing left to give, and is written over.
            places[len] = place;
            cells[len] = lost;
            len += usize::from(lost != 0);
        }
        self.starts.push((layer.end + len) as u32);
    }

    /// Makes every jump from the entries `group`, which fill at most `N` vectors. Takes and returns
    /// the number of noted places.
    #[inline(always)]
    fn spread<L: Lanes, const N: usize>(
        &mut self,
        zero: L,
        plan: &Plan,
        board: TiledBoard<'_>,
        group: Range<usize>,
        mut noted: usize,
    ) -> usize {
        let cells = &self.cells[group.start..][..N * L::COUNT];
        let places = &self.places[group];
        let movers = &mut self.movers[..];
        movers[0][..cells.len()].copy_from_slice(cells);
        for (movers, leg) in movers[1..].iter_mut().zip(&plan.legs) {
            for ((movers, &place), cells) in movers.iter_mut().zip(places).zip(cells) {
                *movers = cells & !board.blockers.sources(place as usize, leg);
            }
        }

        lengthen(&mut self.noted, noted + GROUP * plan.targets.len());
        let mask = self.open.len() - 1;
        let open = &mut self.open[..=mask];
        let mut words = [0; GROUP];
        for target in &plan.targets {
            let mut landed = [zero; N];
            for part in &target.up {
                for (vector, landed) in landed.iter_mut().enumerate() {
                    let movers = zero.load(&movers[part.leg][vector * L::COUNT..]);
                    *landed = *landed | (movers & zero.splat(part.slide.kept)) << part.bits;
                }
            }
            for part in &target.down {
                for (vector, landed) in landed.iter_mut().enumerate() {
                    let movers = zero.load(&movers[part.leg][vector * L::COUNT..]);
                    *landed = *landed | (movers & zero.splat(part.slide.kept)) >> part.bits;
                }
            }
            for (vector, landed) in landed.iter().enumerate() {
                landed.store(&mut words[vector * L::COUNT..]);
            }

            let offset = self.tiling.neighbour(0, target.tile);
            let notes = &mut self.noted[noted..][..GROUP];
            let mut len = 0;
            for (&place, &landed) in places.iter().zip(&words) {
                let place = offset.wrapping_add(place as usize) & mask;
                let fresh = open[place] & landed;
                open[place] ^= fresh;
                // The place is always written, and kept only if it lost cells. The remainder changes
                // nothing, but spares a test of the bounds.
                notes[len % GROUP] = place as u32;
                len += usize::from(fresh != 0);
            }
            noted += len;
        }
        noted
    }

    /// Drops the tiles of the last layer but those whose lowest cell is one to `keep`, and says
    /// whether it dropped any.
    #[inline(always)]
    pub fn confine(&mut self, keep: impl Fn(Cell) -> bool) -> bool {
        let layer = self.entries(self.depth());
        let places = &mut self.places[layer.clone()];
        let cells = &mut self.cells[layer.clone()];
        let mut len = 0;
        for at in 0..places.len() {
            let place = places[at];
            places[len] = place;
            cells[len] = cells[at];
            len += usize::from(keep(self.tiling.corner(place as usize)));
        }
        self.starts.pop();
        self.starts.push((layer.start + len) as u32);
        len < layer.len()
    }

    /// Cuts each layer down to the cells that lead to `end`, from the last layer back.
    pub fn walk_back(&mut self, plan: &Plan, board: TiledBoard<'_>, end: Cell) {
        let (end_place, bit) = self.tiling.locate(end);
        for at in self.entries(self.depth()) {
            self.cells[at] &= if self.places[at] as usize == end_place { bit } else { 0 };
        }
        for moves in (0..self.depth()).rev() {
            self.flip(moves + 1);
            for at in self.entries(moves) {
                self.cells[at] &= self.leading_on(plan, board, self.places[at] as usize);
            }
            self.flip(moves + 1);
        }
    }

    /// Marks the cells of a layer as those in which `open` and `was_open` differ, or undoes that.
    fn flip(&mut self, moves: u32) {
        for at in self.entries(moves) {
            self.open[self.places[at] as usize] ^= self.cells[at];
        }
    }

    /// The cells of the tile at `place` that have a jump to a marked cell.
    fn leading_on(&self, plan: &Plan, board: TiledBoard<'_>, place: usize) -> u64 {
        let mut sources = 0;
        for target in &plan.targets {
            let next = self.tiling.neighbour(place, target.tile);
            let marked = self.open[next] ^ self.was_open[next];
            if marked != 0 {
                sources = target.up.iter().chain(&target.down).fold(sources, |sources, part| {
                    let leg = part.leg.checked_sub(1).map(|leg| &plan.legs[leg]);
                    let barred = leg.map_or(0, |leg| board.blockers.sources(place, leg));
                    sources | part.slide.undo(marked) & !barred
                });
            }
        }
        sources
    }
}

/// Makes the length of `buffer` a power of two that is at least `len`.
#[inline(always)]
fn lengthen<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
    #[cold]
    fn grow<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
        buffer.resize(len.next_power_of_two(), T::default());
    }
    if buffer.len() < len {
        grow(buffer, len);
    }
}
