//! Giving each dealt value a rank and a suit, from a stream of its own, so that the values stay as they are.
//!
//! Users quote seeds, so this is a stored format. `docs/method.md` defines it.

use std::hint::cold_path;

use cutcard_game::{Card, Face, Rules, Suit};
use cutcard_stats::Stream;

/// The ten-values of 32 decks.
const MOST_OF_A_VALUE: usize = 512;

#[derive(Clone)]
pub struct Faces {
    /// Every card of a full shoe, by value.
    full: [Vec<Face>; 10],
    /// At each value, a list whose front holds the cards that are still to come, and how many they are.
    lists: Box<[[Face; MOST_OF_A_VALUE]; 16]>,
    left: [u16; 16],
    removes: bool,
    stream: Stream,
    /// What is left of the last random word, which serves four cards.
    word: u64,
    drawn: u8,
}

impl Faces {
    pub fn new(rules: &Rules) -> Self {
        let shoe = rules.full_shoe();
        let decks = usize::from(shoe.count(Card::ACE) / 4);
        let of_value = |card: Card| rules.faces().filter(move |face| face.card() == card);
        let mut faces = Self {
            full: Card::ALL
                .map(|card| of_value(card).flat_map(|face| std::iter::repeat_n(face, decks)).collect()),
            lists: Box::new([[Face::new(1, Suit::Spades); MOST_OF_A_VALUE]; 16]),
            left: [0; 16],
            removes: !shoe.is_infinite(),
            stream: Stream::new(0, "", 0),
            word: 0,
            drawn: 0,
        };
        faces.shuffle(0, 0);
        faces
    }

    /// Starts on the shoe with this number.
    pub fn shuffle(&mut self, seed: u64, shoe: u64) {
        for ((list, left), full) in self.lists[1..].iter_mut().zip(&mut self.left[1..]).zip(&self.full) {
            list[..full.len()].copy_from_slice(full);
            *left = full.len() as u16;
        }
        (self.stream, self.drawn) = (Stream::new(seed, "faces", shoe), 0);
    }

    /// The face of the shoe's next card, whose value is known.
    #[inline(always)]
    pub fn draw(&mut self, card: Card) -> Face {
        self.word = if self.drawn.is_multiple_of(4) { self.stream.bits() } else { self.word >> 16 };
        self.drawn = self.drawn.wrapping_add(1);
        self.take(card.value(), self.word as u16)
    }

    /// As [`Faces::draw`] for each of `cards`, which are the top of a shoe just shuffled, but four at a time.
    /// Each card's value is in its low four bits. Nothing more may be drawn from that shoe.
    #[inline(never)]
    pub(crate) fn draw_all(&mut self, cards: &[u8], faces: &mut [Face]) {
        let ((fours, rest), (places, last_places)) = (cards.as_chunks::<4>(), faces.as_chunks_mut::<4>());
        for (four, places) in fours.iter().zip(places) {
            let word = self.stream.bits();
            for (nth, place) in places.iter_mut().enumerate() {
                *place = self.take(four[nth], (word >> (16 * nth)) as u16);
            }
        }
        rest.iter().zip(last_places).for_each(|(&card, place)| *place = self.draw(Card::of(card % 16)));
    }

    /// The place in the list is exactly uniform, by Lemire's multiply and reject.
    #[inline(always)]
    fn take(&mut self, card: u8, random: u16) -> Face {
        let value = usize::from(card % 16);
        let (list, left) = (&mut self.lists[value], self.left[value]);
        let product = u32::from(random) * u32::from(left);
        let mut place = (product >> 16) as usize;
        if (product as u16) < left {
            cold_path();
            if (product as u16) < left.wrapping_neg() % left {
                place = self.stream.below(left.into()) as usize;
            }
        }
        let face = list[place % MOST_OF_A_VALUE];
        if self.removes {
            self.left[value] = left - 1;
            list[place % MOST_OF_A_VALUE] = list[usize::from(left - 1) % MOST_OF_A_VALUE];
        }
        face
    }
}
