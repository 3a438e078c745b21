//! Everything that decides the chances but the sizes of the groups.

use crate::effects::Effect;
use crate::exact::{Deal, Matcher, Mulligans};

#[derive(Clone)]
pub(crate) struct Game {
    pub deal: Deal,
    pub mulligans: Mulligans,
    pub effects: Vec<Effect>,
    pub conditions: Vec<Matcher>,
    /// The condition that every choice is made for.
    pub goal: usize,
}

impl Game {
    pub fn goal(&self) -> &Matcher {
        &self.conditions[self.goal]
    }
}
