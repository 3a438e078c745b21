//! Asking a policy everything that it will have to decide.
//!
//! It is asked about one hand of each total at a count of 0. Only where it then reads its cards or the count is it
//! asked about the other hands or counts, which keeps a simple policy to a few hundred questions.

use std::cmp::Reverse;
use std::fmt;
use std::sync::LazyLock;

use cutcard_game::{Action, Actions, Card, Hand, Row, Rules, Table};
use cutcard_input::Error;
use cutcard_sim::MAX_COUNT;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Answer, Entries, Entry, Spot, Steps, Tabulated, text};

/// So many fit in a result that can still be read back.
const MOST_ANSWERS: usize = 200_000;

/// What decides which questions come up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Setting {
    pub rules: Rules,
    /// Whether the player can be too short of money to double or split.
    pub has_bankroll: bool,
}

/// All that a policy is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub spot: Spot,
    pub cards: Hand,
    pub count: i8,
}

/// What a policy looked at, besides the totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    pub cards: bool,
    pub count: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    pub answer: Answer,
    pub reads: Reads,
}

impl Setting {
    /// Every decision that can come up, with one hand that brings it up. A decision may be given more than once.
    pub(super) fn spots(self) -> impl Iterator<Item = (Spot, Hand)> {
        // A surrender is also gone once it has been declined before the peek, or by an index.
        let withheld = [
            (Action::Surrender, true),
            (Action::Double, self.has_bankroll),
            (Action::Split, self.has_bankroll),
        ];
        let mut spots: Vec<_> = Table::turns(&self.rules)
            .map(|(_, row, up, cards, legal)| (Spot { row, up, legal }, cards))
            .collect();
        for (action, _) in withheld.into_iter().filter(|&(_, may_be)| may_be) {
            let offered = spots.iter().filter(|(spot, _)| spot.legal.contains(action));
            let without: Vec<_> = offered.map(|&(spot, cards)| (spot.without(action), cards)).collect();
            spots.extend(without);
        }
        spots.into_iter().filter(|(spot, _)| spot.legal != Actions::only(Action::Stand))
    }
}

impl Spot {
    fn without(self, action: Action) -> Self {
        let row = if action == Action::Split { self.row.as_total() } else { self.row };
        Self { row, legal: self.legal.without(action), ..self }
    }
}

impl Question {
    /// Names the hand in a message, with its cards and count if the policy `reads` them.
    pub fn describe(self, reads: Reads) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{} against {}", self.spot.row, self.spot.up)?;
            if reads.cards {
                write!(f, " with the cards {}", text::cards(self.cards))?;
            }
            if reads.count { write!(f, " at a count of {}", self.count) } else { Ok(()) }
        })
    }
}

impl Tabulated {
    /// Writes down what `ask` answers to each question that `settings` bring up.
    pub fn ask<E: From<Error>>(
        settings: &[Setting],
        mut ask: impl FnMut(Question) -> Result<Reply, E>,
    ) -> Result<Self, E> {
        // Whether each decision comes up with two cards, and with more.
        let mut spots = IndexMap::<Spot, [bool; 2]>::new();
        for (spot, cards) in settings.iter().flat_map(|setting| setting.spots()) {
            spots.entry(spot).or_default()[usize::from(cards.len() > 2)] = true;
        }
        let (mut entries, mut answers) = (Entries::default(), 0);
        for (spot, lengths) in spots {
            let fits_length = |cards: &&Hand| lengths[usize::from(cards.len() > 2)];
            let hands = HANDS_BY_ROW[&spot.row].iter().filter(fits_length).copied();
            let can_be_dealt = |cards: &Hand| {
                settings.iter().any(|setting| setting.rules.full_shoe().without_all(cards.cards()).is_some())
            };
            let entry = entry(spot, hands.filter(can_be_dealt), &mut ask)?;
            answers += entry.steps().map(|steps| 1 + steps.changes.len()).sum::<usize>();
            if answers > MOST_ANSWERS {
                return Err(Error::input(
                    "the policy's table is past the limit of 200,000 different answers",
                )
                .remedy("let it tell fewer hands or counts apart, for example by rounding its chances")
                .into());
            }
            entries.insert(spot, entry);
        }
        Ok(Self { text: text::write(&entries).into(), entries })
    }
}

fn entry<E>(
    spot: Spot,
    hands: impl Iterator<Item = Hand>,
    ask: &mut impl FnMut(Question) -> Result<Reply, E>,
) -> Result<Entry, E> {
    let mut exceptions = IndexMap::default();
    for cards in hands {
        let (steps, reads_cards) = steps(Question { spot, cards, count: 0 }, ask)?;
        exceptions.insert(cards, steps);
        if !reads_cards && exceptions.len() == 1 {
            break;
        }
    }
    let mut hands_of = IndexMap::<&Steps, usize>::new();
    exceptions.values().for_each(|steps| *hands_of.entry(steps).or_default() += 1);
    let commonest = hands_of.into_iter().min_by_key(|&(_, hands)| Reverse(hands));
    let usual = commonest.expect("one deck holds a hand of every total").0.clone();
    exceptions.retain(|_, steps| *steps != usual);
    Ok(Entry { usual, exceptions })
}

/// The answers for one hand, and whether any of them went by its cards.
fn steps<E>(
    question: Question,
    ask: &mut impl FnMut(Question) -> Result<Reply, E>,
) -> Result<(Steps, bool), E> {
    let Reply { answer, mut reads } = ask(question)?;
    let (mut steps, mut latest) = (Steps { lowest: answer, changes: Vec::new() }, answer);
    if reads.count {
        for count in -MAX_COUNT..=MAX_COUNT {
            let reply = ask(Question { count, ..question })?;
            if count == -MAX_COUNT {
                steps.lowest = reply.answer;
            } else if reply.answer != latest {
                steps.changes.push((count, reply.answer));
            }
            (latest, reads.cards) = (reply.answer, reads.cards || reply.reads.cards);
        }
    }
    Ok((steps, reads.cards))
}

/// Every hand of two cards or more that is not bust, shortest first. A pair is also under its total.
static HANDS_BY_ROW: LazyLock<FxHashMap<Row, Vec<Hand>>> = LazyLock::new(|| {
    let (mut by_row, mut hands) = (FxHashMap::<Row, Vec<Hand>>::default(), vec![Hand::default()]);
    while !hands.is_empty() {
        let longer = |hand: Hand| {
            let in_order = Card::ALL.into_iter().filter(move |&card| hand.cards().all(|held| held <= card));
            in_order.map(move |card| hand.with(card))
        };
        hands = hands.into_iter().flat_map(longer).filter(|hand| !hand.is_bust()).collect();
        for &hand in hands.iter().filter(|hand| hand.len() >= 2) {
            let rows = [Some(Row::of_total(hand.total(), hand.is_soft())), hand.pair().map(Row::Pair)];
            rows.into_iter().flatten().for_each(|row| by_row.entry(row).or_default().push(hand));
        }
    }
    by_row
});
