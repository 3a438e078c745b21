//! Numbers as every report writes them: grouped, and with no more digits than the error bar supports.

use std::fmt::Display;

/// `2598960` as `2,598,960`. Decimals and a sign are left as they are.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = text.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0);
    let mut at =
        text[first..].find(|letter: char| !letter.is_ascii_digit()).map_or(text.len(), |end| first + end);
    while at > first + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// `1 round` or `2,000 rounds`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The decimals that show two digits of an error bar.
pub fn decimals(half_width: f64) -> usize {
    if half_width.is_normal() {
        (1.0 - libm::log10(half_width.abs()).floor()).clamp(0.0, 10.0) as usize
    } else {
        2
    }
}

/// A number with its sign, and no `-0.00`.
pub fn signed(value: f64, decimals: usize) -> String {
    let digits = grouped(format!("{:.decimals$}", value.abs()));
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    format!(
        "{}{digits}",
        if is_zero {
            ""
        } else if value < 0.0 {
            "-"
        } else {
            "+"
        }
    )
}

/// A probability as a percentage.
pub fn percent(share: f64, decimals: usize) -> String {
    grouped(format!("{:.decimals$}%", 100.0 * share))
}

/// An exact probability, with four digits however rare. One that is not quite certain never looks so.
pub fn exact_share(share: f64) -> String {
    match share {
        0.0 => "0%".into(),
        ..1e-12 => format!("{:.3e}%", 100.0 * share),
        ..1e-3 => significant(100.0 * share, 4) + "%",
        0.999_999_5..1.0 => ">99.9999%".into(),
        _ => percent(share, 4),
    }
}

/// An exact EV as a percentage of a bet, such as `-0.402870%`.
pub fn exact_ev(ev: f64) -> String {
    signed(100.0 * ev, 6) + "%"
}

/// A sampled EV with the half-width of its interval, such as `-0.428% ± 0.072%`.
pub fn sampled_ev(ev: f64, half_width: f64) -> String {
    let decimals = decimals(100.0 * half_width);
    format!("{}% ± {}", signed(100.0 * ev, decimals), error_bar(half_width, decimals))
}

/// A sampled probability with the half-width of its interval, such as `42.07% ± 0.10%`.
pub fn sampled_share(share: f64, half_width: f64) -> String {
    let decimals = decimals(100.0 * half_width);
    format!("{} ± {}", percent(share, decimals), error_bar(half_width, decimals))
}

fn error_bar(half_width: f64, decimals: usize) -> String {
    if half_width.is_finite() { percent(half_width, decimals) } else { "?".to_owned() }
}

/// A number to so many significant digits, grouped and never in exponent form.
pub fn significant(value: f64, digits: i32) -> String {
    if !value.is_normal() {
        return value.to_string();
    }
    let places = digits - 1 - libm::log10(value.abs()).floor() as i32;
    let scale = libm::pow(10.0, places.into());
    let rounded = (value * scale).round() / scale;
    grouped(format!("{rounded:.*}", places.max(0) as usize))
}

pub fn z_score(z: f64) -> String {
    if z.is_finite() { signed(z, 2) } else { "?".to_owned() }
}

pub fn p_value(p: f64) -> String {
    if p < 1e-4 { "<0.0001".to_owned() } else { significant(p, 2) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_follow_the_error_bar() {
        assert_eq!(sampled_ev(-0.004_281_3, 0.000_716), "-0.428% ± 0.072%");
        assert_eq!(sampled_ev(0.1234, 0.25), "+12% ± 25%");
        assert_eq!(sampled_ev(-0.000_000_1, 0.001), "0.00% ± 0.10%");
        assert_eq!(sampled_share(0.5, f64::INFINITY), "50.00% ± ?");
    }

    #[test]
    fn large_numbers_are_grouped() {
        assert_eq!(grouped(-1_234_567.125), "-1,234,567.125");
        assert_eq!(grouped(999), "999");
        assert_eq!(significant(1_234_567.0, 2), "1,200,000");
        assert_eq!(significant(0.012_34, 2), "0.012");
    }
}
