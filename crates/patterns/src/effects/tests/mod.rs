//! Whole requests with effects, turns, names and mulligans, against every order of small decks.

mod every_order;

use proptest::prelude::*;

use crate::answer::tests::{answer, assert_sample_agrees, chances};
use every_order::{Cards, Chances, Effect, Rules, Test, after_seeing, best_taken, orders};

/// `x` and `y` may have effects, and `b` has cards of two names.
const GROUPS: [&str; 7] = ["a", "x", "y", "a+x", "b+m", "b+n", "other"];
const A: &[usize] = &[0, 3];
const X: &[usize] = &[1, 3];
const Y: &[usize] = &[2];
const B: &[usize] = &[4, 5];

fn held(hands: &[Cards], stage: usize, role: &[usize]) -> usize {
    hands[stage.min(hands.len() - 1)].iter().filter(|card| role.contains(card)).count()
}

const END: usize = usize::MAX;

/// Those from `FIRST_WITH_TURNS` on need two turns.
const CONDITIONS: [(&str, Test); 11] = [
    ("a >= 1 and b >= 1", |hands| held(hands, END, A) >= 1 && held(hands, END, B) >= 1),
    ("b >= 2", |hands| held(hands, END, B) >= 2),
    ("distinct(b) >= 2", |hands| held(hands, END, &[4]) >= 1 && held(hands, END, &[5]) >= 1),
    ("b >= 1 and other == 0", |hands| held(hands, END, B) >= 1 && held(hands, END, &[6]) == 0),
    ("b > other", |hands| held(hands, END, B) > held(hands, END, &[6])),
    ("(m, y) == (1, 1)", |hands| held(hands, END, &[4]) == 1 && held(hands, END, Y) == 1),
    ("opening.a >= 1 or n + other >= 3", |hands| held(hands, 0, A) >= 1 || held(hands, END, &[5, 6]) >= 3),
    ("turn1.m >= 1 and turn2.b + other >= 3", |hands| {
        held(hands, 1, &[4]) >= 1 && held(hands, 2, B) + held(hands, END, &[6]) >= 3
    }),
    ("turn1.a >= 1 and turn2.b >= 1", |hands| held(hands, 1, A) >= 1 && held(hands, 2, B) >= 1),
    ("turn1.x >= 1 and turn2.x == 0", |hands| held(hands, 1, X) >= 1 && held(hands, 2, X) == 0),
    ("turn2.distinct(b) > turn1.b", |hands| {
        held(hands, 2, &[4]).min(1) + held(hands, 2, &[5]).min(1) > held(hands, 1, B)
    }),
];
const FIRST_WITH_TURNS: usize = 7;

#[derive(Clone, Debug)]
struct Case {
    deck: Cards,
    hand: usize,
    /// The lines of the file that give the draws, and the draws of each turn.
    turns: (&'static str, Vec<usize>),
    effects: Vec<(String, Effect)>,
    /// One mulligan is taken if the hand has no `b`.
    mulligan: Option<&'static str>,
    conditions: [usize; 2],
}

fn effect(name: &'static str, cards: &'static [usize]) -> impl Strategy<Value = (String, Effect)> {
    let action = prop_oneof![
        (1..3usize).prop_map(|cards| (
            format!("draw = {cards}"),
            Effect { look: cards, take: cards, is_draw: true, ..Effect::default() }
        )),
        (2..4usize, 1..3usize).prop_map(|(look, take)| (
            format!("look = {look}, take = {take}"),
            Effect { look, take, ..Effect::default() }
        )),
        prop::sample::select(vec![("a", A), ("b", B), ("y", Y), ("m", &[4])]).prop_map(|(role, cards)| (
            format!("search = '{role}'"),
            Effect { search: cards.into(), ..Effect::default() }
        )),
    ];
    let options = (any::<bool>(), prop::sample::select(vec![0, 0, 0, 1, 2]), prop::bool::weighted(0.2));
    (action, options).prop_map(move |((text, effect), (once, banish, no_more_draws))| {
        let text = format!(
            "{name} = {{ {text}, once = {once}, banish = {banish}, no_more_draws = {no_more_draws} }}\n"
        );
        (text, Effect { cards: cards.into(), once, banish, no_more_draws, ..effect })
    })
}

fn cases(effects: impl Strategy<Value = Vec<(String, Effect)>>) -> impl Strategy<Value = Case> {
    let deck = prop::collection::vec(0..GROUPS.len(), 3).prop_map(|more| [vec![1, 2, 4, 5], more].concat());
    let turns = prop::sample::select(vec![
        ("draws = 0", vec![0]),
        ("draws = 2", vec![2]),
        ("turns = 2", vec![0, 1]),
        ("turns = 2\ngoing = 'second'", vec![1, 1]),
        ("turns = 3", vec![0, 1, 1]),
    ]);
    let mulligan = prop::option::of(prop::sample::select(vec!["redraw", "london", "paris"]));
    (deck, 1..4usize, turns, effects, mulligan, prop::array::uniform2(0..77usize)).prop_map(
        |(deck, hand, turns, effects, mulligan, picks)| {
            let choices = if turns.1.len() > 1 { CONDITIONS.len() } else { FIRST_WITH_TURNS };
            Case { deck, hand, turns, effects, mulligan, conditions: picks.map(|pick| pick % choices) }
        },
    )
}

fn with_effects() -> impl Strategy<Value = Case> {
    cases((effect("x", X), effect("y", Y)).prop_map(|(x, y)| vec![x, y]))
}

impl Case {
    fn file(&self) -> String {
        let size = |group| self.deck.iter().filter(|&&card| card == group).count();
        let groups: String =
            (0..GROUPS.len()).map(|group| format!("'{}' = {}\n", GROUPS[group], size(group))).collect();
        let effects: String = self.effects.iter().map(|(text, _)| text.as_str()).collect();
        let mulligan =
            self.mulligan.map(|rule| format!("[mulligan]\nrule = '{rule}'\nkeep = 'b >= 1'\ntimes = 1"));
        let [goal, other] = self.conditions.map(|index| CONDITIONS[index].0);
        format!(
            "deck = {}\nhand = {}\n{}\nnames = ['m', 'n']\n[groups]\nb = 0\n{groups}[effects]\n{effects}\
             [conditions]\ngoal = '{goal}'\nsecond = '{other}'\nopposite = 'not second'\n{}",
            self.deck.len(),
            self.hand,
            self.turns.0,
            mulligan.unwrap_or_default(),
        )
    }

    fn by_every_order(&self) -> Chances {
        let rules = Rules {
            effects: self.effects.iter().map(|(_, effect)| effect.clone()).collect(),
            draws: self.turns.1.clone(),
            conditions: self.conditions.map(|index| CONDITIONS[index].1),
        };
        let all = orders(&self.deck);
        let second_try = self.mulligan.map(|rule| {
            let (dealt, kept) =
                (self.hand - usize::from(rule == "paris"), self.hand - usize::from(rule != "redraw"));
            after_seeing(&all, 0..dealt, |hand, rest| {
                best_taken(hand, kept, |held, bottom| rules.play(held, bottom, rest))
            })
        });
        after_seeing(&all, 0..self.hand, |hand, rest| match second_try {
            Some(chances) if !hand.iter().any(|card| B.contains(card)) => chances,
            _ => rules.play(hand.into(), Vec::new(), rest),
        })
    }

    fn check(&self) {
        let (found, expected) = (chances(&answer(&self.file())), self.by_every_order());
        // London's ties go by the order of the groups, which the slow way knows nothing of.
        let compared = if self.mulligan == Some("london") { 1 } else { 2 };
        for (found, expected) in found.iter().zip(expected).take(compared) {
            assert!((found - expected).abs() < 1e-12, "{found} is not {expected} for\n{}", self.file());
        }
        assert!((found[1] + found[2] - 1.0).abs() < 1e-12, "{}", self.file());
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(150))]

    #[test]
    fn effects_are_worth_what_the_best_play_of_every_order_gives(case in with_effects()) {
        case.check();
    }

    #[test]
    fn turns_names_and_mulligans_count_as_every_order_does(case in cases(Just(Vec::new()))) {
        case.check();
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(25))]

    #[test]
    fn the_sampling_player_meets_each_condition_as_often_as_it_should(case in prop_oneof![3 => with_effects(), 1 => cases(Just(Vec::new()))]) {
        assert_sample_agrees(&answer(&format!("sample = 2000\n{}", case.file())));
    }
}
