//! Tallies that merge exactly, and the intervals and tests made from them.

mod estimate;
mod fit;
mod normal;
mod spread;
mod tally;

pub(crate) use estimate::{Estimate, Uncertainty, holm};
pub(crate) use fit::{ChiSquare, binomial_p, chi_square_tail};
pub(crate) use normal::{Z_95, critical_z, normal_below, share_se, two_sided_p, wilson, z_score};
pub(crate) use spread::Spread;
pub(crate) use tally::{BATCHES, Sums, Tally, end_of_stretch, stretch_of};
