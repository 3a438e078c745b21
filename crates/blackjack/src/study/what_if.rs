//! Answering a changed config from a study's own passes, with no more rounds.

use serde_json::Value as Json;

use super::{Study, StudyPlan};
use crate::Config;
use crate::config::money_key;
use cutcard_input::{Error, Node, Result, printable};

impl Study {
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
