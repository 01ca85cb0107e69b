//! What the two charts share.

use std::fmt::{self, Formatter};

use super::results::Results;

pub(super) const MARGIN: f64 = 20.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 26.0;
/// The baseline of the second of the two lines that [`open`] writes.
pub(super) const HEAD: f64 = MARGIN + 32.0;

/// The width of a character in a name, which is set in a monospaced font.
const CHARACTER: f64 = 7.3;
const LONGEST_NAME: usize = 40;

const STYLE: &str = "\
text{font:13px sans-serif;fill:#1f2328}.title{font-size:15px;font-weight:bold}\
.name{font:12px monospace}.end{text-anchor:end}.middle{text-anchor:middle}\
.faint{fill:#656d76}.failed{fill:#cf222e}";

/// Starts a picture with its `title`, and a line about the machine of `results`.
pub(super) fn open(
    f: &mut Formatter<'_>,
    (width, height): (f64, f64),
    title: &str,
    results: &Results,
) -> fmt::Result {
    write!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}""#
    )?;
    writeln!(f, r#" viewBox="0 0 {width:.0} {height:.0}" role="img">"#)?;
    writeln!(f, "<title>{}</title>\n<style>{STYLE}</style>", xml(title))?;
    writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
    text(f, (MARGIN, MARGIN + 12.0), "title", title)?;
    text(f, (MARGIN, HEAD), "faint", &results.machine())
}

/// Writes `words`, which stay text whatever they hold.
pub(super) fn text(
    f: &mut Formatter<'_>,
    (x, y): (f64, f64),
    class: &str,
    words: &str,
) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.0}" y="{y:.0}" class="{class}">{}</text>"#, xml(words))
}

/// `name`, without its middle if it is long: commands tend to differ at their ends.
pub(super) fn cut(name: &str) -> String {
    let characters: Vec<_> = name.chars().collect();
    if characters.len() <= LONGEST_NAME {
        return name.to_owned();
    }
    let start = &characters[..LONGEST_NAME / 3];
    let end = &characters[characters.len() - LONGEST_NAME * 2 / 3..];
    start.iter().chain(&['…']).chain(end).collect()
}

/// The room that any of `names` needs, once it is [`cut`]. A character outside ASCII may be wide.
pub(super) fn widest<'a>(names: impl Iterator<Item = &'a str>) -> f64 {
    let columns = |name| cut(name).chars().map(|it| if it.is_ascii() { 1 } else { 2 }).sum();
    f64::from(names.map(columns).max().unwrap_or(0_u32)) * CHARACTER
}

fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
