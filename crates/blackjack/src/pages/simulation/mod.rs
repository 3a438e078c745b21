//! The report of a simulation.

mod answer;
mod article;
mod bankroll;
mod charts;
mod counts;
mod head_to_head;
mod plots;
mod records;
mod tables;
#[cfg(test)]
mod tests;

use crate::pages::sweep::{label, rules_line, settings};
use crate::simulation::{CellResult, Detail, Results, Shard};
use cutcard_report::number::{decimals, sampled_ev};
use cutcard_report::repeat::repeat;
use cutcard_report::{Document, Records, Report};
use cutcard_stats::Z_95;

impl Report for Results {
    const KIND: &str = "run";

    fn document(&self) -> Document {
        let mut document = Document::new(self.config["name"].as_str().unwrap_or("Simulation"), self.answer());
        let rules = rules_line(&self.game, self.results.iter().map(|result| &result.parameters));
        let sweeps_seed = self.results.iter().any(|result| result.parameters.contains_key("seed"));
        document.paragraph(if sweeps_seed { rules } else { format!("{rules} Seed {}.", self.seed) });
        if let Some(published) = &self.article {
            article::add(&mut document, self, published);
        }
        if self.comparisons_first {
            head_to_head::add(&mut document, self);
        }
        document.heading("Results");
        plots::add_sweep(&mut document, self);
        tables::add(&mut document, self);
        if !self.comparisons_first && self.article.is_none() {
            head_to_head::add(&mut document, self);
        }
        bankroll::add(&mut document, self);
        counts::add(&mut document, self);
        plots::add_details(&mut document, self);
        charts::add(&mut document, self);
        document.appendix.extend(repeat(&self.config, &self.command()));
        document
    }

    fn records(&self) -> Records {
        records::of(self)
    }
}

impl Results {
    fn command(&self) -> String {
        let shard = self.part().map(|part| format!(" --shard {part}")).unwrap_or_default();
        format!("cutcard run config.toml{shard}")
    }

    fn part(&self) -> Option<Shard> {
        self.shard.as_ref()?.part
    }

    /// Whether some strategy has a progression, which the main run does not follow.
    fn has_progression(&self) -> bool {
        let mut strategies = self.config["strategies"].as_array().into_iter().flatten();
        strategies.any(|strategy| strategy["bet"]["progression"].is_string())
            || self.config["sweep"]["strategy.bet.progression"].is_array()
    }

    /// Whether the results are points of one strategy's sweep.
    fn is_one_sweep(&self) -> bool {
        let is_point =
            |own: &CellResult| !own.parameters.is_empty() && own.strategy == self.results[0].strategy;
        self.results.iter().all(is_point)
    }

    /// What to call a result among the others: in one strategy's sweep, its settings alone.
    fn namer(&self) -> fn(&CellResult) -> String {
        let place = |result: &CellResult| match result.parameters.len() {
            1 => settings(&result.parameters),
            _ => format!("({})", settings(&result.parameters)),
        };
        if self.is_one_sweep() { place } else { CellResult::label }
    }

    /// The results that the plots draw.
    fn detailed(&self) -> impl Iterator<Item = (&CellResult, &Detail)> + Clone {
        self.results
            .iter()
            .filter_map(|result| Some((result, result.detail.as_ref()?)))
            .filter(|own| own.0.rounds > 0)
    }
}

impl CellResult {
    fn label(&self) -> String {
        label(&self.strategy, &self.parameters)
    }

    fn margin(&self) -> f64 {
        self.ev_margin.unwrap_or(f64::INFINITY)
    }

    fn ev_text(&self) -> String {
        sampled_ev(self.ev, self.margin())
    }

    fn sits_out(&self) -> bool {
        self.rounds_played != self.rounds
    }

    /// Whether the bet is ever other than one unit.
    fn varies_bet(&self) -> bool {
        self.rounds > 0 && (self.average_bet != 1.0 || self.sits_out())
    }
}

/// The decimals of a figure printed without its error bar, whose `trials` each scatter by about `sd`.
fn supported(sd: f64, trials: u64) -> usize {
    decimals(Z_95 * sd / (trials.max(1) as f64).sqrt()).saturating_sub(1).min(3)
}
