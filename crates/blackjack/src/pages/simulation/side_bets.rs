//! Each side bet apart, with its edge by count.

use indexmap::IndexMap;

use super::counts::{TAIL, pools};
use super::plots::lines;
use super::supported;
use crate::simulation::{CellResult, CountRow, Pooled, Results, SideBetResult, TurningPoint};
use cutcard_report::number::{grouped, percent, sampled_ev, signed};
use cutcard_report::{Document, Grid, Line, Point};
use cutcard_stats::Z_95;

/// Of more results than this, only those that the plots draw are listed.
const MOST_LISTED: usize = 60;

pub(super) fn add(document: &mut Document, results: &Results) {
    let is_listed = |result: &&CellResult| results.results.len() <= MOST_LISTED || result.detail.is_some();
    let listed = results.results.iter().filter(|result| result.rounds > 0).filter(is_listed);
    let mut bets: Vec<_> =
        listed.flat_map(|result| result.side_bets.iter().map(move |bet| (result, bet))).collect();
    if bets.is_empty() {
        return;
    }
    document.heading("Side bets");
    let mut grid = Grid::new(2, ["strategy", "side bet", "rounds staked", "EV per unit staked", "net"]);
    for (result, bet) in &bets {
        let ev = bet.ev.map_or("-".to_owned(), |ev| sampled_ev(ev, bet.ev_margin.unwrap_or(f64::INFINITY)));
        grid.row([results.namer()(result), bet.name.clone(), grouped(bet.rounds), ev, signed(bet.net, 1)]);
    }
    document.push(grid);
    document.note(
        "The results above and any trips include these. The average bet, the main count's table and the spread of \
         a round's results are the main bet's alone. A side bet's luck is never taken out, and its error bar allows \
         for a top pay that has seldom come up.",
    );
    // The best result's table stands for each bet.
    bets.sort_by(|a, b| b.0.ev.total_cmp(&a.0.ev));
    let mut counted = IndexMap::new();
    for (result, bet) in bets {
        bet.by_count.iter().for_each(|rows| _ = counted.entry(&bet.name).or_insert((result, bet, rows)));
    }
    counted.into_values().for_each(|(result, bet, rows)| add_by_count(document, result, bet, rows));
}

fn add_by_count(document: &mut Document, result: &CellResult, bet: &SideBetResult, rows: &[CountRow]) {
    document.heading(format!("{} by count: {}", bet.name, result.label()));
    document.paragraph(verdict(bet.turns_good, rows));
    let mut grid = Grid::new(1, ["count", "frequency", "stake", "edge"]);
    for (name, pool) in pools(rows) {
        let Pooled { rounds, edge, edge_se, .. } = Pooled::of(pool, bet.top_pay);
        let is_level = pool.iter().all(|row| row.bet == pool[0].bet);
        grid.row([
            name,
            percent(rounds as f64 / result.rounds as f64, supported(40.0, result.shoes).min(2)),
            if is_level { pool[0].bet.to_string() } else { "varies".into() },
            sampled_ev(edge, Z_95 * edge_se),
        ]);
    }
    document.push(grid);
    document.note(
        "The count is the one that this bet goes by. The edge is per unit, in every round, staked or not.",
    );
    let points = rows.iter().filter(|row| row.frequency >= TAIL / 2.0).map(|row| {
        let (y, margin) = (100.0 * row.edge, 100.0 * Z_95 * row.edge_se);
        Point { x: row.count.into(), y, band: Some((y - margin, y + margin)) }
    });
    let line = Line { label: bet.name.clone(), points: points.collect(), exact: false };
    document.push(lines(
        &format!("Edge of {} by count", bet.name),
        ["count", "edge (% of the stake)"],
        vec![line],
    ));
}

fn verdict(turns_good: Option<TurningPoint>, rows: &[CountRow]) -> String {
    let (count, side, is_good_throughout, [low, high]) = match turns_good {
        Some(TurningPoint { from_count: Some(count), interval, .. }) => {
            (count, "above", rows.first().is_some_and(|row| row.count == interval[0]), interval)
        }
        Some(TurningPoint { to_count: Some(count), interval, .. }) => {
            (count, "below", rows.last().is_some_and(|row| row.count == interval[1]), interval)
        }
        _ => return "These rounds show no count from which, or up to which, the bet has an edge.".to_owned(),
    };
    let [count, low, high] = [count, low, high].map(|count| signed(count.into(), 0));
    if is_good_throughout {
        "The bet has an edge, and these rounds show no limit on the count to be better than always staking it.".to_owned()
    } else if low == high {
        format!("It turns good at a count of {count} and {side}.")
    } else {
        format!(
            "It turns good at a count between {low} and {high}. Staking it at {count} and {side} did best here."
        )
    }
}
