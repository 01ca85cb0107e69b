//! The results as a bar chart in SVG: a bar a program, as long as its cases a second.

use std::fmt::{self, Display, Formatter};

use super::entrant::Role;
use super::results::{Failed, Results, Row, figure, short};
use super::svg::{self, HEAD, LINE, MARGIN};

const LONGEST_BAR: f64 = 380.0;
/// The room for the figures beside the longest bar, and for the first of them.
const FIGURES: f64 = 290.0;
const SPEED: f64 = 50.0;

pub(crate) struct BarChart<'a>(pub &'a Results);

/// Draws line by line, from the top.
struct Pen<'a, 'b> {
    f: &'a mut Formatter<'b>,
    /// Where the bars start.
    axis: f64,
    /// Where the text of the current line stands.
    y: f64,
}

impl Display for BarChart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Results { bulk, one_case_a_run, failed, cases, .. } = self.0;
        let labels = bulk.iter().chain(one_case_a_run).map(|row| &row.label);
        let labels = labels.chain(failed.iter().map(|failed| &failed.label));
        let axis = (MARGIN + svg::widest(labels.map(|label| label.shown())) + 10.0).round();
        let parts = [bulk.len(), one_case_a_run.len(), failed.len()];
        let lines: usize = parts.iter().filter(|&&rows| rows > 0).map(|rows| rows + 1).sum();
        let size = (axis + LONGEST_BAR + FIGURES, HEAD + LINE * lines as f64 + MARGIN);

        svg::open(f, size, &self.0.title(), self.0)?;
        let mut pen = Pen { f, axis, y: HEAD };
        pen.bars("cases a second, and the ratio to the queue BFS", bulk, Some(*cases))?;
        pen.bars("one case a run, on a scale of its own", one_case_a_run, None)?;
        pen.verdicts(failed)?;
        writeln!(f, "</svg>")
    }
}

impl Pen<'_, '_> {
    /// `rows` are fastest first. One that read fewer than `all` cases says so.
    fn bars(&mut self, heading: &str, rows: &[Row], all: Option<u64>) -> fmt::Result {
        let Some(fastest) = rows.first() else { return Ok(()) };
        self.heading(heading)?;
        for row in rows {
            let length = (LONGEST_BAR * row.cases_per_second / fastest.cases_per_second).max(1.0);
            let colour = match row.label.role {
                Role::Baseline => "#8c959f",
                Role::Canter => "#0969da",
                Role::Peer => "#e16f24",
            };
            self.name(row.label.shown())?;
            let corner = format!(r#"x="{}" y="{}""#, self.axis, self.y - 14.0);
            writeln!(
                self.f,
                r#"<rect {corner} width="{length:.1}" height="19" fill="{colour}"/>"#
            )?;
            let mut aside = row.ratio.map(|ratio| figure(ratio) + "×").unwrap_or_default();
            if all.is_some_and(|all| row.cases < all) {
                aside += &format!(", on the first {} cases", row.cases);
            }
            let x = self.axis + length + 8.0;
            svg::text(self.f, (x, self.y), "figures", &short(row.cases_per_second, ""))?;
            svg::text(self.f, (x + SPEED, self.y), "faint", &aside)?;
        }
        Ok(())
    }

    fn verdicts(&mut self, failed: &[Failed]) -> fmt::Result {
        if !failed.is_empty() {
            self.heading("not ranked")?;
        }
        failed.iter().try_for_each(|it| {
            self.name(it.label.shown())?;
            svg::text(self.f, (self.axis, self.y), "failed", it.verdict_name())
        })
    }

    fn heading(&mut self, heading: &str) -> fmt::Result {
        self.y += LINE;
        svg::text(self.f, (self.axis, self.y), "faint", heading)
    }

    /// Starts a program's line.
    fn name(&mut self, name: &str) -> fmt::Result {
        self.y += LINE;
        svg::text(self.f, (self.axis - 10.0, self.y), "name end", &svg::cut(name))
    }
}
