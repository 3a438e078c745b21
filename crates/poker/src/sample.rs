//! Dealing hands at random, to set beside the exact counts.

use serde::{Deserialize, Serialize};

use crate::exact::{Category, PokerCard, Rank};
use crate::{Poker, PokerConfig};
use cutcard_stats::sampling::{SampledCount, count_cells};
use cutcard_stats::{ChiSquare, Stream};

/// Hands dealt at random: by category or, with a pay table, by the line that best play ended on.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Sample {
    pub counts: Vec<SampledCount>,
    pub chi_square: ChiSquare,
    /// The sampled hands that `high` describes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<SampledCount>,
}

impl Sample {
    pub(crate) fn new(names: impl Iterator<Item = String>, counts: &[u64], chances: &[f64]) -> Self {
        let hands = counts.iter().sum();
        let cells = names.zip(counts.iter().zip(chances));
        Self {
            counts: cells
                .map(|(name, (&count, &chance))| SampledCount::new(name, count, hands, chance))
                .collect(),
            chi_square: ChiSquare::of(counts, chances),
            high: None,
        }
    }
}

impl Poker {
    pub(crate) fn sample(&self, seed: u64, hands: u64) -> Sample {
        const DESCRIBED: usize = Category::ALL.len();
        let PokerConfig { deck, cards, ref high, .. } = self.config;
        let mut counts = count_cells((seed, "poker"), hands, DESCRIBED + 1, || {
            let mut stock = deck.cards();
            move |stream: &mut Stream| {
                let hand = stream.deal(&mut stock, cards.into());
                match (deck.category(hand), high) {
                    (Category::HighCard, Some(top)) if is_led_by(hand, top) => DESCRIBED,
                    (category, _) => category as usize,
                }
            }
        });
        counts[Category::HighCard as usize] += counts[DESCRIBED];
        let high =
            |exact| SampledCount::new("high", counts[DESCRIBED], hands, exact as f64 / self.total as f64);
        let (ranked, chances): (Vec<_>, Vec<_>) =
            self.categories.iter().map(|row| (counts[row.name as usize], row.probability)).unzip();
        let names = self.categories.iter().map(|row| row.name.key().to_owned());
        Sample { high: self.count.map(high), ..Sample::new(names, &ranked, &chances) }
    }
}

fn is_led_by(hand: &[PokerCard], top: &[Rank]) -> bool {
    let held = Rank::all().rev().filter(|&rank| hand.iter().any(|card| card.rank() == Some(rank)));
    held.take(top.len()).eq(top.iter().copied())
}
