//! The exact value of a split, resplits included.
//!
//! Under a fixed policy the cards that other hands draw do not change a hand's expected value. All that
//! matters is which earlier second cards were pair cards, for those decide whether the hand exists and may be
//! resplit. Write `p` for "an earlier second card is a pair card", so that `1 - p` is "it is not". A split is then
//! a polynomial in `p`, whose term in `p^k` is one hand played from a shoe that lacks `k` more pair cards.

use super::column::Column;
use super::deal_odds::{DealOdds, Further};
use super::hands::Node;
use super::suits::SuitOdds;
use super::tree::{Start, Tree};
use cutcard_game::{Action, Card, Hand, PlayerHand, Policy, Rules, Suit, Turn};

/// Coefficients of `1` to `p^4`, which is as far as four hands go. With the pair's other card, they
/// weigh 1 to 5 further cards.
type Polynomial = Further;

/// The hands that come of splitting one pair.
pub(crate) struct Split {
    card: Card,
    /// The pair, with the bet that the first hand is valued with.
    pair: PlayerHand,
    pub parts: Vec<Part>,
}

/// Hands that are alike but for their second cards.
pub(crate) struct Part {
    pub tree: Tree,
    kind: Kind,
    seconds: Seconds,
}

/// What a split hand is before its second card.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    /// The hand with its bet and no cards.
    blank: PlayerHand,
    /// Which of the first pair's cards it starts with, where that card's suit can matter.
    first: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Seconds {
    Any,
    NotPair,
    Pair,
}

/// What is asked of a split, beyond its value for a pair of any suits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    /// Its value for given suits.
    pub by_suits: bool,
    /// The pairs that are always resplit, which add nothing to the value.
    pub resplit_pairs: bool,
}

impl Split {
    /// The split as this policy plays it. It is not shown a pair's suits when it is asked whether to resplit.
    pub fn by(policy: &(impl Policy + ?Sized), column: &Column, pair: PlayerHand, detail: Detail) -> Self {
        let (rules, card) = (&column.rules, Card::of(pair.cards.hard_total() / 2));
        let pair = column.traits.split_hand(pair);
        let blanks =
            pair.split(rules).map(|half| PlayerHand { cards: Hand::default(), suits: [None; 2], ..half });
        let by_suits = detail.by_suits && Suit::ALL.into_iter().any(|suit| keeps_suit(rules, card, suit));
        let kind = |half: usize| Kind { blank: blanks[half], first: by_suits.then_some(half) };
        let (first, second, later) = (kind(0), kind(1), Kind { first: None, ..kind(1) });

        let paired = |kind: Kind| PlayerHand { cards: pair.cards, ..kind.blank };
        let legal = rules.choices(&paired(first), column.up, 2);
        let most_hands = if legal.contains(Action::Split) { rules.max_hands } else { 2 };
        let resplits = |kind| match most_hands {
            2 => 0.0,
            _ => policy.chances(&Turn::of(paired(kind), column.up, legal, &column.shoe)).of(Action::Split),
        };
        let mut counts = Counts { most_hands, later, resplits: &resplits, kinds: Vec::new() };
        counts.deal(&[first, second], 2, [1.0, 0.0, 0.0, 0.0, 0.0]);

        let mut parts = Vec::new();
        for Count { kind, with_room, at_limit } in counts.kinds {
            let mut add = |seconds, hands, polynomial: Polynomial| {
                if polynomial != Polynomial::default() {
                    let tree =
                        Tree::new(column, hands, DealOdds::with_further(&column.shoe, card, polynomial));
                    parts.push(Part { tree, kind, seconds });
                }
            };
            if most_hands == 2 || at_limit == Polynomial::default() {
                add(Seconds::Any, 2, sum(with_room, at_limit));
                continue;
            }
            add(Seconds::NotPair, most_hands, sum(with_room, at_limit));
            add(Seconds::Pair, most_hands, at_limit);
            if resplits(kind) < 1.0 || detail.resplit_pairs {
                add(Seconds::Pair, 2, with_room);
            }
        }
        Self { card, pair, parts }
    }

    /// The suits of a dealt pair. One that the pair has forgotten is stood for by any that earns nothing.
    pub fn suits_of(rules: &Rules, pair: &PlayerHand) -> [Option<Suit>; 2] {
        let card = Card::of(pair.cards.hard_total() / 2);
        pair.suits
            .map(|suit| suit.or_else(|| Suit::ALL.into_iter().find(|&suit| !keeps_suit(rules, card, suit))))
    }

    /// Readies each part for a pair of these suits, and gives its hands of two cards.
    pub fn starts(&mut self, odds: SuitOdds, suits: [Option<Suit>; 2]) -> Vec<Vec<Start>> {
        let (card, by_suits) = (self.card, self.parts.iter().any(|part| part.kind.first.is_some()));
        let suits = if by_suits { suits } else { [None; 2] };
        let starts = |Part { tree, kind, seconds }: &mut Part| {
            let others = (0..2).filter(|&half| kind.first != Some(half));
            tree.suits = others.fold(odds, |odds, half| odds.without(1, card, suits[half]));
            let mut starts = Vec::new();
            for second in Card::ALL {
                if *seconds == Seconds::Any || (*seconds == Seconds::Pair) == (second == card) {
                    let suit = kind.first.and_then(|half| suits[half]);
                    tree.deal(kind.blank, [card, second], suit, |node, share| starts.push((node, share)));
                }
            }
            starts
        };
        self.parts.iter_mut().map(starts).collect()
    }

    /// The payback of the pair, which is settled in the `unsplit` tree, less the further stakes.
    pub fn payback(
        &mut self,
        policy: &(impl Policy + ?Sized),
        unsplit: &Tree,
        suits: [Option<Suit>; 2],
    ) -> f64 {
        let starts = self.starts(unsplit.suits, suits);
        let net = |(Part { tree, .. }, starts): (&mut Part, Vec<Start>)| {
            let visits = tree.follow(&starts, policy);
            let staked: f64 = starts.iter().map(|&(node, weight)| weight * tree.stake(node)).sum();
            // A pair that is resplit is staked as the hands that it makes.
            let resplit = visits.iter().filter(|visit| visit.action == Action::Split);
            tree.paybacks(&visits, policy) - staked
                + resplit.map(|visit| visit.weight * tree.stake(visit.node)).sum::<f64>()
        };
        self.parts.iter_mut().zip(starts).map(net).sum::<f64>() + unsplit.stake(Node::of(self.pair))
    }
}

/// Whether a split card of this suit can earn something by it.
fn keeps_suit(rules: &Rules, card: Card, suit: Suit) -> bool {
    let blank = PlayerHand { from_split: true, ..PlayerHand::default() };
    blank.with(rules, card, Some(suit)).suit().is_some()
}

/// How many hands of each kind are dealt a second card.
struct Counts<'a> {
    most_hands: u8,
    /// The kind of hand that a resplit adds.
    later: Kind,
    /// The chance that a pair is resplit when there is room.
    resplits: &'a dyn Fn(Kind) -> f64,
    kinds: Vec<Count>,
}

struct Count {
    kind: Kind,
    /// While the seat may have more hands.
    with_room: Polynomial,
    at_limit: Polynomial,
}

impl Counts<'_> {
    /// Counts the hands that are `waiting` for a second card, and all that may be split from them.
    fn deal(&mut self, waiting: &[Kind], hands: u8, weight: Polynomial) {
        let Some((&kind, rest)) = waiting.split_first() else { return };
        let place = self.kinds.iter().position(|count| count.kind == kind).unwrap_or_else(|| {
            self.kinds.push(Count { kind, with_room: [0.0; 5], at_limit: [0.0; 5] });
            self.kinds.len() - 1
        });
        let (Count { with_room, at_limit, .. }, has_room) = (&mut self.kinds[place], hands < self.most_hands);
        let count = if has_room { with_room } else { at_limit };
        *count = sum(*count, weight);
        let resplits = if has_room { (self.resplits)(kind) } else { 0.0 };
        self.deal(rest, hands, sum(weight, times_p(weight, -resplits)));
        if resplits > 0.0 {
            self.deal(&[&[kind, self.later], rest].concat(), hands + 1, times_p(weight, resplits));
        }
    }
}

fn sum(a: Polynomial, b: Polynomial) -> Polynomial {
    std::array::from_fn(|power| a[power] + b[power])
}

/// `polynomial * factor * p`.
fn times_p(polynomial: Polynomial, factor: f64) -> Polynomial {
    std::array::from_fn(|power| power.checked_sub(1).map_or(0.0, |lower| factor * polynomial[lower]))
}
