//! Telling a shoe card by card.

mod narrator;
mod script;
mod story;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::narrator::Narrator;
use self::script::Script;
use super::{Plan, PlanCell};
use cutcard_game::{Card, Shoe, Stack};
use cutcard_input::{Error, Result};
use cutcard_sim::{Block, seeded_shoe};
use cutcard_strategy::Player;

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
    pub net: f64,
}

/// Replays the plan's first cell. Without `actions`, its strategy decides.
pub fn replay(plan: &Plan, cards: &Cards, actions: Option<&str>) -> Result<Replay> {
    let PlanCell { strategy, game, .. } = &plan.cells[0];
    let (player, full) = (Player::new(strategy, &game.rules)?, game.rules.full_shoe());
    let mut narrator =
        Narrator { player: &player, script: actions.map(Script::parse).transpose()?, rounds: Vec::new() };
    let mut unfinished = None;
    match cards {
        Cards::Stacked(text) => {
            let cards = stacked(text, &full)?;
            let mut stack = Stack::new(&cards, full);
            while !stack.left().is_empty() && unfinished.is_none() {
                unfinished = narrator.tell_round(&mut stack)?;
            }
        }
        Cards::Seeded(number) => {
            let mut block = Block::new(full);
            let mut shoe = seeded_shoe(&mut block, &game.rules, game.seed, *number);
            while shoe.start_round() && unfinished.is_none() {
                unfinished = narrator.tell_round(&mut shoe)?;
            }
        }
    }
    narrator.script.as_ref().filter(|_| unfinished.is_none()).map_or(Ok(()), Script::check_used)?;
    Ok(Replay {
        config: plan.resolved.clone(),
        game: game.rules.to_string(),
        strategy: if actions.is_some() { "the given actions".to_owned() } else { strategy.name.clone() },
        net: narrator.rounds.iter().fold(0.0, |net, round| net + round.net),
        rounds: narrator.rounds,
        unfinished,
    })
}

fn stacked(text: &str, full: &Shoe) -> Result<Vec<Card>> {
    let cards = Card::parse_all("--cards", text)?;
    let given = |card: Card| cards.iter().filter(|&&own| own == card).count();
    match Card::ALL.into_iter().find(|&card| !full.is_infinite() && given(card) > full.count(card).into()) {
        Some(card) => Err(Error::input(format!(
            "--cards has {} of {card}, and the shoe holds {}",
            given(card),
            full.count(card)
        ))
        .remedy("stack fewer, or add decks with `--set rules.decks=8`")),
        None if cards.is_empty() => {
            Err(Error::input("--cards has no cards").remedy("list them as in \"8 6 8 T 3\""))
        }
        None => Ok(cards),
    }
}
