//! Two policies of your own, played against basic strategy on the same shoes.
//!
//! Run it with `cargo run --release --example own_policy`.

use cutcard::{Action, Experiment, Policy, Turn};

/// Looks at totals alone, so it is written out as a table and played on the vector kernel.
struct NeverBust;

impl Policy for NeverBust {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        let is_safe = turn.total() <= 11 || (turn.is_soft() && turn.total() <= 17);
        if is_safe { Action::Hit } else { Action::Stand }
    }
}

/// Looks at the cards still unseen, so it is played on the reference engine.
fn hit_when_likely_safe(turn: &Turn<'_>) -> Action {
    let room = 21 - turn.total() + if turn.is_soft() { 10 } else { 0 };
    let fits = cutcard::Card::ALL.into_iter().filter(|card| card.value() <= room);
    let chance_of_fitting: f64 = fits.map(|card| turn.unseen().chance(card)).sum();
    if turn.total() < 18 && chance_of_fitting > 0.5 { Action::Hit } else { Action::Stand }
}

fn main() -> cutcard::Result<()> {
    let results = Experiment::new()
        .rounds(1_000_000)
        .strategy("basic")
        .policy("never bust", NeverBust)
        .policy("likely safe", hit_when_likely_safe)
        .run()?;
    println!("{results}");
    Ok(())
}
