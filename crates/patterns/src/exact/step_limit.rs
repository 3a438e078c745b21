//! Refusing work that would not finish.

use cutcard_input::{Error, Result};

/// Work left, in steps of about one machine operation. Steps are counted and never timed, so a request
/// is accepted or refused alike on every machine.
pub struct StepLimit {
    left: u64,
    refusal: &'static str,
    remedy: &'static str,
}

impl StepLimit {
    /// For work whose size shows only as it is done. It is small, so that a refusal is still prompt.
    pub fn for_conditions() -> Self {
        Self {
            left: 2_000_000_000,
            refusal: "telling these hands apart is past the limit of 2 billion steps",
            remedy: "name fewer groups in each condition, or deal fewer cards",
        }
    }

    /// For work that is priced before it starts.
    pub fn for_counting() -> Self {
        Self {
            left: 100_000_000_000,
            refusal: "this request is past the limit of 100 billion steps",
            remedy: "narrow the sweep or the split, or use fewer groups, cards or mulligans",
        }
    }

    pub fn for_sampling() -> Self {
        Self {
            left: 2_000_000_000_000,
            refusal: "this sample is past the limit of 2 trillion steps",
            remedy: "deal fewer hands, or sweep fewer decks",
        }
    }

    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.left =
            self.left.checked_sub(steps).ok_or_else(|| Error::input(self.refusal).remedy(self.remedy))?;
        Ok(())
    }
}
