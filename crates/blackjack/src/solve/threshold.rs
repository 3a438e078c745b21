//! The exactly best threshold. A threshold matters only where it passes one of the standing chances,
//! so there are at most 51 different plays to value.

use std::collections::HashMap;

use indexmap::IndexMap;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Parameters;
use super::play::table_of;
use crate::{Plan, PlanCell};
use cutcard_game::{Card, Rules, Table};
use cutcard_input::Result;
use cutcard_solver::ev_against;
use cutcard_strategy::{PolicyKind, Threshold};

/// More curves than this make no readable plot, and would swell the result of a large sweep.
const MOST_CURVES: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BestThreshold {
    pub strategy: String,
    /// The sweep's other axes.
    pub parameters: Parameters,
    /// The shortest number in the best range.
    pub threshold: f64,
    #[serde(flatten)]
    pub range: Range,
    /// Every range from 0 to 1. Left empty when there are more than eight searches.
    pub ranges: Vec<Range>,
}

/// Thresholds that give the same play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Range {
    /// They lie above this; null for the range that starts at 0 itself.
    pub above: Option<f64>,
    pub up_to: f64,
    pub ev: f64,
}

pub(super) fn search_all(plan: &Plan) -> Result<Vec<BestThreshold>> {
    let mut searches = IndexMap::new();
    for cell in &plan.cells {
        if let PolicyKind::Threshold(policy) = &cell.strategy.policy {
            let mut parameters = cell.parameters.clone();
            parameters.shift_remove("strategy.threshold");
            searches.entry((cell.listed, parameters)).or_insert((cell, policy));
        }
    }
    let keeps_curves = searches.len() <= MOST_CURVES;
    let searches: Vec<_> = searches.into_iter().collect();
    let search = |((_, parameters), (cell, policy)): ((usize, Parameters), (&PlanCell, &Threshold))| {
        let ranges = ranges(policy, &cell.game.rules)?;
        let range = ranges.iter().fold(ranges[0], |best, &next| if next.ev > best.ev { next } else { best });
        Ok(BestThreshold {
            strategy: cell.strategy.name.clone(),
            parameters,
            threshold: range.shortest(),
            range,
            ranges: if keeps_curves { ranges } else { Vec::new() },
        })
    };
    searches.into_par_iter().map(search).collect()
}

fn ranges(policy: &Threshold, rules: &Rules) -> Result<Vec<Range>> {
    let chances = policy.standing_chances(rules);
    let mut ends: Vec<f64> =
        chances.as_flattened().iter().copied().filter(|&end| end < 1.0).chain([1.0]).collect();
    ends.sort_by(f64::total_cmp);
    // Each up card has only six plays, and its share of the value depends on its own play alone.
    let (mut shares, mut ranges, mut last) = (HashMap::new(), Vec::<Range>::new(), None::<Table>);
    for up_to in ends {
        cutcard_job::stop_if_cancelled();
        let table =
            table_of(&PolicyKind::Threshold(Threshold { threshold: up_to, ..policy.clone() }), rules)?;
        if let Some(range) = ranges.last_mut().filter(|_| last.as_ref() == Some(&table)) {
            range.up_to = up_to;
            continue;
        }
        let share = |up: Card| {
            let hits = chances[up.index()].iter().filter(|&&chance| chance < up_to).count();
            *shares.entry((up, hits)).or_insert_with(|| ev_against(rules, &table, up))
        };
        let ev = Card::ALL.into_iter().map(share).sum();
        ranges.push(Range { above: ranges.last().map(|range| range.up_to), up_to, ev });
        last = Some(table);
    }
    Ok(ranges)
}

impl Range {
    fn shortest(&self) -> f64 {
        let Some(above) = self.above else { return 0.0 };
        let middle = above.midpoint(self.up_to);
        let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(13);
        let mut rounded = scales.map(|scale: f64| (middle * scale).round() / scale);
        rounded.find(|&threshold| above < threshold && threshold <= self.up_to).unwrap_or(self.up_to)
    }
}
