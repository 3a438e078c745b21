//! `verify`: the simulator's own deal and draw, sampled and tested against exact values.

mod check;
mod deal;
mod deal_tally;
mod engine;
mod faces;
mod hands;
#[cfg(test)]
mod planted;
mod play;

use serde::{Deserialize, Serialize};

pub use check::{Check, Finding, Group};
use deal_tally::Dealer;
use play::{Scenario, Simulator};

use cutcard_game::{Decks, Rules, Shoe};
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_poker::exact::{Deck, Rank};
use cutcard_sim::Kernel;

/// With fewer, some cells would be too thin for the p-values to hold, so a smaller request is raised to this.
pub const LEAST_ROUNDS: u64 = 100_000;
/// Hours of one core.
pub const MOST_ROUNDS: u64 = 10_000_000_000;
/// A card of the deal or a round of play costs less than a poker hand, so their samples are larger.
const CHEAPER: u64 = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct VerifyConfig {
    pub seed: u64,
    /// The size of each sample.
    pub rounds: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Verification {
    pub config: VerifyConfig,
    pub passed: bool,
    /// The most often that a sound build fails.
    pub false_alarm_rate: f64,
    /// A check fails if its `p` is below this.
    pub threshold: f64,
    pub checks: Vec<Check>,
}

impl Verification {
    pub fn failures(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| !check.passed)
    }

    /// An error if any check failed.
    pub fn verdict(&self) -> Result<()> {
        let failed = format!("{} of {} checks failed", self.failures().count(), self.checks.len());
        let remedy = "try another --seed: a false alarm goes away, and a fault does not";
        if self.passed { Ok(()) } else { Err(Error::new(ErrorKind::CheckFailed, failed).remedy(remedy)) }
    }
}

pub fn run(config: VerifyConfig, kernel: Kernel) -> Result<Verification> {
    let kernel = crate::resolve_kernel(kernel)?;
    verify(config, &engine::deal, &|game, seeds, rounds| engine::play(kernel, game, seeds, rounds))
}

fn verify(config: VerifyConfig, dealer: Dealer, simulator: Simulator) -> Result<Verification> {
    let (seed, rounds) = (config.seed, config.rounds.max(LEAST_ROUNDS));
    let mut checks = Vec::new();
    for game @ (_, deck, _) in poker_games() {
        checks.extend(hands::poker(game, &deck.cards(), seed, rounds));
    }
    checks.extend(hands::patterns(&[9, 8, 10, 3, 10], 5, seed, rounds)?);
    checks.extend(hands::patterns(&[24, 12, 4, 1, 19], 7, seed, rounds)?);
    for table in dealer_rules() {
        checks.extend(hands::dealer_totals(dealer, table, seed, rounds));
    }
    for game in SOLVED {
        checks.extend(play::policy(simulator, game, seed, CHEAPER * rounds)?);
        checks.extend(play::adjusted_policy(simulator, game, seed, CHEAPER * rounds)?);
    }
    checks.extend(play::error_bars(simulator, UNSPLIT, seed, smallest_run(rounds))?);
    checks.extend(play::cut_card_errors(simulator, COUNTED, seed, smallest_run(rounds))?);
    checks.extend(play::cut_card_errors(
        simulator,
        Scenario { luck_adjusted: true, ..COUNTED },
        seed,
        smallest_run(rounds),
    )?);
    checks.extend(faces::test(&engine::deal_faces, seed, rounds));
    for shoe in shoes() {
        checks.extend(deal::test(dealer, shoe, seed, CHEAPER * rounds));
    }
    let threshold = check::judge(&mut checks);
    Ok(Verification {
        config: VerifyConfig { seed, rounds },
        passed: checks.iter().all(|check| check.passed),
        false_alarm_rate: check::FALSE_ALARM,
        threshold,
        checks,
    })
}

/// The rounds in the smallest of the many runs that test error bars.
fn smallest_run(rounds: u64) -> u64 {
    (rounds / 1000).max(1000)
}

fn poker_games() -> [(&'static str, Deck, u8); 3] {
    [
        ("5 cards", Deck::PLAIN, 5),
        ("7 cards", Deck::PLAIN, 7),
        (
            "6 cards, 8 decks, wild cards",
            Deck { decks: 8, jokers: 2, wild: Some(Rank::TWO), ..Deck::PLAIN },
            6,
        ),
    ]
}

fn dealer_rules() -> [(&'static str, Rules); 3] {
    let usual = Rules::default();
    [
        ("1 deck, hits soft 17", Rules { decks: Decks::Finite(1), dealer_hits_soft_17: true, ..usual }),
        ("6 decks", usual),
        ("infinite decks", Rules { decks: Decks::Infinite, ..usual }),
    ]
}

fn shoes() -> [(&'static str, Shoe); 5] {
    [
        ("1 deck", Shoe::of_decks(1)),
        ("2 decks", Shoe::of_decks(2)),
        ("6 decks", Shoe::of_decks(6)),
        ("32 decks", Shoe::of_decks(32)),
        ("infinite", Shoe::infinite()),
    ]
}

/// Between them these use every action, each kind of hole card, small and large shoes, and the variants' rules.
const SOLVED: [Scenario; 7] = [
    Scenario {
        name: "basic, 6 decks",
        strategy: "'basic'",
        rules: "shuffle = 'every-round'",
        luck_adjusted: false,
    },
    Scenario {
        name: "basic, 1 deck, 6:5, surrender",
        strategy: "'basic'",
        rules: "shuffle = 'every-round', decks = 1, blackjack_pays = '6:5', surrender = 'late', \
                resplit_aces = true, dealer_hits_soft_17 = true",
        luck_adjusted: false,
    },
    Scenario {
        name: "basic, infinite, no hole card",
        strategy: "'basic'",
        rules: "decks = 'infinite', hole_card = 'none', surrender = 'early'",
        luck_adjusted: false,
    },
    Scenario {
        name: "threshold 0.4, 8 decks",
        strategy: "'threshold:0.4'",
        rules: "shuffle = 'every-round', decks = 8, hole_card = 'none-original-bets'",
        luck_adjusted: false,
    },
    UNSPLIT,
    Scenario {
        name: "Spanish rules, infinite",
        strategy: "'basic'",
        rules: "decks = 'infinite', spanish_deck = true, surrender = 'late', double_any_cards = true, \
                double_rescue = true, player_21_wins = true, natural_beats_natural = true, bonuses = [ \
                { total = 21, cards = 5, pays = '3:2' }, { ranks = '6-7-8', suits = 'same', pays = '2:1' }]",
        luck_adjusted: false,
    },
    Scenario {
        name: "Free Bet and Charlie, infinite",
        strategy: "'basic'",
        rules: "decks = 'infinite', free_bets = true, dealer_22_pushes = true, charlie = 6",
        luck_adjusted: false,
    },
];

const UNSPLIT: Scenario = Scenario {
    name: "stand on 15, 1 deck",
    strategy: "'stand-on:15'",
    rules: "shuffle = 'every-round', decks = 1",
    luck_adjusted: false,
};

/// A bet that follows the count ties the rounds of a shoe together, which makes its error the hardest to get right.
const COUNTED: Scenario = Scenario {
    name: "Hi-Lo 1-4, cut card",
    strategy: "{ policy = 'expected-value', count.system = 'hi-lo', bet.ramp = { 0 = 1, 1 = 2, 2 = 4 } }",
    rules: "decks = 2",
    luck_adjusted: false,
};
