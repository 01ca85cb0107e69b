//! A fragment that is a route with fixed text round it, such as `"[{route}]"`.

use super::fragment::Fragments;
use crate::board::Cell;
use crate::problem::described::{AnswerTemplate, Part, StepTable};

/// What is copied of the text on either side, whatever its length.
const COPY: usize = 16;

pub(super) struct RouteText {
    /// Which fragment it is.
    pub fragment: usize,
    /// The text before the route and that after it, each with its length.
    sides: [([u8; COPY], u8); 2],
}

impl RouteText {
    /// That of `template`, if every case that has a listed route is answered with one.
    pub fn new(template: &AnswerTemplate, fragments: &Fragments) -> Option<Self> {
        let with_route = match &template.one_route {
            _ if fragments.are_settled_by_ends => return None,
            Some(_) if template.output.iter().any(Part::is_route) => return None,
            Some(parts) => parts,
            None => &template.output,
        };
        fragments.all.iter().enumerate().find_map(|(index, fragment)| {
            let parts = fragment.parts.clone().map_or(&with_route[..], |range| &with_route[range]);
            let parts = parts.iter().flat_map(|part| match part {
                Part::IfRoute(parts, _) => parts,
                _ => std::slice::from_ref(part),
            });
            let mut sides = vec![Vec::new()];
            for part in parts {
                match part {
                    Part::Route => sides.push(Vec::new()),
                    Part::Text(text) => sides.last_mut()?.extend(text.bytes()),
                    Part::Mark(mark) => sides.last_mut()?.push(*mark),
                    _ => return None,
                }
            }
            let [before, after] = <[_; 2]>::try_from(sides).ok()?.map(|text| {
                let mut padded = [0; COPY];
                padded.get_mut(..text.len())?.copy_from_slice(&text);
                Some((padded, text.len() as u8))
            });
            Some(Self { fragment: index, sides: [before?, after?] })
        })
    }

    /// Writes the text of `route` to the start of `room`, and says how long it is, unless there may
    /// be too little room.
    #[inline(always)]
    pub fn spell(&self, steps: &StepTable, route: &[Cell], room: &mut [u8]) -> Option<usize> {
        let room = room.get_mut(..2 * COPY + StepTable::room(route.len()))?;
        let [(before, before_len), (after, after_len)] = &self.sides;
        room[..COPY].copy_from_slice(before);
        let start = usize::from(*before_len);
        let end = start + steps.spell(route, &mut room[start..]);
        room[end..][..COPY].copy_from_slice(after);
        Some(end + usize::from(*after_len))
    }
}
