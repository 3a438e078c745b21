//! A poker deck, and the best five cards of a hand dealt from it.
//!
//! A hand is the better of what its ranks make and what each of its suits makes.
//! A wild card stands for any card of the deck, even one that the hand holds.

use serde::{Deserialize, Serialize};

use super::card::{RANKS, SUITS};
use super::{Category, PokerCard, Rank};
use cutcard_input::{Node, Result, Source};

const ROYAL: u16 = 0b11111 << 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Deck {
    pub decks: u8,
    /// In all, however many decks there are.
    pub jokers: u8,
    /// A rank whose cards are wild.
    pub wild: Option<Rank>,
    /// Six to ace only. A-6-7-8-9 is then a straight, and a flush beats a full house.
    pub short_deck: bool,
}

impl Deck {
    pub const PLAIN: Self = Self { decks: 1, jokers: 0, wild: None, short_deck: false };
    pub const MOST_DECKS: u8 = 8;
    pub const MOST_JOKERS: u8 = 2;

    pub fn lowest(self) -> Rank {
        if self.short_deck { Rank::SIX } else { Rank::TWO }
    }

    /// Every card, by rising rank, and then the jokers.
    pub fn cards(self) -> Vec<PokerCard> {
        let copies =
            move |rank| (0..self.copies()).map(move |copy| PokerCard::Suited(rank, copy % SUITS as u8));
        let jokers = std::iter::repeat_n(PokerCard::Joker, self.jokers.into());
        self.ranks().flat_map(copies).chain(jokers).collect()
    }

    pub fn size(self) -> u64 {
        self.ranks().count() as u64 * u64::from(self.copies()) + u64::from(self.jokers)
    }

    pub fn wild_cards(self) -> u8 {
        self.jokers + self.wild.map_or(0, |_| self.copies())
    }

    /// Reads a rank that this deck must hold.
    pub fn read_rank(self, node: &Node) -> Result<Rank> {
        self.holding(Rank::read(node)?, node)
    }

    /// Refuses a rank, written at `node`, that this deck lacks.
    pub fn holding(self, rank: Rank, node: &Node) -> Result<Rank> {
        let lacking =
            || node.error(format!("the short deck has no {}", rank.plural())).remedy("its ranks are 6 to A");
        if rank < self.lowest() { Err(lacking()) } else { Ok(rank) }
    }

    /// Reads cards that this deck can deal together.
    pub fn read_cards(self, source: &Source) -> Result<Vec<PokerCard>> {
        let (mut stock, mut hand) = (self.cards(), Vec::new());
        for (card, span) in PokerCard::parse_all(source)? {
            let Some(at) = stock.iter().position(|&own| own == card) else {
                let no = if hand.contains(&card) { "no other" } else { "no" };
                return Err(source
                    .error(span, format!("this game's deck has {no} {card}"))
                    .remedy("check the cards against the game's decks and jokers"));
            };
            hand.push(stock.swap_remove(at));
        }
        Ok(hand)
    }

    /// Reads the five cards of a deal in video poker.
    pub fn read_hand(self, source: &Source) -> Result<[PokerCard; 5]> {
        self.read_cards(source)?.try_into().map_err(|hand: Vec<_>| {
            source
                .error(0..source.text.len(), format!("a hand has five cards, not {}", hand.len()))
                .remedy("for example \"As Ks Qs Js 9d\", in quotes")
        })
    }

    /// The categories from the highest down.
    pub fn ranking(self) -> [Category; 11] {
        let mut ranking = Category::ALL;
        ranking.sort_by_key(|&category| self.place(category));
        ranking
    }

    /// The category of the best five of five to seven cards.
    pub fn category(self, hand: &[PokerCard]) -> Category {
        let held = self.sort(hand);
        let by_suit = held.suits.iter().map(|&suit| self.by_suit(suit, held.wilds));
        by_suit.fold(self.by_rank(&held.ranks, held.wilds), |best, made| self.better(best, made))
    }

    /// The cards of each rank.
    pub(super) fn copies(self) -> u8 {
        SUITS as u8 * self.decks
    }

    /// The ranks that are not wild.
    pub(super) fn natural_ranks(self) -> Vec<Rank> {
        self.ranks().filter(|&rank| Some(rank) != self.wild).collect()
    }

    pub(super) fn sort(self, hand: &[PokerCard]) -> Sorted {
        let mut held = Sorted::default();
        for &card in hand {
            match card {
                PokerCard::Suited(rank, suit) if Some(rank) != self.wild => {
                    held.ranks[rank.index()] += 1;
                    held.suits[usize::from(suit)] = held.suits[usize::from(suit)].with(rank, 1);
                }
                _ => held.wilds += 1,
            }
        }
        held
    }

    pub(super) fn better(self, a: Category, b: Category) -> Category {
        if self.place(a) <= self.place(b) { a } else { b }
    }

    pub(super) fn worse(self, a: Category, b: Category) -> Category {
        if self.place(a) <= self.place(b) { b } else { a }
    }

    /// The best that so many natural cards of each rank can make, if suits are ignored.
    pub(super) fn by_rank(self, ranks: &[u8; RANKS], wilds: u8) -> Category {
        let (most, next) = two_commonest(ranks);
        let present = ranks.iter().rev().fold(0, |present, &count| present << 1 | u16::from(count > 0));
        match most + wilds {
            5.. => Category::FiveOfAKind,
            4 => Category::FourOfAKind,
            3 if next >= 2 => Category::FullHouse,
            _ if self.makes_straight(present, wilds) => Category::Straight,
            3 => Category::ThreeOfAKind,
            2 if next >= 2 => Category::TwoPair,
            2 => Category::OnePair,
            _ => Category::HighCard,
        }
    }

    /// The best flush that one suit can make; high card if it makes none.
    pub(super) fn by_suit(self, suit: Suit, wilds: u8) -> Category {
        if suit.cards + wilds < 5 {
            Category::HighCard
        } else if fills(suit.ranks, ROYAL, wilds) {
            Category::RoyalFlush
        } else if self.makes_straight(suit.ranks, wilds) {
            Category::StraightFlush
        } else {
            Category::Flush
        }
    }

    pub(super) fn makes_straight(self, ranks: u16, wilds: u8) -> bool {
        let lowest = self.lowest().index();
        let ace_low = Rank::ACE.bit() | 0b1111 << lowest;
        let mut runs = (lowest..=Rank::TEN.index()).map(|start| 0b11111 << start);
        fills(ranks, ace_low, wilds) || runs.any(|run| fills(ranks, run, wilds))
    }

    fn ranks(self) -> impl Iterator<Item = Rank> {
        Rank::all().filter(move |&rank| rank >= self.lowest())
    }

    fn place(self, category: Category) -> usize {
        match category {
            Category::Flush if self.short_deck => Category::FullHouse as usize,
            Category::FullHouse if self.short_deck => Category::Flush as usize,
            _ => category as usize,
        }
    }
}

/// A hand's natural cards by rank and by suit.
#[derive(Default)]
pub(super) struct Sorted {
    pub ranks: [u8; RANKS],
    pub suits: [Suit; SUITS],
    pub wilds: u8,
}

/// A hand's natural cards of one suit. With several decks there may be more cards than ranks.
#[derive(Clone, Copy, Default)]
pub(super) struct Suit {
    pub ranks: u16,
    pub cards: u8,
}

impl Suit {
    pub fn with(self, rank: Rank, cards: u8) -> Self {
        Self { ranks: self.ranks | if cards > 0 { rank.bit() } else { 0 }, cards: self.cards + cards }
    }
}

/// The two largest counts.
pub(super) fn two_commonest(ranks: &[u8; RANKS]) -> (u8, u8) {
    ranks.iter().fold((0, 0), |(most, next), &count| (most.max(count), next.max(count.min(most))))
}

/// Whether the wild cards are enough for the ranks of `run` that are missing.
fn fills(ranks: u16, run: u16, wilds: u8) -> bool {
    (0..wilds).fold(run & !ranks, |missing, _| missing & missing.wrapping_sub(1)) == 0
}
