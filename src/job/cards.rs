//! `poker` and `patterns`.

use std::path::PathBuf;

use super::{Request, Work};
use cutcard_input::{Axis, Error, Node, Result};
use cutcard_patterns as patterns;
use cutcard_poker as poker;

const SEED_WITHOUT_SAMPLE: &str = "`seed` has no effect without `sample`";

/// Exact counts of poker hands, or video poker's return.
pub struct Poker(pub poker::Request);

/// The chances of a deck's opening hands.
pub struct Patterns {
    /// The deck and its conditions.
    pub file: PatternsFile,
    /// Dotted keys and their values, in order.
    pub set: Vec<(String, Node)>,
    /// A number, or `random`.
    pub seed: Option<Node>,
    /// Axes to sweep.
    pub over: Vec<Axis>,
}

/// Where a deck and its conditions come from.
pub enum PatternsFile {
    /// A patterns file, a deck list, or the name of a shipped example.
    Named(PathBuf),
    /// The keys of a patterns file.
    Given(Node),
}

impl Request for Poker {
    type Answer = poker::Poker;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let request = poker::Request { seed: self.0.seed.map(|seed| work.seed(seed)), ..self.0 };
        work.warn_all((request.seed.is_some() && request.sample.is_none()).then_some(SEED_WITHOUT_SAMPLE));
        work.claim_config::<Self::Answer>(|| {
            serde_json::to_value(request.config()?).map_err(Error::serialising)
        })?;
        poker::run(&request).inspect(|result| work.warn_all(result.warning()))
    }
}

impl Request for Patterns {
    type Answer = patterns::Patterns;

    fn answer(mut self, work: &mut Work) -> Result<Self::Answer> {
        self.set.extend(self.seed.map(|seed| ("seed".to_owned(), work.seed(seed))));
        let sets_seed = self.set.iter().any(|(key, _)| key == "seed");
        let mut file = match self.file {
            PatternsFile::Named(name) => patterns::open(&name, self.set)?,
            PatternsFile::Given(mut file) => {
                self.set.into_iter().try_for_each(|(key, value)| file.set(&key, value))?;
                file
            }
        };
        if let Some(seed) = file.get("seed").cloned() {
            file.set("seed", work.seed(seed))?;
        }
        work.warn_all((sets_seed && file.get("sample").is_none()).then_some(SEED_WITHOUT_SAMPLE));
        let config =
            || serde_json::to_value(patterns::resolve(&file, self.over.clone())?).map_err(Error::serialising);
        work.claim_config::<Self::Answer>(config)?;
        patterns::run(&file, self.over).inspect(|result| work.warn_all(&result.warnings))
    }
}
