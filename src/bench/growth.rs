//! Results for several sizes as a line chart in SVG: a line a program, of its time by its cases.
//!
//! Both axes are logarithmic. So a time that grows with the input is a straight line, and a
//! program's start shows as a flat part on the left.

use std::fmt::{self, Display, Formatter};

use super::entrant::{Label, Role};
use super::results::{Results, short};
use super::svg::{self, HEAD, LINE, MARGIN};

const LEFT: f64 = MARGIN + 56.0;
const TOP: f64 = HEAD + LINE;
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 340.0;
/// Where the key starts, and the length of a line in it.
const KEY: f64 = LEFT + WIDTH + 30.0;
const KEY_LINE: f64 = 28.0;

const COLOURS: [&str; 7] =
    ["#0969da", "#1a7f37", "#8250df", "#e16f24", "#cf222e", "#1b7c83", "#9a6700"];

/// The results for each size, of which there is one at least.
pub(crate) struct GrowthChart<'a>(pub &'a [Results]);

/// A program, and its cases and seconds at each size.
type Series<'a> = (&'a Label, Vec<(f64, f64)>);

/// An axis from one power of ten to another.
struct Axis {
    low: i32,
    high: i32,
}

impl Display for GrowthChart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let series = self.series();
        let points = || series.iter().flat_map(|(_, points)| points);
        let cases = Axis::round(points().map(|point| point.0));
        let seconds = Axis::round(points().map(|point| point.1));
        let x = |value| LEFT + WIDTH * cases.share(value);
        let y = |value| TOP + HEIGHT * (1.0 - seconds.share(value));

        let names = svg::widest(series.iter().map(|(label, _)| label.shown()));
        let height = (HEIGHT + 2.0 * LINE).max(LINE * series.len() as f64);
        let size = (KEY + KEY_LINE + 8.0 + names + MARGIN, TOP + height + MARGIN);
        svg::open(f, size, &format!("{}: time by size", self.0[0].problem()), &self.0[0])?;
        let bottom = TOP + HEIGHT;
        let grid = r##"stroke="#d0d7de""##;
        for tick in cases.ticks() {
            line(f, &[(x(tick), TOP), (x(tick), bottom)], grid)?;
            svg::text(f, (x(tick), bottom + 18.0), "faint middle", &short(tick, ""))?;
        }
        svg::text(f, (LEFT + WIDTH / 2.0, bottom + 40.0), "faint middle", "cases")?;
        for tick in seconds.ticks() {
            line(f, &[(LEFT, y(tick)), (LEFT + WIDTH, y(tick))], grid)?;
            let time = if tick < 1.0 { format!("{} ms", tick * 1e3) } else { format!("{tick} s") };
            svg::text(f, (LEFT - 8.0, y(tick) + 4.0), "faint end", &time)?;
        }

        for (index, (label, points)) in series.iter().enumerate() {
            let is_baseline = label.role == Role::Baseline;
            let colour = if is_baseline { "#8c959f" } else { COLOURS[index % COLOURS.len()] };
            // When the colours come round again, the dashes tell the lines apart.
            let gap = 3 * (index / COLOURS.len());
            let stroke =
                format!(r#"stroke="{colour}" stroke-width="2" stroke-dasharray="6 {gap}""#);
            let points: Vec<_> = points.iter().map(|point| (x(point.0), y(point.1))).collect();
            line(f, &points, &stroke)?;
            for (x, y) in points {
                writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)?;
            }
            let row = TOP + 6.0 + LINE * index as f64;
            line(f, &[(KEY, row), (KEY + KEY_LINE, row)], &stroke)?;
            svg::text(f, (KEY + KEY_LINE + 8.0, row + 4.0), "name", &svg::cut(label.shown()))?;
        }
        writeln!(f, "</svg>")
    }
}

impl GrowthChart<'_> {
    /// Slowest first at the largest size, which is the order of the lines' ends from the top.
    fn series(&self) -> Vec<Series<'_>> {
        let mut series: Vec<Series<'_>> = Vec::new();
        for row in self.0.iter().rev().flat_map(|results| results.bulk.iter().rev()) {
            let point = (row.cases as f64, row.seconds);
            match series.iter_mut().find(|(label, _)| **label == row.label) {
                Some((_, points)) => points.push(point),
                None => series.push((&row.label, vec![point])),
            }
        }
        series
    }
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

fn line(f: &mut Formatter<'_>, points: &[(f64, f64)], stroke: &str) -> fmt::Result {
    let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    writeln!(f, r#"<polyline points="{}" fill="none" {stroke}/>"#, points.join(" "))
}
