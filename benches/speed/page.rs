//! How long the page's server takes from a change to its answer.

use std::time::Instant;

use serde_json::{Value, json};

use crate::served::Served;

/// A change of decks, after the opening example. The new game has not been solved before.
pub fn rule_change() -> f64 {
    after_the_example("game", json!({ "rules.decks": "8", "rules.dealer_hits_soft_17": "true" }))
}

pub fn cell_change() -> f64 {
    after_the_example("chart", json!({ "changes": "hard 16 v 10: S" }))
}

pub fn counters_slider() -> f64 {
    after_the_example("counter", json!({ "rules.penetration": "80%" }))
}

pub fn threshold_slider() -> f64 {
    let article = json!({
        "strategies": "", "thresholds": "true", "threshold": "0.35", "other_thresholds": "0.4", "rounds": "1M",
        "rules.decks": "1", "rules.shuffle": "every-round", "rules.double": "none", "rules.max_hands": "1",
    });
    until_an_answer(&start(), "head-to-head", article)
}

/// Four strategies, on a server that has solved nothing yet.
pub fn first_estimate() -> f64 {
    until_an_answer(&start(), "head-to-head", json!({}))
}

fn start() -> Served {
    Served::start(env!("CARGO_TARGET_TMPDIR").as_ref())
}

fn after_the_example(view: &str, change: Value) -> f64 {
    let served = start();
    served.ask("tab", view, json!({})).next("done");
    until_an_answer(&served, view, change)
}

/// In seconds.
fn until_an_answer(served: &Served, view: &str, values: Value) -> f64 {
    let start = Instant::now();
    served.ask("tab", view, values).next("answer");
    start.elapsed().as_secs_f64()
}
