//! Against the reference round, played over every order of a small shoe.

use super::super::best_play::BestPlay;
use super::super::column::Column;
use super::super::*;
use super::{assert_close, dealt, play, shoe_of, usual_chart};
use cutcard_game::{Action, Card, Hand, HoleCard, Policy, Rules, Shoe, Stage, Table, Turn};

const TOLERANCE: f64 = 1e-11;

/// The rules that the reference figures lack, alone and together.
const RULES: [&str; 10] = [
    "",
    "hole_card = 'none'",
    "hole_card = 'none'\nsurrender = 'late'\nresplit_aces = true\nmax_hands = 3",
    "hole_card = 'none'\nsurrender = 'early'\ndouble_after_split = false\nmax_hands = 2",
    "hole_card = 'none-original-bets'\nsurrender = 'late'\nresplit_aces = true",
    "hole_card = 'none-original-bets'\nsurrender = 'early-not-ace'\nhit_split_aces = true",
    "surrender = 'early'\nhit_split_aces = true\nresplit_aces = true\nblackjack_pays = '6:5'",
    "surrender = 'early-not-ace'\nresplit_aces = true\ndealer_hits_soft_17 = true",
    "surrender = 'late'\nhit_split_aces = true\ndouble = '10-11'\nmax_hands = 3",
    "hit_split_aces = true\nresplit_aces = true\ndouble_after_split = false\nmax_hands = 2",
];

/// Tells `result` of every round that begins with `cards`, with its chance. `left` lacks those cards.
fn every_round(
    (rules, shoe, policy): (&Rules, &Shoe, &dyn Policy),
    (cards, left, chance): (&mut Vec<Card>, Shoe, f64),
    result: &mut dyn FnMut(&[Card], f64, f64),
) {
    if let (_, Some(net)) = play(rules, shoe, cards, policy) {
        return result(cards, net, chance);
    }
    assert!(left.cards() > 0, "the shoe ran dry after {cards:?}");
    for card in Card::ALL.into_iter().filter(|&card| left.count(card) > 0) {
        cards.push(card);
        let rest = (&mut *cards, left.without(card).unwrap(), chance * left.chance(card));
        every_round((rules, shoe, policy), rest, result);
        cards.pop();
    }
}

fn check(rules: &Rules, shoe: &Shoe, policy: &impl Policy) -> Value {
    let [mut ev, mut square, mut win, mut draw] = [0.0; 4];
    every_round((rules, shoe, policy), (&mut Vec::new(), *shoe, 1.0), &mut |_, net, chance| {
        (ev, square) = (ev + chance * net, square + chance * net * net);
        win += if net > 0.0 { chance } else { 0.0 };
        draw += if net == 0.0 { chance } else { 0.0 };
    });
    let value = policy_value(rules, shoe, policy);
    assert_close(value.ev, ev, TOLERANCE, (rules, shoe));
    if let Some(own) = value.outcomes {
        let sd = (square - ev * ev).sqrt();
        for (found, wanted) in [(own.win, win), (own.draw, draw), (own.loss, 1.0 - win - draw), (own.sd, sd)]
        {
            assert_close(found, wanted, TOLERANCE, (rules, shoe));
        }
    }
    value
}

/// Takes every kind of action somewhere, well or badly. `resplits` says whether it splits a pair again.
fn busy(splits: bool, resplits: bool) -> impl Policy {
    move |turn: &Turn<'_>| {
        let wishes = [
            (Action::Split, splits && (resplits || turn.stage() == Stage::Opening)),
            (Action::Surrender, turn.total() == 16 || turn.total() == 19),
            (Action::Double, turn.total() == 17 || turn.total() == 12),
            (Action::Hit, turn.total() < 17),
        ];
        wishes
            .into_iter()
            .find(|&(action, wished)| wished && turn.can(action))
            .map_or(Action::Stand, |wish| wish.0)
    }
}

#[test]
fn splits_and_resplits_are_exact_under_every_rule() {
    let shoe = shoe_of("AAAAA 888888 TTTTTTTTTTTTT");
    for rules in RULES.map(Rules::with) {
        assert_eq!(check(&rules, &shoe, &busy(true, true)).outcomes, None);
        check(&rules, &shoe, &busy(true, false));
    }
}

#[test]
fn outcomes_are_exact_where_nothing_is_split() {
    let shoe = shoe_of("AA 2 3 5 66 7 9 TTTT");
    for rules in RULES.map(Rules::with) {
        assert!(check(&rules, &shoe, &busy(false, false)).outcomes.is_some());
    }
}

#[test]
fn tables_and_play_by_hand_are_valued_as_they_are_played() {
    let shoe = shoe_of("AAAA 666 999 TTTTTTTTTT");
    for rules in RULES.map(Rules::with) {
        check(&rules, &shoe, &Table::from_chart(&usual_chart(&rules), &rules));
        check(&rules, &shoe, &*ByHand::of(&rules));
    }
}

#[test]
fn play_by_hand_is_the_play_that_was_valued() {
    for (rules, decks) in RULES.into_iter().zip(["1", "2", "'infinite'"].into_iter().cycle()) {
        let rules = Rules::with(&format!("decks = {decks}\n{rules}"));
        let policy = ByHand::of(&rules);
        assert_close(policy_value(&rules, &rules.full_shoe(), &*policy).ev, policy.value().ev, 1e-15, rules);
        if let Some(table) = Table::of(&*policy, &rules).unwrap() {
            assert_close(table_value(&rules, &table).ev, policy.value().ev, 1e-15, rules);
        }
    }
}

#[test]
fn an_infinite_shoe_is_exact() {
    let rules = Rules::with("decks = 'infinite'\nmax_hands = 3\nresplit_aces = true\nhole_card = 'none'");
    let splits_aces_against_nine = |turn: &Turn<'_>| match (turn.pair(), turn.up().value()) {
        (Some(Card::ACE), 9) => Action::Split,
        (_, 10) if turn.total() == 11 && turn.can(Action::Double) => Action::Double,
        _ => Action::Stand,
    };
    let (shoe, mut ev) = (rules.full_shoe(), 0.0);
    for (hand, up) in [("A A", "9"), ("5 6", "T")] {
        let mut cards = Card::parse_all(&hand.replace(' ', up)).unwrap();
        let orders = if cards[0] == cards[2] { 1.0 } else { 2.0 };
        let chance = orders * cards.iter().map(|&card| shoe.chance(card)).product::<f64>();
        let stands = |_: &Turn<'_>| Action::Stand;
        for (policy, sign) in [(&splits_aces_against_nine as &dyn Policy, 1.0), (&stands, -1.0)] {
            // Four pairs of cards make a hard 11, and an infinite shoe plays them all alike.
            let sign = if up == "T" { 4.0 * sign } else { sign };
            every_round((&rules, &shoe, policy), (&mut cards, shoe, chance), &mut |_, net, chance| {
                ev += sign * chance * net;
            });
        }
    }
    let standing = policy_value(&rules, &shoe, &|_: &Turn<'_>| Action::Stand).ev;
    assert_close(policy_value(&rules, &shoe, &splits_aces_against_nine).ev - standing, ev, TOLERANCE, "gain");
}

/// Checks every action on the first three `cards` of a round, against playing it out.
fn check_actions(rules: &Rules, mut cards: Vec<Card>, unseen: Shoe) {
    let (hand, up) = (Hand::of(&[cards[0], cards[2]]), cards[1]);
    let values = hand_values(rules, &unseen, hand, up).unwrap();
    let later = BestPlay::of_all(&Column::before(rules, &unseen, hand, up)).preferences;
    for (&(first, ev), &(_, before_peek)) in values.evs.iter().zip(&values.before_peek) {
        let policy =
            |turn: &Turn<'_>| if turn.stage() == Stage::Opening { first } else { later.decide(turn) };
        let [mut all, mut peeked, mut clear] = [0.0; 3];
        every_round(
            (rules, &rules.full_shoe(), &policy),
            (&mut cards, unseen, 1.0),
            &mut |cards, net, chance| {
                all += chance * net;
                if rules.hole_card != HoleCard::Peek || !Hand::of(&[up, cards[3]]).is_two_card_21() {
                    (peeked, clear) = (peeked + chance * net, clear + chance);
                }
            },
        );
        assert_close(before_peek, all, TOLERANCE, (rules, &cards, unseen, first));
        assert_close(ev, peeked / clear, TOLERANCE, (rules, &cards, unseen, first));
    }
}

#[test]
fn each_action_on_a_hand_is_worth_what_playing_it_gives() {
    let shoe = shoe_of("AAA 55 7 8888 TTTTTTTTTTTT");
    for rules in RULES.map(Rules::with) {
        for cards in ["8T8", "AAA", "7A8", "ATT"].map(|deal| Card::parse_all(deal).unwrap()) {
            check_actions(&rules, cards.clone(), shoe.without_all(cards).unwrap());
        }
    }
}

#[test]
fn a_split_is_exact_in_the_lowest_shoes_that_last_it() {
    let mut searched = 0;
    for seed in 0..300 {
        let rules = Rules::with(RULES[seed % RULES.len()]);
        let (cards, _) = dealt(7 + seed % 3, seed as u64);
        let (card, up, pair) = (cards[0], cards[1], Hand::of(&[cards[0]; 2]));
        let unseen =
            shoe_of(&format!("{card}{}", cards[2..].iter().map(Card::to_string).collect::<String>()));
        if can_finish(&rules, &unseen, pair, up, 1) && can_finish_split(&rules, &unseen, card, up) {
            searched += usize::from(!can_finish(&rules, &unseen, pair, up, rules.max_hands));
            check_actions(&rules, vec![card, up, card], unseen);
        }
    }
    assert!(searched > 30, "{searched}");
}
