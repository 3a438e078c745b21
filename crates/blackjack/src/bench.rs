//! The speed of each kernel on this machine, and proof that they agree.

use std::time::Instant;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Plan;
use super::simulation::Simulation;
use cutcard_input::{Error, Result};
use cutcard_report::hex_digest;
use cutcard_sim::Kernel;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Bench {
    pub config: serde_json::Value,
    /// The rounds that each kernel played, over all its players.
    pub rounds: u64,
    pub threads: usize,
    /// A hash of every tally; null if the kernels disagree.
    pub signature: Option<String>,
    pub kernels: Vec<KernelSpeed>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct KernelSpeed {
    pub kernel: String,
    pub rounds_per_second: f64,
    pub signature: String,
}

/// Plays the plan on `kernel`, or for `Auto` on each that this processor has.
pub fn bench(plan: &Plan, kernel: Kernel) -> Result<Bench> {
    crate::resolve_kernel(kernel)?;
    let (mut kernels, mut rounds) = (Vec::new(), 0);
    for kernel in Kernel::available().filter(|&available| kernel == Kernel::Auto || available == kernel) {
        let simulation = Simulation::new(plan.clone(), kernel, None)?;
        let start = Instant::now();
        let progress = simulation.play()?;
        rounds = progress.rounds();
        kernels.push(KernelSpeed {
            kernel: kernel.name().to_owned(),
            rounds_per_second: rounds as f64 / start.elapsed().as_secs_f64(),
            signature: hex_digest(&serde_json::to_vec(&progress).map_err(Error::serialising)?)[..16]
                .to_owned(),
        });
    }
    let signature =
        Some(kernels[0].signature.clone()).filter(|first| kernels.iter().all(|run| run.signature == *first));
    Ok(Bench {
        config: plan.resolved.clone(),
        rounds,
        threads: rayon::current_num_threads(),
        signature,
        kernels,
    })
}
