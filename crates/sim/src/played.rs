//! What an engine gives back for a shoe.

use cutcard_game::{DealerEnd, Forbidden, Outcome};

use crate::SideRound;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayedRound {
    /// The cards that had left the shoe before it, burnt ones included.
    pub depth: u16,
    /// The count that it was bet on.
    pub count: i8,
    /// False while the player waits for the count to enter at.
    pub entered: bool,
    /// Of all the player's spots together, or of the stand-in's if nothing was bet.
    pub outcome: Outcome,
    /// What the cards drawn were worth beyond the average of those left, in bets; 0 unless it is measured.
    pub luck: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayedShoe {
    pub rounds: Vec<PlayedRound>,
    /// Whether the player walked away from it before its end.
    pub left: bool,
    /// If so, the depth at which the next round would have begun.
    pub left_at: u16,
    /// Whether its discards were shuffled in to finish the last round.
    pub ran_dry: bool,
    /// What its cards did to the rounds after them, in hundredths of a unit. It belongs to no one round or count.
    pub(crate) later_luck: f32,
    /// All the rounds of the player's first side bet, then those of the next.
    pub(crate) side_bets: Vec<SideRound>,
    /// One for each round, which the table engine notes if a side bet needs them.
    pub(crate) dealer_turns: Vec<DealerTurn>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DealerTurn {
    pub end: DealerEnd,
    pub hides_hole_card: bool,
}

impl PlayedShoe {
    /// How the player's side bet with this index did in each round.
    pub fn side_bet(&self, index: usize) -> &[SideRound] {
        &self.side_bets[index * self.rounds.len()..][..self.rounds.len()]
    }

    pub(crate) fn clear(&mut self) {
        self.rounds.clear();
        self.side_bets.clear();
        self.dealer_turns.clear();
        (self.left, self.left_at, self.ran_dry) = (false, 0, false);
    }
}

/// Why a round could not be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfCards,
    Forbidden(Forbidden),
}

impl From<Forbidden> for Halt {
    fn from(forbidden: Forbidden) -> Self {
        Self::Forbidden(forbidden)
    }
}
