//! The widths of key that fit vector registers.

use fearless_simd::{prelude::*, u16x16, u32x16, u64x8};

use super::transpose;
use crate::planner::field::Keys;

/// A key in one of the `N` lanes of a vector.
pub(in crate::planner::engines) trait Lane<const N: usize>:
    fearless_simd::SimdIntElement + Copy + Ord + Into<u64> + From<u16>
{
    type Vector<S: Simd>: SimdInt<S, Element = Self, Array = [Self; N]>;

    /// The key of a cell that is not reached, and of a move that is barred. It has no zero below
    /// its highest bit, so `key | NONE` is `NONE`.
    const NONE: Self;

    /// The low bits of `key`.
    fn wrapping(key: u64) -> Self;

    fn keys(keys: Vec<Self>) -> Keys;

    /// The sum of two keys up to `NONE`, or anything from `NONE` on if it is beyond that. The wider
    /// lanes have no instruction that saturates, so they keep their top bit for the carry.
    #[inline(always)]
    fn plus<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S> {
        a + b
    }

    /// Lane `j` of vector `i` becomes lane `i` of vector `j`.
    #[inline(always)]
    fn transpose<S: Simd>(lines: &mut [Self::Vector<S>; N]) {
        transpose::by_shuffles(lines);
    }
}

impl Lane<16> for u16 {
    type Vector<S: Simd> = u16x16<S>;
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn wrapping(key: u64) -> Self {
        key as Self
    }

    fn keys(keys: Vec<Self>) -> Keys {
        Keys::U16(keys)
    }

    #[inline(always)]
    fn plus<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
        a.saturating_add(b)
    }

    #[inline(always)]
    fn transpose<S: Simd>(lines: &mut [u16x16<S>; 16]) {
        transpose::shorts(lines);
    }
}

impl Lane<16> for u32 {
    type Vector<S: Simd> = u32x16<S>;
    const NONE: Self = Self::MAX >> 1;

    #[inline(always)]
    fn wrapping(key: u64) -> Self {
        key as Self
    }

    fn keys(keys: Vec<Self>) -> Keys {
        Keys::U32(keys)
    }
}

impl Lane<8> for u64 {
    type Vector<S: Simd> = u64x8<S>;
    const NONE: Self = Self::MAX >> 1;

    #[inline(always)]
    fn wrapping(key: u64) -> Self {
        key
    }

    fn keys(keys: Vec<Self>) -> Keys {
        Keys::U64(keys)
    }
}
