//! Any policy beside the best play: the turns that it meets, and what its choices there cost.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::best_play::BestPlay;
use super::column::Column;
use super::hands::Node;
use super::split::{Detail, Split};
use super::tree::{Start, Tree, Visit};
use super::value::{Sums, Value};
use cutcard_game::{Action, Actions, Card, Chances, Forbidden, PlayerHand, Policy, Rules, Turn};

/// A policy in the first round off a full shoe.
#[derive(Clone, Debug)]
pub struct Review {
    pub value: Value,
    /// That of the best play for the exact cards. The policy's regret is this less its own EV.
    pub best_ev: f64,
    /// Every turn that the policy meets, dearest first.
    pub turns: Vec<ReviewedTurn>,
}

#[derive(Clone, Debug)]
pub struct ReviewedTurn {
    pub hand: PlayerHand,
    pub up: Card,
    /// How often it comes up in a round, on average. A peek must be passed first, unless the turn offers an
    /// early surrender.
    pub frequency: f64,
    /// The legal ones.
    pub actions: Vec<ReviewedAction>,
    pub best: Action,
    /// What the policy's choices here lose to `best`, over all rounds. Costs add up to the regret where no pair is
    /// split. A split hand is priced as if no other card had left the shoe, and a resplit as a first split.
    pub cost: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct ReviewedAction {
    pub action: Action,
    /// The chance that the policy takes it.
    pub chance: f64,
    /// With later play at its best; after a peek, given no natural.
    pub ev: f64,
}

/// Why a policy has no exact value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolvable {
    Forbidden(Forbidden),
    /// It reads the count or the unseen cards.
    ReadsOtherCards,
}

/// Values a policy that may go by its exact cards and answer with chances, and prices each of its turns.
pub fn review(rules: &Rules, policy: &dyn Policy) -> Result<Review, Unsolvable> {
    let policy = Checked { policy, fault: OnceLock::new() };
    let (mut sums, mut best_sums, mut turns) = (Sums::default(), Sums::default(), Vec::new());
    for (column, chance) in Column::all(rules, &rules.full_shoe()) {
        let mut best = BestPlay::of_all(&column);
        best_sums.add(&mut best.tree, &best.preferences, chance);
        sums.add(&mut best.tree, &policy, chance);
        let meetings = Meetings::of(&mut best.tree, &policy, chance);
        turns.extend(meetings.list.iter().filter_map(|meeting| meeting.reviewed(&mut best)));
    }
    turns.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let review = Review { value: sums.value(), best_ev: best_sums.value().ev, turns };
    policy.fault.into_inner().map_or(Ok(review), Err)
}

/// A policy that notes the first thing that it should not have done, and stands instead.
struct Checked<'a> {
    policy: &'a dyn Policy,
    fault: OnceLock<Unsolvable>,
}

impl Policy for Checked<'_> {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.policy.decide(turn)
    }

    fn chances(&self, turn: &Turn<'_>) -> Chances {
        let chances = self.policy.chances(turn);
        let forbidden =
            chances.iter().find_map(|(action, _)| turn.check(action).err()).map(Unsolvable::Forbidden);
        let Some(fault) =
            forbidden.or((turn.read_shoe() || turn.read_count()).then_some(Unsolvable::ReadsOtherCards))
        else {
            return chances;
        };
        self.fault.get_or_init(|| fault);
        Action::Stand.into()
    }
}

/// The turns that a policy meets against one up card.
#[derive(Default)]
struct Meetings {
    list: Vec<Meeting>,
    places: FxHashMap<(PlayerHand, Actions), usize>,
}

struct Meeting {
    hand: PlayerHand,
    legal: Actions,
    /// How often each of [`Action::ALL`] is taken, or would be but for the peek.
    taken: [f64; 5],
    /// How often it comes up without a dealer's natural.
    live: f64,
}

impl Meetings {
    fn of(tree: &mut Tree, policy: &impl Policy, chance: f64) -> Self {
        let (mut meetings, column) = (Self::default(), tree.column);
        let visits = meetings.follow(tree, &tree.openings(PlayerHand::default()), policy, chance);
        for Visit { node, weight, .. } in visits.into_iter().filter(|visit| visit.action == Action::Split) {
            let detail = Detail { by_suits: column.traits.reads_suits, resplit_pairs: true };
            let mut split = Split::by(policy, &column, node.hand, detail);
            let starts = split.starts(tree.suits, Split::suits_of(&column.rules, &node.hand));
            for (part, starts) in split.parts.iter_mut().zip(starts) {
                meetings.follow(&mut part.tree, &starts, policy, chance * weight);
            }
        }
        meetings
    }

    fn follow(&mut self, tree: &mut Tree, starts: &[Start], policy: &impl Policy, chance: f64) -> Vec<Visit> {
        let visits = tree.follow(starts, policy);
        tree.settle(visits.iter().map(|visit| visit.node.id));
        for &Visit { node, weight, action } in &visits {
            self.add(tree, node, action, chance * weight);
            for doubled in tree.doubles(node).filter(|_| action == Action::Double) {
                let rescues = tree.rescue_chance(doubled, policy);
                self.add(tree, doubled, Action::Surrender, chance * weight * rescues);
                self.add(tree, doubled, Action::Stand, chance * weight * (1.0 - rescues));
            }
        }
        visits
    }

    fn add(&mut self, tree: &Tree, node: Node, action: Action, weight: f64) {
        let (hand, legal, showdown) = (node.hand, tree.legal(node), tree.showdown(node));
        if legal == Actions::only(Action::Stand) || weight * showdown.dealt <= 0.0 {
            return;
        }
        let place = *self.places.entry((hand, legal)).or_insert_with(|| {
            self.list.push(Meeting { hand, legal, taken: [0.0; 5], live: 0.0 });
            self.list.len() - 1
        });
        self.list[place].taken[action as usize] += weight * showdown.dealt;
        self.list[place].live += weight * showdown.live;
    }
}

impl Meeting {
    fn reviewed(&self, best: &mut BestPlay) -> Option<ReviewedTurn> {
        let Self { hand, legal, taken, live } = *self;
        if legal.contains(Action::Split) {
            best.weigh_splits(&[hand]);
        }
        let (values, dealt) = (best.values(hand, legal)?, taken.iter().sum::<f64>());
        let most = values.before_peek.iter().map(|&(_, ev)| ev).fold(f64::NEG_INFINITY, f64::max);
        let reviewed = |&(action, ev)| ReviewedAction { action, chance: taken[action as usize] / dealt, ev };
        Some(ReviewedTurn {
            hand,
            up: best.tree.column.up,
            frequency: if best.tree.column.peeks() && !values.surrenders_early { live } else { dealt },
            actions: values.evs.iter().map(reviewed).collect(),
            best: values.best,
            cost: values.before_peek.iter().map(|&(action, ev)| taken[action as usize] * (most - ev)).sum(),
        })
    }
}
