//! A board drawn as a grid: a line for each first coordinate, and a mark for each cell.

use super::keys::Keys;
use super::mistake::Mistake;
use super::placeholder::is_unseen;
use crate::board::Cell;
use crate::input::{Marks, Reader, Stop};
use crate::problem::case::Case;
use crate::problem::statement::GridMarks;

/// What a mark says of its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::problem) enum MarkRole {
    Free,
    Blocker,
    From,
    To,
}

impl MarkRole {
    pub const ALL: [Self; 4] = [Self::Free, Self::Blocker, Self::From, Self::To];
}

/// The most marks that a grid may have. A mark's place among them must fit in a byte.
const MOST_MARKS: usize = 200;

pub(in crate::problem) struct GridTemplate {
    pub marks: Marks,
    /// For each of `marks`, its role and its place among that role's marks.
    roles: Vec<(MarkRole, u8)>,
    /// The marks of free cells, of blockers, of the start and of the end.
    pub by_role: [Vec<char>; 4],
    pub spaced: bool,
}

impl GridTemplate {
    pub(super) fn new(keys: &Keys<'_>) -> Result<Self, Mistake> {
        let mut marks = Vec::new();
        let mut roles = Vec::new();
        let mut by_role = [const { Vec::new() }; 4];
        keys.require("free")?;
        for (role, key) in MarkRole::ALL.into_iter().zip(["free", "blocker", "from", "to"]) {
            let Some(text) = keys.text(key)? else { continue };
            if text.value.is_empty() || marks.len() + text.value.chars().count() > MOST_MARKS {
                let message = format!("`{key}` has no marks, or too many");
                let hint = format!("each character is a mark; a grid may have {MOST_MARKS}");
                return Err(text.mistake(message, hint));
            }
            for (place, mark) in text.value.chars().enumerate() {
                if is_unseen(mark) {
                    let hint = "put nothing between marks; if blanks part them in the input, add \
                                spaced = true";
                    return Err(text.mistake("a blank cannot be a mark", hint));
                }
                if marks.contains(&mark) {
                    let message = format!("the mark `{mark}` is given twice");
                    return Err(text.mistake(message, "a mark has one meaning").at(mark));
                }
                marks.push(mark);
                roles.push((role, place as u8));
                by_role[role as usize].push(mark);
            }
        }
        Ok(Self { marks: Marks::new(marks), roles, by_role, spaced: keys.flag("spaced")? })
    }

    pub fn counts(&self) -> GridMarks {
        let [free, blocker, from, to] = self.by_role.each_ref().map(|marks| marks.len() as u8);
        GridMarks { free, blocker, from, to }
    }

    /// Reads the grid of `case`, whose size is known.
    pub fn read(&self, reader: &mut Reader<'_>, case: &mut Case) -> Result<(), Stop> {
        const ENDS: [(MarkRole, &str); 2] = [(MarkRole::From, "start"), (MarkRole::To, "end")];
        let has_choice = self.by_role.iter().any(|marks| marks.len() > 1);
        let one = |(role, name): (MarkRole, &str)| {
            format!("one {name}, marked `{}`", String::from_iter(&self.by_role[role as usize]))
        };
        let mut ends = [None; 2];
        case.marks.clear();
        case.board.blockers_mut().clear();
        reader.grid(case.size(), &self.marks, |cell, mark, span| {
            let (role, place) = self.roles[mark];
            if has_choice {
                case.marks.push(place);
            }
            let end = match role {
                MarkRole::Free => return Ok(()),
                MarkRole::Blocker => {
                    case.board.blockers_mut().push(cell);
                    return Ok(());
                }
                MarkRole::From => 0,
                MarkRole::To => 1,
            };
            if ends[end].replace(cell).is_some() {
                let message = format!("the grid has a second {}", ENDS[end].1);
                return Err(Stop::invalid(span, message, one(ENDS[end])));
            }
            Ok(())
        })?;
        for (found, (role, name)) in ends.into_iter().zip(ENDS) {
            if found.is_none() && !self.by_role[role as usize].is_empty() {
                return Err(reader.reject(format!("the grid has no {name}"), one((role, name))));
            }
        }
        case.from = ends[0].unwrap_or(case.from);
        case.to = ends[1].unwrap_or(case.to);
        Ok(())
    }

    /// Appends the grid's lines.
    pub fn write(&self, case: &Case, out: &mut Vec<u8>) {
        let size = case.size();
        let mut roles = vec![MarkRole::Free; size.area()];
        let mut draw = |cell: Cell, role: MarkRole| {
            if !self.by_role[role as usize].is_empty() {
                roles[size.index(cell)] = role;
            }
        };
        case.blockers().iter().for_each(|&blocker| draw(blocker, MarkRole::Blocker));
        draw(case.to, MarkRole::To);
        draw(case.from, MarkRole::From);

        let mut places = case.marks.iter().copied();
        for row in roles.chunks(size.height.into()) {
            for (column, &role) in row.iter().enumerate() {
                if self.spaced && column > 0 {
                    out.push(b' ');
                }
                let marks = &self.by_role[role as usize];
                let mark = marks[places.next().map_or(0, |place| usize::from(place) % marks.len())];
                match u8::try_from(mark) {
                    Ok(byte @ ..0x80) => out.push(byte),
                    _ => out.extend_from_slice(mark.encode_utf8(&mut [0; 4]).as_bytes()),
                }
            }
            out.push(b'\n');
        }
    }
}
