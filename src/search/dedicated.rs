//! Where the searches that were written for one piece on one board beat the general ones.

use super::knight::KnightRoutes;
use crate::block::{Numbering, SmallQuery};
use crate::board::answer::{Answer, RouteList};
use crate::board::{Board, Cell, Landing, Piece, Size};
use crate::kernel::ones;
#[cfg(any(test, feature = "cli"))]
use {
    super::horse,
    crate::board::Query,
    crate::kernel::{Level, dispatch, stage},
    std::sync::LazyLock,
};

/// The length and the number of one query's shortest routes, if a dedicated search serves it. One
/// query alone does not fill a vector, and gains most from shifts that are constants.
#[cfg(any(test, feature = "cli"))]
#[inline]
pub(super) fn measure(query: &Query, landing: Landing) -> Option<(Option<u32>, u64)> {
    /// Even one lane gains from a kernel's bit instructions.
    static LEVEL: LazyLock<Level> = LazyLock::new(Level::best);
    let &Query { ref board, from, to } = query;
    if board.size() == horse::NUMBERING.size && *board.piece() == Piece::HORSE {
        return Some(dispatch!(*LEVEL, simd => {
            stage!(one_horse, simd, horse::measure(horse::NUMBERING.pack(from, to, board.blockers()), landing))
        }));
    }
    let found =
        KnightRoutes::find(chessboard(board, from, to).filter(|_| board.landing() == landing)?);
    Some(found.map_or((None, 0), |found| (Some(found.moves() as u32), found.count())))
}

/// Its length alone, likewise.
#[inline]
pub(super) fn moves(board: &Board, from: Cell, to: Cell) -> Option<Option<u32>> {
    Some(KnightRoutes::find(chessboard(board, from, to)?).map(|found| found.moves() as u32))
}

/// Fills `answer` with every shortest route and their count, if a dedicated search serves.
#[inline]
pub(super) fn list(board: &Board, from: Cell, to: Cell, answer: &mut Answer) -> bool {
    let Some(query) = chessboard(board, from, to) else { return false };
    let found = KnightRoutes::find(query);
    answer.moves = found.as_ref().map(|found| found.moves() as u32);
    answer.routes.clear();
    if let Some(found) = &found {
        let mut cells = [to; Size::CHESS.area()];
        let route = &mut cells[..=found.moves()];
        route[0] = from;
        match found.moves() {
            0 | 1 => answer.routes.push_slice(route),
            moves => extend(found, found.start(), moves, route, &mut answer.routes),
        }
    }
    answer.count = (answer.routes.len() as u64).into();
    true
}

/// Lists the ways to complete `route`, which has reached `square` and has `left` moves to go: at
/// least two, since its last cell is filled in already.
fn extend(
    found: &KnightRoutes,
    square: usize,
    left: usize,
    route: &mut [Cell],
    list: &mut RouteList,
) {
    for next in ones(found.next(square, left - 1)) {
        route[route.len() - left] = Size::CHESS.cell(next);
        if left == 2 {
            list.push_slice(route);
        } else {
            extend(found, next, left - 1, route, list);
        }
    }
}

#[inline]
fn chessboard(board: &Board, from: Cell, to: Cell) -> Option<SmallQuery> {
    (board.size() == Size::CHESS && *board.piece() == Piece::KNIGHT).then(|| {
        let blockers = if board.landing() == Landing::Blocked { board.blockers() } else { &[] };
        Numbering::CHESS.pack(from, to, blockers)
    })
}
