//! Made-up documents with every kind of block.

use crate::{Block, Colour, Document, Figure, Grid, Line, Plot, Point};
use crate::{KeyEntry, LetterGrid, Tile, TileGroup, TileRow};

pub fn plot(title: &str, [x, y]: [&str; 2], figure: Figure) -> Plot {
    Plot { title: title.into(), x_label: x.into(), y_label: y.into(), figure }
}

pub fn names(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// `point` gives x, y and the band's half-width.
pub fn line(label: &str, exact: bool, count: u32, point: impl Fn(f64) -> (f64, f64, f64)) -> Line {
    let points = (0..count).map(f64::from).map(point);
    let points =
        points.map(|(x, y, half)| Point { x, y, band: (half != 0.0).then_some((y - half, y + half)) });
    Line { label: label.into(), points: points.collect(), exact }
}

pub fn lines(lines: Vec<Line>) -> Figure {
    Figure::Lines { lines, log_x: false, log_y: false }
}

pub fn heat_map(columns: u32, rows: u32, value: impl Fn(f64, f64) -> f64) -> Figure {
    let row = |y| (0..columns).map(|x| value(f64::from(x), f64::from(y))).collect();
    let (x, y, values) = (names(1..=columns), names(1..=rows), (0..rows).map(row).collect());
    Figure::HeatMap { x, y, values, value_label: "EV (% of a bet)".into() }
}

/// Between -1 and 1, and unrelated for neighbouring seeds.
pub fn noise(seed: f64) -> f64 {
    (seed.sin() * 43_758.5).fract()
}

/// Three groups called `name`. The first row of each ends in a marked tile with a small line.
pub fn letters(name: &str) -> LetterGrid {
    let colours = [Colour::Grey, Colour::Yellow, Colour::Blue, Colour::Green, Colour::Pink];
    let key = ["H", "S", "Dh", "P", "Rh"].into_iter().zip(colours);
    let key: Vec<_> = key
        .map(|(letters, colour)| KeyEntry { letters: letters.into(), colour, meaning: name.into() })
        .collect();
    let tile = |row: usize, column: usize| {
        let (KeyEntry { letters, colour, .. }, marked) =
            (key[(row + column / 2) % 5].clone(), row + 9 == column);
        Tile { letters, colour, marked, small_line: if marked { "≥+4".into() } else { String::new() } }
    };
    let row = |row: usize| TileRow {
        name: format!("{name} {row}"),
        short_name: row.to_string(),
        tiles: (0..10).map(|column| tile(row, column)).collect(),
    };
    let groups = vec![TileGroup { title: name.into(), rows: (0..12).map(row).collect() }; 3];
    LetterGrid { row_title: name.into(), columns: names(2..12), caption: name.into(), groups, key }
}

pub fn typical() -> Document {
    let mut document =
        Document::new("Thresholds on six decks", "The best threshold is 0.4, at -4.21% ± 0.19%.");
    let mut grid = Grid::new(1, ["strategy", "rounds", "win", "draw", "loss", "EV per round", "exact EV"]);
    for name in ["basic", "threshold:0.4", "mimic-dealer"] {
        grid.row([name, "10,000,000", "43.31%", "8.48%", "48.21%", "-0.428% ± 0.072%", "-0.402870%"]);
    }
    document.push(grid);
    document.note("Intervals are 95%.");
    document.heading("Plots");
    document.blocks.extend(curves().into_iter().chain(others()).map(Block::Plot));
    document.heading("To print");
    document.push(Block::OnePage(vec![Block::Heading("Card".into()), letters("Group").into()]));
    let config = "seed = 1\n\n[rules]\ndecks = 6";
    document.appendix = vec![Block::Heading("Config".into()), Block::Code(config.into())];
    document
}

fn curves() -> [Plot; 3] {
    let ev = |x: f64, peak: f64| -4.0 - 6.0 * peak - (x - 10.0 * peak).powi(2) / 3.0;
    let sweep = [("one deck", 0.4), ("six decks", 0.6)].into_iter().flat_map(|(name, peak)| {
        let sampled = line(name, false, 11, |x| (x / 10.0, ev(x, peak) + noise(x) / 2.0, 0.8));
        [sampled, line(&format!("{name}, exact"), true, 11, |x| (x / 10.0, ev(x, peak), 0.0))]
    });
    let rounds = |step: f64| 1e3 * 1.2f64.powf(step);
    let error = |step| 225.0 / rounds(step).sqrt();
    let funnel = vec![
        line("simulated", false, 70, |step| {
            (rounds(step), error(step) * (step / 4.0).sin() / 2.0 - 0.4, 0.0)
        }),
        line("exact, with its 95% funnel", true, 70, |step| (rounds(step), -0.4, error(step))),
    ];
    let trips = line("median, with the 5th to 95th percentiles", false, 1000, |x| {
        (x, 100.0 + x / 50.0, 3.0 * x.sqrt())
    });
    [
        plot("EV by threshold", ["Threshold", "EV (% of a bet)"], lines(sweep.collect())),
        plot(
            "Convergence",
            ["Rounds", "EV (% of a bet)"],
            Figure::Lines { lines: funnel, log_x: true, log_y: false },
        ),
        plot("Trips", ["Rounds", "Bankroll (units)"], lines(vec![trips])),
    ]
}

fn others() -> [Plot; 6] {
    let pairs = [("basic − mimic-dealer", 5.2, 0.4), ("basic − expected-value:hand", -0.1, 0.3)];
    let rows = pairs.map(|(name, value, half)| (name.to_owned(), value, half)).into();
    let bars = |categories, series: &[(&str, Vec<f64>)], log_y| {
        let series = series.iter().map(|(name, values)| (name.to_string(), values.clone())).collect();
        Figure::Bars { categories, series, log_y }
    };
    let edges = [("edge", (-8..=8).map(|count| f64::from(count) / 2.0 - 0.43).collect())];
    let shares = [
        ("basic", vec![43.3, 8.5, 48.2]),
        ("mimic", vec![40.9, 9.8, 49.3]),
        ("stand", vec![38.0, 5.0, 57.0]),
    ];
    let hands = names([
        "royal-flush",
        "straight-flush",
        "four-of-a-kind",
        "full-house",
        "three-of-a-kind",
        "one-pair",
    ]);
    let counts = [("hands", vec![4.0, 36.0, 624.0, 3744.0, 54_912.0, 1_098_240.0])];
    [
        plot("Two axes", ["Decks", "Hands"], heat_map(5, 4, |x, y| 0.1 - x.sqrt() / 3.0 + y / 20.0)),
        plot("Many cells", ["Threshold", "Total"], heat_map(100, 100, |x, y| (x / 20.0).sin() - y / 50.0)),
        plot(
            "Head to head",
            ["Difference in EV (% of a bet)", ""],
            Figure::Intervals { rows, reference: Some(0.0) },
        ),
        plot("Edge by count", ["True count", "Edge (%)"], bars(names(-8..=8), &edges, false)),
        plot(
            "Outcomes",
            ["Outcome", "Share of rounds (%)"],
            bars(names(["win", "draw", "loss"]), &shares, false),
        ),
        plot("Poker hands", ["Category", "Hands"], bars(hands, &counts, true)),
    ]
}

/// Each kind of figure, with `name` for all its text and `values` for all its numbers.
pub fn figures(name: &str, values: &[f64]) -> Vec<Plot> {
    let (count, value) = (values.len() as u32, |at: f64| values[at as usize % values.len()]);
    let names = vec![name.to_owned(); values.len()];
    let rows = values.iter().zip(values.iter().rev()).map(|(&value, &half)| (name.to_owned(), value, half));
    let grid = vec![values.to_vec(); values.len().min(3)];
    let mut figures = vec![
        Figure::Intervals { rows: rows.collect(), reference: values.first().copied() },
        Figure::HeatMap { x: names.clone(), y: names.clone(), values: grid, value_label: name.into() },
    ];
    for log in [false, true] {
        let curve = |exact| line(name, exact, count, |at| (value(at), value(at + 1.0), value(at + 2.0)));
        figures.push(Figure::Lines { lines: vec![curve(false), curve(true)], log_x: log, log_y: log });
        let series = vec![(name.to_owned(), values.to_vec()); 2];
        figures.push(Figure::Bars { categories: names.clone(), series, log_y: log });
    }
    figures.into_iter().map(|figure| plot(name, [name; 2], figure)).collect()
}

/// Every kind of block, with `name` for all its text.
pub fn named(name: &str) -> Document {
    let mut document = Document::new(name, name);
    document.heading(name);
    document.paragraph(name);
    document.note(name);
    document.push(Grid { rows: vec![vec![name.into(); 2]], ..Grid::new(1, [name; 2]) });
    document.push(Block::Code(name.into()));
    document.push(Block::OnePage(vec![letters(&name[..name.floor_char_boundary(60)]).into()]));
    document.blocks.extend(figures(name, &[1.0, 2.0, 4.0]).into_iter().map(Block::Plot));
    document
}

/// Ten thousand cells of noise, shown in every way, `times` over.
pub fn crowded(times: usize) -> Document {
    let mut document = Document::new("Ten thousand cells", "");
    let curve =
        |seed| line(&format!("decks = {seed}"), false, 10_000, |x| (x, f64::from(seed) + noise(x), 0.5));
    let values: Vec<_> = (0..10_000).map(|seed| noise(f64::from(seed))).collect();
    for _ in 0..times {
        document.push(Grid { rows: vec![names(&values[..8]); 10_000], ..Grid::new(1, names(0..8)) });
        document.push(plot("Lines", ["x", "y"], lines((0..14).map(curve).collect())));
        document.push(plot("Noise", ["x", "y"], heat_map(100, 100, |x, y| noise(100.0 * y + x))));
        document.blocks.extend(figures("cell", &values).into_iter().map(Block::Plot));
    }
    document.appendix.push(Block::Code("cutcard run big.toml".into()));
    document
}
