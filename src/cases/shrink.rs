//! Making a failing test small, by trying simpler ones and keeping those that still fail.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter;
use std::ops::Range;

use super::border;
use super::generate::cases_round;
use super::rules::Rules;
use super::vary::{cells, steps, with_ends};
use crate::board::{Cell, Size};
use crate::problem::{Case, Pieces};

/// The most tests that are tried, and the most cells that are searched to propose them. They are
/// counts and not times, so that results repeat.
const TRIES: usize = 500;
const CELLS: usize = 200_000_000;

/// Proposals are made one at a time, since all of them together may not fit in memory.
type Proposals<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// A way to propose cases that may be simpler than one.
type Proposer = fn(Rules, &Case) -> Proposals<'_, Case>;

/// Those that gain most come first.
const PROPOSERS: [Proposer; 8] = [
    smaller_board,
    fewer_blockers,
    in_the_corner,
    one_blocker,
    nearer_ends,
    nearer_origin,
    shorter_leap,
    plainer_text,
];

/// The simplest test found on which `fails` holds, as it does on `cases`.
///
/// Simpler means fewer cases, then a smaller board, fewer blockers, fewer moves, and lower
/// coordinates. A case that is changed is fair, and `fails` is never asked twice about one test.
pub(crate) fn shrink(
    rules: Rules,
    cases: Vec<Case>,
    fails: impl FnMut(&[Case]) -> bool,
) -> Vec<Case> {
    let mut shrinker = Shrinker { rules, best: cases, tried: HashSet::new(), cells: 0, fails };
    loop {
        let before = shrinker.best.clone();
        shrinker.pass(|cases| Box::new(without_runs(cases).filter(|rest| !rest.is_empty())), None);
        for propose in PROPOSERS {
            for at in 0..shrinker.best.len() {
                shrinker.pass(
                    |cases| {
                        let put = move |mut case| {
                            if rules.statement().inside.is_some() {
                                border::close_gaps(&mut case);
                            }
                            [&cases[..at], &[case], &cases[at + 1..]].concat()
                        };
                        Box::new(propose(rules, &cases[at]).map(put))
                    },
                    Some(at),
                );
            }
        }
        if shrinker.best == before {
            return rules.filled(&before);
        }
    }
}

struct Shrinker<F> {
    rules: Rules,
    /// It may have fewer cases than a test must. They are then repeated.
    best: Vec<Case>,
    /// The hashes of the tests that were tried.
    tried: HashSet<u64>,
    cells: usize,
    fails: F,
}

impl<F: FnMut(&[Case]) -> bool> Shrinker<F> {
    /// Goes once through what `propose` makes of the best test, by changing the case at `changed`
    /// or else by leaving cases out. After a gain it goes on from the same place in the new list:
    /// what came before is likely to be in vain again.
    fn pass(
        &mut self,
        propose: impl Fn(&[Case]) -> Proposals<'_, Vec<Case>>,
        changed: Option<usize>,
    ) {
        let rules = self.rules;
        let mut next = 0;
        while !self.is_spent() {
            let best = self.best.clone();
            let limit = changed.map(|at| (at, weight(rules, &best[at])));
            let mut gain = None;
            for (place, cases) in propose(&best).enumerate().skip(next) {
                let is_simpler = limit.is_none_or(|(at, limit)| {
                    let case = &cases[at];
                    self.cells += rules.effort(case) + cases.len();
                    rules.is_fair(case) && weight(rules, case) < limit
                });
                if self.is_spent() {
                    return;
                }
                if is_simpler && self.fails_anew(&rules.filled(&cases)) {
                    gain = Some((place, cases));
                    break;
                }
            }
            let Some(gain) = gain else { return };
            (next, self.best) = gain;
        }
    }

    fn fails_anew(&mut self, test: &[Case]) -> bool {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(test);
        self.tried.insert(hash) && (self.fails)(test)
    }

    fn is_spent(&self) -> bool {
        self.tried.len() >= TRIES || self.cells >= CELLS
    }
}

/// What shrinking lessens in a case, most important first.
fn weight(rules: Rules, case: &Case) -> [u128; 6] {
    // A lone blocker is left out of the distance, since the plainest case for it is the one jump
    // that it bars, however long the way round.
    let moves = match case.blockers().len() {
        _ if !rules.asks_routes() => None,
        1 => rules.moves(&case.with_blockers(Vec::new())),
        _ => rules.moves(case),
    };
    let marks = case.marks.iter().filter(|&&mark| mark != 0).count();
    [
        case.size().area() as u128,
        case.blockers().len() as u128,
        moves.unwrap_or(0).into(),
        cells(case).map(|cell| u128::from(cell.x + cell.y)).sum(),
        case.leap().map(u128::from).iter().sum(),
        marks as u128 + case.numbers.iter().map(|&number| u128::from(number)).sum::<u128>(),
    ]
}

/// `items` without each run of them: all, each half, each quarter, and so on down to each one.
fn without_runs<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    runs(items.len()).map(|run| [&items[..run.start], &items[run.end..]].concat())
}

fn runs(whole: usize) -> impl Iterator<Item = Range<usize>> {
    let of_len = move |len| (0..whole).step_by(len).map(move |start| start..whole.min(start + len));
    halvings(whole).flat_map(of_len)
}

/// `whole`, half of it, a quarter, and so on down to 1.
fn halvings(whole: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(whole), |&part| (part > 1).then(|| part.div_ceil(2)))
        .filter(|&part| part > 0)
}

/// The same for a side or a coordinate.
fn parts(whole: u16) -> impl Iterator<Item = u16> {
    halvings(whole.into()).map(|part| part as u16)
}

/// The board cut from the far sides, or from the near ones.
fn smaller_board(rules: Rules, case: &Case) -> Proposals<'_, Case> {
    let sizes = &rules.statement().sizes;
    let Size { width, height } = case.size();
    let across = parts(width.saturating_sub(*sizes.widths.start()));
    let down = parts(height.saturating_sub(*sizes.heights.start()));
    let cuts: Vec<_> = if sizes.square {
        across.map(|cut| (cut, cut)).collect()
    } else {
        across.map(|cut| (cut, 0)).chain(down.map(|cut| (0, cut))).collect()
    };
    Box::new(cuts.into_iter().flat_map(move |(dx, dy)| {
        let size = Size::new(width - dx, height - dy);
        let shifts = [(0, 0), (dx, dy), (dx, 0), (0, dy)];
        shifts.into_iter().map(move |shift| cropped(rules, case, size, shift))
    }))
}

fn fewer_blockers(_: Rules, case: &Case) -> Proposals<'_, Case> {
    Box::new(without_runs(case.blockers()).map(|blockers| case.with_blockers(blockers)))
}

/// An empty board, with one end in the first corner and the other near it. The simplest failing
/// case is often there, and no series of small steps leads to it.
fn in_the_corner(rules: Rules, case: &Case) -> Proposals<'_, Case> {
    let empty = case.with_blockers(Vec::new());
    let corner = Cell::new(0, 0);
    let mut near: Vec<_> = Size::new(5, 5).cells().collect();
    near.sort_by_key(|cell| cell.x + cell.y);
    Box::new(near.into_iter().map(move |near| {
        let (from, to) = if rules.gives_end() { (corner, near) } else { (near, corner) };
        with_ends(rules, &empty, from, to)
    }))
}

/// One blocker alone, with the ends moved to where it is in the way. Removing blockers one by one
/// stops short of that when the case would be unfair, or answered rightly, without any of them.
fn one_blocker(rules: Rules, case: &Case) -> Proposals<'_, Case> {
    let blockers = case.blockers().iter().take(4);
    Box::new(blockers.flat_map(move |&blocker| cases_round(rules, case.size(), blocker)))
}

/// The start or the end, one jump on.
fn nearer_ends(rules: Rules, case: &Case) -> Proposals<'_, Case> {
    with_an_end(rules, case, |end| steps(case, end).collect())
}

/// Everything, or one of the ends, moved toward the first corner.
fn nearer_origin(rules: Rules, case: &Case) -> Proposals<'_, Case> {
    let shifts = |Cell { x, y }| parts(x).map(|dx| (dx, 0)).chain(parts(y).map(|dy| (0, dy)));
    let least = cells(case)
        .fold(case.from, |least, cell| Cell::new(least.x.min(cell.x), least.y.min(cell.y)));
    let whole = shifts(least).map(move |shift| cropped(rules, case, case.size(), shift));
    let lowered =
        |end: Cell| shifts(end).map(|(dx, dy)| Cell::new(end.x - dx, end.y - dy)).collect();
    Box::new(whole.chain(with_an_end(rules, case, lowered)))
}

/// Where a case names its piece, the first few pieces that it may name.
fn shorter_leap(rules: Rules, case: &Case) -> Proposals<'_, Case> {
    let Pieces::Leapers(p, q) = &rules.statement().pieces else { return Box::new(iter::empty()) };
    let leaps = p.clone().take(3).flat_map(|p| q.clone().take(3).map(move |q| (p, q)));
    Box::new(leaps.map(|(p, q)| {
        let mut case = case.clone();
        case.set_leap([p, q]);
        case
    }))
}

/// Smaller spare numbers, and the first mark in more of a grid's cells.
fn plainer_text(rules: Rules, case: &Case) -> Proposals<'_, Case> {
    let limits = rules.statement().spare_numbers.iter().enumerate();
    let numbers = limits.flat_map(move |(at, limits)| {
        let spare = case.numbers[at].saturating_sub(*limits.start());
        iter::successors(Some(spare), |cut| (*cut > 1).then_some(cut / 2)).map(move |cut| {
            let mut case = case.clone();
            case.numbers[at] -= cut;
            case
        })
    });
    let marks = runs(case.marks.len()).map(|run| {
        let mut case = case.clone();
        case.marks[run].fill(0);
        case
    });
    Box::new(numbers.chain(marks))
}

/// `case` with its start, and then its end, at each of the `places` for that.
fn with_an_end(
    rules: Rules,
    case: &Case,
    places: impl Fn(Cell) -> Vec<Cell>,
) -> Proposals<'_, Case> {
    let starts = places(case.from).into_iter().map(|from| (from, case.to));
    let ends = places(case.to).into_iter().map(|to| (case.from, to));
    Box::new(starts.chain(ends).map(move |(from, to)| with_ends(rules, case, from, to)))
}

/// The part of `case` that has `size` and starts at (`dx`, `dy`). An end that is outside it moves
/// to the nearest cell inside, and takes the place of any blocker there.
fn cropped(rules: Rules, case: &Case, size: Size, (dx, dy): (u16, u16)) -> Case {
    let nearest = |Cell { x, y }| {
        Cell::new(
            x.saturating_sub(dx).min(size.width - 1),
            y.saturating_sub(dy).min(size.height - 1),
        )
    };
    let mut part = case.clone();
    part.board.set_size(size);
    let mut part = with_ends(rules, &part, nearest(case.from), nearest(case.to));
    let ends = [part.from, part.to];
    let inside =
        case.blockers().iter().filter_map(|&cell| size.offset(cell, (-(dx as i16), -(dy as i16))));
    *part.board.blockers_mut() = inside.filter(|cell| !ends.contains(cell)).collect();
    if !case.marks.is_empty() {
        let before = size.cells().map(|cell| case.size().offset(cell, (dx as i16, dy as i16)));
        let mark = |cell: Option<Cell>| case.marks.get(case.size().index(cell?)).copied();
        part.marks = before.map(|cell| mark(cell).unwrap_or(0)).collect();
    }
    part
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::generate::Generator;

    /// As a program that ignores legs does.
    fn differs_without_blockers(rules: Rules, cases: &[Case]) -> bool {
        let bare: Vec<_> = cases.iter().map(|case| case.with_blockers(Vec::new())).collect();
        rules.answer(&bare) != rules.answer(cases)
    }

    #[test]
    fn ignoring_blockers_shrinks_to_one_by_fair_cases_from_any_start() {
        for name in ["07206", "a634"] {
            let rules = Rules::new(name.parse().unwrap(), None);
            let cases: Vec<_> = Generator::mixed(rules, 3).cases().take(90).collect();
            let mut failing = Vec::from_iter(cases.chunks(3));
            failing.retain(|cases| differs_without_blockers(rules, cases));
            assert!(!failing.is_empty());
            for found in failing {
                let small = shrink(rules, found.to_vec(), |cases| {
                    assert!(cases.iter().all(|case| rules.is_fair(case)));
                    differs_without_blockers(rules, cases)
                });
                assert!(matches!(&small[..], [case] if case.blockers().len() == 1), "{small:?}");
                assert!(differs_without_blockers(rules, &small));
            }
        }
    }

    #[test]
    fn never_counting_past_one_shrinks_to_two_moves_on_an_empty_board() {
        let rules = Rules::new("07206".parse().unwrap(), None);
        let fails = |cases: &[Case]| rules.measure(&cases[0]).1 > 1;
        let generator = Generator::mixed(rules, 1);
        let mut failing = generator.edge_cases();
        failing.extend(generator.cases().take(30));
        failing.retain(|case| fails(std::slice::from_ref(case)));
        assert!(!failing.is_empty());
        for found in failing {
            let small = &shrink(rules, vec![found], fails)[0];
            assert_eq!((small.blockers().len(), rules.moves(small)), (0, Some(2)), "{small:?}");
        }
    }

    #[test]
    fn a_board_shrinks_to_the_first_that_fails() {
        let rules = Rules::new("p1443".parse().unwrap(), None);
        let from = Cell::new(200, 300);
        let found = vec![rules.case(Size::new(390, 400), from, from, Vec::new())];
        let small =
            shrink(rules, found, |cases| cases[0].size().width > 256 && cases[0].from.y > 0);
        assert_eq!(rules.input(&small), b"257 2 1 2\n");
    }
}
