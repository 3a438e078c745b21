//! The trips, and the formulas beside them.

use super::plots::{bars, lines};
use super::tables::grid;
use crate::experiment::simulation::{BankrollResult, CellResult, Formulas, Quantiles, Results};
use crate::report::number::{counted, decimals, grouped, percent, signed, significant};
use crate::report::{Document, Grid, Line, Point};
use crate::stats::Z_95;

const MOST_ROWS: usize = 60;

pub(super) fn add(document: &mut Document, results: &Results) {
    let rows: Vec<&CellResult> =
        results.results.iter().filter(|row| row.bankroll.is_some()).take(MOST_ROWS).collect();
    let Some(first) = rows.first().and_then(|row| row.bankroll.as_ref()) else { return };
    document.heading("Trips");
    let whose = if rows.iter().any(|row| row.parameters.keys().any(|key| key.starts_with("bankroll."))) {
        "In the first row, "
    } else {
        ""
    };
    document.paragraph(format!(
        "{whose}{} of up to {} watched, each from a fresh shoe with {} units.",
        counted(first.trips, "trip"),
        counted(first.rounds, "round"),
        grouped(first.start)
    ));
    document.push(grid(
        &rows,
        &[
            ("ruin", |row| row.bankroll.as_ref().map(|own| chance(own.ruin, own.ruin_interval))),
            ("goal", |row| row.bankroll.as_ref().and_then(|own| Some(chance(own.goal, own.goal_interval?)))),
            ("mean final bankroll", |row| row.bankroll.as_ref().map(|own| mean(&own.end))),
        ],
    ));
    document.note(
        "Ruin is being unable to cover the next minimum bet. Brackets and ± are 95% intervals. A progression is \
         followed on trips only.",
    );
    let drawn = results.detailed().filter_map(|(result, _)| Some((result, result.bankroll.as_ref()?)));
    let drawn: Vec<(&CellResult, &BankrollResult)> = drawn.collect();
    document.push(quantiles(&drawn));
    add_plots(document, &drawn);
    add_formulas(document, &rows);
}

fn chance(share: f64, [low, high]: [f64; 2]) -> String {
    let places = decimals(50.0 * (high - low));
    format!("{} ({} to {})", percent(share, places), percent(low, places), percent(high, places))
}

fn mean(of: &Quantiles) -> String {
    let places = decimals(Z_95 * of.mean_se);
    format!(
        "{} ± {}",
        grouped(format!("{:.places$}", of.mean)),
        grouped(format!("{:.places$}", Z_95 * of.mean_se))
    )
}

fn percentiles(of: &Quantiles) -> [f64; 5] {
    [of.p5, of.p25, of.p50, of.p75, of.p95]
}

const PERCENTILES: [&str; 5] = ["5%", "25%", "50%", "75%", "95%"];

fn quantiles(drawn: &[(&CellResult, &BankrollResult)]) -> Grid {
    let mut grid = Grid::new(2, ["strategy", "over the trips", "mean"].into_iter().chain(PERCENTILES));
    for (result, trips) in drawn {
        let figures = [
            ("final bankroll", Some(trips.end)),
            ("largest drawdown", Some(trips.max_drawdown)),
            ("rounds to ruin", trips.rounds_to_ruin),
        ];
        for (name, figure) in figures.into_iter().filter_map(|(name, figure)| Some((name, figure?))) {
            grid.row(
                [result.label(), name.to_owned(), mean(&figure)]
                    .into_iter()
                    .chain(percentiles(&figure).map(grouped)),
            );
        }
    }
    grid
}

fn add_plots(document: &mut Document, drawn: &[(&CellResult, &BankrollResult)]) {
    let bands = drawn.iter().map(|(result, trips)| {
        let start = Point { x: 0.0, y: trips.start, band: Some((trips.start, trips.start)) };
        let points = trips.bands.iter().map(|band| Point {
            x: band.round as f64,
            y: band.p50,
            band: Some((band.p5, band.p95)),
        });
        Line { label: result.label(), points: [start].into_iter().chain(points).collect(), exact: false }
    });
    let title = "The bankroll over a trip: median, and 5th to 95th percentile";
    document.push(lines(title, ["rounds watched", "bankroll (units)"], bands.collect()));
    let drawdowns =
        drawn.iter().map(|(result, trips)| (result.label(), percentiles(&trips.max_drawdown).to_vec()));
    let labels = ["percentile of trips", "largest drawdown (units)"];
    document.push(bars("Drawdowns", labels, PERCENTILES.map(String::from).into(), drawdowns.collect()));
}

fn add_formulas(document: &mut Document, rows: &[&CellResult]) {
    let formulas = |row: &CellResult| row.bankroll.as_ref()?.formulas;
    let rows: Vec<&CellResult> = rows.iter().copied().filter(|row| formulas(row).is_some()).collect();
    let Some(Formulas { risk, unit, rounds_per_hour, .. }) = rows.first().and_then(|row| formulas(row))
    else {
        return;
    };
    document.heading("By formula");
    document.push(grid(
        &rows,
        &[
            ("trip ruin", |row| risk_span(row, |at| at.trip_ruin)),
            ("lifetime ruin", |row| risk_span(row, |at| at.lifetime_ruin)),
            ("bankroll for the risk", |row| span(row, |ev| formulas_at(row, ev)?.bankroll_for_risk)),
            ("win per hour", |row| {
                let win = formulas_at(row, row.ev)?.win_per_hour;
                let margin = formulas_at(row, row.margin())?.win_per_hour;
                Some(format!("{} ± {margin:.*}", signed(win, decimals(margin)), decimals(margin)))
            }),
            ("SD per hour", |row| Some(significant(formulas_at(row, row.ev)?.sd_per_hour, 3))),
        ],
    ));
    if rows.iter().any(|row| row.ev + row.margin() <= 0.0) {
        document.paragraph("Where the edge is negative, lifetime ruin is certain, whatever the bankroll.");
    }
    if rows.iter().any(|row| row.ev.abs() < row.margin()) {
        document.paragraph(
            "Where the EV's interval holds 0, lifetime ruin may be certain; more rounds will tell.",
        );
    }
    document.note(format!(
        "These are diffusion formulas, with no goal, and each range spans the EV's interval. The bankroll is in units, \
         for a lifetime risk of {}%. An hour is {rounds_per_hour} rounds watched, in money at {} to the unit.",
        significant(100.0 * risk, 2),
        grouped(unit)
    ));
}

fn formulas_at(row: &CellResult, ev: f64) -> Option<Formulas> {
    row.bankroll.as_ref()?.formulas_at(ev, row.sd)
}

fn risk_span(row: &CellResult, risk: fn(Formulas) -> f64) -> Option<String> {
    let [low, high] = [row.ev + row.margin(), row.ev - row.margin()].map(|ev| formulas_at(row, ev).map(risk));
    let shown =
        |risk: f64| if risk < 1e-6 { "<0.0001%".to_owned() } else { significant(100.0 * risk, 2) + "%" };
    Some(match (shown(low?), shown(high?)) {
        _ if low == Some(1.0) => "certain".to_owned(),
        (low, high) if low == high => low,
        (low, high) => format!("{low} to {high}"),
    })
}

/// A figure that exists only with an edge, from one end of the EV's interval to the other.
pub(super) fn span(row: &CellResult, figure: impl Fn(f64) -> Option<f64>) -> Option<String> {
    let (hopeful, wary) = (figure(row.ev + row.ev_margin?)?, figure(row.ev - row.margin()));
    let Some(wary) = wary else { return Some("edge unsure".to_owned()) };
    let digits = if (hopeful - wary).abs() < 0.2 * hopeful { 3 } else { 2 };
    Some(format!("{} to {}", significant(hopeful.min(wary), digits), significant(hopeful.max(wary), digits)))
}
