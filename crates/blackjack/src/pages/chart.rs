//! The report of `chart`.

use serde_json::json;

use super::chart_grid::{chart_blocks, stored_chart};
use crate::chart::{CheckedChart, Mistake};
use cutcard_game::{Card, Line, Play};
use cutcard_report::number::{counted, exact_ev, percent, significant};
use cutcard_report::repeat::repeat;
use cutcard_report::{Block, Document, Figure, Grid, Plot, Records, Report};

/// How many of the dearest mistakes are plotted.
const PLOTTED: usize = 15;

impl Report for CheckedChart {
    const KIND: &str = "chart";

    fn document(&self) -> Document {
        let mut document = Document::new(format!("The chart {}", self.name), self.answer());
        document.paragraph(format!("Rules: {}.", self.rules));
        document.heading("As understood");
        if let Some(chart) = stored_chart(&self.config.chart) {
            let mistakes: Vec<_> = self.mistakes.iter().filter_map(Mistake::cell).collect();
            document.blocks.extend(chart_blocks(&chart, &mistakes));
        }
        if !self.notes.is_empty() {
            document.heading("Filled in or assumed");
            self.notes.iter().for_each(|note| document.paragraph(note));
        }
        if !self.mistakes.is_empty() {
            self.add_mistakes(&mut document);
        }
        document.appendix =
            repeat(&json!({ "rules": self.config.rules }), "cutcard chart chart.csv --config config.toml");
        document.appendix.extend([
            Block::Paragraph("The file chart.csv holds:".into()),
            Block::Code(self.config.chart.clone()),
        ]);
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new(["hand", "up", "play", "best", "cost"]);
        for Mistake { hand, up, play, best, cost } in &self.mistakes {
            records.row([json!(hand), json!(up), json!(play), json!(best), json!(cost)]);
        }
        records
    }
}

impl CheckedChart {
    fn answer(&self) -> String {
        let value =
            format!("Off the top of the shoe it is worth exactly {} of the initial bet", exact_ev(self.ev));
        match self.mistakes.first() {
            None => format!("It has no mistakes under these rules. {value}."),
            Some(Mistake { hand, up, .. }) => format!(
                "It has {} under these rules, {} {hand} against {up}. {value}, which is {} short of the best chart's {}.",
                counted(self.mistakes.len() as u64, "mistake"),
                if self.mistakes.len() == 1 { "on" } else { "the dearest on" },
                cost(self.best_ev - self.ev),
                exact_ev(self.best_ev),
            ),
        }
    }

    fn add_mistakes(&self, document: &mut Document) {
        document.heading("Mistakes, dearest first (starred above)");
        let mut grid = Grid::new(4, ["hand", "up", "the chart says", "best", "cost"]);
        for mistake in &self.mistakes {
            let (play, best) = (mistake.meaning(&mistake.play), mistake.meaning(&mistake.best));
            grid.row([&*mistake.hand, &mistake.up, play, best, &cost(mistake.cost)]);
        }
        document.push(grid);
        let costs =
            self.mistakes.iter().map(|mistake| (format!("{} v {}", mistake.hand, mistake.up), mistake.cost));
        document.push(dearest_mistakes(costs));
        document.note(
            "A cost is the exact EV that one cell loses, averaged over all rounds, when the rest of the chart \
             is right. Mistakes against one up card affect each other, so costs need not add up to the whole.",
        );
    }
}

impl Mistake {
    fn cell(&self) -> Option<(Line, Card)> {
        Line::all().find(|line| line.to_string() == self.hand).zip(Card::parse(&self.up))
    }

    fn meaning<'a>(&self, code: &'a str) -> &'a str {
        let is_doubled = self.cell().is_some_and(|(line, _)| line.section.is_rescue());
        match Play::ALL.into_iter().find(|play| play.code() == code) {
            Some(Play::SurrenderOrStand) if is_doubled => "take the rescue",
            play => play.map_or(code, |play| play.meaning()),
        }
    }
}

/// Plots the first of these mistakes, each a name and its cost.
pub(super) fn dearest_mistakes(costs: impl Iterator<Item = (String, f64)>) -> Plot {
    let (categories, costs) = costs.take(PLOTTED).map(|(name, cost)| (name, 100.0 * cost)).unzip();
    Plot {
        title: "The dearest mistakes".into(),
        x_label: "hand and up card".into(),
        y_label: "cost (% of the initial bet)".into(),
        figure: Figure::Bars { categories, series: vec![("cost".into(), costs)], log_y: false },
    }
}

/// A cost too small for the usual decimals keeps two digits.
pub(super) fn cost(cost: f64) -> String {
    if cost.abs() < 1e-8 { significant(100.0 * cost, 2) + "%" } else { percent(cost, 6) }
}
