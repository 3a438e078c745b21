//! One deck and one way of dealing it: what a sweep varies.

use super::groups::{Groups, overfull};
use crate::deck_list::MAX_DECK;
use crate::exact::{Deal, Reading};
use cutcard_input::{Axis, Error, Node, Result, printable, suggest};

const MAX_SEEN: u16 = 1000;
pub(crate) const MAX_MULLIGANS: u8 = 20;
const READINGS: [(&str, Reading); 2] = [("shared", Reading::Shared), ("separate", Reading::Separate)];

#[derive(Clone)]
pub(crate) struct Setup {
    pub deck: usize,
    /// The size of each group, with `other` last.
    pub sizes: Vec<usize>,
    pub game: Game,
}

/// Setups with the same game share their compiled conditions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Game {
    pub deal: Deal,
    pub reading: Reading,
    /// The most mulligans, if they are limited.
    pub times: Option<usize>,
}

/// A key that a sweep can vary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Deck,
    Hand,
    Draws,
    Roles,
    Times,
    Group(usize),
}

impl Setting {
    pub fn of(axis: &Axis, groups: &Groups, has_mulligans: bool) -> Result<Self> {
        let setting = match (axis.key.as_str(), axis.key.strip_prefix("groups.")) {
            ("deck", _) => Ok(Self::Deck),
            ("hand", _) => Ok(Self::Hand),
            ("draws", _) => Ok(Self::Draws),
            ("roles", _) => Ok(Self::Roles),
            ("mulligan.times", _) if has_mulligans => Ok(Self::Times),
            ("mulligan.times", _) => {
                Err(Error::input("there are no mulligans to sweep").remedy("add a [mulligan] table"))
            }
            (_, Some(name)) => groups.find(name).and_then(|group| match groups.sizes.len() - group {
                1 => Err(Error::input("`other` cannot be swept: it takes up the difference")
                    .remedy("sweep `deck`")),
                _ => Ok(Self::Group(group)),
            }),
            (key, None) => {
                let remedy = match groups.find(key) {
                    Ok(group) => format!("did you mean `groups.{}`?", printable(&groups.name(group))),
                    Err(_) => {
                        suggest(key, &["groups.NAME", "deck", "hand", "draws", "roles", "mulligan.times"])
                    }
                };
                Err(Error::input(format!("`{}` cannot be swept", printable(key))).remedy(remedy))
            }
        };
        setting.map_err(|error| axis.values[0].locate_key(error))
    }
}

impl Setup {
    /// Makes one change, and returns the value as it was understood. `check` must follow.
    pub fn set(&mut self, setting: Setting, node: &Node) -> Result<serde_json::Value> {
        let (number, range) = match setting {
            Setting::Roles => {
                self.game.reading = node.choice(&READINGS)?;
                return Ok(self.reading().into());
            }
            Setting::Deck => (&mut self.deck, 1..=MAX_DECK),
            Setting::Hand => (&mut self.game.deal.hand, 1..=MAX_SEEN),
            Setting::Draws => (&mut self.game.deal.draws, 0..=MAX_SEEN),
            Setting::Times => (self.game.times.insert(0), 0..=MAX_MULLIGANS.into()),
            Setting::Group(group) => (&mut self.sizes[group], 0..=MAX_DECK),
        };
        *number = node.integer(range)?.into();
        Ok((*number).into())
    }

    pub fn reading(&self) -> &'static str {
        READINGS.iter().find(|(_, reading)| *reading == self.game.reading).map_or("", |(name, _)| name)
    }

    /// Lets `other` take up the difference, and refuses a deal that cannot be made or counted.
    pub fn check(&mut self, has_mulligans: bool) -> Result<()> {
        let (deck, Deal { hand, draws }, other) = (self.deck, self.game.deal, self.sizes.len() - 1);
        let grouped = self.sizes[..other].iter().sum();
        self.sizes[other] = deck.checked_sub(grouped).ok_or_else(|| overfull(grouped, deck))?;
        let refuse = |cause: &str| Err(Error::input(cause).remedy("lower `hand` or `draws`"));
        if hand + draws > deck {
            return refuse(&format!(
                "`hand` and `draws` take {} cards, more than the deck's {deck}",
                hand + draws
            ));
        }
        if hand + draws > MAX_SEEN.into() {
            return refuse("`hand` and `draws` together are past the limit of 1,000 cards");
        }
        let (hands, left) = (self.game.times.unwrap_or(0) + 1, deck - hand);
        if hands as f64 * digits(deck, hand) + digits(left, draws) > 300.0 {
            return refuse("the number of deals is past the limit of 10^300");
        }
        if has_mulligans && digits(left, draws.min(left / 2)) > 30.0 {
            return refuse("with mulligans, the ways to make the later draws are past the limit of 10^30");
        }
        Ok(())
    }
}

/// The decimal digits of the ways to take so many of `cards`.
fn digits(cards: usize, taken: usize) -> f64 {
    let ln_factorial = |number: usize| libm::lgamma(number as f64 + 1.0);
    (ln_factorial(cards) - ln_factorial(taken) - ln_factorial(cards - taken)) / std::f64::consts::LN_10
}
