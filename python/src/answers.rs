//! The answers to many pairs, as Python's values.

use canter::{Cell, Count, QueryError};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};

use crate::{threads, value_error};

/// What is asked of each pair. The names are those of the Python methods.
#[derive(Clone, Copy)]
pub enum Question {
    Moves,
    Routes,
    Route,
}

impl FromPyObject<'_, '_> for Question {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match name.extract()? {
            "moves" => Ok(Self::Moves),
            "routes" => Ok(Self::Routes),
            "route" => Ok(Self::Route),
            name => Err(value_error(format!("`{name}` is no question"))),
        }
    }
}

/// Answers a batch of pairs, given the index of its first.
pub trait Search<T>: Fn(usize, &[(Cell, Cell)]) -> Result<Vec<T>, QueryError> + Sync {}

impl<T, F: Fn(usize, &[(Cell, Cell)]) -> Result<Vec<T>, QueryError> + Sync> Search<T> for F {}

pub struct Pairs {
    /// All are on their boards.
    pub pairs: Vec<(Cell, Cell)>,
    /// The cells of a board.
    pub area: usize,
    pub threads: Option<usize>,
}

impl Pairs {
    /// An array of the distances.
    pub fn moves<'py>(
        &self,
        py: Python<'py>,
        search: impl Search<Option<u32>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyArray1::from_vec(py, self.answer(py, search, number)?).into_any())
    }

    /// A list of whole numbers.
    pub fn counts<'py>(
        &self,
        py: Python<'py>,
        search: impl Search<Count>,
    ) -> PyResult<Bound<'py, PyAny>> {
        list(py, self.answer(py, search, |count| count)?, |count| match count.to_u64() {
            Some(count) => count.into_bound_py_any(py),
            None => {
                let digits = PyBytes::new(py, &count.to_le_bytes());
                py.get_type::<PyInt>().call_method1("from_bytes", (digits, "little"))
            }
        })
    }

    /// A list of arrays, with `None` where there is no route.
    pub fn routes<'py>(
        &self,
        py: Python<'py>,
        search: impl Search<Option<Vec<Cell>>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        list(py, self.answer(py, search, |route| route)?, |route| {
            route.map(|route| array_of_cells(py, &route)).transpose()?.into_bound_py_any(py)
        })
    }

    fn answer<T, U: Clone + Default + Send>(
        &self,
        py: Python<'_>,
        search: impl Search<T>,
        convert: impl Fn(T) -> U + Sync,
    ) -> PyResult<Vec<U>> {
        // A batch cannot be stopped, so even its worst case should take only seconds.
        let most = ((1 << 30) / self.area).min(8192);
        let mut answers = vec![U::default(); self.pairs.len()];
        py.detach(|| {
            threads::fill(&mut answers, most, self.threads, |first, answers| {
                let found = search(first, &self.pairs[first..][..answers.len()]);
                let found = found.expect("the pairs are on their boards");
                answers.iter_mut().zip(found).for_each(|(answer, found)| *answer = convert(found));
            })
        })?;
        Ok(answers)
    }
}

/// A distance, or -1 where there is no route.
pub fn number(moves: Option<u32>) -> i32 {
    moves.map_or(-1, u32::cast_signed)
}

pub fn array_of_cells<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let array = PyArray2::zeros(py, [cells.len(), 2], false);
    for (row, cell) in array.readwrite().as_slice_mut()?.chunks_exact_mut(2).zip(cells) {
        row.copy_from_slice(&[cell.x.into(), cell.y.into()]);
    }
    Ok(array)
}

fn list<'py, T>(
    py: Python<'py>,
    answers: Vec<T>,
    convert: impl Fn(T) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let list = PyList::empty(py);
    answers.into_iter().try_for_each(|answer| list.append(convert(answer)?))?;
    Ok(list.into_any())
}
