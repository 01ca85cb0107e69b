//! How a piece's jumps move the cells of a small board, in the two words of its [`Numbering`].

use crate::block::{Numbering, split};
use crate::board::{Cell, Jump, Piece};
use crate::kernel::Lanes;

/// The jumps in a [`JumpGroup`].
pub(super) const GROUP: usize = 8;

pub(super) struct BitLayout {
    pub numbering: Numbering,
    pub piece: Piece,
    /// The jumps, by the word that they start in.
    pub groups: [Vec<JumpGroup>; 2],
    /// Does every jump go from one word to the other?
    pub alternates: bool,
    pub has_legs: bool,
}

/// Jumps that go from one word to one word. The first half shift up, and the others down.
///
/// The compiler unrolls a loop of fixed length, so jumps come in groups, and the places that are
/// left over hold jumps that no cell can make. A knight fills one group for each word.
#[derive(Clone, Copy, Default)]
pub(super) struct JumpGroup {
    /// The word that they land in.
    pub target: usize,
    shifts: [u32; GROUP],
    /// For each jump, the cells from which it stays on the board.
    stays: [u64; GROUP],
    legs: [Leg; GROUP],
}

/// Where the legs of a jump are, for all the cells of a word.
#[derive(Clone, Copy)]
struct Leg {
    /// The word that they are in, or 2 if the jump has none.
    word: usize,
    /// What a leg's bit is more than its cell's, modulo 64.
    turn: u32,
}

impl Default for Leg {
    fn default() -> Self {
        Self { word: 2, turn: 0 }
    }
}

impl BitLayout {
    pub fn new(numbering: Numbering, piece: &Piece) -> Self {
        let mut layout = Self {
            numbering,
            piece: piece.clone(),
            groups: Default::default(),
            alternates: true,
            has_legs: false,
        };
        layout.reset(numbering, piece);
        layout
    }

    /// Becomes the layout of another board or piece, in the same memory.
    pub fn reset(&mut self, numbering: Numbering, piece: &Piece) {
        let size = numbering.size;
        self.numbering = numbering;
        self.piece.clone_from(piece);
        self.groups.iter_mut().for_each(Vec::clear);
        self.alternates = true;
        self.has_legs = piece.has_legs();
        let bottom = (0..size.width).fold(0, |set, x| set | 1 << numbering.number(Cell::new(x, 0)));
        for jump in piece.jumps_within(size) {
            let (dx, dy) = jump.step;
            let column = staying(size.height, dy, 1);
            let stays = split((staying(size.width, dx, numbering.stride.into()) & bottom) * column);
            (0..2)
                .filter(|&word| stays[word] != 0)
                .for_each(|word| self.add(jump, word, stays[word]));
        }
    }

    /// Puts the jump from the cells `stays` of `word` in the first group that has room for it.
    fn add(&mut self, jump: Jump, word: usize, stays: u64) {
        let stride = i32::from(self.numbering.stride);
        let reach = |(dx, dy): (i16, i16)| {
            let number = word as i32 + stride * i32::from(dx) + i32::from(dy);
            ((number & 1) as usize, number >> 1)
        };
        let (target, shift) = reach(jump.step);
        self.alternates &= target != word;
        let half = if shift >= 0 { 0..GROUP / 2 } else { GROUP / 2..GROUP };
        let room = |group: &JumpGroup| {
            half.clone().find(|&at| group.target == target && group.stays[at] == 0)
        };
        let groups = &mut self.groups[word];
        let found =
            groups.iter().enumerate().find_map(|(index, group)| Some((index, room(group)?)));
        let (index, at) = found.unwrap_or_else(|| {
            groups.push(JumpGroup { target, ..JumpGroup::default() });
            (groups.len() - 1, half.start)
        });
        let group = &mut groups[index];
        group.shifts[at] = shift.unsigned_abs();
        group.stays[at] = stays;
        if let Some((word, turn)) = jump.leg.map(reach) {
            group.legs[at] = Leg { word, turn: turn.cast_unsigned() % u64::BITS };
        }
    }
}

impl JumpGroup {
    /// For each jump, the cells from which it stays on the board.
    #[inline(always)]
    pub fn staying<L: Lanes>(&self, zero: L) -> [L; GROUP] {
        let mut free = [zero; GROUP];
        for (free, &stays) in free.iter_mut().zip(&self.stays) {
            *free = zero.splat(stays);
        }
        free
    }

    /// Those of them whose leg is free too. The last word of `blockers` is empty.
    #[inline(always)]
    pub fn unbarred<L: Lanes>(&self, blockers: &[L; 3]) -> [L; GROUP] {
        let mut free = self.staying(blockers[0]);
        for (free, leg) in free.iter_mut().zip(&self.legs) {
            let legs = blockers[leg.word];
            *free = *free & !(legs >> leg.turn | legs << (leg.turn.wrapping_neg() % u64::BITS));
        }
        free
    }

    /// Where one of the jumps takes `cells`, given the cells from which each is `free`.
    #[inline(always)]
    pub fn land<L: Lanes>(&self, jump: usize, cells: L, free: &[L; GROUP]) -> L {
        let movers = cells & free[jump];
        if jump < GROUP / 2 { movers << self.shifts[jump] } else { movers >> self.shifts[jump] }
    }

    /// The cells one jump after `cells`.
    #[inline(always)]
    pub fn after<L: Lanes>(&self, cells: L, free: &[L; GROUP]) -> L {
        let mut after = cells.splat(0);
        for jump in 0..GROUP {
            after = after | self.land(jump, cells, free);
        }
        after
    }

    /// The cells one jump before `cells`. Jumps may be one-way, so this is no `after`.
    #[inline(always)]
    pub fn before<L: Lanes>(&self, cells: L, free: &[L; GROUP]) -> L {
        let mut before = cells.splat(0);
        for (jump, (&shift, &free)) in self.shifts.iter().zip(free).enumerate() {
            before =
                before | (if jump < GROUP / 2 { cells >> shift } else { cells << shift } & free);
        }
        before
    }
}

/// The places on a line of `length` from which `step` stays on it, as `bits` bits each.
fn staying(length: u16, step: i16, bits: u32) -> u128 {
    let below = |place: u16| !u128::MAX.unbounded_shl(u32::from(place) * bits);
    below(length - step.max(0).unsigned_abs()) & !below(step.min(0).unsigned_abs())
}
