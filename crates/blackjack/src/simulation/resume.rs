//! Going on from a checkpoint.

use serde_json::Value as Json;

use super::{Checkpoint, Progress, Simulation};
use crate::Config;
use crate::stored::{self, Agreement, LENGTH};
use cutcard_input::{Error, Result};

/// A margin is an estimate, which an earlier check may have found smaller by up to about this factor.
const MARGIN_NOISE: f64 = 1.1;

/// Where a run goes on from.
pub struct Resumed {
    pub progress: Progress,
    /// For a run that was begun before a correction, what must play in place of the simulation asked for.
    /// Its plan's one warning says so.
    pub as_begun: Option<Simulation>,
}

impl Checkpoint {
    /// The keys in which a resumed run may differ. A shard cannot be extended.
    pub fn free_keys(&self) -> &'static [&'static str] {
        if self.part.is_some() { &[] } else { &LENGTH }
    }

    /// Checks that `asked` can go on from here to the very result of an unbroken run. `source` is for messages.
    pub fn resume(&self, asked: &Simulation, source: &str) -> Result<Resumed> {
        let as_begun = match stored::compare(&self.config_as_played(), &asked.plan.resolved, self.free_keys())
        {
            Agreement::Same => None,
            Agreement::Before { correction, config } => {
                let mut begun =
                    Simulation::new(Config::from_json(&config, source).plan()?, asked.kernel(), asked.shard)?;
                begun.plan.warnings = vec![format!(
                    "{source} was begun before {}, so the run goes on with the play that it began with; \
                     for the corrected play, start again without --resume",
                    correction.what
                )];
                Some(begun)
            }
            Agreement::Differs(key) => {
                let shown = |config: &Json| {
                    let value = key.split('.').fold(config, |table, part| &table[part]);
                    (value.is_number() || value.is_boolean()).then(|| value.to_string())
                };
                let values = shown(&self.config).zip(shown(&asked.plan.resolved));
                let values = values
                    .map(|(stored, own)| format!(" ({stored} there, and {own} here)"))
                    .unwrap_or_default();
                return Err(refusal(
                    source,
                    &format!("it is of another experiment, whose `{key}` differs{values}"),
                )
                .remedy(
                    "resume with the config that it was started with, or choose another folder with --out",
                ));
            }
        };
        if self.part != asked.shard {
            let part = self.part.map_or("a whole run".to_owned(), |part| format!("shard {part}"));
            return Err(refusal(source, &format!("it is of {part}"))
                .remedy("give each shard its own folder with --out"));
        }
        let simulation = as_begun.as_ref().unwrap_or(asked);
        self.check_shape(simulation, source)?;
        self.check_rounds(simulation, source)?;
        self.check_precision(simulation, source)?;
        Ok(Resumed { progress: self.progress.clone(), as_begun })
    }

    /// Its config, in words that mean today what they meant when it was played.
    pub(super) fn config_as_played(&self) -> Json {
        let mut config = self.config.clone();
        if !self.two_sided_sets && stored::names_a_set(&config) {
            stored::one_sided_indices(&mut config);
        }
        config
    }

    fn check_rounds(&self, simulation: &Simulation, source: &str) -> Result<()> {
        let asked_before = self.config["rounds"].as_u64().unwrap_or(0);
        let is_shortened = simulation.plan.resolved["rounds"].as_u64() < Some(asked_before);
        let overshoots = simulation.groups.iter().zip(&self.progress.groups).any(|(group, own)| {
            (is_shortened && own.tallies[0].rounds() > group.game.rounds)
                || group.total_shoes(own).is_some_and(|total| own.next_shoe > total)
        });
        if overshoots {
            return Err(refusal(source, "it has already played more rounds than are now asked for").remedy(
                format!("ask for at least {asked_before} rounds, or choose another folder with --out"),
            ));
        }
        Ok(())
    }

    /// With a looser precision, a fresh run might have stopped before this one's last shoe.
    fn check_precision(&self, simulation: &Simulation, source: &str) -> Result<()> {
        let before = self.config["precision"].as_f64();
        let looser = simulation.plan.resolved["precision"]
            .as_f64()
            .filter(|&now| before.is_none_or(|then| now > then));
        let Some(precision) = looser else { return Ok(()) };
        let mut groups = simulation.groups.iter().zip(&self.progress.groups);
        if !groups
            .any(|(group, own)| own.has_passed_a_check() && group.is_precise(own, precision * MARGIN_NOISE))
        {
            return Ok(());
        }
        let tighter = before.map_or("a smaller `precision`".to_owned(), |before| {
            format!("a `precision` of {before} or less")
        });
        Err(refusal(
            source,
            &format!("it has already played more rounds than a `precision` of {precision} takes"),
        )
        .remedy(format!("ask for {tighter}, or choose another folder with --out")))
    }
}

fn refusal(source: &str, cause: &str) -> Error {
    Error::input(format!("cannot resume from {source}: {cause}"))
}
