//! The paired differences, and where the strategies' charts differ.

use super::super::chart::chart_grid;
use crate::cards::Card;
use crate::experiment::simulation::{Comparison, Results};
use crate::report::number::{grouped, p_value, sampled_ev, significant};
use crate::report::{Block, ChartGrid, Document, Figure, Grid, Plot};

/// Every pair of ten results fits.
const MOST_ROWS: usize = 45;

pub(super) fn add(document: &mut Document, results: &Results) {
    let name = |index: usize| results.results.get(index).map(|result| result.label()).unwrap_or_default();
    let mut pairs: Vec<&Comparison> = results.comparisons.iter().collect();
    if pairs.is_empty() {
        return;
    }
    document.heading("Head to head");
    if pairs.len() > MOST_ROWS {
        pairs.retain(|pair| !pair.identical);
        pairs.sort_by(|a, b| a.difference.total_cmp(&b.difference));
        // Cells that play alike have the same figures, and one row speaks for them.
        pairs.dedup_by_key(|pair| pair.difference);
        pairs.truncate(MOST_ROWS / 3);
        let all = grouped(results.comparisons.len());
        document.paragraph(format!(
            "The best against its nearest rivals, of {all} comparisons; the JSON has them all."
        ));
    }
    let mut grid = Grid::new(2, ["a", "b", "a less b", "p", "adjusted p", "verdict"]);
    for pair in &pairs {
        let difference = sampled_ev(pair.difference, pair.margin);
        grid.row([
            name(pair.a),
            name(pair.b),
            difference,
            p_value(pair.p),
            p_value(pair.p_adjusted),
            verdict(pair),
        ]);
    }
    document.push(grid);
    let rows = pairs.iter().map(|pair| {
        (format!("{} less {}", name(pair.a), name(pair.b)), 100.0 * pair.difference, 100.0 * pair.margin)
    });
    document.push(Plot {
        title: "Paired differences, with 95% intervals".into(),
        x_label: "difference in EV (% of a unit per round)".into(),
        y_label: String::new(),
        figure: Figure::Intervals { rows: rows.collect(), reference: Some(0.0) },
    });
    document.note(
        "Results are paired shoe for shoe. A difference is called real when its p, adjusted for the number of pairs \
         (Holm), is below 0.05. The rounds to settle one would show it four times in five, if it is as large as it looks.",
    );
}

fn verdict(pair: &Comparison) -> String {
    match pair.rounds_to_settle {
        _ if pair.identical => "the same play".to_owned(),
        _ if pair.is_real() => format!("real: {} is better", if pair.difference > 0.0 { "a" } else { "b" }),
        Some(rounds) => format!("could be chance; about {} rounds would settle it", significant(rounds, 2)),
        None => "no difference on these shoes".to_owned(),
    }
}

/// Each drawn result's chart, with the cells marked where it departs from the best's.
pub(super) fn add_charts(document: &mut Document, results: &Results) {
    let charts =
        results.detailed().filter_map(|(result, detail)| Some((result, chart_grid(detail.chart.as_ref()?)?)));
    let mut charts: Vec<_> = charts.collect();
    charts.sort_by(|a, b| b.0.ev.total_cmp(&a.0.ev));
    let Some((first, model)) = charts.first().cloned() else { return };
    for (index, (result, mut grid)) in charts.into_iter().enumerate() {
        let cells = ChartGrid::rows().flat_map(|row| Card::COLUMNS.map(|up| (row, up)));
        grid.marked =
            cells.filter(|&(row, up)| grid.chart.play(row, up) != model.chart.play(row, up)).collect();
        document.appendix.push(Block::Heading(format!("The chart of {}", result.label())));
        let differs = grid.marked.len();
        document.appendix.extend((index == 0 || differs > 0).then_some(Block::Chart(grid)));
        document.appendix.extend(match (index, differs) {
            (0, _) => {
                result.count.as_ref().map(|_| Block::Note("This is the play before any deviation.".into()))
            }
            (_, 0) => Some(Block::Note(format!("It is the chart of {}.", first.label()))),
            _ => Some(Block::Note(format!(
                "A star marks each cell, {differs} in all, where it differs from {}.",
                first.label()
            ))),
        });
    }
}
