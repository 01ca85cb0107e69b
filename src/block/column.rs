//! Arrays for the loops that run once for each query of a batch.
//!
//! Such a loop has about ten instructions, so two things that are usually free are not: a bounds
//! check, and a branch that depends on the query. The CPU guesses such a branch wrong about as
//! often as the query is unusual, and each wrong guess costs as much as five turns of the loop.

use std::ops::{Deref, Index, IndexMut, RangeFrom};

/// One value for each of `N` queries, indexed with no bounds check.
///
/// An index is taken modulo `N`. That never changes a right index, as debug builds check. But `N`
/// is a power of two, so it is one `and`, and it proves to the compiler that the index is in range.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Column<T, const N: usize>([T; N]);

impl<T: Copy + Default, const N: usize> Default for Column<T, N> {
    fn default() -> Self {
        const { assert!(N.is_power_of_two()) };
        Self([T::default(); N])
    }
}

impl<T, const N: usize> Index<usize> for Column<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        debug_assert!(index < N);
        &self.0[index % N]
    }
}

impl<T, const N: usize> IndexMut<usize> for Column<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < N);
        &mut self.0[index % N]
    }
}

/// The values from an index on, for a vector to load.
impl<T, const N: usize> Index<RangeFrom<usize>> for Column<T, N> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, range: RangeFrom<usize>) -> &[T] {
        &self.0[range]
    }
}

impl<T, const N: usize> IndexMut<RangeFrom<usize>> for Column<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, range: RangeFrom<usize>) -> &mut [T] {
        &mut self.0[range]
    }
}

/// Some of `N` queries, picked out with no branch. Each query may be offered once.
#[derive(Clone)]
pub(crate) struct Selection<T, const N: usize> {
    items: [T; N],
    len: usize,
}

impl<T: Copy + Default, const N: usize> Default for Selection<T, N> {
    fn default() -> Self {
        Self { items: [T::default(); N], len: 0 }
    }
}

impl<T, const N: usize> Selection<T, N> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Replaces the selection by those of `items` that come with `true`.
    #[inline(always)]
    pub fn fill(&mut self, items: impl Iterator<Item = (bool, T)>) {
        self.clear();
        self.extend(items);
    }

    /// Appends those of `items` that come with `true`. Each is stored either way, and only the
    /// length depends on the flag: an item that is not wanted is overwritten by the next.
    #[inline(always)]
    pub fn extend(&mut self, items: impl Iterator<Item = (bool, T)>) {
        let mut len = self.len;
        for (wanted, item) in items {
            debug_assert!(len < N);
            // The remainder removes the bounds check, as in a `Column`.
            self.items[len % N] = item;
            len += usize::from(wanted);
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.extend([(true, item)].into_iter());
    }
}

impl<T, const N: usize> Deref for Selection<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}
