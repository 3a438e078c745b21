//! A shoe that is shuffled as it is dealt, so that many tables can each have their own.

use cutcard_game::{Card, Decks, Face, Rules, Shoe};
use cutcard_stats::Stream;

pub(super) struct LiveShoe {
    stream: Stream,
    /// Those before `depth` have been dealt or burnt.
    cards: Vec<Face>,
    depth: usize,
    cut: usize,
    rounds_left: u16,
    /// The depth at which this round began.
    round_start: usize,
    pub unseen: Shoe,
}

impl LiveShoe {
    /// It is shuffled when the first round starts.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let decks = if let Decks::Finite(decks) = rules.decks { decks } else { 1 };
        Self {
            stream: Stream::new(seed, "environment", 0),
            cards: (0..decks).flat_map(|_| rules.faces()).collect(),
            depth: 0,
            cut: rules.cut(),
            rounds_left: 0,
            round_start: 0,
            unseen: rules.full_shoe(),
        }
    }

    pub fn start_round(&mut self, rules: &Rules) {
        if self.rounds_left == 0 || self.depth >= self.cut {
            (self.depth, self.unseen) = (0, rules.full_shoe());
            self.rounds_left = rules.rounds_per_shoe.unwrap_or(u16::MAX);
            (0..rules.burn).for_each(|_| _ = self.draw());
        }
        self.rounds_left -= 1;
        self.round_start = self.depth;
    }

    /// `None` if this round has taken every card.
    pub fn draw(&mut self) -> Option<Face> {
        if self.depth == self.cards.len() {
            self.shuffle_in_discards()?;
        }
        let at = self.depth + self.stream.below((self.cards.len() - self.depth) as u64) as usize;
        let face = self.cards[at];
        if !self.unseen.is_infinite() {
            self.cards.swap(self.depth, at);
            self.depth += 1;
        }
        Some(face)
    }

    /// They only finish this round. The next one gets a fresh shoe.
    fn shuffle_in_discards(&mut self) -> Option<()> {
        let discards = Some(std::mem::take(&mut self.round_start)).filter(|&discards| discards > 0)?;
        let held = |card| self.cards[..discards].iter().filter(|face| face.card() == card).count() as u16;
        self.unseen = Shoe::from_counts(Card::ALL.map(held));
        self.cards.rotate_left(discards);
        (self.depth, self.rounds_left) = (self.cards.len() - discards, 0);
        Some(())
    }
}
