//! The table of results, for reading and as CSV.

use serde_json::{Value as Json, json};

use super::super::sweep::{axes, short, values};
use crate::experiment::simulation::{CellResult, Results};
use crate::report::number::{counted, decimals, exact_ev, grouped, percent, sampled_ev, signed, z_score};
use crate::report::{Block, Document, Grid, Records};
use crate::stats::Z_95;

/// A longer table is cut to its best rows, and given whole on the page.
const MOST_ROWS: usize = 120;
const BEST_ROWS: usize = 20;

type Column = (&'static str, fn(&CellResult) -> Option<String>);

pub(super) fn add(document: &mut Document, results: &Results) {
    document.heading("Results");
    let mut rows: Vec<&CellResult> = results.results.iter().collect();
    if rows.len() > MOST_ROWS {
        document.appendix.extend([Block::Heading("Every result".into()), grid(&rows, &COLUMNS).into()]);
        rows.sort_by(|a, b| b.ev.total_cmp(&a.ev));
        rows.truncate(BEST_ROWS);
        document.paragraph(format!("The best {BEST_ROWS} are below; the CSV and the JSON have them all."));
    }
    document.push(grid(&rows, &COLUMNS));
    document.note(notes(&results.results));
    if rows.iter().any(|row| row.rounds > 0 && (row.average_bet != 1.0 || row.rounds_played != row.rounds)) {
        document.heading("Bets");
        document.push(grid(&rows, &BET_COLUMNS));
        document.note(
            "A round watched is one played or sat out. Wins, draws, losses and the average bet, in units, cover the \
             rounds played. N0 is the rounds watched after which the expected win equals one SD. SCORE is the win \
             in 100 rounds with a bankroll of 10,000 bet at full Kelly. Both span the EV's interval.",
        );
    }
}

const COLUMNS: [Column; 10] = [
    ("EV", |row| Some(row.ev_text())),
    ("exact", |row| row.exact_ev.map(exact_ev)),
    ("z", |row| row.z.map(z_score)),
    ("off the top", |row| row.off_the_top_ev.map(exact_ev)),
    ("SD", |row| Some(format!("{:.*}", rough(row, row.sd).min(4), row.sd))),
    ("wins", |row| Some(share(row, row.wins))),
    ("draws", |row| Some(share(row, row.draws))),
    ("losses", |row| Some(share(row, row.losses))),
    ("net", |row| Some(signed(row.net, 1))),
    ("rounds", |row| Some(grouped(row.rounds))),
];

const BET_COLUMNS: [Column; 6] = [
    ("rounds played", |row| Some(grouped(row.rounds_played))),
    ("average bet", |row| Some(format!("{:.*}", rough(row, 10.0 * row.average_bet).min(4), row.average_bet))),
    ("per round played", |row| Some(rescaled(row, row.rounds_played as f64))),
    ("per initial bet", |row| Some(rescaled(row, row.rounds_played as f64 * row.average_bet))),
    ("N0", |row| super::bankroll::span(row, |ev| (ev > 0.0).then(|| (row.sd / ev).powi(2)))),
    ("SCORE", |row| super::bankroll::span(row, |ev| (ev > 0.0).then(|| 1e6 * (ev / row.sd).powi(2)))),
];

/// A row for each result, with those of `columns` that any row has.
pub(super) fn grid(rows: &[&CellResult], columns: &[Column]) -> Grid {
    let axes = axes(rows.iter().map(|row| &row.parameters));
    let columns: Vec<&Column> =
        columns.iter().filter(|(_, cell)| rows.iter().any(|row| cell(row).is_some())).collect();
    let headings = ["strategy"].into_iter().chain(axes.iter().map(|axis| short(axis)));
    let mut grid = Grid::new(1 + axes.len(), headings.chain(columns.iter().map(|column| column.0)));
    for row in rows {
        let figures = columns.iter().map(|(_, cell)| cell(row).unwrap_or_else(|| "-".to_owned()));
        grid.row([row.strategy.clone()].into_iter().chain(values(&axes, &row.parameters)).chain(figures));
    }
    grid
}

/// The decimals that the rounds support in a figure whose trials scatter by about `sd`.
fn rough(row: &CellResult, sd: f64) -> usize {
    decimals(Z_95 * sd / (row.rounds_played.max(1) as f64).sqrt()).saturating_sub(1).max(1)
}

fn share(row: &CellResult, rounds: u64) -> String {
    percent(rounds as f64 / row.rounds_played.max(1) as f64, rough(row, 40.0))
}

/// The EV with another denominator than the rounds watched.
fn rescaled(row: &CellResult, denominator: f64) -> String {
    let scale = row.rounds as f64 / denominator.max(1.0);
    sampled_ev(row.ev * scale, row.margin() * scale)
}

fn notes(rows: &[CellResult]) -> String {
    let mut notes = "EV and SD are per round watched, and net is their sum, in units of the minimum bet; ± is a 95% interval.".to_owned();
    if rows.iter().any(|row| row.exact_ev.is_some()) {
        notes += " z is the distance from the exact value, in standard errors.";
    }
    if rows.iter().any(|row| row.off_the_top_ev.is_some()) {
        notes += " \"Off the top\" is the exact value of one spot's first round from a full shoe: a neighbour of this \
                  game's value, not a check on it.";
    }
    let dry = rows.iter().map(|row| row.ran_dry).max().unwrap_or(0);
    if dry > 0 {
        let most = if rows.len() > 1 { "Up to " } else { "" };
        notes += &format!(" {most}{} ran dry, and the discards were shuffled in.", counted(dry, "shoe"));
    }
    notes
}

pub(super) fn records(results: &Results) -> Records {
    const FIELDS: [&str; 16] = [
        "rounds",
        "rounds_played",
        "wins",
        "draws",
        "losses",
        "net",
        "ev",
        "ev_se",
        "ev_margin",
        "sd",
        "edge",
        "average_bet",
        "exact_ev",
        "z",
        "off_the_top_ev",
        "ran_dry",
    ];
    const TRIP_FIELDS: [&str; 12] = [
        "trips",
        "ruin",
        "ruin_se",
        "goal",
        "final/mean",
        "final/p5",
        "final/p50",
        "final/p95",
        "max_drawdown/mean",
        "max_drawdown/p5",
        "max_drawdown/p50",
        "max_drawdown/p95",
    ];
    let axes = axes(results.results.iter().map(|row| &row.parameters));
    let trips = TRIP_FIELDS.iter().filter(|_| results.results.iter().any(|row| row.bankroll.is_some()));
    let fields = FIELDS.iter().map(|field| (field.to_string(), format!("/{field}")));
    let fields: Vec<_> =
        fields.chain(trips.map(|field| (field.replace('/', "_"), format!("/bankroll/{field}")))).collect();
    // An axis such as `rounds` would otherwise share its heading with a result.
    let axis_heading =
        |axis: &&str| if FIELDS.contains(axis) { format!("sweep.{axis}") } else { axis.to_string() };
    let headings = ["strategy".to_owned()].into_iter().chain(axes.iter().map(axis_heading));
    let mut records = Records::new(headings.chain(fields.iter().map(|field| field.0.clone())));
    for row in &results.results {
        let (json, value) = (json!(row), |found: Option<&Json>| found.cloned().unwrap_or_default());
        let settings = axes.iter().map(|&axis| value(row.parameters.get(axis)));
        records.row(
            [json!(row.strategy)]
                .into_iter()
                .chain(settings)
                .chain(fields.iter().map(|field| value(json.pointer(&field.1)))),
        );
    }
    records
}
