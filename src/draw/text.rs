//! A scene as ASCII. Colour only repeats what the characters say.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::Scene;
use super::scene::Blocker;
use crate::board::Cell;
use crate::text::plural;

/// The most columns and rows that are drawn.
const WINDOW: (u16, u16) = (32, 64);
/// The most routes, and the most barred jumps, that are listed.
const LISTED: usize = 10;
/// The most cells that the listed routes have between them.
const STEPS: usize = 100;

const FAINT: Style = Style::new().dimmed();
const END: Style = AnsiColor::Green.on_default().bold();
const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const BLOCKER: Style = AnsiColor::Yellow.on_default();
const LEG: Style = AnsiColor::Red.on_default().bold();

/// The board, a key to it, and the jumps that were barred.
pub(crate) fn board(scene: &Scene) -> impl Display {
    fmt::from_fn(move |f| {
        let (width, height) = scene.view.extent(scene.size);
        let place = |cell| scene.view.place(scene.size, cell);
        let (from, to) = (place(scene.from), place(scene.to.unwrap_or(scene.from)));
        let columns = window(from.0, to.0, WINDOW.0, width);
        let rows = window(from.1, to.1, WINDOW.1, height);
        cells(f, scene, &columns, &rows)?;
        if (columns.len(), rows.len()) != (width.into(), height.into()) {
            let size = scene.size;
            writeln!(f, "This is a part of the {size} board; --svg draws all of it.")?;
        }
        key(f, scene)?;
        barred(f, scene)
    })
}

/// For each scene, the [`board`], the answer and the first routes.
pub(crate) fn story(scenes: &[Scene]) -> String {
    let tell = |scene| format!("{}\n{}\n{}", board(scene), scene.caption(), routes(scene));
    Vec::from_iter(scenes.iter().map(tell)).join("\n")
}

/// At most `most` of `all` places: round both ends if they fit, or else from the start onward.
fn window(from: u16, to: u16, most: u16, all: u16) -> Range<u16> {
    let reach = most - 1;
    let toward = to.clamp(from.saturating_sub(reach), from + reach);
    let start = (from + toward).saturating_sub(reach) / 2;
    let start = start.max(from.max(toward).saturating_sub(reach)).min(all.saturating_sub(most));
    start..all.min(start + most)
}

fn cells(
    f: &mut Formatter<'_>,
    scene: &Scene,
    columns: &Range<u16>,
    rows: &Range<u16>,
) -> fmt::Result {
    let Scene { view, size, .. } = *scene;
    let line = |row| columns.clone().map(move |column| sign(scene, view.cell(size, column, row)));
    let lines = Vec::from_iter(rows.clone().map(|row| Vec::from_iter(line(row))));
    let (heads, labels) =
        (view.column_labels(columns.clone()), view.row_labels(size, rows.clone()));
    let texts = lines.iter().flatten().map(|(text, _)| text.len());
    let width = texts.fold(4, usize::max);
    let margin = labels.iter().map(String::len).fold(3, usize::max);

    // The first head is the longest, and has the margin to spread into.
    let rest = String::from_iter(heads[1..].iter().map(|head| format!("{head:>width$}")));
    writeln!(f, "{FAINT}{:>1$}{rest}{FAINT:#}", heads[0], margin + width)?;
    for (label, line) in labels.iter().zip(&lines) {
        write!(f, "{FAINT}{label:>margin$}{FAINT:#} ")?;
        for (left, (text, style)) in (0..line.len()).rev().zip(line) {
            let text = format!("{text:>width$}");
            write!(f, "{style}{}{style:#}", if left == 0 { text.trim_end() } else { &text })?;
        }
        writeln!(f)?;
    }
    Ok(())
}

/// What is written in a cell, between brackets or between blanks.
fn sign(scene: &Scene, cell: Cell) -> (String, Style) {
    let blocker = scene.blocker(cell);
    let letter = scene.letter(cell);
    let mark = blocker.map(|blocker| if blocker == Blocker::OnLeg { "x" } else { "#" });
    let label = letter.map(str::to_owned).or_else(|| Some(scene.distance(cell)?.to_string()));
    let text = match (mark, label) {
        (None, None) => ".".to_owned(),
        (mark, label) => mark.unwrap_or_default().to_owned() + &label.unwrap_or_default(),
    };
    match blocker {
        _ if letter.is_some() => (format!("[{text}]"), END),
        _ if scene.routes.pass(cell) => (format!("[{text}]"), ROUTE),
        Some(Blocker::OnLeg) => (format!(" {text} "), LEG),
        Some(Blocker::Plain) => (format!(" {text} "), BLOCKER),
        None => (format!(" {text} "), Style::new()),
    }
}

/// What the signs mean, of those that the board has.
fn key(f: &mut Formatter<'_>, scene: &Scene) -> fmt::Result {
    let is_cut_off = |cell| scene.distance(cell).is_none() && scene.blocker(cell).is_none();
    let signs = [
        (true, END, "[S]", "start"),
        (scene.to.is_some(), END, "[E]", "end"),
        (true, Style::new(), "n", "moves from the start"),
        (scene.routes.moves() > Some(1), ROUTE, "[n]", "on a shortest route"),
        (scene.has(Blocker::Plain), BLOCKER, "#", "blocker"),
        (scene.has(Blocker::OnLeg), LEG, "x", "blocker that barred a jump"),
        (scene.size.cells().any(is_cut_off), Style::new(), ".", "out of reach"),
    ];
    let shown = signs.iter().filter(|sign| sign.0);
    let shown = Vec::from_iter(shown.map(|(_, on, sign, what)| format!("{on}{sign}{on:#} {what}")));
    writeln!(f)?;
    shown.chunks(4).try_for_each(|line| writeln!(f, "{}", line.join("   ")))
}

fn barred(f: &mut Formatter<'_>, scene: &Scene) -> fmt::Result {
    for jump in scene.barred.iter().take(LISTED) {
        let route = scene.view.route(&[jump.from, jump.to]);
        let leg = scene.view.name(jump.leg);
        let cost = if jump.costly { ", which costs a route" } else { "" };
        writeln!(f, "  {LEG}x{LEG:#} {leg} bars {route}{cost}")?;
    }
    match scene.barred.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => writeln!(f, "  and {}", plural(more, "more barred jump")),
    }
}

fn routes(scene: &Scene) -> impl Display {
    fmt::from_fn(move |f| {
        let route = |cells: &[Cell]| scene.view.route(cells);
        for (place, cells) in scene.routes.paths().enumerate().filter(|_| scene.to.is_some()) {
            if place == (STEPS / cells.len()).clamp(1, LISTED) {
                return writeln!(f, "  and more");
            }
            if cells.len() > STEPS {
                let (head, tail) = (&cells[..3], &cells[cells.len() - 3..]);
                writeln!(f, "  {}-...-{}", route(head), route(tail))?;
            } else {
                writeln!(f, "  {}", route(&cells))?;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::window;

    #[test]
    fn a_window_has_the_start_and_has_the_end_if_it_can() {
        for (all, from, to) in (1..30).flat_map(|n| (0..n * n).map(move |i| (n, i / n, i % n))) {
            let window = window(from, to, 8, all);
            assert!(window.len() == usize::from(all.min(8)) && window.end <= all);
            assert!(window.contains(&from), "{from} {to} {all}");
            assert_eq!(window.contains(&to), from.abs_diff(to) < 8, "{from} {to} {all}");
        }
    }
}
