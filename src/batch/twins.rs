//! The general reader alone, against every other way through the engine. The property tests and
//! the fuzz targets both ask this.

use std::num::NonZeroUsize;

use super::blocks::Blocks;
use super::pipeline::Pipeline;
use super::{Solver, Stats};
use crate::board::Landing;
use crate::error::{Error, InputError};
use crate::kernel::Level;
use crate::problem::Format;

/// The answers, and then the number of cases or the fault. A stream that cannot be read has none.
pub(super) type Solved = (String, Result<u64, Option<Box<InputError>>>);

pub(super) fn outcome(solve: impl FnOnce(&mut Vec<u8>) -> Result<Stats, Error>) -> Solved {
    let mut answers = Vec::new();
    let result = solve(&mut answers).map(|stats| stats.cases).map_err(|error| match error {
        Error::Input(complaint) => Some(Box::new(InputError { name: String::new(), ..*complaint })),
        _ => None,
    });
    (String::from_utf8(answers).expect("answers are text"), result)
}

/// What the general reader makes of `text`, on one thread.
pub(super) fn general(text: &[u8], format: Format, landing: Landing) -> Solved {
    let mut solver = Solver::new().format(format).landing(landing).threads(NonZeroUsize::MIN);
    solver.blocks.insert(Blocks::new(format, Level::best())).drop_plain_reader();
    solver.pipeline.tuning.first_text = text.len() + 1;
    outcome(|out| solver.solve_reader(text, out))
}

/// A solver that takes even a small input in chunks of `chunk` bytes, on all its threads.
pub(super) fn eager(
    format: Format,
    landing: Landing,
    level: Level,
    threads: usize,
    chunk: usize,
) -> Solver {
    let mut solver = Solver::new().format(format).landing(landing);
    solver.level = level;
    solver.pipeline = Pipeline::eager(threads, chunk);
    solver
}

/// Panics unless each kernel, with these threads and chunks, gives what the general reader gives.
pub fn assert_agree(text: &[u8], format: Format, landing: Landing, threads: usize, chunk: usize) {
    let expected = general(text, format, landing);
    for level in Level::available() {
        let mut solver = eager(format, landing, level, threads, chunk);
        let found = outcome(|out| solver.solve_reader(text, out));
        assert_eq!(found, expected, "{level:?} on {:?}", text.escape_ascii().to_string());
    }
}

/// Panics unless each kernel, in chunks of `chunk` bytes, makes the same of a pairs file as of all of
/// it at once.
#[cfg(fuzzing)]
pub fn assert_pairs_agree(text: &[u8], chunk: usize) {
    use super::{Pairs, Source};
    use crate::problem::record::{Records, Syntax};
    use crate::{Board, Piece, Size};

    let board = Board::new(Size::XIANGQI, Piece::HORSE).expect("it is a board");
    let columns = "case,from_x,to_y,blockers,moves,route".parse().expect("these are columns");
    let records = Records::new(Syntax::Csv, &columns, 0);
    let answer = |level, chunk| {
        let mut out = Vec::new();
        let result = Source::new(b"", Box::new(text)).and_then(Pairs::open).and_then(|pairs| {
            pairs.answer(&board, &records, level, &Pipeline::eager(1, chunk), &mut out, &|_| ())
        });
        (String::from_utf8(out).expect("records are text"), result.map_err(|it| it.to_string()))
    };
    let expected = answer(Level::best(), text.len() + 1);
    Level::available().for_each(|level| assert_eq!(answer(level, chunk), expected, "{level:?}"));
}
