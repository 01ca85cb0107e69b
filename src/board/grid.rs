//! A bitboard for any rectangle, cut into tiles of 8×8 cells.
//!
//! A tile is one `u64`, in which the cell (x, y) is bit `8 * x + y`. A search's frontier is a thin
//! ring, and a square tile holds a fair stretch of it whichever way it runs, where a word laid
//! along a line of the board would hold two cells of a ring that crosses it.
//!
//! Moving all the cells of a tile by one step breaks it into at most four [`Shard`]s, one for each
//! tile that it then overlaps. For the step (2, 1), with x to the right and y up:
//!
//! ```text
//!     b b b b b b d d        a: slides (2, 1) and stays in its tile
//!     a a a a a a c c        b: slides (2, -7) into the tile above
//!     a a a a a a c c        c: slides (-6, 1) into the tile to the right
//!     . . .                  d: slides (-6, -7) into the tile above that
//!     a a a a a a c c
//! ```

use std::ops::Range;

use super::{Cell, Size};
use crate::kernel::ones;

/// The side of a tile.
pub(crate) const SIDE: u16 = 8;

/// How the tiles of a board are numbered. A tile's number is its *place*.
///
/// A margin of empty tiles lies round the board, so a step from any tile of the board lands on
/// some tile, and a search needs no test for the edges. One margin serves as the top of a column
/// and as the bottom of the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tiling {
    /// What a tile's place is less than that of the tile to its right.
    stride: u32,
    /// The place of the tile that has the cell (0, 0).
    first: u32,
    /// The tiles of the margin below each column.
    below: u32,
    places: u32,
}

impl Tiling {
    /// The tiling with a margin for steps of up to `reach` cells in x and in y.
    fn new(size: Size, reach: (u16, u16)) -> Self {
        let tiles = |cells: u16| u32::from(cells.div_ceil(SIDE));
        let below = tiles(reach.1);
        let stride = tiles(size.height) + below;
        let first = tiles(reach.0) * stride + below;
        Self { stride, first, below, places: first + (tiles(size.width) + tiles(reach.0)) * stride }
    }

    /// The place of the tile that `cell` is in, and the cell's bit there.
    #[inline]
    pub fn locate(self, cell: Cell) -> (usize, u64) {
        let place = self.first + u32::from(cell.x / SIDE) * self.stride + u32::from(cell.y / SIDE);
        (place as usize, 1 << (cell.x % SIDE * SIDE + cell.y % SIDE))
    }

    /// The lowest cell of the tile at `place`, which is on the board.
    #[inline]
    pub fn corner(self, place: usize) -> Cell {
        let place = place as u32 - self.first;
        Cell::new((place / self.stride) as u16 * SIDE, (place % self.stride) as u16 * SIDE)
    }

    /// The place of the tile that lies (`dx`, `dy`) tiles from the one at `place`.
    #[inline]
    pub fn neighbour(self, place: usize, (dx, dy): (i16, i16)) -> usize {
        place.wrapping_add_signed(isize::from(dx) * self.stride as isize + isize::from(dy))
    }

    /// The places of the tiles that are at most `reach` cells from `x`, and of the margins beside them.
    #[inline]
    pub fn columns_around(self, x: u16, reach: u32) -> Range<usize> {
        let place =
            |x: i64| i64::from(self.first) + x.div_euclid(SIDE.into()) * i64::from(self.stride);
        let inside = |place: i64| place.clamp(0, self.places.into()) as usize;
        let (x, reach, below) = (i64::from(x), i64::from(reach), i64::from(self.below));
        inside(place(x - reach) - below)..inside(place(x + reach + i64::from(SIDE)))
    }

    /// The cells that `bits` stand for in the tile at `place`.
    #[inline]
    pub fn cells(self, place: usize, bits: u64) -> impl Iterator<Item = Cell> {
        let corner = self.corner(place);
        ones(bits)
            .map(move |bit| Cell::new(corner.x + bit as u16 / SIDE, corner.y + bit as u16 % SIDE))
    }
}

/// A set of the cells of a board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub tiling: Tiling,
    /// By place.
    pub tiles: Vec<u64>,
}

impl Grid {
    /// The set of `cells`, which are on a board of `size`, with no margin.
    #[cfg(any(test, feature = "cli"))]
    pub fn of(size: Size, cells: &[Cell]) -> Self {
        let mut grid = Self::default();
        grid.fill(size, (0, 0), cells);
        grid
    }

    /// Becomes the set of `cells`, with a margin for steps of up to `reach` cells in x and in y.
    pub fn fill(&mut self, size: Size, reach: (u16, u16), cells: &[Cell]) {
        let tiling = Tiling::new(size, reach);
        self.clear(tiling);
        let tiles = &mut self.tiles[..];
        for &cell in cells {
            let (place, bit) = tiling.locate(cell);
            tiles[place] |= bit;
        }
    }

    /// Becomes the set of all the cells of a board of `size`, in the tiles of `tiling`.
    pub fn fill_all(&mut self, size: Size, tiling: Tiling) {
        self.clear(tiling);
        let top = rectangle(0..SIDE.into(), 0..((size.height - 1) % SIDE + 1).into());
        for x in (0..size.width).step_by(SIDE.into()) {
            let (bottom, _) = tiling.locate(Cell::new(x, 0));
            let column = &mut self.tiles[bottom..][..size.height.div_ceil(SIDE).into()];
            column.fill(rectangle(0..(size.width - x).into(), 0..SIDE.into()));
            column[column.len() - 1] &= top;
        }
    }

    /// Becomes the empty set, in the tiles of `tiling`.
    fn clear(&mut self, tiling: Tiling) {
        self.tiling = tiling;
        self.tiles.clear();
        self.tiles.resize(tiling.places as usize, 0);
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let (place, bit) = self.tiling.locate(cell);
        self.tiles[place] & bit != 0
    }

    /// The cells of the tile at `place` from which the step that made `shards` leads into this set.
    #[inline]
    pub fn sources(&self, place: usize, shards: &[Shard]) -> u64 {
        let tile = |shard: &Shard| self.tiles[self.tiling.neighbour(place, shard.tile)];
        shards.iter().fold(0, |sources, shard| sources | shard.slide.undo(tile(shard)))
    }
}

/// The two sets of a board that a flood reads.
#[derive(Default)]
pub(crate) struct Tiles {
    pub blockers: Grid,
    /// The cells that may be landed on.
    pub open: Grid,
}

/// The cells of a tile whose coordinates are in these ranges, which may reach out of it.
#[inline]
pub(crate) fn rectangle(xs: Range<i32>, ys: Range<i32>) -> u64 {
    const LOWEST_Y: u64 = 0x0101_0101_0101_0101;
    let inside = |at: i32| at.clamp(0, SIDE.into()) as u32;
    let left_of = |x| !u64::MAX.unbounded_shl(u32::from(SIDE) * inside(x));
    let below = |y| (LOWEST_Y << inside(y)).wrapping_sub(LOWEST_Y);
    left_of(xs.end) & !left_of(xs.start) & below(ys.end) & !below(ys.start)
}

/// A move of the cells within a tile. Those that it would push over an edge are dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    /// The cells that stay in the tile.
    pub kept: u64,
    /// What the move adds to their bits' numbers.
    pub shift: i32,
}

impl Slide {
    #[inline]
    pub fn new(dx: i32, dy: i32) -> Self {
        let side = i32::from(SIDE);
        let kept = rectangle(-dx..side - dx, -dy..side - dy);
        Self { kept, shift: side * dx + dy }
    }

    #[inline]
    pub fn apply(self, bits: u64) -> u64 {
        // No kept cell wraps round, so a rotation serves for a shift in either direction.
        (bits & self.kept).rotate_left(self.shift.cast_unsigned())
    }

    #[inline]
    pub fn undo(self, bits: u64) -> u64 {
        bits.rotate_right(self.shift.cast_unsigned()) & self.kept
    }
}

/// The part of a tile that a step takes into one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    /// How many tiles away that one is.
    pub tile: (i16, i16),
    pub slide: Slide,
}

impl Shard {
    /// The shards into which the step (`dx`, `dy`) breaks a tile.
    pub fn all((dx, dy): (i16, i16)) -> impl Iterator<Item = Self> {
        let side = SIDE.cast_signed();
        let (x, y) = (dx.div_euclid(side), dy.div_euclid(side));
        let rest =
            move |step: i16, tiles: i16| i32::from(step) - i32::from(tiles) * i32::from(side);
        [(x, y), (x, y + 1), (x + 1, y), (x + 1, y + 1)]
            .into_iter()
            .map(move |(x, y)| Self { tile: (x, y), slide: Slide::new(rest(dx, x), rest(dy, y)) })
            .filter(|shard| shard.slide.kept != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_of_a_step_move_each_cell_by_that_step() {
        let size = Size::new(64, 64);
        let tiling = Grid::of(size, &[]).tiling;
        let (place, _) = tiling.locate(Cell::new(24, 24));
        for step in (-17..=17).flat_map(|dx| (-17..=17).map(move |dy| (dx, dy))) {
            let shards: Vec<_> = Shard::all(step).collect();
            for cell in tiling.cells(place, u64::MAX) {
                let (_, bit) = tiling.locate(cell);
                let end = size.offset(cell, step).unwrap();
                let moved = shards.iter().flat_map(|shard| {
                    tiling.cells(tiling.neighbour(place, shard.tile), shard.slide.apply(bit))
                });
                assert_eq!(moved.collect::<Vec<_>>(), [end]);
                assert_eq!(Grid::of(size, &[end]).sources(place, &shards), bit);
            }
        }
    }
}
