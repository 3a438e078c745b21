//! The `[money]` table of a study.

use serde::Serialize;

use crate::ramps::{MAX_MONEY, MAX_SPREAD, SPREAD, Terms, read_amount, read_risk};
use cutcard_input::{Node, Result};
use cutcard_sim::Bankroll;
use cutcard_strategy::{Bet, Ramp, Section};

pub const MONEY_KEYS: [&str; 12] = [
    "bankroll",
    "minimum",
    "spread",
    "maximum",
    "chip",
    "risk",
    "rounds_per_hour",
    "sit_out",
    "ramp",
    "hours",
    "result",
    "currency",
];
const LONGEST_CURRENCY: usize = 4;

/// It serializes as the table that it was read from. A key that follows another by default stays left out.
#[derive(Clone, Serialize)]
pub(super) struct Money {
    #[serde(skip_serializing_if = "Option::is_none")]
    bankroll: Option<f64>,
    minimum: f64,
    #[serde(flatten)]
    limit: Limit,
    #[serde(skip_serializing_if = "Option::is_none")]
    chip: Option<f64>,
    risk: f64,
    rounds_per_hour: f64,
    sit_out: bool,
    /// To be priced in place of the best one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ramp: Option<Ramp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hours: Option<f64>,
    /// What the player has won in `hours`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<f64>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub currency: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Limit {
    Spread(f64),
    Maximum(f64),
}

impl Money {
    /// What `table` leaves out comes from the config's `[bankroll]`, if it has one.
    pub fn read(table: &Node, for_trips: Option<Bankroll>) -> Result<Self> {
        let fields = table.fields(&MONEY_KEYS)?;
        let usual = for_trips.map_or_else(|| Bankroll::read(&Node::empty()), Ok)?;
        let unless =
            |key: &str, word: &str| fields.get(key).filter(|node| node.word().as_deref() != Some(word));
        let money = Self {
            bankroll: match fields.get("bankroll") {
                Some(_) => unless("bankroll", "none").map(read_amount).transpose()?,
                None => for_trips.map(|trips| trips.start * trips.unit),
            },
            minimum: fields.read("minimum", read_amount)?.unwrap_or(usual.unit),
            limit: match (fields.get("spread"), fields.get("maximum")) {
                (Some(_), Some(maximum)) => {
                    return Err(maximum
                        .key_error("`spread` and `maximum` both give the largest bet")
                        .remedy("keep one"));
                }
                (Some(spread), None) => Limit::Spread(read_spread(spread)?),
                (None, Some(maximum)) => Limit::Maximum(read_amount(maximum)?),
                (None, None) => Limit::Spread(usual.max_bet.map_or(SPREAD, |limit| limit.min(SPREAD))),
            },
            chip: fields.read("chip", read_amount)?,
            risk: fields.read("risk", read_risk)?.unwrap_or(usual.risk),
            rounds_per_hour: fields
                .read("rounds_per_hour", |node| node.positive(1e6))?
                .unwrap_or(usual.rounds_per_hour),
            sit_out: fields.read("sit_out", Node::boolean)?.unwrap_or(false),
            ramp: unless("ramp", "best").map(read_ramp).transpose()?,
            hours: fields.read("hours", |node| node.positive(1e9))?,
            result: fields.read("result", |node| node.as_money().number(-MAX_MONEY..=MAX_MONEY))?,
            currency: fields.read("currency", read_currency)?.unwrap_or_default(),
        };
        money.check(table)?;
        Ok(money)
    }

    fn check(&self, table: &Node) -> Result<()> {
        let (terms, minimum) = (self.terms(), self.minimum);
        let (key, cause, remedy) = match self.limit {
            Limit::Maximum(maximum) if maximum < minimum => (
                "maximum",
                format!("the `minimum` of {minimum} is above the `maximum` of {maximum}"),
                "raise `maximum`, which is in money, or lower `minimum`",
            ),
            Limit::Maximum(maximum) if terms.spread > MAX_SPREAD => (
                "maximum",
                format!("the `maximum` of {maximum} is more than 10,000 times the `minimum` of {minimum}"),
                "lower `maximum`, or give the table's `minimum`",
            ),
            _ if self.chip.is_some() && terms.spread > 1.0 && terms.top() == minimum => (
                "chip",
                format!("no multiple of this chip is above {minimum} and at most {}", minimum * terms.spread),
                "give a smaller `chip`, or a wider spread",
            ),
            _ if self.bankroll.is_some_and(|bankroll| bankroll < minimum) => (
                "bankroll",
                format!(
                    "the `bankroll` is too small for any ramp: it is below the `minimum` bet of {minimum}"
                ),
                "give it in money, not in units; a ramp needs many hundreds of minimum bets",
            ),
            _ if self.result.is_some() && self.hours.is_none() => (
                "result",
                "a `result` means nothing without the hours that it took".to_owned(),
                "add them, as in `hours = 80`",
            ),
            _ => return Ok(()),
        };
        Err(table.get(key).or(table.get("minimum")).unwrap_or(table).error(cause).remedy(remedy))
    }

    pub fn terms(&self) -> Terms {
        let Self { bankroll, minimum: unit, limit, chip, risk, rounds_per_hour, sit_out, .. } = *self;
        let spread = match limit {
            Limit::Spread(spread) => spread,
            Limit::Maximum(maximum) => maximum / unit,
        };
        Terms { spread, unit, chip: chip.unwrap_or(unit), bankroll, risk, sit_out, rounds_per_hour }
    }
}

fn read_spread(node: &Node) -> Result<f64> {
    node.number(1.0..=MAX_SPREAD).map_err(|error| error.remedy("write a spread of 1 to 12 as 12"))
}

fn read_ramp(ramp: &Node) -> Result<Ramp> {
    let mut bet = Node::empty();
    bet.set("ramp", ramp.clone())?;
    Ok(Bet::read(&bet)?.ramp)
}

fn read_currency(node: &Node) -> Result<String> {
    let sign = Some(node.text()?).filter(|sign| sign.chars().count() <= LONGEST_CURRENCY);
    sign.map(str::to_owned).ok_or_else(|| node.must_be("a sign of at most four characters, such as \"$\""))
}
