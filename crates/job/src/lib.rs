//! How long work reports its progress and is cancelled.
//!
//! A job has threads of its own, and each of them knows the job's [`Control`]. So a long loop in any crate
//! calls [`stop_if_cancelled`] or [`step`], and needs no argument for it. Outside a job they do nothing.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

thread_local! {
    static CURRENT: OnceCell<Arc<Control>> = const { OnceCell::new() };
}

/// What a job's threads share with whoever waits for it.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    keeps_result: AtomicBool,
    progress: Mutex<Progress>,
}

/// How far the present stage of the work has come. A job may have several stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// What is counted, such as `rounds`.
    pub unit: &'static str,
    pub done: u64,
    pub planned: u64,
}

/// The work was cancelled, and has no result.
#[derive(Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Control {
    /// That of this thread's job. Outside a job it is one that nobody can cancel.
    pub fn current() -> Arc<Self> {
        CURRENT.with(|current| current.get().cloned()).unwrap_or_default()
    }

    /// Makes this thread one of the job's, for the rest of its life.
    pub fn adopt_thread(self: &Arc<Self>) {
        CURRENT.with(|current| _ = current.set(Arc::clone(self)));
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(SeqCst)
    }

    /// For a loop that stops by itself, and keeps what it has.
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.cancelled
    }

    /// From here on there is a result to lose, so [`stop_if_cancelled`] lets the work go on.
    pub fn keep_result(&self) {
        self.keeps_result.store(true, SeqCst);
    }

    /// Whether a cancelled job will still give a result, and so is worth waiting for.
    pub fn keeps_result(&self) -> bool {
        self.keeps_result.load(SeqCst)
    }

    pub fn progress(&self) -> Progress {
        *self.lock_progress()
    }

    pub fn set_progress(&self, progress: Progress) {
        *self.lock_progress() = progress;
    }

    fn lock_progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Abandons the work if its job is cancelled, by unwinding to [`unless_cancelled`]. It costs a few nanoseconds.
pub fn stop_if_cancelled() {
    let must_stop = |control: &Arc<Control>| control.is_cancelled() && !control.keeps_result();
    if cfg!(panic = "unwind") && CURRENT.with(|current| current.get().is_some_and(must_stop)) {
        resume_unwind(Box::new(Cancelled));
    }
}

/// Starts a stage of so many steps.
pub fn begin_stage(unit: &'static str, planned: u64) {
    Control::current().set_progress(Progress { unit, done: 0, planned });
}

/// Counts so many steps of the present stage, and stops if the job is cancelled. It takes a lock.
pub fn step(steps: u64) {
    stop_if_cancelled();
    CURRENT.with(|current| _ = current.get().map(|control| control.lock_progress().done += steps));
}

/// The result of `work`, unless [`stop_if_cancelled`] ended it.
pub fn unless_cancelled<T>(work: impl FnOnce() -> T) -> Result<T, Cancelled> {
    // What abandoned work leaves half done is dropped with it; shared caches only ever hold whole answers.
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| if payload.is::<Cancelled>() { Cancelled } else { resume_unwind(payload) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ten_steps(control: &Arc<Control>, cancel_at: u64) -> Result<(), Cancelled> {
        let work = || {
            control.adopt_thread();
            begin_stage("steps", 10);
            unless_cancelled(|| {
                for done in 0..10 {
                    if done == cancel_at {
                        control.cancel();
                    }
                    step(1);
                }
            })
        };
        std::thread::scope(|scope| scope.spawn(work).join().unwrap())
    }

    #[test]
    fn cancelled_work_ends_at_its_next_step() {
        let control = Arc::default();
        assert_eq!(ten_steps(&control, 4), Err(Cancelled));
        assert_eq!(control.progress(), Progress { unit: "steps", done: 4, planned: 10 });
    }

    #[test]
    fn work_that_keeps_its_result_goes_on() {
        let control = Arc::<Control>::default();
        control.keep_result();
        assert_eq!(ten_steps(&control, 4), Ok(()));
    }

    #[test]
    #[should_panic = "a bug"]
    fn a_panic_is_not_taken_for_cancelling() {
        _ = unless_cancelled(|| panic!("a bug"));
    }
}
