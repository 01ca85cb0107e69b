//! Cases made from another: its images, those a small change away, and better ones.

use super::random::Random;
use super::rules::Rules;
use crate::board::{Cell, Jump, Piece, Size};
use crate::problem::{Case, GridMarks};

/// One of the eight ways to mirror and turn a board. Bit 0 mirrors `x`, bit 1 mirrors `y`, and
/// then bit 2 swaps the two.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// The first changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn random(random: &mut Random) -> Self {
        Self(random.below(8) as u8)
    }

    /// Makes `case` its own image, which is as hard. It does nothing if the statement does not
    /// allow that board or those ends, or if the piece would have to jump in another way.
    pub fn apply(self, rules: Rules, case: &mut Case) {
        let statement = rules.statement();
        let size = case.size();
        let (width, height) = self.order(size.width, size.height);
        let piece = case.piece();
        let jumps = piece.jumps();
        // The two pieces that most problems have need no check, and this is done for many cases.
        let is_symmetric = *piece == Piece::KNIGHT || *piece == Piece::HORSE;
        let image = |cell| self.cell(size, cell);
        let turned = Size::new(width, height);
        let is_allowed = statement.sizes.contains(turned)
            && statement.fixed_ends(size).map(|end| end.map(image)) == statement.fixed_ends(turned)
            && (is_symmetric || jumps.iter().all(|&jump| jumps.contains(&self.jump(jump))));
        if is_allowed {
            case.board.set_size(turned);
            case.from = image(case.from);
            case.to = image(case.to);
            case.board.blockers_mut().iter_mut().for_each(|cell| *cell = image(*cell));
        }
    }

    /// `case` after [`apply`](Self::apply).
    pub fn image(self, rules: Rules, case: &Case) -> Case {
        let mut image = case.clone();
        self.apply(rules, &mut image);
        image
    }

    fn cell(self, size: Size, Cell { x, y }: Cell) -> Cell {
        let x = if self.0 & 1 == 0 { x } else { size.width - 1 - x };
        let y = if self.0 & 2 == 0 { y } else { size.height - 1 - y };
        let (x, y) = self.order(x, y);
        Cell::new(x, y)
    }

    fn jump(self, jump: Jump) -> Jump {
        let sign = |bit: u8| if self.0 & bit == 0 { 1 } else { -1 };
        let turn = |(dx, dy): (i16, i16)| self.order(dx * sign(1), dy * sign(2));
        Jump { step: turn(jump.step), leg: jump.leg.map(turn) }
    }

    fn order<T>(self, first: T, second: T) -> (T, T) {
        if self.0 & 4 == 0 { (first, second) } else { (second, first) }
    }
}

/// Tries `steps` changes that `propose` makes to `case`, and undoes each unless the changed case
/// `is_kept`. Every search for a hard or a useful case is this loop, with its own two rules.
#[inline]
pub(crate) fn improve(
    case: &mut Case,
    steps: usize,
    random: &mut Random,
    mut propose: impl FnMut(&Case, &mut Random) -> Edit,
    mut is_kept: impl FnMut(&Case, &mut Random) -> bool,
) {
    for _ in 0..steps {
        let undo = propose(case, random).apply(case);
        if !is_kept(case, random) {
            undo.apply(case);
        }
    }
}

/// One change to a case. To undo a small one is quicker than to copy the case.
pub(crate) enum Edit {
    Ends {
        from: Cell,
        to: Cell,
    },
    Add(Cell),
    /// The blocker at this place in the list goes.
    Remove(usize),
    Move(usize, Cell),
    Replace(Box<Case>),
}

impl Edit {
    /// A change that leaves the tidy `case` tidy.
    pub fn random(rules: Rules, case: &Case, random: &mut Random) -> Self {
        let count = case.blockers().len();
        let allowed = &rules.statement().blockers;
        let edit = match random.below(16) {
            0 | 1 => None,
            2 if rules.gives_start() && rules.gives_end() => {
                Some(Self::Ends { from: case.to, to: case.from })
            }
            3..5 if count > *allowed.start() => Some(Self::Remove(random.below(count))),
            5..9 if count < *allowed.end() => free_cell(case, random).map(Self::Add),
            _ if count > 0 => {
                free_cell(case, random).map(|cell| Self::Move(random.below(count), cell))
            }
            _ => None,
        };
        edit.unwrap_or_else(|| Self::random_end(rules, case, random))
    }

    /// Puts the start or the end on any free cell, if the statement lets a case give it.
    pub fn random_end(rules: Rules, case: &Case, random: &mut Random) -> Self {
        let Some(cell) = free_cell(case, random) else {
            return Self::Ends { from: case.from, to: case.to };
        };
        if rules.gives_end() && (!rules.gives_start() || random.one_in(2)) {
            return Self::Ends { from: case.from, to: cell };
        }
        let from = if rules.gives_start() { cell } else { case.from };
        Self::Ends { from, to: if rules.statement().has_end() { case.to } else { from } }
    }

    /// Makes the change, and returns the one that undoes it.
    fn apply(self, case: &mut Case) -> Self {
        use std::mem::replace;
        let blockers = case.query.board.blockers_mut();
        match self {
            Self::Ends { from, to } => Self::Ends {
                from: replace(&mut case.query.from, from),
                to: replace(&mut case.query.to, to),
            },
            Self::Add(cell) => {
                blockers.push(cell);
                Self::Remove(blockers.len() - 1)
            }
            Self::Remove(place) => Self::Add(blockers.swap_remove(place)),
            Self::Move(place, cell) => Self::Move(place, replace(&mut blockers[place], cell)),
            Self::Replace(other) => Self::Replace(Box::new(replace(case, *other))),
        }
    }
}

/// The cells that `case` names.
pub(crate) fn cells(case: &Case) -> impl Iterator<Item = Cell> {
    [case.from, case.to].into_iter().chain(case.blockers().iter().copied())
}

/// A cell that `case` does not name, unless few are left.
fn free_cell(case: &Case, random: &mut Random) -> Option<Cell> {
    // With no early exit, the comparisons are made many at once.
    let is_blocker = |cell| case.blockers().iter().fold(false, |found, &it| found | (it == cell));
    let is_free = |&cell: &Cell| cell != case.from && cell != case.to && !is_blocker(cell);
    (0..16).map(|_| random.cell(case.size())).find(is_free)
}

/// For each cell of the board, by [`Size::index`], whether it is one of `cells`.
pub(crate) fn cell_set(size: Size, cells: impl IntoIterator<Item = Cell>) -> Vec<bool> {
    let mut set = vec![false; size.area()];
    cells.into_iter().for_each(|cell| set[size.index(cell)] = true);
    set
}

/// The cells one jump from `cell`, if `case` had no blockers.
pub(crate) fn steps(case: &Case, cell: Cell) -> impl Iterator<Item = Cell> {
    case.piece().jumps().iter().filter_map(move |jump| case.size().offset(cell, jump.step))
}

/// The leg of the jump from one cell to another, if it has one.
pub(crate) fn leg_between(case: &Case, from: Cell, to: Cell) -> Option<Cell> {
    let size = case.size();
    let jump = case.piece().jumps().iter().find(|jump| size.offset(from, jump.step) == Some(to))?;
    size.offset(from, jump.leg?)
}

/// Has `piece` the step that `change` makes of each of its jumps?
pub(crate) fn has_steps_of(piece: &Piece, change: fn(Jump) -> Jump) -> bool {
    let jumps = piece.jumps();
    jumps.iter().all(|&jump| jumps.iter().any(|other| other.step == change(jump).step))
}

/// `case` with these ends, but for those that the statement fixes.
pub(crate) fn with_ends(rules: Rules, case: &Case, from: Cell, to: Cell) -> Case {
    let mut case = case.clone();
    case.from = from;
    case.to = to;
    rules.statement().pin_ends(&mut case);
    case
}

/// Puts the *loose end* of `case` on `cell`. That is the end if a case gives it, or else the start.
pub(crate) fn put_loose_end(rules: Rules, case: &mut Case, cell: Cell) {
    *if rules.gives_end() { &mut case.to } else { &mut case.from } = cell;
    rules.statement().pin_ends(case);
}

/// `case` after that.
pub(crate) fn with_loose_end(rules: Rules, case: &Case, cell: Cell) -> Case {
    let mut case = case.clone();
    put_loose_end(rules, &mut case, cell);
    case
}

/// Each cell without a blocker on which the loose end would have a route, and that route's length.
/// There is none if no end is loose.
pub(crate) fn loose_ends(rules: Rules, case: &Case) -> Vec<(u32, Cell)> {
    let table = if rules.gives_end() {
        rules.table(case)
    } else if rules.gives_start() && rules.statement().has_end() {
        let mut back = rules.query(case).into_owned();
        back.board.set_piece(case.piece().reversed(case.size()));
        back.from = case.to;
        back.distances()
    } else {
        return Vec::new();
    };
    let size = case.size();
    let blocked = cell_set(size, case.blockers().iter().copied());
    let free = table.into_iter().enumerate().filter(|&(index, _)| !blocked[index]);
    free.filter_map(|(index, moves)| Some((moves?, size.cell(index)))).collect()
}

/// Which of the `count` marks for its role `cell` is drawn with.
pub(crate) fn mark(case: &Case, cell: Cell, count: u8) -> u8 {
    case.marks.get(case.size().index(cell)).map_or(0, |mark| mark % count.max(1))
}

/// Takes the blockers of a grid whose mark `is_misread` for free cells.
pub(crate) fn misread_blockers(grid: GridMarks, case: &mut Case, is_misread: impl Fn(u8) -> bool) {
    let blockers = case.blockers().iter().copied();
    let kept = blockers.filter(|&cell| !is_misread(mark(case, cell, grid.blocker))).collect();
    *case.board.blockers_mut() = kept;
}

/// Takes the free cells of a grid whose mark `is_misread` for blockers.
pub(crate) fn misread_free(grid: GridMarks, case: &mut Case, is_misread: impl Fn(u8) -> bool) {
    let size = case.size();
    let named = cell_set(size, cells(case));
    let free = size.cells().filter(|&cell| !named[size.index(cell)]);
    let misread: Vec<_> = free.filter(|&cell| is_misread(mark(case, cell, grid.free))).collect();
    case.board.blockers_mut().extend(misread);
}
