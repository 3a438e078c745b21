//! Passes kept in memory, so that a later study plays only what no earlier one has.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::plan::PassPlan;
use super::{Pass, StudyRun};

/// Past this many, the one that has been unused longest is dropped.
const MOST_KEPT: usize = 16;

/// Finished or not. A study that takes one up gets just the figures that it would have played for.
#[derive(Default)]
pub struct KeptPasses(Mutex<VecDeque<Pass>>);

impl KeptPasses {
    fn passes(&self) -> MutexGuard<'_, VecDeque<Pass>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StudyRun {
    /// Starts each pass from where an earlier study left it.
    pub fn take_up(&mut self, kept: &KeptPasses) {
        let kept = kept.passes();
        for (plan, own) in self.plan.passes.iter().zip(&mut self.passes) {
            if own.is_none() && self.shard.is_none() {
                *own = kept.iter().find(|pass| plan.can_use(pass)).cloned();
            }
        }
    }

    /// Keeps each pass, unless one that has come further is there.
    pub fn leave_in(&self, kept: &KeptPasses) {
        let mut kept = kept.passes();
        for (plan, own) in self.plan.passes.iter().zip(&self.passes) {
            let Some(own) = own.as_ref().filter(|own| self.shard.is_none() && plan.can_use(own)) else {
                continue;
            };
            let earlier = kept.iter().position(|pass| plan.can_use(pass)).and_then(|at| kept.remove(at));
            kept.push_front(
                earlier.filter(|earlier| earlier.shoes >= own.shoes).unwrap_or_else(|| own.clone()),
            );
        }
        kept.truncate(MOST_KEPT);
    }
}

impl PassPlan {
    /// Generated indices, and where a precision stops the play, depend on the money, which a key leaves out.
    fn can_use(&self, pass: &Pass) -> bool {
        self.indices.is_none()
            && self.game.precision.is_none()
            && pass.plays == self.key
            && pass.cut == self.game.rules.cut()
    }
}
