//! A study's report: the ranking in money, one result in detail, and its card.

mod answer;
mod card;
mod detail;
mod plots;
mod ranking;

use serde_json::json;

use super::optimize::ramp::money;
use super::outlook::Outlook;
use super::sweep::{self, axes};
use crate::study::{RampFigures, Study, StudyResult};
use cutcard_input::Result;
use cutcard_report::number::{decimals, grouped};
use cutcard_report::repeat::repeat;
use cutcard_report::{Block, Document, Field, Records, Report, ReportFile};

impl Report for Study {
    const KIND: &str = "study";
    const PART: &str = "/shard";

    fn document(&self) -> Document {
        let mut document = self.screen();
        let Some(shown) = self.results.get(self.card) else { return document };
        shown.add_hours(&mut document);
        self.add_plots(&mut document);
        self.add_games(&mut document);
        document.appendix.extend(repeat(&self.config, "cutcard study config.toml"));
        document.appendix.push(Block::OnePage(self.card_of(shown)));
        document
    }

    fn screen(&self) -> Document {
        let name = crate::config::Resolved::of(&self.config).name.filter(|name| name != "default");
        let mut document =
            Document::new(name.unwrap_or_else(|| "A counter's study".to_owned()), self.in_words());
        if let Some(shown) = self.results.get(self.card) {
            self.add_ranking(&mut document);
            self.add_leads(&mut document);
            document.heading(format!("The ramp for {}", shown.label()));
            shown.add_ramps(&mut document);
        }
        document
    }

    fn attachments(&self) -> Result<Vec<ReportFile>> {
        self.strategy_attachments()
    }

    fn records(&self) -> Records {
        const FIGURES: [&str; 15] = [
            "win_per_hour",
            "win_per_hour_se",
            "sd_per_hour",
            "lifetime_ruin",
            "lifetime_ruin_se",
            "bankroll_for_risk",
            "score",
            "score_se",
            "n0",
            "n0_se",
            "ev",
            "ev_se",
            "sd",
            "sd_se",
            "verdict",
        ];
        let axes = axes(self.results.iter().map(|result| &result.parameters));
        let mut records =
            Records::new([&["rank", "game", "strategy"][..], &axes, &FIGURES, &["rounds", "ramp"]].concat());
        for result in &self.results {
            let names: [Field; 3] =
                [result.rank.into(), result.game.as_str().into(), result.strategy.as_str().into()];
            let swept = axes.iter().map(|&axis| result.parameters.get(axis).cloned().unwrap_or_default());
            let steps: Vec<String> =
                result.figures.ramp.iter().map(|step| format!("{} = {}", step.count, step.bet)).collect();
            let (figures, rest) =
                (json!(result.figures), [result.rounds.into(), format!("{{ {} }}", steps.join(", ")).into()]);
            records.row(
                names.into_iter().chain(swept).chain(FIGURES.map(|key| figures[key].clone())).chain(rest),
            );
        }
        records
    }
}

impl RampFigures {
    /// Nothing if too few bets were placed to tell.
    fn outlook(&self) -> Option<Outlook> {
        Some(Outlook { ev: self.ev, margin: self.ev_margin?, sd: self.sd })
    }
}

impl StudyResult {
    fn label(&self) -> String {
        sweep::label(&format!("{} at {}", self.strategy, self.game), &self.parameters)
    }

    fn money(&self, amount: f64) -> String {
        format!("{}{}", self.currency, money(amount))
    }

    /// Money with the digits that its margin supports, such as `$24.10 ± 0.52`.
    fn sampled_money(&self, amount: f64, margin: f64) -> String {
        let places = match decimals(margin) {
            0 => 0,
            places => places.max(2),
        };
        let [size, margin] = [amount.abs(), margin].map(|amount| grouped(format!("{amount:.places$}")));
        format!("{}{}{size} ± {margin}", if amount < 0.0 { "-" } else { "" }, self.currency)
    }

    fn win_per_hour(&self, of: &RampFigures) -> Option<String> {
        let margin = of.ev_margin? * self.terms.rounds_per_hour * self.terms.unit;
        Some(self.sampled_money(of.prospects.win_per_hour, margin))
    }

    fn risk_of_ruin(&self, of: &RampFigures) -> Option<String> {
        of.outlook()?.risk(|ev| self.terms.prospects(ev, of.sd).lifetime_ruin)
    }

    fn bankroll_needed(&self, of: &RampFigures) -> Option<String> {
        let amount = of.outlook()?.needed(|ev| self.terms.prospects(ev, of.sd).bankroll_for_risk)?;
        Some(format!("{}{amount}", self.currency))
    }

    /// The least and the largest bet, such as `$15 to $180`.
    fn bets(&self) -> String {
        let played = self.figures.ramp.iter().map(|step| step.bet).filter(|&bet| bet > 0.0);
        let (least, largest) = (played.clone().fold(f64::INFINITY, f64::min), played.fold(0.0, f64::max));
        if least < largest {
            format!("{} to {}", self.money(least), self.money(largest))
        } else {
            self.money(largest)
        }
    }

    /// "true count" or "running count".
    fn plays_by(&self) -> &'static str {
        if self.count().is_none_or(|count| count.system.is_balanced()) {
            "true count"
        } else {
            "running count"
        }
    }
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".to_owned())
}
