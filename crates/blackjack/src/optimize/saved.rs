//! The files in which an optimised strategy is saved.

use serde_json::Value as Json;

use super::Optimised;
use cutcard_input::{Error, Result};
use cutcard_report::{Origin, ReportFile, hex_digest};

const STRATEGY_FILE: &str = "strategy.toml";
/// The chart's name in a report's folder.
pub const CHART_FILE: &str = "strategy-chart.csv";
const FIRST_WORDS: &str = "# Optimised for ";
const MARK: &str = "# Saved by Cutcard: ";

impl Optimised {
    /// The text of a strategy file, beside which any chart lies as `chart_file`.
    pub fn strategy_file(&self, chart_file: &str) -> Result<String> {
        strategy_text(&self.strategy, &self.game, chart_file)
    }

    /// With a last line by which [`origin`] knows it.
    pub fn marked_strategy_file(&self, chart_file: &str) -> Result<String> {
        Ok(marked(&self.strategy_file(chart_file)?, &self.config))
    }

    pub(crate) fn attachments(&self) -> Result<Vec<ReportFile>> {
        let strategy = ReportFile::new(STRATEGY_FILE, self.marked_strategy_file(CHART_FILE)?);
        Ok(chart(&self.config)
            .map(|chart| ReportFile::new(CHART_FILE, chart))
            .into_iter()
            .chain([strategy])
            .collect())
    }
}

/// A strategy that was made for the rules `game`, as a file.
pub(crate) fn strategy_text(strategy: &Json, game: &str, chart_file: &str) -> Result<String> {
    let mut strategy = strategy.clone();
    if let Some(file) = strategy.get_mut("file") {
        *file = chart_file.into();
    }
    let game = game.replace(char::is_control, " ");
    Ok(format!("{FIRST_WORDS}{game}.\n{}", toml::to_string_pretty(&strategy).map_err(Error::serialising)?))
}

/// The chart that the strategy of an optimiser's config plays by, if it has one.
pub fn chart(config: &Json) -> Option<&str> {
    config["charts"][config["strategies"][0]["file"].as_str()?].as_str()
}

/// What the optimiser of this config will attach to its report.
pub fn attachment_names(config: &Json) -> Vec<String> {
    chart(config).map(|_| CHART_FILE).into_iter().chain([STRATEGY_FILE]).map(str::to_owned).collect()
}

/// Whether a file's text is what the optimiser of this config saved.
pub fn origin(text: &str, config: &Json) -> Origin {
    match text.rsplit_once(MARK) {
        Some((strategy, _)) if text == marked(strategy, config) => Origin::ThisExperiment,
        // The first release left no mark.
        None if text.starts_with(FIRST_WORDS) => Origin::Unknown,
        _ => Origin::Other,
    }
}

/// The mark no longer fits once the file is edited, nor for another config.
fn marked(strategy: &str, config: &Json) -> String {
    format!("{strategy}{MARK}{}\n", &hex_digest(format!("{config}{strategy}").as_bytes())[..16])
}
