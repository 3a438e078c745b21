//! An SVG picture that is filled from the top down, and the shapes that can be drawn on it.

use maud::{Markup, PreEscaped, html};

use super::label::{self, FONT_SIZE, LINE_HEIGHT};
use super::palette::{Colour, INK, MUTED, PAPER};

pub(super) const MARGIN: f64 = 4.0;

/// Pixels from the left and from the top.
pub(super) type Spot = (f64, f64);

pub(super) struct Canvas {
    pub width: f64,
    /// How far down the picture is filled.
    pub filled: f64,
    body: String,
}

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    colour: Colour,
    width: f64,
    /// The lengths of dash and gap.
    dashes: Option<(f64, f64)>,
}

/// Which part of a text stands at its spot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Stroke {
    pub const AXIS: Self = Self::new(MUTED, 0.8);

    pub const fn new(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: None }
    }

    pub fn dashed(self, dashes: Option<(f64, f64)>) -> Self {
        Self { dashes, ..self }
    }
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { width, filled: MARGIN, body: String::new() }
    }

    /// Groups the shapes that show data, as opposed to axes and legends.
    pub fn marks(&mut self, draw: impl FnOnce(&mut Self)) {
        self.group(r#"<g class="marks">"#, draw);
    }

    /// Groups blocks that touch, between which smoothed edges would leave seams.
    pub fn tiles(&mut self, draw: impl FnOnce(&mut Self)) {
        self.group(r#"<g shape-rendering="crispEdges">"#, draw);
    }

    fn group(&mut self, opening: &'static str, draw: impl FnOnce(&mut Self)) {
        self.body.push_str(opening);
        draw(self);
        self.body.push_str("</g>");
    }

    fn add(&mut self, shape: Markup) {
        self.body.push_str(&shape.0);
        self.body.push('\n');
    }

    pub fn line(&mut self, spots: impl IntoIterator<Item = Spot>, stroke: Stroke) {
        let dashes = stroke.dashes.map(|(dash, gap)| format!("{dash} {gap}"));
        self.add(html! {
            polyline points=(points(spots)) fill="none" stroke=(stroke.colour)
                stroke-width=(rounded(stroke.width)) stroke-dasharray=[dashes] {}
        });
    }

    pub fn area(&mut self, spots: impl IntoIterator<Item = Spot>, colour: Colour, opacity: f64) {
        let opacity = (opacity < 1.0).then_some(opacity);
        self.add(html! { polygon points=(points(spots)) fill=(colour) opacity=[opacity] {} });
    }

    pub fn block(&mut self, top_left: Spot, bottom_right: Spot, colour: Colour) {
        let [left, top, right, bottom] =
            [top_left.0, top_left.1, bottom_right.0, bottom_right.1].map(rounded);
        self.add(
            html! { path d={ "M" (left) " " (top) "H" (right) "V" (bottom) "H" (left) } fill=(colour) {} },
        );
    }

    /// One of five shapes, which tell series apart without their colours.
    pub fn marker(&mut self, shape: usize, (x, y): Spot, radius: f64, colour: Colour) {
        let corners: &[Spot] = match shape % 5 {
            0 => {
                return self
                    .add(html! { circle cx=(rounded(x)) cy=(rounded(y)) r=(radius) fill=(colour) {} });
            }
            1 => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            2 => &[(0.0, -1.4), (1.3, 0.9), (-1.3, 0.9)],
            3 => &[(0.0, -1.35), (1.2, 0.0), (0.0, 1.35), (-1.2, 0.0)],
            _ => &[(0.0, 1.4), (1.3, -0.9), (-1.3, -0.9)],
        };
        self.area(corners.iter().map(|(across, down)| (x + across * radius, y + down * radius)), colour, 1.0);
    }

    /// Text whose middle is at the height of the spot.
    pub fn text(&mut self, text: &str, (x, y): Spot, align: Align, colour: Colour) {
        let anchor = match align {
            Align::Left => None,
            Align::Centre => Some("middle"),
            Align::Right => Some("end"),
        };
        // Many programs that open SVG files ignore `dominant-baseline`, and all heed `dy`.
        self.add(html! {
            text x=(rounded(x)) y=(rounded(y)) dy="4.5" text-anchor=[anchor] fill=(colour) { (text) }
        });
    }

    pub fn text_lines(&mut self, lines: &[String], (x, y): Spot, align: Align, colour: Colour) {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, (x, y + index as f64 * LINE_HEIGHT), align, colour);
        }
    }

    /// Adds wrapped text below what is filled.
    pub fn write(&mut self, text: &str, x: f64, align: Align, colour: Colour) {
        let room = if align == Align::Centre { 2.0 * x.min(self.width - x) } else { self.width - x };
        let lines = label::wrapped(text, room - MARGIN);
        self.text_lines(&lines, (x, self.filled + LINE_HEIGHT / 2.0), align, colour);
        self.filled += lines.len() as f64 * LINE_HEIGHT;
    }

    pub fn title(&mut self, text: &str) {
        let middle = self.width / 2.0;
        self.group(r#"<g font-weight="bold">"#, |canvas| canvas.write(text, middle, Align::Centre, INK));
        self.filled += LINE_HEIGHT / 2.0;
    }

    /// Adds small print, which belongs in the picture so that a saved plot keeps it.
    pub fn note(&mut self, text: &str) {
        self.filled += MARGIN;
        self.write(text, MARGIN, Align::Left, MUTED);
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
            self.text_lines(&lines, (x + KEY + 6.0, middle), Align::Left, INK);
            self.filled += LINE_HEIGHT * lines.len().saturating_sub(1) as f64;
            x += needed + 16.0;
        }
        self.filled += if x > MARGIN { LINE_HEIGHT } else { 0.0 };
    }

    /// The `svg` element, with `description` for those who cannot see it.
    pub fn finish(self, description: &str) -> String {
        let (width, height) = (self.width, (self.filled + MARGIN).ceil());
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } font-family="Helvetica,Arial,sans-serif"
                font-size=(FONT_SIZE) stroke-linejoin="round" role="img" aria-label=(description) {
                rect width=(width) height=(height) fill=(PAPER) {}
                (PreEscaped(self.body))
            }
        };
        svg.into_string()
    }
}

/// A tenth of a pixel is finer than the eye sees, and short to write.
fn rounded(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

fn points(spots: impl IntoIterator<Item = Spot>) -> String {
    spots.into_iter().map(|(x, y)| format!("{},{}", rounded(x), rounded(y))).collect::<Vec<_>>().join(" ")
}
