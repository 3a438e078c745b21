//! The cards of one trip, which goes through any number of shoes by itself.

use super::live_shoe::{Cut, LiveShoe, Order};
use crate::cards::{Card, Shoe, Stream};

/// Shuffled only about as far as they are dealt (Fisher and Yates).
pub(super) struct Deck {
    cards: Vec<Card>,
    stream: Stream,
    is_infinite: bool,
}

pub(super) struct Shuffled<'a> {
    deck: &'a mut Deck,
    /// How many cards lie in their final places; always 0 in an infinite shoe.
    ready: usize,
}

impl Deck {
    pub fn new(shoe: &Shoe, stream: Stream) -> Self {
        let mut cards = Vec::with_capacity(shoe.cards().into());
        Card::ALL
            .into_iter()
            .for_each(|card| cards.resize(cards.len() + usize::from(shoe.count(card)), card));
        Self { cards, stream, is_infinite: shoe.is_infinite() }
    }

    #[inline]
    pub fn shuffled(&mut self, cut: Cut) -> LiveShoe<Shuffled<'_>> {
        let ready = if self.is_infinite { 0 } else { self.shuffle(0, cut.cut) };
        LiveShoe::new(Shuffled { deck: self, ready }, cut)
    }

    /// Places the cards from `ready` to at least `wanted`, four for each word of random bits, and
    /// returns how many are then placed. A shoe holds a multiple of four.
    #[inline(never)]
    fn shuffle(&mut self, ready: usize, wanted: usize) -> usize {
        let (cards, mut stream) = (&mut self.cards[..], self.stream.clone());
        for first in (ready..wanted).step_by(4) {
            let bits = stream.bits();
            for (depth, shift) in (first..).zip([0, 16, 32, 48]) {
                let left = (cards.len() - depth) as u16;
                let product = u32::from((bits >> shift) as u16) * u32::from(left);
                let is_biased = (product as u16) < left && (product as u16) < left.wrapping_neg() % left;
                let place =
                    if is_biased { stream.below(left.into()) as usize } else { product as usize >> 16 };
                cards.swap(depth, depth + place);
            }
        }
        self.stream = stream;
        wanted.next_multiple_of(4)
    }
}

impl Shuffled<'_> {
    #[inline(never)]
    fn card_past_ready(&mut self, depth: usize) -> Card {
        if self.deck.is_infinite {
            return self.deck.cards[self.deck.stream.below(self.deck.cards.len() as u64) as usize];
        }
        self.ready = self.deck.shuffle(self.ready, depth + 1);
        self.deck.cards[depth]
    }
}

impl Order for Shuffled<'_> {
    #[inline(always)]
    fn card(&mut self, depth: usize) -> Card {
        if depth < self.ready { self.deck.cards[depth] } else { self.card_past_ready(depth) }
    }

    fn reshuffler(&mut self) -> Stream {
        Stream::new(self.deck.stream.bits(), "discards", 0)
    }
}
