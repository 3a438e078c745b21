//! Where the reference engine's cards come from: a shoe of the seeded deal, or one stacked by hand.

use cutcard_game::{Card, Face, Rules, Shoe};
use cutcard_stats::Stream;

use crate::{Block, LANES, Player};

/// A card as it leaves the shoe. Its face is known only where something reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dealt {
    pub card: Card,
    pub face: Option<Face>,
}

pub trait CardSource {
    /// Starts a round, unless the shoe is over.
    fn start_round(&mut self) -> bool;

    /// The next card, face down.
    fn draw(&mut self) -> Option<Dealt>;

    /// Turns a drawn card face up.
    fn show(&mut self, card: Card);

    fn unseen(&self) -> &Shoe;

    /// The cards that have left the shoe, burnt ones included.
    fn depth(&self) -> usize;

    /// The stream from which a policy's choices by chance are made.
    fn choices(&self) -> Stream;
}

/// The cards that are read from a block at a time.
const AHEAD: usize = 32;

/// One shoe of a block, with its cut card, its discards and what has been seen of it.
pub struct SeededShoe<'a> {
    block: &'a mut Block,
    lane: usize,
    /// The cards that it holds.
    size: usize,
    cut: usize,
    rounds_left: u16,
    /// The cards drawn. Discards that are dealt again take it past `size`.
    depth: usize,
    /// The cards from there to the depth `read_to`, each at its depth modulo the length.
    ahead: [Dealt; AHEAD],
    read_to: usize,
    unseen: Shoe,
    /// The depth, and what was unseen, when the round began.
    round_start: (usize, Shoe),
    with_faces: bool,
    /// The depths of the shuffled discards, once the shoe has run dry.
    discards: Option<Vec<usize>>,
}

impl<'a> SeededShoe<'a> {
    /// The shoe in one lane of a shuffled block.
    #[inline]
    pub fn new(block: &'a mut Block, lane: usize, rules: &Rules) -> Self {
        let shoe = Self {
            unseen: block.shoe(),
            round_start: (0, block.shoe()),
            size: block.depth(),
            block,
            lane,
            cut: rules.cut(),
            rounds_left: rules.rounds_per_shoe.unwrap_or(u16::MAX),
            depth: rules.burn.into(),
            ahead: [Dealt { card: Card::ACE, face: None }; AHEAD],
            read_to: rules.burn.into(),
            with_faces: false,
            discards: None,
        };
        if rules.reads_suits() { shoe.with_faces(rules) } else { shoe }
    }

    /// The same, with faces too if the player's side bets read them.
    #[inline]
    pub fn for_player(block: &'a mut Block, lane: usize, player: &Player) -> Self {
        let shoe = Self::new(block, lane, &player.rules);
        if player.bets_on_faces() { shoe.with_faces(&player.rules) } else { shoe }
    }

    /// Deals faces even where the rules read none.
    fn with_faces(self, rules: &Rules) -> Self {
        self.block.keep_faces(rules);
        Self { with_faces: true, ..self }
    }

    pub fn ran_dry(&self) -> bool {
        self.discards.is_some()
    }

    /// Reads on, no further past the cut than a round is likely to go. It gives `None` if no card is left.
    #[cold]
    fn read_ahead(&mut self) -> Option<()> {
        if self.depth >= self.size {
            let depth = self.next_discard()?;
            let discard = Dealt { card: self.block.card(depth, self.lane), face: self.face(depth) };
            (self.ahead[self.depth % AHEAD], self.read_to) = (discard, self.depth + 1);
            return Some(());
        }
        self.read_to = (self.depth + AHEAD).min(self.depth.max(self.cut) + 6).min(self.size);
        self.block.deal_to(self.read_to);
        let lane = self.lane % LANES;
        for (depth, row) in (self.depth..self.read_to).zip(&self.block.rows()[self.depth..]) {
            self.ahead[depth % AHEAD].card = Card::of(row.0[lane] as u8);
        }
        if self.with_faces {
            (self.depth..self.read_to).for_each(|depth| self.ahead[depth % AHEAD].face = self.face(depth));
        }
        Some(())
    }

    fn face(&self, depth: usize) -> Option<Face> {
        self.block.face(depth, self.lane).filter(|_| self.with_faces)
    }

    /// Burnt cards are discards too. Afterwards, only the cards face up on the table have been seen.
    fn next_discard(&mut self) -> Option<usize> {
        if self.discards.is_none() {
            let ((start, at_start), full) = (self.round_start, self.block.shoe());
            let mut discards: Vec<usize> = (0..start).collect();
            self.block.stream("discards", self.lane).deal(&mut discards, start);
            discards.reverse();
            let face_up = |card: Card| at_start.count(card) - self.unseen.count(card);
            let unseen = Card::ALL.map(|card| full.count(card) - face_up(card));
            (self.unseen, self.discards) = (Shoe::from_counts(unseen), Some(discards));
        }
        self.discards.as_mut()?.pop()
    }
}

impl CardSource for SeededShoe<'_> {
    #[inline(always)]
    fn start_round(&mut self) -> bool {
        self.round_start = (self.depth, self.unseen);
        let Some(rounds_left) = self.rounds_left.checked_sub(1) else { return false };
        self.rounds_left = rounds_left;
        self.depth < self.cut
    }

    #[inline(always)]
    fn draw(&mut self) -> Option<Dealt> {
        if self.depth == self.read_to {
            self.read_ahead()?;
        }
        self.depth += 1;
        Some(self.ahead[(self.depth - 1) % AHEAD])
    }

    #[inline(always)]
    fn show(&mut self, card: Card) {
        self.unseen.remove(card);
    }

    #[inline(always)]
    fn unseen(&self) -> &Shoe {
        &self.unseen
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        self.depth.min(self.size)
    }

    fn choices(&self) -> Stream {
        self.block.choices(self.lane)
    }
}

/// A shoe whose cards come in a given order, and which is played until they run out.
pub struct StackedShoe<'a> {
    cards: &'a [Dealt],
    depth: usize,
    unseen: Shoe,
    seed: u64,
}

impl<'a> StackedShoe<'a> {
    /// `cards` are the top of `shoe`. `seed` serves a policy that chooses by chance.
    pub fn new(cards: &'a [Dealt], shoe: Shoe, seed: u64) -> Self {
        Self { cards, depth: 0, unseen: shoe, seed }
    }
}

impl CardSource for StackedShoe<'_> {
    fn start_round(&mut self) -> bool {
        self.depth < self.cards.len()
    }

    fn draw(&mut self) -> Option<Dealt> {
        self.cards.get(self.depth).copied().inspect(|_| self.depth += 1)
    }

    fn show(&mut self, card: Card) {
        self.unseen.remove(card);
    }

    fn unseen(&self) -> &Shoe {
        &self.unseen
    }

    fn depth(&self) -> usize {
        self.depth
    }

    fn choices(&self) -> Stream {
        Stream::new(self.seed, "choices", 0)
    }
}
