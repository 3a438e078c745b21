//! The extension module `cutcard._native`, which `cutcard/_native.pyi` describes.

use std::path::PathBuf;
use std::time::Duration;

use cutcard::bindings::{self, Event, Notice, Question};
use cutcard::{Action, Card, ErrorKind};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// How long an interrupt may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// An error from either side, on its way to Python.
struct Failure(PyErr);

impl From<cutcard::Error> for Failure {
    fn from(error: cutcard::Error) -> Self {
        Self(match error.kind() {
            ErrorKind::BadInput => PyValueError::new_err(error.to_string()),
            ErrorKind::Io => PyOSError::new_err(error.to_string()),
            _ => PyRuntimeError::new_err(error.to_string()),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Only Python's main thread sees signals, so the caller waits here while the job's threads work.
/// Leaving early drops the job, which cancels it.
#[pyfunction]
fn answer(
    py: Python<'_>,
    request: &str,
    warn: &Bound<'_, PyAny>,
    poll: Option<&Bound<'_, PyAny>>,
) -> Result<String, Failure> {
    let mut job = bindings::start(request)?;
    loop {
        match py.detach(|| job.next_event(PATIENCE)) {
            Some(Event::Done(answer)) => return Ok(answer?),
            Some(Event::Notice(Notice::Warning(warning))) => drop(warn.call1((warning,))?),
            // A seed that was drawn is in the result.
            Some(Event::Notice(_)) => {}
            None => drop(poll.map(|poll| poll.call0()).transpose()?),
        }
        py.check_signals()?;
    }
}

#[pyfunction]
fn tabulate(request: &str, name: &str, ask: &Bound<'_, PyAny>) -> Result<(String, Option<String>), Failure> {
    bindings::tabulate(request, name, |question: Question| {
        let ((total, soft), pair) = (question.total(), question.pair().map(Card::value));
        let hand = (total, soft, pair, question.can(Action::Double), question.can(Action::Surrender));
        Ok(ask.call1((hand, question.up().value()))?.extract::<String>()?)
    })
}

#[pyfunction]
fn view(py: Python<'_>, result: &str, form: &str) -> Result<String, Failure> {
    Ok(py.detach(|| bindings::view(result, form))?)
}

#[pyfunction]
fn save(py: Python<'_>, result: &str, folder: PathBuf, force: bool) -> Result<(), Failure> {
    Ok(py.detach(|| bindings::save(result, &folder, force))?)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{answer, save, tabulate, view};

    #[pymodule_export]
    const DEAL: u32 = super::bindings::DEAL;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
