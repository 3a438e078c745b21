//! The one way in. Each command is a [`Request`], and a [`Job`] runs any of them.
//!
//! The command line, Rust and Python only build a request, and show the job's events in their own way.

mod answer;
mod cards;
mod checkpoints;
mod checks;
mod config;
mod exact;
mod history;
mod init;
mod optimize;
mod saved;
mod simulate;
mod study;
#[cfg(test)]
mod tests;
mod work;

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use answer::{Answer, AnyReport};
pub use cards::{Patterns, PatternsFile, Poker};
pub use checks::{Bench, Verify};
pub use config::{Base, ConfigRequest};
pub use cutcard_job::{Control, Progress};
pub use exact::{Chart, Hand, Replay, Review, SideBet, Solve};
pub use history::History;
pub use init::Examples;
pub use optimize::{Optimize, OptimizeIndices, OptimizeRamp};
pub use saved::{Merge, Report, SavedResult};
pub use simulate::{Purpose, Simulate};
pub use study::{PlayStudy, StudyFrom};
pub use work::Work;

use cutcard_blackjack::study::KeptPasses;
use cutcard_input::{Error, ErrorKind, Inputs, Result};

/// More threads than this are a slip of the finger.
pub const MAX_THREADS: u16 = 1024;
/// Idle threads search one another for work, so far more threads than cores bring the work to a halt.
const THREADS_PER_CORE: usize = 4;
const HARMLESS_THREADS: usize = 64;

/// A command, with its arguments.
pub trait Request: Send + 'static {
    /// Its result.
    type Answer: Into<Answer> + Send;

    /// Reads its files and does its work. A request that takes long [claims](Work::claim) its folder first.
    fn answer(self, work: &mut Work) -> Result<Self::Answer>;
}

/// A request whose command is known only when the program runs.
pub struct AnyRequest(Box<Answering>);

type Answering = dyn FnOnce(&mut Work) -> Result<Answer> + Send;

impl AnyRequest {
    /// Hides the type of `request`.
    pub fn new(request: impl Request) -> Self {
        Self(Box::new(|work| request.answer(work).map(Into::into)))
    }
}

impl Request for AnyRequest {
    type Answer = Answer;

    fn answer(self, work: &mut Work) -> Result<Answer> {
        self.0(work)
    }
}

/// How to run a request.
#[derive(Clone, Default)]
pub struct Job {
    /// By default, one for each core.
    pub threads: Option<u16>,
    /// Where the result goes. By default, nowhere.
    pub saving: Saving,
    /// Refuse to read any file outside this folder.
    pub only_within: Option<PathBuf>,
    /// How often a simulation sends its result so far.
    pub snapshots_every: Option<Duration>,
    /// What earlier studies have played, for a study to take up and add to.
    pub kept_passes: Option<Arc<KeptPasses>>,
}

/// Where a job's result goes.
#[derive(Clone, Debug, Default)]
pub struct Saving {
    /// The report's folder.
    pub out: Option<PathBuf>,
    /// With no `out`, let a command that has a default folder save there.
    pub unasked: bool,
    /// Overwrite what the guard on users' files would refuse to.
    pub force: bool,
}

/// What a job tells its caller while it works.
pub enum Notice {
    /// One line, with no control characters.
    Warning(String),
    /// The seed that was drawn for `random`.
    Seed(u64),
    /// The result so far.
    Snapshot(Answer),
}

/// What a running job sends. `Done` is the last.
pub enum Event<T> {
    /// Something to pass on.
    Notice(Notice),
    /// The end of the job.
    Done(Result<T>),
}

/// A job that has a result to show.
pub struct Finished {
    /// The result.
    pub answer: Answer,
    /// The folders and files that it was saved in.
    pub saved: Vec<PathBuf>,
    /// An error if the run was stopped early, a check failed, or the result could not be saved.
    pub status: Result<()>,
}

/// A job on threads of its own. Dropping this cancels it.
pub struct Running<T> {
    events: Receiver<Event<T>>,
    control: Arc<Control>,
    thread: Option<JoinHandle<()>>,
}

impl Job {
    /// Starts to answer `request`, and to save the result.
    pub fn start(self, request: impl Request) -> Result<Running<Finished>> {
        self.spawn(|work| work.finish(request))
    }

    /// Starts any task as a job.
    pub fn spawn<T: Send + 'static>(
        self,
        task: impl FnOnce(&mut Work) -> Result<T> + Send + 'static,
    ) -> Result<Running<T>> {
        let ((sender, events), control) = (mpsc::channel(), Arc::<Control>::default());
        let notices = sender.clone();
        let mut work = Work::new(&self, move |notice| _ = notices.send(Event::Notice(notice)));
        let pool = self.thread_pool(&control, &work)?;
        let thread = thread::Builder::new().name("cutcard".to_owned()).spawn(move || {
            let done = pool.install(|| cutcard_job::unless_cancelled(|| task(&mut work)));
            // Whoever hears that the job is done may use its folder at once.
            drop(work);
            _ = sender.send(Event::Done(done.unwrap_or_else(|_| Err(interrupted()))));
        });
        Ok(Running { events, control, thread: Some(thread.map_err(no_threads)?) })
    }

    /// Answers `request` on the caller's own thread pool and saves nothing. Gives its warnings too.
    pub fn answer_here<R: Request>(request: R) -> Result<(R::Answer, Vec<String>)> {
        let (sender, notices) = mpsc::channel();
        let answer =
            request.answer(&mut Work::new(&Self::default(), move |notice| _ = sender.send(notice)))?;
        let warning = |notice| if let Notice::Warning(warning) = notice { Some(warning) } else { None };
        Ok((answer, notices.try_iter().filter_map(warning).collect()))
    }

    fn thread_pool(&self, control: &Arc<Control>, work: &Work) -> Result<rayon::ThreadPool> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (asked, most) =
            (self.threads.map_or(0, usize::from), HARMLESS_THREADS.max(THREADS_PER_CORE * cores));
        if asked > most {
            work.warn(format!(
                "using {most} threads, since {asked} would only hinder one another on this machine"
            ));
        }
        let inputs = self.only_within.as_deref().map(Inputs::only_within).transpose()?.unwrap_or_default();
        let (control, inputs) = (Arc::clone(control), Arc::new(inputs));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(asked.min(most)).start_handler(move |_| {
            control.adopt_thread();
            inputs.adopt_thread();
        });
        pool.build().map_err(no_threads)
    }
}

impl<T> Running<T> {
    /// The next event, unless `patience` runs out first. A panic of the job's is passed on.
    pub fn next_event(&mut self, patience: Duration) -> Option<Event<T>> {
        let event = self.events.recv_timeout(patience);
        if let Err(RecvTimeoutError::Disconnected) = event
            && let Some(Err(panic)) = self.thread.take().map(JoinHandle::join)
        {
            resume_unwind(panic);
        }
        event.ok()
    }

    /// Reads its progress, and cancels it. A cancelled simulation still ends with its result so far.
    pub fn control(&self) -> &Arc<Control> {
        &self.control
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

pub(crate) fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted")
}

fn no_threads(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot start threads: {cause}")).remedy("ask for fewer with --threads")
}
