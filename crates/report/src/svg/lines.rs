//! Curves, with their bands and the exact values to compare them with.

use super::canvas::{Canvas, Spot, Stroke};
use super::frame::{Axis, Frame};
use super::palette::{Colour, INK, PAPER};
use super::scale::{Scale, is_drawable};
use super::{Size, axis_name};
use crate::{Line, Point};

/// More curves than this cannot be told apart. As many exact ones may join them.
const MAX_LINES: usize = 12;
const BAND_OPACITY: f64 = 0.2;
/// The fewest pixels per point at which every point gets a marker.
const MARKER_ROOM: f64 = 14.0;

/// A point in pixels.
#[derive(Clone, Copy)]
struct Dot {
    spot: Spot,
    band: Option<(f64, f64)>,
}

#[derive(Clone, Copy)]
struct Look {
    colour: Colour,
    shape: usize,
    exact: bool,
}

pub(super) fn draw(
    canvas: &mut Canvas,
    size: Size,
    [x_label, y_label]: [&str; 2],
    all: &[Line],
    [log_x, log_y]: [bool; 2],
) -> Option<()> {
    let lines = first_of_each_kind(all);
    let is_shown = |point: &Point| is_drawable(point.x, log_x) && is_drawable(point.y, log_y);
    let points = || lines.iter().flat_map(|line| &line.points);
    let shown = || points().filter(|point| is_shown(point));
    let heights =
        shown().flat_map(|point| point.band.map_or([point.y; 3], |(low, high)| [low, point.y, high]));
    let x = Scale::over(shown().map(|point| point.x), log_x)?.padded(0.025, 0.025);
    let y = Scale::over(heights, log_y)?.padded(0.05, 0.05);

    let y_axis = Axis::numbers(y.ticks_up(size.height));
    let frame = Frame::open(canvas, &axis_name(y_label, log_y), &y_axis, size.height);
    frame.close(canvas, &axis_name(x_label, log_x), Axis::numbers(x.ticks_across(frame.width)), y_axis);
    if !log_y && (0.06..0.94).contains(&y.share(0.0)) {
        frame.rule(canvas, y.share(0.0));
    }

    let height = |value| frame.at(0.0, y.share(value)).1;
    let dot = |point: &Point| {
        let band = point.band.filter(|(low, high)| !low.is_nan() && !high.is_nan());
        let spot = frame.at(x.share(point.x), y.share(point.y));
        is_shown(point).then(|| Dot { spot, band: band.map(|(low, high)| (height(high), height(low))) })
    };
    let curves: Vec<_> =
        lines.iter().map(|line| runs(line, &dot, |at| frame.width * x.share(at) / size.grain)).collect();
    let looks = looks(&lines);
    canvas.marks(|canvas| draw_curves(canvas, &curves, &looks, frame.width));

    let names: Vec<_> = lines.iter().map(|line| line.label.as_str()).collect();
    canvas.legend(&names, |canvas, index, ends| {
        let has_band = curves[index].iter().flatten().any(|dot| dot.band.is_some());
        let has_markers = !marked(&curves[index], index, &looks, frame.width).is_empty();
        looks[index].draw_key(canvas, ends, has_band, has_markers);
    });
    canvas.note_first(lines.len(), all.len(), "lines");
    canvas.note_undrawable(points().count() - shown().count());
    Some(())
}

fn first_of_each_kind(lines: &[Line]) -> Vec<&Line> {
    let mut seen = [0; 2];
    let is_early = |line: &&Line| {
        seen[usize::from(line.exact)] += 1;
        seen[usize::from(line.exact)] <= MAX_LINES
    };
    lines.iter().filter(is_early).collect()
}

/// A lone exact line among sampled ones has the colour of text. Of several, each looks like the line it names.
fn looks(lines: &[&Line]) -> Vec<Look> {
    let sampled: Vec<_> = lines.iter().filter(|line| !line.exact).collect();
    let is_lone = lines.len() == sampled.len() + 1 && !sampled.is_empty();
    let (mut for_sampled, mut for_exact) = (0.., sampled.len()..);
    let look = |line: &&Line| {
        let named = (0..sampled.len()).filter(|&index| line.label.contains(&sampled[index].label));
        let partner = named.max_by_key(|&index| sampled[index].label.len());
        let series = match (line.exact, partner) {
            (false, _) => for_sampled.next(),
            (true, Some(_)) if sampled.len() > 1 => partner,
            (true, _) if is_lone => None,
            (true, _) => for_exact.next(),
        };
        Look { colour: series.map_or(INK, Colour::series), shape: series.unwrap_or(0), exact: line.exact }
    };
    lines.iter().map(look).collect()
}

/// A line's unbroken stretches from left to right, thinned to two dots in each `column`.
fn runs(line: &Line, dot: &impl Fn(&Point) -> Option<Dot>, column: impl Fn(f64) -> f64) -> Vec<Vec<Dot>> {
    let mut points: Vec<_> = line.points.iter().filter(|point| point.x.is_finite()).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut runs = vec![Vec::new()];
    for points in points.chunk_by(|a, b| column(a.x).floor() == column(b.x).floor()) {
        let dots: Vec<_> = points.iter().filter_map(|point| dot(point)).collect();
        match runs.last_mut() {
            Some(run) if !dots.is_empty() => run.extend(extremes(dots)),
            _ => runs.push(Vec::new()),
        }
    }
    runs.retain(|run| !run.is_empty());
    runs
}

/// The highest and lowest dots, in a band that covers all the bands: no peak or trough is lost.
fn extremes(mut dots: Vec<Dot>) -> Vec<Dot> {
    if dots.len() <= 2 {
        return dots;
    }
    let band = dots.iter().filter_map(|dot| dot.band).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    dots.sort_by(|a, b| a.spot.1.total_cmp(&b.spot.1));
    let mut ends = [dots[0], dots[dots.len() - 1]].map(|dot| Dot { band, ..dot });
    ends.sort_by(|a, b| a.spot.0.total_cmp(&b.spot.0));
    ends.into()
}

/// Bands go under every line, and exact lines over the others.
fn draw_curves(canvas: &mut Canvas, curves: &[Vec<Vec<Dot>>], looks: &[Look], width: f64) {
    for (runs, look) in curves.iter().zip(looks) {
        let stretches = runs.iter().flat_map(|run| run.chunk_by(|a, b| a.band.is_some() == b.band.is_some()));
        stretches.for_each(|dots| look.draw_band(canvas, dots));
    }
    let mut order: Vec<_> = (0..curves.len()).collect();
    order.sort_by_key(|&index| looks[index].exact);
    for index in order {
        for run in curves[index].iter().filter(|run| run.len() > 1) {
            canvas.line(run.iter().map(|dot| dot.spot), looks[index].stroke());
        }
        for spot in marked(&curves[index], index, looks, width) {
            looks[index].draw_marker(canvas, spot);
        }
    }
}

/// Every point of a sparse line has a marker. A dense one has a few, staggered, if it could be taken for another.
fn marked(runs: &[Vec<Dot>], index: usize, looks: &[Look], width: f64) -> Vec<Spot> {
    let count: usize = runs.iter().map(Vec::len).sum();
    let alike = looks.iter().filter(|look| look.exact == looks[index].exact).count();
    let is_overlay = looks[index].exact && alike < looks.len();
    let is_sparse = count as f64 * MARKER_ROOM <= width;
    let stride = if is_sparse && !is_overlay { 1 } else { count.div_ceil(5).max(1) };
    let is_wanted = alike > 1 || (is_sparse && !is_overlay);
    let offset = stride * (2 * index + 1) / (2 * looks.len());
    let dots = runs.iter().flat_map(|run| run.iter().map(|dot| (dot.spot, run.len() == 1))).enumerate();
    dots.filter(|&(at, (_, is_alone))| is_alone || (is_wanted && at % stride == offset))
        .map(|(_, (spot, _))| spot)
        .collect()
}

impl Look {
    fn stroke(self) -> Stroke {
        Stroke::new(self.colour, if self.exact { 1.6 } else { 2.0 }).dashed(self.exact.then_some((6.0, 4.0)))
    }

    /// An exact value's marker is hollow.
    fn draw_marker(self, canvas: &mut Canvas, spot: Spot) {
        canvas.marker(self.shape, spot, 3.6, self.colour);
        if self.exact {
            canvas.marker(self.shape, spot, 2.0, PAPER);
        }
    }

    /// The band of a single dot is an error bar.
    fn draw_band(self, canvas: &mut Canvas, dots: &[Dot]) {
        let edges = dots.iter().filter_map(|dot| dot.band.map(|(top, bottom)| (dot.spot.0, top, bottom)));
        let tops = edges.clone().map(|(x, top, _)| (x, top));
        let outline: Vec<_> = tops.chain(edges.rev().map(|(x, _, bottom)| (x, bottom))).collect();
        match outline.len() {
            0 => {}
            2 => canvas.line(outline, Stroke::new(self.colour, 1.5)),
            _ => canvas.area(
                outline,
                self.colour,
                if self.colour == INK { BAND_OPACITY / 2.0 } else { BAND_OPACITY },
            ),
        }
    }

    fn draw_key(self, canvas: &mut Canvas, [from, to]: [Spot; 2], has_band: bool, has_markers: bool) {
        let band = has_band.then_some((from.1 - 6.0, from.1 + 6.0));
        self.draw_band(canvas, &[from, to].map(|spot| Dot { spot, band }));
        canvas.line([from, to], self.stroke());
        if has_markers {
            self.draw_marker(canvas, (from.0.midpoint(to.0), from.1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_spikes_and_gaps() {
        let y = |x| match x {
            12_345 => 9.0,
            67_890 => -9.0,
            50_000..53_000 => f64::NAN,
            _ => 0.0,
        };
        let points = (0..100_000).rev().map(|x| Point { x: f64::from(x), y: y(x), band: None }).collect();
        let dot = |point: &Point| point.y.is_finite().then_some(Dot { spot: (point.x, point.y), band: None });
        let runs = runs(&Line { label: String::new(), points, exact: false }, &dot, |x| x / 1000.0);
        assert_eq!(runs.iter().map(Vec::len).collect::<Vec<_>>(), [100, 94]);
        assert!(runs[0].iter().any(|dot| dot.spot == (12_345.0, 9.0)));
        assert!(runs[1].iter().any(|dot| dot.spot == (67_890.0, -9.0)));
    }
}
