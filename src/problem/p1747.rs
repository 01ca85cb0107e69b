//! Luogu P1747: how far each of two horses is from the corner.

use std::sync::LazyLock;

use super::accelerator::Accelerator;
use super::case::Case;
use super::fixed_cell::FixedCell;
use super::notation::Notation;
use super::number::CaseNumber;
use super::opening::Opening;
use super::statement::{Framing, Pieces, Sizes, Stance, Statement, Ties};
use super::text::Problem;
use super::{fast, horse07206};
use crate::board::answer::{Answer, Wants};
use crate::board::{Cell, Landing, Piece, Size};
use crate::input::{Reader, Stop};
use crate::kernel::{Level, dispatch};
use crate::search;
use crate::text::push_number;

pub(super) struct P1747;

const SIZE: Size = Size::new(20, 20);

static STATEMENT: Statement = Statement {
    title: "Luogu P1747, 好奇怪的游戏",
    pieces: Pieces::One(Piece::KNIGHT_ALFIL),
    landing: Some(Landing::Blocked),
    sizes: Sizes::one(SIZE),
    blockers: 0..=0,
    grid: None,
    inside: None,
    from: None,
    to: Some(FixedCell::at(Cell::new(0, 0))),
    spare_numbers: &[],
    asks: Wants::MOVES,
    ties: Ties::Any,
    numbered: false,
    same_ends: Stance::Answered,
    no_route: Stance::Excluded,
    cases: 2..=2,
    framing: Framing::Bare,
    group: 2,
    notation: Notation::Numbers { origin: 1 },
    ignores_blank_lines: false,
};

impl Problem for P1747 {
    fn statement(&self) -> &Statement {
        &STATEMENT
    }

    fn read(&self, reader: &mut Reader<'_>, case: &mut Case) -> Result<(), Stop> {
        case.from = reader.cell("a horse", SIZE, 1)?;
        Ok(())
    }

    fn write(&self, case: &Case, out: &mut Vec<u8>) {
        STATEMENT.notation.write(case.from, b'\n', out);
    }

    fn accelerator(&self, level: Level) -> Option<Box<dyn Accelerator>> {
        Some(dispatch!(level, simd => Box::new(fast::P1747Accelerator::new(simd, distance))))
    }

    fn write_answer(&self, _: &Case, _: CaseNumber, answer: &Answer, out: &mut Vec<u8>) {
        push_number(out, answer.moves.map_or(-1, i64::from));
        out.push(b'\n');
    }
}

/// The piece has no legs, so it is as far to the corner as from it.
fn distance(horse: Cell) -> u8 {
    static DISTANCES: LazyLock<Vec<Option<u32>>> =
        LazyLock::new(|| search::distances(SIZE, &Piece::KNIGHT_ALFIL, Cell::new(0, 0)));
    DISTANCES[SIZE.index(horse)].expect("the piece reaches every cell") as u8
}

/// Has an input that opens like this this format?
pub(super) fn fits(opening: &Opening) -> bool {
    opening.has_two_cells() && !horse07206::fits(opening)
}
