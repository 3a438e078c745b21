//! Solving a program's own policy, which may go by its exact cards, by the count or by chance.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cutcard_game::{Action, Chances, Chart, Policy, Rules, Table, Turn};
use cutcard_input::{Error, Result};
use cutcard_solver::{Unsolvable, Value, review};

/// Its value at a count of 0, and whether it read the count.
pub(super) fn value_at_zero(policy: &dyn Policy, rules: &Rules) -> Result<(Value, bool)> {
    let at_zero = AtZero { policy, has_read_count: AtomicBool::new(false) };
    match review(rules, &at_zero) {
        Ok(review) => Ok((review.value, at_zero.has_read_count.into_inner())),
        Err(Unsolvable::Forbidden(forbidden)) => Err(cutcard_strategy::explain(forbidden)),
        Err(Unsolvable::ReadsOtherCards) => {
            Err(Error::input("a program's own policy that looks at the unseen cards cannot be solved")
                .remedy("simulate it"))
        }
    }
}

/// The policy's likeliest action at a count of 0, on one hand of each total.
pub(crate) fn nearest_chart(policy: &dyn Policy, rules: &Rules) -> Chart {
    // What is read of a copy is not noted on the turn, so the table takes this for a policy of totals.
    let likeliest = |turn: &Turn<'_>| {
        let action = policy.chances(&turn.clone()).likeliest();
        if turn.can(action) { action } else { Action::Stand }
    };
    let table = Table::of(&likeliest, rules).ok().flatten();
    table.expect("it reads only totals and picks only legal actions").to_chart(rules)
}

/// Hides from the solver that a policy reads the count.
struct AtZero<'a> {
    policy: &'a dyn Policy,
    has_read_count: AtomicBool,
}

impl Policy for AtZero<'_> {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.chances(turn).likeliest()
    }

    fn chances(&self, turn: &Turn<'_>) -> Chances {
        let copy = turn.clone();
        let chances = self.policy.chances(&copy);
        self.has_read_count.fetch_or(copy.read_count(), Relaxed);
        if copy.read_shoe() {
            turn.unseen();
        }
        chances
    }
}
