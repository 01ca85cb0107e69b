//! A long route, built and not searched for: on a large board, small changes would take too long.
//!
//! A search that always goes on from the cell that it saw last, and marks cells when it *sees*
//! them, makes a tree with no shortcuts: no jump leads from a cell to a later one of its branch
//! but the next, or that one would have been seen sooner. So the deepest branch becomes the
//! shortest route once the jumps that leave it are barred.

use std::cmp::Reverse;
use std::iter::successors;

use super::edge::add_blockers;
use super::scope::Scope;
use crate::board::{Cell, Jump, Landing, Size};
use crate::cases::random::Random;
use crate::cases::vary::{cell_set, leg_between};
use crate::problem::Case;

/// A case on the largest board. It may be unfair, and it is shorter than its corridor if the
/// blockers run out or cannot bar every jump.
pub(super) fn corridor(scope: &Scope, random: &mut Random) -> Case {
    let rules = scope.rules;
    let statement = rules.statement();
    let size = scope.sizes.most();
    let mut case = scope.empty(size);
    scope.clear(&mut case, size, random);

    let is_backward = statement.to.is_some() && statement.from.is_none();
    let root = rules.fixed_end(size).unwrap_or_else(|| random.cell(size));
    let jumps = case.piece().jumps().to_vec();
    let turn = |&jump: &Jump| if is_backward { jump.reversed().step } else { jump.step };
    let tree = Tree::grow(size, root, jumps.iter().map(turn).collect(), random);
    let tip = if statement.to.is_some() && !is_backward { case.to } else { tree.deepest };
    let mut route: Vec<_> = successors(Some(tip), |&cell| tree.parents[size.index(cell)]).collect();
    if !is_backward {
        route.reverse();
    }
    scope.place(&mut case, route[0], route[route.len() - 1]);

    let legs = route.windows(2).filter_map(|pair| leg_between(&case, pair[0], pair[1]));
    let needed: Vec<_> = legs.chain(route.iter().copied()).chain([case.from, case.to]).collect();
    let is_needed = cell_set(size, needed.iter().copied());
    let mut is_blocker = cell_set(size, []);
    let bars_landing = rules.landings() == [Landing::Blocked];
    let mut blockers = Vec::new();
    for (&cell, jump) in route.iter().flat_map(|cell| jumps.iter().map(move |jump| (cell, jump))) {
        let Some(landing) = size.offset(cell, jump.step) else { continue };
        let leg = jump.leg.and_then(|leg| size.offset(cell, leg));
        let bars = || leg.into_iter().chain(bars_landing.then_some(landing));
        if !bars().any(|bar| is_blocker[size.index(bar)])
            && let Some(bar) = bars().find(|&bar| !is_needed[size.index(bar)])
        {
            is_blocker[size.index(bar)] = true;
            blockers.push(bar);
        }
    }
    blockers.truncate(scope.most_blockers(&case));
    *case.board.blockers_mut() = blockers;
    add_blockers(&mut case, *statement.blockers.start(), &needed, || random.cell(size));
    case
}

struct Tree {
    /// By [`Size::index`].
    parents: Vec<Option<Cell>>,
    deepest: Cell,
}

impl Tree {
    fn grow(size: Size, root: Cell, mut steps: Vec<(i16, i16)>, random: &mut Random) -> Self {
        random.shuffle(&mut steps);
        let mut parents = vec![None; size.area()];
        let mut seen = cell_set(size, [root]);
        let unseen = |seen: &[bool], cell: Cell| {
            let near = steps.iter().filter_map(|&step| size.offset(cell, step));
            near.filter(|&next| !seen[size.index(next)]).collect::<Vec<_>>()
        };
        let mut stack = vec![(0, root)];
        let mut deepest = (0, root);
        while let Some((depth, cell)) = stack.pop() {
            deepest = deepest.max((depth, cell));
            let mut children = unseen(&seen, cell);
            for &child in &children {
                seen[size.index(child)] = true;
                parents[size.index(child)] = Some(cell);
            }
            // The child that uses up the fewest cells goes on, which leaves the most for later.
            children.sort_by_cached_key(|&child| Reverse(unseen(&seen, child).len()));
            stack.extend(children.into_iter().map(|child| (depth + 1u32, child)));
        }
        Self { parents, deepest: deepest.1 }
    }
}
