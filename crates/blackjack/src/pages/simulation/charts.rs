//! The strategies' charts, and the cells in which they differ.

use super::super::chart::chart_grid;
use crate::simulation::Results;
use cutcard_game::Card;
use cutcard_report::number::counted;
use cutcard_report::{Block, ChartGrid, Document};

/// Each different chart among the results drawn, the best's first.
pub(super) fn add(document: &mut Document, results: &Results) {
    let mut drawn: Vec<_> =
        results.detailed().filter_map(|(result, detail)| Some((result, detail.chart.as_ref()?))).collect();
    drawn.sort_by(|a, b| b.0.ev.total_cmp(&a.0.ev));
    let mut users = indexmap::IndexMap::<_, Vec<_>>::new();
    drawn.into_iter().for_each(|(result, chart)| users.entry(chart).or_default().push(result));
    let charts: Vec<_> = users.iter().filter_map(|(text, users)| Some((chart_grid(text)?, users))).collect();
    let Some((model, best)) = charts.first() else { return };
    for (grid, users) in &charts {
        let cells = ChartGrid::rows().flat_map(|row| Card::COLUMNS.map(|up| (row, up)));
        let marked: Vec<_> =
            cells.filter(|&(row, up)| grid.chart.play(row, up) != model.chart.play(row, up)).collect();
        let others: Vec<String> = users[1..].iter().map(|result| result.label()).collect();
        let notes = [
            (!marked.is_empty()).then(|| {
                let cells = counted(marked.len() as u64, "starred cell");
                format!("It differs from {} in {cells}.", best[0].label())
            }),
            (!others.is_empty()).then(|| format!("It is also the chart of {}.", others.join(", "))),
            users.iter().any(|user| user.by_count.is_some()).then(|| "Deviations are not shown.".to_owned()),
        ];
        let note = notes.into_iter().flatten().collect::<Vec<_>>().join(" ");
        document.appendix.push(Block::Heading(format!("The chart of {}", users[0].label())));
        document.appendix.extend((!note.is_empty()).then_some(Block::Paragraph(note)));
        document.appendix.push(Block::Chart(ChartGrid { marked, ..grid.clone() }));
    }
}
