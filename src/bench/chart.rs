//! The results as a chart in SVG. A thin line shows each spread, from the best round to the median.

use unicode_width::UnicodeWidthStr;

use super::entrant::{Label, Role};
use super::results::{Results, Row, figure, short, verdict_name};
use crate::draw::Canvas;

const MARGIN: f64 = 20.0;
/// The height of a line of text.
const LINE: f64 = 26.0;
/// The room for the title and the machine.
const HEAD: f64 = 2.0 * LINE;
/// The width of a character in a name, which is set in a monospaced font.
const CHARACTER: f64 = 7.3;
const LONGEST_NAME: usize = 40;

const BASELINE: &str = "#8c959f";
/// The bars of canter and of peers have the first two.
const COLOURS: [&str; 7] =
    ["#0969da", "#e16f24", "#1a7f37", "#8250df", "#cf222e", "#1b7c83", "#9a6700"];
const SPREAD: (&str, &str) = ("#1f2933", r#"stroke-width="2" class="spread""#);

/// The chart of the results for each size, of which there is one at least.
pub(crate) fn chart(sizes: &[Results]) -> String {
    if let [results] = sizes { bars(results) } else { growth(sizes) }
}

/// A bar for each program, as long as its cases a second.
fn bars(results: &Results) -> String {
    const LONGEST_BAR: f64 = 380.0;
    /// The room for the figures beside the longest bar, and for the first of them.
    const FIGURES: f64 = 380.0;
    const SPEED: f64 = 50.0;
    let Results { one_case_a_run, failed, .. } = results;
    let bulk = results.shown();
    let singly = Vec::from_iter(one_case_a_run);
    let labels = bulk.iter().chain(&singly).map(|row| &row.label);
    let axis = MARGIN + widest(labels.chain(failed.iter().map(|it| &it.label))) + 10.0;
    let parts = [bulk.len(), singly.len(), failed.len()];
    let lines: usize = parts.iter().filter(|&&rows| rows > 0).map(|rows| rows + 1).sum();
    let size = (axis + LONGEST_BAR + FIGURES, HEAD + LINE * lines as f64 + MARGIN);

    titled(size, &results.title(), results, |canvas| {
        let mut y = HEAD;
        // Starts the next line with a name, which ends at the axis, and a text after the axis.
        let mut line = |canvas: &mut Canvas, name: &str, text: &str| {
            y += LINE;
            canvas.text((axis - 10.0, y), "name end", &cut(name));
            canvas.text((axis, y), "faint", text);
            y
        };
        for (heading, rows, all) in [
            ("cases a second, and the ratio to the queue BFS", &bulk, results.cases),
            ("one case a run, on a scale of its own", &singly, 0),
        ] {
            let Some(fastest) = rows.first() else { continue };
            line(canvas, "", heading);
            for row in rows {
                let y = line(canvas, row.label.shown(), "");
                let length =
                    (LONGEST_BAR * row.cases_per_second / fastest.cases_per_second).max(1.0);
                let colour = match row.label.role {
                    Role::Baseline => BASELINE,
                    Role::Canter => COLOURS[0],
                    Role::Peer => COLOURS[1],
                };
                canvas.rect((axis, y - 9.5), (length, 19.0), 0.0, colour);
                let median = row.spread.map(|spread| axis + length / (1.0 + spread));
                canvas.lines(median.map(|x| [(x, y), (axis + length, y)]), SPREAD.0, SPREAD.1);
                let x = axis + length + 8.0;
                canvas.text((x, y), "", &short(row.cases_per_second, ""));
                canvas.text((x + SPEED, y), "faint", &aside(row, all));
            }
        }
        if !failed.is_empty() {
            line(canvas, "", "not ranked");
        }
        failed.iter().for_each(|it| _ = line(canvas, it.label.shown(), verdict_name(it.verdict)));
    })
}

/// The figures of `row` after its speed. If it read fewer than `all` cases, it says so.
fn aside(row: &Row, all: u64) -> String {
    let parts = [
        row.ratio.map(|ratio| figure(ratio) + "×"),
        row.spread.map(|spread| format!("spread {:.1}%", spread * 100.0)),
        (row.cases < all).then(|| format!("on the first {} cases", row.cases)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// A line for each program, of its time by its cases. Both axes are logarithmic. So a time that
/// grows with the input is a straight line, and a program's start shows as a flat part on the left.
fn growth(sizes: &[Results]) -> String {
    const LEFT: f64 = MARGIN + 56.0;
    const TOP: f64 = HEAD + LINE;
    const WIDTH: f64 = 480.0;
    const HEIGHT: f64 = 340.0;
    /// Where the key starts, and where the names in it do.
    const KEY: f64 = LEFT + WIDTH + 30.0;
    const NAMES: f64 = KEY + 36.0;
    // Slowest first at the largest size, which is the order of the lines' ends from the top.
    let mut programs: Vec<Vec<&Row>> = Vec::new();
    for row in sizes.iter().flat_map(Results::shown).rev() {
        match programs.iter_mut().find(|rows| rows[0].label == row.label) {
            Some(rows) => rows.push(row),
            None => programs.push(vec![row]),
        }
    }
    let median = |row: &Row| row.seconds * (1.0 + row.spread.unwrap_or(0.0));
    let rows = programs.iter().flatten();
    let cases = Axis::round(rows.clone().map(|row| row.cases as f64));
    let seconds = Axis::round(rows.flat_map(|row| [row.seconds, median(row)]));
    let x = |value| LEFT + WIDTH * cases.share(value);
    let y = |value| TOP + HEIGHT * (1.0 - seconds.share(value));
    let width = NAMES + widest(programs.iter().map(|rows| &rows[0].label)) + MARGIN;
    let height = TOP + (HEIGHT + 2.0 * LINE).max(LINE * programs.len() as f64) + MARGIN;

    titled((width, height), &format!("{}: time by size", sizes[0].problem()), &sizes[0], |canvas| {
        let bottom = TOP + HEIGHT;
        let upright = cases.ticks().map(|tick| [(x(tick), TOP), (x(tick), bottom)]);
        let level = seconds.ticks().map(|tick| [(LEFT, y(tick)), (LEFT + WIDTH, y(tick))]);
        canvas.lines(upright.chain(level), "#d0d7de", "");
        for tick in cases.ticks() {
            canvas.text((x(tick), bottom + 14.0), "faint middle", &short(tick, ""));
        }
        canvas.text((LEFT + WIDTH / 2.0, bottom + 36.0), "faint middle", "cases");
        for tick in seconds.ticks() {
            let time = if tick < 1.0 { format!("{} ms", tick * 1e3) } else { format!("{tick} s") };
            canvas.text((LEFT - 8.0, y(tick)), "faint end", &time);
        }
        for (index, rows) in programs.iter().enumerate() {
            let is_baseline = rows[0].label.role == Role::Baseline;
            let colour = if is_baseline { BASELINE } else { COLOURS[index % COLOURS.len()] };
            // When the colours come round again, the dashes tell the lines apart.
            let style =
                format!(r#"stroke-width="2" stroke-dasharray="6 {}""#, 3 * (index / COLOURS.len()));
            let best = |row: &Row| (x(row.cases as f64), y(row.seconds));
            let key = TOP + 6.0 + LINE * index as f64;
            let steps = rows.windows(2).map(|pair| [best(pair[0]), best(pair[1])]);
            canvas.lines(steps.chain([[(KEY, key), (NAMES - 8.0, key)]]), colour, &style);
            let spreads = rows.iter().map(|row| [best(row), (best(row).0, y(median(row)))]);
            canvas.lines(spreads, SPREAD.0, SPREAD.1);
            rows.iter().for_each(|row| canvas.disc(best(row), 3.5, colour));
            canvas.text((NAMES, key), "name", &cut(rows[0].label.shown()));
        }
    })
}

/// An axis from one power of ten to another.
struct Axis {
    low: i32,
    high: i32,
}

impl Axis {
    /// The shortest axis that holds `values`.
    fn round(values: impl Iterator<Item = f64> + Clone) -> Self {
        let low = values.clone().map(|value| value.log10().floor() as i32).min().unwrap_or(0);
        let high = values.map(|value| value.log10().ceil() as i32).max().unwrap_or(0);
        Self { low, high: high.max(low + 1) }
    }

    /// How far along `value` is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value.log10() - f64::from(self.low)) / f64::from(self.high - self.low)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low..=self.high).map(|power| 10_f64.powi(power))
    }
}

/// What `draw` makes, under a `title` and a line about the machine of `results`.
fn titled(
    size: (f64, f64),
    title: &str,
    results: &Results,
    draw: impl FnOnce(&mut Canvas),
) -> String {
    Canvas::picture(size, title, |canvas| {
        canvas.text((MARGIN, LINE), "title", title);
        canvas.text((MARGIN, LINE + MARGIN), "faint", &results.machine());
        draw(canvas);
    })
}

/// `name`, without its middle if it is long: commands tend to differ at their ends.
fn cut(name: &str) -> String {
    let characters: Vec<_> = name.chars().collect();
    if characters.len() <= LONGEST_NAME {
        return name.to_owned();
    }
    let start = &characters[..LONGEST_NAME / 3];
    let end = &characters[characters.len() - LONGEST_NAME * 2 / 3..];
    start.iter().chain(&['…']).chain(end).collect()
}

/// The room that the name of any of `labels` needs, once it is [`cut`].
fn widest<'a>(labels: impl Iterator<Item = &'a Label>) -> f64 {
    labels.map(|label| cut(label.shown()).width()).max().unwrap_or(0) as f64 * CHARACTER
}
