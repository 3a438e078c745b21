//! The hands that can grow from some first cards against one up card, and what each action pays back.
//!
//! Every figure is multiplied by the chance of dealing the hand's values in one given order. A draw is then
//! worth the plain sum of the hands that it leads to, and a peek needs no conditioning.

use std::collections::BTreeMap;

use super::column::Column;
use super::deal_odds::DealOdds;
use super::dealer::Dealer;
use super::hands::{HANDS, Id, Node, PerHand};
use super::showdown::Showdown;
use super::suits::SuitOdds;
use cutcard_game::{Action, Actions, Card, Money, PlayerHand, Policy, Suit, Turn};

/// A hand and its weight: the number of orders in which it comes, times the chance of its suits.
pub(crate) type Start = (Node, f64);

/// A hand that a policy comes to, and an action that it takes there.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub node: Node,
    /// As for a [`Start`], times the chances of the policy's choices, this one included.
    pub weight: f64,
    pub action: Action,
}

pub(crate) struct Tree {
    pub column: Column,
    /// How many hands the seat has.
    hands: u8,
    odds: DealOdds,
    /// Without the cards outside the hand whose suits are known.
    pub suits: SuitOdds,
    /// For each set of cards, its place in `showdowns` counted from 1, or 0 before it is settled.
    places: Vec<u16>,
    showdowns: Vec<Showdown>,
}

impl Tree {
    pub fn new(column: &Column, hands: u8, odds: DealOdds) -> Self {
        let (suits, places) = (SuitOdds::of(&column.rules), vec![0; HANDS.count()]);
        Self { column: *column, hands, odds, suits, places, showdowns: Vec::new() }
    }

    pub fn unsplit(column: &Column) -> Self {
        Self::new(column, 1, DealOdds::new(&column.shoe))
    }

    /// Every hand of two cards that the empty hand `blank` can be dealt.
    pub fn openings(&self, blank: PlayerHand) -> Vec<Start> {
        let mut starts = Vec::new();
        for high in Card::ALL {
            for low in Card::ALL.into_iter().take(high.value().into()) {
                let orders = if low == high { 1.0 } else { 2.0 };
                self.deal(blank, [low, high], None, |node, share| starts.push((node, orders * share)));
            }
        }
        starts
    }

    /// Tells `each` what the empty hand `blank` can be with these two cards, and the share of each by its
    /// suits. `suit` is that of the first card, if it is known.
    pub fn deal(
        &self,
        blank: PlayerHand,
        cards: [Card; 2],
        suit: Option<Suit>,
        mut each: impl FnMut(Node, f64),
    ) {
        let rules = &self.column.rules;
        if !self.column.traits.reads_suits {
            return each(Node::of(blank.with(rules, cards[0], None).with(rules, cards[1], None)), 1.0);
        }
        self.suits
            .two_cards(rules, blank, cards, suit)
            .into_iter()
            .for_each(|(hand, share)| each(Node::of(hand), share));
    }

    /// Tells `each` of the hands that one more card makes without a bust, and the share of each by its suits.
    #[inline]
    pub fn draws(&self, node: Node, mut each: impl FnMut(Node, f64)) {
        let Some(suit) = node.hand.suit() else {
            return HANDS.draws(node.id).for_each(|id| each(node.with_cards(id), 1.0));
        };
        for (card, id) in Card::ALL.into_iter().zip(HANDS.draws(node.id)) {
            let suited = Node { id, hand: node.hand.with(&self.column.rules, card, Some(suit)) };
            let rest = self.suits.without(node.hand.cards.count(card), card, Some(suit));
            let share = if suited.has_suits() { rest.chance(card, suit) } else { 0.0 };
            if share > 0.0 {
                each(suited, share);
            }
            each(node.with_cards(id), 1.0 - share);
        }
    }

    /// Follows draws from `starts`, which have the same bets. `draws` is told of each hand once,
    /// after all that lead to it, with their summed weight. It says how much of that takes a card.
    #[inline]
    pub fn walk(&self, starts: &[Start], mut draws: impl FnMut(Node, f64) -> f64) {
        let Some(&(first, _)) = starts.first() else { return };
        // A hand with suits can only come from another with suits, so those go first.
        let (mut suited, mut plain) = (BTreeMap::new(), Vec::new());
        let mut arrive = |suited: &mut BTreeMap<_, Start>, node: Node, weight| match node.has_suits() {
            true => suited.entry(node.key()).or_insert((node, 0.0)).1 += weight,
            false => plain.push((node.id, weight)),
        };
        starts.iter().for_each(|&(node, weight)| arrive(&mut suited, node, weight));
        while let Some((_, (node, weight))) = suited.pop_first() {
            let drawing = draws(node, weight);
            if drawing > 0.0 {
                self.draws(node, |next, share| arrive(&mut suited, next, drawing * share));
            }
        }
        HANDS.walk(&plain, |id, weight| draws(first.with_cards(id), weight));
    }

    /// Works out the showdowns of these cards, which is where the time goes, unless they are known.
    pub fn settle(&mut self, ids: impl IntoIterator<Item = Id>) {
        let mut hands = Vec::new();
        for id in ids {
            if self.places[id] == 0 {
                hands.push(HANDS.hand(id));
                self.places[id] = (self.showdowns.len() + hands.len()) as u16;
            }
        }
        if !hands.is_empty() {
            let finals = Dealer::of(&self.column.rules, self.column.up).finals(&self.odds, &hands);
            self.showdowns
                .extend(hands.iter().zip(&finals).map(|(&hand, finals)| Showdown::new(hand, finals)));
        }
    }

    /// The hand must be settled.
    #[inline]
    pub fn showdown(&self, node: Node) -> &Showdown {
        &self.showdowns[usize::from(self.places[node.id]) - 1]
    }

    #[inline]
    pub fn legal(&self, node: Node) -> Actions {
        self.column.rules.choices(&node.hand, self.column.up, self.hands)
    }

    /// The chance that the policy takes each of [`Action::ALL`].
    #[inline]
    pub fn chances(&self, node: Node, policy: &(impl Policy + ?Sized)) -> [f64; 5] {
        let (legal, Column { rules, up, shoe, .. }) = (self.legal(node), &self.column);
        if legal == Actions::only(Action::Stand) {
            return Action::ALL.map(|action| f64::from(action == Action::Stand));
        }
        let ask = |legal| {
            let chances = policy.chances(&Turn::of(node.hand, *up, legal, shoe));
            Action::ALL.map(|action| chances.of(action))
        };
        let first = ask(legal);
        let surrenders = first[Action::Surrender as usize];
        if !rules.surrenders_before_peek(*up) || node.hand.double.is_some() || surrenders == 1.0 {
            return first;
        }
        // Before the peek, any other answer only declines the surrender. The hand is then asked again.
        let mut chances = ask(legal.without(Action::Surrender)).map(|chance| (1.0 - surrenders) * chance);
        chances[Action::Surrender as usize] = surrenders;
        chances
    }

    /// What the policy does from `starts`, which are settled along with every hand that it doubles or ends on.
    pub fn follow(&mut self, starts: &[Start], policy: &(impl Policy + ?Sized)) -> Vec<Visit> {
        let mut visits = Vec::new();
        self.walk(starts, |node, weight| {
            let chances = self.chances(node, policy);
            for (action, chance) in Action::ALL.into_iter().zip(chances) {
                if chance > 0.0 {
                    visits.push(Visit { node, weight: weight * chance, action });
                }
            }
            weight * chances[Action::Hit as usize]
        });
        let mut ends: Vec<Id> = starts.iter().map(|(node, _)| node.id).collect();
        for visit in visits.iter().filter(|visit| visit.action != Action::Hit) {
            ends.push(visit.node.id);
            if visit.action == Action::Double {
                ends.extend(HANDS.draws(visit.node.id));
            }
        }
        ends.sort();
        self.settle(ends);
        visits
    }

    /// What the hand stands to lose.
    pub fn stake(&self, node: Node) -> f64 {
        self.showdown(node).mean(self.column.stake(&node.hand))
    }

    /// What a double adds to that.
    pub fn second_stake(&self, node: Node) -> f64 {
        let doubled = node.hand.doubled(&self.column.rules);
        self.showdown(node).mean(self.column.stake(&doubled) - self.column.stake(&node.hand))
    }

    /// The hands that a double makes without a bust.
    #[inline]
    pub fn doubles(&self, node: Node) -> impl Iterator<Item = Node> {
        let doubled = Node { hand: node.hand.doubled(&self.column.rules), ..node };
        HANDS.draws(node.id).map(move |id| doubled.with_cards(id))
    }

    /// The chance that the policy gives up this doubled hand.
    #[inline]
    pub fn rescue_chance(&self, node: Node, policy: &(impl Policy + ?Sized)) -> f64 {
        if self.column.rules.double_rescue {
            self.chances(node, policy)[Action::Surrender as usize]
        } else {
            0.0
        }
    }

    /// The payback of standing or of giving up.
    #[inline]
    pub fn finished(&self, node: Node, action: Action) -> f64 {
        let hand = PlayerHand { surrendered: action == Action::Surrender, ..node.hand };
        self.column.finished(&hand, self.showdown(node))
    }

    /// Whether giving up this doubled hand does better than standing.
    pub fn should_rescue(&self, node: Node) -> bool {
        node.hand.double == Some(Money::Added)
            && self.legal(node).contains(Action::Surrender)
            && self.finished(node, Action::Surrender) > self.finished(node, Action::Stand)
    }

    /// The payback of an action, less any second stake, and without that of the hands that a hit or a split
    /// leads to. The policy is asked about the rescue.
    #[inline]
    pub fn payback(&self, node: Node, action: Action, policy: &(impl Policy + ?Sized)) -> f64 {
        let doubled = |node| match self.rescue_chance(node, policy) {
            0.0 => self.finished(node, Action::Stand),
            rescues => {
                rescues * self.finished(node, Action::Surrender)
                    + (1.0 - rescues) * self.finished(node, Action::Stand)
            }
        };
        match action {
            Action::Hit => self.column.at_peek(&node.hand, || *self.showdown(node)),
            Action::Split => 0.0,
            Action::Double => self.doubles(node).map(doubled).sum::<f64>() - self.second_stake(node),
            _ => self.finished(node, action),
        }
    }

    /// The payback of an action but a split, where `later` holds that of the hands that a hit leads to.
    #[inline]
    pub fn payback_with(
        &self,
        later: &PerHand<f64>,
        node: Node,
        action: Action,
        policy: &impl Policy,
    ) -> f64 {
        let mut payback = self.payback(node, action, policy);
        if action == Action::Hit {
            self.draws(node, |next, share| payback += share * later.get(next));
        }
        payback
    }

    /// What all these visits pay back, apart from their splits.
    pub fn paybacks(&self, visits: &[Visit], policy: &(impl Policy + ?Sized)) -> f64 {
        visits.iter().map(|visit| visit.weight * self.payback(visit.node, visit.action, policy)).sum()
    }
}
