//! Whether dealt values are given their ranks and suits fairly, and each card of the shoe only once.

use cutcard_game::{Decks, Face, Rules};
use cutcard_sim::LANES;
use rayon::prelude::*;

use super::check::{Check, Group, cell_checks};

/// The cards dealt from each shoe. The last two are the ones that are tested, since they depend on all before.
const DEPTH: usize = 12;
const DECKS: u8 = 2;

/// Deals the faces of a block's shoes to some depth, given the seed and the block's number.
type FaceDealer<'a> = &'a (dyn Fn(&Rules, usize, u64, u64) -> Vec<Vec<Face>> + Sync);

/// Counts each pair of faces in two neighbouring places, over about so many shoes.
pub(super) fn test(dealer: FaceDealer, seed: u64, shoes: u64) -> Vec<Check> {
    let rules = Rules { decks: Decks::Finite(DECKS), ..Rules::default() };
    let count_block = |mut counts: Vec<u64>, number: u64| {
        for faces in dealer(&rules, DEPTH, seed, number) {
            counts[faces[DEPTH - 2].index() * Face::COUNT + faces[DEPTH - 1].index()] += 1;
        }
        counts
    };
    let none = || vec![0; Face::COUNT * Face::COUNT];
    let counts = (0..shoes.div_ceil(LANES as u64))
        .into_par_iter()
        .fold(none, count_block)
        .reduce(none, cutcard_stats::sampling::added);
    let (copies, cards) = (f64::from(DECKS), f64::from(rules.full_shoe().cards()));
    let pairs =
        Face::all().flat_map(|first| Face::all().map(move |second| f64::from(u8::from(first == second))));
    let chances: Vec<f64> = pairs.map(|taken| copies * (copies - taken) / (cards * (cards - 1.0))).collect();
    cell_checks(Group::Deal, "faces of two decks", &counts, &chances)
}
