//! Seeded streams of random bits, and the unbiased draw.

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

/// Random bits that depend on a seed, a purpose and an index, and on nothing else.
/// Users quote seeds, so what a stream gives is a stored format.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Dxsm);

impl Stream {
    /// The three are hashed together: streams made by `advance` or from `seed + index` are correlated.
    #[inline(always)]
    pub fn new(seed: u64, purpose: &str, index: u64) -> Self {
        let purpose = purpose.bytes().fold(0, |hash: u64, byte| mix(hash ^ u64::from(byte)));
        // Two chains, so that the key has 128 bits and two of 2^40 blocks do not collide.
        let left = mix(mix(mix(seed) ^ purpose) ^ index);
        let right = mix(mix(mix(index) ^ purpose).wrapping_add(seed));
        let join = |high: u64, low: u64| u128::from(high) << 64 | u128::from(low);
        Self(Pcg64Dxsm::new(join(left, right), join(mix(right), mix(left))))
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, exactly uniform, by Lemire's multiply and reject.
    /// rand's own sampling may change between its releases.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Shuffles `count` items to the front of `deck` (Fisher and Yates) and returns them.
    pub fn deal<'a, T>(&mut self, deck: &'a mut [T], count: usize) -> &'a [T] {
        for dealt in 0..count {
            deck.swap(dealt, dealt + self.below((deck.len() - dealt) as u64) as usize);
        }
        &deck[..count]
    }
}

/// One step of SplitMix64, a bijection in which every bit affects every other.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
