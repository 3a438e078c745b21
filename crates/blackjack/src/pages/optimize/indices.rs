//! Index plays, most valuable first.

use crate::config::Resolved;
use crate::optimize::indices::{Gain, IndexPlay, Indices, T_95};
use cutcard_report::number::{counted, percent, sampled_ev, signed};
use cutcard_report::{Document, Figure, Grid, Plot, Records, Report};
use cutcard_stats::Z_95;

const MOST_DRAWN: usize = 25;

impl Report for Indices {
    const KIND: &str = "optimize-indices";

    fn attachments(&self) -> cutcard_input::Result<Vec<cutcard_report::ReportFile>> {
        self.optimised.attachments()
    }

    fn document(&self) -> Document {
        let mut document = Document::new(format!("Index plays for {}", self.optimised.system), self.answer());
        self.optimised.introduce(&mut document);
        if !self.indices.is_empty() {
            document.push(self.grid());
            document.note(format!(
                "The range holds the indices that {} cannot tell from the best; more rounds narrow it. Worth is in \
                 percent of a unit per round watched, over the same strategy with no index plays, and \"so far\" \
                 is the share of the whole gain down to that row. Ranges and ± are at 95%.",
                counted(self.rounds, "round")
            ));
            if self.indices.iter().any(|play| play.surrender_first) {
                document.note(
                    "A play marked \"if it cannot surrender\" is for hands of three or more cards, or after a split. \
                     Where the strategy surrenders, that still comes first.",
                );
            }
            document.push(self.plot());
        }
        if self.risk_averse {
            document.note(
                "These indices are risk-averse: each play's worth is net of a charge for the variance that it adds, \
                 so that it is made only where it raises the SCORE.",
            );
        }
        if self.flat_bet {
            document.note(
                "The strategy bets flat. Under a ramp the indices stay much the same, but plays at high counts are \
                 worth far more: give a strategy with a ramp to rank them for it.",
            );
        }
        let confirmed = self.confirmed;
        document.paragraph(format!(
            "On {} from fresh shoes (seed {}), the plays added {}, for an EV of {} of a unit per round watched.",
            counted(confirmed.rounds, "round"),
            confirmed.seed,
            sampled_ev(confirmed.worth, Z_95 * confirmed.worth_se),
            sampled_ev(confirmed.ev, Z_95 * confirmed.ev_se)
        ));
        let top = Resolved::of(&self.optimised.config).optimize.top.map(|top| format!(" --top {top}"));
        let risk_averse = if self.risk_averse { " --risk-averse" } else { "" };
        let command = format!("cutcard optimize indices config.toml{}{risk_averse}", top.unwrap_or_default());
        self.optimised.append_to(&mut document, &command);
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new([
            "hand",
            "up",
            "action",
            "index",
            "index_low",
            "index_high",
            "otherwise",
            "worth",
            "worth_se",
        ]);
        for IndexPlay {
            hand, up, action, index, index_range: [low, high], otherwise, worth, worth_se, ..
        } in self.indices.iter().cloned()
        {
            let (play, indices) = ([hand, up, action].map(Into::into), [index, low, high].map(Into::into));
            records.row(play.into_iter().chain(indices).chain([
                otherwise.into(),
                worth.into(),
                worth_se.into(),
            ]));
        }
        records
    }
}

impl Indices {
    fn answer(&self) -> String {
        let Some(best) = self.indices.first() else {
            return format!("No index play shows a sure gain in {}.", counted(self.rounds, "round"));
        };
        let leads = |next: &IndexPlay| best.worth - next.worth > T_95 * (best.worth_se + next.worth_se);
        let Gain { worth, worth_se, .. } = self.confirmed;
        let is_contradicted =
            !self.risk_averse && (self.worth - worth).abs() > T_95 * libm::hypot(self.worth_se, worth_se);
        let fresh = format!(
            " On fresh shoes the gain was {}, so try more rounds.",
            sampled_ev(worth, Z_95 * worth_se)
        );
        format!(
            "{} {} {} of a unit to each round.{} The most valuable {} {}: {} at {} and above.",
            counted(self.indices.len() as u64, "index play"),
            if self.indices.len() == 1 { "adds" } else { "add" },
            sampled_ev(self.worth, T_95 * self.worth_se),
            if is_contradicted { &fresh } else { "" },
            if self.indices.get(1).is_none_or(leads) { "is" } else { "in these rounds is" },
            best.label(),
            best.action,
            count(best.index)
        )
    }

    fn grid(&self) -> Grid {
        let headings = ["hand", "at or above", "below", "index", "range", "worth", "so far"];
        let (mut grid, mut so_far) = (Grid::new(3, headings), 0.0);
        for play in &self.indices {
            so_far += play.worth;
            let [low, high] = play.index_range.map(count);
            grid.row([
                play.label(),
                play.action.clone(),
                play.otherwise.clone(),
                count(play.index),
                if low == high { low } else { format!("{low} to {high}") },
                sampled_ev(play.worth, T_95 * play.worth_se),
                percent(so_far / self.worth, 0),
            ]);
        }
        grid
    }

    fn plot(&self) -> Plot {
        let row = |play: &IndexPlay| {
            let label = format!("{}: {} at {}", play.label(), play.action, count(play.index));
            (label, 100.0 * play.worth, 100.0 * T_95 * play.worth_se)
        };
        let rows = self.indices.iter().take(MOST_DRAWN).map(row).collect();
        Plot {
            title: "The most valuable plays".into(),
            x_label: "worth (% of a unit per round)".into(),
            y_label: String::new(),
            figure: Figure::Intervals { rows, reference: Some(0.0) },
        }
    }
}

impl IndexPlay {
    fn label(&self) -> String {
        let when = if self.surrender_first { " if it cannot surrender" } else { "" };
        if self.deviation.is_some() {
            format!("{} v {}{when}", self.hand, self.up)
        } else {
            self.hand.clone()
        }
    }
}

fn count(count: i8) -> String {
    signed(count.into(), 0)
}
