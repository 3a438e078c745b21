//! The plots of exact values: curves over one axis, a heat map over two, and bars otherwise.

use indexmap::{IndexMap, IndexSet};

use super::{axes, label, short, shown};
use crate::experiment::solve::Solution;
use crate::report::{Figure, Line, Plot, Point};

pub(super) const EV_LABEL: &str = "EV (% of the initial bet)";
const MOST_SERIES: usize = 8;
const MOST_BARS: usize = 40;

pub(super) fn of_results(results: &[Solution]) -> Vec<Plot> {
    let mut by_strategy = IndexMap::<&str, Vec<&Solution>>::new();
    for result in results {
        by_strategy.entry(&result.strategy).or_default().push(result);
    }
    let mut plots = match axes(results.iter().map(|result| &result.parameters))[..] {
        _ if by_strategy.len() > MOST_SERIES => Vec::new(),
        [axis] => curves(&by_strategy, axis).into_iter().collect(),
        [rows, columns] => {
            by_strategy.iter().filter_map(|(name, own)| heat_map(name, own, rows, columns)).collect()
        }
        _ => Vec::new(),
    };
    if plots.is_empty() && (2..=MOST_BARS).contains(&results.len()) {
        let names = results.iter().map(|result| label(&result.strategy, &result.parameters));
        plots.push(bars(
            "The value of each strategy",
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

/// `None` unless the axis is numeric. A strategy that the axis does not apply to is a level line.
fn curves(by_strategy: &IndexMap<&str, Vec<&Solution>>, axis: &str) -> Option<Plot> {
    let swept = by_strategy.values().flatten().filter_map(|result| result.parameters.get(axis));
    let xs: Vec<f64> = swept.map(|value| value.as_f64()).collect::<Option<_>>()?;
    let ends = [xs.iter().copied().reduce(f64::min)?, xs.iter().copied().reduce(f64::max)?];
    let line = |(name, own): (&&str, &Vec<&Solution>)| {
        let mut points = Vec::new();
        for result in own {
            let at = result
                .parameters
                .get(axis)
                .and_then(|value| value.as_f64())
                .map_or(ends.to_vec(), |x| vec![x]);
            points.extend(at.into_iter().map(|x| Point { x, y: 100.0 * result.ev, band: None }));
        }
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        Line { label: (*name).to_owned(), points, exact: false }
    };
    let figure = Figure::Lines { lines: by_strategy.iter().map(line).collect(), log_x: false, log_y: false };
    let title = format!("Value by {}", short(axis));
    (ends[0] < ends[1]).then(|| Plot { title, x_label: short(axis).into(), y_label: EV_LABEL.into(), figure })
}

fn heat_map(name: &str, results: &[&Solution], rows: &str, columns: &str) -> Option<Plot> {
    let (mut x, mut y, mut cells) = (IndexSet::new(), IndexSet::new(), Vec::new());
    for result in results {
        let (row, column) = (result.parameters.get(rows)?, result.parameters.get(columns)?);
        cells.push((y.insert_full(shown(row)).0, x.insert_full(shown(column)).0, 100.0 * result.ev));
    }
    let mut values = vec![vec![f64::NAN; x.len()]; y.len()];
    cells.into_iter().for_each(|(row, column, ev)| values[row][column] = ev);
    let (x, y) = (x.into_iter().collect(), y.into_iter().collect());
    let figure = Figure::HeatMap { x, y, values, value_label: EV_LABEL.into() };
    Some(Plot {
        title: format!("The value of {name}"),
        x_label: short(columns).into(),
        y_label: short(rows).into(),
        figure,
    })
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
