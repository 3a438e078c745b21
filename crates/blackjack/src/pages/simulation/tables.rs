//! The tables of results.

use super::supported;
use crate::pages::outlook::RANGES;
use crate::pages::sweep::{axes, short, values};
use crate::simulation::{CellResult, Results};
use cutcard_report::number::{counted, exact_ev, grouped, percent, sampled_ev, signed, z_score};
use cutcard_report::{Block, Document, Grid};
use cutcard_stats::Z_95;

/// In a longer table, neighbours with the same figures share a row.
const MOST_UNFOLDED: usize = 30;
/// A table that is still longer than this is cut to its best rows, and given whole on the page.
const MOST_ROWS: usize = 120;
const BEST_ROWS: usize = 20;

pub(super) type Column<'a> = (&'a str, fn(&CellResult) -> Option<String>);

const VALUE: [Column<'_>; 6] = [
    ("EV", |row| Some(row.ev_text())),
    ("as dealt", |row| {
        Some(sampled_ev(row.dealt_ev?, row.dealt_ev_se.map_or(f64::INFINITY, |se| Z_95 * se)))
    }),
    ("exact", |row| row.exact_ev.map(exact_ev)),
    ("z", |row| row.z.map(z_score)),
    ("off the top", |row| row.off_the_top_ev.map(exact_ev)),
    ("SD", |row| Some(by_shoes(row, row.sd))),
];

const OUTCOMES: [Column<'_>; 5] = [
    ("wins", |row| share(row, row.wins)),
    ("draws", |row| share(row, row.draws)),
    ("losses", |row| share(row, row.losses)),
    ("net", |row| Some(signed(row.net, 1))),
    ("rounds", |row| Some(grouped(row.rounds))),
];

const BETS: [Column<'_>; 6] = [
    ("rounds played", |row| row.sits_out().then(|| grouped(row.rounds_played))),
    ("EV per round played", |row| rescaled(row, 1.0).filter(|_| row.sits_out())),
    ("average bet", |row| Some(by_shoes(row, row.average_bet))),
    ("EV per initial bet", |row| rescaled(row, row.average_bet)),
    ("N0", |row| row.outlook()?.n0()),
    ("SCORE", |row| row.outlook()?.score()),
];

pub(super) fn add(document: &mut Document, results: &Results) {
    let mut rows: Vec<&CellResult> = results.results.iter().collect();
    let same_rounds = rows.len() > 1 && rows.iter().all(|row| row.rounds == rows[0].rounds);
    let outcomes = &OUTCOMES[..OUTCOMES.len() - usize::from(same_rounds)];
    let whole = grid(&rows, &[&VALUE, outcomes].concat());
    if whole.rows.len() > MOST_ROWS {
        document.appendix.extend([Block::Heading("Every result".into()), whole.into()]);
        rows.sort_by(|a, b| (b.rounds > 0).cmp(&(a.rounds > 0)).then(b.ev.total_cmp(&a.ev)));
        rows.truncate(BEST_ROWS);
        document.paragraph(format!("These are the best {BEST_ROWS}; the CSV and the JSON have them all."));
    }
    add_fitted(document, &rows, [&VALUE, outcomes]);
    let each = same_rounds.then(|| format!("Each result has {}. ", counted(rows[0].rounds, "round")));
    document.note(each.unwrap_or_default() + &notes(&results.results));
    if rows.iter().any(|row| row.varies_bet()) {
        document.heading("Bets");
        add_fitted(document, &rows, [&BETS[..3], &BETS[3..]]);
        document.note(format!(
            "The average bet is the initial one, in units per round played. N0 is the rounds watched after which the \
             expected win equals one SD. SCORE is the win in 100 rounds watched with a bankroll of 10,000 bet at full \
             Kelly. Both need an edge. {RANGES}"
        ));
    }
}

/// One table if that fits a terminal, and else one for each half of the columns.
pub(super) fn add_fitted(document: &mut Document, rows: &[&CellResult], halves: [&[Column<'_>]; 2]) {
    match grid(rows, &halves.concat()) {
        whole if whole.fits_a_terminal() => document.push(whole),
        _ => halves.into_iter().for_each(|half| document.push(grid(rows, half))),
    }
}

/// A row for each result, with those of `columns` that any row has.
pub(super) fn grid(rows: &[&CellResult], columns: &[Column<'_>]) -> Grid {
    let axes = axes(rows.iter().map(|row| &row.parameters));
    let cell = |row: &CellResult, column: &Column<'_>| column.1(row).filter(|_| row.rounds > 0);
    let columns: Vec<_> =
        columns.iter().filter(|column| rows.iter().any(|row| cell(row, column).is_some())).collect();
    let names = axes.is_empty() || rows.iter().any(|row| row.strategy != rows[0].strategy);
    let labels = names.then_some("strategy").into_iter().chain(axes.iter().map(|axis| short(axis)));
    let mut grid =
        Grid::new(usize::from(names) + axes.len(), labels.chain(columns.iter().map(|(heading, _)| *heading)));
    for row in rows {
        let figures = columns.iter().map(|column| cell(row, column).unwrap_or_else(|| "-".to_owned()));
        let name = names.then(|| row.strategy.clone());
        grid.row(name.into_iter().chain(values(&axes, &row.parameters)).chain(figures));
    }
    if rows.len() > MOST_UNFOLDED && !axes.is_empty() {
        fold(&mut grid);
    }
    grid
}

/// Joins neighbours that differ only in the number on the last axis.
fn fold(grid: &mut Grid) {
    let axis = grid.labels - 1;
    let alike = |a: &Vec<String>, b: &Vec<String>| {
        a[..axis] == b[..axis] && a[axis + 1..] == b[axis + 1..] && a[axis].parse::<f64>().is_ok()
    };
    let folded = grid.rows.chunk_by(alike).map(|run| {
        let mut row = run[0].clone();
        if let [_, .., last] = run {
            row[axis] = format!("{} to {}", row[axis], last[axis]);
        }
        row
    });
    grid.rows = folded.collect();
}

/// A figure that follows the bets, which for a counter rise and fall together within a shoe.
fn by_shoes(row: &CellResult, figure: f64) -> String {
    let trials = if row.varies_bet() { row.shoes } else { row.rounds };
    format!("{figure:.*}", supported(figure, trials))
}

fn share(row: &CellResult, rounds: u64) -> Option<String> {
    let played = row.rounds_played;
    (played > 0).then(|| percent(rounds as f64 / played as f64, supported(40.0, played).min(2)))
}

/// The EV per round played, in bets of this size.
fn rescaled(row: &CellResult, bet: f64) -> Option<String> {
    let scale = row.rounds as f64 / (row.rounds_played as f64 * bet);
    (row.rounds_played > 0).then(|| sampled_ev(row.ev * scale, row.margin() * scale))
}

fn notes(rows: &[CellResult]) -> String {
    let any = |has: fn(&CellResult) -> bool| rows.iter().any(has);
    let mut notes = match any(CellResult::sits_out) {
        true => "EV, SD and rounds cover every round watched, those sat out too; wins, draws and losses cover those played.",
        false => "EV and SD are per round.",
    }
    .to_owned();
    notes += " Amounts are in units of the minimum bet, and ± is a 95% interval.";
    if any(|row| row.rounds > 0 && row.ev_margin.is_none()) {
        notes += " \"± ?\" marks a strategy that placed too few bets for an error bar.";
    }
    if any(|row| row.dealt_ev.is_some()) {
        notes += " EV has the cards' luck taken out; \"as dealt\", the SD, the counts and the net are what really happened.";
    }
    if any(|row| row.exact_ev.is_some()) {
        notes += " z is the distance from the exact value, in standard errors.";
    }
    if any(|row| row.off_the_top_ev.is_some()) {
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
