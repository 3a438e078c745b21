//! Exact counting, without overflow.

pub use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// `n!`, the orders of `n` things.
pub fn factorial(n: u64) -> BigUint {
    permutations(n, n)
}

/// The ways to deal `k` of `n` things in order; zero if `k > n`.
pub fn permutations(n: u64, k: u64) -> BigUint {
    if k > n { BigUint::ZERO } else { (0..k).map(|dealt| n - dealt).product() }
}

/// The ways to choose `k` of `n` things; zero if `k > n`.
pub fn combinations(n: u64, k: u64) -> BigUint {
    if k > n {
        return BigUint::ZERO;
    }
    (0..k.min(n - k)).fold(BigUint::from(1u8), |ways, chosen| ways * (n - chosen) / (chosen + 1))
}

/// The chance that a hand holds exactly so many cards of each group. Each item is a group's size and
/// its cards in the hand; the groups together are the deck.
pub fn hypergeometric(groups: &[(u64, u64)]) -> f64 {
    let hands: BigUint = groups.iter().map(|&(size, held)| combinations(size, held)).product();
    let (deck, hand) = groups.iter().fold((0, 0), |(deck, hand), (size, held)| (deck + size, hand + held));
    ratio(&hands, &combinations(deck, hand))
}

/// `part / whole`, even where both are too large for a float; zero if `whole` is.
pub fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let top_bits = |number: &BigUint| {
        let dropped = number.bits().saturating_sub(128);
        ((number >> dropped).to_f64().unwrap_or(f64::NAN), dropped as f64)
    };
    let ((part, part_power), (whole, whole_power)) = (top_bits(part), top_bits(whole));
    if whole == 0.0 { 0.0 } else { part / whole * libm::exp2(part_power - whole_power) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_orders_of_a_deck_are_counted_in_full() {
        let orders = "80658175170943878571660636856403766975289505440883277824000000000000";
        assert_eq!(factorial(52).to_string(), orders);
        assert_eq!(permutations(52, 5), 311_875_200u32.into());
        assert_eq!(factorial(0), 1u8.into());
    }

    #[test]
    fn combinations_follow_pascals_rule() {
        for (n, k) in (1..80).flat_map(|n| (1..n + 3).map(move |k| (n, k))) {
            assert_eq!(combinations(n, k), combinations(n - 1, k - 1) + combinations(n - 1, k));
        }
    }

    #[test]
    fn a_bridge_hand_has_its_known_chance() {
        // 4-4-3-2 in any of its 12 orders of suits.
        let chance = 12.0 * hypergeometric(&[(13, 4), (13, 4), (13, 3), (13, 2)]);
        assert!((chance - 136_852_887_600.0 / 635_013_559_600.0).abs() < 1e-15);
        assert_eq!(hypergeometric(&[(4, 5), (48, 0)]), 0.0);
    }

    #[test]
    fn chances_sum_to_one_where_the_counts_overflow_a_float() {
        let sum: f64 = (0..=40).map(|held| hypergeometric(&[(40, held), (2000, 1000 - held)])).sum();
        assert!((sum - 1.0).abs() < 1e-13);
    }
}
