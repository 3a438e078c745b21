//! A study's config laid out as rows, and as the passes over the shoes that answer them.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value as Json, json};

use super::money::Money;
use crate::config::{Games, money_key, overlay};
use crate::ramps::{Terms, shoes_for};
use crate::{Config, GameSetup, PlanCell};
use cutcard_game::{Decks, Penetration, Rules, Shuffle};
use cutcard_input::{Error, Node, Result, cells, printable};
use cutcard_strategy::tabulated::Setting;
use cutcard_strategy::{Bet, PolicyKind, Strategy, UNIT};

/// Every pass deals at least this share of the shoe, so that what-ifs can reach it.
const PASS_DEPTH: f64 = 0.9;
const MAX_ROWS: usize = 2000;
const MAX_PASSES: usize = 256;
/// Past this a tally's sums could overflow.
const MAX_ROUNDS: u64 = 10_000_000_000_000;
const MAX_INDICES: u16 = 1000;

pub struct StudyPlan {
    /// The config with its defaults filled in and its files inlined. It reads back as the same plan.
    pub resolved: Json,
    pub warnings: Vec<String>,
    pub(super) rows: Vec<RowPlan>,
    pub(super) passes: Vec<PassPlan>,
    /// The rank of the row that the report goes into.
    pub(super) card: usize,
    /// Each key that an option sets or sweeps, with a value to point at.
    pub(super) changed: Vec<(String, Node)>,
}

/// One game and strategy at one point of the sweep.
pub(super) struct RowPlan {
    pub game: String,
    pub strategy: Strategy,
    pub rules: Rules,
    pub money: Money,
    pub parameters: Map<String, Json>,
    pub pass: usize,
}

/// One strategy betting flat through the shoes of one game.
pub(super) struct PassPlan {
    /// All that decides the cards and the play, but for the cut.
    pub key: Json,
    pub strategy: Strategy,
    /// Its cut card is as deep as any of its rows needs.
    pub game: GameSetup,
    pub shoes: u64,
    pub indices: Option<WantedIndices>,
}

/// Index plays to generate, for the rules and money of the pass's first row.
#[derive(Clone, Copy)]
pub(super) struct WantedIndices {
    pub top: usize,
    pub risk_averse: bool,
    pub rules: Rules,
    pub terms: Terms,
}

impl StudyPlan {
    /// The different games for which a program's own policy has to be tabulated.
    pub fn settings(&self) -> Vec<Setting> {
        // A study plays no trips, but its config may have a bankroll.
        let settings =
            self.rows.iter().map(|row| Setting { rules: row.rules.off_the_top(), has_bankroll: true });
        settings.collect::<IndexSet<_>>().into_iter().collect()
    }

    /// Checks every row of the config, and lays them out.
    pub fn new(config: &Config) -> Result<Self> {
        let games = config.games()?;
        let (top, risk_averse) = read_index_keys(&games.root)?;
        let (mut rows, mut passes) = (Vec::new(), IndexMap::<String, PassPlan>::new());
        let mut warnings: IndexSet<String> = games.warnings.iter().cloned().collect();
        let mut first_moneys = Vec::new();
        for game in &games.games {
            let first_row = rows.len();
            warnings.extend(game.plan.warnings.iter().cloned());
            for cell in &game.plan.cells {
                for values in cells(&games.money_axes)? {
                    let (mut table, mut parameters) = (game.money.clone(), cell.parameters.clone());
                    let swept = games.money_axes.iter().zip(values);
                    parameters.extend(swept.clone().map(|(axis, value)| (axis.key.clone(), value.to_json())));
                    let changes = swept.filter_map(|(axis, value)| Some((money_key(&axis.key)?, value)));
                    overlay(&mut table, &changes.collect::<Vec<_>>())?;
                    let (money, rules) = (Money::read(&table, cell.game.bankroll)?, cell.game.rules);
                    let indices = top.filter(|_| cell.strategy.count.is_some());
                    let indices =
                        indices.map(|top| WantedIndices { top, risk_averse, rules, terms: money.terms() });
                    let own = PassPlan::new(cell, indices, game.name.as_deref())?;
                    let entry = passes.entry(own.key.to_string());
                    let pass = entry.index();
                    entry.or_insert(own).deepen_to(&rules);
                    warnings.extend(row_warnings(cell, &money));
                    warnings.extend((!cell.strategy.side_bets.is_empty()).then(|| {
                        format!(
                            "`{}` is studied without its side bets; `cutcard run` includes them",
                            cell.strategy.name
                        )
                    }));
                    let name = game.name.clone().unwrap_or_else(|| short_name(&rules));
                    rows.push(RowPlan {
                        game: name,
                        strategy: Strategy { side_bets: Vec::new(), ..cell.strategy.clone() },
                        rules,
                        money,
                        parameters,
                        pass,
                    });
                    if rows.len() > MAX_ROWS || passes.len() > MAX_PASSES {
                        return Err(Error::input(
                            "a study is limited to 2,000 results, from 256 pairs of a game and a count",
                        )
                        .remedy("take larger steps, or fewer games, strategies or axes"));
                    }
                }
            }
            first_moneys.push(json!(rows[first_row].money));
        }
        let card = games.root.get("card").map(|rank| rank.integer(1..=rows.len() as u16)).transpose()?;
        let mut resolved = resolve(&games, first_moneys);
        let own = [
            ("indices", top.map(Json::from)),
            ("risk_averse", risk_averse.then_some(true.into())),
            ("card", card.map(Json::from)),
        ];
        resolved.extend(own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        Ok(Self {
            resolved: resolved.into(),
            warnings: warnings.into_iter().collect(),
            rows,
            passes: passes.into_values().collect(),
            card: card.map_or(1, usize::from),
            changed: games.changed,
        })
    }
}

impl PassPlan {
    fn new(cell: &PlanCell, indices: Option<WantedIndices>, game_name: Option<&str>) -> Result<Self> {
        let mut game = GameSetup { luck_adjusted: true, bankroll: None, ..cell.game };
        if game.rounds > MAX_ROUNDS {
            return Err(Error::input("a study is limited to 10^13 `rounds`").remedy("ask for fewer"));
        }
        game.rules.penetration = Penetration::of_share(PASS_DEPTH);
        let bet = Bet { ramp: Bet::default().ramp, progression: None, ..cell.strategy.bet.clone() };
        let strategy = Strategy { bet, side_bets: Vec::new(), ..cell.strategy.clone() };
        let mut key = json!({ "game": game, "strategy": strategy });
        key["game"]["rules"].as_object_mut().map(|rules| rules.shift_remove("penetration"));
        if let PolicyKind::Chart { chart, .. } = &strategy.policy {
            key["chart"] = chart.to_string().into();
        }
        if let Some(WantedIndices { top, risk_averse, .. }) = indices {
            // They suit one game's money, so two games with the same rules do not share them.
            key["indices"] = json!({ "top": top, "risk_averse": risk_averse, "for": game_name });
        }
        Ok(Self { key, strategy, shoes: shoes_for(game.rounds, &game.rules), game, indices })
    }

    fn deepen_to(&mut self, rules: &Rules) {
        if rules.cut() > self.game.rules.cut() {
            self.game.rules.penetration = rules.penetration;
        }
    }
}

fn read_index_keys(root: &Node) -> Result<(Option<usize>, bool)> {
    let top = root.get("indices").map(|top| top.integer(0..=MAX_INDICES)).transpose()?.map(usize::from);
    let risk_averse = root.get("risk_averse").map(Node::boolean).transpose()?.unwrap_or(false);
    match root.get("risk_averse").filter(|_| risk_averse && top.is_none()) {
        Some(node) => Err(node
            .key_error("`risk_averse` is a way of generating index plays, and none are asked for")
            .remedy("add `indices = 18`")),
        None => Ok((top, risk_averse)),
    }
}

fn row_warnings(cell: &PlanCell, money: &Money) -> impl Iterator<Item = String> {
    let (name, terms) = (printable(&cell.strategy.name), money.terms());
    let top = money.ramp.as_ref().map_or(0.0, |ramp| f64::from(ramp.most()) / f64::from(UNIT));
    let warnings = [
        (
            cell.strategy.count.is_none(),
            format!("`{name}` keeps no count, so it bets flat; give it one, as with --set strategy.count.system=hi-lo"),
        ),
        (
            cell.strategy.bet.progression.is_some(),
            format!("a study bets by the count alone, without the progression of `{name}`"),
        ),
        (
            cell.game.bankroll.is_some(),
            "a study plays no trips, and takes from [bankroll] only what [money] leaves out".to_owned(),
        ),
        (
            cell.game.rules.shuffle == Shuffle::EveryRound,
            "every round has a fresh shoe, so no count can tell when to bet more; give `rules.decks` a number, and a cut card".to_owned(),
        ),
        (
            top > terms.spread,
            format!("the given ramp is priced as it is, though its {top} units are past the spread of {}", terms.spread),
        ),
    ];
    warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning))
}

/// For the one game of a config that lists none.
fn short_name(rules: &Rules) -> String {
    let soft_17 = if rules.dealer_hits_soft_17 { "H17" } else { "S17" };
    match rules.decks {
        Decks::Finite(1) => format!("1 deck {soft_17}"),
        Decks::Finite(decks) => format!("{decks} decks {soft_17}"),
        Decks::Infinite => format!("infinite decks {soft_17}"),
    }
}

/// Each listed game has all its rules and money written out.
fn resolve(games: &Games, moneys: Vec<Json>) -> Map<String, Json> {
    let mut config = games.games[0].plan.resolved.as_object().cloned().unwrap_or_default();
    config.shift_remove("bankroll");
    if games.are_listed {
        config.shift_remove("rules");
        let written = games.games.iter().zip(moneys);
        let written = written
            .map(|(game, money)| json!({ "name": game.name, "rules": game.plan.resolved["rules"], "money": money }));
        config.insert("games".to_owned(), written.collect());
    } else {
        config.extend(moneys.into_iter().map(|money| ("money".to_owned(), money)));
    }
    for axis in &games.money_axes {
        config.entry("sweep").or_insert(json!({}))[&axis.key] =
            axis.values.iter().map(Node::to_json).collect();
    }
    config
}
