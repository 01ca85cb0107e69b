//! What the symbols of a picture mean.

use super::{BLOCKER, DARK, DASHES, END, LEG, ROUTE, START};
use crate::draw::Canvas;
use crate::draw::scene::{Blocker, Scene};

/// The room for an entry.
const ENTRY: (f64, f64) = (175.0, 24.0);

#[derive(Clone, Copy)]
enum Symbol {
    Disc(&'static str),
    Square(&'static str),
    Dashes,
    Number,
}

pub(super) struct Legend {
    entries: Vec<(Symbol, &'static str)>,
    columns: usize,
}

impl Legend {
    pub const LEAST_WIDTH: f64 = 2.0 * ENTRY.0;

    /// The symbols that `scene` has, drawn from `close` or from afar, laid out in `width`.
    pub fn new(scene: &Scene, close: bool, width: f64) -> Self {
        let has_dashes = close && scene.barred.iter().any(|jump| jump.costly);
        let entries = [
            (true, Symbol::Disc(START), "start"),
            (scene.to.is_some_and(|to| to != scene.from), Symbol::Disc(END), "end"),
            (close, Symbol::Number, "moves from the start"),
            (!close, Symbol::Square(DARK), "a band of distances"),
            (scene.routes.moves() > Some(1), Symbol::Disc(ROUTE), "on a shortest route"),
            (scene.has(Blocker::Plain), Symbol::Square(BLOCKER), "blocker"),
            (scene.has(Blocker::OnLeg), Symbol::Square(LEG), "blocker on a jump's leg"),
            (has_dashes, Symbol::Dashes, "barred jump"),
        ];
        let shown = entries.into_iter().filter_map(|(has, it, what)| has.then_some((it, what)));
        Self { entries: shown.collect(), columns: (width / ENTRY.0) as usize }
    }

    pub fn height(&self) -> f64 {
        self.entries.len().div_ceil(self.columns) as f64 * ENTRY.1
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (index, &(symbol, what)) in self.entries.iter().enumerate() {
            let x = (index % self.columns) as f64 * ENTRY.0;
            let y = (index / self.columns) as f64 * ENTRY.1;
            match symbol {
                Symbol::Disc(colour) => canvas.disc((x + 6.0, y), 6.5, colour),
                Symbol::Square(colour) => canvas.rect((x, y - 6.0), (12.0, 12.0), 2.0, colour),
                Symbol::Dashes => canvas.lines([[(x, y), (x + 12.0, y)]], LEG, DASHES),
                Symbol::Number => canvas.text((x + 6.0, y), "faint middle", "3"),
            }
            canvas.text((x + 18.0, y), "", what);
        }
    }
}
