//! Exact totals.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

use super::weight::{Decimal, power_of_ten};

/// What a route costs, exactly: a decimal, plus a decimal times √2.
///
/// It prints as a number that JSON takes: with every digit if it has no part of √2, and otherwise
/// as the nearest `f64`, give or take a rounding. A precision, as in `{:.2}`, rounds it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    // The value is (`plain` + `roots` × √2) / 10^`places`, with as few places as will do.
    plain: BigUint,
    roots: BigUint,
    places: u32,
}

impl Cost {
    pub(super) fn new(mut plain: BigUint, mut roots: BigUint, mut places: u32) -> Self {
        let ends_in_zero = |number: &BigUint| !number.bit(0) && number % 5u8 == BigUint::ZERO;
        while places > 0 && ends_in_zero(&plain) && ends_in_zero(&roots) {
            (plain, roots, places) = (plain / 10u8, roots / 10u8, places - 1);
        }
        Self { plain, roots, places }
    }

    pub(super) fn root_two() -> Self {
        Self { roots: 1u8.into(), ..Self::default() }
    }

    pub(super) fn of_decimal(decimal: Decimal) -> Self {
        Self::new(decimal.scaled(decimal.places()), BigUint::ZERO, decimal.places())
    }

    /// The cost, if it is a whole number that fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.plain).ok().filter(|_| self.places == 0 && self.roots == BigUint::ZERO)
    }

    /// The nearest `f64`, give or take a rounding if it has a part of √2. Past the largest `f64`
    /// it is infinite.
    pub fn to_f64(&self) -> f64 {
        let part = |digits: &BigUint| match u64::try_from(digits) {
            Ok(digits) if self.places == 0 => digits as f64,
            // Both are exact as floats, so the quotient is rounded once.
            Ok(digits) if digits < 1 << 53 && self.places <= 15 => {
                digits as f64 / 10u64.pow(self.places) as f64
            }
            _ => format!("{digits}e-{}", self.places).parse().unwrap_or(f64::INFINITY),
        };
        part(&self.plain) + part(&self.roots) * SQRT_2
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        let places = self.places.max(other.places);
        let ([a, b], [c, d]) = (self.parts(places), other.parts(places));
        Self::new(a + c, b + d, places)
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let plain = &self.plain * &other.plain + &self.roots * &other.roots * 2u8;
        let roots = &self.plain * &other.roots + &self.roots * &other.plain;
        Self::new(plain, roots, self.places + other.places)
    }

    fn parts(&self, places: u32) -> [BigUint; 2] {
        let shift = power_of_ten(places - self.places);
        [&self.plain * &shift, &self.roots * shift]
    }
}

impl From<u64> for Cost {
    #[inline]
    fn from(whole: u64) -> Self {
        Self { plain: whole.into(), ..Self::default() }
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        let places = self.places.max(other.places);
        let ([a, b], [c, d]) = (self.parts(places), other.parts(places));
        let (plain, roots) = (BigInt::from(a) - BigInt::from(c), BigInt::from(b) - BigInt::from(d));
        // The larger part of the difference gives it its sign.
        let larger = if &plain * &plain > &roots * &roots * 2u8 { plain } else { roots };
        larger.sign().cmp(&Sign::NoSign)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = &self.plain;
        let beyond_floats;
        if self.roots != BigUint::ZERO || f.precision().is_some() {
            let rounded = self.to_f64();
            if rounded.is_finite() {
                return rounded.fmt(f);
            }
            beyond_floats = digits + (&self.roots * &self.roots * 2u8).sqrt();
            digits = &beyond_floats;
        }
        if self.places == 0 {
            return u64::try_from(digits)
                .map(|small| small.fmt(f))
                .unwrap_or_else(|_| digits.fmt(f));
        }
        let places = self.places as usize;
        let mut text = format!("{digits:0>width$}", width = places + 1);
        text.insert(text.len() - places, '.');
        f.pad_integral(true, "", &text)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cost({self})")
    }
}
