//! What a plot shows, apart from how it is drawn. Values are in the units that the axis labels name.

#[derive(Clone, Debug)]
pub struct Plot {
    /// Also names the plot's own SVG file.
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub figure: Figure,
}

#[derive(Clone, Debug)]
pub enum Figure {
    /// Curves over a numeric axis.
    Lines { lines: Vec<Line>, log_x: bool, log_y: bool },
    /// Bars over categories, upright where their names fit; several series stand side by side.
    Bars { categories: Vec<String>, series: Vec<(String, Vec<f64>)>, log_y: bool },
    /// One labelled row for each estimate, with its interval along x, and a rule at `reference`.
    /// Each row is a label, a value and a half-width.
    Intervals { rows: Vec<(String, f64, f64)>, reference: Option<f64> },
    /// A colour for each cell; `values[y][x]`, with NaN for none.
    HeatMap { x: Vec<String>, y: Vec<String>, values: Vec<Vec<f64>>, value_label: String },
}

#[derive(Clone, Debug)]
pub struct Line {
    pub label: String,
    pub points: Vec<Point>,
    /// Whether this is an exact value to compare with, drawn dashed.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// The bottom and top of a shaded band around the line.
    pub band: Option<(f64, f64)>,
}
