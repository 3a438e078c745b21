//! The exact value of each action on one hand.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Plan;
use super::solve::{describe, only_rules};
use crate::cards::read_cards;
use cutcard_game::{Action, Card, Decks, Face, Hand, HoleCard, PlayerHand, Row, Rules, Shoe, Suit};
use cutcard_input::{Error, Result};
use cutcard_sim::Dealt;
use cutcard_solver::{
    can_finish, can_finish_split, dealer_odds_from, dealer_push_chance, hand_values_given_suits,
};

/// Cards as they were typed.
#[derive(Clone, Debug)]
pub struct Request {
    pub cards: String,
    pub up: String,
    pub seen: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HandValues {
    pub config: HandConfig,
    /// The rules, in words.
    pub rules: String,
    /// The hand's total, such as `soft 18`.
    pub total: String,
    /// The EV of each legal action; after a peek, given no natural.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub actions: IndexMap<String, f64>,
    pub best: String,
    /// Where an early surrender must be weighed before the peek: the EVs then, with what a natural takes.
    #[schemars(with = "Option<std::collections::BTreeMap<String, f64>>")]
    pub before_peek: Option<IndexMap<String, f64>>,
    /// Whether the dealer has looked for a natural and found none.
    pub peeked: bool,
    /// The chance of each way that the dealer ends if the player stands. A 22 that pushes is apart from the busts.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub dealer: IndexMap<String, f64>,
    /// The actions whose bet the house puts up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub free: Vec<String>,
    /// Where a double can be rescued: the cards after which it is best given up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rescue_after: Option<Vec<String>>,
    /// Whether the hand has won already, whatever the dealer draws.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wins_at_once: bool,
    /// Whether the hand's suits could matter but were not given, so that they were taken to be mixed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suits_assumed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HandConfig {
    pub rules: Json,
    pub cards: Vec<String>,
    pub up: String,
    pub seen: Vec<String>,
}

pub fn run(plan: &Plan, request: &Request) -> Result<HandValues> {
    let rules = only_rules(plan, "hand")?;
    let (cards, up_card) = (read_cards("--cards", &request.cards)?, up_card(&request.up)?);
    let (up, hand, seen) = (up_card.card, hand_of(&rules, &cards)?, read_cards("--seen", &request.seen)?);
    let others = [&[up_card], &seen[..]].concat();
    let unseen = unseen(&rules, &[&cards[..], &others].concat())?;
    check_enough(&rules, &unseen, hand.cards, up)?;
    let faces: Vec<Face> = others.iter().filter_map(|dealt| dealt.face).collect();
    let values = hand_values_given_suits(&rules, &unseen, hand, up, &faces).ok_or_else(|| {
        Error::input("every unseen card gives the dealer a natural, so the hand is never played")
            .remedy("list fewer cards in --seen")
    })?;
    let peeked = rules.hole_card == HoleCard::Peek && up.can_make_natural();
    let named = |evs: &[(Action, f64)]| evs.iter().map(|&(action, ev)| (action.to_string(), ev)).collect();
    let name = |dealt: &Dealt| dealt.face.map_or_else(|| dealt.card.to_string(), |face| face.to_string());
    let names = |cards: &[Dealt]| cards.iter().map(name).collect();
    let legal = || values.evs.iter().map(|&(action, _)| action);
    let pays_to_double =
        legal().any(|action| action == Action::Double) && !rules.is_free(&hand, Action::Double);
    let natural = (up.can_make_natural() && !peeked).then_some(("natural", values.natural));
    Ok(HandValues {
        config: HandConfig {
            rules: serde_json::to_value(rules).map_err(Error::serialising)?,
            cards: names(&cards),
            up: name(&up_card),
            seen: names(&seen),
        },
        rules: describe(&rules),
        total: match (hand.is_natural(), hand.cards.is_soft()) {
            (true, _) => "a natural".to_owned(),
            (_, soft) => Row::of_total(hand.cards.total(), soft).to_string(),
        },
        actions: named(&values.evs),
        best: values.best.to_string(),
        before_peek: (peeked && values.surrenders_early).then(|| named(&values.before_peek)),
        peeked,
        dealer: dealer_ends(&rules, &unseen, up)
            .chain(natural)
            .map(|(end, chance)| (end.to_owned(), chance))
            .collect(),
        free: legal()
            .filter(|&action| rules.is_free(&hand, action))
            .map(|action| action.to_string())
            .collect(),
        rescue_after: (rules.double_rescue && pays_to_double)
            .then(|| values.rescued_after.iter().map(Card::to_string).collect()),
        wins_at_once: rules.won_at_once(&hand).is_some(),
        suits_assumed: suits_are_missing(&rules, &cards),
    })
}

fn dealer_ends(rules: &Rules, unseen: &Shoe, up: Card) -> impl Iterator<Item = (&'static str, f64)> {
    let (mut odds, pushes) = (dealer_odds_from(rules, unseen, up), dealer_push_chance(rules, unseen, up));
    odds[0] = (odds[0] - pushes).max(0.0);
    ["bust", "17", "18", "19", "20", "21"]
        .into_iter()
        .zip(odds)
        .chain(rules.dealer_22_pushes.then_some(("22", pushes)))
}

/// Whether the cards that have no suit could have one that changes what the hand is worth.
fn suits_are_missing(rules: &Rules, cards: &[Dealt]) -> bool {
    let given = held(rules, cards, None);
    Suit::ALL.into_iter().any(|suit| held(rules, cards, Some(suit)) != given)
}

/// The hand of these cards, where those that have no suit are given `missing`.
fn held(rules: &Rules, cards: &[Dealt], missing: Option<Suit>) -> PlayerHand {
    let with = |hand: PlayerHand, dealt: &Dealt| {
        hand.with(rules, dealt.card, dealt.face.map(Face::suit).or(missing))
    };
    cards.iter().fold(PlayerHand::default(), with)
}

fn up_card(typed: &str) -> Result<Dealt> {
    match read_cards("--up", typed)?[..] {
        [up] => Ok(up),
        ref cards => Err(Error::input(format!("--up takes one card, not {}", cards.len()))
            .remedy("give the dealer's up card, such as `--up 9`; other cards go in --seen")),
    }
}

fn hand_of(rules: &Rules, cards: &[Dealt]) -> Result<PlayerHand> {
    match cards.iter().map(|dealt| usize::from(dealt.card.value())).sum() {
        _ if cards.len() < 2 => {
            Err(Error::input(format!("a hand has at least two cards, and --cards has {}", cards.len()))
                .remedy("give them all, such as `--cards \"A 7\"`"))
        }
        ..=21usize => Ok(held(rules, cards, None)),
        total => Err(Error::input(format!(
            "the hand in --cards is bust at {total}, so there is nothing to decide"
        ))
        .remedy("give a hand of 21 or less")),
    }
}

fn unseen(rules: &Rules, dealt: &[Dealt]) -> Result<Shoe> {
    check_faces(rules, dealt)?;
    let full = rules.full_shoe();
    dealt.iter().try_fold(full, |shoe, &Dealt { card, .. }| {
        shoe.without(card).ok_or_else(|| {
            let (named, held) = (dealt.iter().filter(|other| other.card == card).count(), full.count(card));
            let kind = match card {
                Card::ACE => "aces".to_owned(),
                Card::TEN => "ten-value cards".to_owned(),
                _ => format!("cards of value {card}"),
            };
            Error::input(format!(
                "--cards, --up and --seen name {named} {kind}, but the shoe holds only {held}"
            ))
            .remedy("check the cards, or add decks with --set rules.decks=N")
        })
    })
}

fn check_faces(rules: &Rules, dealt: &[Dealt]) -> Result<()> {
    for face in dealt.iter().filter_map(|dealt| dealt.face) {
        if rules.faces().all(|held| held != face) {
            let error = Error::input(format!("a Spanish deck has no ten-spots, so it has no {face}"));
            return Err(error.remedy("give a J, Q or K, or leave the suit out"));
        }
        let named = dealt.iter().filter(|other| other.face == Some(face)).count();
        if let Decks::Finite(decks) = rules.decks
            && named > decks.into()
        {
            let cause =
                format!("--cards, --up and --seen name {named} of {face}, but the shoe holds only {decks}");
            return Err(Error::input(cause).remedy("check the cards, or add decks with --set rules.decks=N"));
        }
    }
    Ok(())
}

fn check_enough(rules: &Rules, unseen: &Shoe, hand: Hand, up: Card) -> Result<()> {
    let too_few = |what| {
        Error::input(format!(
            "too few cards are unseen ({}) to be sure of finishing {what}, so no value is exact",
            unseen.cards()
        ))
    };
    if !can_finish(rules, unseen, hand, up, 1) {
        return Err(too_few("the round").remedy("list fewer cards in --seen"));
    }
    if hand.pair().is_some_and(|card| rules.max_hands > 1 && !can_finish_split(rules, unseen, card, up)) {
        return Err(
            too_few("a split").remedy("list fewer cards in --seen, or lower rules.max_hands with --set")
        );
    }
    Ok(())
}
