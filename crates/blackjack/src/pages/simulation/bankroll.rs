//! The trips, and the formulas beside them.

use super::plots::{bars, lines};
use super::tables::{add_fitted, grid};
use crate::config::Resolved;
use crate::pages::outlook::{Outlook, RANGES};
use crate::simulation::{BankrollResult, CellResult, Formulas, Quantiles, Results};
use cutcard_report::number::{counted, decimals, grouped, percent, sampled_ev, significant};
use cutcard_report::{Document, Grid, Line, Point};
use cutcard_stats::{Uncertainty, Z_95};

const MOST_ROWS: usize = 60;

pub(super) fn add(document: &mut Document, results: &Results) {
    let all: Vec<&CellResult> = results.results.iter().filter(|row| row.bankroll.is_some()).collect();
    let rows = &all[..all.len().min(MOST_ROWS)];
    let Some(first) = rows.first().and_then(|row| row.bankroll.as_ref()) else { return };
    document.heading("Trips");
    let goal = Resolved::of(&results.config).bankroll.goal;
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
            ("ruin", |row| row.bankroll.as_ref().map(|trips| chance(trips.ruin, trips.ruin_interval))),
            ("goal", |row| {
                row.bankroll.as_ref().and_then(|trips| Some(chance(trips.goal, trips.goal_interval?)))
            }),
            ("mean final bankroll", |row| row.bankroll.as_ref().map(|trips| mean(&trips.end, trips.trips))),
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
    let mut trips = rows.iter().filter_map(|row| row.bankroll.as_ref());
    if trips.any(|trips| trips.end.se_widened) {
        document.paragraph(
            "Some bets here can end in a large loss or win that too few of these trips have met. The error bars of \
             the means allow for that, and more trips would narrow them.",
        );
    }
    document.note(
        "Ruin, being unable to cover the next minimum bet, is a share of the trips. Brackets and ± are 95% intervals. \
         Amounts are in units, and 5% to 95% are percentiles of the trips.",
    );
    add_under_limit(document, rows);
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
    let margin = Uncertainty::independent(of.mean_se * (trips as f64).sqrt(), trips).margin();
    let places = decimals(margin);
    format!("{} ± {}", grouped(format!("{:.places$}", of.mean)), grouped(format!("{margin:.places$}")))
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

fn add_under_limit(document: &mut Document, rows: &[&CellResult]) {
    let rows: Vec<&CellResult> = rows.iter().copied().filter(|row| row.under_limit().is_some()).collect();
    if rows.is_empty() {
        return;
    }
    document.heading("Under the table limit");
    let ev = |row: &CellResult| row.trip_outlook().map(|limited| sampled_ev(limited.ev, limited.margin));
    add_fitted(
        document,
        &rows,
        [
            &[
                ("limit", |row| Some(grouped(row.under_limit()?.max_bet))),
                ("EV", ev),
                ("SD", |row| Some(significant(row.under_limit()?.sd, 3))),
            ],
            &[("N0", |row| row.trip_outlook()?.n0()), ("SCORE", |row| row.trip_outlook()?.score())],
        ],
    );
    document.note("These are the main run's rounds with every bet cut to max_bet, as it is on the trips.");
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
                ("trip ruin", |row| formula_risk(row, |at| at.trip_ruin)),
                ("lifetime ruin", |row| formula_risk(row, |at| at.lifetime_ruin)),
                (&sized, |row| row.trip_outlook()?.needed(|ev| formulas_at(row, ev)?.bankroll_for_risk)),
            ],
            &[
                ("win per hour", win_per_hour),
                ("SD per hour", |row| Some(significant(formulas_at(row, row.ev)?.sd_per_hour, 3))),
            ],
        ],
    );
    let outlooks = || rows.iter().filter_map(|row| row.trip_outlook());
    if outlooks().any(Outlook::surely_loses) {
        document.paragraph("Where the edge is negative, lifetime ruin is certain, whatever the bankroll.");
    }
    if outlooks().any(Outlook::is_unsure) {
        document.paragraph(
            "Where the EV's interval holds 0, lifetime ruin may be certain; more rounds will tell.",
        );
    }
    let limit = match rows.iter().any(|row| row.under_limit().is_some()) {
        true => ", for bets cut to the table limit",
        false => " or table limit",
    };
    document.note(format!(
        "These are diffusion formulas, with no goal{limit}. {RANGES} An hour is \
         {rounds_per_hour} rounds watched, in money at {} to the unit{}.",
        grouped(unit),
        unless_swept(&rows)
    ));
}

pub(super) fn win_per_hour(row: &CellResult) -> Option<String> {
    let Formulas { rounds_per_hour, unit, .. } = row.bankroll.as_ref()?.formulas?;
    Some(row.trip_outlook()?.win(rounds_per_hour, unit))
}

fn formulas_at(row: &CellResult, ev: f64) -> Option<Formulas> {
    row.bankroll.as_ref()?.formulas_at(ev, row.trip_outlook()?.sd)
}

/// One of the formulas' risks, with its range.
pub(super) fn formula_risk(row: &CellResult, which: fn(Formulas) -> f64) -> Option<String> {
    row.trip_outlook()?.risk(|ev| formulas_at(row, ev).map(which))
}
