//! The extension module `cutcard._native`, which `cutcard/_native.pyi` describes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use cutcard::bindings::{self, Caller, Question};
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

enum Event {
    Warning(String),
    Done(cutcard::Result<String>),
}

/// Work on a thread of its own, which is told to stop when nobody waits for it any more.
struct Job {
    events: Receiver<Event>,
    stop: Arc<AtomicBool>,
}

impl Job {
    fn start(request: String) -> std::io::Result<Self> {
        let ((sender, events), stop) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let job = Self { events, stop: stop.clone() };
        std::thread::Builder::new().name("cutcard".to_owned()).spawn(move || {
            let warn = |warning: &str| _ = sender.send(Event::Warning(warning.to_owned()));
            _ = sender.send(Event::Done(bindings::answer(&request, &Caller { stop: &stop, warn: &warn })));
        })?;
        Ok(job)
    }

    fn wait(&mut self) -> Result<Event, RecvTimeoutError> {
        self.events.recv_timeout(PATIENCE)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop.store(true, SeqCst);
    }
}

/// Only Python's main thread sees signals, so the caller waits here while another thread works.
#[pyfunction]
fn answer(
    py: Python<'_>,
    request: String,
    warn: &Bound<'_, PyAny>,
    poll: Option<&Bound<'_, PyAny>>,
) -> Result<String, Failure> {
    let mut job = Job::start(request).map_err(PyErr::from)?;
    loop {
        match py.detach(|| job.wait()) {
            Ok(Event::Done(answer)) => return Ok(answer?),
            Ok(Event::Warning(warning)) => drop(warn.call1((warning,))?),
            Err(RecvTimeoutError::Timeout) => drop(poll.map(|poll| poll.call0()).transpose()?),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("Cutcard crashed; please report this as a bug").into());
            }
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
