//! Bets that follow past results or the bankroll.

use std::cmp::Ordering;

use serde::{Serialize, Serializer};

use super::Hundredths;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "progression", rename_all = "kebab-case")]
pub enum Progression {
    /// Double after a loss; start again after a win.
    Martingale,
    /// Double after a win; start again after a loss or three wins.
    Paroli,
    /// One more after a loss; one fewer after a win.
    Dalembert,
    /// The next Fibonacci number after a loss; two back after a win.
    Fibonacci,
    /// A fraction, in hundredths, of the bet that makes the bankroll grow fastest.
    Kelly {
        #[serde(serialize_with = "write_fraction")]
        fraction: i32,
    },
}

impl Progression {
    /// The step that follows a round won (`Greater`), drawn or lost on `step`. The first is 0.
    pub fn next_step(self, step: u32, result: Ordering) -> u32 {
        match (self, result) {
            (_, Ordering::Equal) | (Self::Kelly { .. }, _) => step,
            (Self::Paroli, Ordering::Greater) => (step + 1) % 3,
            (Self::Paroli, Ordering::Less) | (Self::Martingale, Ordering::Greater) => 0,
            (_, Ordering::Less) => step.saturating_add(1),
            (Self::Dalembert, Ordering::Greater) => step.saturating_sub(1),
            (Self::Fibonacci, Ordering::Greater) => step.saturating_sub(2),
        }
    }

    /// How many times the first bet is staked on `step`.
    pub fn multiple(self, step: u32) -> u64 {
        // Past this, any table's limit has long been reached.
        let capped = step.min(62);
        match self {
            Self::Martingale | Self::Paroli => 1 << capped,
            Self::Dalembert => u64::from(step) + 1,
            Self::Fibonacci => (0..capped).fold((1, 1), |(this, next), _| (next, this + next)).0,
            Self::Kelly { .. } => 1,
        }
    }
}

fn write_fraction<S: Serializer>(fraction: &i32, serializer: S) -> Result<S::Ok, S::Error> {
    Hundredths(*fraction).serialize(serializer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_progression_follows_its_rule() {
        let bets = |progression: Progression| {
            let results = [-1, -1, 0, -1, -1, 1, 1, 1, 1].map(|net: i8| net.cmp(&0));
            let mut step = 0;
            results.map(|result| {
                step = progression.next_step(step, result);
                progression.multiple(step)
            })
        };
        assert_eq!(bets(Progression::Martingale), [2, 4, 4, 8, 16, 1, 1, 1, 1]);
        assert_eq!(bets(Progression::Paroli), [1, 1, 1, 1, 1, 2, 4, 1, 2]);
        assert_eq!(bets(Progression::Dalembert), [2, 3, 3, 4, 5, 4, 3, 2, 1]);
        assert_eq!(bets(Progression::Fibonacci), [1, 2, 2, 3, 5, 2, 1, 1, 1]);
    }
}
