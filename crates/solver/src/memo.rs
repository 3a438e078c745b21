//! Answers that are worked out once, however many threads ask.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// Threads wait only for the key that they want. A full memo starts afresh, which bounds its memory.
pub struct Memo<K, V> {
    answers: Mutex<FxHashMap<K, Arc<OnceLock<V>>>>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { answers: Mutex::default(), capacity }
    }

    /// `work` must not use rayon: a thread that waits for its tasks could steal one that wants this very key.
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let answer = {
            let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
            if answers.len() >= self.capacity && !answers.contains_key(&key) {
                answers.clear();
            }
            Arc::clone(answers.entry(key).or_default())
        };
        answer.get_or_init(work).clone()
    }
}
