//! The patterns, likeliest first.

use serde_json::Number;

use super::{deals, sample_cells, sample_headings, whole};
use crate::result::{Outcome, Pattern, Patterns};
use cutcard_report::number::{exact_share, grouped, p_value};
use cutcard_report::{Block, Document, Grid};

/// Enough to show what a deck usually deals, without burying the answer.
const LEADING: usize = 10;

pub(super) fn add(result: &Patterns, written: &Outcome, document: &mut Document) {
    let (config, listed) = (&result.config, result.list.len());
    if result.overview.is_some() && !config.list && config.sample.is_none() {
        return;
    }
    let shown = if config.list || config.conditions.is_empty() { listed } else { listed.min(LEADING) };
    document.heading("Patterns");
    document.push(grid(result, &result.list[..shown]));
    let all = whole(&written.patterns, &written.patterns_digits);
    let mut note = if grouped(shown) == all {
        format!("Every pattern that can occur: {all} in all.")
    } else {
        let covered = result.list[..shown].iter().map(|pattern| pattern.chance.probability).sum();
        let hint =
            if written.patterns.as_ref().and_then(Number::as_u64).is_some_and(|patterns| patterns <= 100_000)
            {
                " --list shows them all."
            } else {
                ""
            };
        format!(
            "The likeliest {} of the {all} patterns that can occur, together {}.{hint}",
            grouped(shown),
            exact_share(covered)
        )
    };
    if config.draws > 0 {
        note += " A pattern counts the hand and the later draws together.";
        if config.turns.is_some() {
            note += " Conditions on the opening hand or an earlier turn are not marked.";
        } else if config.conditions.values().any(|text| text.to_lowercase().contains("opening.")) {
            note += " Conditions on the opening hand alone are not marked.";
        }
    }
    if config.mulligan.is_some() {
        note += " These chances are before any mulligan.";
    }
    if !config.effects.is_empty() {
        note += " No effect is played here.";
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
            Block::Heading(format!("Patterns {} to {}", shown + 1, grouped(listed))),
            grid(result, &result.list[shown..]).into(),
        ]);
    }
}

fn grid(result: &Patterns, patterns: &[Pattern]) -> Grid {
    let config = &result.config;
    let has_marks = result.list.iter().any(|pattern| !pattern.meets.is_empty());
    let groups = result.groups.iter().map(|group| group.name.as_str());
    let headings = ["chance"]
        .into_iter()
        .chain(groups)
        .chain([deals(config).0])
        .chain(sample_headings(patterns.first().map(|pattern| &pattern.chance)));
    let mut grid = Grid::new(0, headings.chain(has_marks.then_some("meets")));
    for pattern in patterns {
        let chance = &pattern.chance;
        let cards = pattern.cards.iter().map(usize::to_string);
        let cells = [exact_share(chance.probability)]
            .into_iter()
            .chain(cards)
            .chain([whole(&chance.count, &chance.count_digits)]);
        grid.row(
            cells.chain(sample_cells(config, chance)).chain(has_marks.then(|| pattern.meets.join(", "))),
        );
    }
    grid
}
