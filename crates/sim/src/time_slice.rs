//! Sharing numbered work among threads for a while.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;

use crate::Halt;

/// How many workers may work, and until when.
#[derive(Clone, Copy)]
pub struct TimeSlice<'a> {
    pub workers: usize,
    pub until: Option<Instant>,
    /// Set to drop the work in hand at once.
    pub stop: &'a AtomicBool,
}

impl TimeSlice<'_> {
    /// All the threads, for as long as the work takes.
    pub fn unlimited() -> TimeSlice<'static> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        TimeSlice { workers: rayon::current_num_threads(), until: None, stop: &NEVER }
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn is_over(&self) -> bool {
        self.is_stopped() || self.until.is_some_and(|until| Instant::now() >= until)
    }

    /// Workers take `items` in order, `chunk` at a time, and finish each chunk that they take. So all items
    /// below some number are done, and that number is returned with the workers' joined results.
    /// After a stop there is nothing to return.
    pub(crate) fn share<T: Send>(
        &self,
        items: Range<u64>,
        chunk: u64,
        worker: impl Fn(&mut dyn Iterator<Item = Range<u64>>) -> Result<T, Halt> + Sync,
        join: impl Fn(T, T) -> T + Sync,
    ) -> Result<Option<(u64, T)>, Halt> {
        let (first, end) = (items.start / chunk, items.end.div_ceil(chunk));
        let next = AtomicU64::new(first);
        let work = |index: usize| {
            // The first worker takes a chunk however late it is, so that every slice gets somewhere.
            let mut must_start = index == 0;
            worker(&mut std::iter::from_fn(|| {
                let number = (std::mem::take(&mut must_start) || !self.is_over())
                    .then(|| next.fetch_add(1, Relaxed))?;
                (number < end)
                    .then(|| (number * chunk).max(items.start)..((number + 1) * chunk).min(items.end))
            }))
        };
        let workers = (end - first).clamp(1, self.workers as u64) as usize;
        let joined =
            (0..workers).into_par_iter().with_max_len(1).map(work).try_reduce_with(|a, b| Ok(join(a, b)));
        let done = (next.load(Relaxed) * chunk).min(items.end);
        Ok(joined.transpose()?.filter(|_| !self.is_stopped()).map(|joined| (done, joined)))
    }
}
