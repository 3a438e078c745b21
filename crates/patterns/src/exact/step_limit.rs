//! Refusing work that would not finish.

use cutcard_input::{Error, Result};

/// A limit on work, in steps of about one machine operation. Steps are counted and never timed, so a
/// request is accepted or refused alike on every machine.
pub struct StepLimit {
    most: u64,
    spent: u64,
    refusal: &'static str,
    remedy: &'static str,
}

impl StepLimit {
    const FEWER_DECKS: &str = "narrow the sweep or the split, or use fewer groups, cards or mulligans";

    /// For work whose size shows only as it is done. It is small, so that a refusal is still prompt.
    pub fn for_conditions() -> Self {
        Self::new(
            2_000_000_000,
            "telling these hands apart is past the limit of 2 billion steps",
            "name fewer groups in each condition, or deal fewer cards",
        )
    }

    /// For solving one deck. It too is small, and bounds memory as well as time.
    pub fn for_effects() -> Self {
        Self::new(
            5_000_000_000,
            "finding the best play of these effects is past the limit of 5 billion steps",
            "use fewer effects, turns or groups, or make a look `once`",
        )
    }

    /// For the sampling player's own search, which it gives up in a large game.
    pub fn for_look_ahead() -> Self {
        Self::new(1_000_000_000, "this game is too large for a plain search", "ask the solver")
    }

    /// For work that is priced before it starts.
    pub fn for_counting() -> Self {
        Self::new(100_000_000_000, "this request is past the limit of 100 billion steps", Self::FEWER_DECKS)
    }

    /// For all the decks of a request with effects, priced by the first.
    pub fn for_solving() -> Self {
        Self::new(
            500_000_000_000,
            "solving so many decks is past the limit of 500 billion steps",
            Self::FEWER_DECKS,
        )
    }

    pub fn for_sampling() -> Self {
        Self::new(
            2_000_000_000_000,
            "this sample is past the limit of 2 trillion steps",
            "deal fewer hands, or sweep fewer decks",
        )
    }

    fn new(most: u64, refusal: &'static str, remedy: &'static str) -> Self {
        Self { most, spent: 0, refusal, remedy }
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent <= self.most { Ok(()) } else { Err(Error::input(self.refusal).remedy(self.remedy)) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// How many pieces of work of this size fit within the limit, and at least one.
    pub fn times(&self, steps: u64) -> usize {
        (self.most / steps.max(1)).clamp(1, 1 << 20) as usize
    }
}
