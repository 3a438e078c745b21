//! The exact value of each action on one hand.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Plan;
use super::solve::{describe, only_rules};
use cutcard_game::{Action, Card, Hand, HoleCard, Row, Rules, Shoe};
use cutcard_input::{Error, Result};
use cutcard_solver::{can_finish, can_finish_split, dealer_odds_from, hand_values};
use cutcard_strategy::read_cards;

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
    /// The chance of each way that the dealer ends if the player stands.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub dealer: IndexMap<String, f64>,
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
    let (cards, up) = (read_cards("--cards", &request.cards)?, up_card(&request.up)?);
    let (hand, seen) = (hand_of(&cards)?, read_cards("--seen", &request.seen)?);
    let unseen = unseen(&rules, &[&cards[..], &[up], &seen].concat())?;
    check_enough(&rules, &unseen, hand, up)?;
    let values = hand_values(&rules, &unseen, hand, up).ok_or_else(|| {
        Error::input("every unseen card gives the dealer a natural, so the hand is never played")
            .remedy("list fewer cards in --seen")
    })?;
    let peeked = rules.hole_card == HoleCard::Peek && up.can_make_natural();
    let named = |evs: &[(Action, f64)]| evs.iter().map(|&(action, ev)| (action.to_string(), ev)).collect();
    let names = |cards: &[Card]| cards.iter().map(Card::to_string).collect();
    let ends = ["bust", "17", "18", "19", "20", "21"].into_iter().zip(dealer_odds_from(&rules, &unseen, up));
    let natural = (up.can_make_natural() && !peeked).then_some(("natural", values.natural));
    Ok(HandValues {
        config: HandConfig {
            rules: serde_json::to_value(rules).unwrap_or_default(),
            cards: names(&cards),
            up: up.to_string(),
            seen: names(&seen),
        },
        rules: describe(&rules),
        total: match (hand.is_two_card_21(), hand.is_soft()) {
            (true, _) => "a natural".to_owned(),
            (_, soft) => Row::of_total(hand.total(), soft).to_string(),
        },
        actions: named(&values.evs),
        best: values.best.to_string(),
        before_peek: (peeked && values.surrenders_early).then(|| named(&values.before_peek)),
        peeked,
        dealer: ends.chain(natural).map(|(end, chance)| (end.to_owned(), chance)).collect(),
    })
}

fn up_card(typed: &str) -> Result<Card> {
    match read_cards("--up", typed)?[..] {
        [up] => Ok(up),
        ref cards => Err(Error::input(format!("--up takes one card, not {}", cards.len()))
            .remedy("give the dealer's up card, such as `--up 9`; other cards go in --seen")),
    }
}

fn hand_of(cards: &[Card]) -> Result<Hand> {
    match cards.iter().map(|card| usize::from(card.value())).sum() {
        _ if cards.len() < 2 => {
            Err(Error::input(format!("a hand has at least two cards, and --cards has {}", cards.len()))
                .remedy("give them all, such as `--cards \"A 7\"`"))
        }
        ..=21usize => Ok(Hand::of(cards)),
        total => Err(Error::input(format!(
            "the hand in --cards is bust at {total}, so there is nothing to decide"
        ))
        .remedy("give a hand of 21 or less")),
    }
}

fn unseen(rules: &Rules, dealt: &[Card]) -> Result<Shoe> {
    let full = rules.full_shoe();
    dealt.iter().try_fold(full, |shoe, &card| {
        shoe.without(card).ok_or_else(|| {
            let (named, held) = (dealt.iter().filter(|&&other| other == card).count(), full.count(card));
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
