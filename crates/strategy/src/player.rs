//! A strategy seated at a table: its decisions and bets under one set of rules.

use std::sync::Arc;

use super::{Bet, Change, Counter, Deviation, Knowledge, PolicyKind, Strategy};
use cutcard_game::{Action, Policy, Row, Rules, Shoe, Table, Turn};
use cutcard_input::Result;
use cutcard_solver::ByHand;

pub struct Player {
    pub rules: Rules,
    /// The play before any deviation.
    pub policy: Arc<dyn Policy>,
    /// That policy written out, if it looks at totals alone.
    pub table: Option<Table>,
    /// That policy again, if it is the best play for the exact cards held.
    pub by_hand: Option<Arc<ByHand>>,
    pub counter: Option<Counter>,
    pub insurance: Option<i8>,
    /// In the order in which they are weighed.
    pub deviations: Vec<Deviation>,
    pub bet: Bet,
    /// Basic strategy, if the table has other players or a stand-in.
    pub others: Option<Table>,
    /// Whether the policy takes so long that each round is a piece of work in itself.
    pub is_slow: bool,
    /// For each row, a bit for each up card that has a deviation.
    deviates: [u16; Row::COUNT],
}

impl Player {
    pub fn new(strategy: &Strategy, rules: &Rules) -> Result<Self> {
        let (policy, count) = (strategy.policy.for_rules(rules), strategy.count.as_ref());
        let mut deviations = count.map(|count| count.deviations.clone()).unwrap_or_default();
        deviations.sort_by_key(Deviation::rank);
        let deviates = std::array::from_fn(|index| {
            let row = Row::all().nth(index);
            let own = deviations
                .iter()
                .filter(|play| row.is_some_and(|row| [row, row.as_total()].contains(&play.row)));
            own.fold(0, |ups, play| ups | 1 << play.up.index())
        });
        let has_company = rules.other_players > 0 || strategy.bet.ramp.sits_out();
        let table = Table::of(&*policy, rules)?;
        let is_by_hand = matches!(strategy.policy, PolicyKind::ExpectedValue { knowledge: Knowledge::Hand });
        Ok(Self {
            rules: *rules,
            is_slow: table.is_none() && !is_by_hand,
            table,
            by_hand: is_by_hand.then(|| ByHand::of(rules)),
            policy,
            counter: count.map(|count| Counter::new(count, rules)),
            insurance: count.and_then(|count| count.insurance),
            deviations,
            bet: strategy.bet.clone(),
            others: if has_company { Table::of(&*Knowledge::Total.for_rules(rules), rules)? } else { None },
            deviates,
        })
    }

    /// The count, which is 0 for a player who keeps none.
    #[inline]
    pub fn count(&self, unseen: &Shoe) -> i8 {
        self.counter.as_ref().map_or(0, |counter| counter.count(unseen))
    }

    #[inline]
    pub fn insures(&self, unseen: &Shoe) -> bool {
        self.insurance.is_some_and(|index| self.count(unseen) >= index)
    }

    #[inline(always)]
    pub fn decide(&self, turn: &Turn<'_>) -> Action {
        if self.has_deviation(turn) {
            self.deviate(turn, self.count(turn.unseen()), &self.deviations)
        } else {
            self.own_play(turn)
        }
    }

    /// The whole play at one count, if the policy looks at totals alone.
    pub fn table_at(&self, count: i8) -> Option<Table> {
        self.table.as_ref()?;
        let at_count = |turn: &Turn<'_>| match self.has_deviation(turn) {
            true => self.deviate(turn, count, &self.deviations),
            false => self.own_play(turn),
        };
        Table::of(&at_count, &self.rules).ok()?
    }

    /// The deviations that change no decision at any count.
    pub fn idle_deviations(&self) -> Vec<Deviation> {
        let (shoe, turns) = (self.rules.full_shoe(), Table::turns(&self.rules).collect::<Vec<_>>());
        let matters = |at: usize, play: &Deviation| {
            let beside =
                |other: &&Deviation| other.up == play.up && other.row.as_total() == play.row.as_total();
            let all: Vec<Deviation> = self.deviations.iter().filter(beside).copied().collect();
            let rest = self.deviations[..at].iter().chain(&self.deviations[at + 1..]).filter(beside);
            let rest: Vec<Deviation> = rest.copied().collect();
            let mut own =
                turns.iter().filter(|turn| turn.2 == play.up && turn.1.as_total() == play.row.as_total());
            own.any(|&(stage, _, up, hand, legal)| {
                let turn = Turn::new(hand, up, stage, legal, &shoe);
                let mut counts = all.iter().flat_map(|play| [play.index - 1, play.index]);
                counts.any(|count| self.deviate(&turn, count, &all) != self.deviate(&turn, count, &rest))
            })
        };
        // A policy that looks past the total may differ on hands that are not tried here.
        let idle = self
            .deviations
            .iter()
            .enumerate()
            .filter(|(at, play)| self.table.is_some() && !matters(*at, play));
        idle.map(|(_, &play)| play).collect()
    }

    /// Whether the player bets and plays the same whatever has been dealt.
    pub fn ignores_count(&self) -> bool {
        self.deviations.is_empty() && self.insurance.is_none() && self.bet.ramp.flat().is_some()
    }

    #[inline]
    fn has_deviation(&self, turn: &Turn<'_>) -> bool {
        self.deviates[turn.row_index()] >> turn.up().index() & 1 == 1
    }

    /// A table knows nothing of a choice withheld for lack of money, so then the policy is asked.
    #[inline(always)]
    fn own_play(&self, turn: &Turn<'_>) -> Action {
        let tabled = self.table.as_ref().map(|table| table.decide(turn)).filter(|&action| turn.can(action));
        tabled.unwrap_or_else(|| self.policy.decide(turn))
    }

    #[inline(never)]
    fn deviate(&self, turn: &Turn<'_>, count: i8, deviations: &[Deviation]) -> Action {
        let mut due = deviations.iter().filter(|play| play.is_due(turn, count));
        let own = self.own_play(turn);
        if own == Action::Surrender && due.clone().any(|play| play.change == Change::NoSurrender) {
            return self.deviate(&turn.without(Action::Surrender), count, deviations);
        }
        let keeps_own = matches!(own, Action::Split | Action::Surrender);
        let changed = due.find_map(|play| match play.change {
            Change::To(action) if turn.can(action) && (!keeps_own || matches!(play.row, Row::Pair(_))) => {
                Some(action)
            }
            _ => None,
        });
        changed.unwrap_or(own)
    }
}
