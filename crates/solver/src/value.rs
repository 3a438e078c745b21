//! The exact value of a round under a fixed policy.

use super::chances::Chances;
use super::dealer::Dealer;
use super::hands::HANDS;
use super::split::Split;
use super::tree::{Column, Tree, Visit};
use cutcard_game::{Action, Card, Hand, HoleCard, Policy, Rules, Shoe, Table};

/// A round's result for a bet of 1, without insurance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub ev: f64,
    /// Known where no pair is split. The hands of a split add up in the mean, but not in their spread.
    pub outcomes: Option<Outcomes>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcomes {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
    pub sd: f64,
}

/// The chances of a bust and of 17 to 21, from the full shoe without the up card. After a peek they are
/// given no natural; with no hole card a natural is in none of the six.
pub fn dealer_odds(rules: &Rules, up: Card) -> [f64; 6] {
    let shoe = rules.full_shoe().without(up).expect("a full shoe holds every card");
    dealer_odds_from(rules, &shoe, up)
}

/// As [`dealer_odds`], when the dealer draws from `unseen`.
pub fn dealer_odds_from(rules: &Rules, unseen: &Shoe, up: Card) -> [f64; 6] {
    let finals = Dealer::of(rules, up).finals(&Chances::new(unseen), &[Hand::default()])[0];
    let mut odds = [1.0 - finals.natural - finals.totals.iter().sum::<f64>(); 6];
    odds[1..].copy_from_slice(&finals.totals);
    let given = if rules.hole_card == HoleCard::Peek { 1.0 - finals.natural } else { 1.0 };
    odds.map(|chance| (chance / given).max(0.0))
}

/// The first round off a full shoe.
pub fn table_value(rules: &Rules, table: &Table) -> Value {
    policy_value(rules, &rules.full_shoe(), table)
}

/// A round dealt from `shoe`, which must be able to finish it. The policy must not read the unseen cards.
pub fn policy_value(rules: &Rules, shoe: &Shoe, policy: &impl Policy) -> Value {
    let mut sums = Sums::default();
    for (column, chance) in Column::all(rules, shoe) {
        sums.add(&mut Tree::unsplit(&column), policy, chance);
    }
    sums.value()
}

/// The part of a table's value off the top that comes of rounds with this up card.
pub fn ev_against(rules: &Rules, table: &Table, up: Card) -> f64 {
    let shoe = rules.full_shoe();
    let share = |(column, chance)| {
        let mut sums = Sums::default();
        sums.add(&mut Tree::unsplit(&column), table, chance);
        sums.payback - chance
    };
    Column::all(rules, &shoe).filter(|(column, _)| column.up == up).map(share).sum()
}

#[derive(Default)]
pub(crate) struct Sums {
    payback: f64,
    win: f64,
    draw: f64,
    /// By how much the mean square of the result exceeds that of winning or losing 1 in every round.
    excess_square: f64,
    splits: bool,
}

impl Sums {
    /// Adds the rounds of one up card.
    pub fn add(&mut self, tree: &mut Tree, policy: &impl Policy, chance: f64) {
        let visits = tree.follow(policy);
        self.payback += chance * tree.paybacks(&visits);
        for visit in visits {
            match HANDS.hand(visit.id).pair().filter(|_| visit.action == Action::Split) {
                Some(card) => {
                    self.payback +=
                        chance * Split::by(policy, &tree.column, card).payback(policy, tree, visit.id);
                    self.splits = true;
                }
                None => self.add_outcomes(tree, visit, chance * visit.orders),
            }
        }
    }

    fn add_outcomes(&mut self, tree: &Tree, Visit { id, action, .. }: Visit, weight: f64) {
        let (win, draw, excess_square) = match action {
            Action::Stand if tree.is_natural(id) => {
                let (showdown, pays) = (tree.showdown(id), tree.column.rules.blackjack_pays.value());
                (showdown.live, showdown.dealt - showdown.live, showdown.live * (pays * pays - 1.0))
            }
            Action::Stand => (tree.showdown(id).win, tree.showdown(id).draw, 0.0),
            Action::Double => {
                let ends = || HANDS.draws(id).map(|next| tree.showdown(next));
                let draw: f64 = ends().map(|end| end.draw).sum();
                (ends().map(|end| end.win).sum(), draw, 3.0 * (tree.second_bet(id) - draw))
            }
            // Twice the payback is the chance that half is lost, whose square is 0.75 short.
            Action::Hit | Action::Split => return,
            _ => (0.0, 0.0, -1.5 * tree.payback(id, action)),
        };
        self.win += weight * win;
        self.draw += weight * draw;
        self.excess_square += weight * (excess_square - draw);
    }

    pub fn value(&self) -> Value {
        let (ev, win, draw) = (self.payback - 1.0, self.win, self.draw);
        let sd = (1.0 + self.excess_square - ev * ev).max(0.0).sqrt();
        Value { ev, outcomes: (!self.splits).then_some(Outcomes { win, draw, loss: 1.0 - win - draw, sd }) }
    }
}
