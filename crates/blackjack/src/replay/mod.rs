//! Telling a shoe card by card.

mod narrator;
mod script;
mod side_bets;
mod stack;
mod story;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::narrator::Narrator;
use self::script::Script;
pub use self::side_bets::SettledBet;
use super::{Plan, PlanCell};
use cutcard_input::Result;
use cutcard_sim::{Block, LANES, SeededShoe, StackedShoe};

pub enum Cards {
    Stacked(String),
    /// A shoe of the seeded run, counted from 0.
    Seeded(u64),
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Replay {
    pub config: serde_json::Value,
    pub game: String,
    /// Who decides.
    pub strategy: String,
    /// The rounds that were finished.
    pub rounds: Vec<Round>,
    pub net: f64,
    /// The story of a last round that the cards could not finish.
    pub unfinished: Option<Vec<String>>,
    /// Whether the count then made the player leave for a fresh shoe.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Round {
    /// In the order in which they were drawn.
    pub cards: Vec<String>,
    /// The count that the bet went by.
    pub count: Option<i8>,
    /// On each spot; 0 for a round sat out.
    pub bet: f64,
    pub story: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub side_bets: Vec<SettledBet>,
    /// Of the main bet and the side bets together.
    pub net: f64,
}

/// Replays the plan's first cell. Without `actions`, its strategy decides.
pub fn replay(plan: &Plan, cards: &Cards, actions: Option<&str>) -> Result<Replay> {
    let PlanCell { strategy, game, .. } = &plan.cells[0];
    let (rules, player) = (&game.rules, strategy.player(&game.rules)?);
    let mut narrator = Narrator::new(&player, &strategy.side_bets, actions.map(Script::parse).transpose()?);
    let unfinished = match cards {
        Cards::Stacked(text) => {
            narrator.tell(&mut StackedShoe::new(&stack::read(text, rules)?, rules.full_shoe(), game.seed))?
        }
        Cards::Seeded(number) => {
            let mut block = Block::new(rules.full_shoe());
            block.shuffle(game.seed, number / LANES as u64);
            narrator.tell(&mut SeededShoe::for_player(&mut block, *number as usize % LANES, &player))?
        }
    };
    narrator.script.as_ref().filter(|_| unfinished.is_none()).map_or(Ok(()), Script::check_used)?;
    Ok(Replay {
        config: plan.resolved.clone(),
        game: game.rules.to_string(),
        strategy: if actions.is_some() { "the given actions".to_owned() } else { strategy.name.clone() },
        net: narrator.rounds.iter().fold(0.0, |net, round| net + round.net),
        rounds: narrator.rounds,
        unfinished,
        left: narrator.left,
    })
}
