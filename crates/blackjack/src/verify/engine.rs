//! The real deal and the real simulator, in the shapes that the checks take.

use std::ops::Range;

use super::deal_tally::Shoes;
use super::play::{Played, Scenario};
use crate::simulation::{CellResult, Simulation};
use crate::{Config, Plan};
use cutcard_game::{Face, Rules, Shoe};
use cutcard_input::{Node, Result, Source};
use cutcard_sim::{Block, Kernel, LANES};
use cutcard_solver::{Value, policy_value};

pub(super) fn deal(shoe: Shoe, depth: usize, seed: u64, number: u64) -> Shoes {
    let mut block = Block::new(shoe);
    block.shuffle(seed, number);
    // Asking for the deepest card first deals whole passes, as a kernel does.
    // Reading the deepest card deals every row down to it.
    block.card(depth - 1, 0);
    (0..LANES).map(|lane| (0..depth).map(|at| block.card(at, lane)).collect()).collect()
}

pub(super) fn deal_faces(rules: &Rules, depth: usize, seed: u64, number: u64) -> Vec<Vec<Face>> {
    let mut block = Block::new(rules.full_shoe());
    block.keep_faces(rules);
    block.shuffle(seed, number);
    // Reading the deepest card deals every row down to it.
    block.card(depth - 1, 0);
    (0..LANES).map(|lane| (0..depth).filter_map(|at| block.face(at, lane)).collect()).collect()
}

/// Goes the whole way from a config to its results, as `cutcard run` does.
pub(super) fn play(kernel: Kernel, game: Scenario, seeds: Range<u64>, rounds: u64) -> Result<Vec<Played>> {
    let plan = plan(game, &format!("rounds = {rounds}\nsweep.seed = {:?}", seeds.collect::<Vec<_>>()))?;
    let played = |result: &CellResult| Played {
        ev: result.ev,
        se: result.ev_se.unwrap_or(f64::NAN),
        margin: result.ev_margin.unwrap_or(f64::NAN),
        results: [result.wins, result.draws, result.losses],
    };
    Ok(Simulation::run(plan, kernel)?.results.iter().map(played).collect())
}

/// The first round off a full shoe.
pub(super) fn solve(game: Scenario) -> Result<Value> {
    let cell = &plan(game, "")?.cells[0];
    let rules = &cell.game.rules;
    Ok(policy_value(rules, &rules.full_shoe(), &*cell.strategy.policy.for_rules(rules)))
}

fn plan(game: Scenario, settings: &str) -> Result<Plan> {
    let text = format!(
        "{settings}\nluck_adjusted = {}\nstrategies = [{}]\nrules = {{ {} }}",
        game.luck_adjusted, game.strategy, game.rules
    );
    Config::from_node(Node::from_toml(Source::typed(game.name, text))?, game.name).plan()
}
