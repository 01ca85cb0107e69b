//! A search of an empty board that looks only along the straight line from start to end.
//!
//! No route is shorter than the [floor](super::bound::Pace::floor), so a route of that length is
//! shortest, wherever it was found. This search keeps its frontier in one word, a window of 8×8
//! cells that travels down the line at the pace of the floor:
//!
//! ```text
//!                       ┌───────┐
//!               ┌───────┤ ∙ E   │
//!       ┌───────┤ ∙ ∙   │∙ ∙    │
//!       │   S   │∙ ∙ ∙  ├───────┘
//!       │       ├───────┘
//!       └───────┘
//! ```
//!
//! If the end is not in the last frontier, nothing is proved, and the flood takes over.

use crate::board::grid::{self, Slide};
use crate::board::{Cell, Piece, Size};

/// Where in the window the line is, in both coordinates.
const MIDDLE: i32 = 4;
/// The bits of a coordinate on the line that are its fraction.
const FRACTION: u32 = 16;

/// Is there a route of just `moves` moves that keeps near the line? `slides` is scratch memory.
pub(super) fn finds(
    size: Size,
    piece: &Piece,
    (from, to): (Cell, Cell),
    moves: u32,
    slides: &mut Vec<Slide>,
) -> bool {
    let steps =
        || piece.jumps().iter().map(|jump| (i32::from(jump.step.0), i32::from(jump.step.1)));
    let [from, to] = [from, to].map(|cell| (i32::from(cell.x), i32::from(cell.y)));
    let way = (to.0 - from.0, to.1 - from.1);
    let moves = moves.cast_signed();

    let pace = |length: i32| (length << FRACTION) / moves.max(1);
    let pace = (pace(way.0), pace(way.1));
    let along = |pace: i32, moves: i32| (pace * moves + (1 << (FRACTION - 1))) >> FRACTION;
    // The window shifts by one of two amounts in each coordinate, which makes four sets of slides.
    let least = (pace.0 >> FRACTION, pace.1 >> FRACTION);
    slides.clear();
    for (x, y) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        slides.extend(steps().map(|(dx, dy)| Slide::new(dx - least.0 - x, dy - least.1 - y)));
    }

    let middle = grid::rectangle(MIDDLE..MIDDLE + 1, MIDDLE..MIDDLE + 1);
    let mut frontier = middle;
    let mut at = from;
    for done in 1..=moves {
        let next = (from.0 + along(pace.0, done), from.1 + along(pace.1, done));
        let set = 2 * (next.0 - at.0 - least.0) + (next.1 - at.1 - least.1);
        let slides = &slides[set as usize * piece.jumps().len()..][..piece.jumps().len()];
        let on_board = |at: i32, side: u16| MIDDLE - at..MIDDLE - at + i32::from(side);
        frontier = slides.iter().fold(0, |all, slide| all | slide.apply(frontier))
            & grid::rectangle(on_board(next.0, size.width), on_board(next.1, size.height));
        at = next;
    }
    at == to && frontier & middle != 0
}

#[cfg(test)]
mod tests {
    use super::super::bound::Pace;
    use super::*;
    use crate::board::Query;
    use crate::testing::oracle::Survey;

    #[test]
    fn a_knight_needs_no_other_search_beyond_a_few_cells() {
        let size = Size::new(100, 120);
        let pace = Pace::new(Piece::KNIGHT.jumps_within(size));
        for from in [Cell::new(0, 0), Cell::new(99, 1), Cell::new(37, 80)] {
            let query = Query::new(size, Piece::KNIGHT, from, from).unwrap();
            for (to, expected) in size.cells().zip(Survey::new(&query).distances) {
                let floor = pace.floor(from, to).unwrap();
                let is_near = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= 3;
                match finds(size, &Piece::KNIGHT, (from, to), floor, &mut Vec::new()) {
                    true => assert_eq!(Some(floor), expected, "{from} to {to}"),
                    false => assert!(is_near, "{from} to {to}"),
                }
            }
        }
    }
}
