//! Slow work that several tests need, done once.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

/// A value for each key. While a test makes one, only those that want the same one wait.
pub struct Memo<K, V: 'static>(Mutex<BTreeMap<K, &'static OnceLock<V>>>);

impl<K: Ord, V> Memo<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> &'static V {
        let slot = *self.0.lock().unwrap().entry(key).or_insert_with(|| Box::leak(Box::default()));
        slot.get_or_init(make)
    }
}
