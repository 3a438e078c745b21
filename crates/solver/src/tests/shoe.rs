//! The policy that knows every card seen.

use super::super::*;
use super::{dealt, play, shoe_of};
use cutcard_game::{Action, Card, Hand, Policy, Rules, Stage, Turn};

#[test]
fn the_hole_card_changes_no_decision() {
    let rules = Rules::with("decks = 1\nsurrender = 'late'");
    let (policy, mut compared) = (ByShoe::new(&rules), 0);
    for seed in 0..400 {
        let (mut cards, shoe) = dealt(20, seed);
        let has_natural = |cards: &[Card]| Hand::of(&[cards[1], cards[3]]).is_two_card_21();
        // The last card is never reached, so it can trade places with the hole card.
        let (before, peeked) = (play(&rules, &shoe, &cards[..19], &policy).0, has_natural(&cards));
        cards.swap(3, 19);
        if !peeked && !has_natural(&cards) {
            assert_eq!(play(&rules, &shoe, &cards[..19], &policy).0, before, "{cards:?}");
            compared += usize::from(cards[3] != cards[19] && !before.is_empty());
        }
    }
    assert!(compared > 250);
}

#[test]
fn it_plays_by_the_cards_that_are_left() {
    let rules = Rules::with("decks = 1");
    let (policy, hand) = (ByShoe::new(&rules), Hand::of(&[Card::TEN, Card::of(6)]));
    let decide = |unseen| {
        let legal = rules.legal(hand, Card::TEN, None, 1);
        policy.decide(&Turn::new(hand, Card::TEN, Stage::Opening, legal, &shoe_of(unseen)))
    };
    assert_eq!(decide("5555 4"), Action::Double);
    assert_eq!(decide("666 TTTT"), Action::Stand);
}

#[test]
fn it_answers_legally_down_to_the_last_card() {
    for rules in ["surrender = 'early'\nresplit_aces = true", "hole_card = 'none'\nhit_split_aces = true"] {
        let rules = Rules::with(&format!("decks = 1\n{rules}"));
        let policy = ByShoe::new(&rules);
        let short_of_money = |turn: &Turn<'_>| {
            let legal = turn.legal().without(Action::Double).without(Action::Split);
            policy.decide(&Turn::new(turn.hand(), turn.up(), turn.stage(), legal, turn.unseen()))
        };
        for seed in 0..600 {
            let (cards, shoe) = dealt(3 + seed as usize % 12, seed);
            play(&rules, &shoe, &cards, &policy);
            let (actions, _) = play(&rules, &shoe, &cards, &short_of_money);
            assert!(!actions.contains(&Action::Double) && !actions.contains(&Action::Split));
        }
    }
}

#[test]
fn a_shoe_that_is_said_to_last_outlasts_the_greediest_play() {
    let (rules, mut lasted) = (Rules::with("decks = 1\nhit_split_aces = true\nresplit_aces = true"), 0);
    let greedy = |turn: &Turn<'_>| if turn.can(Action::Split) { Action::Split } else { Action::Hit };
    for seed in 0..20_000 {
        let (cards, shoe) = dealt(5 + seed as usize % 16, seed);
        let (hand, unseen) =
            (Hand::of(&[cards[0], cards[2]]), shoe.without_all(cards[..3].to_vec()).unwrap());
        if can_finish(&rules, &unseen, hand, cards[1], rules.max_hands) {
            assert!(play(&rules, &shoe, &cards, &greedy).1.is_some(), "{cards:?}");
            lasted += 1;
        }
    }
    assert!(lasted > 10_000);
}
