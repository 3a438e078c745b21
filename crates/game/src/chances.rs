//! A decision that is left to chance.

use std::hash::{Hash, Hasher};

use crate::Action;

/// How likely a policy is to take each action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances([f64; Action::ALL.len()]);

impl Chances {
    /// These chances, if none is negative and they add up to 1 within a millionth. Actions left out are never taken.
    pub fn new(chances: impl IntoIterator<Item = (Action, f64)>) -> Option<Self> {
        let mut each = [0.0; Action::ALL.len()];
        for (action, chance) in chances {
            each[action as usize] += Some(chance).filter(|&chance| chance >= 0.0)?;
        }
        let sum: f64 = each.iter().sum();
        ((sum - 1.0).abs() <= 1e-6).then(|| Self(each.map(|chance| chance / sum)))
    }

    /// The chance of `action`.
    pub fn of(&self, action: Action) -> f64 {
        self.0[action as usize]
    }

    /// The actions that may be taken, each with its chance.
    pub fn iter(&self) -> impl Iterator<Item = (Action, f64)> + use<> {
        Action::ALL.into_iter().zip(self.0).filter(|&(_, chance)| chance > 0.0)
    }

    /// The likeliest action; of equals, the first.
    pub fn likeliest(&self) -> Action {
        self.iter()
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map_or(Action::Stand, |best| best.0)
    }

    /// The action, if only one may be taken.
    #[doc(hidden)]
    #[inline]
    pub fn certain(&self) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.of(action) == 1.0)
    }

    /// The action that 64 random bits choose. Users quote seeds, so this is a stored format.
    #[doc(hidden)]
    pub fn pick(&self, bits: u64) -> Action {
        let (mut left, mut last) = ((bits >> 11) as f64 / (1u64 << 53) as f64, Action::Stand);
        for (action, chance) in self.iter() {
            (left, last) = (left - chance, action);
            if left < 0.0 {
                break;
            }
        }
        last
    }
}

impl From<Action> for Chances {
    #[inline]
    fn from(action: Action) -> Self {
        Self(Action::ALL.map(|other| f64::from(u8::from(other == action))))
    }
}

/// No chance is NaN.
impl Eq for Chances {}

impl Hash for Chances {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.map(f64::to_bits).hash(state);
    }
}
