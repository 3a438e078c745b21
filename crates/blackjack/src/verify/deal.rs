//! Tests of the block deal, for bias by position and for correlation.
//!
//! The cards of a finite shoe are not independent, so each statistic is scaled by its exact variance
//! under a perfect shuffle. The shoes themselves are independent, and many, which makes it normal.

use super::check::{Check, Finding, Group, checks};
use super::deal_tally::{Dealer, GAPS, PAIRS, PARTS, TWINS, Tally, VALUES, depth, is_high};
use cutcard_game::{Card, Shoe};
use cutcard_sim::LANES;
use cutcard_stats::{ChiSquare, chi_square_tail};

/// Deals about so many cards, in whole shoes, and tests them.
pub(super) fn test(dealer: Dealer, (name, shoe): (&str, Shoe), seed: u64, cards: u64) -> Vec<Check> {
    let blocks = cards.div_ceil((depth(shoe) * LANES) as u64);
    let dealt = Dealt { shoe, shoes: blocks * LANES as u64, tally: Tally::of(dealer, shoe, seed, blocks) };
    let whole = Finding { p: if dealt.tally.spoilt == 0 { 1.0 } else { 0.0 }, ..Finding::default() };
    let whole = (!shoe.is_infinite()).then(|| ("every card once", whole.of(dealt.tally.spoilt as f64, 0.0)));
    let bias = [
        ("all positions", dealt.by_part(depth(shoe))),
        ("worst position", dealt.worst_position()),
        ("top to bottom", dealt.by_part(PARTS)),
        ("lane by lane", dealt.by_lane()),
        ("successive cards", dealt.successive()),
        ("any two lanes", dealt.lane_pairs()),
    ];
    let twins = TWINS.into_iter().zip(dealt.tally.twins.chunks(PAIRS).map(|table| dealt.independence(table)));
    checks(Group::Deal, name, dealt.shoes, whole.into_iter().chain(bias).chain(twins))
}

struct Dealt {
    shoe: Shoe,
    shoes: u64,
    tally: Tally,
}

impl Dealt {
    /// The values in each of so many parts of the shoe.
    fn by_part(&self, parts: usize) -> Finding {
        let mut table = vec![0; parts * VALUES];
        for (cell, count) in self.tally.positions.iter().enumerate() {
            table[cell / VALUES * parts / depth(self.shoe) * VALUES + cell % VALUES] += count;
        }
        // The last part of a finite shoe holds whatever is left.
        let free_parts = parts - usize::from(!self.shoe.is_infinite());
        chi_square(self.pearson(&table) / self.shuffle_factor(), free_parts * (VALUES - 1))
    }

    fn worst_position(&self) -> Finding {
        let chances = Card::ALL.map(|card| self.shoe.chance(card));
        Finding::worst(
            self.tally.positions.chunks(VALUES).map(|counts| ChiSquare::of(counts, &chances).into()),
        )
    }

    fn by_lane(&self) -> Finding {
        let (all, seen) = (depth(self.shoe) as f64, (depth(self.shoe) / PARTS) as f64);
        let without_replacement = if self.shoe.is_infinite() { 1.0 } else { (all - seen) / (all - 1.0) };
        chi_square(self.pearson(&self.tally.lanes) / without_replacement, LANES * (VALUES - 1))
    }

    /// How often each value follows each other, at each gap.
    fn successive(&self) -> Finding {
        Finding::worst(self.tally.successive.iter().enumerate().map(|(cell, &seen)| {
            let (first, second) = (Card::ALL[cell % PAIRS / VALUES], Card::ALL[cell % VALUES]);
            let (mean, variance) = self.pairs_in_a_shoe(first, second, GAPS[cell / PAIRS]);
            let shoes = self.shoes as f64;
            Finding::mean(seen as f64 / shoes, mean, (variance / shoes).sqrt())
        }))
    }

    /// The mean and variance of the number of places where `second` lies `gap` cards after `first`.
    fn pairs_in_a_shoe(&self, first: Card, second: Card, gap: usize) -> (f64, f64) {
        let places = (depth(self.shoe) - gap) as f64;
        let mean = places * self.chance_of(&[first, second]);
        // Two places share a card if one starts where the other ends.
        let sharing = 2.0 * (places - gap as f64);
        let chained = if first == second { self.chance_of(&[first; 3]) } else { 0.0 };
        let apart = (places * (places - 1.0) - sharing) * self.chance_of(&[first, second, first, second]);
        (mean, mean + sharing * chained + apart - mean * mean)
    }

    /// The correlation of high cards between every two lanes of a block.
    fn lane_pairs(&self) -> Finding {
        let chance: f64 =
            Card::ALL.into_iter().filter(|&card| is_high(card)).map(|card| self.shoe.chance(card)).sum();
        let cards = (self.shoes / LANES as u64 * depth(self.shoe) as u64) as f64;
        let both = |a: usize, b: usize| self.tally.both_high[a * LANES + b] as f64;
        Finding::worst((0..LANES).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| {
            let covariance = (both(a, b) - chance * (both(a, a) + both(b, b))) / cards + chance * chance;
            Finding::mean(covariance / (chance * (1.0 - chance)), 0.0, (self.shuffle_factor() / cards).sqrt())
        }))
    }

    /// Whether the values in one shoe say anything about those at the same positions in another.
    fn independence(&self, table: &[u64]) -> Finding {
        let rows: Vec<u64> = table.chunks(VALUES).map(|row| row.iter().sum()).collect();
        let columns: Vec<u64> =
            (0..VALUES).map(|column| table[column..].iter().step_by(VALUES).sum()).collect();
        let all = rows.iter().sum::<u64>() as f64;
        let expected = |cell: usize| rows[cell / VALUES] as f64 * columns[cell % VALUES] as f64 / all;
        let statistic: f64 = table.iter().enumerate().map(|(cell, &seen)| misfit(seen, expected(cell))).sum();
        chi_square(statistic / self.shuffle_factor(), (VALUES - 1).pow(2))
    }

    /// Pearson's statistic for rows of counts by value.
    fn pearson(&self, table: &[u64]) -> f64 {
        let of_row = |row: &[u64]| {
            let cards = row.iter().sum::<u64>() as f64;
            row.iter()
                .zip(Card::ALL)
                .map(|(&seen, card)| misfit(seen, cards * self.shoe.chance(card)))
                .sum::<f64>()
        };
        table.chunks(VALUES).map(of_row).sum()
    }

    /// How much more a contrast over a whole shuffled shoe varies than one over independent cards.
    fn shuffle_factor(&self) -> f64 {
        let cards = f64::from(self.shoe.cards());
        if self.shoe.is_infinite() { 1.0 } else { cards / (cards - 1.0) }
    }

    /// The chance of these cards at any given positions.
    fn chance_of(&self, cards: &[Card]) -> f64 {
        let draw =
            |(shoe, chance): (Shoe, f64), &card| Some((shoe.without(card)?, chance * shoe.chance(card)));
        cards.iter().try_fold((self.shoe, 1.0), draw).map_or(0.0, |(_, chance)| chance)
    }
}

fn misfit(seen: u64, expected: f64) -> f64 {
    if expected > 0.0 { (seen as f64 - expected).powi(2) / expected } else { 0.0 }
}

fn chi_square(statistic: f64, degrees: usize) -> Finding {
    ChiSquare { statistic, degrees: degrees as u64, p: chi_square_tail(statistic, degrees as u64) }.into()
}
