//! Counting systems, and the results by count.

use super::plots::{bars, lines};
use super::supported;
use crate::simulation::{CellResult, CountRow, Results};
use cutcard_report::number::{percent, sampled_ev, signed};
use cutcard_report::{Document, Grid, Line, Point};
use cutcard_stats::Z_95;

/// Counts at either end are pooled until they hold this share of the rounds.
pub(super) const TAIL: f64 = 0.003;

pub(super) fn add(document: &mut Document, results: &Results) {
    let counters = results.detailed().filter_map(|(result, _)| Some((result, result.by_count.as_deref()?)));
    let counters: Vec<(&CellResult, &[CountRow])> = counters.collect();
    let Some(&(best, rows)) = counters.iter().max_by(|a, b| a.0.ev.total_cmp(&b.0.ev)) else { return };
    document.heading("Counts");
    document.blocks.extend(Some(systems(results)).filter(|grid| !grid.rows.is_empty()).map(Into::into));
    document.heading(format!("By count: {}", best.label()));
    let pools = pools(rows);
    let mut grid = Grid::new(1, ["count", "frequency", "bet", "edge", "variance"]);
    for (name, pool) in &pools {
        let bet = if pool.iter().all(|row| row.bet == pool[0].bet) {
            pool[0].bet.to_string()
        } else {
            "varies".into()
        };
        let (frequency, edge, variance, se) = pooled(pool);
        let rounds = pool.iter().map(|row| row.rounds).fold(0, u64::saturating_add);
        grid.row([
            name.clone(),
            percent(frequency, supported(40.0, best.shoes).min(2)),
            bet,
            sampled_ev(edge, Z_95 * se),
            format!("{variance:.*}", supported(2.0, rounds).min(2)),
        ]);
    }
    document.push(grid);
    let stand_in = if best.sits_out() { ", a stand-in's where the bet is 0" } else { "" };
    document.note(format!(
        "The count is the one before the deal. Frequency is per round watched, and the bet is in units on each spot. \
         Edge and variance are per initial bet{stand_in}."
    ));
    // A running count and a true count are not on one scale.
    let is_balanced = |result: &CellResult| result.count.as_ref().map(|count| count.balanced);
    let axis = is_balanced(best).map_or("count", plays_by);
    let alike = counters.iter().filter(|(result, _)| is_balanced(result) == is_balanced(best));
    let edges = alike.map(|(result, rows)| {
        let points = rows.iter().filter(|row| row.frequency >= TAIL / 2.0).map(|row| {
            let (y, margin) = (100.0 * row.edge, 100.0 * Z_95 * row.edge_se);
            Point { x: row.count.into(), y, band: Some((y - margin, y + margin)) }
        });
        Line { label: result.label(), points: points.collect(), exact: false }
    });
    document.push(lines("Edge by count", [axis, "edge (% of the initial bet)"], edges.collect()));
    let (names, shares) = pools.iter().map(|(name, pool)| (name.clone(), 100.0 * pooled(pool).0)).unzip();
    document.push(bars(
        "Frequency by count",
        [axis, "share of rounds watched (%)"],
        names,
        vec![(best.label(), shares)],
    ));
}

fn plays_by(balanced: bool) -> &'static str {
    if balanced { "true count" } else { "running count" }
}

fn systems(results: &Results) -> Grid {
    let mut grid = Grid::new(2, ["system", "plays by", "betting correlation", "insurance correlation"]);
    let counts = results.results.iter().filter_map(|result| result.count.as_ref());
    let rows = counts.map(|count| {
        let betting =
            count.betting_correlation.map_or("-".to_owned(), |correlation| format!("{correlation:.2}"));
        [
            count.system.clone(),
            plays_by(count.balanced).to_owned(),
            betting,
            format!("{:.2}", count.insurance_correlation),
        ]
    });
    rows.collect::<indexmap::IndexSet<_>>().into_iter().for_each(|row| grid.row(row));
    grid
}

pub(super) fn pools(rows: &[CountRow]) -> Vec<(String, &[CountRow])> {
    let tail = |rows: &mut dyn Iterator<Item = &CountRow>| {
        let mut share = 0.0;
        1 + rows
            .take_while(|row| {
                share += row.frequency;
                share < TAIL
            })
            .count()
    };
    let (low, high) = (tail(&mut rows.iter()), tail(&mut rows.iter().rev()));
    let name = |row: &CountRow| signed(row.count.into(), 0);
    let single = |row| (name(row), std::slice::from_ref(row));
    if low + high > rows.len() {
        return rows.iter().map(single).collect();
    }
    let (lowest, rest) = rows.split_at(low);
    let (middle, highest) = rest.split_at(rest.len() - high);
    let lowest = (format!("≤ {}", name(&lowest[low - 1])), lowest);
    [lowest]
        .into_iter()
        .chain(middle.iter().map(single))
        .chain([(format!("≥ {}", name(&highest[0])), highest)])
        .collect()
}

/// The frequency, edge, variance and the edge's standard error of some counts together.
fn pooled(rows: &[CountRow]) -> (f64, f64, f64, f64) {
    let frequency: f64 = rows.iter().map(|row| row.frequency).sum();
    let mean = |of: &dyn Fn(&CountRow) -> f64| {
        rows.iter().map(|row| row.frequency * of(row)).sum::<f64>() / frequency
    };
    let edge = mean(&|row| row.edge);
    let variance = mean(&|row| row.variance + (row.edge - edge).powi(2));
    (frequency, edge, variance, (mean(&|row| row.frequency * row.edge_se.powi(2)) / frequency).sqrt())
}
