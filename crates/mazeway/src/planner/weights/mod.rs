//! The cost of every cell, in the narrowest form that holds them all exactly.

mod short;
mod wide;

use num_bigint::BigUint;

use super::room::Room;
use super::weight::{Decimal, power_of_ten};
use super::{Cost, Weight};
use crate::model::{Bits, Limit};
use short::Shorts;
use wide::Wide;

/// Spare zeros after the last cell, so that a vector can be loaded from any cell.
const PADDING: usize = 16;
/// The most places of a cost that is held in 32 bits.
const MOST_PLACES: u32 = 9;

/// Costs count in units of 10^-`places`. A cell that has never had a cost holds 0.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    pub(super) store: Store,
    pub(super) places: u32,
    /// No open cell costs fewer units. It may be too low after a change, which only slows A*.
    pub(super) least: BigUint,
    /// No open cell costs more units.
    pub(super) most: BigUint,
}

#[derive(Clone, Debug)]
pub(super) enum Store {
    /// Every open cell costs `least`.
    Uniform,
    Short(Vec<u16>),
    Long(Vec<u32>),
    Wide(Box<Wide>),
}

impl Weights {
    pub(super) fn ones() -> Self {
        Self { store: Store::Uniform, places: 0, least: 1u8.into(), most: 1u8.into() }
    }

    /// The weights of `costs`, and a bit for each that is no wall.
    pub(super) fn new<W: Into<Weight> + Copy>(costs: &[W]) -> Result<(Self, Bits), Limit> {
        let Shorts { units, open, least, most } = Shorts::new(costs)?;
        if most == Weight::NOT_SHORT {
            drop(units);
            return Ok((Self::of_any(costs.len(), |index| costs[index].into())?, open));
        }
        Ok((Self::of_units(least.into(), most.into(), 0, Store::Short(units)), open))
    }

    fn of_any(cells: usize, cost: impl Fn(usize) -> Weight) -> Result<Self, Limit> {
        'places: for places in 0..=MOST_PLACES {
            let mut long = Room::default().vec(cells + PADDING, 0)?;
            let scale = 10u32.pow(places);
            for index in 0..cells {
                let Some(units) = cost(index).to_units(scale) else { continue 'places };
                long.push(units);
            }
            long.resize(cells + PADDING, 0);
            let least = long.iter().copied().filter(|&units| units > 0).min().unwrap_or(1);
            let most = long.iter().copied().fold(least, u32::max);
            let store = match u16::try_from(most) {
                Ok(_) => Store::Short(long.iter().map(|&units| units as u16).collect()),
                Err(_) => Store::Long(long),
            };
            return Ok(Self::of_units(least, most, places, store));
        }
        Wide::weights(cells, cost)
    }

    fn of_units(least: u32, most: u32, places: u32, store: Store) -> Self {
        let store = if least == most { Store::Uniform } else { store };
        Self { store, places, least: least.into(), most: most.into() }
    }

    pub(super) fn is_uniform(&self) -> bool {
        matches!(self.store, Store::Uniform)
    }

    /// The cost of so many moves, where all cells cost the same.
    pub(super) fn times_uniform(&self, moves: u64) -> Cost {
        Cost::new((self.decimal(0).digits * moves).into(), BigUint::ZERO, self.places)
    }

    /// A cell's cost, or 0 if it has never had one.
    #[inline]
    pub(super) fn decimal(&self, index: usize) -> Decimal {
        let digits = match &self.store {
            Store::Uniform => self.least.iter_u64_digits().next().unwrap_or(0),
            Store::Short(units) => units[index].into(),
            Store::Long(units) => units[index].into(),
            Store::Wide(wide) if wide.get(index).is_wall() => 0,
            Store::Wide(wide) => return wide.get(index).decimal(),
        };
        Decimal { digits, exponent: -(self.places as i32) }
    }

    /// A cell's cost as the nearest float, or 0 if it has never had one.
    pub(super) fn weight(&self, index: usize) -> Weight {
        match &self.store {
            Store::Wide(wide) => wide.get(index),
            _ => (self.decimal(index).digits as f64 / f64::from(10u32.pow(self.places))).into(),
        }
    }

    /// Gives one of so many `cells` a cost that is no wall. Only a cost that needs a wider form
    /// than the present one takes more than constant time, and there are few forms.
    pub(super) fn set(&mut self, cells: usize, index: usize, cost: Weight) -> Result<(), Limit> {
        let units = 10u32.checked_pow(self.places).and_then(|scale| cost.to_units(scale));
        let is_set = if let Store::Wide(wide) = &mut self.store {
            wide.set(index, cost).is_some()
        } else {
            false
        };
        let exact = match (&mut self.store, units) {
            (Store::Uniform, Some(units)) if self.least == units.into() => return Ok(()),
            (Store::Short(all), Some(units @ ..=0xffff)) => {
                all[index] = units as u16;
                units.into()
            }
            (Store::Long(all), Some(units)) => {
                all[index] = units;
                units.into()
            }
            (Store::Wide(_), _) if is_set => {
                let decimal = cost.decimal();
                let places = self.places.max(decimal.places());
                let shift = power_of_ten(places - self.places);
                (self.least, self.most) = (&self.least * &shift, &self.most * shift);
                self.places = places;
                decimal.scaled(places)
            }
            _ => {
                *self = Self::of_any(cells, |at| if at == index { cost } else { self.weight(at) })?;
                return Ok(());
            }
        };
        self.include(exact);
        Ok(())
    }

    /// Widens the range of costs to take in `units`.
    fn include(&mut self, units: BigUint) {
        if units < self.least {
            self.least = units;
        } else if units > self.most {
            self.most = units;
        }
    }

    /// The memory that a copy takes.
    pub(super) fn bytes(&self) -> usize {
        match &self.store {
            Store::Uniform => 0,
            Store::Short(units) => size_of_val(&units[..]),
            Store::Long(units) => size_of_val(&units[..]),
            Store::Wide(wide) => wide.bytes(),
        }
    }
}
