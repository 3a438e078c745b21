//! The axes of a plot: their labels, ticks and grid, and the box that they leave for the data.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Layer, MARGIN, Spot, font, stroke, units};
use super::label::{self, LINE_HEIGHT};
use super::palette::{GRID, INK, MUTED};
use super::scale::{Scale, Tick, widest};

const TICK_LENGTH: f64 = 4.0;
/// The height of the ticks and their labels under a frame.
const FOOT: f64 = 26.0;

/// The box that holds the data, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

pub(super) struct Axis {
    ticks: Vec<Tick>,
    has_grid: bool,
}

impl Axis {
    pub fn numbers(ticks: Vec<Tick>) -> Self {
        Self { ticks, has_grid: true }
    }

    pub fn names(ticks: Vec<Tick>) -> Self {
        Self { ticks, has_grid: false }
    }
}

impl Frame {
    /// Writes the name of the upright axis, level so that it reads easily, and leaves room for its ticks.
    pub fn open(canvas: &mut Canvas, y_label: &str, y: &Axis, height: f64) -> Self {
        canvas.write(y_label, MARGIN, HPos::Left, INK);
        let left = MARGIN + widest(y.ticks.iter().map(|(_, text)| text)) + 2.0 * TICK_LENGTH;
        Self { left, top: canvas.filled + 10.0, width: canvas.width - left - 3.0 * MARGIN, height }
    }

    /// Draws the axes, and writes the name of the level one.
    pub fn close(&self, canvas: &mut Canvas, x_label: &str, mut x: Axis, y: Axis) {
        x.ticks.retain(|(share, text)| {
            let (middle, half) = (self.at(*share, 0.0).0, label::width(text) / 2.0);
            middle >= half && middle + half <= canvas.width
        });
        canvas.layer(Layer::GUIDES, |pen| self.draw_mesh(&pen.0, x, y));
        canvas.filled = self.top + self.height + FOOT;
        canvas.write(x_label, self.left + self.width / 2.0, HPos::Center, INK);
    }

    fn draw_mesh(&self, sheet: &DrawingArea<SVGBackend<'_>, plotters::coord::Shift>, x: Axis, y: Axis) {
        let size = (units(self.left + self.width), units(self.top + self.height + FOOT));
        let area = sheet.clone().shrink((0, 0), size);
        let (x_grid, y_grid) = (x.has_grid, y.has_grid);
        let mut chart = ChartBuilder::on(&area)
            .margin_top(units(self.top))
            .x_label_area_size(units(FOOT))
            .y_label_area_size(units(self.left))
            .build_cartesian_2d(x, y)
            .expect("drawing in memory cannot fail");
        let mut mesh = chart.configure_mesh();
        if !x_grid {
            mesh.disable_x_mesh();
        }
        if !y_grid {
            mesh.disable_y_mesh();
        }
        mesh.light_line_style(TRANSPARENT)
            .bold_line_style(stroke(GRID, 1.0))
            .axis_style(stroke(MUTED, 0.8))
            .set_all_tick_mark_size(units(TICK_LENGTH))
            .label_style(font(MUTED))
            .draw()
            .expect("drawing in memory cannot fail");
    }

    /// A frame of named rows from the top down, each `thickness` high, with `x` along them.
    /// Returns it with the height of each row's middle. Names too long for the left go above their rows.
    pub fn rows(
        canvas: &mut Canvas,
        [x_label, y_label]: [&str; 2],
        x: impl FnOnce(f64) -> Scale,
        names: &[&String],
        thickness: f64,
    ) -> (Self, Scale, Vec<f64>) {
        let is_beside = widest(names.iter().copied()) <= 0.42 * canvas.width;
        let room = canvas.width - 8.0 * MARGIN;
        let above: Vec<_> = names.iter().map(|name| label::wrapped(name, room)).collect();
        let (mut height, mut middles) = (0.0, Vec::new());
        for lines in &above {
            height += thickness + if is_beside { 0.0 } else { lines.len() as f64 * LINE_HEIGHT };
            middles.push(height - thickness / 2.0);
        }
        let beside = names.iter().zip(&middles).filter(|_| is_beside);
        let y =
            Axis::names(beside.map(|(name, at)| (1.0 - at / height, label::fitted(name, room))).collect());
        let frame = Self::open(canvas, y_label, &y, height);
        let x = x(frame.width);
        frame.close(canvas, x_label, Axis::numbers(x.ticks_across(frame.width)), y);
        let middles: Vec<_> = middles.into_iter().map(|middle| frame.top + middle).collect();
        canvas.layer(Layer::GUIDES, |pen| {
            for (lines, middle) in above.iter().zip(&middles).filter(|_| !is_beside) {
                let first = middle - thickness / 2.0 - (lines.len() as f64 - 0.7) * LINE_HEIGHT;
                pen.lines(lines, (frame.left + 6.0, first), INK);
            }
        });
        (frame, x, middles)
    }

    /// The spot that is these shares of the way across and up.
    pub fn at(&self, across: f64, up: f64) -> Spot {
        (self.left + across * self.width, self.top + (1.0 - up) * self.height)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = Tick;

    fn map(&self, (share, _): &Tick, (from, to): (i32, i32)) -> i32 {
        from + (share * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<Tick> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<Tick> {
        (0.0, String::new())..(1.0, String::new())
    }
}

impl ValueFormatter<Tick> for Axis {
    fn format((_, text): &Tick) -> String {
        text.clone()
    }
}
