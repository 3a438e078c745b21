//! Mixes of variant rules, against the reference round played over every order of a small shoe, suits included.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::super::best_play::BestPlay;
use super::super::column::Column;
use super::super::*;
use super::{Erratic, assert_close, dealt, play, shipped, shoe_of, usual_chart};
use cutcard_game::{
    Action, Card, Decision, Face, Hand, Next, PlayerHand, Policy, Round, Rules, Seating, Shoe, Stage, Suit,
    Table, Turn,
};
use cutcard_stats::Stream;

/// The mean result, its mean square, and the chances of a win and of a draw.
type Moments = [f64; 4];

/// The cards left, by value and suit. Those whose suits cannot matter are all counted as the first suit.
type Left = [[u8; 4]; 10];

struct EveryOrder<'a> {
    rules: &'a Rules,
    policy: &'a dyn Policy,
    /// The values that are dealt with their suits.
    suited: Shoe,
    known: FxHashMap<(Round<1>, Left), Moments>,
}

impl<'a> EveryOrder<'a> {
    /// Plays on from `dealt`, with the cards of `shoe`, and a deck's worth of each value that is `suited`.
    fn play(rules: &'a Rules, policy: &'a dyn Policy, shoe: &Shoe, suited: &str, dealt: &[Face]) -> Moments {
        let suited = shoe_of(suited);
        let mut left = Card::ALL.map(|card| match suited.count(card) {
            0 => [shoe.count(card) as u8, 0, 0, 0],
            _ => [shoe.count(card) as u8 / 4; 4],
        });
        let mut round = Round::new(Seating::new(rules, 1));
        for face in dealt {
            round.deal(rules, face.card(), Some(face.suit()), &mut |_| {});
            left[face.card().index()]
                [if suited.count(face.card()) > 0 { face.suit() as usize } else { 0 }] -= 1;
        }
        Self { rules, policy, suited, known: FxHashMap::default() }.moments(round, left)
    }

    fn moments(&mut self, round: Round<1>, left: Left) -> Moments {
        if round.next(self.rules) == Next::Done {
            let net = round.outcome(self.rules).net(self.rules.blackjack_pays);
            return [net, net * net, f64::from(net > 0.0), f64::from(net == 0.0)];
        }
        if let Some(&moments) = self.known.get(&(round, left)) {
            return moments;
        }
        let mut sums = Moments::default();
        for (chance, round, left) in self.steps(round, left) {
            sums.iter_mut().zip(self.moments(round, left)).for_each(|(sum, moment)| *sum += chance * moment);
        }
        self.known.insert((round, left), sums);
        sums
    }

    fn steps(&self, round: Round<1>, left: Left) -> Vec<(f64, Round<1>, Left)> {
        let (rules, mut steps) = (self.rules, Vec::new());
        let mut step = |chance: f64, change: &dyn Fn(&mut Round<1>, &mut Left)| {
            if chance > 0.0 {
                let (mut round, mut left) = (round, left);
                change(&mut round, &mut left);
                steps.push((chance, round, left));
            }
        };
        let ask = |Decision { hand, up, choices, .. }| {
            self.policy.chances(&Turn::of(hand, up, choices, &self.suited))
        };
        match round.next(rules) {
            Next::Insurance { .. } => step(1.0, &|round, _| round.insure(rules, false, &mut |_| {})),
            Next::EarlySurrender(turn) => {
                let chance = ask(turn).of(Action::Surrender);
                step(chance, &|round, _| round.surrender_early(rules, true, &mut |_| {}));
                step(1.0 - chance, &|round, _| round.surrender_early(rules, false, &mut |_| {}));
            }
            Next::Action(turn) => {
                ask(turn).iter().for_each(|(action, chance)| {
                    step(chance, &|round, _| round.act(rules, action, &mut |_| {}))
                });
            }
            _ => {
                let cards: u8 = left.as_flattened().iter().sum();
                assert!(cards > 0, "the shoe ran dry");
                for (card, suit) in Card::ALL.into_iter().flat_map(|card| Suit::ALL.map(|suit| (card, suit)))
                {
                    step(f64::from(left[card.index()][suit as usize]) / f64::from(cards), &|round, left| {
                        round.deal(rules, card, (self.suited.count(card) > 0).then_some(suit), &mut |_| {});
                        left[card.index()][suit as usize] -= 1;
                    });
                }
            }
        }
        steps
    }
}

fn check(rules: &Rules, shoe: &Shoe, suited: &str, policy: &dyn Policy) -> Value {
    let [ev, square, win, draw] = EveryOrder::play(rules, policy, shoe, suited, &[]);
    let value = policy_value(rules, shoe, policy);
    assert_close(value.ev, ev, 1e-11, rules.to_string());
    if let Some(solved) = value.outcomes {
        for (found, wanted) in
            [(solved.win, win), (solved.draw, draw), (solved.sd, (square - ev * ev).sqrt())]
        {
            assert_close(found, wanted, 1e-11, rules.to_string());
        }
    }
    value
}

/// A seeded mix of the rules that do not read suits, with `changes` made.
fn mix(seed: u64, changes: &str) -> Rules {
    let either = |key| vec![format!("{key} = true"), format!("{key} = false")];
    let one_of =
        |key, values: &[&str]| values.iter().map(|value| format!("{key} = {value}")).collect::<Vec<_>>();
    let flags = "dealer_hits_soft_17 double_after_split resplit_aces hit_split_aces double_any_cards double_rescue \
        player_21_wins natural_beats_natural dealer_22_pushes free_bets bonus_after_split dealer_natural_is_21 \
        natural_pushes_21 hit_21";
    let mut choices: Vec<Vec<String>> = flags.split(' ').map(either).collect();
    choices.extend([
        one_of("hole_card", &["'peek'", "'peek'", "'none'", "'none-original-bets'"]),
        one_of("surrender", &["'none'", "'late'", "'early'", "'early-not-ace'"]),
        one_of("double", &["'any'", "'any'", "'9-11'"]),
        one_of("charlie", &["5", "'none'"]),
        one_of("blackjack_pays", &["1", "1.5"]),
        one_of("bonuses", &["[]", "[{ ranks = 'A-A-T', pays = 4 }, { total = 21, cards = 4, pays = 1.5 }]"]),
    ]);
    let mut stream = Stream::new(seed, "test", 0);
    loop {
        let lines = choices.iter().map(|lines| lines[stream.below(lines.len() as u64) as usize].as_str());
        let mut table: toml::Table = lines.collect::<Vec<_>>().join("\n").parse().unwrap();
        table.extend(changes.parse::<toml::Table>().unwrap());
        if let Ok(rules) = table.try_into::<Rules>().unwrap().checked() {
            return rules;
        }
    }
}

#[test]
fn outcomes_are_exact_in_any_mix_without_splits() {
    let shoe = shoe_of("AAA 22 4 66 TTTT");
    (0..40).into_par_iter().for_each(|seed| {
        assert!(check(&mix(seed, "max_hands = 1"), &shoe, "", &Erratic).outcomes.is_some());
    });
}

#[test]
fn splits_and_resplits_are_exact_in_any_mix() {
    (0..24).into_par_iter().for_each(|seed| {
        let (hands, shoe) =
            [(2, "AAA 5 TTTTTTTTT"), (3, "AAAA TTTTTTTTTTTTT"), (4, "99999 TTTTTTTTTT")][seed % 3];
        check(&mix(seed as u64, &format!("max_hands = {hands}")), &shoe_of(shoe), "", &Erratic);
    });
}

/// Splits unless the pair starts with a heart, resplits, and hits the hands that are in one suit.
fn by_suits(turn: &Turn<'_>) -> Action {
    let hand = turn.held();
    let splits = turn.pair() == Some(Card::of(7)) && (hand.from_split || hand.suits[0] != Some(Suit::Hearts));
    let hits = turn.can(Action::Hit) && (hand.suit().is_some() || turn.total() < 12);
    [(splits, Action::Split), (hits, Action::Hit)]
        .into_iter()
        .find(|wish| wish.0)
        .map_or(Action::Stand, |wish| wish.1)
}

#[test]
fn suited_bonuses_are_exact_through_resplits() {
    let bonuses = [
        "[{ ranks = '777', suits = 'same', pays = 50 }, { ranks = '777', suits = 'spades', pays = 90 }]",
        "[{ ranks = '777', suits = 'hearts', pays = 70 }, { ranks = '777', pays = 2 }]",
    ];
    (0..4).into_par_iter().for_each(|seed| {
        let rules = format!(
            "decks = 3\nmax_hands = 3\nbonus_after_split = {}\nbonuses = {}",
            seed < 3,
            bonuses[seed % 2]
        );
        check(&mix(seed as u64, &rules), &shoe_of("777777777777 TTT"), "7", &by_suits);
    });
}

#[test]
fn suited_naturals_and_flushes_are_exact() {
    let suits = "decks = 1\nmax_hands = 1\nsuited_blackjack_pays = 3\nbonuses = [{ cards = 3, suits = 'same', pays = 9 }]";
    (0..3).into_par_iter().for_each(|seed| {
        check(&mix(seed, suits), &shoe_of("AAAA TTTTTTTTTTTTTTTT"), "A T", &by_suits);
    });
}

#[test]
fn each_action_on_suited_cards_is_worth_what_playing_it_gives() {
    let (rules, shoe) = (shipped("spanish-21", "decks = 2\nmax_hands = 3"), shoe_of("77777777 TTTTTT"));
    for deal in ["7s Tc 7s", "7s 7s 7h", "7d Kc 7d"] {
        let faces: Vec<Face> = deal.split(' ').map(|face| Face::parse(face).unwrap()).collect();
        let with = |hand: PlayerHand, face: Face| hand.with(&rules, face.card(), Some(face.suit()));
        let (hand, up) =
            ([faces[0], faces[2]].into_iter().fold(PlayerHand::default(), with), faces[1].card());
        let unseen = shoe.without_all(faces.iter().map(|face| face.card())).unwrap();
        let later = BestPlay::of_all(&Column::before(&rules, &unseen, hand.cards, up)).preferences;
        for (first, ev) in
            hand_values_given_suits(&rules, &unseen, hand, up, &faces[1..2]).unwrap().before_peek
        {
            let policy =
                |turn: &Turn<'_>| if turn.stage() == Stage::Opening { first } else { later.decide(turn) };
            assert_close(ev, EveryOrder::play(&rules, &policy, &shoe, "7", &faces)[0], 1e-11, (deal, first));
        }
    }
}

#[test]
fn play_by_hand_is_at_least_as_good_as_the_best_chart_and_both_are_valued_as_played() {
    (100..106).into_par_iter().for_each(|seed| {
        let rules = mix(seed, "decks = 'infinite'\nmax_hands = 3");
        let (by_hand, chart) = (ByHand::of(&rules), best_chart(&rules).under(&rules));
        let by_chart = policy_value(&rules, &rules.full_shoe(), &chart).ev;
        assert!(by_chart <= by_hand.value().ev + 1e-13 && by_hand.value().ev < by_chart + 2e-3, "{rules}");
        for policy in [&*by_hand as &dyn Policy, &chart] {
            check(&rules, &shoe_of("AAA 66 TTTTTTTTTTTT"), "", policy);
        }
    });
}

#[test]
fn every_policy_answers_every_turn_legally() {
    (200..206).into_par_iter().for_each(|seed| {
        let rules = mix(seed, "decks = 1");
        let (chart, by_shoe) = (usual_chart(&rules).under(&rules), ByShoe::new(&rules));
        let table = Table::of(&chart, &rules).unwrap().unwrap();
        for deal in 0..150 {
            let (cards, shoe) = dealt(6 + deal % 20, deal as u64);
            assert_eq!(play(&rules, &shoe, &cards, &table), play(&rules, &shoe, &cards, &chart));
            play(&rules, &shoe, &cards, &by_shoe);
        }
    });
}

#[test]
fn a_table_holds_a_policy_that_goes_by_what_is_legal() {
    let last = |turn: &Turn<'_>| turn.legal().iter().last().unwrap();
    for rules in (300..305).map(|seed| mix(seed, "decks = 'infinite'\nsurrender = 'none'")) {
        let table = Table::of(&last, &rules).unwrap().unwrap();
        assert_eq!(table_value(&rules, &table), policy_value(&rules, &rules.full_shoe(), &last), "{rules}");
    }
}

#[test]
fn a_dealers_22_is_told_from_other_busts_only_where_it_pushes() {
    let (shoe, six) = (shoe_of("66 TT"), Card::of(6));
    let (pushes, usual) = (Rules::with("dealer_22_pushes = true"), Rules::default());
    assert_close(dealer_push_chance(&pushes, &shoe, six), 2.0 / 3.0, 1e-15, "a six and a ten");
    assert_eq!(dealer_push_chance(&usual, &shoe, six), 0.0);
    assert_eq!(dealer_odds_from(&pushes, &shoe, six), dealer_odds_from(&usual, &shoe, six));
    let stand =
        |rules| hand_values(rules, &shoe_of("66 TT"), Hand::of(&[Card::TEN; 2]), six).unwrap().evs[0].1;
    assert_close(stand(&usual) - stand(&pushes), 2.0 / 3.0, 1e-15, "standing on 20");
}
