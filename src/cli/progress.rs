//! The progress bar.

use std::fmt::Write;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::job::Progress;
use cutcard_report::number::significant;

/// Drawn on stderr once a job has progress to show, and wiped when it is dropped.
#[derive(Default)]
pub(super) struct Bar(Option<ProgressBar>);

impl Bar {
    pub fn show(&mut self, Progress { unit, done, planned }: Progress) {
        if done == 0 {
            return;
        }
        // Each stage has a bar of its own, so that its rate is its own.
        let is_new_stage = |bar: &mut ProgressBar| done < bar.position() || bar.message() != unit;
        self.0.take_if(is_new_stage).inspect(ProgressBar::finish_and_clear);
        let bar = self.0.get_or_insert_with(|| {
            let rate = |state: &ProgressState, text: &mut dyn Write| {
                _ = text.write_str(&significant(state.per_sec(), 3))
            };
            let style = ProgressStyle::with_template("{wide_bar} {percent}%  {rate} {msg}/s  {eta} left");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate);
            let bar = ProgressBar::new(planned).with_style(style).with_message(unit).with_position(done);
            bar.reset_eta();
            bar
        });
        bar.set_length(planned);
        if done > bar.position() {
            bar.set_position(done);
        }
    }

    /// Writes above the bar.
    pub fn above(&self, write: impl FnOnce()) {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.take().inspect(ProgressBar::finish_and_clear);
    }
}
