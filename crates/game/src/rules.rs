//! The rules of a table, and what they allow.

use std::fmt;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Action, Actions, Stage};
use crate::{Card, Hand, Shoe};

/// Validated rules. They serialize as the `[rules]` table of a config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rules {
    pub decks: Decks,
    pub shuffle: Shuffle,
    pub penetration: Penetration,
    pub burn: u16,
    pub dealer_hits_soft_17: bool,
    pub blackjack_pays: Payout,
    pub hole_card: HoleCard,
    pub double: Double,
    pub double_after_split: bool,
    pub max_hands: u8,
    pub resplit_aces: bool,
    pub hit_split_aces: bool,
    pub surrender: Surrender,
    /// Whether the dealer turns the hole card over even when no hand is left to beat.
    pub show_hole_card: bool,
    pub other_players: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decks {
    Finite(u8),
    Infinite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Shuffle {
    CutCard,
    EveryRound,
}

/// The share of the shoe in front of the cut card, in billionths, so that the cut is rounded exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Penetration(u32);

/// A natural wins `win` for each `stake`, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Payout {
    pub win: u32,
    pub stake: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HoleCard {
    Peek,
    /// Doubles and splits are lost to a natural too.
    None,
    NoneOriginalBets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Double {
    Any,
    #[serde(rename = "9-11")]
    NineToEleven,
    #[serde(rename = "10-11")]
    TenOrEleven,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Surrender {
    None,
    Late,
    Early,
    /// Early against 2 to ten, and none against an ace.
    EarlyNotAce,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            decks: Decks::Finite(6),
            shuffle: Shuffle::CutCard,
            penetration: Penetration::new(0.75),
            burn: 0,
            dealer_hits_soft_17: false,
            blackjack_pays: Payout::new(3, 2),
            hole_card: HoleCard::Peek,
            double: Double::Any,
            double_after_split: true,
            max_hands: 4,
            resplit_aces: false,
            hit_split_aces: false,
            surrender: Surrender::None,
            show_hole_card: true,
            other_players: 0,
        }
    }
}

impl Rules {
    pub fn full_shoe(&self) -> Shoe {
        match self.decks {
            Decks::Finite(decks) => Shoe::of_decks(decks),
            Decks::Infinite => Shoe::infinite(),
        }
    }

    /// The number of the card whose round is the shoe's last.
    pub fn cut(&self) -> usize {
        match self.shuffle {
            Shuffle::CutCard => self.penetration.of(self.full_shoe().cards()),
            Shuffle::EveryRound => usize::from(self.burn) + 1,
        }
    }

    /// These rules without what cannot change the first round of a shoe, so that equal games are solved once.
    pub fn off_the_top(&self) -> Self {
        let Self { penetration, burn, show_hole_card, other_players, .. } = Self::default();
        Self { shuffle: Shuffle::EveryRound, penetration, burn, show_hole_card, other_players, ..*self }
    }

    pub fn dealer_draws(&self, total: u8, soft: bool) -> bool {
        total < 17 + u8::from(soft & self.dealer_hits_soft_17)
    }

    /// Whether any split hand may be doubled, which is what a chart's `Ph` asks.
    pub fn doubles_after_split(&self) -> bool {
        self.double_after_split && self.double != Double::None
    }

    /// Whether a surrender escapes the dealer's natural.
    pub fn surrenders_early(&self) -> bool {
        matches!(self.surrender, Surrender::Early | Surrender::EarlyNotAce)
    }

    /// What may be done with a hand below 21. `split` is the card that the seat split, if it did,
    /// and `hands` is how many hands the seat has.
    #[inline(always)]
    pub fn legal(&self, hand: Hand, up: Card, split: Option<Card>, hands: u8) -> Actions {
        let stage = Stage::of(hand, split.is_some());
        let stand = Actions::only(Action::Stand);
        if stage == Stage::Drawn {
            return stand.and(Action::Hit, true);
        }
        let split_aces = split == Some(Card::ACE);
        let draws = !split_aces || self.hit_split_aces;
        let doubles = draws
            && (stage == Stage::Opening || self.double_after_split)
            && match self.double {
                Double::Any => true,
                Double::NineToEleven => (9..=11).contains(&hand.total()),
                Double::TenOrEleven => (10..=11).contains(&hand.total()),
                Double::None => false,
            };
        let splits = hand.is_pair() & (hands < self.max_hands) & (!split_aces | self.resplit_aces);
        let surrenders = stage == Stage::Opening
            && match self.surrender {
                Surrender::None => false,
                Surrender::Late | Surrender::Early => true,
                Surrender::EarlyNotAce => up != Card::ACE,
            };
        stand
            .and(Action::Hit, draws)
            .and(Action::Double, doubles)
            .and(Action::Split, splits)
            .and(Action::Surrender, surrenders)
    }
}

/// The rules in a line, as a player would say them.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![match self.decks {
            Decks::Finite(1) => "1 deck".to_owned(),
            Decks::Finite(decks) => format!("{decks} decks"),
            Decks::Infinite => "infinite decks".to_owned(),
        }];
        let mut say = |applies: bool, text: &str| parts.extend(applies.then(|| text.to_owned()));
        let (finite, splits) = (self.decks != Decks::Infinite, self.max_hands > 1);
        say(self.shuffle == Shuffle::CutCard, &format!("{}% dealt", f64::from(self.penetration.0) / 1e7));
        say(self.shuffle == Shuffle::EveryRound && finite, "shuffled every round");
        say(self.burn > 0, &format!("{} burnt", self.burn));
        say(self.dealer_hits_soft_17, "dealer hits soft 17");
        say(!self.dealer_hits_soft_17, "dealer stands on soft 17");
        say(true, &format!("naturals pay {}", self.blackjack_pays));
        say(self.hole_card == HoleCard::None, "no hole card");
        say(self.hole_card == HoleCard::NoneOriginalBets, "no hole card (original bets only)");
        say(self.double == Double::None, "no doubling");
        say(self.double == Double::NineToEleven, "double on 9 to 11");
        say(self.double == Double::TenOrEleven, "double on 10 or 11");
        say(splits && self.doubles_after_split(), "double after split");
        say(splits && self.double != Double::None && !self.double_after_split, "no double after split");
        say(splits, &format!("split to {} hands", self.max_hands));
        say(!splits, "no splitting");
        say(splits && self.resplit_aces, "resplit aces");
        say(splits && self.hit_split_aces, "hit split aces");
        say(self.surrender == Surrender::Late, "late surrender");
        say(self.surrender == Surrender::Early, "early surrender");
        say(self.surrender == Surrender::EarlyNotAce, "early surrender except against an ace");
        say(!self.show_hole_card, "hole card not always shown");
        say(self.other_players == 1, "1 other player");
        say(self.other_players > 1, &format!("{} other players", self.other_players));
        f.write_str(&parts.join(", "))
    }
}

impl Penetration {
    const WHOLE: u32 = 1_000_000_000;

    pub fn new(share: f64) -> Self {
        Self((share * f64::from(Self::WHOLE)).round() as u32)
    }

    fn of(self, cards: u16) -> usize {
        let whole = u64::from(Self::WHOLE);
        ((u64::from(self.0) * u64::from(cards) + whole / 2) / whole) as usize
    }
}

impl Payout {
    pub fn new(win: u32, stake: u32) -> Self {
        let (mut divisor, mut rest) = (win, stake);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { win: win / divisor, stake: stake / divisor }
    }

    pub fn value(self) -> f64 {
        f64::from(self.win) / f64::from(self.stake)
    }

    /// A bet is so many ticks that half of it and a natural's winnings are both whole.
    pub fn ticks_per_bet(self) -> i64 {
        2 * i64::from(self.stake)
    }

    /// The ticks in so many half bets and paid naturals.
    pub fn ticks(self, halves: i64, naturals: i64) -> i128 {
        i128::from(halves) * i128::from(self.stake) + i128::from(naturals) * 2 * i128::from(self.win)
    }
}

impl fmt::Display for Payout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.win, self.stake)
    }
}

impl Serialize for Payout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Penetration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / f64::from(Self::WHOLE))
    }
}

impl Serialize for Decks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Finite(decks) => serializer.serialize_u8(*decks),
            Self::Infinite => serializer.serialize_str("infinite"),
        }
    }
}
