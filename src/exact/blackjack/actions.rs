//! The exact value of each action on a hand or a chart row, from any shoe.

use super::best_play::BestPlay;
use super::hands::{HANDS, Id};
use super::tree::Column;
use crate::cards::{Card, Hand, Shoe};
use crate::game::{Action, Actions, HoleCard, Row, Rules};

/// The value of each legal action for a bet of 1, with later play at its best for the exact cards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ActionValues {
    /// In the order of [`Action::ALL`]; after a peek, given no natural.
    pub evs: Vec<(Action, f64)>,
    /// An early surrender is weighed before the peek, so this need not have the highest of `evs`.
    pub best: Action,
    /// The same actions before the dealer's second card is known, with what a natural takes.
    pub before_peek: Vec<(Action, f64)>,
    /// The chance that the dealer has, or will draw, a natural.
    pub natural: f64,
    /// Whether an early surrender is among the actions.
    pub surrenders_early: bool,
}

impl ActionValues {
    /// The values by which to choose between the actions.
    pub fn to_compare(&self) -> &[(Action, f64)] {
        if self.surrenders_early { &self.before_peek } else { &self.evs }
    }
}

/// The actions on an unsplit `hand` that is not bust. `unseen` lacks the hand and the up card, and must be
/// able to finish the round (see [`super::can_finish`]). `None` if the peek is sure to end the round.
pub(crate) fn hand_values(rules: &Rules, unseen: &Shoe, hand: Hand, up: Card) -> Option<ActionValues> {
    let legal =
        if hand.total() == 21 { Actions::only(Action::Stand) } else { rules.legal(hand, up, None, 1) };
    values(&column_before(rules, unseen, hand, up), &[(hand, 1.0)], legal)
}

/// The actions on the two-card hands of a row, weighted by their chances. `shoe` is as before the deal,
/// with the hand and the up card still in it. A total's row leaves out the pair, unless it has no other
/// hand. `None` if the shoe cannot deal the row.
pub(crate) fn row_values(rules: &Rules, shoe: &Shoe, row: Row, up: Card) -> Option<ActionValues> {
    let openings = HANDS.openings().map(|(id, orders)| (HANDS.hand(id), orders));
    let mut hands: Vec<(Hand, f64)> =
        openings.filter(|(hand, _)| Row::of_total(hand.total(), hand.is_soft()) == row.as_total()).collect();
    let is_pair = matches!(row, Row::Pair(_));
    if is_pair || (hands.len() > 1 && rules.max_hands > 1) {
        hands.retain(|(hand, _)| hand.pair().is_some() == is_pair);
    }
    let example = hands.first().map(|&(hand, _)| hand).filter(|hand| hand.total() < 21)?;
    let legal = rules.legal(example, up, None, if is_pair { 1 } else { rules.max_hands });
    values(&Column { rules: *rules, up, shoe: shoe.without(up)? }, &hands, legal)
}

/// The problem as it stood before `hand` was dealt.
pub(super) fn column_before(rules: &Rules, unseen: &Shoe, hand: Hand, up: Card) -> Column {
    let with_hand =
        || Shoe::from_counts(Card::ALL.map(|card| unseen.count(card) + u16::from(hand.count(card))));
    Column { rules: *rules, up, shoe: if unseen.is_infinite() { *unseen } else { with_hand() } }
}

fn values(column: &Column, hands: &[(Hand, f64)], legal: Actions) -> Option<ActionValues> {
    let roots: Vec<Hand> = hands.iter().map(|&(hand, _)| hand).collect();
    let play = BestPlay::of(column, &roots, roots[0].pair().filter(|_| legal.contains(Action::Split)));
    let sum =
        |of: &dyn Fn(Id) -> f64| hands.iter().map(|&(hand, orders)| orders * of(HANDS.id(hand))).sum::<f64>();
    let (dealt, live) = (sum(&|id| play.tree.showdown(id).dealt), sum(&|id| play.tree.showdown(id).live));
    let peeks = column.rules.hole_card == HoleCard::Peek;
    if dealt <= 0.0 || (peeks && live <= 1e-12 * dealt) {
        return None;
    }
    let paybacks: Vec<(Action, f64)> =
        legal.iter().map(|action| (action, sum(&|id| play.payback(id, action)))).collect();
    // Of a natural's payback, the part that comes of drawing with the dealer's is not there after a peek.
    let drawn = if roots[0].is_two_card_21() { dealt - live } else { 0.0 };
    let ev = |action, payback: f64| match action {
        Action::Surrender if peeks || column.rules.surrenders_early() => -0.5,
        _ if peeks => (payback - drawn) / live - 1.0,
        _ => payback / dealt - 1.0,
    };
    Some(ActionValues {
        evs: paybacks.iter().map(|&(action, payback)| (action, ev(action, payback))).collect(),
        best: paybacks.iter().copied().reduce(|best, next| if next.1 > best.1 { next } else { best })?.0,
        before_peek: paybacks.iter().map(|&(action, payback)| (action, payback / dealt - 1.0)).collect(),
        natural: 1.0 - live / dealt,
        surrenders_early: column.rules.surrenders_early() && legal.contains(Action::Surrender),
    })
}
