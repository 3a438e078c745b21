//! A strategy seated at a table: its decisions and bets under one set of rules.

mod basic;
mod bet;
mod counter;
mod deviation;
mod key;
mod progression;
mod side_bet;

use std::sync::Arc;

pub use basic::Basic;
pub use bet::{Bet, ByCount, Hundredths, Ramp, Spots, UNIT, Wager};
pub(crate) use counter::sizes;
pub use counter::{Counter, Counting, MAX_COUNT, Rounding};
use cutcard_game::{
    Action, Chances, Chart, Forbidden, Line, Money, Policy, Row, Rules, Shoe, Stage, Table, Turn,
};
use cutcard_solver::ByHand;
pub use deviation::{Change, Deviation};
pub use key::{PlayKey, PlayerKey};
pub use progression::Progression;
pub use side_bet::{SideBet, SideRound};

pub struct Player {
    pub rules: Rules,
    /// The play before any deviation.
    pub policy: Arc<dyn Policy>,
    /// That policy written out, if it looks at totals alone.
    pub table: Option<Table>,
    /// That policy as a chart, if it is a variant's, which no table can hold.
    pub chart: Option<Arc<Chart>>,
    /// Text that only policies which play alike share, if there is any.
    pub policy_text: Option<Arc<str>>,
    /// That policy again, if it is the best play for the exact cards held.
    pub by_hand: Option<Arc<ByHand>>,
    /// Whether the policy looks at the unseen cards, so that it must be asked as each turn comes up.
    pub reads_shoe: bool,
    pub counter: Option<Counter>,
    /// The count that bets go by, if that is another.
    pub bet_counter: Option<Counter>,
    pub insurance: Option<i8>,
    /// One side each, in the order in which they are weighed.
    pub deviations: Vec<Deviation>,
    pub bet: Bet,
    pub side_bets: Vec<SideBet>,
    /// Basic strategy, if the table has other players or a stand-in.
    pub others: Option<Basic>,
    /// For each row, a bit for each up card that has a deviation.
    deviates: [u16; Row::COUNT],
    /// The bet and the spots at each count, as a byte, that the player can reach.
    wagers: Vec<(u32, u8)>,
}

impl Player {
    /// A player who keeps no count.
    pub fn new(policy: Arc<dyn Policy>, rules: &Rules, bet: Bet) -> Result<Self, Forbidden> {
        let (table, shoe) = (Table::of(&*policy, rules)?, rules.full_shoe());
        let reads_shoe = table.is_none()
            && Table::turns(rules).any(|(stage, _, up, hand, legal)| {
                let unseen = shoe.without_all(hand.cards().chain([up])).unwrap_or(shoe);
                let turn = Turn::new(hand, up, stage, legal, &unseen);
                policy.chances(&turn);
                turn.read_shoe()
            });
        let has_company = rules.other_players > 0 || bet.sits_out();
        Ok(Self {
            rules: *rules,
            policy,
            table,
            chart: None,
            policy_text: None,
            by_hand: None,
            reads_shoe,
            counter: None,
            bet_counter: None,
            insurance: None,
            deviations: Vec::new(),
            side_bets: Vec::new(),
            others: has_company.then(|| Basic::new(rules)),
            deviates: [0; Row::COUNT],
            wagers: vec![(bet.ramp.at(0), bet.spots.at(0))],
            bet,
        })
    }

    #[must_use]
    pub fn counting(self, counter: Counter, deviations: &[Deviation]) -> Self {
        let mut deviations: Vec<Deviation> = deviations.iter().flat_map(|play| play.sides()).collect();
        deviations.sort_by_key(Deviation::rank);
        let mut deviates = [0; Row::COUNT];
        for (row, ups) in Row::all().zip(&mut deviates) {
            let in_row = deviations.iter().filter(|play| [row, row.as_total()].contains(&play.row));
            *ups = in_row.fold(0, |ups, play| ups | 1 << play.up.index());
        }
        let counts = (0..=u8::MAX).map(|count| count as i8);
        let wagers = counts.map(|count| (self.bet.ramp.at(count), self.bet.spots.at(count))).collect();
        Self { counter: Some(counter), deviations, deviates, wagers, ..self }
    }

    /// The count that decisions go by, which is 0 for a player who keeps none.
    #[inline]
    pub fn count(&self, unseen: &Shoe) -> i8 {
        self.counter.as_ref().map_or(0, |counter| counter.count(unseen))
    }

    #[inline]
    pub fn bet_count(&self, unseen: &Shoe) -> i8 {
        self.bet_counter.as_ref().map_or_else(|| self.count(unseen), |counter| counter.count(unseen))
    }

    /// Whether the player walks away from a shoe that is about to be dealt at this count.
    #[inline(always)]
    pub fn leaves(&self, count: i8) -> bool {
        self.bet.leave.is_some_and(|leave| count <= leave)
    }

    /// Whether a player who has only watched this shoe so far enters it at this count.
    #[inline(always)]
    pub fn enters(&self, count: i8) -> bool {
        self.bet.enter.is_none_or(|enter| count >= enter)
    }

    #[inline(always)]
    pub fn wager(&self, count: i8, entered: bool) -> Wager {
        let (bet, spots) = self.wagers[usize::from(count as u8)];
        Wager { count, bet: if entered { bet.into() } else { 0 }, spots, side: 0, spare: None }
    }

    #[inline]
    pub fn insures(&self, unseen: &Shoe) -> bool {
        self.insurance.is_some_and(|index| self.count(unseen) >= index)
    }

    /// The action, or the likeliest of a policy that chooses by chance.
    #[inline(always)]
    pub fn decide(&self, turn: &Turn<'_>) -> Action {
        match self.tabled(turn) {
            Some(action) if !self.has_deviation(turn) => action,
            _ => self.decide_at(turn, self.count_in(turn), &self.deviations),
        }
    }

    /// The action, with any choice by chance made by `random` bits.
    #[inline(always)]
    pub(crate) fn choose(&self, turn: &Turn<'_>, random: impl FnOnce() -> u64) -> Action {
        match self.tabled(turn) {
            Some(action) if !self.may_deviate(turn) => action,
            // With a copy here, the usual case need not write the turn to memory.
            _ => {
                let chances = self.chances(turn.clone());
                chances.certain().unwrap_or_else(|| chances.pick(random()))
            }
        }
    }

    #[inline(never)]
    fn chances(&self, turn: Turn<'_>) -> Chances {
        if self.table.is_some() {
            return self.decide(&turn).into();
        }
        let count = self.count_in(&turn);
        self.chances_at(&turn.at_count(count), count)
    }

    /// The play at `count`, which `turn` must already show.
    pub(crate) fn chances_at(&self, turn: &Turn<'_>, count: i8) -> Chances {
        let chances = self.tabled(turn).map_or_else(|| self.policy.chances(turn), Chances::from);
        if !self.has_deviation(turn) {
            return chances;
        }
        let deviated = |(action, chance)| (self.deviate(turn, action, count, &self.deviations), chance);
        Chances::new(chances.iter().map(deviated)).unwrap_or(chances)
    }

    /// The whole play at one count, if the policy looks at totals alone.
    pub fn table_at(&self, count: i8) -> Option<Table> {
        self.table.as_ref()?;
        Table::of(&|turn: &Turn<'_>| self.decide_at(turn, count, &self.deviations), &self.rules).ok()?
    }

    /// Whether a deviation changes some decision at some count. A policy that looks past the total may differ
    /// on hands that are not tried here, so then it is taken to.
    pub fn is_changed_by(&self, deviation: Deviation) -> bool {
        let in_cell = |row: Row, up| up == deviation.up && row.as_total() == deviation.row.as_total();
        let all: Vec<Deviation> =
            self.deviations.iter().filter(|play| in_cell(play.row, play.up)).copied().collect();
        let mut rest = all.clone();
        for side in deviation.sides() {
            if let Some(at) = rest.iter().position(|&play| play == side) {
                rest.remove(at);
            }
        }
        let (shoe, mut turns) = (self.rules.full_shoe(), Table::turns(&self.rules));
        self.table.is_none()
            || turns.any(|(stage, row, up, hand, legal)| {
                let turn = Turn::new(hand, up, stage, legal, &shoe);
                let differs =
                    |count| self.decide_at(&turn, count, &all) != self.decide_at(&turn, count, &rest);
                in_cell(row, up) && all.iter().flat_map(|play| [play.index - 1, play.index]).any(differs)
            })
    }

    /// Whether the player bets and plays the same whatever has been dealt.
    pub fn ignores_count(&self) -> bool {
        self.deviations.is_empty() && self.insurance.is_none() && !self.bet.follows_count()
    }

    /// An index changes a plain row of the chart. It leaves alone the rescue, free hands, and longer hands that
    /// the chart plays in a way of their own.
    pub fn takes_indices(&self, turn: &Turn<'_>) -> bool {
        let is_played_by_its_row = |chart: &Arc<Chart>| {
            let line = Line::of(&turn.held(), turn.can(Action::Split));
            chart.plays(line)[turn.up().index()] == chart.play(line.row, turn.up())
        };
        turn.stage() != Stage::Doubled
            && !(self.rules.free_bets && turn.held().bet == Money::Free)
            && self.chart.as_ref().is_none_or(is_played_by_its_row)
    }

    pub(crate) fn has_deviation(&self, turn: &Turn<'_>) -> bool {
        self.may_deviate(turn) && self.takes_indices(turn)
    }

    #[inline(always)]
    fn may_deviate(&self, turn: &Turn<'_>) -> bool {
        self.deviates[turn.row_index()] >> turn.up().index() & 1 == 1
    }

    fn count_in(&self, turn: &Turn<'_>) -> i8 {
        self.counter.as_ref().map_or(0, |counter| counter.count(turn.unseen()))
    }

    /// A table knows nothing of a choice withheld for lack of money, so then the policy has to be asked.
    #[inline(always)]
    fn tabled(&self, turn: &Turn<'_>) -> Option<Action> {
        self.table.as_ref().map(|table| table.decide(turn)).filter(|&action| turn.can(action))
    }

    #[inline(never)]
    fn decide_at(&self, turn: &Turn<'_>, count: i8, deviations: &[Deviation]) -> Action {
        let usual = self.tabled(turn).unwrap_or_else(|| self.policy.decide(&turn.clone().at_count(count)));
        if self.has_deviation(turn) { self.deviate(turn, usual, count, deviations) } else { usual }
    }

    /// What the deviations make of the policy's `usual` action.
    fn deviate(&self, turn: &Turn<'_>, usual: Action, count: i8, deviations: &[Deviation]) -> Action {
        let mut due = deviations.iter().filter(|play| play.is_due(turn, count));
        let gives_up = usual == Action::Surrender && turn.can(usual);
        if gives_up && due.clone().any(|play| play.change == Change::NoSurrender) {
            return self.decide_at(&turn.without(Action::Surrender), count, deviations);
        }
        // An index for a total does not undo a split or a surrender; only one for the pair itself does.
        let keeps_usual = matches!(usual, Action::Split | Action::Surrender);
        let changed = due.find_map(|play| match play.change {
            Change::To(action) if turn.can(action) && (!keeps_usual || matches!(play.row, Row::Pair(_))) => {
                Some(action)
            }
            _ => None,
        });
        changed.unwrap_or(usual)
    }
}
