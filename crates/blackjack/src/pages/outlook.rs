//! Figures that follow from an EV, each written as its estimate and the range that the EV's interval gives.

use crate::simulation::Formulas;
use cutcard_report::number::{decimals, grouped, signed, significant};

/// Says what the brackets hold.
pub(super) const RANGES: &str =
    "Brackets hold the range that the EV's 95% interval gives; ∞ means that there may be no edge.";

/// An EV and its SD, in units per round watched.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub ev: f64,
    /// The half-width of the 95% interval, which is 0 for an exact EV.
    pub margin: f64,
    pub sd: f64,
}

impl Outlook {
    pub fn surely_wins(self) -> bool {
        self.ev > self.margin
    }

    pub fn surely_loses(self) -> bool {
        self.ev + self.margin <= 0.0
    }

    pub fn is_unsure(self) -> bool {
        !self.surely_wins() && !self.surely_loses()
    }

    /// Nothing if there is surely no edge.
    pub fn score(self) -> Option<String> {
        let [estimate, wary, hopeful] = self.evs().map(|ev| Formulas::score(ev, self.sd));
        Some(amounts(estimate.unwrap_or(0.0), [wary.unwrap_or(0.0), hopeful?]))
    }

    pub fn n0(self) -> Option<String> {
        self.needed(|ev| Formulas::n0(ev, self.sd))
    }

    /// An amount of rounds or money that grows without bound as the edge shrinks. Nothing if there is surely no edge.
    pub fn needed(self, at: impl Fn(f64) -> Option<f64>) -> Option<String> {
        let [estimate, wary, hopeful] = self.evs().map(at);
        Some(amounts(estimate.unwrap_or(f64::INFINITY), [hopeful?, wary.unwrap_or(f64::INFINITY)]))
    }

    pub fn risk(self, at: impl Fn(f64) -> Option<f64>) -> Option<String> {
        let [estimate, wary, hopeful] = self.evs().map(at);
        let shown = |risk: f64| match risk {
            ..1e-6 => "<0.0001%".to_owned(),
            0.995..1.0 => ">99%".to_owned(),
            _ => significant(100.0 * risk, 2) + "%",
        };
        Some(match hopeful? {
            1.0 if self.surely_loses() => "certain".to_owned(),
            hopeful => with_range([estimate?, hopeful, wary?].map(shown)),
        })
    }

    /// The win of `rounds` rounds at `unit` of money to the unit, such as `+42 ± 13`.
    pub fn win(self, rounds: f64, unit: f64) -> String {
        let [win, margin] = [self.ev, self.margin].map(|units| units * rounds * unit);
        let places = decimals(margin);
        match margin {
            0.0 => signed(win, places),
            _ => format!("{} ± {}", signed(win, places), grouped(format!("{margin:.places$}"))),
        }
    }

    /// The estimate, then the low and the high end of its interval.
    fn evs(self) -> [f64; 3] {
        [self.ev, self.ev - self.margin, self.ev + self.margin]
    }
}

fn amounts(estimate: f64, [low, high]: [f64; 2]) -> String {
    let digits = if high - low < 0.2 * estimate { 3 } else { 2 };
    let shown = |amount: f64| if amount.is_finite() { significant(amount, digits) } else { "∞".to_owned() };
    with_range([estimate, low, high].map(shown))
}

fn with_range([estimate, low, high]: [String; 3]) -> String {
    if low == high { estimate } else { format!("{estimate} ({low} to {high})") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_shows_its_estimate_and_its_range() {
        let outlook = |ev| Outlook { ev, margin: 0.01, sd: 4.0 };
        assert_eq!(outlook(0.02).score().unwrap(), "25 (6.3 to 56)");
        assert_eq!(outlook(0.02).n0().unwrap(), "40,000 (18,000 to 160,000)");
        assert_eq!(outlook(0.006).score().unwrap(), "2.3 (0 to 16)");
        assert_eq!(outlook(-0.002).n0().unwrap(), "∞ (250,000 to ∞)");
        assert_eq!((outlook(-0.02).score(), outlook(-0.02).n0()), (None, None));
    }

    #[test]
    fn ruin_is_certain_only_if_the_whole_interval_loses() {
        let ruin =
            |ev| Outlook { ev, margin: 0.01, sd: 1.0 }.risk(|ev| Some(libm::exp(-100.0 * ev).min(1.0)));
        assert_eq!(ruin(0.02).unwrap(), "14% (5.0% to 37%)");
        assert_eq!(ruin(-0.005).unwrap(), "100% (61% to 100%)");
        assert_eq!(ruin(-0.02).unwrap(), "certain");
    }
}
