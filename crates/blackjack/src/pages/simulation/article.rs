//! The article's figures beside ours, and what each idea is worth.

use crate::reproduce::{ARTICLE_STRATEGY, Article, Figure, PublishedRun};
use crate::simulation::{CellResult, Results};
use cutcard_report::number::{exact_ev, grouped, signed, z_score};
use cutcard_report::{Document, Grid};

/// Of eight honest z-scores, one passes this about once in a hundred runs.
const AGREES_WITHIN: f64 = 3.2;
const ARTICLE_ROUNDS: f64 = 1e6;
const AUTHOR: &str = "Yu Kasugai (春日井 優)";

pub(super) fn verdict(article: &Article) -> String {
    let largest =
        article.runs.iter().flat_map(|run| &run.figures).map(|figure| figure.z.abs()).fold(0.0, f64::max);
    let verb = if largest < AGREES_WITHIN {
        "agree with the article's within"
    } else {
        "differ from the article's by more than"
    };
    format!("Our runs {verb} sampling error: the largest z is {largest:.2}.")
}

/// The one screen that `reproduce` prints after its answer.
pub(super) fn add_summary(screen: &mut Document, results: &Results, article: &Article) {
    let names = article.runs.iter().take(1).flat_map(|run| &run.figures).map(|figure| figure.name.as_str());
    let mut grid = Grid::new(2, ["threshold", "per million rounds"].into_iter().chain(names));
    for run in &article.runs {
        let mut row = |labels: [String; 2], per_million: &dyn Fn(&Figure) -> f64| {
            grid.row(
                labels.into_iter().chain(run.figures.iter().map(|figure| shown(figure, per_million(figure)))),
            );
        };
        row([run.threshold.to_string(), "published".into()], &|figure| figure.published);
        row([String::new(), "ours".into()], &|figure| ours_per_million(results, run, figure));
        row([String::new(), "exact".into()], &|figure| figure.exact * ARTICLE_ROUNDS);
    }
    screen.push(grid);
    screen.note(format!(
        "The article is by {AUTHOR}. The report has every threshold and what each further idea is worth; \
         --format markdown prints it."
    ));
}

fn ours_per_million(results: &Results, run: &PublishedRun, figure: &Figure) -> f64 {
    figure.ours
        * (ARTICLE_ROUNDS / results.results.get(run.result).map_or(ARTICLE_ROUNDS, |ours| ours.rounds as f64))
}

fn shown(figure: &Figure, value: f64) -> String {
    if figure.name == "net" { signed(value, 1) } else { grouped(value.round()) }
}

pub(super) fn add(document: &mut Document, results: &Results, article: &Article) {
    document.heading("The article's two runs, per million rounds");
    let headings = ["threshold", "figure", "published", "ours", "z", "exact", "z from exact"];
    let mut grid = Grid::new(2, headings);
    for (run, figure) in
        article.runs.iter().flat_map(|run| run.figures.iter().map(move |figure| (run, figure)))
    {
        grid.row([
            run.threshold.to_string(),
            figure.name.clone(),
            shown(figure, figure.published),
            shown(figure, ours_per_million(results, run, figure)),
            z_score(figure.z),
            shown(figure, figure.exact * ARTICLE_ROUNDS),
            z_score(figure.z_exact),
        ]);
    }
    document.push(grid);
    document.note(format!(
        "The article is by {AUTHOR}. Its runs were of 1,000,000 rounds and unseeded; z is its figure less \
         ours, and then less the exact one, per round and in standard errors. Its table of the dealer's totals was sampled too, and is off by up to {:.4}.",
        article.dealer_table_error
    ));
    add_ideas(document, results, article);
}

/// The published runs, then each other strategy at its exact best.
fn add_ideas(document: &mut Document, results: &Results, article: &Article) {
    let exact = CellResult::best_known_ev;
    let published = article.runs.iter().filter_map(|run| results.results.get(run.result));
    let Some(baseline) = published.clone().map(exact).reduce(f64::max) else { return };
    let others = results
        .results
        .chunk_by(|a, b| a.strategy == b.strategy)
        .filter(|sweep| sweep[0].strategy != ARTICLE_STRATEGY);
    // The mended policy is shown at the article's own best threshold too, so that the mend is weighed alone.
    let shown = others.flat_map(|sweep| {
        let best = sweep.iter().map(exact).fold(f64::MIN, f64::max);
        let at_articles = sweep.iter().find(|result| result.parameters.values().any(|value| value == 0.3));
        let best = sweep
            .iter()
            .find(|result| exact(result) == best)
            .filter(|_| at_articles.is_none_or(|result| exact(result) < best));
        at_articles.into_iter().chain(best)
    });
    document.heading("What each idea is worth");
    let mut grid = Grid::new(1, ["policy", "sampled EV", "exact EV", "z", "gain"]);
    for result in published.chain(shown) {
        let (exact_text, z) =
            (result.exact_ev.map(exact_ev).unwrap_or_default(), result.z.map(z_score).unwrap_or_default());
        let gain = result.exact_ev.map(|exact| exact_ev(exact - baseline)).unwrap_or_default();
        grid.row([result.label(), result.ev_text(), exact_text, z, gain]);
    }
    document.push(grid);
    document.note(
        "The gain is the exact EV less that of the article's better run. \"Mended\" is the article's policy made to hit \
         every total of 11 or less (min_total = 12).",
    );
}
