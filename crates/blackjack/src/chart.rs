//! A user's chart as it was understood, and what its mistakes cost.

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Plan;
use super::solve::{describe, only_rules};
use cutcard_game::{Card, Chart, Line, Rules, Table};
use cutcard_input::{Error, Location, Result};
use cutcard_solver::{best_chart, chart_value, ev_against};

/// A cost no larger than this is rounding.
const NOISE: f64 = 1e-14;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CheckedChart {
    pub config: ChartConfig,
    /// The names of the chart's files.
    pub name: String,
    /// The rules, in words.
    pub rules: String,
    /// What was filled in or assumed.
    pub notes: Vec<String>,
    /// For the first round off a full shoe.
    pub ev: f64,
    /// That of the best chart.
    pub best_ev: f64,
    /// Dearest first.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ChartConfig {
    pub rules: Json,
    /// In the standard form of a chart.
    pub chart: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Mistake {
    /// A row, such as `hard 16`, `hard 14 (4+ cards)`, `free soft 18` or `doubled 16`.
    pub hand: String,
    pub up: String,
    pub play: String,
    pub best: String,
    /// The EV that it loses, as a share of the initial bet, over all rounds.
    pub cost: f64,
}

pub fn run(plan: &Plan, files: &[Location]) -> Result<CheckedChart> {
    let (rules, read) = (only_rules(plan, "chart")?, cutcard_charts::read_all(files)?);
    let (users, best) = (read.chart, best_chart(&rules));
    let ev = |chart| chart_value(&rules, chart).ev;
    // The folder is left out, so that a result says nothing of the machine it came from.
    let name = |file: &Location| {
        file.path().file_name().map_or_else(|| file.to_string(), |name| name.to_string_lossy().into())
    };
    Ok(CheckedChart {
        config: ChartConfig {
            rules: serde_json::to_value(rules).map_err(Error::serialising)?,
            chart: users.to_string(),
        },
        name: files.iter().map(name).collect::<Vec<_>>().join(", "),
        rules: describe(&rules),
        notes: read.notes,
        ev: ev(&users),
        best_ev: ev(&best),
        mistakes: mistakes(&rules, &users, &best),
    })
}

/// Each cell is priced alone, in the best chart, so that other mistakes do not hide it. One that the best
/// chart never reaches is priced in the user's.
fn mistakes(rules: &Rules, users: &Chart, best: &Chart) -> Vec<Mistake> {
    let [users, best] = [&users.with_lines_of(best), &best.with_lines_of(users)];
    let cells = best.lines().into_iter().flat_map(|line| Card::COLUMNS.map(|up| (line, up)));
    let play = |chart: &Chart, line, up: Card| chart.plays(line)[up.index()];
    let differing: Vec<(Line, Card)> =
        cells.filter(|&(line, up)| play(users, line, up) != play(best, line, up)).collect();
    let price = |(line, up): (Line, Card)| {
        cutcard_job::stop_if_cancelled();
        let cost_in = |chart: &Chart| {
            let [right, wrong] = [best, users].map(|source| {
                let (mut chart, mut plays) = (chart.clone(), chart.plays(line));
                plays[up.index()] = play(source, line, up);
                chart.set_plays(line, plays);
                chart
            });
            if right.is_plain() && Table::from_chart(&right, rules) == Table::from_chart(&wrong, rules) {
                return 0.0;
            }
            ev_against(rules, &right.under(rules), up) - ev_against(rules, &wrong.under(rules), up)
        };
        let cost = [best, users].into_iter().map(cost_in).find(|&cost| cost > NOISE)?;
        let code = |chart| play(chart, line, up).code().to_owned();
        Some(Mistake {
            hand: line.to_string(),
            up: up.to_string(),
            play: code(users),
            best: code(best),
            cost,
        })
    };
    let mut mistakes: Vec<Mistake> = differing.into_par_iter().filter_map(price).collect();
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes
}
