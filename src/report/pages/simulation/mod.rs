//! The report of a simulation.

mod article;
mod bankroll;
mod counts;
mod head_to_head;
mod plots;
mod tables;

use super::repeat::repeat;
use super::sweep::label;
use crate::experiment::simulation::{CellResult, Detail, Results};
use crate::report::number::{counted, grouped, sampled_ev, significant};
use crate::report::{Document, Records, Report};

/// An answer names at most so many results.
const MOST_NAMED: usize = 5;

impl Report for Results {
    const KIND: &str = "run";

    fn document(&self) -> Document {
        let mut document = Document::new(self.config["name"].as_str().unwrap_or("Simulation"), self.answer());
        let sweeps_rules =
            self.results.iter().flat_map(|own| own.parameters.keys()).any(|key| key.starts_with("rules."));
        let whose = if sweeps_rules { "Rules of the first row" } else { "Rules" };
        document.paragraph(format!("{whose}: {}. Seed {}.", self.game, self.seed));
        if let Some(published) = &self.article {
            article::add(&mut document, self, published);
        }
        if self.comparisons_first {
            head_to_head::add(&mut document, self);
        }
        tables::add(&mut document, self);
        plots::add_sweep(&mut document, self);
        if !self.comparisons_first && self.article.is_none() {
            head_to_head::add(&mut document, self);
        }
        counts::add(&mut document, self);
        bankroll::add(&mut document, self);
        plots::add_details(&mut document, self);
        let shard = self.shard.as_ref().and_then(|shard| shard.part).map(|part| format!(" --shard {part}"));
        document
            .appendix
            .extend(repeat(&self.config, &format!("cutcard run config.toml{}", shard.unwrap_or_default())));
        document
    }

    fn records(&self) -> Records {
        tables::records(self)
    }
}

impl Results {
    fn answer(&self) -> String {
        let Some(best) = self.results.get(self.best) else { return "Nothing was played.".to_owned() };
        let mut sentences = Vec::new();
        sentences.extend((!self.complete).then(|| "The run was stopped before its end.".to_owned()));
        sentences.extend(
            self.shard
                .as_ref()
                .and_then(|shard| shard.part)
                .map(|part| format!("This is shard {part} alone.")),
        );
        sentences.extend(self.article.as_ref().map(article::verdict));
        let value =
            format!("{} of a unit bet per round, over {}", best.ev_text(), counted(best.rounds, "round"));
        sentences.push(match self.results.len() {
            1 => format!("{} is worth {value}.", best.label()),
            results => format!(
                "The best of {} is {}, worth {value}. {}",
                grouped(results),
                best.label(),
                self.rivals()
            ),
        });
        sentences.extend(self.precision_missed());
        sentences.join(" ")
    }

    /// Which results the best cannot be told apart from.
    fn rivals(&self) -> String {
        let ties = |identical: bool| -> Vec<&CellResult> {
            let ties = self.comparisons.iter().filter(|pair| !pair.is_real() && pair.identical == identical);
            ties.filter_map(|pair| self.results.get(pair.other_than(self.best)?)).collect()
        };
        let (twins, close) = (ties(true), ties(false));
        let twins = (!twins.is_empty()).then(|| format!("It plays just as {} does.", named(&twins)));
        let close = match (close.is_empty(), &twins) {
            (false, _) => Some(format!("These rounds cannot tell it apart from {}.", named(&close))),
            (true, Some(_)) if self.comparisons.iter().all(|pair| pair.identical) => None,
            (true, Some(_)) => Some("Its lead over the rest is real.".to_owned()),
            (true, None) => Some("Its lead is real.".to_owned()),
        };
        twins.into_iter().chain(close).collect::<Vec<_>>().join(" ")
    }

    fn precision_missed(&self) -> Option<String> {
        let needed = self.results.iter().filter(|_| self.complete).filter_map(|result| {
            let precision =
                result.parameters.get("precision").unwrap_or(&self.config["precision"]).as_f64()?;
            let times = (result.ev_margin? / precision).powi(2);
            (times > 1.0).then_some(result.rounds as f64 * times)
        });
        let needed = significant(1.05 * needed.reduce(f64::max)?, 2);
        Some(format!("`rounds` ran out before the precision was reached, which takes about {needed}."))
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
}

fn named(results: &[&CellResult]) -> String {
    let mut names: Vec<String> = results.iter().take(MOST_NAMED).map(|result| result.label()).collect();
    names.extend(
        (results.len() > MOST_NAMED).then(|| format!("{} more", grouped(results.len() - MOST_NAMED))),
    );
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => String::new(),
    }
}
