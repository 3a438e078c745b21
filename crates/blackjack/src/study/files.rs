//! The strategy files that a study saves, for `run` to play.

use indexmap::IndexMap;

use super::{Study, StudyPlan, StudyResult};
use crate::optimize::saved::strategy_text;
use cutcard_input::{Node, Result};
use cutcard_report::ReportFile;
use cutcard_strategy::{Bet, Count, Section};

const LONGEST_STEM: usize = 60;

impl StudyPlan {
    /// What the study of this plan may attach to its report.
    pub fn attachment_names(&self) -> Vec<String> {
        let stems = stems(self.rows.iter().map(|row| (row.game.as_str(), row.strategy.name.as_str())));
        stems
            .values()
            .flat_map(|stem| [format!("strategies/{stem}.toml"), format!("strategies/{}", chart_name(stem))])
            .collect()
    }
}

impl Study {
    /// For each game and strategy, its best result and the stem of its files.
    pub(crate) fn strategy_files(&self) -> Vec<(&StudyResult, String)> {
        let mut ranked = self.ranked();
        // The result on the card stands for its pair.
        ranked.sort_by_key(|result| Some(result.rank) != self.results.get(self.card).map(|card| card.rank));
        let stems = stems(ranked.iter().map(|result| (result.game.as_str(), result.strategy.as_str())));
        let best = |pair: (&str, &str)| {
            ranked.iter().copied().find(|own| (own.game.as_str(), own.strategy.as_str()) == pair)
        };
        stems.into_iter().filter_map(|(pair, stem)| Some((best(pair)?, stem))).collect()
    }

    pub(crate) fn strategy_attachments(&self) -> Result<Vec<ReportFile>> {
        let mut files = Vec::new();
        for (result, stem) in self.strategy_files() {
            let text = strategy_text(&result.strategy_file, &result.rules, &chart_name(&stem))?;
            files.push(ReportFile::new(format!("strategies/{stem}.toml"), text));
            let chart =
                result.strategy_file["file"].as_str().and_then(|file| self.config["charts"][file].as_str());
            files.extend(
                chart.map(|chart| ReportFile::new(format!("strategies/{}", chart_name(&stem)), chart)),
            );
        }
        Ok(files)
    }

    /// The chart that a result's strategy plays by, as CSV.
    pub(crate) fn chart_of(&self, result: &StudyResult) -> Option<&str> {
        Some(&self.passes.get(result.pass)?.chart)
    }
}

impl StudyResult {
    pub(crate) fn count(&self) -> Option<Count> {
        Count::read(&Node::from_json(self.strategy_file.get("count")?, "the study")).ok()
    }

    pub(crate) fn bet(&self) -> Bet {
        let read = |bet| Bet::read(&Node::from_json(bet, "the study")).ok();
        self.strategy_file.get("bet").and_then(read).unwrap_or_default()
    }
}

fn chart_name(stem: &str) -> String {
    format!("{stem}-chart.csv")
}

/// A different name for the files of each game and strategy, which does not depend on their order.
fn stems<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> IndexMap<(&'a str, &'a str), String> {
    let mut stems: IndexMap<_, String> = pairs.map(|pair| (pair, String::new())).collect();
    stems.sort_keys();
    for at in 0..stems.len() {
        let Some((&(game, strategy), _)) = stems.get_index(at) else { continue };
        let words = format!("{game} {strategy}").to_lowercase();
        let words: Vec<&str> =
            words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let wanted: String = words.join("-").chars().take(LONGEST_STEM).collect();
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let is_free = |stem: &String| !stem.is_empty() && !stems.values().any(|taken| taken == stem);
        stems[at] = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
    }
    stems
}
