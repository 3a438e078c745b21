//! What the optimisers found.

mod indices;
pub(super) mod ramp;
mod ramp_answer;

use crate::config::Resolved;
use crate::optimize::{OPTIONS, Optimised};
use cutcard_report::repeat::repeat;
use cutcard_report::{Block, Document};

impl Optimised {
    /// "true count" or "running count".
    fn plays_by(&self) -> &'static str {
        if self.balanced { "true count" } else { "running count" }
    }

    /// Says what game and count the page is about.
    fn introduce(&self, document: &mut Document) {
        let assumed = if self.count_assumed { " The strategy keeps no count, so Hi-Lo is used." } else { "" };
        let strategy = Resolved::of(&self.config).strategies.pop().unwrap_or_default();
        let rounded = match strategy.count.rounding.as_deref() {
            Some("truncate") => "truncated",
            Some("nearest") => "rounded to the nearest",
            _ => "rounded down",
        };
        document.paragraph(format!(
            "The game: {}.{assumed} Counts are {} {}s, {rounded}.",
            self.game,
            self.system,
            self.plays_by()
        ));
    }

    /// The strategy file, and how to repeat `command`.
    fn append_to(&self, document: &mut Document, command: &str) {
        let mut config = self.config.clone();
        config.as_object_mut().map(|config| config.shift_remove(OPTIONS));
        let file =
            self.strategy_file(crate::optimize::saved::CHART_FILE).unwrap_or_else(|error| error.to_string());
        document.appendix.extend([Block::Heading("The strategy file".into()), Block::Code(file)]);
        document.appendix.extend(repeat(&config, command));
    }
}
