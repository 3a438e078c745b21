//! Answering a changed config from a study's own passes, with no more rounds.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::{Study, StudyPlan};
use crate::Config;
use crate::config::money_key;
use cutcard_input::{Error, Node, Result, printable};

/// Changes to a study that need no more play. Each applies to every game, and what is `None` stays as it was.
#[derive(Clone, Debug, Default)]
pub struct WhatIf {
    /// The share of the shoe that is dealt.
    pub penetration: Option<f64>,
    pub bankroll: Option<f64>,
    pub minimum: Option<f64>,
    pub spread: Option<f64>,
    pub chip: Option<f64>,
    pub risk: Option<f64>,
    pub rounds_per_hour: Option<f64>,
    pub sit_out: Option<bool>,
    /// Units by count, to be priced in place of the best ramp.
    pub ramp: Option<BTreeMap<i8, f64>>,
}

impl Study {
    /// The study with these changes.
    pub fn what_if(&self, changes: &WhatIf) -> Result<Self> {
        let WhatIf { penetration, bankroll, minimum, spread, chip, risk, rounds_per_hour, sit_out, ramp } =
            changes;
        let changes = json!({
            "rules.penetration": penetration,
            "money.bankroll": bankroll,
            "money.minimum": minimum,
            "money.spread": spread,
            "money.chip": chip,
            "money.risk": risk,
            "money.rounds_per_hour": rounds_per_hour,
            "money.sit_out": sit_out,
            "money.ramp": ramp,
        });
        let mut config = self.saved_config();
        for (key, value) in Node::from_json(&changes, "the what-if").table()? {
            config.set(key, value.clone())?;
        }
        self.answer(&StudyPlan::new(&config)?)
    }

    /// Its config, to make changes to.
    pub fn saved_config(&self) -> Config {
        Config::from_json(&self.config, "the saved study")
    }

    /// The figures of `plan`, unless that needs play which this study has not done.
    pub fn answer(&self, plan: &StudyPlan) -> Result<Self> {
        for row in &plan.rows {
            let (key, cut) = (&plan.passes[row.pass].key, row.rules.cut());
            match self.passes.iter().find(|pass| pass.plays == *key) {
                Some(pass) if pass.cut < cut => return Err(too_deep(plan, cut, pass.cut)),
                None if self.complete || !self.planned(key)? => return Err(needs_play(plan)),
                _ => {}
            }
        }
        Self::new(plan, self.passes.clone(), self.shard)
    }

    /// Whether it would have played this pass, had it not been stopped.
    fn planned(&self, key: &Json) -> Result<bool> {
        Ok(StudyPlan::new(&self.saved_config())?.passes.iter().any(|pass| pass.key == *key))
    }
}

fn too_deep(plan: &StudyPlan, cut: usize, played: usize) -> Error {
    let error = Error::input(format!(
        "this `rules.penetration` needs new play: it cuts at card {cut}, and the saved study dealt to card {played}"
    ))
    .remedy(format!("deal at most \"{played} cards\", or run the study again without --from"));
    match plan.changed.iter().rfind(|(key, _)| key == "rules.penetration") {
        Some((_, value)) => value.locate(error),
        None => error,
    }
}

fn needs_play(plan: &StudyPlan) -> Error {
    let is_free =
        |key: &str| money_key(key).is_some() || ["money", "rules.penetration", "card", "name"].contains(&key);
    let costly: Vec<&(String, Node)> = plan.changed.iter().filter(|(key, _)| !is_free(key)).collect();
    let Some((_, value)) = costly.first() else {
        return Error::input("the saved study is damaged: its passes are not those of its config")
            .remedy("give the file as Cutcard saved it");
    };
    let keys: Vec<String> = costly.iter().map(|(key, _)| format!("`{}`", printable(key))).collect();
    value.key_error(format!("changing {} needs new play, which --from does not do", keys.join(" and "))).remedy(
        "run the study again without --from; a saved one answers for any `money.` key, `rules.penetration` and \
         `strategy.bet.ramp`",
    )
}
