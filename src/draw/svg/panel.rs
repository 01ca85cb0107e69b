//! One scene's share of a picture: a caption, the board and a legend.

use super::legend::Legend;
use super::{BLOCKER, DARK, DASHES, END, LEG, LIGHT, ROUTE, START};
use crate::board::Cell;
use crate::draw::canvas::{Canvas, Point};
use crate::draw::scene::{Blocker, Scene};

/// The room round a board, for its labels.
const MARGIN: f64 = 48.0;
/// The room for the caption, and above the legend.
const LINE: f64 = 28.0;
/// The room for a letter of the caption.
const LETTER: f64 = 9.0;
/// The side of a cell, seen from close by.
const PITCH: f64 = 40.0;
/// The longest side of a board that is drawn so.
const MOST_CELLS: u16 = 50;
/// The longest side of a larger board in the picture.
const MOST_PIXELS: u16 = 1024;
/// The most jumps that are drawn as lines: of shortest routes, and barred ones.
const MOST_JUMPS: usize = 20_000;
const MOST_BARRED: usize = 12;
/// How many bands of distance a large board has.
const BANDS: u32 = 16;

pub(super) struct Panel<'a> {
    scene: &'a Scene,
    columns: u16,
    rows: u16,
    /// The side of a cell.
    pitch: f64,
    pub width: f64,
    legend: Legend,
}

impl<'a> Panel<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let (columns, rows) = scene.view.extent(scene.size);
        let pitch = match columns.max(rows) {
            side if side <= MOST_CELLS => PITCH,
            side => f64::from(MOST_PIXELS / side),
        };
        let widths = [f64::from(columns) * pitch, scene.caption().len() as f64 * LETTER];
        let inner = widths.into_iter().fold(Legend::LEAST_WIDTH, f64::max);
        let legend = Legend::new(scene, pitch == PITCH, inner);
        Self { scene, columns, rows, pitch, width: inner + 2.0 * MARGIN, legend }
    }

    pub fn height(&self) -> f64 {
        self.legend_top() + self.legend.height()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.text((self.width / 2.0, 24.0), "title middle", &self.scene.caption());
        let size = (f64::from(self.columns) * self.pitch, f64::from(self.rows) * self.pitch);
        canvas.at((((self.width - size.0) / 2.0).floor(), LINE + MARGIN), |canvas| {
            canvas.rect((0.0, 0.0), size, 0.0, LIGHT);
            self.labels(canvas);
            if self.pitch == PITCH { self.close(canvas) } else { self.far(canvas) }
        });
        canvas.at((MARGIN, self.legend_top()), |canvas| self.legend.draw(canvas));
    }

    /// A board whose cells are large enough to write in.
    fn close(&self, canvas: &mut Canvas) {
        let scene = self.scene;
        self.fill(canvas, DARK, |cell| (cell.x + cell.y) % 2 == 0);
        for cell in scene.size.cells() {
            let Some(blocker) = scene.blocker(cell) else { continue };
            let (x, y) = self.centre(cell);
            let colour = if blocker == Blocker::OnLeg { LEG } else { BLOCKER };
            canvas.rect((x - 17.0, y - 17.0), (34.0, 34.0), 6.0, colour);
        }
        let costly = scene.barred.iter().filter(|jump| jump.costly).take(MOST_BARRED);
        canvas.lines(costly.map(|jump| self.line((jump.from, jump.to))), LEG, DASHES);
        self.routes(canvas);
        for cell in scene.size.cells() {
            let Some(moves) = scene.distance(cell).filter(|_| scene.letter(cell).is_none()) else {
                continue;
            };
            let classes = if scene.routes.pass(cell) {
                canvas.disc(self.centre(cell), 13.0, ROUTE);
                "paper bold middle"
            } else if scene.blocker(cell).is_some() {
                "paper middle"
            } else {
                "faint middle"
            };
            canvas.text(self.centre(cell), classes, &moves.to_string());
        }
        self.ends(canvas, 13.0);
    }

    /// A large board: its cells are dots, and distances are bands, as on a contour map.
    fn far(&self, canvas: &mut Canvas) {
        let scene = self.scene;
        let band = scene.furthest() / BANDS + 1;
        self.fill(canvas, DARK, |cell| scene.distance(cell).is_some_and(|it| it / band % 2 == 1));
        self.fill(canvas, BLOCKER, |cell| scene.blocker(cell) == Some(Blocker::Plain));
        self.fill(canvas, LEG, |cell| scene.blocker(cell) == Some(Blocker::OnLeg));
        self.fill(canvas, ROUTE, |cell| scene.routes.pass(cell));
        self.routes(canvas);
        self.ends(canvas, 9.0);
    }

    /// Fills the cells for which `chosen` holds, each run of them along a row as one stroke.
    fn fill(&self, canvas: &mut Canvas, colour: &str, chosen: impl Fn(Cell) -> bool) {
        let Scene { view, size, .. } = *self.scene;
        for row in 0..self.rows {
            let cells =
                Vec::from_iter((0..self.columns).map(|at| chosen(view.cell(size, at, row))));
            if cells.contains(&true) {
                let runs = cells.chunk_by(bool::eq).map(|run| {
                    let length = run.len() as f64 * self.pitch;
                    if run[0] { format!("h{length}") } else { format!("m{length} 0") }
                });
                let data = format!("M0 {}{}", self.middle(row), String::from_iter(runs));
                canvas.path(&data, colour, &format!(r#"stroke-width="{}""#, self.pitch));
            }
        }
    }

    /// Draws each jump of any shortest route once, unless they are too many to tell apart.
    fn routes(&self, canvas: &mut Canvas) {
        let jumps = Vec::from_iter(self.scene.routes.edges().take(MOST_JUMPS + 1));
        if jumps.len() <= MOST_JUMPS {
            let style = r#"stroke-width="2" stroke-opacity=".7" stroke-linecap="round""#;
            canvas.lines(jumps.into_iter().map(|jump| self.line(jump)), ROUTE, style);
        }
    }

    fn ends(&self, canvas: &mut Canvas, radius: f64) {
        let scene = self.scene;
        for (cell, colour) in scene.to.map(|to| (to, END)).into_iter().chain([(scene.from, START)])
        {
            let letter = scene.letter(cell).unwrap_or_default();
            canvas.disc(self.centre(cell), radius, colour);
            canvas.text(self.centre(cell), "paper bold middle", letter);
        }
    }

    fn labels(&self, canvas: &mut Canvas) {
        let Scene { view, size, .. } = *self.scene;
        let has_room = |&step: &usize| step as f64 * self.pitch >= PITCH;
        let step = [1, 2, 5, 10, 20].into_iter().find(has_room).unwrap_or(50);
        let columns = (0..self.columns).step_by(step);
        let rows = (0..self.rows).step_by(step);
        for (column, label) in columns.clone().zip(view.column_labels(columns)) {
            canvas.text((self.middle(column), -16.0), "faint middle", &label);
        }
        for (row, label) in rows.clone().zip(view.row_labels(size, rows)) {
            canvas.text((-10.0, self.middle(row)), "faint end", &label);
        }
    }

    fn legend_top(&self) -> f64 {
        LINE + MARGIN + f64::from(self.rows) * self.pitch + LINE
    }

    /// The middle of a column or a row.
    fn middle(&self, place: u16) -> f64 {
        (f64::from(place) + 0.5) * self.pitch
    }

    /// The middle of `cell`, from the board's top left.
    fn centre(&self, cell: Cell) -> Point {
        let (column, row) = self.scene.view.place(self.scene.size, cell);
        (self.middle(column), self.middle(row))
    }

    fn line(&self, (from, to): (Cell, Cell)) -> [Point; 2] {
        [self.centre(from), self.centre(to)]
    }
}
