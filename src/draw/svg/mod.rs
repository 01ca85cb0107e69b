//! Scenes as SVG.

mod legend;
mod panel;

use self::panel::Panel;
use super::{Canvas, Scene};

const LIGHT: &str = "#f6f3ec";
const DARK: &str = "#e4ded0";
const BLOCKER: &str = "#4a525c";
const LEG: &str = "#c62f2f";
const ROUTE: &str = "#1f66c1";
const START: &str = "#17803d";
const END: &str = "#7b35b8";

const DASHES: &str = r#"stroke-width="2" stroke-dasharray="4""#;

/// `scenes`, side by side.
pub(crate) fn svg(scenes: &[Scene]) -> String {
    let panels = Vec::from_iter(scenes.iter().map(Panel::new));
    let width = panels.iter().map(|panel| panel.width).sum();
    let height = panels.iter().map(Panel::height).fold(0.0, f64::max);
    let title = Vec::from_iter(scenes.iter().map(Scene::caption)).join("; ");
    Canvas::picture((width, height), &title, |canvas| {
        let mut left = 0.0;
        for panel in &panels {
            canvas.at((left, 0.0), |canvas| panel.draw(canvas));
            left += panel.width;
        }
    })
}
