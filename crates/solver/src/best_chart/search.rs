//! The search for the best plays against one up card.

use super::plays::{
    LENGTHS, NOISE, PLAYS, Plays, ROWS, RowPlays, Scores, TOTAL_PLAYS, best_row, changes, highest,
    length_place, row_place,
};
use super::sections;
use crate::column::Column;
use crate::hands::{HANDS, Node, PerHand};
use crate::split::{Detail, Split};
use crate::tree::{Start, Tree, Visit};
use cutcard_game::{Action, Card, Hand, Line, Money, Play, PlayerHand, Row, Section};

/// In a finite shoe, longer hands get a play of their own only if it gains this much of a bet in the rounds with
/// that up card. Less is not worth learning.
const WORTH_LEARNING: f64 = 1e-6;

/// For so many steps, a chart that counts cards has all its rows changed at once, which is quicker but might
/// never settle.
const BOLD_STEPS: usize = 4;

pub(super) struct Search {
    plays: Plays,
    unsplit: Tree,
    openings: Vec<Start>,
    /// For each value, unless the rules forbid splitting.
    splits: Vec<Split>,
}

/// New plays for the row at `place`.
struct Change {
    place: usize,
    plays: RowPlays,
    gain: f64,
}

impl Search {
    pub fn best(column: &Column) -> Plays {
        let mut search = Self::new(column);
        sections(&column.rules).rev().for_each(|section| search.draft(section));
        let mut bold_steps = if column.traits.counts_cards { BOLD_STEPS } else { 0 };
        loop {
            search.choose_pairs();
            let mut changes = search.gainful_changes();
            if changes.is_empty() {
                return search.plays;
            }
            if bold_steps == 0 {
                let gains: Vec<f64> = changes.iter().map(|change| change.gain).collect();
                changes = vec![changes.swap_remove(highest(&gains))];
            }
            bold_steps = bold_steps.saturating_sub(1);
            changes.iter().for_each(|change| search.plays.0[change.place] = change.plays);
        }
    }

    fn new(column: &Column) -> Self {
        let mut unsplit = Tree::unsplit(column);
        unsplit.settle((0..HANDS.count()).filter(|&id| HANDS.hand(id).len() >= 2));
        let resplits = Plays::filled(Play::Split);
        let split = |card| Split::by(&resplits, column, Hand::of(&[card, card]).into(), Detail::default());
        let splits = Card::ALL.into_iter().filter(|_| column.rules.max_hands > 1).map(split).collect();
        Self {
            plays: Plays::filled(Play::Stand),
            openings: unsplit.openings(PlayerHand::default()),
            unsplit,
            splits,
        }
    }

    /// Gives each total of a table the play that suits all its hands, whether or not they can be doubled.
    /// This stays in the cells and fallbacks that the finished chart never reaches.
    fn draft(&mut self, section: Section) {
        let is_free = matches!(section, Section::Free | Section::FreeRescue);
        let blank = Node::of(PlayerHand {
            from_split: is_free,
            bet: if is_free { Money::Free } else { Money::Original },
            double: section.is_rescue().then_some(Money::Added),
            ..PlayerHand::default()
        });
        let nodes = (0..HANDS.count()).map(|id| blank.with_cards(id));
        let mut nodes: Vec<Node> = nodes.filter(|node| node.hand.cards.len() >= 2).collect();
        let place = |node: &Node| row_place(Line::of(&node.hand, false));
        if section.is_rescue() {
            nodes.sort_by_key(place);
        }
        let (tree, mut later) = (&self.unsplit, PerHand::filled(0.0));
        for nodes in nodes.chunk_by(|a, b| place(a) == place(b)).rev() {
            let (mut scores, mut has_choice) = (Scores::default(), false);
            for &node in nodes {
                let (legal, mut paybacks) =
                    (tree.legal(node).without(Action::Split), [0.0; Action::ALL.len()]);
                for action in legal.iter() {
                    paybacks[action as usize] = tree.payback_with(&later, node, action, &self.plays);
                    has_choice |= action != Action::Stand;
                }
                let fewer = if section.is_rescue() {
                    legal
                } else {
                    legal.without(Action::Double).without(Action::Surrender)
                };
                for (score, play) in scores[length(tree, node)].iter_mut().zip(PLAYS) {
                    *score += paybacks[play.first_legal(legal) as usize]
                        + paybacks[play.first_legal(fewer) as usize];
                }
            }
            if has_choice {
                self.plays.0[place(&nodes[0])] = tidied(best_row(&scores, NOISE).0, section);
            }
            for &node in nodes {
                let action = self.plays.get(Line::of(&node.hand, false)).first_legal(tree.legal(node));
                later.set(node, tree.payback_with(&later, node, action, &self.plays));
            }
        }
    }

    /// Gives each pair its best play, and of those the one with the best fallback.
    fn choose_pairs(&mut self) {
        let tree = &self.unsplit;
        let pairs: Vec<Start> =
            self.openings.iter().copied().filter(|start| start.0.hand.cards.is_pair()).collect();
        let later = play_out(tree, &self.plays, &one_change_away(tree, &self.plays, &pairs));
        for (card, suits) in Card::ALL.into_iter().zip(pairs.chunk_by(|a, b| a.0.id == b.0.id)) {
            let line = Line::new(Section::Main, Row::Pair(card));
            let Some(split) = self.splits.get_mut(card.index()) else {
                self.plays.set_row(line, self.plays.get(Line { row: line.row.as_total(), ..line }));
                continue;
            };
            self.plays.set_row(line, Play::Split);
            let split = split.payback(&self.plays, tree, [None; 2]);
            let worth = |action| match action {
                Action::Split => split,
                _ => suits
                    .iter()
                    .map(|&(node, share)| share * tree.payback_with(&later, node, action, &self.plays))
                    .sum(),
            };
            let scores =
                PLAYS.map(|play| (worth(play.first_legal(tree.legal(suits[0].0))), worth(play.actions()[1])));
            self.plays.set_row(line, PLAYS[highest(&scores)]);
        }
    }

    /// For each total's row, the change that gains most, if any gains.
    fn gainful_changes(&mut self) -> Vec<Change> {
        let mut gains = vec![Scores::default(); ROWS];
        add_gains(&mut gains, &mut self.unsplit, &self.openings, &self.plays);
        for (card, split) in Card::ALL.into_iter().zip(&mut self.splits) {
            let pair = Node::of(Hand::of(&[card, card]).into());
            if action(&self.unsplit, &self.plays, pair) == Action::Split {
                let starts = split.starts(self.unsplit.suits, [None; 2]);
                for (part, starts) in split.parts.iter_mut().zip(starts) {
                    add_gains(&mut gains, &mut part.tree, &starts, &self.plays);
                }
            }
        }
        let cost = if self.unsplit.column.shoe.is_infinite() { 10.0 * NOISE } else { WORTH_LEARNING };
        let change = |(place, gains): (usize, &mut Scores)| {
            let now = self.plays.0[place];
            // Where nothing is gained, the row keeps a play that it has.
            gains[0]
                .iter_mut()
                .zip(PLAYS)
                .filter(|&(_, play)| play != now[0])
                .for_each(|(gain, _)| *gain -= NOISE / 4.0);
            let (plays, gain) = best_row(gains, cost);
            let (plays, gain) =
                (tidied(plays, Section::ALL[place / Row::COUNT]), gain + cost * changes(&now));
            (gain > NOISE && plays != now).then_some(Change { place, plays, gain })
        };
        gains.iter_mut().enumerate().filter_map(change).collect()
    }
}

/// A doubled hand cannot be hit, so its plays say to stand where they would otherwise say to hit.
fn tidied(plays: RowPlays, section: Section) -> RowPlays {
    match (section.is_rescue(), plays[0].actions()[0]) {
        (false, _) => plays,
        (true, Action::Surrender) => [Play::SurrenderOrStand; LENGTHS],
        (true, _) => [Play::Stand; LENGTHS],
    }
}

/// Which of a row's plays a hand is scored under.
fn length(tree: &Tree, node: Node) -> usize {
    if tree.column.traits.counts_cards { length_place(Line::of(&node.hand, false)) } else { 0 }
}

#[inline]
fn action(tree: &Tree, plays: &Plays, node: Node) -> Action {
    let legal = tree.legal(node);
    plays.get(Line::of(&node.hand, legal.contains(Action::Split))).first_legal(legal)
}

/// The payback of each of `nodes`, which are in order and hold all that the plays hit to.
fn play_out(tree: &Tree, plays: &Plays, nodes: &[Node]) -> PerHand<f64> {
    let mut later = PerHand::filled(0.0);
    for &node in nodes.iter().rev() {
        later.set(node, tree.payback_with(&later, node, action(tree, plays, node), plays));
    }
    later
}

/// Adds what each play, put in each total's cell, would gain on the hands that grow from `starts`.
fn add_gains(gains: &mut [Scores], tree: &mut Tree, starts: &[Start], plays: &Plays) {
    let visits = tree.follow(starts, plays);
    let has_choice = |visit: &&Visit| {
        let legal = tree.legal(visit.node);
        legal.contains(Action::Hit) && !legal.contains(Action::Split)
    };
    let choices: Vec<Start> =
        visits.iter().filter(has_choice).map(|visit| (visit.node, visit.weight)).collect();
    let nodes = one_change_away(tree, plays, &choices);
    let doubles = nodes.iter().filter(|&&node| action(tree, plays, node) == Action::Double);
    let ids: Vec<_> =
        nodes.iter().map(|node| node.id).chain(doubles.flat_map(|node| HANDS.draws(node.id))).collect();
    tree.settle(ids);
    let later = play_out(tree, plays, &nodes);
    let mut add = |node: Node, weight: f64| {
        let (line, legal) = (Line::of(&node.hand, false), tree.legal(node));
        let (taken, mut gain) = (action(tree, plays, node), [0.0; Action::ALL.len()]);
        let now = if node.hand.double.is_some() { tree.finished(node, taken) } else { later.get(node) };
        for action in legal.iter().filter(|&action| action != taken) {
            gain[action as usize] = weight * (tree.payback_with(&later, node, action, plays) - now);
        }
        for (sum, play) in gains[row_place(line)][length(tree, node)].iter_mut().zip(&PLAYS[..TOTAL_PLAYS]) {
            *sum += gain[play.first_legal(legal) as usize];
        }
    };
    choices.into_iter().for_each(|(node, weight)| add(node, weight));
    for visit in
        visits.iter().filter(|visit| tree.column.rules.double_rescue && visit.action == Action::Double)
    {
        let paid = tree.doubles(visit.node).filter(|node| node.hand.double == Some(Money::Added));
        paid.for_each(|node| add(node, visit.weight));
    }
}

/// These hands, and all that the plays come to after a card is drawn to one of them, in order.
fn one_change_away(tree: &Tree, plays: &Plays, choices: &[Start]) -> Vec<Node> {
    let (mut is_choice, mut nodes) = (PerHand::filled(false), Vec::new());
    choices.iter().for_each(|&(node, _)| is_choice.set(node, true));
    tree.walk(choices, |node, _| {
        nodes.push(node);
        f64::from(is_choice.get(node) || action(tree, plays, node) == Action::Hit)
    });
    nodes
}
