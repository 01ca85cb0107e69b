//! Fair cases at the limits of a statement, where programs go wrong.

use std::collections::HashSet;
use std::iter::{repeat_with, successors};
use std::ops::RangeInclusive;

use super::scope::Scope;
use crate::board::{Cell, Landing, Piece, Size};
use crate::cases::random::Random;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::cases::vary::{cell_set, cells, leg_between, steps, with_ends};
use crate::problem::{Case, Pieces};

/// A fixed list, simplest first: each jump, each way that one blocker can be in the way, ends that
/// are close or the same, the corners of the extreme boards, the most blockers, and then every
/// cell as an end and as a blocker.
pub(super) fn fixed_list(scope: &Scope) -> Vec<Case> {
    let rules = scope.rules;
    let random = &mut Random::new(0, 0);
    let side = |sides: &RangeInclusive<u16>| 8.clamp(*sides.start(), *sides.end());
    let size = Size::new(side(&scope.sizes.widths), side(&scope.sizes.heights));
    let centre = Cell::new(size.width / 2, size.height / 2);
    let usual = &scope.empty(size);

    let mut cases = one_jump(scope, usual, centre);
    cases.extend(round_the_blocker(rules, usual, centre));
    cases.extend(beside_the_end(rules, usual, centre));
    for cell in [Cell::new(0, 0), centre] {
        cases.extend(close_ends(scope, usual, cell));
    }
    for board in extreme_boards(scope) {
        cases.extend(at_the_corners(scope, &board));
    }
    if rules.has_blockers() {
        cases.extend((0..8).filter_map(|_| crowded(scope, usual, random)));
        if size != scope.sizes.most() {
            cases.extend(crowded(scope, &scope.empty(scope.sizes.most()), random));
        }
    }
    if size.area() <= SMALL_AREA {
        let mut ends: Vec<_> = size.cells().collect();
        random.shuffle(&mut ends);
        cases.extend(size.cells().zip(ends).map(|(from, to)| bare(scope, usual, from, to)));
        for blocker in size.cells() {
            let round = round_the_blocker(rules, usual, blocker);
            cases.extend(round.get(random.below(round.len())).cloned());
        }
    }
    let mut seen = HashSet::new();
    cases.retain(|case| rules.is_tidy(case) && seen.insert(case.clone()));
    cases.retain(|case| rules.is_fair_if_tidy(case));
    cases.iter_mut().skip(1).step_by(2).for_each(|case| scope.decorate(case, false, random));
    cases.retain(|case| scope.can_write(case));
    cases
}

/// Short fair cases whose answer `blocker`, the only one, changes: it stands on the leg of a
/// single jump, or else between two.
pub(crate) fn cases_round(rules: Rules, size: Size, blocker: Cell) -> Vec<Case> {
    round_the_blocker(rules, &rules.case(size, blocker, blocker, Vec::new()), blocker)
}

fn round_the_blocker(rules: Rules, board: &Case, blocker: Cell) -> Vec<Case> {
    let cases = past_the_blocker(rules, board, blocker).into_iter();
    cases.filter(|case| rules.is_fair(case) && rules.blocker_matters(case, 0)).collect()
}

/// The candidates for those, of which some are not fair.
fn past_the_blocker(rules: Rules, board: &Case, blocker: Cell) -> Vec<Case> {
    if !rules.has_blockers() {
        return Vec::new();
    }
    let size = board.size();
    let on_leg = board.piece().jumps().iter().filter_map(|jump| {
        let from = size.offset(blocker, jump.leg.map(|(dx, dy)| (-dx, -dy))?)?;
        Some((from, size.offset(from, jump.step)?))
    });
    let mut before = steps_back(board, blocker);
    before.sort();
    let after: Vec<_> = steps(board, blocker).collect();
    let between = before.into_iter().zip(after.iter().copied().cycle().skip(1));
    let blocked = board.with_blockers(vec![blocker]);
    on_leg.chain(between).map(|(from, to)| with_ends(rules, &blocked, from, to)).collect()
}

/// Makes `case` a random one that touches a limit in most of its parts, and says whether it is fair.
pub(super) fn random(scope: &Scope, case: &mut Case, random: &mut Random) -> bool {
    let rules = scope.rules;
    let size = if scope.sizes.least() == scope.sizes.most() {
        scope.sizes.most()
    } else if random.one_in(4) {
        *random.pick(&extreme_sizes(scope, case.piece()))
    } else {
        scope.small_size(random)
    };
    scope.clear(case, size, random);
    if rules.has_blockers() && random.one_in(64) {
        return crowded(scope, case, random).map(|crowded| *case = crowded).is_some();
    }
    let (from, to) = ends_at_limits(rules, case, random);
    scope.place(case, from, to);
    if rules.has_unanswered_same_ends(case) {
        return false;
    }
    if rules.has_blockers() {
        let least = *rules.statement().blockers.start();
        let most = scope.most_blockers(case);
        if most < least {
            return false;
        }
        let some = random.within(&(least..=most.min(size.area() / 2).max(least)));
        let count = *random.pick(&[least, some.min(4).max(least), some, most]);
        let ends = [case.from, case.to];
        add_blockers(case, count, &[], || {
            // All are made and one is picked, which is faster than a branch that is mispredicted.
            let choice = random.below(4);
            let any = random.cell(size);
            let near = close_to(ends[choice % 2], size, random);
            [near, near, to_border(any, size, random), any][choice]
        });
    }
    rules.is_fair_if_tidy(case)
}

/// Ends on the border of `board`. One time in four they are a jump apart, or near a fixed end.
#[inline]
fn ends_at_limits(rules: Rules, board: &Case, random: &mut Random) -> (Cell, Cell) {
    let size = board.size();
    let one = to_border(random.cell(size), size, random);
    if let Some(fixed) = rules.fixed_end(size) {
        let places = [one, one, one, close_to(fixed, size, random)];
        let loose = *random.pick(&places);
        return (loose, loose);
    }
    let jumps = board.piece().jumps();
    let near = jumps.get(random.below(4 * jumps.len())).and_then(|&jump| {
        size.offset(one, jump.step).or_else(|| size.offset(one, jump.reversed().step))
    });
    let other = near.unwrap_or_else(|| to_border(random.cell(size), size, random));
    if random.one_in(2) { (one, other) } else { (other, one) }
}

/// Makes `case` an empty board of nearly the largest size, with its ends near opposite corners.
pub(super) fn far_apart(scope: &Scope, case: &mut Case, random: &mut Random) {
    let mut side =
        |sides: &RangeInclusive<u16>| sides.end() - random.below(sides.len().div_ceil(16)) as u16;
    let width = side(&scope.sizes.widths);
    let height = if scope.sizes.square { width } else { side(&scope.sizes.heights) };
    let size = Size::new(width, height);
    scope.clear(case, size, random);
    let statement = scope.rules.statement();
    let one = scope
        .rules
        .fixed_end(size)
        .unwrap_or_else(|| close_to(*random.pick(&corners(size)), size, random));
    let far = |at: u16, side: u16| if 2 * at < side { side - 1 } else { 0 };
    let other = close_to(Cell::new(far(one.x, width), far(one.y, height)), size, random);
    let (from, to) = if statement.to.is_some() { (other, one) } else { (one, other) };
    scope.place(case, from, to);
}

/// Puts blockers where they bar the jumps from the start or to the end, if the limit allows.
pub(super) fn wall_in(scope: &Scope, case: &mut Case, random: &mut Random) {
    let size = case.size();
    let bars_landing = scope.rules.landings()[0] == Landing::Blocked;
    let at_start = random.one_in(2);
    let wall = case.piece().jumps().iter().filter_map(|&jump| {
        let (end, jump) = if at_start { (case.from, jump) } else { (case.to, jump.reversed()) };
        let landing = size.offset(end, jump.step)?;
        jump.leg.and_then(|leg| size.offset(end, leg)).or(bars_landing.then_some(landing))
    });
    let mut taken = HashSet::from([case.from, case.to]);
    let blockers = wall.chain(case.blockers().iter().copied()).filter(|&cell| taken.insert(cell));
    *case.board.blockers_mut() = blockers.take(scope.most_blockers(case)).collect();
}

/// A fair case on `board` with the most blockers. The last changes the answer, if one is found to.
fn crowded(scope: &Scope, board: &Case, random: &mut Random) -> Option<Case> {
    /// How many of the blockers are tried for that.
    const TRIED: usize = 32;
    let rules = scope.rules;
    let size = board.size();
    let count = scope.most_blockers(board);
    if count == 0 || count < *rules.statement().blockers.start() {
        return None;
    }
    let mut case = board.clone();
    let mut fair = None;
    // On a board that is half full, random blockers seldom leave a route.
    let tries = if size.area() <= SMALL_AREA && 2 * count <= size.area() { 64 } else { 0 };
    for attempt in 0..tries + 4 {
        case.board.blockers_mut().clear();
        scope.place(&mut case, random.cell(size), random.cell(size));
        let kept = if attempt < tries { Vec::new() } else { short_route(rules, &mut case, random) };
        add_blockers(&mut case, count, &kept, || random.cell(size));
        if rules.has_unanswered_same_ends(&case)
            || case.blockers().len() < count
            || !rules.is_fair_if_tidy(&case)
        {
            continue;
        }
        let tried = if attempt < tries { count.min(TRIED) } else { 1 };
        if let Some(place) = (0..tried).find(|&place| rules.blocker_matters(&case, place)) {
            case.board.blockers_mut().swap(place, count - 1);
            return Some(case);
        }
        fair = Some(case.clone());
    }
    fair
}

/// Gives `case` near ends and a blocker in their way, if it can. Returns the cells that the route
/// past that blocker needs, and those of the route that it bars.
fn short_route(rules: Rules, case: &mut Case, random: &mut Random) -> Vec<Cell> {
    let past = past_the_blocker(rules, case, random.cell(case.size()));
    let is_usable = |case: &&Case| {
        case.size().area() > 2
            && !case.blockers().contains(&case.from)
            && !case.blockers().contains(&case.to)
    };
    if let Some(near) = past.get(random.below(past.len())).filter(is_usable) {
        *case = near.clone();
    }
    let mut needed = Vec::new();
    for case in [&*case, &case.with_blockers(Vec::new())] {
        let route = rules.query(case).solve().paths().next().unwrap_or_default();
        needed.extend(route.windows(2).filter_map(|pair| leg_between(case, pair[0], pair[1])));
        needed.extend(route);
    }
    needed
}

/// Each jump from `cell`, or from or to a fixed end.
fn one_jump(scope: &Scope, board: &Case, cell: Cell) -> Vec<Case> {
    let [from, to] = scope.rules.statement().fixed_ends(board.size());
    let from = from.unwrap_or(cell);
    match to {
        Some(to) => {
            Vec::from_iter(steps_back(board, to).iter().map(|&from| bare(scope, board, from, to)))
        }
        None => steps(board, from).map(|to| bare(scope, board, from, to)).collect(),
    }
}

/// Single jumps past a blocker that would bar only the jump back.
fn beside_the_end(rules: Rules, board: &Case, to: Cell) -> impl Iterator<Item = Case> {
    let size = board.size();
    board.piece().jumps().iter().filter_map(move |back| {
        let blocked = board.with_blockers(vec![size.offset(to, back.leg?)?]);
        Some(with_ends(rules, &blocked, size.offset(to, back.step)?, to))
    })
}

/// To and from `cell` itself, and cells so near it that the way there is a detour, on which an end
/// may be a leg.
fn close_ends(scope: &Scope, board: &Case, cell: Cell) -> Vec<Case> {
    let near = [(0, 1), (1, 1), (2, 2), (0, 0)].into_iter();
    let near = near.filter_map(|step| board.size().offset(cell, step));
    near.flat_map(|near| [bare(scope, board, cell, near), bare(scope, board, near, cell)]).collect()
}

/// From corner to corner; into and out of each corner; and one jump over and over, which is
/// the longest way that a single route is shortest on an empty board.
fn at_the_corners(scope: &Scope, board: &Case) -> Vec<Case> {
    let size = board.size();
    // A large board is slow to search, for the program under test too.
    let few = if size.area() > SMALL_AREA { 2 } else { 4 };
    let corners = corners(size);
    let mut ends = Vec::new();
    for &from in &corners[..few] {
        ends.extend(corners.map(|to| (from, to)));
    }
    for corner in corners {
        // The way to the cell beside a corner is a detour, which is shorter on a larger board.
        let inward = |at: u16| if at == 0 { 1 } else { -1 };
        ends.extend(
            size.offset(corner, (inward(corner.x), inward(corner.y))).map(|it| (it, corner)),
        );
        ends.extend(steps(board, corner).next().map(|to| (corner, to)));
        ends.extend(steps_back(board, corner).first().map(|&from| (from, corner)));
    }
    let statement = scope.rules.statement();
    let root = scope.rules.fixed_end(size).unwrap_or(corners[0]);
    for &jump in board.piece().jumps().iter().filter(|jump| jump.step != (0, 0)).take(16) {
        let step = if statement.to.is_some() { jump.reversed().step } else { jump.step };
        let far = successors(Some(root), |&cell| size.offset(cell, step)).last().unwrap_or(root);
        ends.push(if statement.to.is_some() { (far, root) } else { (root, far) });
    }
    ends.into_iter().map(|(from, to)| bare(scope, board, from, to)).collect()
}

/// The case on `board` with these ends and the fewest blockers, which stand on the first free cells.
fn bare(scope: &Scope, board: &Case, from: Cell, to: Cell) -> Case {
    let mut case = board.clone();
    scope.place(&mut case, from, to);
    let free = board.size().cells().filter(|&cell| cell != case.from && cell != case.to);
    *case.board.blockers_mut() = free.take(*scope.rules.statement().blockers.start()).collect();
    case
}

/// Adds blockers to `case` until it has `count` or no room, on cells that are not `kept` free. They
/// are those that `propose` finds or, once it seldom finds a free one, the first that are left.
pub(super) fn add_blockers(
    case: &mut Case,
    count: usize,
    kept: &[Cell],
    propose: impl FnMut() -> Cell,
) {
    let size = case.size();
    let mut taken = cell_set(size, cells(case).chain(kept.iter().copied()));
    let proposed = repeat_with(propose).take(4 * count + 16).chain(size.cells());
    let free = proposed.filter(|&cell| !std::mem::replace(&mut taken[size.index(cell)], true));
    let blockers = case.board.blockers_mut();
    blockers.extend(free.take(count.saturating_sub(blockers.len())));
}

/// The cells from which one jump leads to `cell`.
fn steps_back(board: &Case, cell: Cell) -> Vec<Cell> {
    let jumps = board.piece().jumps().iter();
    jumps.filter_map(|&jump| board.size().offset(cell, jump.reversed().step)).collect()
}

fn corners(size: Size) -> [Cell; 4] {
    let last = Cell::new(size.width - 1, size.height - 1);
    [Cell::new(0, 0), Cell::new(0, last.y), Cell::new(last.x, 0), last]
}

/// Empty boards of the extreme sizes, with each of the extreme pieces.
fn extreme_boards(scope: &Scope) -> Vec<Case> {
    let first = scope.empty(scope.sizes.least());
    let mut pieces = vec![first.clone()];
    if let Pieces::Leapers(p, q) = &scope.rules.statement().pieces {
        // The least values are often 0 or equal, so the next make the first usual leaper.
        let next = |sides: &RangeInclusive<u16>, by: u16| (sides.start() + by).min(*sides.end());
        for (a, b) in [(1, 2), (0, 1000), (1000, 0), (1000, 1000)] {
            let mut other = first.clone();
            other.set_leap([next(p, a), next(q, b)]);
            pieces.push(other);
        }
    }
    let mut boards = Vec::new();
    for mut board in pieces {
        for size in extreme_sizes(scope, board.piece()) {
            board.board.set_size(size);
            boards.push(board.clone());
        }
    }
    boards.sort_by_key(|board| board.size().area());
    boards
}

/// The sizes whose sides are the three least, the least that a jump of `piece` fits, or the
/// greatest.
fn extreme_sizes(scope: &Scope, piece: &Piece) -> Vec<Size> {
    let spans = || {
        piece.jumps().iter().map(|jump| [jump.step.0, jump.step.1].map(|it| it.unsigned_abs() + 1))
    };
    let sides = |sides: &RangeInclusive<u16>, axis: usize| {
        let fits = [spans().map(|span| span[axis]).min(), spans().map(|[x, y]| x.max(y)).min()];
        let fits = fits.into_iter().flatten().filter(|side| sides.contains(side));
        let mut sides: Vec<_> = sides.clone().take(3).chain(fits).chain([*sides.end()]).collect();
        sides.sort_unstable();
        sides.dedup();
        sides
    };
    let heights = sides(&scope.sizes.heights, 1);
    let widths = sides(&scope.sizes.widths, 0).into_iter();
    let sizes =
        widths.flat_map(|width| heights.iter().map(move |&height| Size::new(width, height)));
    sizes.filter(|&size| scope.sizes.contains(size)).collect()
}

/// `cell` moved straight to the border, or as often to a corner.
#[inline]
fn to_border(cell: Cell, size: Size, random: &mut Random) -> Cell {
    let choice = random.below(16);
    let corner = corners(size)[choice % 4];
    [corner, corner, Cell::new(corner.x, cell.y), Cell::new(cell.x, corner.y)][choice / 4]
}

/// A cell no more than two from `cell` each way.
#[inline]
fn close_to(cell: Cell, size: Size, random: &mut Random) -> Cell {
    let choice = random.below(25) as u16;
    let moved = |at: u16, by: u16, side: u16| (at + by).saturating_sub(2).min(side - 1);
    Cell::new(moved(cell.x, choice % 5, size.width), moved(cell.y, choice / 5, size.height))
}
