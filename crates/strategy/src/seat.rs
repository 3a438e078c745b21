//! Seating a strategy at a table, and saying what does not fit there.

use cutcard_game::{Action, Forbidden, MAX_SEATS, Rules};
use cutcard_input::{Error, Result};
use cutcard_sim::{Counter, Halt, Player};
use cutcard_solver::ByHand;

use crate::index_sets::{SETS, shipped_set_of};
use crate::{Knowledge, PolicyKind, Strategy};

impl Strategy {
    pub fn player(&self, rules: &Rules) -> Result<Player> {
        let mut player =
            Player::new(self.policy.for_rules(rules), rules, self.bet.clone()).map_err(explain)?;
        if player.table.is_none() {
            player.chart = self.policy.chart(rules);
        }
        player.policy_text = match &self.policy {
            PolicyKind::ExpectedValue { .. } => Some(self.policy.short_name().into()),
            PolicyKind::Chart { chart, .. } if player.table.is_none() => Some(chart.to_string().into()),
            PolicyKind::Tabulated { plays } => Some(plays.text().clone()),
            _ => None,
        };
        if matches!(self.policy, PolicyKind::ExpectedValue { knowledge: Knowledge::Hand }) {
            player.by_hand = Some(ByHand::of(rules));
        }
        if let Some(count) = &self.count {
            let shoe = rules.full_shoe();
            let counting = count.counting(&shoe);
            player = player.counting(Counter::new(counting, &shoe), &count.deviations);
            player.insurance = count.insurance;
            player.bet_counter = count
                .ace_side_count
                .map(|points| Counter::new(counting.with_ace_side_count(points.0, &shoe), &shoe));
        }
        let side_bets = self.side_bets.iter().map(|bet| bet.at_table(rules, self.count.as_ref()));
        Ok(player.with_side_bets(side_bets.collect()))
    }

    /// Refuses bets that this table has no room for, or at which no round would be played.
    /// The error comes with the key of `[bet]` that it is about.
    pub fn check_bet(&self, rules: &Rules) -> Result<(), (&'static str, Error)> {
        let (spots, others, shoe) = (self.bet.spots.most(), rules.other_players, rules.full_shoe());
        if usize::from(spots + others) > MAX_SEATS {
            let cause = format!(
                "{spots} spots and {others} other players need more than a table's {MAX_SEATS} seats"
            );
            return Err(("spots", Error::input(cause).remedy("lower `spots` or `other_players`")));
        }
        let most = rules.most_rounds_per_shoe(spots);
        if rules.rounds_per_shoe.is_some_and(|rounds| usize::from(rounds) > most) {
            let cause = format!(
                "with {spots} spots the shoe lasts about {most} rounds, fewer than `rounds_per_shoe`"
            );
            return Err(("spots", Error::input(cause).remedy("play fewer spots, or deal fewer rounds")));
        }
        let fresh = self.count.as_ref().map(|count| Counter::new(count.counting(&shoe), &shoe).count(&shoe));
        match self.bet.leave.zip(fresh).filter(|(leave, fresh)| fresh <= leave) {
            Some((leave, fresh)) => Err((
                "leave",
                Error::input(format!(
                    "a fresh shoe has a count of {fresh}, so leaving at {leave} would never play a round"
                ))
                .remedy(format!("set `leave` below {fresh}")),
            )),
            None => Ok(()),
        }
    }

    /// What the user should know about the count of this strategy, which makes `player`.
    pub fn count_warnings(&self, player: &Player) -> Vec<String> {
        let Some(count) = &self.count else { return Vec::new() };
        let (name, mut warnings) = (&self.name, Vec::new());
        let sets: Vec<_> =
            SETS.iter().filter(|set| set.plays().all(|play| count.deviations.contains(&play))).collect();
        for set in &sets {
            if !count.system.is_hi_lo() {
                let (set, system) = (set.name, count.system.label());
                warnings.push(format!(
                    "in `{name}`, the indices of \"{set}\" are Hi-Lo's, and the count is {system}; \
                     `cutcard optimize indices` finds that count's own"
                ));
            }
            if !set.plays().any(|play| player.is_changed_by(play)) {
                warnings.push(format!(
                    "in `{name}`, \"{}\" changes nothing: the rules allow none of its plays",
                    set.name
                ));
            }
        }
        let written = count
            .deviations
            .iter()
            .filter(|&&play| shipped_set_of(play).is_none_or(|set| !sets.contains(&set)));
        let idle: Vec<String> =
            written.filter(|&&play| !player.is_changed_by(play)).map(|play| format!("\"{play}\"")).collect();
        warnings.extend((!idle.is_empty()).then(|| {
            format!(
                "in `{name}`, {} {} nothing: the strategy already plays so, or the rules forbid it \
                 (to decide both sides of an index, write `stand >= N else hit`)",
                idle.join(", "),
                if idle.len() == 1 { "changes" } else { "change" }
            )
        }));
        warnings
    }
}

/// Why a round could not be played, for the user.
pub fn explain(halt: impl Into<Halt>) -> Error {
    match halt.into() {
        Halt::OutOfCards => Error::input("one round needed more cards than the shoe holds")
            .remedy("use more decks or fewer seats"),
        Halt::Forbidden(Forbidden { action, row, up, choices }) => {
            let choices: Vec<&str> = choices.iter().map(Action::name).collect();
            Error::input(format!("the rules do not allow {action} on this {row} against {up}"))
                .remedy(format!("the choices here are {}", choices.join(", ")))
        }
    }
}
