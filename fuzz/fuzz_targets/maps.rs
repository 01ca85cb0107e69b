//! Any text as a map: if it is read, the same board drawn plainly must be read the same.

#![no_main]

use canter::{Board, Cell, Piece};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(board) = Board::from_map(text, Piece::KNIGHT) else { return };
    let size = board.size();
    let mark = |x, y| if board.blockers().contains(&Cell::new(x, y)) { '#' } else { '.' };
    let row = |y| (0..size.width).map(move |x| mark(x, y)).chain(['\n']);
    let plain = String::from_iter((0..size.height).flat_map(row));
    assert_eq!(Board::from_map(&plain, Piece::KNIGHT).unwrap(), board);
});
