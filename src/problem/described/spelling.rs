//! Spelling an answer by its template, part by part.

use super::answer_template::{AnswerTemplate, Axis, Part, StepPart};
use super::steps::StepTable;
use crate::board::answer::{Answer, Count};
use crate::board::{Cell, Size};
use crate::problem::case::{Case, Details};
use crate::problem::notation::Notation;
use crate::text::buffer::Buffer;

/// All that an answer may tell. Only what its template has need be right.
pub(crate) struct Values<'a> {
    pub size: Size,
    pub from: Cell,
    pub to: Cell,
    pub moves: Option<u32>,
    pub count: Count,
    pub route: &'a [Cell],
    pub table: &'a [Option<u32>],
    pub details: Details<'a>,
}

impl AnswerTemplate {
    /// Appends the answer to one case, which is `number` in its file.
    pub fn write(&self, case: &Case, number: u64, answer: &Answer, out: &mut Vec<u8>) {
        let values = Values {
            size: case.size(),
            from: case.from,
            to: case.to,
            moves: answer.moves,
            count: answer.count.clone(),
            route: answer.route().unwrap_or_default(),
            table: &answer.table,
            details: Details { number, ..Details::of(case) },
        };
        Buffer::append_to(out, |out| self.spell(self.answer_for(&values), &values, None, out));
        out.push(b'\n');
    }

    /// The form that an answer takes.
    #[inline]
    pub fn answer_for(&self, values: &Values<'_>) -> &[Part] {
        match (&self.no_route, &self.one_route) {
            (Some(parts), _) if values.moves.is_none() && !self.output.contains(&Part::Table) => {
                parts
            }
            (_, Some(parts)) if values.count == 1 => parts,
            _ => &self.output,
        }
    }

    /// Appends `parts`. With `steps`, lists of cells are written faster.
    pub fn spell(
        &self,
        parts: &[Part],
        values: &Values<'_>,
        steps: Option<&StepTable>,
        out: &mut Buffer,
    ) {
        let Values { from, to, details, .. } = *values;
        for part in parts {
            match part {
                Part::Text(text) => out.push(text.as_bytes()),
                Part::Mark(byte) => out.push(&[*byte]),
                Part::Case => out.push_number(details.number),
                Part::Moves(plus) => {
                    out.push_number(values.moves.map_or(-1, |it| i64::from(it) + i64::from(*plus)));
                }
                Part::Routes => match values.count.to_u64() {
                    Some(count) => out.push_number(count),
                    None => out.push(values.count.to_string().as_bytes()),
                },
                Part::Number(meaning, plus) => {
                    out.push_number(
                        i128::from(meaning.value(values.size, details)) + i128::from(*plus),
                    );
                }
                Part::From => self.spell_end(from, out),
                Part::To => self.spell_end(to, out),
                Part::FromCoordinate(axis) => self.spell_coordinate(*axis, from, out),
                Part::ToCoordinate(axis) => self.spell_coordinate(*axis, to, out),
                Part::Route => self.spell_cells(values.route, steps, out),
                Part::Blockers => self.spell_cells(details.blockers, steps, out),
                Part::Jumps => self.spell_jumps(values.route, out),
                Part::Table => self.spell_table(values, out),
                Part::IfRoute(parts, _) if values.moves.is_some() => {
                    self.spell(parts, values, steps, out)
                }
                Part::IfRoute(_, text) => out.push(text.as_bytes()),
            }
        }
    }

    fn spell_coordinate(&self, axis: Axis, cell: Cell, out: &mut Buffer) {
        match (self.notation, axis) {
            (Notation::Squares, Axis::X) => out.push(&[b'a' + cell.x as u8]),
            (Notation::Squares, Axis::Y) => out.push_number(cell.y + 1),
            (Notation::Numbers { origin }, _) => out.push_number(axis.of(cell.x, cell.y) + origin),
        }
    }

    /// Appends `cell` as the input has it.
    fn spell_end(&self, cell: Cell, out: &mut Buffer) {
        self.spell_coordinate(Axis::X, cell, out);
        if self.notation != Notation::Squares {
            out.push(b" ");
        }
        self.spell_coordinate(Axis::Y, cell, out);
    }

    pub(super) fn spell_step(&self, parts: &[StepPart], cell: Cell, out: &mut Buffer) {
        for part in parts {
            match part {
                StepPart::Text(text) => out.push(text.as_bytes()),
                StepPart::X => self.spell_coordinate(Axis::X, cell, out),
                StepPart::Y => self.spell_coordinate(Axis::Y, cell, out),
            }
        }
    }

    #[inline(never)]
    fn spell_cells(&self, cells: &[Cell], steps: Option<&StepTable>, out: &mut Buffer) {
        if let Some(steps) = steps {
            // In parts, since the room is several times the text, and a route may be very long.
            for (index, cells) in cells.chunks(1 << 10).enumerate() {
                if index > 0 {
                    out.push(self.join.as_bytes());
                }
                let len = steps.spell(cells, out.room(StepTable::room(cells.len())));
                out.advance(len);
            }
            return;
        }
        for (index, &cell) in cells.iter().enumerate() {
            if index > 0 {
                out.push(self.join.as_bytes());
            }
            self.spell_step(&self.step, cell, out);
        }
    }

    /// A wrong route may have a jump that the piece has not. It is written as `?`.
    #[inline(never)]
    fn spell_jumps(&self, route: &[Cell], out: &mut Buffer) {
        for (index, pair) in route.windows(2).enumerate() {
            if index > 0 && !self.join.is_empty() {
                out.push(self.join.as_bytes());
            }
            out.push(self.jump_names.between(pair[0], pair[1]).unwrap_or("?").as_bytes());
        }
    }

    /// Appends the table's lines, with no line break after the last.
    #[inline(never)]
    fn spell_table(&self, values: &Values<'_>, out: &mut Buffer) {
        // Few distances fill many cells, so each is spelt once. The first is that of no route.
        let rank = |distance: &Option<u32>| distance.map_or(0, |moves| moves as usize + 1);
        let unreached = &Values { moves: None, count: Count::default(), ..*values };
        let mut fields = Buffer::default();
        let mut starts = vec![0];
        for rank in 0..=values.table.iter().map(rank).max().unwrap_or(0) {
            match &self.no_route {
                Some(parts) if rank == 0 => self.spell(parts, unreached, None, &mut fields),
                _ => fields.push_number(rank as i64 - 1),
            }
            let len = fields.len() - starts[rank];
            (len..self.column_width.unwrap_or(len + 1)).for_each(|_| fields.push(b" "));
            starts.push(fields.len());
        }

        // A short field is copied with what follows it, which the next one overwrites.
        const COPY: usize = 16;
        let longest = starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        let fields = fields.padded(COPY);
        for row in values.table.chunks(values.size.height.into()) {
            let room = out.room(row.len() * longest + COPY);
            let mut len = 0;
            for rank in row.iter().map(rank) {
                let (start, end) = (starts[rank], starts[rank + 1]);
                match longest <= COPY {
                    true => room[len..len + COPY].copy_from_slice(&fields[start..start + COPY]),
                    false => room[len..][..end - start].copy_from_slice(&fields[start..end]),
                }
                len += end - start;
            }
            out.advance(len - usize::from(self.column_width.is_none()));
            out.push(b"\n");
        }
        out.retreat(1);
    }
}
