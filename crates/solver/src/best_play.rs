//! The best play for the exact cards held, by the convention known as CDZ-: a split hand is played as is best
//! when no other card is missing from the shoe, and a split pair is resplit whenever that is allowed.

use rustc_hash::FxHashMap;

use super::column::{Column, Traits};
use super::hands::{Node, PerHand};
use super::split::{Detail, Split};
use super::tree::{Start, Tree};
use cutcard_game::{Action, Card, Hand, Money, PlayerHand, Policy, Stage, Turn};

/// Something for unsplit hands, and for split ones by whose money they carry.
type ByBet<T> = [Option<T>; 4];

fn place(hand: &PlayerHand) -> usize {
    if hand.from_split { 1 + hand.bet as usize } else { 0 }
}

#[derive(Clone, Copy, Debug)]
struct Preference {
    /// From best to worst.
    actions: [Action; 5],
    /// Whether to give up these cards, if they come of a double with the player's money.
    rescue: bool,
}

/// The best play for each hand against one up card.
#[derive(Clone, Debug)]
pub(crate) struct Preferences {
    traits: Traits,
    hands: ByBet<PerHand<Preference>>,
}

impl Preferences {
    /// The best legal action, which for a split pair need not be to resplit.
    #[inline]
    pub fn best(&self, turn: &Turn<'_>) -> Action {
        let node = Node::of(self.traits.stand_in(turn.held()));
        let solved = self.hands[place(&node.hand)].as_ref().or(self.hands[0].as_ref());
        let Preference { actions, rescue } = solved.expect("only solved hands are asked about").get(node);
        let actions = match node.hand.double {
            None => &actions[..],
            Some(Money::Added) if rescue => &[Action::Surrender],
            Some(_) => &[],
        };
        actions.iter().copied().find(|&action| turn.can(action)).unwrap_or(Action::Stand)
    }

    fn change(&mut self, node: Node, change: impl FnOnce(&mut Preference)) {
        let unranked = || PerHand::filled(Preference { actions: Action::ALL, rescue: false });
        let hands = self.hands[place(&node.hand)].get_or_insert_with(unranked);
        let mut preference = hands.get(node);
        change(&mut preference);
        hands.set(node, preference);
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
    /// The payback of each hand of three cards or more, played at its best.
    later: ByBet<PerHand<f64>>,
    /// The payback of each pair that has been weighed for a split.
    splits: FxHashMap<PlayerHand, f64>,
}

impl BestPlay {
    /// Every hand, and every split.
    pub fn of_all(column: &Column) -> Self {
        let tree = Tree::unsplit(column);
        let mut roots: Vec<PlayerHand> =
            tree.openings(PlayerHand::default()).iter().map(|start| start.0.hand).collect();
        let splits = column.rules.max_hands > 1;
        let pairs: Vec<PlayerHand> =
            roots.iter().copied().filter(|hand| splits && hand.cards.is_pair()).collect();
        let pairs_by_card = pairs.chunk_by(|a, b| a.cards == b.cards);
        if column.traits.split_hands_differ {
            // Every hand of two cards is solved for every bet, so that any turn can be answered.
            let mut blanks: Vec<PlayerHand> = pairs.iter().flat_map(|pair| blanks(column, pair)).collect();
            blanks.sort_by_key(place);
            blanks.dedup();
            roots.extend(blanks.into_iter().flat_map(|blank| tree.openings(blank)).map(|start| start.0.hand));
        }
        let mut best = Self::new(tree, &roots);
        pairs_by_card.for_each(|pairs| best.weigh_splits(pairs));
        best
    }

    /// This hand and all that can grow from it, by a split too if it `splits`.
    pub fn of(tree: Tree, hand: PlayerHand, splits: bool) -> Self {
        let mut roots = vec![hand];
        let Some(card) = hand.cards.pair().filter(|_| splits) else { return Self::new(tree, &roots) };
        for blank in blanks(&tree.column, &hand) {
            for second in Card::ALL {
                tree.deal(blank, [card, second], None, |node, _| roots.push(node.hand));
            }
        }
        let mut best = Self::new(tree, &roots);
        best.weigh_splits(&[hand]);
        best
    }

    fn new(tree: Tree, roots: &[PlayerHand]) -> Self {
        let traits = tree.column.traits;
        let preferences = Preferences { traits, hands: ByBet::default() };
        let mut best = Self { tree, preferences, later: ByBet::default(), splits: FxHashMap::default() };
        let mut starts: [Vec<Start>; 4] = Default::default();
        for root in roots {
            let node = Node::of(traits.stand_in(PlayerHand { double: None, ..*root }));
            // The same cards are solved without their suits too, for a turn that does not give them.
            starts[place(&node.hand)].extend([(node, 1.0), (node.with_cards(node.id), 1.0)]);
        }
        starts.iter().filter(|starts| !starts.is_empty()).for_each(|starts| best.solve(starts));
        best
    }

    /// Solves these hands, which have the same bet, and all that can grow from them.
    fn solve(&mut self, starts: &[Start]) {
        let mut nodes = Vec::new();
        self.tree.walk(starts, |node, _| {
            nodes.push(node);
            1.0
        });
        self.tree.settle(nodes.iter().filter(|node| !node.has_suits()).map(|node| node.id));
        let mut later = PerHand::filled(0.0);
        for &node in nodes.iter().rev() {
            let legal = self.tree.legal(node);
            let paybacks =
                Action::ALL.map(|action| match legal.contains(action) && action != Action::Split {
                    true => self.tree.payback_with(&later, node, action, &self.preferences),
                    false => f64::NEG_INFINITY,
                });
            let actions = ranked(paybacks);
            later.set(node, paybacks[actions[0] as usize]);
            let doubled = PlayerHand { double: Some(Money::Added), suits: [None; 2], ..node.hand };
            let rescue = self.tree.column.rules.double_rescue
                && self.tree.should_rescue(Node { hand: doubled, ..node });
            self.preferences.change(node, |preference| *preference = Preference { actions, rescue });
        }
        self.later[place(&starts[0].0.hand)] = Some(later);
    }

    /// Weighs a split of these pairs, which differ only in their suits, against their other actions.
    pub fn weigh_splits(&mut self, pairs: &[PlayerHand]) {
        let Column { rules, traits, .. } = self.tree.column;
        let detail = Detail { by_suits: traits.reads_suits, ..Detail::default() };
        let mut split = Split::by(&self.preferences, &self.tree.column, traits.stand_in(pairs[0]), detail);
        let without_suits = PlayerHand { suits: [None; 2], ..pairs[0] };
        for pair in pairs.iter().chain([&without_suits]).map(|&pair| traits.stand_in(pair)) {
            if !self.splits.contains_key(&pair) {
                let payback = split.payback(&self.preferences, &self.tree, Split::suits_of(&rules, &pair));
                self.splits.insert(pair, payback);
                let legal = self.tree.legal(Node::of(pair));
                let paybacks = Action::ALL.map(|action| match legal.contains(action) {
                    true => self.payback(pair, action),
                    false => f64::NEG_INFINITY,
                });
                self.preferences.change(Node::of(pair), |preference| preference.actions = ranked(paybacks));
            }
        }
    }

    /// The payback of a solved hand's stand-in, if it takes this action and then plays at its best.
    pub fn payback(&self, hand: PlayerHand, action: Action) -> f64 {
        let node = Node::of(self.tree.column.traits.stand_in(hand));
        let later = self.later[place(&node.hand)].as_ref().expect("the hand is solved");
        match action {
            Action::Split => self.splits[&node.hand],
            _ => self.tree.payback_with(later, node, action, &self.preferences),
        }
    }
}

/// The stand-ins for a split's two hands, before any card.
fn blanks(column: &Column, pair: &PlayerHand) -> [PlayerHand; 2] {
    let blank =
        |half| column.traits.stand_in(PlayerHand { cards: Hand::default(), suits: [None; 2], ..half });
    pair.split(&column.rules).map(blank)
}

/// The actions from best to worst. Equal ones keep the order of [`Action::ALL`].
#[inline]
fn ranked(paybacks: [f64; 5]) -> [Action; 5] {
    let mut actions = Action::ALL;
    // An insertion sort, since most hands have only two actions, and those come first.
    for next in (1..actions.len()).filter(|&next| paybacks[next] > f64::NEG_INFINITY) {
        let mut place = next;
        while place > 0 && paybacks[next] > paybacks[actions[place - 1] as usize] {
            actions.swap(place, place - 1);
            place -= 1;
        }
    }
    actions
}
