//! A shoe in play on the reference engine: its cut card, its discards and what has been seen of it.

use super::block::{Block, LANES};
use cutcard_game::{Card, CardSource, Rules, Shoe};

/// What does not change from shoe to shoe.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    full: Shoe,
    cards: usize,
    burn: usize,
    cut: usize,
}

impl Cut {
    pub fn new(rules: &Rules) -> Self {
        let full = rules.full_shoe();
        let cards = if full.is_infinite() { usize::MAX } else { full.cards().into() };
        Self { full, cards, burn: rules.burn.into(), cut: rules.cut() }
    }
}

pub struct LiveShoe<'a> {
    block: &'a mut Block,
    lane: usize,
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

/// The shoe numbered `shoe`, from 0, of a seeded run.
pub fn seeded_shoe<'a>(block: &'a mut Block, rules: &Rules, seed: u64, shoe: u64) -> LiveShoe<'a> {
    block.shuffle(seed, shoe / LANES as u64);
    LiveShoe::new(block, shoe as usize % LANES, Cut::new(rules))
}

impl<'a> LiveShoe<'a> {
    #[inline]
    pub(crate) fn new(block: &'a mut Block, lane: usize, cut: Cut) -> Self {
        Self {
            block,
            lane,
            cut,
            depth: cut.burn,
            unseen: cut.full,
            round_start: 0,
            face_down: 0,
            discards: None,
        }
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
            let mut discards: Vec<Card> =
                (0..self.round_start).map(|depth| self.block.card(depth, self.lane)).collect();
            self.block.reshuffler(self.lane).deal(&mut discards, self.round_start);
            discards.reverse();
            let unseen = || discards.iter().copied().chain(Card::new(self.face_down));
            self.unseen =
                Shoe::from_counts(Card::ALL.map(|card| unseen().filter(|&own| own == card).count() as u16));
            self.discards = Some(discards);
        }
        self.discards.as_mut()?.pop()
    }
}

impl CardSource for LiveShoe<'_> {
    #[inline(always)]
    fn draw(&mut self) -> Option<Card> {
        let card = if self.depth == self.cut.cards {
            self.draw_discard()?
        } else {
            self.depth += 1;
            self.block.card(self.depth - 1, self.lane)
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
