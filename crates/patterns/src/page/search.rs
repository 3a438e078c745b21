//! One-card swaps and the best splits.

use super::{points, some_of};
use crate::Patterns;
use cutcard_report::number::{counted, exact_share};
use cutcard_report::{Document, Figure, Grid, Plot};

pub(super) fn swap_answer(result: &Patterns) -> Option<String> {
    let best = result.swaps.first()?;
    let gain = *best.improvements.get(result.config.goal.as_ref()?)?;
    Some(if gain > 0.0 {
        let out = match result.cut(best) {
            [] => best.remove.clone(),
            [card] => card.clone(),
            [card, ..] => format!("{card} (or any card of \"{}\")", best.remove),
        };
        format!("The best swap is one {out} out and one {} in, for {} points.", best.add, points(gain))
    } else {
        "No one-card swap raises it.".into()
    })
}

pub(super) fn split_answer(result: &Patterns) -> Option<String> {
    let best = result.split.as_ref()?.best.first()?;
    let groups: Vec<String> = best.groups.iter().map(|(name, size)| format!("{size} {name}")).collect();
    Some(format!(
        "The best split within the bounds gives {}: {}.",
        exact_share(best.probability),
        groups.join(", ")
    ))
}

pub(super) fn add(result: &Patterns, document: &mut Document) {
    let Some(goal) = &result.config.goal else { return };
    if !result.swaps.is_empty() {
        swaps(result, goal, document);
    }
    let Some(search) = &result.split else { return };
    document.heading(format!("Best splits for \"{goal}\""));
    let mut grid =
        Grid::new(0, result.groups.iter().map(|group| group.name.as_str()).chain(["chance", "change"]));
    for split in &search.best {
        grid.row(
            split
                .groups
                .values()
                .map(usize::to_string)
                .chain([exact_share(split.probability), points(split.improvement)]),
        );
    }
    document.push(grid);
    if result.groups.iter().any(|group| group.name.contains('+')) {
        document.note("A role's column is the cards that have it alone; those with several roles have columns of their own.");
    }
    document.note(format!(
        "The best of {} within the bounds, each counted exactly. Changes are in percentage points from the deck as written; of equal splits, the nearest to it comes first.",
        counted(search.tried, "split")
    ));
}

fn swaps(result: &Patterns, goal: &str, document: &mut Document) {
    document.heading(format!("One-card swaps, best for \"{goal}\" first"));
    let changes = result.config.conditions.keys().map(|name| format!("change in {name}"));
    let names_cards = !result.cards_to_cut.is_empty();
    let labels: Vec<&str> =
        ["remove"].into_iter().chain(names_cards.then_some("card to cut")).chain(["add"]).collect();
    let headings = labels.iter().map(|&label| label.to_owned()).chain([format!("chance of {goal}")]);
    let mut grid = Grid::new(labels.len(), headings.chain(changes));
    let names: Vec<String> = result.groups.iter().map(|group| group.name.clone()).collect();
    let mut values = vec![vec![f64::NAN; names.len()]; names.len()];
    for swap in &result.swaps {
        let changes = swap.improvements.values().map(|&change| points(change));
        let labels =
            [swap.remove.clone()].into_iter().chain(names_cards.then(|| some_of(result.cut(swap), 1)));
        grid.row(labels.chain([swap.add.clone(), exact_share(swap.probability)]).chain(changes));
        let place = |name: &String| names.iter().position(|own| own == name);
        if let (Some(remove), Some(add), Some(change)) =
            (place(&swap.remove), place(&swap.add), swap.improvements.get(goal))
        {
            values[remove][add] = 100.0 * change;
        }
    }
    document.push(grid);
    document.note("Changes are in percentage points from the deck as written.");
    document.push(Plot {
        title: format!("What one swap does to \"{goal}\""),
        x_label: "card added".into(),
        y_label: "card removed".into(),
        figure: Figure::HeatMap {
            x: names.clone(),
            y: names,
            values,
            value_label: "change (percentage points)".into(),
        },
    });
}
