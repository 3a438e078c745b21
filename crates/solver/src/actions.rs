//! The exact value of each action on a hand, from any shoe.

use super::best_play::BestPlay;
use super::hands::HANDS;
use super::tree::Column;
use cutcard_game::{Action, Actions, Card, Hand, HoleCard, Rules, Shoe};

/// The value of each legal action for a bet of 1, with later play at its best for the exact cards.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionValues {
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

/// The actions on an unsplit `hand` that is not bust. `unseen` lacks the hand and the up card, and must be
/// able to finish the round (see [`super::can_finish`]). `None` if the peek is sure to end the round.
pub fn hand_values(rules: &Rules, unseen: &Shoe, hand: Hand, up: Card) -> Option<ActionValues> {
    let legal =
        if hand.total() == 21 { Actions::only(Action::Stand) } else { rules.legal(hand, up, None, 1) };
    values(&column_before(rules, unseen, hand, up), hand, legal)
}

/// The problem as it stood before `hand` was dealt.
pub(crate) fn column_before(rules: &Rules, unseen: &Shoe, hand: Hand, up: Card) -> Column {
    let with_hand =
        || Shoe::from_counts(Card::ALL.map(|card| unseen.count(card) + u16::from(hand.count(card))));
    Column { rules: *rules, up, shoe: if unseen.is_infinite() { *unseen } else { with_hand() } }
}

fn values(column: &Column, hand: Hand, legal: Actions) -> Option<ActionValues> {
    let play = BestPlay::of(column, &[hand], hand.pair().filter(|_| legal.contains(Action::Split)));
    let id = HANDS.id(hand);
    let (dealt, live) = (play.tree.showdown(id).dealt, play.tree.showdown(id).live);
    let peeks = column.rules.hole_card == HoleCard::Peek;
    if dealt <= 0.0 || (peeks && live <= 1e-12 * dealt) {
        return None;
    }
    let paybacks: Vec<(Action, f64)> =
        legal.iter().map(|action| (action, play.payback(id, action))).collect();
    // Of a natural's payback, the part that comes of drawing with the dealer's is not there after a peek.
    let drawn = if hand.is_two_card_21() { dealt - live } else { 0.0 };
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
