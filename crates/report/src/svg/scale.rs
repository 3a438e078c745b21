//! Where values lie along an axis, and which of them get ticks.

use super::label;
use crate::number;

/// Values are held within this size, so that differences between them stay finite.
const HUGE: f64 = 1e300;
/// The clear space between neighbouring labels.
const GAP: f64 = 14.0;
/// Names no wider than this are numbers or the like: some can be skipped, but none cut short.
pub(super) const SHORT_NAME: f64 = 56.0;

/// A label, at a share of the way along its axis.
pub(super) type Tick = (f64, String);

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The ends, as exponents on a log scale.
    low: f64,
    high: f64,
    log: bool,
    /// Whether the values are all whole, so that a tick between them would mean nothing.
    whole: bool,
}

pub(super) fn is_drawable(value: f64, log: bool) -> bool {
    value.is_finite() && (!log || value > 0.0)
}

impl Scale {
    /// The scale that just holds the drawable values, if there are any.
    pub fn over(values: impl IntoIterator<Item = f64>, log: bool) -> Option<Self> {
        let mut scale = Self { low: f64::INFINITY, high: f64::NEG_INFINITY, log, whole: true };
        for value in values.into_iter().filter(|&value| is_drawable(value, log)) {
            let place = scale.place(value);
            (scale.low, scale.high) = (scale.low.min(place), scale.high.max(place));
            scale.whole &= value.fract() == 0.0;
        }
        let size = scale.low.abs().max(scale.high.abs());
        if scale.high - scale.low <= (size * 1e-11).max(if log { 1e-9 } else { 1.0 / HUGE }) {
            let margin = if log || size < 1e-280 { 1.0 } else { size / 10.0 };
            (scale.low, scale.high) = (scale.low - margin, scale.high + margin);
        }
        (scale.low < scale.high).then_some(scale)
    }

    /// The decimals that tell values on a linear scale apart.
    pub fn decimals(&self) -> usize {
        if self.whole { 0 } else { number::decimals((self.high - self.low) / 4.0) }
    }

    /// Adds shares of the range below and above it.
    pub fn padded(self, below: f64, above: f64) -> Self {
        let span = self.high - self.low;
        Self { low: self.low - below * span, high: self.high + above * span, ..self }
    }

    /// The share of the way along the axis. What lies beyond an end is put at that end.
    pub fn share(&self, value: f64) -> f64 {
        self.unbounded_share(value).clamp(0.0, 1.0)
    }

    fn unbounded_share(&self, value: f64) -> f64 {
        (self.place(value) - self.low) / (self.high - self.low)
    }

    fn place(&self, value: f64) -> f64 {
        if self.log { libm::log10(value.clamp(1.0 / HUGE, HUGE)) } else { value.clamp(-HUGE, HUGE) }
    }

    /// As many ticks as read well side by side along `length` pixels.
    pub fn ticks_across(&self, length: f64) -> Vec<Tick> {
        let is_clear = |ticks: &Vec<Tick>| {
            ticks.array_windows().all(|[(left, a), (right, b)]| {
                (right - left) * length >= (label::width(a) + label::width(b)) / 2.0 + GAP
            })
        };
        let most = (length / 70.0).max(6.0) as u32;
        (1..=most).rev().map(|most| self.ticks(most)).find(is_clear).unwrap_or_default()
    }

    pub fn ticks_up(&self, height: f64) -> Vec<Tick> {
        self.ticks((height / 32.0) as u32)
    }

    /// Round values that cut the range into at most about `most` steps.
    fn ticks(&self, most: u32) -> Vec<Tick> {
        let most = f64::from(most);
        if !self.log {
            return self.placed(self.even_steps(self.low, self.high, most));
        }
        let powers = self.placed(self.powers(most));
        if powers.len() >= 2 || self.high - self.low > 1.0 {
            return powers;
        }
        self.placed(self.even_steps(libm::exp10(self.low), libm::exp10(self.high), most))
    }

    fn placed(&self, values: Vec<(f64, usize)>) -> Vec<Tick> {
        let shown = values.into_iter().filter(|&(value, _)| {
            is_drawable(value, self.log)
                && value.abs() <= HUGE
                && (-1e-9..=1.0 + 1e-9).contains(&self.unbounded_share(value))
        });
        shown.map(|(value, decimals)| (self.share(value), label::tick(value, decimals))).collect()
    }

    /// Multiples of 1, 2 or 5 times a power of ten, each with the decimals that it needs.
    fn even_steps(&self, low: f64, high: f64, most: f64) -> Vec<(f64, usize)> {
        let least = ((high - low) / most).max(if self.whole { 1.0 } else { 1e-305 });
        let power = libm::log10(least).floor() as i32;
        let (digit, power) = [(1, power), (2, power), (5, power)]
            .into_iter()
            .find(|&(digit, power)| decimal(digit, power) >= least)
            .unwrap_or((1, power + 1));
        let first = (low / decimal(digit, power)).floor() as i64;
        (first..=first + most as i64 + 1)
            .map(|step| (decimal(step * digit, power), decimals(power)))
            .collect()
    }

    /// Powers of ten: with their doubles and halves over a short range, and only some over a long one.
    fn powers(&self, most: f64) -> Vec<(f64, usize)> {
        let span = self.high - self.low;
        let digits: &[i64] = if 3.0 * span <= most { &[1, 2, 5] } else { &[1] };
        let stride = (span / most).ceil().max(1.0) as i32;
        (self.low.floor() as i32..=self.high.ceil() as i32)
            .filter(|power| power % stride == 0)
            .flat_map(|power| digits.iter().map(move |&digit| (decimal(digit, power), decimals(power))))
            .collect()
    }
}

/// The float nearest to `digits` × 10^`power`, which multiplying can miss.
fn decimal(digits: i64, power: i32) -> f64 {
    format!("{digits}e{power}").parse().expect("this is the form of a float")
}

fn decimals(power: i32) -> usize {
    usize::try_from(-power).unwrap_or(0)
}

/// Ticks in the middles of equal slots, skipping names evenly so that each has `room` along `length` pixels.
pub(super) fn named_ticks(names: &[String], length: f64, room: f64) -> Vec<Tick> {
    let count = names.len() as f64;
    let mut strides = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let stride = strides.find(|&stride| stride as f64 * length >= room * count || stride >= names.len());
    let ticks = names.iter().enumerate().step_by(stride.unwrap_or(1));
    ticks.map(|(index, name)| ((index as f64 + 0.5) / count, name.clone())).collect()
}

/// [`named_ticks`] for names that stand side by side.
pub(super) fn named_ticks_across(names: &[String], length: f64) -> Vec<Tick> {
    let room = (length / names.len() as f64 - GAP / 2.0 - 1.0).max(SHORT_NAME);
    let names: Vec<_> = names.iter().map(|name| label::fitted(name, room)).collect();
    named_ticks(&names, length, widest(&names) + GAP / 2.0)
}

pub(super) fn widest<'a>(names: impl IntoIterator<Item = &'a String>) -> f64 {
    names.into_iter().map(|name| label::width(name)).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64], log: bool) -> String {
        let ticks = Scale::over(values.iter().copied(), log).unwrap().ticks(6);
        ticks.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(&[-0.25, 0.31], false), "−0.2 −0.1 0 0.1 0.2 0.3");
        assert_eq!(labels(&[1.0, 2.0, 3.0], false), "1 2 3");
        assert_eq!(labels(&[0.0, 2.5e6], false), "0 500,000 1M 1.5M 2M 2.5M");
        assert_eq!(labels(&[1e4, 1e9], true), "10,000 100,000 1M 10M 100M 1B");
        assert_eq!(labels(&[0.1, 5.0], true), "0.1 0.2 0.5 1 2 5");
        assert_eq!(labels(&[21.0, 24.0], true), "21 22 23 24");
    }

    #[test]
    fn any_range_has_a_few_distinct_ticks_in_order() {
        let ends = [0.0, 5e-324, 1e-300, 1e-9, 0.3, 0.1 + 0.2, 1.0, 1.0 + 1e-10, 1e15, 1e15 + 1.0, f64::MAX];
        let ends: Vec<_> = ends.into_iter().flat_map(|end| [end, -end]).collect();
        for (&a, &b) in ends.iter().flat_map(|a| ends.iter().map(move |b| (a, b))) {
            for scale in [false, true].into_iter().filter_map(|log| Scale::over([a, b], log)) {
                let ticks = scale.padded(0.05, 0.05).ticks(6);
                assert!((1..=12).contains(&ticks.len()), "{a:e} to {b:e}: {ticks:?}");
                let is_ordered = ticks.array_windows().all(|[a, b]| a.0 <= b.0 && a.1 != b.1);
                assert!(is_ordered, "{a:e} to {b:e}: {ticks:?}");
            }
        }
    }
}
