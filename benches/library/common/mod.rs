//! The cases that the benchmarks share.

use canter::{Cell, Piece, Query, Size};

/// Enough that a branch predictor cannot learn them.
pub const CASES: usize = 20_000;

/// Uniformly random queries on a board of `side`, with up to `most` blockers, all on different cells.
pub fn cases(side: u16, piece: &Piece, most: usize) -> Vec<Query> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cells: Vec<_> = (0..side * side).map(|at| Cell::new(at / side, at % side)).collect();
    let case = |_| {
        random.shuffle(&mut cells);
        let query = Query::new(Size::new(side, side), piece.clone(), cells[0], cells[1]).unwrap();
        query.occupied(cells[2..][..random.usize(..=most)].iter().copied()).unwrap()
    };
    (0..CASES).map(case).collect()
}

/// `cases` as a file of `format`.
pub fn text(format: &str, cases: &[Query]) -> String {
    let square = |cell: &Cell| format!("{}{}\n", char::from(b'a' + cell.x as u8), cell.y + 1);
    let pair = |cell: &Cell| format!("{} {}\n", cell.x, cell.y);
    let case = |query: &Query| {
        let [from, to] = [query.start(), query.end()];
        let blockers = query.blockers().iter();
        match format {
            "a634" => {
                let blockers: String = blockers.map(square).collect();
                format!("{} {}{blockers}xx\n", square(&from).trim(), square(&to))
            }
            "07206" => {
                let count = blockers.len();
                let blockers: String = blockers.map(pair).collect();
                format!("{}{}{count}\n{blockers}", pair(&from), pair(&to))
            }
            _ => [from, to].map(|cell| pair(&Cell::new(cell.x + 1, cell.y + 1))).concat(),
        }
    };
    cases.iter().map(case).collect()
}
