//! A shoe in play on the reference engine: its cut card, its discards and what has been seen of it.

use crate::cards::{Card, Shoe, Stream};
use crate::game::{CardSource, Rules};

/// The order of a shuffled shoe.
pub(crate) trait Order {
    /// The card at `depth`. Depths are first asked for in turn.
    fn card(&mut self, depth: usize) -> Card;

    /// What shuffles the discards, should the shoe run dry.
    fn reshuffler(&mut self) -> Stream;
}

/// What does not change from shoe to shoe.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    full: Shoe,
    cards: usize,
    burn: usize,
    pub cut: usize,
}

impl Cut {
    pub fn new(rules: &Rules) -> Self {
        let full = rules.full_shoe();
        let cards = if full.is_infinite() { usize::MAX } else { full.cards().into() };
        Self { full, cards, burn: rules.burn.into(), cut: rules.cut() }
    }
}

pub(crate) struct LiveShoe<O> {
    order: O,
    cut: Cut,
    depth: usize,
    unseen: Shoe,
    /// The depth at which the round began.
    round_start: usize,
    /// The values drawn this round less those shown, which is the hole card's or 0.
    face_down: u8,
    /// The shuffled discards, once the shoe has run dry.
    discards: Option<Vec<Card>>,
}

impl<O: Order> LiveShoe<O> {
    #[inline]
    pub(super) fn new(order: O, cut: Cut) -> Self {
        Self { order, cut, depth: cut.burn, unseen: cut.full, round_start: 0, face_down: 0, discards: None }
    }

    /// Starts a round, unless the cut card has come out.
    #[inline]
    pub fn start_round(&mut self) -> bool {
        (self.round_start, self.face_down) = (self.depth, 0);
        self.depth < self.cut.cut
    }

    pub fn ran_dry(&self) -> bool {
        self.discards.is_some()
    }

    /// Burnt cards are discards too. Afterwards, only the cards face up on the table have been seen.
    #[cold]
    fn draw_discard(&mut self) -> Option<Card> {
        if self.discards.is_none() {
            let mut discards: Vec<Card> = (0..self.round_start).map(|depth| self.order.card(depth)).collect();
            self.order.reshuffler().deal(&mut discards, self.round_start);
            discards.reverse();
            let unseen = || discards.iter().copied().chain(Card::new(self.face_down));
            self.unseen =
                Shoe::from_counts(Card::ALL.map(|card| unseen().filter(|&own| own == card).count() as u16));
            self.discards = Some(discards);
        }
        self.discards.as_mut()?.pop()
    }
}

impl<O: Order> CardSource for LiveShoe<O> {
    #[inline(always)]
    fn draw(&mut self) -> Option<Card> {
        let card = if self.depth == self.cut.cards {
            self.draw_discard()?
        } else {
            self.depth += 1;
            self.order.card(self.depth - 1)
        };
        self.face_down += card.value();
        Some(card)
    }

    #[inline(always)]
    fn show(&mut self, card: Card) {
        self.face_down -= card.value();
        self.unseen.remove(card);
    }

    #[inline(always)]
    fn unseen(&self) -> &Shoe {
        &self.unseen
    }
}
