//! The exact value of a round under a fixed policy.

use std::sync::LazyLock;

use super::column::Column;
use super::deal_odds::DealOdds;
use super::dealer::{Dealer, Finals};
use super::memo::Memo;
use super::showdown::Results;
use super::split::{Detail, Split};
use super::tree::{Tree, Visit};
use cutcard_game::{Action, Card, Chart, Hand, HoleCard, Money, PlayerHand, Policy, Rules, Shoe, Table};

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

/// The chances of a bust, a pushing 22 included, and of 17 to 21, from the full shoe without the up card.
/// After a peek they are given no natural; with no hole card a natural is in none of the six.
pub fn dealer_odds(rules: &Rules, up: Card) -> [f64; 6] {
    let shoe = rules.full_shoe().without(up).expect("a full shoe holds every card");
    dealer_odds_from(rules, &shoe, up)
}

/// As [`dealer_odds`], when the dealer draws from `unseen`.
pub fn dealer_odds_from(rules: &Rules, unseen: &Shoe, up: Card) -> [f64; 6] {
    let (finals, given) = dealer_finals(rules, unseen, up);
    let mut odds = [1.0 - finals.natural - finals.totals[..5].iter().sum::<f64>(); 6];
    odds[1..].copy_from_slice(&finals.totals[..5]);
    odds.map(|chance| (chance / given).max(0.0))
}

/// The part of the chance of a bust in [`dealer_odds_from`] that is a pushing 22.
pub fn dealer_push_chance(rules: &Rules, unseen: &Shoe, up: Card) -> f64 {
    let (finals, given) = dealer_finals(rules, unseen, up);
    finals.totals[5] / given
}

/// How the dealer ends, and the chance that the round gets past any peek.
fn dealer_finals(rules: &Rules, unseen: &Shoe, up: Card) -> (Finals, f64) {
    let finals = Dealer::of(rules, up).finals(&DealOdds::new(unseen), &[Hand::default()])[0];
    (finals, if rules.hole_card == HoleCard::Peek { 1.0 - finals.natural } else { 1.0 })
}

/// The first round off a full shoe.
pub fn table_value(rules: &Rules, table: &Table) -> Value {
    round_value(rules, &rules.full_shoe(), table)
}

/// The same for a chart. A sweep over seeds or bets asks this of one game and chart many times.
pub fn chart_value(rules: &Rules, chart: &Chart) -> Value {
    static KNOWN: LazyLock<Memo<(Rules, Chart), Value>> = LazyLock::new(|| Memo::new(4096));
    let value = || round_value(rules, &rules.full_shoe(), &chart.clone().under(rules));
    KNOWN.get((rules.off_the_top(), chart.clone()), value)
}

/// A round dealt from `shoe`, which must be able to finish it. The policy may go by its exact cards and answer
/// with chances, but must keep to legal actions and not read the unseen cards. [`super::review`] checks that.
pub fn policy_value(rules: &Rules, shoe: &Shoe, policy: &dyn Policy) -> Value {
    round_value(rules, shoe, policy)
}

fn round_value(rules: &Rules, shoe: &Shoe, policy: &(impl Policy + ?Sized)) -> Value {
    let mut sums = Sums::default();
    for (column, chance) in Column::all(rules, shoe) {
        sums.add(&mut Tree::unsplit(&column), policy, chance);
    }
    sums.value()
}

/// The part of a policy's value off the top that comes of rounds with this up card.
pub fn ev_against(rules: &Rules, policy: &dyn Policy, up: Card) -> f64 {
    let shoe = rules.full_shoe();
    let share = |(column, chance)| {
        let mut sums = Sums::default();
        sums.add(&mut Tree::unsplit(&column), policy, chance);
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
    /// Adds the rounds of one up card, which has this `chance`.
    pub fn add(&mut self, tree: &mut Tree, policy: &(impl Policy + ?Sized), chance: f64) {
        let visits = tree.follow(&tree.openings(PlayerHand::default()), policy);
        self.payback += chance * tree.paybacks(&visits, policy);
        let detail = Detail { by_suits: tree.column.traits.reads_suits, ..Detail::default() };
        let mut splits: [Option<Split>; 10] = Default::default();
        for visit in visits {
            let (pair, weight) = (visit.node.hand, chance * visit.weight);
            if let Some(card) = pair.cards.pair().filter(|_| visit.action == Action::Split) {
                let split =
                    splits[card.index()].get_or_insert_with(|| Split::by(policy, &tree.column, pair, detail));
                self.payback +=
                    weight * split.payback(policy, tree, Split::suits_of(&tree.column.rules, &pair));
                self.splits = true;
            } else if !self.splits {
                let Results { win, draw, excess_square } = results(tree, visit, policy);
                self.win += weight * win;
                self.draw += weight * draw;
                self.excess_square += weight * (excess_square - draw);
            }
        }
    }

    pub fn value(&self) -> Value {
        let (ev, win, draw) = (self.payback - 1.0, self.win, self.draw);
        let sd = (1.0 + self.excess_square - ev * ev).max(0.0).sqrt();
        Value { ev, outcomes: (!self.splits).then_some(Outcomes { win, draw, loss: 1.0 - win - draw, sd }) }
    }
}

/// The results of the rounds that an unsplit hand's action ends.
fn results(tree: &Tree, Visit { node, action, .. }: Visit, policy: &(impl Policy + ?Sized)) -> Results {
    let column = &tree.column;
    match action {
        Action::Stand => column.results(&node.hand, tree.showdown(node)),
        Action::Surrender => column.results(&node.hand.given_up(), tree.showdown(node)),
        Action::Double => {
            let mut results = Results::default();
            for doubled in tree.doubles(node) {
                let (rescues, showdown) = (tree.rescue_chance(doubled, policy), tree.showdown(doubled));
                results.add(column.results(&doubled.hand, showdown), 1.0 - rescues);
                if rescues > 0.0 {
                    results.add(column.results(&doubled.hand.given_up(), showdown), rescues);
                }
            }
            if node.hand.doubled(&column.rules).double == Some(Money::Added) {
                // The square of two bets is 3 more than that of one.
                results.excess_square += 3.0 * (tree.second_stake(node) - results.draw);
            }
            results
        }
        // The peek settles a natural before it can be hit.
        _ if column.peeks() && node.hand.is_natural() => {
            column.fixed_results(&node.hand, tree.showdown(node), -1.0)
        }
        _ => Results::default(),
    }
}
