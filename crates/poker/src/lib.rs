//! `poker`: exact counts of hands, video poker's return, and samples to set beside them.

pub mod exact;
mod page;
mod request;
mod video;

use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

pub use request::{PokerConfig, Request};
pub use video::{HoldValue, VideoPoker};

use crate::exact::{Category, Deck, Machine, PokerCard, Rank, Term};
use cutcard_input::Result;
use cutcard_stats::combinatorics::combinations;
use cutcard_stats::sampling::{SampledCount, count_cells};
use cutcard_stats::{ChiSquare, Stream};

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Poker {
    pub config: PokerConfig,
    /// Every hand that can be dealt.
    pub total: u64,
    /// From the highest down.
    pub categories: Vec<CategoryCount>,
    /// The hands that `high` describes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Vec<Term>>,
    #[serde(flatten)]
    pub video: Option<VideoPoker>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<Sample>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct CategoryCount {
    pub name: Category,
    pub count: u64,
    /// The part of `count` that holds a wild card.
    pub with_wild: u64,
    pub probability: f64,
}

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
    fn new(names: impl Iterator<Item = String>, counts: &[u64], chances: &[f64]) -> Self {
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

pub fn run(request: &Request) -> Result<Poker> {
    let request::Resolved { config, table, hand } = request.resolve()?;
    let (deck, cards) = (config.deck, config.cards);
    let categories = categories(deck, cards);
    let mut result = Poker {
        total: hands(deck, cards),
        categories,
        count: config.high.as_ref().map(|top| exact::high_card_hands(deck, cards, top)),
        terms: config.explain.then(|| exact::terms(deck, cards)),
        video: None,
        sample: None,
        config,
    };
    let sampling = result.config.seed.zip(result.config.sample);
    if let Some(table) = table {
        let machine = Machine::new(&table);
        let video = VideoPoker::new(&table, &machine, hand);
        result.sample = sampling.map(|(seed, hands)| video.sample(&machine, seed, hands));
        result.video = Some(video);
    } else {
        result.sample = sampling.map(|(seed, hands)| result.sample(seed, hands));
    }
    Ok(result)
}

/// The exact count of each category, from the highest down.
pub fn categories(deck: Deck, cards: u8) -> Vec<CategoryCount> {
    let (counted, total) = (exact::categories(deck, cards), hands(deck, cards));
    let category = |name: Category| {
        let exact::Hands { count, with_wild } = counted[name as usize];
        CategoryCount { name, count, with_wild, probability: count as f64 / total as f64 }
    };
    deck.ranking().map(category).into()
}

fn hands(deck: Deck, cards: u8) -> u64 {
    combinations(deck.size(), cards.into()).to_u64().expect("seven of 418 cards is under 2^49")
}

impl Poker {
    fn sample(&self, seed: u64, hands: u64) -> Sample {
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
