//! The trips, and the formulas beside them.

use super::plots::{bars, lines};
use super::tables::{add_fitted, grid};
use crate::simulation::{BankrollResult, CellResult, Formulas, Quantiles, Results};
use cutcard_report::number::{counted, decimals, grouped, percent, signed, significant};
use cutcard_report::{Document, Grid, Line, Point};
use cutcard_stats::Z_95;

const MOST_ROWS: usize = 60;

pub(super) fn add(document: &mut Document, results: &Results) {
    let all: Vec<&CellResult> = results.results.iter().filter(|row| row.bankroll.is_some()).collect();
    let rows = &all[..all.len().min(MOST_ROWS)];
    let Some(first) = rows.first().and_then(|row| row.bankroll.as_ref()) else { return };
    document.heading("Trips");
    let goal = results.config["bankroll"]["goal"].as_f64();
    document.paragraph(format!(
        "{} of up to {} watched, each from a fresh shoe with {} units{}{}.",
        counted(first.trips, "trip"),
        counted(first.rounds, "round"),
        grouped(first.start),
        goal.map(|goal| format!(" and a goal of {}", grouped(goal))).unwrap_or_default(),
        unless_swept(rows),
    ));
    document.push(grid(
        rows,
        &[
            ("ruin", |row| row.bankroll.as_ref().map(|own| chance(own.ruin, own.ruin_interval))),
            ("goal", |row| row.bankroll.as_ref().and_then(|own| Some(chance(own.goal, own.goal_interval?)))),
            ("mean final bankroll", |row| row.bankroll.as_ref().map(|own| mean(&own.end, own.trips))),
        ],
    ));
    if rows.len() < all.len() {
        document.paragraph(format!("These are the first {MOST_ROWS}; the CSV and the JSON have them all."));
    }
    let drawn = results.detailed().filter_map(|(result, _)| Some((result, result.bankroll.as_ref()?)));
    let drawn: Vec<(&CellResult, &BankrollResult)> = drawn.collect();
    if !drawn.is_empty() {
        document.push(quantiles(&drawn, results.namer()));
        add_plots(document, &drawn);
    }
    document.note(
        "Ruin, being unable to cover the next minimum bet, is a share of the trips. Brackets and ± are 95% intervals. \
         Amounts are in units, and 5% to 95% are percentiles of the trips.",
    );
    add_formulas(document, rows);
}

fn unless_swept(rows: &[&CellResult]) -> &'static str {
    let is_swept = rows.iter().flat_map(|row| row.parameters.keys()).any(|key| key.starts_with("bankroll."));
    if is_swept { ", except as swept" } else { "" }
}

/// A share of the trips, with its interval.
pub(super) fn chance(share: f64, [low, high]: [f64; 2]) -> String {
    let shown =
        |share: f64| percent(share, if share.fract() == 0.0 { 0 } else { decimals(50.0 * (high - low)) });
    let (low, high) = (if share == 0.0 { 0.0 } else { low }, if share == 1.0 { 1.0 } else { high });
    format!("{} ({} to {})", shown(share), shown(low), shown(high))
}

fn mean(of: &Quantiles, trips: u64) -> String {
    if trips < 2 {
        return format!("{} ± ?", grouped(of.mean));
    }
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

fn quantiles(drawn: &[(&CellResult, &BankrollResult)], name: fn(&CellResult) -> String) -> Grid {
    let mut grid = Grid::new(2, ["result", "over the trips", "mean"].into_iter().chain(PERCENTILES));
    for (result, trips) in drawn {
        let figures = [
            ("final bankroll", Some(trips.end), 1.0, 1),
            ("largest drawdown", Some(trips.max_drawdown), 1.0, 1),
            ("rounds to ruin", trips.rounds_to_ruin, trips.ruin, 0),
        ];
        for (title, figure, share, most_places) in figures {
            let Some(figure) = figure else { continue };
            let mean = mean(&figure, (share * trips.trips as f64).round() as u64);
            // An outer percentile is about half as sure as the mean.
            let places = decimals(2.0 * Z_95 * figure.mean_se).saturating_sub(1).min(most_places);
            let percentiles = percentiles(&figure).map(|value| grouped(format!("{value:.places$}")));
            grid.row([name(result), title.to_owned(), mean].into_iter().chain(percentiles));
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
    let sized = match rows.iter().any(|row| row.parameters.contains_key("bankroll.risk")) {
        true => "units for the risk".to_owned(),
        false => format!("units for {}% risk", (risk * 1e11).round() / 1e9),
    };
    add_fitted(
        document,
        &rows,
        [
            &[
                ("trip ruin", |row| risk_span(row, |at| at.trip_ruin)),
                ("lifetime ruin", |row| risk_span(row, |at| at.lifetime_ruin)),
                (&sized, |row| span(row, |ev| formulas_at(row, ev)?.bankroll_for_risk)),
            ],
            &[
                ("win per hour", win_per_hour),
                ("SD per hour", |row| Some(significant(formulas_at(row, row.ev)?.sd_per_hour, 3))),
            ],
        ],
    );
    if rows.iter().any(|row| row.ev + row.margin() <= 0.0) {
        document.paragraph("Where the edge is negative, lifetime ruin is certain, whatever the bankroll.");
    }
    if rows.iter().any(|row| row.ev.abs() < row.margin()) {
        document.paragraph(
            "Where the EV's interval holds 0, lifetime ruin may be certain; more rounds will tell.",
        );
    }
    document.note(format!(
        "These are diffusion formulas, with no goal or table limit, and a range spans the EV's interval. An hour is \
         {rounds_per_hour} rounds watched, in money at {} to the unit{}.",
        grouped(unit),
        unless_swept(&rows)
    ));
}

fn win_per_hour(row: &CellResult) -> Option<String> {
    let (win, margin) =
        (formulas_at(row, row.ev)?.win_per_hour, formulas_at(row, row.margin())?.win_per_hour);
    let places = decimals(margin);
    Some(format!("{} ± {}", signed(win, places), grouped(format!("{margin:.places$}"))))
}

fn formulas_at(row: &CellResult, ev: f64) -> Option<Formulas> {
    row.bankroll.as_ref()?.formulas_at(ev, row.sd)
}

/// A risk by formula, from one end of the EV's interval to the other.
pub(super) fn risk_span(row: &CellResult, risk: fn(Formulas) -> f64) -> Option<String> {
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
