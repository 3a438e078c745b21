//! The report of `solve`.

mod plots;
mod studies;

use indexmap::IndexSet;
use serde_json::json;

use super::chart_grid::{chart_blocks, stored_chart};
use crate::config::{DealerOdds, Resolved};
use crate::pages::sweep::{axes, label, rules_line, short, values};
use crate::solve::{Solution, Solved};
use cutcard_report::number::{counted, exact_ev, percent};
use cutcard_report::repeat::repeat;
use cutcard_report::{Block, Document, Grid, Records, Report};

/// So many charts fit a terminal, and so many a page.
const CHARTS_PRINTED: usize = 4;
const CHARTS_ON_PAGE: usize = 24;

impl Report for Solved {
    const KIND: &str = "solve";

    fn attachments(&self) -> cutcard_input::Result<Vec<cutcard_report::ReportFile>> {
        let file = |(index, chart)| cutcard_report::ReportFile::new(Self::chart_file(index), chart);
        Ok(self.charts.iter().enumerate().map(file).collect())
    }

    fn document(&self) -> Document {
        let mut document = Document::new("Exact values", self.answer());
        document.paragraph(rules_line(&self.rules, self.results.iter().map(|result| &result.parameters)));
        document.push(self.grid());
        self.dealer_odds().into_iter().for_each(|sentence| document.paragraph(sentence));
        let notes: IndexSet<String> = self
            .results
            .iter()
            .filter_map(|result| Some(format!("{}: {}", result.strategy, result.note.as_ref()?)))
            .collect();
        notes.into_iter().for_each(|note| document.paragraph(note));
        document.note(self.method());
        document.blocks.extend(plots::of_results(&self.results).into_iter().map(Block::Plot));
        studies::thresholds(&mut document, &self.best_thresholds);
        self.add_charts(&mut document);
        studies::effects(&mut document, &self.effects);
        studies::rule_values(&mut document, &self.rule_values);
        let effects = if self.effects.is_empty() { "" } else { " --effects" };
        let rule_values = if self.rule_values.is_empty() { "" } else { " --rule-values" };
        document
            .appendix
            .extend(repeat(&self.config, &format!("cutcard solve config.toml{effects}{rule_values}")));
        document
    }

    fn records(&self) -> Records {
        let axes = axes(self.results.iter().map(|result| &result.parameters));
        let figures = ["ev", "win", "draw", "loss", "sd", "exact", "chart"];
        let mut records = Records::new(["strategy"].into_iter().chain(axes.iter().copied()).chain(figures));
        for result in &self.results {
            let Solution { strategy, parameters, ev, win, draw, loss, sd, exact, chart, .. } = result;
            let values = axes.iter().map(|&axis| parameters.get(axis).cloned().unwrap_or_default());
            let figures = [
                json!(ev),
                json!(win),
                json!(draw),
                json!(loss),
                json!(sd),
                json!(exact),
                json!(Self::chart_file(*chart)),
            ];
            records.row([json!(strategy)].into_iter().chain(values).chain(figures));
        }
        records
    }
}

impl Solved {
    fn answer(&self) -> String {
        let Some(best) = self.results.iter().reduce(|best, next| if next.ev > best.ev { next } else { best })
        else {
            return "Nothing was solved.".into();
        };
        let (name, ev) = (label(&best.strategy, &best.parameters), exact_ev(best.ev));
        let is_best = match self.results.len() {
            1 => String::new(),
            count => format!(" That is the highest of the {}.", counted(count as u64, "result")),
        };
        if best.exact {
            format!("Off the top of the shoe, {name} is worth exactly {ev} of the initial bet.{is_best}")
        } else {
            format!(
                "{name} has no exact value. The simpler play that it builds on is worth {ev} of the initial bet off the top of the shoe.{is_best}"
            )
        }
    }

    fn grid(&self) -> Grid {
        let axes = axes(self.results.iter().map(|result| &result.parameters));
        let has_outcomes = self.results.iter().any(|result| result.win.is_some());
        let has_charts = self.charts.len() > 1;
        let outcomes = ["wins", "draws", "losses", "SD"].into_iter().filter(|_| has_outcomes);
        let headings = ["strategy"].into_iter().chain(axes.iter().map(|axis| short(axis))).chain(["EV"]);
        let mut grid =
            Grid::new(1 + axes.len(), headings.chain(outcomes).chain(has_charts.then_some("chart")));
        for result in &self.results {
            let shares =
                [result.win, result.draw, result.loss].map(|share| share.map(|share| percent(share, 4)));
            let outcomes =
                shares.into_iter().chain([result.sd.map(|sd| format!("{sd:.6}"))]).filter(|_| has_outcomes);
            let mut row = vec![result.strategy.clone()];
            row.extend(values(&axes, &result.parameters));
            row.push(format!("{}{}", if result.exact { "" } else { "not exact: " }, exact_ev(result.ev)));
            row.extend(outcomes.map(|figure| figure.unwrap_or_else(|| "-".into())));
            row.extend(has_charts.then(|| (result.chart + 1).to_string()));
            grid.row(row);
        }
        grid
    }

    /// Which table of the dealer's totals each threshold strategy decides by, unless the sweep shows that.
    fn dealer_odds(&self) -> IndexSet<String> {
        let is_swept =
            self.results.iter().any(|result| result.parameters.contains_key("strategy.dealer_odds"));
        let strategies = Resolved::of(&self.config).strategies.into_iter().filter(|_| !is_swept);
        let sentences = strategies.filter_map(|strategy| {
            let odds = match strategy.dealer_odds? {
                DealerOdds::Exact => "the exact dealer odds of these rules (dealer_odds = \"exact\")",
                DealerOdds::Article => {
                    "the dealer odds that the article published (dealer_odds = \"article\")"
                }
                DealerOdds::Table(_) => "the table of dealer_odds in the config",
            };
            Some(format!("{} decides by {odds}.", strategy.name.as_deref().unwrap_or("The threshold")))
        });
        sentences.collect()
    }

    fn method(&self) -> String {
        let splits = self.results.iter().any(|result| result.exact && result.win.is_none());
        format!(
            "Values are for the first round off a full shoe, without insurance. A cut card changes them a \
             little, which a simulation measures.{}",
            if splits { " Win, draw, loss and SD are solved only for play that never splits." } else { "" }
        )
    }

    fn add_charts(&self, document: &mut Document) {
        let mut blocks = Vec::new();
        for (index, text) in self.charts.iter().enumerate().take(CHARTS_ON_PAGE) {
            let users: Vec<&Solution> = self.results.iter().filter(|result| result.chart == index).collect();
            let Some(first) = users.first() else { continue };
            let number = if self.charts.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            let more = if users.len() > 1 { format!(" and {} more", users.len() - 1) } else { String::new() };
            blocks.push(Block::Heading(format!(
                "Chart{number}: {}{more}",
                label(&first.strategy, &first.parameters)
            )));
            blocks.extend(stored_chart(text).iter().flat_map(|chart| chart_blocks(chart, &[])));
            blocks
                .extend(users.into_iter().filter_map(exceptions).take(CHARTS_PRINTED).map(Block::Paragraph));
        }
        if self.charts.len() <= CHARTS_PRINTED {
            return document.blocks.append(&mut blocks);
        }
        document.paragraph(format!(
            "There are {}. With --out DIR each is saved as CSV, and the HTML report draws {}.",
            counted(self.charts.len() as u64, "different chart"),
            if self.charts.len() > CHARTS_ON_PAGE {
                format!("the first {CHARTS_ON_PAGE}")
            } else {
                "them".into()
            }
        ));
        document.appendix = blocks;
    }
}

fn exceptions(result: &Solution) -> Option<String> {
    if result.chart_is_nearest {
        let name = label(&result.strategy, &result.parameters);
        return Some(format!(
            "No chart can hold {name}. This one has its likeliest action on one hand of each total."
        ));
    }
    let departs = match result.exceptions.as_deref()? {
        [] => "follows it on every two-card hand".to_owned(),
        hands => format!("departs from it on these two-card hands: {}", hands.join("; ")),
    };
    let name = label(&result.strategy, &result.parameters);
    Some(format!(
        "This is the best chart by totals. Off the top, {name} {departs}. Longer hands may differ too."
    ))
}
