//! The cards that `--cards` gives.

use crate::cards::read_cards;
use cutcard_game::{Card, Face, Rules};
use cutcard_input::{Error, Result};
use cutcard_sim::Dealt;

/// Reads cards with or without suits, and refuses more of one than the shoe holds.
pub(super) fn read(text: &str, rules: &Rules) -> Result<Vec<Dealt>> {
    let cards = read_cards("--cards", text)?;
    if cards.is_empty() {
        return Err(Error::input("--cards has no cards").remedy("list them as in \"8 6 8 T 3\""));
    }
    check_against_shoe(&cards, rules).map(|()| cards)
}

fn check_against_shoe(cards: &[Dealt], rules: &Rules) -> Result<()> {
    let full = rules.full_shoe();
    let decks = usize::from(full.count(Card::ACE) / 4);
    let given = |is: &dyn Fn(&Dealt) -> bool| cards.iter().filter(|dealt| is(dealt)).count();
    let values =
        Card::ALL.map(|card| (card.to_string(), given(&|dealt| dealt.card == card), full.count(card).into()));
    let faces = Face::all().map(|face| {
        let held = if rules.faces().any(|other| other == face) { decks } else { 0 };
        (face.to_string(), given(&|dealt| dealt.face == Some(face)), held)
    });
    let too_many =
        |&(_, given, held): &(String, usize, usize)| given > held && (held == 0 || !full.is_infinite());
    values.into_iter().chain(faces).find(too_many).map_or(Ok(()), |(card, given, held)| {
        let remedy = if held == 0 {
            "a Spanish deck has no ten-spots"
        } else {
            "stack fewer, or add decks with `--set rules.decks=8`"
        };
        Err(Error::input(format!("--cards has {given} of {card}, and the shoe holds {held}")).remedy(remedy))
    })
}
