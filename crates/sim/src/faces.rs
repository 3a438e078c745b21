//! Giving each dealt value a rank and a suit, from a stream of its own, so that the values stay as they are.
//!
//! Users quote seeds, so this is a stored format. `docs/method.md` defines it.

use cutcard_game::{Card, Face, Rules};
use cutcard_stats::Stream;

#[derive(Clone)]
pub struct Faces {
    /// Every card of a full shoe, by value.
    full: Vec<Face>,
    /// Where each value's cards lie in `full`, and how many there are.
    starts: [u16; 10],
    counts: [u16; 10],
    /// As `full`, with each value's cards that are still to come at the front of its part.
    pool: Vec<Face>,
    left: [u16; 10],
    removes: bool,
    stream: Stream,
}

impl Faces {
    pub fn new(rules: &Rules) -> Self {
        let (shoe, mut start) = (rules.full_shoe(), 0);
        let decks = usize::from(shoe.count(Card::ACE) / 4);
        let full: Vec<Face> = rules.faces().flat_map(|face| std::iter::repeat_n(face, decks)).collect();
        let starts = shoe.counts().map(|count| {
            start += count;
            start - count
        });
        let (counts, removes, stream) = (shoe.counts(), !shoe.is_infinite(), Stream::new(0, "", 0));
        Self { pool: full.clone(), full, starts, counts, left: counts, removes, stream }
    }

    /// Starts on the shoe with this number.
    pub fn shuffle(&mut self, seed: u64, shoe: u64) {
        self.pool.copy_from_slice(&self.full);
        (self.left, self.stream) = (self.counts, Stream::new(seed, "faces", shoe));
    }

    /// The face of the shoe's next card, whose value is known.
    #[inline]
    pub fn draw(&mut self, card: Card) -> Face {
        let (start, left) = (usize::from(self.starts[card.index()]), &mut self.left[card.index()]);
        let at = start + self.stream.below((*left).into()) as usize;
        let face = self.pool[at];
        if self.removes {
            *left -= 1;
            self.pool[at] = self.pool[start + usize::from(*left)];
        }
        face
    }
}
