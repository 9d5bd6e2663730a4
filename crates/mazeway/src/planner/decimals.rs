//! The nearest floats of many decimals that have the same number of places.

use num_bigint::BigUint;

use super::Cost;
use super::weight::power_of_ten;

/// Beyond this a float might not be normal, and scaling it would round it again.
const MOST_PLACES: u32 = 200;

pub(super) struct Decimals {
    places: u32,
    /// 10^-`places` × 2^`shift`, rounded down. Its top bit is set.
    reciprocal: u64,
    shift: i32,
}

impl Decimals {
    pub(super) fn new(places: u32) -> Self {
        let unit = power_of_ten(places);
        let shift = (&unit - 1u8).bits() + 63;
        let reciprocal = (BigUint::from(1u8) << shift) / unit;
        Self { places, reciprocal: reciprocal.try_into().unwrap_or(u64::MAX), shift: shift as i32 }
    }

    /// [`Cost::to_f64`] of `digits` × 10^-`places`. A product of the leading bits brackets it, and
    /// nearly always both ends round to one float, as in Lemire's "Number parsing at a gigabyte per
    /// second" (2021).
    #[inline]
    pub(super) fn nearest(&self, digits: u128) -> f64 {
        if digits == 0 {
            return 0.0;
        }
        let zeros = digits.leading_zeros();
        // Each of the three roundings down loses less than 1 of this.
        let low = (((digits << zeros >> 64) * u128::from(self.reciprocal)) >> 64) as u64;
        if low as f64 == low.saturating_add(3) as f64 && self.places <= MOST_PLACES {
            let exponent = 128 - zeros as i32 - self.shift;
            return low as f64 * f64::from_bits(((1023 + exponent) as u64) << 52);
        }
        Cost::new(digits.into(), BigUint::ZERO, self.places).to_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::Decimals;
    use crate::model::Random;

    #[test]
    fn gives_what_parsing_does() {
        let mut random = Random::new(1);
        for places in (0..45).chain([200, 201, 340]) {
            let decimals = Decimals::new(places);
            for bits in (0..128).cycle().take(3000) {
                let any = (u128::from(random.bits()) << 64 | u128::from(random.bits())) >> bits;
                // An odd number of 54 bits lies half-way between two floats.
                let tie =
                    u128::from(random.bits() >> 10 | 1 << 53 | 1) * 10u128.pow(places.min(22));
                for digits in [any, tie - 1, tie, tie + 1, u128::MAX >> bits] {
                    let parsed: f64 = format!("{digits}e-{places}").parse().unwrap();
                    assert_eq!(decimals.nearest(digits), parsed, "{digits}e-{places}");
                }
            }
        }
    }
}
