//! Short names for what the kernel does to byte lanes. All of it must be inlined: a function that is
//! not is compiled without the chosen instructions.

use fearless_simd::prelude::*;

use crate::block::{Lanes, load};

pub(super) type Vector<S> = <S as Simd>::i8s;
pub(super) type Mask<S> = <S as Simd>::mask8s;

/// Sixteen entries, repeated to fill the widest vector.
#[derive(Clone, Copy)]
pub(crate) struct Lookup(Lanes);

impl Lookup {
    pub fn new(entry: impl Fn(usize) -> i8) -> Self {
        let entries: [i8; 16] = std::array::from_fn(entry);
        Self(Lanes(std::array::from_fn(|lane| entries[lane % 16])))
    }

    /// Each lane's entry. Indices are from 0 to 15.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, indices: Vector<S>) -> Vector<S> {
        load::<S, Vector<S>>(simd, &self.0, 0).swizzle_dyn_within_blocks(indices.to_bytes())
    }
}

/// A yes or no in every lane. A branch on it in a step would cost more than the mask does.
pub(super) struct Flag(Lanes);

impl Flag {
    pub fn new(set: bool) -> Self {
        Self(Lanes([-i8::from(set); _]))
    }

    #[inline(always)]
    pub fn mask<S: Simd>(&self, simd: S) -> Mask<S> {
        Mask::<S>::from_vector(load(simd, &self.0, 0))
    }
}

#[inline(always)]
pub(super) fn all<S: Simd>(simd: S, value: i8) -> Vector<S> {
    Vector::<S>::splat(simd, value)
}

#[inline(always)]
pub(super) fn every<S: Simd>(simd: S, set: bool) -> Mask<S> {
    Mask::<S>::splat(simd, set)
}
