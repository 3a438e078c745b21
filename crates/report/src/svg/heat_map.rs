//! A colour for each cell of a grid, with its value where there is room. The first row is at the top.

use super::Size;
use super::canvas::{Align, Canvas};
use super::frame::{Axis, Frame};
use super::label::{self, LINE_HEIGHT};
use super::palette::Colour;
use super::scale::{Scale, named_ticks, named_ticks_across};
use crate::number::grouped;

/// As many as the eye tells apart. Neighbours of one shade are drawn as one block.
const SHADES: u32 = 64;
/// The least side of a cell, as a multiple of the smallest thing worth drawing.
const LEAST_CELL: f64 = 4.0;

pub(super) fn draw(
    canvas: &mut Canvas,
    size: Size,
    [x_label, y_label]: [&str; 2],
    [x, y]: [&[String]; 2],
    values: &[Vec<f64>],
    value_label: &str,
) -> Option<()> {
    let height = (y.len() as f64 * 36.0).min(1.3 * size.height);
    let group = |count: usize, length: f64| {
        (count as f64 * LEAST_CELL * size.grain / length).ceil().max(1.0) as usize
    };
    let (across, down) = (group(x.len(), size.width), group(y.len(), height));
    let cells = means(&values[..values.len().min(y.len())], x.len(), across, down);
    let scale = Scale::over(cells.iter().flatten().copied(), false)?;

    let rows: Vec<_> = y.iter().map(|name| label::fitted(name, 0.33 * size.width)).collect();
    let from_top =
        named_ticks(&rows, height, LINE_HEIGHT).into_iter().map(|(share, name)| (1.0 - share, name));
    let y_axis = Axis::names(from_top.collect());
    let frame = Frame::open(canvas, y_label, &y_axis, height);
    frame.close(canvas, x_label, Axis::names(named_ticks_across(x, frame.width)), y_axis);

    let share = |place: f64, group: usize, count: usize| (place * group as f64 / count as f64).min(1.0);
    let spot = |column, row| frame.at(share(column, across, x.len()), 1.0 - share(row, down, y.len()));
    canvas.marks(|canvas| draw_cells(canvas, &cells, &scale, spot));
    if across * down == 1 && height / y.len() as f64 >= LINE_HEIGHT {
        write_values(canvas, &cells, &scale, frame.width / x.len() as f64, spot);
    }
    draw_key(canvas, &frame, &scale, value_label);
    if across * down > 1 {
        canvas.note(&format!(
            "Each block is the mean of up to {} by {} cells.",
            grouped(across),
            grouped(down)
        ));
    }
    if cells.iter().flatten().any(|cell| !cell.is_finite()) {
        canvas.note("Blank cells have no value.");
    }
    Some(())
}

/// The mean of the finite values in each block of `across` by `down` cells, or NaN.
fn means(values: &[Vec<f64>], columns: usize, across: usize, down: usize) -> Vec<Vec<f64>> {
    let mean = |rows: &[Vec<f64>], first: usize| {
        let block = rows.iter().flat_map(|row| row.iter().take(columns).skip(first).take(across));
        let finite = block.filter(|value| value.is_finite());
        let count = finite.clone().count() as f64;
        finite.map(|value| value / count).reduce(|a, b| a + b).unwrap_or(f64::NAN)
    };
    values
        .chunks(down)
        .map(|rows| (0..columns).step_by(across).map(|first| mean(rows, first)).collect())
        .collect()
}

fn draw_cells(canvas: &mut Canvas, cells: &[Vec<f64>], scale: &Scale, spot: impl Fn(f64, f64) -> (f64, f64)) {
    let steps = f64::from(SHADES - 1);
    let shade = |value: f64| value.is_finite().then(|| (scale.share(value) * steps).round() / steps);
    canvas.tiles(|canvas| {
        for (row, cells) in (0..).map(f64::from).zip(cells) {
            let mut column = 0.0;
            for run in cells.chunk_by(|&a, &b| shade(a) == shade(b)) {
                let end = column + run.len() as f64;
                if let Some(level) = shade(run[0]) {
                    canvas.block(spot(column, row), spot(end, row + 1.0), Colour::heat(level));
                }
                column = end;
            }
        }
    });
}

/// Writes every value if each fits in `room`, and otherwise none.
fn write_values(
    canvas: &mut Canvas,
    cells: &[Vec<f64>],
    scale: &Scale,
    room: f64,
    spot: impl Fn(f64, f64) -> (f64, f64),
) {
    let drawn = || cells.iter().flatten().filter(|value| value.is_finite());
    if drawn().any(|&value| label::width(&label::cell(value, scale.decimals())) + 4.0 > room) {
        return;
    }
    for (row, cells) in cells.iter().enumerate() {
        for (column, &value) in cells.iter().enumerate().filter(|(_, value)| value.is_finite()) {
            let (middle, colour) =
                (spot(column as f64 + 0.5, row as f64 + 0.5), Colour::on_heat(scale.share(value)));
            canvas.text(&label::cell(value, scale.decimals()), middle, Align::Centre, colour);
        }
    }
}

/// A bar of all the shades, as an axis of its own under the map.
fn draw_key(canvas: &mut Canvas, map: &Frame, scale: &Scale, name: &str) {
    let width = map.width.min(400.0);
    let key =
        Frame { left: map.left + (map.width - width) / 2.0, top: canvas.filled + 14.0, width, height: 12.0 };
    key.close(canvas, name, Axis::names(scale.ticks_across(width)), Axis::names(Vec::new()));
    let count = f64::from(SHADES);
    canvas.tiles(|canvas| {
        for shade in (0..SHADES).map(f64::from) {
            let (from, to) = (key.at(shade / count, 1.0), key.at((shade + 1.0) / count, 0.0));
            canvas.block(from, to, Colour::heat(shade / (count - 1.0)));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_the_mean_of_the_values_that_it_has() {
        let values = [vec![1.0, 2.0, 7.0], vec![f64::NAN, 6.0], vec![f64::MAX, f64::MAX, 5.0, 100.0]];
        assert_eq!(means(&values, 3, 2, 2), [[3.0, 7.0], [f64::MAX, 5.0]]);
    }
}
