//! A report as one self-contained page, with no scripts and no requests, and its parts for other pages.

mod letter_grid;
mod table;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::letter_grid::letters_with;
use super::number::{counted, grouped};
use super::plain::shortened;
use super::svg::{self, Size};
use super::{Block, Document, Plot, inert};

/// What the blocks and the appendix may each take, in bytes, for a page under 5 MB.
const BODY_BYTES: usize = 3_600_000;
const APPENDIX_BYTES: usize = 1_000_000;
const MAX_PROSE_LETTERS: usize = 10_000;
const MAX_CODE_BYTES: usize = 100_000;

/// Even if markup did slip in, the browser would run and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// How much of each table and plot to show.
#[derive(Clone, Copy)]
struct Detail {
    rows: usize,
    coarseness: f64,
}

/// From the most to the least.
const DETAILS: [Detail; 3] = [
    Detail { rows: 1000, coarseness: 1.0 },
    Detail { rows: 200, coarseness: 2.0 },
    Detail { rows: 40, coarseness: 4.0 },
];

pub(super) fn render(document: &Document) -> String {
    let title = shortened(&document.title, 300);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(style_sheet())) }
            }
            body {
                main {
                    header {
                        p.brand { "Cutcard" }
                        h1 { (title) }
                        p.answer { (prose(&document.answer)) }
                    }
                    (blocks(&document.blocks))
                    @if !document.appendix.is_empty() {
                        section.appendix { (within(APPENDIX_BYTES, &document.appendix)) }
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// All the styles of a report. Its markup has none of its own.
pub fn style_sheet() -> String {
    format!(
        "{}@media screen and (prefers-color-scheme: dark) {{{}}}",
        include_str!("page.css"),
        svg::dark_rules()
    )
}

/// Blocks as a report's page draws them.
pub fn blocks(blocks: &[Block]) -> Markup {
    within(BODY_BYTES, blocks)
}

/// The blocks in the most detail that fits in `bytes`. Failing that, as many as fit in the least.
fn within(bytes: usize, blocks: &[Block]) -> Markup {
    let mut drawn = Vec::new();
    for detail in DETAILS {
        let mut used = 0;
        let fits = |markup: &Markup| {
            used += markup.0.len() + 1;
            used <= bytes
        };
        drawn = blocks.iter().map(|each| block(each, detail)).take_while(fits).collect();
        if drawn.len() == blocks.len() {
            break;
        }
    }
    html! {
        @for markup in &drawn { "\n" (markup) }
        @if drawn.len() < blocks.len() {
            p.note {
                "To stay small, this page leaves out " (counted((blocks.len() - drawn.len()) as u64, "more part"))
                " here. The whole result is in result.json."
            }
        }
    }
}

fn block(shown: &Block, detail: Detail) -> Markup {
    match shown {
        Block::Heading(text) => html! { h2 { (prose(text)) } },
        Block::Paragraph(text) => html! { p { (prose(text)) } },
        Block::Note(text) => html! { p.note { (prose(text)) } },
        Block::Grid(grid) => table::render(grid, detail.rows),
        Block::Letters(grid) => letter_grid::render(grid),
        Block::Plot(plot) => figure(plot, detail.coarseness),
        Block::Code(text) => code(text),
        Block::OnePage(blocks) => {
            html! { section.one-page { @for each in blocks { (block(each, detail)) } } }
        }
    }
}

fn prose(text: &str) -> String {
    shortened(text, MAX_PROSE_LETTERS)
}

fn code(text: &str) -> Markup {
    let (shown, rest) = text.split_at(text.floor_char_boundary(MAX_CODE_BYTES));
    html! {
        pre { code { (shown.lines().map(inert).collect::<Vec<_>>().join("\n")) } }
        @if !rest.is_empty() {
            p.note { "The last " (grouped(rest.chars().count())) " characters are left out. See result.json." }
        }
    }
}

/// The style sheet shows whichever layout suits the screen.
fn figure(plot: &Plot, coarseness: f64) -> Markup {
    let layouts = [Size::DESKTOP, Size::PHONE].map(|size| svg::inline(plot, size.coarser(coarseness)));
    html! {
        @if let [Some(wide), Some(narrow)] = layouts {
            figure.plot {
                figcaption { (prose(&plot.title)) }
                div.wide { (PreEscaped(wide)) }
                div.narrow { (PreEscaped(narrow)) }
            }
        } @else {
            p.note { (prose(&plot.title)) ": there are no values to plot." }
        }
    }
}
