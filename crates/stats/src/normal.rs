//! The normal approximation.

use std::f64::consts::SQRT_2;

use libm::erfc;

use crate::tails::point_with_tail;

/// Standard errors in the half-width of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The chance of a z-score at least this far from zero.
pub fn two_sided_p(z: f64) -> f64 {
    erfc(z.abs() / SQRT_2)
}

/// The z-score whose two-sided p-value is `p`.
pub fn critical_z(p: f64) -> f64 {
    point_with_tail(p, two_sided_p)
}

/// The standard error of a share of independent trials.
pub fn share_se(share: f64, trials: u64) -> f64 {
    (share * (1.0 - share) / trials as f64).sqrt()
}

/// How many standard errors `observed` lies above `expected`. Equal values are 0 even with no error.
pub fn z_score(observed: f64, expected: f64, se: f64) -> f64 {
    if observed == expected { 0.0 } else { (observed - expected) / se }
}

/// The chance of a z-score below `z`.
pub fn normal_below(z: f64) -> f64 {
    erfc(-z / SQRT_2) / 2.0
}

/// Wilson's 95% interval for a share of independent trials, which holds up near 0 and 1.
pub fn wilson(share: f64, trials: u64) -> [f64; 2] {
    let pull = Z_95 * Z_95 / trials as f64;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-reach, reach].map(|reach| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
}
