//! What a paying line asks of the cards, and how each such key is read.

use cutcard_game::{DealerEnd, DealerPart, Face, Suit};
use cutcard_input::{Node, Result};

use crate::cards::{self, OneOf};

/// No total or number of cards is larger.
const LARGEST: u8 = 33;
const ACE: u8 = 1;
const KING: u8 = 13;

/// A condition on the opening cards that the bet sees. The up card, if it is among them, comes last.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OnCards {
    SameRank,
    Pair,
    Straight,
    /// A different card for each of these, in any order.
    Holds(Vec<Faces>),
    /// The card at this place among them.
    CardIs(usize, Faces),
    SameSuit(bool),
    SameColour(bool),
    AllAre(Faces),
    Total(Numbers),
    HardTotal(Numbers),
    Matches(Numbers),
    SuitedMatches(Numbers),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OnDealer {
    Natural(bool),
    Total(Numbers),
    Cards(Numbers),
}

/// A bit for each face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Faces(u64);

/// A bit for each number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numbers(u64);

impl OnCards {
    pub const KEYS: [&str; 11] = [
        "ranks",
        "suits",
        "colours",
        "colors",
        "total",
        "hard_total",
        "first",
        "second",
        "up",
        "matches",
        "suited_matches",
    ];

    /// `key` is one of [`OnCards::KEYS`], and the bet `sees` some of the first, second and up cards.
    pub fn read(key: &str, node: &Node, sees: [bool; 3]) -> Result<Self> {
        let seen_before = |place: usize| sees[..place].iter().filter(|&&is_seen| is_seen).count();
        let needs = |is_met: bool, what: &str, listed: &str| match is_met {
            true => Ok(()),
            false => Err(node
                .key_error(format!("`{key}` is about {what}, which this bet does not see"))
                .remedy(format!(
                    "add {listed} to `cards`; the dealer's hand has keys of its own, such as `dealer_total`"
                ))),
        };
        let card_at = |place: usize, what: &str| {
            needs(sees[place], what, &format!("\"{key}\""))?;
            Ok(Self::CardIs(seen_before(place), Faces::read(node)?))
        };
        let matches = || {
            needs(
                sees[2] && seen_before(2) > 0,
                "the player's cards and the up card",
                "\"player\" and \"up\"",
            )?;
            Numbers::read(node)
        };
        needs(seen_before(3) > 0, "the opening cards", "\"player\" or \"up\"")?;
        match key {
            "ranks" => Self::read_ranks(node, seen_before(3)),
            "suits" => Self::read_suits(node),
            "colours" | "colors" => Self::read_colours(node),
            "total" => Numbers::read(node).map(Self::Total),
            "hard_total" => Numbers::read(node).map(Self::HardTotal),
            "first" => card_at(0, "the player's first card"),
            "second" => card_at(1, "the player's second card"),
            "up" => card_at(2, "the up card"),
            "matches" => matches().map(Self::Matches),
            _ => matches().map(Self::SuitedMatches),
        }
    }

    pub fn is_met(&self, cards: &[Face]) -> bool {
        let all_share = |of: fn(Face) -> u8| cards.iter().all(|&card| of(card) == of(cards[0]));
        let ranks = || cards.iter().fold(0u16, |ranks, card| ranks | 1 << card.rank());
        let hard_total = || cards.iter().map(|card| card.card().value()).sum::<u8>();
        let matching = |is_match: fn(Face, Face) -> bool| {
            let (&up, held) = cards.split_last().expect("a bet with such a condition sees the up card");
            held.iter().filter(|&&card| is_match(card, up)).count() as u8
        };
        match self {
            Self::SameRank => all_share(Face::rank),
            Self::Pair => (ranks().count_ones() as usize) < cards.len(),
            Self::Straight => {
                let is_run = |ranks: u16| ranks >> ranks.trailing_zeros() == (1 << cards.len()) - 1;
                let (ace_low, ace) = (ranks(), ranks() & 1 << ACE);
                is_run(ace_low) || is_run(ace_low ^ ace | ace << KING)
            }
            Self::Holds(wanted) => holds(cards, wanted, 0),
            Self::CardIs(place, faces) => faces.has(cards[*place]),
            Self::SameSuit(wanted) => all_share(|card| card.suit() as u8) == *wanted,
            Self::SameColour(wanted) => all_share(|card| card.suit().is_red().into()) == *wanted,
            Self::AllAre(faces) => cards.iter().all(|&card| faces.has(card)),
            Self::Total(totals) => {
                let is_soft = hard_total() <= 11 && cards.iter().any(|card| card.rank() == ACE);
                totals.has(hard_total() + if is_soft { 10 } else { 0 })
            }
            Self::HardTotal(totals) => totals.has(hard_total()),
            Self::Matches(wanted) => wanted.has(matching(|card, up| card.rank() == up.rank())),
            Self::SuitedMatches(wanted) => wanted.has(matching(|card, up| card == up)),
        }
    }

    fn read_ranks(node: &Node, seen: usize) -> Result<Self> {
        let wanted = match node.word().as_deref() {
            Some("same") => return Ok(Self::SameRank),
            Some("pair") => return Ok(Self::Pair),
            Some("straight") => return Ok(Self::Straight),
            _ => read_cards(node).map_err(|error| {
                error.remedy("write \"same\", \"pair\", \"straight\", or cards such as \"6 7 8\", \"Qh Qh\" or \"A J/Q/K\"")
            })?,
        };
        match (1..=seen).contains(&wanted.len()) {
            true => Ok(Self::Holds(wanted)),
            false => Err(node
                .error(format!("this names {} cards, and the bet sees {seen}", wanted.len()))
                .remedy("check `cards`; for a choice of cards write \"J/Q/K\"")),
        }
    }

    fn read_suits(node: &Node) -> Result<Self> {
        let named =
            Suit::ALL.map(|suit| (suit.name(), Self::AllAre(Faces::such_that(|face| face.suit() == suit))));
        choose(
            node,
            &[&[("same", Self::SameSuit(true)), ("mixed", Self::SameSuit(false))][..], &named].concat(),
        )
    }

    fn read_colours(node: &Node) -> Result<Self> {
        let all = |red: bool| Self::AllAre(Faces::such_that(|face| face.suit().is_red() == red));
        let (same, mixed) = (Self::SameColour(true), Self::SameColour(false));
        choose(node, &[("same", same), ("mixed", mixed), ("red", all(true)), ("black", all(false))])
    }
}

impl OnDealer {
    pub const KEYS: [&str; 3] = ["dealer", "dealer_total", "dealer_cards"];

    /// `key` is one of [`OnDealer::KEYS`].
    pub fn read(key: &str, node: &Node) -> Result<Self> {
        match key {
            "dealer" => node.choice(&[
                ("natural", Self::Natural(true)),
                ("blackjack", Self::Natural(true)),
                ("no-natural", Self::Natural(false)),
                ("bust", Self::Total(Numbers::between(22, LARGEST))),
                ("no-bust", Self::Total(Numbers::between(0, 21))),
            ]),
            "dealer_total" => Numbers::read(node).map(Self::Total),
            _ => Numbers::read(node).map(Self::Cards),
        }
    }

    pub fn needs(self) -> DealerPart {
        if matches!(self, Self::Natural(_)) { DealerPart::TwoCards } else { DealerPart::WholeHand }
    }

    pub fn is_met(self, DealerEnd { total, cards }: DealerEnd) -> bool {
        match self {
            Self::Natural(wanted) => (total == 21 && cards == 2) == wanted,
            Self::Total(totals) => totals.has(total),
            Self::Cards(numbers) => numbers.has(cards),
        }
    }
}

impl Faces {
    fn such_that(is_in: impl Fn(Face) -> bool) -> Self {
        Self(Face::all().fold(0, |faces, face| faces | u64::from(is_in(face)) << face.index()))
    }

    fn has(self, face: Face) -> bool {
        self.0 >> face.index() & 1 == 1
    }

    /// One card, or a list of cards to choose from.
    fn read(node: &Node) -> Result<Self> {
        node.items().iter().try_fold(Self(0), |all, item| match read_cards(item)?[..] {
            [card] => Ok(Self(all.0 | card.0)),
            _ => Err(item.must_be("one card").remedy("for a choice of cards write \"4/5/6\"")),
        })
    }
}

impl Numbers {
    fn between(least: u8, most: u8) -> Self {
        Self((least..=most).fold(0, |numbers, number| numbers | 1 << number))
    }

    fn has(self, number: u8) -> bool {
        self.0 >> number & 1 == 1
    }

    /// `20`, `"17-19"`, `"14+"`, or a list of those.
    fn read(node: &Node) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<u8>().ok().filter(|&number| number <= LARGEST);
        let range = |text: &str| match (text.strip_suffix('+'), text.split_once(['-', '–'])) {
            (Some(least), _) => Some((number(least)?, LARGEST)),
            (_, Some((least, most))) => Some((number(least)?, number(most)?)),
            _ => number(text).map(|number| (number, number)),
        };
        node.items().iter().try_fold(Self(0), |all, item| {
            let written = item.name().ok().and_then(|text| range(text.trim()));
            let (least, most) = written.filter(|(least, most)| least <= most).ok_or_else(|| {
                item.must_be(format!(
                    "a whole number up to {LARGEST}, or a range such as \"17-19\" or \"14+\""
                ))
            })?;
            Ok(Self(all.0 | Self::between(least, most).0))
        })
    }
}

/// Whether each of `wanted` finds a card of its own. `used` has a bit for each card that is taken.
fn holds(cards: &[Face], wanted: &[Faces], used: u8) -> bool {
    let Some((first, rest)) = wanted.split_first() else { return true };
    let is_free = |place: &usize| used >> place & 1 == 0;
    (0..cards.len())
        .filter(is_free)
        .any(|place| first.has(cards[place]) && holds(cards, rest, used | 1 << place))
}

fn read_cards(node: &Node) -> Result<Vec<Faces>> {
    let mut all = Vec::new();
    for item in node.items() {
        let text = item.name()?;
        let cards = cards::parse(&text).map_err(|unknown| item.locate(unknown.error(&text)))?;
        all.extend(cards.iter().map(|card: &OneOf| Faces::such_that(|face| card.allows(face))));
    }
    Ok(all)
}

fn choose(node: &Node, choices: &[(&str, OnCards)]) -> Result<OnCards> {
    let by_reference: Vec<(&str, &OnCards)> = choices.iter().map(|(word, choice)| (*word, choice)).collect();
    node.choice(&by_reference).cloned()
}
