//! The chances of a hand's suits, given its values.
//!
//! No policy sees the suit of a card outside its own hand, or its own pair. Whatever values have been dealt,
//! a card of some value is therefore as likely to be any of the full shoe's cards of that value.

use cutcard_game::{Card, PlayerHand, Rules, Suit};

/// The cards of each value and suit that a hand could be dealt.
#[derive(Clone, Copy)]
pub(crate) struct SuitOdds {
    counts: [[u8; 4]; 10],
    /// What dealing a card takes from its count: nothing, in an infinite shoe.
    step: u8,
}

impl SuitOdds {
    pub fn of(rules: &Rules) -> Self {
        let shoe = rules.full_shoe();
        Self { counts: shoe.counts().map(|count| [(count / 4) as u8; 4]), step: (!shoe.is_infinite()).into() }
    }

    /// Without so many cards of this value and suit. A card whose suit is not known changes nothing.
    pub fn without(mut self, cards: u8, card: Card, suit: Option<Suit>) -> Self {
        if let Some(suit) = suit {
            let count = &mut self.counts[card.index()][suit as usize];
            *count = count.saturating_sub(cards * self.step);
        }
        self
    }

    /// The chance that the next card of this value is of this suit.
    pub fn chance(&self, card: Card, suit: Suit) -> f64 {
        let counts = self.counts[card.index()].map(f64::from);
        counts[suit as usize] / counts.iter().sum::<f64>().max(1.0)
    }

    /// What the empty hand `blank` can become with these two cards, and the chance of each, given the values.
    /// `suit` is that of the first, if it is known.
    pub fn two_cards(
        &self,
        rules: &Rules,
        blank: PlayerHand,
        [first, second]: [Card; 2],
        suit: Option<Suit>,
    ) -> Vec<(PlayerHand, f64)> {
        let mut hands: Vec<(PlayerHand, f64)> = Vec::new();
        for first_suit in Suit::ALL.into_iter().filter(|&each| suit.is_none_or(|known| known == each)) {
            let (one, rest) =
                (blank.with(rules, first, Some(first_suit)), self.without(1, first, Some(first_suit)));
            let first_chance = if suit.is_some() { 1.0 } else { self.chance(first, first_suit) };
            for suit in Suit::ALL {
                let (hand, chance) =
                    (one.with(rules, second, Some(suit)), first_chance * rest.chance(second, suit));
                match hands.iter_mut().find(|(listed, _)| *listed == hand) {
                    Some((_, sum)) => *sum += chance,
                    None => hands.extend((chance > 0.0).then_some((hand, chance))),
                }
            }
        }
        hands
    }
}
