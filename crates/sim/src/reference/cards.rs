//! Where the reference engine's cards come from: a shoe of the seeded deal, or one stacked by hand.

use cutcard_game::{Card, Face, Rules, Shoe};
use cutcard_stats::Stream;

use crate::{Block, Faces, Player};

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

/// One shoe of a block, with its cut card, its discards and what has been seen of it.
pub struct SeededShoe<'a> {
    block: &'a mut Block,
    lane: usize,
    /// The cards that it holds.
    size: usize,
    cut: usize,
    rounds_left: u16,
    depth: usize,
    unseen: Shoe,
    /// The depth at which the round began.
    round_start: usize,
    /// How many cards of each value this round has drawn and not shown.
    face_down: [u8; 10],
    /// What deals the faces, and those that it has dealt.
    faces: Option<Box<(Faces, Vec<Face>)>>,
    /// The depths of the shuffled discards, once the shoe has run dry.
    discards: Option<Vec<usize>>,
}

impl<'a> SeededShoe<'a> {
    /// The shoe in one lane of a shuffled block.
    #[inline]
    pub fn new(block: &'a mut Block, lane: usize, rules: &Rules) -> Self {
        let shoe = Self {
            unseen: block.shoe(),
            size: block.depth(),
            block,
            lane,
            cut: rules.cut(),
            rounds_left: rules.rounds_per_shoe.unwrap_or(u16::MAX),
            depth: rules.burn.into(),
            round_start: 0,
            face_down: [0; 10],
            faces: None,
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
    #[must_use]
    pub fn with_faces(self, rules: &Rules) -> Self {
        let (mut faces, (seed, shoe)) = (Faces::new(rules), self.block.shoe_key(self.lane));
        faces.shuffle(seed, shoe);
        Self { faces: Some(Box::new((faces, Vec::new()))), ..self }
    }

    pub fn ran_dry(&self) -> bool {
        self.discards.is_some()
    }

    #[inline(never)]
    fn face(&mut self, depth: usize) -> Option<Face> {
        let (faces, dealt) = &mut **self.faces.as_mut()?;
        dealt.extend((dealt.len()..=depth).map(|depth| faces.draw(self.block.card(depth, self.lane))));
        Some(dealt[depth])
    }

    /// Burnt cards are discards too. Afterwards, only the cards face up on the table have been seen.
    #[cold]
    fn next_discard(&mut self) -> Option<usize> {
        if self.discards.is_none() {
            let mut discards: Vec<usize> = (0..self.round_start).collect();
            self.block.stream("discards", self.lane).deal(&mut discards, self.round_start);
            discards.reverse();
            let mut unseen = self.face_down.map(u16::from);
            discards.iter().for_each(|&depth| unseen[self.block.card(depth, self.lane).index()] += 1);
            (self.unseen, self.discards) = (Shoe::from_counts(unseen), Some(discards));
        }
        self.discards.as_mut()?.pop()
    }
}

impl CardSource for SeededShoe<'_> {
    #[inline(always)]
    fn start_round(&mut self) -> bool {
        (self.round_start, self.face_down) = (self.depth, [0; 10]);
        let Some(rounds_left) = self.rounds_left.checked_sub(1) else { return false };
        self.rounds_left = rounds_left;
        self.depth < self.cut
    }

    #[inline(always)]
    fn draw(&mut self) -> Option<Dealt> {
        let depth = if self.depth == self.size {
            self.next_discard()?
        } else {
            self.depth += 1;
            self.depth - 1
        };
        let card = self.block.card(depth, self.lane);
        self.face_down[card.index()] += 1;
        Some(Dealt { card, face: if self.faces.is_some() { self.face(depth) } else { None } })
    }

    #[inline(always)]
    fn show(&mut self, card: Card) {
        self.face_down[card.index()] -= 1;
        self.unseen.remove(card);
    }

    #[inline(always)]
    fn unseen(&self) -> &Shoe {
        &self.unseen
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        self.depth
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
