//! The faces left in a shoe, when some cards were seen only by their value or their rank.
//!
//! A card is drawn in three steps: its value, its rank among that value, and its suit among that rank. A card that
//! left with its suit unknown was any of its rank alike, so it changes the first two steps and not the third.

use cutcard_game::{Card, Face, Rules, Shoe};
use cutcard_input::{Error, Result, Source};

use crate::cards::{self, Named};

const RANKS: usize = 13;
const SUITS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Unseen {
    pub values: Shoe,
    ranks: [u16; RANKS],
    faces: [u16; Face::COUNT],
}

impl Unseen {
    pub fn full(rules: &Rules) -> Self {
        let values = rules.full_shoe();
        let decks = values.count(Card::ACE) / SUITS as u16;
        let (mut ranks, mut faces) = ([0; RANKS], [0; Face::COUNT]);
        for face in rules.faces() {
            ranks[rank_index(face.rank())] += decks;
            faces[face.index()] = decks;
        }
        Self { values, ranks, faces }
    }

    /// The shoe after the cards that `seen` names, and those cards as they print.
    pub fn after(rules: &Rules, seen: &Source) -> Result<(Self, Vec<String>)> {
        let (text, whole) = (&seen.text, 0..seen.text.len());
        let listed =
            cards::parse(text).map_err(|unknown| seen.locate(unknown.0.clone(), unknown.error(text)))?;
        let (mut unseen, mut names) = (Self::full(rules), Vec::new());
        for card in listed.iter().flat_map(|card| &card.0) {
            if unseen.values.is_infinite() {
                let error = seen.error(whole, "cards that are seen change nothing in an infinite shoe");
                return Err(error.remedy("leave them out, or give a number of decks"));
            }
            unseen = unseen.without_named(*card).ok_or_else(|| {
                Error::input(format!("{} names more of {card} than the shoe holds", seen.name)).remedy(
                    "check the cards, or add decks with --set rules.decks=N; T is any ten-value, and 10 a ten-spot",
                )
            })?;
            names.push(card.to_string());
        }
        Ok((unseen, names))
    }

    /// The chance of each face to be the next card, in the order of [`Face::all`].
    pub fn chances(&self) -> [f64; Face::COUNT] {
        let (mut chances, tens) = ([0.0; Face::COUNT], self.ranks[rank_index(10)..].iter().sum::<u16>());
        let cards = f64::from(self.values.cards().max(1));
        for (rank, (faces, chances)) in self.faces.chunks(SUITS).zip(chances.chunks_mut(SUITS)).enumerate() {
            let card = Card::ALL[rank.min(Card::TEN.index())];
            let of_value = if card == Card::TEN { tens } else { self.ranks[rank] };
            let ways = f64::from(self.values.count(card)) * f64::from(self.ranks[rank]);
            let each =
                ways / (cards * f64::from(of_value.max(1)) * f64::from(faces.iter().sum::<u16>().max(1)));
            chances.iter_mut().zip(faces).for_each(|(chance, &left)| *chance = each * f64::from(left));
        }
        chances
    }

    /// The shoe after dealing `face`, if it may hold one.
    pub fn without(self, face: Face) -> Option<Self> {
        self.without_named(Named::Face(face))
    }

    fn without_named(mut self, card: Named) -> Option<Self> {
        let removed = u16::from(!self.values.is_infinite());
        let take = |left: &mut u16| left.checked_sub(removed).map(|fewer| *left = fewer);
        self.values = self.values.without(card.card())?;
        match card {
            Named::AnyTen => {}
            Named::Rank(rank) => take(&mut self.ranks[rank_index(rank)])?,
            Named::Face(face) => {
                take(&mut self.ranks[rank_index(face.rank())])?;
                take(&mut self.faces[face.index()])?;
            }
        }
        Some(self)
    }
}

fn rank_index(rank: u8) -> usize {
    usize::from(rank) - 1
}
