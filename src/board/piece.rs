use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::{fmt, ptr};

use super::Size;

/// One jump of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Jump {
    /// Where it lands, from where it starts.
    pub(crate) step: (i16, i16),
    /// The cell, from where it starts, on which a blocker bars it.
    pub(crate) leg: Option<(i16, i16)>,
}

impl Jump {
    /// A jump that nothing bars.
    pub const fn new(dx: i16, dy: i16) -> Self {
        Self { step: (dx, dy), leg: None }
    }

    /// A jump that is barred by a blocker on its leg, the cell (`dx / 2`, `dy / 2`) from its start.
    /// A step to a neighbouring cell passes over none, and has no leg.
    pub const fn with_leg(dx: i16, dy: i16) -> Self {
        let leg = match (dx / 2, dy / 2) {
            (0, 0) => None,
            leg => Some(leg),
        };
        Self { step: (dx, dy), leg }
    }

    /// [`with_leg`](Self::with_leg), or else [`new`](Self::new).
    pub(super) const fn with_leg_if(has_leg: bool, dx: i16, dy: i16) -> Self {
        if has_leg { Self::with_leg(dx, dy) } else { Self::new(dx, dy) }
    }

    /// What the jump adds to `x` and to `y`.
    pub const fn step(self) -> (i16, i16) {
        self.step
    }

    /// Where its leg is, from its start, if it has one.
    pub const fn leg(self) -> Option<(i16, i16)> {
        self.leg
    }

    /// The jump that leads back, past the same leg.
    pub(crate) fn reversed(self) -> Self {
        let (dx, dy) = self.step;
        Self { step: (-dx, -dy), leg: self.leg.map(|(x, y)| (x - dx, y - dy)) }
    }
}

/// A jump that nothing bars.
impl From<(i16, i16)> for Jump {
    fn from((dx, dy): (i16, i16)) -> Self {
        Self::new(dx, dy)
    }
}

/// A leaper: the list of its jumps.
///
/// It [parses](#impl-FromStr-for-Piece) from a name such as `camel`, from Betza letters such as
/// `nN`, from two sides such as `1:3`, and from a list of jumps such as `1,2 2,1`.
#[derive(Clone)]
pub struct Piece(Jumps);

/// Sorted, so that the cells one jump from any cell come in sorted order. A clone points to the
/// same list, which makes it cheap to clone and to compare: both are done for every query.
#[derive(Clone)]
enum Jumps {
    Static(&'static [Jump]),
    Shared(Arc<[Jump]>),
}

/// The piece that makes the `$len` reflections and rotations of `$atoms`.
macro_rules! leaper {
    ($len:literal, $atoms:expr, legs: $legs:literal) => {{
        // A constant may be copied to many places, and a static has one address.
        static JUMPS: [Jump; $len] = leaps(&$atoms, $legs);
        Self(Jumps::Static(&JUMPS))
    }};
}

impl Piece {
    /// The chess knight.
    pub const KNIGHT: Self = leaper!(8, [(1, 2)], legs: false);
    /// The xiangqi horse: a knight with legs.
    pub const HORSE: Self = leaper!(8, [(1, 2)], legs: true);
    /// The xiangqi elephant: an alfil with legs. No river stops it.
    pub const ELEPHANT: Self = leaper!(4, [(2, 2)], legs: true);
    /// It jumps (1, 3), in every direction.
    pub const CAMEL: Self = leaper!(8, [(1, 3)], legs: false);
    /// It jumps (2, 3), in every direction.
    pub const ZEBRA: Self = leaper!(8, [(2, 3)], legs: false);
    /// It jumps (1, 4), in every direction.
    pub const GIRAFFE: Self = leaper!(8, [(1, 4)], legs: false);
    /// It steps to any of the eight cells round it.
    pub const KING: Self = leaper!(8, [(0, 1), (1, 1)], legs: false);
    /// It steps up, down, left or right, as in a maze.
    pub const WAZIR: Self = leaper!(4, [(0, 1)], legs: false);
    /// It steps along a diagonal.
    pub const FERZ: Self = leaper!(4, [(1, 1)], legs: false);
    /// It jumps two cells up, down, left or right.
    pub const DABBABA: Self = leaper!(4, [(0, 2)], legs: false);
    /// It jumps two cells along a diagonal.
    pub const ALFIL: Self = leaper!(4, [(2, 2)], legs: false);

    /// Those that have a name.
    pub(super) const NAMED: [(&str, Self); 11] = [
        ("knight", Self::KNIGHT),
        ("horse", Self::HORSE),
        ("elephant", Self::ELEPHANT),
        ("camel", Self::CAMEL),
        ("zebra", Self::ZEBRA),
        ("giraffe", Self::GIRAFFE),
        ("king", Self::KING),
        ("wazir", Self::WAZIR),
        ("ferz", Self::FERZ),
        ("dabbaba", Self::DABBABA),
        ("alfil", Self::ALFIL),
    ];

    /// The piece that makes these jumps and no others: none is mirrored or turned. A jump that is
    /// listed both with a leg and without has none.
    ///
    /// ```
    /// use canter::{Cell, Jump, Piece, Query, Size};
    ///
    /// // The shogi knight only goes forward.
    /// //
    /// //  4  E . .
    /// //  3  . . .
    /// //  2  . 1 .
    /// //  1  . . .
    /// //  0  S . .
    /// let piece = Piece::new([Jump::new(-1, 2), Jump::new(1, 2)]);
    /// let (size, low, high) = (Size::new(3, 5), Cell::new(0, 0), Cell::new(0, 4));
    /// assert_eq!(Query::new(size, piece.clone(), low, high)?.solve().moves(), Some(2));
    /// assert_eq!(Query::new(size, piece, high, low)?.solve().moves(), None);
    /// # Ok::<(), canter::QueryError>(())
    /// ```
    pub fn new(jumps: impl IntoIterator<Item = Jump>) -> Self {
        let mut jumps = Vec::from_iter(jumps);
        jumps.sort_unstable();
        jumps.dedup_by_key(|jump| jump.step);
        // A named piece keeps its one list, so that the searches know it by a pointer.
        let named = Self::NAMED.into_iter().find(|(_, piece)| piece.jumps() == jumps);
        named.map_or_else(|| Self(Jumps::Shared(jumps.into())), |(_, piece)| piece)
    }

    /// The piece's jumps, sorted by their steps.
    #[inline]
    pub fn jumps(&self) -> &[Jump] {
        match &self.0 {
            Jumps::Static(jumps) => jumps,
            Jumps::Shared(jumps) => jumps,
        }
    }

    /// The jumps that a board of `size` has room for.
    pub(crate) fn jumps_within(&self, size: Size) -> impl Iterator<Item = Jump> {
        self.jumps().iter().copied().filter(move |&Jump { step: (dx, dy), .. }| {
            dx.unsigned_abs() < size.width && dy.unsigned_abs() < size.height
        })
    }

    /// The furthest that those jumps go in x, and in y.
    pub(crate) fn reach_within(&self, size: Size) -> (u16, u16) {
        self.jumps_within(size).fold((0, 0), |(x, y), Jump { step: (dx, dy), .. }| {
            (dx.unsigned_abs().max(x), dy.unsigned_abs().max(y))
        })
    }

    #[inline]
    pub(crate) fn has_legs(&self) -> bool {
        self.jumps().iter().any(|jump| jump.leg.is_some())
    }

    /// The piece that undoes this one's jumps on a board of `size`. A leg stays the same cell of
    /// the board, so a horse in reverse is not a horse.
    pub(crate) fn reversed(&self, size: Size) -> Self {
        Self::new(self.jumps_within(size).map(Jump::reversed))
    }
}

impl PartialEq for Piece {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.jumps(), other.jumps()) || self.jumps() == other.jumps()
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.jumps().hash(state);
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piece").field("jumps", &self.jumps()).finish()
    }
}

impl FromIterator<Jump> for Piece {
    fn from_iter<I: IntoIterator<Item = Jump>>(jumps: I) -> Self {
        Self::new(jumps)
    }
}

pub(crate) const KNIGHT: [Jump; 8] = leaps(&[(1, 2)], false);
pub(crate) const HORSE: [Jump; 8] = leaps(&[(1, 2)], true);

/// The `N` reflections and rotations of `atoms`, sorted. An atom is (short side, long side).
const fn leaps<const N: usize>(atoms: &[(i16, i16)], legs: bool) -> [Jump; N] {
    // A constant cannot sort. So every step within reach is tried against each atom, in order.
    const REACH: i16 = 4;
    const SIDE: i16 = 2 * REACH + 1;
    let mut jumps = [Jump::new(0, 0); N];
    let mut found = 0;
    let mut tried = 0;
    while tried < (SIDE * SIDE) as usize * atoms.len() {
        let at = (tried / atoms.len()) as i16;
        let (short, long) = atoms[tried % atoms.len()];
        let (dx, dy) = (at / SIDE - REACH, at % SIDE - REACH);
        if (dx.abs() == short && dy.abs() == long) || (dx.abs() == long && dy.abs() == short) {
            jumps[found] = Jump::with_leg_if(legs, dx, dy);
            found += 1;
        }
        tried += 1;
    }
    assert!(found == N);
    jumps
}
