//! Random choices with exact odds. Bits that would bias a choice are drawn again.

use num_bigint::BigUint;

use super::limbs::number;
use crate::model::Random;

/// One of the options, in proportion to its weight. Not all weights are 0.
pub(crate) fn pick<'a, T>(options: &'a [(T, BigUint)], random: &mut Random) -> &'a T {
    if let [(only, _)] = options {
        return only;
    }
    let mut rank = big_below(&options.iter().map(|(_, weight)| weight).sum(), random);
    for (option, weight) in options {
        if rank < *weight {
            return option;
        }
        rank -= weight;
    }
    unreachable!("the rank is below the sum of the weights")
}

fn big_below(bound: &BigUint, random: &mut Random) -> BigUint {
    assert_ne!(*bound, BigUint::ZERO, "there is something to choose from");
    let words = bound.bits().div_ceil(64);
    loop {
        let drawn = number((0..words).map(|_| random.bits())) >> (64 * words - bound.bits());
        if drawn < *bound {
            return drawn;
        }
    }
}

/// A number below `bound`, which is not 0.
pub(super) fn below(bound: u64, random: &mut Random) -> u64 {
    big_below(&bound.into(), random).iter_u64_digits().next().unwrap_or(0)
}
