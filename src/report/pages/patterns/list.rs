//! The patterns, likeliest first.

use super::{deals, exact, sample_cells, sample_headings, whole};
use crate::experiment::patterns::{Outcome, Patterns};
use crate::report::number::{grouped, p_value};
use crate::report::{Block, Document, Grid};

/// Enough to show what a deck usually deals, without burying the answer.
const LEADING: usize = 10;

pub(super) fn add(result: &Patterns, written: &Outcome, document: &mut Document) {
    let (config, listed) = (&result.config, result.list.len());
    let shown = if config.list || config.conditions.is_empty() { listed } else { listed.min(LEADING) };
    document.heading("Patterns");
    document.push(grid(result, shown));
    let all = whole(&written.patterns, &written.patterns_digits);
    let mut note = if grouped(shown) == all {
        format!("Every pattern that can occur: {all} in all.")
    } else {
        let covered = result.list[..shown].iter().map(|pattern| pattern.chance.probability).sum();
        let hint = if written.patterns.as_u64().is_some_and(|patterns| patterns <= 100_000) {
            " --list shows them all."
        } else {
            ""
        };
        format!(
            "The likeliest {} of the {all} patterns that can occur, together {}.{hint}",
            grouped(shown),
            exact(covered)
        )
    };
    if config.draws > 0 {
        note += " A pattern counts the hand and the later draws together.";
        if config.conditions.values().any(|text| text.to_lowercase().contains("opening.")) {
            note += " Conditions on the opening hand alone are not marked.";
        }
    }
    if config.mulligan.is_some() {
        note += " These chances are before any mulligan.";
    }
    document.note(note);
    if let Some(fit) = result.fit.filter(|fit| fit.degrees > 0) {
        document.paragraph(format!(
            "The patterns sampled with seed {}, against their chances: chi-square {:.1} on {} degrees of freedom, p {}.",
            config.seed.unwrap_or_default(),
            fit.statistic,
            grouped(fit.degrees),
            p_value(fit.p)
        ));
    }
    if shown < listed {
        document.appendix.extend([
            Block::Heading(format!("The likeliest {} patterns", grouped(listed))),
            grid(result, listed).into(),
        ]);
    }
}

fn grid(result: &Patterns, rows: usize) -> Grid {
    let config = &result.config;
    let has_marks = result.list.iter().any(|pattern| !pattern.meets.is_empty());
    let groups = result.groups.iter().map(|group| group.name.as_str());
    let headings = groups.chain([deals(config).0, "Chance"]).chain(sample_headings(config));
    let mut grid = Grid::new(0, headings.chain(has_marks.then_some("Meets")));
    for pattern in &result.list[..rows] {
        let chance = &pattern.chance;
        let cells = pattern
            .cards
            .iter()
            .map(usize::to_string)
            .chain([whole(&chance.count, &chance.count_digits), exact(chance.probability)]);
        grid.row(
            cells.chain(sample_cells(config, chance)).chain(has_marks.then(|| pattern.meets.join(", "))),
        );
    }
    grid
}
