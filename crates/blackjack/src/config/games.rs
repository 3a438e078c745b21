//! A study's config, taken apart into one plain config for each of its games.
//!
//! A game changes the config's own rules and money, and an option changes those of every game.

use indexmap::IndexSet;
use serde_json::json;

use super::{Config, Plan};
use cutcard_input::{Axis, Node, Result, printable};

/// The keys that only a study has.
pub const STUDY_KEYS: [&str; 5] = ["money", "games", "indices", "risk_averse", "card"];
/// As an option or an axis, this key stands for `money.ramp`.
pub(crate) const RAMP_KEY: &str = "strategy.bet.ramp";
const MAX_GAMES: usize = 100;

pub(crate) struct Games {
    /// Never empty. A config that lists none has its own.
    pub games: Vec<Game>,
    pub are_listed: bool,
    /// The axes over money, which no game's plan has.
    pub money_axes: Vec<Axis>,
    /// The whole config, for the study's own keys.
    pub root: Node,
    /// Each key that an option sets or sweeps, with a value to point at.
    pub changed: Vec<(String, Node)>,
    pub warnings: Vec<String>,
}

pub(crate) struct Game {
    pub name: Option<String>,
    pub plan: Plan,
    pub money: Node,
}

impl Config {
    pub(crate) fn games(&self) -> Result<Games> {
        let all_axes = self.axes()?;
        let mut warnings = self.overrides.overridden_settings(&all_axes);
        let (money_axes, axes): (Vec<Axis>, Vec<Axis>) =
            all_axes.into_iter().partition(|axis| money_key(&axis.key).is_some());
        let settings =
            self.overrides.settings.iter().map(|setting| (setting.key.clone(), setting.value.clone()));
        let swept = self.overrides.axes.iter().map(|axis| (axis.key.clone(), axis.values[0].clone()));
        let changed: Vec<(String, Node)> = settings.chain(swept).collect();
        self.refuse_unsuited(&changed, &axes)?;

        let mut plain = self.clone();
        plain.overrides.settings.retain(|setting| setting.key != RAMP_KEY);
        STUDY_KEYS.iter().for_each(|key| _ = plain.root.remove(key));
        plain.set_default("strategies", &json!(["hi-lo"]))?;
        plain.set_default("rounds", &crate::study::ROUNDS.into())?;
        if plain.root.remove("luck_adjusted").map(|flag| flag.boolean()).transpose()? == Some(false) {
            warnings.push(
                "`luck_adjusted` = false is not played, since a study always takes the luck out".into(),
            );
        }

        let (listed, unlisted) = (self.root.get("games"), [Node::empty()]);
        let (mut games, mut names) = (Vec::new(), IndexSet::new());
        for game in listed.map_or(&unlisted[..], Node::items) {
            let fields = game.fields(&["name", "rules", "money"])?;
            let name = fields.read("name", Node::name)?;
            let name = name.or_else(|| listed.map(|_| format!("game {}", games.len() + 1)));
            if !names.insert(name.clone()) {
                let twice = printable(name.as_deref().unwrap_or_default());
                return Err(game.error(format!("two games are called `{twice}`")).remedy("rename one"));
            }
            plain.root.set("rules", self.table_for(game, "rules")?)?;
            games.push(Game {
                name,
                plan: plain.plan_over(axes.clone())?,
                money: self.table_for(game, "money")?,
            });
        }
        Ok(Games {
            games,
            are_listed: listed.is_some(),
            money_axes,
            root: self.root.clone(),
            changed,
            warnings,
        })
    }

    fn refuse_unsuited(&self, changed: &[(String, Node)], axes: &[Axis]) -> Result<()> {
        let is_money = |key: &str| key != "bankroll" && crate::study::MONEY_KEYS.contains(&key);
        for (key, node) in self.root.table()? {
            if is_money(key) || (key == "bankroll" && node.as_table().is_none()) {
                return Err(node
                    .key_error(format!("unknown key `{key}` here: it is out of place"))
                    .remedy(format!("put it under [money], or write `money.{key}`")));
            }
        }
        let mut plain = self.root.clone();
        STUDY_KEYS.iter().for_each(|key| _ = plain.remove(key));
        super::refuse_misplaced(&plain)?;
        plain.fields(&[&Self::KEYS[..], &STUDY_KEYS].concat())?;
        if let Some(games) =
            self.root.get("games").filter(|games| !(1..=MAX_GAMES).contains(&games.items().len()))
        {
            return Err(games
                .error("`games` must list from 1 to 100 games")
                .remedy("write each as [[games]]"));
        }
        if let Some((key, value)) = changed.iter().find(|(key, _)| key.starts_with("strategy.bet.ramp.")) {
            return Err(value
                .key_error(format!("a study prices a whole ramp, and `{}` is one step", printable(key)))
                .remedy("give all of it, as in `strategy.bet.ramp={ 0 = 1, 2 = 4, 4 = 8 }`"));
        }
        let is_fixed = |axis: &&Axis| {
            let table = axis.key.split('.').next().unwrap_or_default();
            STUDY_KEYS.contains(&table) || ["bankroll", "luck_adjusted"].contains(&table)
        };
        match axes.iter().find(is_fixed) {
            Some(axis) => Err(axis.values[0]
                .key_error(format!("a study cannot sweep `{}`", printable(&axis.key)))
                .remedy("sweep a key of `money`, `rules` or `strategy`, such as `money.bankroll`")),
            None => Ok(()),
        }
    }

    /// The config's own table `name`, changed by the game's and then by the options.
    fn table_for(&self, game: &Node, name: &str) -> Result<Node> {
        let mut table = self.root.get(name).cloned().unwrap_or_else(Node::empty);
        let by_game = game.get(name).map(Node::table).transpose()?.into_iter().flatten();
        let by_game: Vec<(&str, &Node)> = by_game.map(|(key, value)| (key.as_str(), value)).collect();
        let by_option =
            self.overrides.settings.iter().filter_map(|setting| match setting.key.split_once('.') {
                _ if setting.key == RAMP_KEY => (name == "money").then_some(("ramp", &setting.value)),
                Some((table, key)) if table == name => {
                    let key = key.split('.').next()?;
                    Some((key, self.root.get(name)?.get(key)?))
                }
                _ => None,
            });
        table.table()?;
        overlay(&mut table, &by_game)?;
        overlay(&mut table, &by_option.collect::<Vec<_>>())?;
        Ok(table)
    }
}

/// The key of `[money]` that a dotted key sets, if it sets one.
pub(crate) fn money_key(key: &str) -> Option<&str> {
    if key == RAMP_KEY { Some("ramp") } else { key.strip_prefix("money.") }
}

/// Makes some changes together. A new `spread` takes the place of an earlier `maximum`, and the other way round.
pub(crate) fn overlay(table: &mut Node, changes: &[(&str, &Node)]) -> Result<()> {
    let limits = ["spread", "maximum"];
    if changes.iter().any(|(key, _)| limits.contains(key)) {
        limits.iter().for_each(|limit| _ = table.remove(limit));
    }
    changes.iter().try_for_each(|&(key, value)| table.set(key, value.clone()))
}
