//! The sections on best thresholds, effects of removal and the values of rules.

use super::plots::{EV_LABEL, bars};
use crate::pages::sweep::{axes, label, short, shown, values};
use crate::solve::{BestThreshold, Effects, RuleValues};
use cutcard_report::number::exact_ev;
use cutcard_report::{Document, Figure, Grid, Line, Plot, Point};

const CHANGE_LABEL: &str = "change in EV (% of the initial bet)";
const BY_HAND: &str = "with each hand played at its best for its exact cards";
/// A sweep over more games than this gets tables alone.
const MOST_PLOTS: usize = 4;

pub(super) fn thresholds(document: &mut Document, searches: &[BestThreshold]) {
    if searches.is_empty() {
        return;
    }
    document.heading("The best threshold");
    let axes = axes(searches.iter().map(|search| &search.parameters));
    let headings = ["strategy"].into_iter().chain(axes.iter().map(|axis| short(axis)));
    let mut grid = Grid::new(1 + axes.len(), headings.chain(["best", "the same play", "EV"]));
    for BestThreshold { strategy, parameters, threshold, range, .. } in searches {
        let from =
            range.above.map_or("from 0".to_owned(), |above| format!("above {}", inwards(above, f64::ceil)));
        let same = format!("{from}, up to {}", inwards(range.up_to, f64::floor));
        let figures = [threshold.to_string(), same, exact_ev(range.ev)];
        grid.row([strategy.clone()].into_iter().chain(values(&axes, parameters)).chain(figures));
    }
    document.push(grid);
    let lines: Vec<Line> = searches.iter().filter(|search| !search.ranges.is_empty()).map(steps).collect();
    if !lines.is_empty() {
        let figure = Figure::Lines { lines, log_x: false, log_y: false };
        document.push(Plot {
            title: "The value of every threshold".into(),
            x_label: "threshold".into(),
            y_label: EV_LABEL.into(),
            figure,
        });
    }
}

/// The end of a range, rounded towards its middle so that what is printed stays true.
fn inwards(end: f64, round: fn(f64) -> f64) -> f64 {
    round((end * 1e12).round() / 1e6) / 1e6
}

fn steps(search: &BestThreshold) -> Line {
    let ends = search.ranges.iter().flat_map(|range| {
        [range.above.unwrap_or(0.0), range.up_to].map(|x| Point { x, y: 100.0 * range.ev, band: None })
    });
    Line { label: label(&search.strategy, &search.parameters), points: ends.collect(), exact: false }
}

pub(super) fn effects(document: &mut Document, games: &[Effects]) {
    for game in games {
        let title = label("Effects of removal", &game.parameters);
        document.heading(&title);
        document.paragraph(format!(
            "The full shoe is worth {} {BY_HAND}. Taking out one card, and adapting the play, changes that by:",
            exact_ev(game.ev)
        ));
        let effects = game.removed.iter().map(|(card, &effect)| (card.clone(), effect));
        changes(document, &title, "card", effects.collect(), games.len());
    }
}

pub(super) fn rule_values(document: &mut Document, games: &[RuleValues]) {
    for game in games {
        let title = label("What each rule is worth", &game.parameters);
        document.heading(&title);
        document.paragraph(format!(
            "The game is worth {} {BY_HAND}. Changing one rule, and adapting the play, changes that by:",
            exact_ev(game.ev)
        ));
        let rules =
            game.changes.iter().map(|rule| (format!("{} = {}", rule.rule, shown(&rule.value)), rule.change));
        changes(document, &title, "rule", rules.collect(), games.len());
    }
}

fn changes(document: &mut Document, title: &str, what: &str, changes: Vec<(String, f64)>, games: usize) {
    let mut grid = Grid::new(1, [what, "change"]);
    changes.iter().for_each(|(name, change)| grid.row([name.clone(), exact_ev(*change)]));
    document.push(grid);
    if games <= MOST_PLOTS {
        document.push(bars(title, what, CHANGE_LABEL, changes.into_iter()));
    }
}
