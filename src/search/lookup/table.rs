//! A table: a breadth-first search from one cell, which stops when it has reached what it was asked
//! for, and goes on from there when it is asked for more.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::padded::{CLOSED, OPEN, PaddedBoard, Step};
use crate::board::answer::{Answer, Count, Listing, Wants};

/// The mark of a reached cell is this, plus its distance modulo this. Two bytes a cell keep the table
/// in the cache, and only the way through a large maze is longer.
const LAP: u32 = 1 << 15;
/// The most cells that are taken from the queue in one run. It is below [`LAP`], so the marks that
/// a run makes tell their distances.
const RUN: usize = 1024;

#[inline(always)]
fn mark_of(distance: u32) -> u16 {
    (distance | LAP) as u16
}

/// The distance that a mark tells, but for its laps.
#[inline(always)]
pub(super) fn distance_of(mark: u16) -> Option<u32> {
    u32::from(mark).checked_sub(LAP)
}

/// The cell that a table is for, by its place: the start of its pairs, or their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) struct Root(u32);

impl Root {
    #[inline]
    pub fn start(place: usize) -> Self {
        Self(2 * place as u32)
    }

    #[inline]
    pub fn end(place: usize) -> Self {
        Self(2 * place as u32 + 1)
    }

    /// A number below twice the board's places.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_end(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub fn place(self) -> usize {
        self.index() / 2
    }
}

pub(in crate::search) struct Table {
    root: Root,
    /// By place, as are the next three.
    marks: Vec<u16>,
    /// How often [`LAP`] goes into each distance. It is empty for as long as that is 0.
    laps: Vec<u8>,
    /// The neighbour toward the root on the first route. It is empty unless routes are wanted.
    parents: Vec<u32>,
    /// The number of routes. It is empty unless they are to be counted.
    counts: Vec<Count>,
    /// The bytes that counts of over 64 bits have taken.
    long_counts: usize,
    /// The part `waiting` has the cells that have been reached, and not yet left. Each entry is
    /// a place, and in its high half the place from which that was reached.
    queue: Vec<u64>,
    waiting: Range<usize>,
    /// The distance of the cell that was reached last.
    depth: u32,
    /// How many cells have been left.
    pub cells: usize,
}

impl Table {
    /// The memory for a table that can tell what `wants` asks. It must be [started](Self::start).
    pub fn new(board: &PaddedBoard, wants: Wants) -> Self {
        let places = |is_wanted: bool| if is_wanted { board.places() } else { 0 };
        Self {
            root: Root::start(board.place(Default::default())),
            marks: board.blank.clone(),
            laps: Vec::new(),
            parents: vec![0; places(wants.routes != Listing::None)],
            counts: vec![Count::default(); places(wants.needs_count())],
            long_counts: 0,
            queue: vec![0; 64],
            waiting: 0..0,
            depth: 0,
            cells: 0,
        }
    }

    pub(super) fn root(&self) -> Root {
        self.root
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.marks[..])
            + self.laps.capacity()
            + size_of_val(&self.parents[..])
            + size_of_val(&self.counts[..])
            + self.long_counts
            + size_of_val(&self.queue[..])
    }

    /// Forgets its search, in no more time than that took on an open board, and begins another.
    pub fn start(&mut self, board: &PaddedBoard, root: Root) {
        for column in board.around(self.root.place(), self.depth) {
            self.marks[column.clone()].copy_from_slice(&board.blank[column.clone()]);
            if self.long_counts > 0 {
                self.counts[column].fill(Count::default());
            }
        }
        self.laps.clear();
        (self.root, self.long_counts, self.depth, self.cells) = (root, 0, 0, 0);
        self.marks[root.place()] = mark_of(0);
        if let Some(count) = self.counts.get_mut(root.place()) {
            *count = 1.into();
        }
        self.queue[0] = root.place() as u64;
        self.waiting = 0..1;
    }

    /// The distance between the root and the cell at `place`, if the search has got far enough to
    /// tell.
    #[inline(always)]
    pub fn moves(&self, place: usize) -> Option<Option<u32>> {
        match self.marks[place] {
            OPEN => self.waiting.is_empty().then_some(None),
            // A piece may leave a cell on which it may not land, which a search from the end misses.
            CLOSED => (!self.root.is_end()).then_some(None),
            _ => Some(Some(self.distance(place))),
        }
    }

    /// The mark of the cell at `place`, if that alone can [tell](distance_of) its distance.
    #[inline(always)]
    pub(super) fn mark(&self, place: usize) -> &u16 {
        if self.depth < LAP { &self.marks[place] } else { &OPEN }
    }

    /// Fills in the rest of the `answer` for the cell at `place`, given its [moves](Self::moves).
    pub(super) fn routes(&self, board: &PaddedBoard, mut place: usize, answer: &mut Answer) {
        answer.routes.clear();
        answer.count = Count::default();
        let Some(moves) = answer.moves else { return };
        if let Some(count) = self.counts.get(place) {
            answer.count.clone_from(count);
        }
        if !self.parents.is_empty() {
            let route = answer.routes.push((0..=moves).map(|_| {
                let cell = board.cell(place);
                place = self.parents[place] as usize;
                cell
            }));
            if !self.root.is_end() {
                route.reverse();
            }
        }
    }

    /// Searches on for a short while, and at most until the cell at `goal` is known.
    pub fn run(&mut self, board: &PaddedBoard, goal: usize) {
        let steps = if self.root.is_end() { &board.backward[..] } else { &board.forward[..] };
        self.make_room(steps.len());
        let Range { start: head, end: tail } = self.waiting;
        match (board.blockers.is_empty(), board.is_crowded) {
            (true, false) => self.spread_unrolled::<false, false>(board, steps, goal),
            (true, true) => self.spread_unrolled::<false, true>(board, steps, goal),
            (false, false) => self.spread_unrolled::<true, false>(board, steps, goal),
            (false, true) => self.spread_unrolled::<true, true>(board, steps, goal),
        }
        let reached = tail..self.waiting.end;
        self.note_laps(reached.clone());
        if !self.parents.is_empty() {
            self.note_parents(board, reached.clone());
        }
        if !self.counts.is_empty() {
            self.note_counts(board, reached);
        }
        self.cells += self.waiting.start - head;
    }

    /// The distance of a cell that has been reached.
    #[inline(always)]
    fn distance(&self, place: usize) -> u32 {
        u32::from(self.marks[place]) % LAP
            + self.laps.get(place).map_or(0, |&laps| LAP * u32::from(laps))
    }

    /// Makes room in the queue for the cells that some more can lead to, with so many `jumps` each.
    fn make_room(&mut self, jumps: usize) {
        if 2 * self.waiting.start >= self.queue.len() || self.waiting.end + jumps > self.queue.len()
        {
            self.queue.copy_within(self.waiting.clone(), 0);
            self.waiting = 0..self.waiting.len();
            // A long search earns long runs.
            let len = 2 * (self.waiting.end + jumps) + RUN.min(self.cells / 16);
            self.queue.resize(self.queue.len().max(len), 0);
        }
    }

    /// Given the usual numbers of jumps as constants, the compiler unrolls their loop.
    fn spread_unrolled<const LEGS: bool, const CROWDED: bool>(
        &mut self,
        board: &PaddedBoard,
        steps: &[Step],
        goal: usize,
    ) {
        if let Ok(steps) = <[Step; 4]>::try_from(steps) {
            self.spread::<LEGS, CROWDED>(board, steps, goal);
        } else if let Ok(steps) = <[Step; 8]>::try_from(steps) {
            self.spread::<LEGS, CROWDED>(board, steps, goal);
        } else {
            self.spread::<LEGS, CROWDED>(board, steps, goal);
        }
    }

    /// A run, which finds the distances.
    ///
    /// On a crowded board the CPU cannot foresee whether a jump reaches a new cell, so there is no
    /// branch on it: the mark and the queue are written either way. That takes two thirds of the
    /// time in a maze, and half as long again in the open.
    #[inline(never)]
    fn spread<const LEGS: bool, const CROWDED: bool>(
        &mut self,
        board: &PaddedBoard,
        steps: impl AsRef<[Step]>,
        goal: usize,
    ) {
        let steps = steps.as_ref();
        // As 32 bits it cannot wrap round, which spares some tests.
        let margin = board.margin() as u32 as usize;
        let (marks, queue) = (&mut self.marks[..], &mut self.queue[..]);
        let Range { start: mut head, end: mut tail } = self.waiting;
        let last_tail = (queue.len() - steps.len()).min(tail + RUN);
        while head < tail && tail <= last_tail && marks[goal] == OPEN {
            let at = place_of(queue[head]);
            head += 1;
            let near = &mut marks[at - margin..][..2 * margin + 1];
            let mark = mark_of(u32::from(near[margin]) + 1);
            let entry = (at as u64) << 32 | (at - margin) as u64;
            let (room, mut len) = (&mut queue[tail..][..steps.len()], 0);
            for step in steps {
                // The minimum only moves a bounds check out of the loop.
                let next = margin.wrapping_add_signed(step.jump).min(2 * margin);
                let is_barred =
                    LEGS && step.has_leg & board.blockers[at.wrapping_add_signed(step.leg)];
                let old = near[next];
                let is_new = (old == OPEN) & !is_barred;
                if CROWDED || is_new {
                    near[next] = select_unpredictable(is_new, mark, old);
                    room[len] = entry + next as u64;
                    len += usize::from(is_new);
                }
            }
            tail += len;
        }
        self.waiting = head..tail;
    }

    /// Works out the depth, and any laps, of the cells that a run has put in this part of the queue.
    fn note_laps(&mut self, reached: Range<usize>) {
        let before = self.depth;
        let distance = |mark: u16| before + u32::from(mark).wrapping_sub(before) % LAP;
        let reached = &self.queue[reached];
        let Some(&last) = reached.last() else { return };
        self.depth = distance(self.marks[place_of(last)]);
        if self.depth >= LAP {
            self.laps.resize(self.marks.len(), 0);
            for place in reached.iter().copied().map(place_of) {
                self.laps[place] = (distance(self.marks[place]) / LAP) as u8;
            }
        }
    }

    /// Works out their parents.
    ///
    /// From a start, the queue holds each layer in the order of its first routes, as the jumps are
    /// sorted. So the first cell to reach another is its parent. Toward an end, the least one is.
    fn note_parents(&mut self, board: &PaddedBoard, reached: Range<usize>) {
        for &entry in &self.queue[reached] {
            let (place, mut parent) = (place_of(entry), (entry >> 32) as usize);
            if self.root.is_end() {
                parent = nearer(&self.marks, board, self.root, place).next().unwrap_or(parent);
            }
            self.parents[place] = parent as u32;
        }
    }

    /// Works out their counts. A layer is whole before any cell of the next is reached.
    fn note_counts(&mut self, board: &PaddedBoard, reached: Range<usize>) {
        for &entry in &self.queue[reached] {
            let (place, first) = (place_of(entry), (entry >> 32) as usize);
            let mut count = self.counts[first].clone();
            for other in nearer(&self.marks, board, self.root, place).filter(|&it| it != first) {
                count.add(&self.counts[other]);
            }
            self.long_counts += count.heap_bytes();
            self.counts[place] = count;
        }
    }
}

#[inline(always)]
fn place_of(entry: u64) -> usize {
    entry as u32 as usize
}

/// In rising order, the neighbours of the cell at `place` that are one move nearer to `root`. The cell
/// was reached in the last run, so none of them is a whole lap further.
#[inline(always)]
fn nearer(
    marks: &[u16],
    board: &PaddedBoard,
    root: Root,
    place: usize,
) -> impl Iterator<Item = usize> {
    let steps = if root.is_end() { &board.forward } else { &board.backward };
    let mark = mark_of(u32::from(marks[place]) - 1);
    steps.iter().filter_map(move |step| {
        let other = place.wrapping_add_signed(step.jump);
        let is_barred = || step.has_leg && board.blockers[place.wrapping_add_signed(step.leg)];
        (marks[other] == mark && !is_barred()).then_some(other)
    })
}
