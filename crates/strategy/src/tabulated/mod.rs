//! A program's own policy as data: its answer to every question that some rules bring up.
//!
//! `ask` fills the table in, and `text` is the form in which a config holds it.

mod ask;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use cutcard_game::{Action, Actions, Card, Chances, Chart, Hand, Play, Policy, Row, Rules, Turn};
use cutcard_input::{Error, Result};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::ask::{Question, Reads, Reply, Setting};

pub struct Tabulated {
    text: Arc<str>,
    entries: Entries,
}

type Entries = IndexMap<Spot, Entry, FxBuildHasher>;

/// A decision, as far as totals tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub row: Row,
    pub up: Card,
    pub legal: Actions,
}

struct Entry {
    usual: Steps,
    /// The hands that are played otherwise.
    exceptions: IndexMap<Hand, Steps, FxBuildHasher>,
}

/// An answer for each count.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Steps {
    lowest: Answer,
    /// Each takes over at its count. They are in rising order.
    changes: Vec<(i8, Answer)>,
}

/// What a policy does at one decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Play(Play),
    /// Of legal actions only.
    Chances(Chances),
}

impl From<Chances> for Answer {
    fn from(chances: Chances) -> Self {
        let play = |action| Play::ALL.into_iter().find(|play| play.actions()[0] == action);
        chances.certain().and_then(play).map_or(Self::Chances(chances), Self::Play)
    }
}

impl Tabulated {
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// Refuses a game that brings up a decision which it was never asked about.
    pub fn check_covers(&self, setting: Setting) -> Result<()> {
        let missing = setting.spots().find(|(spot, _)| !self.entries.contains_key(spot));
        missing.map_or(Ok(()), |(Spot { row, up, legal }, _)| {
            let choices: Vec<&str> = legal.iter().map(Action::name).collect();
            let choices = choices.join(" or ");
            Err(Error::input(format!("`plays` does not say whether to {choices} on {row} against {up}"))
                .remedy("it was written for other rules or with no bankroll; pass the policy itself again"))
        })
    }

    pub fn follows_count(&self) -> bool {
        self.entries.values().flat_map(Entry::steps).any(|steps| !steps.changes.is_empty())
    }

    /// A chart that plays just the same in each of `settings`, if there is one.
    pub fn chart(&self, settings: &[Setting]) -> Option<Chart> {
        // For each cell, the plays that fit every answer so far. The policy's own word comes first.
        let mut fitting = FxHashMap::<(Row, Card), Vec<Play>>::default();
        for setting in settings {
            for (spot @ Spot { row, up, legal }, _) in setting.spots() {
                let said = self.entries.get(&spot)?.only_play()?;
                let action = |play| action_of(play, legal, &setting.rules);
                // A plain chart never takes the rescue.
                if legal.contains(Action::Surrender) && !legal.contains(Action::Hit) {
                    (action(said) == Action::Stand).then_some(())?;
                    continue;
                }
                let plays = fitting.entry((row, up)).or_insert_with(|| [&[said], &Play::ALL[..]].concat());
                let suits_row = |play: Play| !play.splits() || matches!(row, Row::Pair(_));
                plays.retain(|&play| suits_row(play) && action(play) == action(said));
                plays.first()?;
            }
        }
        let plays = |row: Row, up| fitting.get(&(row, up)).or(fitting.get(&(row.as_total(), up)));
        Some(Chart::from_fn(|row, up| plays(row, up).map_or(Play::Stand, |plays| plays[0])))
    }

    pub(crate) fn under(self: Arc<Self>, rules: Rules) -> impl Policy {
        UnderRules { table: self, rules }
    }
}

impl Entry {
    fn steps(&self) -> impl Iterator<Item = &Steps> {
        [&self.usual].into_iter().chain(self.exceptions.values())
    }

    fn only_play(&self) -> Option<Play> {
        let Answer::Play(play) = self.usual.lowest else { return None };
        (self.exceptions.is_empty() && self.usual.changes.is_empty()).then_some(play)
    }
}

impl Steps {
    /// The count is read only where it matters, so that the rest can be solved exactly.
    fn at(&self, turn: &Turn<'_>) -> Answer {
        let reached = self.changes.partition_point(|&(from, _)| from <= turn.count());
        self.changes[..reached].last().map_or(self.lowest, |&(_, answer)| answer)
    }
}

fn action_of(play: Play, legal: Actions, rules: &Rules) -> Action {
    let declines_split = play == Play::SplitOrHit && !rules.doubles_after_split();
    if declines_split { Play::Hit } else { play }.first_legal(legal)
}

struct UnderRules {
    table: Arc<Tabulated>,
    rules: Rules,
}

impl Policy for UnderRules {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.chances(turn).likeliest()
    }

    fn chances(&self, turn: &Turn<'_>) -> Chances {
        // Reading the cards on every turn keeps the engines from taking this for a table of totals.
        let (cards, spot) = (turn.hand(), Spot { row: Row::of(turn), up: turn.up(), legal: turn.legal() });
        let Some(entry) = self.table.entries.get(&spot) else { return Action::Stand.into() };
        match entry.exceptions.get(&cards).unwrap_or(&entry.usual).at(turn) {
            Answer::Play(play) => action_of(play, spot.legal, &self.rules).into(),
            Answer::Chances(chances) => chances,
        }
    }
}
