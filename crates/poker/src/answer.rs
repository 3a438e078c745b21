//! Answering a request.

use num_traits::ToPrimitive;
use rayon::prelude::*;

use crate::exact::{self, BestFive, Category, Deck, Machine, PayTable, PokerCard};
use crate::request::{Request, Resolved};
use crate::result::{BestHand, CategoryCount, Poker, SweptTable};
use crate::video::VideoPoker;
use cutcard_input::Result;
use cutcard_report::sweep::Parameters;
use cutcard_stats::combinatorics::combinations;

pub fn run(request: &Request) -> Result<Poker> {
    let Resolved { config, table, swept, hand } = request.resolve()?;
    let (deck, cards) = (config.deck, config.cards);
    let mut result = Poker {
        total: hands(deck, cards),
        categories: categories(deck, cards),
        count: config.high.as_ref().map(|top| exact::high_card_hands(deck, cards, top)),
        terms: config.explain.then(|| exact::terms(deck, cards)),
        best: None,
        video: None,
        results: Vec::new(),
        sample: None,
        config,
    };
    let sampling = result.config.seed.zip(result.config.sample);
    if let Some(table) = table {
        let (machine, five) = (Machine::new(&table), hand.and_then(|hand| hand.try_into().ok()));
        let video = VideoPoker::new(&table, &machine, five);
        result.sample = sampling.map(|(seed, hands)| video.sample(&machine, seed, hands));
        result.video = Some(video);
        result.results = sweep(swept, five);
    } else {
        result.best = hand.and_then(|hand| BestFive::of(deck, &hand)).map(best_hand);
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

fn best_hand(best: BestFive) -> BestHand {
    BestHand {
        category: best.category,
        name: best.name(),
        cards: best.cards.map(|played| played.card.to_string()),
        plays_as: best.cards.map(|played| PokerCard::Suited(played.rank, played.suit).to_string()),
    }
}

fn sweep(tables: Vec<(Parameters, PayTable)>, hand: Option<[PokerCard; 5]>) -> Vec<SweptTable> {
    if !tables.is_empty() {
        cutcard_job::begin_stage("pay tables", tables.len() as u64);
    }
    let solve = |(parameters, table): (Parameters, PayTable)| {
        let VideoPoker { paid_back, sd, holds, .. } = VideoPoker::new(&table, &Machine::new(&table), hand);
        cutcard_job::step(1);
        SweptTable { parameters, paid_back, sd, best_hold: holds.and_then(|holds| holds.into_iter().next()) }
    };
    tables.into_par_iter().map(solve).collect()
}
