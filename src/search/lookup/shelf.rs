//! The tables that a board keeps, within a budget, and what each root has cost.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::table::{Root, Table};

pub(super) struct Shelf {
    /// By [`Root::index`]: 1 more than its table's index in `tables`, or 0.
    slots: Vec<u32>,
    /// By the same: the nanoseconds that its pairs have cost, since it last lost a table.
    rents: Vec<u32>,
    /// Each with the `clock` at its last use.
    tables: Vec<(Table, AtomicU64)>,
    clock: u64,
    /// How many of them are for starts, and for ends.
    kinds: [usize; 2],
    /// How many tables it keeps, if the budget allows. Memory that is used again at once stays in
    /// the cache, so this grows only as roots are seen to come back.
    room: usize,
    /// What is left of the budget, after the tables here and those that threads have in hand.
    spare_bytes: isize,
    /// Has the budget cost a table its place?
    pub is_full: bool,
}

impl Shelf {
    pub fn new(places: usize, budget: usize) -> Self {
        // The two arrays by root, and the padded board.
        let fixed = places * (4 * size_of::<u32>() + size_of::<u16>() + size_of::<bool>());
        Self {
            slots: vec![0; 2 * places],
            rents: vec![0; 2 * places],
            tables: Vec::new(),
            clock: 0,
            kinds: [0; 2],
            room: 1,
            spare_bytes: budget.cast_signed() - fixed.cast_signed(),
            is_full: false,
        }
    }

    #[inline(always)]
    pub fn get(&self, root: Root) -> Option<&Table> {
        // The slots of a large board are mostly out of the cache.
        if self.kinds[usize::from(root.is_end())] == 0 {
            return None;
        }
        let (table, used) = self.tables.get((self.slots[root.index()] as usize).wrapping_sub(1))?;
        // Threads that only read leave the memory shared between their caches.
        if used.load(Relaxed) != self.clock {
            used.store(self.clock, Relaxed);
        }
        Some(table)
    }

    #[inline]
    pub fn rent(&self, root: Root) -> u64 {
        self.rents[root.index()].into()
    }

    #[inline]
    pub fn charge(&mut self, root: Root, cost: u64) {
        self.rents[root.index()] = (self.rent(root) + cost).min(u32::MAX.into()) as u32;
    }

    /// Hands out the table of `root`, if it is here.
    pub fn take(&mut self, root: Root) -> Option<Table> {
        let slot = std::mem::take(&mut self.slots[root.index()]);
        let index = (slot as usize).checked_sub(1)?;
        let (table, _) = self.tables.swap_remove(index);
        self.kinds[usize::from(root.is_end())] -= 1;
        if let Some((moved, _)) = self.tables.get(index) {
            self.slots[moved.root().index()] = slot;
        }
        Some(table)
    }

    /// Keeps `table`, and hands out any that must make way for it. `has_come_back` says that an
    /// earlier search from its root could have served.
    pub fn put(&mut self, table: Table, has_come_back: bool) -> Option<Table> {
        self.room += usize::from(has_come_back);
        // Another thread may have had the same root.
        let mut old = self.take(table.root());
        // The thread will need the memory for a next table.
        let is_short = self.spare_bytes < table.bytes().cast_signed();
        self.is_full |= is_short;
        if old.is_none() && (self.tables.len() >= self.room || is_short) {
            old = self.evict();
        }
        self.clock += 1;
        self.kinds[usize::from(table.root().is_end())] += 1;
        self.slots[table.root().index()] = self.tables.len() as u32 + 1;
        self.tables.push((table, self.clock.into()));
        self.spend(0);
        old
    }

    /// Counts so many `bytes` more in tables, drops tables to make up for them, and says whether
    /// the budget then holds.
    pub fn spend(&mut self, bytes: isize) -> bool {
        self.spare_bytes -= bytes;
        while self.spare_bytes < 0
            && let Some(table) = self.evict()
        {
            self.forget(table);
            self.is_full = true;
        }
        self.spare_bytes >= 0
    }

    /// Drops a table that was handed out.
    pub fn forget(&mut self, table: Table) {
        self.spare_bytes += table.bytes().cast_signed();
    }

    /// Hands out the table that has not been used for longest.
    fn evict(&mut self) -> Option<Table> {
        let (oldest, _) = self.tables.iter().min_by_key(|(_, used)| used.load(Relaxed))?;
        let root = oldest.root();
        // It must earn another table anew, but it is known if it comes back.
        self.rents[root.index()] = 1;
        self.take(root)
    }

    #[cfg(test)]
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().map(|(table, _)| table)
    }
}
