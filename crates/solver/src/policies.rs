//! The policies that look past the total: at the cards held, and at every card seen.

use std::sync::{Arc, LazyLock};

use super::best_play::{BestPlay, Preferences};
use super::column::{Column, Traits};
use super::hands::HANDS;
use super::low_shoe::can_finish;
use super::memo::Memo;
use super::tree::Tree;
use super::value::{Sums, Value};
use cutcard_game::{Action, Card, Hand, PlayerHand, Policy, Row, Rules, Shoe, Stage, Turn};

/// The best play for the exact cards held, off the top of a shoe (CDZ-).
#[derive(Debug)]
pub struct ByHand {
    /// For each up card.
    preferences: Vec<Preferences>,
    /// The action wherever all the hands of a cell agree on it. Most turns need no more, and this stays in the cache.
    agreed: Agreed,
    value: Value,
}

type Agreed = [[[Option<Action>; 10]; Row::COUNT]; STAGES];

const STAGES: usize = Stage::Doubled as usize + 1;

/// An opening hand that [`ByHand`] plays in its own way.
#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub hand: PlayerHand,
    pub up: Card,
    pub action: Action,
}

impl ByHand {
    pub fn of(rules: &Rules) -> Arc<Self> {
        static SOLVED: LazyLock<Memo<Rules, Arc<ByHand>>> = LazyLock::new(|| Memo::new(256));
        SOLVED.get(rules.off_the_top(), || {
            let (preferences, value) = solve(rules, &rules.full_shoe());
            Arc::new(Self { agreed: agreed(rules, &preferences), preferences, value })
        })
    }

    /// The first round off a full shoe.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The action that all the hands of a cell take, unless they differ or the game is a variant that tells them apart.
    pub fn agreed(&self, stage: Stage, row: Row, up: Card) -> Option<Action> {
        self.agreed[stage as usize][row.index()][up.index()]
    }

    /// The opening hands that are played otherwise than `other` plays them. Suits are given only where they
    /// change the play.
    pub fn departures(&self, rules: &Rules, other: &impl Policy) -> Vec<Departure> {
        let (shoe, mut departures) = (rules.full_shoe(), Vec::new());
        let openings = Tree::unsplit(&Column::new(rules, Card::ACE, shoe)).openings(PlayerHand::default());
        for same_cards in openings.chunk_by(|a, b| a.0.id == b.0.id) {
            for up in Card::COLUMNS {
                let turn = |hand| Turn::of(hand, up, rules.choices(&hand, up, 1), &shoe);
                let played = |hand| Departure { hand, up, action: self.decide(&turn(hand)) };
                let mut plays: Vec<Departure> = same_cards.iter().map(|start| played(start.0.hand)).collect();
                if plays.iter().all(|play| play.action == plays[0].action) {
                    plays = vec![Departure { hand: plays[0].hand.cards.into(), ..plays[0] }];
                }
                departures
                    .extend(plays.into_iter().filter(|play| play.action != other.decide(&turn(play.hand))));
            }
        }
        departures
    }
}

impl Policy for ByHand {
    #[inline]
    fn decide(&self, turn: &Turn<'_>) -> Action {
        let agreed = self.agreed[turn.stage() as usize][turn.row_index()][turn.up().index()];
        agreed
            .filter(|&action| turn.can(action))
            .unwrap_or_else(|| self.preferences[turn.up().index()].decide(turn))
    }
}

fn agreed(rules: &Rules, preferences: &[Preferences]) -> Agreed {
    let mut taken = [[[[false; Action::ALL.len()]; 10]; Row::COUNT]; STAGES];
    // In other games a cell does not say enough about its hands, and no action is taken for agreed.
    let is_classic = Traits::of(rules).has_classic_turns;
    let hands = (0..HANDS.count())
        .map(|id| HANDS.hand(id))
        .filter(|hand| is_classic && hand.len() >= 2 && hand.total() < 21);
    for (hand, rest) in hands.filter_map(|hand| Some((hand, rules.full_shoe().without_all(hand.cards())?))) {
        for up in Card::ALL.into_iter().filter(|&up| rest.count(up) > 0) {
            let mut note = |stage, legal| {
                let turn = Turn::new(hand, up, stage, legal, &rest);
                let action = preferences[up.index()].decide(&turn);
                taken[stage as usize][Row::of(&turn).index()][up.index()][action as usize] = true;
            };
            // Split tens allow all that any split hand may do, and aces are their own case.
            let splits = [None, hand.pair().or(Some(Card::TEN))];
            for split in splits.into_iter().filter(|split| split.is_none() || hand.len() == 2) {
                let (stage, legal) = (Stage::of(hand, split.is_some()), rules.legal(hand, up, split, 1));
                note(stage, legal);
                if legal.contains(Action::Split) {
                    note(stage, legal.without(Action::Split));
                }
            }
        }
    }
    let only = |taken: [bool; 5]| {
        let mut actions = Action::ALL.into_iter().filter(|&action| taken[action as usize]);
        actions.next().filter(|_| actions.next().is_none())
    };
    taken.map(|rows| rows.map(|cells| cells.map(only)))
}

/// A round dealt from `shoe`, which must be able to finish it, with each hand played at its best for that shoe.
pub(crate) fn value_by_hand(rules: &Rules, shoe: &Shoe) -> Value {
    solve(rules, shoe).1
}

fn solve(rules: &Rules, shoe: &Shoe) -> (Vec<Preferences>, Value) {
    let (mut preferences, mut sums) = (Vec::new(), Sums::default());
    for (column, chance) in Column::all(rules, shoe) {
        let mut best = BestPlay::of_all(&column);
        sums.add(&mut best.tree, &best.preferences, chance);
        preferences.push(best.preferences);
    }
    (preferences, sums.value())
}

/// The best play given every card seen since the shuffle. It knows the hole card only as one of the unseen.
///
/// A first split is valued as [`ByHand`] would play it from this shoe. A resplit, and a split whose
/// hands might use up the shoe, are valued as two hands with no further split.
#[derive(Clone, Debug)]
pub struct ByShoe {
    rules: Rules,
    /// For an infinite shoe, and for one so low that the round may end on cards that are shuffled in.
    by_hand: Arc<ByHand>,
}

impl ByShoe {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: *rules, by_hand: ByHand::of(rules) }
    }
}

impl Policy for ByShoe {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        let (hand, up, unseen) = (turn.hand(), turn.up(), turn.unseen());
        let fits = |hand, hands| can_finish(&self.rules, unseen, hand, up, hands);
        if unseen.is_infinite() || !fits(turn.pair().map_or(hand, |card| Hand::of(&[card])), 1) {
            return self.by_hand.decide(turn);
        }
        let resplits = turn.stage() == Stage::Opening && fits(hand, self.rules.max_hands);
        let rules = if resplits { self.rules } else { Rules { max_hands: 2, ..self.rules } };
        let tree = Tree::unsplit(&Column::before(&rules, unseen, hand, up));
        BestPlay::of(tree, turn.held(), turn.can(Action::Split)).preferences.best(turn)
    }
}
