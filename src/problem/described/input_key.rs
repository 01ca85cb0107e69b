//! From the `input` key of a problem file to the template of a case.

use std::ops::RangeInclusive;

use super::amount::{Amount, is_name};
use super::case_template::{CaseTemplate, Item};
use super::grid::GridTemplate;
use super::keys::Keys;
use super::limits::Limits;
use super::mistake::{Mistake, Placed};
use super::number::Meaning;
use super::placeholder::{self, Segment};
use super::unsayable::SEVERAL_ENDS;
use crate::board::Size;
use crate::input::Reader;

/// The characters that part words, in any input.
const GAPS: &str = " \t\n,;()[]{}";

const PLACEHOLDERS: &str =
    "`input` may have {NAME}, {from}, {to}, {blockers*NAME}, {blockers*NAME inline} and {grid}";

/// The template, and how many blockers it may list. `grid` is the file's `[grid]`.
pub(super) fn parse_input(
    keys: &Keys<'_>,
    mut grid: Option<GridTemplate>,
    limits: &mut Limits<'_>,
) -> Result<(CaseTemplate, RangeInclusive<usize>), Mistake> {
    let input = keys.require("input")?.text()?;
    // Blanks at the ends of a line are the file's indentation, not the case's.
    let lines = input.value.trim_end_matches([' ', '\t']).lines();
    let text: String = lines.flat_map(|line| [line.trim_ascii(), "\n"]).collect();
    let input = &Placed { value: text.as_str(), span: input.span.clone() };
    let segments = placeholder::split(input)?;
    let names = Vec::from_iter(segments.iter().filter_map(|segment| match segment {
        Segment::Placeholder(name) => Some(*name),
        Segment::Text(_) => None,
    }));
    let blockers = listed_blockers(input, &names, limits)?;

    let mut items = Vec::new();
    let mut has_late_size = false;
    // Does the last item write the line break that follows it in the template?
    let mut owns_break = false;
    for (index, segment) in segments.iter().enumerate() {
        let name = match segment {
            Segment::Text(text) => {
                let rest = text.split_once('\n').filter(|_| owns_break);
                push_text(input, rest.map_or(text, |(_, rest)| rest), &mut items)?;
                continue;
            }
            Segment::Placeholder(name) => *name,
        };
        let mistake = |message, hint: &str| placeholder::mistake(input, name, message, hint);
        if names.iter().filter(|other| other.trim() == name.trim()).count() > 1 {
            return Err(match name.trim() {
                "from" | "to" => {
                    Mistake::unsayable(input.span.clone(), SEVERAL_ENDS).at(format!("{{{name}}}"))
                }
                _ => mistake("is given twice", "a case gives each thing once"),
            });
        }
        let item = match (name.trim(), parse_blockers(name)) {
            ("from", _) => Item::From,
            ("to", _) => Item::To,
            ("grid", _) => Item::Grid(Box::new(grid.take().ok_or_else(|| {
                mistake("has no marks", r##"add [grid], with free = "." and blocker = "#""##)
            })?)),
            ("blockers", _) => return Err(mistake("does not say how many", PLACEHOLDERS)),
            (_, Some((_, inline))) => Item::Blockers { inline },
            (name, None) if is_name(name) => Item::Number(limits.read(input, name)?),
            _ => return Err(mistake("is not known", PLACEHOLDERS)),
        };

        let before =
            text_of(segments[..index].last()).unwrap_or(if index == 0 { "\n" } else { "?" });
        let after = text_of(segments.get(index + 1)).unwrap_or("?");
        if !before.ends_with(is_gap) || !after.starts_with(is_gap) {
            return Err(mistake("touches its neighbour", "put a blank or a comma between them"));
        }
        owns_break = matches!(item, Item::Grid(_) | Item::Blockers { inline: false });
        if owns_break && !(before.ends_with('\n') && after.starts_with('\n')) {
            let hint = "move it to a line of its own; {blockers*NAME inline} may share one";
            return Err(mistake("takes whole lines", hint));
        }
        if let Item::Number(number) = &item
            && matches!(number.meaning, Meaning::Width | Meaning::Height | Meaning::Side)
        {
            if items.iter().any(|item| matches!(item, Item::Grid(_))) {
                return Err(mistake("comes after {grid}", "a grid's size must come before it"));
            }
            let has_cell =
                |item: &Item| matches!(item, Item::From | Item::To | Item::Blockers { .. });
            has_late_size |= items.iter().any(has_cell);
        }
        items.push(item);
    }
    if names.is_empty() {
        return Err(input.mistake("`input` reads nothing", PLACEHOLDERS));
    }
    if grid.is_some() {
        let hint = "add it there, or remove [grid]";
        return Err(keys.require("grid")?.mistake("`input` has no {grid}", hint));
    }
    if let Some(mark) = mark_before_grid(&items) {
        let message = format!("`{mark}` is a mark, so here it would start the grid");
        return Err(input.mistake(message, "remove it, or choose another mark").at(mark));
    }
    let blame = match names.iter().find_map(|name| parse_blockers(name)) {
        Some((Amount::Named(count, _), _)) => {
            format!("{count} of the case before may not be its number of blockers").leak()
        }
        _ => "",
    };
    Ok((CaseTemplate { items, has_late_size, blame }, blockers))
}

/// How many blockers the placeholders `names` may list. The name that counts them gets its meaning.
fn listed_blockers(
    input: &Placed<&str>,
    names: &[&str],
    limits: &mut Limits<'_>,
) -> Result<RangeInclusive<usize>, Mistake> {
    let mut listed = None;
    for (index, name) in names.iter().enumerate() {
        let Some((count, _)) = parse_blockers(name) else { continue };
        let mistake = |message, hint: String| placeholder::mistake(input, name, message, hint);
        if listed.is_some() || names.iter().any(|name| name.trim() == "grid") {
            let hint = "a case has one list of blockers, or a grid".to_owned();
            return Err(mistake("gives the blockers a second time", hint));
        }
        if let Amount::Named(count, _) = count
            && !names[..index].iter().any(|name| name.trim() == count)
        {
            return Err(mistake("has no count before it", format!("put {{{count}}} above it")));
        }
        let range =
            limits.range(input, count, 0..=Size::MAX.area() as u64, "a number of blockers")?;
        limits.give_meaning(input, count, Meaning::Blockers)?;
        listed = Some(*range.start() as usize..=*range.end() as usize);
    }
    Ok(listed.unwrap_or(0..=0))
}

/// The count in `blockers*m`, and whether `inline` follows it.
fn parse_blockers(placeholder: &str) -> Option<(Amount<'_>, bool)> {
    let rest = placeholder.trim().strip_prefix("blockers")?.trim_start().strip_prefix('*')?;
    let (count, inline) = match Vec::from_iter(rest.split_whitespace())[..] {
        [count] => (count, false),
        [count, "inline"] => (count, true),
        _ => return None,
    };
    let named = is_name(count).then_some(Amount::Named(count, 0));
    Some((named.or(count.parse().ok().map(Amount::Fixed))?, inline))
}

/// Adds the gaps and the words of `text`.
fn push_text(input: &Placed<&str>, mut text: &str, items: &mut Vec<Item>) -> Result<(), Mistake> {
    while !text.is_empty() {
        let starts_with_gap = text.starts_with(is_gap);
        let end = text.find(|c| is_gap(c) != starts_with_gap).unwrap_or(text.len());
        let (run, rest) = text.split_at(end);
        if run.contains(|c: char| c == '#' || c.is_whitespace() && !is_gap(c)) {
            let hint = "between the quotes, `#` starts no comment, and a blank must be ASCII";
            return Err(input.mistake(format!("`{run}` cannot be part of a case"), hint).at(run));
        }
        if !starts_with_gap && !reads_back(run) {
            let hint = "a reader takes it for a blank, a comment, or other words; type it in ASCII";
            return Err(input.mistake(format!("`{run}` cannot be a word of a case"), hint).at(run));
        }
        items.push(if starts_with_gap { Item::Gap(run.into()) } else { Item::Word(run.into()) });
        text = rest;
    }
    Ok(())
}

/// A comma or a bracket that is one of the grid's marks, and has no word between it and the grid.
fn mark_before_grid(items: &[Item]) -> Option<char> {
    let (at, marks) = items.iter().enumerate().find_map(|(at, item)| match item {
        Item::Grid(grid) => Some((at, grid.by_role.concat())),
        _ => None,
    })?;
    // Before the first item comes the last of the case before.
    let before = items[..at].iter().rev().chain(items.iter().rev());
    let gaps = before.map_while(|item| if let Item::Gap(gap) = item { Some(gap) } else { None });
    gaps.flat_map(|gap| gap.chars()).find(|character| marks.contains(character))
}

/// Does the reader find `word`, and no more and no less, in its own text?
fn reads_back(word: &str) -> bool {
    let mut reader = Reader::new(word.as_bytes(), 0, true);
    reader.word(word).is_ok() && reader.at() == word.len()
}

fn is_gap(character: char) -> bool {
    GAPS.contains(character)
}

fn text_of<'a>(segment: Option<&'a Segment<'_>>) -> Option<&'a str> {
    match segment? {
        Segment::Text(text) => Some(text),
        Segment::Placeholder(_) => None,
    }
}
