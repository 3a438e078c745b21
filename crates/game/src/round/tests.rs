//! Stacked rounds whose results were worked out from the rules' descriptions.

use std::collections::HashSet;

use super::*;
use crate::Face;

/// Deals `cards`, which may have suits, and makes the decisions in `actions`. Both must be used up.
fn played(rules: &Rules, cards: &str, actions: &str) -> Round {
    let (mut cards, mut actions) = (cards.split(' '), actions.chars());
    let (mut round, watch) = (Round::new(Seating::new(rules, 1)), &mut |_| {});
    loop {
        match round.next(rules) {
            Next::Card => {
                let text = cards.next().expect("a card");
                let face = Face::parse(text);
                let card = face.map(Face::card).or(Card::parse(text)).unwrap();
                round.deal(rules, card, face.map(Face::suit), watch);
            }
            Next::Insurance { .. } => round.insure(rules, false, watch),
            Next::EarlySurrender(_) => round.surrender_early(rules, false, watch),
            Next::Action(_) => {
                let letter = actions.next().expect("an action");
                round.act(
                    rules,
                    Action::ALL.into_iter().find(|action| action.letter() == letter).unwrap(),
                    watch,
                );
            }
            Next::Done => break,
        }
    }
    assert_eq!((cards.next(), actions.next()), (None, None));
    round
}

#[test]
fn variants_pay_as_described() {
    let sevens = "bonuses = [{ ranks = '777', pays = '3:2' }, { ranks = '777', suits = 'spades', pays = 3 }]";
    for (rules, cards, actions, net) in [
        ("charlie = 5", "2 T 2 T 2 3 4", "HHH", 1.0),
        ("charlie = 5\ndouble_any_cards = true", "2 T 2 T 2 3 4", "HHD", 2.0),
        ("double_rescue = true", "6 T 5 T 2", "DR", -1.0),
        ("double_rescue = true", "6 T 5 T 2", "DS", -2.0),
        ("player_21_wins = true", "6 T 5 6 T", "D", 2.0),
        ("player_21_wins = true", "A T T A", "", 0.0),
        ("natural_beats_natural = true", "A T T A", "", 1.5),
        ("dealer_22_pushes = true", "T 6 9 6 T", "S", 0.0),
        ("dealer_22_pushes = true", "T 7 9 6 T", "S", 1.0),
        ("free_bets = true", "6 T 5 T 2", "D", -1.0),
        ("free_bets = true", "8 T 8 T T 3 T", "PSD", 1.0),
        ("free_bets = true", "8 T 8 T T 4 2", "PSD", -2.0),
        ("free_bets = true", "T T T T 5 5", "PSS", -2.0),
        ("suited_blackjack_pays = '2:1'", "Ah 5c Kh 5d", "", 2.0),
        ("suited_blackjack_pays = '2:1'", "Ah 5c Kd 5d", "", 1.5),
        (sevens, "7s Tc 7s Tc 7s", "H", 3.0),
        (sevens, "7s Tc 7h Tc 7s", "H", 1.5),
        (sevens, "7h Tc 7s Tc Tc 7s 7s", "PSH", 2.0),
        (&format!("{sevens}\nbonus_after_split = false"), "7h Tc 7s Tc Tc 7s 7s", "PSH", 0.0),
        ("hole_card = 'none'\ndealer_natural_is_21 = true", "5 T 6 T A", "H", 0.0),
        ("hole_card = 'none'\nnatural_pushes_21 = true", "A 5 T 6 T", "", 0.0),
        ("hit_21 = true", "A T T 9 5", "HS", -1.0),
    ] {
        let rules = Rules::with(rules);
        assert_eq!(played(&rules, cards, actions).outcome(&rules).net(rules.blackjack_pays), net, "{cards}");
    }
}

#[test]
fn a_paused_round_can_be_copied_and_goes_on_apart_from_its_copy() {
    let (rules, watch) = (&Rules::default(), &mut |_| {});
    let mut round = Round::<1>::new(Seating::new(rules, 1));
    Card::parse_all("T T 9 8").unwrap().into_iter().for_each(|card| round.deal(rules, card, None, watch));
    let mut copy = round;
    assert_eq!(HashSet::from([round, copy]).len(), 1);
    round.act(rules, Action::Stand, watch);
    copy.act(rules, Action::Hit, watch);
    assert_eq!((round.next(rules), copy.next(rules)), (Next::Done, Next::Card));
    assert_eq!(round.outcome(rules), Outcome::of_halves(2));
}
