//! The boards and ends that cases are drawn from, and drawing them uniformly.
//!
//! What a seed gives in [`Scope::deal`] is promised for every release, so no draw may be added,
//! dropped or moved.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::hard::{Hardest, Hardness};
use crate::board::{Cell, Size};
use crate::cases::border;
use crate::cases::random::Random;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::problem::{Case, Pieces, Sizes};

/// The longest side of a small board, and how far apart near ends may be, for a knight.
const NEAR: u16 = 12;

/// All that a statement allows, or the part of it that is quick to answer.
pub(super) struct Scope {
    /// The problem's rules, inside its border if it has one.
    pub rules: Rules,
    /// Its own rules, which a [`finished`](Self::finished) case is held to.
    pub problem: Rules,
    pub sizes: Sizes,
    /// How far apart the ends may be in each coordinate, if that is limited.
    pub gap: Option<u16>,
    /// By [`Hardness`]. They are found when they are first needed, and depend on no seed.
    hardest: [OnceLock<Hardest>; 2],
}

/// The cells of a board, in the order in which the last deal left them.
#[derive(Default)]
pub(super) struct ShuffledCells {
    cells: Vec<Cell>,
    size: Option<Size>,
}

impl Scope {
    pub fn whole(problem: Rules) -> Self {
        let rules = problem.inside();
        Self {
            rules,
            problem,
            sizes: rules.statement().sizes.clone(),
            gap: None,
            hardest: Default::default(),
        }
    }

    /// Its small boards or, if it has none, the smallest with the ends near each other. `None` if
    /// all its boards are small.
    pub fn small(problem: Rules) -> Option<Self> {
        let Self { rules, sizes: Sizes { widths, heights, square }, .. } = Self::whole(problem);
        let largest = Size::new(*widths.end(), *heights.end());
        if largest.area() <= SMALL_AREA {
            return None;
        }
        let (dx, dy) = rules.statement().blank_case().piece().reach_within(largest);
        let near = NEAR.max(3 * dx.max(dy));
        let cut =
            |sides: RangeInclusive<u16>| *sides.start()..=near.clamp(*sides.start(), *sides.end());
        let sizes = Sizes { widths: cut(widths), heights: cut(heights), square };
        let gap = (sizes.least().area() > SMALL_AREA).then_some(near);
        Some(Self { rules, problem, sizes, gap, hardest: Default::default() })
    }

    /// `case` with its border, if the problem has one.
    #[inline]
    pub fn finished<'a>(&self, case: &'a Case) -> Cow<'a, Case> {
        match self.problem.statement().inside {
            Some(_) => Cow::Owned(border::framed(case)),
            None => Cow::Borrowed(case),
        }
    }

    /// Can a test hold `case`? It cannot if it reads as the line that ends the cases.
    #[inline]
    pub fn can_write(&self, case: &Case) -> bool {
        self.problem.statement().framing.end_line().is_none()
            || !self.problem.reads_as_end_line(&self.finished(case))
    }

    pub fn hardest(&self, hardness: Hardness) -> &Hardest {
        self.hardest[hardness as usize].get_or_init(|| Hardest::find(self, hardness))
    }

    /// How often a search may try something on the largest board, if it may visit `cells` in all.
    pub fn tries(&self, cells: usize) -> usize {
        let jumps = self.rules.statement().blank_case().piece().jumps().len();
        cells / (self.sizes.most().area().max(64) * jumps.div_ceil(8).max(1))
    }

    /// Any of the sizes.
    #[inline]
    pub fn size(&self, random: &mut Random) -> Size {
        if self.sizes.least() == self.sizes.most() {
            return self.sizes.most();
        }
        let width = random.side(&self.sizes.widths);
        Size::new(width, if self.sizes.square { width } else { random.side(&self.sizes.heights) })
    }

    /// A size at which most cells are near an edge, if there is one.
    pub fn small_size(&self, random: &mut Random) -> Size {
        let Size { width, height } = self.size(random);
        let least = self.sizes.least();
        let fold = |side: u16, least: u16| least + (side - least) % NEAR;
        Size::new(fold(width, least.width), fold(height, least.height))
    }

    /// A case of `size` with the first piece and no blockers, whose ends are still to be placed.
    pub fn empty(&self, size: Size) -> Case {
        self.rules.case(size, Cell::default(), Cell::default(), Vec::new())
    }

    /// Makes `case` an empty board of `size`, with any of the pieces.
    #[inline(always)]
    pub fn clear(&self, case: &mut Case, size: Size, random: &mut Random) {
        case.board.set_size(size);
        case.board.blockers_mut().clear();
        if let Pieces::Leapers(p, q) = &self.rules.statement().pieces {
            case.set_leap([random.side(p), random.side(q)]);
        }
    }

    /// Gives `case` these ends, as far as the statement and the gap allow.
    #[inline]
    pub fn place(&self, case: &mut Case, from: Cell, to: Cell) {
        case.from = from;
        case.to = to;
        self.rules.statement().pin_ends(case);
        match self.gap {
            Some(gap) if self.rules.gives_end() => case.to = pulled(case.to, case.from, gap),
            Some(gap) if self.rules.gives_start() => case.from = pulled(case.from, case.to, gap),
            _ => {}
        }
    }

    /// How many blockers `case` has room for, within the limits. It is too few for some boards.
    pub fn most_blockers(&self, case: &Case) -> usize {
        let ends = if self.rules.statement().has_end() { 2 } else { 1 };
        case.size().area().saturating_sub(ends).min(*self.rules.statement().blockers.end())
    }

    /// Makes `case` a random one of `size`, with blockers on `percent` of its cells at most. No cell
    /// is dealt twice, as with cards. It returns whether the case is tidy, which it is unless the
    /// board has too little room or a fixed end is dealt.
    #[inline]
    pub fn deal(
        &self,
        case: &mut Case,
        size: Size,
        percent: usize,
        shuffled: &mut ShuffledCells,
        random: &mut Random,
    ) -> bool {
        let rules = self.rules;
        self.clear(case, size, random);
        if !rules.has_blockers() {
            let from = random.cell(size);
            let mut to = from;
            while rules.gives_end() && to == from && size.area() > 1 {
                to = random.cell(size);
            }
            self.place(case, from, to);
            return !rules.has_unanswered_same_ends(case);
        }
        let least = *rules.statement().blockers.start();
        let most = self.most_blockers(case).min(size.area() * percent / 100).max(least);
        let count = random.within(&(least..=most));
        let hand = shuffled.deal(size, size.area().min(count + 2), random);
        let (ends, rest) = hand.split_at(hand.len().min(2));
        self.place(case, ends[0], ends[ends.len() - 1]);
        if ends == [case.from, case.to] {
            case.board.blockers_mut().extend_from_slice(rest);
            return rest.len() == count;
        }
        let free = hand.iter().filter(|&&cell| cell != case.from && cell != case.to);
        *case.board.blockers_mut() = free.take(count).copied().collect();
        rules.is_tidy(case)
    }

    /// Draws what does not change the answer to `case`: its spare numbers, and its grid's marks.
    /// Unless `evenly`, the numbers are often at a limit, and the marks often all alike.
    #[inline(always)]
    pub fn decorate(&self, case: &mut Case, evenly: bool, random: &mut Random) {
        let statement = self.rules.statement();
        for (number, limits) in case.numbers.iter_mut().zip(statement.spare_numbers) {
            let any = random.number(limits);
            *number =
                if evenly { any } else { *random.pick(&[*limits.start(), *limits.end(), any]) };
        }
        if statement.grid.is_some_and(|it| it.free.max(it.blocker).max(it.from).max(it.to) > 1) {
            let alike = (!evenly && random.one_in(3)).then(|| random.below(256));
            let marks = (0..case.size().area()).map(|_| alike.unwrap_or_else(|| random.below(256)));
            case.marks = marks.map(|mark| mark as u8).collect();
        }
    }
}

impl ShuffledCells {
    #[inline]
    fn deal(&mut self, size: Size, count: usize, random: &mut Random) -> &[Cell] {
        // A few cells of a large board are not worth a list of them all.
        if size.area() > SMALL_AREA.max(count * count) {
            self.size = None;
            self.cells.clear();
            while self.cells.len() < count {
                let cell = random.cell(size);
                self.cells.extend(Some(cell).filter(|cell| !self.cells.contains(cell)));
            }
            return &self.cells;
        }
        if self.size.replace(size) != Some(size) {
            self.cells = size.cells().collect();
        }
        random.deal(&mut self.cells, count)
    }
}

/// `cell`, moved toward `anchor` until it is within `gap` of it.
fn pulled(cell: Cell, anchor: Cell, gap: u16) -> Cell {
    let pull = |at: u16, anchor: u16| {
        let offset = at.abs_diff(anchor) % (gap + 1);
        if at < anchor { anchor - offset } else { anchor + offset }
    };
    Cell::new(pull(cell.x, anchor.x), pull(cell.y, anchor.y))
}
