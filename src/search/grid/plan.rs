//! A piece's jumps as moves of whole tiles. They are worked out once, and kept while queries of the
//! same piece follow.

use super::bound::Pace;
use crate::board::grid::{Shard, Slide};
use crate::board::{Jump, Piece, Size};

#[derive(Default)]
pub(super) struct Plan {
    /// The piece, and those of its jumps that the board has room for.
    piece: Option<Piece>,
    jumps: Vec<Jump>,
    pub pace: Pace,
    /// The furthest that one of them goes in x.
    pub reach: u32,
    /// The shards of the step to each leg.
    pub legs: Vec<Vec<Shard>>,
    /// The tiles that a tile's cells can land in.
    pub targets: Vec<Target>,
}

/// The parts of all jumps that lead to one tile.
pub(super) struct Target {
    /// How many tiles away it is.
    pub tile: (i16, i16),
    /// Those that move their cells to higher bits, and to lower ones.
    pub up: Vec<Part>,
    pub down: Vec<Part>,
}

pub(super) struct Part {
    pub slide: Slide,
    /// How far it shifts.
    pub bits: u32,
    /// 0 if the jump has no leg, or 1 more than its leg's place in [`Plan::legs`].
    pub leg: usize,
}

impl Plan {
    /// Becomes the plan of `piece` on a board of `size`, unless it is that already.
    pub fn update(&mut self, size: Size, piece: &Piece) {
        if self.piece.as_ref() == Some(piece)
            && piece.jumps_within(size).eq(self.jumps.iter().copied())
        {
            return;
        }
        let jumps = Vec::from_iter(piece.jumps_within(size));
        let mut legs = Vec::from_iter(jumps.iter().filter_map(|jump| jump.leg));
        legs.sort_unstable();
        legs.dedup();
        let mut shards = Vec::from_iter(jumps.iter().flat_map(|jump| {
            let leg = jump.leg.map_or(0, |leg| legs.partition_point(|&other| other <= leg));
            Shard::all(jump.step).map(move |shard| (shard, leg))
        }));
        shards.sort_unstable_by_key(|(shard, _)| shard.tile);
        let targets = shards.chunk_by(|a, b| a.0.tile == b.0.tile).map(|shards| {
            let parts = shards.iter().map(|&(Shard { slide, .. }, leg)| Part {
                slide,
                bits: slide.shift.unsigned_abs(),
                leg,
            });
            let (up, down) = parts.partition(|part| part.slide.shift >= 0);
            Target { tile: shards[0].0.tile, up, down }
        });
        *self = Self {
            piece: Some(piece.clone()),
            pace: Pace::new(jumps.iter().copied()),
            reach: piece.reach_within(size).0.into(),
            legs: legs.iter().map(|&leg| Shard::all(leg).collect()).collect(),
            targets: targets.collect(),
            jumps,
        };
    }
}
