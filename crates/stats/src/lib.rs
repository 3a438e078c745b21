//! Seeded streams of random bits, exact counting, and the intervals and tests that judge a sample.

pub mod combinatorics;
mod estimate;
mod fit;
mod normal;
pub mod sampling;
mod stream;
mod tails;

pub use estimate::{Estimate, Uncertainty, holm, se_allowing_for_unseen};
pub use fit::{ChiSquare, binomial_p};
pub use normal::{Z_95, critical_z, normal_below, share_se, two_sided_p, wilson, z_score};
pub use stream::Stream;
pub use tails::chi_square_tail;
