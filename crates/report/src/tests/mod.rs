//! The renderers, on documents both typical and awkward.

pub(crate) mod samples;

use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::svg::{self, Size};
use super::{Block, Document, Figure, Format, Grid, Records, Report, html, markdown, repeat, save, text};

const PAGE_LIMIT: usize = 5_000_000;

/// The values of an attribute among a plot's data marks, in order.
fn marks(svg: &str, attribute: &str) -> Vec<String> {
    let layers = svg.split("<g class=\"marks\"").skip(1).filter_map(|rest| rest.split("</g>").next());
    let opening = format!(" {attribute}=\"");
    let values = layers.flat_map(|layer| layer.split(&opening).skip(1));
    values.filter_map(|rest| rest.split('"').next()).map(str::to_owned).collect()
}

/// The `x` or `y` of the text that reads `label`.
fn label_at(svg: &str, label: &str, attribute: &str) -> f64 {
    let (before, _) = svg.split_once(&format!(">{label}</text>")).unwrap();
    let (_, value) = before.rsplit_once(&format!(" {attribute}=\"")).unwrap();
    value.split('"').next().unwrap().parse().unwrap()
}

fn drawn(figure: Figure) -> String {
    svg::inline(&samples::plot("", ["", ""], figure), Size::DESKTOP).unwrap()
}

/// Set `CUTCARD_SAMPLE_PAGES` to a folder to keep these pages for a look.
#[test]
fn every_plot_is_drawn_in_both_layouts_and_the_same_each_time() {
    let long = "A very long name, 基本戦略 и стратегия, that WILL NOT FIT on one line of a plot ".repeat(3);
    let documents =
        [("typical", samples::typical()), ("long", samples::named(&long)), ("crowded", samples::crowded(1))];
    for (name, document) in documents {
        let page = html::render(&document);
        let plots = document.blocks.iter().filter(|block| matches!(block, Block::Plot(_))).count();
        assert_eq!(page.matches("<svg ").count(), 2 * plots, "{name}");
        assert!(page.split("<svg ").skip(1).all(|svg| svg.contains("<g class=\"marks\"")), "{name}");
        assert!(page == html::render(&document), "{name}");
        if let Some(folder) = std::env::var_os("CUTCARD_SAMPLE_PAGES") {
            let report = Path::new(&folder).join(name);
            fs::create_dir_all(report.join("plots")).unwrap();
            save::plot_files(&document)
                .iter()
                .for_each(|plot| fs::write(report.join(&plot.name), &plot.text).unwrap());
            fs::write(Path::new(&folder).join(name).with_extension("html"), page).unwrap();
        }
    }
}

#[test]
fn marks_stand_at_the_ticks_of_their_values() {
    let is_at = |mark: &str, tick: f64| (mark.parse::<f64>().unwrap() - tick).abs() <= 0.1;
    let line = samples::line("", false, 4, |at| (10f64.powf(at + 2.0), 2.0 * at - 2.0, 0.0));
    let svg = drawn(Figure::Lines { lines: vec![line], log_x: true, log_y: false });
    assert!(is_at(&marks(&svg, "cx")[1], label_at(&svg, "1,000", "x")));
    assert!(is_at(&marks(&svg, "cy")[3], label_at(&svg, "4", "y")));

    let rows = vec![("first".into(), 3.0, 1.0), ("second".into(), -2.0, 1.0)];
    let svg = drawn(Figure::Intervals { rows, reference: None });
    assert!(is_at(&marks(&svg, "cx")[1], label_at(&svg, "−2", "x")));
    assert!(is_at(&marks(&svg, "cy")[1], label_at(&svg, "second", "y")));

    let series = vec![(String::new(), vec![-20.0, 30.0])];
    let svg = drawn(Figure::Bars { categories: samples::names(["a", "b"]), series, log_y: false });
    let bar = samples::names(marks(&svg, "points")[1].split([',', ' ']));
    assert!(is_at(&bar[0], label_at(&svg, "b", "x")));
    assert!(is_at(&bar[1], label_at(&svg, "0", "y")) && is_at(&bar[3], label_at(&svg, "30", "y")));

    let svg = drawn(samples::heat_map(2, 3, |x, y| 100.0 + 100.0 * x + 11.0 * y));
    assert!((label_at(&svg, "122", "y") - label_at(&svg, "3", "y")).abs() <= 0.1);
    assert_eq!(marks(&svg, "fill")[0], "#440154");
}

#[test]
fn names_stay_text_in_every_format() {
    let document = samples::named("\"'></svg><img src=x>&lt;\x1b[2J\0\u{202e}\u{ffff}");
    let files =
        samples::figures(&document.title, &[1.0]).into_iter().filter_map(|plot| svg::standalone(&plot));
    for markup in files.chain([html::render(&document)]) {
        assert!(markup.contains("&gt;&lt;img src=x&gt;&amp;lt;") && !markup.contains("<img"));
        assert!(!markup.contains(['\x1b', '\0', '\u{202e}', '\u{ffff}']));
    }
    for output in [text::render(&document), markdown::render(&document)] {
        assert!(!output.contains("\x1b[2J") && !output.contains(['\0', '\u{202e}']));
    }
}

#[test]
fn a_page_stays_small_and_says_what_it_leaves_out() {
    let page = html::render(&samples::crowded(3));
    assert!(page.len() < PAGE_LIMIT, "{} bytes", page.len());
    let notes = [
        "of 10,000 rows. The whole",
        "first 12 of 14 lines",
        "Each block is the mean",
        "Each bar is the longest",
    ];
    assert!(notes.iter().all(|note| page.contains(note)) && !page.contains("this page leaves out"));

    let mut document = samples::named(&"\"".repeat(300_000));
    document.blocks.extend(vec![samples::letters("").into(); 1000]);
    document.appendix = document.blocks.clone();
    let page = html::render(&document);
    assert!(page.len() < PAGE_LIMIT, "{} bytes", page.len());
    assert!(page.contains("this page leaves out") && page.contains("characters are left out"));
}

#[test]
fn empty_things_render() {
    let mut document = Document::new("", "");
    document.push(Grid::new(3, [""; 0]));
    document.blocks.extend(samples::figures("Empty", &[]).into_iter().map(Block::Plot));
    document.blocks.extend(samples::figures("Void", &[f64::NAN]).into_iter().map(Block::Plot));
    assert_eq!(html::render(&document).matches("there are no values to plot").count(), 12);
    assert!(!text::render(&document).contains("Void"));
}

#[test]
fn a_heading_over_plots_alone_is_only_on_the_page() {
    let document = samples::typical();
    assert!(html::render(&document).contains("<h2>Plots</h2>"));
    let markdown = markdown::render(&document);
    assert!(!markdown.contains("## Plots") && markdown.contains("## Card"));
}

#[test]
fn a_tile_keeps_its_star_and_small_line_in_every_format() {
    let document = samples::typical();
    let page = html::render(&document);
    assert_eq!(page.matches("<td class=\"pink marked\">Rh*<small>≥+4</small></td></tr>").count(), 3);
    assert!(page.contains("<section class=\"one-page\"><h2>Card</h2><figure"));
    assert!(markdown::render(&document).contains("| Rh | Rh\\* ≥+4 |\n| Group 1 | S |"));
    assert!(text::render(&document).contains(" Rh* ≥+4"));
}

#[test]
fn what_cannot_be_serialised_is_reported() {
    #[derive(serde::Serialize)]
    struct Huge {
        count: u128,
    }
    impl Report for Huge {
        const KIND: &str = "huge";
        fn document(&self) -> Document {
            Document::new("", "")
        }
        fn records(&self) -> Records {
            Records::new(["count"])
        }
    }
    assert_eq!(Huge { count: 1 }.json().unwrap().to_string(), r#"{"format":1,"kind":"huge","count":1}"#);
    let message = Huge { count: u128::MAX }.render(Format::Json).unwrap_err().to_string();
    assert!(message.contains("cannot write out the result"), "{message}");
    let blocks = repeat::repeat(&[1], "cutcard run");
    assert!(matches!(blocks.last(), Some(Block::Paragraph(text)) if text.contains("cannot be written")));
}

fn awkward_number() -> impl Strategy<Value = f64> {
    let edges =
        vec![0.0, -0.0, 1.0, 5e-324, 1e-300, f64::MAX, f64::MIN, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    prop_oneof![prop::sample::select(edges), prop::num::f64::ANY, -3.0..3.0]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_numbers_are_drawn_inside_the_picture(
        name in "\\PC{0,80}",
        values in prop::collection::vec(awkward_number(), 1..6),
    ) {
        for svg in samples::figures(&name, &values).iter().filter_map(|plot| svg::inline(plot, Size::PHONE)) {
            prop_assert!(svg.len() < 50_000 && !svg.contains("NaN"));
            for x in marks(&svg, "cx") {
                prop_assert!((0.1..350.0).contains(&x.parse::<f64>().unwrap()));
            }
        }
    }
}
