mod brute_force;
mod charts;
mod reference;
mod shoe;

use cutcard_game::{Action, Card, Chart, Halt, Players, Policy, Rules, Seat, Shoe, Stack, Turn, play_round};
use cutcard_input::Shelf;
use cutcard_stats::Stream;

/// The usual chart for these rules' soft 17.
fn usual_chart(rules: &Rules) -> Chart {
    let name = if rules.dealer_hits_soft_17 { "chart-h17" } else { "chart-s17" };
    cutcard_charts::read(&Shelf("strategies").get(name).unwrap()).unwrap().chart
}

/// A shoe of these cards, typed as users type them.
fn shoe_of(cards: &str) -> Shoe {
    let cards = Card::parse_all("shoe", cards).unwrap();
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

/// Seats a policy for the reference round, and notes what it does.
struct Seated<'a>(&'a dyn Policy, Vec<Action>);

impl Players for Seated<'_> {
    fn decide(&mut self, _: usize, turn: &Turn<'_>) -> Result<Action, Halt> {
        let action = self.0.decide(turn);
        self.1.push(action);
        Ok(action)
    }
}

/// The decisions in a round dealt from the top of `cards`, and its result unless the cards run out.
fn play(rules: &Rules, shoe: &Shoe, cards: &[Card], policy: &dyn Policy) -> (Vec<Action>, Option<f64>) {
    let (mut seats, mut seated) = ([Seat::default()], Seated(policy, Vec::new()));
    match play_round(rules, &mut Stack::new(cards, *shoe), &mut seated, &mut seats) {
        Ok(()) => (seated.1, Some(seats[0].outcome.net(rules.blackjack_pays))),
        Err(Halt::OutOfCards) => (seated.1, None),
        Err(Halt::Refused(error)) => panic!("{error}"),
    }
}

#[track_caller]
fn assert_close(found: f64, wanted: f64, tolerance: f64, case: impl std::fmt::Debug) {
    assert!((found - wanted).abs() <= tolerance, "found {found}, wanted {wanted}: {case:?}");
}
