//! The plots of a simulation's results.

use crate::pages::sweep::{self, Swept};
use crate::simulation::{CellResult, Detail, Results};
use cutcard_report::{Block, Document, Figure, Line, Plot, Point};
use cutcard_stats::Z_95;

const EV_LABEL: &str = "EV (% of a unit per round)";
const MOST_INTERVALS: usize = 30;
/// Before this many rounds the funnel is so wide that it would flatten the rest.
const FUNNEL_START: u64 = 1000;

pub(super) fn add_sweep(document: &mut Document, results: &Results) {
    let played = || results.results.iter().filter(|result| result.ev_margin.is_some());
    let points = played().map(|CellResult { strategy, parameters, ev, ev_margin, exact_ev, .. }| Swept {
        strategy,
        parameters,
        ev: *ev,
        margin: *ev_margin,
        exact: *exact_ev,
    });
    let mut plots = sweep::plots(&points.collect::<Vec<_>>(), EV_LABEL);
    if plots.is_empty() && played().count() > 1 {
        plots.push(intervals(played().collect(), results.namer()));
    }
    document.blocks.extend(plots.into_iter().map(Block::Plot));
}

fn intervals(mut results: Vec<&CellResult>, name: fn(&CellResult) -> String) -> Plot {
    let mut title = "EV, with 95% intervals".to_owned();
    if results.len() > MOST_INTERVALS {
        results.sort_by(|a, b| b.ev.total_cmp(&a.ev));
        results.truncate(MOST_INTERVALS);
        title += &format!(": the best {MOST_INTERVALS}");
    }
    let rows = results.iter().map(|result| (name(result), 100.0 * result.ev, 100.0 * result.margin()));
    let figure = Figure::Intervals { rows: rows.collect(), reference: None };
    Plot { title, x_label: EV_LABEL.into(), y_label: String::new(), figure }
}

pub(super) fn add_details(document: &mut Document, results: &Results) {
    let detailed: Vec<(&CellResult, &Detail)> = results.detailed().collect();
    let Some(&best) = detailed.iter().max_by(|a, b| a.0.ev.total_cmp(&b.0.ev)) else { return };
    document.heading("Round by round");
    document.push(shares(&detailed));
    document.push(spread(&detailed));
    if best.1.course_rounds.len() > 1 {
        document.heading("The course of the run");
        document.push(convergence(best));
        document.push(bankroll(&detailed));
    }
}

pub(super) fn bars(
    title: &str,
    [x_label, y_label]: [&str; 2],
    categories: Vec<String>,
    series: Vec<(String, Vec<f64>)>,
) -> Plot {
    let figure = Figure::Bars { categories, series, log_y: false };
    Plot { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), figure }
}

pub(super) fn lines(title: &str, [x_label, y_label]: [&str; 2], lines: Vec<Line>) -> Plot {
    let figure = Figure::Lines { lines, log_x: false, log_y: false };
    Plot { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), figure }
}

fn percent_played(result: &CellResult, rounds: u64) -> f64 {
    100.0 * rounds as f64 / result.rounds_played.max(1) as f64
}

fn shares(detailed: &[(&CellResult, &Detail)]) -> Plot {
    let series = detailed.iter().map(|(result, _)| {
        (
            result.label(),
            [result.wins, result.draws, result.losses].map(|rounds| percent_played(result, rounds)).to_vec(),
        )
    });
    let categories = ["win", "draw", "loss"].map(String::from).into();
    bars("Wins, draws and losses", ["result", "share of rounds played (%)"], categories, series.collect())
}

fn spread(detailed: &[(&CellResult, &Detail)]) -> Plot {
    let mut nets: Vec<f64> =
        detailed.iter().flat_map(|(_, detail)| detail.outcomes.iter().copied()).collect();
    nets.sort_by(f64::total_cmp);
    nets.dedup();
    let series = detailed.iter().map(|(result, detail)| {
        let outcomes = || detail.outcomes.iter().zip(&detail.outcome_rounds);
        let rounds = |net: &f64| outcomes().find(|(seen, _)| *seen == net).map_or(0, |(_, &rounds)| rounds);
        (result.label(), nets.iter().map(|net| percent_played(result, rounds(net))).collect())
    });
    let categories = nets.iter().map(|net| ((net * 1000.0).round() / 1000.0).to_string()).collect();
    Plot {
        title: "The spread of results".into(),
        x_label: "net result of a round (initial bets on a spot)".into(),
        y_label: "share of rounds played (%)".into(),
        figure: Figure::Bars { categories, series: series.collect(), log_y: true },
    }
}

fn course(detail: &Detail) -> impl Iterator<Item = (f64, f64)> {
    detail.course_rounds.iter().zip(&detail.course_net).map(|(&rounds, &net)| (rounds as f64, net))
}

/// The funnel is around the exact value where there is one, and else around the final estimate.
fn convergence((result, detail): (&CellResult, &Detail)) -> Plot {
    let start = FUNNEL_START.min(result.rounds / 100) as f64;
    let (centre, name) =
        result.exact_ev.map_or((result.ev, "final estimate"), |exact| (exact, "exact value"));
    let course = || course(detail).filter(|&(rounds, _)| rounds >= start);
    let so_far = course().map(|(x, net)| Point { x, y: 100.0 * net / x, band: None }).collect();
    let funnel = course().map(|(x, _)| {
        let margin = Z_95 * result.sd / x.sqrt();
        Point { x, y: 100.0 * centre, band: Some((100.0 * (centre - margin), 100.0 * (centre + margin))) }
    });
    let adjusted = detail.course_rounds.iter().map(|&rounds| rounds as f64).zip(&detail.course_adjusted);
    let adjusted: Vec<Point> = adjusted
        .filter(|&(x, _)| x >= start)
        .map(|(x, net)| Point { x, y: 100.0 * net / x, band: None })
        .collect();
    let mut lines = vec![
        Line {
            label: if adjusted.is_empty() { "EV so far" } else { "as dealt" }.into(),
            points: so_far,
            exact: false,
        },
        Line { label: format!("{name}, in its 95% funnel"), points: funnel.collect(), exact: true },
    ];
    lines.extend((!adjusted.is_empty()).then(|| Line {
        label: "luck taken out".into(),
        points: adjusted,
        exact: false,
    }));
    Plot {
        title: format!("Convergence of {}", result.label()),
        x_label: "rounds watched".into(),
        y_label: EV_LABEL.into(),
        figure: Figure::Lines { lines, log_x: true, log_y: false },
    }
}

fn bankroll(detailed: &[(&CellResult, &Detail)]) -> Plot {
    let line = |(result, detail): &(&CellResult, &Detail)| {
        let points = [(0.0, 0.0)].into_iter().chain(course(detail)).map(|(x, y)| Point { x, y, band: None });
        Line { label: result.label(), points: points.collect(), exact: false }
    };
    lines(
        "The bankroll over the run",
        ["rounds watched", "net result (units)"],
        detailed.iter().map(line).collect(),
    )
}
