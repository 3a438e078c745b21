//! The strategies' charts, and the cells in which they differ.

use crate::pages::chart_grid::{chart_blocks, differences, stored_chart};
use crate::simulation::Results;
use cutcard_report::number::counted;
use cutcard_report::{Block, Document};

/// Each different chart among the results drawn, the best's first.
pub(super) fn add(document: &mut Document, results: &Results) {
    let mut drawn: Vec<_> =
        results.detailed().filter_map(|(result, detail)| Some((result, detail.chart.as_ref()?))).collect();
    drawn.sort_by(|a, b| b.0.ev.total_cmp(&a.0.ev));
    let mut users = indexmap::IndexMap::<_, Vec<_>>::new();
    drawn.into_iter().for_each(|(result, chart)| users.entry(chart).or_default().push(result));
    let charts: Vec<_> =
        users.iter().filter_map(|(text, users)| Some((stored_chart(text)?, users))).collect();
    let Some((model, best)) = charts.first() else { return };
    for (chart, users) in &charts {
        let marked = differences(chart, model);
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
        document.appendix.extend(chart_blocks(chart, &marked));
    }
}
