//! A [`Plot`] as SVG, of bounded size whatever it holds. A plot says so when it leaves something out.

mod bars;
mod canvas;
mod frame;
mod heat_map;
mod intervals;
mod label;
mod lines;
mod palette;
mod scale;

use self::canvas::Canvas;
pub(super) use self::palette::dark_rules;
use super::number::{counted, grouped};
use super::plain::shortened;
use super::{Figure, Plot};

/// Shrinking a wide plot would make its text too small, so each size has a layout of its own.
#[derive(Clone, Copy)]
pub(super) struct Size {
    width: f64,
    /// The height of the data's box, where the data does not decide it.
    height: f64,
    /// The side of the smallest thing worth drawing, in pixels.
    grain: f64,
}

impl Size {
    pub const DESKTOP: Self = Self { width: 800.0, height: 320.0, grain: 1.0 };
    pub const PHONE: Self = Self { width: 350.0, height: 240.0, grain: 1.5 };
    /// Across a page of a paper, this gives text of about 9 points.
    const PAPER: Self = Self { width: 640.0, height: 320.0, grain: 1.0 };

    /// With less detail, for fewer bytes.
    pub fn coarser(self, times: f64) -> Self {
        Self { grain: self.grain * times, ..self }
    }
}

/// An `svg` element for a page, which gives the title itself. None if the plot has no value to draw.
pub(super) fn inline(plot: &Plot, size: Size) -> Option<String> {
    draw(Canvas::new(size.width), plot, size)
}

/// The text of an SVG file.
pub(super) fn standalone(plot: &Plot) -> Option<String> {
    let mut canvas = Canvas::new(Size::PAPER.width);
    canvas.title(&plot.title);
    draw(canvas, plot, Size::PAPER).map(|svg| svg + "\n")
}

fn draw(mut canvas: Canvas, plot: &Plot, size: Size) -> Option<String> {
    let labels = [plot.x_label.as_str(), plot.y_label.as_str()];
    match &plot.figure {
        Figure::Lines { lines, log_x, log_y } => {
            lines::draw(&mut canvas, size, labels, lines, [*log_x, *log_y])
        }
        Figure::Bars { categories, series, log_y } => {
            bars::draw(&mut canvas, size, labels, categories, series, *log_y)
        }
        Figure::Intervals { rows, reference } => intervals::draw(&mut canvas, labels, rows, *reference),
        Figure::HeatMap { x, y, values, value_label } => {
            heat_map::draw(&mut canvas, size, labels, [x, y], values, value_label)
        }
    }?;
    Some(canvas.finish(&shortened(&plot.title, 300)))
}

/// An axis's name, with a warning if its scale is logarithmic.
fn axis_name(name: &str, log: bool) -> String {
    if log && !name.contains("log scale") { format!("{name} (log scale)") } else { name.to_owned() }
}

impl Canvas {
    fn note_first(&mut self, drawn: usize, all: usize, things: &str) {
        if drawn < all {
            self.note(&format!("Only the first {drawn} of {} {things} are drawn.", grouped(all)));
        }
    }

    fn note_undrawable(&mut self, count: usize) {
        if count > 0 {
            self.note(&format!("Not drawn: {} with no place on this scale.", counted(count as u64, "value")));
        }
    }
}
