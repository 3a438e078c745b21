//! What a ramp must keep to, in the user's money.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::simulation::Formulas;
use cutcard_input::{Node, Result};
use cutcard_sim::Bankroll;
use cutcard_strategy::Section;
use cutcard_strategy::UNIT;

pub(crate) const SPREAD: f64 = 12.0;
pub(crate) const MAX_SPREAD: f64 = 10_000.0;
pub(crate) const MAX_MONEY: f64 = 1e15;

/// The terms as the user gave them. What is left out comes from the config's `[bankroll]`.
#[derive(Default)]
pub struct Options {
    pub spread: Option<Node>,
    pub unit: Option<Node>,
    pub chip: Option<Node>,
    pub bankroll: Option<Node>,
    pub risk: Option<Node>,
    pub sit_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    /// The largest bet allowed, in units.
    pub spread: f64,
    /// The smallest bet, in money.
    pub unit: f64,
    /// Every larger bet is a multiple of this, in money.
    pub chip: f64,
    /// In money. Without one, the ramp is that of the best SCORE.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bankroll: Option<f64>,
    /// The lifetime risk of ruin that is accepted.
    pub risk: f64,
    pub sit_out: bool,
    pub rounds_per_hour: f64,
}

/// What the diffusion formulas make of a ramp. Null where an edge, or a bankroll, is needed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Prospects {
    /// In money.
    pub win_per_hour: f64,
    /// In money.
    pub sd_per_hour: f64,
    pub lifetime_ruin: Option<f64>,
    /// In money.
    pub bankroll_for_risk: Option<f64>,
    pub score: Option<f64>,
    pub n0: Option<f64>,
}

impl Terms {
    pub(crate) fn read(
        options: &Options,
        table: Option<Bankroll>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let usual = table.map_or_else(|| Bankroll::read(&Node::empty()), Ok)?;
        let money = |node: &Option<Node>| node.as_ref().map(read_amount).transpose();
        let spread = options.spread.as_ref().map_or(Ok(SPREAD), |node| node.number(1.0..=MAX_SPREAD))?;
        let unit = money(&options.unit)?.unwrap_or(usual.unit);
        let terms = Self {
            spread: spread.min(usual.max_bet.unwrap_or(spread)),
            unit,
            chip: money(&options.chip)?.unwrap_or(unit),
            bankroll: money(&options.bankroll)?.or(table.map(|table| table.start * unit)),
            risk: options.risk.as_ref().map_or(Ok(usual.risk), read_risk)?,
            sit_out: options.sit_out,
            rounds_per_hour: usual.rounds_per_hour,
        };
        if let Some(node) = options.bankroll.as_ref().filter(|_| terms.bankroll < Some(unit)) {
            return Err(node
                .must_be(format!("at least the smallest bet, {unit}"))
                .remedy("give it in money, not in units"));
        }
        if let Some(node) = options.chip.as_ref().filter(|_| terms.spread > 1.0 && terms.top() == unit) {
            return Err(node
                .error(format!(
                    "no multiple of this chip is above {unit} and at most {}",
                    unit * terms.spread
                ))
                .remedy("give a smaller chip, or the smallest bet in the same money with --unit"));
        }
        if options.spread.is_some() && terms.spread < spread {
            warnings.push(format!(
                "the spread is {}, not {spread}, to keep within `bankroll.max_bet`",
                terms.spread
            ));
        }
        if let Some(table) = table.filter(|table| options.bankroll.is_none() && table.unit != unit) {
            warnings.push(format!(
                "`bankroll.start` is in units, so --unit {unit} makes the bankroll {:.2}; to keep it at {kept:.2}, add \
                 --bankroll {kept:.2}",
                table.start * unit,
                kept = table.start * table.unit
            ));
        }
        Ok(terms)
    }

    /// The largest bet that the chips can make.
    pub(crate) fn top(&self) -> f64 {
        ((self.spread * self.unit / self.chip + 1e-9).floor() * self.chip).max(self.unit)
    }

    /// The allowed bet that is nearest to so many units, in money.
    pub(crate) fn nearest_bet(&self, units: f64) -> f64 {
        let wanted = units * self.unit;
        let in_chips = ((wanted / self.chip).round() * self.chip).clamp(self.unit, self.top());
        match wanted {
            _ if self.sit_out && units < 0.5 => 0.0,
            _ if wanted - self.unit < (in_chips - wanted).abs() => self.unit,
            _ => in_chips,
        }
    }

    /// The units at which the nearest bet becomes a larger one than `bet`, if there is any.
    pub(crate) fn raised_from(&self, bet: f64) -> Option<f64> {
        let next = if bet == 0.0 { self.unit } else { ((bet / self.chip + 1e-9).floor() + 1.0) * self.chip };
        (bet < self.top()).then(|| (bet + next) / 2.0 / self.unit)
    }

    /// A bet in units, rounded as a ramp holds it.
    pub(crate) fn units(&self, bet: f64) -> f64 {
        (bet / self.unit * f64::from(UNIT)).round() / f64::from(UNIT)
    }

    /// The EV over the variance, in units, at which the bankroll just meets the risk.
    pub(crate) fn least_ev_per_variance(&self) -> Option<f64> {
        self.bankroll.map(|bankroll| -libm::log(self.risk) * self.unit / (2.0 * bankroll))
    }

    /// `ev` and `sd` are in units per round watched.
    pub fn prospects(&self, ev: f64, sd: f64) -> Prospects {
        let Self { unit, risk, rounds_per_hour, .. } = *self;
        let start = self.bankroll.unwrap_or(unit) / unit;
        let bankroll =
            Bankroll { start, rounds: 1, trips: 1, goal: None, max_bet: None, unit, rounds_per_hour, risk };
        let formulas = Formulas::new(ev, sd.max(1e-9), &bankroll);
        Prospects {
            win_per_hour: formulas.win_per_hour,
            sd_per_hour: formulas.sd_per_hour,
            lifetime_ruin: self.bankroll.map(|_| formulas.lifetime_ruin),
            bankroll_for_risk: formulas.bankroll_for_risk.map(|units| units * self.unit),
            score: formulas.score,
            n0: formulas.n0,
        }
    }
}

pub(crate) fn read_amount(node: &Node) -> Result<f64> {
    node.as_money().number(0.01..=MAX_MONEY)
}

pub(crate) fn read_risk(node: &Node) -> Result<f64> {
    node.number(1e-9..=0.999).map_err(|error| error.remedy("write a chance of one in twenty as 0.05 or 5%"))
}
