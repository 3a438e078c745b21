//! A player and its rules as the kernel's look-up tables.

use super::ask::{ASK, Asker};
use super::count::Counting;
use super::vector::{Flag, Lookup};
use crate::Player;
use cutcard_game::{Action, Card, Hand, HoleCard, Row, Rules, Stage, Table};
use cutcard_solver::ByHand;

pub struct Program {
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
    pub(super) asker: Option<Asker>,
}

/// The rules that the tables do not already hold.
pub(super) struct House {
    pub dealer_hits_soft_17: Flag,
    pub hit_split_aces: Flag,
    pub early_surrender: Flag,
    pub original_bets_only: Flag,
}

/// The different plays of a strategy, each an action for each stage. Four bits number them.
pub(super) struct Plays(Vec<[i8; 3]>);

impl Plays {
    /// Every strategy stands on 21.
    fn new() -> Self {
        Self(vec![[Action::Stand as i8; 3]])
    }

    pub fn number(&mut self, table: &Table, row: Row, up: Card) -> Option<i8> {
        self.number_of(Stage::ALL.map(|stage| table.action(stage, row, up) as i8))
    }

    fn number_of(&mut self, play: [i8; 3]) -> Option<i8> {
        let number = self.0.iter().position(|known| *known == play).unwrap_or_else(|| {
            self.0.push(play);
            self.0.len() - 1
        });
        (number < 16).then_some(number as i8)
    }
}

impl Program {
    /// `None` if the masks cannot play this player.
    pub fn new(player: &Player) -> Option<Self> {
        let (rules, mut plays) = (player.rules, Plays::new());
        if !plays_rules(&rules) || player.bet.spots.most() > 1 || !player.side_bets.is_empty() {
            return None;
        }
        // A counter's own play is laid over that of the stand-in who takes the seat while it sits out.
        let base = player.table.as_ref().map(|own| player.others.as_ref().map_or(own, |basic| &basic.table));
        let can_ask = base.is_none() && player.counter.is_none() && player.others.is_none();
        let by_hand = player.by_hand.clone().filter(|_| can_ask);
        let cells = match (base, &by_hand) {
            (Some(base), _) => pack(|row, up| plays.number(base, row, up))?,
            (None, Some(policy)) => {
                // Asking is always right, if slow, so it serves for any play that finds no number left.
                let (asks, written) = (plays.number_of([ASK; 3])?, write_out(&rules, policy));
                pack(|row, up| plays.number_of(written[row.index()][up.index()]).or(Some(asks)))?
            }
            (None, None) => return None,
        };
        let counting = match player.counter.as_ref().zip(base) {
            Some((counter, base)) => Some(Counting::new(player, counter, base, &mut plays)?),
            None => None,
        };
        Some(Self {
            counting,
            asker: by_hand.map(|policy| Asker::new(policy, rules)),
            cells: std::array::from_fn(|part| Lookup::new(|at| cells[16 * part + at])),
            columns: by_card(|up| (up.index() / 2 * Row::COUNT) as i8),
            actions: Stage::ALL
                .map(|stage| Lookup::new(|play| plays.0.get(play).map_or(0, |play| play[stage as usize]))),
            splits: by_card(|card| most_splits(&rules, card)),
            house: House {
                dealer_hits_soft_17: Flag::new(rules.dealer_hits_soft_17),
                hit_split_aces: Flag::new(rules.hit_split_aces),
                early_surrender: Flag::new(rules.surrenders_early()),
                original_bets_only: Flag::new(rules.hole_card == HoleCard::NoneOriginalBets),
            },
            burn: rules.burn.into(),
            peeks: rules.hole_card == HoleCard::Peek,
            only_hits_or_stands: plays.0.as_flattened().iter().all(|&own| own <= Action::Hit as i8),
            cut: rules.cut(),
        })
    }
}

/// Every rule is named, so that a new one cannot be passed over. The masks play those that are left open.
fn plays_rules(rules: &Rules) -> bool {
    #[rustfmt::skip]
    let is_classic = matches!(rules, Rules {
        decks: _, shuffle: _, penetration: _, burn: _, spanish_deck: _, dealer_hits_soft_17: _, blackjack_pays: _,
        hole_card: _, double: _, double_after_split: _, max_hands: _, resplit_aces: _, hit_split_aces: _,
        surrender: _, show_hole_card: _, face_down: _, bonuses: _, bonus_after_split: _,
        other_players: 0, players_after: 0, rounds_per_shoe: None, charlie: None, double_any_cards: false,
        double_rescue: false, player_21_wins: false, natural_beats_natural: false, dealer_22_pushes: false,
        free_bets: false, suited_blackjack_pays: None, dealer_always_finishes: false, dealer_natural_is_21: false,
        natural_pushes_21: false, hit_21: false,
    });
    is_classic && rules.bonuses.is_empty()
}

/// Each cell's `number`, laid out as [`Program::cells`].
fn pack(mut number: impl FnMut(Row, Card) -> Option<i8>) -> Option<[i8; 12 * 16]> {
    let mut cells = [0; _];
    for (row, up) in Row::all().flat_map(|row| Card::ALL.map(|up| (row, up))) {
        cells[up.index() / 2 * Row::COUNT + row.index()] |= number(row, up)? << (up.index() % 2 * 4);
    }
    Some(cells)
}

/// The play for each row and up card, with [`ASK`] where its hands disagree.
fn write_out(rules: &Rules, policy: &ByHand) -> [[[i8; 3]; 10]; Row::COUNT] {
    let mut plays = [[[Action::Stand as i8; 3]; 10]; Row::COUNT];
    for (stage, row, up, ..) in Table::turns(rules) {
        plays[row.index()][up.index()][stage as usize] =
            policy.agreed(stage, row, up).map_or(ASK, |own| own as i8);
    }
    plays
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
