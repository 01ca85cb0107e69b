//! Pictures of a board and its shortest routes, as text and as SVG. Both are drawn from a [`Scene`].

mod canvas;
mod scene;
mod svg;
mod text;
mod view;

pub(crate) use canvas::Canvas;
pub(crate) use scene::Scene;
pub(crate) use svg::svg;
pub(crate) use text::{board, story};
pub(crate) use view::View;
