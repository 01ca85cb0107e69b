//! Writing SVG. Every picture and chart is drawn on a [`Canvas`].

use std::fmt::{Display, Write};

const PAPER: &str = "#ffffff";
const INK: &str = "#1f2933";
const FAINT: &str = "#66717e";

/// The styles that text may have, by name. A text may have several.
const CLASSES: &str = "\
.title{font-size:15px;font-weight:bold}.name{font:12px monospace}.bold{font-weight:bold}\
.middle{text-anchor:middle}.end{text-anchor:end}";

/// `x` to the right and `y` down, in pixels.
pub(crate) type Point = (f64, f64);

pub(crate) struct Canvas(String);

impl Canvas {
    /// The text of the picture that `draw` makes. It has its own paper, so it suits any page.
    pub fn picture(size: Point, title: &str, draw: impl FnOnce(&mut Self)) -> String {
        let (width, height) = (size.0.round(), size.1.round());
        let mut canvas = Self(String::new());
        canvas.push(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">"#
        ));
        canvas.push(format_args!("<title>{}</title>", escaped(title)));
        canvas.push(format_args!(
            "<style>{CLASSES}.faint{{fill:{FAINT}}}.paper{{fill:{PAPER}}}</style>"
        ));
        canvas.rect((0.0, 0.0), (width, height), 10.0, PAPER);
        draw(&mut canvas);
        canvas.0 + "</svg>\n"
    }

    /// Lets `draw` count its points from `origin`.
    pub fn at(&mut self, (x, y): Point, draw: impl FnOnce(&mut Self)) {
        self.push(format_args!(r#"<g transform="translate({x} {y})">"#));
        draw(self);
        self.push("</g>");
    }

    /// Writes `words` level with the point. They stay text, whatever they hold.
    pub fn text(&mut self, (x, y): Point, classes: &str, words: &str) {
        if words.is_empty() {
            return;
        }
        let (x, y, words) = (near(x), near(y + 4.5), escaped(words));
        self.push(format_args!(r#"<text x="{x}" y="{y}" class="{classes}">{words}</text>"#));
    }

    /// A rectangle whose corners have this `radius`.
    pub fn rect(&mut self, (x, y): Point, size: Point, radius: f64, colour: &str) {
        let [x, y, width, height] = [x, y, size.0, size.1].map(near);
        self.push(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{colour}"/>"#
        ));
    }

    /// A disc, with a rim of paper that sets it off from the lines below.
    pub fn disc(&mut self, (x, y): Point, radius: f64, colour: &str) {
        let (x, y) = (near(x), near(y));
        self.push(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" stroke="{PAPER}"/>"#
        ));
    }

    /// Straight lines, each from one point to another. `style` has more attributes.
    pub fn lines(
        &mut self,
        lines: impl IntoIterator<Item = [Point; 2]>,
        colour: &str,
        style: &str,
    ) {
        let line = |[from, to]: [Point; 2]| {
            format!("M{} {}L{} {}", near(from.0), near(from.1), near(to.0), near(to.1))
        };
        self.path(&String::from_iter(lines.into_iter().map(line)), colour, style);
    }

    /// The same for any path `data`. An empty path is left out.
    pub fn path(&mut self, data: &str, colour: &str, style: &str) {
        if !data.is_empty() {
            self.push(format_args!(r#"<path stroke="{colour}" {style} d="{data}"/>"#));
        }
    }

    fn push(&mut self, line: impl Display) {
        writeln!(self.0, "{line}").expect("a string takes any text");
    }
}

/// To a tenth of a pixel.
fn near(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
