//! Costs with too many digits for 32 bits. They are kept as they were given, and become decimals
//! only when a search comes to them, which is slow. A rough copy serves the fast engines.

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::{PADDING, Store, Weights};
use crate::model::Limit;
use crate::planner::Weight;
use crate::planner::room::Room;
use crate::planner::weight::power_of_ten;

/// The median cost has so many bits in the rough copy, and one more. With fewer the copy is a worse
/// guide, and with more the dear cells are cut off sooner and totals outgrow 32 bits.
const MEDIAN_BITS: i32 = 11;
/// The costs that the median is taken from. A poor one only slows searches.
const SAMPLE: usize = 255;

#[derive(Clone, Debug)]
pub(in crate::planner) struct Wide {
    costs: Costs,
    /// No more than each cost times 2^`shift`. Some may be 0.
    pub(in crate::planner) rough: Weights,
    pub(in crate::planner) shift: i32,
}

/// A list of floats takes a half or a quarter of the memory.
#[derive(Clone, Debug)]
enum Costs {
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
    Mixed(Vec<Weight>),
}

impl Wide {
    pub(super) fn weights(cells: usize, cost: impl Fn(usize) -> Weight) -> Result<Weights, Limit> {
        let costs = if let Some(singles) = all_as(cells, |at| cost(at).as_single())? {
            Costs::Singles(singles)
        } else if let Some(doubles) = all_as(cells, |at| cost(at).as_double())? {
            Costs::Doubles(doubles)
        } else {
            Costs::Mixed(all_as(cells, |at| Some(cost(at)))?.unwrap_or_default())
        };
        let sample = (0..cells).step_by((cells / SAMPLE) | 1).map(&cost).filter(|it| !it.is_wall());
        let mut sample = Vec::from_iter(sample.map(Weight::to_f64));
        sample.sort_unstable_by(f64::total_cmp);
        let median = sample.get(sample.len() / 2).map_or(0, |median| median.log2().floor() as i32);
        let shift = (MEDIAN_BITS - median).min(f64::MAX_EXP - 1);

        let factor = 2f64.powi(shift);
        Room::default().admit(cells, size_of::<u16>())?;
        let mut rough = vec![0; cells + PADDING];
        let (least, most) = dispatch!(Level::new(), _ => match &costs {
            Costs::Singles(costs) => round_down(costs, factor, &mut rough),
            Costs::Doubles(costs) => round_down(costs, factor, &mut rough),
            Costs::Mixed(costs) => round_down(costs, factor, &mut rough),
        });
        let [rough_least, rough_most] = [least, most].map(|cost| rough_units(cost, factor).into());
        let rough =
            Weights { store: Store::Short(rough), places: 0, least: rough_least, most: rough_most };
        let has_fraction = (0..cells).map(&cost).any(|cost| !cost.is_wall() && cost.has_fraction());
        let digits = if matches!(costs, Costs::Singles(_)) { SINGLE_DIGITS } else { DOUBLE_DIGITS };
        let places = if has_fraction { most_places(least, digits) } else { 0 };
        let units = |value: f64| {
            let decimal = Weight::from(value).decimal();
            decimal.scaled(places + decimal.places()) / power_of_ten(decimal.places())
        };
        let (least, most) = (units(floor(least)), units(most) * 2u8 + BigUint::from(2u8));
        Ok(Weights {
            store: Store::Wide(Box::new(Self { costs, rough, shift })),
            places,
            least,
            most,
        })
    }

    #[inline]
    pub(in crate::planner) fn get(&self, index: usize) -> Weight {
        match &self.costs {
            Costs::Singles(costs) => costs[index].into(),
            Costs::Doubles(costs) => costs[index].into(),
            Costs::Mixed(costs) => costs[index],
        }
    }

    /// Changes one cost, unless it needs a wider form.
    pub(super) fn set(&mut self, index: usize, cost: Weight) -> Option<()> {
        match &mut self.costs {
            Costs::Singles(costs) => costs[index] = cost.as_single()?,
            Costs::Doubles(costs) => costs[index] = cost.as_double()?,
            Costs::Mixed(costs) => costs[index] = cost,
        }
        let units = rough_units(cost.to_f64(), 2f64.powi(self.shift));
        if let Store::Short(all) = &mut self.rough.store {
            all[index] = units;
        }
        self.rough.include(units.into());
        Some(())
    }

    pub(super) fn bytes(&self) -> usize {
        let exact = match &self.costs {
            Costs::Singles(costs) => size_of_val(&costs[..]),
            Costs::Doubles(costs) => size_of_val(&costs[..]),
            Costs::Mixed(costs) => size_of_val(&costs[..]),
        };
        exact + self.rough.bytes()
    }
}

/// What `convert` gives for each cell, unless it refuses one.
fn all_as<T: Default>(
    cells: usize,
    convert: impl Fn(usize) -> Option<T>,
) -> Result<Option<Vec<T>>, Limit> {
    if (0..cells).any(|index| convert(index).is_none()) {
        return Ok(None);
    }
    let mut all = Room::default().vec(cells, 0)?;
    all.extend((0..cells).map(|index| convert(index).unwrap_or_default()));
    Ok(Some(all))
}

/// Fills in the rough units of `costs`, and gives the least and the greatest that is no wall.
#[inline(always)]
fn round_down<W: Into<Weight> + Copy>(costs: &[W], factor: f64, rough: &mut [u16]) -> (f64, f64) {
    // Positive floats are in the order of their bits, and a loop over those is vectorised.
    let (mut least, mut most) = (f64::MAX.to_bits(), 0);
    for (units, &cost) in rough.iter_mut().zip(costs) {
        let cost: Weight = cost.into();
        let value = if cost.is_wall() { 0.0 } else { cost.to_f64() };
        least = least.min(value.to_bits().wrapping_sub(1));
        most = most.max(value.to_bits());
        *units = rough_units(value, factor);
    }
    (f64::from_bits(least + 1).min(f64::MAX), f64::from_bits(most))
}

/// No more than `cost` times `factor`.
#[inline(always)]
fn rough_units(cost: f64, factor: f64) -> u16 {
    // Adding 2^52 leaves the nearest whole number in the low bits.
    ((floor(cost) * factor - 0.5).clamp(0.0, u16::MAX.into()) + 1.0 / f64::EPSILON).to_bits() as u16
}

/// No more than the decimal that a float of either width stands for, and not negative.
#[inline(always)]
fn floor(value: f64) -> f64 {
    const SINGLES_LEAST_STEP: f64 = f32::from_bits(1) as f64;
    (value * (1.0 - 2.0 * f64::from(f32::EPSILON)) - SINGLES_LEAST_STEP).max(0.0)
}

/// The most digits that a float prints with.
const SINGLE_DIGITS: i32 = 9;
const DOUBLE_DIGITS: i32 = 17;

/// No fewer than the places of any number from `least` on that has so many `digits`.
fn most_places(least: f64, digits: i32) -> u32 {
    // The one place to spare makes up for the logarithm's rounding.
    (digits - least.log10().floor() as i32).max(0) as u32
}
