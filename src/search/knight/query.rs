//! One query, and its routes.

use super::squares::{JUMPS, jump};
use crate::block::SmallQuery;
use crate::kernel::ones;

/// The shortest routes of one query.
pub(crate) struct KnightRoutes {
    /// From the end on. No square is in two, so 64 are enough. The last is just the start.
    /// The others may have squares that are on no route.
    pub(super) layers: [u64; 64],
    pub(super) moves: usize,
}

impl KnightRoutes {
    pub(super) const EMPTY: Self = Self { layers: [0; _], moves: 0 };

    /// Those of a query in [`Numbering::CHESS`](crate::block::Numbering::CHESS), if it has any.
    #[inline]
    pub fn find(SmallQuery { from, to, blockers: [blockers, _] }: SmallQuery) -> Option<Self> {
        let mut unseen = !blockers | 1 << from;
        let mut routes = Self::EMPTY;
        let mut layer = 1 << to & unseen;
        while layer >> from & 1 == 0 {
            if layer == 0 {
                return None;
            }
            routes.layers[routes.moves] = layer;
            routes.moves += 1;
            unseen &= !layer;
            layer = jump(layer) & unseen;
        }
        routes.layers[routes.moves] = 1 << from;
        Some(routes)
    }

    #[inline(always)]
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The square that they start on.
    #[inline(always)]
    pub fn start(&self) -> usize {
        self.layers[self.moves].trailing_zeros() as usize
    }

    /// The squares that follow `square` on a route, and leave it `left` moves to make.
    #[inline(always)]
    pub fn next(&self, square: usize, left: usize) -> u64 {
        JUMPS[square] & self.layers[left]
    }

    /// How many there are.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        // For each square, the routes from it to the end.
        let mut counts = [0; 64];
        counts[self.layers[0].trailing_zeros() as usize] = 1;
        for left in 0..self.moves {
            for square in ones(self.layers[left + 1]) {
                counts[square] = ones(self.next(square, left)).map(|next| counts[next]).sum();
            }
        }
        counts[self.start()]
    }
}
