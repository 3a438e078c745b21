//! A counter's games and counts, ranked in money, with every what-if from one pass over the shoes.
//!
//! A [`StudyPlan`] lists the rows to answer and the passes that they need. A [`StudyRun`] plays each pass once,
//! betting flat and dealing deep, and tallies it by depth and count. A [`Study`] follows from the passes by
//! arithmetic, and keeps them, so that it can answer for other money and penetrations.

mod checkpoint;
mod figures;
mod files;
mod kept;
mod leads;
mod money;
mod pass;
mod plan;
mod result;
mod run;
#[cfg(test)]
mod tests;
mod what_if;

pub use crate::config::STUDY_KEYS;
pub use checkpoint::StudyCheckpoint;
pub(crate) use figures::chance_no_better;
pub use kept::KeptPasses;
pub use money::MONEY_KEYS;
pub use pass::Pass;
pub use plan::StudyPlan;
pub use result::{
    AfterHours, CurvePoint, Difference, Lead, OtherRamp, RampFigures, Ranking, Study, StudyResult,
};
pub use run::StudyRun;

/// For a config that gives none. It pins the SCORE of an ordinary six-deck game to within 3%.
pub const ROUNDS: u64 = 40_000_000;
