//! The article's runs, beside its published figures and the exact values.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::simulation::Results;
use super::{Config, Plan};
use cutcard_game::{Card, HoleCard, Rules};
use cutcard_input::{Result, ShippedFolder};
use cutcard_solver::{dealer_odds, table_value};
use cutcard_strategy::Threshold;

/// The threshold, wins, draws, losses and net result of the two runs that Yu Kasugai published.
const PUBLISHED: [(f64, [u64; 3], f64); 2] =
    [(0.4, [417_409, 79_082, 503_509], -62_699.0), (0.3, [420_691, 78_135, 501_174], -57_135.5)];
pub const ARTICLE_STRATEGY: &str = "article";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Article {
    pub runs: Vec<PublishedRun>,
    /// The largest error in the article's sampled table of the dealer's totals.
    pub dealer_table_error: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PublishedRun {
    pub threshold: f64,
    /// The index of our result for the same policy.
    pub result: usize,
    /// The shares of wins, draws and losses, then the net result per round.
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Figure {
    pub name: String,
    /// The article's count or sum over its million rounds.
    pub published: f64,
    /// Ours, over our rounds.
    pub ours: f64,
    /// The exact value per round.
    pub exact: f64,
    /// The article's value per round less ours, in standard errors of that difference.
    pub z: f64,
    /// The article's value per round less the exact one, in standard errors.
    pub z_exact: f64,
}

/// The shipped config, whatever files lie around.
pub fn config() -> Result<Config> {
    ShippedFolder("configs")
        .get("reproduce")
        .map_or_else(|| Config::open(Path::new("reproduce")), |file| Config::read(&file))
}

/// Sets the published figures beside `results`, unless the plan is no longer the article's game.
pub fn article(plan: &Plan, results: &Results) -> Result<Option<Article>> {
    let rules = config()?.plan()?.cells[0].game.rules;
    let mut runs = Vec::new();
    for (threshold, [wins, draws, losses], net) in PUBLISHED {
        let Some(index) = plan.cells.iter().position(|cell| {
            cell.game.rules == rules
                && cell.strategy.name == ARTICLE_STRATEGY
                && cell.strategy.is_the_articles(threshold)
        }) else {
            return Ok(None);
        };
        let (ours, table) = (&results.results[index], plan.cells[index].strategy.player(&rules)?.table);
        let value = table.map(|table| table_value(&rules, &table)).filter(|_| ours.rounds > 0);
        let Some((ev, exact)) = value.and_then(|value| Some((value.ev, value.outcomes?))) else {
            return Ok(None);
        };
        let (their_rounds, our_rounds) = ((wins + draws + losses) as f64, ours.rounds as f64);
        let figure = |name: &str, published: f64, ours: f64, exact: f64, variance: f64| Figure {
            name: name.to_owned(),
            published,
            ours,
            exact,
            z: (published / their_rounds - ours / our_rounds)
                / (variance / their_rounds + variance / our_rounds).sqrt(),
            z_exact: (published / their_rounds - exact) / (variance / their_rounds).sqrt(),
        };
        let share = |name, theirs: u64, ours: u64, exact: f64| {
            figure(name, theirs as f64, ours as f64, exact, exact * (1.0 - exact))
        };
        let figures = vec![
            share("wins", wins, ours.wins, exact.win),
            share("draws", draws, ours.draws, exact.draw),
            share("losses", losses, ours.losses, exact.loss),
            figure("net", net, ours.net, ev, exact.sd.powi(2)),
        ];
        runs.push(PublishedRun { threshold, result: index, figures });
    }
    Ok(Some(Article { runs, dealer_table_error: dealer_table_error(&rules) }))
}

/// The article's table is not given a peek, and counts a natural as 21.
fn dealer_table_error(rules: &Rules) -> f64 {
    let errors = Card::ALL.into_iter().flat_map(|up| {
        let mut exact = dealer_odds(&Rules { hole_card: HoleCard::None, ..*rules }, up);
        exact[5] = 1.0 - exact[..5].iter().sum::<f64>();
        exact
            .into_iter()
            .zip(Threshold::ARTICLE_ODDS[up.index()])
            .map(|(exact, sampled)| (exact - sampled).abs())
    });
    errors.fold(0.0, f64::max)
}
