//! The axes of a plot: their labels, ticks and grid, and the box that they leave for the data.

use super::canvas::{Align, Canvas, MARGIN, Spot, Stroke};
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
    /// Writes the name of the y axis above it, where it needs no turning, and leaves room for its ticks.
    pub fn open(canvas: &mut Canvas, y_label: &str, y: &Axis, height: f64) -> Self {
        canvas.write(y_label, MARGIN, Align::Left, INK);
        let left = MARGIN + widest(y.ticks.iter().map(|(_, text)| text)) + 2.0 * TICK_LENGTH;
        Self { left, top: canvas.filled + 10.0, width: canvas.width - left - 3.0 * MARGIN, height }
    }

    /// Draws the axes, and writes the name of the x axis.
    pub fn close(&self, canvas: &mut Canvas, x_label: &str, x: Axis, y: Axis) {
        let (corner, grid) = (self.at(0.0, 0.0), Stroke::new(GRID, 1.0));
        for (share, text) in &y.ticks {
            let (left, height) = self.at(0.0, *share);
            if y.has_grid {
                canvas.line([(left, height), self.at(1.0, *share)], grid);
            }
            canvas.line([(left - TICK_LENGTH, height), (left, height)], Stroke::AXIS);
            canvas.text(text, (left - 2.0 * TICK_LENGTH, height), Align::Right, MUTED);
        }
        for (share, text) in &x.ticks {
            let (across, bottom) = self.at(*share, 0.0);
            if x.has_grid {
                canvas.line([(across, bottom), self.at(*share, 1.0)], grid);
            }
            canvas.line([(across, bottom), (across, bottom + TICK_LENGTH)], Stroke::AXIS);
            if label::width(text) / 2.0 <= across.min(canvas.width - across) {
                canvas.text(text, (across, bottom + TICK_LENGTH + 10.0), Align::Centre, MUTED);
            }
        }
        canvas.line([self.at(0.0, 1.0), corner, self.at(1.0, 0.0)], Stroke::AXIS);
        canvas.filled = corner.1 + FOOT;
        canvas.write(x_label, self.left + self.width / 2.0, Align::Centre, INK);
    }

    /// A rule across the frame, this share of the way up.
    pub fn rule(&self, canvas: &mut Canvas, up: f64) {
        canvas.line([self.at(0.0, up), self.at(1.0, up)], Stroke::AXIS);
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
        for (lines, middle) in above.iter().zip(&middles).filter(|_| !is_beside) {
            let first = middle - thickness / 2.0 - (lines.len() as f64 - 0.7) * LINE_HEIGHT;
            canvas.text_lines(lines, (frame.left + 6.0, first), Align::Left, INK);
        }
        (frame, x, middles)
    }

    /// The spot that is these shares of the way across and up.
    pub fn at(&self, across: f64, up: f64) -> Spot {
        (self.left + across * self.width, self.top + (1.0 - up) * self.height)
    }
}
