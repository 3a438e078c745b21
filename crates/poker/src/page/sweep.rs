//! The return of each pay table of a sweep.

use super::video::held;
use crate::result::SweptTable;
use cutcard_report::number::{percent, significant};
use cutcard_report::sweep::{settings, shown};
use cutcard_report::{Document, Figure, Grid, Line, Plot, Point, Records};

pub(super) fn describe(document: &mut Document, tables: &[SweptTable]) {
    let order = |a: &&SweptTable, b: &&SweptTable| a.paid_back.total_cmp(&b.paid_back);
    let (Some(worst), Some(best)) = (tables.iter().min_by(order), tables.iter().max_by(order)) else {
        return;
    };
    let place =
        |table: &SweptTable| format!("{} ({})", percent(table.paid_back, 4), settings(&table.parameters));
    document.answer +=
        &format!(" Over the sweep the game's return runs from {} to {}.", place(worst), place(best));
    document.heading("Sweep");
    let of_hand = best.best_hold.iter().flat_map(|_| ["best hold", "its return"]);
    let keys = best.parameters.keys().map(String::as_str);
    let mut grid = Grid::new(best.parameters.len(), keys.chain(["return", "sd"]).chain(of_hand));
    for table in tables {
        let figures = [percent(table.paid_back, 6), significant(table.sd, 5)];
        let of_hand = table.best_hold.iter().flat_map(|hold| [held(hold), format!("{:.6}", hold.paid_back)]);
        grid.row(table.parameters.values().map(shown).chain(figures).chain(of_hand));
    }
    document.blocks.extend(plot(tables).map(Into::into));
    document.push(grid);
}

/// The return over the last axis, with a line for each setting of the others.
fn plot(tables: &[SweptTable]) -> Option<Plot> {
    const MOST_LINES: usize = 8;
    let axis = tables.first()?.parameters.keys().next_back()?;
    let others = |table: &SweptTable| settings(table.parameters.iter().filter(|(key, _)| *key != axis));
    let line = |own: &[SweptTable]| {
        let point = |table: &SweptTable| {
            Some(Point { x: table.parameters.get(axis)?.as_f64()?, y: 100.0 * table.paid_back, band: None })
        };
        let mut points: Vec<Point> = own.iter().map(point).collect::<Option<_>>()?;
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        let label = Some(others(&own[0])).filter(|label| !label.is_empty()).unwrap_or("return".into());
        Some(Line { label, points, exact: false })
    };
    let lines: Vec<Line> = tables.chunk_by(|a, b| others(a) == others(b)).map(line).collect::<Option<_>>()?;
    (lines.len() <= MOST_LINES).then(|| Plot {
        title: format!("Return by {axis}"),
        x_label: axis.clone(),
        y_label: "return (% of the bet)".into(),
        figure: Figure::Lines { lines, log_x: false, log_y: false },
    })
}

pub(super) fn records(tables: &[SweptTable]) -> Option<Records> {
    let first = tables.first()?;
    let of_hand = first.best_hold.iter().flat_map(|_| ["hold", "hold_return"]);
    let mut records =
        Records::new(first.parameters.keys().map(String::as_str).chain(["return", "sd"]).chain(of_hand));
    for table in tables {
        let of_hand = table.best_hold.iter().flat_map(|hold| [held(hold).into(), hold.paid_back.into()]);
        records.row(
            table
                .parameters
                .values()
                .cloned()
                .chain([table.paid_back.into(), table.sd.into()])
                .chain(of_hand),
        );
    }
    Some(records)
}
