//! A sheet that is filled from the top down, and the pen that draws on it with plotters.

use maud::{PreEscaped, html};
use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::label::{self, FONT_SIZE, LINE_HEIGHT};
use super::palette::{Colour, INK, MUTED, PAPER};

/// Plotters rounds to whole units, which would leave steps in curves if a unit were a pixel.
const UNITS_PER_PIXEL: f64 = 10.0;
/// Taller than any plot, whose height is known only when it is finished.
const ROLL: f64 = 100_000.0;
pub(super) const MARGIN: f64 = 4.0;

/// Pixels from the left and from the top.
pub(super) type Spot = (f64, f64);

pub(super) struct Canvas {
    pub width: f64,
    /// How far down the sheet is filled.
    pub filled: f64,
    body: String,
}

/// How the shapes of a layer differ from plotters' own, which have no dashes to speak of.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    /// Whether they show data, as opposed to axes and legends.
    is_data: bool,
    /// The lengths of dash and gap.
    dashes: Option<(f64, f64)>,
    /// Whether they tile, so that smoothing their edges would leave seams.
    tiles: bool,
}

pub(super) struct Pen<'a>(pub DrawingArea<SVGBackend<'a>, Shift>);

impl Layer {
    pub const GUIDES: Self = Self { is_data: false, dashes: None, tiles: false };
    pub const DATA: Self = Self { is_data: true, ..Self::GUIDES };

    pub fn dashed(self, dashes: Option<(f64, f64)>) -> Self {
        Self { dashes, ..self }
    }

    pub fn tiled(self) -> Self {
        Self { tiles: true, ..self }
    }
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { width, filled: MARGIN, body: String::new() }
    }

    pub fn layer(&mut self, layer: Layer, draw: impl FnOnce(&Pen<'_>)) {
        let mut svg = String::new();
        let size = (units(self.width) as u32, units(ROLL) as u32);
        draw(&Pen(SVGBackend::with_string(&mut svg, size).into_drawing_area()));
        let shapes = svg.split_once('\n').map_or("", |(_root, rest)| rest.trim_end_matches("</svg>\n"));
        let group = html! {
            g class=[layer.is_data.then_some("marks")]
                stroke-dasharray=[layer.dashes.map(|(dash, gap)| format!("{} {}", units(dash), units(gap)))]
                shape-rendering=[layer.tiles.then_some("crispEdges")] { (PreEscaped(shapes)) }
        };
        self.body.push_str(&group.into_string());
    }

    /// Adds lines of text, set against `x`.
    pub fn write(&mut self, text: &str, x: f64, align: HPos, colour: Colour) {
        let room = if matches!(align, HPos::Center) { 2.0 * x.min(self.width - x) } else { self.width - x };
        for line in label::wrapped(text, room - MARGIN) {
            let middle = self.filled + LINE_HEIGHT / 2.0;
            self.layer(Layer::GUIDES, |pen| pen.text(&line, (x, middle), align, colour));
            self.filled += LINE_HEIGHT;
        }
    }

    pub fn title(&mut self, text: &str) {
        self.body.push_str("<g font-weight=\"bold\">");
        self.write(text, self.width / 2.0, HPos::Center, INK);
        self.body.push_str("</g>");
        self.filled += LINE_HEIGHT / 2.0;
    }

    /// Adds small print, which belongs in the picture so that a saved plot keeps it.
    pub fn note(&mut self, text: &str) {
        self.filled += MARGIN;
        self.write(text, MARGIN, HPos::Left, MUTED);
    }

    /// Adds a row of keys, or several. `sample` draws the key of that index between two spots.
    pub fn legend(&mut self, names: &[&str], sample: impl Fn(&mut Self, usize, [Spot; 2])) {
        const KEY: f64 = 28.0;
        let mut x = MARGIN;
        self.filled += 6.0;
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let lines = label::wrapped(name, self.width - KEY - 4.0 * MARGIN);
            let needed = KEY + 6.0 + label::width(name);
            if x > MARGIN && x + needed > self.width {
                (x, self.filled) = (MARGIN, self.filled + LINE_HEIGHT + 2.0);
            }
            let middle = self.filled + LINE_HEIGHT / 2.0;
            sample(self, index, [(x, middle), (x + KEY, middle)]);
            self.layer(Layer::GUIDES, |pen| pen.lines(&lines, (x + KEY + 6.0, middle), INK));
            self.filled += LINE_HEIGHT * lines.len().saturating_sub(1) as f64;
            x += needed + 16.0;
        }
        self.filled += if x > MARGIN { LINE_HEIGHT } else { 0.0 };
    }

    /// The `svg` element, with `description` for those who cannot see it.
    pub fn finish(self, description: &str) -> String {
        let (width, height) = (self.width, (self.filled + MARGIN).ceil());
        let mut paper = Self::new(width);
        paper.layer(Layer::GUIDES, |pen| pen.block([(0.0, 0.0), (width, height)], PAPER));
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (units(width)) " " (units(height)) }
                stroke-linejoin="round" role="img" aria-label=(description) {
                (PreEscaped(paper.body)) (PreEscaped(self.body))
            }
        };
        svg.into_string()
    }
}

impl<'a> Pen<'a> {
    pub fn path(&self, spots: impl IntoIterator<Item = Spot>, colour: Colour, width: f64) {
        self.draw(&PathElement::new(spots.into_iter().map(point).collect::<Vec<_>>(), stroke(colour, width)));
    }

    pub fn area(&self, spots: impl IntoIterator<Item = Spot>, colour: Colour, opacity: f64) {
        self.draw(&Polygon::new(spots.into_iter().map(point).collect::<Vec<_>>(), colour.rgb().mix(opacity)));
    }

    pub fn block(&self, corners: [Spot; 2], colour: Colour) {
        self.draw(&Rectangle::new(corners.map(point), colour.rgb().filled()));
    }

    /// One of five shapes, which tell series apart without their colours.
    pub fn marker(&self, shape: usize, (x, y): Spot, radius: f64, colour: Colour) {
        let corners: &[Spot] = match shape % 5 {
            0 => return self.draw(&Circle::new(point((x, y)), units(radius), colour.rgb().filled())),
            1 => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            2 => &[(0.0, -1.4), (1.3, 0.9), (-1.3, 0.9)],
            3 => &[(0.0, -1.35), (1.2, 0.0), (0.0, 1.35), (-1.2, 0.0)],
            _ => &[(0.0, 1.4), (1.3, -0.9), (-1.3, -0.9)],
        };
        self.area(corners.iter().map(|(across, down)| (x + across * radius, y + down * radius)), colour, 1.0);
    }

    /// `text` must have been through [`label`], which leaves nothing that XML forbids.
    pub fn text(&self, text: &str, middle: Spot, align: HPos, colour: Colour) {
        self.draw(&Text::new(
            text.to_owned(),
            point(middle),
            font(colour).pos(Pos::new(align, VPos::Center)),
        ));
    }

    pub fn lines(&self, lines: &[String], (x, y): Spot, colour: Colour) {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, (x, y + index as f64 * LINE_HEIGHT), HPos::Left, colour);
        }
    }

    fn draw<E: Drawable<SVGBackend<'a>>>(&self, element: &E)
    where
        for<'b> &'b E: PointCollection<'b, (i32, i32)>,
    {
        self.0.draw(element).expect("drawing in memory cannot fail");
    }
}

pub(super) fn font(colour: Colour) -> TextStyle<'static> {
    // Plotters divides a font's size by this.
    let size = FONT_SIZE * UNITS_PER_PIXEL * 1.24;
    ("Helvetica,Arial,sans-serif", size).into_font().color(&colour.rgb())
}

pub(super) fn stroke(colour: Colour, width: f64) -> ShapeStyle {
    colour.rgb().stroke_width(units(width) as u32)
}

pub(super) fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn point((x, y): Spot) -> (i32, i32) {
    (units(x), units(y))
}
