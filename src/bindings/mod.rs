//! The doorway for the Python package: requests and results cross it as JSON.
//!
//! It is unstable. Both sides are released together, so it may change in any version.

mod exact;
mod policy;
mod request;
mod simulate;
mod view;

use std::sync::atomic::AtomicBool;

pub use policy::{Question, tabulate};
use request::Request;
pub use view::{save, view};

use cutcard_blackjack::Plan;
use cutcard_input::{Error, ErrorKind, Result};

/// The version of the seeded deal.
pub const DEAL: u32 = cutcard_sim::DEAL;

/// What a request's work may tell its caller, and be told.
pub struct Caller<'a> {
    /// Once this is set, a simulation ends with [`ErrorKind::Interrupted`].
    pub stop: &'a AtomicBool,
    /// Takes each warning.
    pub warn: &'a (dyn Fn(&str) + Sync),
}

impl Caller<'_> {
    fn pass_on_warnings(&self, plan: &Plan) {
        plan.warnings.iter().for_each(|warning| (self.warn)(warning));
    }
}

/// Does what a request asks, on a thread pool of its own.
pub fn answer(request: &str, caller: &Caller<'_>) -> Result<String> {
    let request = Request::parse(request)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(request.threads()?).build();
    let pool = pool.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start threads: {cause}")))?;
    pool.install(|| match request.command.as_str() {
        "run" => simulate::run(&request, caller),
        "resolve" => simulate::resolve(&request, caller),
        "shard" => simulate::shard(&request, caller),
        "merge" => simulate::merge(&request),
        "solve" => exact::solve(&request, caller),
        "hand" => exact::hand(&request),
        "poker" => exact::poker(&request),
        "patterns" => exact::patterns(&request),
        other => Err(Error::input(format!("there is no command `{other}`"))),
    })
}
