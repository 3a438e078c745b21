//! Video poker's part of a `poker` result.

use serde::{Deserialize, Serialize};

use crate::exact::{Category, Machine, PayTable, PokerCard};
use crate::sample::Sample;
use cutcard_report::number::percent;
use cutcard_stats::sampling::count_cells;

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct VideoPoker {
    /// Coins back for each coin bet, under best play.
    #[serde(rename = "return")]
    pub paid_back: f64,
    /// The standard deviation of one game, in bets.
    pub sd: f64,
    /// Best-paying first. The last, `nothing`, is for hands that make no line.
    pub lines: Vec<LineChance>,
    /// Every way to play `hand`, best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<Vec<HoldValue>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct LineChance {
    pub name: String,
    pub pays: f64,
    /// Of ending on this line, under best play.
    pub probability: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct HoldValue {
    pub hold: Vec<String>,
    /// Coins back for each coin bet.
    #[serde(rename = "return")]
    pub paid_back: f64,
    /// How many of the draws end on each of `lines`.
    pub draws: Vec<u64>,
}

impl VideoPoker {
    pub(crate) fn new(table: &PayTable, machine: &Machine, hand: Option<[PokerCard; 5]>) -> Self {
        let named =
            table.lines.iter().map(|line| (line.name.clone(), line.pays)).chain([("nothing".into(), 0.0)]);
        let line = |((name, pays), probability)| LineChance { name, pays, probability };
        let lines: Vec<LineChance> = named.zip(machine.chances()).map(line).collect();
        let paid_back: f64 = lines.iter().map(|line| line.probability * line.pays).sum();
        let variance: f64 = lines.iter().map(|line| line.probability * (line.pays - paid_back).powi(2)).sum();
        let holds = hand.map(|hand| {
            let holds = machine.holds(&hand).into_iter().map(|hold| HoldValue {
                hold: hold.cards.iter().map(PokerCard::to_string).collect(),
                paid_back: hold.value,
                draws: hold.draws,
            });
            holds.collect()
        });
        Self { paid_back, sd: variance.sqrt(), lines, holds }
    }

    /// Machines list their pays for a bet of five coins, and a table copied from one returns far too much.
    pub fn warning(&self) -> Option<String> {
        const FIVE_COIN_ROYAL: f64 = 4000.0;
        let has_five_coin_royal = self
            .lines
            .iter()
            .any(|line| line.name == Category::RoyalFlush.key() && line.pays >= FIVE_COIN_ROYAL);
        if self.paid_back > 2.0 {
            Some(format!(
                "Are these pays for a bet of five coins? They must be for each coin: divided by 5, they return {}.",
                percent(self.paid_back / 5.0, 6)
            ))
        } else {
            (has_five_coin_royal && self.paid_back > 1.0).then(|| {
                "Is the royal flush's pay for a bet of five coins? It must be for each coin: 4,000 is then 800.".into()
            })
        }
    }

    pub(crate) fn sample(&self, machine: &Machine, seed: u64, games: u64) -> Sample {
        let counts = count_cells((seed, "video poker"), games, self.lines.len(), || machine.player());
        let chances: Vec<f64> = self.lines.iter().map(|line| line.probability).collect();
        Sample::new(self.lines.iter().map(|line| line.name.clone()), &counts, &chances)
    }
}
