//! One policy beside the best play: its exact value, its regret, and what each of its decisions costs.

use std::sync::{Arc, LazyLock};

use cutcard_game::{Action, Actions, Card, Chances, Line, Policy, Row, Rules, Turn};
use cutcard_input::{Error, Result};
use cutcard_solver::{Memo, ReviewedTurn, Unsolvable};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::Plan;
use crate::solve::{self, describe, nearest_chart};

/// A cost below this is the arithmetic's rounding.
const NO_COST: f64 = 1e-14;

/// A policy in the first round off a full shoe, for a bet of 1 and without insurance.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    #[doc(hidden)]
    pub config: Json,
    /// The rules, in words.
    pub rules: String,
    /// The strategy's name.
    pub strategy: String,
    /// The policy's exact value.
    pub ev: f64,
    /// That of the best play for the exact cards held.
    pub best_ev: f64,
    /// `best_ev` less `ev`.
    pub regret: f64,
    /// The chart that is nearest to the policy, in the standard form of a chart.
    pub chart: String,
    /// Every decision that the rules bring up, whether or not the policy ever reaches it.
    pub decisions: Vec<ReviewedDecision>,
    /// The decisions that cost something, dearest first.
    pub mistakes: Vec<ReviewedDecision>,
}

/// The hands of one total that have the same choices against one up card. Figures are their averages.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedDecision {
    /// A chart's row, such as `hard 16`, or `natural`.
    pub hand: String,
    /// The best total.
    pub total: u8,
    /// Whether an ace counts as 11.
    pub soft: bool,
    /// From 1 for an ace to 10.
    pub up: u8,
    /// How often the policy meets it in a round.
    pub frequency: f64,
    /// The policy's chance of each legal action.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub chances: IndexMap<String, f64>,
    /// The value of each legal action, with later play at its best; after a peek, given no natural.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub evs: IndexMap<String, f64>,
    /// The hand on which the policy loses most here, or else the commonest.
    pub cards: String,
    /// The best action on `cards`.
    pub best: String,
    /// What the policy's choices here lose, averaged over all rounds.
    pub cost: f64,
}

/// What the turns of one [`ReviewedDecision`] share, in the order of a chart.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key {
    line: Line,
    is_natural: bool,
    up: Card,
    legal: Vec<Action>,
}

pub fn run(plan: &Plan) -> Result<Review> {
    let [cell] = &plan.cells[..] else {
        let results = plan.cells.len();
        return Err(Error::input(format!(
            "a review is of one policy in one game, and the config has {results}"
        ))
        .remedy("choose one with --strategy and --set, or value them all with `solve`"));
    };
    let (strategy, rules) = (&cell.strategy, cell.game.rules.off_the_top());
    let counts = || {
        Error::input(format!(
            "`{}` plays by the count or the unseen cards, so it has no exact value",
            strategy.name
        ))
        .remedy("simulate it with `run`, or review its play without the count")
    };
    if strategy.count.as_ref().is_some_and(|count| count.insurance.is_some() || !count.deviations.is_empty())
    {
        return Err(counts());
    }
    let policy = strategy.policy.for_rules(&rules);
    let review = cutcard_solver::review(&rules, &*policy).map_err(|fault| match fault {
        Unsolvable::Forbidden(forbidden) => cutcard_strategy::explain(forbidden),
        Unsolvable::ReadsOtherCards => counts(),
    })?;
    let (every_turn, shoe) = (every_turn(&rules), rules.full_shoe());
    let (mut groups, met) = (grouped(&every_turn), grouped(&review.turns));
    let unmet = |turns: &[&ReviewedTurn]| {
        let chances = |turn: &ReviewedTurn| policy.chances(&Turn::of(turn.hand, turn.up, legal(turn), &shoe));
        ReviewedDecision { frequency: 0.0, cost: 0.0, ..decision(turns, |turn| turn.frequency, chances) }
    };
    groups.sort_keys();
    let reviewed = groups.iter().map(|(key, turns)| match met.get(key) {
        Some(turns) => {
            decision(turns, |turn| if turn.cost > NO_COST { 1.0 + turn.cost } else { turn.frequency }, taken)
        }
        None => unmet(turns),
    });
    let decisions: Vec<ReviewedDecision> = reviewed.collect();
    let mut mistakes: Vec<_> = decisions.iter().filter(|decision| decision.cost > 0.0).cloned().collect();
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let regret = review.best_ev - review.value.ev;
    let chart = strategy.policy.chart(&rules).unwrap_or_else(|| nearest_chart(&*policy, &rules).into());
    Ok(Review {
        config: solve::config(plan),
        rules: describe(&rules),
        strategy: strategy.name.clone(),
        ev: review.value.ev,
        best_ev: review.best_ev,
        regret: if regret.abs() < NO_COST { 0.0 } else { regret },
        chart: chart.to_string(),
        decisions,
        mistakes,
    })
}

/// The turns that a policy meets if it tries everything. Training reviews one game many times.
fn every_turn(rules: &Rules) -> Arc<[ReviewedTurn]> {
    struct AtRandom;

    impl Policy for AtRandom {
        fn decide(&self, _: &Turn<'_>) -> Action {
            Action::Stand
        }

        fn chances(&self, turn: &Turn<'_>) -> Chances {
            let each = 1.0 / turn.legal().iter().count() as f64;
            Chances::new(turn.legal().iter().map(|action| (action, each))).expect("equal shares add up to 1")
        }
    }

    static KNOWN: LazyLock<Memo<Rules, Arc<[ReviewedTurn]>>> = LazyLock::new(|| Memo::new(4));
    KNOWN.get(*rules, || {
        cutcard_solver::review(rules, &AtRandom).expect("it keeps to legal actions").turns.into()
    })
}

fn legal(turn: &ReviewedTurn) -> Actions {
    turn.actions.iter().fold(Actions::only(Action::Stand), |legal, each| legal.and(each.action, true))
}

fn taken(turn: &ReviewedTurn) -> Chances {
    Chances::new(turn.actions.iter().map(|each| (each.action, each.chance)))
        .expect("they are shares of their sum")
}

fn key(turn: &ReviewedTurn) -> Key {
    let (legal, cards) = (legal(turn), turn.hand.cards);
    let mut line = Line { cards: 2, ..Line::of(&turn.hand, legal.contains(Action::Split)) };
    if line.section.is_rescue() {
        line.row = Row::Hard(cards.total());
    }
    Key { line, is_natural: turn.hand.is_natural(), up: turn.up, legal: legal.iter().collect() }
}

fn grouped(turns: &[ReviewedTurn]) -> IndexMap<Key, Vec<&ReviewedTurn>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    turns
        .iter()
        .filter(|turn| turn.frequency > 0.0)
        .for_each(|turn| groups.entry(key(turn)).or_default().push(turn));
    groups
}

/// The turn that `rank` puts highest is given as the example.
fn decision(
    turns: &[&ReviewedTurn],
    rank: impl Fn(&ReviewedTurn) -> f64,
    chances: impl Fn(&ReviewedTurn) -> Chances,
) -> ReviewedDecision {
    let example = *turns.iter().max_by(|a, b| rank(a).total_cmp(&rank(b))).expect("a group has a turn");
    let (Key { line, is_natural, up, legal }, cards) = (key(example), example.hand.cards);
    let frequency: f64 = turns.iter().map(|turn| turn.frequency).sum();
    let means = |figure: &dyn Fn(&ReviewedTurn, usize) -> f64| {
        let mean = |at| turns.iter().map(|turn| turn.frequency * figure(turn, at)).sum::<f64>() / frequency;
        legal.iter().enumerate().map(|(at, action)| (action.to_string(), mean(at))).collect()
    };
    let cost: f64 = turns.iter().map(|turn| turn.cost).sum();
    ReviewedDecision {
        hand: if is_natural { "natural".to_owned() } else { line.to_string() },
        total: cards.total(),
        soft: cards.is_soft(),
        up: up.value(),
        frequency,
        chances: means(&|turn, at| chances(turn).of(legal[at])),
        evs: means(&|turn, at| turn.actions[at].ev),
        cards: cards.cards().map(|card| card.to_string()).collect::<Vec<_>>().join(","),
        best: example.best.to_string(),
        cost: if cost > NO_COST { cost } else { 0.0 },
    }
}
