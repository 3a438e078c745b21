//! One deck and one way of playing it: what a sweep varies.

use serde_json::Value as Json;

use super::groups::{Groups, overfull};
use crate::deck_list::MAX_DECK;
use crate::exact::{Deal, Going, MulliganRule, Reading};
use cutcard_input::{Axis, Error, Node, Result, printable, suggest};

const MAX_SEEN: u16 = 1000;
pub(crate) const MAX_TURNS: u16 = 30;
pub(super) const MAX_MULLIGANS: u16 = 20;
pub(crate) const READINGS: [(&str, Reading); 2] =
    [("shared", Reading::Shared), ("separate", Reading::Separate)];
pub(crate) const GOINGS: [(&str, Going); 2] = [("first", Going::First), ("second", Going::Second)];
pub(crate) const RULES: [(&str, MulliganRule); 3] =
    [("london", MulliganRule::London), ("paris", MulliganRule::Paris), ("redraw", MulliganRule::Redraw)];

#[derive(Clone)]
pub(crate) struct Setup {
    pub deck: usize,
    /// The size of each group, with `other` last.
    pub sizes: Vec<usize>,
    pub options: GameOptions,
}

/// Setups with the same options share their compiled conditions.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct GameOptions {
    pub deal: Deal,
    pub reading: Reading,
    pub mulligan: Option<MulliganOptions>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct MulliganOptions {
    pub rule: MulliganRule,
    /// The texts of the keep conditions.
    pub keep: Vec<String>,
    pub times: Option<usize>,
    pub free: usize,
}

/// A key that a sweep can vary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Deck,
    Hand,
    Draws,
    Turns,
    Going,
    Roles,
    Rule,
    Keep,
    Times,
    Group(usize),
}

impl Setting {
    const KEYS: [(&str, Self); 9] = [
        ("deck", Self::Deck),
        ("hand", Self::Hand),
        ("draws", Self::Draws),
        ("turns", Self::Turns),
        ("going", Self::Going),
        ("roles", Self::Roles),
        ("mulligan.rule", Self::Rule),
        ("mulligan.keep", Self::Keep),
        ("mulligan.times", Self::Times),
    ];

    pub fn of(axis: &Axis, groups: &Groups) -> Result<Self> {
        let key = axis.key.as_str();
        if let Some(&(_, setting)) = Self::KEYS.iter().find(|(known, _)| *known == key) {
            return Ok(setting);
        }
        let setting = match key.strip_prefix("groups.") {
            Some(name) => groups.find(name).and_then(|group| match groups.sizes.len() - group {
                1 => Err(Error::input("`other` cannot be swept: it takes up the difference")
                    .remedy("sweep `deck`")),
                _ => Ok(Self::Group(group)),
            }),
            None => {
                let remedy = match groups.find(key) {
                    Ok(group) => format!("did you mean `groups.{}`?", printable(&groups.name(group))),
                    Err(_) => suggest(key, &[&["groups.NAME"][..], &Self::KEYS.map(|(key, _)| key)].concat()),
                };
                Err(Error::input(format!("`{}` cannot be swept", printable(key))).remedy(remedy))
            }
        };
        setting.map_err(|error| axis.values[0].locate_key(error))
    }
}

impl GameOptions {
    /// The most mulligans. Unless it is given, they go on until one card is left, or for ever if none is lost.
    pub fn times(&self) -> Option<usize> {
        let mulligan = self.mulligan.as_ref()?;
        let down_to_one_card = (self.deal.hand - 1 + mulligan.free).min(MAX_MULLIGANS.into());
        mulligan.times.or((mulligan.rule != MulliganRule::Redraw).then_some(down_to_one_card))
    }

    pub fn check_keep(&self) -> Result<()> {
        if self.mulligan.as_ref().is_some_and(|rule| rule.keep.len() > 1) && self.times().is_none() {
            return Err(Error::input("a list of keep conditions needs a limit").remedy("add `times`"));
        }
        Ok(())
    }

    /// One card is drawn on each turn, but for the first player's first.
    pub fn set_turns(&mut self, turns: usize, going: Going) {
        self.deal = Deal {
            draws: turns.saturating_sub((going == Going::First).into()),
            going: Some(going),
            ..self.deal
        };
    }
}

impl Setup {
    /// Makes one change, and returns the value as it was understood. `check` must follow.
    pub fn set(&mut self, setting: Setting, node: &Node) -> Result<Json> {
        let options = &mut self.options;
        let no_mulligans =
            || node.key_error("there are no mulligans to sweep").remedy("add a [mulligan] table");
        let number = |range| node.integer::<u16>(range).map(usize::from);
        match setting {
            Setting::Deck => self.deck = number(1..=MAX_DECK)?,
            Setting::Group(group) => self.sizes[group] = number(0..=MAX_DECK)?,
            Setting::Hand => options.deal.hand = number(1..=MAX_SEEN)?,
            Setting::Draws => options.deal.draws = number(0..=MAX_SEEN)?,
            Setting::Turns => {
                options.set_turns(number(1..=MAX_TURNS)?, options.deal.going.unwrap_or(Going::First))
            }
            Setting::Going => options.set_turns(options.deal.turns(), node.choice(&GOINGS)?),
            Setting::Roles => options.reading = node.choice(&READINGS)?,
            Setting::Rule => {
                options.mulligan.as_mut().ok_or_else(no_mulligans)?.rule = node.choice(&RULES)?
            }
            Setting::Times => {
                options.mulligan.as_mut().ok_or_else(no_mulligans)?.times = Some(number(0..=MAX_MULLIGANS)?)
            }
            Setting::Keep => options.mulligan.as_mut().ok_or_else(no_mulligans)?.keep = keep_texts(node)?,
        }
        Ok(match setting {
            Setting::Going | Setting::Roles | Setting::Rule => node.word().into(),
            Setting::Keep => node.to_json(),
            _ => number(0..=MAX_DECK)?.into(),
        })
    }

    /// Lets `other` take up the difference, and refuses a game that cannot be played or counted.
    pub fn check(&mut self, last_turn_named: usize) -> Result<()> {
        let (deck, other) = (self.deck, self.sizes.len() - 1);
        let grouped = self.sizes[..other].iter().sum();
        self.sizes[other] = deck.checked_sub(grouped).ok_or_else(|| overfull(grouped, deck))?;
        let (deal, needed) = (self.options.deal, last_turn_named.max(1));
        if deal.turns() < needed {
            return Err(Error::input(format!("the game ends before turn {needed}"))
                .remedy(format!("set `turns = {needed}` or more")));
        }
        if deal.turns() > MAX_TURNS.into() {
            return Err(Error::input("the game is past the limit of 30 turns").remedy("lower `draws`"));
        }
        self.options.check_keep()?;
        self.check_deals().map_err(|cause| Error::input(cause).remedy("lower `hand` or `draws`"))
    }

    fn check_deals(&self) -> Result<(), String> {
        let (deck, deal) = (self.deck, self.options.deal);
        if deal.seen() > deck {
            return Err(format!(
                "`hand` and `draws` take {} cards, more than the deck's {deck}",
                deal.seen()
            ));
        }
        if deal.seen() > MAX_SEEN.into() {
            return Err("`hand` and `draws` together are past the limit of 1,000 cards".into());
        }
        let (hands, left) = (self.options.times().unwrap_or(0) + 1, deck - deal.hand);
        let orders = if deal.going.is_some() { digits_of_factorial(deal.draws) } else { 0.0 };
        let (all, widest_draw) =
            if self.options.mulligan.as_ref().is_some_and(|own| own.rule == MulliganRule::Paris) {
                let draw = digits(deck, deal.draws.min(deck / 2)) + orders;
                (hands as f64 * (digits(deck, deal.hand.min(deck / 2)) + draw), draw)
            } else {
                let all = hands as f64 * digits(deck, deal.hand) + digits(left, deal.draws) + orders;
                (all, digits(left, deal.draws.min(left / 2)) + orders)
            };
        if all > 300.0 {
            return Err("the number of deals is past the limit of 10^300".into());
        }
        if self.options.mulligan.is_some() && widest_draw > 30.0 {
            return Err("with mulligans, the ways to make the later draws are past the limit of 10^30".into());
        }
        Ok(())
    }
}

fn keep_texts(node: &Node) -> Result<Vec<String>> {
    if !(1..=MAX_MULLIGANS.into()).contains(&node.items().len()) {
        return Err(node.must_be("a condition, or a list of 1 to 20 of them"));
    }
    node.items().iter().map(|item| item.text().map(str::to_owned)).collect()
}

/// The word by which a file names one of some choices.
pub(crate) fn word_for<T: PartialEq>(choices: &[(&str, T)], chosen: T) -> String {
    choices.iter().filter(|(_, choice)| *choice == chosen).map(|(word, _)| *word).collect()
}

/// The decimal digits of the ways to take so many of `cards`.
fn digits(cards: usize, taken: usize) -> f64 {
    digits_of_factorial(cards) - digits_of_factorial(taken) - digits_of_factorial(cards - taken)
}

fn digits_of_factorial(number: usize) -> f64 {
    libm::lgamma(number as f64 + 1.0) / std::f64::consts::LN_10
}
