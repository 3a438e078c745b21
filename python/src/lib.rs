//! The extension module `cutcard._native`, which `cutcard/_native.pyi` describes.

mod environment;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use cutcard::bindings::{self, Event, Examples, Notice, PolicyData, Question, Reads, Row, Running, Said};
use cutcard::{Action, Card, ErrorKind};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

/// How long an interrupt may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// An error from either side, on its way to Python.
struct Failure(PyErr);

impl From<cutcard::Error> for Failure {
    fn from(error: cutcard::Error) -> Self {
        let error = bindings::in_pythons_words(error);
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
fn wait<T: Send>(
    mut job: Running<T>,
    warn: &Bound<'_, PyAny>,
    poll: Option<&Bound<'_, PyAny>>,
) -> Result<T, Failure> {
    let py = warn.py();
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
fn answer(
    request: &str,
    warn: &Bound<'_, PyAny>,
    poll: Option<&Bound<'_, PyAny>>,
) -> Result<String, Failure> {
    wait(bindings::start(request)?, warn, poll)
}

/// A column's name, type and values, and the words that those stand for.
type Column<'py> = (&'static str, &'static str, Bound<'py, PyByteArray>, Vec<String>);

#[pyfunction]
fn history<'py>(request: &str, warn: &Bound<'py, PyAny>) -> Result<(String, Vec<Column<'py>>), Failure> {
    let (cells, history) = wait(bindings::start_history(request)?, warn, None)?;
    let columns = history.columns.into_iter();
    let columns =
        columns.map(|own| (own.name, own.dtype, PyByteArray::new(warn.py(), &own.bytes), own.words()));
    Ok((cells, columns.collect()))
}

#[pyfunction]
fn tabulate(
    request: &str,
    name: &str,
    checks_repeats: bool,
    ask: &Bound<'_, PyAny>,
) -> Result<(bool, String, Option<String>), Failure> {
    let data =
        bindings::tabulate::<Failure>(request, name, checks_repeats, |Question { spot, cards, count }| {
            let pair = if let Row::Pair(card) = spot.row { Some(card.value()) } else { None };
            let [hit, double, surrender] =
                [Action::Hit, Action::Double, Action::Surrender].map(|it| spot.legal.contains(it));
            let values = PyBytes::new(ask.py(), &cards.cards().map(Card::value).collect::<Vec<_>>());
            let hand = (cards.total(), cards.is_soft(), pair, double, surrender, hit, values, count);
            let (said, cards, count): (Bound<'_, PyAny>, _, _) =
                ask.call1((hand, spot.up.value()))?.extract()?;
            let said = match said.is_instance_of::<PyString>() {
                true => Said::Word(said.extract()?),
                false => Said::Chances(said.extract()?),
            };
            Ok((said, Reads { cards, count }))
        });
    data.map(|PolicyData { is_chart, text, warning }| (is_chart, text, warning))
}

#[pyfunction]
fn load(py: Python<'_>, path: PathBuf) -> Result<String, Failure> {
    Ok(py.detach(|| bindings::load(&path))?)
}

#[pyfunction]
fn init(folder: PathBuf, force: bool) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Failure> {
    let Examples { written, kept } = Examples::write(&folder, force)?;
    Ok((written, kept))
}

#[pyfunction]
fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| bindings::run_command(&words))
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
    use super::{answer, environment::Tables, history, init, load, run_command, save, tabulate, view};

    #[pymodule_export]
    const DEAL: u32 = super::bindings::DEAL;

    #[pymodule_export]
    const MAX_COUNT: i8 = super::bindings::MAX_COUNT;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
