//! What can be asked about a query, and what comes back.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::board::{Cell, Jump, ParseError};

/// The parts of an [`Answer`] that are wanted. Nothing else is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wants {
    /// The length of a shortest route. It comes with any other part but the table.
    pub moves: bool,
    /// How many routes are shortest.
    pub count: bool,
    pub routes: Listing,
    /// All the piece's jumps, if routes are sorted by the places of their jumps in this list, and
    /// not by their cells.
    pub order: Option<&'static [Jump]>,
    /// The distance of every cell from the start.
    pub table: bool,
}

/// Which of the shortest routes are listed, in sorted order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Listing {
    None,
    /// The route, if just one is shortest.
    Sole,
    First,
    All,
}

impl Listing {
    /// The most routes to list, where `count` are shortest.
    pub fn limit(self, count: u64) -> usize {
        match self {
            Self::None => 0,
            Self::Sole => usize::from(count == 1),
            Self::First => 1,
            Self::All => usize::MAX,
        }
    }
}

impl Wants {
    pub const MOVES: Self =
        Self { moves: true, count: false, routes: Listing::None, order: None, table: false };
    pub const COUNT: Self = Self { count: true, ..Self::MOVES };
    pub const FIRST: Self = Self { routes: Listing::First, ..Self::MOVES };
    pub const COUNT_AND_FIRST: Self = Self { count: true, routes: Listing::First, ..Self::MOVES };
    pub const EVERY_ROUTE: Self = Self { routes: Listing::All, ..Self::MOVES };
    #[cfg(any(test, feature = "cli"))]
    pub const ROUTE_OR_COUNT: Self =
        Self { moves: false, count: true, routes: Listing::Sole, ..Self::MOVES };
    #[cfg(any(test, feature = "cli"))]
    pub const TABLE: Self = Self { moves: false, table: true, ..Self::MOVES };

    /// Must the routes be counted?
    pub fn needs_count(self) -> bool {
        self.count || self.routes == Listing::Sole
    }

    /// Is more wanted of the routes than their length?
    pub fn needs_routes(self) -> bool {
        self.count || self.routes != Listing::None
    }
}

/// What a [`Searcher`](crate::Searcher) found for one query.
// Inside the crate, the parts that were not wanted mean nothing. An answer can be filled again and
// again, and then allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub(crate) moves: Option<u32>,
    pub(crate) count: Count,
    pub(crate) routes: RouteList,
    /// By [`Size::index`](crate::Size).
    pub(crate) table: Vec<Option<u32>>,
}

impl Answer {
    /// The length of a shortest route, or `None` if there is no route.
    pub fn moves(&self) -> Option<u32> {
        self.moves
    }

    /// How many routes are shortest. From a cell to itself there is one, of no moves.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The first shortest route in sorted order, from the start to the end.
    pub fn route(&self) -> Option<&[Cell]> {
        self.routes.iter().next()
    }

    /// Forgets it if it is long. Or else an answer that is filled again and again would keep the
    /// memory of the longest route that it has had.
    #[inline]
    pub(crate) fn release(&mut self) {
        if self.heap_bytes() > 256 {
            *self = Self::default();
        }
    }

    /// About what its count and its routes take beside it.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        self.count.heap_bytes() + size_of_val(&self.routes.cells[..])
    }
}

/// Routes, end to end in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RouteList {
    cells: Vec<Cell>,
    /// Where each route ends in `cells`.
    ends: Vec<usize>,
}

impl RouteList {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.ends.clear();
    }

    #[inline]
    pub fn push_slice(&mut self, route: &[Cell]) {
        self.cells.extend_from_slice(route);
        self.ends.push(self.cells.len());
    }

    /// Adds a route, and lends it out to be changed.
    #[inline(always)]
    pub fn push(&mut self, route: impl IntoIterator<Item = Cell>) -> &mut [Cell] {
        let start = self.cells.len();
        self.cells.extend(route);
        self.ends.push(self.cells.len());
        &mut self.cells[start..]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.cells[std::mem::replace(&mut start, end)..end])
    }
}

impl<R: IntoIterator<Item = Cell>> FromIterator<R> for RouteList {
    fn from_iter<I: IntoIterator<Item = R>>(routes: I) -> Self {
        let mut list = Self::default();
        for route in routes {
            list.push(route);
        }
        list
    }
}

/// A number of routes, exact however large. It prints in decimal.
///
/// ```
/// use canter::Count;
///
/// let count = Count::from(858);
/// assert_eq!(count, 858);
/// assert_eq!(count.to_u64(), Some(858));
/// assert_eq!(count.to_string(), "858");
/// assert_eq!("858".parse(), Ok(count));
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Digits);

/// A number has one form only, so the derived comparisons are right.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Digits {
    Small(u64),
    /// At least 2⁶⁴.
    Big(Box<BigUint>),
}

impl Count {
    pub(crate) fn from_big(count: BigUint) -> Self {
        Self(u64::try_from(&count).map_or_else(|_| Digits::Big(Box::new(count)), Digits::Small))
    }

    /// The count, if it is below 2⁶⁴.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Digits::Small(count) => Some(count),
            Digits::Big(_) => None,
        }
    }

    /// The count, if it is below 2¹²⁸.
    pub fn to_u128(&self) -> Option<u128> {
        match &self.0 {
            Digits::Small(count) => Some((*count).into()),
            Digits::Big(count) => u128::try_from(&**count).ok(),
        }
    }

    /// The nearest `f64`, which is infinite for a count of about 2¹⁰²⁴ or more.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Digits::Small(count) => *count as f64,
            Digits::Big(count) => count.to_string().parse().expect("digits are a number"),
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Digits::Small(sum), &Digits::Small(other)) => match sum.checked_add(other) {
                Some(small) => *sum = small,
                None => *self = Self::from_big(BigUint::from(*sum) + other),
            },
            (Digits::Small(sum), Digits::Big(other)) => *self = Self::from_big(&**other + *sum),
            (Digits::Big(sum), Digits::Small(other)) => **sum += *other,
            (Digits::Big(sum), Digits::Big(other)) => **sum += &**other,
        }
    }

    /// About what it takes beside itself, with what an allocator adds.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Digits::Small(_) => 0,
            Digits::Big(count) => 2 * size_of::<BigUint>() + count.bits() as usize / 7 + 16,
        }
    }

    /// The count in base 256, lowest digit first, as libraries of big integers take it.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        match &self.0 {
            Digits::Small(count) => BigUint::from(*count).to_bytes_le(),
            Digits::Big(count) => count.to_bytes_le(),
        }
    }
}

impl Default for Count {
    fn default() -> Self {
        Self::from(0)
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(count: u64) -> Self {
        Self(Digits::Small(count))
    }
}

impl PartialEq<u64> for Count {
    #[inline]
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Digits::Small(count) => count.fmt(f),
            Digits::Big(count) => count.fmt(f),
        }
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Count").field(&format_args!("{self}")).finish()
    }
}

/// Reads a whole number in decimal.
impl FromStr for Count {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let count = text.trim().parse().map(Self::from_big);
        count.map_err(|_| ParseError::new("a count is a whole number, from 0"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_on_either_side_of_64_bits_compare_and_print() {
        let texts = ["0", "255", "18446744073709551615", "18446744073709551616"];
        let counts = texts.map(|text| text.parse::<Count>().unwrap());
        assert!(counts.is_sorted_by(|a, b| a < b));
        assert_eq!(counts.each_ref().map(Count::to_string), texts);
        assert_eq!(counts.each_ref().map(Count::to_u64), [Some(0), Some(255), Some(!0), None]);
        assert_eq!(counts.each_ref().map(|count| count.to_le_bytes().len()), [1, 1, 8, 9]);
        assert_eq!(
            counts.each_ref().map(Count::to_f64),
            [0.0, 255.0, 2f64.powi(64), 2f64.powi(64)]
        );
        assert_eq!(counts[3].to_u128(), Some(1 << 64));
        let huge: Count = "9".repeat(400).parse().unwrap();
        assert_eq!((huge.to_u128(), huge.to_f64()), (None, f64::INFINITY));
        assert!("-1".parse::<Count>().is_err());
    }
}
