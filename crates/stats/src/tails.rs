//! The tails of Student's t and of chi-square.
//!
//! Statistics libraries call the C library's `exp` and `log`, whose last digit depends on the processor.
//! These use `libm`, so that a result has the same bytes everywhere.

use libm::{exp, lgamma, log};

/// Far more than a series needs for a million degrees of freedom.
const MOST_TERMS: u32 = 100_000;

/// The chance that Student's t lies at least this far from zero.
pub(crate) fn student_p(t: f64, degrees: f64) -> f64 {
    let (a, b) = (degrees / 2.0, 0.5);
    match degrees / (degrees + t * t) {
        x if x < (a + 1.0) / (a + b + 2.0) => incomplete_beta(a, b, x),
        _ => 1.0 - incomplete_beta(b, a, t * t / (degrees + t * t)),
    }
}

/// The chance that a chi-square variable is at least `statistic`.
pub fn chi_square_tail(statistic: f64, degrees: u64) -> f64 {
    match statistic {
        _ if degrees == 0 || statistic <= 0.0 => 1.0,
        _ if statistic.is_finite() => upper_gamma(degrees as f64 / 2.0, statistic / 2.0),
        _ => 0.0,
    }
}

/// Where a tail, which is 1 at zero and falls from there, comes down to `p`.
pub(crate) fn point_with_tail(p: f64, tail: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0_f64);
    while tail(high) > p {
        (low, high) = (high, 2.0 * high);
    }
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = high.midpoint(low);
        (low, high) = if tail(middle) > p { (middle, high) } else { (low, middle) };
    }
    high
}

/// The regularised incomplete beta function, for `x` below its mean (DLMF 8.17.22).
fn incomplete_beta(a: f64, b: f64, x: f64) -> f64 {
    let front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(1.0 - x)) / a;
    let term = |n: u32| {
        let m = f64::from(n / 2);
        let numerator = if n.is_multiple_of(2) { m * (b - m) } else { -(a + m) * (a + b + m) };
        (numerator * x / ((a + f64::from(n) - 1.0) * (a + f64::from(n))), 1.0)
    };
    front / continued_fraction(1.0, term)
}

/// The regularised upper incomplete gamma function (DLMF 8.7.1 and 8.9.2).
fn upper_gamma(a: f64, x: f64) -> f64 {
    let front = exp(a * log(x) - x - lgamma(a));
    if x > a + 1.0 {
        let term = |n: f64| (-n * (n - a), x + 2.0 * n + 1.0 - a);
        return front / continued_fraction(x + 1.0 - a, |n| term(n.into()));
    }
    let terms = (1..MOST_TERMS).scan(1.0, |term, n| {
        *term *= x / (a + f64::from(n));
        Some(*term)
    });
    1.0 - front / a * (1.0 + terms.take_while(|&term| term > f64::EPSILON / 16.0).sum::<f64>())
}

/// `first + a1 / (b1 + a2 / (b2 + ...))` by Lentz's method, where `term(n)` gives `(an, bn)`.
fn continued_fraction(first: f64, term: impl Fn(u32) -> (f64, f64)) -> f64 {
    let (mut value, mut numerators, mut denominators) = (first, first, 0.0);
    for (a, b) in (1..MOST_TERMS).map(term) {
        (numerators, denominators) = (b + a / numerators, 1.0 / (b + a * denominators));
        value *= numerators * denominators;
        if (numerators * denominators - 1.0).abs() <= f64::EPSILON {
            break;
        }
    }
    value
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ChiSquared, ContinuousCDF, StudentsT};

    use super::*;

    #[track_caller]
    fn assert_close(ours: f64, theirs: f64) {
        assert!((ours - theirs).abs() <= 1e-10 * theirs, "{ours} against {theirs}");
    }

    #[test]
    fn students_t_agrees_with_statrs() {
        for degrees in [1.0, 1.7, 2.0, 9.0, 29.5, 255.0, 5000.0] {
            let student = StudentsT::new(0.0, 1.0, degrees).unwrap();
            for t in [0.0, 0.1, 1.0, 1.7, 2.0, 5.0, 30.0] {
                assert_close(student_p(t, degrees), 2.0 * student.sf(t));
            }
            assert_close(point_with_tail(0.05, |t| student_p(t, degrees)), student.inverse_cdf(0.975));
        }
    }

    #[test]
    fn chi_square_agrees_with_statrs() {
        for degrees in [1_u32, 2, 9, 81, 576, 14_967] {
            let (mean, sd) = (f64::from(degrees), f64::from(2 * degrees).sqrt());
            for statistic in [0.01, mean / 2.0, mean, mean + 2.0, mean + sd, mean + 12.0 * sd] {
                let theirs = ChiSquared::new(mean).unwrap().sf(statistic);
                assert_close(chi_square_tail(statistic, degrees.into()), theirs);
            }
        }
    }
}
