//! The first answer for a bare deck list, and what to ask next.

use super::{conditions, some_of};
use crate::result::{CopiesHeld, Overview, Patterns};
use cutcard_report::number::{exact_share, percent};
use cutcard_report::{Block, Document, Grid};

pub(super) fn answer(result: &Patterns) -> Option<String> {
    let overview = result.overview.as_ref()?;
    let card = example(overview)?;
    let lands = lands(overview)
        .map(|lands| format!("2 to 4 lands is {}, and of ", exact_share(lands.exactly[2..].iter().sum())));
    Some(format!(
        "{}, the chance of {}at least one {} (of {} in the deck) is {}.",
        conditions::deal(&result.config),
        lands.unwrap_or_default(),
        card.names.first()?,
        card.copies,
        exact_share(1.0 - card.exactly[0]),
    ))
}

pub(super) fn add(result: &Patterns, document: &mut Document) {
    let Some(overview) = &result.overview else { return };
    for (heading, rows) in [("group", &overview.roles), ("any one of", &overview.cards)] {
        let mut grid = Grid::new(1, [heading, "copies", "1 or more", "exactly 1", "2", "3", "4"]);
        for row in rows {
            let chances = [1.0 - row.exactly[0]].into_iter().chain(row.exactly[1..].iter().copied());
            grid.row([some_of(&row.names, 2), row.copies.to_string()].into_iter().chain(chances.map(shown)));
        }
        document.blocks.extend((!rows.is_empty()).then(|| grid.into()));
    }
}

pub(super) fn add_next_steps(result: &Patterns, document: &mut Document) {
    let Some(overview) = &result.overview else { return };
    let is_safe = |text: &&String| !text.contains(['\'', '"', '`', '$', '\\', '!']);
    let names = example(overview).into_iter().chain(&overview.cards).flat_map(|row| &row.names);
    let card = names.into_iter().find(is_safe).map_or("NAME", String::as_str);
    let file = overview.file.iter().find(is_safe).map_or("LIST", String::as_str);
    let command =
        |condition: &str| format!("cutcard patterns \"{file}\" --set \"conditions.good={condition}\"");
    let later = match lands(overview) {
        Some(lands) => format!("turn2.'{card}' >= 1 and turn3.{} >= 3", lands.names[0]),
        None => format!("turn2.'{card}' >= 1"),
    };
    document.heading("What to ask next");
    document
        .paragraph("Name the cards that you want, and by which turn. Add --swaps to see which card to cut.");
    document.push(Block::Code(format!("{}\n{}", command(&format!("'{card}' >= 1")), command(&later))));
}

fn lands(overview: &Overview) -> Option<&CopiesHeld> {
    overview
        .roles
        .iter()
        .find(|role| role.names.iter().any(|name| ["land", "lands"].contains(&name.to_lowercase().as_str())))
}

/// The cards with the most copies that games allow of an ordinary card.
fn example(overview: &Overview) -> Option<&CopiesHeld> {
    overview.cards.iter().find(|row| row.copies <= 4).or(overview.cards.last())
}

fn shown(chance: f64) -> String {
    match chance {
        0.0 => String::new(),
        ..0.000_05 => "<0.01%".into(),
        0.999_95..1.0 => ">99.99%".into(),
        _ => percent(chance, 2),
    }
}
