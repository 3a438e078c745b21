//! `optimize ramp` and `optimize indices`.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::checkpoints::default_folder;
use super::{ConfigRequest, Request, Work};
use cutcard_blackjack::optimize::{Optimised, Subject, indices, ramp, saved};
use cutcard_blackjack::resolve_kernel;
use cutcard_input::{Error, Location, Result};
use cutcard_report::{Claim, Identity, OutFile, Report};
use cutcard_sim::Kernel;

/// What both optimisers take.
#[derive(Default)]
pub struct Optimize {
    /// The game and the strategy.
    pub config: ConfigRequest,
    /// What plays the shoes.
    pub kernel: Kernel,
    /// A file for the new strategy.
    pub save: Option<PathBuf>,
}

/// The best bet at each count.
pub struct OptimizeRamp {
    /// The strategy, and where the new one goes.
    pub shared: Optimize,
    /// The money, and the limits on the bets.
    pub terms: ramp::Options,
}

/// The index plays.
pub struct OptimizeIndices {
    /// The strategy, and where the new one goes.
    pub shared: Optimize,
    /// How many plays to keep.
    pub top: Option<usize>,
    /// Whether to charge each play for the variance that it adds.
    pub risk_averse: bool,
}

impl Request for OptimizeRamp {
    type Answer = ramp::BestRamp;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let Optimize { config, kernel, save } = self.shared;
        let mut config = config.config(work)?;
        config.set_default("rounds", &ramp::ROUNDS.into())?;
        config.set_default("luck_adjusted", &true.into())?;
        let subject = Subject::of(config.plan()?)?;
        let (request, kernel) = (ramp::Request::new(subject, &self.terms)?, resolve_kernel(kernel)?);
        work.warn_all(request.warnings());
        let files = claim::<Self::Answer>(&request.config(), save.as_deref(), work)?;
        let found = request.run(kernel)?;
        files.map(|files| files.write(&found.optimised, work)).transpose()?;
        Ok(found)
    }
}

impl Request for OptimizeIndices {
    type Answer = indices::Indices;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let Optimize { config, kernel, save } = self.shared;
        let subject = Subject::of(config.config(work)?.plan()?)?;
        let (request, kernel) =
            (indices::Request::new(subject, self.top, self.risk_averse)?, resolve_kernel(kernel)?);
        work.warn_all(request.warnings());
        let files = claim::<Self::Answer>(&request.config(), save.as_deref(), work)?;
        let found = request.run(kernel)?;
        files.map(|files| files.write(&found.optimised, work)).transpose()?;
        Ok(found)
    }
}

/// A chart is saved beside the strategy that plays by it, so that the two can be moved together.
struct StrategyFiles {
    strategy: OutFile,
    chart_name: String,
    chart: Option<OutFile>,
}

fn claim<R: Report + DeserializeOwned>(
    config: &Json,
    save: Option<&Path>,
    work: &mut Work,
) -> Result<Option<StrategyFiles>> {
    let files = save.map(|path| StrategyFiles::claim(path, config, work.saving.force)).transpose()?;
    if files.is_none() {
        work.default_to(&default_folder(config, None));
    }
    let attachments = saved::attachment_names(config);
    work.claim::<R>(&Claim { attachments, ..work.claim_for(Identity::new::<R>(config.clone())) })?;
    Ok(files)
}

impl StrategyFiles {
    fn claim(path: &Path, config: &Json, force: bool) -> Result<Self> {
        let file = Location::Disk(path.to_owned());
        if !file.has_extension("toml") || path.symlink_metadata().is_ok_and(|held| !held.is_file()) {
            return Err(Error::input(format!(
                "a strategy is saved as a plain TOML file, which {file} is not"
            ))
            .remedy("give a name such as mine.toml"));
        }
        let chart_name = format!("{}-chart.csv", file.stem());
        let claim_chart = |chart| OutFile::claim_for(&path.with_file_name(&chart_name), force, chart);
        Ok(Self {
            strategy: OutFile::claim(path, force, |held| saved::origin(held, config))?,
            chart: saved::chart(config).map(claim_chart).transpose()?,
            chart_name,
        })
    }

    fn write(&self, optimised: &Optimised, work: &mut Work) -> Result<()> {
        if let Some((file, chart)) = self.chart.as_ref().zip(saved::chart(&optimised.config)) {
            work.save_file(file, chart);
        }
        work.save_file(&self.strategy, &optimised.marked_strategy_file(&self.chart_name)?);
        Ok(())
    }
}
