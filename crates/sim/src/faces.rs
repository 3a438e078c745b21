//! The rank and suit of each card of a block.
//!
//! The deal takes the card at a random place among those left, sorted by value. Sorted by face they are still sorted
//! by value, so the same place gives the face, and the values stay as they are. For one shoe, each face is:
//!
//! ```text
//! face = 52
//! for f in 0..52:                       # up_to[f] is the cards left of face f or lower
//!     if place < up_to[f]: face -= 1; up_to[f] -= 1
//! ```

use cutcard_game::{Card, Face, Rules};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::LANES;
use crate::block::{Lanes, PASS, load, load_counts, store, store_counts, take_card};

/// The counts that stay in registers together.
const GROUP: usize = 13;

pub(crate) struct Faces {
    /// For each face, how many cards of that face or a lower one a full shoe holds, and each shoe still does.
    full: [i16; Face::COUNT],
    up_to: [Lanes<i16>; Face::COUNT],
    removes: bool,
    /// Each card's [`Face::index`].
    pub rows: Vec<Lanes>,
}

impl Faces {
    pub fn new(rules: &Rules) -> Self {
        let shoe = rules.full_shoe();
        let copies = (shoe.count(Card::ACE) / 4) as i16;
        let up_to = |index: usize| copies * rules.faces().filter(|face| face.index() <= index).count() as i16;
        Self {
            full: std::array::from_fn(up_to),
            up_to: [Lanes([0; LANES]); Face::COUNT],
            removes: !shoe.is_infinite(),
            rows: Vec::new(),
        }
    }

    pub fn shuffle(&mut self) {
        self.rows.clear();
        self.up_to.iter_mut().zip(self.full).for_each(|(up_to, full)| *up_to = Lanes([full; LANES]));
    }

    /// Adds a row for each of `places`, which are at most a [`PASS`].
    #[inline(never)]
    pub fn deal(&mut self, level: Level, places: &[Lanes<u16>]) {
        // As a constant, it spares the loop from keeping every comparison until it knows.
        match self.removes {
            true => dispatch!(level, simd => self.deal_with(simd, places, true)),
            false => dispatch!(level, simd => self.deal_with(simd, places, false)),
        }
    }

    #[inline(always)]
    fn deal_with<S: Simd>(&mut self, simd: S, places: &[Lanes<u16>], removes: bool) {
        let mut found = [Lanes([Face::COUNT as i16; LANES]); PASS];
        for up_to in self.up_to.as_chunks_mut::<GROUP>().0 {
            for at in (0..LANES).step_by(S::i16s::LEN) {
                let mut counts = load_counts::<S, S::i16s, GROUP>(simd, up_to, at);
                for (places, found) in places.iter().zip(&mut found) {
                    let (place, face) =
                        (load::<S, S::u16s>(simd, places, at).bitcast(), load(simd, found, at));
                    store(take_card::<S, _, GROUP>(face, &mut counts, place, removes), found, at);
                }
                store_counts::<S, _, GROUP>(counts, up_to, at);
            }
        }
        for found in &found[..places.len()] {
            self.rows.push(Lanes(found.0.map(|face| face as i8)));
        }
    }
}
