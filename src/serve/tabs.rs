//! What the server knows of each open tab, and the limits on what runs at once.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;

use super::http::Refusal;
use crate::job::Answer;

/// Past this many, the tab that has been idle longest is forgotten.
const MAX_TABS: usize = 16;

/// By the random name that each page is given. The most recent is last.
#[derive(Default)]
pub struct Tabs(Mutex<IndexMap<String, Tab>>);

#[derive(Default)]
struct Tab {
    /// The number of its newest question.
    question: u64,
    is_stopped: bool,
    /// The last that it was shown, for downloading.
    answer: Option<Arc<Answer>>,
}

/// What a tab now wants of one of its questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Whole,
    /// The user has pressed Stop.
    SoFar,
    /// There is a newer question, or the tab is closed.
    Nothing,
}

impl Tabs {
    /// Notes a question, unless a newer one has overtaken it on the way.
    pub fn ask(&self, name: &str, question: u64) {
        let mut tabs = lock(&self.0);
        let mut tab = tabs.shift_remove(name).unwrap_or_default();
        if question >= tab.question {
            (tab.question, tab.is_stopped) = (question, false);
        }
        tabs.insert(name.to_owned(), tab);
        if tabs.len() > MAX_TABS {
            tabs.shift_remove_index(0);
        }
    }

    pub fn wanted(&self, name: &str, question: u64) -> Wanted {
        match lock(&self.0).get(name).filter(|tab| tab.question == question) {
            Some(tab) if tab.is_stopped => Wanted::SoFar,
            Some(_) => Wanted::Whole,
            None => Wanted::Nothing,
        }
    }

    pub fn stop(&self, name: &str) {
        if let Some(tab) = lock(&self.0).get_mut(name) {
            tab.is_stopped = true;
        }
    }

    pub fn close(&self, name: &str) {
        lock(&self.0).shift_remove(name);
    }

    /// Keeps an answer, unless it is to an older question.
    pub fn keep(&self, name: &str, question: u64, answer: Answer) {
        if let Some(tab) = lock(&self.0).get_mut(name).filter(|tab| tab.question == question) {
            tab.answer = Some(Arc::new(answer));
        }
    }

    pub fn answer(&self, name: &str) -> Result<Arc<Answer>, Refusal> {
        let answer = lock(&self.0).get(name).and_then(|tab| tab.answer.clone());
        answer.ok_or_else(|| Refusal::new("410 Gone", "this tab's answer is no longer held; reload the page"))
    }
}

/// So many places, each held until it is dropped.
pub struct Places(Arc<AtomicUsize>);

pub struct Place(Arc<AtomicUsize>);

impl Places {
    pub fn new(free: usize) -> Self {
        Self(Arc::new(free.into()))
    }

    pub fn take(&self) -> Option<Place> {
        self.0.fetch_update(SeqCst, SeqCst, |free| free.checked_sub(1)).ok()?;
        Some(Place(Arc::clone(&self.0)))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.fetch_add(1, SeqCst);
    }
}

/// A panic on one connection must not end the others.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_question_is_wanted_whichever_arrives_first() {
        let tabs = Tabs::default();
        [1, 3, 2].into_iter().for_each(|question| tabs.ask("a", question));
        let wanted = [1, 2, 3].map(|question| tabs.wanted("a", question));
        assert_eq!(wanted, [Wanted::Nothing, Wanted::Nothing, Wanted::Whole]);
        tabs.stop("a");
        assert_eq!(tabs.wanted("a", 3), Wanted::SoFar);
    }

    #[test]
    fn the_tab_that_has_been_idle_longest_is_forgotten() {
        let tabs = Tabs::default();
        (0..MAX_TABS).chain([0, MAX_TABS]).for_each(|tab| tabs.ask(&tab.to_string(), 1));
        assert_eq!([tabs.wanted("0", 1), tabs.wanted("1", 1)], [Wanted::Whole, Wanted::Nothing]);
    }
}
