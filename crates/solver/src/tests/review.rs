//! A policy's turns, and what they cost.

use super::super::*;
use super::{Erratic, assert_close, shipped};
use cutcard_game::{Action, Card, Hand, Rules, Stage, Turn};

#[test]
fn costs_add_up_to_the_regret_where_nothing_is_split() {
    for (config, changes) in [("gymnasium-natural", ""), ("spanish-21", "max_hands = 1\nsurrender = 'early'")]
    {
        let rules = shipped(config, changes);
        let Review { value, best_ev, turns } = review(&rules, &Erratic).unwrap();
        assert_eq!(
            (value, best_ev),
            (policy_value(&rules, &rules.full_shoe(), &Erratic), ByHand::of(&rules).value().ev)
        );
        assert_close(turns.iter().map(|turn| turn.cost).sum(), best_ev - value.ev, 1e-12, config);
    }
}

#[test]
fn a_turn_has_its_frequency_and_the_values_of_its_hand() {
    let rules = Rules::with("decks = 'infinite'");
    let always_splits = |turn: &Turn<'_>| if turn.can(Action::Split) { Action::Split } else { Action::Stand };
    let turns = review(&rules, &always_splits).unwrap().turns;
    let (nines, up) = (Hand::of(&[Card::of(9); 2]), Card::TEN);
    let of_nines = || turns.iter().filter(|turn| turn.hand.cards == nines && turn.up == up);
    let first = of_nines().find(|turn| turn.hand.stage() == Stage::Opening).unwrap();
    assert_close(first.frequency, 4.0 * 12.0 / 13f64.powi(4), 1e-15, "dealt, and no natural");
    let evs: Vec<_> = first.actions.iter().map(|action| (action.action, action.ev)).collect();
    assert_eq!(evs, hand_values(&rules, &rules.full_shoe(), nines, up).unwrap().evs);
    assert!(of_nines().any(|turn| turn.hand.from_split && turn.best == Action::Stand && turn.cost > 0.0));
}

#[test]
fn a_policy_that_breaks_the_rules_or_reads_the_shoe_is_refused() {
    let rules = shipped("gymnasium", "");
    assert!(matches!(review(&rules, &|_: &Turn<'_>| Action::Double), Err(Unsolvable::Forbidden(_))));
    let counts = |turn: &Turn<'_>| if turn.unseen().cards() > 9 { Action::Stand } else { Action::Hit };
    assert_eq!(review(&rules, &counts).err(), Some(Unsolvable::ReadsOtherCards));
}
