//! The best five cards of a hand, kickers and all, and what its wild cards stand for.

use super::card::SUITS;
use super::{Category, Deck, PokerCard, Rank};

/// A card, and the one that it plays as: itself, unless it is wild.
#[derive(Clone, Copy)]
pub struct Played {
    pub card: PokerCard,
    pub rank: Rank,
    pub suit: u8,
}

#[derive(Clone, Copy)]
pub struct BestFive {
    pub category: Category,
    /// In the order in which they break ties.
    pub cards: [Played; 5],
}

impl BestFive {
    /// Takes five to seven cards. Of equal hands, it gives the one with the fewest wild cards.
    pub fn of(deck: Deck, hand: &[PokerCard]) -> Option<Self> {
        let mut fives: Vec<Self> = Vec::new();
        for chosen in (0u32..1 << hand.len()).filter(|chosen| chosen.count_ones() == 5) {
            let (mut naturals, mut wilds) = (Vec::new(), Vec::new());
            for (_, &card) in hand.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1) {
                match card {
                    PokerCard::Suited(rank, suit) if Some(rank) != deck.wild => {
                        naturals.push(Played { card, rank, suit })
                    }
                    _ => wilds.push(card),
                }
            }
            complete(deck, &mut naturals, &wilds, &mut fives);
        }
        let ranking = deck.ranking();
        fives.into_iter().min_by_key(|five| {
            let place = ranking.iter().position(|&category| category == five.category);
            let wilds = five
                .cards
                .iter()
                .filter(|played| played.card.rank().is_none_or(|rank| Some(rank) == deck.wild));
            (place, std::cmp::Reverse(five.cards.map(|played| played.rank)), wilds.count())
        })
    }

    fn sorted(deck: Deck, mut cards: [Played; 5]) -> Self {
        let natural = Deck { wild: None, ..deck };
        let category = natural.category(&cards.map(|played| PokerCard::Suited(played.rank, played.suit)));
        let all = cards;
        let copies = |rank| {
            if category == Category::Flush {
                1
            } else {
                all.iter().filter(|played| played.rank == rank).count()
            }
        };
        cards.sort_by_key(|played| std::cmp::Reverse((copies(played.rank), played.rank)));
        let is_straight = matches!(category, Category::Straight | Category::StraightFlush);
        if is_straight && cards[0].rank == Rank::ACE && cards[4].rank == deck.lowest() {
            cards.rotate_left(1);
        }
        Self { category, cards }
    }

    /// Such as "full house, kings over sevens".
    pub fn name(&self) -> String {
        let (words, rank) = (self.category.words(), |at: usize| self.cards[at].rank);
        match self.category {
            Category::RoyalFlush => words,
            Category::FiveOfAKind | Category::FourOfAKind | Category::ThreeOfAKind | Category::OnePair => {
                format!("{words}, {}", rank(0).plural())
            }
            Category::FullHouse => format!("{words}, {} over {}", rank(0).plural(), rank(3).plural()),
            Category::TwoPair => format!("{words}, {} and {}", rank(0).plural(), rank(2).plural()),
            Category::StraightFlush | Category::Flush | Category::Straight => {
                format!("{words}, {} high", rank(0).name())
            }
            Category::HighCard => format!("{} high", rank(0).name()),
        }
    }
}

/// Adds to `fives` the hand that each choice of ranks for the `wilds` makes of the cards `so_far`.
fn complete(deck: Deck, so_far: &mut Vec<Played>, wilds: &[PokerCard], fives: &mut Vec<BestFive>) {
    let Some((&card, later)) = wilds.split_first() else {
        return fives.extend(so_far[..].try_into().map(|cards| BestFive::sorted(deck, cards)));
    };
    // Wild cards are alike, so their ranks need only rise.
    let last_wild =
        so_far.last().filter(|played| played.card.rank().is_none_or(|rank| Some(rank) == deck.wild));
    let lowest = last_wild.map_or(deck.lowest(), |played| played.rank);
    for rank in Rank::all().filter(|&rank| rank >= lowest) {
        // The first card's suit makes any flush that can be made. A rank that is held takes another suit.
        let first = so_far.first().map_or(0, |played| played.suit);
        let is_held = |suit: &u8| so_far.iter().any(|played| (played.rank, played.suit) == (rank, *suit));
        let suit = (0..SUITS as u8).map(|step| (first + step) % SUITS as u8).find(|suit| !is_held(suit));
        so_far.push(Played { card, rank, suit: suit.unwrap_or(first) });
        complete(deck, so_far, later, fives);
        so_far.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutcard_input::Source;
    use cutcard_stats::Stream;

    #[test]
    fn hands_are_named_with_their_best_kickers() {
        let (jokers, deuces) =
            (Deck { jokers: 2, ..Deck::PLAIN }, Deck { wild: Some(Rank::TWO), ..Deck::PLAIN });
        let short = Deck { short_deck: true, ..Deck::PLAIN };
        for (deck, hand, name, ranks) in [
            (Deck::PLAIN, "7s Kd 7h Kh 7d Ks 2c", "full house, kings over sevens", "KKK77"),
            (Deck::PLAIN, "3s 3d 9h 9c Js Jd 4c", "two pair, jacks and nines", "JJ994"),
            (Deck::PLAIN, "As 2d 3h 4c 5s Kd", "straight, five high", "5432A"),
            (Deck::PLAIN, "As 2d 3h 4c 5s 6d", "straight, six high", "65432"),
            (Deck::PLAIN, "As Kd 3h 4c 9s 6d 7d", "ace high", "AK976"),
            (jokers, "As 9s 7s 3s joker 9d", "flush, ace high", "AK973"),
            (jokers, "9h Th Jh joker joker", "straight flush, king high", "KQJT9"),
            (jokers, "8s 8d Kc Kh joker 3c", "full house, kings over eights", "KKK88"),
            (deuces, "2s 2d 2h 2c 9s 4d Kh", "five of a kind, kings", "KKKKK"),
            (short, "As 6d 7h 8c 9s", "straight, nine high", "9876A"),
        ] {
            let best = BestFive::of(deck, &deck.read_cards(&Source::typed("hand", hand)).unwrap()).unwrap();
            assert_eq!(
                (best.name(), best.cards.map(|played| played.rank.to_string()).concat()),
                (name.into(), ranks.into())
            );
        }
    }

    #[test]
    fn the_category_is_the_one_that_is_counted() {
        let mut stream = Stream::new(1, "test", 0);
        for (decks, wild, short_deck) in
            [(1, None, false), (2, Some(Rank::TWO), false), (3, Some(Rank::TEN), true)]
        {
            let deck = Deck { decks, jokers: 2, wild, short_deck };
            let mut stock = deck.cards();
            for cards in (5..=7).cycle().take(900) {
                let hand = stream.deal(&mut stock, cards);
                assert_eq!(BestFive::of(deck, hand).unwrap().category, deck.category(hand), "{hand:?}");
            }
        }
    }
}
