//! Counts as runs of 64-bit limbs, lowest first. All the counts of a layer have equally many.

use num_bigint::BigUint;

use crate::model::Limit;

/// Limbs are added when fewer bits than this are to spare. More wastes room; fewer means looking at
/// all the counts more often.
const SPARE_BITS: u32 = 10;

/// How many limbs each count has, with a proof that they suffice.
#[derive(Clone)]
pub(super) struct Limbs {
    pub(super) count: usize,
    /// The sum of all the layer's counts is at most so many units of the top limb.
    bound: u128,
}

impl Limbs {
    /// For a layer that holds a single 1.
    pub(super) fn new() -> Self {
        Self { count: 1, bound: 1 }
    }

    /// Prepares for a step that passes each count on at most `growth` times, and so multiplies
    /// their sum by no more. `measure` gives the layer's sum of [`Limbs::units`].
    pub(super) fn prepare(
        &mut self,
        growth: u64,
        measure: impl FnOnce(&Self) -> Result<u128, Limit>,
    ) -> Result<(), Limit> {
        if (self.bound * u128::from(growth)) >> u64::BITS != 0 {
            self.bound = measure(self)?;
            if (self.bound * u128::from(growth.max(1 << SPARE_BITS))) >> u64::BITS != 0 {
                self.count += 1 + self.count / 16;
                self.bound = (self.bound >> u64::BITS) + 1;
            }
        }
        self.bound *= u128::from(growth);
        Ok(())
    }

    /// The sum of some counts in units of the top limb, each rounded up.
    pub(super) fn units<W>(&self, counts: &[W], read: impl Fn(&W) -> u64) -> u128 {
        counts
            .chunks_exact(self.count)
            .map(|limbs| u128::from(read(&limbs[self.count - 1])) + 1)
            .sum()
    }
}

/// Adds each count of `from` to the same one of `into`. None overflows.
#[inline(always)]
pub(super) fn add_counts<W>(limbs: usize, into: &mut [u64], from: &[W], read: impl Fn(&W) -> u64) {
    /// With a known length the loop unrolls into one chain of carries.
    #[inline(always)]
    fn each<const N: usize, W>(into: &mut [u64], from: &[W], read: impl Fn(&W) -> u64) {
        for (into, from) in into.as_chunks_mut::<N>().0.iter_mut().zip(from.as_chunks::<N>().0) {
            chain(into, from, &read, false);
        }
    }

    #[inline(always)]
    fn chain<W>(into: &mut [u64], from: &[W], read: impl Fn(&W) -> u64, mut carry: bool) -> bool {
        for (into, from) in into.iter_mut().zip(from) {
            (*into, carry) = into.carrying_add(read(from), carry);
        }
        carry
    }

    match limbs {
        1 => each::<1, W>(into, from, read),
        2 => each::<2, W>(into, from, read),
        3 => each::<3, W>(into, from, read),
        4 => each::<4, W>(into, from, read),
        // No carry leaves a count, so all of them can be added as one long number.
        _ => {
            let words = into.len().min(from.len());
            let ((into, into_rest), (from, from_rest)) =
                (into[..words].as_chunks_mut::<8>(), from[..words].as_chunks::<8>());
            let pairs = into.iter_mut().zip(from);
            let carry = pairs.fold(false, |carry, (into, from)| chain(into, from, &read, carry));
            chain(into_rest, from_rest, read, carry);
        }
    }
}

/// Adds `factor` times the counts of `from` to those of `into`. None overflows.
pub(super) fn add_multiple(into: &mut [u64], from: &[u64], factor: u64) {
    let mut carry = 0;
    for (into, &from) in into.iter_mut().zip(from) {
        (*into, carry) = from.carrying_mul_add(factor, *into, carry);
    }
}

pub(super) fn number(limbs: impl Iterator<Item = u64>) -> BigUint {
    let mut digits = Vec::with_capacity(2 * limbs.size_hint().0);
    limbs.for_each(|limb| digits.extend([limb as u32, (limb >> 32) as u32]));
    BigUint::new(digits)
}
