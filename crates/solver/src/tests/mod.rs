mod brute_force;
mod charts;
mod reference;
mod shoe;

use cutcard_game::{Action, Card, Chart, Decision, Event, Next, Policy, Round, Rules, Seating, Shoe, Turn};
use cutcard_input::Shelf;
use cutcard_stats::Stream;

/// The usual chart for these rules' soft 17.
fn usual_chart(rules: &Rules) -> Chart {
    let name = if rules.dealer_hits_soft_17 { "chart-h17" } else { "chart-s17" };
    cutcard_charts::read(&Shelf("strategies").get(name).unwrap()).unwrap().chart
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
