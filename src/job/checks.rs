//! `verify` and `bench`, which check Cutcard itself.

use super::config::Unused;
use super::{ConfigRequest, Request, Work};
use cutcard_blackjack::bench;
use cutcard_blackjack::verify::{self, LEAST_ROUNDS, MOST_ROUNDS, Verification, VerifyConfig};
use cutcard_input::{Error, ErrorKind, Node, Result};
use cutcard_report::number::grouped;
use cutcard_sim::Kernel;

/// The simulator's deal, draw and error bars, tested against exact values.
pub struct Verify {
    /// The size of each sample.
    pub rounds: Node,
    /// A number, or `random`.
    pub seed: Node,
    /// What plays the shoes.
    pub kernel: Kernel,
}

/// The speed of each kernel, and whether they agree.
pub struct Bench {
    /// What to play.
    pub config: ConfigRequest,
    /// The one kernel to time, or `Auto` for all.
    pub kernel: Kernel,
}

impl Request for Verify {
    type Answer = Verification;

    fn answer(self, work: &mut Work) -> Result<Verification> {
        let (asked, seed) = (self.rounds.integer(1..=MOST_ROUNDS)?, work.seed(self.seed).seed()?);
        if asked < LEAST_ROUNDS {
            work.warn(format!("using {} rounds, the fewest for which the tests hold", grouped(LEAST_ROUNDS)));
        }
        let config = VerifyConfig { seed, rounds: asked.max(LEAST_ROUNDS) };
        work.claim_config::<Verification>(|| serde_json::to_value(config).map_err(Error::serialising))?;
        let verification = verify::run(config, self.kernel)?;
        if let Err(failure) = verification.verdict() {
            work.fail_afterwards(failure);
        }
        Ok(verification)
    }
}

impl Request for Bench {
    type Answer = bench::Bench;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let plan = self.config.plan(work, &Unused { command: "bench", keys: &[] })?;
        work.claim_config::<Self::Answer>(|| Ok(plan.resolved.clone()))?;
        let timed = bench::bench(&plan, self.kernel)?;
        if timed.signature.is_none() {
            let disagreement = Error::new(ErrorKind::CheckFailed, "the kernels gave different results");
            work.fail_afterwards(
                disagreement.remedy("use `--kernel reference`, and report this with the output above"),
            );
        }
        Ok(timed)
    }
}
