//! A number as its user gave it, and the exact decimal that it stands for.

use std::fmt::{self, Write};
use std::str::FromStr;

use num_bigint::BigUint;

use super::Error;

/// 2^64: whole floats below it are taken at their binary value.
const WHOLE_FLOATS_END: f64 = 18_446_744_073_709_551_616.0;

/// What a cell, a diagonal move or a turn costs. Any integer or float converts to it, and it can
/// be parsed from text.
///
/// A float stands for the decimal that it prints as, so `0.1` is exactly a tenth, as an `f32` too.
/// For a cell, 0, a negative number, infinity and NaN all mean a wall.
#[derive(Clone, Copy, Debug)]
pub struct Weight(Number);

#[derive(Clone, Copy, Debug)]
enum Number {
    Whole(u64),
    Single(f32),
    Double(f64),
}

/// `digits` × 10^`exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Decimal {
    pub(super) digits: u64,
    pub(super) exponent: i32,
}

impl Weight {
    /// Stands for "does not fit" in [`Weight::to_short`].
    pub(super) const NOT_SHORT: u16 = u16::MAX;

    /// Whether a cell of this cost is a wall.
    #[inline]
    pub fn is_wall(self) -> bool {
        let value = self.to_f64();
        !(value > 0.0 && value < f64::INFINITY)
    }

    /// The nearest `f64`.
    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        match self.0 {
            Number::Whole(value) => value as f64,
            Number::Single(value) => value.into(),
            Number::Double(value) => value,
        }
    }

    /// A small whole cost, 0 for a wall, or [`Weight::NOT_SHORT`]. It has no branch and no cast
    /// from a float, so that a loop over a slice is vectorised.
    #[inline(always)]
    pub(super) fn to_short(self) -> u16 {
        // Adding 2^23, or 2^52, leaves the nearest whole number in the low bits.
        macro_rules! of_float {
            ($value:expr, $float:ty) => {{
                let shift = 1.0 / <$float>::EPSILON;
                let value =
                    if ($value > 0.0) & ($value < <$float>::INFINITY) { $value } else { 0.0 };
                let fits = (value + shift - shift == value) & (value < Self::NOT_SHORT.into());
                if fits { (value + shift).to_bits() as u16 } else { Self::NOT_SHORT }
            }};
        }
        match self.0 {
            Number::Whole(value) => value.min(Self::NOT_SHORT.into()) as u16,
            Number::Single(value) => of_float!(value, f32),
            Number::Double(value) => of_float!(value, f64),
        }
    }

    /// This cost times `scale`, a power of ten, if that is a whole number of 32 bits; 0 for a
    /// wall. It is much quicker than [`Weight::decimal`].
    #[inline]
    pub(super) fn to_units(self, scale: u32) -> Option<u32> {
        /// Below this, no two decimals of the same length are the same `f32`.
        const DISTINCT_SINGLES: u32 = 1 << 23;
        if self.is_wall() {
            return Some(0);
        }
        let units = (self.to_f64() * f64::from(scale) + 0.5) as u32;
        let back = f64::from(units) / f64::from(scale);
        let fits = match self.0 {
            Number::Single(value) if self.has_fraction() => {
                units < DISTINCT_SINGLES && back as f32 == value
            }
            _ => back == self.to_f64(),
        };
        fits.then_some(units)
    }

    /// The exact value of a number that is finite and not negative.
    pub(super) fn decimal(self) -> Decimal {
        let value = self.to_f64();
        let mut reader = DecimalReader::default();
        let written = match self.0 {
            Number::Whole(digits) => return Decimal { digits, exponent: 0 },
            _ if value < WHOLE_FLOATS_END && value as u64 as f64 == value => {
                return Decimal { digits: value as u64, exponent: 0 };
            }
            Number::Single(value) => write!(reader, "{value:e}"),
            Number::Double(value) => write!(reader, "{value:e}"),
        };
        debug_assert!(written.is_ok(), "a float prints with at most 17 digits");
        reader.finish()
    }

    /// Whether this cost is not whole.
    #[inline]
    pub(super) fn has_fraction(self) -> bool {
        self.to_f64().fract() != 0.0
    }

    /// An `f32` that stands for the same, if one is at hand.
    #[inline]
    pub(super) fn as_single(self) -> Option<f32> {
        match self.0 {
            Number::Single(value) => Some(value),
            Number::Whole(value @ ..=0xff_ffff) => Some(value as f32),
            _ => self.is_wall().then_some(0.0),
        }
    }

    /// An `f64` that stands for the same, if one is at hand.
    #[inline]
    pub(super) fn as_double(self) -> Option<f64> {
        match self.0 {
            Number::Double(value) => Some(value),
            Number::Whole(value) if value < 1 << f64::MANTISSA_DIGITS => Some(value as f64),
            _ => self.is_wall().then_some(0.0),
        }
    }
}

impl Decimal {
    pub(super) fn places(self) -> u32 {
        (-self.exponent).max(0) as u32
    }

    /// The value times 10^`places`, which must make it whole.
    pub(super) fn scaled(self, places: u32) -> BigUint {
        power_of_ten(places.strict_add_signed(self.exponent)) * self.digits
    }

    /// The same, where that fits.
    #[inline]
    pub(super) fn scaled_u128(self, places: u32) -> u128 {
        10u128.pow(places.strict_add_signed(self.exponent)) * u128::from(self.digits)
    }
}

pub(super) fn power_of_ten(exponent: u32) -> BigUint {
    10u64.checked_pow(exponent).map_or_else(|| BigUint::from(10u8).pow(exponent), BigUint::from)
}

/// Takes a number such as `1.25e-3` a piece at a time, and fails if its digits exceed 64 bits.
#[derive(Default)]
struct DecimalReader {
    digits: u64,
    /// Zeros that have been read, but not yet put into `digits`.
    zeros: u32,
    places: Option<i32>,
    /// The sign and the digits after the `e`.
    exponent: Option<(i32, i32)>,
}

impl DecimalReader {
    fn finish(&self) -> Decimal {
        let written = self.exponent.map_or(0, |(sign, size)| sign * size);
        let shift = (self.zeros as i32).saturating_sub(self.places.unwrap_or(0));
        Decimal { digits: self.digits, exponent: written.saturating_add(shift) }
    }
}

impl Write for DecimalReader {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            let digit = byte.wrapping_sub(b'0');
            match (byte, &mut self.exponent) {
                (b'e' | b'E', _) => self.exponent = Some((1, 0)),
                (b'-', Some((sign, _))) => *sign = -1,
                (b'.', _) => self.places = Some(0),
                (b'0'..=b'9', Some((_, size))) => {
                    *size = size.saturating_mul(10).saturating_add(digit.into());
                }
                (b'0'..=b'9', None) => {
                    self.places = self.places.map(|places| places.saturating_add(1));
                    self.zeros += u32::from(self.digits > 0);
                    if digit > 0 {
                        let shift = 10u64.checked_pow(std::mem::take(&mut self.zeros));
                        let shifted = shift.and_then(|shift| self.digits.checked_mul(shift));
                        let digits = shifted.and_then(|digits| digits.checked_add(digit.into()));
                        self.digits = digits.ok_or(fmt::Error)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Takes what `f64` does, `inf` and `nan` included. A whole number is held exactly or refused, and
/// a fraction of more than 15 digits is rounded to the nearest `f64`.
impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Ok(whole) = text.parse::<u64>() {
            return Ok(whole.into());
        }
        let rounded = Self::from(text.parse::<f64>().map_err(|_| Error::NotANumber)?);
        let mut reader = DecimalReader::default();
        let written = reader.write_str(text).ok().map(|()| reader.finish());
        if text.starts_with('-') || written.is_some_and(|written| written.digits == 0) {
            return Ok(rounded);
        }
        let whole = written.and_then(|Decimal { digits, exponent }| {
            digits.checked_mul(10u64.checked_pow(exponent.try_into().ok()?)?)
        });
        match whole {
            Some(whole) => Ok(whole.into()),
            None if rounded.is_wall() => Err(Error::Unrepresentable),
            // NumPy writes 19 digits, so a whole number with an exponent is a float's value.
            None if rounded.to_f64() < WHOLE_FLOATS_END || text.contains(['e', 'E']) => Ok(rounded),
            None if written == Some(rounded.decimal()) => Ok(rounded),
            None => Err(Error::Unrepresentable),
        }
    }
}

/// 0, which for a cell is a wall.
impl Default for Weight {
    fn default() -> Self {
        Self(Number::Whole(0))
    }
}

impl From<f32> for Weight {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self(Number::Single(value))
    }
}

impl From<f64> for Weight {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self(Number::Double(value))
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Weight {
            #[inline(always)]
            fn from(value: $integer) -> Self {
                Self(u64::try_from(value).map_or(Number::Double(-1.0), Number::Whole))
            }
        }
    )*};
}

from_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
