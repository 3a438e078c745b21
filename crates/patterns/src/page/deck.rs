//! The deck's groups, and how its list was read.

use crate::result::Patterns;
use cutcard_report::number::grouped;
use cutcard_report::{Document, Grid};

pub(super) fn add(result: &Patterns, document: &mut Document) {
    document.heading("Deck");
    let from_list = result.groups.iter().any(|group| !group.cards.is_empty());
    let mut grid = Grid::new(
        if from_list { 2 } else { 1 },
        ["group"].into_iter().chain(from_list.then_some("holds")).chain(["cards"]),
    );
    for group in &result.groups {
        let cards: Vec<String> =
            group.cards.iter().map(|(name, copies)| format!("{copies} × {name}")).collect();
        // One card a row keeps a long list readable.
        let mut rows = cards.into_iter();
        let first = from_list.then(|| rows.next().unwrap_or_default());
        grid.row([group.name.clone()].into_iter().chain(first).chain([grouped(group.size)]));
        rows.for_each(|card| grid.row([String::new(), card, String::new()]));
    }
    document.push(grid);
    let mut notes = result.notes.clone();
    if result.groups.iter().any(|group| group.name.contains('+')) {
        notes.push(role_totals(result));
        notes.push(match result.config.roles.as_str() {
            "separate" => {
                "A card with several roles serves in only one of them (roles = \"separate\").".into()
            }
            _ => "A card with several roles serves in all of them at once (roles = \"shared\").".into(),
        });
    }
    if !notes.is_empty() {
        document.note(notes.join(" "));
    }
}

/// The groups do not overlap, so a role's own row leaves out the cards that it shares.
fn role_totals(result: &Patterns) -> String {
    let totals = result.groups.iter().filter_map(|role| {
        let serving = result.groups.iter().filter(|group| group.name.split('+').any(|own| own == role.name));
        let cards: usize = serving.map(|group| group.size).sum();
        (cards > role.size).then(|| format!("{cards} {}", role.name))
    });
    match totals.collect::<Vec<_>>().join(", ") {
        totals if totals.is_empty() => "Each card is in one row.".into(),
        totals => format!("Each card is in one row; counting the shared ones, there are {totals}."),
    }
}
