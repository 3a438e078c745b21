//! The report of a simulation.

mod answer;
mod article;
mod bankroll;
mod charts;
mod counts;
mod head_to_head;
mod plots;
mod records;
mod side_bets;
mod standing;
mod tables;
#[cfg(test)]
mod tests;

use super::outlook::Outlook;
use crate::config::Resolved;
use crate::pages::sweep::{rules_line, settings};
use crate::simulation::{CellResult, Detail, Results, Shard, UnderLimit};
use cutcard_report::number::{decimals, sampled_ev};
use cutcard_report::repeat::repeat;
use cutcard_report::{Document, Records, Report};
use cutcard_stats::Z_95;

impl Report for Results {
    const KIND: &str = "run";

    fn document(&self) -> Document {
        let mut document = self.opening();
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
        side_bets::add(&mut document, self);
        bankroll::add(&mut document, self);
        counts::add(&mut document, self);
        plots::add_details(&mut document, self);
        charts::add(&mut document, self);
        document.appendix.extend(repeat(&self.config, &self.command()));
        document
    }

    fn screen(&self) -> Document {
        let Some(published) = &self.article else { return self.document() };
        let mut screen = self.opening();
        article::add_summary(&mut screen, self, published);
        screen
    }

    fn records(&self) -> Records {
        records::of(self)
    }
}

impl Results {
    fn opening(&self) -> Document {
        Document::new(Resolved::of(&self.config).name.unwrap_or_else(|| "Simulation".into()), self.answer())
    }

    fn command(&self) -> String {
        let shard = self.part().map(|part| format!(" --shard {part}")).unwrap_or_default();
        format!("cutcard run config.toml{shard}")
    }

    fn part(&self) -> Option<Shard> {
        self.shard.as_ref()?.part
    }

    /// Whether the results are points of one strategy's sweep.
    fn is_one_sweep(&self) -> bool {
        let is_point = |result: &CellResult| {
            !result.parameters.is_empty() && result.strategy == self.results[0].strategy
        };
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
            .filter(|(result, _)| result.rounds > 0)
    }
}

impl CellResult {
    fn margin(&self) -> f64 {
        self.ev_margin.unwrap_or(f64::INFINITY)
    }

    fn best_known_ev(&self) -> f64 {
        self.exact_ev.unwrap_or(self.ev)
    }

    /// By the exact EV if there is one. Nothing if too few bets were placed.
    fn outlook(&self) -> Option<Outlook> {
        let margin = if self.exact_ev.is_some() { 0.0 } else { self.ev_margin? };
        Some(Outlook { ev: self.best_known_ev(), margin, sd: self.sd })
    }

    fn under_limit(&self) -> Option<UnderLimit> {
        self.bankroll.as_ref()?.under_limit
    }

    /// The outlook at the bets of a trip, which keep to the table limit.
    fn trip_outlook(&self) -> Option<Outlook> {
        let Some(UnderLimit { ev, ev_margin, sd, .. }) = self.under_limit() else { return self.outlook() };
        Some(Outlook { ev, margin: ev_margin?, sd })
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
