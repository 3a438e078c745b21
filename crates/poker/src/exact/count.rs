//! Counting hands without dealing them: rank patterns times suit assignments.
//!
//! A rank pattern says how many natural cards of each rank a hand holds; seven cards have about 50,000.
//! It fixes the category unless a suit makes a flush, so only those suit assignments are looked at.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::card::{RANKS, SUITS};
use super::deck::Suit;
use super::{Category, Deck, Rank};

/// A number for each category, in the order of [`Category::ALL`].
type ByCategory = [u64; Category::ALL.len()];

/// The hands of one category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hands {
    pub count: u64,
    pub with_wild: u64,
}

/// Part of a category's count: `patterns` x `suits` x `wild_choices` hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Term {
    pub category: Category,
    /// How many natural cards share each rank, most first: `[3, 2]` for a full house.
    pub shape: Vec<u8>,
    pub wilds: u8,
    /// The ways to give ranks to that shape.
    pub patterns: u64,
    /// The ways to give suits to each of those patterns.
    pub suits: u64,
    /// The ways to choose the wild cards.
    pub wild_choices: u64,
}

impl Term {
    pub fn hands(&self) -> u64 {
        self.patterns * self.suits * self.wild_choices
    }
}

/// The hands of five to seven cards in each category, in the order of [`Category::ALL`].
pub fn categories(deck: Deck, cards: u8) -> [Hands; Category::ALL.len()] {
    categories_among(deck, &deck.natural_ranks(), cards)
}

/// As [`categories`], for hands whose natural cards are all of these ranks.
pub(super) fn categories_among(deck: Deck, ranks: &[Rank], cards: u8) -> [Hands; Category::ALL.len()] {
    let mut categories = [Hands::default(); Category::ALL.len()];
    for_each_pattern(deck, ranks, cards, |pattern, suits| {
        let wild_choices = choose(deck.wild_cards(), pattern.wilds);
        for (hands, suits) in categories.iter_mut().zip(suits) {
            hands.count += suits * wild_choices;
            hands.with_wild += if pattern.wilds > 0 { suits * wild_choices } else { 0 };
        }
    });
    categories
}

/// The same count, with patterns that are alike gathered into products, highest category first.
pub fn terms(deck: Deck, cards: u8) -> Vec<Term> {
    let mut alike: IndexMap<_, u64> = IndexMap::new();
    for_each_pattern(deck, &deck.natural_ranks(), cards, |pattern, suits| {
        let mut shape: Vec<u8> = pattern.held.iter().map(|&(_, count)| count).collect();
        shape.sort_by(|a, b| b.cmp(a));
        for (category, suits) in Category::ALL.into_iter().zip(suits).filter(|&(_, suits)| suits > 0) {
            *alike.entry((category, pattern.wilds, shape.clone(), suits)).or_default() += 1;
        }
    });
    let term = |((category, wilds, shape, suits), patterns)| Term {
        category,
        shape,
        wilds,
        patterns,
        suits,
        wild_choices: choose(deck.wild_cards(), wilds),
    };
    let mut terms: Vec<Term> = alike.into_iter().map(term).collect();
    let ranking = deck.ranking();
    terms.sort_by_key(|term| {
        let place = ranking.iter().position(|&category| category == term.category);
        (place, term.wilds, term.shape.clone(), term.suits)
    });
    terms
}

/// The high-card hands whose highest ranks are `top`, highest first.
pub fn high_card_hands(deck: Deck, cards: u8, top: &[Rank]) -> u64 {
    let mut hands = 0;
    for_each_pattern(deck, &deck.natural_ranks(), cards, |pattern, suits| {
        if pattern.held.iter().map(|(rank, _)| rank).take(top.len()).eq(top) {
            hands += suits[Category::HighCard as usize];
        }
    });
    hands
}

/// Calls `visit` with every rank pattern, and its suit assignments in each category.
fn for_each_pattern(deck: Deck, ranks: &[Rank], cards: u8, mut visit: impl FnMut(&Pattern, ByCategory)) {
    for wilds in 0..=cards.min(deck.wild_cards()) {
        let mut pattern = Pattern { deck, held: Vec::new(), wilds };
        pattern.extend(ranks, cards - wilds, &mut |pattern| visit(pattern, pattern.suit_assignments()));
    }
}

/// A hand without its suits.
struct Pattern {
    deck: Deck,
    /// The natural ranks, highest first, and how many cards of each.
    held: Vec<(Rank, u8)>,
    wilds: u8,
}

/// The cards of each of a pattern's ranks that have no suit yet.
type Unsuited = [u8; 7];

impl Pattern {
    /// Visits every way to add so many cards from `ranks`, which rise.
    fn extend(&mut self, ranks: &[Rank], cards: u8, visit: &mut impl FnMut(&Self)) {
        if cards == 0 {
            return visit(self);
        }
        for (lower, &rank) in ranks.iter().enumerate() {
            for count in 1..=cards.min(self.deck.copies()) {
                self.held.push((rank, count));
                self.extend(&ranks[..lower], cards - count, visit);
                self.held.pop();
            }
        }
    }

    fn suit_assignments(&self) -> ByCategory {
        let (mut by_rank, mut unsuited) = ([0; RANKS], Unsuited::default());
        for (place, &(rank, count)) in self.held.iter().enumerate() {
            (by_rank[rank.index()], unsuited[place]) = (count, count);
        }
        let plain = self.deck.by_rank(&by_rank, self.wilds);
        let mut ways = [0; Category::ALL.len()];
        ways[plain as usize] = self.assignments(unsuited, SUITS as u8);
        if plain != Category::FiveOfAKind {
            self.flushes(unsuited, 1, Category::RoyalFlush, 1, &mut |flush, moved| {
                ways[plain as usize] -= moved;
                ways[self.deck.better(plain, flush) as usize] += moved;
            });
        }
        ways.map(|ways| ways as u64)
    }

    /// Reports the assignments in which each flush is the hand's best. With three wild cards two suits
    /// can both make one, so this goes by inclusion and exclusion: the best of several flushes is
    /// each of them, less the worse of each two, plus the worst of each three. `nth` suits are
    /// then taken, and `worst` and `ways` describe the ones before this.
    fn flushes(
        &self,
        unsuited: Unsuited,
        nth: u8,
        worst: Category,
        ways: i64,
        found: &mut impl FnMut(Category, i64),
    ) {
        let sets = choose(SUITS as u8, nth) as i64;
        self.fill_suit(unsuited, 0, Suit::default(), ways, &mut |unsuited, suit, ways| {
            let worst = self.deck.worse(worst, self.deck.by_suit(suit, self.wilds));
            found(worst, sets * ways * self.assignments(unsuited, SUITS as u8 - nth));
            if unsuited.iter().sum::<u8>() + self.wilds >= 5 {
                self.flushes(unsuited, nth + 1, worst, -ways, found);
            }
        });
    }

    /// Visits every way to put enough cards for a flush in one suit, from the ranks at `place` and after.
    fn fill_suit(
        &self,
        mut unsuited: Unsuited,
        place: usize,
        suit: Suit,
        ways: i64,
        visit: &mut impl FnMut(Unsuited, Suit, i64),
    ) {
        let cap = |count: u8| count.min(self.deck.decks);
        if suit.cards + self.wilds + unsuited[place..].iter().map(|&count| cap(count)).sum::<u8>() < 5 {
            return;
        }
        let Some(&(rank, _)) = self.held.get(place) else { return visit(unsuited, suit, ways) };
        let count = unsuited[place];
        for taken in 0..=cap(count) {
            unsuited[place] = count - taken;
            let ways = ways * choose(self.deck.decks, taken) as i64;
            self.fill_suit(unsuited, place + 1, suit.with(rank, taken), ways, visit);
        }
    }

    /// The ways to take these cards from so many suits.
    fn assignments(&self, unsuited: Unsuited, suits: u8) -> i64 {
        unsuited.iter().map(|&count| choose(suits * self.deck.decks, count) as i64).product()
    }
}

/// `n` choose `k` from Pascal's triangle, for a hand's worth of a deck's worth.
pub(super) fn choose(n: u8, k: u8) -> u64 {
    static PASCAL: [[u64; 8]; 55] = {
        let (mut rows, mut n) = ([[1, 0, 0, 0, 0, 0, 0, 0]; 55], 1);
        while n < rows.len() {
            let mut k = 1;
            while k < 8 {
                rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
                k += 1;
            }
            n += 1;
        }
        rows
    };
    PASCAL[usize::from(n)][usize::from(k)]
}
