//! OpenJudge 07206: the one shortest route of a xiangqi horse, or how many there are.

use super::accelerator::Accelerator;
use super::case::Case;
use super::fast;
use super::notation::Notation;
use super::number::CaseNumber;
use super::opening::Opening;
use super::statement::{Framing, Pieces, Sizes, Stance, Statement, Ties};
use super::text::Problem;
use crate::board::answer::{Answer, Wants};
use crate::board::{Cell, Piece};
use crate::input::{BLOCKER_LIMIT, Lines, Reader, Stop, Word};
use crate::kernel::{Level, dispatch};
use crate::search::horse::SIZE;
use crate::text::{plural, push_number};

pub(super) struct Horse07206;

/// After a wrong M, the lines of the next case are read out of step.
const BLAME: &str = "M of the case before may not be its number of pieces";

static STATEMENT: Statement = Statement {
    title: "OpenJudge 07206, 我是最快的马",
    pieces: Pieces::One(Piece::HORSE),
    landing: None,
    sizes: Sizes::one(SIZE),
    blockers: 0..=31,
    grid: None,
    inside: None,
    from: None,
    to: None,
    spare_numbers: &[],
    asks: Wants::ROUTE_OR_COUNT,
    ties: Ties::Any,
    numbered: false,
    same_ends: Stance::Open,
    no_route: Stance::Open,
    cases: 1..=1,
    framing: Framing::Bare,
    group: 1,
    notation: Notation::Numbers { origin: 0 },
    ignores_blank_lines: false,
};

impl Problem for Horse07206 {
    fn statement(&self) -> &Statement {
        &STATEMENT
    }

    fn guess_start(&self, lines: &mut Lines<'_>) -> Option<usize> {
        match lines.find(|line| line.words != 2)? {
            // A lone number is M, two lines below the start.
            line if line.words == 1 => lines.nth(1).map(|line| line.start),
            line => Some(line.start),
        }
    }

    fn read(&self, reader: &mut Reader<'_>, case: &mut Case) -> Result<(), Stop> {
        let (from, to, count) =
            read_head(reader).map_err(|stop| match reader.is_out_of_step() {
                true => stop.blame(BLAME),
                false => stop,
            })?;
        case.from = from;
        case.to = to;
        let blockers = case.board.blockers_mut();
        blockers.clear();
        for _ in 0..count {
            blockers.push(reader.cell("a piece", SIZE, 0).map_err(|stop| {
                if !reader.is_out_of_step() {
                    return stop;
                }
                let cells = plural(blockers.len(), "cell");
                stop.hint(format!(
                    "M is not the number of pieces: it is {count}, with {cells} after it"
                ))
            })?);
        }
        Ok(())
    }

    fn write(&self, case: &Case, out: &mut Vec<u8>) {
        STATEMENT.notation.write(case.from, b'\n', out);
        STATEMENT.notation.write(case.to, b'\n', out);
        push_number(out, case.blockers().len());
        out.push(b'\n');
        for &piece in case.blockers() {
            STATEMENT.notation.write(piece, b'\n', out);
        }
    }

    fn accelerator(&self, level: Level) -> Option<Box<dyn Accelerator>> {
        Some(
            dispatch!(level, simd => Box::new(fast::Horse07206Accelerator::new(simd, STATEMENT.blockers.clone()))),
        )
    }

    fn write_answer(&self, _: &Case, _: CaseNumber, answer: &Answer, out: &mut Vec<u8>) {
        let count = answer.count.to_u64().expect("no count on this board reaches 2⁶⁰");
        write_answer(count, answer.routes.iter().flatten().copied(), out);
    }
}

/// The start, the end and M.
fn read_head(reader: &mut Reader<'_>) -> Result<(Cell, Cell, usize), Stop> {
    let from = reader.cell("the start", SIZE, 0)?;
    let to = reader.cell("the end", SIZE, 0)?;
    let alone = reader.is_at_line_end()?;
    let count = reader.number("M, the number of pieces", 0..=BLOCKER_LIMIT)?;
    if alone && !reader.is_at_line_end()? && reader.words_ahead(2)? == 1 {
        let stop = reader.reject("a cell stands where M should", "M, the number of pieces, alone");
        return Err(stop.hint("M may be missing").blame(BLAME));
    }
    Ok((from, to, count))
}

/// Appends `count`, or `route` if the count is 1.
fn write_answer(count: u64, route: impl Iterator<Item = Cell>, out: &mut Vec<u8>) {
    if count != 1 {
        push_number(out, count);
    } else {
        for (step, cell) in route.enumerate() {
            out.extend_from_slice(if step == 0 { b"(" } else { b"-(" });
            push_number(out, cell.x);
            out.push(b',');
            push_number(out, cell.y);
            out.push(b')');
        }
    }
    out.push(b'\n');
}

/// Are there two cells, not both off this board, and then a lone number?
pub(super) fn fits(opening: &Opening) -> bool {
    let is_off = |word: &Word| matches!(*word, Word::Number(n) if n >= SIZE.width.into());
    opening.has_two_cells()
        && opening.line(2).len() == 1
        && !(0..2).all(|line| opening.line(line).iter().any(is_off))
}
