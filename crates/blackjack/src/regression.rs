//! Weighted least squares on a handful of traits.

/// A trait that the earlier ones explain to within this share of its square is left out.
const REDUNDANT: f64 = 1e-11;

/// The coefficients that best give each of `M` values from `N` traits. A row is a weight, traits and values.
pub(crate) fn fit<const N: usize, const M: usize>(
    rows: impl Iterator<Item = (f64, [f64; N], [f64; M])>,
) -> [[f64; N]; M] {
    let mut equations = [([0.0; N], [0.0; M]); N];
    for (weight, traits, values) in rows {
        for ((left, right), value) in equations.iter_mut().zip(traits) {
            add_scaled(left, &traits, weight * value);
            add_scaled(right, &values, weight * value);
        }
    }
    // Normal equations are positive semidefinite, so Gauss and Jordan's elimination needs no pivoting.
    let squares: [f64; N] = std::array::from_fn(|at| equations[at].0[at]);
    let mut used = [false; N];
    for at in 0..N {
        let (pivot_left, pivot_right) = equations[at];
        used[at] = pivot_left[at] > REDUNDANT * squares[at];
        for (_, (left, right)) in equations.iter_mut().enumerate().filter(|&(row, _)| used[at] && row != at) {
            let factor = -left[at] / pivot_left[at];
            add_scaled(left, &pivot_left, factor);
            add_scaled(right, &pivot_right, factor);
        }
    }
    std::array::from_fn(|value| {
        std::array::from_fn(|at| if used[at] { equations[at].1[value] / equations[at].0[at] } else { 0.0 })
    })
}

#[inline]
pub(crate) fn add_scaled<const N: usize>(sums: &mut [f64; N], more: &[f64; N], factor: f64) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += factor * more);
}

#[inline]
pub(crate) fn dot<const N: usize>(coefficients: &[f64; N], traits: &[f64; N]) -> f64 {
    coefficients.iter().zip(traits).map(|(coefficient, value)| coefficient * value).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parabola_is_found_past_a_redundant_trait() {
        let rows =
            (1..9).map(f64::from).map(|x| (x, [1.0, x, 2.0 * x - 1.0, x * x], [3.0 - x + 0.5 * x * x]));
        let [found] = fit(rows);
        assert!(found.iter().zip([3.0, -1.0, 0.0, 0.5]).all(|(found, truth)| (found - truth).abs() < 1e-9));
    }
}
