//! One result of a study: its ramps, and what hours of play bring.

use super::or_dash;
use crate::pages::optimize::ramp::count_ranges;
use crate::ramps::Step;
use crate::study::{AfterHours, OtherRamp, RampFigures, StudyResult, chance_no_better};
use cutcard_report::number::{grouped, percent, significant};
use cutcard_report::{Document, Grid};
use cutcard_stats::Z_95;

const HOURS: [f64; 6] = [4.0, 20.0, 100.0, 500.0, 1000.0, 2000.0];

impl StudyResult {
    /// Each ramp under its heading.
    pub(super) fn ramps(&self) -> Vec<(&'static str, &RampFigures)> {
        let others = [("simpler", &self.simpler), ("its own", &self.own)];
        let others = others.into_iter().filter_map(|(name, other)| Some((name, &other.as_ref()?.figures)));
        [(if self.ramp_given { "given" } else { "best" }, &self.figures)].into_iter().chain(others).collect()
    }

    /// The counts at which any of `ramps` or the spots change, each with its range in words.
    pub(super) fn count_rows(&self, ramps: &[(&str, &RampFigures)]) -> Vec<(i8, String)> {
        let (mut counts, spots): (Vec<i8>, _) = ((i8::MIN..=i8::MAX).collect(), self.bet().spots);
        counts.dedup_by_key(|&mut count| {
            (spots.at(count), ramps.iter().map(|(_, own)| bet_at(&own.ramp, count)).collect::<Vec<_>>())
        });
        counts.iter().copied().zip(count_ranges(&counts)).collect()
    }

    /// A ramp's bet in money, with its spots.
    pub(super) fn bet_in_words(&self, ramp: &RampFigures, count: i8) -> String {
        match (bet_at(&ramp.ramp, count), self.bet().spots.at(count)) {
            (0.0, _) => "sit out".to_owned(),
            (bet, 1) => self.money(bet),
            (bet, spots) => format!("{spots} × {}", self.money(bet)),
        }
    }

    pub(super) fn add_ramps(&self, document: &mut Document) {
        let ramps = self.ramps();
        let mut grid = Grid::new(1, [self.plays_by()].into_iter().chain(ramps.iter().map(|&(name, _)| name)));
        for (count, range) in self.count_rows(&ramps) {
            grid.row([range].into_iter().chain(ramps.iter().map(|(_, ramp)| self.bet_in_words(ramp, count))));
        }
        let mut row = |name: &str, cell: &dyn Fn(&RampFigures) -> Option<String>| {
            let cells: Vec<Option<String>> = ramps.iter().map(|(_, ramp)| cell(ramp)).collect();
            if cells.iter().any(Option::is_some) {
                grid.row([name.to_owned()].into_iter().chain(cells.into_iter().map(or_dash)));
            }
        };
        row("win per hour", &|of| self.win_per_hour(of));
        row("risk of ruin", &|of| self.risk_of_ruin(of));
        row("SCORE", &|of| of.outlook()?.score());
        document.push(grid);
        let sentences =
            [self.simpler.as_ref().and_then(|ramp| self.simpler_in_words(ramp)), self.doubling_in_words()];
        let hours = self.after_hours.and_then(|after| self.hours_in_words(after));
        let is_past_spread =
            |own: &OtherRamp| own.figures.ramp.iter().any(|step| step.units > self.terms.spread);
        let own = (self.own.as_ref().is_some_and(is_past_spread))
            .then(|| "The strategy's own ramp goes past the spread.".to_owned());
        let sentences: Vec<String> = sentences.into_iter().chain([hours, own]).flatten().collect();
        if !sentences.is_empty() {
            document.paragraph(sentences.join(" "));
        }
    }

    fn simpler_in_words(&self, simpler: &OtherRamp) -> Option<String> {
        let (cost, margin, steps) = (simpler.cost_per_hour, simpler.cost_margin?, simpler.figures.ramp.len());
        Some(match cost < -margin {
            // A ramp that was fitted for SCORE or for safety may win less than one that does worse on those.
            true => format!(
                "The simpler ramp has {steps} steps. It wins {} more an hour, with larger swings.",
                self.sampled_money(-cost, margin)
            ),
            false => format!(
                "The simpler ramp has {steps} steps, and costs {} an hour.",
                self.sampled_money(cost, margin)
            ),
        })
    }

    fn doubling_in_words(&self) -> Option<String> {
        let (bankroll, per_hour) = (self.terms.bankroll?, self.terms.rounds_per_hour * self.terms.unit);
        let outlook = self.figures.outlook().filter(|outlook| outlook.surely_wins())?;
        let hours = outlook.needed(|ev| (ev > 0.0).then(|| bankroll / (ev * per_hour)))?;
        Some(format!("At this rate the bankroll doubles in {hours} hours."))
    }

    /// The chance of having won at most `result`, with its range.
    fn chance_no_better(&self, result: f64, hours: f64) -> Option<String> {
        let (per_hour, sd) =
            (self.terms.rounds_per_hour * self.terms.unit, self.figures.prospects.sd_per_hour);
        // A chance that rounds to 1 is still no certainty.
        self.figures
            .outlook()?
            .risk(|ev| Some(chance_no_better(result, hours, ev * per_hour, sd).min(1.0 - f64::EPSILON)))
    }

    fn hours_in_words(&self, after: AfterHours) -> Option<String> {
        let (hours, behind) = (grouped(after.hours), self.chance_no_better(0.0, after.hours)?);
        let typed = after.result.zip(after.chance_no_better).map(|(result, no_better)| {
            let (chance, side) =
                if no_better <= 0.5 { (no_better, "worse") } else { (1.0 - no_better, "better") };
            let odds = if chance < 1e-6 {
                "fewer than 1 in a million".to_owned()
            } else {
                format!("1 in {}", significant(1.0 / chance, 2))
            };
            let up = if result < 0.0 { "Down" } else { "Up" };
            format!(" {up} {} after {hours} hours: {odds} would do that or {side}.", self.money(result.abs()))
        });
        Some(format!(
            "The chance of being behind after {hours} hours is {behind}.{}",
            typed.unwrap_or_default()
        ))
    }

    pub(super) fn add_hours(&self, document: &mut Document) {
        let (Some(margin), prospects) = (self.figures.ev_margin, self.figures.prospects) else { return };
        let margin = margin * self.terms.rounds_per_hour * self.terms.unit;
        let mut all_hours: Vec<f64> =
            HOURS.into_iter().chain(self.after_hours.map(|after| after.hours)).collect();
        all_hours.sort_by(f64::total_cmp);
        all_hours.dedup();
        let rounded = |amount: f64| {
            format!(
                "{}{}{}",
                if amount < 0.0 { "-" } else { "" },
                self.currency,
                significant(amount.abs(), 3)
            )
        };
        let mut grid = Grid::new(1, ["hours", "expected win", "95% of results", "chance of being behind"]);
        for hours in all_hours {
            let (win, reach) = (prospects.win_per_hour * hours, Z_95 * prospects.sd_per_hour * hours.sqrt());
            grid.row([
                grouped(hours),
                self.sampled_money(win, margin * hours),
                format!("{} to {}", rounded(win - reach), rounded(win + reach)),
                or_dash(self.chance_no_better(0.0, hours)),
            ]);
        }
        document.heading("After so many hours");
        document.push(grid);
        let played: f64 =
            self.figures.ramp.iter().filter(|step| step.bet > 0.0).map(|step| step.frequency).sum();
        document.note(format!(
            "An hour is {} rounds watched, of which {} are played. Results are taken as normal, and play as going on \
             whatever is lost. To place a result of your own, set `money.hours` and `money.result`.",
            grouped(self.terms.rounds_per_hour),
            percent(played, 0)
        ));
    }
}

fn bet_at(ramp: &[Step], count: i8) -> f64 {
    ramp.iter().rfind(|step| step.count <= count).or(ramp.first()).map_or(0.0, |step| step.bet)
}
