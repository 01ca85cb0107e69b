//! A thread's work on the pairs that the shelf could not answer.

use std::mem;
use std::time::Instant;

use super::Call;
use super::padded::OPEN;
use super::prices::{Prices, Way, span};
use super::shelf::Shelf;
use super::table::{Root, Table};
use crate::board::answer::Answer;
use crate::board::{Board, Cell};

/// An end is the root if it is in this many times the demand of the start. Random pairs then make
/// tables of one kind only.
const END_HANDICAP: u64 = 3;
/// New memory costs about a nanosecond for so many bytes.
const BYTES_A_NANOSECOND: usize = 8;
/// On a full shelf a new table takes the place of one that was as good, so rent counts for less.
const FULL_DISCOUNT: u64 = 8;
/// The shelf is told when the tables in a thread's hands have grown by this much.
const UNREPORTED_BYTES: usize = 1 << 20;

pub(super) struct Desk {
    misses: Vec<Miss>,
    /// How many of the misses have each root, by a hash of it.
    demand: Vec<u16>,
    /// The index of the first miss that was given each root, by the same.
    firsts: Vec<u16>,
    worker: Worker,
}

/// A pair that the shelf could not answer.
#[derive(Clone, Copy, Default)]
struct Miss {
    /// Its place among the pairs.
    index: u32,
    root: Root,
    /// That of the first miss whose root has the same hash, which sorts it among the groups.
    first: u16,
    span: u8,
    /// The root's rent, as far as it counts toward a table.
    rent: u32,
    /// The nanoseconds of the search that it set off.
    cost: u32,
    /// Did that serve no other pair? A table at its other end might then have been the better.
    was_alone: bool,
}

impl Miss {
    fn charge(&mut self, cost: u64, was_alone: bool) {
        (self.cost, self.was_alone) = (cost.clamp(1, u32::MAX.into()) as u32, was_alone);
    }
}

/// What answers one group of misses after another.
struct Worker {
    prices: Prices,
    /// Memory for the next table.
    spare: Option<Table>,
    /// For a flood of pairs together.
    ends: Vec<Cell>,
    answers: Vec<Answer>,
    /// When the last search ended.
    clock: Instant,
}

impl Desk {
    pub fn new(board: &Board) -> Self {
        let (prices, ends, answers) = (Prices::new(board), Vec::new(), Vec::new());
        let worker = Worker { prices, spare: None, ends, answers, clock: Instant::now() };
        Self { misses: Vec::new(), demand: Vec::new(), firsts: Vec::new(), worker }
    }

    /// Collects the misses from the `first` on, and picks a root for each.
    pub fn gather(&mut self, call: &mut Call<'_, '_>, shelf: &Shelf, first: usize) {
        let bits = (4 * (call.len - first)).next_power_of_two().ilog2();
        // Fibonacci hashing: the top bits of the product depend on all bits of the index.
        let hash =
            |root: Root| (root.index() as u32).wrapping_mul(0x9e37_79b9) as usize >> (32 - bits);
        self.demand.clear();
        self.demand.resize(1 << bits, 0);
        self.misses.clear();
        let mut next = Some(first);
        while let Some(index) = next {
            let [start, end] = call.roots(index);
            for slot in [hash(start), hash(end)] {
                self.demand[slot] = self.demand[slot].saturating_add(1);
            }
            let span = span(call.pairs[index]);
            self.misses.push(Miss { index: index as u32, root: start, span, ..Miss::default() });
            next = call.next_miss(shelf, index + 1);
        }

        self.firsts.clear();
        self.firsts.resize(1 << bits, u16::MAX);
        let mut before: Option<Miss> = None;
        for miss in &mut self.misses {
            // A run of pairs from one start, once that is its root, needs no more thought.
            if let Some(Miss { first, rent, .. }) = before.filter(|it| it.root == miss.root) {
                (miss.first, miss.rent) = (first, rent);
                continue;
            }
            let [start, end] = call.roots(miss.index as usize);
            let (starts, ends) = (self.demand[hash(start)], self.demand[hash(end)]);
            // Where the pairs at hand do not tell, those before do.
            let is_end_better = u64::from(ends) > END_HANDICAP * u64::from(starts)
                || starts == 1 && {
                    let price = self.worker.prices.least(miss.span);
                    shelf.rent(end) + price > END_HANDICAP * (shelf.rent(start) + price)
                };
            // A search back from the end would have to land on the start, and leave the end.
            let is_open = |root: Root| call.store.board.blank[root.place()] == OPEN;
            if is_end_better && is_open(start) && is_open(end) {
                miss.root = end;
            }
            let first = &mut self.firsts[hash(miss.root)];
            *first = (*first).min(miss.index as u16);
            miss.first = *first;
            let is_dear = shelf.is_full && shelf.get(miss.root).is_none();
            miss.rent =
                shelf.rent(miss.root).div_ceil(if is_dear { FULL_DISCOUNT } else { 1 }) as u32;
            before = Some(*miss);
        }
    }

    /// Answers the misses, and charges their roots with what they have cost.
    pub fn answer(&mut self, call: &mut Call<'_, '_>) {
        // Groups stay in the order of the pairs. So pairs that came in groups are nearly sorted, which
        // the stable sort is quick to see.
        self.misses.sort_by_key(|miss| u64::from(miss.first) << 32 | miss.root.index() as u64);
        self.worker.clock = Instant::now();
        for group in self.misses.chunk_by_mut(|a, b| a.root == b.root) {
            self.worker.answer(call, group);
        }
        let mut shelf = call.store.write();
        for miss in self.misses.iter().filter(|miss| miss.cost > 0) {
            for root in call.roots(miss.index as usize) {
                if root == miss.root || miss.was_alone {
                    shelf.charge(root, miss.cost.into());
                }
            }
        }
    }
}

impl Worker {
    /// Answers a `group` of misses with one root.
    fn answer(&mut self, call: &mut Call<'_, '_>, group: &mut [Miss]) {
        let mut rent = u64::from(group[0].rent);
        let may_be_together = !group[0].root.is_end() && !call.store.wants.needs_routes();
        let mut may_have_table = true;
        let mut done = 0;
        while done < group.len() {
            if may_have_table {
                // The furthest pair comes first, since it sets the price of a table.
                let furthest = (done..group.len()).max_by_key(|&at| group[at].span);
                group.swap(done, furthest.unwrap_or(done));
            }
            let Miss { index, span, .. } = group[done];
            if !call.has_room_for(index as usize) {
                // Only the very first pair can still have room.
                (done, may_have_table) = (done + 1, false);
                continue;
            }
            let way = match may_have_table {
                true => self.prices.choose(span, group.len() - done, rent, may_be_together),
                false => Way::Alone,
            };
            let len = match way {
                Way::Table => {
                    done += self.answer_by_table(call, &mut group[done..]);
                    may_have_table = false;
                    continue;
                }
                Way::Together => self.answer_together(call, &group[done..]),
                Way::Alone => {
                    call.search_alone(index as usize);
                    1
                }
            };
            let cost = self.lap();
            self.prices.note(span, way, cost);
            group[done].charge(cost, len == 1);
            rent += cost;
            done += len;
        }
    }

    /// Finds the distances of all of `group`, whose root is a start, and says how many they are.
    fn answer_together(&mut self, call: &mut Call<'_, '_>, group: &[Miss]) -> usize {
        let pair = |miss: &Miss| call.pairs[miss.index as usize];
        self.ends.clear();
        self.ends.extend(group.iter().map(|miss| pair(miss).1));
        if self.answers.len() < group.len() {
            self.answers.resize_with(group.len(), Answer::default);
        }
        (call.flood)(pair(&group[0]).0, &self.ends, &mut self.answers[..group.len()]);
        for (miss, answer) in group.iter().zip(&self.answers) {
            call.answers.set_moves(miss.index as usize, answer.moves);
        }
        group.len()
    }

    /// Answers the first of `group`, and says how many: all, unless the table outgrows the budget.
    fn answer_by_table(&mut self, call: &mut Call<'_, '_>, group: &mut [Miss]) -> usize {
        let store = call.store;
        let Miss { root, span, rent, .. } = group[0];
        // Only a root with rent can have a table. The others are spared the lock.
        let kept = if rent > 0 { store.write().take(root) } else { None };
        let is_new = kept.is_none();
        let mut table = kept.or_else(|| self.spare.take()).unwrap_or_else(|| {
            let table = Table::new(&store.board, store.wants);
            store.write().spend(table.bytes().cast_signed());
            // That is paid once, and is no part of a search's price.
            self.lap();
            table
        });
        let mut reported = table.bytes();
        let mut report = |table: &Table, slack: usize| {
            let bytes = table.bytes();
            bytes.abs_diff(reported) < slack
                || store
                    .write()
                    .spend(bytes.cast_signed() - mem::replace(&mut reported, bytes).cast_signed())
        };
        if is_new {
            table.start(&store.board, root);
        }

        let mut done = 0;
        while let Some(miss) = group.get(done) {
            let index = miss.index as usize;
            let goal = call.roots(index)[usize::from(!root.is_end())].place();
            if !call.has_room_for(index) || call.look_up(&table, goal, index) {
                done += 1;
                continue;
            }
            table.run(&store.board, goal);
            if !report(&table, UNREPORTED_BYTES) {
                break;
            }
        }
        report(&table, 1);
        let fits = done == group.len();

        let cost = self.lap();
        if is_new {
            self.prices.note(span, Way::Table, cost);
        }
        group[0].charge(cost, is_new && group.len() == 1);
        let price_of_memory = (table.bytes() / BYTES_A_NANOSECOND) as u64;
        let unused = if !fits {
            store.write().forget(table);
            None
        } else if is_new && u64::from(rent) + cost < price_of_memory {
            Some(table)
        } else {
            store.write().put(table, is_new && rent > 0)
        };
        // The spare is still here if the table came from the shelf.
        if let Some(second) = unused.and_then(|unused| self.spare.replace(unused)) {
            store.write().forget(second);
        }
        done
    }

    /// The nanoseconds since the last lap.
    fn lap(&mut self) -> u64 {
        let now = Instant::now();
        (now - mem::replace(&mut self.clock, now)).as_nanos() as u64
    }
}
