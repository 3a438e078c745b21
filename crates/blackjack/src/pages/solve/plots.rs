//! The plots of exact values: curves over one axis, a heat map over two, and bars otherwise.

use crate::pages::sweep::{self, MOST_SERIES, Swept, label};
use crate::solve::Solution;
use cutcard_report::{Figure, Plot};

pub(super) const EV_LABEL: &str = "EV (% of the initial bet)";
const MOST_BARS: usize = 40;

pub(super) fn of_results(results: &[Solution]) -> Vec<Plot> {
    let points = results.iter().map(|Solution { strategy, parameters, ev, .. }| Swept {
        strategy,
        parameters,
        ev: *ev,
        margin: None,
        exact: None,
    });
    let mut plots = sweep::plots(&points.collect::<Vec<_>>(), EV_LABEL);
    if plots.is_empty() && (2..=MOST_BARS).contains(&results.len()) {
        let names = results.iter().map(|result| label(&result.strategy, &result.parameters));
        plots.push(bars(
            "The EV of each strategy",
            "strategy",
            EV_LABEL,
            names.zip(results.iter().map(|result| result.ev)),
        ));
    }
    plots.extend(outcomes(results));
    plots
}

/// One series of shares, drawn as percentages.
pub(super) fn bars(
    title: &str,
    x_label: &str,
    y_label: &str,
    bars: impl Iterator<Item = (String, f64)>,
) -> Plot {
    let (categories, values) = bars.map(|(name, share)| (name, 100.0 * share)).unzip();
    let figure = Figure::Bars { categories, series: vec![(y_label.into(), values)], log_y: false };
    Plot { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), figure }
}

fn outcomes(results: &[Solution]) -> Option<Plot> {
    let shares = |result: &Solution| {
        let shares = [result.win?, result.draw?, result.loss?].map(|share| 100.0 * share);
        Some((label(&result.strategy, &result.parameters), shares.to_vec()))
    };
    let series: Vec<_> = results.iter().filter_map(shares).collect();
    (1..=MOST_SERIES).contains(&series.len()).then(|| Plot {
        title: "Wins, draws and losses".into(),
        x_label: "result".into(),
        y_label: "share of rounds (%)".into(),
        figure: Figure::Bars {
            categories: ["win", "draw", "loss"].map(String::from).into(),
            series,
            log_y: false,
        },
    })
}
