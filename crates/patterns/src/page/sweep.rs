//! A sweep's table and plots.

use serde_json::Value;

use super::{points, sample_cells, sample_headings, share};
use crate::names::folded;
use crate::result::{Outcome, Patterns};
use cutcard_report::number::exact_share;
use cutcard_report::sweep::{settings, shown};
use cutcard_report::{Document, Figure, Grid, Line, Plot, Point};

/// Where the sweep gives the goal its best chance. Estimates may not be sharp enough to say.
pub(super) fn answer(result: &Patterns) -> Option<String> {
    let goal = result.config.goal.as_ref().filter(|_| result.results.len() > 1 && !result.is_estimate())?;
    let order = |a: &&Outcome, b: &&Outcome| chance(a, goal).total_cmp(&chance(b, goal));
    let (worst, best) = (result.results.iter().min_by(order)?, result.results.iter().rev().max_by(order)?);
    let place = |outcome: &Outcome| {
        let totals: String = outcome
            .role_totals
            .iter()
            .map(|(role, cards)| format!(", making {cards} {role} in all"))
            .collect();
        format!("{} ({}{totals})", exact_share(chance(outcome, goal)), settings(&outcome.parameters))
    };
    Some(if order(&worst, &best).is_eq() {
        format!("It is {} throughout the sweep.", exact_share(chance(best, goal)))
    } else {
        format!("Over the sweep it runs from {} to {}.", place(worst), place(best))
    })
}

pub(super) fn add(result: &Patterns, document: &mut Document) {
    let config = &result.config;
    let Some((last, _)) = config.sweep.last() else { return };
    document.heading("Sweep");
    let has_mulligans = result.results.iter().any(|outcome| outcome.mulligans.is_some());
    let shared_roles: Vec<&String> =
        result.results.iter().take(1).flat_map(|row| row.role_totals.keys()).collect();
    let totals: Vec<String> = shared_roles.iter().map(|role| format!("{role} in all")).collect();
    let has_changes = !result.is_estimate();
    let first =
        result.results.first().and_then(|outcome| outcome.conditions.first()).map(|(_, met)| &met.chance);
    let columns = config.conditions.keys().flat_map(|name| {
        [name.as_str()].into_iter().chain(has_changes.then_some("change")).chain(sample_headings(first))
    });
    let keys = config.sweep.keys().chain(&totals).map(String::as_str);
    let headings = keys.chain(["patterns"]).chain(has_mulligans.then_some("mean mulligans")).chain(columns);
    let mut grid = Grid::new(config.sweep.len(), headings);
    for outcome in &result.results {
        let mut row: Vec<String> = outcome.parameters.values().map(shown).collect();
        row.extend(outcome.role_totals.values().map(usize::to_string));
        row.push(super::whole(&outcome.patterns, &outcome.patterns_digits));
        row.extend(outcome.mulligans.iter().map(|taken| format!("{:.4}", taken.average)));
        for met in outcome.conditions.values() {
            row.push(share(&met.chance));
            row.extend(has_changes.then(|| met.improvement.map(points).unwrap_or_default()));
            row.extend(sample_cells(config, &met.chance));
        }
        grid.row(row);
    }
    document.blocks.extend(plot(result).map(Into::into));
    document.push(grid);
    for role in shared_roles {
        document.note(format!(
            "The sweep sets the cards that are {role} and nothing else; \"{role} in all\" adds those with other roles too."
        ));
    }
    if !config.conditions.is_empty() && !result.is_estimate() {
        document.note(format!("A change is in percentage points from the step before in {last}."));
    }
}

fn plot(result: &Patterns) -> Option<Plot> {
    let (config, goal) = (&result.config, result.config.goal.as_ref()?);
    let labels = |values: &[Value]| values.iter().map(shown).collect();
    let percents = |outcomes: &[Outcome], name: &str| {
        outcomes.iter().map(|outcome| 100.0 * chance(outcome, name)).collect::<Vec<_>>()
    };
    let each_condition =
        || config.conditions.keys().map(|name| (name.clone(), percents(&result.results, name)));
    let (title, x_label, y_label, figure) = match config.sweep.iter().collect::<Vec<_>>()[..] {
        [(key, values)] => {
            let figure = match values.iter().map(Value::as_f64).collect::<Option<Vec<f64>>>() {
                Some(steps) => Figure::Lines {
                    lines: each_condition().map(|line| curve(line, &steps)).collect(),
                    log_x: false,
                    log_y: false,
                },
                None => Figure::Bars {
                    categories: labels(values),
                    series: each_condition().collect(),
                    log_y: false,
                },
            };
            (format!("Chances by {key}"), key, "chance (%)", figure)
        }
        [(y_key, y), (x_key, x)] => {
            let values = result.results.chunks(x.len().max(1)).map(|row| percents(row, goal)).collect();
            let figure =
                Figure::HeatMap { x: labels(x), y: labels(y), values, value_label: "chance (%)".into() };
            (format!("Chance of \"{goal}\" over the sweep"), x_key, y_key.as_str(), figure)
        }
        _ => return None,
    };
    let is_shared = |key: &str| {
        let role = key.strip_prefix("groups.").map(folded);
        result
            .results
            .iter()
            .flat_map(|row| row.role_totals.keys())
            .any(|shared| Some(folded(shared)) == role)
    };
    let label =
        |key: &str| if is_shared(key) { format!("{key} (with no other role)") } else { key.to_owned() };
    Some(Plot { title, x_label: label(x_label), y_label: label(y_label), figure })
}

fn curve((label, percents): (String, Vec<f64>), steps: &[f64]) -> Line {
    let mut points: Vec<Point> =
        steps.iter().zip(percents).map(|(&x, y)| Point { x, y, band: None }).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    Line { label, points, exact: false }
}

fn chance(outcome: &Outcome, condition: &str) -> f64 {
    outcome.conditions.get(condition).map_or(f64::NAN, |met| met.chance.probability)
}
