//! What is kept for a board that is asked many times, and shared by its clones and by all threads.
//!
//! This file only holds it. The search's `lookup` says what a table is, and when one is made.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::answer::Wants;
use super::grid::Tiles;

pub(crate) struct Tables {
    /// The board as the flood reads it.
    pub tiled: OnceLock<Tiles>,
    /// The bytes that the store may take.
    budget: usize,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    /// The store, and what it can tell of a query.
    store: Option<(Arc<dyn Any + Send + Sync>, Wants)>,
    /// How many queries in a row it could not serve.
    unserved: usize,
}

impl Tables {
    /// What the allocator adds to this keeps the whole under 256 MiB.
    const BUDGET: usize = 232 << 20;
    /// A store costs a pass over the board, so one that is hardly asked gets none.
    const LEAST_QUERIES: usize = 16;

    pub fn new(budget: usize) -> Self {
        Self { tiled: OnceLock::new(), budget, kept: Mutex::default() }
    }

    /// The store for so many `queries` of `wants`, unless too few have asked for that. `make` gets
    /// the budget in bytes. There is one store at a time, so it replaces one for other wants.
    pub fn store<T: Any + Send + Sync>(
        &self,
        wants: Wants,
        queries: usize,
        make: impl FnOnce(usize) -> T,
    ) -> Option<Arc<T>> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.store.as_ref().is_none_or(|store| store.1 != wants) {
            kept.unserved += queries;
            if kept.unserved < Self::LEAST_QUERIES {
                return None;
            }
            kept.store = None;
        }
        kept.unserved = 0;
        let (store, _) = kept.store.get_or_insert_with(|| (Arc::new(make(self.budget)), wants));
        Arc::clone(store).downcast().ok()
    }
}

/// A board's tables, made when they are first needed. They are no part of the board's value: all
/// compare equal.
pub(super) struct LazyTables(OnceLock<Arc<Tables>>);

impl LazyTables {
    #[inline]
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn get(&self) -> &Arc<Tables> {
        self.0.get_or_init(|| Arc::new(Tables::new(Tables::BUDGET)))
    }

    #[inline]
    pub fn if_made(&self) -> Option<&Tables> {
        self.0.get().map(Arc::as_ref)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.take();
    }
}

/// A clone shares the tables, even if they are first needed later.
impl Clone for LazyTables {
    fn clone(&self) -> Self {
        Self(Arc::clone(self.get()).into())
    }
}

impl PartialEq for LazyTables {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LazyTables {}

impl Hash for LazyTables {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for LazyTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
