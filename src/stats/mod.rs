//! Tallies that merge exactly, and the intervals and tests made from them.

mod fit;
mod normal;

pub(crate) use fit::{ChiSquare, binomial_p, chi_square_tail};
pub(crate) use normal::{Z_95, critical_z, share_se, two_sided_p, z_score};
