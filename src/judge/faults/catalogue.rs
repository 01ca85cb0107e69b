//! The mistakes that solutions are found to make.
//!
//! Each entry has its name, its description, the end of "it behaves as if …", the problems that
//! it applies to, and its effect. A name or a description that was released never changes.

use super::fault::Effect::*;
use super::fault::{Effect, Fault};
use super::slip::Slip;
use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Cell, Jump, Landing, Piece, Query, Size};
use crate::cases::border::is_inside;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::cases::vary::{
    cell_set, cells, has_steps_of, mark, misread_blockers, misread_free, steps,
};
use crate::judge::layout::words;
use crate::problem::{Case, GridMarks, Notation, Pieces, Stance, Statement, Ties};

/// The faults that a solution can have under `rules`.
pub(crate) fn catalogue(rules: Rules) -> Vec<&'static Fault> {
    CATALOGUE.iter().filter(|fault| (fault.applies)(rules)).collect()
}

type Applies = fn(Rules) -> bool;

const ALWAYS: Applies = |_| true;
const AN_END: Applies = |it| it.statement().has_end();
const BOTH_ENDS: Applies = |it| it.gives_start() && it.gives_end();
const GIVES_CELLS: Applies = |it| it.gives_start() || it.gives_end() || BLOCKERS(it);
const SAME_ENDS: Applies = |it| it.statement().same_ends == Stance::Answered;
const NO_ROUTE: Applies =
    |it| it.statement().no_route == Stance::Answered && !it.always_has_route();

const MANY_SIZES: Applies = |it| it.statement().sizes.least() != largest(it);
const OBLONG: Applies = |it| !it.statement().sizes.square;
const GRID: Applies = |it| it.statement().grid.is_some();
const TWO_DIGITS: Applies =
    |it| has_two_digits(it.statement(), Cell::new(largest(it).width - 1, largest(it).height - 1));

const BLOCKERS: Applies = Rules::has_blockers;
const LIST: Applies = |it| BLOCKERS(it) && !GRID(it);
const LEGS: Applies = |it| piece(it).has_legs();
const LEAPS_BLOCKERS: Applies = |it| BLOCKERS(it) && !LEGS(it);
const ONE_WAY: Applies = |it| !has_steps_of(&piece(it), Jump::reversed);
const LOPSIDED: Applies = |it| !has_steps_of(&piece(it), transposed);

const TABLE: Applies = |it| it.statement().asks.table;
const LENGTH: Applies = |it| it.statement().asks.moves || TABLE(it);
const COUNT: Applies = |it| it.statement().asks.count;
const ROUTES: Applies = |it| it.statement().asks.routes != Listing::None;
const SOLE_ROUTE: Applies = |it| it.statement().asks.routes == Listing::Sole;
const FIRST_ROUTE: Applies = |it| it.statement().ties == Ties::First;
const EVERY_ROUTE: Applies = |it| it.statement().asks.routes == Listing::All;

const CASES: Applies = |it| *it.statement().cases.end() > it.statement().group;
const SEARCHES: Applies = |it| *it.statement().cases.end() > 1;

#[rustfmt::skip]
pub(super) static CATALOGUE: &[Fault] = &[
    // Reading.
    fault("first-piece-lost", "skips the first blocker",
        "it skipped the first blocker",
        LIST,
        Misreads(|_, case| if !case.blockers().is_empty() { case.board.blockers_mut().remove(0); })),
    fault("last-piece-lost", "skips the last blocker",
        "it skipped the last blocker",
        LIST, Misreads(|_, case| _ = case.board.blockers_mut().pop())),
    fault("room-for-30-pieces", "keeps only 30 blockers",
        "it kept only the first 30 blockers",
        |it| LIST(it) && most_blockers(it) > 30,
        Misreads(|_, case| case.board.blockers_mut().truncate(30))),
    fault("blocker-list-one-short", "has room for one blocker fewer than the limit",
        "it had room for one blocker fewer than the limit",
        |it| LIST(it) && !matches!(most_blockers(it), 1 | 31),
        Misreads(|statement, case| case.board.blockers_mut().truncate(statement.blockers.end() - 1))),
    fault("needs-a-piece", "reads a blocker even when there is none",
        "it could not handle a case with no blockers",
        |it| LIST(it) && *it.statement().blockers.start() == 0,
        Breaks(|_, case, _| case.blockers().is_empty())),
    fault("pieces-transposed", "swaps the two coordinates of each blocker",
        "it swapped the two coordinates of each blocker",
        BLOCKERS, Misreads(|_, case| case.board.blockers_mut().iter_mut().for_each(transpose))),
    fault("edge-pieces-lost", "does not see a blocker on the board's edge",
        "it did not see a blocker on the board's edge",
        BLOCKERS, Misreads(|_, case| drop_edge_blockers(case))),
    fault("one-digit-input", "reads a coordinate as one digit",
        "it could not read a coordinate of two digits",
        |it| TWO_DIGITS(it) && !GRID(it) && GIVES_CELLS(it),
        Breaks(|statement, case, _| cells(case).any(|cell| has_two_digits(statement, cell)))),
    fault("origin-ignored", "counts cells from 0, where the input counts from 1",
        "it counted cells from 0, where the input counts from 1",
        |it| origin(it.statement()) == 1 && !GRID(it) && GIVES_CELLS(it),
        Misreads(|statement, case| move_given(statement, case, |at| Cell::new(at.x + 1, at.y + 1)))),
    fault("size-swapped", "swaps the numbers of rows and columns",
        "it swapped the numbers of rows and columns",
        OBLONG, Misreads(|_, case| swap_sides(case))),
    fault("cells-transposed", "swaps the two coordinates of each cell that it reads",
        "it swapped the two coordinates of each cell that it reads",
        |it| GIVES_CELLS(it) && (OBLONG(it) || LOPSIDED(it)),
        Misreads(|statement, case| move_given(statement, case, |at| Cell::new(at.y, at.x)))),

    // Grids.
    fault("grid-upside-down", "reads the grid's lines in reverse order",
        "it read the grid's lines in reverse order",
        |it| GRID(it) && !(BOTH_ENDS(it) && it.statement().asks == Wants::MOVES),
        Misreads(turn_upside_down)),
    fault("one-blocker-mark", "knows only the grid's first mark for a blocker",
        "it knew only the grid's first mark for a blocker",
        |it| it.statement().grid.is_some_and(|grid| grid.blocker > 1),
        Misreads(|statement, case| if let Some(grid) = statement.grid {
            misread_blockers(grid, case, |mark| mark > 0);
        })),
    fault("one-free-mark", "knows only the grid's first mark for a free cell",
        "it knew only the grid's first mark for a free cell",
        |it| it.statement().grid.is_some_and(|grid| grid.free > 1),
        Misreads(|statement, case| if let Some(grid) = statement.grid {
            misread_free(grid, case, |mark| mark > 0);
        })),
    fault("one-end-mark", "knows only the grid's first mark for the start or the end",
        "it knew only the grid's first mark for the start or the end",
        |it| it.statement().grid.is_some_and(|grid| grid.from.max(grid.to) > 1),
        Breaks(|statement, case, _| statement.grid.is_some_and(|grid| has_other_end_mark(grid, case)))),

    // The board.
    fault("board-too-small", "lacks the last row and column: 10×10 for 11×11",
        "the board lacked its last row and column",
        ALWAYS, Margins { before: [0, 0], after: [-1, -1] }),
    fault("last-row-lost", "stops one short in the second coordinate",
        "the board stopped one short in the second coordinate",
        ALWAYS, Margins { before: [0, 0], after: [0, -1] }),
    fault("last-column-lost", "stops one short in the first coordinate",
        "the board stopped one short in the first coordinate",
        ALWAYS, Margins { before: [0, 0], after: [-1, 0] }),
    fault("xiangqi-board", "plays on xiangqi's own 9×10 board",
        "the board were xiangqi's own, 9×10",
        |it| LEGS(it) && largest(it).width > 9 && largest(it).height > 10,
        Clips(|_| Size::XIANGQI)),
    fault("array-one-short", "has arrays that are one short for the largest board",
        "its arrays were one short for the largest board",
        MANY_SIZES, Clips(one_short)),
    fault("array-too-small", "has room for half the cells of the largest board",
        "it had no room for a large board",
        MANY_SIZES,
        Breaks(|statement, case, _| 2 * case.size().area() > statement.sizes.most().area())),
    fault("first-row-lost", "checks `> 0` where the board starts at 0",
        "the board lacked its first row and column",
        |it| it.gives_start() && it.statement().to.is_none(),
        Margins { before: [-1, -1], after: [0, 0] }),
    fault("row-0-allowed", "may step on the row and column before the first",
        "it could step on the row and column before the first",
        ALWAYS, Margins { before: [1, 1], after: [0, 0] }),
    fault("board-too-large", "may step on the row and column after the last",
        "it could step on the row and column after the last",
        |it| BOTH_ENDS(it) || MANY_SIZES(it), Margins { before: [0, 0], after: [1, 1] }),
    fault("no-bounds", "pads its arrays, and never checks the board's bounds",
        "it could step off the board",
        ALWAYS, Margins { before: [4, 4], after: [4, 4] }),
    fault("board-wraps", "numbers the cells, and jumps off one edge on to the other",
        "a jump off one edge came back on the other",
        ALWAYS, Slips(Slip::Wraps)),

    // The piece.
    fault("jump-missing", "lacks one jump of its table",
        "one jump were missing from its table",
        ALWAYS, Lacks(2)),
    fault("no-diagonal-jump", "has no 田 jump",
        "the piece had no diagonal jump",
        |it| piece(it).jumps().iter().any(|&jump| is_diagonal(jump)),
        Jumps(|jump| (!is_diagonal(jump)).then_some(jump))),
    fault("jumps-transposed", "swaps the two coordinates of each jump",
        "the two coordinates of each jump were swapped",
        LOPSIDED, Jumps(|jump| Some(transposed(jump)))),
    fault("jumps-reversed", "searches from the end, though jumps are one-way",
        "it searched from the end, though jumps are one-way",
        ONE_WAY, Jumps(|jump| Some(jump.reversed()))),
    fault("leap-not-turned", "makes only four of the eight jumps",
        "the long side of a jump were always along the second coordinate",
        |it| matches!(it.statement().pieces, Pieces::Leapers(..)),
        Jumps(|jump| (jump.step.0.abs() <= jump.step.1.abs()).then_some(jump))),
    fault("never-away", "never jumps away from the end",
        "it never jumped away from the end",
        AN_END, Slips(Slip::NeverAway)),
    fault("ignores-blockers", "lands on blockers",
        "it could land on a blocker",
        LEAPS_BLOCKERS, Misreads(|_, case| case.board.blockers_mut().clear())),
    fault("blockers-bar-legs", "cannot jump over a blocker",
        "it could not jump over a blocker",
        LEAPS_BLOCKERS, Jumps(|jump| Some(Jump::with_leg(jump.step.0, jump.step.1)))),
    fault("other-landing-rule", "follows the other landing rule",
        "it followed the other rule about landing on a blocker",
        |it| it.landings().len() == 1 && (it.statement().landing.is_none() || LEGS(it)),
        Misreads(|_, case| swap_landing(case))),

    // Legs.
    fault("ignores-legs", "ignores legs",
        "jumps had no legs",
        LEGS, Jumps(|jump| leg(jump, |_, _| None))),
    fault("leg-on-wrong-side", "looks for the leg along the jump's short side",
        "the leg were along the jump's short side",
        LEGS, Jumps(|jump| leg(jump, |dx, dy| Some((dx % 2, dy % 2))))),
    fault("leg-behind", "looks for the leg behind the horse",
        "the leg were behind the piece",
        LEGS, Jumps(|jump| leg(jump, |dx, dy| Some((-dx / 2, -dy / 2))))),
    fault("leg-at-far-end", "searches from the end, as if jumps were two-way",
        "the leg were beside the cell where the jump lands, as in a search from the end",
        LEGS, Jumps(|jump| leg(jump, |dx, dy| Some((dx - dx / 2, dy - dy / 2))))),
    fault("leg-rounded-down", "finds the leg by a division that rounds down, as `//` does",
        "the leg were found by a division that rounds down",
        LEGS, Jumps(|jump| leg(jump, |dx, dy| Some((dx.div_euclid(2), dy.div_euclid(2)))))),
    fault("legs-on-one-axis", "checks legs along the first coordinate only",
        "only jumps along the first coordinate had legs",
        LEGS, Jumps(|jump| leg(jump, |dx, _| (dx.abs() > 1).then_some((dx / 2, 0))))),
    fault("symmetric-legs", "bars a jump if the jump back is barred",
        "a jump were barred whenever the jump back is",
        LEGS, Slips(Slip::BothLegs)),
    fault("visits-bar-legs", "marks visits and blockers in one grid",
        "a visited cell barred a leg",
        LEGS, Slips(Slip::VisitsBarLegs)),
    fault("start-bars-legs", "leaves the horse on the start, where it bars legs",
        "the start barred legs, as a blocker does",
        LEGS, Misreads(|_, case| case.query.board.blockers_mut().push(case.query.from))),
    fault("end-bars-legs", "marks the end as it marks a blocker",
        "the end barred legs, as a blocker does",
        |it| LEGS(it) && AN_END(it), Slips(Slip::EndBarsLegs)),

    // The search.
    fault("depth-first", "takes the first route that a depth-first search finds",
        "its queue were a stack",
        ALWAYS, Slips(Slip::DepthFirst)),
    fault("short-queue", "has a fixed-size queue: 100 cells for 121",
        "its queue were too short for the board",
        ALWAYS, Slips(Slip::ShortQueue)),
    fault("depth-6", "gives up after 6 moves",
        "it could not go further than 6 moves",
        |it| may_exceed(it, 6), Breaks(|_, _, answer| longest(answer) > Some(6))),
    fault("depth-12", "gives up after 12 moves",
        "it could not go further than 12 moves",
        |it| may_exceed(it, 12), Breaks(|_, _, answer| longest(answer) > Some(12))),
    fault("depth-20", "has room for a route of 20 moves",
        "it could not go further than 20 moves",
        |it| may_exceed(it, 20), Breaks(|_, _, answer| longest(answer) > Some(20))),
    fault("depth-100", "takes 100 moves for infinity",
        "it could not go further than 100 moves",
        |it| may_exceed(it, 100), Breaks(|_, _, answer| longest(answer) > Some(100))),
    fault("distance-8-bits", "keeps a distance in 8 bits",
        "it kept a distance in 8 bits",
        |it| LENGTH(it) && may_exceed(it, 255),
        Reports(|_, answer| distances(answer).flatten().for_each(|moves| *moves %= 256))),
    fault("misses-one-move", "looks for the end only from the second move on",
        "it could not handle a route of one move",
        AN_END, Breaks(|_, _, answer| answer.moves == Some(1))),
    fault("misses-no-move", "does not see that a horse starts on the end",
        "it could not handle a start that is the end",
        |it| AN_END(it) && SAME_ENDS(it), Breaks(|_, case, _| case.from == case.to)),
    fault("start-revisited", "jumps away and back to reach the start",
        "it jumped away and back to reach the start",
        |it| LENGTH(it) && (SAME_ENDS(it) || TABLE(it)) && !ONE_WAY(it), Reports(revisit_start)),
    fault("closed-formula", "divides the gap by the longest jump, and does not search",
        "it divided the gap by the longest jump, and did not search",
        |it| !BLOCKERS(it) && AN_END(it) && LENGTH(it),
        Reports(|case, answer| answer.moves = Some(least_moves(case)))),

    // No route.
    fault("no-route-as-0", "prints a distance of 0 where there is no route",
        "a cell with no route were 0 moves away",
        |it| NO_ROUTE(it) && LENGTH(it),
        Reports(|_, answer| distances(answer).for_each(|moves| _ = moves.get_or_insert(0)))),
    fault("no-route-as-minus-1", "prints -1 in place of the text for no route",
        "the text for no route were -1",
        |it| NO_ROUTE(it) && !TABLE(it) && !says_minus_1(it),
        Prints(|answer, _| answer.moves.is_none().then_some("-1"))),
    fault("no-route-unhandled", "has no answer, or the wrong text, where there is no route",
        "it had no right answer for a cell with no route",
        NO_ROUTE, Breaks(|statement, _, answer| lacks_route(statement, answer))),

    // Counts.
    fault("first-visit-alone", "counts by first visit alone",
        "it never counted past one route",
        COUNT, Reports(|_, answer| answer.count = answer.count.clone().min(1.into()))),
    fault("one-route-a-parent", "adds 1 for each cell that leads to another, not its count",
        "it added 1 for each cell that leads to another, not the count of that cell",
        COUNT, Slips(Slip::OneRouteAParent)),
    fault("stops-at-end", "stops counting when it first reaches the end",
        "it stopped counting when it first reached the end",
        COUNT, Slips(Slip::StopsAtEnd)),
    fault("count-8-bits", "counts in 8 bits",
        "it counted in 8 bits",
        COUNT, Reports(|_, answer| keep_bytes(answer, 1))),
    fault("count-16-bits", "counts in 16 bits",
        "it counted in 16 bits",
        COUNT, Reports(|_, answer| keep_bytes(answer, 2))),
    fault("count-32-bits", "counts in 32 bits",
        "it counted in 32 bits",
        |it| COUNT(it) && largest(it).area() > SMALL_AREA,
        Reports(|_, answer| keep_bytes(answer, 4))),
    fault("count-64-bits", "counts in 64 bits",
        "it counted in 64 bits",
        |it| COUNT(it) && largest(it).area() > SMALL_AREA,
        Reports(|_, answer| keep_bytes(answer, 8))),
    fault("always-a-count", "prints 1 for the one route",
        "it printed the count 1 in place of the one route",
        SOLE_ROUTE, Prints(|answer, _| (answer.count == 1).then_some("1"))),
    fault("route-for-two", "prints a route when two are shortest",
        "it printed a route when two are shortest",
        SOLE_ROUTE, Reports(|_, answer| if answer.count == 2 { answer.count = 1.into() })),
    fault("length-for-count", "prints the length in place of the count",
        "it printed the length in place of the count",
        COUNT,
        Reports(|_, answer| if answer.count > 1.into() {
            answer.count = answer.moves.map_or(0, u64::from).into();
        })),

    // Routes and tables.
    fault("route-backward", "prints a route from its end",
        "it printed a route from its end",
        ROUTES,
        Reports(|_, answer| change_routes(answer, |routes| routes.iter_mut().for_each(|it| it.reverse())))),
    fault("one-digit-output", "prints a coordinate as one digit",
        "it could not print a coordinate of two digits",
        |it| ROUTES(it) && TWO_DIGITS(it),
        Breaks(|statement, _, answer| prints_two_digits(statement, answer))),
    fault("ties-reversed", "prints the last of the shortest routes, not the first",
        "it preferred its jumps in the reverse order",
        FIRST_ROUTE, Reorders(<[Jump]>::reverse)),
    fault("ties-by-cells", "prints the route whose cells come first, not whose jumps do",
        "it preferred its jumps in the order of their coordinates",
        |it| FIRST_ROUTE(it) && it.statement().asks.order.is_some(), Reorders(<[Jump]>::sort)),
    fault("first-path-only", "prints only the first route",
        "it printed only the first route",
        EVERY_ROUTE, Reports(|_, answer| change_routes(answer, |routes| routes.truncate(1)))),
    fault("paths-unsorted", "prints the routes as a search from the end finds them",
        "it sorted the routes from their ends",
        EVERY_ROUTE,
        Reports(|_, answer| change_routes(answer, |routes| routes.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()))))),
    fault("paths-by-rank", "sorts squares by rank, then by file",
        "it sorted squares by rank, then by file",
        EVERY_ROUTE,
        Reports(|_, answer| change_routes(answer, |routes| routes.sort_by_cached_key(|route| {
            route.iter().map(|cell| (cell.y, cell.x)).collect::<Vec<_>>()
        })))),
    fault("room-for-100-paths", "keeps only 100 routes",
        "it had room for only 100 routes",
        EVERY_ROUTE, Reports(|_, answer| change_routes(answer, |routes| routes.truncate(100)))),
    fault("room-for-256-paths", "keeps only 256 routes",
        "it had room for only 256 routes",
        EVERY_ROUTE, Reports(|_, answer| change_routes(answer, |routes| routes.truncate(256)))),
    fault("one-digit-length", "prints the length as one digit",
        "it could not handle a length of 10 or more",
        |it| LENGTH(it) && may_exceed(it, 6), Breaks(|_, _, answer| longest(answer) >= Some(10))),
    fault("counts-cells", "counts a route's cells, not its moves",
        "it counted a route's cells, not its moves",
        LENGTH, Reports(|_, answer| distances(answer).flatten().for_each(|moves| *moves += 1))),
    fault("table-transposed", "prints the table's columns as its rows",
        "it printed the table's columns as its rows",
        |it| TABLE(it) && !has_symmetric_tables(it), Reports(transpose_table)),

    // From one case to the next.
    fault("first-case-only", "answers only the first case",
        "it answered only the first case",
        CASES, Prints(|_, number| (number > 1).then_some(""))),
    fault("case-number-from-0", "numbers the cases from 0",
        "it numbered the cases from 0",
        |it| it.statement().numbered, Renumbers(|number| number - 1)),
    fault("case-number-stuck", "gives every case the number 1",
        "it gave every case the number 1",
        |it| it.statement().numbered && CASES(it), Renumbers(|_| 1)),
    fault("keeps-blockers", "keeps the blockers of the case before",
        "it kept the blockers of earlier cases",
        |it| CASES(it) && BLOCKERS(it),
        Keeps(|before, case| add_blockers(case, before.blockers().iter().copied()))),
    fault("keeps-size", "keeps the size of the first board",
        "it kept the size of the first board",
        |it| CASES(it) && MANY_SIZES(it),
        Keeps(|before, case| case.board.set_size(before.size()))),
    fault("keeps-paths", "keeps the routes of the case before",
        "it kept the routes of earlier cases",
        |it| CASES(it) && EVERY_ROUTE(it),
        Remembers(|before, answer| change_routes(answer, |routes| {
            routes.splice(..0, before.routes.iter().map(<[Cell]>::to_vec));
        }))),
    fault("keeps-best", "keeps the least length of the search before",
        "it kept the least length of earlier searches",
        |it| SEARCHES(it) && it.statement().asks.moves,
        Remembers(|before, answer| answer.moves = answer.moves.min(before.moves.or(answer.moves)))),
    fault("keeps-visits", "keeps the visit marks of the search before",
        "it kept the visit marks of the search before",
        SEARCHES, Keeps(|before, case| add_blockers(case, visited(before)))),
];

const fn fault(
    id: &'static str,
    what: &'static str,
    as_if: &'static str,
    applies: Applies,
    effect: Effect,
) -> Fault {
    Fault { id, what, as_if, applies, effect }
}

fn piece(rules: Rules) -> Piece {
    rules.statement().blank_case().piece().clone()
}

fn largest(rules: Rules) -> Size {
    rules.statement().sizes.most()
}

fn most_blockers(rules: Rules) -> usize {
    *rules.statement().blockers.end()
}

/// May a route be longer than `moves`? A guess that errs on the high side does no harm: a fault
/// that no case exposes is left out of the score.
fn may_exceed(rules: Rules, moves: usize) -> bool {
    let size = largest(rules);
    let detours = most_blockers(rules).min(size.area() / 2);
    usize::from(size.width + size.height) * 3 / 10 + detours > moves
}

fn has_symmetric_tables(rules: Rules) -> bool {
    let starts_on_diagonal = rules.statement().from.is_some_and(|from| from.x == from.y);
    starts_on_diagonal && !OBLONG(rules) && !LOPSIDED(rules) && !BLOCKERS(rules)
}

fn says_minus_1(rules: Rules) -> bool {
    words(&rules.spell(&rules.statement().blank_case(), 1, &Answer::default())).eq([b"-1"])
}

fn origin(statement: &Statement) -> u16 {
    match statement.notation {
        Notation::Numbers { origin } => origin,
        Notation::Squares => 0,
    }
}

fn has_two_digits(statement: &Statement, cell: Cell) -> bool {
    statement.notation != Notation::Squares && cell.x.max(cell.y) + origin(statement) >= 10
}

fn prints_two_digits(statement: &Statement, answer: &Answer) -> bool {
    let is_printed = statement.asks.routes != Listing::Sole || answer.count == 1;
    is_printed && answer.routes.iter().flatten().any(|&cell| has_two_digits(statement, cell))
}

fn has_other_end_mark(grid: GridMarks, case: &Case) -> bool {
    mark(case, case.from, grid.from) > 0 || mark(case, case.to, grid.to) > 0
}

/// Puts each cell that a case gives where `to` says.
fn move_given(statement: &Statement, case: &mut Case, to: impl Fn(Cell) -> Cell) {
    case.from = to(case.from);
    case.to = to(case.to);
    case.board.blockers_mut().iter_mut().for_each(|cell| *cell = to(*cell));
    statement.pin_ends(case);
}

fn turn_upside_down(statement: &Statement, case: &mut Case) {
    let last = case.size().width - 1;
    move_given(statement, case, |cell| Cell::new(last - cell.x, cell.y));
}

fn drop_edge_blockers(case: &mut Case) {
    let size = case.size();
    case.board.blockers_mut().retain(|&cell| is_inside(size, cell));
}

/// Adds those of `cells` that are on the board and not blockers yet.
fn add_blockers(case: &mut Case, cells: impl Iterator<Item = Cell>) {
    let size = case.size();
    let known = cell_set(size, case.blockers().iter().copied());
    case.board
        .blockers_mut()
        .extend(cells.filter(|&it| size.contains(it) && !known[size.index(it)]));
}

fn swap_sides(case: &mut Case) {
    let Size { width, height } = case.size();
    case.board.set_size(Size::new(height, width));
}

/// The largest board, less one in each side that varies.
fn one_short(statement: &Statement) -> Size {
    let sizes = &statement.sizes;
    let Size { width, height } = sizes.most();
    Size::new(
        width - u16::from(sizes.widths.len() > 1),
        height - u16::from(sizes.heights.len() > 1),
    )
}

fn swap_landing(case: &mut Case) {
    let other = match case.board.landing() {
        Landing::Allowed => Landing::Blocked,
        Landing::Blocked => Landing::Allowed,
    };
    case.board.set_landing(other);
}

fn is_diagonal(jump: Jump) -> bool {
    jump.step.0.abs() == jump.step.1.abs()
}

fn transpose(cell: &mut Cell) {
    *cell = Cell::new(cell.y, cell.x);
}

fn transposed(Jump { step: (dx, dy), leg }: Jump) -> Jump {
    Jump { step: (dy, dx), leg: leg.map(|(x, y)| (y, x)) }
}

/// `jump`, with its leg where `place` puts it for that step.
fn leg(jump: Jump, place: fn(i16, i16) -> Option<(i16, i16)>) -> Option<Jump> {
    let leg = jump.leg.and_then(|_| place(jump.step.0, jump.step.1));
    Some(Jump { leg: leg.filter(|&leg| leg != (0, 0)), ..jump })
}

/// The distance to the end, and those of a table.
fn distances(answer: &mut Answer) -> impl Iterator<Item = &mut Option<u32>> {
    answer.table.iter_mut().chain([&mut answer.moves])
}

fn longest(answer: &Answer) -> Option<u32> {
    answer.table.iter().copied().max().unwrap_or(answer.moves)
}

fn lacks_route(statement: &Statement, answer: &Answer) -> bool {
    if statement.asks.table { answer.table.contains(&None) } else { answer.moves.is_none() }
}

fn revisit_start(case: &Case, answer: &mut Answer) {
    let at_start = case.from == case.to || !answer.table.is_empty();
    if at_start && steps(case, case.from).any(|next| !case.blockers().contains(&next)) {
        distances(answer).filter(|moves| **moves == Some(0)).for_each(|moves| *moves = Some(2));
    }
}

/// Keeps the lowest `bytes` of the count.
fn keep_bytes(answer: &mut Answer, bytes: usize) {
    let digits = answer.count.to_le_bytes().into_iter().take(bytes).rev();
    answer.count = digits.fold(0, |count, digit| count << 8 | u64::from(digit)).into();
}

fn change_routes(answer: &mut Answer, change: impl Fn(&mut Vec<Vec<Cell>>)) {
    let mut routes = answer.routes.iter().map(<[Cell]>::to_vec).collect();
    change(&mut routes);
    answer.routes = routes.into_iter().collect();
}

fn transpose_table(case: &Case, answer: &mut Answer) {
    let size = case.size();
    let columns = Size::new(size.height, size.width).cells();
    answer.table =
        columns.map(|cell| answer.table[size.index(Cell::new(cell.y, cell.x))]).collect();
}

/// The moves that `query` would take if every jump went as far toward the end as any can.
pub(crate) fn least_moves(query: &Query) -> u32 {
    let dx = query.from.x.abs_diff(query.to.x);
    let dy = query.from.y.abs_diff(query.to.y);
    let least = |measure: fn(u16, u16) -> u16| {
        let steps = query.piece().jumps().iter().map(|jump| jump.step);
        let longest = steps.map(|(x, y)| measure(x.unsigned_abs(), y.unsigned_abs())).max();
        measure(dx, dy).div_ceil(longest.unwrap_or(1).max(1))
    };
    least(u16::max).max(least(|x, y| x + y)).into()
}

/// The cells that a search has surely visited by the time it finds the end of `case`.
fn visited(case: &Case) -> impl Iterator<Item = Cell> {
    let table = case.distances();
    let end = table[case.size().index(case.to)].unwrap_or(u32::MAX).max(1);
    let cells = case.size().cells().zip(table);
    cells.filter_map(move |(cell, distance)| (distance? < end).then_some(cell))
}
