//! Tests of the counting against plain enumeration, with an evaluator that shares nothing with it:
//! it tries every five cards of a hand, and every card for each wild one.

use std::collections::HashMap;

use super::count::categories_among;
use super::{Category, Deck, PokerCard, Rank, categories, high_card_hands, terms};
use cutcard_stats::combinatorics::combinations;

struct PlainEvaluator {
    deck: Deck,
    ranking: Vec<Category>,
    /// The place in `ranking` of some natural values, by whether they share a suit.
    known: HashMap<(Vec<usize>, bool), usize>,
}

impl PlainEvaluator {
    fn new(deck: Deck) -> Self {
        let mut ranking = Category::ALL.to_vec();
        if deck.short_deck {
            ranking.swap(4, 5);
        }
        Self { deck, ranking, known: HashMap::new() }
    }

    fn is_wild(&self, card: PokerCard) -> bool {
        card.rank().is_none_or(|rank| Some(rank) == self.deck.wild)
    }

    fn best_five(&mut self, hand: &[PokerCard]) -> Category {
        let mut best = usize::MAX;
        for chosen in (0u32..1 << hand.len()).filter(|chosen| chosen.count_ones() == 5) {
            let (mut values, mut suits) = (Vec::with_capacity(5), 0u8);
            for (at, &card) in hand.iter().enumerate() {
                if let (1, false, PokerCard::Suited(rank, suit)) =
                    (chosen >> at & 1, self.is_wild(card), card)
                {
                    values.push(rank.index() + 2);
                    suits |= 1 << suit;
                }
            }
            best = best.min(self.completed(values, suits.count_ones() <= 1));
        }
        self.ranking[best]
    }

    fn completed(&mut self, mut values: Vec<usize>, suited: bool) -> usize {
        values.sort();
        let key = (values, suited);
        if let Some(&place) = self.known.get(&key) {
            return place;
        }
        let lowest = if self.deck.short_deck { 6 } else { 2 };
        let place = if key.0.len() < 5 {
            (lowest..=14).map(|value| self.completed([&key.0[..], &[value]].concat(), suited)).min()
        } else {
            self.ranking.iter().position(|&category| is(category, &key.0, suited, lowest))
        };
        *self.known.entry(key).or_insert(place.unwrap())
    }
}

fn is(category: Category, values: &[usize], suited: bool, lowest: usize) -> bool {
    let mut shape: Vec<usize> = values.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    shape.sort();
    let straight = shape.len() == 5 && (values[4] - values[0] == 4 || values[3..] == [lowest + 3, 14]);
    match category {
        Category::FiveOfAKind => shape == [5],
        Category::RoyalFlush => suited && values == [10, 11, 12, 13, 14],
        Category::StraightFlush => suited && straight,
        Category::FourOfAKind => shape == [1, 4],
        Category::FullHouse => shape == [2, 3],
        Category::Flush => suited,
        Category::Straight => straight,
        Category::ThreeOfAKind => shape == [1, 1, 3],
        Category::TwoPair => shape == [1, 2, 2],
        Category::OnePair => shape == [1, 1, 1, 2],
        Category::HighCard => true,
    }
}

/// Visits every hand from a pile of (card, copies), with the number of ways to pick its copies.
fn deal(
    pile: &[(PokerCard, u64)],
    hand: &mut Vec<PokerCard>,
    cards: usize,
    ways: u64,
    visit: &mut impl FnMut(&[PokerCard], u64),
) {
    if hand.len() == cards {
        return visit(hand, ways);
    }
    for (at, &(card, copies)) in pile.iter().enumerate() {
        let (before, mut ways) = (hand.len(), ways);
        for taken in 1..=copies.min((cards - before) as u64) {
            hand.push(card);
            ways = ways * (copies + 1 - taken) / taken;
            deal(&pile[at + 1..], hand, cards, ways, visit);
        }
        hand.truncate(before);
    }
}

fn pile(deck: Deck, ranks: &[Rank]) -> Vec<(PokerCard, u64)> {
    let suited = ranks.iter().flat_map(|&rank| (0..4).map(move |suit| PokerCard::Suited(rank, suit)));
    let wilds = u64::from(deck.jokers + if deck.wild.is_some() { 4 * deck.decks } else { 0 });
    suited.map(|card| (card, deck.decks.into())).chain([(PokerCard::Joker, wilds)]).collect()
}

/// Deals every hand of a few ranks, which keeps seven cards from several decks within reach.
fn agrees(deck: Deck, ranks: &str, cards: u8) {
    let (ranks, mut evaluator) = (Rank::parse_all(ranks).unwrap(), PlainEvaluator::new(deck));
    let mut dealt = [(0, 0); 11];
    deal(&pile(deck, &ranks), &mut Vec::new(), cards.into(), 1, &mut |hand, ways| {
        let category = evaluator.best_five(hand);
        assert_eq!(deck.category(hand), category, "{hand:?}");
        dealt[category as usize].0 += ways;
        dealt[category as usize].1 += if hand.contains(&PokerCard::Joker) { ways } else { 0 };
    });
    assert_eq!(categories_among(deck, &ranks, cards).map(|hands| (hands.count, hands.with_wild)), dealt);
}

fn deck(decks: u8, jokers: u8, wild: &str, short_deck: bool) -> Deck {
    Deck { decks, jokers, wild: Rank::parse(wild), short_deck }
}

#[test]
fn every_five_card_hand_with_a_joker_agrees() {
    agrees(deck(1, 1, "", false), "23456789TJQKA", 5);
}

#[test]
fn short_decks_agree() {
    agrees(deck(1, 2, "9", true), "678TJQKA", 5);
    agrees(deck(3, 1, "", true), "679A", 6);
}

#[test]
fn seven_cards_agree_where_two_suits_can_make_straight_flushes() {
    agrees(deck(1, 2, "2", false), "359TA", 7);
}

#[test]
fn several_decks_agree() {
    agrees(deck(8, 2, "Q", false), "8TA", 7);
    agrees(deck(2, 0, "", false), "2345A", 6);
}

#[test]
fn high_card_hands_agree() {
    let (deck, mut dealt) = (deck(1, 0, "", true), HashMap::<_, u64>::new());
    let mut evaluator = PlainEvaluator::new(deck);
    deal(&pile(deck, &deck.natural_ranks()), &mut Vec::new(), 5, 1, &mut |hand, _| {
        if evaluator.best_five(hand) == Category::HighCard {
            *dealt.entry([4, 3].map(|at| hand[at].rank().unwrap().index())).or_default() += 1;
        }
    });
    for top in Rank::all().flat_map(|first| Rank::all().map(move |second| [first, second])) {
        assert_eq!(high_card_hands(deck, 5, &top), dealt.get(&top.map(Rank::index)).copied().unwrap_or(0));
    }
}

#[test]
fn the_terms_and_the_categories_account_for_every_hand() {
    for (deck, cards) in [(deck(8, 2, "A", false), 7), (deck(5, 1, "6", true), 7), (deck(2, 2, "", false), 6)]
    {
        let (counted, terms) = (categories(deck, cards), terms(deck, cards));
        let total: u64 = counted.iter().map(|hands| hands.count).sum();
        assert_eq!(combinations(deck.cards().len() as u64, cards.into()), total.into());
        for (category, hands) in Category::ALL.into_iter().zip(counted) {
            let own = terms.iter().filter(|term| term.category == category);
            assert_eq!(own.map(|term| term.hands()).sum::<u64>(), hands.count);
        }
    }
}
