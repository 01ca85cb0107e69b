//! ZeroJudge a634: every shortest route of a knight among blockers.

use super::case::Case;
use super::notation::Notation;
use super::statement::{Framing, Pieces, Sizes, Stance, Statement, Ties};
use super::text::Problem;
use crate::board::answer::{Answer, Wants};
use crate::board::{Landing, Piece, Size};
use crate::input::{BLOCKER_LIMIT, Lines, Reader, Stop, Word};
use crate::text::push_number;

pub(super) struct A634;

static STATEMENT: Statement = Statement {
    title: "ZeroJudge a634, Knights Path",
    pieces: Pieces::One(Piece::KNIGHT),
    landing: Some(Landing::Blocked),
    sizes: Sizes::one(Size::CHESS),
    blockers: 1..=31,
    counts_blockers: false,
    grid: None,
    inside: None,
    from: None,
    to: None,
    spare_numbers: &[],
    asks: Wants::EVERY_ROUTE,
    ties: Ties::Any,
    numbered: false,
    same_ends: Stance::Open,
    no_route: Stance::Open,
    cases: 1..=u64::MAX,
    framing: Framing::Bare,
    group: 1,
    notation: Notation::Squares,
    ignores_blank_lines: true,
};

impl Problem for A634 {
    fn statement(&self) -> &Statement {
        &STATEMENT
    }

    fn guess_start(&self, lines: &mut Lines<'_>) -> Option<usize> {
        lines.find(|line| line.last == Word::Close).map(|line| line.end)
    }

    fn read(&self, reader: &mut Reader<'_>, case: &mut Case) -> Result<(), Stop> {
        case.from = reader.square("the start", Size::CHESS)?;
        case.to = reader.square("the end", Size::CHESS)?;
        let blockers = case.board.blockers_mut();
        blockers.clear();
        while let Some(blocker) = reader.square_or_close("a blocker")? {
            if blockers.len() == BLOCKER_LIMIT {
                let message = format!("a case lists more than {BLOCKER_LIMIT} blockers");
                return Err(reader.reject(message, "`xx`"));
            }
            blockers.push(blocker);
        }
        Ok(())
    }

    fn write(&self, case: &Case, out: &mut Vec<u8>) {
        Notation::Squares.write(case.from, b' ', out);
        Notation::Squares.write(case.to, b'\n', out);
        for &blocker in case.blockers() {
            Notation::Squares.write(blocker, b'\n', out);
        }
        out.extend_from_slice(b"xx\n");
    }

    fn write_answer(&self, _: &Case, _: u64, answer: &Answer, out: &mut Vec<u8>) {
        out.extend_from_slice(b"The shortest solution is ");
        push_number(out, answer.moves.map_or(-1, i64::from));
        out.extend_from_slice(b" move(s).\n");
        for route in answer.routes.iter() {
            out.extend_from_slice(b"Solution:");
            out.extend(route.iter().flat_map(|cell| {
                let [file, rank] = cell.square_name();
                [b' ', file, rank]
            }));
            out.push(b'\n');
        }
    }
}
