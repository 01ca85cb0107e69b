//! Cases of a given distance.
//!
//! A board on which some cell is that far from one end has such a case: the other end goes there.
//! Random boards serve for short distances, and walks from the longest known case for the rest.

use std::collections::HashSet;

use super::hard::{Hardness, is_fair_and_as_hard};
use super::scope::{Scope, ShuffledCells};
use crate::cases::random::Random;
use crate::cases::rules::Rules;
use crate::cases::vary::{Edit, Symmetry, improve, loose_ends, with_loose_end};
use crate::problem::Case;

/// The changes in a walk.
const STEPS: usize = 128;

/// A fair case whose distance is `moves`, if one is found.
pub(super) fn with_moves(
    scope: &Scope,
    moves: u32,
    shuffled: &mut ShuffledCells,
    random: &mut Random,
) -> Option<Case> {
    let rules = scope.rules;
    let has_loose_end = rules.gives_start() || rules.gives_end();
    let mut board = scope.empty(scope.sizes.least());
    let deals = if has_loose_end { 8 } else { scope.tries(1 << 22).clamp(8, 256) };
    for _ in 0..deals {
        if scope.deal(&mut board, scope.size(random), 50, shuffled, random)
            && let Some(case) = on_board(rules, &board, moves, random)
        {
            return Some(case);
        }
    }
    let longest = scope.hardest(Hardness::Moves);
    for _ in 0..8 {
        let mut walk = longest.walk(moves.into(), random)?;
        walk.advance(rules, STEPS, random);
        if !has_loose_end {
            descend(rules, &mut walk.case, moves, random);
        }
        Symmetry::random(random).apply(rules, &mut walk.case);
        random.shuffle(walk.case.board.blockers_mut());
        if let Some(case) = on_board(rules, &walk.case, moves, random) {
            return Some(case);
        }
    }
    on_board(rules, longest.cases.first()?, moves, random)
}

/// The distances that [`with_moves`] cannot miss, since the longest known case has them all.
pub(super) fn certain(scope: &Scope) -> HashSet<u32> {
    let rules = scope.rules;
    let longest = scope.hardest(Hardness::Moves).cases.first();
    let ends = longest.filter(|_| rules.landings().len() == 1).map(|case| loose_ends(rules, case));
    ends.into_iter().flatten().map(|(moves, _)| moves).filter(|&moves| moves > 0).collect()
}

/// The tidy `board` with its loose end `moves` from the other, or as it is if it has none.
fn on_board(rules: Rules, board: &Case, moves: u32, random: &mut Random) -> Option<Case> {
    let is_fair = |case: &Case| rules.is_tidy(case) && is_fair_and_as_hard(rules, case, None);
    if !rules.gives_start() && !rules.gives_end() {
        return (rules.moves(board) == Some(moves) && is_fair(board)).then(|| board.clone());
    }
    let mut ends = loose_ends(rules, board);
    ends.retain(|end| end.0 == moves);
    let tried = ends.len().min(8);
    let ends = random.deal(&mut ends, tried).iter();
    ends.map(|&(_, cell)| with_loose_end(rules, board, cell)).find(is_fair)
}

/// Changes `case` so that its distance comes down to `moves`, or toward it.
fn descend(rules: Rules, case: &mut Case, moves: u32, random: &mut Random) {
    let mut now = rules.moves(case);
    let propose = |case: &Case, random: &mut Random| Edit::random(rules, case, random);
    for _ in 0..STEPS {
        if now == Some(moves) {
            return;
        }
        improve(case, 8, random, propose, |case, _| {
            let new = Some(rules.moves(case)).filter(|new| (Some(moves)..=now).contains(new));
            now = new.unwrap_or(now);
            new.is_some()
        });
    }
}
