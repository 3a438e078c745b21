//! The best chart: one that no change of a single cell improves.
//!
//! A hand passes through a row at most once, so a round's value is linear in each cell. What a change
//! gains is therefore exact: the sum, over the hands that reach the cell, of what it gains on each.

use std::sync::LazyLock;

use super::hands::{HANDS, Id};
use super::memo::Memo;
use super::split::Split;
use super::tree::{Column, Tree, Visit};
use cutcard_game::{Action, Actions, Card, Chart, Hand, Play, Policy, Row, Rules, Turn};

/// Of equally good plays the first is taken.
const PLAYS: [Play; 8] = [
    Play::Hit,
    Play::Stand,
    Play::DoubleOrHit,
    Play::DoubleOrStand,
    Play::SurrenderOrHit,
    Play::SurrenderOrStand,
    Play::Split,
    Play::SurrenderOrSplit,
];
/// How many of them suit a total.
const TOTAL_PLAYS: usize = 6;

/// A gain no larger than this is rounding.
const NOISE: f64 = 1e-15;

/// The best total-dependent chart for the first round off a full shoe.
pub fn best_chart(rules: &Rules) -> Chart {
    static CHARTS: LazyLock<Memo<Rules, Chart>> = LazyLock::new(|| Memo::new(1 << 16));
    // What a natural pays changes no decision.
    let rules = Rules { blackjack_pays: Rules::default().blackjack_pays, ..rules.off_the_top() };
    CHARTS.get(rules, || {
        let columns: Vec<Plays> =
            Column::all(&rules, &rules.full_shoe()).map(|(column, _)| Fit::best(&column)).collect();
        Chart::from_fn(|row, up| columns[up.index()].0[row.index()])
    })
}

/// A chart's plays against one up card.
#[derive(Clone, Copy, PartialEq)]
struct Plays([Play; Row::COUNT]);

impl Policy for Plays {
    #[inline]
    fn decide(&self, turn: &Turn<'_>) -> Action {
        first_legal(self.0[Row::of(turn).index()], turn.legal())
    }
}

fn first_legal(play: Play, legal: Actions) -> Action {
    play.actions().into_iter().find(|&action| legal.contains(action)).unwrap_or(Action::Stand)
}

fn total_row(hand: Hand) -> Row {
    Row::of_total(hand.total(), hand.is_soft())
}

/// The first of the highest scores.
fn highest<T: PartialOrd>(scores: &[T]) -> usize {
    (1..scores.len()).fold(0, |best, next| if scores[next] > scores[best] { next } else { best })
}

/// The payback of an action, where `later` holds that of the hands that a hit leads to.
fn payback(tree: &Tree, later: &[f64], id: Id, action: Action) -> f64 {
    if action == Action::Hit {
        HANDS.draws(id).map(|next| later[next]).sum()
    } else {
        tree.payback(id, action)
    }
}

/// The payback of each of the hands `ids`, which are in order and hold all that the plays hit to.
fn play_out(tree: &Tree, plays: &Plays, ids: &[Id]) -> Vec<f64> {
    let mut later = vec![0.0; HANDS.count()];
    for &id in ids.iter().rev() {
        later[id] = payback(tree, &later, id, tree.action(id, plays));
    }
    later
}

/// The search for one column.
struct Fit {
    plays: Plays,
    unsplit: Tree,
    /// Every hand of two cards or more.
    ids: Vec<Id>,
    /// For each value, unless the rules forbid splitting.
    splits: Vec<Split>,
}

impl Fit {
    fn best(column: &Column) -> Plays {
        let ids: Vec<Id> = (0..HANDS.count()).filter(|&id| HANDS.hand(id).len() >= 2).collect();
        let mut unsplit = Tree::unsplit(column);
        unsplit.settle(ids.iter().copied());
        let pairs = Card::ALL.into_iter().filter(|_| column.rules.max_hands > 1);
        let splits = pairs.map(|card| Split::by(&Plays([Play::Split; Row::COUNT]), column, card)).collect();
        let mut fit = Self { plays: Plays([Play::Stand; Row::COUNT]), unsplit, ids, splits };
        fit.draft_totals();
        loop {
            fit.choose_pairs();
            let Some((row, play)) = fit.best_change() else { return fit.plays };
            fit.plays.0[row] = play;
        }
    }

    /// Gives each total the play that suits all its hands, with and without a second bet to hand.
    /// This stays in the cells and fallbacks that the finished chart never reaches.
    fn draft_totals(&mut self) {
        let (tree, mut later) = (&self.unsplit, vec![0.0; HANDS.count()]);
        for ids in self.ids.chunk_by(|&a, &b| total_row(HANDS.hand(a)) == total_row(HANDS.hand(b))).rev() {
            let mut scores = [0.0; TOTAL_PLAYS];
            for &id in ids {
                let legal = tree.legal(HANDS.hand(id));
                let [stand, hit] =
                    [Action::Stand, Action::Hit].map(|action| payback(tree, &later, id, action));
                let worth = |action| match action {
                    Action::Stand => stand,
                    Action::Hit => hit,
                    _ => tree.payback(id, action),
                };
                for (score, play) in scores.iter_mut().zip(PLAYS) {
                    *score += worth(first_legal(play, legal)) + worth(play.actions()[1]);
                }
            }
            let hand = HANDS.hand(ids[0]);
            let play = if hand.total() == 21 { Play::Stand } else { PLAYS[highest(&scores)] };
            self.plays.0[total_row(hand).index()] = play;
            ids.iter().for_each(|&id| later[id] = payback(tree, &later, id, play.actions()[1]));
        }
    }

    /// Gives each pair its best play, and of those the one with the best fallback.
    fn choose_pairs(&mut self) {
        let later = play_out(&self.unsplit, &self.plays, &self.ids);
        for card in Card::ALL {
            let (row, pair) = (Row::Pair(card), Hand::of(&[card, card]));
            let Some(split) = self.splits.get_mut(card.index()) else {
                self.plays.0[row.index()] = self.plays.0[row.as_total().index()];
                continue;
            };
            self.plays.0[row.index()] = Play::Split;
            let (tree, id) = (&self.unsplit, HANDS.id(pair));
            let split = split.payback(&self.plays, tree, id);
            let worth =
                |action| if action == Action::Split { split } else { payback(tree, &later, id, action) };
            let scores =
                PLAYS.map(|play| (worth(first_legal(play, tree.legal(pair))), worth(play.actions()[1])));
            self.plays.0[row.index()] = PLAYS[highest(&scores)];
        }
    }

    /// The change to a total's cell that gains most, if any gains.
    fn best_change(&mut self) -> Option<(usize, Play)> {
        let mut gains = [[0.0; TOTAL_PLAYS]; Row::COUNT];
        add_gains(&mut gains, &mut self.unsplit, &self.plays);
        for (card, split) in Card::ALL.into_iter().zip(&mut self.splits) {
            if self.unsplit.action(HANDS.id(Hand::of(&[card, card])), &self.plays) == Action::Split {
                split.trees.iter_mut().for_each(|tree| add_gains(&mut gains, tree, &self.plays));
            }
        }
        let best = highest(gains.as_flattened());
        (gains.as_flattened()[best] > NOISE).then(|| (best / TOTAL_PLAYS, PLAYS[best % TOTAL_PLAYS]))
    }
}

/// Adds what each play, put in each total's cell, would gain on this tree's hands.
fn add_gains(gains: &mut [[f64; TOTAL_PLAYS]; Row::COUNT], tree: &mut Tree, plays: &Plays) {
    let visits = tree.follow(plays);
    let has_choice = |visit: &&Visit| {
        let legal = tree.legal(HANDS.hand(visit.id));
        legal.contains(Action::Hit) && !legal.contains(Action::Split)
    };
    let choices: Vec<Visit> = visits.iter().filter(has_choice).copied().collect();
    let ids = one_change_away(tree, plays, &choices);
    tree.settle(ids.iter().copied());
    let later = play_out(tree, plays, &ids);
    for Visit { id, orders, action: own } in choices {
        let (hand, mut gain) = (HANDS.hand(id), [0.0; Action::ALL.len()]);
        let legal = tree.legal(hand);
        for action in legal.iter().filter(|&action| action != own) {
            gain[action as usize] = orders * (payback(tree, &later, id, action) - later[id]);
        }
        for (sum, play) in gains[total_row(hand).index()].iter_mut().zip(PLAYS) {
            *sum += gain[first_legal(play, legal) as usize];
        }
    }
}

/// These hands, and all that the plays come to after a card is drawn to one of them.
fn one_change_away(tree: &Tree, plays: &Plays, choices: &[Visit]) -> Vec<Id> {
    let starts: Vec<(Id, f64)> = choices.iter().map(|visit| (visit.id, 1.0)).collect();
    let (mut ids, mut choices) = (Vec::new(), choices.iter().peekable());
    HANDS.walk(&starts, |id, _| {
        ids.push(id);
        choices.next_if(|visit| visit.id == id).is_some() || tree.action(id, plays) == Action::Hit
    });
    ids
}
