//! Answering one question of a tab's, as a stream of JSON lines.
//!
//! A line is an `answer` so far, a `status`, a `problem`, or `done`. A status goes out ten times a second, and
//! when that fails the tab has gone and its job is cancelled.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;

use super::form::Values;
use super::http::Connection;
use super::session::{Recipe, Session};
use super::tabs::{Place, Wanted, lock};
use super::views::View;
use super::{MAX_JOBS, Server, confined_job, draw, keeping};
use crate::job::{Answer, Event, Job, Notice, Progress, Running};
use cutcard_input::{Error, ErrorKind, Result};

/// How long a stop or a newer question may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(10);
const STATUS_EVERY: Duration = Duration::from_millis(100);
const SNAPSHOTS_EVERY: Duration = Duration::from_millis(350);

#[derive(Deserialize)]
pub struct Question {
    /// Each of a tab's questions has a higher one than the last.
    number: u64,
    /// What is left out has its default.
    values: Values,
}

struct Answering<'a> {
    server: &'a Server,
    tab: &'a str,
    number: u64,
    view: &'static View,
    values: Values,
    recipe: Arc<Mutex<Recipe>>,
    warnings: Vec<String>,
    connection: &'a mut Connection,
    last_status: Instant,
}

pub fn stream(
    server: &Server,
    tab: &str,
    view: &'static View,
    question: Question,
    connection: &mut Connection,
) {
    let Question { number, values } = question;
    server.tabs.ask(tab, number);
    let (values, recipe, warnings) = ((view.form)().filled_in(values), Arc::default(), Vec::new());
    let last_status = Instant::now();
    // An error says only that nobody is waiting any more.
    _ = Answering { server, tab, number, view, values, recipe, warnings, connection, last_status }.run();
}

impl Answering<'_> {
    fn run(mut self) -> io::Result<()> {
        self.connection.start_lines()?;
        let Some(place) = self.wait_for_a_place()? else { return self.end(Err(crate::job::interrupted())) };
        let mut job = match self.start(place) {
            Ok(job) => job,
            Err(error) => return self.end(Err(error)),
        };
        loop {
            if self.is_stopped()? {
                job.control().cancel();
            }
            match job.next_event(PATIENCE) {
                Some(Event::Done(answer)) => return self.end(answer),
                Some(Event::Notice(Notice::Snapshot(answer))) => self.show(answer, true)?,
                Some(Event::Notice(Notice::Warning(warning))) => self.warnings.push(warning),
                Some(Event::Notice(Notice::Seed(seed))) => {
                    self.warnings
                        .push(format!("the seed drawn was {seed}; give that to repeat these figures"));
                }
                None => self.tell_progress(job.control().progress())?,
            }
        }
    }

    /// None, if the user stops waiting.
    fn wait_for_a_place(&mut self) -> io::Result<Option<Place>> {
        while !self.is_stopped()? {
            if let Some(place) = self.server.jobs.take() {
                return Ok(Some(place));
            }
            self.tell(&format!("Waiting for one of {MAX_JOBS} other jobs to end"), None)?;
            std::thread::sleep(PATIENCE);
        }
        Ok(None)
    }

    fn start(&self, place: Place) -> Result<Running<Answer>> {
        let (view, values, recipe) = (self.view, self.values.clone(), Arc::clone(&self.recipe));
        let kept_passes = Some(Arc::clone(&self.server.kept_passes));
        Job { snapshots_every: Some(SNAPSHOTS_EVERY), kept_passes, ..confined_job() }.spawn(move |work| {
            // A cancelled job holds its place until it has really ended.
            let _place = place;
            (view.answer)(&values, &mut Session { work, recipe: &recipe })
        })
    }

    fn is_stopped(&self) -> io::Result<bool> {
        match self.server.tabs.wanted(self.tab, self.number) {
            Wanted::Nothing => Err(io::ErrorKind::ConnectionAborted.into()),
            wanted => Ok(wanted == Wanted::SoFar),
        }
    }

    fn tell_progress(&mut self, Progress { unit, done, planned }: Progress) -> io::Result<()> {
        if done == 0 || done >= planned {
            return self.tell("Working", None);
        }
        let share = done as f64 / planned as f64;
        self.tell(&format!("{}% of the {unit}", (100.0 * share).floor()), Some(share))
    }

    fn tell(&mut self, text: &str, share: Option<f64>) -> io::Result<()> {
        if self.last_status.elapsed() < STATUS_EVERY {
            return Ok(());
        }
        self.last_status = Instant::now();
        self.connection.send_line(&json!({ "status": { "text": text, "share": share } }))
    }

    fn show(&mut self, answer: Answer, is_running: bool) -> io::Result<()> {
        let drawn = (self.view.draw)(&self.values, &answer);
        let repeat = keeping::repeat(&lock(&self.recipe));
        let parts = json!({
            "lead": draw::lead(&drawn.lead, is_running).0,
            "warnings": draw::warnings(&self.warnings).0,
            "details": drawn.details.0,
            "repeat": repeat.0,
        });
        self.server.tabs.keep(self.tab, self.number, answer);
        self.connection.send_line(&json!({ "answer": parts }))
    }

    fn end(mut self, answer: Result<Answer>) -> io::Result<()> {
        let stopped = self.is_stopped()?;
        match answer {
            Ok(answer) => self.show(answer, false)?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return self.refuse(&error),
        }
        self.connection.send_line(&json!({ "done": { "stopped": stopped } }))
    }

    fn refuse(&mut self, error: &Error) -> io::Result<()> {
        let problem = lock(&self.recipe).blame(error, &(self.view.form)());
        self.connection.send_line(&json!({ "problem": problem }))
    }
}
