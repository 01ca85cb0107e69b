//! `canter._canter`: the calls behind `canter/__init__.py`, which has the documentation.
//!
//! That file takes any kind of array, and gives this one slabs of a single type.

mod answers;
mod solve;
mod threads;

use canter::{Boards, Cell, Landing, Piece, Size};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

use self::answers::{Pairs, Question};

pyo3::create_exception!(_canter, OffBoard, PyException, "A row of cells has one off the board.");

/// An array of shape (n, 2).
type Cells<'py> = PyReadonlyArray2<'py, i64>;

#[pymodule]
mod _canter {
    #[pymodule_export]
    use super::{Board, OffBoard, solve::Format, solve::solve};

    #[pymodule_export]
    const MAX_SIDE: u16 = canter::Size::MAX.width;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

#[pyclass(frozen)]
struct Board(canter::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(
        size: (u16, u16),
        piece: &str,
        blockers: Cells<'_>,
        landing: Option<&str>,
    ) -> PyResult<Self> {
        let piece: Piece = piece.parse().map_err(value_error)?;
        let landing: Option<Landing> = landing.map(str::parse).transpose().map_err(value_error)?;
        let board = canter::Board::new(size.into(), piece).map_err(value_error)?;
        let board = landing.into_iter().fold(board, canter::Board::with_landing);
        let blockers = cells(&blockers, size.into())?;
        board.with_blockers(blockers).map(Self).map_err(value_error)
    }

    #[getter]
    fn size(&self) -> (u16, u16) {
        self.0.size().into()
    }

    #[getter]
    fn piece(&self) -> String {
        self.0.piece().to_string()
    }

    #[getter]
    fn landing(&self) -> String {
        self.0.landing().to_string()
    }

    #[getter]
    fn blockers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        answers::array_of_cells(py, self.0.blockers())
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        start: Cells<'_>,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let Size { width, height } = self.0.size();
        let start = cells(&start, self.0.size())?[0];
        let table = py.detach(|| {
            let distances = self.0.distances(start).map_err(value_error)?;
            let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
            PyResult::Ok(Vec::from_iter(cells.map(|cell| answers::number(distances.get(cell)))))
        })?;
        PyArray1::from_vec(py, table).reshape([height.into(), width.into()])
    }

    /// Answers the `question` for each start and end: on this board, or on one each if `blocked` has
    /// their flags.
    fn answer<'py>(
        &self,
        py: Python<'py>,
        question: Question,
        starts: Cells<'_>,
        ends: Cells<'_>,
        blocked: Option<PyReadonlyArray1<'_, u8>>,
        threads: Option<usize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (board, size) = (&self.0, self.0.size());
        let pairs = cells(&starts, size)?.into_iter().zip(cells(&ends, size)?).collect();
        let area = usize::from(size.width) * usize::from(size.height);
        let pairs = Pairs { pairs, area, threads };
        let Some(blocked) = &blocked else {
            return match question {
                Question::Moves => pairs.moves(py, |_, it| board.moves_of_pairs(it)),
                Question::Routes => pairs.counts(py, |_, it| board.counts_of_pairs(it)),
                Question::Route => pairs.routes(py, |_, it| board.routes_of_pairs(it)),
            };
        };
        let blocked = blocked.as_slice()?;
        // NumPy's `bool` may be any byte, and Rust's may not.
        let flags = |first: usize, len: usize| {
            Vec::from_iter(blocked[first * area..][..len * area].iter().map(|&flag| flag != 0))
        };
        match question {
            Question::Moves => {
                pairs.moves(py, |first, it| self.each(&flags(first, it.len()))?.moves_of_pairs(it))
            }
            Question::Routes => pairs
                .counts(py, |first, it| self.each(&flags(first, it.len()))?.counts_of_pairs(it)),
            Question::Route => pairs
                .routes(py, |first, it| self.each(&flags(first, it.len()))?.routes_of_pairs(it)),
        }
    }
}

impl Board {
    /// Boards like this one, with the blockers that `flags` has.
    fn each<'a>(&self, flags: &'a [bool]) -> Result<Boards<'a>, canter::QueryError> {
        Ok(Boards::new(self.0.size(), self.0.piece().clone(), flags)?
            .with_landing(self.0.landing()))
    }
}

/// The rows of `array`, if all are cells of a board of `size`.
fn cells(array: &Cells<'_>, size: Size) -> PyResult<Vec<Cell>> {
    let array = array.as_array();
    // The loop has no way out, which would slow it: the caller finds the bad row.
    let mut are_on = true;
    let cells = Vec::from_iter((0..array.nrows()).map(|row| {
        let [x, y] = [0, 1].map(|column| array[[row, column]].cast_unsigned());
        are_on &= (x < size.width.into()) & (y < size.height.into());
        Cell::new(x as u16, y as u16)
    }));
    if are_on { Ok(cells) } else { Err(OffBoard::new_err(())) }
}

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}
