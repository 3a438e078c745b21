//! The best five cards of one hand.

use crate::result::{BestHand, Poker};
use cutcard_report::Records;
use cutcard_report::number::exact_share;

pub(super) fn answer(poker: &Poker, best: &BestHand) -> String {
    let card = |(card, plays_as): (&String, &String)| {
        if card == plays_as { card.clone() } else { format!("{card} (as {plays_as})") }
    };
    let cards: Vec<String> = best.cards.iter().zip(&best.plays_as).map(card).collect();
    let higher: u64 =
        poker.categories.iter().take_while(|row| row.name != best.category).map(|row| row.count).sum();
    format!(
        "The best five of {} are {}: {}. {} of hands are in a higher category.",
        poker.config.hand.iter().flatten().cloned().collect::<Vec<_>>().join(" "),
        cards.join(" "),
        best.name,
        exact_share(higher as f64 / poker.total as f64),
    )
}

pub(super) fn records(best: &BestHand) -> Records {
    let mut records = Records::new(["category", "name", "cards", "plays_as"]);
    records.row(
        [best.category.key().to_owned(), best.name.clone(), best.cards.join(" "), best.plays_as.join(" ")]
            .map(Into::into),
    );
    records
}
