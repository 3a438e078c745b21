mod brute_force;
mod charts;
mod reference;
mod review;
mod shoe;
mod variants;

use cutcard_game::{
    Action, Card, Chances, Chart, Decision, Event, Money, Next, Policy, Round, Rules, Seating, Shoe, Turn,
};
use cutcard_input::ShippedFolder;
use cutcard_stats::Stream;

/// The usual chart for these rules' soft 17.
fn usual_chart(rules: &Rules) -> Chart {
    let name = if rules.dealer_hits_soft_17 { "chart-h17" } else { "chart-s17" };
    cutcard_charts::read(&ShippedFolder("strategies").get(name).unwrap()).unwrap().chart
}

/// The rules of a shipped config, or the usual ones if `name` is empty, with `changes` written as TOML lines.
fn shipped(name: &str, changes: &str) -> Rules {
    let mut rules = toml::Table::new();
    if !name.is_empty() {
        let text =
            std::fs::read_to_string(format!("{}/../../configs/{name}.toml", env!("CARGO_MANIFEST_DIR")));
        rules = text.unwrap().parse::<toml::Table>().unwrap()["rules"].as_table().unwrap().clone();
    }
    rules.extend(changes.parse::<toml::Table>().unwrap());
    rules.try_into::<Rules>().unwrap().checked().unwrap()
}

/// A policy that takes every legal action with some chance, which depends on all that it knows but suits.
struct Erratic;

impl Policy for Erratic {
    fn decide(&self, _: &Turn<'_>) -> Action {
        Action::Stand
    }

    fn chances(&self, turn: &Turn<'_>) -> Chances {
        let hand = turn.held();
        let salt =
            hand.cards.key() % 7 + 2 * u64::from(hand.bet == Money::Free) + u64::from(turn.up().value());
        let weight = |action: Action| (1 + (salt + 3 * action as u64) % 5) as f64;
        let sum: f64 = turn.legal().iter().map(weight).sum();
        Chances::new(turn.legal().iter().map(|action| (action, weight(action) / sum))).unwrap()
    }
}

/// A shoe of these cards, typed as users type them.
fn shoe_of(cards: &str) -> Shoe {
    let cards = Card::parse_all(cards).unwrap();
    Shoe::from_counts(Card::ALL.map(|value| cards.iter().filter(|&&card| card == value).count() as u16))
}

/// So many cards of one deck, in a seeded order, and the shoe that they make.
fn dealt(cards: usize, seed: u64) -> (Vec<Card>, Shoe) {
    let deck = Shoe::of_decks(1);
    let mut all: Vec<Card> =
        Card::ALL.into_iter().flat_map(|card| vec![card; deck.count(card).into()]).collect();
    Stream::new(seed, "test", 0).deal(&mut all, cards);
    let shoe = deck.without_all(all.split_off(cards)).unwrap();
    (all, shoe)
}

/// The decisions in a round dealt from the top of `cards`, and its result unless the cards run out.
fn play(rules: &Rules, shoe: &Shoe, cards: &[Card], policy: &dyn Policy) -> (Vec<Action>, Option<f64>) {
    let (mut round, mut cards) = (Round::<1>::new(Seating::new(rules, 1)), cards.iter());
    let (mut unseen, mut actions) = (*shoe, Vec::new());
    loop {
        let seen = unseen;
        let mut decide = |Decision { hand, up, choices, .. }| {
            let turn = Turn::of(hand, up, choices, &seen);
            *actions.push_mut(turn.check(policy.decide(&turn)).unwrap())
        };
        let watch = &mut |event| {
            if let Event::Dealt { card, .. } | Event::Shown { card, .. } = event {
                unseen.remove(card);
            }
        };
        match round.next(rules) {
            Next::Card => match cards.next() {
                Some(&card) => round.deal(rules, card, None, watch),
                None => return (actions, None),
            },
            Next::Insurance { .. } => round.insure(rules, false, watch),
            Next::EarlySurrender(turn) => {
                round.surrender_early(rules, decide(turn) == Action::Surrender, watch)
            }
            Next::Action(turn) => round.act(rules, decide(turn), watch),
            Next::Done => return (actions, Some(round.outcome(rules).net(rules.blackjack_pays))),
        }
    }
}

#[track_caller]
fn assert_close(found: f64, wanted: f64, tolerance: f64, case: impl std::fmt::Debug) {
    assert!((found - wanted).abs() <= tolerance, "found {found}, wanted {wanted}: {case:?}");
}
