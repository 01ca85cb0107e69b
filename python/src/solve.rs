//! A judge's input in, and its answers out.

use std::error::Error as _;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::{panic, thread};

use canter::{Error, Landing, Solver};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::threads::BATCH_TIME;
use crate::value_error;

#[pyclass(frozen)]
pub struct Format(canter::Format);

#[pymethods]
impl Format {
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        name.parse().map(Self).map_err(value_error)
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        canter::Format::load(path).map(Self).map_err(|error| match error.source() {
            Some(cause) => value_error(format!("{error}: {cause}")),
            None => value_error(error),
        })
    }
}

/// Writes the answers to `text` to the binary file `out`, and says how many titles it skipped.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    text: PyBackedBytes,
    out: Py<PyAny>,
    format: Option<&Format>,
    landing: Option<&str>,
    threads: Option<NonZeroUsize>,
) -> PyResult<usize> {
    let landing: Option<Landing> = landing.map(str::parse).transpose().map_err(value_error)?;
    let format = format.map(|format| format.0);
    // A part of the input may take minutes, and cannot be stopped. So another thread solves it, and
    // this one can leave at Ctrl-C. The other then ends when it next has answers to send.
    let (sender, answers) = mpsc::sync_channel(1);
    let solving = thread::Builder::new().spawn(move || {
        let solver = Solver::new().format(format).landing(landing.unwrap_or_default());
        threads.into_iter().fold(solver, Solver::threads).solve_reader(&text[..], Channel(sender))
    })?;
    py.detach(move || {
        loop {
            let part = match answers.recv_timeout(BATCH_TIME) {
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                part => part.unwrap_or_default(),
            };
            Python::attach(|py| {
                py.check_signals()?;
                out.call_method1(py, "write", (PyBytes::new(py, &part),)).map(drop)
            })?;
        }
    })?;
    let solved = solving.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
    solved.map(|stats| stats.titles).map_err(|error| match error {
        Error::Input(error) => {
            let hint = error.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
            let canter::InputError { line, column, case, message, expected, .. } = *error;
            value_error(format!(
                "line {line}, column {column}: case {case}: {message}; expected {expected}{hint}"
            ))
        }
        Error::Read { source, .. } => value_error(source),
        error => value_error(error),
    })
}

/// Sends what is written to another thread.
struct Channel(SyncSender<Vec<u8>>);

impl Write for Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
