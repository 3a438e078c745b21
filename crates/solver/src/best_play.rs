//! The best play for the exact cards held, by the convention known as CDZ-: the best play for each
//! unsplit hand is reused after a split, and a split pair is resplit whenever that is allowed.

use super::hands::{HANDS, Id};
use super::split::Split;
use super::tree::{Column, Tree};
use cutcard_game::{Action, Card, Hand, Policy, Stage, Turn};

/// For each hand against one up card, the actions from best to worst.
#[derive(Clone, Debug)]
pub(crate) struct Preferences(Vec<[Action; 5]>);

impl Preferences {
    /// The best legal action, as if the hand were unsplit.
    #[inline]
    pub fn best(&self, turn: &Turn<'_>) -> Action {
        self.0[HANDS.id(turn.hand())].into_iter().find(|&action| turn.can(action)).unwrap_or(Action::Stand)
    }
}

impl Policy for Preferences {
    #[inline]
    fn decide(&self, turn: &Turn<'_>) -> Action {
        if turn.stage() == Stage::AfterSplit && turn.can(Action::Split) {
            return Action::Split;
        }
        self.best(turn)
    }
}

pub(crate) struct BestPlay {
    pub tree: Tree,
    pub preferences: Preferences,
    /// Each hand's payback if it hits and plays on at its best.
    hit: Vec<f64>,
    /// The payback of each pair that has been weighed for a split.
    split: [Option<f64>; 10],
}

impl BestPlay {
    /// Every hand, and every split.
    pub fn of_all(column: &Column) -> Self {
        let mut best = Self::new(column, &[Hand::default()]);
        if column.rules.max_hands > 1 {
            Card::ALL.into_iter().for_each(|card| best.weigh_split(card));
        }
        best
    }

    /// These hands and all that can grow from them, with the split of `pair` if there is one.
    pub fn of(column: &Column, hands: &[Hand], pair: Option<Card>) -> Self {
        let Some(card) = pair else { return Self::new(column, hands) };
        let mut best = Self::new(column, &[hands, &[Hand::of(&[card])]].concat());
        best.weigh_split(card);
        best
    }

    fn new(column: &Column, roots: &[Hand]) -> Self {
        let starts: Vec<(Id, f64)> = roots.iter().map(|&hand| (HANDS.id(hand), 1.0)).collect();
        let mut ids = Vec::new();
        HANDS.walk(&starts, |id, _| {
            ids.extend((HANDS.hand(id).len() >= 2).then_some(id));
            true
        });
        let mut tree = Tree::unsplit(column);
        tree.settle(ids.iter().copied());
        let preferences = Preferences(vec![Action::ALL; HANDS.count()]);
        let mut best = Self { tree, preferences, hit: vec![0.0; HANDS.count()], split: [None; 10] };
        for &id in ids.iter().rev().filter(|&&id| HANDS.hand(id).total() < 21) {
            let played_on = |next: Id| best.payback(next, Action::Stand).max(best.hit[next]);
            best.hit[id] = HANDS.draws(id).map(played_on).sum();
            best.rank(id);
        }
        best
    }

    fn weigh_split(&mut self, card: Card) {
        let id = HANDS.id(Hand::of(&[card, card]));
        let mut split = Split::by(&self.preferences, &self.tree.column, card);
        self.split[card.index()] = Some(split.payback(&self.preferences, &self.tree, id));
        self.rank(id);
    }

    /// Equal actions keep the order of [`Action::ALL`].
    fn rank(&mut self, id: Id) {
        let mut actions = Action::ALL;
        if HANDS.hand(id).len() == 2 {
            let paybacks = actions.map(|action| self.payback(id, action));
            actions.sort_by(|&a, &b| paybacks[b as usize].total_cmp(&paybacks[a as usize]));
        } else if self.hit[id] > self.payback(id, Action::Stand) {
            actions.swap(0, 1);
        }
        self.preferences.0[id] = actions;
    }

    #[inline]
    pub fn payback(&self, id: Id, action: Action) -> f64 {
        match action {
            Action::Hit => self.hit[id],
            Action::Split => {
                HANDS.hand(id).pair().and_then(|card| self.split[card.index()]).unwrap_or(f64::NEG_INFINITY)
            }
            _ => self.tree.payback(id, action),
        }
    }
}
