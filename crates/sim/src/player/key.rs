//! Telling whether two players would do just the same, so that their work is done once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cutcard_game::{Policy, Table};

use super::{Bet, Counter, Deviation, Player, SideBet};

/// All that decides a player's actions in one game, given the count.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PlayKey {
    policy: PolicyKey,
    deviations: Vec<Deviation>,
}

/// All that decides how a player does on a shoe of one game.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PlayerKey {
    play: PlayKey,
    counters: [Option<Counter>; 2],
    insurance: Option<i8>,
    bet: Bet,
    side_bets: Vec<SideBet>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum PolicyKey {
    Table(Box<Table>),
    Text(Arc<str>),
    Same(SamePolicy),
}

/// A program's own policy that no table holds is equal only to itself.
#[derive(Clone)]
struct SamePolicy(Arc<dyn Policy>);

impl Player {
    pub fn play_key(&self) -> PlayKey {
        let policy = match (&self.table, &self.policy_text) {
            (Some(table), _) => PolicyKey::Table(Box::new(table.clone())),
            (None, Some(text)) => PolicyKey::Text(text.clone()),
            (None, None) => PolicyKey::Same(SamePolicy(self.policy.clone())),
        };
        PlayKey { policy, deviations: self.deviations.clone() }
    }

    pub fn key(&self) -> PlayerKey {
        PlayerKey {
            play: self.play_key(),
            counters: [self.counter.clone(), self.bet_counter.clone()],
            insurance: self.insurance,
            // Only trips follow a progression.
            bet: Bet { progression: None, ..self.bet.clone() },
            side_bets: self.side_bets.clone(),
        }
    }

    /// Whether the two bet alike and take the same action on every turn at every count, however their
    /// deviations are written.
    pub fn plays_like(&self, other: &Self) -> bool {
        let but_for_play = |player: &Self| PlayerKey { play: self.play_key(), ..player.key() };
        let mut counts =
            self.deviations.iter().chain(&other.deviations).flat_map(|play| [play.index - 1, play.index]);
        let same_at = |count| self.table_at(count).is_some_and(|table| Some(table) == other.table_at(count));
        self.key() == other.key()
            || (but_for_play(self) == but_for_play(other) && same_at(0) && counts.all(same_at))
    }
}

impl PartialEq for SamePolicy {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for SamePolicy {}

impl Hash for SamePolicy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).cast::<()>().hash(state);
    }
}
