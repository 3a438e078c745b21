//! Bars over categories. They lie down when their names have no room to stand side by side.

use super::canvas::{Align, Canvas, Spot, Stroke};
use super::frame::{Axis, Frame};
use super::palette::{Colour, INK, PAPER};
use super::scale::{SHORT_NAME, Scale, is_drawable, named_ticks_across, widest};
use super::{Size, axis_name, label};
use crate::number::grouped;

/// The stripes that tell each series from the others without colour, as widths of stripe and gap.
const STRIPES: [Option<(f64, f64)>; 8] = [
    None,
    Some((1.0, 7.0)),
    Some((1.0, 3.0)),
    Some((2.5, 7.5)),
    Some((2.5, 3.0)),
    Some((1.0, 11.0)),
    Some((4.0, 5.0)),
    Some((1.5, 1.5)),
];
/// Stripes on a thinner bar would only hide its colour.
const LEAST_STRIPED: f64 = 4.0;

const MAX_LYING: usize = 60;
const LYING_THICKNESS: f64 = 16.0;

struct Bars {
    names: Vec<String>,
    /// `values[series][category]`, with NaN for none.
    values: Vec<Vec<f64>>,
    scale: Scale,
    log: bool,
}

pub(super) fn draw(
    canvas: &mut Canvas,
    size: Size,
    [x_label, y_label]: [&str; 2],
    categories: &[String],
    all: &[(String, Vec<f64>)],
    log: bool,
) -> Option<()> {
    let series = &all[..all.len().min(STRIPES.len())];
    let slots = size.width / (2.0 * size.grain * series.len().max(1) as f64);
    let group = (categories.len() as f64 / slots).ceil().max(1.0) as usize;
    let bars = Bars::new(categories, series, group, log)?;
    let labels = [x_label, &axis_name(y_label, log)];
    let (count, name_width) = (bars.names.len(), widest(&bars.names));
    let is_crowded = name_width > SHORT_NAME && (name_width + 8.0) * count as f64 > size.width - 80.0;
    let is_lying = is_crowded && count * series.len() <= MAX_LYING;
    if is_lying {
        bars.draw_lying(canvas, labels);
    } else {
        bars.draw_upright(canvas, labels, size.height);
    }

    if series.len() > 1 {
        let names: Vec<_> = series.iter().map(|(name, _)| name.as_str()).collect();
        canvas.legend(&names, |canvas, index, [from, to]| {
            let (x, y) = (from.0.midpoint(to.0), from.1);
            let (ends, thickness) =
                if is_lying { ([from, to], 12.0) } else { ([(x, y + 7.0), (x, y - 7.0)], to.0 - from.0) };
            draw_bar(canvas, index, ends, thickness);
        });
    }
    canvas.note_first(series.len(), all.len(), "series");
    if group > 1 {
        canvas.note(&format!("Each bar is the longest of up to {} neighbours.", grouped(group)));
    }
    let values = series.iter().flat_map(|(_, values)| values);
    canvas.note_undrawable(values.filter(|&&value| value != 0.0 && !is_drawable(value, log)).count());
    Some(())
}

impl Bars {
    /// One bar for each `group` of categories.
    fn new(categories: &[String], series: &[(String, Vec<f64>)], group: usize, log: bool) -> Option<Self> {
        let longest = |values: &[f64]| {
            let drawable = values.iter().copied().filter(|&value| is_drawable(value, log));
            drawable.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(f64::NAN)
        };
        let names: Vec<_> = categories.iter().step_by(group).cloned().collect();
        let values: Vec<Vec<_>> = series
            .iter()
            .map(|(_, values)| values.chunks(group).take(names.len()).map(longest).collect())
            .collect();
        let drawn = || values.iter().flatten().copied().filter(|value| value.is_finite());
        let least = drawn().reduce(f64::min)?;
        // On a log scale, bars rise from a power of ten that leaves the shortest some length.
        let base = if log { libm::exp10(libm::log10(least / 2.0).floor()) } else { 0.0 };
        let scale = Scale::over(drawn().chain([base]), log)?;
        Some(Self { names, values, scale, log })
    }

    /// The scale, with a share of it free beyond the bars' tips.
    fn with_room(&self, share: f64) -> Scale {
        let room = |sign: f64| self.values.iter().flatten().any(|value| value * sign > 0.0);
        let [below, above] = [-1.0, 1.0].map(|sign| if room(sign) { share } else { 0.0 });
        let left = 1.0 - below - above;
        self.scale.padded(below / left, above / left)
    }

    fn widest_value(&self) -> f64 {
        let drawn = self.values.iter().flatten().filter(|value| value.is_finite());
        drawn.map(|&value| label::width(&label::value(value))).fold(0.0, f64::max)
    }

    fn draw_upright(&self, canvas: &mut Canvas, [x_label, y_label]: [&str; 2], height: f64) {
        let y = self.with_room(20.0 / height);
        let y_axis = Axis::numbers(y.ticks_up(height));
        let frame = Frame::open(canvas, y_label, &y_axis, height);
        frame.close(canvas, x_label, Axis::names(named_ticks_across(&self.names, frame.width)), y_axis);
        let slot = frame.width / self.names.len() as f64;
        let thickness = (0.8 * slot / self.values.len() as f64).min(72.0);
        let room = if self.values.len() == 1 { slot } else { thickness };
        let spot = |category: usize, offset: f64, value| {
            (frame.left + (category as f64 + 0.5) * slot + offset, frame.at(0.0, y.share(value)).1)
        };
        self.draw_bars(canvas, thickness, spot);
        if self.widest_value() + 2.0 <= room {
            self.write_values(canvas, thickness, spot, |(x, y), sign| ((x, y - 9.0 * sign), Align::Centre));
        }
        if !self.log {
            frame.rule(canvas, y.share(0.0));
        }
    }

    fn draw_lying(&self, canvas: &mut Canvas, [x_label, y_label]: [&str; 2]) {
        let names: Vec<_> = self.names.iter().collect();
        let row = LYING_THICKNESS * self.values.len() as f64 + 10.0;
        let room = self.widest_value() + 6.0;
        let scale = |width: f64| self.with_room((room / width).min(0.4));
        let (frame, x, middles) = Frame::rows(canvas, [y_label, x_label], scale, &names, row);
        let spot = |category: usize, offset: f64, value| {
            (frame.at(x.share(value), 0.0).0, middles[category] + offset)
        };
        self.draw_bars(canvas, LYING_THICKNESS, spot);
        if room <= 0.4 * frame.width {
            self.write_values(canvas, LYING_THICKNESS, spot, |(x, y), sign| {
                ((x + 4.0 * sign, y), if sign < 0.0 { Align::Right } else { Align::Left })
            });
        }
    }

    /// A series' bars, each as its category, its offset from the category's middle, and its value.
    fn placed(&self, series: usize, thickness: f64) -> impl Iterator<Item = (usize, f64, f64)> {
        let offset = (series as f64 + 0.5 - self.values.len() as f64 / 2.0) * thickness;
        let drawn = self.values[series].iter().enumerate().filter(|(_, value)| value.is_finite());
        drawn.map(move |(category, &value)| (category, offset, value))
    }

    fn draw_bars(&self, canvas: &mut Canvas, thickness: f64, spot: impl Fn(usize, f64, f64) -> Spot) {
        canvas.marks(|canvas| {
            for series in 0..self.values.len() {
                for (category, offset, value) in self.placed(series, thickness) {
                    draw_bar(canvas, series, [0.0, value].map(|end| spot(category, offset, end)), thickness);
                }
            }
        });
    }

    /// `beyond` gives the place for text past a bar's tip, from the sign of its value.
    fn write_values(
        &self,
        canvas: &mut Canvas,
        thickness: f64,
        spot: impl Fn(usize, f64, f64) -> Spot,
        beyond: impl Fn(Spot, f64) -> (Spot, Align),
    ) {
        for (category, offset, value) in
            (0..self.values.len()).flat_map(|series| self.placed(series, thickness))
        {
            let (at, align) = beyond(spot(category, offset, value), if value < 0.0 { -1.0 } else { 1.0 });
            canvas.text(&label::value(value), at, align, INK);
        }
    }
}

/// A bar is a thick line from its base to its tip, so that dashes along it make stripes.
fn draw_bar(canvas: &mut Canvas, series: usize, ends: [Spot; 2], thickness: f64) {
    canvas.line(ends, Stroke::new(Colour::series(series), thickness));
    if STRIPES[series].is_some() && thickness >= LEAST_STRIPED {
        canvas.line(ends, Stroke::new(PAPER, thickness - 2.0).dashed(STRIPES[series]));
    }
}
