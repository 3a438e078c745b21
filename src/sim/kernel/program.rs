//! A player and its rules as the kernel's look-up tables.

use super::count::Counting;
use super::vector::{Flag, Lookup};
use crate::cards::{Card, Hand};
use crate::game::{Action, HoleCard, Row, Rules, Stage, Table};
use crate::strategy::Player;

pub(crate) struct Program {
    /// A play's number for each row and up card, four bits each: `Row::COUNT` bytes for each two up cards.
    pub(super) cells: [Lookup; 12],
    /// Where an up card's bytes start.
    pub(super) columns: Lookup,
    /// For each stage, the action of each numbered play.
    pub(super) actions: [Lookup; 3],
    /// How many times a round that starts with each card may be split.
    pub(super) splits: Lookup,
    pub(super) house: House,
    pub(super) burn: usize,
    pub(super) peeks: bool,
    pub(super) only_hits_or_stands: bool,
    pub(super) cut: usize,
    pub(super) counting: Option<Counting>,
}

/// The rules that the tables do not already hold.
pub(super) struct House {
    pub dealer_hits_soft_17: Flag,
    pub hit_split_aces: Flag,
    pub early_surrender: Flag,
    pub original_bets_only: Flag,
}

/// The different plays of a strategy, each an action for each stage. Four bits number them.
#[derive(Default)]
pub(super) struct Plays(Vec<[Action; 3]>);

impl Plays {
    pub fn number(&mut self, table: &Table, row: Row, up: Card) -> Result<i8, &'static str> {
        let play = Stage::ALL.map(|stage| table.action(stage, row, up));
        let number = self.0.iter().position(|known| *known == play).unwrap_or_else(|| {
            self.0.push(play);
            self.0.len() - 1
        });
        if number < 16 { Ok(number as i8) } else { Err("it has too many kinds of play") }
    }
}

impl Program {
    /// Fails with the reason why the player needs the reference engine.
    pub fn new(player: &Player) -> Result<Self, &'static str> {
        let (rules, mut plays) = (player.rules, Plays::default());
        let own = player.table.as_ref().ok_or("no table of totals can hold its policy")?;
        if rules.other_players + player.bet.spots > 1 {
            return Err("it plays at a table with several seats");
        }
        // A counter's own play is laid over that of the stand-in who takes the seat while it sits out.
        let base = player.others.as_ref().unwrap_or(own);
        let mut cells = [0; 12 * 16];
        for (row, up) in Row::all().flat_map(|row| Card::ALL.map(|up| (row, up))) {
            cells[up.index() / 2 * Row::COUNT + row.index()] |=
                plays.number(base, row, up)? << (up.index() % 2 * 4);
        }
        let counting =
            player.counter.as_ref().map(|counter| Counting::new(player, counter, base, &mut plays));
        Ok(Self {
            counting: counting.transpose()?,
            cells: std::array::from_fn(|part| Lookup::new(|at| cells[16 * part + at])),
            columns: by_card(|up| (up.index() / 2 * Row::COUNT) as i8),
            actions: Stage::ALL.map(|stage| {
                Lookup::new(|play| plays.0.get(play).map_or(0, |play| play[stage as usize] as i8))
            }),
            splits: by_card(|card| most_splits(&rules, card)),
            house: House {
                dealer_hits_soft_17: Flag::new(rules.dealer_hits_soft_17),
                hit_split_aces: Flag::new(rules.hit_split_aces),
                early_surrender: Flag::new(rules.surrenders_early()),
                original_bets_only: Flag::new(rules.hole_card == HoleCard::NoneOriginalBets),
            },
            burn: rules.burn.into(),
            peeks: rules.hole_card == HoleCard::Peek,
            only_hits_or_stands: plays
                .0
                .as_flattened()
                .iter()
                .all(|own| matches!(own, Action::Hit | Action::Stand)),
            cut: rules.cut(),
        })
    }
}

fn most_splits(rules: &Rules, card: Card) -> i8 {
    let may_split = |&hands: &u8| {
        rules.legal(Hand::of(&[card, card]), card, (hands > 1).then_some(card), hands).contains(Action::Split)
    };
    (1..).take_while(may_split).count() as i8
}

/// A table that is indexed by a card's value.
pub(super) fn by_card(entry: impl Fn(Card) -> i8) -> Lookup {
    Lookup::new(|value| Card::new(value as u8).map_or(0, &entry))
}
