//! Naming the points of a sweep and plotting their EVs, whether sampled or exact.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value as Json;

pub(crate) use cutcard_report::sweep::{Parameters, axes, shown, values};
use cutcard_report::{Figure, Line, Plot, Point};

/// More curves or heat maps than this are no help.
pub const MOST_SERIES: usize = 8;

/// One strategy's EV at one point.
#[derive(Clone, Copy)]
pub struct Swept<'a> {
    pub strategy: &'a str,
    pub parameters: &'a Parameters,
    pub ev: f64,
    /// For a sampled EV, the half-width of its interval and the exact value.
    pub margin: Option<f64>,
    pub exact: Option<f64>,
}

/// An axis without the table that it is in.
pub fn short(axis: &str) -> &str {
    axis.strip_prefix("rules.").or(axis.strip_prefix("strategy.")).unwrap_or(axis)
}

/// A place in the sweep, such as `decks = 2, burn = 1`.
pub fn settings<'a>(parameters: impl IntoIterator<Item = (&'a String, &'a Json)>) -> String {
    cutcard_report::sweep::settings(parameters.into_iter().map(|(key, value)| (short(key), value)))
}

/// A name with its place in the sweep: `basic (decks = 2)`, or `threshold:0.3` as users type it.
pub fn label(name: &str, parameters: &Parameters) -> String {
    let (namesake, rest): (Vec<_>, Vec<_>) = parameters.iter().partition(|(key, _)| short(key) == name);
    let name = namesake.first().map_or(name.to_owned(), |(_, value)| format!("{name}:{}", shown(value)));
    if rest.is_empty() { name } else { format!("{name} ({})", settings(rest)) }
}

/// The sentence that gives `rules`, which are those of the first point.
pub fn rules_line<'a>(rules: &str, all: impl Iterator<Item = &'a Parameters>) -> String {
    let sweeps_rules = axes(all).iter().any(|axis| axis.starts_with("rules."));
    format!("Rules{}: {rules}.", if sweeps_rules { " at the start of the sweep" } else { "" })
}

/// Curves over one numeric axis, a heat map for each strategy over two, and else nothing.
pub fn plots(points: &[Swept<'_>], ev_label: &str) -> Vec<Plot> {
    let mut by_strategy = IndexMap::<&str, Vec<Swept<'_>>>::new();
    for &point in points {
        by_strategy.entry(point.strategy).or_default().push(point);
    }
    let mut axes = axes(points.iter().map(|point| point.parameters));
    axes.retain(|&axis| {
        let mut values = points.iter().filter_map(|point| point.parameters.get(axis));
        values.next().is_some_and(|first| values.any(|value| value != first))
    });
    match axes[..] {
        _ if by_strategy.len() > MOST_SERIES => Vec::new(),
        [axis] => curves(&by_strategy, axis, ev_label).into_iter().collect(),
        [rows, columns] => {
            by_strategy.values().filter_map(|points| heat_map(points, [rows, columns], ev_label)).collect()
        }
        _ => Vec::new(),
    }
}

/// A strategy that the axis does not apply to is a level line.
fn curves(by_strategy: &IndexMap<&str, Vec<Swept<'_>>>, axis: &str, ev_label: &str) -> Option<Plot> {
    let swept = by_strategy.values().flatten().filter_map(|point| point.parameters.get(axis));
    let xs: Vec<f64> = swept.map(Json::as_f64).collect::<Option<_>>()?;
    let ends = [xs.iter().copied().reduce(f64::min)?, xs.iter().copied().reduce(f64::max)?];
    let mut lines = Vec::new();
    for (name, points) in by_strategy {
        let (mut sampled, mut exact) = (Vec::new(), Vec::new());
        for point in points {
            let band = point.margin.map(|margin| (100.0 * (point.ev - margin), 100.0 * (point.ev + margin)));
            for x in point.parameters.get(axis).and_then(Json::as_f64).map_or(ends.to_vec(), |x| vec![x]) {
                sampled.push(Point { x, y: 100.0 * point.ev, band });
                exact.extend(point.exact.map(|ev| Point { x, y: 100.0 * ev, band: None }));
            }
        }
        for (mut points, label, exact) in
            [(sampled, (*name).to_owned(), false), (exact, format!("{name}, exact"), true)]
        {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            lines.extend((!points.is_empty()).then_some(Line { label, points, exact }));
        }
    }
    let (title, figure) =
        (format!("EV by {}", short(axis)), Figure::Lines { lines, log_x: false, log_y: false });
    (ends[0] < ends[1]).then(|| Plot { title, x_label: short(axis).into(), y_label: ev_label.into(), figure })
}

fn heat_map(points: &[Swept<'_>], [rows, columns]: [&str; 2], ev_label: &str) -> Option<Plot> {
    let (mut x, mut y, mut cells) = (IndexSet::new(), IndexSet::new(), Vec::new());
    for point in points {
        let (row, column) = (point.parameters.get(rows)?, point.parameters.get(columns)?);
        cells.push((y.insert_full(shown(row)).0, x.insert_full(shown(column)).0, 100.0 * point.ev));
    }
    let mut values = vec![vec![f64::NAN; x.len()]; y.len()];
    cells.into_iter().for_each(|(row, column, ev)| values[row][column] = ev);
    let (x, y) = (x.into_iter().collect(), y.into_iter().collect());
    Some(Plot {
        title: format!("The EV of {}", points.first()?.strategy),
        x_label: short(columns).into(),
        y_label: short(rows).into(),
        figure: Figure::HeatMap { x, y, values, value_label: ev_label.into() },
    })
}
